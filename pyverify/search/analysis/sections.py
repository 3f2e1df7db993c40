"""Every m-th term of a power series, as the mean of its values at the roots of unity: so sin, cosh, atan and more."""

from collections.abc import Sequence
from fractions import Fraction
from math import isclose, isqrt
from typing import NamedTuple

from pyverify.algebra.rational import RationalFunction
from pyverify.conditions.enclosures import Enclosure
from pyverify.kernel import axioms, series
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Sum, factorial, pi, sqrt
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Number, Term, oo
from pyverify.search.analysis.steps import Multiple, combined, through
from pyverify.search.bodies import Body
from pyverify.search.facts import instance
from pyverify.search.forms import exact_root, times, total
from pyverify.search.rewriting import as_binder, chain, last, left_has_value, outermost
from pyverify.search.scope import Scope

LONGEST_STEP = 8

_HALF = Number(Fraction(1, 2))


class Section(NamedTuple):
    """The series of sign^k y^n/n!, or of sign^k y^n/n, at n = step · k + first."""

    is_exponential: bool
    step: int
    first: int
    sign: int
    y: Term

    def series(self, scope: Scope) -> Binder:
        k = scope.fresh(axioms.k, self.y)
        n = self.step * k + self.first
        power = self.y**n if self.sign > 0 else (-1) ** k * self.y**n
        return as_binder(Sum(power / (factorial(n) if self.is_exponential else n), (k, 0, oo)))

    def value(self, scope: Scope) -> Theorem:
        axiom, multiples = axioms.polar_exponential if self.is_exponential else axioms.polar_logarithm, []
        for place in range(self.sign < 0, self.step + 1, 2):  # each root off the real line stands for its conjugate too
            angle, weight = Fraction(place, self.step), Fraction(2 if place % self.step else 1, self.step)
            values = {"r": self.y, "x": angle * pi, "y": -self.first * angle * pi}
            value = instance(axiom, scope, **values)
            value = chain(value, outermost(_as_root)(sides(value)[1], scope))  # so that equal arguments are seen to be
            multiples.append((Number(weight), value))
        groups = in_steps(multiples, self.step, scope)
        return through(self.series(scope), groups, scope)


def _as_root(part: Term, scope: Scope) -> Theorem | None:
    """A sine or cosine whose square is a number of quarters."""
    if part.free or head(part) not in ("sin", "cos"):
        return None
    value = float(Enclosure({}).of(part))
    if not isclose(quarters := round(4 * value**2), 4 * value**2, abs_tol=1e-9):
        return None
    root = scope.tidy((1 if value > 0 else -1) * (sqrt(quarters) if quarters in (2, 3) else isqrt(quarters)) * _HALF)
    return scope.algebra(part, root)


def in_steps(multiples: Sequence[Multiple], step: int, scope: Scope) -> Theorem:
    """The value of a combination of series, with its terms added `step` at a time."""
    wholes = [(weight, last(symmetric(value))) for weight, value in multiples]
    k = scope.fresh(wholes[0][1].variable, *(whole for _, whole in wholes))
    mixed = Binder("sum", k, wholes[0][1].domain, total(weight * body_at(whole, k) for weight, whole in wholes))
    value = combined(mixed, k, multiples, scope)
    groups = scope.using(left_has_value(value)).check(series.regrouped(mixed, step))
    return chain(symmetric(groups), value)


def signed_root(power: RationalFunction, degree: int, body: Body) -> tuple[int, Term]:
    """±1 and y, such that the power is ±y^degree."""
    constant, exponent = power.factors()[0], Fraction(1, degree)
    if not 1 < degree <= LONGEST_STEP:
        raise Refused("no classical series fits")
    for sign in 1, -1:
        if (root := exact_root(sign * power, degree)) is not None:
            return sign, body.forms.term(root)
    if (root := exact_root(power / constant, degree)) is not None:
        return 1 if constant > 0 else -1, times(Number(abs(constant)) ** exponent, body.forms.term(root))
    sign = 1 if body.shows("ge", power) else -1
    return sign, body.forms.term(sign * power) ** exponent
