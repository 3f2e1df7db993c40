"""Common mistakes, as wrong formulas to hold against a failure. They only word the message; they decide nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from math import exp, log, prod

from pyverify.errors import InputError
from pyverify.evaluate.domains import Row, partition_with, partitions_of_shape
from pyverify.laws import PitmanYor, log_of

Seating = Callable[[Sequence[int]], list[float]]  # from the sizes of the tables to weights, the new table last
Reseating = Callable[[Row, int], list[float]]  # the same from a partition and the item that moves, counted from 0
_BySizes = Callable[[list[int], int], list[float]]  # or from the sizes without that item, and the table that it left


def wrong_laws(law: PitmanYor) -> dict[str | None, PitmanYor]:
    """Pitman-Yor laws with the wrong parameters. Here and below, None is the key of what is right."""
    wrong: dict[str | None, PitmanYor] = {None: law}
    alpha, d = law.alpha, law.d
    for cause, (wrong_alpha, wrong_d) in {
        "matches alpha − d: are the sticks counted from zero?": (alpha - d, d),
        "matches alpha + d: is one table or stick too many counted?": (alpha + d, d),
        "matches d = 0: is the discount ignored?": (alpha, Fraction(0)),
        "matches alpha = 1: is the concentration ignored?": (Fraction(1), d),
        "matches 1/alpha: is the concentration inverted?": (1 / alpha if alpha else alpha, d),
        "matches −alpha: is its sign lost?": (-alpha, d),
        "matches alpha and d exchanged: are they passed in the wrong order?": (d, alpha),
    }.items():
        with suppress(InputError):
            wrong[cause] = PitmanYor(alpha=wrong_alpha, d=wrong_d)
    return wrong


def _seating_of(law: PitmanYor) -> Seating:
    chances = cache(lambda sizes: [float(chance) for chance in law.next_seat(sizes=sizes)])
    return lambda sizes: chances(tuple(sizes))


def wrong_seatings(law: PitmanYor) -> dict[str | None, Seating]:
    alpha, d = float(law.alpha), float(law.d)

    def seating(shift: float, per_table: float) -> Seating:
        return lambda sizes: [*(size + shift for size in sizes), alpha + per_table * len(sizes)]

    seatings = {cause: _seating_of(wrong) for cause, wrong in wrong_laws(law).items()}
    seatings["matches tables weighted by size + 1: is a table's weight its size plus one?"] = seating(1 - d, d)
    seatings["matches tables weighted by their size: is d subtracted from it?"] = seating(0, d)
    seatings["matches tables weighted by size + d: is the sign of d right?"] = seating(d, d)
    if alpha > 0:
        seatings["matches a new table weighted by alpha alone: is k·d added to it?"] = seating(-d, 0)
    return seatings


def seated(partition: Row, seating: Seating) -> float:
    """The chance that customers who come one by one form this partition."""
    chance = 1.0
    for customer in range(1, len(partition)):
        weights = seating(list(Counter(partition[:customer]).values()))
        chance *= weights[partition[customer] - 1] / sum(weights)
    return chance


def _log_of_seated(seating: Seating) -> Callable[[Row], float]:
    return lambda sizes: log(seated(partition_with(sizes), seating))


def wrong_log_probabilities(law: PitmanYor) -> dict[str | None, Callable[[Row], float]]:
    alpha, d = float(law.alpha), float(law.d)

    def right(sizes: Row) -> float:
        return log_of(law.partition_probability(sizes=sizes))

    def summed(sizes: Row) -> float:
        blocks = [prod(item - d for item in range(1, size)) for size in sizes]
        return right(sizes) + log(sum(blocks) / prod(blocks))

    return {
        "matches the probability itself: is the logarithm missing?": lambda sizes: exp(right(sizes)),
        "matches minus the log probability: is the sign right?": lambda sizes: -right(sizes),
        "matches a logarithm to base 2: it should be natural.": lambda sizes: right(sizes) / log(2),
        "matches a logarithm to base 10: it should be natural.": lambda sizes: right(sizes) / log(10),
        "matches a sum over the blocks: is there a sum where a product belongs?": summed,
        "matches all partitions with these sizes together: is there a multinomial factor too many?": lambda sizes: (
            right(sizes) + log(partitions_of_shape(sizes))
        ),
        "matches (alpha)_(n−1) in the denominator: it should be (alpha + 1)_(n−1).": lambda sizes: (
            right(sizes) + log((alpha + sum(sizes) - 1) / alpha)
        ),
        **{cause: _log_of_seated(seating) for cause, seating in wrong_seatings(law).items()},
    }


def _reseating(seating: Seating) -> _BySizes:
    def weights(sizes: list[int], left: int) -> list[float]:
        occupied = iter(seating([size for size in sizes if size]))
        return [next(occupied) if size else 0 for size in [*sizes, 1]]

    return weights


def wrong_reseatings(law: PitmanYor) -> dict[str | None, Reseating]:
    seating, d = _seating_of(law), float(law.d)
    right = _reseating(seating)

    def twice(sizes: list[int], left: int) -> list[float]:
        *tables, new = right(sizes, left)
        return [*tables, new if sizes[left] else 2 * new]

    def kept(sizes: list[int], left: int) -> list[float]:
        return seating([size or 1 for size in sizes])

    def counted(sizes: list[int], left: int) -> list[float]:
        return [*(max(size - d, 0) for size in sizes), float(law.alpha) + len(sizes) * d]

    wrong: dict[str | None, _BySizes] = {
        "matches a lone customer's own table offered besides a new one: is a singleton table counted twice?": twice,
        "matches a lone customer's own table kept with its weight: is a singleton table counted twice?": kept,
        "matches an empty table counted in k: is a table dropped when its count reaches zero?": counted,
        **{cause: _reseating(seating) for cause, seating in wrong_seatings(law).items()},
    }
    return {cause: partial(_by_sizes, weights) for cause, weights in wrong.items()}


def _by_sizes(weights: _BySizes, partition: Row, item: int) -> list[float]:
    left = partition[item] - 1
    return weights([size - (table == left) for table, size in enumerate(Counter(partition).values())], left)


def wrong_mixture_reseatings(law: PitmanYor, log_likelihood: Callable[[Row], float]) -> dict[str | None, Reseating]:
    """A wrong prior weight with the right predictive density, or the right weight with a wrong density."""

    def of(block: Iterable[int]) -> float:
        return log_likelihood(items) if (items := tuple(sorted(block))) else 0

    def right(others: list[int], item: int, is_own: bool) -> float:
        return of([*others, item]) - of(others)

    def reseating(prior: Reseating, density: Callable[[list[int], int, bool], float]) -> Reseating:
        def weights(partition: Row, item: int) -> list[float]:
            logs = [
                density(
                    [i for i, own in enumerate(partition) if own == table and i != item], item, table == partition[item]
                )
                for table in range(1, max(partition) + 2)
            ]
            return [weight * exp(log - max(logs)) for weight, log in zip(prior(partition, item), logs, strict=True)]

        return weights

    densities: dict[str, Callable[[list[int], int, bool], float]] = {
        "matches an item's own datum left in its table's statistics: is it taken out first?": (
            lambda others, item, is_own: right([*others, item] if is_own else others, item, is_own)
        ),
        "matches a new table weighted without the likelihood: is the prior predictive missing?": (
            lambda others, item, is_own: right(others, item, is_own) if others else 0
        ),
        "matches a table's joint likelihood: is it divided by that of the table without the item?": (
            lambda others, item, _: of([*others, item])
        ),
        "matches the prior alone: are the data ignored?": lambda *_: 0,
    }
    priors = wrong_reseatings(law)
    return {
        **{cause: reseating(priors[None], density) for cause, density in densities.items()},
        **{cause: reseating(prior, right) for cause, prior in priors.items()},
    }
