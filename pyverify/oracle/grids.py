"""The parameters at which code is tested, and reference values are given, unless others are asked for."""

from collections.abc import Iterable, Mapping
from typing import Any

Parameters = Iterable[Mapping[str, Any]]


def _grid(*points: tuple[float, float]) -> Parameters:
    return tuple({"alpha": alpha, "d": d} for alpha, d in points)


# The interior comes first: there a slip gives wrong values, which name it, where at an edge it may just crash.
GRID = _grid((1.5, 0.25), (3, 0), (0.5, 0.75), (0, 0.5), (-0.25, 0.5))
# A sampler that breaks sticks may need very many of them beyond d = 1/3.
SAMPLER_GRID = _grid((1.5, 0.25), (3, 0), (0, 0.3125), (-0.125, 0.25))
