"""Euler's integrals with one more factor: several logarithms, exp(r y) over (0, 1), or exp(−p/y) over (0, ∞)."""

from fractions import Fraction

from pyverify.algebra import rational
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms, calculus
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Number, Term, oo
from pyverify.search.analysis.steps import combined, put, with_body
from pyverify.search.bodies import Body
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import instance
from pyverify.search.forms import times
from pyverify.search.rewriting import binders, chain, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

_POLES = ((0, 1), (1, 1), (0, 2))  # that a weight's logarithmic derivative may have, each with its order


def tilted(binder: Binder, scope: Scope) -> Theorem | None:
    low, high = calculus.ends(binder)
    if low is not ZERO or high not in (ONE, oo) or {"log", "exp"}.isdisjoint(map(head, binder.body.walk())):
        return None
    y, integrand, inner = scope.enter(binder)
    body, multiples = Body(y, inner), []
    for piece in body.pieces(body.resolved(integrand)):
        logs = [body.of(factor.parts[0]) for factor in piece.varying if head(factor) == "log"]
        for power, coefficient in enumerate(piece.rational.coefficients(body.index)):
            if not coefficient.is_zero:
                varying = [y**power / body.forms.term(piece.rational.bottom), *piece.varying]
                plain = times(*(factor for factor in varying if head(factor) != "log"))
                value = _known(body.log_slope(plain), logs, high, body, scope)
                scale = body.of(times(*varying)) / body.of(body_at(last(symmetric(value)), y))
                if not body.is_constant(scale):
                    raise Refused("not a multiple of a known integrand")
                value = put(value, [closed_form(atom, scope) for atom in binders(sides(value)[1])], scope)
                multiples.append((times(body.forms.term(coefficient * scale), piece.constant), value))
    return combined(binder, y, multiples, scope)


def _known(slope: RationalFunction, logs: list[RationalFunction], high: Term, body: Body, scope: Scope) -> Theorem:
    """The integral of the weight that has this logarithmic derivative, times the logarithms of these."""
    if not body.is_rational(slope):
        raise Refused("not of Euler's type")
    poles, rate = body.partial_fractions(slope)
    residues, term = {(root.constant, order): residue for residue, root, order in poles}, body.forms.term
    at_zero, at_one, steep = (residues.pop((Fraction(at), order), rational.ZERO) for at, order in _POLES)
    if residues or not body.is_constant(rate):
        raise Refused("not of Euler's type")
    p, q, m = term(at_zero + 1), term(at_one + 1), Number(logs.count(body.x))
    if high is ONE and rate.is_zero:
        return instance(axioms.beta_derivatives, scope, p=p, q=q, m=m, n=Number(logs.count(1 - body.x)))
    if high is ONE and any(body.forms.is_whole(power) for power in (at_zero, at_one)):
        raise Refused("it is elementary, or an incomplete Gamma function")
    if high is ONE:
        return instance(axioms.kummer_integral, scope, p=p, q=q, r=term(rate))
    if steep.is_zero:
        return instance(axioms.gamma_derivatives, scope, p=p, r=term(-rate), m=m)
    if (n := (at_zero + Fraction(1, 2)).constant) is None:
        raise Refused("the order is not half an odd number")
    return instance(axioms.bessel_integral, scope, p=term(steep), q=term(-rate), n=Number(n), m=Number(max(n, -1 - n)))


def stretched(binder: Binder, scope: Scope) -> Theorem | None:
    """A tail with the factor exp(−r (y + c)^s) is one of the Gamma integral, in (y + c)^s."""
    low, high = calculus.ends(binder)
    exponents = (part.parts[0] for part in exposed(binder.body) if head(part) == "exp")
    powers = [part for part in exposed(*exponents) if head(part) == "pow" and part.parts[1].sort is Sort.REAL]
    if high is not oo or low is -oo or len(powers) != 1 or binder.variable in powers[0].parts[1].free:
        return None
    (base, s), y = powers[0].parts, scope.fresh(binder.variable, binder)
    offset, start = scope.tidy(base - binder.variable), scope.tidy(substitute(base, {binder.variable: low}))
    if binder.variable in offset.free or not scope.holds((start > 0) & (s > 0)):
        return None
    rule = scope.check(calculus.change_variable(scope.given, binder, y, (start**s, oo), y ** (1 / s) - offset))
    y, integrand, inner = scope.enter(last(rule))
    plain = Binder("integral", y, last(rule).domain, inner.normal(integrand))
    return chain(rule, with_body(last(rule), plain, scope), closed_form(plain, scope))


TAKES = [ClosedForm(way, of=("smooth integral",)) for way in (tilted, stretched)]
