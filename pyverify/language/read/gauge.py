"""How large a claim may be. Past these limits it is refused before any engine sees it."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

import mpmath

from pyverify.errors import InputError
from pyverify.language.records import Function, function_of, meaning_of
from pyverify.language.substitution import unfolded
from pyverify.language.terms import Call, Number, Op, Term

MAX_LENGTH = 10_000  # characters of one text
MAX_DEPTH = 100  # operations inside one another; a + b + c counts as two
MAX_SIZE = 20_000  # operations in all, once abbreviations are written out
MAX_DIGITS = 4_000  # of a constant, written or a power
MAX_COMPUTED = 40_000  # digits of any other constant: the factorial of MAX_COUNT fits
MAX_COUNT = 10_000  # a constant exponent, or number of factors or terms

TOO_DEEP = f"this is nested more than {MAX_DEPTH} deep, counting each + and * of a run: bracket it in shorter groups"
TOO_LARGE = f"this number is too large: the limit is {MAX_DIGITS:,} digits; use a variable in its place"
_VALUE_TOO_LARGE = f"this value is too large: the limit is {MAX_COMPUTED:,} digits; use a variable in its place"

_ARITHMETIC: dict[str, Callable[..., Any]] = {name: getattr(operator, name) for name in ("add", "sub", "mul", "neg")}
_ARITHMETIC |= {"abs": abs, "min": min, "max": max, "floor": math.floor, "ceiling": math.ceil}


class _Measure(NamedTuple):
    depth: int
    size: int
    value: Fraction | None  # of a constant: exact if it is plain arithmetic, and otherwise a rough guess


class Gauge:
    """Measures terms, each subterm once."""

    def __init__(self) -> None:
        self.known: dict[Term, _Measure] = {}

    def check(self, term: Term) -> Term:
        known, pending = self.known, [term]
        while pending:
            if (last := pending.pop()) in known:
                continue
            if unknown := [part for part in last.parts if part not in known]:
                pending += last, *unknown
                continue
            known[last] = _measure(last, [known[part] for part in last.parts])
            is_abbreviation = isinstance(last, Call) and not last.definition.is_recursive
            if meaning := unfolded(last) if is_abbreviation else meaning_of(last):
                known[last] = known[self.check(meaning)]
        return term


def _measure(term: Term, parts: list[_Measure]) -> _Measure:
    depths, sizes, values = zip(*parts, strict=True) if parts else ((-1,), (), ())
    depth, size = 1 + max(depths), 1 + sum(sizes)
    if depth > MAX_DEPTH:
        raise InputError(TOO_DEEP)
    if size > MAX_SIZE:
        raise InputError(f"this has more than {MAX_SIZE:,} operations when written out: split it into smaller claims")
    value = term.value if isinstance(term, Number) else None
    if isinstance(term, Op):
        function = function_of(term)
        counted = function.counted if function else (1,) * (term.name == "pow")
        if counted and any(abs(values[index] or 0) > MAX_COUNT for index in counted):
            kind = "exponent" if function is None else f"argument of {function.called}"
            raise InputError(f"this {kind} is too large: the limit is {MAX_COUNT:,}; use a variable in its place")
        if len(constants := [value for value in values if value is not None]) == len(values):
            value = _rough_value(term.name, constants) if function is None else _estimate(function, *constants)
    if value is not None and _digits(value) > MAX_COMPUTED:
        raise InputError(_VALUE_TOO_LARGE)
    return _Measure(depth, size, value)


def _digits(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


def _rough_value(name: str, values: list[Fraction]) -> Fraction | None:
    match name, values:
        case "div", [above, below] if below:
            return above / below
        case "pow", [base, exponent] if base and exponent.denominator == 1:
            return _power(base, int(exponent))
        case "pow", [base, exponent] if base > 0:
            return _power(Fraction(2), round(exponent * (base.numerator.bit_length() - base.denominator.bit_length())))
    return Fraction(_ARITHMETIC[name](*values)) if name in _ARITHMETIC else None


@lru_cache(maxsize=1 << 8)
def _estimate(function: Function, *values: Fraction) -> Fraction | None:
    """The whole part of a function's value, roughly."""
    if function.meaning or (values and not function.counted and max(map(abs, values)) > MAX_COUNT):
        return None
    mp = _context()
    with mp.workprec(64 + max((value.numerator.bit_length() for value in values), default=0)):
        try:
            value = function.mpmath(mp, *(mp.mpf(value.numerator) / value.denominator for value in values))
        except (ArithmeticError, ValueError):
            return None
    if not isinstance(value, mp.mpf | int) or not mp.isfinite(value):
        return None
    if value and mp.mag(value) * math.log10(2) > MAX_COMPUTED:
        raise InputError(_VALUE_TOO_LARGE)
    return Fraction(int(value))


_context = cache(mpmath.MPContext)  # our own, so that the caller's precision is left alone


def _power(base: Fraction, exponent: int) -> Fraction:
    if _digits(base) * abs(exponent) > MAX_DIGITS:
        raise InputError(TOO_LARGE)
    return base**exponent
