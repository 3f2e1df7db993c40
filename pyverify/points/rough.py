"""A cheap way to see that a claim holds at a point. Whatever it leaves in doubt goes to `compare`."""

import operator
from contextlib import suppress
from functools import lru_cache
from itertools import count

from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls.effort import ROUGH
from pyverify.evaluate.balls.estimates import Estimates
from pyverify.evaluate.walk import Evaluator, Value
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, TUPLES
from pyverify.language.terms import Call
from pyverify.points.compare import AGREEMENT, Point, has_infinite_part, sums_over_sequences

_BITS = 192  # of which half must agree, if nothing but rounding parts the sides
_SHARED = 200  # claims that use one evaluator, before what it has compiled and remembered is let go
_claims = count()


@lru_cache(maxsize=1)
def _evaluator(generation: int) -> Evaluator:
    return Evaluator(Estimates(ROUGH))


def _is_quicker_exactly(claim: Claim) -> bool:
    """Exact arithmetic has short cuts for sums over sequences, and for series and integrals built on definitions."""
    is_plain = not any(type(part) is Call or part.sort in TUPLES for part in claim.formula.walk())
    return not is_plain and (has_infinite_part(claim.formula) or sums_over_sequences(claim))


class Rough:
    """Both sides as balls, by code that is compiled once for all the points. If it `shares`, for other claims too."""

    def __init__(self, claim: Claim, *, shares: bool = False) -> None:
        self._claim = claim
        self._evaluator = _evaluator(next(_claims) // _SHARED) if shares else Evaluator(Estimates(ROUGH))
        self._agreement = AGREEMENT if has_infinite_part(claim.formula) else _BITS // 2
        self._suits = bool(claim.sides) and claim.sides[0].sort in NUMBERS and not _is_quicker_exactly(claim)

    def holds(self, point: Point) -> bool:
        if not (sides := self.sides(point)):
            return False
        (left, right), relation = sides, str(head(self._claim.formula))
        with ctx.workprec(_BITS):
            if left > right or left < right or left == right:
                return bool(getattr(operator, relation)(left, right))
            return relation in ("eq", "le", "ge") and self._agree(arb(left), arb(right))

    def sides(self, point: Point) -> list[Value]:
        """Their values; or nothing, if either is out of reach or seems to have none."""
        with suppress(OutOfReach, Undefined), ctx.workprec(_BITS):
            scope = self._evaluator.scope(point)
            return [self._evaluator.value(side, scope) for side in self._claim.sides if self._suits]
        return []

    def _agree(self, left: arb, right: arb) -> bool:
        """A bound on an error is far larger than the error, so the balls may be wider if their centres are close."""
        size = arb(1) if left.contains(0) and right.contains(0) else abs(left.mid()) + abs(right.mid())
        is_narrow = left.rad() + right.rad() <= size / 2 ** (self._agreement // 2)
        return bool(is_narrow and abs(left.mid() - right.mid()) <= size / 2**self._agreement)
