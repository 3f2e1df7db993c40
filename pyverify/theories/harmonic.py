"""Harmonic numbers, the digamma function and its derivatives, and the zeta function."""

import math
from fractions import Fraction
from typing import Any

from flint import acb, arb, arb_series, fmpq, fmpq_poly

from pyverify.language.records import Function, Must, Need, everywhere, no_poles
from pyverify.language.sorts import Sort
from pyverify.language.terms import ONE, ZERO, Number, Op, Term, oo, to_fraction
from pyverify.language.vocabulary import Defined, Eq, If, Integral, Mod, Sum, index_for, is_whole
from pyverify.theories.elementary import log
from pyverify.theories.stating import a, axiom, k, m, s, when, x, y

_LONGEST_SUM = 20_000  # a longer harmonic number is not written out
_LAST_BERNOULLI = 1_000
_HIGHEST_DEGREE = 50  # of a Bernoulli polynomial that is written out


def _harmonic_number(x: Fraction) -> Fraction | None:
    if x.denominator > 1 or not 0 <= x <= _LONGEST_SUM:
        return None
    return to_fraction(fmpq.harmonic(int(x)))


harmonic = Function(
    "harmonic",
    (x,),
    shown="H_{x}",
    stock="harmonic",
    counted=(0,),
    needs=lambda x: no_poles(x + 1),
    rational=_harmonic_number,
    step=lambda x: 1 / (x + 1),
    partials=(lambda x: polygamma(1, x + 1),),
    is_continuous=True,
    asymptotes=(None, lambda x: log(x) - digamma(1)),
    tail=lambda x, error: (1 + error) / (2 * x),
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
    partials=(lambda x: polygamma(1, x),),
    is_continuous=True,
    asymptotes=(None, lambda x: log(x)),
    tail=lambda x, error: -(1 + error) / (2 * x),  # DLMF 5.11.2
    mpmath=lambda mp, x: mp.digamma(x),
    arb=lambda x: x.digamma(),
    is_slow=True,
)


def _bernoulli_value(s: Term, a: Term) -> Term | None:
    """ζ(−n, a) = −B(n + 1, a)/(n + 1), with Bernoulli's polynomial. DLMF 25.11.14."""
    if not isinstance(s, Number) or s.sort is not Sort.INTEGER or not -_HIGHEST_DEGREE < s.value <= 0:
        return None
    degree = int(1 - s.value)
    coefficients = fmpq_poly.bernoulli_poly(degree).coeffs()
    return -sum((to_fraction(each) * a**power for power, each in enumerate(coefficients) if each), ZERO) / degree


def _hurwitz_value(s: Fraction, a: Fraction) -> Fraction | None:
    if s.denominator > 1 or not -_LAST_BERNOULLI < s <= 0:
        return None
    return -to_fraction(fmpq_poly.bernoulli_poly(int(1 - s))(fmpq(a.numerator, a.denominator))) / (1 - s)


def _hurwitz_ball(s: Any, a: Any) -> Any:
    """Arb has no expansion in a, so that is Taylor's. DLMF 25.11.10."""
    if not isinstance(a, arb_series):
        return s.zeta(a) if isinstance(a, acb) else acb(s).zeta(a).real
    terms = [(-1) ** j * s.rising(j) / math.factorial(j) * _hurwitz_ball(s + j, a[0]) for j in range(a.prec)]
    return arb_series(terms, prec=a.prec)(arb_series([0, *a.coeffs()[1:]], prec=a.prec))


hurwitz: Function = Function(
    "zeta",
    (s, a),
    name="hurwitz",
    shown="zeta({s}, {a})",
    stock="zeta",
    counted=(0, 1),
    needs=lambda s, a: [Need(s - 1, Must.NOT_ZERO), *no_poles(a), Need(a, Must.POSITIVE, unless=(is_whole(s),))],
    equals=_bernoulli_value,
    rational=_hurwitz_value,
    step=lambda s, a: -1 / a**s,
    partials=(None, lambda s, a: -s * hurwitz(s + 1, a)),
    is_continuous=True,
    facts=lambda value, s, a: [when((s > 1) & (a > 0), value > 0)],
    mpmath=lambda mp, s, a: mp.nan if a <= 0 and (mp.isint(a) or not mp.isint(s)) else mp.re(mp.zeta(s, a)),
    arb=_hurwitz_ball,
    is_slow=True,
)

zeta = Function(
    "zeta",
    (s,),
    shown="zeta({s})",
    stock="zeta",
    counted=(0,),
    needs=lambda s: [Need(s - 1, Must.NOT_ZERO)],
    equals=lambda s: hurwitz(s, 1),
    rational=lambda s: _hurwitz_value(s, Fraction(1)),
    is_continuous=True,
    facts=lambda value, s: [when(s > 1, value > 1)],
    mpmath=lambda mp, s: mp.zeta(s),
    arb=lambda s: s.zeta(),
    far=lambda s: (s > 2, 1 + 2**-s, 4 * 3**-s),
    is_slow=True,
)


def _power_sum(x: Term, order: Term) -> Term:
    """The sum itself, or what interpolates it. DLMF 25.11.4."""
    if order is ONE:
        return harmonic(x)
    if x.sort is Sort.INTEGER:
        i = index_for(x, order)
        return Sum(1 / i**order, (i, 1, x))
    between = zeta(order) - hurwitz(order, x + 1)
    return between if isinstance(order, Number) else If(Eq(order, 1), harmonic(x), between)


Function(
    "harmonic",
    (x, s),
    name="harmonic_of_order",
    shown="H_{x}^{({s})}",
    stock="harmonic",
    counted=(0,),
    needs=lambda x, order: no_poles(x + 1),
    meaning=_power_sum,
    mpmath=lambda mp, x, order: mp.harmonic(x) if order == 1 else mp.zeta(order) - hurwitz.mpmath(mp, order, x + 1),
)


def _polygamma(m: Term, x: Term) -> Term:
    """DLMF 25.11.12."""
    if isinstance(m, Number) and m.value >= 0:
        order = int(m.value)
        return (-1) ** (order + 1) * math.factorial(order) * hurwitz(order + 1, x) if order else digamma(x)
    return If(Eq(m, 0), digamma(x), (-1) ** (m + 1) * Op("factorial", m) * hurwitz(m + 1, x))


polygamma: Function = Function(
    "polygamma",
    (m, x),
    shown="psi^{({m})}({x})",
    stock="polygamma",
    counted=(0, 1),
    needs=lambda m, x: [Need(m, Must.NOT_NEGATIVE), *no_poles(x)],
    equals=_polygamma,
    partials=(None, lambda m, x: polygamma(Number(m.value + 1) if isinstance(m, Number) else m + 1, x)),
    is_continuous=True,
    facts=lambda value, m, x: [when((m >= 1) & (x > 0), If(Eq(Mod(m, 2), 1), value, -value) > 0)],
    mpmath=lambda mp, m, x: mp.psi(m, x) if m >= 0 else mp.nan,
    is_slow=True,
)

trigamma = Function(
    "trigamma",
    (x,),
    shown="psi′({x})",
    stock="trigamma",
    needs=everywhere,
    meaning=lambda x: polygamma(1, x),
    mpmath=lambda mp, x: mp.psi(1, x),
)

hurwitz_series = axiom(  # DLMF 25.11.1
    "hurwitz-series",
    "the series of Hurwitz's zeta function",
    Eq(Sum(1 / (k + a) ** s, (k, 0, oo)), hurwitz(s, a)),
    [s > 1, Defined(hurwitz(s, a))],
)
zeta_series = axiom("zeta-series", "the series of the zeta function", Eq(Sum(1 / k**s, (k, 1, oo)), zeta(s)), [s > 1])
harmonic_integral = axiom(
    "harmonic-integral",
    "Euler's integral for harmonic numbers",
    Eq(Integral((1 - y**s) / (1 - y), (y, 0, 1)), harmonic(s)),
    [s > -1],
)
