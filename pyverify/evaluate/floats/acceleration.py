"""Infinite series by Levin's u-transform, which copes with terms that fall as slowly as k^(-10/9)."""

from collections.abc import Callable
from itertools import accumulate
from math import comb

from mpmath import mp, mpf

from pyverify.evaluate.errors import OutOfReach

_LENGTHS = (5, 7, 10, 16, 24, 34, 46, 60, 80)
_ZEROS = 40  # after so many zeros in a row, a series is taken to have ended


def series(term: Callable[[int], mpf], tolerance: mpf) -> mpf:
    """term(0) + term(1) + ..."""
    terms: list[mpf] = []
    for length in _LENGTHS:
        terms += [mpf(term(index)) for index in range(len(terms), length)]
        if any(terms) and not any(terms[-_ZEROS:]):
            return mp.fsum(terms)
        first = max((index + 1 for index, value in enumerate(terms) if not value), default=0)
        run = terms[first:]
        if len(run) < _LENGTHS[0]:
            continue
        try:
            rough, fine = _levin(run[:-2]), _levin(run)
        except ZeroDivisionError:
            continue
        if abs(fine - rough) <= tolerance * max(abs(fine), abs(run[0])) and _looks_convergent(run, fine, tolerance):
            return mp.fsum(terms[:first]) + fine
    raise OutOfReach("a series did not settle")


def _levin(terms: list[mpf]) -> mpf:
    order = len(terms) - 1
    weights = [(-1) ** j * comb(order, j) * (j + 1) ** (order - 2) / value for j, value in enumerate(terms)]
    return mp.fdot(weights, accumulate(terms)) / mp.fsum(weights)


def _looks_convergent(terms: list[mpf], total: mpf, tolerance: mpf) -> bool:
    """The transform gives divergent series a value too, but then a tail of the wrong sign or too large a size."""
    tail = total - mp.fsum(terms)
    if terms[-1] * terms[-2] < 0:
        return bool(abs(terms[-1]) < abs(terms[-2]))
    return bool(tail * terms[-1] > 0 or abs(tail) + abs(terms[-1]) <= tolerance * abs(total))
