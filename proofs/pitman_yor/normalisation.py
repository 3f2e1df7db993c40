"""The law of Theorem 2.1 sums to 1."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import restaurant
from pyverify.proofs.pitman_yor.lemma_2_3 import k
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, j, n
from pyverify.proofs.pitman_yor.restaurant import law, parameters
from pyverify.proofs.pitman_yor.theorem_2_1 import common_form

proof = Proof(
    "pitman-yor/normalisation",
    name="Normalisation",
    title="The chances of the partitions add up to 1",
    claim=Eq(Sum(common_form, C.in_(Partitions(n))), 1),
    given=[*parameters, n >= 1],
    idea="""Every partition of n items comes from exactly one partition of the first n − 1, by seating the last item.
    By the addition rule, the partitions that come from the same one share its chance between them. So the total does
    not change with n, and for one item it is 1.""",
    example={"n": 4, "alpha": 1, "d": "1/2"},
    symbols=SYMBOLS,
)

everything = Sum(law(C), C.in_(Partitions(n)))
total = proof.induction("total", Eq(everything, 1), over=[n], decreasing=n, why="By induction on the number of items.")
one_item = proof.step(
    "one-item",
    Eq(everything, 1),
    given=[Eq(n, 1)],
    by=axioms.one_item,
    why="One item has one partition, with chance 1.",
)

line = proof.chain(everything, given=[n >= 2])
line.step(
    "last-item",
    Sum(law(append(C, j)), (j, 1, k + 1), C.in_(Partitions(n - 1))),
    by=axioms.last_item,
    why="Sort the partitions by what they do with the first n − 1 items.",
)
line.step(
    "addition-rule", Sum(law(C), C.in_(Partitions(n - 1))), by=restaurant.addition, why="The last item goes somewhere."
)
line.step("hypothesis", 1, by=total.hypothesis, why="This is the induction's hypothesis.")
total.conclude(by=[one_item, line])
proof.conclude(by=total)

if __name__ == "__main__":
    run(__file__)
