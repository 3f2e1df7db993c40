"""Bringing sums and products to common ranges, and taking sums apart."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from pyverify.conditions.domains import is_finite
from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.sorts import RELATIONS, Sort
from pyverify.language.substitution import alike, body_at, canonical
from pyverify.language.terms import ONE, Binder, Op, Term, Variable, oo
from pyverify.search.forms import factors, fraction, times, without_common
from pyverify.search.rewriting import binders, chain, exposed, result
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import constant_size, simplify

MOST_TERMS = 4  # a sum or product of a constant length up to this is written out


def unmatched(left: Term, right: Term) -> list[Binder]:
    """The exposed binders that stand on one side only."""
    both = set(map(canonical, binders(left))) & set(map(canonical, binders(right)))
    return list({canonical(atom): atom for atom in binders(left, right) if canonical(atom) not in both}.values())


def on_range(binder: Binder) -> bool:
    return attempt(sums.ends, binder, series=True) is not None


def offset(first: Term, second: Term, scope: Scope) -> int | None:
    """first − second, if that is a constant."""
    if Sort.INFINITY in (first.sort, second.sort):
        return 0 if first is second else None
    constant = scope.search.ring.of(first - second).constant
    return None if constant is None else int(constant)


def is_as_long(binder: Binder, other: Binder, scope: Scope) -> bool:
    (low, high), (other_low, other_high) = (sums.ends(atom, series=True) for atom in (binder, other))
    return high is other_high if oo in (high, other_high) else offset(high - low, other_high - other_low, scope) == 0


def shifted_onto(binder: Binder, other: Binder, scope: Scope) -> Theorem:
    """Move a range onto another one of the same length."""
    low, other_low = (sums.ends(atom, series=True)[0] for atom in (binder, other))
    if binder.kind != other.kind or not is_as_long(binder, other, scope) or offset(low, other_low, scope) == 0:
        raise Refused("the ranges are not shifts of each other")
    moved = scope.check(sums.shift(binder, other_low - low))
    return chain(moved, simplify(result(binder, moved), scope))


def cuts(left: Term, right: Term, scope: Scope) -> Iterator[tuple[Binder, Term]]:
    """Places at which it may help to split a range: where its body changes form, and where another range ends."""
    atoms = [atom for atom in unmatched(left, right) if on_range(atom)]
    cited = [expanded(side) for hint in scope.hints if hint.is_equation for side in hint.ground.formula.parts]
    variables = left.free | right.free | scope.known.free
    wanted = [*atoms, *(atom for atom in binders(*cited) if on_range(atom) and atom.domain.free <= variables)]
    present = [atom for atom in binders(left, right) if on_range(atom)]
    for atom in atoms:
        for point in _turning_points(atom):
            yield atom, point
    for atom in present:
        low, high = sums.ends(atom, series=True)
        if atom in atoms and (constant_size(atom, scope) or MOST_TERMS + 1) <= MOST_TERMS:
            yield atom, low
        for other in dict.fromkeys((*wanted, *present)):
            if other.kind == atom.kind and (atom in atoms or other in atoms):
                is_related, is_rival = _share_body(atom, other, scope), atom in atoms and other in wanted
                other_low, other_high = sums.ends(other, series=True)
                for point, end in ((other_low - 1, low - 1), (other_high, high)):
                    if point is not oo and (is_related or (is_rival and offset(point, end, scope) is not None)):
                        yield atom, point


def _turning_points(binder: Binder) -> Iterator[Term]:
    for part in binder.body.walk():
        if head(part) in ("if", "indicator") and head(condition := part.parts[0]) in RELATIONS:
            for index, point in (condition.parts, reversed(condition.parts)):
                if index is binder.variable and point.sort is Sort.INTEGER and point.free <= binder.free:
                    is_first = (head(condition) in ("lt", "ge")) == (index is condition.parts[0])
                    yield from (point - 1, point) if head(condition) in ("eq", "ne") else [point - int(is_first)]


def _share_body(binder: Binder, other: Binder, scope: Scope) -> bool:
    index = Variable("#index", Sort.INTEGER)
    first, second = (body_at(atom, index) for atom in (binder, other))
    if scope.search.ring.of(first - second).is_zero:
        return True
    return any(alike(part, body) for body, whole in ((first, second), (second, first)) for part in exposed(whole))


def cut_condition(binder: Binder, point: Term, scope: Scope) -> Term | None:
    """That the point lies in the range; None if splitting there would change nothing."""
    low, high = sums.ends(binder, series=True)
    for end, side in ((low - 1, -1), (high, 1)):
        if (distance := offset(point, end, scope)) is not None and distance * side >= 0:
            return None
    return low - 1 <= point if high is oo else (low - 1 <= point) & (point <= high)


def align(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """An equation that removes an empty range, or splits one."""
    for atom in unmatched(left, right):
        if on_range(atom) and is_finite(atom.domain):
            low, high = sums.ends(atom)
            if scope.holds(high <= low) and (
                found := attempt(scope.check, sums.empty(atom)) or attempt(scope.check, sums.single(atom))
            ):
                return found
    for atom, point in cuts(left, right, scope):
        if (inside := cut_condition(atom, point, scope)) is not None and scope.holds(inside):
            low, high = sums.ends(atom, series=True)
            if not scope.holds(Eq(point, low - 1)) and (high is oo or not scope.holds(Eq(point, high))):
                return scope.check(sums.split(atom, point))
    return None


def exchanged(atoms: Sequence[Binder], scope: Scope) -> Theorem | None:
    """An equation that turns a double sum or product round, to face one that is taken in the other order."""
    doubles = [(atom, atom.body) for atom in atoms if isinstance(atom.body, Binder) and atom.body.kind == atom.kind]
    for (outer, inner), (other, other_inner) in combinations(doubles, 2):
        is_reversed = alike(outer.domain, other_inner.domain) and alike(inner.domain, other.domain)
        if is_reversed and (swapped := attempt(sums.swap, outer)):
            return attempt(scope.check, swapped)
    return None


def from_one(binder: Binder, telescoped: Theorem, scope: Scope) -> Theorem:
    """A telescoped product by itself, where the partial product that it starts from is 1."""
    start = equality.sides(telescoped)[0].parts[0]
    one = equality.congruence(Op("mul", ONE, binder), [scope.same(ONE, start), None])
    return chain(scope.algebra(binder, ONE * binder), one, telescoped)


def gathered(kind: str, variable: Variable, domain: Term, terms: Sequence[tuple[Term, Term]], scope: Scope) -> Theorem:
    """c·Σf + c′·Σg + ... as one sum, integral, expectation or limit."""
    return equality.symmetric(scope.check(sums.linear(kind, variable, domain, terms)))


def expand(binder: Binder, scope: Scope, *, termwise: bool) -> Theorem:
    """Take the constant factors out of a finite sum, and if `termwise`, take it apart at each plus and minus."""
    if binder.kind != "sum" or not is_finite(binder.domain):
        raise Refused("not a finite sum")
    variable, body, inner = scope.enter(binder)
    if body is ONE:
        telescoped = scope.unhinted.light.settle(sums.telescope(binder, variable, variable))
        return chain(telescoped, simplify(result(binder, telescoped), scope))
    terms = _separated(body, variable) if termwise else [_factored(body, variable)]
    if len(terms) == 1 and terms[0][0] is ONE:
        raise Refused("there is nothing to take out")
    together = gathered("sum", variable, binder.domain, terms, scope)
    merged = result(binder, together)
    assert isinstance(merged, Binder)
    return chain(equality.under(binder, variable, inner.algebra(body, merged.body)), equality.symmetric(together))


def _factored(body: Term, variable: Variable) -> tuple[Term, Term]:
    """The body as a constant times the factors that hold the variable."""
    top, bottom = without_common(*factors(body))
    constant, varying = (
        fraction(*([part for part in side if (variable in part.free) is wanted] for side in (top, bottom)))
        for wanted in (False, True)
    )
    return constant, varying


def _separated(body: Term, variable: Variable) -> list[tuple[Term, Term]]:
    """The body as a sum of constants times terms in the variable."""
    constant, varying = _factored(body, variable)
    top, bottom = factors(varying)
    for place, factor in enumerate(top):
        # No closed form knows the entries of a sequence, so a bracket with one in it is multiplied out.
        if head(factor) in ("add", "sub") and (factor is varying or "at" in map(head, exposed(factor))):
            first, second = factor.parts
            pieces = first, second if head(factor) == "add" else -second
            spread = (fraction([*top[:place], piece, *top[place + 1 :]], bottom) for piece in pieces)
            return [(times(constant, inner), term) for piece in spread for inner, term in _separated(piece, variable)]
    return [(constant, varying)]
