"""Functions that move a partition, held against the law that they must keep: the prior, or a mixture's posterior."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from typing import Any

import numpy as np
from scipy.special import xlogy

from pyverify.errors import InputError
from pyverify.evaluate.domains import Row, pattern
from pyverify.laws import PitmanYor
from pyverify.oracle.posterior import Likelihood, Posterior
from pyverify.testing import slips
from pyverify.testing.events import Feature, features, flows, frequencies, partition_chances, posterior_features
from pyverify.testing.subjects import Subject
from pyverify.testing.trials import TELLING_DRAWS, Budget, Tally, fits, surprise

__tracebackhide__ = True

Moves = Counter[tuple[Row, Row]]  # how often each partition went to each

GIBBS_STAGES = {2: 2000, 3: 3000, 4: 3000, 6: 3000}  # from a number of items to a number of moves
# A subtle slip shows at any point of the grid, and one at an edge is gross. So the first two points get more moves.
MIXTURE_MOVES, EDGE_MOVES = 10_000, 2000
_PILOT_MOVES, _MOST_PATIENCE = 200, 3  # a kernel that seldom changes anything gets up to three times as many
_TELLING_ITEMS = 3  # in the sample that tells the slips of a prior's kernel apart
_MOST_TOLD = 6  # items up to which a mixture's slips are told apart: 203 partitions
_CERTAIN = 0.99  # beyond this chance of one partition, hardly any move starts or ends elsewhere
_STILL = "never changed the partition in {:,} moves, so it would keep any law"


def check_gibbs_kernel(subject: Subject, budget: Budget) -> None:
    every: Moves = Counter()
    for n, draws in GIBBS_STAGES.items():
        every += (moves := _moves(subject, budget, partition_chances(subject.law, n), draws))
        if worst := surprise(_tallies(features(subject.law, n), moves), budget.level / len(GIBBS_STAGES)):
            cause = subject.slip(partial(_gibbs_slips, budget=budget))
            raise subject.failure(f"{n} labels", f"changes the law; {worst}", cause)
    if not _changes(every):
        raise subject.failure("labels", _STILL.format(every.total()))


class Mixture:
    """The posterior of the user's fixed data, at each point of the grid."""

    def __init__(self, subjects: Sequence[Subject], log_likelihood: Likelihood, items: int) -> None:
        self._items, self._log_likelihood = items, cache(log_likelihood)
        self._posterior: Callable[[PitmanYor], Posterior] = cache(
            lambda law: law.posterior(items, log_likelihood=self._log_likelihood)
        )
        if all(self._is_certain(subject.law) for subject in subjects):
            chance, labels = max((chance, labels) for labels, chance in self._posterior(subjects[0].law).items())
            raise InputError(
                f"these data leave no doubt: the labels {[label - 1 for label in labels]} have the chance "
                f"{chance:.4g}, so a wrong kernel would stay there too. Choose data whose groups overlap"
            )

    def _is_certain(self, law: PitmanYor) -> bool:
        return bool(max(self._posterior(law).values()) > _CERTAIN)

    def check(self, subject: Subject, budget: Budget) -> None:
        posterior, shown = self._posterior(subject.law), f"{self._items} labels"
        pilot = _moves(subject, budget, posterior, _PILOT_MOVES)
        patience = min(_MOST_PATIENCE, pilot.total() / (1 + _changes(pilot)))
        usual = MIXTURE_MOVES if subject.law in subject.grid[:2] else EDGE_MOVES
        moves = _moves(subject, budget, posterior, round(usual * patience))
        if worst := surprise(_tallies(posterior_features(posterior), moves), budget.level):
            cause = self._slip(subject, budget, moves) if self._items <= _MOST_TOLD else None
            raise subject.failure(shown, f"changes the posterior; {worst}", cause or _drift(moves))
        if not _changes(moves) and not self._is_certain(subject.law):
            raise subject.failure(shown, _STILL.format(moves.total()))

    def _slip(self, subject: Subject, budget: Budget, moves: Moves) -> str | None:
        def fitting(other: Subject) -> dict[str | None, bool]:
            start, wrong = self._posterior(other.law), slips.wrong_mixture_reseatings(other.law, self._log_likelihood)
            del wrong[None]  # a subtler test than this one has ruled it out
            return _fitting(wrong, start, moves if other is subject else _moves(other, budget, start, TELLING_DRAWS))

        return subject.slip(fitting)


def _moves(subject: Subject, budget: Budget, chances: Mapping[Row, float], draws: int) -> Moves:
    """One move from each of many independent starts that have the exact law. The labels passed start at 0."""
    starts = budget.rng.multinomial(budget.draws(draws), list(chances.values()))
    return Counter(
        (start, subject.partition(tuple(block - 1 for block in start), len(start), rng=budget.rng))
        for start, times in zip(chances, starts, strict=True)
        for _ in range(times)
    )


def _changes(moves: Moves) -> int:
    return sum(times for (before, after), times in moves.items() if before != after)


def _tallies(counted: list[Feature], moves: Moves) -> list[Tally]:
    sample = Counter(after for _, after in moves.elements())
    return [tally for feature in counted for tally in (*frequencies(feature, sample), *flows(feature, moves))]


def _gibbs_slips(subject: Subject, budget: Budget) -> dict[str | None, bool]:
    start = partition_chances(subject.law, _TELLING_ITEMS)
    return _fitting(slips.wrong_reseatings(subject.law), start, _moves(subject, budget, start, TELLING_DRAWS))


def _fitting(
    wrong: Mapping[str | None, slips.Reseating], start: Mapping[Row, float], moves: Moves
) -> dict[str | None, bool]:
    """For each wrong way to reseat a customer, the likeliest first, whether the moves could be its own."""
    places = {partition: place for place, partition in enumerate(start)}
    seen = np.zeros((len(places), len(places)), int)
    for (before, after), times in moves.items():
        seen[places[before], places[after]] = times
    blocks = np.eye(max(map(max, places)), dtype=int)[[max(partition) - 1 for partition in places]]

    def suits(seen: Any, expected: Any) -> bool:
        starts = seen.sum(axis=1, keepdims=True)
        chances = (expected / np.maximum(starts, 1)).clip(0, 1)
        return fits(map(partial(Tally, ""), seen.flat, starts.repeat(len(seen)), chances.flat))

    def log_likelihood(chances: Any) -> float:
        return float(xlogy(seen, chances).sum())

    best = {}
    for cause, reseating in wrong.items():
        with suppress(Exception):  # a slip may have no value, or ask the user's likelihood what it cannot answer
            best[cause] = max(_scans(places, reseating), key=log_likelihood)
    found = {}
    for cause in sorted(best, key=lambda cause: -log_likelihood(best[cause])):
        expected = best[cause] * seen.sum(axis=1, keepdims=True)
        # Most pairs of partitions are rare, so the moves are also pooled by their numbers of blocks.
        found[cause] = suits(seen, expected) and suits(blocks.T @ seen @ blocks, blocks.T @ expected @ blocks)
    return found


def _scans(places: Mapping[Row, int], reseating: slips.Reseating) -> Iterator[Any]:
    """The transition matrices of the usual scans: a sweep in order or shuffled, and one customer or several."""
    items = len(next(iter(places)))
    singly = np.zeros((items, len(places), len(places)))
    for partition, place in places.items():
        for item in range(items):
            weights = reseating(partition, item)
            for table, weight in enumerate(weights, 1):
                after = pattern((*partition[:item], table, *partition[item + 1 :]))
                singly[item, place, places[after]] += weight / sum(weights)

    @cache
    def shuffled(left: frozenset[int]) -> Any:
        return np.mean([singly[item] @ shuffled(left - {item}) for item in left], 0) if left else np.eye(len(places))

    at_random = singly.mean(axis=0)
    yield from (reduce(np.matmul, singly), at_random, singly[0], singly[-1])
    yield from (shuffled(frozenset(range(items))), np.linalg.matrix_power(at_random, items))


def _drift(moves: Moves) -> str | None:
    """Which way the number of blocks goes, for a kernel that is no plain Gibbs scan."""
    up, down = (
        sum(times for (before, after), times in moves.items() if sign * (max(after) - max(before)) > 0)
        for sign in (1, -1)
    )
    if fits([Tally("", up, up + down, 1 / 2)]):
        return None
    if all(_is_split(before, after) or _is_split(after, before) for before, after in moves):
        moved = "splits more often than it merges" if up > down else "merges more often than it splits"
        return f"{moved} ({up} and {down}): are the chances of the proposal and its reverse both in the ratio?"
    return f"makes too {'many' if up > down else 'few'} blocks: is the weight of a new table right?"


def _is_split(whole: Row, parts: Row) -> bool:
    """Whether the second partition is the first with at most one block cut in two."""
    return len(set(zip(whole, parts, strict=True))) == max(parts) <= max(whole) + 1
