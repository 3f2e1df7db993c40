"""An infinite product: Euler's for the sine, or the limit of partial products that have a closed form."""

from math import prod

from pyverify.algebra.rational import ONE, RationalFunction
from pyverify.kernel import axioms, equality
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne, Product, exp, harmonic, log, pi, sin, sinh
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Number, Op, Term, oo
from pyverify.search.analysis.partials import as_limit, by_partials
from pyverify.search.analysis.sections import signed_root
from pyverify.search.analysis.steps import by_growth, put, with_body
from pyverify.search.bodies import Body, entered
from pyverify.search.cases import need
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import instance
from pyverify.search.finite import partial_product
from pyverify.search.gosper import shifted
from pyverify.search.rewriting import as_binder, binders, chain, exposed, last, left_has_value
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def like_the_sine(binder: Binder, scope: Scope) -> Theorem | None:
    _, factor, body = entered(binder, scope)
    square = (body.of(factor) - 1) * body.x**2
    if square.is_zero or not body.is_constant(square):
        return None
    sign, x = signed_root(square, 2, body)
    for part, _ in square.top.factors()[1]:
        need(Ne(body.forms.term(part), 0), scope)
    euler = instance(axioms.sinh_product if sign > 0 else axioms.sine_product, scope, x=x)
    (product,), scaled = binders(sides(euler)[0]), Op("div", sides(euler)[0], pi * x)
    alone = scope.using(left_has_value(euler)).algebra(product, scaled)
    return chain(with_body(binder, product, scope), alone, equality.congruence(scaled, [euler, None]))


def with_hyperbolas(binder: Binder, scope: Scope) -> Theorem | None:
    """Rational factors in which each quadratic is k² + y²: Euler's products, times one of linear factors."""
    (k, factor, body), low = entered(binder, scope), binder.domain.parts[0]
    if not body.is_rational(form := body.of(factor)) or not scope.holds(low >= 1):
        return None
    curved = {
        part / body.x**2 / body.leading(part): power for part, power in form.factors()[1] if body.degree(part) > 1
    }
    wholes = {part: Product(body.forms.term(part), (k, 1, oo)) for part in curved}
    values = [like_the_sine(as_binder(whole), scope) for whole in wholes.values()]
    if not values or not all(values):
        return None
    limit, known = as_limit(binder, scope), scope.using(*filter(None, values))
    n, finite, inner = known.enter(last(limit), k)
    rest = body.forms.term(form / prod((part**power for part, power in curved.items()), start=ONE))
    apart = body.at(partial_product(rest, k, low, body.scope), n)
    for part, power in curved.items():
        up_to_n, before = (Product(body.forms.term(part), (k, 1, end)) for end in (n, scope.tidy(low - 1)))
        apart *= (up_to_n / before) ** power
    inside = equality.under(last(limit), n, inner.equal(finite, apart))
    return put(chain(limit, inside, by_growth(last(inside), known)), filter(None, values), known)


def of_powers(binder: Binder, scope: Scope) -> Theorem | None:
    """Powers of one base give the power of a series."""
    k, factor, _ = scope.enter(binder)
    if head(factor) not in ("pow", "exp") or any(k in base.free for base in factor.parts[:-1]):
        return None
    value = closed_form(Binder("sum", k, binder.domain, factor.parts[-1]), scope)
    limit, known = as_limit(binder, scope), scope.using(left_has_value(value))
    n, finite, inner = known.enter(last(limit))
    inside = equality.under(last(limit), n, closed_form(as_binder(finite), inner))
    return put(chain(limit, inside, by_growth(last(inside), known)), [value], known)


def by_logarithms(binder: Binder, scope: Scope) -> Theorem | None:
    """Positive factors with a sign that alternates inside them, since the terms of a series can be taken in pairs."""
    k, factor, inner = scope.enter(binder)
    bases = [part.parts[0] for part in exposed(factor) if head(part) == "pow"]
    if Number(-1) not in set(bases) or not inner.holds(factor > 0):
        return None
    raised = Binder("product", k, binder.domain, exp(log(factor)))
    found = of_powers(raised, scope)
    return found and chain(with_body(binder, raised, scope), found)


def by_partial_products(binder: Binder, scope: Scope) -> Theorem:
    limit = as_limit(binder, scope)
    return chain(limit, closed_form(last(limit), scope))


def by_telescoping(binder: Binder, scope: Scope) -> Theorem:
    """Guess the partial products factor by factor."""
    k, factor, inner = scope.enter(binder)
    return by_partials(binder, k, _partial(factor, binder.domain.parts[0], Body(k, inner)), scope)


def _partial(factor: Term, low: Term, body: Body) -> Term:
    """What is multiplied by the factor as the index goes up to its value."""
    k, form = body.variable, body.of(factor)
    if body.is_rational(form):
        curved = prod((part**power for part, power in form.factors()[1] if body.degree(part) > 1), start=ONE)
        rising = prod((part**power for part, power in curved.factors()[1] if _leads(part, curved, body)), start=ONE)
        rest = form * shifted(rising, body.index, -1) / rising
        return body.forms.term(rising) * partial_product(body.forms.term(rest), k, low, body.scope)
    match factor:
        case Op("mul" | "div", parts):
            return factor.rebuild(*(_partial(part, low, body) for part in parts))
        case Op("pow", (base, power)) if k not in power.free:
            return _partial(base, low, body) ** power
        case Op("exp", (power,)) if body.is_constant(scale := body.of(power) * body.x):
            return exp(body.forms.term(scale) * harmonic(k))
        case Op("cos" | "cosh" as name, (angle,)):  # which is halved at each step, as in Viète's product
            return 1 / (2**k * (sin if name == "cos" else sinh)(angle))
        case Op("add"):  # 1 + u, where u is squared at each step
            return 2 - body.at(factor, k + 1)
    raise Refused("the factors are of no known kind")


def _leads(part: RationalFunction, product: RationalFunction, body: Body) -> bool:
    """Whether a factor of the product is cancelled by one of the next."""
    return shifted(part, body.index, -1) in dict(product.factors()[1])


_WAYS = like_the_sine, by_telescoping, by_partial_products, of_powers, with_hyperbolas, by_logarithms
TAKES = [ClosedForm(way, of=("infinite product",)) for way in _WAYS]
