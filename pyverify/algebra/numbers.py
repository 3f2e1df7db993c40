"""Real algebraic integers: their signs, exactly, and the multiplicative relations among them.

A nonzero algebraic integer has conjugates whose product is at least 1 in size. If there are at most D of them, and none
is larger than H ≥ 1, then it is itself at least H^(1 − D) in size (Liouville). One that Arb shows to be smaller is 0.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod

from flint import arb, ctx, fmpq, fmpz, fmpz_mat

from pyverify.algebra.rational import ONE, ZERO, RationalFunction, TooLarge

FIRST_BITS, MOST_BITS = 128, 1 << 17  # of precision
BITS_A_LOGARITHM, LARGEST_POWER = 32, 200  # in the search for a relation, and in a relation that is worth checking


@dataclass(frozen=True)
class _Integer:
    """An algebraic integer. It lies in the field of cos(π/order), extended by the roots, each given with its degree."""

    ball: Callable[[], arb]
    house: int  # no conjugate is larger
    order: int = 1
    roots: frozenset[tuple[int, int]] = frozenset()


class Numbers:
    """The atoms that are known to be algebraic integers."""

    def __init__(self) -> None:
        self._atoms: dict[int, _Integer] = {}

    def add_cosine(self, atom: RationalFunction, turn: Fraction) -> None:
        """The atom is 2 cos(π · turn): the sum of two roots of unity."""
        angle = fmpq(turn.numerator, turn.denominator)
        self._atoms[min(atom.atoms)] = _Integer(lambda: 2 * arb.cos_pi_fmpq(angle), 2, turn.denominator)

    def add_root(self, atom: RationalFunction, degree: int, radicand: RationalFunction) -> None:
        """The atom is the positive root of something positive. It is noted if that is an algebraic integer."""
        if self.is_number(radicand) and _scale(radicand) == 1 and (number := min(atom.atoms)) not in self._atoms:
            inner = self._integer(radicand)
            house, roots = int(fmpz(inner.house).root(degree)) + 1, inner.roots | {(number, degree)}
            self._atoms[number] = _Integer(lambda: inner.ball().root(degree), house, inner.order, roots)

    def is_number(self, form: RationalFunction) -> bool:
        return form.denominator.is_one() and form.atoms <= self._atoms.keys()

    def sign(self, polynomial: RationalFunction) -> int | None:
        """−1, 0 or 1; None if this is no number, or if it would take too long to tell."""
        if not self.is_number(polynomial):
            return None
        number, bits = self._integer(polynomial * _scale(polynomial)), FIRST_BITS
        degree = number.order * prod(degree for _, degree in number.roots)
        while bits <= MOST_BITS:
            with ctx.workprec(bits):
                ball = number.ball()
                if ball > 0 or ball < 0:
                    return 1 if ball > 0 else -1
                if abs(ball) * arb(number.house) ** (degree - 1) < 1:
                    return 0
            bits *= 4
        return None

    def vanishes(self, form: RationalFunction) -> bool:
        """Whether the numerator, as a polynomial in the other atoms, has only numbers that are 0 as coefficients."""
        if form.atoms.isdisjoint(self._atoms):
            return form.is_zero
        coefficients: defaultdict[frozenset[tuple[int, int]], RationalFunction] = defaultdict(lambda: ZERO)
        for coefficient, powers in form.monomials():
            known = {atom: power for atom, power in powers.items() if atom in self._atoms}
            coefficients[frozenset(powers.items() - known.items())] += coefficient * RationalFunction.monomial(known)
        return all(self.sign(coefficient) == 0 for coefficient in coefficients.values())

    def as_product(self, number: RationalFunction, bases: Sequence[RationalFunction]) -> list[Fraction] | None:
        """Powers of positive bases whose product is this positive number. LLL proposes them, and `sign` checks."""
        factors = [number, *bases]
        bits = BITS_A_LOGARITHM * len(factors)
        with ctx.workprec(bits + FIRST_BITS):
            logarithms = [(self._ball(factor).log() * 2**bits).mid().floor().unique_fmpz() for factor in factors]
        if None in logarithms:
            return None
        lattice = [[*(int(i == j) for j in range(len(factors))), last] for i, last in enumerate(logarithms)]
        powers = [int(power) for power in fmpz_mat(lattice).lll().tolist()[0][:-1]]
        if not powers[0] or max(map(abs, powers)) > LARGEST_POWER:
            return None
        try:
            product = prod((factor**power for factor, power in zip(factors, powers, strict=True)), start=ONE)
        except TooLarge:
            return None
        return [Fraction(-power, powers[0]) for power in powers[1:]] if self.vanishes(product - 1) else None

    def _integer(self, polynomial: RationalFunction) -> _Integer:
        """A number with whole coefficients."""
        house = sum(
            abs(coefficient) * prod(self._atoms[atom].house ** power for atom, power in powers.items())
            for coefficient, powers in polynomial.monomials()
        )
        atoms = [self._atoms[atom] for atom in polynomial.atoms]
        order, roots = lcm(*(atom.order for atom in atoms)), frozenset(root for atom in atoms for root in atom.roots)
        return _Integer(lambda: self._ball(polynomial), max(int(house), 1), order, roots)

    def _ball(self, polynomial: RationalFunction) -> arb:
        balls = {atom: self._atoms[atom].ball() for atom in polynomial.atoms}
        total = arb(0)
        for coefficient, powers in polynomial.monomials():
            first = arb(coefficient.numerator) / coefficient.denominator
            total += prod((balls[atom] ** power for atom, power in powers.items()), start=first)
        return total


def _scale(polynomial: RationalFunction) -> int:
    return lcm(*(coefficient.denominator for coefficient, _ in polynomial.monomials()))
