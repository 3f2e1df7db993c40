"""Identities with recursive definitions such as the Stirling numbers, inside sums too, by induction.

The claim at n and at a few earlier places is brought down to one level by the recurrences. Under a sum, the index is
then shifted so that all terms hold the same call. Linear algebra finds the multiples of the earlier claims that cancel
every call, and what is left has none. Small values, and the edges of the hypotheses, are cases of their own.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, binomial, integers, reals
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, replace, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Call, Op, Term, Variable
from pyverify.search.cases import Unsettled, hypotheses, need, with_cases
from pyverify.search.facts import as_lemma
from pyverify.search.finite import interior
from pyverify.search.forms import linear_form, total
from pyverify.search.inducting import earlier_case
from pyverify.search.joining import all_narrowed, as_one_sum, in_each, moved, shared_range, summed, vanishing
from pyverify.search.ranges import is_finite_identity
from pyverify.search.recurrences import HIGHEST_ORDER, coefficient
from pyverify.search.rewriting import binders, chain, combining, exposed, last, outermost, result
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation, Inequality, Rewrite
from pyverify.search.unfolding import (
    Floors,
    afresh,
    beyond_diagonal,
    calls_in,
    guessed,
    level,
    lowered,
    not_negative,
    positive_inside,
)
from pyverify.search.vectors import Vector, as_vectors, combination

MOST_CONDITIONS = 8  # that a step may ask for, each of which is a case to prove
MOST_ORDER_PLANS = 3  # for an inequality: no induction, then one step back with and without the other variables

Place = dict[Variable, Term]  # where the claim is used: the values of the variables that the induction runs over


def by_recursion(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not calls_in(left, right) or not is_finite_identity(left, right, scope):
        return None
    return first_found(attempt(_by_plan, plan, scope) for plan in _plans(Eq(left, right)))


@dataclass(frozen=True)
class _Plan:
    formula: Term
    n: Variable | None
    places: Sequence[Place]  # none, if the recurrences alone are to do it

    @property
    def gaps(self) -> list[Term]:
        gap = self.formula.parts[0] - self.formula.parts[1]
        return [gap, *(substitute(gap, place) for place in self.places)]


def _plans(formula: Term) -> Iterator[_Plan]:
    calls = calls_in(formula)
    inside = {free for part in (*calls, *(atom.domain for atom in binders(formula))) for free in part.free}
    falling = {free for call in calls for free in (level(call) or ZERO).free}
    wholes = [free for free in inside & formula.free if free.sort is Sort.INTEGER]
    wholes.sort(key=lambda free: (free not in falling, free.name))
    yield _Plan(formula, None, [])
    for order, n in product(range(1, HIGHEST_ORDER + 1), wholes):
        yield _Plan(formula, n, [{n: n - fall} for fall in range(1, order + 1)])
        if order == 1 and len(wholes) > 1:
            values = product(*([n - 1] if each is n else [each, each - 1] for each in wholes))
            yield _Plan(formula, n, [dict(zip(wholes, each, strict=True)) for each in values])


def _by_plan(plan: _Plan, scope: Scope) -> Theorem:
    left, right = plan.formula.parts
    given, over = hypotheses(scope), list(plan.places[0]) if plan.places else []
    if plan.n is not None and not scope.holds(plan.n >= 0):
        if not scope.is_open(plan.n >= 0):
            raise Refused("the variable has no lower bound")
        _rehearse(partial(_cancelling, plan, given), scope)
        return scope.by_cases(plan.n >= 0, partial(_by_plan, plan), partial(Scope.prove, formula=plan.formula))
    inner = afresh(given, scope)
    _rehearse(partial(_cancelling, plan, given), inner)

    def step(case: Scope) -> Theorem:
        weights, lowerings, index = _cancelling(plan, given, case)
        earlier = [(weight, _instance(plan, given, plan.places[place - 1], case)) for place, weight in weights.items()]
        scaled = [(ONE, lowerings[0]), *((-weight, lowerings[place]) for place, weight in weights.items())]
        rest = _is_zero(total(weight * sides(each)[1] for weight, each in scaled), index, case)
        return combining(left, right, [*earlier, *scaled, (ONE, rest)], case)

    found = with_cases(step, partial(Scope.prove, formula=plan.formula), inner)
    return scope.check(found if plan.n is None else logic.induction(given, over, found, inner.decide(plan.n >= 0)))


def _rehearse(step: Callable[[Scope], object], scope: Scope) -> None:
    """Refuse a step that fails even if all that it asks for is granted, before the other cases are worked on."""
    for _ in range(MOST_CONDITIONS):
        try:
            step(scope)
            return
        except Unsettled as unsettled:
            if not scope.is_open(unsettled.condition):
                break
            scope = scope.assuming(unsettled.condition)
    raise Refused("the step does not apply")


def _need_places(plan: _Plan, given: list[Term], scope: Scope) -> None:
    for place, condition in product(plan.places, given):
        if not condition.free.isdisjoint(place):
            need(substitute(condition, place), scope)


def _instance(plan: _Plan, given: list[Term], place: Place, scope: Scope) -> Theorem:
    assert plan.n is not None
    return earlier_case(logic.induction_hypothesis(given, plan.formula, list(place), plan.n), scope, *place.values())


def _cancelling(plan: _Plan, given: list[Term], scope: Scope) -> tuple[dict[int, Term], list[Theorem], Variable]:
    """Each gap at the lowest level, and the multiples of the later ones that cancel the first one's calls."""
    _need_places(plan, given, scope)
    lowerings, index = _lowerings(plan, scope)
    gaps = [sides(each)[1] for each in lowerings]
    atoms = _sums(*gaps)
    forms = NormalForm((interior(index, *sums.ends(atoms[0]), scope) if atoms else scope).holds)
    target, *rows = _vectors(gaps, index, forms)
    if (weights := combination(target, rows)) is None:
        raise Refused("the calls do not cancel")
    return {place + 1: coefficient(weight, forms, scope) for place, weight in weights.items()}, lowerings, index


def _lowerings(plan: _Plan, scope: Scope) -> tuple[list[Theorem], Variable]:
    """What each gap is at the lowest level, with its sums on one range; and an index for them."""
    index = scope.fresh(Variable("k", Sort.INTEGER), plan.formula)
    lowerings = [equality.reflexive(gap) for gap in plan.gaps]
    for stage in (partial(_opened_and_shifted, plan.n), _on_one_range, _at_floor):
        found = stage([sides(each)[1] for each in lowerings], index, scope)
        lowerings = list(map(chain, lowerings, found))
    return lowerings, index


def _sums(*terms: Term) -> list[Binder]:
    atoms = [atom for atom in binders(*terms) if calls_in(atom)]
    if any(atom.kind != "sum" or calls_in(*binders(atom.body)) for atom in atoms):
        raise Refused("the calls are in a product or an inner sum")
    return atoms


def _opened_and_shifted(n: Variable | None, gaps: list[Term], index: Variable, scope: Scope) -> list[Theorem]:
    """Under each sum, lower the factor whose level moves with n. That is a call, or else a binomial coefficient."""
    atoms = _sums(*gaps)
    parts = [part for part in exposed(*(body_at(atom, index) for atom in atoms)) if index in part.free]
    moving = [
        part for part in parts if (its := level(part)) and (n in its.free or (n is None and index not in its.free))
    ]
    moving = moving or [part for part in parts if head(part) == "binomial" and n in part.parts[0].free]
    floors = Floors(((head(part), level(part) or part.parts[0]) for part in moving), scope.search.ring)
    rewrites = {atom: _in_pieces(atom, index, moving, floors, scope) for atom in atoms if moving}
    return [in_each(gap, rewrites, scope) for gap in gaps]


def _in_pieces(binder: Binder, index: Variable, moving: list[Term], floors: Floors, scope: Scope) -> Theorem:
    """A sum as one for each term of the recurrence, with the index shifted so that they hold the same factor."""
    ring, inner, body = scope.search.ring, scope.assuming(index.in_(binder.domain)), body_at(binder, index)
    lower = (
        partial(_by_pascal, floors=floors) if head(moving[0]) == "binomial" else partial(_inside, binder, index, floors)
    )
    opened = lower(body, scope=inner)
    body, families = result(body, opened), {(head(part), part.parts[0].free) for part in moving}
    anchors = [part for part in exposed(body) if part.parts and (head(part), part.parts[0].free) in families]
    weights, rest = linear_form(body, [anchor for anchor in anchors if index in anchor.free])
    terms = [*(weight * anchor for anchor, weight in weights.items()), *([] if rest is ZERO else [rest])]
    linear = scope.check(sums.linear("sum", index, binder.domain, [(ONE, term) for term in terms]))
    whole = chain(opened or equality.reflexive(body), inner.algebra(body, last(symmetric(linear)).body))
    shifts = {}
    for anchor, piece in zip(weights, terms, strict=False):
        argument = ring.of(next(part for part in reversed(anchor.parts) if index in part.free))
        slope = (ring.of(substitute(ring.term(argument), {index: index + 1})) - argument).constant
        atom = Binder("sum", index, binder.domain, piece)
        shifts[atom] = moved(atom, int(argument.offset * slope) if slope in (1, -1) else 0, scope)
    return chain(equality.under(binder, index, whole), linear, in_each(sides(linear)[1], shifts, scope))


def _by_pascal(body: Term, floors: Floors, scope: Scope) -> Theorem | None:
    (x,), (j,) = reals("x"), integers("j")

    def lower(part: Term, _: Scope) -> Theorem | None:
        if head(part) != "binomial" or not part.parts[0].free or not floors.is_above("binomial", part.parts[0]):
            return None
        rule = scope.only().equal(binomial(x, j), binomial(x - 1, j) + binomial(x - 1, j - 1))
        found = scope.check(logic.instantiate(rule, dict(zip((x, j), part.parts, strict=True))))
        return chain(found, _by_pascal(sides(found)[1], floors, scope))

    return outermost(lower, under_binders=False)(body, scope)


def _inside(binder: Binder, index: Variable, floors: Floors, body: Term, scope: Scope) -> Theorem | None:
    """Lower the calls in a body. A condition on the index is asked for at the ends of the range."""
    try:
        return lowered(body, floors, scope)
    except Unsettled as unsettled:
        for end in sums.ends(binder):
            need(substitute(unsettled.condition, {index: end}), scope)
        raise Refused("the recurrence does not hold on the whole range") from None


def _on_one_range(gaps: list[Term], index: Variable, scope: Scope) -> list[Theorem]:
    if not (atoms := _sums(*gaps)):
        return list(map(equality.reflexive, gaps))
    ends = shared_range(atoms, scope)
    return [all_narrowed(gap, _sums(gap), *ends, scope) for gap in gaps]


def _at_floor(gaps: list[Term], index: Variable, scope: Scope) -> list[Theorem]:
    bodies = {atom: body_at(atom, index) for atom in _sums(*gaps)}
    within, rewrites = Floors.of(bodies.values(), scope.search.ring), {}
    for atom, body in bodies.items():
        if found := _inside(atom, index, within, body, scope.assuming(index.in_(atom.domain))):
            rewrites[atom] = equality.under(atom, index, found)
    floors, inside = Floors.of(gaps, scope.search.ring), [in_each(gap, rewrites, scope) for gap in gaps]
    return [chain(each, lowered(sides(each)[1], floors, scope)) for each in inside]


def _vectors(gaps: list[Term], index: Variable, forms: NormalForm) -> list[Vector]:
    """What has to cancel in each gap: all that is under the sum, and the calls outside it."""
    split = [linear_form(gap, _sums(gap)) for gap in gaps]
    bodies = [total(weight * body_at(atom, index) for atom, weight in each.items()) for each, _ in split]

    def is_unknown(atom: int) -> bool:
        return index in (term := forms.atoms[atom].term).free or bool(calls_in(term))

    under = as_vectors(list(map(forms.of, bodies)), is_unknown)
    outside = as_vectors([forms.of(rest) for _, rest in split], is_unknown)
    return [
        {
            **{(index, key): entry for key, entry in first.items()},
            **{key: entry for key, entry in second.items() if key},
        }
        for first, second in zip(under, outside, strict=True)
    ]


def _is_zero(gap: Term, index: Variable, scope: Scope) -> Theorem:
    """For a term in which the calls cancel."""
    atoms = _sums(gap)
    found = summed(gap, atoms, index, vanishing, scope) if atoms else equality.reflexive(gap)
    return chain(found, _without_calls(sides(found)[1], scope))


def _without_calls(term: Term, scope: Scope) -> Theorem:
    if found := attempt(scope.algebra, term, ZERO):
        return found
    rest = term
    for call in calls_in(term):
        rest = replace(rest, call, ZERO)
    return chain(scope.algebra(term, rest), scope.equal(rest, ZERO))


def worked_out(call: Term, scope: Scope) -> Theorem | None:
    """A call at a constant level, or one beyond the diagonal."""
    return lowered(call, Floors([], scope.search.ring), scope)


def by_signs(formula: Op, scope: Scope) -> Theorem | None:
    """An inequality that follows once the calls are at one level, from their signs and its earlier cases."""
    if not calls_in(formula) or not is_finite_identity(formula.parts[0], formula.parts[1], scope):
        return None
    plans = (plan for plan in _plans(formula) if plan.n is None or scope.holds(plan.n >= 0))
    # With products of calls, z3 takes seconds to give up on the last plan, which brings in the most calls.
    is_product = any(head(part) == "mul" and all(map(calls_in, part.parts)) for part in formula.walk())
    return first_found(attempt(_by_order, plan, scope) for plan in islice(plans, MOST_ORDER_PLANS - is_product))


def _by_order(plan: _Plan, scope: Scope) -> Theorem:
    if (n := plan.n) is None:
        return _decided(plan, [], scope)
    given = hypotheses(scope)
    inner = afresh(given, scope)

    def step(case: Scope) -> Theorem:
        _need_places(plan, given, case)
        earlier = [_instance(plan, given, place, case) for place in plan.places]
        try:
            return _decided(plan, earlier, case)
        except Refused as refusal:
            if _sums(*plan.gaps) and not isinstance(refusal, Unsettled):
                need(n >= 2, case)  # the first column is zero only below the top row
            raise

    _rehearse(step, inner)
    found = with_cases(step, partial(Scope.prove, formula=plan.formula), inner)
    return scope.check(logic.induction(given, list(plan.places[0]), found, inner.decide(n >= 0)))


def _decided(plan: _Plan, earlier: list[Theorem], scope: Scope) -> Theorem:
    """z3 is told the signs of the calls, and what each gap is at the lowest level."""
    generic = {call.definition: Call(call.definition, *call.definition.parameters) for call in calls_in(plan.formula)}
    guesses = (guessed(guess, call, scope) for call in generic.values() for guess in (not_negative, beyond_diagonal))
    facts = [*earlier, *map(as_lemma, filter(None, guesses))]
    lowerings, index = _lowerings(plan, scope)
    if not _sums(*plan.gaps):
        forms = NormalForm(scope.holds)  # one for all the gaps, so that n! and (n − 1)! share an atom
        for gap, each in zip(plan.gaps, lowerings, strict=True):
            neat = attempt(scope.algebra, low := sides(each)[1], forms.term(forms.of(low)))
            facts.append(chain(scope.decide(Defined(gap)), each, neat))
        return scope.using(*facts).decide(plan.formula)
    facts += map(as_lemma, filter(None, (guessed(positive_inside, call, scope) for call in generic.values())))
    if found := attempt(scope.using(*facts, _as_signed_sum(plan, lowerings, index, scope)).decide, plan.formula):
        return found
    if plan.n is None or not _is_upper_bound(plan):
        raise Refused("the signs do not show it")
    # A row adds up to at most n times the row above, and the bound may grow faster than that.
    by_level = _as_signed_sum(plan, lowerings, index, scope, plan.n)
    return scope.using(*facts, by_level, scope.prove(sides(by_level)[1].parts[1] >= 0)).decide(plan.formula)


def _is_upper_bound(plan: _Plan) -> bool:
    smaller, larger = plan.formula.parts[:: 1 if head(plan.formula) in ("lt", "le") else -1]
    return bool(calls_in(smaller)) and not calls_in(larger)


def _as_signed_sum(
    plan: _Plan, lowerings: list[Theorem], index: Variable, scope: Scope, multiple: Term | None = None
) -> Theorem:
    """The gap, less a multiple of the earlier one, as one sum that starts after its edge.

    By default the multiple is the one that cancels the bound.
    """
    if len(plan.places) > 1:
        raise Refused("only one earlier case is used")
    forms, weights = NormalForm(scope.holds), [-ONE if head(plan.formula) in ("lt", "le") else ONE]
    if plan.places:
        bound, before = (forms.of(linear_form(gap, _sums(gap))[1]) for gap in plan.gaps)
        if multiple is None:
            multiple = ONE if before.is_zero else coefficient(bound / before, forms, scope)
        weights.append(-weights[0] * multiple)
    gap = total(weight * each for weight, each in zip(weights, plan.gaps, strict=True))
    low = total(weight * sides(each)[1] for weight, each in zip(weights, lowerings, strict=True))
    found = combining(gap, low, list(zip(weights, lowerings, strict=True)), scope)
    if not (atoms := _sums(low)):
        return found
    start, end = sums.ends(atoms[0])
    start = ONE if start is ZERO else start
    need(start - 1 <= end, scope)
    found = chain(found, all_narrowed(low, atoms, start, end, scope))
    found = chain(found, as_one_sum(sides(found)[1], _sums(sides(found)[1]), index, scope))
    found = chain(found, lowered(sides(found)[1], Floors.of([sides(found)[1]], scope.search.ring), scope))
    signed, rest = sides(found)[1].parts  # as `as_one_sum` wrote it
    return chain(found, scope.algebra(signed + rest, signed + forms.term(forms.of(rest))))


TAKES = [Equation(by_recursion), Rewrite(worked_out, of=("recursion",)), Inequality(by_signs)]
