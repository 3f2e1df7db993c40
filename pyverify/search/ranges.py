"""Bringing sums and products to common ranges, and taking sums apart."""

from collections.abc import Iterator, Sequence

from pyverify.conditions.domains import is_finite
from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import alike, body_at, canonical
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable, oo
from pyverify.search.forms import factors, parted, spread, times, without_common
from pyverify.search.kinks import kinks, last_points_before
from pyverify.search.rewriting import Goal, as_binder, binders, by_algebra, chain, exposed, result
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import constant_size, simplify
from pyverify.search.tactic import shape

MOST_PEELED = 4  # a sum or product of a constant length up to this is taken apart term by term
MOST_APART = 12  # between the ends of ranges that are brought together although their terms look unrelated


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


def common_range(atoms: Sequence[Binder], scope: Scope) -> tuple[Term, Term]:
    """The terms that all the ranges have."""
    (low, high), *others = map(sums.ends, atoms)
    for other_low, other_high in others:
        rise, fall = offset(other_low, low, scope), offset(high, other_high, scope)
        if rise is None or fall is None:
            raise Refused("the ends of the ranges differ by more than constants")
        low, high = other_low if rise > 0 else low, other_high if fall > 0 else high
    return scope.tidy(low), scope.tidy(high)


def with_ends(binder: Binder, low: Term, high: Term, scope: Scope) -> Theorem:
    """Write the ends of a range or an interval in another way, by algebra."""
    assert isinstance(binder.domain, Op)
    pairs = zip(binder.domain.parts, (low, high), strict=True)
    moves = [None if old is new else scope.algebra(old, new) for old, new in pairs]
    return equality.under(binder, scope.fresh(binder.variable, binder), None, equality.congruence(binder.domain, moves))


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
        for relation in kinks(part for part in atom.body.walk() if head(part) in ("if", "indicator")):
            if atom.variable in relation.parts and all(side.sort is Sort.INTEGER for side in relation.parts):
                points = last_points_before(relation, atom.variable, scope)
                yield from ((atom, point) for point in points if point.free <= atom.free)
    for atom in present:
        low, high = sums.ends(atom, series=True)
        if atom in atoms and (constant_size(atom, scope) or MOST_PEELED + 1) <= MOST_PEELED:
            yield atom, low
        for other in dict.fromkeys((*wanted, *present)):
            if other is not atom and other.kind == atom.kind and (atom in atoms or other in atoms):
                is_related, is_rival = _share_body(atom, other, scope), atom in atoms and other in wanted
                other_low, other_high = sums.ends(other, series=True)
                for point, end in ((other_low - 1, low - 1), (other_high, high)):
                    is_near = is_rival and (gap := offset(point, end, scope)) is not None and abs(gap) <= MOST_APART
                    if point is not oo and (is_related or is_near):
                        yield atom, point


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


def from_one(binder: Binder, telescoped: Theorem, scope: Scope) -> Theorem:
    """A telescoped product by itself, where the partial product that it starts from is 1."""
    start = equality.sides(telescoped)[0].parts[0]
    one = equality.congruence(Op("mul", ONE, binder), [scope.same(ONE, start), None])
    return chain(scope.algebra(binder, ONE * binder), one, telescoped)


def zero_sum(binder: Binder, scope: Scope, show: Goal = by_algebra) -> Theorem:
    """A sum whose terms are all zero."""
    index, body, inner = scope.enter(binder)
    return chain(equality.under(binder, index, show(body, ZERO, inner)), scope.check(sums.zero(index, binder.domain)))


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
    merged = as_binder(result(binder, together))
    return chain(equality.under(binder, variable, inner.algebra(body, merged.body)), equality.symmetric(together))


def _factored(body: Term, variable: Variable) -> tuple[Term, Term]:
    """The body as a constant times the factors that hold the variable."""
    return parted(*without_common(*factors(body)), lambda factor: variable not in factor.free)


def _separated(body: Term, variable: Variable) -> list[tuple[Term, Term]]:
    """The body as a sum of constants times terms in the variable."""
    constant, varying = _factored(body, variable)
    top, bottom = factors(varying)
    for place, factor in enumerate(top):
        # No closed form knows the entries of a sequence, so a bracket with one in it is multiplied out.
        if head(factor) in ("add", "sub") and (factor is varying or "at" in map(head, exposed(factor))):
            first, second = spread(top, bottom, place)
            pieces = first, second if head(factor) == "add" else -second
            return [(times(constant, inner), term) for piece in pieces for inner, term in _separated(piece, variable)]
    return [(constant, varying)]


def is_finite_identity(left: Term, right: Term, scope: Scope) -> bool:
    """Whether both sides have values, in variables that are numbers, with no binders but finite sums and products."""
    return (
        all(variable.sort in NUMBERS for variable in left.free | right.free)
        and all(shape(atom) in ("finite sum", "finite product") for atom in binders(left, right))
        and scope.is_defined(left - right)
    )
