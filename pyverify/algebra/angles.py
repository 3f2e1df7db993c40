"""Sines and cosines, by the addition formulas.

An angle is a sum of multiples of independent parts. Each part has a unit, of which its multiples are whole ones. The
atoms are the unit's cosine, and its sine as a root of 1 − cos². Rational multiples of π give algebraic numbers.
"""

from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from pyverify.algebra.powers import Powers
from pyverify.algebra.rational import ONE, ZERO, RationalFunction, TooLarge
from pyverify.algebra.ring import Kind, Ring
from pyverify.language.terms import Op, Term

LARGEST_MULTIPLE, MOST_TERMS = 256, 5_000  # of one unit, and in one sine or cosine

_HALF = Fraction(1, 2)
_RATIONAL_COSINES = {Fraction(0): Fraction(1), Fraction(1, 3): _HALF, _HALF: Fraction(0)}  # by the multiple of π


class Point(NamedTuple):
    """On the unit circle."""

    cos: RationalFunction
    sin: RationalFunction


class Angles:
    def __init__(self, ring: Ring, powers: Powers) -> None:
        self._ring, self._powers = ring, powers
        self._units: dict[RationalFunction, Fraction] = {}
        self.is_used = False

    def point(self, angle: RationalFunction) -> Point:
        total = Point(ONE, ZERO)
        for coefficient, part in self._powers.summands(angle):
            total = self._sum(total, self._multiple(coefficient, part))
        return total

    def _multiple(self, coefficient: Fraction, part: RationalFunction) -> Point:
        turns = coefficient * part / self._powers.pi
        if (turn := turns.constant) is not None:
            return Point(self._cosine(turn), self._cosine(_HALF - turn))
        if self._ring.is_whole(turns):
            return Point(self._powers.alternating(turns), ZERO)
        unit = self._unit(coefficient, part)
        return self._times(self._inverse(unit, part) or self._atoms(unit * part), int(coefficient / unit))

    def _times(self, step: Point, times: int) -> Point:
        if abs(times) > LARGEST_MULTIPLE:
            raise TooLarge
        total = Point(ONE, ZERO)
        for digit in f"{abs(times):b}":
            total = self._sum(total, total)
            total = self._sum(total, step) if digit == "1" else total
        return total if times > 0 else Point(total.cos, -total.sin)

    def _unit(self, coefficient: Fraction, part: RationalFunction) -> Fraction:
        """The greatest common divisor of a part's coefficients so far. A finer one calls for another pass."""
        old = self._units.get(part, abs(coefficient))
        unit = Fraction(gcd(old.numerator, coefficient.numerator), lcm(old.denominator, coefficient.denominator))
        self._ring.wants_pass |= unit != old
        self._units[part] = unit
        return unit

    def _sum(self, a: Point, b: Point) -> Point:
        if max(len(each.numerator) for each in a) * max(len(each.numerator) for each in b) > MOST_TERMS:
            raise TooLarge
        return Point(*map(self._powers.reduced, (a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin)))

    def _atoms(self, angle: RationalFunction) -> Point:
        written = self._ring.term(angle)
        cosine = self._ring.atom(("cosine", angle), lambda: Op("cos", written), Kind.DERIVED)
        sine = self._powers.root_atom(("sine", angle), Op("sin", written), 2, 1 - cosine**2)
        self._powers.sines[cosine] = sine
        if self._ring.moves(angle) or self._ring.moves(angle / self._powers.pi):
            self._powers.seldom_zero |= {cosine, sine}
        return Point(cosine, sine)

    def _cosine(self, turn: Fraction) -> RationalFunction:
        """cos(π · turn)."""
        turn = min(turn % 2, -turn % 2)
        if turn > _HALF:
            return -self._cosine(1 - turn)
        if turn in _RATIONAL_COSINES:
            return ONE * _RATIONAL_COSINES[turn]
        double = self._ring.atom(("double cosine", turn), lambda: 2 * Op("cos", Op("pi") * turn), Kind.ROOT)
        self._powers.numbers.add_cosine(double, turn)
        return double / 2

    def _inverse(self, unit: Fraction, part: RationalFunction) -> Point | None:
        """The point at a multiple of an arcsine or an arctangent, or at a half of that, or a quarter."""
        if len(part.atoms) != 1 or part != RationalFunction.atom(min(part.atoms)) or unit.denominator.bit_count() > 1:
            return None
        match self._ring.atoms[min(part.atoms)].term:
            case Op("asin", (x,)):
                cosine, sine = self._root(1 - x**2), self._ring.of(x)
            case Op("atan", (x,)):
                cosine, sine = 1 / self._root(1 + x**2), self._ring.of(x) / self._root(1 + x**2)
            case _:
                return None
        for _ in range(unit.denominator.bit_length() - 1):  # Within ±π/2, half an angle has a positive cosine.
            half = self._powers.exp(self._powers.log(self._powers.reduced((1 + cosine) / 2)) / 2)
            cosine, sine = half, sine / (2 * half)
        return self._times(Point(cosine, sine), unit.numerator)

    def _root(self, radicand: Term) -> RationalFunction:
        return self._ring.of(radicand**_HALF)
