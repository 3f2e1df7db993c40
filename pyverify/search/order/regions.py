"""The interval over which the hypotheses let one variable run, while the others stay fixed."""

from __future__ import annotations

from dataclasses import dataclass

from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.terms import Term, Variable
from pyverify.search.order.pieces import is_rational
from pyverify.search.order.samples import bounds, conditions, sign_of
from pyverify.search.scope import Scope


@dataclass(frozen=True)
class Region:
    x: Variable
    low: Term | None  # None is no end
    high: Term | None
    scope: Scope

    @staticmethod
    def of(x: Variable, scope: Scope) -> Region:
        found = [bound for condition in conditions(scope) for bound in bounds(condition, x)]
        ends: list[Term | None] = []
        for side in 1, -1:
            best = None
            for end in (bound.end for bound in found if sign_of(bound.slope, scope) == side):
                if best is None or sign_of(end - best, scope) == side:
                    best = end
            if best is not None and x.sort is best.sort is Sort.INTEGER and scope.holds(side * (x - best) > 0):
                best = scope.tidy(best + side)
            ends.append(best)
        return Region(x, ends[0], ends[1], scope)

    def end(self, side: int) -> Term | None:
        return self.high if side > 0 else self.low

    def widened(self, term: Term, t: Variable) -> Term:
        """The term with a new real variable in place of x, which may be whole."""
        if self.x not in term.free:
            return term
        return t if term is self.x else term.rebuild(*(self.widened(part, t) for part in term.parts))

    def inside(self, t: Variable) -> Scope:
        """A scope in which t, in place of x, lies strictly between the ends."""
        stated = conditions(self.scope)
        kept = [each for each in stated if self.x not in each.free or _is_order(each)]
        ends = [*([] if self.low is None else [t > self.low]), *([] if self.high is None else [t < self.high])]
        moved = [each for each in kept if self.x not in each.free or each.free != {self.x} or not bounds(each, self.x)]
        return self.scope.only(*(self.widened(each, t) for each in moved), *ends)


def _is_order(condition: Term) -> bool:
    return head(condition) in ("lt", "le", "gt", "ge") and is_rational(condition)
