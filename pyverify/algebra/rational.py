"""Quotients of polynomials over the rationals, in atoms that are known here only by their numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property, lru_cache, reduce, wraps
from itertools import compress, count
from math import comb, prod
from operator import index
from typing import TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pyverify.language.terms import to_fraction

Operand: TypeAlias = "RationalFunction | Fraction | int"

MOST_TERMS, MOST_BITS, MOST_DEGREE = 50_000, 1_000_000, 2_000
FEW_TERMS = 80  # in the product of two sizes; results on longer polynomials seldom recur, and would fill memory
REMEMBERED = 1 << 12


class TooLarge(ArithmeticError):
    """Multiplying this out would take too long."""


@cache
def _context(blocks: int) -> fmpq_mpoly_ctx:
    """Room for sixteen atoms a block. More room leaves the order of the monomials as it was."""
    return fmpq_mpoly_ctx.get(("x", 16 * blocks), "lex")


@cache
def _one(atoms: int) -> fmpq_mpoly:
    return _context(atoms // 16).constant(1)


@lru_cache(maxsize=REMEMBERED)
def _shared(form: RationalFunction) -> RationalFunction:
    """One object for equal forms, which keeps what was worked out about them."""
    return form


def _remembered(
    operation: Callable[[RationalFunction, RationalFunction], RationalFunction],
) -> Callable[[RationalFunction, Operand], RationalFunction]:
    """A search meets the same small forms again and again. To find them by identity is far quicker than by value."""
    known: dict[tuple[int, int], tuple[RationalFunction, ...]] = {}  # with the operands, so that their ids stay theirs

    @wraps(operation)
    def operate(self: RationalFunction, other: Operand) -> RationalFunction:
        other = other if isinstance(other, RationalFunction) else _constant(other)
        if found := known.get(key := (id(self), id(other))):
            return found[0]
        if self.size * other.size > FEW_TERMS:
            return operation(self, other)
        if len(known) >= REMEMBERED:
            known.clear()
        known[key] = found = _shared(operation(self, other)), self, other
        return found[0]

    return operate


class RationalFunction:
    """Always in lowest terms with a monic denominator, so that equal functions compare and hash alike."""

    def __init__(
        self, numerator: fmpq_mpoly, denominator: fmpq_mpoly | None = None, *, is_lowest: bool = False
    ) -> None:
        if denominator is None:
            denominator = _one(numerator.context().nvars())
        elif denominator.is_zero():
            raise ZeroDivisionError
        elif not (is_lowest or denominator.is_one()):
            if not denominator.is_constant() and not (common := numerator.gcd(denominator)).is_one():
                numerator, denominator = numerator / common, denominator / common
            if (lead := denominator.leading_coefficient()) != 1:
                numerator, denominator = numerator / lead, denominator / lead
        self.numerator: fmpq_mpoly = numerator
        self.denominator: fmpq_mpoly = denominator
        self.size = len(numerator) + len(denominator)  # in terms
        self._hash = 0

    @staticmethod
    def of(value: Operand) -> RationalFunction:
        if isinstance(value, RationalFunction):
            return value
        return _constant(value)

    @staticmethod
    @cache
    def atom(number: int) -> RationalFunction:
        return _shared(RationalFunction(_context(number // 16 + 1).gen(number)))

    @staticmethod
    def monomial(powers: dict[int, int]) -> RationalFunction:
        return prod((RationalFunction.atom(atom) ** power for atom, power in powers.items()), start=ONE)

    def beside(self, other: RationalFunction) -> tuple[fmpq_mpoly, ...]:
        """Both numerators and denominators, in one context."""
        parts = self.numerator, self.denominator, other.numerator, other.denominator
        mine, theirs = parts[0].context(), parts[2].context()
        if mine is theirs:
            return parts
        wider = mine if mine.nvars() > theirs.nvars() else theirs
        return tuple(_widened(part, wider) for part in parts)

    @_remembered
    def __add__(self, other: RationalFunction) -> RationalFunction:
        if self is ZERO or other is ZERO:
            return other if self is ZERO else self
        a, b, c, d = self.beside(other)
        if b == d:
            return RationalFunction(a + c, b)
        common = b.gcd(d)
        return RationalFunction(a * (d / common) + c * (b / common), b * (d / common), is_lowest=common.is_one())

    @_remembered
    def __mul__(self, other: RationalFunction) -> RationalFunction:
        if self is ONE or other is ONE:
            return other if self is ONE else self
        a, b, c, d = self.beside(other)
        return RationalFunction(a * c, d if b.is_one() else b if d.is_one() else b * d)

    @_remembered
    def __truediv__(self, other: RationalFunction) -> RationalFunction:
        if other is ONE:
            return self
        a, b, c, d = self.beside(other)
        return RationalFunction(a if d.is_one() else a * d, c if b.is_one() else b * c)

    def __neg__(self) -> RationalFunction:
        return ZERO - self

    @_remembered
    def __sub__(self, other: RationalFunction) -> RationalFunction:
        a, b, c, d = self.beside(other)
        return RationalFunction(a - c, b) if b == d else self + RationalFunction(-c, d, is_lowest=True)

    def __rsub__(self, other: Operand) -> RationalFunction:
        return -self + other

    def __rtruediv__(self, other: Operand) -> RationalFunction:
        return RationalFunction.of(other) / self

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, power: int) -> RationalFunction:
        if power in (0, 1, -1):
            return ONE if not power else self if power == 1 else ONE / self
        return self._raised(index(power))

    @_remembered
    def _raised(self, exponent: RationalFunction) -> RationalFunction:
        power = int(exponent.numerator.leading_coefficient().p)
        self._afford(abs(power))
        top, bottom = self.numerator ** abs(power), self.denominator ** abs(power)
        return RationalFunction(top, bottom, is_lowest=True) if power >= 0 else RationalFunction(bottom, top)

    def rising(self, length: int) -> RationalFunction:
        """The rising factorial, of any whole length."""
        if not length:
            return ONE
        if abs(length) > MOST_DEGREE:
            raise TooLarge
        (self + length)._afford(abs(length))
        product = prod((self + step for step in range(min(length, 0), max(length, 0))), start=ONE)
        return product if length >= 0 else 1 / product

    def _afford(self, factors: int) -> None:
        for part in (self.numerator, self.denominator) if factors > 2 else ():
            degree, atoms = factors * max(int(part.total_degree()), 0), sum(power > 0 for power in part.degrees())
            bits = factors * max((coefficient.height_bits() for coefficient in part.coeffs()), default=0)
            if degree > MOST_DEGREE or bits > MOST_BITS:
                raise TooLarge
            if min(comb(degree + atoms, atoms), comb(factors + len(part), len(part))) > MOST_TERMS:
                raise TooLarge

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RationalFunction):
            return self.constant == other if isinstance(other, (int, Fraction)) else NotImplemented
        a, b, c, d = self.beside(other)
        return bool(a == c and b == d)

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash((self.numerator.str(), self.denominator.is_one() or self.denominator.str()))
        return self._hash

    def __repr__(self) -> str:
        return f"({self.numerator})/({self.denominator})"

    @property
    def is_zero(self) -> bool:
        return self.numerator.is_zero()

    @cached_property
    def constant(self) -> Fraction | None:
        """The value, if no atom occurs."""
        if self.denominator.is_one() and self.numerator.is_constant():
            return Fraction(0) if self.is_zero else to_fraction(self.numerator.leading_coefficient())
        return None

    @cached_property
    def atoms(self) -> frozenset[int]:
        parts = [part for part in (self.numerator, self.denominator) if not part.is_constant()]
        return frozenset([atom for part in parts for atom in compress(count(), part.degrees())])

    @cached_property
    def _parts(self) -> tuple[RationalFunction, RationalFunction]:
        return _shared(RationalFunction(self.numerator)), _shared(RationalFunction(self.denominator))

    @property
    def top(self) -> RationalFunction:
        return self if self.denominator.is_one() else self._parts[0]

    @property
    def bottom(self) -> RationalFunction:
        return ONE if self.denominator.is_one() else self._parts[1]

    @property
    def polynomial_part(self) -> RationalFunction:
        """The quotient of the numerator by the denominator: adding a polynomial adds the same to it."""
        return self if self.denominator.is_one() else _shared(RationalFunction(self.numerator // self.denominator))

    @cached_property
    def offset(self) -> Fraction:
        """The constant term of the polynomial part."""
        quotient = self.numerator // self.denominator
        return to_fraction(quotient[(0,) * quotient.context().nvars()])

    def monomials(self) -> Iterator[tuple[Fraction, dict[int, int]]]:
        """The numerator's terms: each coefficient, with the power of each atom that occurs."""
        return ((coefficient, dict(powers)) for coefficient, powers in self._monomials)

    @cached_property
    def _monomials(self) -> list[tuple[Fraction, list[tuple[int, int]]]]:
        atoms = sorted(self.atoms)
        return [
            (to_fraction(coefficient), [(atom, int(powers[atom])) for atom in atoms if powers[atom]])
            for powers, coefficient in self.numerator.terms()
        ]

    @cached_property
    def is_integral(self) -> bool:
        """Whether this is a polynomial with whole coefficients."""
        return self.denominator.is_one() and all(coefficient.q == 1 for coefficient in self.numerator.coeffs())

    def coefficients(self, atom: int) -> list[RationalFunction]:
        """The numerator as a polynomial in one atom, from the constant term up."""
        rest, _, generator, _ = self.beside(RationalFunction.atom(atom))
        found = []
        while not rest.is_zero():
            rest, coefficient = divmod(rest, generator)
            found.append(_shared(RationalFunction(coefficient)))
        return found

    def factors(self) -> tuple[Fraction, list[tuple[RationalFunction, int]]]:
        """A constant and irreducible polynomials with their powers, which are negative in the denominator."""
        constant, factors = self._factors
        return constant, list(factors)

    @cached_property
    def _factors(self) -> tuple[Fraction, list[tuple[RationalFunction, int]]]:
        (above, top), (below, bottom) = _factor(self.numerator), _factor(self.denominator)
        powers = [*top, *((factor, -power) for factor, power in bottom)]
        return to_fraction(above / below), [(_shared(RationalFunction(factor)), int(power)) for factor, power in powers]

    def at(self, atom: int, value: Operand) -> RationalFunction:
        """This function with a value put in for one atom."""

        def horner(polynomial: RationalFunction) -> RationalFunction:
            total = ZERO
            for coefficient in reversed(polynomial.coefficients(atom)):
                total = total * value + coefficient
            return total

        return horner(self.top) / horner(self.bottom) if atom in self.atoms else self


@lru_cache(maxsize=1 << 10)
def _constant(value: Fraction | int) -> RationalFunction:
    return _shared(RationalFunction(_context(1).constant(fmpq(value.numerator, value.denominator))))


def _factor(polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
    """FLINT takes long to see that a polynomial of degree 1 is irreducible, and even a constant."""
    if polynomial.is_constant():
        return polynomial.leading_coefficient(), []
    if polynomial.total_degree() > 1:
        return polynomial.factor()
    content = reduce(fmpq.gcd, polynomial.coeffs(), fmpq(0)) * (1 if polynomial.leading_coefficient() > 0 else -1)
    return content, [(polynomial / content, 1)]


def _widened(polynomial: fmpq_mpoly, context: fmpq_mpoly_ctx) -> fmpq_mpoly:
    if polynomial.context() is context:
        return polynomial
    if polynomial.is_constant():
        return context.constant(0 if polynomial.is_zero() else polynomial.leading_coefficient())
    return polynomial.compose(*context.gens()[: polynomial.context().nvars()], ctx=context)


ZERO, ONE = RationalFunction.of(0), RationalFunction.of(1)


def common_denominator(forms: Iterable[RationalFunction]) -> RationalFunction:
    return reduce(lambda common, form: common * (form * common).bottom, forms, ONE)
