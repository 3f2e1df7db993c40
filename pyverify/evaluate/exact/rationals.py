"""Rational numbers on FLINT: balanced products, and limits on size."""

import numbers
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from operator import add, mul
from typing import Any, TypeVar

from flint import fmpq, fmpz

from pyverify.evaluate.errors import OutOfReach

MOST_BITS = 1 << 26
_LEAF = 16
_ONE = fmpq(1)
Rational = Any  # an int or an fmpq
T = TypeVar("T")


def simplest(value: Any) -> Any:
    """A whole rational as an `int`; anything else as it is."""
    return int(value.p) if type(value) is fmpq and value.q == 1 else value


@numbers.Rational.register
@dataclass
class _LowestTerms:
    """`Fraction` takes a `Rational` as it is, where it would spend quadratic time reducing two whole numbers."""

    numerator: int
    denominator: int


def as_fraction(value: Rational) -> Fraction:
    lowest: Any = _LowestTerms(int(value.numerator), int(value.denominator))
    return Fraction(lowest)


def bits(value: Rational) -> int:
    return int(value.numerator.bit_length() + value.denominator.bit_length() - 2)


def check_size(size: int) -> None:
    if size > MOST_BITS:
        raise OutOfReach(f"a number has more than {MOST_BITS * 3 // 10**7} million digits")


def balanced(combine: Callable[[T, T], T], values: Sequence[T]) -> T:
    """Combine neighbours, then neighbouring results, so that the large operands are few."""
    while len(values) > 1:
        values = [*map(combine, values[::2], values[1::2]), *values[len(values) & ~1 :]]
    return values[0]


def rational_total(values: Sequence[Rational]) -> Rational:
    return simplest(sum(values) if len(values) < 64 else balanced(add, values))


def _whole_product(factors: Sequence[Any]) -> fmpz:
    leaves = [fmpz(prod(factors[start : start + _LEAF])) for start in range(0, len(factors), _LEAF)]
    return balanced(mul, leaves or [fmpz(1)])


def fmpq_product(values: Sequence[Rational]) -> fmpq:
    if len(values) >= _LEAF:
        values = [value for value in values if value != 1]  # as most coefficients of forms are
    if len(values) < _LEAF:
        return prod(values, start=_ONE)
    check_size(sum(map(bits, values)))
    return fmpq(_whole_product([x.numerator for x in values]), _whole_product([x.denominator for x in values]))


def rational_product(values: Sequence[Rational]) -> Rational:
    return simplest(prod(values) if len(values) < _LEAF else fmpq_product(values))


def rational_rising(start: Rational, length: int) -> Rational:
    """start (start + 1) ... with `length` >= 0 factors."""
    if start.denominator == 1 and start <= 0 < start + length:
        return 0
    p, q = int(start.numerator), int(start.denominator)
    check_size(length * (abs(p) + length * q).bit_length())
    if q == 1:
        return int(fmpz(p).rising(length))
    factors = range(p, p + length * q, q)
    return fmpq(prod(factors), q**length) if length < _LEAF else fmpq(_whole_product(factors), fmpz(q) ** length)


def rational_power(base: Rational, exponent: int) -> Rational:
    if (size := bits(base)) <= 0 and exponent:
        return base if exponent % 2 else base * base
    check_size(max(size, 1) * abs(exponent))
    return simplest(fmpq(base) ** exponent)
