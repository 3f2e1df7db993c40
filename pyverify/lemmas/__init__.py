"""General facts that the kernel proves from its axioms. Nothing here is trusted.

Each module states its lemmas as proof scripts do, and is named in `catalogue`. A script cites a lemma as it cites an
axiom. A tactic gets its theorem from `search.facts.theorem_of`.
"""

from importlib import import_module

# All are stated at once, so that their ranks do not depend on which a program imports first.
import_module(f"{__name__}.catalogue")
