"""Put a simpler bound in place of a hard part of an inequality."""

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pyverify.kernel import axioms, logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, Sum, binomial, integers, reals
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import by_name, replace, substitute
from pyverify.language.terms import ONE, ZERO, Lambda, Number, Op, Term
from pyverify.lemmas.estimates import hurwitz_lower, hurwitz_upper
from pyverify.lemmas.lemma import Lemma
from pyverify.search.facts import instance
from pyverify.search.forms import total
from pyverify.search.order.goals import Positive, follows, variables
from pyverify.search.order.pieces import is_rational
from pyverify.search.order.samples import Point, bounds, conditions, sign_at, value_at
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope

FEW_KINKS = 4  # are split into cases

(_U,) = reals("u")


class _Bound(NamedTuple):
    """A value to put in for a part, which is off by a multiple of `slack`. That is not negative where `needs` holds."""

    value: Term
    slack: Term
    proof: Callable[[Scope], Theorem]
    needs: tuple[Term, ...] = ()


def by_bounds(goal: Positive) -> Theorem | None:
    for part in exposed(goal.term):
        for bound in _bounds(part, goal.scope):
            rest = goal.of(replace(goal.term, part, bound.value), strictly=False)
            if rest.is_likely and rest.of(goal.term - rest.term).is_likely:
                if case := next(filter(goal.scope.is_open, bound.needs), None):
                    return goal.in_cases(case)
                if all(map(goal.scope.holds, bound.needs)):
                    scale = goal.normal((goal.term - rest.term) / bound.slack)
                    return with_slacks(goal, rest.term, [(scale, bound.proof(goal.scope))])
    return None


def with_slacks(goal: Positive, rest: Term, slacks: list[tuple[Term, Theorem]]) -> Theorem:
    """The goal, whose term is the rest plus multiples of terms that these theorems compare with 0."""
    products = [scale * slack.formula.parts[0] for scale, slack in slacks]
    equation = goal.scope.algebra(goal.term, whole := total([rest, *products]))
    is_strict = goal.strictly and all(head(slack.formula) == "gt" for _, slack in slacks)
    facts = [fact for scale, slack in slacks for fact in (slack, goal.of(scale, strictly=is_strict).prove())]
    facts.append(goal.of(rest, strictly=goal.strictly and not is_strict).prove())
    opaque = (part for product in products for part in product.parts)
    return goal.by(equation, follows(goal.of(whole).formula, facts, goal.scope, rest, *opaque))


def slack_of(lemma: Lemma, **values: Term) -> Term:
    """The term that a lemma shows to be positive."""
    return substitute(lemma.claim.formula.parts[0], by_name(lemma.claim.variables, values))


def _bounds(part: Term, scope: Scope) -> Iterator[_Bound]:
    match part:
        case Op("binomial", (n, k)) if n.sort is k.sort is Sort.INTEGER and k.free and scope.holds((k >= 0) & (k <= n)):
            for p, q in (ONE, ONE), (k, n - k):  # the second makes the bound least
                whole, weight = (p + q) ** n, p**k * q ** (n - k)
                yield _Bound(whole / weight, whole - part * weight, partial(_one_term, part, p, q), (p > 0, q > 0))
        case Op("zeta" | "hurwitz", (s, *start)) if s.free and scope.holds((s > 1) & ((a := [*start, ONE][0]) > 0)):
            for head_terms, first in (ZERO, a), (a**-s, a + 1):
                for lemma, last_term in (hurwitz_lower, ZERO), (hurwitz_upper, first**-s):
                    slack = slack_of(lemma, s=s, a=first)
                    value = head_terms + last_term + first ** (1 - s) / (s - 1)
                    yield _Bound(value, slack, partial(instance, lemma, s=s, a=first))


def _one_term(coefficient: Term, p: Term, q: Term, scope: Scope) -> Theorem:
    """One term of the binomial expansion of (p + q)ⁿ is at most all of it."""
    (n, k), (x, y), (i, j, m) = coefficient.parts, reals("x y"), integers("i j m")
    general, term = scope.only(x > 0, y > 0, j >= 0, j <= m), binomial(m, i) * (x**i * y ** (m - i))
    bound = instance(axioms.term_bound, general, f=Lambda(i, term), low=ZERO, high=m, t=j)
    value = scope.only(x > 0, y > 0, m >= 0).prove(Eq(Sum(term, (i, 0, m)), (x + y) ** m))
    found = follows((x + y) ** m - bound.formula.parts[1] >= 0, [bound, value], general, *bound.formula.parts)
    return scope.check(logic.instantiate(found, {x: p, y: q, m: n, j: k}))


def by_both_signs(goal: Positive) -> Theorem | None:
    """Many absolute values that are added: each is at least ± what it holds, with its sign where the sum is least."""
    kinks = [part for part in exposed(goal.term) if head(part) == "abs"]
    if len(kinks) <= FEW_KINKS or not is_rational(goal.term, *kinks):
        return None
    lowest, general = _lowest(goal, kinks), {way: logic.decide([], abs(_U) >= way * _U) for way in (1, -1)}
    facts = [
        goal.scope.check(logic.instantiate(general[way], {_U: inside}))
        for inside in (kink.parts[0] for kink in kinks)
        for way in general
        if sign_at(inside, lowest) != -way
    ]
    stated = [goal.scope.decide(each) for each in conditions(goal.scope) if is_rational(each)]
    return follows(goal.formula, [*stated, *facts], goal.scope, *kinks)


def _lowest(goal: Positive, kinks: list[Term]) -> Point:
    """The kink at which a convex function of one variable is least. With more variables, no value is given."""
    x, *others = variables(goal.term)
    roots = (bound.end for kink in kinks for bound in bounds(kink.parts[0] >= 0, x))
    places = [{x: value} for value in sorted({root.value for root in roots if isinstance(root, Number)})]
    if others or not places:
        return {}

    def rises_after(place: int) -> bool:
        here, there = (value_at(goal.term, point) or 0 for point in places[place : place + 2])
        return here < there

    return places[bisect(range(len(places) - 1), False, key=rises_after)]
