"""The decision rule: exact binomial tests that share one chance of a false alarm, by Bonferroni's inequality."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy.stats import binom

from pyverify.testing.subjects import Callee

__tracebackhide__ = True

_Callee = TypeVar("_Callee", bound=Callee)

FALSE_ALARM = 1e-4  # the most that right code fails with, in one assertion
TELLING_DRAWS = 8000  # a further sample, drawn after a failure to tell the slips apart
_FITS = 1e-3  # the most that the true slip goes unnamed with


class Tally(NamedTuple):
    """How often an event came about in independent trials, and its chance in each if the code is right."""

    event: str
    hits: int
    trials: int
    chance: float

    def __str__(self) -> str:
        observed = f"{self.hits / self.trials:.4g} ({self.hits} of {self.trials})"
        return f"{self.event}: expected {self.chance:.4g}, observed {observed}"


def p_values(hits: Any, trials: Any, chances: Any) -> Any:
    """Twice the smaller binomial tail, elementwise. It is below p with a chance of at most p."""
    return 2 * np.minimum(binom.cdf(hits, trials, chances), binom.sf(np.subtract(hits, 1), trials, chances))


def surprise(tallies: Sequence[Tally], level: float) -> Tally | None:
    """The least likely tally, if it is too unlikely. For right code there is one with a chance of at most `level`."""
    _, hits, trials, chances = zip(*tallies, strict=True)
    values = p_values(hits, trials, chances)
    return tallies[values.argmin()] if values.min() < level / len(tallies) else None


def fits(tallies: Iterable[Tally]) -> bool:
    """Whether the draws suit a slip well enough to name it."""
    return surprise(list(tallies), _FITS) is None


@dataclass(frozen=True)
class Budget:
    """What one point of the grid may use: random numbers, draws, and its share of the false alarms."""

    rng: np.random.Generator
    effort: float
    level: float

    def draws(self, usual: int) -> int:
        return ceil(usual * self.effort)


def run(check: Callable[[_Callee, Budget], None], subjects: Sequence[_Callee], seed: int, effort: float) -> None:
    for subject, rng in zip(subjects, np.random.default_rng(seed).spawn(len(subjects)), strict=True):
        check(subject, Budget(rng, effort, FALSE_ALARM / len(subjects)))
