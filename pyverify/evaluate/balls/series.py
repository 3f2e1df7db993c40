"""Infinite sums, products and limits: the first terms one by one, and the rest from a germ."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flint import arb

from pyverify.evaluate.balls import expansions, reals, tails
from pyverify.evaluate.balls.effort import Effort
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.reals import ONE, ZERO, Real
from pyverify.evaluate.balls.scales import LINEAR
from pyverify.evaluate.errors import OutOfReach, Undefined

Terms = Callable[[Any], Any]  # takes a whole number to a real one, and a germ to a germ


def _germ(terms: Terms, horizon: Horizon) -> Germ:
    return horizon.lift(terms(horizon.germ([(LINEAR, ONE)])))


def _expand(terms: Terms, low: int, effort: Effort) -> Germ:
    terms(low)  # most undefined terms are the first
    with _probing(terms, low, effort):
        return effort.expand(lambda horizon: _germ(terms, horizon), discrete=True)


@contextmanager
def _probing(terms: Terms, low: int, effort: Effort) -> Iterator[None]:
    """If the tail is out of reach, look for an undefined term."""
    try:
        yield
    except OutOfReach:
        _head(terms, low, low + min(effort.terms, effort.probes), effort)
        raise


def _head(terms: Terms, low: int, stop: int, effort: Effort) -> list[arb]:
    if stop - low > effort.most_terms:
        raise OutOfReach("too many terms come before the tail")
    return [arb(terms(index)) for index in range(low, stop)]


def _cut(germ: Germ, low: int, effort: Effort) -> tuple[int, arb]:
    return effort.cut(germ, low, effort.terms, effort.most_terms, effort.bits)


def total(terms: Terms, low: int, effort: Effort) -> Real:
    germ = _expand(terms, low, effort)
    with _probing(terms, low, effort):
        if tails.diverges(germ):
            raise Undefined("the series diverges")
    start, tail = _cut(germ, low, effort)
    return sum(_head(terms, low, start, effort), tail)


def telescoped(terms: Terms, antidifference: Terms, low: int, effort: Effort) -> Real:
    """The sum of terms that are F(k) - F(k + 1) wherever they have a value."""
    _head(terms, low, _expand(terms, low, effort).horizon.start, effort)
    try:
        return reals.real(antidifference(low) - limit(antidifference, low, effort))
    except Undefined:
        raise Undefined("the series diverges") from None


def product(factors: Terms, low: int, effort: Effort) -> Real:
    """The limit of the partial products, which may be zero."""

    def logarithms(horizon: Horizon) -> Germ:
        return expansions.log(_germ(factors, horizon))

    factors(low)
    germ = effort.expand(logarithms, discrete=True)
    falls = tails.diverges(germ)
    start, tail = (max(low, germ.horizon.start), arb(0)) if falls else _cut(germ, low, effort)
    value = tail.exp()
    for factor in _head(factors, low, start, effort):
        value *= factor
    if not falls or value == 0:
        return value
    trouble = tails.troublesome(germ)
    if any(part.alternates for part in trouble.terms):
        raise OutOfReach("the factors keep changing")
    if trouble.leading[1] > 0 and reals.sign(value):
        raise Undefined("the product diverges")
    return ZERO


def limit(terms: Terms, low: int, effort: Effort) -> Real:
    germ = _expand(terms, low, effort)
    if germ.converges:
        _head(terms, low, germ.horizon.start, effort)
    return germ.limit()
