"""Powers, exponentials and logarithms.

A power is exp(exponent · log base). The logarithm is spread over the base's factors and the exponential over the
monomials that result, so the atoms are log(factor) and exp(monomial), and the roots of the latter.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from operator import mul

from flint import fmpz

from pyverify.algebra.numbers import Numbers
from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.algebra.ring import Holds, Kind, Opaque, Ring
from pyverify.algebra.summands import Basis, summands
from pyverify.language.terms import Number, Op, Term

_LARGEST_FACTORED = 2**80


@lru_cache(maxsize=1 << 8)
def _primes(number: int) -> list[tuple[int, int]]:
    """Factors with their powers. They are primes unless the number is too large to split quickly."""
    found = fmpz(number).factor() if number < _LARGEST_FACTORED else fmpz(number).factor_smooth()
    return [(int(prime), int(power)) for prime, power in found]


class Powers:
    def __init__(self, ring: Ring, holds: Holds) -> None:
        self._ring, self._holds = ring, holds
        self._logged: dict[RationalFunction, RationalFunction] = {}  # f, for the atom log f
        self._real_logs: dict[RationalFunction, RationalFunction] = {}  # m, for the positive atom exp m
        self._roots: dict[int, tuple[int, RationalFunction]] = {}  # (q, r), for the atom whose q-th power is r
        self._basis = Basis()
        self._logs_of_numbers: dict[RationalFunction, RationalFunction] = {}
        self.numbers = Numbers()
        self.sines: dict[RationalFunction, RationalFunction] = {}  # the atom sin x, for the atom cos x
        self.seldom_zero: set[RationalFunction] = set()  # atoms that are not 0 once the point has been moved

    @property
    def pi(self) -> RationalFunction:
        pi = self._ring.atom("pi", lambda: Op("pi"), Kind.DERIVED)
        self._real_logs[pi] = self._log_atom(pi)
        return pi

    def power(self, base: RationalFunction, exponent: RationalFunction, written: Term) -> RationalFunction | None:
        """base ** exponent, which has a value. `written` is a term for the base."""
        if base.is_zero:
            return ZERO if self._holds(self._ring.term(exponent) > 0) else None
        logarithm, rest = self._positive_part(base)
        if rest == 1:
            other: RationalFunction | None = ONE
        elif self._ring.is_whole(exponent):
            other = self._whole_power(rest, exponent)
        elif rest.constant is None and self._holds(written > 0):
            other = self.exp(exponent * self._log_atom(rest))
        elif (value := exponent.constant) is not None and rest.constant is None:
            other = self._root_by_factors(rest, value.denominator) ** value.numerator
        else:
            other = self._ring.atom(("pow", rest, exponent), lambda: self._raised(rest, exponent), Kind.FREE)
        return None if other is None else self.exp(exponent * logarithm) * other

    def size(self, form: RationalFunction) -> RationalFunction:
        """The absolute value, as the root of the square."""
        logarithm, rest = self._positive_part(self.reduced(form**2))
        return self.exp(logarithm / 2) * self._root_by_factors(rest, 2)

    def log(self, argument: RationalFunction) -> RationalFunction:
        """The logarithm of something positive."""
        logarithm, rest = self._positive_part(argument)
        return logarithm if rest == 1 else logarithm + self._log_atom(rest)

    def exp(self, argument: RationalFunction, *, real: bool = True) -> RationalFunction:
        """The exponential of anything. Unless `real`, it holds whole multiples of logarithms of any sign."""
        result = ONE
        for coefficient, part in self.summands(argument):
            result *= self._exp_monomial(coefficient, part, real)
        return result

    def summands(self, argument: RationalFunction) -> Iterator[tuple[Fraction, RationalFunction]]:
        """Parts that have values, each with its coefficient."""
        if Kind.FORMAL in self._ring.kinds(argument) or not self._is_nonzero(argument.bottom):
            raise Opaque
        if self._ring.is_thorough:
            return self._basis.split(argument)
        self._ring.wants_pass |= not argument.denominator.is_one()
        return summands(argument)

    def alternating(self, exponent: RationalFunction) -> RationalFunction:
        """(−1) ** exponent, for a whole exponent."""
        result = ONE
        for coefficient, powers in exponent.monomials():
            if coefficient % 2:
                odd = RationalFunction.monomial(dict.fromkeys(powers, 1))
                result *= self.root_atom(("alternating", odd), self._raised(-ONE, odd), 2, ONE) if powers else -1
        return result

    def reduced(self, form: RationalFunction) -> RationalFunction:
        """The same value, with every power of a root below its degree and no root as a factor of the denominator."""
        for atom, (degree, radicand) in reversed(self._roots.items()):
            if atom in form.atoms and (form.numerator.degrees()[atom] >= degree or atom in form.bottom.atoms):
                root = RationalFunction.atom(atom)
                top, bottom = form.top.coefficients(atom), form.bottom.coefficients(atom)
                lowest = next(power for power, coefficient in enumerate(bottom) if not coefficient.is_zero)
                above, below = (
                    sum(
                        (
                            coefficient * root ** (power % degree) * radicand ** (power // degree)
                            for power, coefficient in enumerate(part, -lowest % degree)
                            if not coefficient.is_zero
                        ),
                        ZERO,
                    )
                    for part in (top, bottom)
                )
                form = above / below
        return form

    def _positive_part(self, form: RationalFunction) -> tuple[RationalFunction, RationalFunction]:
        """The logarithm of the factors that are provably positive, and what is left without them."""
        constant, factors = self._factors(form)
        logarithm, rest = ZERO, RationalFunction.of(constant.numerator // abs(constant.numerator))
        for number, side in (abs(constant.numerator), 1), (constant.denominator, -1):
            for prime, power in _primes(number):
                logarithm += side * power * self._log_atom(RationalFunction.of(prime))
        for factor, power in factors:
            if factor in self._real_logs:
                logarithm += power * self._real_logs[factor]
            elif sign := self.numbers.sign(factor):
                logarithm, rest = logarithm + power * self._log_of_number(sign * factor), rest * (sign * ONE) ** power
            elif self._holds(self._ring.term(factor) > 0):
                logarithm += power * self._log_atom(factor)
            elif self._holds(self._ring.term(factor) < 0):
                logarithm, rest = logarithm + power * self._log_atom(-factor), rest * (-ONE) ** power
            else:
                rest *= factor**power
        return logarithm, rest

    def _factors(self, form: RationalFunction) -> tuple[Fraction, list[tuple[RationalFunction, int]]]:
        """As `form.factors`, with (cos − 1)(cos + 1) put back together as −sin²."""
        constant, factors = form.factors()
        powers = dict(factors) if self.sines else {}
        for cosine, sine in self.sines.items():
            below, above = powers.get(cosine - 1, 0), powers.get(cosine + 1, 0)
            if below * above > 0:
                shared = min(below, above, key=abs)
                powers |= {
                    cosine - 1: below - shared,
                    cosine + 1: above - shared,
                    sine: powers.get(sine, 0) + 2 * shared,
                }
                constant, factors = -constant if shared % 2 else constant, [pair for pair in powers.items() if pair[1]]
        return constant, factors

    def _whole_power(self, base: RationalFunction, exponent: RationalFunction) -> RationalFunction | None:
        """A whole power of ±1 times polynomials of unknown sign."""
        if Kind.FORMAL in self._ring.kinds(base):
            return None
        sign, factors = base.factors()
        result = ONE if sign > 0 else self.alternating(exponent)
        for factor, power in factors:
            if self._ring.moves(factor) or factor in self.seldom_zero or self._is_nonzero(factor):
                result *= self.exp(power * exponent * self._log_atom(factor), real=False)
            elif Kind.ROOT in self._ring.kinds(factor):
                return None
            else:
                result *= self._power_of_possible_zero(factor, exponent) ** power
        return result

    def _is_nonzero(self, polynomial: RationalFunction) -> bool:
        return polynomial == 1 or self._holds(Op("ne", self._ring.term(polynomial), Number(0)))

    def _power_of_possible_zero(self, base: RationalFunction, exponent: RationalFunction) -> RationalFunction:
        family = exponent - exponent.offset
        atom = self._ring.atom(("shifted power", base, family), lambda: self._raised(base, family), Kind.FORMAL)
        return atom * base ** int(exponent.offset)

    def _log_of_number(self, number: RationalFunction) -> RationalFunction:
        """The logarithm of a positive algebraic number, by those of primes and of earlier numbers if that can be."""
        if not self._ring.is_thorough:
            self._ring.wants_pass = True
            return self._log_atom(number)
        if number not in self._logs_of_numbers:
            known = {
                atom: base
                for atom, base in self._logged.items()
                if (base.constant or 0) > 1 or self._logs_of_numbers.get(base) == atom
            }
            powers = self.numbers.as_product(number, list(known.values()))
            self._logs_of_numbers[number] = (
                self._log_atom(number) if powers is None else sum(map(mul, powers, known), ZERO)
            )
        return self._logs_of_numbers[number]

    def _log_atom(self, factor: RationalFunction) -> RationalFunction:
        atom = self._ring.atom(("logarithm", factor), lambda: Op("log", self._ring.term(factor)), Kind.DERIVED)
        self._logged[atom] = factor
        return atom

    def _exp_monomial(self, coefficient: Fraction, monomial: RationalFunction, real: bool) -> RationalFunction:
        """exp(coefficient · monomial). Partial fractions of the coefficient give a tower of roots for each prime."""
        if (unit := self._logged.get(monomial)) is None:
            kind = Kind.DERIVED if real else Kind.FORMAL
            unit = self._ring.atom(("exponential", monomial), lambda: self._exp_term(monomial), kind)
            if real:
                self._real_logs[unit] = monomial
        result = ONE
        for prime, height in _primes(coefficient.denominator):
            root, degree = unit, prime**height
            for level in range(1, height + 1):
                part = monomial / prime**level
                root, radicand = self.root_atom(("exponential", part), self._exp_term(part), prime, root), root
                self.numbers.add_root(root, prime, radicand)
                self._real_logs[root] = part
            digit = coefficient.numerator * pow(coefficient.denominator // degree, -1, degree) % degree
            result, coefficient = result * root**digit, coefficient - Fraction(digit, degree)
        return result * unit ** int(coefficient)

    def _exp_term(self, monomial: RationalFunction) -> Term:
        for logarithm, base in self._logged.items():
            if not logarithm.atoms & (exponent := monomial / logarithm).atoms:
                return self._raised(base, exponent)
        return Op("exp", self._ring.term(monomial))

    def _root_by_factors(self, radicand: RationalFunction, degree: int) -> RationalFunction:
        """The root of ±1 times factors that may be 0. A thorough pass spreads it, if each has a sign or is a square."""
        self._ring.suggest_thorough()
        whole = partial(self._root, radicand, degree)
        if not self._ring.is_thorough or Kind.FORMAL in self._ring.kinds(radicand):
            return whole()
        result = ONE
        for factor, power in self._factors(radicand)[1]:
            sign = next((sign for sign in (1, -1) if self._holds(self._ring.term(sign * factor) >= 0)), None)
            if (power < 0 and not self._is_nonzero(factor)) or (sign is None and (power % 2 or degree != 2)):
                return whole()
            if sign is None:
                result *= self._root(factor**2, 2) ** (power // 2)
            else:
                result *= self._root(sign * factor, degree) ** power
        return result

    def _root(self, radicand: RationalFunction, degree: int) -> RationalFunction:
        term = self._raised(radicand, ONE / degree)
        return self.root_atom(("root", radicand, degree), term, degree, radicand)

    def root_atom(self, key: tuple[object, ...], term: Term, degree: int, power: RationalFunction) -> RationalFunction:
        """The atom for a term whose power of this degree is known."""
        root = self._ring.atom(key, lambda: term, Kind.ROOT)
        self._roots[min(root.atoms)] = degree, power
        return root

    def _raised(self, base: RationalFunction, exponent: RationalFunction) -> Term:
        return self._ring.term(base) ** self._ring.term(exponent)
