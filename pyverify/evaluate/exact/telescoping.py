"""Tails of hypergeometric series, from the ratio of neighbouring terms alone.

A certificate R with R(t) - ratio(t) R(t + 1) = 1 makes R(t) term(t) the tail from t, once that is shown to tend to 0.
Convergence is locally uniform in the parameters, so an identity of forms holds at every point where the terms exist.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from flint import fmpq

from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.exact.atoms import INDEX_SYMBOLS, constant_part
from pyverify.evaluate.exact.forms import (
    Factor,
    Form,
    Linear,
    Quantity,
    coefficients,
    product,
    quotient,
    raised,
    separated,
    slots_in,
    substitute,
    symbol,
    tidy,
    total,
)
from pyverify.evaluate.exact.rationals import simplest
from pyverify.evaluate.exact.regions import NEGATIVE, NONZERO, POSITIVE, ZERO, Region

_LARGEST_DEGREE = 60
_HIGHEST_POWER = 5_000  # of one factor of a term ratio


def shifted(value: Quantity, slot: int, steps: int = 1) -> Quantity:
    return substitute(value, slot, symbol(slot) + steps) if steps else value


def term_ratio(term: Quantity, slot: int) -> Quantity:
    return _ratio(separated(term, 1 << slot)[1], slot)


@lru_cache(maxsize=1 << 11)
def _ratio(varying: Quantity, slot: int) -> Quantity:
    return rational_in(quotient(shifted(varying, slot), varying), slot)


def rational_in(ratio: Quantity, slot: int) -> Quantity:
    ratio = tidy(ratio)
    if type(ratio) is Form and any(atom.symbols >> slot & 1 for atom in ratio.atoms):
        raise OutOfReach("the terms are not hypergeometric")
    return ratio


@lru_cache(maxsize=1 << 13)
def _leading(factor: Factor, slot: int) -> tuple[Quantity, Quantity]:
    """The leading coefficient of a factor in one symbol, and the next one divided by it."""
    if type(factor) is Linear and factor.constant:
        first, rest = _leading(Linear.of_parts(factor.slope, fmpq(0)), slot)
        return first, simplest(rest + factor.constant / first)
    *_, second, first = coefficients(factor.form, slot)
    return first, quotient(second, first)


@dataclass(frozen=True)
class LeadingPower:
    """A rational function for large t: `lead` t**`degree` (1 + `drift`/t + ...)."""

    lead: Quantity
    degree: int
    factors: dict[Factor, int]
    slot: int

    @staticmethod
    def of(value: Quantity, slot: int, region: Region | None = None) -> LeadingPower:
        """With a region, the expansion is made sure of at each of its points."""
        fixed, varying = separated(value, 1 << slot)
        factors = varying.factors if type(varying) is Form else {}
        leads = {factor: _leading(factor, slot)[0] for factor in factors}
        if region and not all(region.grants(lead, NONZERO) for lead in leads.values()):
            raise OutOfReach("a leading coefficient vanishes")
        lead = product([fixed, *(raised(leads[factor], power) for factor, power in factors.items())])
        return LeadingPower(lead, sum(factor.degrees[slot] * power for factor, power in factors.items()), factors, slot)

    @property
    def drift(self) -> Quantity:
        return total([_leading(factor, self.slot)[1] * power for factor, power in self.factors.items()])


def converges(region: Region, ratio: Quantity, slot: int, *, absolutely: bool = False) -> bool:
    """Whether a series whose terms have this ratio converges, if they are not all 0 in the end."""
    growth = LeadingPower.of(ratio, slot, region)
    if growth.degree:
        if growth.degree > 0 and not region.decide(growth.lead, NONZERO):
            raise OutOfReach("a leading coefficient vanishes")
        return growth.degree < 0
    if growth.lead == 1 or growth.lead == -1:
        return region.grants(growth.drift + int(absolutely or growth.lead == 1), NEGATIVE)
    margin = (1 - growth.lead) * (1 + growth.lead)
    if not region.grants(margin, POSITIVE) and region.decide(margin, ZERO):
        raise OutOfReach("the ratio of the terms tends to 1 in a way that could not be analysed")
    return region.grants(margin, POSITIVE)


@lru_cache(maxsize=1 << 13)
def _orbit(factor: Factor, slot: int) -> tuple[Factor, int]:
    """A factor as a shift of the one that stands for all its shifts."""
    steps = int((constant_part(_leading(factor, slot)[1]) / factor.degrees[slot]).floor())
    (origin,) = shifted(factor.form, slot, -steps).factors
    return origin, steps


def _polynomial_part(ratio: Quantity, slot: int) -> Quantity:
    """Gosper's p: what is left of the ratio after p(t + 1)/p(t) has no factor above that is a shift of one below."""
    above: dict[Factor, list[int]] = {}
    below: dict[Factor, list[int]] = {}
    for factor, power in LeadingPower.of(ratio, slot).factors.items():
        if abs(power) > _HIGHEST_POWER:
            raise OutOfReach("the telescoping certificate is too large")
        origin, steps = _orbit(factor, slot)
        (above if power > 0 else below).setdefault(origin, []).extend([steps] * abs(power))
    pieces = []
    for origin in above.keys() & below.keys():
        for high in sorted(above[origin]):
            if (low := max((steps for steps in below[origin] if steps < high), default=None)) is not None:
                if high - low > _LARGEST_DEGREE:
                    raise OutOfReach("the telescoping certificate is too large")
                below[origin].remove(low)
                pieces += [shifted(origin.form, slot, steps) for steps in range(low, high)]
    return product(pieces)


@lru_cache(maxsize=1 << 12)
def certificate(ratio: Quantity, slot: int) -> Quantity:
    """The checked R that grows no faster than a convergent series allows, so that R(t) term(t) tends to 0."""
    p = _polynomial_part(ratio, slot)
    rest = ratio * quotient(p, shifted(p, slot))
    below = product([factor.form**-power for factor, power in LeadingPower.of(rest, slot).factors.items() if power < 0])
    above, before = rest * below, shifted(below, slot, -1)
    growth, t = LeadingPower.of(ratio, slot), symbol(slot)
    allowed = int(growth.degree == 0 and growth.lead == 1)

    # Solve before(t) x(t) - above(t) x(t + 1) = p(t) from the highest power down.
    left, x = p, 0
    for degree in reversed(range(LeadingPower.of(quotient(p, before), slot).degree + allowed + 1)):
        image = before * t**degree - above * (t + 1) ** degree
        wanted, offered = coefficients(left, slot), coefficients(image, slot)
        if offered and len(wanted) == len(offered):
            multiple = quotient(wanted[-1], offered[-1])
            left, x = left - multiple * image, x + multiple * t**degree
    found = quotient(before * x, p)
    if total([found, -ratio * shifted(found, slot), -1]) != 0:
        raise OutOfReach("the series does not telescope")
    return found


def check_regular(region: Region, value: Quantity) -> None:
    """Make sure that no value of the indices makes a denominator vanish for all the parameters at once."""
    for factor, power in value.factors.items() if type(value) is Form else ():
        is_doubtful = power < 0 and factor.symbols & INDEX_SYMBOLS and not _always_moves(factor)
        if is_doubtful and not region.decide(factor.form, NONZERO):
            raise OutOfReach("the telescoping certificate has a pole")


@lru_cache(maxsize=1 << 13)
def _always_moves(factor: Factor) -> bool:
    slopes = (factor.polynomial.derivative(slot) for slot in slots_in(factor.symbols & ~INDEX_SYMBOLS))
    return any(not any(slope.degrees()[slot] for slot in slots_in(INDEX_SYMBOLS)) for slope in slopes)
