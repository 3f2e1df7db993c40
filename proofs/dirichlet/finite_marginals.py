"""The stick-breaking G gives the cells a Dirichlet law.

The language has no infinite family of random variables, so G is described by its mixed moments, and `model.moment`
defines these by the first break that a draw falls on. That recursion is the model; what is proved is its solution.
"""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.dirichlet.model import (
    SYMBOLS,
    a_cell,
    alpha,
    b,
    cells,
    dirichlet_moment,
    fewer,
    i,
    j,
    m,
    masses,
    misses,
    moment,
    only,
    p,
    powers,
    r,
    scaled_masses,
    setting,
    t,
    takes,
    total,
)
from pyverify.proofs.pitman_yor import lemma_3_1

(N,) = integers("N")
size = total(m)
risings = Definition("R", [m], Product(rf(alpha * p[i], m[i]), (i, 1, length(p))))(m)
closed_form = risings / rf(alpha, size)

proof = Proof(
    "dirichlet/finite-marginals",
    name="Finite marginals",
    title="Stick-breaking gives the cells a Dirichlet law",
    claim=Eq(moment(m), dirichlet_moment(scaled_masses, m)),
    given=setting,
    provided=[powers],
    idea="""The mixed moment μ(m), the mean of ∏ G(A_j)^(m_j), is the chance that draws from G fall in given cells.
    It is defined here by the sticks: some breaks miss every draw, the next one takes a few draws of one cell, and
    what is left of the stick is a smaller copy of G. The misses make a geometric series and the hit is a Beta moment.
    Induction on the number of draws then gives the mixed moments of Dir(αp), which is how that law is defined here.""",
    example={"alpha": 2, "p": "1/3,2/3", "m": "2,1", "N": 3, "j": 1, "t": 1},
    symbols=SYMBOLS,
)

proof.section("What one break does")
one_break = proof.chain(takes(t, N), given=[0 <= t, t <= N], without=masses)
one_break.step(
    "beta-moment",
    beta(1 + t, alpha + N - t) / beta(1, alpha),
    by=lemma_3_1.proof,
    why="A break of share v takes t given draws out of N, and lets the others pass.",
)
one_break.step("one-break", factorial(t) * rf(alpha, N - t) / rf(alpha + 1, N), why="Write it with rising factorials.")
waiting = proof.chain(Sum(misses(N) ** b, (b, 0, oo)), given=[N >= 1], without=masses)
waiting.step(
    "misses",
    Sum((alpha / (alpha + N)) ** b, (b, 0, oo)),
    by=lemma_3_1.proof.at(c=0, e=N),
    why="The breaks are independent, and each misses all N draws with the same chance.",
)
waiting.step("geometric", (alpha + N) / N, by=telescoping, why="Sum the geometric series.")

proof.section("Bookkeeping: the hits in one cell", folded=True)
some_taken = [powers, *a_cell, 1 <= t, t <= m[j]]
in_one_cell = proof.step(
    "in-one-cell",
    m[j] <= size,
    given=[powers, *a_cell],
    without=setting,
    by=axioms.term_bound.at(f=Lambda(i, m[i]), low=1, high=r, t=j),
    why="No cell has more than all the draws.",
)
draws_left = proof.step(
    "draws-left",
    Eq(total(fewer(m, j, t)), size - t),
    given=some_taken,
    without=setting,
    by=definition,
    why="A hit leaves fewer draws.",
)
proof.rely_on(in_one_cell)
rest, hit, wait = fewer(m, j, t), one_break.last.where(N=size), waiting.last.where(N=size)
one_factor = proof.step(
    "one-factor",
    Eq(risings.where(m=rest), risings * rf(alpha * p[j], m[j] - t) / rf(alpha * p[j], m[j])),
    given=some_taken,
    why="Only the factor of cell j changes.",
)
common = risings / rf(alpha + 1, size)
in_cell = proof.chain(Sum(binomial(m[j], t) * hit * closed_form.where(m=rest), (t, 1, m[j])), given=[powers, *a_cell])
in_cell.step(
    "factor",
    common / rf(alpha * p[j], m[j]) * Sum(binomial(m[j], t) * factorial(t) * rf(alpha * p[j], m[j] - t), (t, 1, m[j])),
    by=[draws_left, one_factor],
    why="Add up the hits in cell j, and take out what does not depend on how many draws they take.",
)
in_cell.step("all-hits", common * m[j] / (alpha * p[j]), by=telescoping, why="What is left telescopes.")
proof.rely_on(draws_left)


def over_hits(term: Term) -> Term:
    """The sum over the cell of a break, and over the draws there that it takes."""
    return Sum(p[j] * Sum(binomial(m[j], t) * term, (t, 1, m[j])), cells)


proof.section("The mixed moments")
moments = proof.induction(
    "moments",
    Eq(moment(m), closed_form),
    given=[powers],
    over=[m],
    decreasing=size,
    why="By induction on the number of draws.",
)
no_powers = proof.step(
    "no-powers",
    Eq(m[j], 0),
    given=[powers, size <= 0, *a_cell],
    without=setting,
    by=in_one_cell,
    why="With no draws at all, no cell has any.",
)
no_draws = proof.step(
    "no-draws",
    moments.claim.formula,
    given=[powers, size <= 0],
    by=[definition, no_powers],
    why="With no draws, both sides are 1.",
)
line = proof.chain(moment(m), given=[powers, size > 0])
line.step(
    "first-hit",
    waiting.first.where(N=size) * over_hits(takes(t, size) * moment(rest)),
    by=definition,
    why="After b misses, a break in cell j takes t of its draws, and the others start afresh.",
)
line.step(
    "breaks",
    wait * over_hits(hit * moment(rest)),
    by=[waiting, one_break.at(N=size)],
    why="Put in the chances of the misses and of the hit.",
)
line.step(
    "hypothesis",
    wait * over_hits(hit * closed_form.where(m=rest)),
    by=moments.hypothesis,
    why="Fewer draws are left, so the induction's hypothesis covers them.",
)
line.step("cells", wait * Sum(p[j] * in_cell.last, cells), by=in_cell, why="Add up the hits in each cell.")
line.step("collect", closed_form, why="The base masses cancel, and the m_j add up to |m|.")
moments.conclude(by=[no_draws, line])

proof.section("The mean and the variance")
one_cell = proof.chain(moment(only(j, t)), given=[*a_cell, t >= 0])
one_cell.step("marginal", closed_form.where(m=only(j, t)), by=moments, why="The mean of G(A_j)^t.")
one_cell.step("one-cell", rf(alpha * p[j], t) / rf(alpha, t), why="The other cells give factors of 1.")
proof.step("mean", Eq(moment(only(j, 1)), p[j]), given=a_cell, by=one_cell, why="On average, G is the base measure.")
proof.step(
    "variance",
    Eq(moment(only(j, 2)) - moment(only(j, 1)) ** 2, p[j] * (1 - p[j]) / (alpha + 1)),
    given=a_cell,
    by=one_cell,
    why="The larger α is, the closer G stays to the base measure.",
)

proof.section("The density")
w = sequence("w", real=True)
proof.step(
    "density",
    Eq(Expect(Product(w[j] ** m[j], cells), w, Dirichlet(scaled_masses)), dirichlet_moment(scaled_masses, m)),
    given=[powers],
    why="These are the moments of the law whose density is in proportion to ∏ w_j^(αp_j − 1), by Dirichlet's integral.",
)
proof.conclude(by=moments, why="The parameters αp_j add up to α.")

if __name__ == "__main__":
    run(__file__)
