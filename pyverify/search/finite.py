"""Closed forms of finite sums and products, each proved by the kernel's rule for telescoping."""

from collections.abc import Iterable, Iterator

from pyverify.algebra.normal_form import NormalForm, branches
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne, Range, ff, floor, rf
from pyverify.language.matching import head
from pyverify.language.sorts import RELATIONS, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable
from pyverify.search.forms import fraction
from pyverify.search.ranges import cut_condition, from_one, offset
from pyverify.search.rewriting import binders, chain, exposed, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import constant_size
from pyverify.search.splitting import Unsettled, need, need_nonzero
from pyverify.search.summands import Partial, Summand

FEW_TERMS, MOST_TERMS = 12, 500  # written out at once, and written out when there is no closed form

_PEELS = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2))  # terms taken off each end, to keep clear of poles


def closed_form(binder: Binder, scope: Scope) -> Theorem:
    """A finite sum or product as something simpler. Raises `Unsettled` if that takes a split into cases."""
    sums.ends(binder)
    key, memory = ("closed form", binder, scope.known), scope.search.memory
    if (found := memory.get(key)) is None:
        found = memory[key] = _closed_form(binder, scope)
    return found


def _closed_form(binder: Binder, scope: Scope) -> Theorem:
    size = constant_size(binder, scope)
    if size is not None and size <= FEW_TERMS:
        return written_out(binder, scope)
    if not scope.is_defined(binder):
        raise Refused("a term may have no value")
    if found := _simpler_body(binder, scope) or _split_at_turn(binder, scope):
        for piece in binders(sides(found)[1]):
            if closed := attempt(closed_form, piece, scope):
                found = chain(found, putting(closed)(sides(found)[1], scope))
        return found
    evaluate = _sum if binder.kind == "sum" else _product
    if size is not None and size <= MOST_TERMS:
        return attempt(evaluate, binder, scope) or written_out(binder, scope)
    return evaluate(binder, scope)


def written_out(binder: Binder, scope: Scope) -> Theorem:
    """A sum or product of constant length, term by term."""
    size, (low, _) = constant_size(binder, scope), sums.ends(binder)
    if size is None or size > MOST_TERMS:
        raise Refused("too long to write out")
    if size <= 1:
        return scope.check(sums.single(binder) if size == 1 else sums.empty(binder))
    halves = scope.check(sums.split(binder, tidy(low + (size // 2 - 1), scope)))
    return chain(halves, _in_each(halves, [written_out(half, scope) for half in _pieces(halves)]))


def _pieces(split: Theorem) -> list[Binder]:
    return [piece for piece in sides(split)[1].parts if isinstance(piece, Binder)]


def _in_each(split: Theorem, rewrites: list[Theorem | None] | list[Theorem]) -> Theorem:
    joined = sides(split)[1]
    assert isinstance(joined, Op)
    return equality.congruence(joined, rewrites)


def tidy(term: Term, scope: Scope) -> Term:
    return scope.search.ring.term(scope.search.ring.of(term))


def narrowed(binder: Binder, low: Term, high: Term, scope: Scope) -> Theorem:
    """A sum or product as the same over a slightly shorter range, joined with the terms that this leaves out."""
    start, end = sums.ends(binder)
    if offset(start, low, scope) != 0:
        split = scope.check(sums.split(binder, tidy(low - 1, scope)))
        first, rest = _pieces(split)
        return chain(split, _in_each(split, [written_out(first, scope), narrowed(rest, low, high, scope)]))
    if offset(end, high, scope) != 0:
        split = scope.check(sums.split(binder, high))
        rest, last = _pieces(split)
        return chain(split, _in_each(split, [narrowed(rest, low, high, scope), written_out(last, scope)]))
    moves = [None if old is new else scope.algebra(old, new) for old, new in ((start, low), (end, high))]
    assert isinstance(binder.domain, Op)
    return equality.under(binder, scope.fresh(binder.variable, binder), None, equality.congruence(binder.domain, moves))


def interior(index: Variable, low: Term, high: Term, scope: Scope) -> Scope:
    """A scope in which to look for certificates: a few steps from the ends, if the range has room for that."""
    inside = scope.assuming(index.in_(Range(low + 2, high - 2)))
    return scope.assuming(index.in_(Range(low, high))) if inside.known.is_contradictory() else inside


def telescoped(binder: Binder, index: Variable, partials: Iterable[Partial], name: str, scope: Scope) -> Theorem:
    """A sum, by the first spelling of its partial sums that has a value on all of the range but a few end terms."""
    low, high = sums.ends(binder)
    need(low - 1 <= high, scope)
    doubts = {
        partial: [Ne(part, 0) for part in partial.divisors if not scope.holds(Ne(part, 0))] for partial in partials
    }
    choices = [(partial, peel) for peel in _PEELS for partial in doubts]
    for partial, (first, last) in sorted(choices, key=lambda choice: len(doubts[choice[0]])):
        start, end = tidy(low + first, scope), tidy(high - last, scope)
        if scope.assuming(*doubts[partial], start - 1 <= end, index.in_(Range(start - 1, end))).is_defined(
            partial.term
        ):
            need(start - 1 <= end, scope)
            for divisor in partial.divisors:
                need_nonzero(divisor, scope)
            peeled = narrowed(binder, start, end, scope)
            middle = Binder("sum", index, Range(start, end), body_at(binder, index))
            summed = logic.noting(_stepwise(middle, index, partial.term, scope), name, partial.term)
            return chain(peeled, putting(summed)(sides(peeled)[1], scope))
    raise Refused("the certificate has a pole inside the range")


def _stepwise(binder: Binder, index: Variable, partial: Term, scope: Scope) -> Theorem:
    """The kernel's telescoping, with its step proved by algebra."""
    theorem = sums.telescope(binder, index, partial)
    step = theorem.given[-1]
    assert isinstance(step, Binder)
    each = scope.assuming(index.in_(binder.domain)).prove(step.body)
    return scope.check(logic.cut(theorem, logic.generalise(each, index, binder.domain)))


def _sum(binder: Binder, scope: Scope) -> Theorem:
    index, body, inner = scope.enter(binder)
    if vanishes := attempt(inner.algebra, body, ZERO):
        return chain(equality.under(binder, index, vanishes), scope.check(sums.zero(index, binder.domain)))
    summand = Summand(body, index, interior(index, *sums.ends(binder), scope))
    solution = summand.solve([body])
    if solution is None or not solution.leftover.is_zero:
        raise Refused("the sum does not telescope")
    return telescoped(binder, index, summand.partials(solution.partial, [summand.core]), "Gosper's partial sum", scope)


def partial_product(body: Term, index: Variable, low: Term, inner: Scope) -> Term:
    """A product of linear factors from `low` to the index, as powers and rising or falling factorials."""
    forms, count = NormalForm(inner.holds), tidy(index - low + 1, inner)
    (k,), scale = forms.of(index).atoms, forms.of(body)
    if scale.is_zero or any(index in forms.atoms[atom].term.free for atom in scale.atoms - {k}):
        raise Refused("not a rational function")
    top: list[Term] = []
    bottom: list[Term] = []
    for factor, power in scale.factors()[1]:
        match factor.coefficients(k):
            case [_, slope]:
                need_nonzero(forms.term(slope), inner)
                moving = factor / slope
                is_falling = inner.holds(forms.term(moving) <= 0)
                moving = -moving if is_falling else moving
                run = (ff if is_falling else rf)(forms.term(moving.at(k, forms.of(low))), count)
                (top if power > 0 else bottom).append(run if abs(power) == 1 else run ** abs(power))
                scale /= moving**power
            case [_, _, _, *_]:
                raise Refused("a factor is not linear")
    return fraction(top if scale == 1 else [forms.term(scale) ** count, *top], bottom)


def _product(binder: Binder, scope: Scope) -> Theorem:
    (index, body, inner), (low, high) = scope.enter(binder), sums.ends(binder)
    partial = partial_product(body, index, low, inner)
    if not inner.is_defined(partial):
        raise Refused("the closed form may have no value")
    need(low - 1 <= high, scope)
    product = logic.noting(_stepwise(binder, index, partial, scope), "partial product", partial)
    return from_one(binder, product, scope)


def _simpler_body(binder: Binder, scope: Scope) -> Theorem | None:
    """Put in a branch that is taken on the whole range, or the closed form of an inner sum or product."""
    index, body, inner = scope.enter(binder)
    for part in exposed(body):
        for condition, value in branches(part) if isinstance(part, Op) else ():
            if inner.holds(condition) and (found := attempt(inner.algebra, part, value)):
                return equality.under(binder, index, putting(found)(body, inner))
    for atom in binders(body):
        try:
            return equality.under(binder, index, putting(closed_form(atom, inner))(body, inner))
        except Unsettled as unsettled:
            if index not in unsettled.condition.free:
                raise
        except Refused:
            continue
    return None


def _split_at_turn(binder: Binder, scope: Scope) -> Theorem | None:
    """Split the range where the body changes from one formula to another."""
    index, body, inner = scope.enter(binder)
    for condition in _turns(body, scope):
        if index in condition.free and inner.is_open(condition):
            for point in _last_points_before(condition, index, scope):
                if inner.is_open(index <= point) and (inside := cut_condition(binder, point, scope)) is not None:
                    need(inside, scope)
                    return scope.check(sums.split(binder, point))
    return None


def _turns(body: Term, scope: Scope) -> Iterator[Term]:
    for part in exposed(body):
        match part:
            case Op("pow", (base, exponent)) if scope.search.ring.of(base).is_zero:
                yield exponent > 0
            case Op("binomial" | "ff", (x, length)) if x.sort is length.sort is Sort.INTEGER and not x.free:
                yield length <= x
            case Op():
                for condition, _ in branches(part):
                    yield from (test for test in condition.walk() if head(test) in RELATIONS)


def _last_points_before(relation: Term, index: Variable, scope: Scope) -> list[Term]:
    """The last index before a linear relation changes between true and false; for an equation, both such."""
    ring = scope.search.ring
    (k,), difference = ring.of(index).atoms, ring.of(relation.parts[0] - relation.parts[1])
    parts = difference.coefficients(k)
    if len(parts) != 2 or (slope := parts[1].constant) is None or not difference.denominator.is_one():
        return []
    root = ring.term(-parts[0] / slope)
    if index in root.free:
        return []
    at, below = (root, tidy(root - 1, scope)) if root.sort is Sort.INTEGER else (floor(root), -floor(-root) - 1)
    if head(relation) in ("eq", "ne"):
        return [below, at]
    return [at if (head(relation) in ("le", "gt")) == (slope > 0) else below]
