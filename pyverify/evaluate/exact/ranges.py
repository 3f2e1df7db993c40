"""Sums and products whose number of terms is symbolic, as it is under a series or a limit."""

from __future__ import annotations

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.forms import (
    Factor,
    Form,
    Quantity,
    coefficients,
    product,
    quotient,
    raised,
    separated,
    substitute,
    symbol,
    terms_of,
    tidy,
    total,
)
from pyverify.evaluate.exact.functions import harmonic, power, rising
from pyverify.evaluate.exact.regions import NONZERO, POSITIVE, Region, Undetermined
from pyverify.evaluate.exact.series import Terms
from pyverify.evaluate.exact.telescoping import certificate, check_regular, term_ratio


def over_range(region: Region, kind: str, term: Terms, count: Quantity, slot: int) -> Quantity:
    """The sum or product of term(0), ..., term(count - 1), provided that the term has a value at every index."""
    if not region.decide(count + 1, POSITIVE):
        return int(kind == "product")
    try:
        value = term(symbol(slot))
        if kind == "product":
            return _product(region, tidy(value), count, slot)
        return total([_sum(region, each, count, slot) for each in terms_of(value)])
    except (Undefined, Undetermined) as trouble:
        if isinstance(trouble, Undetermined) and not trouble.part.symbols >> slot & 1:
            raise
        raise OutOfReach(f"a {kind} of symbolic length may meet a pole") from None


def _linear(region: Region, factor: Factor, slot: int) -> tuple[Quantity, Quantity]:
    """A factor as slope (t + shift): those two."""
    entries = coefficients(factor.form, slot)
    if len(entries) != 2 or not region.grants(entries[1], NONZERO):
        raise OutOfReach("a range of symbolic length has a factor that is not linear")
    return entries[1], quotient(*entries)


def _product(region: Region, value: Quantity, count: Quantity, slot: int) -> Quantity:
    fixed, varying = separated(value, 1 << slot)
    if type(varying) is Form and varying.atoms:
        raise OutOfReach("a product of symbolic length is not one of rational factors")
    pieces = [
        (*_linear(region, factor, slot), times) for factor, times in (varying.factors if varying != 1 else {}).items()
    ]
    fixed *= product([raised(slope, times) for slope, _, times in pieces])
    return product(
        [power(region, fixed, count), *(raised(rising(region, shift, count), times) for _, shift, times in pieces)]
    )


def _sum(region: Region, term: Quantity, count: Quantity, slot: int) -> Quantity:
    """Simple poles give harmonic numbers, and the rest must telescope."""
    varying, parts, rest = separated(term, 1 << slot)[1], [], term
    for factor, times in varying.factors.items() if type(varying) is Form and not varying.atoms else ():
        if times == -1:
            shift = _linear(region, factor, slot)[1]
            residue = substitute(term * (symbol(slot) + shift), slot, -shift)
            check_regular(region, residue)
            parts.append(residue * (harmonic(region, shift + count - 1) - harmonic(region, shift - 1)))
            rest -= quotient(residue, symbol(slot) + shift)
    for each in terms_of(rest):
        tail = certificate(term_ratio(each, slot), slot) * each
        check_regular(region, tail)
        parts += [substitute(tail, slot, 0), -substitute(tail, slot, count)]
    return total(parts)
