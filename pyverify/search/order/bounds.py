"""Put a simpler bound in place of a hard part of an inequality."""

from bisect import bisect

from pyverify.kernel import axioms, logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, Sum, binomial
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, ZERO, Lambda, Number, Term, Variable
from pyverify.search.analysis.steps import instance
from pyverify.search.order.goals import Positive, follows, variables
from pyverify.search.order.pieces import is_rational
from pyverify.search.order.samples import Point, bounds, conditions, sign_at, value_at
from pyverify.search.rewriting import exposed

FEW_KINKS = 4  # are split into cases

_U = Variable("u")


def by_binomial_theorem(goal: Positive) -> Theorem | None:
    """A binomial coefficient is at most (p + q)ⁿ/(pᵏ qⁿ⁻ᵏ). That is least where p : q is k : n − k."""
    scope = goal.scope
    for part in exposed(goal.term):
        if head(part) != "binomial" or any(each.sort is not Sort.INTEGER for each in part.parts):
            continue
        n, k = part.parts
        if not k.free or not scope.holds((k >= 0) & (k <= n)):
            continue
        for p, q in (ONE, ONE), (k, n - k):
            weight = p**k * q ** (n - k)
            rest = goal.of(replace(goal.term, part, (p + q) ** n / weight))
            if rest.is_likely and goal.of(goal.term - rest.term, strictly=False).is_likely:
                if not scope.holds(p * q > 0):
                    return goal.in_cases(p > 0 if scope.is_open(p > 0) else q > 0)
                slack = (p + q) ** n - part * weight
                scale = goal.normal((goal.term - rest.term) / slack)
                facts = [rest.prove(), goal.of(scale, strictly=False).prove(), _one_term(part, p, q, goal)]
                equation = scope.algebra(goal.term, whole := rest.term + scale * slack)
                return goal.by(equation, follows(goal.of(whole).formula, facts, scope, rest.term, scale, slack))
    return None


def _one_term(coefficient: Term, p: Term, q: Term, goal: Positive) -> Theorem:
    (n, k), scope = coefficient.parts, goal.scope
    x, y, m, j = Variable("x"), Variable("y"), Variable("m", Sort.INTEGER), Variable("j", Sort.INTEGER)
    i, general = Variable("i", Sort.INTEGER), scope.only(x > 0, y > 0, j >= 0, j <= m)
    term = binomial(m, i) * (x**i * y ** (m - i))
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
