"""A row of binomial coefficients times a sine or cosine, or half of such a row if its terms are symmetric."""

from pyverify.kernel import sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Range, binomial, pi
from pyverify.language.matching import head
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, ZERO, Binder, Term
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import Body
from pyverify.search.facts import instance
from pyverify.search.finite import narrowed
from pyverify.search.ranges import offset
from pyverify.search.rewriting import chain, combining, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def of_a_row(binder: Binder, scope: Scope) -> Theorem | None:
    moving = {head(part): part for part in exposed(binder.body) if binder.variable in part.free}
    if "binomial" not in moving or moving.keys().isdisjoint(("sin", "cos")) or sums.ends(binder)[0] is not ZERO:
        return None
    n, high = moving["binomial"].parts[0], sums.ends(binder)[1]
    if binder.variable in n.free:
        return None
    whole = Binder("sum", binder.variable, Range(0, n), binder.body)
    if high is n:
        return _whole(binder, scope)
    if offset(n, 2 * high, scope) in (1, 2):
        return _half(binder, whole, scope)
    return None


def _whole(binder: Binder, scope: Scope) -> Theorem:
    from pyverify.lemmas.trigonometric import polar_binomial

    k, term, inner = scope.enter(binder)
    body, wave = Body(k, inner), next(part for part in exposed(term) if head(part) in ("sin", "cos") and k in part.free)
    angle = wave.parts[0] - pi / 2 if head(wave) == "sin" else wave.parts[0]
    step, start = scope.tidy(body.at(angle, k + 1) - angle), scope.tidy(body.at(angle, ZERO))
    n = sums.ends(binder)[1]
    for x, sign in (step, ONE), (step + pi, (-1) ** k):
        if k not in x.free and body.is_constant(scale := body.of(replace(term, wave, sign) / binomial(n, k))):
            known = instance(polar_binomial, scope, n=n, x=x, y=start)
            return combined(binder, k, [(body.forms.term(scale), known)], scope)
    raise Refused("the terms are of no known kind")


def _half(binder: Binder, whole: Binder, scope: Scope) -> Theorem:
    """The whole row is twice its first half, and the middle term if there is one."""
    value, (_, high), (_, n) = _whole(whole, scope), sums.ends(binder), sums.ends(whole)
    split = scope.check(sums.split(whole, high))
    upper = sides(split)[1].parts[1]
    middle: Term = ZERO
    equations = [split]
    assert isinstance(upper, Binder)
    if offset(n, 2 * high, scope) == 2:
        equations.append(narrowed(upper, scope.tidy(high + 2), n, scope))
        middle, upper = sides(equations[-1])[1].parts
        assert isinstance(upper, Binder)
    turned = sums.reverse(upper)
    moved = scope.check(sums.shift(last(turned), -sums.ends(upper)[0]))
    equations.append(chain(turned, moved, scope.light.same(last(moved), binder)))
    weighted: list[tuple[Term, Theorem]] = [(ONE / 2, value), *((-ONE / 2, each) for each in equations)]
    return combining(binder, (sides(value)[1] - middle) / 2, weighted, scope)


TAKES = [ClosedForm(of_a_row, of=("finite sum",))]
