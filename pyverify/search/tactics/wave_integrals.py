"""Integrals of functions of the sine and the cosine: by a substitution that removes them, or by symmetry."""

from functools import partial

from pyverify.kernel import calculus, equality
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Interval, asin, atan, pi, sin, sqrt, tan
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, ZERO, Binder, Term, Variable, oo
from pyverify.search.analysis.steps import combined, with_body
from pyverify.search.analysis.substitutions import WAVES, is_outside_waves, waves_of
from pyverify.search.analysis.waves import as_waves
from pyverify.search.bodies import Body, entered
from pyverify.search.closed_forms import closed_form, first_of
from pyverify.search.forms import factors, parted, total
from pyverify.search.rewriting import chain, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def _waves(binder: Binder) -> list[Term]:
    return waves_of(binder.body, binder.variable)


def _outside_waves(binder: Binder) -> bool:
    return is_outside_waves(binder.variable, binder.body)


def by_substitution(binder: Binder, scope: Scope) -> Theorem | None:
    """Over a quarter turn, in the tangent, the tangent of half the angle, or the squared sine."""
    (low, high), y = calculus.ends(binder), scope.fresh(binder.variable, binder)
    if low is not ZERO or pi not in high.walk() or scope.search.ring.of(2 * high / pi) != 1 or _outside_waves(binder):
        return None
    ways = [(oo, tan(y), atan(y)), (ONE, tan(y / 2), 2 * atan(y))]
    ways = [(ONE, sin(y) ** 2, asin(sqrt(y)))] if "log" in map(head, exposed(binder.body)) else ways
    return first_of([partial(_changed, y, *way) for way in ways], binder, scope)


def _changed(y: Variable, end: Term, wave: Term, angle: Term, binder: Binder, scope: Scope) -> Theorem | None:
    """The angle is the inverse of the wave, which runs from 0 to the end."""
    body = Body(y, scope.assuming(y.in_(Interval(0, end))))
    (form,) = body.forms.opened(body_at(binder, angle) * derivative(angle, y))
    plain = Binder("integral", y, Interval(0, end), body.forms.term(form))
    if _waves(plain) or (end is oo and not body.is_rational(form)):
        return None
    value = closed_form(plain, scope)
    rule = scope.settle(calculus.change_variable(scope.given, plain, y, calculus.ends(binder), wave))
    return chain(scope.light.same(binder, last(rule)), symmetric(rule), value)


def by_symmetry(binder: Binder, scope: Scope) -> Theorem | None:
    """The mean of the integrand and its reflection may be simpler, as that of x·f(sin x) over half a turn is."""
    low, high = calculus.ends(binder)
    if Sort.INFINITY in (low.sort, high.sort) or not _waves(binder) or not _outside_waves(binder):
        return None
    x, integrand, body = entered(binder, scope)
    (form,) = body.forms.opened((integrand + body.at(integrand, low + high - x)) / 2)
    if _outside_waves(mean := Binder("integral", x, binder.domain, body.forms.term(form))):
        return None
    itself = scope.check(calculus.proper(binder))
    mirrored = chain(itself, scope.check(calculus.change_variable(scope.given, binder, x, (low, high), low + high - x)))
    halves = combined(mean, x, [(ONE / 2, itself), (ONE / 2, symmetric(mirrored))], scope.using(itself))
    back = scope.using(itself).algebra(equality.sides(halves)[1], binder)
    return chain(symmetric(chain(halves, back)), closed_form(mean, scope))


def by_single_waves(binder: Binder, scope: Scope) -> Theorem | None:
    """Beside another factor, a product of sines and cosines is written as a sum of them."""
    if not _waves(binder):
        return None
    x, integrand, body = entered(binder, scope)
    waves, weight = parted(*factors(integrand), lambda factor: not set(WAVES).isdisjoint(map(head, factor.walk())))
    if x not in weight.free or head(waves) not in ("mul", "pow"):
        return None
    flat = total(weight * wave.term(body) for wave in as_waves(body.of(waves), body))
    plain = Binder("integral", x, binder.domain, flat)
    return chain(with_body(binder, plain, scope), closed_form(plain, scope))


TAKES = [ClosedForm(way, of=("smooth integral",)) for way in (by_substitution, by_symmetry, by_single_waves)]
