"""Linear algebra over rational functions: which multiples of some equations add up to another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import tee
from random import Random

from pyverify.algebra.rational import ONE, ZERO, RationalFunction, common_denominator

_WIDE = 2**20  # a range of values in which a random one is no root

Vector = Mapping[Hashable, RationalFunction]  # with no entry that is zero


def combination(target: Vector, rows: Iterable[Vector]) -> dict[int, RationalFunction] | None:
    """Weights, by the place of their row, with which the rows add up to the target. Earlier rows are preferred."""
    pivots: list[tuple[Hashable, Vector, Vector]] = []
    weights: Vector = {}
    for place, row in enumerate(rows):
        if not target:
            break
        origin: Vector = {place: ONE}
        for key, pivot, its_origin in pivots:
            if key in row:
                scale = -row[key] / pivot[key]
                row, origin = _added(row, scale, pivot), _added(origin, scale, its_origin)
        if row:
            pivots.append((key := next(iter(row)), row, origin))
            if key in target:
                scale = target[key] / row[key]
                target, weights = _added(target, -scale, row), _added(weights, scale, origin)
    return None if target else {place: weight for place, weight in weights.items() if isinstance(place, int)}


def sparse_combination(target: Vector, rows: Iterable[Vector]) -> dict[int, RationalFunction] | None:
    """The same for many rows. Those that are needed are first found at one point, where the entries are numbers."""
    searched, rows = tee(rows)
    needed = combination(_at_a_point(target), map(_at_a_point, searched))
    if needed is None:
        return None
    return combination(target, (row if place in needed else {} for place, row in enumerate(rows)))


def _at_a_point(vector: Vector) -> Vector:
    found = {}
    for key, entry in vector.items():
        for atom in entry.atoms:
            entry = entry.at(atom, RationalFunction.of(Random(atom).randrange(_WIDE)))
        found[key] = entry
    return {key: entry for key, entry in found.items() if not entry.is_zero}


def _added(vector: Vector, scale: RationalFunction, other: Vector) -> Vector:
    total = {**vector, **{key: vector.get(key, ZERO) + scale * entry for key, entry in other.items()}}
    return {key: entry for key, entry in total.items() if not entry.is_zero}


def as_vectors(forms: Sequence[RationalFunction], is_unknown: Callable[[int], bool]) -> list[Vector]:
    """Over a common denominator, the coefficient of each product of unknown atoms. The empty product is `()`."""
    common = common_denominator(forms)
    vectors: list[Vector] = []
    for form in forms:
        vector: defaultdict[Hashable, RationalFunction] = defaultdict(lambda: ZERO)
        for constant, powers in (form * common).monomials():
            unknown = tuple(sorted((atom, power) for atom, power in powers.items() if is_unknown(atom)))
            known = {atom: power for atom, power in powers.items() if not is_unknown(atom)}
            vector[unknown] += constant * RationalFunction.monomial(known)
        vectors.append(dict(vector))
    return vectors
