"""Terms with a factor cos(kx + y) or sin(kx + y), beside those of the geometric, exponential or logarithmic series."""

from dataclasses import replace
from typing import NamedTuple

from pyverify.algebra.rational import ZERO, RationalFunction
from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused
from pyverify.language import cos, pi
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Op, Term
from pyverify.search.analysis.classical_sums import require_beyond, tail
from pyverify.search.analysis.steps import Multiple
from pyverify.search.bodies import Body, Piece
from pyverify.search.facts import instance
from pyverify.search.rewriting import last
from pyverify.search.scope import Scope

MOST_FACTORS = 6  # sines and cosines in one product: each doubles the number of waves


class Wave(NamedTuple):
    """height · cos(angle)"""

    height: RationalFunction
    angle: RationalFunction

    def term(self, body: Body) -> Term:
        return body.forms.term(self.height) * cos(body.forms.term(self.angle))


def as_waves(form: RationalFunction, body: Body) -> list[Wave]:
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


def wave_in(piece: Piece) -> Term | None:
    waves = [factor for factor in piece.varying if head(factor) in ("sin", "cos")]
    return waves[0] if len(waves) == 1 else None


def summed(piece: Piece, wave: Term, low: Term, body: Body, scope: Scope) -> Multiple | Piece:
    """The piece as a multiple of a classical series' terms, or as the differences of another piece."""
    k, term = body.variable, body.forms.term
    size = replace(piece, varying=tuple(factor for factor in piece.varying if factor is not wave))
    ratio = body.term_ratio(body.term(size))
    angle = body.of(wave.parts[0] - pi / 2 if head(wave) == "sin" else wave.parts[0])
    if not body.is_rational(ratio) or not body.is_rational(angle) or not body.is_constant(x := body.slope(angle)):
        raise Refused("the terms are of no known kind")
    r = term(body.leading(ratio))
    if body.is_constant(ratio):
        swing = (r * body.at(wave, k - 1) - wave) / (1 - 2 * r * cos(term(x)) + r**2)
        return replace(size, varying=(*size.varying, swing))
    poles: list[RationalFunction] = [root for root, order in body.roots(ratio) if order < 0]
    if len(poles) != 1:
        raise Refused("no classical series fits")
    axiom, offset = axioms.polar_exponential if body.degree(ratio) else axioms.polar_logarithm, -poles[0] - 1
    whole = instance(axiom, scope, r=r, x=term(x), y=term(angle - x * (body.x + offset)))
    require_beyond([body.of(last(symmetric(whole)).domain.parts[0]) - offset], low, body, scope)
    value = tail(whole, offset, low, body, scope)
    return term(body.of(body.term(size) * cos(term(angle))) / body.of(body_at(last(symmetric(value)), k))), value
