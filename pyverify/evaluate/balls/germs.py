"""Asymptotic expansions with rigorous errors.

A germ describes a function of X that is defined at every X >= start: it is a sum of scales with constant coefficients,
plus a remainder that the error scales bound. So a germ gives the tail of a series or an integral, or shows divergence.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, cmp_to_key

from flint import arb, fmpq

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.reals import ONE, ZERO, Real
from pyverify.evaluate.balls.scales import CONSTANT, Exponent, Scale, TooEarly, scale
from pyverify.evaluate.errors import NoLimit, OutOfReach

_MOST_GROWTHS = 3
_HIGHEST_DEGREE = 1000  # of a polynomial whose values are looked at
_by_size = cmp_to_key(Scale.against)


@dataclass(frozen=True)
class Horizon:
    """Where germs hold, and how many powers of X they keep. X runs over the whole numbers if `discrete`."""

    start: int
    order: int
    discrete: bool

    def germ(self, terms: Iterable[tuple[Scale, Real]], errors: Iterable[tuple[Scale, arb]] = ()) -> Germ:
        """The sum of these terms, with those that are too small to keep moved into the error."""
        total: dict[Scale, Real] = {}
        for part, c in terms:
            total[part] = total[part] + c if part in total else c
        groups: dict[Exponent, tuple[list[tuple[Scale, Real]], list[tuple[Scale, arb]]]] = {}
        for part, c in total.items():
            if not reals.is_zero(c):
                groups.setdefault(part.growth, ([], []))[0].append((part, c))
        for part, bound in errors:
            if not reals.is_zero(bound):
                groups.setdefault(part.growth, ([], []))[1].append((part.size, bound))
        germ = Germ(self, {}, {})
        if len(groups) > _MOST_GROWTHS:
            slowest = sorted(groups, key=lambda growth: _by_size(scale(ZERO, ZERO, growth)))[: 1 - _MOST_GROWTHS]
            small = [item for growth in slowest for side in groups.pop(growth) for item in side]
            sizes = [(part.size, reals.magnitude(c)) for part, c in small]
            self._merge(sizes, max((part for part, _ in sizes), key=_by_size), into=germ)
        for group in groups.values():
            self._truncate(*group, into=germ)
        return germ

    def _truncate(self, terms: list[tuple[Scale, Real]], errors: list[tuple[Scale, arb]], into: Germ) -> None:
        terms.sort(key=_rank, reverse=True)
        floor = max(map(_rank, errors), default=None)
        lowest = terms[0][0].p - self.order if terms else ZERO
        for index, (part, c) in enumerate(terms):
            hidden = floor is not None and (part.p, part.q) < floor
            if hidden or part.p <= lowest or index >= 2 * self.order:
                errors.append((part.size, reals.magnitude(c)))
            else:
                into.terms[part] = c
        if errors:
            self._merge(errors, max(errors, key=_rank)[0], into)

    def _merge(self, errors: list[tuple[Scale, arb]], top: Scale, into: Germ) -> None:
        """Bound some errors by a multiple of the largest."""
        bounds = (c if part is top else c * (part * top.inverse).supremum(self.start) for part, c in errors)
        into.errors[top] = reals.finite(sum(bounds, arb(0))).upper()

    def constant(self, value: Real) -> Germ:
        return Germ(self, {} if reals.is_zero(value) else {CONSTANT: value}, {})

    def lift(self, value: Germ | Real | int) -> Germ:
        return value if isinstance(value, Germ) else self.constant(reals.real(value))


def _rank(item: tuple[Scale, Real]) -> tuple[fmpq, fmpq]:
    return item[0].p, item[0].q


@dataclass(eq=False)
class Germ:
    horizon: Horizon
    terms: dict[Scale, Real]
    errors: dict[Scale, arb]

    def __add__(self, other: Germ | Real | int) -> Germ:
        other = self.horizon.lift(other)
        if not (other.terms or other.errors):
            return self
        terms = [*self.terms.items(), *other.terms.items()]
        return self.horizon.germ(terms, [*self.errors.items(), *other.errors.items()])

    def __mul__(self, other: Germ | Real | int) -> Germ:
        other = self.horizon.lift(other)
        for one, many in ((other, self), (self, other)):
            if len(one.terms) == 1 and not one.errors:
                return many.times(*next(iter(one.terms.items())))
        return self._times_plus(other, ZERO)

    def _times_plus(self, other: Germ, c: Real) -> Germ:
        terms = [(a * b, x * y) for a, x in self.terms.items() for b, y in other.terms.items()]
        errors = [(a * b, x * y) for b, y in other.sizes() for a, x in self.errors.items()]
        errors += [(a * b, reals.magnitude(x) * y) for a, x in self.terms.items() for b, y in other.errors.items()]
        return self.horizon.germ([*terms, (CONSTANT, c)], errors)

    def __neg__(self) -> Germ:
        return Germ(self.horizon, {part: -c for part, c in self.terms.items()}, self.errors)

    def __sub__(self, other: Germ | Real | int) -> Germ:
        return self + -self.horizon.lift(other)

    def __rsub__(self, other: Real | int) -> Germ:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__

    def times(self, part: Scale, c: Real = ONE) -> Germ:
        errors = {(a * part).size: x * reals.magnitude(c) for a, x in self.errors.items()}
        return Germ(self.horizon, {a * part: x * c for a, x in self.terms.items()}, errors)

    def without(self, *parts: Scale) -> Germ:
        return Germ(self.horizon, {part: c for part, c in self.terms.items() if part not in parts}, self.errors)

    def sizes(self) -> list[tuple[Scale, arb]]:
        """Scales whose sum bounds its absolute value."""
        return [*((part.size, reals.magnitude(c)) for part, c in self.terms.items()), *self.errors.items()]

    def as_error(self, factor: Real = ONE) -> Germ:
        """An unknown function that is at most `factor` times as large as this one."""
        return self.horizon.germ([], [(part, bound * reals.magnitude(factor)) for part, bound in self.sizes()])

    @property
    def constant_term(self) -> Real:
        return self.terms.get(CONSTANT, ZERO)

    @property
    def is_constant(self) -> bool:
        return not self.errors and self.terms.keys() <= {CONSTANT}

    @property
    def is_whole(self) -> bool:
        """Whether it is plainly a whole number at every X: a polynomial with whole values."""
        if self.is_constant:
            return reals.is_whole(self.constant_term)
        if self.errors or not self.horizon.discrete:
            return False
        if any(part.growth or part.q or part.alternates or part.p < 0 or part.p.q != 1 for part in self.terms):
            return False
        degree = int(self.leading[0].p)
        return degree <= _HIGHEST_DEGREE and all(reals.is_whole(self.polynomial_at(x)) for x in range(degree + 1))

    def polynomial_at(self, x: int) -> Real:
        return sum((c * x ** int(part.p) for part, c in self.terms.items()), ZERO)

    @property
    def vanishes(self) -> bool:
        return all(part.trend < 0 for part in (*self.terms, *self.errors))

    @property
    def converges(self) -> bool:
        """Whether it tends to its constant term."""
        return self.without(CONSTANT).vanishes

    def limit(self) -> Real:
        if self.converges:
            return self.constant_term
        if self.without(CONSTANT).leading[0].trend < 0:
            raise OutOfReach("the limit could not be settled")
        raise NoLimit("the limit does not exist")

    def radius(self) -> arb:
        """A bound on the absolute value of a germ that does not grow."""
        return sum((c * part.supremum(self.horizon.start) for part, c in self.sizes()), arb(0)).upper()

    @cached_property
    def leading(self) -> tuple[Scale, Real]:
        """The largest term. It is not zero, and it outgrows the errors."""
        if not self.terms:
            raise OutOfReach("the leading behaviour is not known")
        lead = max(self.terms, key=_by_size)
        if any(part.against(lead) >= 0 for part in self.errors):
            raise OutOfReach("the leading behaviour is not known")
        reals.sign(self.terms[lead])
        return lead, self.terms[lead]

    def factored(self) -> tuple[Scale, Real, Germ]:
        """It as scale * coefficient * (1 + rest), where the rest vanishes and stays well below 1."""
        lead, c = self.leading
        rest = self.without(lead).times(lead.inverse, 1 / c)
        if not rest.vanishes:
            raise OutOfReach("two terms compete for the lead")
        if not rest.radius() < 0.6:
            raise TooEarly("the leading term does not dominate yet")
        return lead, c, rest

    def sign(self) -> int:
        """Its sign, which is the same from the start on."""
        if self.is_constant:
            return reals.sign(self.constant_term)
        lead, c, _ = self.factored()
        if lead.alternates:
            raise OutOfReach("a sign keeps changing")
        return reals.sign(c)

    def power_series(self, coefficients: Sequence[Real], remainder: Real) -> Germ:
        """The polynomial with these coefficients at this germ, with an error of `remainder` times the next power."""
        if not (self.terms or self.errors):
            return self.horizon.lift(coefficients[0])
        total = self.horizon.constant(ONE).as_error(remainder)
        for c in reversed(coefficients):
            total = total._times_plus(self, c)
        return total
