"""Without a discount, the law of Theorem 2.1 is Ewens'."""

from pyverify import run
from pyverify.language import *
from pyverify.proofs.pitman_yor.lemma_2_3 import k, sizes
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, alpha, c, n
from pyverify.proofs.pitman_yor.theorem_2_1 import common_form

(M,) = integers("M")
block_factorials = Product(factorial(sizes[c] - 1), (c, 1, k))
ewens = alpha**k * block_factorials / rf(alpha, n)

proof = Proof(
    "pitman-yor/dirichlet-limit",
    name="Ewens' law",
    title="At d = 0 the law is that of the Dirichlet process",
    claim=Eq(common_form.where(d=0), ewens),
    given=[alpha > 0, n >= 1, C.in_(Partitions(n))],
    idea="""With no discount every new table has the same weight α, and a table of size m has been joined with
    weights 1, 2, …, m − 1. The common form of the theorem has a value at d = 0, and tends to it as d does.""",
    example={"sizes": "3,1,2", "alpha": 2},
    symbols=SYMBOLS,
)

line = proof.chain(common_form.where(d=0))
line.step(
    "new-tables",
    alpha ** (k - 1) / rf(alpha + 1, n - 1) * Product(rf(1, sizes[c] - 1), (c, 1, k)),
    why="Each table after the first brings a factor α.",
)
line.step(
    "factorials",
    alpha ** (k - 1) / rf(alpha + 1, n - 1) * block_factorials,
    why="A rising factorial from 1 is a factorial.",
)
line.step("first-table", ewens, why="Multiply above and below by α.")

proof.step(
    "continuous",
    Eq(Limit(common_form.where(d=1 / M), M, 2), line.first),
    why="The value at d = 0 is also the limit of the law as d = 1/M tends to 0.",
)

if __name__ == "__main__":
    run(__file__)
