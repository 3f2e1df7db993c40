"""Generalised Stirling numbers, and the classical triangles among them."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.combinatorial import lah
from pyverify.theories.stating import k, n, p, q

__all__ = ["first_kind", "generalised_stirling", "lah_numbers", "second_kind"]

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
