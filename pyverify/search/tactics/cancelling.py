"""Sums over one range whose logarithms cancel once they are gathered, as in the entropy of a binomial law."""

from collections.abc import Iterator

from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Term, Variable
from pyverify.search.analysis.steps import through
from pyverify.search.bodies import Body, Piece
from pyverify.search.forms import linear_form, over, times
from pyverify.search.ranges import gathered
from pyverify.search.rewriting import as_binder, binders, chain, combining, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation
from pyverify.search.termwise import groups


def by_cancelling(left: Term, right: Term, scope: Scope) -> Theorem | None:
    logged = [atom for atom in binders(left, right) if atom.kind == "sum" and _has_logarithm(atom.body, atom.variable)]
    if len(logged) < 2 or not scope.is_defined(left - right):
        return None
    for group in (group for group in groups(left, right, scope) if group[0] in logged):
        index, _, inner = scope.enter(group[0], left, right)
        weights, rest = linear_form(left - right, group)
        terms = [(weight, body_at(as_binder(atom), index)) for atom, weight in weights.items()]
        together, body = gathered("sum", index, group[0].domain, terms, scope), Body(index, inner)
        plain = [each for piece in body.pieces(last(together).body) for each in _by_powers(piece, body)]
        if not any(_has_logarithm(term, index) for _, term in plain):
            apart = symmetric(gathered("sum", index, group[0].domain, plain, scope))
            found = chain(together, through(last(together), apart, scope), scope.equal(sides(apart)[1], -rest))
            return combining(left, right, [(ONE, found)], scope)
    return None


def _by_powers(piece: Piece, body: Body) -> Iterator[tuple[Term, Term]]:
    """Constants, which may hold logarithms, and the terms that they multiply."""
    weight = over(times(*piece.varying), body.forms.term(piece.rational.bottom))
    for power, coefficient in enumerate(piece.rational.coefficients(body.index)):
        yield times(body.forms.term(coefficient), piece.constant), times(*[body.variable] * power, weight)


def _has_logarithm(term: Term, index: Variable) -> bool:
    return any(head(part) == "log" and index in part.free for part in exposed(term))


TAKES = [Equation(by_cancelling)]
