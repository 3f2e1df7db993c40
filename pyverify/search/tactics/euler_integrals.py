"""Integrals of Beta type over (0, 1) and of Gamma type over (0, ∞), with those for the digamma and zeta functions.

A term that diverges by itself is integrated by parts. The boundary terms are kept together, where they may cancel.
"""

from dataclasses import replace

from pyverify.algebra import rational
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms, calculus
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import exp, log, terms
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Term, oo
from pyverify.search.analysis.steps import Multiple, combined, exact_integral, reflected, require_divisors
from pyverify.search.bodies import Body, Piece
from pyverify.search.facts import instance
from pyverify.search.forms import times, total
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm
from pyverify.theories.elementary import HYPERBOLIC

LONGEST_PERIOD = 4  # as a multiple of a rate: 1 + exp(−2y) divides 1 − exp(−4y)
MOST_PARTS = 2  # integrations by parts of one term: each raises the power at a singular end by one


def euler_integral(binder: Binder, scope: Scope) -> Theorem:
    low, high = calculus.ends(binder)
    if low is not terms.ZERO or high not in (terms.ONE, oo):
        raise Refused("not over a standard interval")
    y, integrand, inner = scope.enter(binder)
    body = Body(y, inner)
    plan = (_GammaPlan if high is oo else _BetaPlan)(body, scope)
    for piece in body.pieces(body.resolved(integrand)):
        plan.take(piece)
    require_divisors([*plan.boundary, *(constant for constant, _ in plan.multiples)], y, inner)
    if plan.boundary:
        plan.multiples.append((terms.ONE, exact_integral(total(plan.boundary), binder.domain, body, scope)))
    return combined(binder, y, plan.multiples, scope)


class _EulerPlan:
    """An integrand as the integrands of the `multiples`, plus the derivative of the `boundary` terms."""

    inside: Term  # a point of the interval

    def __init__(self, body: Body, scope: Scope) -> None:
        self.body, self.scope, self.y, self.term = body, scope, body.variable, body.forms.term
        self.multiples: list[Multiple] = []
        self.boundary: list[Term] = []

    def take(self, piece: Piece) -> None:
        """Read a piece as a polynomial times the plan's weight, and at most one logarithm."""
        body = self.body
        logs = [factor for factor in piece.varying if head(factor) == "log"]
        plain = times(*(factor for factor in piece.varying if factor not in logs)) / self.term(piece.rational.bottom)
        slope = body.log_slope(plain)
        if len(logs) > 1 or not body.is_rational(slope):
            raise Refused("not of Euler's type")
        try:
            p = (slope * body.x).at(body.index, 0)
            other = self.parameter(slope - p / body.x)
        except ZeroDivisionError:
            raise Refused("not of Euler's type") from None
        scale = body.of(plain) / body.of(self.weight(p, other))
        if not body.is_constant(other):
            raise Refused("not of Euler's type")
        if not body.is_constant(scale):  # it is, by its slope, but exponentials of fractions can hide that
            scale = body.of(body.at(plain / self.weight(p, other), self.inside))
        for power, coefficient in enumerate(piece.rational.coefficients(body.index)):
            if not coefficient.is_zero:
                constant = times(self.term(coefficient * scale), piece.constant)
                if logs:
                    self.multiples.append((constant, self.logarithmic(p + power, other, body.of(logs[0].parts[0]))))
                else:
                    self.add(constant, p + power, other, MOST_PARTS)

    def converges(self, power: RationalFunction) -> bool:
        return self.body.shows("gt", power + 1)

    def parameter(self, slope: RationalFunction) -> RationalFunction:
        """The weight's second parameter, from what it adds to the logarithmic derivative."""
        raise NotImplementedError

    def weight(self, p: RationalFunction, other: RationalFunction, /) -> Term:
        raise NotImplementedError

    def add(self, constant: Term, p: RationalFunction, other: RationalFunction, parts: int, /) -> None:
        raise NotImplementedError

    def logarithmic(self, p: RationalFunction, other: RationalFunction, argument: RationalFunction, /) -> Theorem:
        raise NotImplementedError


class _BetaPlan(_EulerPlan):
    inside = terms.ONE / 2

    def parameter(self, slope: RationalFunction) -> RationalFunction:
        return slope * (self.body.x - 1)

    def weight(self, p: RationalFunction, q: RationalFunction) -> Term:
        return self.y ** self.term(p) * (1 - self.y) ** self.term(q)

    def add(self, constant: Term, p: RationalFunction, q: RationalFunction, parts: int) -> None:
        term, is_low = self.term, not self.converges(p)
        bad, good = (p, q) if is_low else (q, p)
        signed = constant if is_low else -constant
        if not is_low and self.converges(q):
            self.multiples.append((constant, instance(axioms.euler_integral, self.scope, p=term(p + 1), q=term(q + 1))))
        elif bad == -1:
            if not good.is_zero:
                harmonic = instance(axioms.harmonic_integral, self.scope, s=term(good))
                self.multiples.append((-constant, reflected(harmonic, self.y, self.scope) if is_low else harmonic))
            self.boundary.append(signed * log(self.y if is_low else 1 - self.y))
        elif parts:
            self.boundary.append(signed / term(bad + 1) * self.weight(p + 1, q + 1))
            raised = (p + 1, q) if is_low else (p, q + 1)
            self.add(constant * term((p + q + 2) / (bad + 1)), *raised, parts - 1)
        else:
            raise Refused("the integral may diverge")

    def logarithmic(self, p: RationalFunction, q: RationalFunction, argument: RationalFunction) -> Theorem:
        if argument == 1 - self.body.x:
            return reflected(self.logarithmic(q, p, self.body.x), self.y, self.scope)
        if argument != self.body.x:
            raise Refused("not of Euler's type")
        return instance(axioms.beta_log_integral, self.scope, p=self.term(p + 1), q=self.term(q + 1))


class _GammaPlan(_EulerPlan):
    inside = terms.ONE
    _first_rate: Term | None = None  # of a term e^(−r y)/y, from which Frullani's integral measures the others

    def take(self, piece: Piece) -> None:
        body, whole = self.body, self.body.term(replace(piece, constant=terms.ONE))
        slope = body.log_slope(whole)
        if not self._is_cleared(whole) and not body.is_rational(slope) and (period := self._period(whole)):
            self._geometric(piece.constant, whole, period)
        elif body.is_constant(power := -(slope + 1 / body.x) * (1 + body.x)) and body.shows("gt", power):
            constant = times(piece.constant, self.term(body.of(whole * self.y * (1 + self.y) ** self.term(power))))
            self.multiples.append((-constant, instance(axioms.dirichlet_integral, self.scope, a=self.term(power))))
            self.add(constant, -rational.ONE, rational.ONE, MOST_PARTS)
        else:
            super().take(piece)

    def _period(self, term: Term) -> RationalFunction | None:
        """A rate r such that 1 − exp(−r y) clears the exponentials in the term's denominator."""
        body = self.body
        slopes = (body.log_slope(part) for part in term.walk() if head(part) in ("exp", "pow"))
        waves = (body.derivative(part.parts[0]) for part in term.walk() if head(part) in HYPERBOLIC)
        for slope in dict.fromkeys(each for each in (*slopes, *waves) if body.is_constant(each) and not each.is_zero):
            for multiple in range(1, LONGEST_PERIOD + 1):
                rate = multiple * (-slope if body.shows("lt", slope) else slope)
                if self._is_cleared(term * (1 - exp(-self.term(rate) * self.y))):
                    return rate
        return None

    def _is_cleared(self, term: Term) -> bool:
        """Whether no sum that varies is left in the denominator."""
        divisors = self.body.of(term).bottom.factors()[1]
        return all(len(list(each.monomials())) == 1 or self.body.is_constant(each) for each, _ in divisors)

    def _geometric(self, constant: Term, whole: Term, r: RationalFunction) -> None:
        """Terms y^p exp(−a y)/(1 − exp(−r y)), by the integrals of Hurwitz and Gauss."""
        body, term = self.body, self.term
        cleared = body.of(whole * (1 - exp(-term(r) * self.y)))
        for coefficient, powers in cleared.top.monomials():
            part = coefficient * RationalFunction.monomial(powers) / cleared.bottom
            slope = body.derivative(term(part)) / part
            p = (slope * body.x).at(body.index, 0)
            a = p / body.x - slope
            if not body.is_constant(a) or not body.is_constant(scale := part / body.of(self.weight(p, a))):
                raise Refused("not of Euler's type")
            rates = {"a": term(a), "r": term(r)}
            if p.is_zero:
                known = instance(axioms.gauss_integral, self.scope, **rates)
                self.multiples.append((-constant * term(scale / r), known))
                self.add(constant * term(scale / r), -rational.ONE, r, MOST_PARTS)
            else:
                known = instance(axioms.hurwitz_integral, self.scope, s=term(p + 1), **rates)
                self.multiples.append((constant * term(scale), known))

    def parameter(self, slope: RationalFunction) -> RationalFunction:
        return -slope

    def weight(self, p: RationalFunction, rate: RationalFunction) -> Term:
        return self.y ** self.term(p) * exp(-self.term(rate) * self.y)

    def add(self, constant: Term, p: RationalFunction, rate: RationalFunction, parts: int) -> None:
        term = self.term
        if self.converges(p):
            self.multiples.append((constant, instance(axioms.gamma_integral, self.scope, p=term(p + 1), r=term(rate))))
        elif p == -1:
            self._first_rate = self._first_rate or term(rate)
            frullani = instance(axioms.frullani_integral, self.scope, p=term(rate), q=self._first_rate)
            self.multiples.append((constant, frullani))
        elif parts:
            self.boundary.append(constant / term(p + 1) * self.weight(p + 1, rate))
            if not rate.is_zero:
                self.add(constant * term(rate / (p + 1)), p + 1, rate, parts - 1)
        else:
            raise Refused("the integral may diverge")

    def logarithmic(self, p: RationalFunction, rate: RationalFunction, argument: RationalFunction) -> Theorem:
        if argument != self.body.x:
            raise Refused("not of Euler's type")
        return instance(axioms.gamma_log_integral, self.scope, p=self.term(p + 1), r=self.term(rate))


TAKES = [ClosedForm(euler_integral, of=("smooth integral",))]
