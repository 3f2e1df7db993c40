"""Rates of growth of a variable X that tends to infinity: the monomials of an asymptotic expansion."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias
from weakref import WeakValueDictionary

from flint import arb, ctx, fmpq

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.reals import ONE, ZERO, Real
from pyverify.evaluate.errors import OutOfReach


class TooEarly(OutOfReach):
    """The behaviour at infinity has not set in yet: a later start may succeed."""


@dataclass(frozen=True, eq=False)
class Irrational:
    """A constant that is known only as a ball, and so cancels against nothing but itself."""

    value: arb


# A growth is exp(sum of c * unit * X^p * log(X)^q). A unit above 1 stands for its log. Make one with `growth_of`.
# FLINT's rationals are slow to hash, so here and in the table of scales they are kept as pairs of whole numbers.
Unit: TypeAlias = int | Irrational
Exponent: TypeAlias = frozenset[tuple["Scale", Unit, int, int]]
NO_GROWTH: Exponent = frozenset()


def growth_of(multiples: Iterable[tuple[Scale, Unit, fmpq]]) -> Exponent:
    total: dict[tuple[Scale, Unit], fmpq] = {}
    for part, unit, c in multiples:
        total[part, unit] = total.get((part, unit), ZERO) + c
    return frozenset((part, unit, int(c.p), int(c.q)) for (part, unit), c in total.items() if c)


def _multiples(growth: Exponent) -> list[tuple[Scale, Unit, fmpq]]:
    return [(part, unit, fmpq(top, bottom)) for part, unit, top, bottom in growth]


@dataclass(frozen=True, eq=False)
class Scale:
    """X^p log(X)^q times a growth, and times (-1)^X if it alternates. Make one with `scale`."""

    p: fmpq
    q: fmpq
    growth: Exponent
    alternates: bool

    @lru_cache(maxsize=1 << 15)  # noqa: B019
    def __mul__(self, other: Scale) -> Scale:
        growth = self.growth or other.growth
        if self.growth and other.growth:
            growth = growth_of(_multiples(self.growth) + _multiples(other.growth))
        return scale(self.p + other.p, self.q + other.q, growth, self.alternates != other.alternates)

    def __pow__(self, exponent: fmpq) -> Scale:
        """A power of its absolute value."""
        growth = growth_of((part, unit, c * exponent) for part, unit, c in _multiples(self.growth))
        return scale(self.p * exponent, self.q * exponent, growth)

    @cached_property
    def inverse(self) -> Scale:
        return self**-ONE * (ALTERNATING if self.alternates else CONSTANT)

    @cached_property
    def size(self) -> Scale:
        """Its absolute value."""
        return scale(self.p, self.q, self.growth) if self.alternates else self

    def logarithm(self) -> dict[Scale, Real]:
        """The logarithm of its absolute value, as a sum of scales."""
        if self.q:
            raise OutOfReach("the logarithm of a logarithm has no expansion here")
        return {**self.exponent(), LOG: self.p}

    def exponent(self) -> dict[Scale, Real]:
        return _exponent(self.growth, ctx.prec)

    @property
    def rate(self) -> arb | None:
        """c, if its growth is exp(c X)."""
        exponent = self.exponent()
        return arb(exponent[LINEAR]) if exponent.keys() == {LINEAR} else None

    @cached_property
    def trend(self) -> int:
        """Whether its absolute value grows without bound (1), is constant (0) or tends to zero (-1)."""
        if exponent := self.exponent():
            return reals.sign(exponent[max(exponent, key=lambda part: (part.p, part.q))])
        return reals.sign(self.p or self.q)

    def against(self, other: Scale) -> int:
        return (self * other.inverse).trend

    @property
    def is_summable(self) -> bool:
        """Whether its absolute value has a finite sum, or equally a finite integral."""
        return self.trend < 0 if self.growth else (self.p, self.q) < (-ONE, -ONE)

    def at(self, x: int) -> arb:
        """Its absolute value at X = x."""
        value = arb(x) ** self.p
        if self.q:
            value *= arb(x).log() ** self.q
        if self.growth:
            value *= sum((c * part.at(x) for part, c in self.exponent().items()), arb(0)).exp()
        return value

    @lru_cache(maxsize=1 << 10)  # noqa: B019
    def supremum(self, start: int) -> arb:
        """A bound on its absolute value for X >= start, at any precision. It must not grow."""
        if self.growth:
            self.steepness(start)
        elif self.q > 0 and not arb(start).log() >= self.q / -self.p:
            return arb(self.q / -self.p) ** self.q / arb(self.q).exp()
        return self.at(start)

    def steepness(self, start: int) -> arb:
        """For a growth that decays: a positive s such that it falls at least as fast as X^-s from `start` on."""
        slope: dict[Scale, Real] = {CONSTANT: self.p, LOG.inverse: self.q}  # X times the logarithmic derivative
        for part, c in self.exponent().items():
            for term, factor in ((part, part.p), (part * LOG.inverse, part.q)):
                slope[term] = slope.get(term, ZERO) + c * factor
        slope = {part: c for part, c in slope.items() if not reals.is_zero(c)}
        lead = max(slope, key=lambda part: (part.p, part.q))
        margin = -arb(slope.pop(lead))
        for part, c in slope.items():
            if not c <= 0:
                margin -= reals.magnitude(c) * (part * lead.inverse).supremum(start)
        if not margin > 0:
            raise TooEarly("the terms do not fall steadily yet")
        return (margin / lead.inverse.supremum(start)).lower()


@lru_cache(maxsize=1 << 8)
def _exponent(growth: Exponent, precision: int) -> dict[Scale, Real]:
    exponent: dict[Scale, Real] = {}
    for part, unit, c in _multiples(growth):
        value = unit.value if isinstance(unit, Irrational) else ONE if unit == 1 else arb(unit).log()
        exponent[part] = exponent.get(part, ZERO) + c * value
    if any(map(reals.is_zero, exponent.values())):  # it would pass for a growth, and hide the smaller parts
        raise OutOfReach("two growths cancel that are written in different units")
    return exponent


_scales: WeakValueDictionary[tuple[object, ...], Scale] = WeakValueDictionary()


def scale(p: fmpq, q: fmpq = ZERO, growth: Exponent = NO_GROWTH, alternates: bool = False) -> Scale:
    """Equal scales are one object, so that they are quick to look up."""
    key = (int(p.p), int(p.q), int(q.p), int(q.q), growth, alternates)
    return _scales.get(key) or _scales.setdefault(key, Scale(p, q, growth, alternates))


CONSTANT, LINEAR, LOG, ALTERNATING = scale(ZERO), scale(ONE), scale(ZERO, ONE), scale(ZERO, alternates=True)
