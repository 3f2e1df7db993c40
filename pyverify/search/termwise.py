"""Comparing sums with sums and products with products, term by term."""

from collections.abc import Iterator
from functools import lru_cache

from pyverify.kernel import equality, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Range
from pyverify.language.matching import head
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import alike, body_at, canonical, replace
from pyverify.language.terms import Binder, Call, Number, Op, Term, Variable
from pyverify.search.finite import is_split, narrowed
from pyverify.search.ranges import from_one, is_as_long, on_range, shifted_onto, unmatched
from pyverify.search.rewriting import as_binder, binders, chain, putting, result, via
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


def groups(left: Term, right: Term, scope: Scope) -> Iterator[list[Binder]]:
    """The binders of one kind over one domain that are worth merging: any of them stands on one side only."""
    found: dict[tuple[str, Term], list[Binder]] = {}
    for atom in binders(left, right):
        found.setdefault((atom.kind, canonical(atom.domain)), []).append(atom)
    alone = set(map(canonical, unmatched(left, right)))
    for group in found.values():
        is_whole_goal = len(group) == 2 and left in group and right in group  # so they were compared already
        if not is_whole_goal and (len(group) > 1 or not scope.is_light) and alone & set(map(canonical, group)):
            yield group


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
    telescoped = _telescoped(binder, index, partial, scope)
    return chain(telescoped, scope.light.same(result(binder, telescoped), value))


def _telescoped(binder: Binder, index: Variable, partial: Term, scope: Scope) -> Theorem:
    """The first term is left out if the guess has another form before it, as binomial(2k, k) has at k = −1."""
    low, high = sums.ends(binder)
    before, within = (scope.assuming(index.in_(Range(start, high))) for start in (low - 1, low))
    if (
        binder.kind == "sum"
        and is_split(partial, before)
        and not is_split(partial, within)
        and scope.holds(low <= high)
    ):
        rest = binder.rebuild(Range(start := scope.tidy(low + 1), high), binder.body)
        peeled, summed = narrowed(binder, start, high, scope), sums.telescope(as_binder(rest), index, partial)
        return chain(peeled, putting(scope.light.settle(summed))(result(binder, peeled), scope))
    telescoped = scope.light.settle(sums.telescope(binder, index, partial))
    return from_one(binder, telescoped, scope) if binder.kind == "product" else telescoped
