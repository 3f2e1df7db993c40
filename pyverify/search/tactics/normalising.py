"""Take a normalising constant out of a series or an integral, where it takes a search to show that it has a value."""

from functools import partial

from pyverify.conditions.domains import is_finite
from pyverify.kernel import sums
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Ne
from pyverify.language.terms import Binder, Term
from pyverify.search.analysis.steps import with_body
from pyverify.search.forms import factors, parted
from pyverify.search.rewriting import after, binders, chain, last
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation


def by_constants(left: Term, right: Term, scope: Scope) -> Theorem | None:
    for atom in binders(left, right):
        if atom.kind in ("sum", "integral") and not is_finite(atom.domain):
            constant, rest = parted(*factors(atom.body), partial(_is_constant, atom))
            if not scope.is_defined(constant) or not all(is_finite(each.domain) for each in binders(constant)):
                return _taken_out(atom, constant, rest, left, right, scope)
    return None


def _is_constant(atom: Binder, factor: Term) -> bool:
    return atom.variable not in factor.free


def _taken_out(atom: Binder, constant: Term, rest: Term, left: Term, right: Term, scope: Scope) -> Theorem:
    for each in (*binders(constant), Binder(atom.kind, atom.variable, atom.domain, rest)):
        scope = scope.using(scope.prove(Defined(each)))
    for divisor in factors(constant)[1]:
        scope = scope.using(attempt(scope.prove, divisor > 0) or scope.prove(Ne(divisor, 0)))
    linear = scope.check(sums.linear(atom.kind, atom.variable, atom.domain, [(constant, rest)]))
    return after(chain(with_body(atom, last(symmetric(linear)), scope), linear), left, right, scope)


TAKES = [Equation(by_constants)]
