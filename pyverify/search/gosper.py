"""Gosper's and Zeilberger's algorithms, on rational functions whose other atoms are parameters.

These are pure functions of term ratios. They know nothing of poles or ranges: what they find is a suggestion, which
the kernel has to check. For a term t in the index k:

    form = NormalForm(holds)
    (index,) = form.of(k).atoms
    certificate = gosper(form.of(t_next) / form.of(t), index)    # R, where t(k) = R(k+1) t(k+1) − R(k) t(k)
    form.term(certificate)

The caller must see that no other atom of a ratio depends on k, as Γ(k) or 2^k would.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from pyverify.algebra.rational import ONE, ZERO, RationalFunction, common_denominator

HIGHEST_DEGREE = 40  # of the polynomial that is solved for, and of a shift between factors: the work is cubic in it


@dataclass(frozen=True)
class Telescoper:
    """Σ weights[i] · multipliers[i](k) · t(k) = R(k+1) t(k+1) − R(k) t(k), where R is the certificate."""

    weights: tuple[RationalFunction, ...]
    certificate: RationalFunction


def shifted(form: RationalFunction, index: int, by: int = 1) -> RationalFunction:
    return form.at(index, RationalFunction.atom(index) + by)


def gosper(ratio: RationalFunction, index: int) -> RationalFunction | None:
    """R with t(k) = R(k+1) t(k+1) − R(k) t(k), given ratio = t(k+1)/t(k); None if none is found."""
    found = telescoper(ratio, [ONE], index)
    return None if found is None else found.certificate


def telescoper(ratio: RationalFunction, multipliers: Sequence[RationalFunction], index: int) -> Telescoper | None:
    """The shortest combination of the multipliers that makes t telescope. Its last weight is 1, and none has k.

    With the multipliers t(n + i, k)/t(n, k), this is Zeilberger's algorithm.
    """
    if ratio.is_zero:
        return None
    common = common_denominator(multipliers)
    if (split := gosper_form(ratio * common / shifted(common, index), index)) is None:
        return None
    a, b, c = split
    b = shifted(b, index, -1)
    targets = [c * multiplier * common for multiplier in multipliers]
    degree = _degree_bound(a, b, max(_degree(target, index) for target in targets), index)
    if degree > HIGHEST_DEGREE:
        return None

    # Solve a(k) x(k+1) − b(k) x(k) = Σ weights · targets. A row is: left side minus right side, x, the weights.
    k, none = RationalFunction.atom(index), [ZERO] * len(targets)
    rows = [[a * (k + 1) ** power - b * k**power, k**power, *none] for power in range(degree + 1)]
    rows += [[-target, ZERO, *none[:place], ONE, *none[place + 1 :]] for place, target in enumerate(targets)]
    pivots: dict[int, list[RationalFunction]] = {}
    for place, row in enumerate(rows, -degree - 1):
        while (pivot := pivots.get(_degree(row[0], index))) is not None:
            scale = _leading(row[0], index) / _leading(pivot[0], index)
            row = [mine if theirs.is_zero else mine - scale * theirs for mine, theirs in zip(row, pivot, strict=True)]
        if not row[0].is_zero:
            pivots[_degree(row[0], index)] = row
        elif place >= 0:
            return Telescoper(tuple(row[2 : 3 + place]), b * row[1] / (c * common))
    return None


def _degree(polynomial: RationalFunction, index: int) -> int:
    degrees = polynomial.numerator.degrees()
    return -1 if polynomial.is_zero else int(degrees[index]) if index < len(degrees) else 0


def _leading(polynomial: RationalFunction, index: int) -> RationalFunction:
    return polynomial.coefficients(index)[-1] / polynomial.bottom


def distance(first: RationalFunction, second: RationalFunction, index: int) -> int | None:
    """The whole h with first(k) = second(k + h), for irreducible polynomials as `factors` gives them."""
    degree = _degree(first, index)
    if degree < 1 or degree != _degree(second, index):
        return None
    (*_, below, top), (*_, other_below, other_top) = first.coefficients(index), second.coefficients(index)
    shift = ((below - other_below) / (degree * top)).constant if top == other_top else None
    if shift is None or shift.denominator != 1 or abs(shift) > HIGHEST_DEGREE:
        return None
    return int(shift) if degree == 1 or shifted(second, index, int(shift)) == first else None


def gosper_form(ratio: RationalFunction, index: int) -> tuple[RationalFunction, ...] | None:
    """Polynomials with ratio = a(k)/b(k) · c(k+1)/c(k), where no factor of a(k) divides b(k + h) for any h ≥ 0."""
    constant, factors = ratio.factors()
    top = [factor for factor, power in factors for _ in range(power)]
    bottom = [factor for factor, power in factors for _ in range(-power)]
    shifts = {(above, below): distance(above, below, index) for above in top for below in bottom}
    c = ONE
    for (above, below), shift in sorted(shifts.items(), key=lambda pair: pair[1] or 0):
        while shift is not None and shift > 0 and above in top and below in bottom:
            top.remove(above)
            bottom.remove(below)
            c = prod((shifted(below, index, step) for step in range(shift)), start=c)
            if _degree(c, index) > HIGHEST_DEGREE:
                return None
    return prod(top, start=ONE * constant), prod(bottom, start=ONE), c


def _degree_bound(a: RationalFunction, b: RationalFunction, target: int, index: int) -> int:
    """The highest degree that x can have if a(k) x(k+1) − b(k) x(k) is to have the target degree; −1 for x = 0."""
    highest = max(_degree(a, index), _degree(b, index))
    if _degree(a - b, index) == highest:
        return max(target - highest, -1)
    bound = target - highest + 1
    gap = _leading(b - a, index) if _degree(a - b, index) == highest - 1 >= 0 else ZERO
    special = (gap / _leading(a, index)).constant
    if special is not None and special.denominator == 1 and special <= HIGHEST_DEGREE:
        bound = max(bound, int(special))
    return max(bound, -1)
