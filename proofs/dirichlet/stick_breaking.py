"""Miller's derivation (arXiv 1801.00513) of Ewens' law from breaks v_j ~ Beta(1, alpha)."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_2, model, proposition_2_2
from pyverify.proofs.pitman_yor.dirichlet_limit import ewens
from pyverify.proofs.pitman_yor.lemma_2_3 import a, b, gap, gaps, k, labelled, labels, orders, run_i, sizes
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, alpha, c, g, i, j, m, n, y, z

label_law, partition_law = model.label_law(z).where(d=0), model.partition_law(C).where(d=0)
W = Definition("W", [z], Product(alpha / (g(j) + alpha), (j, 1, m)))
block_factorials = Product(factorial(sizes[c]), (c, 1, k))
all_labels = z.in_(Tuples(n, Naturals))
a_partition = C.in_(Partitions(n))

proof = Proof(
    "dirichlet/stick-breaking",
    name="Miller's derivation",
    title="Stick-breaking without a discount gives Ewens' law",
    claim=Eq(partition_law, ewens),
    given=[alpha > 0, n >= 1, a_partition],
    idea="""The route is that of Theorem 2.1, but with no discount every break has the same law. So the weight of a
    gap between two labels does not depend on where the gap lies, and the sums over the gaps are separate geometric
    series. What remains is the urn sum of Lemma 3.2.""",
    example={"sizes": "2,1", "alpha": 2, "z": "3,3,1", "sigma": "2,1", "b": "1,2", "y": 3, "j": 2},
    symbols=SYMBOLS | {"y": "how many items get as far as a gap"},
)
proof.rely_on(proposition_2_2.someone, lemma_2_3.increasing)

proof.section("From the labels to the partition")
one_label_vector = proof.step(
    "labels",
    Eq(label_law, block_factorials.where(C=partition_of(z)) / rf(alpha, n) * W(z)),
    given=[all_labels],
    without=[a_partition],
    by=proposition_2_2.proof.at(d=0),
    why="The law of the labels, with the breaks averaged out.",
)

gives_C = Indicator(Eq(partition_of(z), C))
line = proof.chain(partition_law)
line.step(
    "total-probability",
    Sum(gives_C * label_law, all_labels),
    by=definition,
    why="Add up the chances of the labels that give C.",
)
line.step(
    "put-in",
    Sum(gives_C * one_label_vector.claim.sides[1], all_labels),
    by=one_label_vector,
    why="Put in the law of the labels.",
)
line.step("pull-out", block_factorials / rf(alpha, n) * Sum(W(z), labels), why="Only W depends on more than C.")
line.step(
    "summed",
    block_factorials / rf(alpha, n) * (alpha**k / Product(sizes[c], (c, 1, k))),
    by=lambda: over_labels,
    why="Put in the sum of W, found below.",
)
line.step("cancel", ewens, why="Cancel the last factor of each factorial.")

proof.section("The sum over the labellings")
share = alpha / (a(i) + alpha)
weight = proof.chain(labelled(W(z)), given=[orders, gaps])
weight.step(
    "runs",
    Product(Product(labelled(alpha / (g(j) + alpha)), run_i), (i, 1, k)),
    by=[lemma_2_3.last_label, telescoping],
    why="Group the labels into runs, each ending at a label in use.",
)
weight.step(
    "powers", Product(share ** b[i], (i, 1, k)), by=lemma_2_3.counting.at(i=i), why="Along run i, g_j is constant."
)

over_labels = proof.chain(Sum(W(z), labels))
over_labels.step(
    "bijection",
    Sum(Sum(weight.last, gaps), orders),
    by=[axioms.order_and_gaps, weight],
    why="Each labelling is exactly one order of the blocks with one choice of gaps.",
)
over_labels.step(
    "over-gaps",
    alpha**k * Sum(Product(1 / a(i), (i, 1, k)), orders),
    by=lambda: separately.at(j=1),
    why="Each gap gives a geometric series, summed below.",
)
over_labels.step(
    "over-orders",
    alpha**k / Product(sizes[c], (c, 1, k)),
    by=lemma_3_2.proof.at(sizes=sizes, k=k, d=0),
    why="The urn again, with balls of sizes n_c.",
)


proof.section("The sums over the gaps")
geometric = proof.step(
    "geometric",
    Eq(Sum((alpha / (y + alpha)) ** gap, (gap, 1, oo)), alpha / y),
    given=[y > 0],
    without=[n >= 1, a_partition],
    by=telescoping,
    why="The sum over one gap is a geometric series.",
)


def later_gaps(skipped: Term) -> Term:
    """The sum over all but the first few gaps at once."""
    return Sum(Product(share.where(i=i + skipped) ** b[i], (i, 1, k - skipped)), b.in_(Tuples(k - skipped, Naturals)))


separately = proof.induction(
    "gaps",
    Eq(later_gaps(j - 1), Product(alpha / a(i), (i, j, k))),
    given=[orders, 1 <= j, j <= k + 1],
    over=[j],
    decreasing=k + 1 - j,
    why="The sums over the gaps separate, one after another.",
)
no_gaps = proof.step(
    "no-gaps",
    separately.claim.formula,
    given=[orders, Eq(j, k + 1)],
    by=axioms.empty_tuple,
    why="With no gaps left, both sides are 1.",
)
one_gap = proof.chain(later_gaps(j - 1), given=[orders, 1 <= j, j <= k])
one_gap.step(
    "next-gap",
    Sum(share.where(i=j) ** gap * later_gaps(j), (gap, 1, oo)),
    by=axioms.tonelli_tuples,
    why="The terms are positive, so gap j can be summed last.",
)
one_gap.step(
    "other-gaps",
    Sum(share.where(i=j) ** gap, (gap, 1, oo)) * Product(alpha / a(i), (i, j + 1, k)),
    by=separately.hypothesis,
    why="The induction's hypothesis gives the later gaps.",
)
one_gap.step("this-gap", Product(alpha / a(i), (i, j, k)), by=geometric, why="Sum the geometric series.")
separately.conclude(by=[no_gaps, one_gap])

proof.conclude(by=line)

if __name__ == "__main__":
    run(__file__)
