"""Theorem 2.1: stick-breaking gives the Chinese restaurant's law on partitions."""

from pyverify import run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_2_3, proposition_2_2
from pyverify.proofs.pitman_yor.lemma_2_3 import block_product, k, labels, sizes
from pyverify.proofs.pitman_yor.model import (
    SOURCE,
    SYMBOLS,
    C,
    W,
    W_reduced,
    alpha,
    c,
    d,
    domain,
    i,
    label_law,
    n,
    partition_law,
    z,
)

all_labels = z.in_(Tuples(n, Naturals))
gives_C = Indicator(Eq(partition_of(z), C))
block_gammas = Product(gamma(sizes[c] + 1 - d) / gamma(1 - d), (c, 1, k))
block_risings = Product(rf(1 - d, sizes[c] - 1), (c, 1, k))
new_tables = Product(alpha + i * d, (i, 1, k - 1))
printed_form = d**k * rf(alpha / d, k) / rf(alpha, n) * block_risings
common_form = new_tables / rf(alpha + 1, n - 1) * block_risings

proof = Proof(
    "pitman-yor/theorem-2.1",
    name="Theorem 2.1",
    title="Stick-breaking gives the Chinese restaurant process",
    claim=Eq(partition_law(C), common_form),
    given=[*domain, n >= 1, C.in_(Partitions(n))],
    idea="""The chance of a partition is the total chance of the labels that give it. Proposition 2.2 splits the
    chance of the labels into a part that sees only the block sizes and a part, W, that sees where on the stick the
    blocks lie. Lemma 2.3 adds up W over all those places, and a factor for each block cancels.""",
    source=SOURCE,
    example={"sizes": "2,1", "alpha": 1, "d": "1/2"},
    symbols=SYMBOLS,
)
proof.rely_on(proposition_2_2.someone)

proof.section("The paper's argument")
total = proof.chain(partition_law(C))
total.step(
    "total-probability",
    Sum(gives_C * label_law(z), all_labels),
    by=definition,
    why="Add up the chances of the labels that give C.",
)

line = proof.chain(total.last, given=[Ne(alpha, 0)])
line.step(
    "a",
    Sum(gives_C * (1 / rf(alpha, n) * proposition_2_2.block_gammas * W(z)), all_labels),
    by=proposition_2_2.proof,
    why="Put in the law of the labels.",
)
line.step("pull-out", 1 / rf(alpha, n) * block_gammas * Sum(W(z), labels), why="Only W depends on more than C.")
lemma_value = d**k * rf(alpha / d, k) / block_product
line.step("b", 1 / rf(alpha, n) * block_gammas * lemma_value, by=lemma_2_3.proof, why="Put in the sum of W.")
line.step(
    "c",
    1 / rf(alpha, n) * block_risings * block_product * lemma_value,
    why="In every block, Γ(n_c + 1 − d)/Γ(1 − d) is a rising factorial; split off its last factor.",
)
line.step("cancel", printed_form, why="Cancel those last factors. This is the theorem as the paper states it.")
line.step("common-form", common_form, why="Cancel α above and below.")

proof.section("The case α = 0", folded=True)
at_zero = proof.chain(total.last, given=[Eq(alpha, 0)])
at_zero.step(
    "a-reduced",
    Sum(gives_C * proposition_2_2.reduced.last, all_labels),
    by=proposition_2_2.reduced_law,
    why="At α = 0 the lines above read 0/0, so repeat them with W′.",
)
at_zero.step(
    "pull-out-reduced",
    block_gammas / rf(alpha + 1, n) * Sum(W_reduced(z), labels),
    why="Only W′ depends on more than C.",
)
at_zero.step(
    "b-reduced",
    block_gammas / rf(alpha + 1, n) * lemma_2_3.reduced.last,
    by=lemma_2_3.reduced,
    why="Put in the sum of W′.",
)
at_zero.step("cancel-reduced", common_form, why="Cancel the last factor in each block, and n + α.")

proof.erratum(
    "prefactor",
    Eq(partition_law(C), new_tables / rf(alpha, n - 1) * block_risings),
    given=[*proof.given, Ne(alpha, 0)],
    where="The preprint, the common form after equation (2)",
    slip="The denominator is printed as (α)_(n−1).",
    repair="It is (α + 1)_(n−1).",
)
proof.erratum(
    "alpha-zero",
    Eq(partition_law(C), printed_form),
    expect="undefined",
    where="The preprint, equation (2), Theorem 2.1 and Proposition 2.2",
    slip="The condition α > −d admits α = 0, where the formula is 0/0.",
    repair="Cancel the first factor of W, α/(n + α), against 1/(α)_n. The common form holds at α = 0.",
)

if __name__ == "__main__":
    run(__file__)
