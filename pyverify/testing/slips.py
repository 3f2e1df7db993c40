"""Common mistakes, as wrong formulas to hold against a failure. They only word the message; they decide nothing."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from math import exp, log, prod

from pyverify.errors import InputError
from pyverify.evaluate.domains import Row, partition_with, partitions_of_shape, pattern
from pyverify.laws import PitmanYor, log_of

Seating = Callable[[Sequence[int]], list[float]]  # from the sizes of the tables to weights, the new table last
Reseating = Callable[[list[int], int], list[float]]  # the same for one who has left a table, which may now be empty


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


def _reseating(seating: Seating) -> Reseating:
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

    return {
        "matches a lone customer's own table offered besides a new one: is a singleton table counted twice?": twice,
        "matches a lone customer's own table kept with its weight: is a singleton table counted twice?": kept,
        "matches an empty table counted in k: is a table dropped when its count reaches zero?": counted,
        **{cause: _reseating(seating) for cause, seating in wrong_seatings(law).items()},
    }


def moves(start: Mapping[Row, float], reseating: Reseating) -> Iterator[dict[tuple[Row, Row], float]]:
    """Laws of a partition before and after moving each customer in turn, one at random, the first, or the last."""

    def moved(law: Mapping[tuple[Row, Row], float], customers: Sequence[int]) -> dict[tuple[Row, Row], float]:
        after = dict.fromkeys(product(start, start), 0.0)
        for ((first, partition), chance), customer in product(law.items(), customers):
            left = partition[customer] - 1
            weights = reseating(
                [size - (table == left) for table, size in enumerate(Counter(partition).values())], left
            )
            for table, weight in enumerate(weights, 1):
                labels = (*partition[:customer], table, *partition[customer + 1 :])
                after[first, pattern(labels)] += chance * weight / sum(weights) / len(customers)
        return after

    customers = range(len(next(iter(start))))
    unmoved = {(partition, partition): chance for partition, chance in start.items()}
    yield reduce(lambda law, customer: moved(law, [customer]), customers, unmoved)
    yield from (moved(unmoved, some) for some in (customers, customers[:1], customers[-1:]))
