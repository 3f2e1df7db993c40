"""Gamma and its relatives, through 1/Γ, which has a value everywhere and always obeys 1/Γ(y) = y/Γ(y + 1)."""

from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from math import factorial, prod

from pyverify.algebra.angles import Angles
from pyverify.algebra.powers import Powers
from pyverify.algebra.rational import ONE, ZERO, RationalFunction, TooLarge
from pyverify.algebra.ring import Holds, Kind, Opaque, Ring
from pyverify.language.terms import Op

LONGEST_SHIFT, LARGEST_NUMBER, LARGEST_MULTIPLE = 64, 20_000, 12


class Shifts:
    """Arguments that differ by a small whole constant share a representative: the first of them that was seen."""

    def __init__(self) -> None:
        self._seen: dict[RationalFunction, list[Fraction]] = {}

    def has_family(self, argument: RationalFunction) -> bool:
        """Whether some argument differs from this one by a constant, whole or not."""
        return argument - argument.offset in self._seen

    def least_multiple(self, argument: RationalFunction) -> int | None:
        """The least whole m > 1 such that this is ±m times some argument, up to a constant."""
        family = argument - argument.offset
        ratios = ((family / other).constant or Fraction(0) for other in self._seen if other.atoms == family.atoms)
        return min((abs(int(m)) for m in ratios if abs(m) in range(2, LARGEST_MULTIPLE + 1)), default=None)

    def shift(self, argument: RationalFunction) -> int | None:
        """How far an argument lies above its representative, if it has one."""
        offset = argument.offset
        shifts = (offset - other for other in self._seen.get(argument - offset, ()))
        return next((int(shift) for shift in shifts if shift.denominator == 1 and abs(shift) <= LONGEST_SHIFT), None)

    def split(self, argument: RationalFunction) -> tuple[RationalFunction, int]:
        if (shift := self.shift(argument)) is not None:
            return argument - shift, shift
        self._seen.setdefault(argument - argument.offset, []).append(argument.offset)
        return argument, 0


class Gammas:
    def __init__(self, ring: Ring, powers: Powers, angles: Angles, holds: Holds) -> None:
        self._ring, self._powers, self._angles, self._holds = ring, powers, angles, holds
        self._gammas = Shifts()
        self._reciprocals: dict[tuple[RationalFunction, int], RationalFunction] = {}
        self._lengths: defaultdict[RationalFunction, Shifts] = defaultdict(Shifts)

    def reciprocal(self, y: RationalFunction) -> RationalFunction:
        """1/Γ(y), for any y. A thorough pass also looks for zeros, and multiplies and reflects."""
        if (key := (y, self._ring.passes)) not in self._reciprocals:
            self._reciprocals[key] = self._reciprocal(y)
        return self._reciprocals[key]

    def _reciprocal(self, y: RationalFunction) -> RationalFunction:
        if Kind.ROOT in self._ring.kinds(y):
            raise Opaque
        if (value := y.constant) is not None:
            return self._reciprocal_at(value)
        self._ring.suggest_thorough()
        if self._ring.is_thorough:
            if self._ring.is_whole(y) and self._holds(self._ring.term(y) <= 0):
                return ZERO
            if m := self._gammas.least_multiple(y):
                return self._multiplied(y, m)
            if self._angles.is_used:
                reflects = self._is_mirrored(y) and (self._avoids_poles(y) or self._is_no_pole(1 - y))
                return self._reflected(y) if reflects else self._shifted(y)
        if self._gammas.shift(-y) is not None and self._gammas.shift(y) is None and self._avoids_poles(y):
            # Γ(y) Γ(1 − y) changes only its sign when y moves by a whole number.
            whole = self._whole_part(y)
            if not whole.is_zero:
                pair = self.reciprocal(y - whole) * self.reciprocal(1 - y + whole)
                return self._powers.alternating(whole) * pair / self.reciprocal(1 - y)
        return self._shifted(y)

    def rising(self, x: RationalFunction, length: RationalFunction) -> RationalFunction | None:
        """rf(x, length), unless it would take a Gamma function at what may be a pole."""
        if (value := length.constant) is not None and value.denominator == 1:
            with suppress(TooLarge):
                return x.rising(int(value))
        is_whole = self._ring.is_whole(length)
        # A length that is certainly not whole makes this a ratio of Gamma functions, both of which have values.
        is_ratio = self._avoids_poles(x + length) if is_whole else self._is_fractional(length)
        if is_ratio or self._is_no_pole(x + length):
            return self.reciprocal(x) / self.reciprocal(x + length)
        if is_whole and self._is_no_pole(1 - x):
            return self._powers.alternating(length) * self.reciprocal(1 - x - length) / self.reciprocal(1 - x)
        return None

    def binomial(self, x: RationalFunction, k: RationalFunction) -> RationalFunction | None:
        if (scale := self.reciprocal(k + 1)).is_zero:
            return ZERO
        falling = self.rising(x - k + 1, k)
        return None if falling is None else falling * scale

    def _reciprocal_at(self, value: Fraction) -> RationalFunction:
        if value.denominator == 1 and value <= LARGEST_NUMBER:
            return ZERO if value <= 0 else ONE / factorial(int(value) - 1)
        if value.denominator == 2:
            root_of_pi = self._powers.exp(self._powers.log(self._powers.pi) / 2)
            return 1 / (root_of_pi * (ONE / 2).rising(int(value - Fraction(1, 2))))
        y = RationalFunction.of(value)
        self._ring.suggest_thorough()
        if self._ring.is_thorough and value % 1 > Fraction(1, 2):
            return self._reflected(y)
        return self._shifted(y)

    def _is_mirrored(self, y: RationalFunction) -> bool:
        """Whether −y occurs too, up to a constant. Of y and −y, this is true of one only."""
        return self._gammas.has_family(-y) and next((y - y.offset).monomials())[0] < 0

    def _reflected(self, y: RationalFunction) -> RationalFunction:
        """Euler: 1/Γ(y) = Γ(1 − y) sin(πy)/π, where Γ(1 − y) has a value."""
        return self._angles.point(self._powers.pi * y).sin / (self._powers.pi * self.reciprocal(1 - y))

    def lengthened(self, x: RationalFunction, length: RationalFunction) -> RationalFunction | None:
        """rf(x, n + 1) = rf(x, n) (x + n) for whole n, where both have values. That in a binomial may have none."""
        self._ring.suggest_thorough()
        if (
            not self._ring.is_thorough
            or not self._ring.is_whole(length)
            or self._ring.kinds(x) & {Kind.FORMAL, Kind.ROOT}
        ):
            return None
        start, shift = self._lengths[x].split(length)
        atom = self._ring.atom(("rising", x, start), lambda: Op("rf", *map(self._ring.term, (x, start))), Kind.FORMAL)
        return atom * (x + start).rising(shift)

    def _shifted(self, y: RationalFunction) -> RationalFunction:
        start, shift = self._gammas.split(y)
        kind = Kind.DERIVED if self._is_fractional(start) else Kind.FORMAL
        atom = self._ring.atom(("Gamma", start), lambda: Op("gamma", self._ring.term(start)), kind)
        return 1 / (atom * start.rising(shift))

    def _multiplied(self, y: RationalFunction, m: int) -> RationalFunction:
        """Gauss: Γ(y) = m^(y − 1) Γ(y/m) Γ((y + 1)/m) ⋯ Γ((y + m − 1)/m) / (Γ(1/m) ⋯ Γ((m − 1)/m))."""
        if Kind.FORMAL in self._ring.kinds(y):
            return self._shifted(y)
        scale = self._powers.exp((1 - y) * self._powers.log(ONE * m))
        constants = prod((self.reciprocal(ONE * j / m) for j in range(1, m)), start=ONE)
        return prod((self.reciprocal((y + j) / m) for j in range(m)), start=scale / constants)

    def _whole_part(self, y: RationalFunction) -> RationalFunction:
        """The terms of y that are whole numbers and not constant."""
        terms = (
            coefficient * RationalFunction.monomial(powers)
            for coefficient, powers in y.polynomial_part.monomials()
            if powers
        )
        return sum(filter(self._ring.is_whole, terms), ZERO)

    def _is_fractional(self, y: RationalFunction) -> bool:
        return y.offset.denominator != 1 and self._ring.is_whole(y - y.offset)

    def _avoids_poles(self, y: RationalFunction) -> bool:
        """Whether y is no whole number once the point has been moved."""
        return self._is_fractional(y) or self._ring.moves(y)

    def _is_no_pole(self, y: RationalFunction) -> bool:
        """Whether Γ(y) has a value at the point itself."""
        if (value := y.constant) is not None:
            return value > 0 or value.denominator != 1
        term = self._ring.term(y)
        if self._holds(term > 0):
            return True
        return not self._ring.is_whole(y) and self._holds(Op("eq", Op("gamma", term), Op("gamma", term)))
