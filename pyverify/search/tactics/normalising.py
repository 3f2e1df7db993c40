"""Take a constant that is itself a series or an integral out of one, as where a posterior is seen to add up to 1."""

from pyverify.conditions.domains import is_finite
from pyverify.kernel import sums
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.terms import Binder, Term
from pyverify.search.analysis.steps import with_body
from pyverify.search.forms import factors, parted
from pyverify.search.rewriting import after, binders, chain, last
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation


def by_constants(left: Term, right: Term, scope: Scope) -> Theorem | None:
    for atom in binders(left, right):
        inner = [each for each in binders(atom.body) if atom.variable not in each.free and not is_finite(each.domain)]
        if inner and atom.kind in ("sum", "integral") and not is_finite(atom.domain):
            return _taken_out(atom, inner, left, right, scope)
    return None


def _taken_out(atom: Binder, inner: list[Binder], left: Term, right: Term, scope: Scope) -> Theorem | None:
    constant, rest = parted(*factors(atom.body), lambda factor: atom.variable not in factor.free)
    if not binders(constant):
        return None
    for each in (*inner, Binder(atom.kind, atom.variable, atom.domain, rest)):
        scope = scope.using(scope.prove(Defined(each)))
    if not scope.is_defined(constant):
        scope = scope.using(*filter(None, (attempt(scope.prove, each > 0) for each in inner)))
    linear = scope.check(sums.linear(atom.kind, atom.variable, atom.domain, [(constant, rest)]))
    return after(chain(with_body(atom, last(symmetric(linear)), scope), linear), left, right, scope)


TAKES = [Equation(by_constants)]
