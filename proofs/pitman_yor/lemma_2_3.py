"""Lemma 2.3: the sum of W over the labels that give one partition."""

from pyverify import axioms, run
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_3_2, lemma_3_3, proposition_2_2
from pyverify.proofs.pitman_yor.model import (
    SOURCE,
    SYMBOLS,
    C,
    T,
    W,
    W_reduced,
    alpha,
    c,
    d,
    domain,
    g,
    i,
    j,
    l,
    m,
    n,
    remaining,
    s,
    sigma,
    t,
    z,
)

b = sequence("b")
k = Definition("k", [], largest(C))()
sizes = block_sizes(C)
labels = Where(z.in_(Tuples(n, Naturals)), Eq(partition_of(z), C))
orders, gaps = sigma.in_(Permutations(k)), b.in_(Tuples(k, Naturals))


def a(i: Term | int) -> Term:
    return remaining(sizes, sigma, i)


def A(j: Term | int, s: Term | int) -> Term:
    """The nested sums of Lemma 3.3, with a_i = a_i(sigma)."""
    return lemma_3_3.A(j, s).where(a=tails)


def labelled(term: Term) -> Term:
    """The term at the labels that the order sigma and the gaps b stand for."""
    return term.where(z=labelling(C, sigma, b))


tails = Definition("tails", [sigma], Tuple(a(i), i, k), shown="a({sigma})")(sigma)
margin = a(i) / d - (k - i + 1)
block_product = Product(sizes[c] - d, (c, 1, k))

proof = Proof(
    "pitman-yor/lemma-2.3",
    name="Lemma 2.3",
    title="Summing over the labels of a partition",
    claim=Eq(Sum(W(z), labels), d**k * rf(alpha / d, k) / block_product),
    given=[*domain, n >= 1, C.in_(Partitions(n))],
    idea="""To label the blocks of a partition, choose the order in which they come and the gaps between their
    labels. Between two labels in use g_j does not change, so W falls into one rising factorial for each gap.
    Lemma 3.3 then sums over the gaps, and Lemma 3.2 over the orders.""",
    source=SOURCE,
    example={"sizes": "2,1", "alpha": 1, "d": "1/2", "sigma": "2,1", "b": "2,3", "i": 1, "t": 2, "j": 2, "s": 2},
    symbols=SYMBOLS
    | {
        "tails": "the numbers a_i(σ), as a sequence",
        "first_run": "what the first run brings to W′, if it has u labels",
    },
)
proof.rely_on(proposition_2_2.someone)

proof.section("The weight of one labelling")
one_labelling = [orders, gaps]
factor = labelled((alpha / d + j - 1) / ((g(j) + alpha) / d + j - 1))
run_i = (j, prefix_sum(b, i - 1) + 1, prefix_sum(b, i))
term_i = T(a(i), prefix_sum(b, i - 1), b[i])
weight = proof.chain(labelled(W(z)), given=one_labelling)
weight.step("rescale", Product(factor, (j, 1, labelled(m))), by=definition, why="Divide above and below by d.")
weight.step(
    "runs",
    Product(Product(factor, run_i), (i, 1, k)),
    by=lambda: [last_label, increasing, telescoping],
    why="Group the labels into runs, each ending at a label in use.",
)
weight.step(
    "rising",
    Product(term_i, (i, 1, k)),
    by=lambda: [counting.at(i=i), increasing],
    why="Along run i, g_j is the constant a_i(σ), which makes two rising factorials.",
)

proof.section("The sum over all labellings")
line = proof.chain(Sum(W(z), labels))
line.step(
    "bijection",
    Sum(Sum(weight.last, gaps), orders),
    by=[axioms.order_and_gaps, weight],
    why="Each labelling is exactly one order σ of the blocks with one choice of gaps b.",
)
line.step("nest", Sum(A(1, 0), orders), by=lambda: one_order, why="Sum over the gaps one inside another.")
line.step(
    "a",
    Sum(rf(alpha / d, k) / Product(margin, (i, 1, k)), orders),
    by=lemma_3_3.proof.at(k=k),
    why="Lemma 3.3 sums over the gaps.",
)
order_sum = Sum(Product(1 / (a(i) - (k - i + 1) * d), (i, 1, k)), orders)
line.step("pull-out", d**k * rf(alpha / d, k) * order_sum, why="Take out what does not depend on the order.")
line.step(
    "b",
    d**k * rf(alpha / d, k) / block_product,
    by=lemma_3_2.proof.at(sizes=sizes, k=k),
    why="Lemma 3.2 sums over the orders.",
)

proof.section("Bookkeeping: what the order and the gaps say about the labels", folded=True)
between = proof.step(
    "between",
    Eq(prefix_sum(b, t), prefix_sum(b, i) + Sum(b[l], (l, i + 1, t))),
    given=[gaps, 0 <= i, i <= t, t <= k],
    without=domain,
    by=definition,
    why="A later label is an earlier one plus the gaps between them.",
)
increasing = proof.step(
    "increasing",
    prefix_sum(b, i) + (t - i) <= prefix_sum(b, t),
    given=[gaps, 0 <= i, i <= t, t <= k],
    without=domain,
    by=between,
    why="Each gap is at least 1.",
)
proof.rely_on(increasing)
counting = proof.chain(
    labelled(g(j)),
    given=[*one_labelling, 1 <= i, i <= k, prefix_sum(b, i - 1) < j, j <= prefix_sum(b, i)],
    without=domain,
)
reaches = Indicator(prefix_sum(b, position(sigma, c)) >= j)
counting.step(
    "by-block",
    Sum(sizes[c] * reaches, (c, 1, k)),
    by=axioms.sum_by_fibres.at(f=Lambda(c, reaches), z=C, k=k),
    why="The items of a block share their label.",
)
counting.step(
    "in-order",
    Sum(sizes[sigma[t]] * Indicator(prefix_sum(b, t) >= j), (t, 1, k)),
    by=axioms.reorder_sum.at(f=Lambda(c, sizes[c] * reaches), sigma=sigma, k=k),
    why="Take the blocks in the order σ.",
)
counting.step("along-run", a(i), by=definition, why="Along run i, the labels from the i-th on are at least j.")
last_label = proof.step(
    "last-label",
    Eq(labelled(m), prefix_sum(b, k)),
    given=one_labelling,
    without=domain,
    by=axioms.largest_entry.at(z=labelling(C, sigma, b), t=position(C, sigma[k])),
    why="The last block in the order has the largest label.",
)
all_items = proof.step(
    "all-items",
    Eq(a(1), n),
    given=[orders],
    without=domain,
    by=[
        axioms.reorder_sum.at(f=Lambda(c, sizes[c]), sigma=sigma, k=k),
        axioms.sum_by_fibres.at(f=Lambda(c, 1), z=C, k=k),
    ],
    why="The blocks hold all n items.",
)

proof.section(
    "Why the sums may be nested, even for α ≤ 0",
    """The step nest rearranges a series, which is safe if its terms are positive. For α < 0 those of W are not. So
    we sum W′, which has the same runs with the first one short of a label, and is always positive.""",
    folded=True,
)
(gap,) = integers("u")
first_run = Definition(
    "first_run", [gap], rf(alpha / d + 1, gap - 1) / rf((n + alpha) / d + 1, gap - 1), shown="T′({u})"
)
reduced_term = first_run(b[1]) * Product(term_i, (i, 2, k))
reduced_weight = proof.chain(labelled(W_reduced(z)), given=one_labelling)
reduced_weight.step(
    "runs-reduced",
    Product(factor, (j, 2, b[1])) * Product(Product(factor, run_i), (i, 2, k)),
    by=[last_label, telescoping],
    why="Group the labels into runs again, leaving out label 1.",
)
reduced_weight.step(
    "rising-reduced",
    reduced_term,
    by=[counting.at(i=i), counting.at(i=1), all_items],
    why="All n items get as far as the first run.",
)


def later_gaps(skipped: Term | int, s: Term) -> Term:
    """The sum over all but the first few gaps at once, where those add up to s."""
    product = Product(T(a(i + skipped), s + prefix_sum(b, i - 1), b[i]), (i, 1, k - skipped))
    return Sum(product, b.in_(Tuples(k - skipped, Naturals)))


nesting = proof.induction(
    "nesting",
    Eq(later_gaps(j - 1, s), A(j, s)),
    given=[orders, 2 <= j, j <= k + 1, s >= 1],
    over=[j, s],
    decreasing=k + 1 - j,
    why="From the second gap on, the sum over all gaps at once is the nested sum.",
)
no_gaps = proof.step(
    "no-gaps",
    nesting.claim.formula,
    given=[orders, Eq(j, k + 1), s >= 1],
    by=axioms.empty_tuple,
    why="With no gaps left, both sides are 1.",
)
one_gap = proof.chain(later_gaps(j - 1, s), given=[orders, 2 <= j, j <= k, s >= 1])
one_gap.step(
    "next-gap",
    Sum(T(a(j), s, gap) * later_gaps(j, s + gap), (gap, 1, oo)),
    by=axioms.tonelli_tuples,
    why="The terms are positive, so gap j can be summed last.",
)
one_gap.step(
    "other-gaps",
    Sum(T(a(j), s, gap) * A(j + 1, s + gap), (gap, 1, oo)),
    by=nesting.hypothesis,
    why="The induction's hypothesis nests the later gaps.",
)
one_gap.step(
    "fold", A(j, s), by=[definition, lemma_3_3.levels.at(a=tails, k=k, j=j, s=s)], why="That is how A_j is defined."
)
nesting.conclude(by=[no_gaps, one_gap])

inner_value = proof.step(
    "inner-value",
    Eq(A(2, s), rf(alpha / d + s, k - 1) / Product(margin, (i, 2, k))),
    given=[orders, s >= 1],
    by=lemma_3_3.levels.at(a=tails, k=k, j=2, s=s),
    why="Lemma 3.3 sums the gaps after the first.",
)
over_gaps = proof.chain(Sum(reduced_term, gaps), given=[orders])
over_gaps.step(
    "first-gap",
    Sum(first_run(gap) * later_gaps(1, gap), (gap, 1, oo)),
    by=axioms.tonelli_tuples,
    why="The terms are positive, so the first gap can be summed last.",
)
over_gaps.step("nest-reduced", Sum(first_run(gap) * A(2, gap), (gap, 1, oo)), by=nesting, why="Nest the later gaps.")
over_gaps.step(
    "first-series",
    Sum(first_run(gap) * rf(alpha / d + gap, k - 1), (gap, 1, oo)) / Product(margin, (i, 2, k)),
    by=inner_value,
    why="Put in their value.",
)
over_gaps.step(
    "first-telescoped",
    (n + alpha) / d * rf(alpha / d + 1, k - 1) / ((n / d - k) * Product(margin, (i, 2, k))),
    by=telescoping,
    why="One more telescoping series, for any α > −d.",
)
one_order = proof.chain(Sum(weight.last, gaps), given=[orders])
one_order.step(
    "first-factor", alpha / (n + alpha) * over_gaps.first, by=all_items, why="W is W′ times α/(n + α), of either sign."
)
one_order.step(
    "first-nested",
    A(1, 0),
    by=[over_gaps, lemma_3_3.proof.at(k=k), all_items],
    why="This is the value that Lemma 3.3 gives the nested sums.",
)

proof.section("The same sum for W′", "At α = 0 the lemma reads 0 = 0, so Theorem 2.1 uses this sum there.", folded=True)
reduced = proof.chain(Sum(W_reduced(z), labels))
reduced.step(
    "bijection-reduced",
    Sum(over_gaps.first, orders),
    by=[axioms.order_and_gaps, reduced_weight],
    why="Again each labelling is one order with one choice of gaps.",
)
reduced.step(
    "a-reduced",
    (n + alpha) * d ** (k - 1) * rf(alpha / d + 1, k - 1) * order_sum,
    by=[over_gaps, all_items],
    why="Put in the sum over the gaps.",
)
reduced.step(
    "b-reduced",
    (n + alpha) * Product(alpha + i * d, (i, 1, k - 1)) / block_product,
    by=lemma_3_2.proof.at(sizes=sizes, k=k),
    why="Unlike the statement, this says something at α = 0 too.",
)
proof.conclude(by=line)

proof.erratum(
    "numerator-in-product",
    Eq(Sum(A(1, 0), orders), Sum(Product(rf(alpha / d, k) / margin, (i, 1, k)), orders)),
    where="The preprint, step (a) of Lemma 2.3",
    slip="The factor (α/d)_k stands inside the product over i, so it is counted k times.",
    repair="Move it in front of the product, as the next line of the paper does.",
)

if __name__ == "__main__":
    run(__file__)
