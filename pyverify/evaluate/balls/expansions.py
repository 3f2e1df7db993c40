"""The elementary functions and the Gamma family, on germs."""

from collections.abc import Callable
from functools import lru_cache, reduce, wraps
from math import factorial, prod
from operator import mul
from typing import Any

from flint import arb, arb_series, ctx, fmpq, fmpq_series

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.reals import HALF, ONE, ZERO, PiMultiple, Real
from pyverify.evaluate.balls.scales import (
    ALTERNATING,
    CONSTANT,
    LOG,
    Irrational,
    Scale,
    TooEarly,
    Unit,
    growth_of,
    scale,
)
from pyverify.evaluate.errors import OutOfReach

_MOST_FACTORS = 64
_LONGEST_PRODUCT = 1000

Analytic = Callable[[Any], Any]  # a function on FLINT's power series, exact or of balls


def _taylor(function: Analytic, centre: Real, small: Germ, *, exact: bool = False) -> Germ:
    """function(centre + small), by Taylor's theorem. It has rational coefficients there if `exact`."""
    order, cap = small.horizon.order if small.terms or small.errors else 1, ctx.cap
    ctx.cap = order + 2
    try:
        near = function(fmpq_series([centre, 1]) if exact and isinstance(centre, fmpq) else arb_series([centre, 1]))
        remainder = function(arb_series([centre + arb(0, small.radius()), 1]))[order]
    except (ValueError, ZeroDivisionError):
        remainder = arb.nan()
    finally:
        ctx.cap = cap
    if not remainder.is_finite():
        raise TooEarly("a singularity is too near")
    return small.power_series([near[index] for index in range(order)], remainder)


def smooth(function: Analytic, x: Germ, *, exact_at_zero: bool = False) -> Germ:
    if not x.converges:
        raise OutOfReach("a function has no expansion at infinity here")
    return _taylor(function, x.constant_term, x.without(CONSTANT), exact=exact_at_zero and CONSTANT not in x.terms)


def _of_constants(on_reals: Callable[..., Real]) -> Callable[[Callable[..., Germ]], Callable[..., Germ]]:
    """Send constant germs to the function on real numbers, which knows its poles and its exact values."""

    def decorate(function: Callable[..., Germ]) -> Callable[..., Germ]:
        @wraps(function)
        def apply(*arguments: Germ) -> Germ:
            if all(x.is_constant for x in arguments):
                return arguments[0].horizon.constant(on_reals(*(x.constant_term for x in arguments)))
            return function(*arguments)

        return apply

    return decorate


def _require_positive(x: Germ) -> None:
    if x.sign() <= 0:
        raise OutOfReach("an argument that must be positive is not")


def _constant_power(x: Germ, exponent: Real) -> Germ:
    whole = reals.is_whole(exponent)
    if whole and 0 <= exponent <= _MOST_FACTORS:
        return _product([x] * int(reals.floor(exponent)), x)
    if not whole:
        _require_positive(x)
    lead, c, rest = x.factored()
    if isinstance(exponent, fmpq):
        lead = lead**exponent * (ALTERNATING if lead.alternates and exponent.p % 2 else CONSTANT)
    elif lead is not CONSTANT:
        raise OutOfReach("an irrational power has no expansion here")
    series = _taylor(lambda s: (s.log() * exponent).exp(), ONE, rest, exact=isinstance(exponent, fmpq))
    return series.times(lead, reals.power(c, exponent))


def _product(factors: list[Germ], like: Germ) -> Germ:
    return reduce(mul, factors) if factors else like.horizon.constant(ONE)


@_of_constants(reals.divide)
def divide(x: Germ, y: Germ) -> Germ:
    return x * (reals.divide(ONE, y.constant_term) if y.is_constant else _constant_power(y, -ONE))


@_of_constants(reals.power)
def power(x: Germ, y: Germ) -> Germ:
    if y.is_constant:
        return _constant_power(x, y.constant_term)
    if not x.sign():
        _require_positive(y)
        return x
    if x.sign() < 0:
        return _minus_one_to(y) * power(-x, y)
    c = x.leading[1]
    return _exponential(y, c) * exp(y * _log_of_shape(x))


def _minus_one_to(y: Germ) -> Germ:
    if y.is_whole:
        odd = [int(reals.floor(y.polynomial_at(x))) % 2 for x in range(2 * y.horizon.order + 2)]
        if odd[2:] == odd[:-2] and (y.is_constant or y.leading[0].p <= y.horizon.order):
            return y.horizon.germ([(ALTERNATING if odd[0] != odd[1] else CONSTANT, fmpq(1 - 2 * odd[0]))])
    raise OutOfReach("a power of a negative number has no expansion here")


def _log_of_shape(x: Germ) -> Germ:
    """log(x / c), where c is the leading coefficient."""
    lead, _, rest = x.factored()
    return x.horizon.germ(lead.logarithm().items()) + _taylor(lambda s: s.log(), ONE, rest, exact=True)


@_of_constants(reals.log)
def log(x: Germ) -> Germ:
    _require_positive(x)
    return _log_of_shape(x) + reals.log(x.leading[1])


@_of_constants(reals.exp)
def exp(x: Germ) -> Germ:
    return _exponential(x, None)


def _exponential(x: Germ, base: Real | None) -> Germ:
    """A positive constant, or else e, to the power x. The part of x that grows becomes a scale."""
    rate = ONE if base is None else reals.log(base)
    if rate == 0:
        return x.horizon.constant(ONE)
    factor, large = CONSTANT, [part for part in x.terms if part.trend > 0]
    for part in large:
        c = reals.real(x.terms[part])  # or an exact ball would not cancel against the same rational
        if part is LOG and base is None and isinstance(c, fmpq):
            factor *= scale(c)
        elif part.growth or part.alternates or (part.p, part.q) <= (ZERO, ONE):
            raise OutOfReach("an exponential has no expansion here")
        else:
            factor *= scale(ZERO, ZERO, growth_of((part, unit, m) for unit, m in _units(c, base, rate)))
    rest = x.without(CONSTANT, *large) * rate
    if not rest.vanishes:
        raise OutOfReach("an exponent does not settle")
    if not rest.radius() < 1:
        raise TooEarly("an exponent has not settled yet")
    value = reals.exp(x.constant_term) if base is None else reals.power(base, x.constant_term)
    return _taylor(lambda s: s.exp(), ZERO, rest, exact=True).times(factor, value)


def _units(c: Real, base: Real | None, rate: Real) -> list[tuple[Unit, fmpq]]:
    """c * log(base) in terms of the logarithms of primes, so that 4^X cancels 2^(2X) exactly."""
    if isinstance(c, arb) or isinstance(base, arb):
        return [(Irrational(arb(c * rate)), ONE)]
    if base is None:
        return [(1, c)]
    sides = ((base.p, c), (base.q, -c))
    return [(int(prime), m * times) for whole, m in sides for prime, times in whole.factor_smooth()]


def _wave(x: Germ, shift: Real) -> Germ:
    """sin(x + shift)."""
    if not x.converges:
        return x.horizon.constant(ONE).as_error()
    centre, small = x.constant_term + shift, x.without(CONSTANT)
    sine, cosine = (_taylor(wave, ZERO, small, exact=True) for wave in (lambda s: s.sin(), lambda s: s.cos()))
    return cosine * reals.sin(centre) + sine * reals.cos(centre)


def sin(x: Germ) -> Germ:
    return _wave(x, ZERO)


def cos(x: Germ) -> Germ:
    return _wave(x, PiMultiple.of(HALF))


@_of_constants(reals.atan)
def atan(x: Germ) -> Germ:
    if x.converges:
        return smooth(lambda s: s.atan(), x, exact_at_zero=True)
    return -smooth(lambda s: s.atan(), _constant_power(x, -ONE), exact_at_zero=True) + PiMultiple.of(HALF * x.sign())


@_of_constants(reals.asin)
def asin(x: Germ) -> Germ:
    return atan(divide(x, _constant_power(-x * x + 1, HALF)))


@_of_constants(reals.floor)
def floor(x: Germ) -> Germ:
    if x.is_whole:
        return x
    if not x.converges:
        return x + x.horizon.constant(ONE).as_error()
    whole = reals.floor(x.constant_term)
    whole -= int((x - whole).sign() < 0)
    if (x - whole).sign() < 0 or (x - whole - 1).sign() >= 0:
        raise TooEarly("a whole part has not settled yet")
    return x.horizon.constant(whole)


def _stirling(x: Germ, coefficient: Callable[[int], fmpq], first_power: int) -> Germ:
    """The sum over j >= 1 of coefficient(j) / x^(first_power + 2j - 2): for x > 0 the first term left out bounds it."""
    inverse, count = _constant_power(x, -ONE), (x.horizon.order + 1) // 2
    series = (inverse * inverse).power_series([coefficient(j) for j in range(1, count + 1)], coefficient(count + 1))
    return _product([series, *[inverse] * first_power], x)


def _is_large(x: Germ) -> bool:
    return not x.converges and x.leading[0].trend > 0


def _near_pole(x: Germ) -> bool:
    return x.converges and reals.is_pole(x.constant_term) and x.constant_term > -_MOST_FACTORS


@_of_constants(reals.gamma)
def gamma(x: Germ) -> Germ:
    if _near_pole(x):
        return divide(gamma(x + 1), x)
    if not _is_large(x):
        return smooth(lambda s: s.gamma(), x)
    if x.sign() < 0:
        offset = x.constant_term
        sine = _minus_one_to(x.without(CONSTANT)) * reals.sin(PiMultiple.of(ONE) * offset)
        return divide(x.horizon.constant(arb.pi()), sine * gamma(-x + 1))
    if x.errors or not all(type(c) is fmpq for c in x.terms.values()):
        return _large_gamma(x)
    return _known_gamma(x.horizon, frozenset(x.terms.items()), ctx.prec)


@lru_cache(maxsize=256)  # most series have one of a few, such as n! and (2n)!, and have it at every point
def _known_gamma(horizon: Horizon, terms: frozenset[tuple[Scale, Real]], precision: int) -> Germ:
    return _large_gamma(horizon.germ(terms))


def _large_gamma(x: Germ) -> Germ:
    correction = _stirling(x, lambda j: fmpq.bernoulli(2 * j) / (2 * j * (2 * j - 1)), 1)
    shape = exp((x - HALF) * _log_of_shape(x) - x + correction)
    return shape * _exponential(x - HALF, x.leading[1]) * (2 * arb.pi()).sqrt()


@_of_constants(reals.digamma)
def digamma(x: Germ) -> Germ:
    one = x.horizon.constant(ONE)
    if _near_pole(x):
        return digamma(x + 1) - divide(one, x)
    if not _is_large(x):
        return smooth(lambda s: s.lgamma().derivative(), x)
    return log(x) - divide(one, x * 2) - _stirling(x, lambda j: fmpq.bernoulli(2 * j) / (2 * j), 2)


def harmonic(x: Germ) -> Germ:
    return digamma(x + 1) + arb.const_euler()


def hurwitz(s: Germ, a: Germ) -> Germ:
    """Where one argument is large: by its first term (DLMF 25.11.1), or by Euler and Maclaurin (25.11.43)."""
    if _is_large(s) and (s - 2).sign() > 0 and a.is_constant and a.sign() > 0:
        return power(a, -s) + (power(a + 1, -s) * (a + 2)).as_error()
    order = s.constant_term
    if not (s.is_constant and isinstance(order, fmpq) and order > 0 and _is_large(a) and a.sign() > 0):
        raise OutOfReach("the zeta function has no expansion here")

    def coefficient(j: int) -> fmpq:
        return fmpq.bernoulli(2 * j) * prod(order + i for i in range(2 * j - 1)) / factorial(2 * j)

    return _constant_power(a, -order) * (a * (1 / (order - 1)) + HALF + _stirling(a, coefficient, 1))


@_of_constants(reals.rising)
def rising(x: Germ, m: Germ) -> Germ:
    if m.is_constant and m.is_whole and abs(count := int(reals.floor(m.constant_term))) <= _LONGEST_PRODUCT:
        product = _product([x + step for step in range(min(count, 0), max(count, 0))], x)
        return product if count >= 0 else _constant_power(product, -ONE)
    if x.is_whole and m.is_whole and x.sign() <= 0:
        if (x + m).sign() > 0:
            return x.horizon.constant(ZERO)
        return _minus_one_to(m) * divide(gamma(-x + 1), gamma(-x - m + 1))
    return divide(gamma(x + m), gamma(x))


@_of_constants(reals.binomial)
def binomial(x: Germ, m: Germ) -> Germ:
    if m.is_whole and m.sign() < 0:
        return x.horizon.constant(ZERO)
    return divide(rising(x - m + 1, m), gamma(m + 1))
