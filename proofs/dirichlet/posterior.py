"""Given draws from G, it is again a Dirichlet process.

The posterior is described by its mixed moments on the cells, which Bayes' rule defines from those of the
stick-breaking G. The data are the numbers of draws in the cells; where a draw lies inside its cell is not modelled.
"""

from pyverify import run
from pyverify.language import *
from pyverify.proofs.dirichlet import finite_marginals
from pyverify.proofs.dirichlet.model import (
    SYMBOLS,
    a_cell,
    alpha,
    cells,
    dirichlet_moment,
    j,
    m,
    moment,
    only,
    p,
    powers,
    r,
    setting,
    total,
)

seen = sequence("seen", shown="n")
w = sequence("w", real=True)
n = total(seen)
both = Definition("both", [m, seen], Tuple(m[j] + seen[j], j, length(m)), shown="{m} + {seen}")
posterior = Definition("posterior", [m, seen], moment(both(m, seen)) / moment(seen), shown="μ({m} | {seen})")
weights = Definition("weights", [], Tuple(alpha * p[j] + seen[j], j, length(p)), shown="(alpha p + n)")()
new_base = Definition("new_base", [], Tuple((alpha * p[j] + seen[j]) / (alpha + n), j, length(p)), shown="p′")()

proof = Proof(
    "dirichlet/posterior",
    name="Posterior",
    title="The posterior is again a Dirichlet process",
    claim=Eq(posterior(m, seen), moment(m).where(alpha=alpha + n, p=new_base)),
    given=[*setting, seen.in_(Tuples(r, Range(0, oo)))],
    provided=[powers],
    idea="""Data with n_j draws in cell A_j have the likelihood ∏ G(A_j)^(n_j). So by Bayes' rule a mixed moment of G
    given the data is a ratio of two moments before them. The rising factorials cancel, and leave the moments of
    Dir(αp + n). These are the moments of a stick broken with α + |n| in place of α, over a base measure p′ that adds
    a unit of weight for each draw. All of this is on the cells: where a draw lies inside its cell is not modelled.""",
    example={"alpha": 2, "p": "1/3,2/3", "seen": "3,1", "m": "1,1", "w": "1/4,3/4", "j": 1},
    symbols=SYMBOLS
    | {
        "seen": "the data: n_j draws fell in cell A_j",
        "posterior": "a mixed moment of G, given the data",
        "weights": "the parameters after the data",
        "new_base": "the base masses after the data",
    },
)

proof.section("Bayes' rule")
proof.step(
    "likelihood",
    Eq(Product(w[j] ** m[j], cells) * Product(w[j] ** seen[j], cells), Product(w[j] ** both(m, seen)[j], cells)),
    given=[powers, w.in_(Tuples(r, Reals))],
    without=setting,
    why="Whatever masses w the cells have, weighting by the likelihood adds the counts to the powers.",
)

updated = Product(rf(alpha * p[j] + seen[j], m[j]), cells) / rf(alpha + n, total(m))
line = proof.chain(posterior(m, seen), given=[powers])
line.step("bayes", moment(both(m, seen)) / moment(seen), by=definition, why="Divide by the chance of the data.")
line.step(
    "prior",
    Product(rf(alpha * p[j], m[j] + seen[j]), cells)
    / rf(alpha, total(m) + n)
    / (Product(rf(alpha * p[j], seen[j]), cells) / rf(alpha, n)),
    by=finite_marginals.moments,
    why="Before the data, the cells are Dir(αp).",
)
line.step("cancel", updated, why="The first n_j factors of each rising factorial cancel.")
line.step("dirichlet", dirichlet_moment(weights, m), by=definition, why="So the cells are now Dir(αp + n).")

proof.section("The same law from new sticks")
base_total = proof.step(
    "base-measure", Eq(Sum(new_base[j], cells), 1), why="The new base masses, (αp_j + n_j)/(α + |n|), add up to 1."
)
process = proof.chain(moment(m).where(alpha=alpha + n, p=new_base), given=[powers])
process.step(
    "new-sticks",
    updated,
    by=[finite_marginals.moments.at(alpha=alpha + n, p=new_base, r=r), base_total],
    why="Break a stick with α + |n| over the new base measure.",
)
process.step("same-law", line.last, by=definition, why="It gives the cells the same law.")
proof.step(
    "mean",
    Eq(posterior(only(j, 1), seen), (alpha * p[j] + seen[j]) / (alpha + n)),
    given=a_cell,
    by=line,
    why="The posterior mean lies between the base measure and the data.",
)

if __name__ == "__main__":
    run(__file__)
