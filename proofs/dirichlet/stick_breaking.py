"""Miller's derivation (arXiv 1801.00513) of Ewens' law from breaks v_j ~ Beta(1, alpha)."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_2, model, proposition_2_2
from pyverify.proofs.pitman_yor.dirichlet_limit import ewens
from pyverify.proofs.pitman_yor.lemma_2_3 import a, b, gap, gaps, k, labelled, labels, orders, run_i, sizes
from pyverify.proofs.pitman_yor.model import C, alpha, c, g, i, j, m, n, y, z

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
    example={"sizes": "2,1", "alpha": 2, "z": "3,3,1", "sigma": "2,1", "b": "1,2", "y": 3},
)
proof.rely_on(proposition_2_2.someone, lemma_2_3.increasing)

one_label_vector = proof.step(
    "labels",
    Eq(label_law, block_factorials.where(C=partition_of(z)) / rf(alpha, n) * W(z)),
    given=[all_labels],
    without=[a_partition],
    by=proposition_2_2.proof.at(d=0),
    why="The law of the labels, with the breaks averaged out.",
)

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

geometric = proof.step(
    "geometric",
    Eq(Sum((alpha / (y + alpha)) ** gap, (gap, 1, oo)), alpha / y),
    given=[y > 0],
    without=[n >= 1, a_partition],
    by=telescoping,
    why="The sum over one gap is a geometric series.",
)


def later_gaps(j: Term | int) -> Term:
    """The sum over gaps j..k all at once."""
    return Sum(Product(share.where(i=j + i - 1) ** b[i], (i, 1, k - j + 1)), b.in_(Tuples(k - j + 1, Naturals)))


separately = proof.induction(
    "gaps",
    Eq(later_gaps(j), Product(alpha / a(i), (i, j, k))),
    given=[orders, 1 <= j, j <= k + 1],
    over=[j],
    decreasing=k + 1 - j,
    why="The sums over the gaps separate, one after another.",
)
no_gaps = proof.step("no-gaps", separately.claim.formula, given=[orders, Eq(j, k + 1)], by=axioms.empty_tuple)
one_gap = proof.chain(later_gaps(j), given=[orders, 1 <= j, j <= k])
one_gap.step("next-gap", Sum(share.where(i=j) ** gap * later_gaps(j + 1), (gap, 1, oo)), by=axioms.tonelli_tuples)
one_gap.step(
    "other-gaps",
    Sum(share.where(i=j) ** gap, (gap, 1, oo)) * Product(alpha / a(i), (i, j + 1, k)),
    by=separately.hypothesis,
)
one_gap.step("this-gap", Product(alpha / a(i), (i, j, k)), by=geometric)
separately.conclude(by=[no_gaps, one_gap])

over_labels = proof.chain(Sum(W(z), labels))
over_labels.step(
    "bijection",
    Sum(Sum(weight.last, gaps), orders),
    by=[axioms.order_and_gaps, weight],
    why="Each labelling is exactly one order of the blocks with one choice of gaps.",
)
over_labels.step("over-gaps", alpha**k * Sum(Product(1 / a(i), (i, 1, k)), orders), by=separately.at(j=1))
over_labels.step(
    "over-orders",
    alpha**k / Product(sizes[c], (c, 1, k)),
    by=lemma_3_2.proof.at(sizes=sizes, k=k, d=0),
    why="The urn again, with balls of sizes n_c.",
)

gives_C = Indicator(Eq(partition_of(z), C))
line = proof.chain(partition_law)
line.step("total-probability", Sum(gives_C * label_law, all_labels), by=definition)
line.step("put-in", Sum(gives_C * one_label_vector.claim.sides[1], all_labels), by=one_label_vector)
line.step("pull-out", block_factorials / rf(alpha, n) * Sum(W(z), labels), why="Only W depends on more than C.")
line.step("summed", block_factorials / rf(alpha, n) * over_labels.last, by=over_labels)
line.step("cancel", ewens, why="Cancel the last factor of each factorial.")
proof.conclude(by=line)

if __name__ == "__main__":
    run(__file__)
