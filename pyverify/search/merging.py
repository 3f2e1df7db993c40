"""Comparing sums with sums and products with products, term by term."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import alike, body_at, canonical, replace
from pyverify.language.terms import ZERO, Binder, Call, Number, Op, Term, Variable
from pyverify.search.forms import factors, fraction, linear_form, total, without_common
from pyverify.search.ranges import from_one, gathered, is_as_long, on_range, shifted_onto, unmatched
from pyverify.search.rewriting import anew, binders, chain, on_both, putting, result, via
from pyverify.search.scope import Scope, attempt


def congruent(left: Term, right: Term, scope: Scope) -> Theorem:
    """Two terms with one head, part by part."""
    if alike(left, right):
        return equality.reflexive(left)
    if head(left) != head(right) or not isinstance(left, Op | Call | Binder):
        raise Refused("different heads")
    if not isinstance(left, Binder):
        pairs = zip(left.parts, right.parts, strict=True)
        return equality.congruence(left, [None if alike(a, b) else scope.same(a, b) for a, b in pairs])
    assert isinstance(right, Binder)
    if on_range(left) and on_range(right) and (moved := attempt(shifted_onto, left, right, scope)):
        return via(left, right, scope, (moved, None), congruent)
    domain = congruent(left.domain, right.domain, scope.unhinted.light if scope.is_light else scope.light)
    variable, body, inner = scope.enter(left, right)
    return equality.under(left, variable, inner.same(body, body_at(right, variable)), domain)


@lru_cache(maxsize=1 << 12)
def landmarks(term: Term) -> frozenset[object]:
    """Features that algebra seldom removes: the sequences in a term, and the kinds of thing that it counts."""
    counted = (head(part.parts[0]) for part in term.walk() if head(part) == "indicator")
    return frozenset({*(variable for variable in term.free if variable.sort in TUPLES), *counted})


def may_agree(first: Binder, second: Binder, scope: Scope) -> bool:
    """A cheap guess at whether two simplified binders are worth comparing term by term."""
    if (
        head(first) != head(second)
        or head(first.domain) != head(second.domain)
        or landmarks(first) != landmarks(second)
    ):
        return False
    if not (on_range(first) and on_range(second)):
        return True
    return is_as_long(first, second, scope)


def unify(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """An equation between two of the binders, found term by term."""
    atoms = unmatched(left, right)
    others = [atom for atom in binders(left, right) if canonical(atom) not in map(canonical, atoms)]
    for place, atom in enumerate(atoms):
        for other in (*atoms[place + 1 :], *others):
            is_whole_goal = alike(atom, left) and alike(other, right)
            if not (is_whole_goal or may_agree(atom, other, scope)):
                continue
            if found := attempt(congruent, atom, other, scope if is_whole_goal else scope.light):
                return symmetric(found) if scope.is_defined(atom) and not scope.is_defined(other) else found
    return None


def groups(left: Term, right: Term) -> Iterator[list[Binder]]:
    """The binders of one kind over one domain, where any of them stands on one side only."""
    found: dict[tuple[str, Term], list[Binder]] = {}
    for atom in binders(left, right):
        found.setdefault((atom.kind, canonical(atom.domain)), []).append(atom)
    alone = set(map(canonical, unmatched(left, right)))
    return (group for group in found.values() if not alone.isdisjoint(map(canonical, group)))


def merge(left: Term, right: Term, scope: Scope) -> Theorem:
    for group in groups(left, right):
        is_unified = len(group) == 2 and left in group and right in group
        if not is_unified and (len(group) > 1 or not scope.is_light):
            tactics = [_merge_products, _merge_reciprocal] if group[0].kind == "product" else [_merge_sums]
            for tactic in tactics:
                if found := attempt(tactic, left, right, group, scope):
                    return found
    raise Refused("the terms could not be compared one by one")


def _merge_sums(left: Term, right: Term, group: list[Binder], scope: Scope) -> Theorem:
    (first, first_rest), (second, second_rest) = linear_form(left, group), linear_form(right, group)
    group = [atom for atom in group if atom in first or atom in second]
    if not group:
        raise Refused("no sum stands free")
    if unknown := [atom for atom in group if not scope.is_defined(atom)]:
        weights = {atom: total([second.get(atom, ZERO), -first[atom] if atom in first else ZERO]) for atom in group}
        pivot = _as_combination(unknown[0], weights, scope)
        return via(left, right, scope, on_both(left, right, scope, putting(pivot)), anew)
    variable, _, _ = scope.enter(group[0], left, right)
    one, other = (_gather(form, group[0], variable, scope) for form in (first, second))
    parts = sides(one)[0], sides(other)[0]
    if termwise := attempt(via, *parts, scope if len(group) > 1 else scope.light, (one, other), congruent):
        middle = equality.congruence(Op("add", parts[0], first_rest), [termwise, scope.same(first_rest, second_rest)])
        return chain(scope.algebra(left, parts[0] + first_rest), middle, scope.algebra(parts[1] + second_rest, right))
    if scope.is_light or group[0].kind != "sum":
        raise Refused("the terms differ")
    difference = _gather(linear_form(left - right, group)[0], group[0], variable, scope)
    part, merged = sides(difference)
    assert isinstance(merged, Binder)
    value = second_rest - first_rest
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
    forms = NormalForm(scope.holds)
    return forms.term(forms.of(ratio))


def _merge_reciprocal(left: Term, right: Term, group: list[Binder], scope: Scope) -> Theorem:
    return symmetric(_merge_products(right, left, group, scope))


def _merge_products(left: Term, right: Term, group: list[Binder], scope: Scope) -> Theorem:
    """With left/right = (P/Q)·(c/c′) for products P and Q, show that P is Q, or is Q·c′/c by telescoping."""
    (left_top, left_bottom), (right_top, right_bottom) = factors(left), factors(right)
    above, below = without_common(left_top + right_bottom, left_bottom + right_top)
    ours, theirs = ([atom for atom in group for part in side if part is atom] for side in (above, below))
    if not ours:
        raise Refused("no product stands free")
    variable, _, _ = scope.enter(group[0], left, right)
    one, other = (_multiplied(atoms, group[0], variable, scope) for atoms in (ours, theirs))
    (ours_apart, ours_merged), (theirs_apart, theirs_merged) = sides(one), sides(other)
    equation = attempt(via, ours_apart, theirs_apart, scope, (one, other), congruent) if theirs else None
    if equation is None:
        if scope.is_light:
            raise Refused("the factors differ")
        assert isinstance(ours_merged, Binder) and isinstance(theirs_merged, Binder)
        ratio = ours_merged.rebuild(ours_merged.domain, ours_merged.body / theirs_merged.body)
        assert isinstance(ratio, Binder)
        value = fraction(*([part for part in side if part not in group] for side in (below, above)))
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


def by_guess(binder: Binder, value: Term, scope: Scope) -> Theorem:
    """Show that a sum or product has this value, by guessing that the same formula holds for every upper end."""
    _, high = sums.ends(binder)
    if not scope.hints and any(free.sort is Sort.INTEGER for free in high.free & binder.body.free):
        raise Refused("the terms change with the upper end, which calls for a recurrence")
    if not scope.search.expects_telescoping and any(atom.kind == binder.kind for atom in binders(value)):
        raise Refused("the value is no simpler")
    index = scope.fresh(binder.variable, binder, value)
    partial = replace(value, high, index)
    match high:
        case Op("add" | "sub" as sign, (moving, Number() as step)):
            partial = replace(partial, moving, index - step if sign == "add" else index + step)
    if index not in partial.free:
        raise Refused("the value does not show the upper end")
    telescoped = scope.light.settle(sums.telescope(binder, index, partial))
    if binder.kind == "product":
        telescoped = from_one(binder, telescoped, scope)
    return chain(telescoped, scope.light.same(result(binder, telescoped), value))
