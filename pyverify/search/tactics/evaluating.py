"""Put in the closed form of a sum, product, integral, expectation or limit that stands on one side only."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Term
from pyverify.search.closed_forms import any_closed_form
from pyverify.search.ranges import unmatched
from pyverify.search.scope import Scope
from pyverify.search.tactic import Rearrangement


def evaluate(left: Term, right: Term, scope: Scope) -> Theorem | None:
    return any_closed_form(unmatched(left, right), scope)


TAKES = [Rearrangement(evaluate, then="restarts")]
