"""A finite sum of polynomials times sines and cosines of linear angles, by telescoping.

Products of them become sums of waves P(k) cos(ak + b), and each wave is summed by parts.
"""

from typing import NamedTuple

from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.kernel import logic, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne, cos, pi, sin
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Op, Term
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.finite import stepwise
from pyverify.search.forms import total
from pyverify.search.gosper import shifted, telescoper
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import ClosedForm

MOST_FACTORS = 6  # sines and cosines in one product: each doubles the number of waves


class Wave(NamedTuple):
    """height · cos(angle)"""

    height: RationalFunction
    angle: RationalFunction


def by_waves(binder: Binder, scope: Scope) -> Theorem | None:
    if not any(head(part) in ("sin", "cos") for part in exposed(binder.body)) or not scope.is_defined(binder):
        return None
    (index, summand, inner), (low, high) = scope.enter(binder), sums.ends(binder)
    body, partials = Body(index, inner), []
    waves = _waves(body.of(summand), body)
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


def _waves(form: RationalFunction, body: Body) -> list[Wave]:
    angles = {atom: _angle(body.forms.atoms[atom].term, body) for atom in body.varying_atoms(form)}
    if not body.is_constant(form.bottom):
        raise Refused("not a polynomial")
    heights: dict[RationalFunction, RationalFunction] = {}
    for coefficient, powers in form.monomials():
        factors = [angles[atom] for atom, power in powers.items() if atom in angles for _ in range(power)]
        if len(factors) > MOST_FACTORS:
            raise Refused("too many waves")
        rest = RationalFunction.monomial({atom: power for atom, power in powers.items() if atom not in angles})
        combined = factors[:1] or [ZERO]
        for factor in factors[1:]:
            combined = [angle + sign * factor for angle in combined for sign in (1, -1)]
        for angle in combined:
            heights[angle] = heights.get(angle, ZERO) + coefficient * rest / form.bottom / len(combined)
    return [Wave(height, angle) for angle, height in heights.items() if not height.is_zero]


def _angle(factor: Term, body: Body) -> RationalFunction:
    """An angle whose cosine this is."""
    match factor:
        case Op("cos", (angle,)) if body.is_rational(body.of(angle)):
            return body.of(angle)
        case Op("sin", (angle,)) if body.is_rational(body.of(angle)):
            return body.of(angle - pi / 2)
        case Op("pow", (base, exponent)) if body.of(base) == -1 and body.is_rational(body.of(exponent)):
            return body.of(pi * exponent)
    raise Refused("not a wave")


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
