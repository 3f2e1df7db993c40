"""Recurrences of finite sums and products in a whole number n, proved with their end terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Range
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, replace, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable
from pyverify.search.finite import closed_form, interior, narrowed, partial_product, telescoped, tidy
from pyverify.search.forms import times, total
from pyverify.search.ranges import offset
from pyverify.search.rewriting import Goal, binders, chain, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.splitting import (
    need,
    need_nonzero,
)
from pyverify.search.summands import Summand, core

HIGHEST_ORDER = 3


@dataclass(frozen=True)
class Recurrence:
    levels: tuple[Binder, ...]  # the sum or product at n, n − stride, ...
    equation: Theorem  # the first of these, in terms of the others


def parameters(atoms: Sequence[Binder]) -> list[Variable]:
    """The whole variables to try an induction on: first those that move an upper end and are in few bodies."""
    found = {free for atom in atoms for free in atom.free if free.sort is Sort.INTEGER}

    def cost(n: Variable) -> tuple[int, int, str]:
        return -sum(n in atom.domain.parts[1].free for atom in atoms), sum(n in a.body.free for a in atoms), n.name

    return sorted(found, key=cost)


def _by_algebra(left: Term, right: Term, scope: Scope) -> Theorem:
    return scope.algebra(left, right)


def combining(
    left: Term, right: Term, equations: Sequence[tuple[Term, Theorem]], scope: Scope, join: Goal = _by_algebra
) -> Theorem:
    """left = right, because their difference is a weighted sum of the differences in some equations."""
    added = equality.reflexive(right)
    for weight, equation in equations:
        a, b = sides(equation)
        gap = equality.congruence(Op("sub", a, b), [equation, None])
        term = equality.congruence(Op("mul", weight, a - b), [None, gap])
        added = equality.congruence(Op("add", sides(added)[0], sides(term)[0]), [added, term])
    start, end = sides(added)
    return chain(join(left, start, scope), added, scope.algebra(end, right))


def coefficient(form: RationalFunction, forms: NormalForm, scope: Scope) -> Term:
    for factor, _ in form.bottom.factors()[1]:
        need_nonzero(forms.term(factor), scope)
    return forms.term(form)


def levels_of(binder: Binder, n: Variable, stride: int, order: int) -> tuple[Binder, ...]:
    levels = [binder]
    for _ in range(order):
        lower = substitute(levels[-1], {n: n - stride})
        assert isinstance(lower, Binder)
        levels.append(lower)
    return tuple(levels)


def _common_range(levels: Sequence[Binder], scope: Scope) -> tuple[Term, Term]:
    (low, high), (last_low, last_high) = sums.ends(levels[0]), sums.ends(levels[-1])
    rise, fall = offset(last_low, low, scope), offset(high, last_high, scope)
    if rise is None or fall is None:
        raise Refused("an end of the range does not move by whole steps")
    return tidy(last_low if rise > 0 else low, scope), tidy(last_high if fall > 0 else high, scope)


def recurrence(binder: Binder, n: Variable, stride: int, scope: Scope) -> Recurrence:
    """Raises `Unsettled` where small n, or a vanishing coefficient, must be left out."""
    levels = levels_of(binder, n, stride, 1)
    low, high = sums.ends(levels[1])
    shared = zip(_common_range(levels, scope), (low, high), strict=True)
    if n not in binder.body.free and all(offset(common, end, scope) == 0 for common, end in shared):
        need(low - 1 <= high, scope)
        return Recurrence(levels, narrowed(binder, low, high, scope))
    if binder.kind != "sum":
        raise Refused("the factors change with the variable")
    if n in binder.body.free:
        return _by_zeilberger(binder, n, stride, scope)
    index = scope.fresh(binder.variable, binder)
    return _from_weights(levels, index, [ONE, -ONE], [], partial(closed_form, scope=scope), scope)


def _by_zeilberger(binder: Binder, n: Variable, stride: int, scope: Scope) -> Recurrence:
    index = scope.fresh(binder.variable, binder)
    for order in range(1, HIGHEST_ORDER + 1):
        levels = levels_of(binder, n, stride, order)
        (low, high), bodies = _common_range(levels, scope), [body_at(level, index) for level in levels]
        summand = Summand(bodies[0], index, interior(index, low, high, scope))
        if (solution := summand.solve(bodies)) and len(solution.weights) == len(bodies):
            need(low - 1 <= high, scope)
            weights = [coefficient(weight, summand.forms, scope) for weight in solution.weights]
            leftover = [] if solution.leftover.is_zero else [summand.term(solution.leftover)]
            partials = summand.partials(solution.partial, [core(body, index) for body in bodies])
            evaluate = partial(telescoped, index=index, partials=partials, name="Zeilberger's partial sum", scope=scope)
            return _from_weights(levels, index, weights, leftover, evaluate, scope)
    raise Refused("no recurrence was found")


def _from_weights(
    levels: tuple[Binder, ...],
    index: Variable,
    weights: list[Term],
    leftover: list[Term],
    evaluate: Callable[[Binder], Theorem],
    scope: Scope,
) -> Recurrence:
    """A recurrence, given how to sum the weighted bodies, less any leftover, over the range that the levels share."""
    low, high = _common_range(levels, scope)
    need(low - 1 <= high, scope)
    bodies = [body_at(level, index) for level in levels]
    terms = [*zip(weights, bodies, strict=True), *((-ONE, body) for body in leftover)]
    linear = scope.check(sums.linear("sum", index, Range(low, high), terms))
    combined = sides(linear)[0]
    assert isinstance(combined, Binder)
    summed, peeled = evaluate(combined), [narrowed(level, low, high, scope) for level in levels]

    middles = [Binder("sum", index, Range(low, high), body) for _, body in terms]
    ends = [
        w * replace(sides(each)[1], middle, ZERO) for w, each, middle in zip(weights, peeled, middles, strict=False)
    ]
    forms, boundary = NormalForm(scope.holds), total([sides(summed)[1], *ends])
    neat = forms.term(forms.of(boundary))
    lower = [times(forms.term(-forms.of(weight)), level) for weight, level in zip(weights[1:], levels[1:], strict=True)]
    value = total([*lower, neat if scope.is_defined(neat) else boundary, *middles[len(levels) :]])
    equation = combining(levels[0], value, [*zip(weights, peeled, strict=True), (-ONE, linear), (ONE, summed)], scope)
    return Recurrence(levels, logic.noting(equation, "recurrence", Eq(levels[0], value)))


def inner_sum(binder: Binder, scope: Scope) -> Theorem:
    """Replace a definite sum in the body of a binder by the closed form that its recurrence suggests."""
    variable, body, inner = scope.enter(binder)
    for atom in binders(body):
        for n in parameters([atom]) if atom.kind == "sum" and attempt(sums.ends, atom) is not None else ():
            value = attempt(_solved, atom, n, inner)
            if value is not None and (found := attempt(inner.equal, atom, value)):
                return equality.under(binder, variable, putting(found)(body, inner))
    raise Refused("no inner sum has a closed form")


def _solved(binder: Binder, n: Variable, scope: Scope) -> Term:
    """What the sum is if its recurrence is S(n) = c(n) S(n − 1), starting where the range has three terms."""
    index, levels, (low, high) = scope.fresh(binder.variable, binder), levels_of(binder, n, 1, 1), sums.ends(binder)
    start = tidy(n + 2 - (high - low), scope)
    if n in start.free or n not in binder.body.free:
        raise Refused("the range does not grow with the variable")
    later = scope.assuming(n > start)
    summand = Summand(body_at(binder, index), index, interior(index, *_common_range(levels, scope), later))
    solution = summand.solve([body_at(level, index) for level in levels])
    if solution is None or len(solution.weights) != 2:
        raise Refused("no recurrence of the first order was found")
    first = substitute(total(body_at(binder, low + step) for step in range(3)), {n: start})
    forms = NormalForm(later.holds)
    forms.of(body_at(binder, low))  # so that the value is written with Gamma functions that have values
    return forms.term(forms.of(first * partial_product(summand.forms.term(-solution.weights[1]), n, start + 1, later)))
