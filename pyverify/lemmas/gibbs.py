"""Sums over partitions of a product of block weights, times a function of the number of blocks.

A block of t items weighs f(t), and one more item multiplies that by pt + q. So f may be 1, (t − 1)!, t! or a rising
factorial, times a power.
"""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.lemmas.partitions import all_blocks, one_more_block, same_blocks
from pyverify.lemmas.sequences import appended_count
from pyverify.lemmas.triangles import generalised_stirling
from pyverify.theories.families import last_item, one_item
from pyverify.theories.stating import C, c, f, j, k, m, n, p, q, t

__all__ = ["by_block_count", "gibbs_total", "k_blocks", "one_more_item"]

g, r, V = functions("g r V")
K = largest(C)
partition, smaller = C.in_(Partitions(n)), C.in_(Partitions(n - 1))
weight = Product(f(count(C, c)), (c, 1, K))
grows = ForAll(Eq(f(t + 1), (p * t + q) * f(t)), (t, 1, oo))
has_values = ForAll(Defined(g(k)), (k, 1, n))
weighted = Sum(g(K) * weight, partition)
seated = (p * (n - 1) + q * K) * g(K) + f(1) * g(K + 1)

one_more_item = proof = Lemma(
    "one-more-item",
    "a sum of block weights over partitions, from that for one item fewer",
    Eq(weighted, Sum(seated * weight, smaller)),
    [grows, n >= 2, has_values],
)
joined, size = append(C, j), count(C, j)
joins, starts = [smaller, 1 <= j, j <= K], [smaller, Eq(j, K + 1)]
no_more, one_more = same_blocks.at(n=n - 1), one_more_block.at(n=n - 1)
heavier = proof.step("heavier", Eq(f(size + 1), (p * size + q) * f(size)), given=joins, by=plainly)
old = proof.chain(weight.where(C=joined), given=joins)
old.step("grown", Product(f(count(C, c) + Indicator(Eq(c, j))), (c, 1, K)), by=[no_more, appended_count])
old.step("apart", Product(f(count(C, c)), (c, 1, j - 1)) * f(size + 1) * Product(f(count(C, c)), (c, j + 1, K)))
old.step("old-block", (p * size + q) * weight, by=heavier.at(j=j, C=C, f=f))
unused = proof.step("unused", Eq(count(C, K + 1), 0), given=[smaller])
new = proof.step("new-block", Eq(old.first, f(1) * weight), given=starts, by=[one_more, appended_count, unused])
term, if_old, if_new = (g(K) * weight).where(C=joined), g(K) * old.last, g(K + 1) * f(1) * weight
old_term = proof.step("old-term", Eq(term, if_old), given=joins, by=[plainly, old, no_more])
new_term = proof.step("new-term", Eq(term, if_new), given=starts, by=[plainly, new, one_more])
either = If(j <= K, if_old, if_new)
any_term = proof.step(
    "any-term", Eq(term, either), given=[smaller, 1 <= j, j <= K + 1], by=[plainly, old_term, new_term]
)
seats = proof.chain(Sum(term, (j, 1, K + 1)), given=[smaller])
seats.step("seats", Sum(either, (j, 1, K + 1)), by=any_term)
seats.step("old-or-new", Sum(if_old, (j, 1, K)) + if_new)
seats.step("all-items", seated * weight, by=all_blocks.at(n=n - 1))
each = proof.step("each", Eq(Sum(seats.first, smaller), Sum(seats.last, smaller)), by=seats)
proof.conclude(by=[plainly, each, last_item.at(f=Lambda(C, g(K) * weight))])

total = Sum(V(n, K) * weight, partition)
recursion = Eq((p * m + q * k) * V(m + 1, k) + f(1) * V(m + 1, k + 1), r(m) * V(m, k))
gibbs_total = proof = Lemma(
    "gibbs-total",
    "the total of Gibbs weights over the partitions",
    Eq(total, V(1, 1) * f(1) * Product(r(m), (m, 1, n - 1))),
    [
        grows,
        n >= 1,
        ForAll(Defined(V(m, k)), (k, 1, m), (m, 1, n)),
        ForAll(Defined(r(m)), (m, 1, n - 1)),
        ForAll(recursion, (k, 1, m), (m, 1, n - 1)),
    ],
)
up_to, later, fewer = proof.claim.formula.where(n=t), [2 <= t, t <= n], C.in_(Partitions(t - 1))
totals = proof.induction("totals", up_to, given=[1 <= t, t <= n], over=[t], decreasing=t)
first = proof.step("first", up_to, given=[Eq(t, 1)], by=one_item)
level = Lambda(k, V(t, k))
each = proof.step("each", Eq(seated.where(g=level, n=t), r(t - 1) * V(t - 1, K)), given=[*later, fewer], by=plainly)
line = proof.chain(total.where(n=t), given=later)
line.step("one-fewer", Sum(each.claim.sides[0] * weight, fewer), by=[plainly, one_more_item.at(g=level, n=t)])
line.step("recursion", Sum(each.claim.sides[1] * weight, fewer), by=each.at(t=t, n=n, V=V, f=f, r=r, p=p, q=q))
line.step("outside", r(t - 1) * total.where(n=t - 1))
line.step("hypothesis", up_to.parts[1], by=totals.hypothesis)
totals.conclude(by=[first, line])
proof.conclude(by=[plainly, totals.at(t=n)])


def from_one_fewer(triangle: Term) -> Term:
    return (p * (n - 1) + q * k) * triangle.where(n=n - 1) + f(1) * triangle.where(n=n - 1, k=k - 1)


is_k = Lambda(t, Indicator(Eq(t, k)))
with_k, value = weighted.where(g=is_k), f(1) ** k * generalised_stirling(p, q, n, k)
k_blocks = proof = Lemma(
    "k-blocks",
    "the partitions with k blocks weigh a generalised Stirling number",
    Eq(with_k, value),
    [grows, n >= 1, k >= 0],
)
counts = proof.induction("counts", Eq(with_k, value), over=[n, k], decreasing=n)
none = proof.step("none", Eq(with_k, value), given=[Eq(k, 0)], by=definition)
first = proof.step("first", Eq(with_k, value), given=[Eq(n, 1), k >= 1], by=[definition, one_item])
line = proof.chain(with_k, given=[n >= 2, k >= 1])
line.step("one-fewer", Sum(seated.where(g=is_k) * weight, smaller), by=[plainly, one_more_item.at(g=is_k)])
line.step("two-ways", from_one_fewer(with_k))
earlier = [counts.hypothesis.at(n=n - 1, k=blocks) for blocks in (k, k - 1)]
line.step("hypothesis", from_one_fewer(value), by=[plainly, *earlier])
line.step("recursion", value, by=definition)
counts.conclude(by=[none, first, line])
proof.conclude(by=counts)

by_block_count = proof = Lemma(
    "by-block-count",
    "a sum over partitions, grouped by the number of blocks",
    Eq(weighted, Sum(g(k) * value, (k, 1, n))),
    [grows, n >= 1, has_values],
)
line = proof.chain(weighted)
line.step("which", Sum(g(k) * Indicator(Eq(K, k)) * weight, (k, 1, n), partition))
line.step("exchange", Sum(g(k) * Indicator(Eq(K, k)) * weight, partition, (k, 1, n)))
line.step("outside", Sum(g(k) * with_k, (k, 1, n)))
line.step("each", Sum(g(k) * value, (k, 1, n)), by=k_blocks.at(f=f, p=p, q=q))
