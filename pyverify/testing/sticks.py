"""Functions that draw stick-breaking weights: the share that each break takes must have its Beta law."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.stats import beta

from pyverify.laws import PitmanYor
from pyverify.testing import slips
from pyverify.testing.subjects import Subject
from pyverify.testing.trials import TELLING_DRAWS, Budget, Tally, fits, surprise

__tracebackhide__ = True

STAGES = {1: 2000, 2: 4000, 6: 10_000, 20: 500}  # from a number of weights to a number of draws
_TELLING_BREAKS = 3  # in each draw of the sample that tells the slips apart
_QUANTILES = np.array([0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99])  # the median is in the middle

# Rounding hides what is left of a stick that is nearly used up, and how near a share is to 0 or 1. A break is
# independent of the earlier ones, so to leave it out on their account biases nothing.
_SHORTEST_STICK, _SMALLEST_SHARE, _LARGEST_SHARE, _ROUNDING = 1e-3, 1e-12, 0.99, 1e-5


def check_sticks(subject: Subject, budget: Budget) -> None:
    for m, draws in STAGES.items():
        weights = _sample(subject, budget, m, draws)
        if worst := surprise(list(tallies(subject.law, weights)), budget.level / len(STAGES)):
            raise subject.failure(m, f"draws from the wrong law; {worst}", _slip(subject, budget, weights))


def _sample(subject: Subject, budget: Budget, m: int, draws: int) -> Any:
    weights = np.array([subject.numbers(m, m, rng=budget.rng) for _ in range(budget.draws(draws))])
    if len(impossible := weights[(weights.min(axis=1) < -_ROUNDING) | (weights.sum(axis=1) > 1 + _ROUNDING)]):
        problem = f"returned {impossible[0].tolist()}: expected weights from 0 up, with a sum of at most 1"
        are_shares = weights.min() >= 0 and weights.max() <= 1
        cause = "may be the shares: is each multiplied by what is left of the stick?" if are_shares else None
        raise subject.failure(m, problem, cause)
    return weights


def tallies(law: PitmanYor, weights: Any) -> Iterator[Tally]:
    """How often each share falls below some of its quantiles: in all draws, and in those with a small share before."""
    left = np.ones(len(weights))
    groups = {"": left > 0}
    for j, weight in enumerate(weights.T, 1):
        shape = [float(parameter) for parameter in law.stick_shape(j)]
        cuts = beta.ppf(_QUANTILES, *shape).clip(_SMALLEST_SHARE, _LARGEST_SHARE)
        below = weight[:, None] <= left[:, None] * cuts
        for condition, chosen in groups.items():
            seen = below[chosen & (left > _SHORTEST_STICK)]
            for cut, hits, chance in zip(cuts, seen.sum(axis=0), beta.cdf(cuts, *shape), strict=True):
                event = f"chance that break {j} takes at most {cut:.3g} of what is left{condition}"
                yield Tally(event, int(hits), len(seen), float(chance))
        groups = {"": groups[""], f", after a small break {j}": below[:, len(cuts) // 2]}
        left = left - weight


def _slip(subject: Subject, budget: Budget, weights: Any) -> str | None:
    if np.allclose(weights.sum(axis=1), 1):
        return "matches weights that always sum to 1: is the stick truncated, or are they normalised?"

    def fitting(subject: Subject) -> dict[str | None, bool]:
        sample = _sample(subject, budget, _TELLING_BREAKS, TELLING_DRAWS)
        return {cause: fits(tallies(wrong, sample)) for cause, wrong in slips.wrong_laws(subject.law).items()}

    return subject.slip(fitting)
