"""The parts of a form that are not polynomials: Gamma values, powers, and values of other functions."""

from __future__ import annotations

from functools import lru_cache

from flint import fmpq, fmpz

from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.exact.forms import (
    INDICES,
    RING,
    Form,
    Names,
    Part,
    Quantity,
    constant_term,
    from_polynomial,
    mask,
    product,
    quotient,
    raised,
    substitute,
    symbols_of,
    term_of,
    tidy,
)
from pyverify.evaluate.exact.rationals import Rational, rational_rising, simplest
from pyverify.language.terms import Op, Term, Variable

_LARGEST_WHOLE_PART = 10_000  # of an exponent that is a fraction; balls take a larger one
_MOST_FACTORS, _MOST_STEPS, _LARGEST_FACTORIAL = 5_000, 20_000, 200_000
INDEX_SYMBOLS = mask(INDICES)


class Gamma(Part):
    """Gamma at an argument whose constant part lies in (0, 1]."""

    def __init__(self, argument: Quantity) -> None:
        self.argument, self.symbols = argument, symbols_of(argument)

    def at(self, slot: int, value: Quantity) -> Quantity:
        return formal_gamma(substitute(self.argument, slot, value))

    def term(self, names: Names) -> Term:
        return Op("gamma", term_of(self.argument, names))


class Power(Part):
    """A base to an exponent, which is 1 for a root. The base is positive unless the exponent is a whole symbol."""

    def __init__(self, base: Quantity, exponent: Quantity) -> None:
        self.base, self.exponent, self.symbols = base, exponent, symbols_of(base, exponent)

    def at(self, slot: int, value: Quantity) -> Quantity:
        return formal_power(substitute(self.base, slot, value), substitute(self.exponent, slot, value))

    def term(self, names: Names) -> Term:
        base, exponent = term_of(self.base, names), term_of(self.exponent, names)
        return Op("exp", exponent) if self.base == E else base if self.exponent == 1 else base**exponent

    def folded(self, exponent: Rational) -> Quantity | None:
        if self.exponent == 1 and not 0 < exponent < 1:
            return formal_power(self.base, exponent)
        return self.form ** (int(exponent) % 2) if self.base == -1 and exponent != 1 else None


class Application(Part):
    """A built-in function, or a function variable, at arguments."""

    __match_args__ = ("function", "arguments")

    def __init__(self, function: str | Variable, arguments: tuple[Quantity, ...]) -> None:
        self.function, self.arguments, self.symbols = function, arguments, symbols_of(arguments)

    def at(self, slot: int, value: Quantity) -> Quantity:
        def put(argument: Quantity) -> Quantity:
            return tuple(map(put, argument)) if isinstance(argument, tuple) else substitute(argument, slot, value)

        return Application.of(self.function, put(self.arguments)).form

    def term(self, names: Names) -> Term:
        def show(argument: Quantity) -> str:
            is_row = isinstance(argument, tuple)
            return f"({', '.join(map(show, argument))})" if is_row else str(term_of(argument, names))

        if isinstance(self.function, Variable):
            return Variable(self.function.name + show(self.arguments))
        return Op(self.function, *(term_of(argument, names) for argument in self.arguments))


PI, E = Application.of("pi", ()).form, Application.of("exp", (1,)).form


def is_whole(value: Quantity) -> bool:
    """Whether a value is an `int`, or a polynomial in the indices with whole coefficients."""
    if type(value) is not Form:
        return bool(value.denominator == 1)
    is_index = value.is_polynomial and not value.symbols & ~INDEX_SYMBOLS
    return is_index and all(entry.q == 1 for entry in value.top.coeffs())


def constant_part(value: Quantity) -> fmpq:
    """A rational that grows by c when the rational c is added to the value."""
    if type(value) is not Form:
        return fmpq(value)
    if factor := value.linear:
        return value.coefficient * factor.constant
    return fmpq(0) if value.atoms else constant_term(value.top // value.bottom)


def whole_steps(value: Quantity) -> int:
    """The whole number to take from a value so that its constant part lies in (0, 1]."""
    return int(constant_part(value).ceil()) - 1


def formal_rising(start: Quantity, length: int) -> Quantity:
    if length < 0:
        return raised(formal_rising(start + length, -length), -1)
    return _rising_form(start, length) if type(start) is Form else simplest(rational_rising(start, length))


@lru_cache(maxsize=1 << 13)
def _rising_form(start: Form, length: int) -> Quantity:
    if length > _MOST_FACTORS:
        raise OutOfReach(f"a symbolic product has more than {_MOST_FACTORS:,} factors")
    return product([start + step for step in range(length)])


@lru_cache(maxsize=1 << 13)
def formal_gamma(argument: Quantity) -> Quantity:
    steps = whole_steps(argument := tidy(argument))
    base = simplest(argument - steps)
    if abs(steps) > (most := _LARGEST_FACTORIAL if base == 1 else _MOST_STEPS):
        raise OutOfReach(f"Gamma is taken beyond {most:,}")
    value = 1 if base == 1 else formal_power(PI, fmpq(1, 2)) if base == fmpq(1, 2) else Gamma.of(base).form
    return value * formal_rising(base, steps)


def formal_power(base: Quantity, exponent: Quantity) -> Quantity:
    """A power, as a product of atoms whose exponents are monomials. A base that is a form is not taken apart."""
    if type(exponent := tidy(exponent)) is int:
        return raised(base, exponent)
    if type(base) is not Form:
        if not base:
            raise OutOfReach("a closed form has a power of zero")
        signs = [(-1, 1)] if base < 0 else []
        return product([_power_of_part(prime, power * exponent) for prime, power in (*signs, *prime_powers(base))])
    if base.coefficient == 1 and not base.factors and len(base.atoms) == 1:
        ((atom, power),) = base.atoms.items()
        if type(atom) is Power and (is_whole(exponent) or not is_whole(atom.exponent) or atom.exponent == 1):
            return formal_power(atom.base, atom.exponent * power * exponent)
    return _power_of_part(base, exponent)


def prime_powers(number: Rational) -> list[tuple[int, int]]:
    """The size of a rational as powers of small primes and of what they leave."""
    sides = ((number.numerator, 1), (number.denominator, -1))
    return [
        (int(p), int(power) * side) for whole, side in sides for p, power in abs(fmpz(whole)).factor(trial_limit=200)
    ]


def _power_of_part(base: Quantity, exponent: Quantity) -> Quantity:
    result: Quantity = 1
    for unit, multiple in _monomials(simplest(exponent)):
        if unit == 1:
            if abs(whole := int(multiple.floor())) > _LARGEST_WHOLE_PART and whole != multiple:
                raise OutOfReach("an irrational power is too large to write out")
            result, multiple = result * raised(base, whole), multiple - whole
        if multiple:
            result *= Form(fmpq(1), {}, {Power.of(base, unit): simplest(multiple)})
    return result


@lru_cache(maxsize=1 << 12)
def _monomials(value: Quantity) -> list[tuple[Quantity, fmpq]]:
    """A value as a sum of rational multiples of monomials and of one proper fraction."""
    if type(value) is not Form:
        return [(1, fmpq(value))]
    if value.atoms:
        return [(quotient(value, value.coefficient), value.coefficient)]
    whole, left = divmod(value.top, value.bottom)
    found = [(from_polynomial(RING.term(1, degrees)), entry) for degrees, entry in whole.terms()]
    if left:
        proper = quotient(from_polynomial(left), from_polynomial(value.bottom))
        found.append((quotient(proper, proper.coefficient), proper.coefficient))
    return found
