"""An infinite product: Euler's for the sine, or the limit of partial products that have a closed form."""

from pyverify.kernel import axioms, equality, series
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Ne, pi, sin
from pyverify.language.matching import head
from pyverify.language.terms import ZERO, Binder, Op, Term
from pyverify.search.analysis.sections import signed_root
from pyverify.search.analysis.steps import by_growth, instance, last, with_body
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.closed_forms import closed_form
from pyverify.search.finite import stepwise
from pyverify.search.ranges import from_one
from pyverify.search.rewriting import binders, chain, exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def like_the_sine(binder: Binder, scope: Scope) -> Theorem | None:
    k, factor, inner = scope.enter(binder)
    body = Body(k, inner)
    square = (body.of(factor) - 1) * body.x**2
    if square.is_zero or not body.is_constant(square):
        return None
    sign, x = signed_root(square, 2, body)
    for part, _ in square.top.factors()[1]:
        need(Ne(body.forms.term(part), 0), scope)
    euler = instance(axioms.sinh_product if sign > 0 else axioms.sine_product, scope, x=x)
    (product,), scaled = binders(sides(euler)[0]), Op("div", sides(euler)[0], pi * x)
    alone = scope.using(chain(euler, symmetric(euler))).algebra(product, scaled)
    return chain(with_body(binder, product, scope), alone, equality.congruence(scaled, [euler, None]))


def by_partial_products(binder: Binder, scope: Scope) -> Theorem:
    as_limit = _as_limit(binder, scope)
    return chain(as_limit, closed_form(last(as_limit), scope))


def by_doubling(binder: Binder, scope: Scope) -> Theorem | None:
    """Products that telescope because an angle is halved at each step, as in Viète's."""
    if "cos" not in map(head, exposed(binder.body)):
        return None
    as_limit = _as_limit(binder, scope)
    n, finite, inner = scope.enter(last(as_limit))
    assert isinstance(finite, Binder)
    k, factor, inside = inner.enter(finite)
    body = Body(k, inside)
    wave = next(part for part in exposed(factor) if head(part) == "cos")
    shrunk: Term = 2**k * sin(wave.parts[0])
    partial = 1 / shrunk if body.of(factor) == body.of(wave) else shrunk
    closed = equality.under(last(as_limit), n, from_one(finite, stepwise(finite, k, partial, inner), inner))
    return chain(as_limit, closed, by_growth(last(closed), scope))


def _as_limit(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(series.as_limit(binder, series.first_index(binder, "product"), ZERO))


TAKES = [ClosedForm(way, of=("infinite product",)) for way in (like_the_sine, by_doubling, by_partial_products)]
