"""General facts that the kernel proves from its axioms. Nothing here is trusted.

Each module states its lemmas as proof scripts do, and is named here and in `catalogue`. A script cites a lemma as it
cites an axiom. A tactic gets its theorem from `search.facts.theorem_of`.
"""

# A lemma's proof may draw on those before it, in this order and then within its module.
MODULES = (
    "blocks",
    "compositions",
    "convolutions",
    "data",
    "sequences",
    "partitions",
    "triangles",
    "gibbs",
    "labellings",
    "parities",
    "moments",
    "multiplicities",
    "orders",
    "special_values",
    "trigonometric",
    "generating_functions",
    "estimates",
)
