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
# A slip in the likelihood shows best where tables are few.
MIXTURE_GRID = _grid((0.5, 0.25), (0.5, 0), (3, 0), (0, 0.5), (-0.25, 0.5))
# For a function with no parameter d.
DIRICHLET_GRID = _grid((1.5, 0), (0.5, 0), (3, 0))
# For an update of alpha, smallest first. No rate is 1, which would be its own scale.
UPDATE_GRID = tuple(
    {"n": n, "k": k, "shape": shape, "rate": rate}
    for n, k, shape, rate in [
        (2, 1, 2.0, 3.0),
        (3, 3, 1.0, 0.5),
        (10, 2, 0.5, 0.25),
        (30, 8, 3.0, 2.0),
        (200, 15, 2.0, 0.5),
    ]
)
