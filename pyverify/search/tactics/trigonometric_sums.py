"""A finite sum of polynomials times sines and cosines of linear angles, by telescoping.

Products of them become sums of waves P(k) cos(ak + b), and each wave is summed by parts.
"""

from pyverify.algebra.rational import ONE, RationalFunction
from pyverify.kernel import logic, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne, cos, pi, sin
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Term
from pyverify.search.analysis.waves import Wave, as_waves
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.finite import stepwise
from pyverify.search.forms import total
from pyverify.search.gosper import shifted, telescoper
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import ClosedForm


def by_waves(binder: Binder, scope: Scope) -> Theorem | None:
    if not any(head(part) in ("sin", "cos") for part in exposed(binder.body)) or not scope.is_defined(binder):
        return None
    (index, summand, inner), (low, high) = scope.enter(binder), sums.ends(binder)
    body, partials = Body(index, inner), []
    waves = as_waves(body.of(summand), body)
    need(low - 1 <= high, scope)
    for wave in waves:
        step = wave.angle - shifted(wave.angle, body.index, -1)
        if not body.is_constant(step):
            raise Refused("an angle is not linear")
        if not step.is_zero:
            scope = _knowing(Ne(sin(body.forms.term(step / 2)), 0), scope)
        partials += _partial_sums(wave, step, body)
    partial = total(partials)
    return logic.noting(scope.without_facts(stepwise(binder, index, partial, scope)), "partial sum", partial)


def _knowing(condition: Term, scope: Scope) -> Scope:
    if not scope.holds(condition) and (found := attempt(scope.light.prove, condition)):
        return scope.using(found)
    need(condition, scope)
    return scope


def _partial_sums(wave: Wave, step: RationalFunction, body: Body) -> list[Term]:
    (height, angle), term = wave, body.forms.term
    if step.is_zero:
        if (found := telescoper(ONE, [height], body.index)) is None:
            raise Refused("the sum does not telescope")
        return [term(shifted(found.certificate, body.index) / found.weights[0]) * cos(term(angle))]
    partials: list[Term] = []
    while not height.is_zero:
        partials.append(term(height) * sin(term(angle + step / 2)) / (2 * sin(term(step / 2))) ** (len(partials) + 1))
        height, angle = height - shifted(height, body.index, -1), angle - step / 2 + body.of(pi / 2)
    return partials


TAKES = [ClosedForm(by_waves, of=("finite sum",))]
