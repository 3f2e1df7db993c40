"""Infinite sums, each from its own terms: the body is evaluated once, with a symbol for its index."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.forms import (
    Form,
    Quantity,
    mask,
    separated,
    substitute,
    symbol,
    symbols_of,
    terms_of,
    total,
)
from pyverify.evaluate.exact.regions import NONZERO, POSITIVE, ZERO, Region, Undetermined, is_unknown
from pyverify.evaluate.exact.telescoping import certificate, check_regular, converges, term_ratio
from pyverify.evaluate.walk import Bindings

Terms = Callable[[Quantity], Quantity]
# First terms: if a polynomial in the index settles a sign in the end, if another function of it may, and if not.
_MOST_PEELED, _SOME_PEELED, _FEW_PEELED = 256, 16, 4
_WIDEST_SUPPORT, _LARGEST_SUPPORT = 40, 20_000


def free_slots(kind: range, scope: Bindings, count: int = 1) -> list[int]:
    """Symbols of one kind that no value in scope depends on."""
    taken = symbols_of(*scope.values())
    found = [*islice((slot for slot in kind if not taken >> slot & 1), count)]
    if len(found) < count:
        raise OutOfReach(f"more than {len(kind)} series or integrals are nested")
    return found


def eventually(slot: int, attempt: Callable[[int], Quantity], passed: Callable[[int], object]) -> Quantity:
    """Try something about all the terms after the first few, leaving out more while a sign depends on the index."""
    skipped = 0
    while True:
        try:
            return attempt(skipped)
        except Undetermined as doubt:
            most = _MOST_PEELED if doubt.part.form.is_polynomial else _SOME_PEELED
            most = most if doubt.part.symbols == 1 << slot and not is_unknown(doubt.part) else _FEW_PEELED
            if not doubt.part.symbols >> slot & 1:
                raise
            if skipped >= most:
                raise OutOfReach("a sign depends on the index of a series") from None
        for place in range(skipped, skipped := 2 * skipped or 1):
            passed(place)


def series(region: Region, term: Terms, slot: int) -> Quantity:
    """term(0) + term(1) + ..., as the limit of its partial sums."""
    first_terms: list[Quantity] = []
    tail = eventually(
        slot,
        lambda skipped: summed(region, term(symbol(slot) + skipped), slot),
        lambda place: first_terms.append(term(place)),
    )
    return total([*first_terms, tail])


@lru_cache(maxsize=1 << 11)  # cases that differ often lead to the same series
def summed(region: Region, value: Quantity, slot: int, *, absolutely: bool = False) -> Quantity:
    """The sum of a form over all the values of one index."""
    terms = [(term, term_ratio(term, slot)) for term in terms_of(value)]
    if divergent := [term for term, ratio in terms if not converges(region, ratio, slot, absolutely=absolutely)]:
        if len(divergent) == 1 and _never_ends(region, divergent[0], slot):
            raise Undefined("the series diverges")
        raise OutOfReach("the series has parts that diverge")
    tails = [certificate(ratio, slot) * term for term, ratio in terms]
    for form in (*tails, *(term for term, _ in terms)):
        check_regular(region, form)
    return total([substitute(tail, slot, 0) for tail in tails])


def _never_ends(region: Region, term: Quantity, slot: int) -> bool:
    """Whether a term is nonzero for all large indices: its polynomial factors have only so many roots."""
    if type(term) is Form:
        factors = {factor: power for factor, power in term.factors.items() if not factor.symbols >> slot & 1}
        term = Form(term.coefficient, factors, term.atoms) if factors or term.atoms else 1
    return region.decide(term, NONZERO)


def multiple_series(region: Region, term: Terms, slots: list[int]) -> Quantity:
    """The sum of a function of several indices, each from 0 on, which must converge absolutely.

    Each term of its closed form has one sign, so it may be summed one index at a time. Without a closed form, all but
    finitely many of its values must be 0.
    """
    try:
        terms = [*terms_of(term(tuple(map(symbol, slots))))]
    except OutOfReach as doubt:
        if isinstance(doubt, Undetermined) and not doubt.part.symbols & mask(slots):
            raise
        support = [*islice(_support(term, (), slots), _LARGEST_SUPPORT + 1)]
        if len(support) > _LARGEST_SUPPORT:
            raise OutOfReach(f"a multiple series has more than {_LARGEST_SUPPORT:,} terms that are not 0") from None
        return total([*map(term, support)])
    try:
        return total([_with_one_sign(region, each, slots) for each in terms])
    except Undefined:
        if len(terms) > 1:
            raise OutOfReach("the series has parts that diverge") from None
        raise


def _support(term: Terms, first: tuple[int, ...], slots: list[int]) -> Iterator[tuple[int, ...]]:
    """Finitely many indices that start with `first`, beyond which the function is shown to be 0."""
    if not slots:
        yield first
        return
    for index in range(_WIDEST_SUPPORT):
        with suppress(OutOfReach):
            if term((*first, symbol(slots[0]) + index, *map(symbol, slots[1:]))) == 0:
                return
        yield from _support(term, (*first, index), slots[1:])
    raise OutOfReach("the terms of a multiple series have no closed form")


def _with_one_sign(region: Region, term: Quantity, slots: list[int]) -> Quantity:
    if len(slots) > 1 and type(term) is Form:
        # Whichever way this is decided, the sign is the same for all the indices.
        signed = term if region.takes_for_granted(term) else region.with_positive_gammas(term)
        region.grants(separated(signed, mask(slots))[1], POSITIVE | ZERO)
    for slot in reversed(slots):
        term = summed(region, term, slot, absolutely=True)
    return term
