"""Integrals of powers of the sine and the cosine over a quarter turn."""

from itertools import product

from pyverify.algebra.normal_form import equal
from pyverify.kernel import axioms, calculus
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import cos, pi, sin
from pyverify.language.matching import head
from pyverify.language.terms import ONE, ZERO, Binder, Term
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import Body
from pyverify.search.facts import instance
from pyverify.search.forms import factors, times
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import chain, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def wallis(binder: Binder, scope: Scope) -> Theorem | None:
    low, high = calculus.ends(binder)
    if low is not ZERO or pi not in high.walk() or scope.search.ring.of(2 * high / pi) != 1:
        return None
    y, integrand, inner = scope.enter(binder)
    constants: list[Term] = []
    p: Term = ZERO
    q: Term = ZERO
    for side, direction in zip(factors(integrand), (1, -1), strict=True):
        for factor in side:
            base, power = _as_power(factor)
            if y not in factor.free:
                constants.append(factor**direction)
            elif y in power.free:
                return None
            else:
                sign, of_sine, of_cosine = _as_waves(base, Body(y, inner))
                constants += [(-ONE) ** power] * (sign < 0)
                p, q = p + direction * of_sine * power, q + direction * of_cosine * power
    known = instance(axioms.wallis_integral, scope, p=scope.tidy(p), q=scope.tidy(q))
    standard = with_ends(binder, ZERO, pi / 2, scope)
    return chain(standard, combined(last(standard), y, [(times(*constants), known)], scope))


def _as_power(term: Term) -> tuple[Term, Term]:
    if head(term) == "sqrt":
        return term.parts[0], ONE / 2
    return (term.parts[0], term.parts[1]) if head(term) == "pow" else (term, ONE)


def _as_waves(base: Term, body: Body) -> tuple[int, int, int]:
    """A sign, and the powers of the sine and the cosine, that make a term."""
    y = body.variable
    for sign, (of_sine, of_cosine) in product((1, -1), ((1, 0), (0, 1), (1, -1), (-1, 1))):
        if equal(base, sign * sin(y) ** of_sine * cos(y) ** of_cosine, body.scope.holds):
            return sign, of_sine, of_cosine
    raise Refused("not a sine, a cosine or their quotient")


TAKES = [ClosedForm(wallis, of=("smooth integral",))]
