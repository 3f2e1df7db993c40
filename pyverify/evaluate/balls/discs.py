"""Functions on complex balls, for quadrature.

Each is the analytic continuation of the real function. Where a ball may leave the region in which that is known, as
across a branch cut or a jump, the result is out of reach or not finite.
"""

from flint import acb, arb

from pyverify.evaluate.balls.reals import moderate
from pyverify.evaluate.errors import OutOfReach

exp, sin, cos, gamma, digamma = acb.exp, acb.sin, acb.cos, acb.gamma, acb.digamma


def _require(holds: bool) -> None:
    if not holds:
        raise OutOfReach("an integrand may not be smooth here")


def _whole(z: acb) -> int | None:
    return int(moderate(z.real).unique_fmpz() or 0) if z.is_exact() and z.real.is_integer() and z.imag == 0 else None


def sign(z: acb) -> int:
    _require(z.is_finite() and not z.real.contains(arb(0)))
    return 1 if z.real > 0 else -1


def divide(x: acb, y: acb) -> acb:
    return x / y


def log(z: acb) -> acb:
    _require(z.real > 0)
    return z.log()


def power(x: acb, y: acb) -> acb:
    return (log(x) * y).exp() if (count := _whole(y)) is None else x**count


def atan(z: acb) -> acb:
    _require(abs(z.imag) < 1 or not z.real.contains(arb(0)))
    return z.atan()


def asin(z: acb) -> acb:
    _require(abs(z.real) < 1)
    return z.asin()


def floor(z: acb) -> int:
    _require(z.is_finite() and not z.real.contains_integer())
    return int(z.real.floor().unique_fmpz() or 0)


def harmonic(z: acb) -> acb:
    return (z + 1).digamma() + arb.const_euler()


def rising(x: acb, m: acb) -> acb:
    if (count := _whole(m)) is None:
        return (x + m).gamma() / x.gamma()
    return x.rising(count) if count >= 0 else 1 / (x + count).rising(-count)


def binomial(x: acb, m: acb) -> acb:
    return x * 0 if (_whole(m) or 0) < 0 else rising(x - m + 1, m) / (m + 1).gamma()
