"""Harmonic numbers, the digamma function and its derivatives, and the zeta function."""

import math
from fractions import Fraction

from flint import arb, fmpq

from pyverify.errors import InputError
from pyverify.language.records import Function, Must, Need, everywhere, no_poles
from pyverify.language.sorts import Sort
from pyverify.language.terms import ONE, Number, Term, oo
from pyverify.language.vocabulary import Eq, Integral, Sum, index_for
from pyverify.theories.elementary import log, pi
from pyverify.theories.stating import axiom, k, m, n, s, when, x, y

_LONGEST_SUM = 20_000  # a longer harmonic number is not written out
_LAST_BERNOULLI = 1_000


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _harmonic_number(x: Fraction) -> Fraction | None:
    if x.denominator > 1 or not 0 <= x <= _LONGEST_SUM:
        return None
    return _fraction(fmpq.harmonic(int(x)))


harmonic = Function(
    "harmonic",
    (x,),
    shown="H_{x}",
    stock="harmonic",
    counted=(0,),
    needs=lambda x: no_poles(x + 1),
    rational=_harmonic_number,
    step=lambda x: 1 / (x + 1),
    is_continuous=True,
    asymptotes=(None, lambda x: log(x) - digamma(1)),
    facts=lambda value, x: [when(x > 0, value > 0)],
    mpmath=lambda mp, x: mp.harmonic(x),
    arb=lambda x: (x + 1).digamma() + arb.const_euler(),
    is_slow=True,
)

digamma: Function = Function(
    "digamma psi",
    (x,),
    shown="psi({x})",
    stock="digamma",
    counted=(0,),
    needs=no_poles,
    equals=lambda x: None if x is ONE else harmonic(x - 1) + digamma(1),
    is_continuous=True,
    asymptotes=(None, lambda x: log(x)),
    mpmath=lambda mp, x: mp.digamma(x),
    arb=lambda x: x.digamma(),
    is_slow=True,
)


def _zeta_value(s: Fraction) -> Fraction | None:
    """ζ(−n) = −B(n + 1)/(n + 1), where B(1) is 1/2."""
    if s.denominator > 1 or not -_LAST_BERNOULLI < s <= 0:
        return None
    return -_fraction(fmpq.bernoulli(int(1 - s))) / (1 - s) if s else Fraction(-1, 2)


zeta = Function(
    "zeta",
    (s,),
    shown="zeta({s})",
    stock="zeta",
    counted=(0,),
    needs=lambda s: [Need(s - 1, Must.NOT_ZERO)],
    rational=_zeta_value,
    is_continuous=True,
    facts=lambda value, s: [when(s > 1, value > 1)],
    mpmath=lambda mp, s: mp.zeta(s),
    arb=lambda s: s.zeta(),
    far=lambda s: (s > 2, 1 + 2**-s, 4 * 3**-s),
    is_slow=True,
)


def _power_sum(n: Term, order: Term) -> Term:
    i = index_for(n, order)
    return Sum(1 / i**order, (i, 1, n))


Function(
    "harmonic",
    (n, s),
    name="harmonic_of_order",
    shown="H_{n}^{({s})}",
    stock="harmonic",
    counted=(0,),
    needs=lambda n, order: [Need(n, Must.NOT_NEGATIVE)],
    meaning=_power_sum,
    mpmath=lambda mp, n, order: mp.fsum(mp.mpf(i) ** -order for i in range(1, n + 1)) if n >= 0 else mp.nan,
)


def _polygamma(order: Term, x: Term) -> Term:
    if not isinstance(order, Number) or order.sort is not Sort.INTEGER or order.value < 0:
        raise InputError("the order of polygamma must be written as a number: 0, 1, 2, ...")
    i, m = index_for(x), int(order.value)
    series = Sum(1 / (x + i) ** (m + 1), (i, 0, oo))
    return digamma(x) if m == 0 else series if m == 1 else (-1) ** (m + 1) * math.factorial(m) * series


polygamma = Function(
    "polygamma",
    (m, x),
    shown="psi^{({m})}({x})",
    stock="polygamma",
    counted=(0,),
    needs=everywhere,
    meaning=_polygamma,
    mpmath=lambda mp, order, x: mp.psi(order, x) if order >= 0 else mp.nan,
)

trigamma = Function(
    "trigamma",
    (x,),
    shown="psi′({x})",
    stock="trigamma",
    needs=everywhere,
    meaning=lambda x: _polygamma(ONE, x),
    mpmath=lambda mp, x: mp.psi(1, x),
)

zeta_series = axiom("zeta-series", "the series of the zeta function", Eq(Sum(1 / k**s, (k, 1, oo)), zeta(s)), [s > 1])
harmonic_integral = axiom(
    "harmonic-integral",
    "Euler's integral for harmonic numbers",
    Eq(Integral((1 - y**s) / (1 - y), (y, 0, 1)), harmonic(s)),
    [s > -1],
)
basel_sum = axiom("basel-sum", "the Basel sum", Eq(zeta(2), pi**2 / 6))
digamma_half = axiom(
    "digamma-half", "the digamma function at one half", Eq(digamma(Fraction(1, 2)), digamma(1) - 2 * log(2))
)
