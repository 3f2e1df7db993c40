"""Functions that compute a number, held against exact values from the smallest case up."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from math import isclose
from typing import TypeVar

from pyverify.evaluate.domains import Row
from pyverify.laws import PitmanYor, log_of
from pyverify.testing import slips
from pyverify.testing.subjects import Subject
from pyverify.theories.families import Compositions

__tracebackhide__ = True

_Value = TypeVar("_Value")

_MOST_COMPOSED = 7  # items up to which every list of sizes is tried
_SMALL = [sizes for n in range(1, _MOST_COMPOSED + 1) for sizes in sorted(Compositions.members(n), key=len)]
# Then many blocks, unsorted, equal and distinct ones, and sizes at which a product of floats overflows.
SIZES = [*_SMALL, (1,) * 20, (2, 9, 1, 4, 4, 1, 7), (12,) * 3, tuple(range(1, 13)), (50, 30, 20), (2, 300, 1)]
_TELLING = [(1, 1), (2, 1), (3, 2), (1, 4, 2)]  # enough to tell the slips apart


def check_log_probability(subject: Subject, tolerance: float, up_to_constant: bool) -> None:
    def agree(observed: float, expected: float) -> bool:
        return isclose(observed, expected, rel_tol=tolerance, abs_tol=tolerance)

    def exact(sizes: Row) -> float:
        return log_of(subject.law.partition_probability(sizes=sizes))

    @cache
    def constant(items: int) -> float:
        """What the function adds, judging by one block of as many items."""
        return subject.number((items,)) - exact((items,))

    def first_failure(has_constant: bool) -> tuple[Row, float, float] | None:
        found = (
            (sizes, subject.number(sizes), exact(sizes) + (constant(sum(sizes)) if has_constant else 0))
            for sizes in SIZES
        )
        return next((case for case in found if not agree(*case[1:])), None)

    if failure := first_failure(up_to_constant):
        sizes, observed, expected = failure
        causes = [_cause(subject, slips.wrong_log_probabilities, Subject.number, agree, sizes)]
        with suppress(AssertionError):
            if not up_to_constant and not first_failure(True):
                causes.append("is right up to a constant for each n: if that is meant, pass up_to_constant=True.")
        problem = f"is wrong: expected {expected!r}, observed {observed!r}"
        if up_to_constant:
            problem += f", with the constant that it adds at [{sum(sizes)}]"
        raise subject.failure(sizes, problem, "\nThis ".join(filter(None, causes)))


def check_predictive(subject: Subject, tolerance: float) -> None:
    def agree(observed: list[float], expected: list[float]) -> bool:
        return all(isclose(*pair, rel_tol=tolerance) for pair in zip(observed, _scaled(expected), strict=True))

    for sizes in SIZES:
        observed, expected = _chances(subject, sizes), [float(chance) for chance in subject.law.next_seat(sizes=sizes)]
        if not agree(observed, expected):
            cause = _cause(subject, slips.wrong_seatings, _chances, agree, sizes)
            problem = f"is wrong: scaled to sum to 1, expected {expected}, observed {observed}"
            raise subject.failure(sizes, problem, cause)


def _chances(subject: Subject, sizes: Row) -> list[float]:
    weights = subject.numbers(sizes, len(sizes) + 1)
    if min(weights) < 0 or not sum(weights):
        raise subject.failure(sizes, f"returned {weights}: expected positive weights, not their logarithms")
    return _scaled(weights)


def _scaled(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _cause(
    subject: Subject,
    wrong: Callable[[PitmanYor], Mapping[str | None, Callable[[Row], _Value]]],
    observe: Callable[[Subject, Row], _Value],
    agree: Callable[[_Value, _Value], bool],
    failing: Row,
) -> str | None:
    def fits(subject: Subject) -> dict[str | None, bool]:
        observed, found = {sizes: observe(subject, sizes) for sizes in [*_TELLING, failing]}, {}
        for cause, formula in wrong(subject.law).items():
            with suppress(ArithmeticError, ValueError):  # A wrong formula may have no value.
                found[cause] = all(agree(value, formula(sizes)) for sizes, value in observed.items())
        return found

    return subject.slip(fits)
