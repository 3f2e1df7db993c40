"""Rates of growth of a variable X that tends to infinity: the monomials of an asymptotic expansion."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias
from weakref import WeakValueDictionary

from flint import arb, fmpq

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.reals import ONE, ZERO, Real
from pyverify.evaluate.errors import OutOfReach


class TooEarly(OutOfReach):
    """The behaviour at infinity has not set in yet: a later start may succeed."""


@dataclass(frozen=True, eq=False)
class Irrational:
    """A constant that is known only as a ball, and so cancels against nothing but itself."""

    value: arb


# A growth is exp(sum of c * unit * X^p * log(X)^q), as ((p, q, unit), c). A unit above 1 stands for its log.
Unit: TypeAlias = int | Irrational
Exponent: TypeAlias = frozenset[tuple[tuple[fmpq, fmpq, Unit], fmpq]]
NO_GROWTH: Exponent = frozenset()


@dataclass(frozen=True, eq=False)
class Scale:
    """X^p log(X)^q times a growth, and times (-1)^X if it alternates. Make one with `scale`."""

    p: fmpq
    q: fmpq
    growth: Exponent
    alternates: bool

    @lru_cache(maxsize=1 << 15)  # noqa: B019
    def __mul__(self, other: Scale) -> Scale:
        growth = dict(self.growth)
        for key, c in other.growth:
            growth[key] = growth.get(key, ZERO) + c
        kept = frozenset(item for item in growth.items() if item[1])
        return scale(self.p + other.p, self.q + other.q, kept, self.alternates != other.alternates)

    def __pow__(self, exponent: fmpq) -> Scale:
        """A power of its absolute value."""
        growth = frozenset((key, c * exponent) for key, c in self.growth if exponent)
        return scale(self.p * exponent, self.q * exponent, growth)

    @cached_property
    def inverse(self) -> Scale:
        return self**-ONE * (ALTERNATING if self.alternates else CONSTANT)

    @cached_property
    def size(self) -> Scale:
        """Its absolute value."""
        return scale(self.p, self.q, self.growth)

    def logarithm(self) -> dict[Scale, Real]:
        """The logarithm of its absolute value, as a sum of scales."""
        if self.q:
            raise OutOfReach("the logarithm of a logarithm has no expansion here")
        return {**self.exponent(), LOG: self.p}

    def exponent(self) -> dict[Scale, Real]:
        exponent: dict[Scale, Real] = {}
        for (p, q, unit), c in self.growth:
            value = unit.value if isinstance(unit, Irrational) else ONE if unit == 1 else arb(unit).log()
            exponent[scale(p, q)] = exponent.get(scale(p, q), ZERO) + c * value
        return exponent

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

    def supremum(self, start: int) -> arb:
        """A bound on its absolute value for X >= start. It must not grow."""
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


_scales: WeakValueDictionary[frozenset[object], Scale] = WeakValueDictionary()


def scale(p: fmpq, q: fmpq = ZERO, growth: Exponent = NO_GROWTH, alternates: bool = False) -> Scale:
    """Equal scales are one object, so that they are quick to look up."""
    key = frozenset([(p, q, growth, alternates)])  # it keeps its hash, which FLINT cannot compute as Python exits
    return _scales.get(key) or _scales.setdefault(key, Scale(p, q, growth, alternates))


CONSTANT, LINEAR, LOG, ALTERNATING = scale(ZERO), scale(ONE), scale(ZERO, ONE), scale(ZERO, alternates=True)
