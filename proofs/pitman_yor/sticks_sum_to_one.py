"""The pieces of the stick use up all of it."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_3_1
from pyverify.proofs.pitman_yor.model import SYMBOLS, alpha, d, j, piece, v, y
from pyverify.proofs.pitman_yor.proposition_2_2 import parameters, stick_density

(m,) = integers("m")
breaks = v.in_(Tuples(m, Interval(0, 1)))
uncovered = 1 - Sum(piece(j), (j, 1, m))
mean_left = Definition("L", [m], Expect(uncovered, v, Independent(Beta(1 - d, alpha + j * d), j, m)), shown="L_{m}")
mean_product = Product((alpha + j * d) / (alpha + 1 + (j - 1) * d), (j, 1, m))

proof = Proof(
    "pitman-yor/sticks-sum-to-one",
    name="The leftover stick",
    title="What is left after m breaks tends to nothing",
    claim=Eq(mean_left(m), mean_product),
    given=[*parameters, m >= 0],
    idea="""Each break keeps a share 1 − v_j of what was left, so after m breaks the product of those shares remains.
    The breaks are independent, so its mean is the product of their means. That tends to 0, geometrically when d = 0
    and only like a power of m when d > 0. So the pieces add up to 1, though for large d they take their time.""",
    example={"m": 4, "alpha": 1, "d": "1/2", "v": "1/2,1/3,1/4,1/5"},
    symbols=SYMBOLS
    | {"m": "the number of breaks", "L": "the mean length that m breaks leave", "p": "the density of break j"},
)

proof.section("The mean of what is left")
leftover = proof.step(
    "leftover",
    Eq(uncovered, Product(1 - v[j], (j, 1, m))),
    given=[breaks],
    without=parameters,
    by=telescoping,
    why="Each piece is the difference of two successive leftovers.",
)
line = proof.chain(mean_left(m))
line.step(
    "marginal",
    Integral(Product((1 - v[j]) * stick_density(j, v[j]), (j, 1, m)), breaks),
    by=[definition, leftover],
    why="Average over the m breaks.",
)
line.step(
    "independence",
    Product(Integral((1 - y) * stick_density(j, y), (y, 0, 1)), (j, 1, m)),
    by=axioms.independence.at(f=Lambda((j, y), (1 - y) * stick_density(j, y)), k=m),
    why="Each factor depends on one break only.",
)
line.step(
    "means",
    Product(Expect(1 - y, y, Beta(1 - d, alpha + j * d)), (j, 1, m)),
    by=definition,
    why="Each integral is the mean share that one break leaves.",
)
line.step("moments", mean_product, by=lemma_3_1.proof.at(c=0, e=1), why="This is Lemma 3.1 with c = 0 and e = 1.")

proof.section("Its limit")
discounted = proof.chain(Limit(mean_product, m), given=[d > 0], without=[m >= 0])
discounted.step("rising", Limit(rf(alpha / d + 1, m) / rf((alpha + 1) / d, m), m), why="Divide above and below by d.")
discounted.step("power-law", 0, why="This ratio falls like m to the power 1 − 1/d.")
undiscounted = proof.chain(Limit(mean_product, m), given=[Eq(d, 0)], without=[m >= 0])
undiscounted.step("powers", Limit((alpha / (alpha + 1)) ** m, m), why="With no discount every factor is the same.")
undiscounted.step("geometric", 0, why="The powers of a number between 0 and 1 tend to 0.")
proof.step(
    "nothing-left",
    Eq(Limit(mean_left(m), m), 0),
    without=[m >= 0],
    by=[line, discounted, undiscounted],
    why="The mean of the leftover tends to 0.",
)
proof.conclude(by=line)

if __name__ == "__main__":
    run(__file__)
