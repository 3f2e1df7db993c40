"""Proposition 2.2: the law of the labels, with the sticks integrated out."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_3_1
from pyverify.proofs.pitman_yor.model import (
    SYMBOLS,
    W,
    W_reduced,
    alpha,
    c,
    d,
    e,
    f,
    g,
    i,
    j,
    l,
    label_law,
    likelihood,
    m,
    n,
    piece,
    t,
    v,
    y,
    z,
)

parameters = [0 <= d, d < 1, alpha > -d]
breaks = v.in_(Tuples(m, Interval(0, 1)))
stick_density = Definition("p", [j, y], beta_density(1 - d, alpha + j * d, y), shown="p_{j}({y})")
block = block_sizes(partition_of(z))[c]
blocks = (c, 1, block_count(partition_of(z)))
block_gammas = Product(gamma(block + 1 - d) / gamma(1 - d), blocks)

proof = Proof(
    "pitman-yor/proposition-2.2",
    name="Proposition 2.2",
    title="The law of the labels",
    claim=Eq(label_law(z), 1 / rf(alpha, n) * block_gammas * W(z)),
    given=[*parameters, n >= 1, z.in_(Tuples(n, Naturals))],
    provided=[Ne(alpha, 0)],
    idea="""An item with label j passed over the first j − 1 pieces of the stick and stopped at the next. So break j
    counts once for each of the e_j items that stop there and once for each of the f_j that go on. The breaks are
    independent, so Lemma 3.1 averages each of them, and the Gamma functions that result cancel from one label to the
    next.""",
    example={"z": "2,5,2", "alpha": 1, "d": "1/2", "v": "1/2,1/3,1/4,1/5,1/6", "j": 2, "t": 2},
    symbols=SYMBOLS | {"p": "the density of break j"},
)

proof.section("The labels, given the stick")
given_sticks = proof.chain(likelihood(z, v), given=[breaks], without=parameters)
given_sticks.step("draws", Product(piece(z[l]), (l, 1, n)), by=definition, why="The labels are drawn independently.")
given_sticks.step(
    "likelihood",
    Product(piece(j) ** e(j), (j, 1, m)),
    by=axioms.product_by_fibres.at(f=Lambda(j, piece(j)), z=z, k=m),
    why="Group the items by their label.",
)
given_sticks.step(
    "sticks",
    Product(v[j] ** e(j) * (1 - v[j]) ** f(j), (j, 1, m)),
    by=lambda: [passed.at(t=m), above, no_one],
    why="Group the factors by their break.",
)

proof.section("Averaging over the stick")
line = proof.chain(label_law(z))
line.step(
    "marginal",
    Integral(given_sticks.last * Product(stick_density(j, v[j]), (j, 1, m)), breaks),
    by=[definition, given_sticks],
    why="Average over the first m breaks.",
)
one_break = y ** e(j) * (1 - y) ** f(j)
line.step(
    "independence",
    Product(Integral(one_break * stick_density(j, y), (y, 0, 1)), (j, 1, m)),
    by=axioms.independence.at(f=Lambda((j, y), one_break * stick_density(j, y)), k=m),
    why="Each factor depends on one break only.",
)
line.step(
    "moments",
    Product(Expect(one_break, y, Beta(1 - d, alpha + j * d)), (j, 1, m)),
    by=definition,
    why="Each integral is a mixed moment of one break.",
)
line.step(
    "a",
    Product(beta(e(j) + 1 - d, f(j) + alpha + j * d) / beta(1 - d, alpha + j * d), (j, 1, m)),
    by=lemma_3_1.proof,
    why="Lemma 3.1 gives each of them.",
)
line.step(
    "gamma",
    Product(
        gamma(e(j) + 1 - d)
        * gamma(f(j) + alpha + j * d)
        * gamma(alpha + (j - 1) * d + 1)
        / (gamma(e(j) + f(j) + alpha + (j - 1) * d + 1) * gamma(1 - d) * gamma(alpha + j * d)),
        (j, 1, m),
    ),
    why="Write the Beta functions as Gamma functions.",
)
label_gammas = Product(gamma(e(j) + 1 - d) / gamma(1 - d), (j, 1, m))
line.step(
    "b",
    label_gammas
    * Product(gamma(g(j + 1) + alpha + j * d) / gamma(g(j) + alpha + (j - 1) * d + 1), (j, 1, m))
    * Product(gamma(alpha + (j - 1) * d + 1) / gamma(alpha + j * d), (j, 1, m)),
    by=lambda: [above, at_least.at(j=j)],
    why="Write f_j and e_j + f_j in terms of g.",
)

printed = proof.chain(line.last, given=[Ne(alpha, 0)])
printed.step(
    "c",
    label_gammas
    * W(z)
    * (gamma(g(m + 1) + alpha + m * d) * gamma(alpha) / (gamma(g(1) + alpha) * gamma(alpha + m * d))),
    by=lambda: [someone, telescoping],
    why="As Γ(x + 1) = x Γ(x), neighbouring factors cancel and leave W.",
)
printed.step(
    "d",
    gamma(alpha) / gamma(n + alpha) * block_gammas * W(z),
    by=lambda: [by_block, everyone, no_one, someone],
    why="Here g_1 = n and g_(m+1) = 0.",
)

proof.section("Bookkeeping: the counts e, f and g", folded=True)
above = proof.step("above", Eq(f(j), g(j + 1)), without=parameters, by=definition, why="Above j means at least j + 1.")
at_least = proof.step(
    "at-least", Eq(g(j), e(j) + g(j + 1)), without=parameters, by=definition, why="At least j means j or above."
)
everyone = proof.step("everyone", Eq(g(1), n), without=parameters, by=definition, why="Every label is at least 1.")
no_one = proof.step("no-one", Eq(g(j), 0), given=[j > m], without=parameters, by=definition, why="No label exceeds m.")
someone = proof.step(
    "someone",
    g(j) >= 1,
    given=[j <= m],
    without=parameters,
    by=axioms.term_bound.at(f=Lambda(l, Indicator(z[l] >= j)), low=1, high=n, t=position(z, m)),
    why="Some label equals m.",
)
proof.rely_on(someone)

passed = proof.step(
    "passed",
    Eq(
        Product(piece(j) ** e(j), (j, 1, t)) * Product(1 - v[i], (i, 1, t)) ** f(t),
        Product(v[j] ** e(j) * (1 - v[j]) ** f(j), (j, 1, t)),
    ),
    given=[breaks, 0 <= t, t <= m],
    without=parameters,
    by=[telescoping, above, at_least.at(j=j)],
    why="After t breaks, each of the f_t items further on has passed over all of them.",
)

by_block = proof.step(
    "occupied",
    Eq(label_gammas, block_gammas),
    by=axioms.occupied_labels.at(f=Lambda(t, gamma(t + 1 - d) / gamma(1 - d)), z=z),
    why="A label that nobody has gives a factor of 1, and the others are the blocks.",
)

proof.section(
    "A form that holds at α = 0 too",
    "The statement divides by (α)_n. With the first factor of W cancelled, nothing does.",
    folded=True,
)
reduced = proof.chain(line.last)
reduced.step(
    "c-reduced",
    label_gammas
    * W_reduced(z)
    * (gamma(g(m + 1) + alpha + m * d) * gamma(alpha + 1) / (gamma(g(1) + alpha + 1) * gamma(alpha + m * d))),
    by=telescoping,
    why="The same cancellation from the second label on, which needs no α ≠ 0.",
)
reduced.step(
    "d-reduced",
    block_gammas * W_reduced(z) / rf(alpha + 1, n),
    by=[by_block, everyone, no_one],
    why="Again g_1 = n and g_(m+1) = 0.",
)
reduced_law = proof.step(
    "reduced", Eq(label_law(z), reduced.last), by=[line, reduced], why="This holds for all α > −d."
)

proof.conclude(by=[line, printed])

if __name__ == "__main__":
    run(__file__)
