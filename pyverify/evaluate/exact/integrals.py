"""Euler's two integrals, with their conditions: sums of y**p (1 - y)**q on (0, 1), and of y**p exp(-c y) on (0, oo)."""

from __future__ import annotations

from dataclasses import dataclass

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.atoms import E, Power, formal_gamma, formal_rising
from pyverify.evaluate.exact.forms import (
    RAYS,
    Form,
    Value,
    coefficients,
    mask,
    product,
    quotient,
    raised,
    separated,
    symbol,
    symbols_of,
    terms_of,
    total,
)
from pyverify.evaluate.exact.functions import beta, log, power
from pyverify.evaluate.exact.regions import NONZERO, POSITIVE, Region


@dataclass
class _Integrand:
    """`rest` y**(p - 1), times (1 - y)**(q - 1) on the unit interval or exp(-q y) on the ray."""

    slot: int
    rest: Value
    p: Value
    q: Value

    @staticmethod
    def of(region: Region, term: Value, slot: int) -> _Integrand:
        y, is_ray = symbol(slot), slot in RAYS
        fixed, varying = separated(term, 1 << slot)
        found = _Integrand(slot, fixed, 1, 0 if is_ray else 1)
        for part, times in varying.powers() if type(varying) is Form else ():
            base, exponent = (part.base, part.exponent * times) if type(part) is Power else (part.form, times)
            if base == y and not symbols_of(exponent) >> slot & 1:
                found.p += exponent
            elif not is_ray and base in (1 - y, y - 1) and not symbols_of(exponent) >> slot & 1:
                found.q += exponent
                found.rest *= power(region, quotient(base, 1 - y), exponent)
            elif is_ray and not symbols_of(base, quotient(exponent, y)) >> slot & 1:
                found.q -= quotient(exponent, y) * (1 if base == E else log(region, base))
            elif type(part) is not Power and type(times) is int and part.form.is_polynomial and times > 0:
                found.rest *= part.form**times
            else:
                raise OutOfReach("the integrand is not a sum of Beta or Gamma integrands")
        return found

    def converges(self, region: Region) -> bool:
        return region.grants(self.p, POSITIVE) and region.grants(self.q, POSITIVE)

    def diverges(self, region: Region) -> bool:
        """Given that the conditions fail. A polynomial part without parameters is not 0 at either end."""
        fixed, polynomial = separated(self.rest, 1 << self.slot)
        return not symbols_of(polynomial) & ~(1 << self.slot) and region.decide(fixed, NONZERO)

    def value(self, region: Region) -> Value:
        p, q, entries = self.p, self.q, enumerate(coefficients(self.rest, self.slot))
        if self.slot in RAYS:
            moments = [entry * formal_rising(p, m) * raised(q, -m) for m, entry in entries]
            return formal_gamma(p) * power(region, q, -p) * total(moments)
        moments = [entry * quotient(formal_rising(p, m), formal_rising(p + q, m)) for m, entry in entries]
        return quotient(formal_gamma(p) * formal_gamma(q), formal_gamma(p + q)) * total(moments)


def integral(region: Region, integrand: Value, slots: list[int]) -> Value:
    """The integral over all the values of some symbols. Each term converges absolutely, so any order will do."""
    terms = [*terms_of(integrand)]
    for slot in slots:
        for each in (_Integrand.of(region, term, slot) for term in terms):
            if symbols_of(each.p, each.q) & mask(slots):
                raise OutOfReach("an exponent depends on a variable of integration")
            if not each.converges(region):
                if len(terms) == 1 and each.diverges(region):
                    raise Undefined("the integral diverges")
                raise OutOfReach("the integral has parts that diverge")
    for slot in slots:
        integrand = total([_Integrand.of(region, term, slot).value(region) for term in terms_of(integrand)])
    return integrand


def beta_density(region: Region, slot: int, p: Value, q: Value) -> Value:
    for parameter in (p, q):
        region.require(parameter, POSITIVE, "a parameter of a Beta distribution is not positive")
    y = symbol(slot)
    return product([power(region, y, p - 1), power(region, 1 - y, q - 1), raised(beta(region, p, q), -1)])
