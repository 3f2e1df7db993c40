"""A finite mixture with ever more components gives Ewens' law.

The weights of the M components have the law Dir(α/M, ..., α/M), which `model` defines by its mixed moments. The
chance of a partition is the total chance of the labels that give it; a label above M has none.
"""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.dirichlet.model import dirichlet_moment, total
from pyverify.proofs.pitman_yor import lemma_2_3
from pyverify.proofs.pitman_yor.dirichlet_limit import ewens
from pyverify.proofs.pitman_yor.lemma_2_3 import b, gap, k, labels, orders, sizes
from pyverify.proofs.pitman_yor.model import SYMBOLS, C, alpha, c, j, n, s, sigma, t, z

(M,) = integers("M")
top = largest(z)
equal_shares = Definition("equal_shares", [M], Tuple(alpha / M, j, M), shown="(alpha/{M}, …, alpha/{M})")(M)
usage = Definition("usage", [z, M], Tuple(count(z, j), j, M), shown="n({z})")(z, M)
label_law = Definition(
    "mixture_labels", [z, M], If(top <= M, dirichlet_moment(equal_shares, usage), 0), shown="P_{M}({z})"
)(z, M)
mixture_law = Definition("mixture_law", [C, M], Sum(label_law, labels).where(n=length(C)), shown="P_{M}({C})")(C, M)
by_block = Product(rf(alpha / M, sizes[c]), (c, 1, k)) / rf(alpha, n)
a_partition = [n >= 1, C.in_(Partitions(n))]

proof = Proof(
    "dirichlet/finite-mixture-limit",
    name="The finite mixture",
    title="A mixture of ever more components gives Ewens' law",
    claim=Eq(Limit(mixture_law, M), ewens),
    given=[alpha > 0, *a_partition],
    idea="""Let the items pick among M components, whose weights have the law Dir(α/M, …, α/M). The chance of their
    labels is a mixed moment of that law, which is how it is defined here, and depends only on the block sizes. There
    are M(M − 1)…(M − k + 1) ways to give the k blocks different labels. As M grows, each of these k factors cancels
    against the α/M with which one block's rising factorial starts.""",
    example={"sizes": "2,1", "alpha": 2, "M": 4, "z": "3,3,1", "t": 2, "s": 4, "j": 4},
    symbols=SYMBOLS
    | {
        "M": "the number of components",
        "z": "the labels: item l picks component z_l",
        "usage": "how many items pick each component",
        "mixture_labels": "the chance of the labels",
        "mixture_law": "the chance that M components give the partition C",
    },
)

proof.section("The law for M components, and its limit")
finite = proof.chain(mixture_law, given=[M >= 1])
finite.step(
    "total-probability",
    by_block * Sum(Indicator(top <= M), labels),
    by=lambda: [definition, any_labelling],
    why="Add up the chances of the labels that give C.",
)
finite.step(
    "finite-law", ff(M, k) * by_block, by=lambda: ways, why="This is the law of the partition, for M components."
)

line = proof.chain(Limit(finite.last, M))
line.step(
    "first-factors",
    Limit(ff(M, k) / M**k * alpha**k * Product(rf(alpha / M + 1, sizes[c] - 1), (c, 1, k)) / rf(alpha, n), M),
    why="Take the first factor, α/M, out of each block.",
)
line.step("limit", ewens, why="The first ratio tends to 1, and each rising factorial to a factorial.")

proof.section("The chance of one labelling")
in_range = [M >= 1, labels, top <= M]
all_items = proof.step(
    "all-items",
    Eq(total(usage), n),
    given=in_range,
    without=[alpha > 0],
    by=axioms.sum_by_fibres.at(f=Lambda(j, 1), z=z, k=M),
    why="Every item picks one component.",
)
unused = proof.step(
    "unused",
    Eq(count(z, j), 0),
    given=[j > top],
    without=proof.given,
    by=definition,
    why="Nobody picks a component beyond the largest label.",
)
one_labelling = proof.chain(label_law, given=in_range)
one_labelling.step(
    "moment",
    Product(rf(alpha / M, count(z, j)), (j, 1, M)) / rf(alpha, n),
    by=[definition, all_items],
    why="Average the product of the items' weights.",
)
one_labelling.step(
    "in-use",
    Product(rf(alpha / M, count(z, j)), (j, 1, top)) / rf(alpha, n),
    by=unused,
    why="The components beyond the largest label give factors of 1.",
)
one_labelling.step(
    "blocks",
    by_block,
    by=axioms.occupied_labels.at(f=Lambda(t, rf(alpha / M, t)), z=z),
    why="A component that nobody picks gives a factor of 1, and the others are the blocks.",
)
any_labelling = proof.step(
    "any-labels",
    Eq(label_law, by_block * Indicator(top <= M)),
    given=[M >= 1, labels],
    by=one_labelling,
    why="So all the labels up to M that give C have the same chance.",
)


def arrangements(t: Term) -> Term:
    return Sum(1, sigma.in_(Permutations(t)))


proof.section("Bookkeeping: counting the labellings", folded=True)
arranging = proof.induction(
    "orders",
    Eq(arrangements(t), factorial(t)),
    given=[t >= 0],
    without=proof.given,
    over=[t],
    decreasing=t,
    why="There are t! orders of t blocks.",
)
no_blocks = proof.step(
    "no-blocks",
    arranging.claim.formula,
    given=[Eq(t, 0)],
    without=proof.given,
    by=axioms.empty_permutation,
    why="No blocks have one order.",
)
some_blocks = proof.chain(arrangements(t), given=[t >= 1], without=proof.given)
some_blocks.step(
    "first-block",
    Sum(arrangements(t - 1), (j, 1, t)),
    by=axioms.first_element,
    why="Choose the first block, and then order the others.",
)
some_blocks.step(
    "other-blocks",
    factorial(t),
    by=arranging.hypothesis,
    why="The induction's hypothesis counts the orders of the others.",
)
arranging.conclude(by=[no_blocks, some_blocks])


def fitting(t: Term, s: Term) -> Term:
    """The number of ways for t gaps to add up to at most s."""
    return Sum(Indicator(prefix_sum(b, t) <= s), b.in_(Tuples(t, Naturals)))


def choices(t: Term, s: Term) -> Term:
    return If(s >= 0, binomial(s, t), 0)


choosing = proof.induction(
    "gaps",
    Eq(fitting(t, s), choices(t, s)),
    given=[t >= 0],
    without=proof.given,
    over=[t, s],
    decreasing=t,
    why="To choose t gaps that add up to at most s is to choose t labels out of s.",
)
no_gaps = proof.step(
    "no-gaps",
    choosing.claim.formula,
    given=[Eq(t, 0)],
    without=proof.given,
    by=axioms.empty_tuple,
    why="No gaps add up to 0.",
)
some_gaps = proof.chain(fitting(t, s), given=[t >= 1], without=proof.given)
some_gaps.step(
    "first-gap",
    Sum(fitting(t - 1, s - gap), (gap, 1, oo)),
    by=axioms.tonelli_tuples,
    why="Choose the first gap, and fit the others into what is left.",
)
some_gaps.step(
    "other-gaps",
    Sum(choices(t - 1, s - gap), (gap, 1, oo)),
    by=choosing.hypothesis,
    why="The induction's hypothesis counts the others.",
)
some_gaps.step("pascal", choices(t, s), by=telescoping, why="Add up a diagonal of Pascal's triangle.")
choosing.conclude(by=[no_gaps, some_gaps])

ways = proof.chain(Sum(Indicator(top <= M), labels), given=[M >= 1], without=[alpha > 0])
ways.step(
    "bijection",
    Sum(fitting(k, M), orders),
    by=[axioms.order_and_gaps, lemma_2_3.last_label],
    why="Each labelling is one order of the blocks with one choice of gaps, which add up to its largest label.",
)
ways.step("choose", Sum(binomial(M, k), orders), by=choosing, why="To choose the gaps is to choose k labels out of M.")
ways.step("labellings", ff(M, k), by=arranging, why="So there are M(M − 1)…(M − k + 1) labellings.")

proof.conclude(by=[finite, line])

if __name__ == "__main__":
    run(__file__)
