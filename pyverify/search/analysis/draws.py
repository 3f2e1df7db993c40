"""What the tactics for laws of sequences share: linearity, and sums and products in which few terms matter."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations, product

from pyverify.conditions.domains import is_finite
from pyverify.kernel import equality, expectations, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Categorical, Defined, Eq, If, Ne, exp, log
from pyverify.language.matching import head
from pyverify.language.records import law_of
from pyverify.language.substitution import alike, body_at, canonical, replace
from pyverify.language.terms import ONE, ZERO, Binder, Lambda, Number, Op, Term, Variable
from pyverify.lemmas.moments import exp_of_sum, one_factor, one_term
from pyverify.search.analysis.steps import combined, put, through, with_body
from pyverify.search.bodies import HIGHEST_POWER, MOST_PIECES
from pyverify.search.cases import Unsettled, need
from pyverify.search.closed_forms import Evaluate, closed_form
from pyverify.search.data import runs_over_data, standard
from pyverify.search.facts import instance
from pyverify.search.forms import factors, linear_form, times
from pyverify.search.ranges import zero_sum
from pyverify.search.rewriting import (
    as_binder,
    binders,
    chain,
    exposed,
    last,
    left_has_value,
    outermost,
    putting,
    result,
)
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify
from pyverify.search.tactic import shape

Monomial = tuple[Term, tuple[Term, ...]]  # a constant, and the factors that depend on the draw


def by_linearity(binder: Binder, scope: Scope, of_product: Evaluate) -> Theorem:
    """An expectation, given a way to take that of a product in which no factor is a sum.

    A part that has a value but no closed form is kept as an expectation, so that it may cancel.
    """
    v, body, inner = scope.enter(binder)
    if opened := outermost(_logarithm_opened, under_binders=False)(body, inner) or _unnested(body, v, inner):
        moved = equality.under(binder, v, opened)
        return chain(moved, by_linearity(last(moved), scope, of_product))
    multiples, kept = [], []
    for constant, varying in _monomials(_cancelled(body, v, inner), v, inner):
        each = Binder("expect", v, binder.domain, times(*varying))
        try:
            multiples.append((constant, _of_monomial(each, varying, scope, of_product)))
        except Unsettled:
            raise
        except Refused:
            kept.append((constant, each))
    if not multiples and (len(kept) > 1 or kept[0][0] is ONE):
        raise Refused("no part has a closed form")
    plain = dataclasses.replace(scope, valued=())
    return combined(binder, v, [*multiples, *((c, plain.prove(Defined(each))) for c, each in kept)], scope)


def is_evaluated(term: Term, scope: Scope) -> bool:
    """Whether this is an expectation whose closed form the search has tried. No other way to it will do better."""
    found = scope.search.memory.get(("closed form", term, scope.known)) if shape(term) == "expectation" else None
    return found is not None and all(is_finite(atom.domain) for atom in binders(sides(found)[1]))


def _cancelled(body: Term, v: Variable, scope: Scope) -> Term:
    """The body's normal form, if the draw drops out of every exponent there, as it does in a score."""

    def is_raised(term: Term) -> bool:
        return any(head(part) == "pow" and v in part.parts[1].free for part in exposed(term))

    return plain if is_raised(body) and not is_raised(plain := scope.normal(body)) else body


def _of_monomial(binder: Binder, varying: Sequence[Term], scope: Scope, of_product: Evaluate) -> Theorem:
    if not varying:
        return scope.settle(expectations.certain(binder.variable, binder.domain))
    return _term_by_term(binder, varying, scope) if any(map(_is_finite_sum, varying)) else of_product(binder, scope)


def _logarithm_opened(term: Term, scope: Scope) -> Theorem | None:
    if head(term) != "log" or all(atom.kind != "product" for atom in binders(term)):
        return None
    opened = standard(term, scope)
    return opened if opened and all(atom.kind != "product" for atom in binders(sides(opened)[1])) else None


def _unnested(body: Term, v: Variable, scope: Scope) -> Theorem | None:
    """Σ (vᵢ − v̄)² in terms of Σ vᵢ² and Σ vᵢ, which leaves far fewer products of sums."""

    def has_draws(term: Term) -> bool:
        return any(_is_finite_sum(atom) and v in atom.free for atom in binders(term))

    return standard(body, scope, v) if any(has_draws(atom.body) for atom in binders(body) if v in atom.free) else None


def _is_finite_sum(term: Term) -> bool:
    return isinstance(term, Binder) and term.kind == "sum" and is_finite(term.domain)


def _monomials(term: Term, v: Variable, scope: Scope) -> list[Monomial]:
    def of(term: Term) -> list[Monomial]:
        match term:
            case _ if v not in term.free:
                return [(term, ())]
            case Op("add" | "sub", (first, second)):
                return of(first) + of(second if term.name == "add" else -second)
            case Op("pow", (base, Number(power))) if power.denominator == 1 and 1 <= power <= HIGHEST_POWER:
                return multiplied([of(base)] * int(power))
            case Op("mul" | "div" | "neg"):
                top, bottom = factors(term)
                below = (each**-1 if v in each.free else 1 / each for each in bottom)
                return multiplied([*map(of, (*top, *below))])
            case Op("log") if head(opened := scope.normal(term)) != "log":
                return of(opened)
            case Op("exp", (exponent,)) if totals := [atom for atom in binders(exponent) if v in atom.free]:
                weights, rest = attempt(linear_form, exponent, totals) or ({}, exponent)
                if weights and v not in rest.free:
                    return [(exp(rest), tuple(exp(times(weight, atom)) for atom, weight in weights.items()))]
        return [(ONE, (term,))]

    def multiplied(brackets: list[list[Monomial]]) -> list[Monomial]:
        found: list[Monomial] = [(ONE, ())]
        for bracket in brackets:
            found = _merged([(times(c, d), (*x, *y)) for (c, x), (d, y) in product(found, bracket)])
            if len(found) > MOST_PIECES:
                raise Refused("too many terms to multiply out")
        return found

    return _merged(of(term))


def _merged(monomials: list[Monomial]) -> list[Monomial]:
    found, spellings = dict[tuple[Term, ...], Term](), dict[Term, Term]()
    for constant, varying in monomials:
        key = tuple(sorted((spellings.setdefault(canonical(factor), factor) for factor in varying), key=str))
        found[key] = found[key] + constant if key in found else constant
    return [(constant, varying) for varying, constant in found.items()]


def _term_by_term(binder: Binder, varying: Sequence[Term], scope: Scope) -> Theorem:
    """Take the other factors into one that is a sum, and the expectation after them."""
    (v, body, inner), others = scope.enter(binder), list(varying)
    terms = as_binder(others.pop(next(place for place, factor in enumerate(others) if _is_finite_sum(factor))))
    index, rest = inner.fresh(terms.variable, body), times(*others)
    inside = symmetric(inner.check(sums.linear("sum", index, terms.domain, [(rest, body_at(terms, index))])))
    inside = equality.under(binder, v, chain(inner.algebra(body, sides(inside)[0]), inside))
    exchanged = expectations.of_sum(last(inside))
    entries = (part.parts[1] for part in exposed(rest) if head(part) == "at" and part.parts[0] is v)
    places = _different([*entries], scope)
    values = evaluated_inside(last(exchanged), scope, places)
    found = chain(inside, scope.using(left_has_value(values)).settle(exchanged), values)
    if "if" in map(head, last(found).body.walk()):
        found = chain(found, attempt(but_for, last(found), places, scope))
    # Sums within sums would grow with each factor.
    uniform = (atom for atom in binders(sides(found)[1]) if atom.variable not in atom.body.free)
    found = put(found, filter(None, (attempt(closed_form, atom, scope) for atom in uniform)), scope)
    return chain(found, standard(sides(found)[1], scope))


def evaluated_inside(binder: Binder, scope: Scope, places: Sequence[Term] = ()) -> Theorem:
    """A sum or product of expectations, as that of their values. Those at the places are found by themselves."""
    index, each, inner = scope.enter(binder)

    def value(case: Scope, places: Sequence[Term] = ()) -> Theorem:
        if places:
            return case.by_cases(Ne(index, places[0]), partial(value, places=places[1:]), value)
        simpler = simplify(each, case)
        found = closed_form(as_binder(result(each, simpler)), case)
        found = chain(simpler, found) if simpler else found
        return chain(found, simplify(sides(found)[1], case))

    values = equality.under(binder, index, value(inner, [place for place in places if inner.is_open(Ne(index, place))]))
    return chain(values, scope.decide(Defined(last(values))))


def _different(places: Sequence[Term], scope: Scope) -> list[Term]:
    """Each place once. A case split is asked for where two may be the same."""
    found: list[Term] = []
    for place in places:
        if not any(scope.holds(Eq(place, other)) for other in found):
            need(And(*(Ne(place, other) for other in found)), scope)
            found.append(place)
    return found


def but_for(binder: Binder, places: Sequence[Term], scope: Scope) -> Theorem:
    """A sum or product whose terms have one formula but at a few places, as that of the formula, corrected."""
    index, body, inner = scope.enter(binder, *places)
    elsewhere = inner.assuming(*(Ne(index, place) for place in places))
    usual = result(body, simplify(body, elsewhere))
    if binder.kind == "sum":
        apart = sums.linear("sum", index, binder.domain, [(ONE, usual), (ONE, correction := body - usual)])
    else:
        apart = sums.multiply(index, binder.domain, [usual, correction := body / usual])
    few = sparse(Binder(binder.kind, index, binder.domain, correction), places, scope)
    return put(through(binder, scope.check(apart), scope), [few], scope)


def _one_apart(binder: Binder, place: Term, scope: Scope) -> Theorem:
    (low, high), lemma = sums.ends(binder), one_term if binder.kind == "sum" else one_factor
    return instance(lemma, scope, f=Lambda(binder.variable, binder.body), low=low, high=high, t=place)


def sparse(binder: Binder, places: Sequence[Term], scope: Scope) -> Theorem:
    """The value of a sum whose terms are 0, or a product whose factors are 1, but at these different places."""
    if places:
        apart = _one_apart(binder, places[0], scope)
        rest = as_binder(sides(apart)[1].parts[0])
        found = put(apart, [sparse(rest, places[1:], scope)], scope)
        return chain(found, simplify(sides(found)[1], scope))
    if binder.kind == "sum":
        return zero_sum(binder, scope, _by_branches)
    index, body, inner = scope.enter(binder)
    trivial = equality.under(binder, index, _by_branches(body, ONE, inner))
    return chain(trivial, scope.check(sums.multiply(index, binder.domain, [])))


def _by_branches(term: Term, value: Term, scope: Scope) -> Theorem:
    simpler = simplify(term, scope)
    rest = result(term, simpler)
    tests = (part.parts[0] for part in exposed(rest) if head(part) == "if")
    if (test := next(filter(scope.is_open, tests), None)) is not None:
        found = scope.by_cases(test, partial(_by_branches, rest, value))
    else:
        found = scope.algebra(rest, value)
    return chain(simpler, found) if simpler else found


def at_places(index: Variable, values: Mapping[Term, Term]) -> Term:
    """The term in the index that has these values at these places, and is 0 elsewhere."""
    found: Term = ZERO
    for place, value in values.items():
        found = If(Ne(index, place), found, value)
    return found


def by_place(binder: Binder, y: Variable, scope: Scope) -> dict[Term, Term]:
    """The body's factors, gathered by the one entry of the draw that each depends on, which becomes y.

    The places are different; a case split is asked for where two may be the same.
    """
    v, found = binder.variable, dict[Term, Term]()
    for factor in factors(binder.body)[0]:
        place = _place(factor, v)
        own = replace(factor, v[place], y)
        place = next((other for other in found if scope.holds(Op("eq", other, place))), place)
        found[place] = found[place] * own if place in found else own
    for pair in combinations(found, 2):
        need(Ne(*pair), scope)
    return found


def as_product(binder: Binder, j: Variable, y: Variable, scope: Scope) -> tuple[Theorem, Term]:
    """An expectation as that of one product over all entries, and its factor, in the place j and the entry y there."""
    v, body, inner = scope.enter(binder)
    whole = inner.decide(Defined(body))
    for factor in factors(body)[0]:
        spread = _as_product(factor, inner)
        if isinstance(law := binder.domain, Binder):
            spread = chain(spread, _over_all(sides(spread)[1], v, j, law.domain, inner))
        whole = chain(whole, putting(spread, under_binders=False)(sides(whole)[1], inner))
    products = [*map(partial(_checked, "product"), factors(sides(whole)[1])[0])]
    joined = symmetric(inner.check(sums.multiply(j, products[0].domain, [body_at(each, j) for each in products])))
    whole = chain(whole, inner.algebra(sides(whole)[1], sides(joined)[0]), joined)
    if v in (factor := replace(last(joined).body, v[j], y)).free:
        raise Refused("a factor depends on another entry than its own")
    return equality.under(binder, v, whole), factor


def _checked(kind: str, term: Term) -> Binder:
    if not isinstance(term, Binder) or term.kind != kind:
        raise Refused(f"not a {kind}")
    return term


def _as_product(factor: Term, scope: Scope) -> Theorem:
    """exp(c Σ f) and b^(c Σ f) are products too."""
    if head(factor) not in ("exp", "pow") or len(inside := binders(factor.parts[-1])) != 1:
        return equality.reflexive(factor)
    terms, exponent = _checked("sum", inside[0]), factor.parts[-1]
    if exponent is terms and head(factor) == "pow" and not scope.holds(factor.parts[0] > 0):
        index = scope.fresh(terms.variable, factor)
        return scope.same(factor, Binder("product", index, terms.domain, factor.parts[0] ** body_at(terms, index)))
    constant = replace(exponent, terms, ONE) * (log(factor.parts[0]) if head(factor) == "pow" else ONE)
    index, (low, high) = scope.fresh(terms.variable, factor), sums.ends(terms)
    linear = symmetric(scope.check(sums.linear("sum", index, terms.domain, [(constant, body_at(terms, index))])))
    opened = exp(sides(linear)[0])
    assert isinstance(opened, Op)
    spread = instance(exp_of_sum, scope, f=Lambda(index, last(linear).body), low=low, high=high)
    return chain(scope.algebra(factor, opened), equality.congruence(opened, [linear]), spread)


def _over_all(factor: Term, v: Variable, j: Variable, places: Term, scope: Scope) -> Theorem | None:
    """A power of a product, one over some of the entries, or a function of one entry, as a product over them all."""
    match factor:
        case Op("pow", (Binder("product") as base, exponent)) if v not in exponent.free:
            raised = Binder("product", j, base.domain, body_at(base, j) ** exponent)
            return chain(scope.same(factor, raised), _over_all(raised, v, j, places, scope))
        case Binder("product", _, Op("range", (low, high))):
            if alike(factor.domain, places):
                return None
            each = If(j <= high if low is ONE else (low <= j) & (j <= high), body_at(factor, j), 1)
        case _:
            place = _place(factor, v)
            each = If(Eq(j, place), replace(factor, v[place], v[j]), 1)
    return scope.same(factor, Binder("product", j, places, each))


def _place(factor: Term, v: Variable) -> Term:
    """Of the one entry that a factor depends on."""
    entries = [part for part in factor.walk() if head(part) == "at" and part.parts[0] is v]
    if not entries or not entries[0].free <= factor.free or v in replace(factor, entries[0], ONE).free:
        raise Refused("a factor depends on several entries")
    return entries[0].parts[1]


def has_all_entries(binder: Binder) -> bool:
    """Whether the body runs over the entries of the draw."""
    return any(binder.variable in atom.free for atom in binders(binder.body))


def _as_it_is(mean: Binder, scope: Scope) -> Theorem:
    if law_of(mean.domain) is not Categorical:
        raise Refused("no closed form was found")
    return scope.prove(Defined(mean))


def with_values(theorem: Theorem, scope: Scope) -> Theorem:
    """A rule's equation, whose right side holds expectations of one draw, with their closed forms put in.

    One under a categorical law stays as it is: a sum over the chances is all that can be said.
    """
    means = (atom for atom in binders(sides(theorem)[1]) if atom.kind == "expect")
    values = [attempt(closed_form, mean, scope) or _as_it_is(mean, scope) for mean in means]
    known = scope.using(*(left_has_value(value) for value in values))
    return put(known.settle(theorem), values, scope)


def sparse_inside(value: Theorem, places: Sequence[Term], scope: Scope) -> Theorem:
    """The value of the expectation of a product, as that of the few factors that are not 1."""
    binder = last(symmetric(value))
    v, body, inner = scope.enter(binder)
    few = sparse(body, places, inner) if isinstance(body, Binder) else None
    return chain(symmetric(equality.under(binder, v, few)), value)


def inside_product(binder: Binder, value: Theorem, scope: Scope) -> Theorem:
    """The value of the expectation of a product, from that of one whose factors are equal by algebra."""
    v, body, inner = scope.enter(binder)
    other = _checked("product", body_at(last(symmetric(value)), v))
    return chain(equality.under(binder, v, with_body(_checked("product", body), other, inner)), value)


def by_indicators(binder: Binder, scope: Scope) -> Theorem | None:
    """A sum over data whose terms ask whether the index is at some places, without those questions."""
    tests = (part.parts[0] for part in binder.body.walk() if head(part) == "indicator")
    pairs = [test.parts for test in tests if head(test) == "eq" and binder.variable in test.parts]
    places = [*dict.fromkeys(place for pair in pairs for place in pair if place.free <= binder.free)]
    if not places or not runs_over_data(binder):
        return None
    for pair in combinations(places, 2):
        need(Ne(*pair), scope)
    return but_for(binder, places, scope)
