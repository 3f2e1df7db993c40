"""Points as people type them, such as `sizes=3,1,2` and `d=1/2`, and back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from pyverify import conditions, evaluate
from pyverify.errors import InputError
from pyverify.evaluate.domains import partition_with, pattern
from pyverify.evidence import value_text
from pyverify.language.claims import Claim
from pyverify.language.letters import NAME_OF_LETTER
from pyverify.language.sorts import DISCRETE, NUMBERS, TUPLES, Sort
from pyverify.language.terms import Op, Term, Variable
from pyverify.points.bounds import taken_apart
from pyverify.points.candidates import Wholes
from pyverify.points.choices import Case, choices, is_true
from pyverify.points.residue import residue

MOST_ITEMS = 10_000
_NUMBER = re.compile(r"[-+]?(\d{1,1000}/\d{1,1000}|(\d{1,1000}\.?|\.\d)\d{0,1000}([eE][-+]?\d{1,3})?)")


def point_names(claim: Claim) -> list[str]:
    """The names that `read_point` accepts for a claim."""
    names = [variable.name for variable in claim.variables if variable.sort is not Sort.FUNCTION]
    return names + ["sizes"] * (_shaped(claim) is not None)


def read_point(claim: Claim, texts: Mapping[str, str]) -> Case:
    """The point with these values and those that follow from them. Raises `InputError` unless it is admissible.

    A partition is given by its own name as labels, or by the `sizes` of its blocks. Variables may be left out.
    """
    variables = {variable.name: variable for variable in claim.variables if variable.sort is not Sort.FUNCTION}
    point: Case = {}
    for written, text in texts.items():
        name = written.strip() if written.strip() in variables else _spelled_out(written)
        if name == "sizes" and (variable := _shaped(claim)):
            value = _partition_of_sizes(read_value(Variable(name, Sort.INTEGER_TUPLE), text))
        elif variable := variables.get(name):
            value = read_value(variable, text)
            value = pattern(value) if variable in _partitions(claim) else value
        else:
            known = ", ".join(point_names(claim))
            raise InputError(
                f"there is no variable {written.strip()!r} here; "
                + (f"choose from {known}" if known else "there are none")
            )
        if point.setdefault(variable, value) != value:
            raise InputError(f"{variable.name} is given two different values: give one")
    typed = set(point)
    point = {**dict(_implied(claim, point)), **point}
    _check(claim, point, typed)
    return point


def show_point(claim: Claim, point: Mapping[Any, Any]) -> dict[str, str]:
    """What to give `read_point` to get a point back. Its keys may be variables or their names."""
    named = {key if isinstance(key, str) else key.name: value for key, value in point.items()}
    values = {variable: named[variable.name] for variable in claim.variables if variable.name in named}
    values = {variable: _whole(value) if variable.sort in DISCRETE else value for variable, value in values.items()}
    lengths = dict(_lengths(claim, values))
    shown = {}
    for variable in sorted(
        values, key=lambda variable: (variable.sort in NUMBERS, variable.sort is Sort.REAL, variable.name)
    ):
        name, value = variable.name, values[variable]
        if variable is _shaped(claim) and list(value) == sorted(value):
            name, value = "sizes", tuple(Counter(value).values())
        if variable not in lengths:
            shown[name] = value_text(value) or "[]"
    return shown


def _spelled_out(name: str) -> str:
    """A name with its Greek letters and subscripts written in ASCII."""
    spelled = "".join(NAME_OF_LETTER.get(letter, letter) for letter in name.strip())
    return unicodedata.normalize("NFKC", re.sub(r"(?=[₀-₉])", "_", spelled, count=1))


def _whole(value: Any) -> Any:
    return tuple(map(int, value)) if isinstance(value, tuple) else int(value)


def _partitions(claim: Claim) -> list[Variable]:
    return [choice.variable for choice in choices(claim) if choice.family and choice.family.are_blocks]


def _shaped(claim: Claim) -> Variable | None:
    """The partition that the name `sizes` describes."""
    is_taken = any(variable.name == "sizes" for variable in claim.variables)
    partitions = _partitions(claim)
    return partitions[0] if len(partitions) == 1 and not is_taken else None


def _partition_of_sizes(sizes: tuple[int, ...]) -> tuple[int, ...]:
    if min(sizes, default=1) < 1:
        raise InputError(
            f"sizes has the entry {min(sizes)}, but a block holds at least 1 item: write, say, sizes=3,1,2"
        )
    if sum(sizes) > MOST_ITEMS:
        raise InputError(f"sizes adds up to more than {MOST_ITEMS} items, which is the limit")
    return partition_with(sizes)


def read_value(variable: Variable, text: str) -> Any:
    bare = re.sub(r"\s*/\s*", "/", text.replace("−", "-").replace("⁄", "/")).strip()
    bare = re.sub(r"(?<=[-+])\s+", "", bare.strip("()[]{}")).strip().removesuffix(",")
    words = re.split(r"\s*[,;]\s*|\s+", bare.strip()) if bare else []
    is_sequence, is_whole = variable.sort in TUPLES, variable.sort in DISCRETE
    example = {(True, True): "3,1,2", (True, False): "3,1/2", (False, True): "3", (False, False): "1/2 or 0.5"}
    advice = f"{variable.name} is {variable.sort.value}, such as {example[is_sequence, is_whole]}"
    problem = InputError(f"cannot read {text[:40]!r}: {advice}")
    if not all(map(_NUMBER.fullmatch, words)) or (len(words) != 1 and not is_sequence):
        raise problem
    try:
        numbers = tuple(map(Fraction, words))
    except ZeroDivisionError:
        raise InputError(f"{text[:40]!r} divides by zero: {advice}") from None
    if is_whole and any(number.denominator != 1 for number in numbers):
        raise problem
    values = _whole(numbers) if is_whole else numbers
    return values if is_sequence else values[0]


def _lengths(claim: Claim, point: Case) -> Iterator[tuple[Variable, int]]:
    """The whole numbers that a sequence fixes by lying in its domain."""
    for choice in choices(claim):
        if choice.variable in point and choice.domain and isinstance(extent := choice.domain.parts[0], Variable):
            is_length = not choice.family or choice.family.size_is_length
            yield extent, (len if is_length else sum)(point[choice.variable])


def _implied(claim: Claim, point: Case) -> Iterator[tuple[Variable, int]]:
    known = {**dict(_lengths(claim, point)), **point}
    for choice in choices(claim):
        if choice.variable not in known and all(
            bound.others(choice.variable) <= known.keys() for bound in choice.bounds
        ):
            candidates = choice.candidates(known) if choice.variable.sort is Sort.INTEGER else None
            if isinstance(candidates, Wholes) and candidates.low is not None and candidates.low == candidates.high:
                known[choice.variable] = candidates.low
    return iter(known.items())


def _in_words(condition: Term) -> str:
    match condition:
        case Op("in", (member, Op("tuples", (length, Op("range", (low, high)))))) if low.sort is Sort.INTEGER:
            limits = f"from {low} up" if high.sort is Sort.INFINITY else f"from {low} to {high}"
            return f"{member} a list of {length} whole numbers {limits}"
    return str(condition)


def _check(claim: Claim, point: Case, typed: set[Variable]) -> None:
    def refuse(condition: Term, verb: str) -> InputError:
        culprits = condition.free & typed or typed
        values = {
            name: text
            for variable in claim.variables
            if variable in culprits
            for name, text in show_point(claim, {variable: point[variable]}).items()
        }
        typed_values = " with ".join(f"{name}={value[:40]}" for name, value in values.items())
        rules = ", ".join(_in_words(other) for other in claim.given if other.free & condition.free)
        return InputError(f"{typed_values} {verb} {condition}; choose values with {rules}")

    hypotheses = list(taken_apart(claim.given))
    for condition in hypotheses:
        try:
            if condition.free and condition.free <= point.keys() and not is_true(condition, point):
                raise refuse(condition, "breaks the hypothesis")
        except evaluate.OutOfReach:
            raise refuse(condition, "cannot be held against the hypothesis") from None
    still_open = [condition for condition in hypotheses if not condition.free <= point.keys()]
    left = [part for condition in still_open if not condition.free & typed for part in residue(condition, point)]
    for condition in (condition for condition in still_open if condition.free & typed):
        left += residue(condition, point)
        if conditions.Assumptions.of(tuple(left)).is_contradictory():
            raise refuse(condition, "leaves no way to meet the hypothesis")
