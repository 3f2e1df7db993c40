"""Finite products of Gamma functions, sines and cosines.

Γ(x + k/m) over m whole numbers k in a row is Gauss's multiplication formula, and a sine is two of these by Euler's
reflection. Cosines of an angle that is doubled or halved at each step telescope, as Viète saw.
"""

from fractions import Fraction

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import axioms, logic, sums
from pyverify.kernel.equality import congruence, sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Ne, Range, cos, gamma, pi, sin
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, replace, substitute
from pyverify.language.terms import ONE, Binder, Op
from pyverify.search.analysis.steps import put, with_body
from pyverify.search.cases import need
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import instance
from pyverify.search.finite import narrowed
from pyverify.search.rewriting import chain, exposed, last, left_has_value
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def of_gammas(binder: Binder, scope: Scope) -> Theorem | None:
    if head(binder.body) != "gamma":
        return None
    (low, high), (index, body, _), ring = sums.ends(binder), scope.enter(binder), scope.search.ring
    step = ring.of(body_at(binder, index + 1).parts[0] - body.parts[0])
    count, first = ring.of(high - low + 1), scope.tidy(body_at(binder, low).parts[0])
    if step * count == -1 or step * (count + 1) == -1:
        turned = sums.reverse(binder)
        return chain(turned, of_gammas(last(turned), scope))
    if step * (count + 1) == 1:  # one factor short
        longer = Binder("product", index, Range(low, scope.tidy(high + 1)), body)
        return _divided(binder, chain(symmetric(narrowed(longer, low, high, scope)), of_gammas(longer, scope)), scope)
    if step * count != 1:
        return None
    known = instance(axioms.gauss_multiplication, scope, x=first, m=ring.term(count))
    moved = scope.check(sums.shift(binder, -low))
    return chain(moved, scope.using(left_has_value(known)).same(last(moved), sides(known)[0]), known)


def of_sines(binder: Binder, scope: Scope) -> Theorem | None:
    if pi not in binder.body.walk():
        return None
    index, body, _ = scope.enter(binder)
    wave = next((part for part in exposed(body) if head(part) in ("sin", "cos")), None)
    if wave is None or index in (scale := scope.tidy(pi * body / wave)).free:
        return None
    turns = scope.tidy(wave.parts[0] / pi + (Fraction(1, 2) if head(wave) == "cos" else 0))
    spread = sums.multiply(index, binder.domain, [body, gamma(turns), gamma(1 - turns)])
    factors = (Binder("product", index, binder.domain, factor) for factor in (gamma(turns), gamma(1 - turns)))
    if not all(values := [of_gammas(factor, scope) for factor in factors]):
        return None
    constant = Binder("product", index, binder.domain, scale)
    whole = chain(with_body(last(symmetric(spread)), constant, scope), closed_form(constant, scope))
    return _divided(binder, chain(symmetric(put(scope.check(spread), filter(None, values), scope)), whole), scope)


def of_cosines(binder: Binder, scope: Scope) -> Theorem | None:
    if head(binder.body) != "cos" or not any(head(part) == "pow" for part in binder.body.walk()):
        return None
    (low, high), (index, body, inner) = sums.ends(binder), scope.enter(binder)
    angle, forms = body.parts[0], NormalForm(inner.holds)
    ratio = forms.of(substitute(angle, {index: index + 1}) / angle)
    if ratio not in (2, Fraction(1, 2)):
        return None
    need(low - 1 <= high, scope)
    if ratio != 2:
        turned = sums.reverse(binder)
        return chain(turned, of_cosines(last(turned), scope))
    partial = sin(2 * angle) / 2**index
    steps = inner.algebra(substitute(partial, {index: index - 1}) * cos(angle), partial)
    telescoped = logic.cut(sums.telescope(binder, index, partial), logic.generalise(steps, index, binder.domain))
    return _divided(binder, scope.check(telescoped), scope)


def _divided(binder: Binder, equation: Theorem, scope: Scope) -> Theorem:
    """The value of a product, from that of a multiple of it."""
    multiple = sides(equation)[0]
    scale = replace(multiple, binder, ONE)
    known = scope.using(scope.light.prove(Ne(scale, 0)))
    return chain(known.algebra(binder, multiple / scale), congruence(Op("div", multiple, scale), [equation, None]))


TAKES = [ClosedForm(way, of=("finite product",)) for way in (of_gammas, of_sines, of_cosines)]
