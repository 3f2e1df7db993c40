"""Terms with a factor cos(kx + y) or sin(kx + y), beside those of the geometric, exponential or logarithmic series."""

from dataclasses import replace

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused
from pyverify.language import cos, pi
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Term
from pyverify.search.analysis.classical_sums import require_beyond, tail
from pyverify.search.analysis.steps import Multiple
from pyverify.search.bodies import Body, Piece
from pyverify.search.facts import instance
from pyverify.search.rewriting import last
from pyverify.search.scope import Scope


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
