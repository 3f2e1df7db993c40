"""Lemma 3.1: the mixed moments of a Beta variable."""

from pyverify import axioms, run
from pyverify.language import *

a, b, c, e, y = reals("a b c e y")
moment = Expect(y**c * (1 - y) ** e, y, Beta(a, b))

proof = Proof(
    "pitman-yor/lemma-3.1",
    name="Lemma 3.1",
    title="Mixed moments of a Beta variable",
    claim=Eq(moment, beta(a + c, b + e) / beta(a, b)),
    given=[a > 0, b > 0, a + c > 0, b + e > 0],
    idea="""A Beta density is a power of y times a power of 1 − y, scaled to have area 1. Multiplying it by further
    powers gives a curve of the same family, so the new area is a ratio of two Beta functions.""",
    example={"a": "1/2", "b": "3/2", "c": 2, "e": 1},
    symbols={
        "a": "the first parameter of the Beta law",
        "b": "its second parameter",
        "c": "the power of y",
        "e": "the power of 1 − y, which the paper calls d",
    },
)

line = proof.chain(moment)
line.step(
    "density",
    Integral(y**c * (1 - y) ** e * y ** (a - 1) * (1 - y) ** (b - 1) / beta(a, b), (y, 0, 1)),
    by=definition,
    why="An expectation is an integral against the density.",
)
line.step(
    "collect",
    1 / beta(a, b) * Integral(y ** (a + c - 1) * (1 - y) ** (b + e - 1), (y, 0, 1)),
    why="Add the exponents, and take the constant outside.",
)
line.step(
    "euler",
    beta(a + c, b + e) / beta(a, b),
    by=axioms.euler_integral.at(p=a + c, q=b + e),
    why="What is left is Euler's integral.",
)

if __name__ == "__main__":
    run(__file__)
