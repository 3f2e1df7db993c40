"""Gather the products over one domain into one a side, and compare those factor by factor.

Failing that, the rest of the goal is taken as a guess at the partial products of their ratio.
"""

from collections.abc import Sequence

from pyverify.kernel import equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Op, Term, Variable
from pyverify.search.data import has_data
from pyverify.search.forms import factors, fraction, without_common
from pyverify.search.rewriting import anew, as_binder, chain, exposed, putting, via
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Rearrangement
from pyverify.search.termwise import by_guess, congruent, groups


def merge_products(left: Term, right: Term, scope: Scope) -> Theorem | None:
    mergeable = (group for group in groups(left, right, scope) if group[0].kind == "product")
    ways = _merge_products, _merge_reciprocal
    return first_found(attempt(way, left, right, group, scope) for group in mergeable for way in ways)


def _merge_reciprocal(left: Term, right: Term, group: list[Binder], scope: Scope) -> Theorem:
    return symmetric(_merge_products(right, left, group, scope))


def _merge_products(left: Term, right: Term, group: list[Binder], scope: Scope) -> Theorem:
    """With left/right = (P/Q)·(c/c′) for products P and Q, show that P is Q, or is Q·c′/c by telescoping."""
    (left_top, left_bottom), (right_top, right_bottom) = factors(left), factors(right)
    above, below = without_common(left_top + right_bottom, left_bottom + right_top)
    ours, theirs = ([atom for atom in group for part in side if part is atom] for side in (above, below))
    if not ours:
        raise Refused("no product stands free")
    if ours == [left] and not theirs and not scope.is_light:
        return by_guess(ours[0], right, scope)
    variable, _, _ = scope.enter(group[0], left, right)
    one, other = (_multiplied(atoms, group[0], variable, scope) for atoms in (ours, theirs))
    (ours_apart, ours_merged), (theirs_apart, theirs_merged) = sides(one), sides(other)
    equation = attempt(via, ours_apart, theirs_apart, scope, (one, other), congruent) if theirs else None
    if equation is None:
        if scope.is_light:
            raise Refused("the factors differ")
        assert isinstance(ours_merged, Binder) and isinstance(theirs_merged, Binder)
        ratio = as_binder(ours_merged.rebuild(ours_merged.domain, ours_merged.body / theirs_merged.body))
        value = fraction(*([part for part in side if part not in group] for side in (below, above)))
        if theirs and any(head(part) == "exp" and has_data(part) for part in exposed(value)):
            raise Refused("the standard form for data does this more quickly")
        split = symmetric(_multiplied([*theirs, ratio], ratio, variable, scope))
        separated = chain(one, congruent(ours_merged, sides(split)[0], scope.unhinted.light), split)
        equation = chain(separated, putting(by_guess(ratio, value, scope))(sides(split)[1], scope))
    top, spare = without_common(left_top, list(ours))
    rest = fraction(top, left_bottom + spare)
    middle = equality.congruence(Op("mul", rest, ours_apart), [None, equation])
    return via(left, right, scope, (chain(scope.algebra(left, rest * ours_apart), middle), None), anew)


def _multiplied(atoms: Sequence[Binder], like: Binder, variable: Variable, scope: Scope) -> Theorem:
    """Several products as one."""
    return symmetric(scope.check(sums.multiply(variable, like.domain, [body_at(atom, variable) for atom in atoms])))


TAKES = [Rearrangement(merge_products)]
