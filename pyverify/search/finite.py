"""Finite sums and products: writing them out, taking off end terms, and telescoping them."""

from collections.abc import Iterable

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne, Range, ff, rf
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Op, Term, Variable
from pyverify.search.cases import need, need_nonzero
from pyverify.search.forms import fraction
from pyverify.search.kinks import readings
from pyverify.search.ranges import offset, with_ends
from pyverify.search.rewriting import as_binder, chain, exposed, putting
from pyverify.search.scope import Scope
from pyverify.search.simplify import constant_size
from pyverify.search.summands import Partial

FEW_TERMS = 12  # to write out this many is quicker than to look for a closed form
MOST_TERMS = 500  # that are written out: more would make a term too large to work with

_PEELS = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2))  # terms taken off each end, to keep clear of poles
_MARGIN = max(map(max, _PEELS))


def is_short(binder: Binder, scope: Scope) -> bool:
    return (size := constant_size(binder, scope)) is not None and size <= FEW_TERMS


def written_out(binder: Binder, scope: Scope) -> Theorem:
    """A sum or product of constant length, term by term."""
    size, (low, _) = constant_size(binder, scope), sums.ends(binder)
    if size is None or size > MOST_TERMS:
        raise Refused("too long to write out")
    if size <= 1:
        return scope.check(sums.single(binder) if size == 1 else sums.empty(binder))
    halves = scope.check(sums.split(binder, scope.tidy(low + (size // 2 - 1))))
    return chain(halves, _in_each(halves, [written_out(half, scope) for half in _pieces(halves)]))


def _pieces(split: Theorem) -> list[Binder]:
    return [piece for piece in sides(split)[1].parts if isinstance(piece, Binder)]


def _in_each(split: Theorem, rewrites: list[Theorem | None] | list[Theorem]) -> Theorem:
    joined = sides(split)[1]
    assert isinstance(joined, Op)
    return equality.congruence(joined, rewrites)


def narrowed(binder: Binder, low: Term, high: Term, scope: Scope) -> Theorem:
    """A sum or product as the same over a slightly shorter range, joined with the terms that this leaves out."""
    start, end = sums.ends(binder)
    if offset(start, low, scope) != 0:
        split = scope.check(sums.split(binder, scope.tidy(low - 1)))
        first, rest = _pieces(split)
        return chain(split, _in_each(split, [written_out(first, scope), narrowed(rest, low, high, scope)]))
    if offset(end, high, scope) != 0:
        split = scope.check(sums.split(binder, high))
        rest, last = _pieces(split)
        return chain(split, _in_each(split, [narrowed(rest, low, high, scope), written_out(last, scope)]))
    return with_ends(binder, low, high, scope)


def interior(index: Variable, low: Term, high: Term, scope: Scope) -> Scope:
    """A scope in which to look for certificates: a few steps from the ends, if the range has room for that."""
    inside = scope.assuming(index.in_(Range(low + _MARGIN, high - _MARGIN)))
    return scope.assuming(index.in_(Range(low, high))) if inside.known.is_contradictory() else inside


def telescoped(binder: Binder, index: Variable, partials: Iterable[Partial], name: str, scope: Scope) -> Theorem:
    """A sum, by the first spelling of its partial sums that has a value on all of the range but a few end terms."""
    low, high = sums.ends(binder)
    need(low - 1 <= high, scope)
    doubts = {
        partial: [Ne(part, 0) for part in partial.divisors if not scope.holds(Ne(part, 0))] for partial in partials
    }
    reach = scope.assuming(index.in_(Range(low - 1, high)))
    plain_first = sorted(doubts, key=lambda partial: is_split(partial.term, reach))
    choices = [(partial, peel) for peel in _PEELS for partial in plain_first]
    for partial, (first, last) in sorted(choices, key=lambda choice: len(doubts[choice[0]])):
        start, end = scope.tidy(low + first), scope.tidy(high - last)
        if scope.assuming(*doubts[partial], start - 1 <= end, index.in_(Range(start - 1, end))).is_defined(
            partial.term
        ):
            need(start - 1 <= end, scope)
            for divisor in partial.divisors:
                need_nonzero(divisor, scope)
            peeled = narrowed(binder, start, end, scope)
            middle = Binder("sum", index, Range(start, end), body_at(binder, index))
            summed = logic.noting(stepwise(middle, index, partial.term, scope), name, partial.term)
            return chain(peeled, putting(summed)(sides(peeled)[1], scope))
    raise Refused("the certificate has a pole inside the range")


def is_split(term: Term, scope: Scope) -> bool:
    """Whether algebra would need cases to read a function in this term."""
    conditions = (condition for part in exposed(term) if isinstance(part, Op) for condition in readings(part))
    return any(map(scope.is_open, conditions))


def stepwise(binder: Binder, index: Variable, partial: Term, scope: Scope) -> Theorem:
    """The kernel's telescoping, with its step proved by algebra."""
    theorem = sums.telescope(binder, index, partial)
    step = as_binder(theorem.given[-1])
    each = scope.assuming(index.in_(binder.domain)).prove(step.body)
    return scope.check(logic.cut(theorem, logic.generalise(each, index, binder.domain)))


def partial_product(body: Term, index: Variable, low: Term, inner: Scope) -> Term:
    """A product of linear factors from `low` to the index, as powers and rising or falling factorials."""
    forms, count = NormalForm(inner.holds), inner.tidy(index - low + 1)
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
