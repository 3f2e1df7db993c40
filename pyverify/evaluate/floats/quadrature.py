"""Integrals by the double-exponential substitution, which removes singularities at the ends.

Unlike `mpmath.quad`, it goes as near to an end as the integrand requires, and holds the distance to that end exactly.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import count

from mpmath import mp, mpf

from pyverify.evaluate.errors import OutOfReach

Integrand = Callable[[mpf], mpf]

_FINEST = 7  # the step is halved at most so many times
_FARTHEST = 12  # exp(-pi sinh 12) has a hundred thousand zeros
_MOST_EXTRA_BITS = 8000
_PROBE = 200  # bits from an end


@lru_cache(maxsize=4096)
def _node(t: float, bits: int) -> tuple[mpf, mpf]:
    """The share of the way from the nearer end, and its weight."""
    with mp.workprec(bits):
        share = 1 / (1 + mp.exp(mp.pi * mp.sinh(t)))
        return share, mp.pi * mp.cosh(t) * share * (1 - share)


def integral(f: Integrand, low: mpf, high: mpf, tolerance: mpf) -> mpf:
    """From low to high, either of which may be infinite."""
    if low >= high:
        return -integral(f, high, low, tolerance) if low > high else mpf(0)
    if low == -mp.inf:
        if high == mp.inf:
            return integral(f, low, mpf(0), tolerance) + integral(f, mpf(0), high, tolerance)
        return integral(lambda x: f(mp.fneg(x, exact=True)), -high, mp.inf, tolerance)
    if high == mp.inf:
        halves = (
            lambda u: f(mp.fadd(low, u / (1 - u), exact=True)) / (1 - u) ** 2,
            lambda u: f(low + (1 - u) / u) / u**2,
        )
        return _trapezoid(*map(_guarded, halves), tolerance=tolerance)
    span = high - low
    halves = (lambda u: f(mp.fadd(low, span * u, exact=True)), lambda u: f(mp.fsub(high, span * u, exact=True)))
    return span * _trapezoid(*map(_guarded, halves), tolerance=tolerance)


def _guarded(half: Integrand) -> Integrand:
    """The same function, with more digits near its end if they cancel there, as in (1 - cos(u)) / u^2."""

    def carefully(u: mpf) -> mpf:
        if (extra := -2 * mp.mag(u)) > _MOST_EXTRA_BITS:
            raise OutOfReach("an integrand loses too many digits at an end")
        with mp.extraprec(extra):
            return half(u)

    probe = mp.ldexp(mpf(1) / 3, -_PROBE)
    try:
        return half if mp.almosteq(half(probe), carefully(probe), mp.ldexp(1, 60 - mp.prec), 0) else carefully
    except (ZeroDivisionError, OutOfReach):
        return carefully


def _trapezoid(*halves: Integrand, tolerance: mpf) -> mpf:
    total = halves[0](mpf(1) / 2) * _node(0, mp.prec)[1]
    size, estimate, reach = abs(total), mp.inf, [0.0, 0.0]
    for level in range(1, _FINEST + 1):
        step = 0.5**level
        for side, half in enumerate(halves):
            for t in count(step, step if level == 1 else 2 * step):
                if t > _FARTHEST:
                    raise OutOfReach("an integral did not settle at an end")
                share, weight = _node(t, mp.prec)
                total += (value := half(share) * weight)
                if t > 2 and abs(value) > size / tolerance:
                    raise OutOfReach("an integrand grows too fast at an end")
                size += abs(value)
                if abs(value) > tolerance * size / 100:
                    reach[side] = max(reach[side], t)
                elif t > max(reach[side], 1):
                    break
        # Each halving about doubles the number of right digits.
        if level > 2 and abs(total * step - estimate) <= tolerance**0.6 * size * step:
            return total * step
        estimate = total * step
    raise OutOfReach("an integral did not settle")
