"""The one rigorous test of a claim at a rational point: exact values first, and Arb's balls after them."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import arb, ctx, fmpq

from pyverify import evaluate
from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS, Effort, enclose, forget_enclosures
from pyverify.evaluate.exact import forget_values
from pyverify.evidence import Coordinate, Status, Witness, value_text
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.records import function_of, meaning_of
from pyverify.language.sorts import NUMBERS, RELATIONS, Sort
from pyverify.language.substitution import parts_within, strict_parts
from pyverify.language.terms import Binder, Number, Op, Term, Variable, to_fraction
from pyverify.theories.hypergeometric import hyper_arguments

Point = Mapping[Variable, Any]  # whole numbers, Fractions and tuples of them
_Failure = tuple[str | None, str | None, str]  # the two values, and the cause if one is missing

SHOWN_DIGITS, _TELLING_DIGITS = 15, 4  # of an enclosure: at least so many, and so many past those that two sides share
AGREEMENT = 20  # bits to which two enclosures must agree to count as a test
_LARGE = 5000  # beyond this size, exact sums of fractions take too long
_LONGEST_TEXT = 200
_MOST_SIDES = 2048
_FEW_SLOW = 2  # calls of functions that are slow at thousands of digits


def failure_at(claim: Claim, point: Point, *, thorough: bool = False) -> Witness | None:
    """A witness if the point meets the hypotheses and the claim is shown to fail there.

    None means that it does not meet them, or that the claim holds there: exactly, or as far as enclosures show. With
    `thorough`, series and integrals are taken beyond the first precision too. Raises `OutOfReach`
    if it cannot tell.
    """
    if missing := [variable.name for variable in claim.variables if variable not in point]:
        raise OutOfReach(f"{missing[0]} has no value")
    return failure_at_admissible(claim, point, thorough=thorough) if is_admissible(claim, point) else None


def failure_at_admissible(claim: Claim, point: Point, *, thorough: bool = False) -> Witness | None:
    """The same, at a point for which `is_admissible` has already answered."""
    if (failure := _failure(claim, point, thorough)) is None:
        return None
    return Witness(named({variable: point[variable] for variable in claim.variables}), *failure)


def status_of(witness: Witness) -> Status:
    return Status.UNDEFINED if witness.cause else Status.REFUTED


def is_admissible(claim: Claim, point: Point) -> bool:
    whole = all(point[variable].denominator == 1 for variable in claim.variables if variable.sort is Sort.INTEGER)
    return whole and all(is_met(condition, point) for condition in claim.given)


def is_met(condition: Term, point: Point) -> bool:
    """Whether a condition has a value and is true."""
    try:
        return _truth(condition, point)
    except Undefined:
        return False


def _truth(condition: Term, point: Point) -> bool:
    if head(condition) in RELATIONS:  # most are between variables and numbers
        values = [point[x] if type(x) is Variable else x.value if type(x) is Number else x for x in condition.parts]
        if all(isinstance(value, int | Fraction) for value in values):
            return bool(getattr(operator, str(head(condition)))(*values))
    with suppress(OutOfReach):
        if isinstance(value := evaluate.exact_value(condition, _own(condition, point)), bool):
            return value
    with suppress(OutOfReach):
        return bool(enclose(condition, _own(condition, point), EFFORTS[0]))
    return bool(enclose(condition, _own(condition, point), EFFORTS[1]))


def _own(term: Term, point: Point) -> dict[Variable, Any]:
    return {variable: point[variable] for variable in term.free}


def exact_side(term: Term, point: Point) -> Any:
    """Its exact value, which is remembered, since the next step of a chain asks for it again."""
    return _exact_side(term, tuple(_own(term, point).items()))


@lru_cache(maxsize=_MOST_SIDES)
def _exact_side(term: Term, values: tuple[tuple[Variable, Any], ...]) -> Any:
    return evaluate.exact_value(term, dict(values))


def forget() -> None:
    """Drop the values that are remembered, so that the work to come does not depend on what came before."""
    _exact_side.cache_clear()
    forget_values()
    forget_enclosures()


def named(point: Point) -> dict[str, Coordinate]:
    """A point as a witness holds it."""
    return {key.name: tuple(map(Fraction, x)) if isinstance(x, tuple) else Fraction(x) for key, x in point.items()}


@dataclass
class _Side:
    """What is known of one side. `term` is its closed form, if it has one."""

    term: Term
    point: Point
    value: Any = None  # a Fraction or a tuple if it is known exactly, or else a ball
    is_closed: bool = False
    cause: str = ""
    doubt: OutOfReach | None = None

    @staticmethod
    def exactly(term: Term, point: Point) -> "_Side":
        side = _Side(term, _own(term, point))
        if term.height and any(isinstance(value, int) and abs(value) > _LARGE for value in side.point.values()):
            return side
        try:
            value = exact_side(term, point)
        except Undefined as cause:
            side.cause = str(cause) or "it has no value"
        except OutOfReach:
            pass
        else:
            if isinstance(value, int | Fraction | tuple):
                side.value = value
            else:
                side.term, side.is_closed = value.term(), True
        return side

    @property
    def is_exact(self) -> bool:
        return isinstance(self.value, int | Fraction | tuple)

    def refine(self, effort: Effort) -> None:
        if self.is_exact or self.cause:
            return
        try:
            value = enclose(self.term, self.point, effort)
        except Undefined as cause:
            if self.is_closed:
                raise OutOfReach("exact and ball arithmetic disagree on whether a side has a value") from None
            self.cause = str(cause)
        except OutOfReach as doubt:
            self.doubt = doubt
            if effort is EFFORTS[0]:
                self.cause = _cause_within(self.term, self.point)
        else:
            if isinstance(value, int | fmpq):
                self.value = to_fraction(value)
            elif isinstance(value, arb) and (self.value is None or value.rad() < self.value.rad()):
                self.value = value

    def confirm(self, original: Term) -> None:
        """Before a failure is reported, hold what exact arithmetic found against balls, where they reach."""
        try:
            value = enclose(original, self.point)
        except Undefined:
            agrees = bool(self.cause)
        except OutOfReach:
            return
        else:
            agrees = not self.cause and (self.value is None or self.ball().overlaps(arb(value)))
        if not agrees:
            raise OutOfReach("exact and ball arithmetic disagree")

    def ball(self) -> arb:
        return arb(fmpq(self.value.numerator, self.value.denominator)) if self.is_exact else self.value

    @property
    def text(self) -> str | None:
        """Its closed form, unless a number in it is too long to read."""
        numbers = (part.value for part in self.term.walk() if isinstance(part, Number))
        is_short = all(max(abs(number.numerator), number.denominator) < 10**_LONGEST_TEXT for number in numbers)
        return str(self.term) if self.is_closed and is_short else None

    def shown(self, digits: int) -> str | None:
        if self.cause or self.value is None:
            return None if self.cause else self.text
        if isinstance(self.value, tuple):
            return f"({', '.join(map(value_text, self.value))})"
        text = str(fmpq(self.value.numerator, self.value.denominator)) if self.is_exact else self.text
        return text if text and len(text) <= max(_LONGEST_TEXT, 2 * digits) else self.ball().str(digits)


def _cause_within(term: Term, point: Point) -> str:
    """Why a part that the term needs has no value, though an earlier part is out of reach."""
    for part in dict.fromkeys(strict_parts(term)):
        if part is not term and part.sort in NUMBERS and (isinstance(part, Binder) or not part.height):
            try:
                enclose(part, point)
            except Undefined as cause:
                return str(cause)
            except OutOfReach:
                continue
    return ""


def _failure(claim: Claim, point: Point, thorough: bool) -> _Failure | None:
    if not claim.sides or claim.sides[0].sort not in NUMBERS:
        try:
            if _truth(claim.formula, point):
                return None
            cause = ""
        except Undefined as error:
            cause = str(error) or "it has no value"
        texts = [_Side.exactly(side, point).shown(SHOWN_DIGITS) for side in claim.sides] or [None, None]
        return texts[0], texts[1], cause
    assert isinstance(claim.formula, Op)
    left, right = sides = [_Side.exactly(side, point) for side in claim.sides]
    known = [
        pair for pair in zip(sides, claim.sides, strict=True) if pair[0].is_exact or pair[0].is_closed or pair[0].cause
    ]
    if failure := _compare(claim.formula.name, left, right, thorough):
        for side, term in known:
            side.confirm(term)
    return failure


def _compare(relation: str, left: _Side, right: _Side, thorough: bool) -> _Failure | None:
    sides = (left, right)
    if left.is_closed and left.term is right.term:
        return None if relation in ("eq", "le", "ge") else (left.text, right.text, "")
    is_costly = any(has_infinite_part(side.term) for side in sides if not side.is_exact)
    agrees = False
    for effort in EFFORTS:
        for side in sides:
            side.refine(effort)
        if left.cause or right.cause:
            return left.shown(SHOWN_DIGITS), right.shown(SHOWN_DIGITS), left.cause or right.cause
        if left.value is None or right.value is None:
            if effort is EFFORTS[0] and (thorough or not is_costly):
                continue
            raise left.doubt or right.doubt or OutOfReach("a side could not be evaluated")
        with ctx.workprec(effort.bits):
            sign, digits = _order(left, right)
            if sign is not None:
                holds = getattr(operator, relation)(sign, 0)
                return None if holds else (left.shown(digits), right.shown(digits), "")
            agrees = relation in ("eq", "le", "ge") and _are_close(left.ball(), right.ball(), AGREEMENT)
            is_sharp = _are_close(left.ball(), right.ball(), effort.bits * 3 // 4)  # only precision limits it
        if is_costly and not thorough:
            break
        if not is_costly and agrees and effort is EFFORTS[_enough(left.term, right.term) + thorough]:
            break
        if is_costly and effort is not EFFORTS[0] and not (is_sharp and all(_is_elementary(x.term) for x in sides)):
            break
    if not agrees:
        raise OutOfReach("the enclosures of the two sides are too wide to compare")
    return None


def _enough(*terms: Term) -> int:
    """The effort after which sides that agree are let be. Many special values take too long at thousands of digits."""
    calls = {part for term in terms for part in term.walk() if (function := function_of(part)) and function.is_slow}
    are_few = len(calls) <= _FEW_SLOW and not any(map(hyper_arguments, calls))
    return 2 if are_few and all(map(_is_elementary, terms)) else 1


def _is_elementary(term: Term) -> bool:
    """Whether its series are free of the functions that are slow at thousands of digits."""
    return not any(_is_slow(binder) for binder in parts_within(term) if isinstance(binder, Binder))


def _is_slow(term: Term) -> bool:
    parts = [*parts_within(term)]
    parts += [inner for part in parts if (meaning := meaning_of(part)) for inner in parts_within(meaning)]
    return any(function.is_slow for part in parts if (function := function_of(part)))


def _order(left: _Side, right: _Side) -> tuple[int | None, int]:
    """The sign of left - right if it is certain, and how many digits show it."""
    gap = left.value - right.value if left.is_exact and right.is_exact else left.ball() - right.ball()
    if not (gap > 0 or gap < 0):
        return 0 if gap == 0 else None, SHOWN_DIGITS
    size = abs(arb(fmpq(gap.numerator, gap.denominator)) if isinstance(gap, int | Fraction) else gap).lower()
    lost = ((abs(left.ball()) + abs(right.ball())).upper() / size).log_base(10)
    return 1 if gap > 0 else -1, max(SHOWN_DIGITS, int(float(lost)) + _TELLING_DIGITS)


def _are_close(left: arb, right: arb, bits: int) -> bool:
    size = abs(left.mid()) + abs(right.mid()) if not (left.contains(0) and right.contains(0)) else arb(1)
    return bool(left.rad() + right.rad() <= size / 2**bits)


def sums_over_a_box(claim: Claim) -> bool:
    """Whether it runs over all the sequences with entries in a finite range, which are n^n or so."""
    domains = (part.domain for part in claim.formula.walk() if isinstance(part, Binder))
    return any(head(x) == "tuples" and head(x.parts[1]) == "range" and not has_infinite_part(x) for x in domains)


@lru_cache(maxsize=256)
def sums_over_sequences(claim: Claim) -> bool:
    """Whether it runs over partitions, orders or the like, whose number grows exponentially."""
    parts = (part for term in (claim.formula, *claim.given) for part in parts_within(term))
    return any(isinstance(part, Binder) and part.variable.sort is Sort.INTEGER_TUPLE for part in parts)


@lru_cache(maxsize=4096)
def has_infinite_part(term: Term) -> bool:
    """Whether it holds a series, an integral, an expectation, a limit or a derivative."""
    return any(
        part.sort is Sort.INFINITY
        or (isinstance(part, Binder) and part.kind in ("integral", "expect", "approach", "derivative"))
        or ((meaning := meaning_of(part)) is not None and has_infinite_part(meaning))
        for part in parts_within(term)
    )
