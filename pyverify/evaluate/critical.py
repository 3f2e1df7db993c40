"""Poles and kinks: the subterms at whose special values a term may change its behaviour."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from pyverify.language.expectations import conditions
from pyverify.language.records import Must, function_of, law_of, meaning_of, needs_of
from pyverify.language.sorts import NUMBERS, RELATIONS, TUPLES, Sort
from pyverify.language.substitution import body_at, unfolded
from pyverify.language.terms import ZERO, Binder, Call, Number, Op, Term

_MOST_LANDMARKS = 300


class Special(Enum):
    ZERO = auto()
    POLE = auto()  # 0, -1, -2, ...
    WHOLE = auto()


Landmark = tuple[Term, Special]


def critical_parts(term: Term) -> Iterator[Landmark]:
    """Where the outermost operation of a term has a pole, a kink, a jump or the edge of its domain."""
    if not isinstance(term, Op) or term.name in ("add", "sub", "mul", "neg"):
        return
    match term:
        case Op("pow", (_, Number(value) as exponent)) if exponent.sort is Sort.INTEGER and value >= 0:
            return
        case Op("div", (_, x)) | Op("pow", (x, _)) | Op("abs" | "sign", (x,)):
            yield from _zeros(x)
        case Op(name, (x, y)) if name in (*RELATIONS, "min", "max") and x.sort in NUMBERS:
            yield from _zeros(x if y is ZERO else x - y)
            for size, bound in ((x, y), (y, x)):
                if isinstance(size, Op) and size.name == "abs" and bound is not ZERO:
                    yield from ((gap, Special.ZERO) for gap in (size.parts[0] - bound, size.parts[0] + bound))
        case Op("floor" | "ceiling", (x,)):
            yield x, Special.WHOLE
        case Op("mod", (x, y)):
            yield from (*_zeros(y), (x / y, Special.WHOLE))
    if (function := function_of(term)) and function.turns:
        yield from ((part, Special.POLE) for part in function.turns(*term.parts))
    for condition in conditions(term) if law_of(term) else ():
        yield from critical_parts(condition)
    for need in needs_of(term):
        yield from [(need.term, Special.POLE)] if need.must is Must.NO_POLE else _zeros(need.term)
    for part in meaning.walk() if (meaning := meaning_of(term)) else ():
        yield from (mark for mark in critical_parts(part) if mark[0].free <= term.free)


def _zeros(term: Term) -> Iterator[Landmark]:
    function = function_of(term)
    match term:
        case Op("mul", (x, y)):
            yield from (*_zeros(x), *_zeros(y))
        case Op("div" | "pow", (x, _)) | Op("neg" | "abs", (x,)):
            yield from _zeros(x)
        case Op(_, (x,)) if function and function.only_zero is not None:
            yield from _zeros(x - function.only_zero if function.only_zero else x)
        case _ if not (function and function.is_never_zero):
            yield term, Special.ZERO


@lru_cache(maxsize=1024)
def landmarks(term: Term) -> tuple[Landmark, ...]:
    """Terms in its free variables whose special values matter. A bound variable is put at the ends of its domain."""
    return tuple(dict.fromkeys(item for item in islice(_landmarks(term, set()), _MOST_LANDMARKS) if item[0].free))


def _landmarks(term: Term, seen: set[Term]) -> Iterator[Landmark]:
    if term in seen or not term.free:
        return
    seen.add(term)
    yield from critical_parts(term)
    match term:
        case Op("pow", (base, exponent)) if not isinstance(exponent, Number):
            yield from ((part, Special.ZERO) for part in (base - 1, base + 1, exponent, exponent - 1, exponent + 1))
        case Op(_, (x,)) if function_of(term) and not needs_of(term):
            yield x, Special.ZERO  # the sign of the argument often decides between growth and decay
        case Op("range" | "interval", (low, high)) if low.sort in NUMBERS and high.sort in NUMBERS:
            yield high - low, Special.ZERO
        case Op("in", (member, Op("range" | "interval", ends))):
            yield from ((member - end, Special.ZERO) for end in ends if end.sort in NUMBERS)
        case Call(definition, parts) if not definition.is_recursive and all(p.sort not in TUPLES for p in parts):
            yield from _landmarks(unfolded(term), seen)
    if not isinstance(term, Binder):
        for part in term.parts:
            yield from _landmarks(part, seen)
        return
    yield from _landmarks(term.domain, seen)
    yield from (item for item in _landmarks(term.body, set()) if term.variable not in item[0].free)
    for end in _samples(term.domain):
        yield from _landmarks(body_at(term, end), seen)


def _samples(domain: Term) -> list[Term]:
    match domain:
        case Op("range" | "interval", ends):
            finite = [end for end in ends if end.sort in NUMBERS] or [ZERO]
            return [*finite, finite[0] + 1]
        case Op("jet", (point, _)):
            return [point]
    return _samples(law.support(*domain.parts)) if (law := law_of(domain)) else []
