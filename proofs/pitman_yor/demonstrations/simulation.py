"""Seeded simulations. Each takes its laws from the model and the seating rule, by evaluating them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from random import Random

import numpy as np

from pyverify.laws import PitmanYor
from pyverify.proofs.pitman_yor.model import sticks
from pyverify.report.demonstration import value

Labels = tuple[int, ...]
SEED = 0


def stick_labels(samples: int, items: int, breaks: int, **parameters: Fraction) -> list[list[int]]:
    """For each of some sticks, the pieces that its items fall on; 0 for an item beyond the last break."""
    random, labels = np.random.default_rng(SEED), np.zeros((samples, items), int)
    for j in range(1, breaks + 1):
        waiting = np.flatnonzero((labels == 0).any(axis=1))
        if not waiting.size:
            break
        p, q = (float(value(shape, j=j, **parameters)) for shape in sticks.parts[-1].parts)
        stops = random.random((waiting.size, items)) < random.beta(p, q, (waiting.size, 1))
        labels[waiting] += j * (stops & (labels[waiting] == 0))
    return [row.tolist() for row in labels]


@cache
def seat_chances(tables: Labels, alpha: Fraction, d: Fraction) -> list[float]:
    """Where the next customer sits, given the earlier ones' tables. The new table comes last."""
    return list(map(float, PitmanYor(alpha=alpha, d=d).next_seat(labels=tables)))


def sequences(length: int, chances: Callable[[Labels], Sequence[float]], seed: int = SEED) -> Iterator[Labels]:
    """Endless sequences of choices 1, 2, ..., each made with the chances that the earlier ones give."""
    random = Random(seed)
    while True:
        drawn: Labels = ()
        for _ in range(length):
            weights = chances(drawn)
            drawn += (*random.choices(range(1, len(weights) + 1), weights),)
        yield drawn
