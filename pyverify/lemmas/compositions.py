"""Sums over the compositions of n, by their first part."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.families import empty_composition, first_part
from pyverify.theories.stating import b, f, i, j, k, m, n, t

__all__ = ["by_part_count", "few_parts", "k_parts", "renewal"]

g, r = functions("g r")
composition = b.in_(Compositions(n))

with_k = Sum(Indicator(Eq(length(b), k)), composition)
ways = If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), binomial(n - 1, k - 1))
k_parts = proof = Lemma("k-parts", "the number of compositions with k parts", Eq(with_k, ways), [n >= 0, k >= 0])
counts = proof.induction("counts", proof.claim.formula, over=[n, k], decreasing=n)
nothing = proof.step("nothing", proof.claim.formula, given=[Eq(n, 0)], by=empty_composition)
no_part = proof.step("no-part", proof.claim.formula, given=[n >= 1, Eq(k, 0)])
line = proof.chain(with_k, given=[n >= 1, k >= 1])
line.step("first-part", Sum(with_k.where(n=n - j, k=k - 1), (j, 1, n)), by=first_part)
line.step("hypothesis", Sum(ways.where(n=n - j, k=k - 1), (j, 1, n)), by=counts.hypothesis)
line.step("pascal", ways)
counts.conclude(by=[nothing, no_part, line])
proof.conclude(by=counts)

few_parts = Lemma(
    "few-parts",
    "a composition of n ≥ 1 has from 1 to n parts",
    (1 <= length(b)) & (length(b) <= n),
    [n >= 1, composition],
)
at_least_one = few_parts.step("at-least-one", Sum(b[i], (i, 1, length(b))) >= length(b), by=plainly)
few_parts.conclude(by=[plainly, at_least_one])

by_part_count = proof = Lemma(
    "by-part-count",
    "a sum over compositions, grouped by the number of parts",
    Eq(Sum(g(length(b)), composition), Sum(binomial(n - 1, k - 1) * g(k), (k, 1, n))),
    [n >= 1, ForAll(Defined(g(k)), (k, 1, n))],
)
bounded = proof.step("bounded", ForAll(few_parts.claim.formula, composition), by=[plainly, few_parts])
line = proof.chain(Sum(g(length(b)), composition))
line.step("which", Sum(g(k) * Indicator(Eq(length(b), k)), (k, 1, n), composition), by=bounded)
line.step("exchange", Sum(g(k) * Indicator(Eq(length(b), k)), composition, (k, 1, n)))
line.step("outside", Sum(g(k) * with_k, (k, 1, n)))
line.step("each", proof.claim.sides[1], by=k_parts)

weight = Product(f(b[i]), (i, 1, length(b)))
renewal = proof = Lemma(
    "renewal",
    "a sum over compositions of a product of weights solves the renewal equation",
    Eq(Sum(weight, composition), r(n)),
    [
        n >= 1,
        ForAll(Defined(f(j)), (j, 1, oo)),
        ForAll(Defined(r(m)), (m, 1, n)),
        ForAll(Eq(r(m), f(m) + Sum(f(j) * r(m - j), (j, 1, m - 1))), (m, 1, n)),
    ],
)
total = Sum(weight, b.in_(Compositions(t)))
totals = proof.induction("totals", Eq(total, r(t)), given=[1 <= t, t <= n], over=[t], decreasing=t)
empty = proof.step("empty", Eq(total.where(t=0), 1), by=empty_composition)
line = proof.chain(total, given=[1 <= t, t <= n])
line.step("first-part", Sum(f(j) * total.where(t=t - j), (j, 1, t)), by=first_part)
line.step("one-part", f(t) * total.where(t=0) + Sum(f(j) * total.where(t=t - j), (j, 1, t - 1)))
line.step("hypothesis", f(t) + Sum(f(j) * r(t - j), (j, 1, t - 1)), by=[empty, totals.hypothesis])
line.step("equation", r(t), by=plainly)
totals.conclude(by=[plainly, line])
proof.conclude(by=[plainly, totals.at(t=n)])
