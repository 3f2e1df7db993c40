"""Filling in a partly given point with simple admissible values."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice

from pyverify.check.choices import Case, choices
from pyverify.check.points import read_point
from pyverify.check.verdicts import value_text
from pyverify.conditions import Assumptions
from pyverify.errors import InputError
from pyverify.evaluate import OutOfReach
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Op, Variable, as_term

_SIMPLE_REALS = ("1/2", "2", "1/3", "3", "1", "-1/2", "5", "0", "-2", "20")
_SIZES = (3, 2, 1, 0, *range(4, 64))  # the very smallest cases, often empty, show little
_MOST_VALUES = 12  # tried for one variable
_MOST_POINTS = 200


def as_texts(point: Case) -> dict[str, str]:
    return {variable.name: value_text(value) for variable, value in point.items()}


def extended(claim: Claim, point: Case, texts: Mapping[str, str]) -> Case | None:
    """The point with further values, or None if they do not fit the hypotheses and the values before them."""
    try:
        return read_point(claim, {**texts, **as_texts(point)})
    except InputError:
        return None


def completions(claim: Claim, point: Case) -> Iterator[Case]:
    """Some admissible points that extend this one to every variable but the functions."""
    return (found for found in islice(_search(claim, point), _MOST_POINTS) if found is not None)


def _search(claim: Claim, point: Case) -> Iterator[Case | None]:
    """None marks each value that was tried, so that the search can be cut short."""
    order = [*(choice.variable for choice in choices(claim)), *(v for v in claim.variables if v.sort is Sort.REAL)]
    missing = [variable for variable in order if variable not in point]
    if not missing:
        yield point
        return
    for text in islice(_candidates(claim, point, missing[0]), _MOST_VALUES):
        yield None
        if (longer := extended(claim, point, {missing[0].name: text})) is not None:
            yield from _search(claim, longer)


def _candidates(claim: Claim, point: Case, variable: Variable) -> Iterator[str]:
    if variable.sort is Sort.REAL:
        # Different variables start from different values, so that x and y can be told apart.
        start = sum(other.sort is Sort.REAL for other in point) % 4
        yield from (*_SIMPLE_REALS[start:], *_SIMPLE_REALS[:start])
        pins = [Op("eq", other, as_term(value)) for other, value in point.items() if other.sort in NUMBERS]
        if variable in (model := Assumptions.of(claim.given).model(*pins) or {}):
            yield str(model[variable])
        return
    try:
        span = next(choice for choice in choices(claim) if choice.variable is variable).span(point)
    except OutOfReach:
        return
    for value in chain.from_iterable(map(span.of_size, _SIZES)) if span else ():
        if variable.sort is Sort.REAL_TUPLE:
            yield from (",".join([number] * len(value)) for number in _SIMPLE_REALS)
        else:
            yield value_text(value)
