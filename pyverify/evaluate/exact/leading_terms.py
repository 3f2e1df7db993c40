"""Limits as a whole number grows, from the leading behaviour of each term of a closed form."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from pyverify.evaluate.errors import NoLimit, OutOfReach
from pyverify.evaluate.exact.atoms import Application, Gamma, Power
from pyverify.evaluate.exact.forms import (
    Factor,
    Form,
    Part,
    Quantity,
    coefficients,
    raised,
    separated,
    symbol,
    symbols_of,
    terms_of,
    tidy,
    total,
)
from pyverify.evaluate.exact.functions import power
from pyverify.evaluate.exact.regions import NEGATIVE, NONZERO, POSITIVE, Region
from pyverify.evaluate.exact.series import Terms, eventually
from pyverify.evaluate.exact.telescoping import LeadingPower, check_regular, term_ratio


def limit(region: Region, term: Terms, slot: int) -> Quantity:
    """The limit of term(0), term(1), ..., all of which must have values."""
    return eventually(slot, lambda skipped: _of_form(region, term(symbol(slot) + skipped), slot), term)


def _of_form(region: Region, value: Quantity, slot: int) -> Quantity:
    limits = [_of_term(region, term, slot) for term in terms_of(value)]
    if None not in limits:
        return total(limits)
    if limits.count(None) == 1:
        raise NoLimit("the limit is infinite")
    raise OutOfReach("a limit has several parts that grow")


def _of_term(region: Region, term: Quantity, slot: int) -> Quantity | None:
    """None if the term is unbounded."""
    check_regular(region, term)
    fixed, varying = separated(term, 1 << slot)
    scale = _Scale(region, slot, fixed)
    if not all(scale.take(*pair) for pair in (varying.powers() if type(varying) is Form else ())) or any(
        scale.gammas.values()
    ):
        ratio = LeadingPower.of(term_ratio(term, slot), slot, region)
        if ratio.degree < 0 or (ratio.degree == 0 and region.grants((1 - ratio.lead) * (1 + ratio.lead), POSITIVE)):
            return 0
        raise OutOfReach("a limit has a term that does not settle")
    order = tidy(scale.exponent) or scale.logs
    if order == 0:
        return scale.constant
    if not region.decide(order, NONZERO):
        raise OutOfReach("a limit has a term whose order could not be found")
    return 0 if region.decide(order, NEGATIVE) or not region.decide(scale.constant, NONZERO) else None


@dataclass
class _Scale:
    """`constant` t**`exponent` log(t)**`logs`, times Gamma(c t)**`gammas`[c]."""

    region: Region
    slot: int
    constant: Quantity
    exponent: Quantity = 0
    logs: int = 0
    gammas: Counter[Quantity] = field(default_factory=Counter)

    def take(self, part: Part, times: Quantity) -> bool:
        """Multiply by the leading behaviour of a power of a part, if that is of this kind."""
        match part:
            case Factor():
                growth = LeadingPower.of(part.form, self.slot, self.region)
                self.constant *= raised(growth.lead, times)
                self.exponent += growth.degree * times
            case Gamma(argument=argument) if self._is_growing(argument):
                # Gamma(c t + u) is Gamma(c t) (c t)**u in the end.
                shift, slope = coefficients(argument, self.slot)
                self.gammas[slope] += times
                self.constant *= power(self.region, slope, tidy(shift * times))
                self.exponent += shift * times
            case Power(base=base, exponent=own) if not symbols_of(own) >> self.slot & 1 and self._is_growing(base):
                self.constant *= power(self.region, coefficients(base, self.slot)[1], tidy(own * times))
                self.exponent += own * times
            case Application("log" | "harmonic", (argument,)) if self._is_growing(argument):
                self.logs += times
            case _:
                return False
        return True

    def _is_growing(self, value: Quantity) -> bool:
        """Whether a value is linear in the symbol, with a positive slope."""
        entries = coefficients(value, self.slot)
        return len(entries) == 2 and self.region.grants(entries[1], POSITIVE)
