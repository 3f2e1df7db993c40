"""Reduction formulas for integrals: I(n) = ρ(n) I(n − 1) + B(n) gives I(n) as a finite sum."""

from functools import partial

from pyverify.kernel import logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Product, Sum
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Binder, Term, Variable
from pyverify.search.analysis.steps import combined, exact_integral, tidied
from pyverify.search.bodies import entered
from pyverify.search.cases import hypotheses, slacks
from pyverify.search.closed_forms import Evaluate, closed_form
from pyverify.search.inducting import earlier_case
from pyverify.search.rewriting import as_binder, chain
from pyverify.search.scope import Scope, attempt


def by_reduction(binder: Binder, scope: Scope, base: Evaluate) -> Theorem:
    """Reduce an integral to the one at the least value of a whole parameter, which `base` evaluates."""
    ring = scope.search.ring
    for slack in slacks(scope):
        for n in sorted(slack.free & binder.body.free - binder.domain.free, key=lambda free: free.name):
            least = ring.term(ring.of(n - slack))
            if n not in least.free and (found := attempt(_on, n, least, binder, scope, base)):
                return found
    raise Refused("no recurrence was found")


def _recurrence(binder: Binder, n: Variable, scope: Scope, base: Evaluate) -> tuple[Variable, Term, Theorem]:
    """ρ, and the integral of f(n) − ρ f(n − 1): the derivative of a rational multiple of f(n), or else ρ = 1."""
    x, integrand, body = entered(binder, scope)
    ratio = body.of(substitute(integrand, {n: n - 1})) / body.of(integrand)
    slope = body.log_slope(integrand)
    if not body.is_rational(ratio) or not body.is_rational(slope) or body.is_constant(ratio):
        return x, ONE, base(Binder("integral", x, binder.domain, integrand - substitute(integrand, {n: n - 1})), scope)
    multiplier = slope.bottom / ratio.bottom
    image = body.slope(multiplier) + multiplier * slope
    weight = -body.slope(image) / body.slope(ratio)
    if not body.is_constant(weight) or weight.is_zero or (scale := image + weight * ratio).is_zero:
        raise Refused("there is no recurrence of first order")
    function = body.forms.term(multiplier / scale) * integrand
    return x, body.forms.term(weight / scale), exact_integral(function, binder.domain, body, scope)


def _on(n: Variable, least: Term, binder: Binder, scope: Scope, base: Evaluate) -> Theorem:
    given = hypotheses(scope)
    outer = scope.only(*given)
    later, earliest = outer.assuming(n > least), outer.in_case(~(n > least))
    x, rho, boundary = _recurrence(binder, n, later, base)
    first = as_binder(substitute(binder, {n: least}))
    start = chain(earliest.light.same(binder, first), base(first, earliest))

    j = scope.fresh(Variable("j", Sort.INTEGER), binder)
    steps = (j, scope.tidy(least + 1), n)
    product = as_binder(Product(substitute(rho, {n: j}), steps))
    scale = sides(tidied(closed_form(product, outer), outer))[1]
    added = substitute(sides(tidied(boundary, later))[1] / scale, {n: j})
    formula = Eq(binder, value := scale * (sides(start)[1] + Sum(added, steps)))

    hypothesis = logic.induction_hypothesis(given, formula, [n], n - least)
    multiples = [(rho, earlier_case(hypothesis, later, n - 1)), (ONE, boundary)]
    stepped = combined(binder, x, multiples, later.assuming(hypothesis))

    def reaching_value(found: Theorem, case: Scope) -> Theorem:
        return chain(found, case.equal(sides(found)[1], value))

    both = outer.by_cases(n > least, partial(reaching_value, stepped), partial(reaching_value, start))
    theorem = scope.check(logic.induction(given, [n], both, outer.decide(n - least >= 0)))
    return logic.noting(theorem, f"ratio of the recurrence in {n}", rho)
