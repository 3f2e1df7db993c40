"""Real numbers that are exact rationals for as long as possible, and balls after that.

Poles and whole numbers are recognised only among the rationals. A ball that might hold one is out of reach.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpz

from pyverify.evaluate.errors import OutOfReach, Undefined

Real: TypeAlias = fmpq | arb

ZERO, HALF, ONE = fmpq(0), fmpq(1, 2), fmpq(1)
_EXACT_BITS = 1 << 14  # a larger rational costs more than its exactness is worth
_HUGE = arb(2) ** (1 << 22)  # a ball may be exact far beyond this, and FLINT dies if it cannot write the number out
_EXACT_FACTORS, _EXACT_WHOLES = 24, 1000  # so many fractions, or whole numbers, are multiplied or added exactly


class PiMultiple(arb):
    """A ball that is known to be a rational multiple of pi, so that its sine can be exactly zero."""

    multiple: fmpq

    @staticmethod
    def of(multiple: fmpq) -> Real:
        if not multiple:
            return ZERO
        angle = PiMultiple(arb.pi() * multiple)
        angle.multiple = multiple
        return angle

    def __add__(self, other: Any) -> Any:
        if isinstance(other, PiMultiple):
            return PiMultiple.of(self.multiple + other.multiple)
        return self if isinstance(other, int | fmpq) and not other else super().__add__(other)

    def __mul__(self, other: Any) -> Any:
        return PiMultiple.of(self.multiple * other) if isinstance(other, int | fmpq) else super().__mul__(other)

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__


def real(x: int | Real) -> Real:
    """The same number, as a rational if it is known exactly."""
    if type(x) is fmpq:
        return x
    if isinstance(x, arb):
        return x.fmpq() if x.is_exact() and x.is_finite() and abs(x.man_exp()[1]) < _EXACT_BITS else x
    return fmpq(x)


def finite(x: arb) -> arb:
    if not x.is_finite():
        raise OutOfReach("a value is too close to a singularity to be enclosed")
    return x


def moderate(x: arb) -> arb:
    """The same ball, which is to be turned into a whole number or a rational."""
    if not abs(x) < _HUGE:
        raise OutOfReach("a value is too large to be written out")
    return x


def is_zero(x: Real) -> bool:
    """Whether it is exactly zero. For a ball, `x != 0` is not the opposite; and `fmpq.is_zero` is always false."""
    return bool(x == 0)


def is_whole(x: Real) -> bool:
    return isinstance(x, fmpq) and x.q == 1


def is_pole(x: Real) -> bool:
    return is_whole(x) and x <= 0


def sign(x: Real) -> int:
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise OutOfReach("a value is too close to zero for its sign to be known")


def magnitude(x: Real) -> arb:
    """An upper bound on |x|."""
    return arb(x).abs_upper()


def _tidy(x: Real) -> Real:
    return arb(x) if isinstance(x, fmpq) and x.height_bits() > _EXACT_BITS else x


def divide(x: Real, y: Real) -> Real:
    if not sign(y):
        raise Undefined("0/0" if x == 0 else "division by zero")
    if isinstance(x, PiMultiple) and isinstance(y, PiMultiple):
        return x.multiple / y.multiple
    return x if x == 0 else _tidy(x * (1 / y))


def power(x: Real, y: Real) -> Real:
    if type(x) is arb and x > 0:
        return finite(x ** arb(y)) if y != 0 or type(y) is arb else ONE
    if x == 0:
        if sign(y) < 0:
            raise Undefined("zero to a negative power")
        return ZERO if sign(y) else ONE
    if isinstance(y, fmpq) and y.q == 1:
        if isinstance(x, fmpq) and (abs(x) == 1 or x.height_bits() * abs(y.p) <= _EXACT_BITS):
            return x ** int(y.p % 2 if abs(x) == 1 else y.p)
        return finite(arb(x) ** arb(y))
    if sign(x) < 0:
        if isinstance(y, arb) and y.contains_integer():
            raise OutOfReach("an exponent is too close to a whole number")
        raise Undefined("a negative number to a power that is not a whole number")
    if isinstance(x, fmpq) and x == 1:
        return ONE
    if isinstance(x, fmpq) and isinstance(y, fmpq) and y.q <= x.height_bits():
        root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if root ** int(y.q) == x:
            return power(root, fmpq(y.p))
    return finite(arb(x) ** arb(y))


def _analytic(method: Callable[[arb], arb], at: fmpq, value: fmpq) -> Callable[[Real], Real]:
    """A function that takes the rational `value` at `at`."""
    return lambda x: value if isinstance(x, fmpq) and x == at else finite(method(arb(x)))


exp = _analytic(arb.exp, ZERO, ONE)


def log(x: Real) -> Real:
    if sign(x) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return _analytic(arb.log, ONE, ZERO)(x)


def sin(x: Real) -> Real:
    if not isinstance(x, PiMultiple):
        return _analytic(arb.sin, ZERO, ZERO)(x)
    return real(arb.sin_pi_fmpq(x.multiple))


def cos(x: Real) -> Real:
    return sin(x + PiMultiple.of(HALF))


def asin(x: Real) -> Real:
    if sign((1 - x) * (1 + x)) < 0:
        raise Undefined("the inverse sine or cosine of a number outside [-1, 1]")
    return PiMultiple.of(x / 2) if isinstance(x, fmpq) and x.q == 1 else finite(arb(x).asin())


def atan(x: Real) -> Real:
    return PiMultiple.of(x / 4) if isinstance(x, fmpq) and x in (-1, 0, 1) else arb(x).atan()


def floor(x: Real) -> fmpq:
    whole = x.floor() if isinstance(x, fmpq) else moderate(x).floor().unique_fmpz()
    if whole is None:
        raise OutOfReach("a value is too close to a whole number to be rounded")
    return fmpq(whole)


def gamma(x: Real) -> Real:
    if is_pole(x):
        raise Undefined(f"gamma has a pole at {x}")
    if isinstance(x, fmpq) and x.q == 1 and x <= _EXACT_WHOLES:
        return fmpq(fmpz.fac_ui(x.p - 1))
    return finite(arb(x).gamma())


def digamma(x: Real) -> Real:
    if is_pole(x):
        raise Undefined(f"digamma has a pole at {x}")
    return finite(arb(x).digamma())


def harmonic(x: Real) -> Real:
    if isinstance(x, fmpq) and x.q == 1 and 0 <= x <= _EXACT_WHOLES:
        return fmpq.harmonic(int(x.p))
    return digamma(x + 1) + arb.const_euler()


def _whole_count(m: Real) -> int | None:
    """The second argument of rf, ff or binomial, if it is a whole number: they are then defined by products."""
    if isinstance(m, arb) and m.contains_integer():
        raise OutOfReach("a count is too close to a whole number")
    return int(m.p) if isinstance(m, fmpq) and m.q == 1 else None


def rising(x: Real, m: Real) -> Real:
    if (count := _whole_count(m)) is None:
        return divide(gamma(x + m), gamma(x))
    if count < 0:
        return divide(ONE, rising(x + count, fmpq(-count)))
    if isinstance(x, fmpq) and is_pole(x) and count > -x:
        return ZERO
    if isinstance(x, fmpq) and x.q == 1 and count <= _EXACT_WHOLES:
        return _tidy(fmpq(x.p.rising(count)))
    if isinstance(x, fmpq) and count <= _EXACT_FACTORS:
        product = fmpz(1)
        for factor in range(int(x.p), int(x.p + count * x.q), int(x.q)):
            product *= factor
        return _tidy(fmpq(product, x.q**count))
    if is_pole(x):
        return power(-ONE, m) * rising(1 - x - m, m)
    return finite(arb(x).rising(count))


def binomial(x: Real, m: Real) -> Real:
    if (count := _whole_count(m)) is not None and count < 0:
        return ZERO
    return divide(rising(x - m + 1, m), gamma(m + 1))


def show(x: Real, digits: int) -> str:
    """A rational as it is; a ball as an enclosure such as [3.14159 +/- 2.7e-6]."""
    return str(x) if isinstance(x, fmpq) else x.str(digits)
