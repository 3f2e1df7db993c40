"""Blackwell and MacQueen's urn gives the law of independent draws from G.

`model` defines the urn by its draws and G by its sticks. A draw is recorded by its cell, so in the urn a tie is two
draws in one cell, in the limit of ever finer cells. For G it is two draws on one piece of the stick. Both read G_0 as
having no atoms.
"""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.dirichlet import finite_marginals
from pyverify.proofs.dirichlet.model import (
    SYMBOLS,
    a_cell,
    alpha,
    b,
    cells,
    counts,
    draws,
    i,
    j,
    l,
    masses,
    misses,
    moment,
    n,
    next_draw,
    p,
    r,
    setting,
    t,
    takes,
    total,
    urn_law,
    x,
)

(M,) = integers("M")
sigma, w = sequence("sigma"), sequence("w", real=True)
so_far = Definition("so_far", [j, t], Sum(Indicator(Eq(x[i], j)), (i, 1, t)), shown="n_{j}({t})")
risings = Definition("risings", [t], Product(rf(alpha * p[j], so_far(j, t)), (j, 1, length(p))), shown="R_{t}")
reordered = Definition("reordered", [x, sigma], Tuple(x[sigma[l]], l, length(x)), shown="{x}∘{sigma}")(x, sigma)
twice = Definition("twice", [j], Tuple(j, l, 2), shown="({j}, {j})")
equal_masses = Definition("equal_masses", [M], Tuple(1 / M, j, M), shown="(1/{M}, …, 1/{M})")(M)


def drawn(t: Term) -> Term:
    """The chance that the urn's first t draws are those of x."""
    return Product(next_draw(x, l, x[l]), (l, 1, t))


proof = Proof(
    "dirichlet/urn",
    name="The urn",
    title="The Blackwell–MacQueen urn draws from G",
    claim=Eq(urn_law(x), moment(counts(x))),
    given=setting,
    provided=[draws],
    idea="""The urn's next draw is new, from the base measure, with weight α, or a copy of an earlier draw, with
    weight 1 each. So each draw adds one factor to a rising factorial for its cell and one to a common denominator.
    The chance U(x) that the draws fall in the cells x thus depends only on how many each cell has, and not on their
    order. It is the mixed moment μ of the stick-breaking G at those counts, which is the chance that independent draws
    from G fall in the same cells.""",
    example={"alpha": 2, "p": "1/3,2/3", "x": "1,2,1", "sigma": "2,3,1", "w": "1/4,3/4", "j": 1, "t": 3, "M": 10},
    symbols=SYMBOLS
    | {"so_far": "how many of the first t draws fall in cell j", "reordered": "the draws in the order σ"},
)

proof.section("One draw")
rule = proof.step(
    "next-draw",
    Eq(next_draw(x, t, j), (alpha * p[j] + so_far(j, t - 1)) / (alpha + t - 1)),
    given=[draws, *a_cell, 1 <= t, t <= n + 1],
    by=definition,
    why="Draw t falls in A_j if it is new and lands there, or if it copies one of the n_j(t − 1) earlier draws there.",
)
a_draw = [draws, 1 <= t, t <= n]
counted = proof.step(
    "counted",
    Eq(so_far(j, t), so_far(j, t - 1) + Indicator(Eq(j, x[t]))),
    given=a_draw,
    without=setting,
    by=definition,
    why="It adds one to the count of its own cell.",
)
one_more = proof.step(
    "one-more",
    Eq(risings(t), risings(t - 1) * (alpha * p[x[t]] + so_far(x[t], t - 1))),
    given=a_draw,
    by=counted.at(t=t),
    why="So it lengthens the rising factorial of that cell, and no other.",
)

proof.section("All the draws")
first_draws = proof.induction(
    "first-draws",
    Eq(drawn(t), risings(t) / rf(alpha, t)),
    given=[draws, 0 <= t, t <= n],
    over=[t],
    decreasing=t,
    why="By induction on the number of draws.",
)
no_draws = proof.step("no-draws", first_draws.claim.formula, given=[draws, Eq(t, 0)], why="Both sides start at 1.")
line = proof.chain(drawn(t), given=a_draw)
line.step(
    "last-draw",
    drawn(t - 1) * next_draw(x, t, x[t]),
    why="The last draw is made given the earlier ones.",
)
line.step(
    "hypothesis",
    risings(t - 1) / rf(alpha, t - 1) * (alpha * p[x[t]] + so_far(x[t], t - 1)) / (alpha + t - 1),
    by=[first_draws.hypothesis.at(t=t - 1), rule],
    why="The induction's hypothesis covers the earlier draws.",
)
line.step(
    "merge",
    risings(t) / rf(alpha, t),
    by=one_more.at(t=t),
    why="The last draw lengthens one rising factorial above, and the one below.",
)
first_draws.conclude(by=[no_draws, line])
by_counts = Product(rf(alpha * p[j], count(x, j)), cells) / rf(alpha, n)
joint = proof.step(
    "joint", Eq(urn_law(x), by_counts), given=[draws], by=first_draws.at(t=n), why="The joint law of all n draws."
)

proof.section("Their order does not matter")
any_order = [draws, sigma.in_(Permutations(n))]
same_counts = proof.step(
    "same-counts",
    Eq(count(reordered, j), count(x, j)),
    given=any_order,
    without=setting,
    by=axioms.reorder_sum.at(f=Lambda(l, Indicator(Eq(x[l], j))), sigma=sigma, k=n),
    why="Reordering the draws leaves the counts as they are.",
)
proof.step(
    "exchangeable",
    Eq(urn_law(reordered), urn_law(x)),
    given=any_order,
    by=[joint, same_counts],
    why="So the draws are exchangeable.",
)

proof.section("Draws from G have the same law")
proof.step(
    "independent",
    Eq(Product(w[x[l]], (l, 1, n)), Product(w[j] ** count(x, j), cells)),
    given=[draws, w.in_(Tuples(r, Reals))],
    without=setting,
    by=axioms.product_by_fibres.at(f=Lambda(j, w[j]), z=x, k=r),
    why="If G gives the cells the masses w, independent draws from it have this chance. Its mean is μ(n(x)).",
)
all_draws = proof.step(
    "all-draws",
    Eq(total(counts(x)), n),
    given=[draws],
    by=axioms.sum_by_fibres.at(f=Lambda(j, 1), z=x, k=r),
    why="Every draw lies in one cell.",
)
from_sticks = proof.step(
    "from-sticks",
    Eq(moment(counts(x)), by_counts),
    given=[draws],
    by=[finite_marginals.moments, all_draws],
    why="Stick-breaking gives the same joint law.",
)

proof.section("The chance of a tie")
same_cell = proof.chain(Sum(urn_law(twice(j)), cells))
same_cell.step(
    "two-draws",
    Sum(p[j] * (alpha * p[j] + 1) / (alpha + 1), cells),
    by=definition,
    why="The chance that the first two draws share a cell.",
)
same_cell.step(
    "same-cell",
    1 / (1 + alpha) + alpha / (1 + alpha) * Sum(p[j] ** 2, cells),
    why="The second is a copy of the first, or a new draw that happens to land beside it.",
)
finely = 1 / (1 + alpha) + alpha / ((1 + alpha) * M)
proof.step(
    "equal-cells",
    Eq(same_cell.first.where(r=M, p=equal_masses), finely),
    given=[M >= 1],
    without=masses,
    by=same_cell.at(r=M, p=equal_masses),
    why="Take M cells of equal mass.",
)
proof.step(
    "tie",
    Eq(Limit(finely, M), 1 / (1 + alpha)),
    without=masses,
    why="As the cells get finer, only the copies remain: two draws tie with chance 1/(1 + α).",
)
proof.step(
    "same-piece",
    Eq(Sum(misses(2) ** b, (b, 0, oo)) * takes(2, 2), 1 / (1 + alpha)),
    without=masses,
    by=[finite_marginals.waiting, finite_marginals.one_break.at(N=2, t=2)],
    why="The sticks agree: two draws from G tie if some breaks miss both and the next takes both.",
)
proof.conclude(by=[joint, from_sticks])

if __name__ == "__main__":
    run(__file__)
