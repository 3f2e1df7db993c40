"""What z3 is told about the terms that it cannot interpret.

z3 needs every term to have a value, so here a term that has none is read as 1 (as 0, for a series or an
expectation). Each fact is true of all values under that reading.
"""

from collections.abc import Callable, Iterator

from pyverify.conditions.domains import is_finite
from pyverify.conditions.encoding import MOST_FACTORS
from pyverify.language import And, Eq, ForAll, Max, Ne, Partitions, length, position
from pyverify.language.matching import head
from pyverify.language.records import function_of
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Number, Op, Term
from pyverify.language.vocabulary import index_for
from pyverify.theories.stating import when


def general_facts(atom: Term) -> Iterator[Term]:
    """Facts that need no hypothesis."""
    if atom.sort in TUPLES:
        yield length(atom) >= 0
    match atom:
        case Op(_, arguments) if (function := function_of(atom)) and function.facts:
            yield And(*function.facts(atom, *arguments))
        case Op("pow", (base, power)):
            yield when(base > 0, atom > 0) & when(base >= 0, atom >= 0) & when(Ne(base, 0), Ne(atom, 0))
            yield when(Eq(power, 0) | Eq(base, 1), Eq(atom, 1)) & when(Eq(base, 0) & (power > 0), Eq(atom, 0))
            yield when(power > 0, when(base > 1, atom > 1), when((0 < base) & (base < 1), atom < 1))
            yield when(power < 0, when(base > 1, atom < 1), when((0 < base) & (base < 1), atom > 1))
            if power.sort is Sort.INTEGER and power.free and not base.free:
                yield when(Eq(base, -1), Eq(abs(atom), 1))
            if 1 < (degree := _degree(power)) <= MOST_FACTORS:
                yield when(base >= 0, Eq(atom**degree, base))
            if isinstance(base, Number) and base.value > 1:
                yield when(power > 1, atom > base)
        case Op("largest", (entries,)):
            i, size, place = index_for(entries), length(entries), position(entries, atom)
            yield when(size >= 1, place >= 1, place <= size, Eq(entries[place], atom)) & when(size <= 0, Eq(atom, 0))
            yield ForAll(entries[i] <= atom, (i, 1, size))
        case Op("pattern", (entries,)):
            yield atom.in_(Partitions(length(entries)))
        case Op("at", (Binder("tuple", _, domain, _) as entries, index)):
            yield when(index.in_(domain), Eq(atom, body_at(entries, index)))
        case Binder("tuple", _, Op("range", (_, size)), _):
            yield Eq(length(atom), Max(size, 0))
        case Binder("sum" | "product" as kind, _, Op("range", (low, high)) as domain, _) if is_finite(domain):
            yield when(high < low, Eq(atom, int(kind == "product")))


def _degree(power: Term) -> int:
    """The whole number q, if the power is written as 1/q; otherwise 0."""
    match power:
        case Number(value) if value.numerator == 1:
            return value.denominator
        case Op("div", (Number(1), Number(value))) if value.denominator == 1:
            return value.numerator
    return 0


def order_facts(binder: Binder, everywhere: Callable[[Callable[[Term], Term]], bool]) -> Iterator[Term]:
    """Bounds on a sum, product or expectation. `everywhere(test)` says whether all its terms pass a test."""
    finite = is_finite(binder.domain)
    if binder.kind == "sum" and head(binder.body) == "indicator":
        yield binder >= 0
    elif binder.kind == "product" and finite:
        for test in (lambda x: x > 0, lambda x: Ne(x, 0), lambda x: x >= 0):
            if everywhere(test):
                yield test(binder)
                return
    elif binder.kind in ("sum", "expect") and everywhere(lambda x: x >= 0):
        yield binder >= 0
        match binder.domain:
            case Op("range", (low, high)) if finite and everywhere(lambda x: x > 0):
                yield when(low <= high, binder > 0)
                if binder.sort is Sort.INTEGER:
                    yield binder >= high - low + 1
