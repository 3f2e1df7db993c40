"""The operations on exact values. Each settles its obligations on the region before anything can cancel."""

from __future__ import annotations

from collections.abc import Callable

from flint import fmpq

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.atoms import (
    INDEX_SYMBOLS,
    PI,
    Application,
    E,
    Power,
    formal_gamma,
    formal_power,
    formal_rising,
    is_whole,
    prime_powers,
    whole_steps,
)
from pyverify.evaluate.exact.forms import (
    Form,
    Quantity,
    product,
    quotient,
    raised,
    slots_in,
    substitute,
    symbols_of,
    terms_of,
    tidy,
    total,
)
from pyverify.evaluate.exact.rationals import as_fraction, simplest
from pyverify.evaluate.exact.regions import NEGATIVE, NONZERO, POSITIVE, ZERO, Region
from pyverify.evaluate.functions import Applied
from pyverify.language.records import Must

_FARTHEST_POLE = 12
_LONGEST_HARMONIC = 200_000
_SIGNS = {Must.POSITIVE: POSITIVE, Must.NOT_NEGATIVE: POSITIVE | ZERO, Must.NOT_ZERO: NONZERO}


def divide(region: Region, top: Quantity, bottom: Quantity) -> Quantity:
    if type(bottom) is Form:
        region.require(bottom, NONZERO, "a division by zero")
        return top * bottom**-1
    if not bottom:
        raise Undefined("a division by zero")
    return top * (1 / fmpq(bottom)) if type(top) is Form else simplest(top / fmpq(bottom))


def power(region: Region, base: Quantity, exponent: Quantity) -> Quantity:
    if type(exponent) is int:
        if exponent < 0:
            region.require(base, NONZERO, "a division by zero")
        return raised(base, exponent)
    if base == 0 or not (is_whole(exponent) or region.grants(base, POSITIVE)):
        if not region.decide(base, ZERO):
            if type(exponent) is Form:
                raise OutOfReach("a negative number has a symbolic exponent")
            raise Undefined("a negative number has an exponent that is not whole")
        region.require(exponent, POSITIVE | ZERO, "a division by zero")
        return int(region.decide(exponent, ZERO))
    if is_whole(exponent) and region.signs(exponent) & NEGATIVE:
        region.require(base, NONZERO, "a division by zero")
    return product([formal_power(piece, times * exponent) for piece, times in _bases(region, base, exponent)])


def _bases(region: Region, base: Quantity, exponent: Quantity) -> list[tuple[Quantity, Quantity]]:
    """A base as a product of powers that can each be raised to the exponent."""
    if type(base) is not Form:
        return [(base, 1)]
    found, rest = [], base
    for part, times in base.powers():
        signs = region.signs(part.form)
        if signs in (POSITIVE, NEGATIVE) or (is_whole(exponent) and type(part) is not Power):
            piece = -part.form if signs == NEGATIVE else part.form
            found.append((piece, times))
            rest *= piece**-times if type(times) is int else Form(fmpq(1), {}, {part: -times})
    size = abs(rest.coefficient) if type(rest) is Form else 1
    return [*found, (simplest(size), 1), (quotient(rest, size), 1)]


def _avoid_poles(region: Region, argument: Quantity, name: str) -> None:
    cause = f"{name} is taken at a pole"
    if type(argument) is not Form:
        if argument <= 0 and is_whole(argument):
            raise Undefined(cause)
    elif region.signs(argument) != POSITIVE and not region.takes_for_granted(argument):
        if type(first := simplest(_at_first_index(argument))) is fmpq and is_whole(argument - first):
            return
        for step in range(_FARTHEST_POLE):
            region.require(argument + step, NONZERO, cause)
            if region.signs(argument + step + 1) == POSITIVE or region.decide(argument + step + 1, POSITIVE):
                return
        raise OutOfReach(f"the argument of {name} could not be kept from its poles")


def _at_first_index(value: Quantity) -> Quantity:
    for slot in slots_in(symbols_of(value) & INDEX_SYMBOLS):
        value = substitute(value, slot, 0)
    return value


def gamma(region: Region, argument: Quantity) -> Quantity:
    _avoid_poles(region, argument := simplest(argument), "Gamma")
    return formal_gamma(argument)


def beta(region: Region, first: Quantity, second: Quantity) -> Quantity:
    return quotient(gamma(region, first) * gamma(region, second), gamma(region, first + second))


def _is_polynomial_case(region: Region, length: Quantity) -> bool:
    """Whether a second argument is whole. A real symbol might be, and then the Gamma ratio agrees where it exists."""
    return is_whole(length) and region.decide(length, POSITIVE | ZERO)


def _gamma_ratio(region: Region, length: Quantity, above: list[Quantity], below: list[Quantity]) -> Quantity:
    try:
        return quotient(product([gamma(region, x) for x in above]), product([gamma(region, x) for x in below]))
    except Undefined:
        if type(length) is Form:
            raise OutOfReach("a Gamma ratio meets a pole where its length might be whole") from None
        raise


def rising(region: Region, start: Quantity, length: Quantity) -> Quantity:
    start = simplest(start)
    if type(length) is int:
        return (
            formal_rising(start, length) if length >= 0 else divide(region, 1, formal_rising(start + length, -length))
        )
    if _is_polynomial_case(region, length):
        if type(start) is int and start <= 0 and region.decide(length + start, POSITIVE):
            return 0
        first = _at_first_index(start)
        # As functions of a parameter that moves the start, the polynomial and the Gamma ratio are the same.
        if symbols_of(first) and not symbols_of(start - first) & ~INDEX_SYMBOLS:
            return quotient(formal_gamma(start + length), formal_gamma(start))
    return _gamma_ratio(region, length, [start + length], [start])


def falling(region: Region, start: Quantity, length: Quantity) -> Quantity:
    if type(length) is int:
        return rising(region, start - length + 1, length)
    if _is_polynomial_case(region, length) and region.signs(start - length + 1) != POSITIVE:
        return formal_power(-1, length) * rising(region, -start, length)
    return _gamma_ratio(region, length, [start + 1], [start - length + 1])


def binomial(region: Region, top: Quantity, bottom: Quantity) -> Quantity:
    if type(bottom) is int and bottom < 0:
        return 0
    if type(top) is type(bottom) is int and top >= 0:
        if bottom > top:
            return 0
        bottom = min(bottom, top - bottom)
    if is_whole(bottom) and type(bottom) is Form and region.decide(bottom, NEGATIVE):
        return 0
    return _gamma_ratio(region, bottom, [], [bottom + 1]) * falling(region, top, bottom)


def harmonic(region: Region, argument: Quantity) -> Quantity:
    _avoid_poles(region, simplest(argument + 1), "the harmonic function")
    return formal_harmonic(argument)


def formal_harmonic(argument: Quantity) -> Quantity:
    steps = whole_steps(argument + 1)
    if abs(steps) > (_LONGEST_HARMONIC if type(argument) is not Form else 1_000):
        raise OutOfReach("a harmonic number has too many terms")
    base = simplest(argument - steps)
    passed = total([raised(base + step, -1) for step in range(min(steps, 0) + 1, max(steps, 0) + 1)])
    return (Application.of("harmonic", (base,)).form if base else 0) + (passed if steps > 0 else -passed)


def digamma(region: Region, argument: Quantity) -> Quantity:
    _avoid_poles(region, argument, "digamma")
    return formal_harmonic(argument - 1) + Application.of("digamma", (1,)).form


def log(region: Region, argument: Quantity) -> Quantity:
    region.require(argument, POSITIVE, "the logarithm of a number that is not positive")
    return total([times * _log_of_piece(piece) for piece, times in _bases(region, argument, fmpq(1, 2))])


def _log_of_piece(piece: Quantity) -> Quantity:
    if type(piece) is not Form:
        return total([times * Application.of("log", (prime,)).form for prime, times in prime_powers(piece)])
    match [*piece.powers()]:
        case [(Power() as atom, 1)] if not is_whole(atom.exponent) or atom.exponent == 1 or atom.base == E:
            return atom.exponent * _log_of_piece(atom.base)
    return 1 if piece == E else Application.of("log", (piece,)).form


def _exp(term: Quantity) -> Quantity:
    for atom, times in term.atoms.items() if type(term) is Form else ():
        if type(atom) is Application and atom.function == "log" and times == 1:
            return formal_power(atom.arguments[0], quotient(term, atom.form))
    return formal_power(E, term)


def floor(region: Region, argument: Quantity) -> Quantity:
    if type(argument) is not Form:
        return int(fmpq(argument).floor())
    if is_whole(argument):
        return argument
    if region.decide(argument, NEGATIVE):
        found = (-step for step in range(1, _FARTHEST_POLE) if region.decide(argument + step, POSITIVE | ZERO))
    else:
        found = (step - 1 for step in range(1, _FARTHEST_POLE) if region.decide(argument - step, NEGATIVE))
    if (whole := next(found, None)) is None:
        raise OutOfReach("the whole part of a symbolic number is not known")
    return whole


def require(region: Region, value: Quantity, must: Must, cause: str) -> None:
    if must is Must.NO_POLE:
        _avoid_poles(region, value, "a function")
    else:
        region.require(value, _SIGNS[must], cause)


def opaque(applied: Applied) -> Callable[..., Quantity]:
    """A function of which nothing is known but its record's needs and rational values."""

    def function(_: Region, *arguments: Quantity) -> Quantity:
        applied.check(*arguments)
        rational = applied.function.rational
        value = rational(*map(as_fraction, arguments)) if rational and Form not in map(type, arguments) else None
        if value is None:
            return Application.of(applied.function.name, arguments).form
        return simplest(fmpq(value.numerator, value.denominator))

    return function


# What closed forms are made of. Each takes the region and then tidy arguments.
OPERATIONS: dict[str, Callable[..., Quantity]] = {
    "div": divide,
    "pow": power,
    "pi": lambda region: PI,
    "sqrt": lambda region, x: power(region, x, fmpq(1, 2)),
    "exp": lambda region, x: product([_exp(term) for term in terms_of(x)]),
    "log": log,
    "gamma": gamma,
    "factorial": lambda region, x: gamma(region, x + 1),
    "beta": beta,
    "rf": rising,
    "ff": falling,
    "binomial": binomial,
    "harmonic": harmonic,
    "digamma": digamma,
    "floor": floor,
    "ceiling": lambda region, x: -floor(region, -x),
    "mod": lambda region, x, y: simplest(x - y * floor(region, tidy(divide(region, x, y)))),
}
