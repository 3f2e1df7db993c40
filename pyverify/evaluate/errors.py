"""The ways in which an evaluation ends without a value."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Undefined(ArithmeticError):
    """The term has no value here. The message is the cause: a pole, a division by zero, a divergent series."""


class NoLimit(Undefined):
    """A sequence grows without bound, or keeps changing."""


class OutOfReach(Exception):
    """The term may well have a value, but this arithmetic cannot tell."""


def each_reached(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """The function at each item. One that is out of reach waits, since a later one may still raise `Undefined`."""
    results, doubt = [], None
    for item in items:
        try:
            results.append(function(item))
        except OutOfReach as error:
            doubt = error
    if doubt:
        raise doubt
    return results
