"""Recurrences of finite sums and products in a whole number n, proved with their end terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Range
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, replace, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Term, Variable
from pyverify.search.analysis.steps import put, through
from pyverify.search.cases import need, need_nonzero
from pyverify.search.closed_forms import closed_form
from pyverify.search.finite import interior, narrowed, telescoped
from pyverify.search.forms import times, total
from pyverify.search.ranges import common_range, offset
from pyverify.search.rewriting import as_binder, combining
from pyverify.search.scope import Scope
from pyverify.search.summands import Summand, core

HIGHEST_ORDER = 3  # of a recurrence: the linear systems grow quickly with it, and each order adds a base case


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


def coefficient(form: RationalFunction, forms: NormalForm, scope: Scope) -> Term:
    for factor, _ in form.bottom.factors()[1]:
        need_nonzero(forms.term(factor), scope)
    return forms.term(form)


def levels_of(binder: Binder, n: Variable, stride: int, order: int) -> tuple[Binder, ...]:
    levels = [binder]
    for _ in range(order):
        levels.append(as_binder(substitute(levels[-1], {n: n - stride})))
    return tuple(levels)


def recurrence(binder: Binder, n: Variable, stride: int, scope: Scope) -> Recurrence:
    """Raises `Unsettled` where small n, or a vanishing coefficient, must be left out."""
    levels = levels_of(binder, n, stride, 1)
    low, high = sums.ends(levels[1])
    shared = zip(common_range(levels, scope), (low, high), strict=True)
    if n not in binder.body.free and all(offset(common, end, scope) == 0 for common, end in shared):
        need(low - 1 <= high, scope)
        return Recurrence(levels, narrowed(binder, low, high, scope))
    if binder.kind != "sum":
        return _of_product(levels, scope)
    if n in binder.body.free:
        return _by_zeilberger(binder, n, stride, scope)
    index = scope.fresh(binder.variable, binder)
    return _from_weights(levels, index, [ONE, -ONE], [], partial(closed_form, scope=scope), scope)


def _of_product(levels: tuple[Binder, ...], scope: Scope) -> Recurrence:
    """Where the factors change with n, the product of their ratios to those at the level before."""
    (now, before), (low, high) = levels, sums.ends(levels[1])
    need(low - 1 <= high, scope)
    peeled, (index, earlier, inner) = narrowed(now, low, high, scope), scope.enter(before, now)
    ratio = inner.normal(body_at(now, index) / earlier)
    value = closed_form(Binder("product", index, before.domain, ratio), scope)
    apart = put(scope.check(sums.multiply(index, before.domain, [earlier, ratio])), [value], scope)
    shared = Binder("product", now.variable, before.domain, now.body)
    return Recurrence(levels, put(peeled, [through(shared, apart, scope)], scope))


def _by_zeilberger(binder: Binder, n: Variable, stride: int, scope: Scope) -> Recurrence:
    index = scope.fresh(binder.variable, binder)
    for order in range(1, HIGHEST_ORDER + 1):
        levels = levels_of(binder, n, stride, order)
        (low, high), bodies = common_range(levels, scope), [body_at(level, index) for level in levels]
        summand = Summand(bodies[0], index, interior(index, low, high, scope))
        if (solution := summand.solve(bodies)) and len(solution.weights) == len(bodies):
            need(low - 1 <= high, scope)
            weights = [coefficient(weight, summand.forms, scope) for weight in solution.weights]
            leftover = [] if solution.leftover.is_zero else [summand.times_core(solution.leftover)]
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
    low, high = common_range(levels, scope)
    need(low - 1 <= high, scope)
    bodies = [body_at(level, index) for level in levels]
    terms = [*zip(weights, bodies, strict=True), *((-ONE, body) for body in leftover)]
    linear = scope.check(sums.linear("sum", index, Range(low, high), terms))
    combined = as_binder(sides(linear)[0])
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
