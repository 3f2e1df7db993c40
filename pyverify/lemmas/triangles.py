"""Generalised Stirling numbers, and the classical triangles among them."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.combinatorial import lah
from pyverify.theories.stating import j, k, n, p, q, r, s

__all__ = [
    "factorial_differences",
    "first_kind",
    "generalised_stirling",
    "lah_numbers",
    "noncentral_stirling",
    "second_kind",
    "triangle_ends",
]

generalised_stirling = Definition(
    "generalised_stirling",
    [p, q, n, k],
    lambda S: If(
        (n <= 0) | (k <= 0), Indicator(Eq(n, k)), S(p, q, n - 1, k - 1) + (p * (n - 1) + q * k) * S(p, q, n - 1, k)
    ),
)


def special_case(id: str, title: str, general: Term, special: Term, factor: Term) -> Lemma:
    """Both have the same edges and the same recursion, in which the entry above is multiplied by `factor`."""

    def from_above(entry: Term) -> Term:
        return entry.where(n=n - 1, k=k - 1) + factor * entry.where(n=n - 1)

    lemma = Lemma(id, title, Eq(general, special), [n >= 0])
    rows = lemma.induction("rows", Eq(general, special), over=[n, k], decreasing=n)
    edge = lemma.step("edge", Eq(general, special), given=[(n <= 0) | (k <= 0)], by=definition)
    line = lemma.chain(general, given=[n >= 1, k >= 1])
    line.step("unfold", from_above(general), by=definition)
    above = [rows.hypothesis.at(n=n - 1, k=place) for place in (k, k - 1)]
    line.step("hypothesis", from_above(special), by=[plainly, *above])
    line.step("fold", special, by=definition)
    rows.conclude(by=[plainly, edge, line])
    lemma.conclude(by=[plainly, rows])
    return lemma


first_kind = special_case(
    "first-kind", "Stirling's numbers of the first kind", generalised_stirling(1, 0, n, k), stirling1(n, k), n - 1
)
second_kind = special_case(
    "second-kind", "Stirling's numbers of the second kind", generalised_stirling(0, 1, n, k), stirling2(n, k), k
)
lah_numbers = special_case("lah-numbers", "Lah's numbers", generalised_stirling(1, 1, n, k), lah(n, k), n - 1 + k)

# With r = 0 and times sᵏ, these are the generalised factorial coefficients; otherwise the non-central ones.
noncentral_stirling = Definition(
    "noncentral_stirling",
    [r, s, n, k],
    lambda S: If(
        (n <= 0) | (k < 0), Indicator(Eq(k, 0)), S(r, s, n - 1, k - 1) + (r + n - 1 - s * k) * S(r, s, n - 1, k)
    ),
)
_entry = noncentral_stirling(r, s, n, k)
triangle_ends = Lemma("triangle-ends", "the non-central Stirling numbers have values", Defined(_entry))

_difference = Sum((-1) ** j * binomial(k, j) * rf(r - j * s, n), (j, 0, k))
_scaled = factorial(k) * s**k * _entry
factorial_differences = proof = Lemma(
    "factorial-differences",
    "the differences of a rising factorial are non-central Stirling numbers",
    Eq(_difference, _scaled),
    [n >= 0, k >= 0],
)


def _from_above(entry: Term) -> Term:
    return k * s * entry.where(n=n - 1, k=k - 1) + (r + n - 1 - s * k) * entry.where(n=n - 1)


rows = proof.induction("rows", proof.claim.formula, over=[n, k], decreasing=n)
top = proof.step("top", proof.claim.formula, given=[Eq(n, 0)])
column = proof.step("column", Eq(_entry.where(k=0), rf(r, n)), without=[k >= 0])
edge = proof.step("edge", proof.claim.formula, given=[Eq(k, 0)], by=column)
line = proof.chain(_difference, given=[n >= 1, k >= 1])
line.step("last-factor", _from_above(_difference))
line.step("hypothesis", _from_above(_scaled), by=[rows.hypothesis.at(n=n - 1, k=at) for at in (k, k - 1)])
line.step("fold", _scaled, by=definition)
rows.conclude(by=[top, edge, line])
proof.conclude(by=[plainly, rows])
