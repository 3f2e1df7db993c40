"""A product of Γ(x + k/m) over m whole numbers k in a row, by Gauss's multiplication formula."""

from pyverify.kernel import axioms, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder
from pyverify.search.analysis.steps import instance, last
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def by_multiplication(binder: Binder, scope: Scope) -> Theorem | None:
    if head(binder.body) != "gamma":
        return None
    (low, high), (index, body, _), ring = sums.ends(binder), scope.enter(binder), scope.search.ring
    count, first = scope.tidy(high - low + 1), scope.tidy(body_at(binder, low).parts[0])
    if ring.of(body.parts[0]) != ring.of(first + (index - low) / count):
        return None
    known = instance(axioms.gauss_multiplication, scope, x=first, m=count)
    has_values = scope.using(chain(known, symmetric(known)))
    moved = scope.check(sums.shift(binder, -low))
    return chain(moved, has_values.same(last(moved), sides(known)[0]), known)


TAKES = [ClosedForm(by_multiplication, of=("finite product",))]
