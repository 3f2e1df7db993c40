"""The hypothesis strategies that pyverify's own fuzzer uses, for property tests of Pitman-Yor code."""

from fractions import Fraction

from hypothesis.strategies import SearchStrategy

from pyverify.language.records import Row
from pyverify.laws import DOMAIN
from pyverify.points.strategies import label_vectors, members, solutions
from pyverify.proofs.pitman_yor.model import alpha, d
from pyverify.theories.families import Compositions, Partitions

__all__ = ["compositions", "label_vectors", "parameters", "set_partitions"]


def compositions(*, min_items: int = 1, max_items: int = 20, max_blocks: int | None = None) -> SearchStrategy[Row]:
    """Tuples of block sizes, each at least 1, that add up to between `min_items` and `max_items`."""
    return members(Compositions, min_items, max_items, max_blocks)


def set_partitions(*, min_items: int = 1, max_items: int = 20, max_blocks: int | None = None) -> SearchStrategy[Row]:
    """Partitions, each as its items' block numbers: 1, 2, ... in order of appearance."""
    return members(Partitions, min_items, max_items, max_blocks)


def parameters() -> SearchStrategy[dict[str, Fraction]]:
    """Keywords for `PitmanYor`, from the whole domain and often from its edges: d = 0, α = 0, α near −d, d near 1."""
    return solutions((alpha, d), DOMAIN).map(lambda values: {"alpha": values[alpha], "d": values[d]})
