"""Put in the closed form of a finite sum or product where it holds, and prove the cases left out by themselves."""

from functools import partial

from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Binder, Term
from pyverify.search.cases import with_cases
from pyverify.search.closed_forms import closed_form
from pyverify.search.forms import is_harmonic
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import after, anew, binders
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation


def by_closed_form(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
    for atom in binders(left, right):
        closed = attempt(closed_form, atom, scope)
        # If this fails, an induction would too; but harmonic numbers may hide a relation that the sum shows.
        if closed and not any(map(is_harmonic, sides(closed)[1].walk())):
            return _put_in(atom, left, right, scope)
        if found := attempt(with_cases, partial(_put_in, atom, left, right), partial(anew, left, right), scope):
            return found
    return None


def _put_in(atom: Binder, left: Term, right: Term, scope: Scope) -> Theorem:
    return after(closed_form(atom, scope), left, right, scope)


TAKES = [Equation(by_closed_form, is_decisive=True)]
