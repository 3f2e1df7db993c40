"""Functions that draw a partition, held against the exact law from the fewest items up."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from itertools import permutations
from statistics import fmean

from pyverify.evaluate.domains import Row, pattern
from pyverify.testing import slips
from pyverify.testing.events import features, frequencies
from pyverify.testing.subjects import Subject
from pyverify.testing.trials import TELLING_DRAWS, Budget, Tally, fits, surprise
from pyverify.theories.families import Partitions

__tracebackhide__ = True

# From a number of items to a number of draws.
SAMPLER_STAGES = {1: 10, 2: 1000, 3: 1500, 4: 4000, 8: 7000, 24: 800}
_TELLING_ITEMS = 4  # in each draw of the sample that tells the slips apart


def check_sampler(subject: Subject, budget: Budget) -> None:
    for n, draws in SAMPLER_STAGES.items():
        sample = _sample(subject, budget, n, draws)
        tallies = [tally for feature in features(subject.law, n) for tally in frequencies(feature, sample)]
        if worst := surprise(tallies, budget.level / len(SAMPLER_STAGES)):
            raise subject.failure(
                n, f"draws from the wrong law; {worst}", subject.slip(partial(_sampler_slips, budget=budget))
            )


def _sample(subject: Subject, budget: Budget, n: int, draws: int) -> Counter[Row]:
    return Counter(subject.partition(n, n, rng=budget.rng) for _ in range(budget.draws(draws)))


def _sampler_slips(subject: Subject, budget: Budget) -> dict[str | None, bool]:
    sample, found = _sample(subject, budget, _TELLING_ITEMS, TELLING_DRAWS), {}
    orders = list(permutations(range(_TELLING_ITEMS)))
    for cause, seating in slips.wrong_seatings(subject.law).items():
        in_turn = {labels: slips.seated(labels, seating) for labels in Partitions.members(_TELLING_ITEMS)}
        shuffled = {
            labels: fmean(in_turn[pattern(labels[item] for item in order)] for order in orders) for labels in in_turn
        }
        found[cause] = _suits(sample, in_turn) or _suits(sample, shuffled)
    return found


def _suits(sample: Counter[Row], chances: Mapping[Row, float]) -> bool:
    return fits(Tally("", sample[outcome], sample.total(), chance) for outcome, chance in chances.items())
