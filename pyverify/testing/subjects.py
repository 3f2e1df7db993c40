"""The function under test at one point of the grid: calling it, reading what it returns, and failing it."""

import inspect
import json
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import isfinite
from typing import Any

from pyverify.errors import InputError
from pyverify.evaluate.domains import Row, pattern
from pyverify.laws import PitmanYor
from pyverify.oracle.grids import DIRICHLET_GRID, Parameters

__tracebackhide__ = True


@dataclass(frozen=True)
class Callee:
    function: Callable[..., object]
    parameters: Mapping[str, Any]  # passed as keywords

    def failure(self, argument: float | Row | str, problem: str, cause: str | None = None) -> AssertionError:
        name = getattr(self.function, "__name__", "f").replace("<lambda>", "f")
        shown = list(argument) if isinstance(argument, tuple) else argument
        keywords = ", ".join(f"{key}={value}" for key, value in self.parameters.items())
        return AssertionError(f"{name}({shown}, {keywords}) {problem}" + (f"\nThis {cause}" if cause else ""))

    def number(self, argument: float | Row, **keywords: object) -> float:
        return self._finite(argument, [self._call(argument, **keywords)])[0]

    def numbers(self, argument: float | Row, count: int, **keywords: object) -> list[float]:
        return self._finite(argument, self._sequence(argument, count, "weights", keywords))

    def partition(self, argument: float | Row, count: int, **keywords: object) -> Row:
        labels = self._sequence(argument, count, "labels", keywords)
        try:
            partition = pattern(labels)
        except TypeError:
            raise self.failure(argument, f"returned labels that are not hashable: {reprlib.repr(labels)}") from None
        if any(label != label for label in labels):
            raise self.failure(argument, f"returned NaN as a label: {reprlib.repr(labels)}")
        return partition

    def _call(self, argument: float | Row, **keywords: object) -> Any:
        fresh = list(argument) if isinstance(argument, tuple) else argument
        try:
            result = self.function(fresh, **self.parameters, **keywords)
            return list(result) if isinstance(result, Iterator) else result
        except Exception as error:
            raise self.failure(argument, f"raised {type(error).__name__}: {error}") from error

    def _sequence(self, argument: float | Row, count: int, noun: str, keywords: dict[str, object]) -> list[Any]:
        result = self._call(argument, **keywords)
        result = result.tolist() if hasattr(result, "tolist") else result
        if not isinstance(result, Iterable) or isinstance(result, Mapping | Set):
            raise self.failure(argument, f"returned {reprlib.repr(result)}: expected a list or array of {count} {noun}")
        if len(values := list(result)) != count:
            raise self.failure(argument, f"returned {len(values)} {noun}: expected {count}")
        return values

    def _finite(self, argument: float | Row, values: list[Any]) -> list[float]:
        for value in values:
            try:
                is_finite = isfinite(value)
            except (TypeError, OverflowError):
                is_finite = False
            if not is_finite:
                shown = "NaN" if isinstance(value, float) and value != value else reprlib.repr(value)
                raise self.failure(argument, f"returned {shown} where a finite number belongs")
        return [float(value) for value in values]


@dataclass(frozen=True)
class Subject(Callee):
    """A function of alpha and d, with the law that it should have there and the laws at the grid's other points."""

    law: PitmanYor
    grid: tuple[PitmanYor, ...]

    def slip(self, fits: Callable[["Subject"], Mapping[str | None, bool]]) -> str | None:
        """The first slip that fits here and is not ruled out at another point. None stands for the right formula."""
        try:
            causes = [cause for cause, does_fit in fits(self).items() if does_fit]
        except AssertionError:
            return None
        for other in [law for law in self.grid if law != self.law][: bool(causes)]:
            with suppress(AssertionError):
                there = fits(_at(self.function, other, self.grid))
                causes = [cause for cause in causes if cause is None or there.get(cause, True)]
        return causes[0] if causes and None not in causes else None


def _at(function: Callable[..., object], law: PitmanYor, grid: tuple[PitmanYor, ...]) -> Subject:
    discount = {"d": float(law.d)} if _takes_discount(function) else {}
    return Subject(function, {"alpha": float(law.alpha), **discount}, law, grid)


def _takes_discount(function: Callable[..., object]) -> bool:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # compiled code may not say
        return True
    return any(each.kind is each.VAR_KEYWORD or (each.name == "d" and place) for place, each in enumerate(parameters))


def points_of(
    function: object, given: Parameters, example: Mapping[str, float], optional: Set[str] = frozenset()
) -> list[Mapping[str, Any]]:
    """The points of a grid, each of which must have the example's keys."""
    if not callable(function):
        raise InputError(f"pass the function itself, without calling it; got {reprlib.repr(function)}")
    points = list(given) if isinstance(given, Iterable) else []
    if not points or not all(isinstance(point, Mapping) and {*point, *optional} == example.keys() for point in points):
        raise InputError(f"parameters is a list of one or more points, such as {json.dumps([example])}")
    return points


def over_grid(function: Callable[..., object], parameters: Parameters | None, default: Parameters) -> list[Subject]:
    """The function at each point. One that takes no d is a Dirichlet process."""
    is_dirichlet = callable(function) and not _takes_discount(function)
    if parameters is None:
        parameters = DIRICHLET_GRID if is_dirichlet else default
    points = points_of(function, parameters, {"alpha": 1, "d": 0}, optional={"d"})
    grid = tuple(PitmanYor(**{name: _as_printed(value) for name, value in point.items()}) for point in points)
    if is_dirichlet and any(law.d for law in grid):
        raise InputError("the function has no parameter d, so it is a Dirichlet process: leave d out of parameters")
    return [_at(function, law, grid) for law in grid]


def _as_printed(value: Any) -> Any:
    """A float stands for the decimal it prints as, however long: the function gets that very float back."""
    return Fraction(str(value)) if isinstance(value, float) and isfinite(value) else value
