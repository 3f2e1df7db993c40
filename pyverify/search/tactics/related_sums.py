"""Equations between finite sums whose terms are rational multiples of each other, once the indices are moved.

They are made one sum, which must vanish term by term or have a closed form. The terms need not be hypergeometric.
"""

from collections.abc import Iterator
from functools import partial

from pyverify.kernel import equality, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Term, Variable
from pyverify.search.bodies import Body
from pyverify.search.cases import with_cases
from pyverify.search.finite import interior
from pyverify.search.forms import linear_form
from pyverify.search.joining import joined, moved
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import anew, binders, chain, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation

SHIFTS = (0, 1, -1, 2, -2)


def by_joining(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = [atom for atom in binders(left, right) if atom.kind == "sum"]
    if len(atoms) < 2 or not is_finite_identity(left, right, scope):
        return None
    if len(linear_form(left - right, atoms)[0]) < len(atoms):
        return None
    first, *others = atoms
    index = scope.fresh(first.variable, left, right)
    moves = {first: equality.reflexive(first)} | {atom: _facing(atom, first, index, scope) for atom in others}
    return with_cases(partial(joined, left, right, moves), partial(anew, left, right), scope)


def _facing(binder: Binder, other: Binder, index: Variable, scope: Scope) -> Theorem:
    body = Body(index, interior(index, *sums.ends(other), scope))
    for move in _moves(binder, scope):
        if body.is_rational(body.of(body_at(last(move), index)) / body.of(body_at(other, index))):
            return move
    raise Refused("the terms are not related")


def _moves(binder: Binder, scope: Scope) -> Iterator[Theorem]:
    for start in equality.reflexive(binder), sums.reverse(binder):
        yield from (chain(start, moved(last(start), by, scope)) for by in SHIFTS)


TAKES = [Equation(by_joining)]
