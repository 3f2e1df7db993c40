"""A cheap way to see that a claim holds at a point. Whatever it leaves in doubt goes to `compare`."""

import operator
from contextlib import suppress
from functools import lru_cache
from itertools import count

from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls.effort import ROUGH
from pyverify.evaluate.balls.estimates import Estimates
from pyverify.evaluate.walk import Evaluator
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import TUPLES
from pyverify.language.terms import Call
from pyverify.points.compare import AGREEMENT, Point, has_infinite_part

_BITS = 192  # of which half must agree, if nothing but rounding parts the sides
_SHARED = 200  # claims that use one evaluator, before what it has compiled and remembered is let go
_claims = count()


@lru_cache(maxsize=1)
def _evaluator(generation: int) -> Evaluator:
    return Evaluator(Estimates(ROUGH))


class Rough:
    """Both sides as balls, by code that is compiled once for all the points."""

    def __init__(self, claim: Claim) -> None:
        self._claim, self._evaluator = claim, _evaluator(next(_claims) // _SHARED)
        self._agreement = AGREEMENT if has_infinite_part(claim.formula) else _BITS // 2
        # With definitions and sequences, the short cuts of exact arithmetic are quicker.
        self._suits = claim.sides and not any(
            type(part) is Call or part.sort in TUPLES for part in claim.formula.walk()
        )

    def holds(self, point: Point) -> bool:
        if not self._suits:
            return False
        with suppress(OutOfReach, Undefined), ctx.workprec(_BITS):
            scope, relation = self._evaluator.scope(point), str(head(self._claim.formula))
            left, right = (self._evaluator.value(side, scope) for side in self._claim.sides)
            if (gap := left - right) > 0 or gap < 0 or gap == 0:
                return bool(getattr(operator, relation)(gap, 0))
            return relation in ("eq", "le", "ge") and self._agree(arb(left), arb(right))
        return False

    def _agree(self, left: arb, right: arb) -> bool:
        """A bound on an error is far larger than the error, so the balls may be wider if their centres are close."""
        size = arb(1) if left.contains(0) and right.contains(0) else abs(left.mid()) + abs(right.mid())
        is_narrow = left.rad() + right.rad() <= size / 2 ** (self._agreement // 2)
        return bool(is_narrow and abs(left.mid() - right.mid()) <= size / 2**self._agreement)
