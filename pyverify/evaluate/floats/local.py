"""Limits at a point and derivatives, in mpmath's numbers. Each side is taken by itself, and they must agree."""

from collections.abc import Callable
from functools import partial

from mpmath import mp, mpf

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.walk import Value
from pyverify.language.sorts import DIRECTIONS
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Op

_HIGHEST_ORDER = 12
_NEAR = 1024  # a path starts this many times nearer than 1 to its point, or further out, to be past other features


def paths(point: Value, side: str) -> list[Callable[[Value], Value]]:
    """For each side, the points that tend to this one, by their number."""

    def path(direction: int, index: int) -> mpf:
        return -direction * mpf(_NEAR * index) if mp.isinf(point) else point + mpf(direction) / (_NEAR * index)

    return [partial(path, direction) for direction in DIRECTIONS[side]]


def agreed(values: list[Value], tolerance: mpf) -> Value:
    if not mp.almosteq(values[0], values[-1], tolerance, tolerance):
        raise OutOfReach("the two sides of a point do not agree")
    return values[0] if abs(values[0]) > tolerance else 0


def derivative(binder: Binder, body: Callable[[Value], Value], point: Value, order: int, tolerance: mpf) -> Value:
    if order < 0:
        raise Undefined("a derivative has a negative order")
    inner = (part for part in parts_within(binder.body) if isinstance(part, Binder | Op))
    if order > _HIGHEST_ORDER or any(_is_rough(part) for part in inner):
        raise OutOfReach("its body is not known to enough digits")
    return agreed([mp.diff(body, point, order, direction=side) for side in DIRECTIONS["around"]], tolerance)


def _is_rough(part: Binder | Op) -> bool:
    """Whether this makes a value that more precision does not improve."""
    if isinstance(part, Op):
        return part.name in ("infinity", "minus_infinity")
    return part.kind not in ("sum", "product")
