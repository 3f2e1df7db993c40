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
    "power_differences",
    "second_kind",
    "triangle_diagonal",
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

# Hsu and Shiue's numbers. With p = 1, r = 0 and times sᵏ, these are the generalised factorial coefficients.
noncentral_stirling = Definition(
    "noncentral_stirling",
    [p, r, s, n, k],
    lambda S: If(
        (n <= 0) | (k < 0),
        Indicator(Eq(k, 0)),
        S(p, r, s, n - 1, k - 1) + (r + p * (n - 1) - s * k) * S(p, r, s, n - 1, k),
    ),
)
_entry = noncentral_stirling(p, r, s, n, k)
triangle_ends = Lemma("triangle-ends", "the non-central Stirling numbers have values", Defined(_entry))
triangle_diagonal = Lemma("triangle-diagonal", "those on the diagonal are 1", Eq(_entry.where(k=n), 1), [n >= 0])


def differences(id: str, of: str, product: Term, step: int) -> Lemma:
    """The k-th difference of a product of n factors, which start at r and go up by `step`."""
    entry = _entry.where(p=step)
    difference = Sum((-1) ** j * binomial(k, j) * product.where(r=r - j * s), (j, 0, k))
    scaled = factorial(k) * s**k * entry

    def from_above(term: Term) -> Term:
        return k * s * term.where(n=n - 1, k=k - 1) + (r + step * (n - 1) - s * k) * term.where(n=n - 1)

    title = f"the differences of a {of} are non-central Stirling numbers"
    lemma = Lemma(id, title, formula := Eq(difference, scaled), [n >= 0, k >= 0])
    rows = lemma.induction("rows", formula, over=[n, k], decreasing=n)
    top = lemma.step("top", formula, given=[Eq(n, 0)])
    column = lemma.step("column", Eq(entry.where(k=0), product), without=[k >= 0])
    edge = lemma.step("edge", formula, given=[Eq(k, 0)], by=column)
    line = lemma.chain(difference, given=[n >= 1, k >= 1])
    line.step("last-factor", from_above(difference))
    line.step("hypothesis", from_above(scaled), by=[rows.hypothesis.at(n=n - 1, k=at) for at in (k, k - 1)])
    line.step("fold", scaled, by=definition)
    rows.conclude(by=[top, edge, line])
    lemma.conclude(by=[plainly, rows])
    return lemma


factorial_differences = differences("factorial-differences", "rising factorial", rf(r, n), 1)
power_differences = differences("power-differences", "power", r**n, 0)
