"""A product of powers of one base is the power of a sum."""

from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language import Sum
from pyverify.language.matching import head
from pyverify.language.substitution import substitute
from pyverify.language.terms import Binder
from pyverify.search.cases import need
from pyverify.search.finite import narrowed
from pyverify.search.ranges import from_one
from pyverify.search.rewriting import as_binder, chain, putting
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def power_of_sum(binder: Binder, scope: Scope) -> Theorem | None:
    (index, body, inner), (low, high) = scope.enter(binder), sums.ends(binder)
    if head(body) not in ("pow", "exp") or [index in part.free for part in body.parts] not in ([True], [False, True]):
        return None
    (*base, exponent), j = body.parts, inner.fresh(index, binder)
    so_far = as_binder(Sum(substitute(exponent, {index: j}), (j, low, index)))
    need(low - 1 <= high, scope)
    telescoped = sums.telescope(binder, index, power := body.rebuild(*base, so_far))
    step = as_binder(telescoped.given[-1])
    peeled = putting(narrowed(so_far, low, index - 1, inner))(power, inner)
    if peeled is None:
        return None
    each = chain(inner.equal(step.body.parts[0], sides(peeled)[1]), equality.symmetric(peeled))
    return from_one(binder, scope.check(logic.cut(telescoped, logic.generalise(each, index, binder.domain))), scope)


TAKES = [ClosedForm(power_of_sum, of=("finite product",))]
