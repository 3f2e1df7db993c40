"""The hypothesis strategies that pyverify's own fuzzer uses, for property tests of Pitman-Yor code."""

from fractions import Fraction

from hypothesis.strategies import SearchStrategy

from pyverify.laws import DOMAIN
from pyverify.points.strategies import compositions, label_vectors, set_partitions, solutions
from pyverify.proofs.pitman_yor.model import alpha, d

__all__ = ["compositions", "label_vectors", "parameters", "set_partitions"]


def parameters() -> SearchStrategy[dict[str, Fraction]]:
    """Keywords for `PitmanYor`, from the whole domain and often from its edges: d = 0, α = 0, α near −d, d near 1."""
    return solutions((alpha, d), DOMAIN).map(lambda values: {"alpha": values[alpha], "d": values[d]})
