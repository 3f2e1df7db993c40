"""A finite sum or product has a value if each of its terms has one."""

from pyverify.conditions.domains import is_finite
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.terms import Binder
from pyverify.search.scope import Scope
from pyverify.search.tactic import HasValue


def term_by_term(binder: Binder, scope: Scope) -> Theorem | None:
    if not is_finite(binder.domain):
        return None
    each = scope.prove(Binder("forall", binder.variable, binder.domain, Defined(binder.body)))
    return scope.using(each).decide(Defined(binder))


TAKES = [HasValue(term_by_term, of=("finite sum", "finite product", "sum over a set", "product over a set"))]
