"""Euler's two integrals, with their conditions: sums of y**p (1 - y)**q on (0, 1), and of y**p exp(-c y) on (0, oo)."""

from __future__ import annotations

from functools import cached_property, lru_cache

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.atoms import Power, formal_gamma, formal_rising
from pyverify.evaluate.exact.forms import (
    RAYS,
    Form,
    Quantity,
    coefficients,
    mask,
    quotient,
    raised,
    separated,
    symbol,
    symbols_of,
    terms_of,
    total,
)
from pyverify.evaluate.exact.functions import log, power
from pyverify.evaluate.exact.regions import NONZERO, POSITIVE, Region


class _Integrand:
    """`rest` y**(p - 1), times (1 - y)**(q - 1) on the unit interval or exp(-q y) on the ray."""

    def __init__(self, region: Region, varying: Quantity, slot: int) -> None:
        self.region, self.slot, y, is_ray = region, slot, symbol(slot), slot in RAYS
        self.rest: Quantity = 1
        self.p: Quantity = 1
        self.q: Quantity = 0 if is_ray else 1
        for part, times in varying.powers() if type(varying) is Form else ():
            base, exponent = (part.base, part.exponent * times) if type(part) is Power else (part.form, times)
            if base == y and not symbols_of(exponent) >> slot & 1:
                self.p += exponent
            elif not is_ray and base in (1 - y, y - 1) and not symbols_of(exponent) >> slot & 1:
                self.q += exponent
                self.rest *= power(region, quotient(base, 1 - y), exponent)
            elif is_ray and not symbols_of(base, quotient(exponent, y)) >> slot & 1:
                self.q -= quotient(exponent, y) * log(region, base)
            elif part.form.is_polynomial and times > 0:
                self.rest *= part.form**times
            else:
                raise OutOfReach("the integrand is not a sum of Beta or Gamma integrands")

    @cached_property
    def converges(self) -> bool:
        return self.region.grants(self.p, POSITIVE) and self.region.grants(self.q, POSITIVE)

    @cached_property
    def value(self) -> Quantity:
        p, q = self.p, self.q
        entries = [(m, entry) for m, entry in enumerate(coefficients(self.rest, self.slot)) if entry]
        if self.slot in RAYS:
            moments = [entry * formal_rising(p, m) * raised(q, -m) for m, entry in entries]
            return formal_gamma(p) * power(self.region, q, -p) * total(moments)
        moments = [entry * quotient(formal_rising(p, m), formal_rising(p + q, m)) for m, entry in entries]
        return quotient(formal_gamma(p) * formal_gamma(q), formal_gamma(p + q)) * total(moments)


_integrand = lru_cache(maxsize=1 << 12)(_Integrand)


def integral(region: Region, integrand: Quantity, slots: list[int]) -> Quantity:
    """The integral over all the values of some symbols. Each term converges absolutely, so any order will do."""

    def apart(term: Quantity, slot: int) -> tuple[Quantity, _Integrand]:
        fixed, varying = separated(term, 1 << slot)
        return fixed, _integrand(region, varying, slot)

    terms = [*terms_of(integrand)]
    for fixed, each in (apart(term, slot) for term in terms for slot in slots):
        if symbols_of(each.p, each.q) & mask(slots):
            raise OutOfReach("an exponent depends on a variable of integration")
        if not each.converges:
            if len(terms) == 1 and not symbols_of(each.rest) & ~(1 << each.slot) and region.decide(fixed, NONZERO):
                # A polynomial part without parameters is not 0 at either end.
                raise Undefined("the integral diverges")
            raise OutOfReach("the integral has parts that diverge")
    for slot in slots:
        parts = [apart(term, slot) for term in terms_of(integrand)]
        integrand = total([fixed * each.value for fixed, each in parts])
    return integrand
