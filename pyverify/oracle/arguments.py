"""Reading what a caller gives the law: parameters, counts, and a partition in any of its three forms."""

import math
import numbers
import operator
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from typing import Any

from pyverify.errors import InputError
from pyverify.language.terms import Variable
from pyverify.points.assignments import read_value

MOST_ITEMS = 1_000_000
_TYPED_DIGITS = 14  # A float that needs more is taken for the result of arithmetic, such as 1/3.


def exact_parameter(variable: Variable, value: object) -> Fraction:
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float) and math.isfinite(value) and float(f"{value:.{_TYPED_DIGITS}g}") != value:
        raise InputError(f'{variable.name}={value} is a rounded float: write it exactly, as in Fraction(1, 3) or "1/3"')
    return Fraction(read_value(variable, str(value)))


def whole_number(value: Any, name: str, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= (count := operator.index(value)) <= most:
        raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {reprlib.repr(value)}")
    return count


def as_list(name: str, values: object) -> list[Any]:
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise InputError(f"{name} must be a list or an array, not {reprlib.repr(values)}")
    return values.tolist() if hasattr(values, "tolist") else list(values)


def block_sizes(sizes: object, labels: object, blocks: object) -> tuple[int, ...]:
    if sum(given is not None for given in (sizes, labels, blocks)) != 1:
        raise InputError("give the partition by exactly one of sizes=, labels= and blocks=")
    for name, given in (("sizes", sizes), ("labels", labels)):
        if isinstance(given, Set):
            raise InputError(f"{name} must be a list or an array: a set drops repeated entries")
    if sizes is not None:
        found = [whole_number(size, "each size", MOST_ITEMS) for size in as_list("sizes", sizes)]
    elif labels is not None:
        found = list(_tally("label", as_list("labels", labels)).values())
    else:
        members = [as_list("each block", block) for block in as_list("blocks", blocks)]
        found = [whole_number(len(block), "the size of each block", MOST_ITEMS) for block in members]
        for item, times in _tally("item", [item for block in members for item in block]).most_common(1):
            if times > 1:
                raise InputError(f"the item {reprlib.repr(item)} occurs {times} times: blocks cannot overlap")
    if sum(found) > MOST_ITEMS:
        raise InputError(f"the partition has more than {MOST_ITEMS:,} items, which is the limit")
    return tuple(found)


def _tally(noun: str, values: list[Any]) -> Counter[Any]:
    try:
        counts = Counter(values)
    except TypeError as error:
        raise InputError(f"each {noun} must be hashable, as numbers and strings are; found an {error}") from None
    if any(value != value for value in counts):
        raise InputError(f"each {noun} must equal itself, which NaN does not")
    return counts
