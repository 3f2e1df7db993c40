"""Gather the sums, integrals or expectations over one domain into one a side, and compare those term by term.

Failing that, the rest of the goal is taken as a guess at the partial sums of their difference.
"""

from pyverify.kernel import equality
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.substitution import body_at
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable
from pyverify.search.forms import factors, fraction, linear_form, total, without_common
from pyverify.search.ranges import gathered, on_range
from pyverify.search.rewriting import after, chain, via
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Rearrangement
from pyverify.search.termwise import by_guess, congruent, groups


def merge_sums(left: Term, right: Term, scope: Scope) -> Theorem | None:
    mergeable = (group for group in groups(left, right, scope) if group[0].kind != "product")
    return first_found(attempt(_merge_sums, left, right, group, scope) for group in mergeable)


def _merge_sums(left: Term, right: Term, group: list[Binder], scope: Scope) -> Theorem:
    (ours, our_rest), (theirs, their_rest) = linear_form(left, group), linear_form(right, group)
    group = [atom for atom in group if atom in ours or atom in theirs]
    if not group:
        raise Refused("no sum stands free")
    if unknown := [atom for atom in group if not scope.is_defined(atom)]:
        weights = {atom: total([theirs.get(atom, ZERO), -ours[atom] if atom in ours else ZERO]) for atom in group}
        pivot = _as_combination(unknown[0], weights, scope)
        return after(pivot, left, right, scope)
    # Whether the terms of a lone sum vanish is asked when its closed form is looked for.
    is_lone = not (ours and theirs) and len(group) == 1 and on_range(group[0]) and not scope.is_light
    if is_lone and group[0] in (left, right):
        return by_guess(group[0], right, scope) if ours else symmetric(by_guess(group[0], left, scope))
    variable, _, _ = scope.enter(group[0], left, right)
    one, other = (_gather(form, group[0], variable, scope) for form in (ours, theirs))
    parts = sides(one)[0], sides(other)[0]
    inner = scope if len(group) > 1 else scope.light
    if not is_lone and (termwise := attempt(via, *parts, inner, (one, other), congruent)):
        middle = equality.congruence(Op("add", parts[0], our_rest), [termwise, scope.same(our_rest, their_rest)])
        return chain(scope.algebra(left, parts[0] + our_rest), middle, scope.algebra(parts[1] + their_rest, right))
    if scope.is_light or group[0].kind != "sum":
        raise Refused("the terms differ")
    difference = _gather(linear_form(left - right, group)[0], group[0], variable, scope)
    part, merged = sides(difference)
    assert isinstance(merged, Binder)
    value = their_rest - our_rest
    summed = chain(difference, by_guess(merged, value, scope))
    middle = equality.congruence(Op("add", part, right - value), [summed, None])
    return chain(scope.algebra(left, part + (right - value)), middle, scope.algebra(value + (right - value), right))


def _gather(form: dict[Term, Term], like: Binder, variable: Variable, scope: Scope) -> Theorem:
    terms = [(weight, body_at(atom, variable)) for atom, weight in form.items() if isinstance(atom, Binder)]
    return gathered(like.kind, variable, like.domain, terms or [(ZERO, body_at(like, variable))], scope)


def _as_combination(pivot: Binder, weights: dict[Binder, Term], scope: Scope) -> Theorem:
    """A series that is not yet known to converge, in terms of those that are. The weights sum them to zero."""
    form: dict[Term, Term] = {
        atom: _cancelled(-weight / weights[pivot], scope) for atom, weight in weights.items() if atom is not pivot
    }
    if not form:
        raise Refused("nothing is known to converge")
    variable, _, _ = scope.enter(pivot, *form, *form.values())
    together = _gather(form, pivot, variable, scope)
    return chain(congruent(pivot, sides(together)[1], scope), symmetric(together))


def _cancelled(ratio: Term, scope: Scope) -> Term:
    top, bottom = without_common(*factors(ratio))
    if scope.is_defined(plain := fraction(top, bottom)):
        return plain
    return scope.normal(ratio)


TAKES = [Rearrangement(merge_sums)]
