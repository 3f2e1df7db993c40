"""Identities with finite sums and products, by recurrences and induction.

Each sum or product in the claim gets a recurrence in a whole number n: by taking off end terms if its body has no n,
and by Zeilberger's algorithm if it has. The recurrences reduce the claim at n to the claim at n − 1, n − 2, ...
Wherever that fails (small n, a vanishing coefficient) the case is split off and proved by itself.
"""

from collections.abc import Sequence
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
from pyverify.search.residues import by_residues
from pyverify.search.rewriting import Goal, anew, binders, chain, on_both, putting, via
from pyverify.search.scope import Scope, attempt
from pyverify.search.splitting import (
    by_signs,
    hypotheses,
    narrow_number,
    need,
    need_nonzero,
    slacks,
    value_by_value,
    with_cases,
)
from pyverify.search.summands import Summand, core

HIGHEST_ORDER = 3


def finite_identity(left: Term, right: Term, scope: Scope) -> Theorem:
    """Join two sides that hold no series or integral."""
    atoms, goal = binders(left, right), partial(anew, left, right)
    if not all(attempt(sums.ends, atom) for atom in atoms) or not scope.is_defined(left - right):
        raise Refused("not a finite identity")
    if not atoms and (found := attempt(by_signs, left, right, scope)):
        return found
    if (number := narrow_number(left, right, scope)) is not None:
        return value_by_value(number, goal, scope)
    if found := attempt(by_residues, left, right, scope):
        return found
    for atom in atoms:
        if found := attempt(with_cases, partial(_with_closed_form, atom, left, right), goal, scope):
            return found
    for n in _parameters(atoms):
        if found := attempt(by_induction, left, right, n, scope):
            return found
    raise Refused("no recurrence proves it")


def _with_closed_form(atom: Binder, left: Term, right: Term, scope: Scope) -> Theorem:
    return via(left, right, scope, on_both(left, right, scope, putting(closed_form(atom, scope))), anew)


def _parameters(atoms: Sequence[Binder]) -> list[Variable]:
    """The whole variables to try an induction on: first those that move an upper end and are in few bodies."""
    found = {free for atom in atoms for free in atom.free if free.sort is Sort.INTEGER}

    def cost(n: Variable) -> tuple[int, int, str]:
        return -sum(n in atom.domain.parts[1].free for atom in atoms), sum(n in a.body.free for a in atoms), n.name

    return sorted(found, key=cost)


def by_induction(left: Term, right: Term, n: Variable, scope: Scope) -> Theorem:
    ring = scope.search.ring
    (atom,) = ring.of(n).atoms
    rising = (slack for slack in slacks(scope) if n in slack.free and ring.of(slack).coefficients(atom)[1].offset > 0)
    if (measure := next(rising, None)) is None:
        raise Refused("the variable has no lower bound")
    given, formula = hypotheses(scope), Eq(left, right)
    inner = Scope(scope.search, depth=scope.depth).assuming(*given)
    hypothesis = logic.assume(logic.induction_hypothesis(given, formula, [n], measure))
    step = with_cases(partial(_step, formula, n, hypothesis), lambda case: case.prove(formula), inner)
    return scope.check(logic.induction(given, [n], step, inner.decide(measure >= 0)))


def _step(formula: Term, n: Variable, hypothesis: Theorem, scope: Scope) -> Theorem:
    """The formula at n, from the induction's hypothesis."""
    left, right = formula.parts
    earlier = [_instance(hypothesis, n - 1, scope)]
    atoms = [atom for atom in binders(left, right) if n in atom.free]
    found = [recurrence(atom, n, scope) for atom in atoms]
    main = max(found, key=lambda each: (len(each.levels), n in each.levels[0].body.free))
    order, level = len(main.levels) - 1, n - 1
    for _ in range(1, order):
        earlier.append(_instance(hypothesis, level := level - 1, scope))
    for steps in range(1, order):  # bring every sum down to the levels that the longest recurrence reaches
        found += [
            recurrence(_levels(each.levels[0], n, steps)[-1], n, scope)
            for each in found[: len(atoms)]
            if steps + len(each.levels) - 1 <= order
        ]

    def lowered(term: Term) -> Theorem:
        rewritten = equality.reflexive(term)
        for each in found:
            rewritten = chain(rewritten, putting(each.equation)(sides(rewritten)[1], scope))
        return rewritten

    forms = NormalForm(scope.holds)
    gap, *gaps = (forms.of(sides(lowered(a - b))[1]) for a, b in [(left, right), *map(sides, earlier)])
    weights = []
    for before, binder in zip(gaps, main.levels[1:], strict=True):
        (atom,) = forms.of(binder).atoms
        if atom not in before.atoms:
            raise Refused("the sum does not matter to the claim")
        weights.append(_coefficient(_weight(gap, atom) / _weight(before, atom), forms, scope))

    def by_recurrences(one: Term, other: Term, scope: Scope) -> Theorem:
        return via(one, other, scope, (lowered(one), lowered(other)), _without_cancelled)

    return combining(left, right, list(zip(weights, earlier, strict=True)), scope, by_recurrences)


def _instance(hypothesis: Theorem, value: Term, scope: Scope) -> Theorem:
    instance = logic.detach(logic.specialise(hypothesis, value))
    conditions = [condition for condition in instance.given if condition.is_plain]
    for condition in conditions:
        need(condition, scope)
    return logic.cut(instance, *map(scope.decide, conditions))


def _weight(form: RationalFunction, atom: int) -> RationalFunction:
    """The coefficient of the atom's highest power, or of its lowest if it is a divisor."""
    if atom not in form.atoms:
        return form * 0
    end = 0 if atom in form.bottom.atoms else -1
    top, bottom = ([c for c in side.coefficients(atom) if not c.is_zero][end] for side in (form.top, form.bottom))
    return top / bottom


def _coefficient(form: RationalFunction, forms: NormalForm, scope: Scope) -> Term:
    for factor, _ in form.bottom.factors()[1]:
        need_nonzero(forms.term(factor), scope)
    return forms.term(form)


def _without_cancelled(left: Term, right: Term, scope: Scope) -> Theorem:
    """Search on, without the sums and products that cancel."""
    if found := attempt(scope.algebra, left, right):
        return found
    forms, gap = NormalForm(scope.holds), left - right
    for atom in binders(gap):
        if forms.of(atom).atoms.isdisjoint(forms.of(left - right).atoms):
            gap = replace(gap, atom, ONE)
    return combining(left, right, [(ONE, scope.same(gap, ZERO))], scope)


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


@dataclass(frozen=True)
class Recurrence:
    levels: tuple[Binder, ...]  # the sum or product at n, n − 1, ...
    equation: Theorem  # the first of these, in terms of the others


def _levels(binder: Binder, n: Variable, order: int) -> tuple[Binder, ...]:
    levels = [binder]
    for _ in range(order):
        lower = substitute(levels[-1], {n: n - 1})
        assert isinstance(lower, Binder)
        levels.append(lower)
    return tuple(levels)


def _common_range(levels: Sequence[Binder], scope: Scope) -> tuple[Term, Term]:
    (low, high), (last_low, last_high) = sums.ends(levels[0]), sums.ends(levels[-1])
    rise, fall = offset(last_low, low, scope), offset(high, last_high, scope)
    if rise is None or fall is None:
        raise Refused("an end of the range does not move by whole steps")
    return tidy(last_low if rise > 0 else low, scope), tidy(last_high if fall > 0 else high, scope)


def recurrence(binder: Binder, n: Variable, scope: Scope) -> Recurrence:
    if binder.kind == "sum" and (n in binder.body.free or _loses_terms(binder, n, scope)):
        return _by_zeilberger(binder, n, scope)
    if n in binder.body.free or _loses_terms(binder, n, scope):
        raise Refused("the factors change with the variable")
    levels = _levels(binder, n, 1)
    low, high = sums.ends(levels[1])
    need(low - 1 <= high, scope)
    return Recurrence(levels, narrowed(binder, low, high, scope))


def _loses_terms(binder: Binder, n: Variable, scope: Scope) -> bool:
    """Whether the range at n − 1 has terms that the range at n lacks."""
    levels = _levels(binder, n, 1)
    pairs = zip(_common_range(levels, scope), sums.ends(levels[1]), strict=True)
    return any(offset(common, end, scope) != 0 for common, end in pairs)


def _by_zeilberger(binder: Binder, n: Variable, scope: Scope) -> Recurrence:
    index = scope.fresh(binder.variable, binder)
    for order in range(1, HIGHEST_ORDER + 1):
        levels = _levels(binder, n, order)
        low, high = _common_range(levels, scope)
        bodies = [body_at(level, index) for level in levels]
        if n not in binder.body.free:
            weights, leftover, partials = [ONE, -ONE], ZERO, None
            break
        summand = Summand(bodies[0], index, interior(index, low, high, scope))
        if (solution := summand.solve(bodies)) and len(solution.weights) == len(bodies):
            need(low - 1 <= high, scope)
            weights = [_coefficient(weight, summand.forms, scope) for weight in solution.weights]
            leftover = ZERO if solution.leftover.is_zero else summand.term(solution.leftover)
            partials = summand.partials(solution.partial, [core(body, index) for body in bodies])
            break
    else:
        raise Refused("no recurrence was found")

    need(low - 1 <= high, scope)
    terms = [*zip(weights, bodies, strict=True), *([] if leftover is ZERO else [(-ONE, leftover)])]
    linear = scope.check(sums.linear("sum", index, Range(low, high), terms))
    combined = sides(linear)[0]
    assert isinstance(combined, Binder)
    if partials is None:
        summed = closed_form(combined, scope)
    else:
        summed = telescoped(combined, index, partials, "Zeilberger's partial sum", scope)
    peeled = [narrowed(level, low, high, scope) for level in levels]
    middles = [Binder("sum", index, Range(low, high), body) for _, body in terms]
    ends = [
        times(weight, replace(sides(each)[1], middle, ZERO))
        for weight, each, middle in zip(weights, peeled, middles, strict=False)
    ]
    lower = total(times(weight, level) for weight, level in zip(weights[1:], levels[1:], strict=True))
    value = total([sides(summed)[1], *ends, *middles[len(levels) :]]) - lower
    equation = combining(binder, value, [*zip(weights, peeled, strict=True), (-ONE, linear), (ONE, summed)], scope)
    return Recurrence(levels, logic.noting(equation, "recurrence", Eq(binder, value)))


def inner_sum(binder: Binder, scope: Scope) -> Theorem:
    """Replace a definite sum in the body of a binder by the closed form that its recurrence suggests."""
    variable, body, inner = scope.enter(binder)
    for atom in binders(body):
        for n in _parameters([atom]) if atom.kind == "sum" and attempt(sums.ends, atom) else ():
            value = attempt(_solved, atom, n, inner)
            if value is not None and (found := attempt(inner.equal, atom, value)):
                return equality.under(binder, variable, putting(found)(body, inner))
    raise Refused("no inner sum has a closed form")


def _solved(binder: Binder, n: Variable, scope: Scope) -> Term:
    """What the sum is if its recurrence is S(n) = c(n) S(n − 1), starting where the range has three terms."""
    index, levels, (low, high) = scope.fresh(binder.variable, binder), _levels(binder, n, 1), sums.ends(binder)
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
    return forms.term(forms.of(first * partial_product(summand.forms.term(-solution.weights[1]), n, start + 1, later)))
