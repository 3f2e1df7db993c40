"""Functions that draw a partition, or move one, held against the exact law from the fewest items up."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from pyverify.evaluate.domains import Row
from pyverify.testing import slips
from pyverify.testing.events import features, flows, frequencies, partition_chances
from pyverify.testing.subjects import Subject
from pyverify.testing.trials import TELLING_DRAWS, Budget, Tally, fits, surprise
from pyverify.theories.families import Partitions

__tracebackhide__ = True

# From a number of items to a number of draws.
SAMPLER_STAGES = {1: 10, 2: 1000, 3: 1500, 4: 4000, 8: 7000, 24: 800}
GIBBS_STAGES = {2: 2000, 3: 3000, 4: 3000, 6: 3000}
_TELLING_ITEMS, _TELLING_MOVED = 4, 3  # in each draw, and each move, of the sample that tells the slips apart


def check_sampler(subject: Subject, budget: Budget) -> None:
    for n, draws in SAMPLER_STAGES.items():
        sample = _sample(subject, budget, n, draws)
        tallies = [tally for feature in features(subject.law, n) for tally in frequencies(feature, sample)]
        if worst := surprise(tallies, budget.level / len(SAMPLER_STAGES)):
            raise subject.failure(
                n, f"draws from the wrong law; {worst}", subject.slip(partial(_sampler_slips, budget=budget))
            )


def check_gibbs_kernel(subject: Subject, budget: Budget) -> None:
    for n, draws in GIBBS_STAGES.items():
        moves = _moves(subject, budget, n, draws)
        sample, tallies = Counter(after for _, after in moves.elements()), []
        for feature in features(subject.law, n):
            tallies += [*frequencies(feature, sample), *flows(feature, moves)]
        if worst := surprise(tallies, budget.level / len(GIBBS_STAGES)):
            raise subject.failure(
                f"{n} labels", f"changes the law; {worst}", subject.slip(partial(_gibbs_slips, budget=budget))
            )


def _sample(subject: Subject, budget: Budget, n: int, draws: int) -> Counter[Row]:
    return Counter(subject.partition(n, n, rng=budget.rng) for _ in range(budget.draws(draws)))


def _moves(subject: Subject, budget: Budget, n: int, draws: int) -> Counter[tuple[Row, Row]]:
    """One move from each of many independent starts that have the exact law. The labels passed start at 0."""
    chances = partition_chances(subject.law, n)
    starts = budget.rng.multinomial(budget.draws(draws), list(chances.values()))
    return Counter(
        (start, subject.partition(tuple(block - 1 for block in start), n, rng=budget.rng))
        for start, times in zip(chances, starts, strict=True)
        for _ in range(times)
    )


def _sampler_slips(subject: Subject, budget: Budget) -> dict[str | None, bool]:
    sample = _sample(subject, budget, _TELLING_ITEMS, TELLING_DRAWS)
    return {
        cause: _suits(
            sample, {partition: slips.seated(partition, seating) for partition in Partitions.members(_TELLING_ITEMS)}
        )
        for cause, seating in slips.wrong_seatings(subject.law).items()
    }


def _gibbs_slips(subject: Subject, budget: Budget) -> dict[str | None, bool]:
    moves, start = (
        _moves(subject, budget, _TELLING_MOVED, TELLING_DRAWS),
        partition_chances(subject.law, _TELLING_MOVED),
    )
    return {
        cause: any(_suits(moves, chances) for chances in slips.moves(start, reseating))
        for cause, reseating in slips.wrong_reseatings(subject.law).items()
    }


def _suits(sample: Counter[Any], chances: Mapping[Any, float]) -> bool:
    return fits(Tally("", sample[outcome], sample.total(), chance) for outcome, chance in chances.items())
