"""Power series whose coefficients come from a recursion."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.series import termwise_integral
from pyverify.theories.stating import k, n, x, y

__all__ = ["first_kind_series"]

_column = Sum(stirling1(n, k) * x**n / factorial(n), (n, 0, oo))
_value = (-log(1 - x)) ** k / factorial(k)
_term = stirling1(n + 1, k) * x**n / factorial(n)
_slope = Sum(_term, (n, 0, oo))  # the column's derivative
_before = _value.where(k=k - 1)

first_kind_series = proof = Lemma(
    "first-kind-series",
    "the generating function of Stirling's numbers of the first kind",
    Eq(_column, _value),
    [-1 < x, x < 1, k >= 0],
)
columns = proof.induction("columns", proof.claim.formula, over=[k, x], decreasing=k)
first = proof.step("first", proof.claim.formula, given=[Eq(k, 0)])
origin = proof.step("origin", proof.claim.formula, given=[Eq(x, 0)])

_lowered = Sum(n * stirling1(n, k) * x**n / factorial(n), (n, 0, oo))
shifted = proof.step("shifted", Eq(_lowered, x * _slope), given=[k >= 1])
line = proof.chain(_slope, given=[k >= 1])
line.step("recursion", _column.where(k=k - 1) + _lowered)
line.step("hypothesis", _before + x * _slope, by=[plainly, columns.hypothesis.at(k=k - 1, x=x), shifted])
slope = proof.step("slope", Eq(_slope, _before / (1 - x)), given=[k >= 1], by=[plainly, line])

line = proof.chain(Sum(_term / (n + 1), (n, 0, oo)), given=[k >= 1, Ne(x, 0)])
_integral = Integral(Sum(_term * y**n, (n, 0, oo)), (y, 0, 1))
line.step("termwise", _integral, by=termwise_integral.at(f=Lambda(n, _term), a=1))
line.step("scaled", Integral(_slope.where(x=x * y), (y, 0, 1)))
line.step("inside", Integral((_before / (1 - x)).where(x=x * y), (y, 0, 1)), by=slope)
line.step("integral", _value / x)
from_one = proof.step("from-one", Eq(_column, x * line.first), given=[k >= 1])
columns.conclude(by=[plainly, first, origin, from_one, line])
proof.conclude(by=[plainly, columns])
