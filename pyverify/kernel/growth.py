"""How a term behaves as its variable t grows: a calculus of leading terms.

The term must have a value for all large t. Where leading terms cancel, what is left is only known to be smaller.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import count

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.algebra.ring import Ring
from pyverify.conditions import Assumptions
from pyverify.conditions.domains import is_finite
from pyverify.conditions.encoding import expanded
from pyverify.kernel.continuity import CONTINUOUS, continuity, is_polynomial_call
from pyverify.kernel.derivatives import derivative, partials_of
from pyverify.kernel.forge import require
from pyverify.kernel.theorem import Refused
from pyverify.language import Max, Range, digamma, exp, factorial, gamma, log, pi, rf, sqrt
from pyverify.language.records import function_of, simpler_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Definition, Number, Op, Term, Variable, oo

HALF, SMALL = Number(Fraction(1, 2)), Number(Fraction(1, 1000))

# A scale (s, a, b, r, c, p, q) is the function exp(s·t² + a·t log t + b·t + r·√t + c·log² t) · t^p · (log t)^q.
Scale = tuple[Term, ...]


def scale(
    *, s: Term = ZERO, a: Term = ZERO, b: Term = ZERO, r: Term = ZERO, c: Term = ZERO, p: Term = ZERO, q: Term = ZERO
) -> Scale:
    return s, a, b, r, c, p, q


def _logarithms(t: Variable) -> dict[str, Term]:
    """What each exponent multiplies, in the logarithm of a scale."""
    return {"s": t**2, "a": t * log(t), "b": t, "r": t**HALF, "c": log(t) ** 2, "p": log(t), "q": log(log(t))}


LEVEL = scale()
_errors = count()
_LAST_POLE = 20  # of Γ and ψ, beside which they are expanded
_MOST_WORK = 30_000  # at one of the higher orders: the squares of the lengths of all expansions, added up
_ORDERS = (1, 3, 5, 8)  # of Taylor's formula, tried in turn while leading terms cancel
_CONTINUOUS_IN_FIRST = {"pow", "rf"}


@dataclass(frozen=True)
class Growth:
    """The term over its scale tends to `factor`, which may be zero. With no factor, it is only known to be bounded."""

    factor: Term | None
    scale: Scale = LEVEL

    def __mul__(self, other: Growth) -> Growth:
        exponents = (
            a if b is ZERO else b if a is ZERO else a + b for a, b in zip(self.scale, other.scale, strict=True)
        )
        return Growth(self.factor and other.factor and self.factor * other.factor, tuple(exponents))

    def __pow__(self, power: Term) -> Growth:
        return Growth(self.factor and self.factor**power, tuple(a if a is ZERO else a * power for a in self.scale))


class Asymptotics:
    """Growths as t → ∞, under hypotheses that do not mention t. Definitions must have been unfolded."""

    def __init__(self, known: Assumptions, t: Variable, order: int = 1) -> None:
        require(t not in known.free, f"{t} would be captured")
        self._order, self._has_cancelled = order, False
        self._known, self._t, self._form = known, t, NormalForm(known.holds)
        self._expansions = _Expansions(self, _MOST_WORK if order > 1 else math.inf)
        self._growths: dict[Term, Growth] = {t: Growth(ONE, scale(p=ONE)), log(t): Growth(ONE, scale(q=ONE))}

    @property
    def may_deepen(self) -> bool:
        """Whether a higher order could show more, at a bearable cost."""
        return self._has_cancelled and self._expansions.budget > 0

    def of(self, term: Term) -> Growth:
        if term not in self._growths:
            self._growths[term] = self._read(term)
        return self._growths[term]

    def limit(self, term: Term) -> Term | None:
        """The finite limit, if one is seen."""
        growth = self.of(term)
        if self._is_level(growth.scale, LEVEL):
            return growth.factor and self._tidy(growth.factor)
        return ZERO if self.is_below(growth.scale, LEVEL) else None

    def is_unbounded(self, term: Term) -> bool:
        """Whether the term tends to +∞."""
        return self.is_below(LEVEL, self.of(term).scale) and self.shows("gt", self.of(term).factor)

    def shows(self, relation: str, constant: Term | None) -> bool:
        """Whether the hypotheses give a constant this relation to zero."""
        if constant is not None and (value := self._forms_for(constant).of(constant).constant) is not None:
            return bool(getattr(operator, relation)(value, 0))
        return constant is not None and self._known.holds(Op(relation, self._tidy(constant), ZERO))

    def is_below(self, small: Scale, large: Scale) -> bool:
        """Whether small/large tends to zero: the first exponent that differs decides."""
        for gap in (a - b for a, b in zip(small, large, strict=True) if not self._is_zero(a - b)):
            guises = [gap, exp(gap) - 1] if any(isinstance(p, Op) and p.name == "log" for p in gap.walk()) else [gap]
            if any(self.shows("lt", guise) for guise in guises):
                return True
            if not any(self.shows("le", guise) for guise in guises):
                break
        return False

    def _is_level(self, first: Scale, second: Scale) -> bool:
        return all(a is b or self.shows("eq", a - b) for a, b in zip(first, second, strict=True))

    def _is_zero(self, constant: Term | None) -> bool:
        return constant is not None and self._forms_for(constant).of(constant).is_zero

    def _forms_for(self, constant: Term) -> NormalForm:
        """Sines and cosines of numbers are worked out."""
        waves = [part for part in constant.walk() if isinstance(part, Op) and part.name in ("sin", "cos", "tan")]
        if not waves or any(wave.free for wave in waves):
            return self._form
        (forms := NormalForm(self._known.holds)).opened(constant)
        return forms

    def _tidy(self, constant: Term) -> Term:
        tidy = (forms := self._forms_for(constant)).term(forms.of(constant))
        return tidy if self._known.is_defined(tidy) else constant

    def _read(self, term: Term) -> Growth:
        if self._t not in term.free:
            require(self._known.is_defined(term), "a constant could not be shown to have a value")
            return Growth(term)
        match term:
            case Op("neg" | "abs", (u,)):
                return Growth((factor := self.of(u).factor) and term.rebuild(factor), self.of(u).scale)
            case Op("add" | "sub", (u, v)):
                growth = self._sum(self.of(u), self.of(v if term.name == "add" else -v))
                return self.of(self._expansions.cancelled(term)) if self._may_cancel(term, growth) else growth
            case Op("mul", (u, v)):
                return self.of(u) * self.of(v)
            case Op("div", (u, v)):
                return self.of(u) * self._power(v, Number(-1))
            case Op("floor", (u,)) if self.is_unbounded(abs(u)):
                return self.of(u)
            case Op("sqrt", (u,)):
                return self.of(u**HALF)
            case Op("pow", (u, v)) if self._t in v.free:
                return self._exponential_power(u, v)
            case Op("pow", (u, v)):
                with suppress(Refused):
                    return self._power(u, v)
            case Op("binomial", (u, v)) if v.sort is Sort.INTEGER and self._t not in u.free:
                return self.of((-ONE) ** v * rf(-u, v) / factorial(v))
            case Op("binomial", (u, v)):
                return self.of(rf(u - v + 1, v) / factorial(v))
            case Op("rf", (u, v)) if self.is_unbounded(u + v):
                if self._t in u.free or self._known.is_defined(gamma(u)):
                    return self.of(gamma(u + v) / gamma(u))
                return Growth(None, self.of(gamma(u + v)).scale)  # at a pole of Γ(u), it is zero in the end
            case Op("rf", (u, v)) if self._t not in v.free and self.limit(u) is ZERO and self.shows("ge", v - 1):
                return self.of(u * rf(u + 1, v - 1))
            case Op("gamma", (u,)) if self.limit(u) is ZERO:
                return self.of(gamma(u + 1) / u)
            case Op("gamma", (u,)) if self.is_unbounded(u):
                return self._stirling(u)
            case Op("hurwitz", (s, u)) if self._t not in s.free and self.shows("gt", s - 1) and self.is_unbounded(u):
                return self.of(u ** (1 - s) / (s - 1))  # the integral that its series is close to
            case Op("exp", (u,)) if self.limit(u) is None:
                return self._exponential(u)
            case Binder("sum" | "product", _, Op("range", (low, high)) as domain, _) if self._t not in domain.free:
                require(is_finite(domain), "a limit cannot be taken inside a series")
                return self._termwise(term, Max(high - low + 1, 0))
            case Binder("sum" | "product", _, Op("range", (low, high)), body) if self._t not in low.free | body.free:
                if self._known.is_defined(whole := term.rebuild(Range(low, oo), body)) and self.is_unbounded(high):
                    return Growth(whole)
        if (value := self._by_continuity(term)) and not self._is_zero(value):
            return Growth(value)
        if expansion := self.expansion(term):
            return self.of(expansion)
        if value:
            return Growth(value)
        if simpler := simpler_of(term):
            return self.of(simpler)
        require((function := function_of(term)) and function.is_bounded, "the growth of a term is not known")
        return Growth(None)

    def _sum(self, first: Growth, second: Growth) -> Growth:
        if self._is_level(first.scale, second.scale):
            return Growth(first.factor and second.factor and first.factor + second.factor, first.scale)
        for small, large in (first, second), (second, first):
            if self.is_below(small.scale, large.scale):
                return large
        return Growth(None, tuple(a if a is b else Max(a, b) for a, b in zip(first.scale, second.scale, strict=True)))

    def _may_cancel(self, term: Term, growth: Growth) -> bool:
        vanishes = self._is_zero(growth.factor)
        self._has_cancelled |= vanishes and not any(self._is_zero(self.of(part).factor) for part in term.parts)
        return vanishes and self._expansions.cancelled(term) is not term

    def _power(self, base: Term, power: Term) -> Growth:
        """A fixed power, where raising to it is continuous at the base's factor, or keeps it bounded."""
        growth, _ = self.of(base), self.of(power)
        factor = growth.factor and self._tidy(growth.factor)
        require(self._known.is_defined(factor**power) if factor else self.shows("ge", power), "a base may vanish")
        return growth**power

    def _exponential_power(self, base: Term, power: Term) -> Growth:
        if self._t in base.free or self.shows("gt", self.of(base).factor):
            return self.of(exp(power * log(base)))
        if self.shows("ne", base):
            return Growth(None, self.of(abs(base) ** power).scale)
        require(self.is_unbounded(power), "the base of a power may vanish")
        return Growth(None, self.of(Max(abs(base), SMALL) ** power).scale)

    def _exponential(self, u: Term) -> Growth:
        """Move the leading term of u into the scale; or else exp(u) may fall faster than every power of t."""
        growth, t = self.of(u), self._t
        for exponent, function in _logarithms(t).items():
            if exponent not in "cq" and growth.factor and self._is_level(growth.scale, self.of(function).scale):
                with suppress(Refused):
                    rest = self._expansions.cancelled(u - growth.factor * function)
                    require(self.is_below(self.of(rest).scale, growth.scale), "the rest is no smaller")
                    return Growth(ONE, scale(**{exponent: growth.factor})) * self.of(exp(rest))
        require(self.is_unbounded(-u / log(t) ** 2), "the growth of an exponential is not known")
        return Growth(None, scale(c=-ONE))

    def _stirling(self, u: Term) -> Growth:
        """Γ(a t + b) ~ √(2π) (a t)^(a t + b − 1/2) e^(−a t), for a > 0."""
        b = substitute(u, {self._t: ZERO})
        a = substitute(u, {self._t: ONE}) - b
        require(self._known.is_defined(a) and Ring().of(u - a * self._t - b).is_zero, "Gamma's argument is not linear")
        a = self._tidy(a)
        return Growth(sqrt(2 * pi) * a ** (b - HALF), scale(a=a, b=a * log(a) - a, p=b - HALF))

    def _termwise(self, binder: Binder, size: Term) -> Growth:
        """A product of a fixed number of terms, or a sum of terms that all have one scale."""
        j = fresh(binder.variable, self._known.free | binder.free)
        inner = Asymptotics(self._known.assuming(j.in_(binder.domain)), self._t, self._order)
        growth = inner.of(body_at(binder, j))
        exponents = tuple(map(inner._tidy, growth.scale))
        if binder.kind == "product":
            exponents = tuple(Binder("sum", j, binder.domain, a) if j in a.free else a * size for a in exponents)
        require(all(j not in a.free and self._known.is_defined(a * size) for a in exponents), "the scales differ")
        return Growth(growth.factor and Binder(binder.kind, j, binder.domain, inner._tidy(growth.factor)), exponents)

    def _by_continuity(self, term: Term) -> Term | None:
        if is_polynomial_call(term, self._t) or (isinstance(term, Op) and self._is_continuous(term)):
            limits = [self.limit(part) if self._t in part.free else part for part in term.parts]
            if all(limits) and self._known.is_defined(value := term.rebuild(*filter(None, limits))):
                return value
        return None

    def _is_continuous(self, term: Op) -> bool:
        if term.name in CONTINUOUS or (term.name in _CONTINUOUS_IN_FIRST and self._t not in term.parts[1].free):
            return True
        return (function := function_of(term)) is not None and function.is_continuous

    def expansion(self, term: Term) -> Term | None:
        """The same value for large t, in simpler terms and an unknown that tends to zero."""
        if self._t not in term.free:
            return None if term in (tidy := self._tidy(term)).walk() else tidy
        if not isinstance(term, Op) or term is log(self._t):
            return None
        t, (u, *fixed) = self._t, term.parts
        error = Definition(f"#error {next(_errors)}", [t], t)(t)  # a new function of t, whose body is never read
        self._growths[error] = Growth(ZERO)
        if found := self._far(term, error) or self._taylor(term, error) or self._beside_pole(term, error):
            return found
        if term is sqrt(t):
            return t**HALF
        if term.name in ("pow", "sqrt") and u is not t and self.shows("gt", (growth := self.of(u)).factor):
            (power,), c, p = fixed or [HALF], self._tidy(growth.factor or ONE), self._tidy(growth.scale[-2])
            if t in power.free:
                return exp(power * log(u))
            if self._is_level(growth.scale, scale(p=p)) and not self._is_zero(p):
                return self._tidy(c**power) * t ** self._tidy(p * power) * (u / (c * t**p)) ** power
        if term.name == "log" and self.shows("gt", (growth := self.of(u)).factor):
            *_, p, _ = growth.scale
            if self._order > 1 and self._is_level(growth.scale, scale(p=p)) and not self._is_zero(p):
                return self._tidy(p) * log(t) + log(u / t ** self._tidy(p))
            parts = zip(growth.scale, _logarithms(t).values(), strict=True)
            require(term is not log(log(t)), "the growth of log log is not known")
            return reduce(operator.add, [k * f for k, f in parts if not self._is_zero(k)], log(growth.factor) + error)
        return simpler_of(term) if self._order > 1 and term.name != "sqrt" else None

    def _far(self, term: Op, error: Term) -> Term | None:
        """A function whose last argument grows, and whose others stay."""
        *fixed, u = term.parts
        if (function := function_of(term)) and all(self._t not in part.free for part in fixed):
            for side, asymptote in zip((-u, u), function.asymptotes, strict=True):
                if asymptote and self.is_unbounded(side):
                    tail = function.tail(u, error) if function.tail and self._order > 1 else error
                    return asymptote(*term.parts) + tail
        return None

    def _taylor(self, term: Op, error: Term) -> Term | None:
        """Taylor's formula in the one argument that varies, to the last derivative that is seen to be continuous."""
        varying = [part for part in term.parts if self._t in part.free]
        if len(varying) > 1 or not partials_of(term) or not (value := self._by_continuity(term)):
            return None
        (u,), t = varying, fresh(Variable("#argument"), term.free | self._known.free)
        end = self.limit(u) or ZERO
        slopes = list(self._derivatives(term.rebuild(*(t if part is u else part for part in term.parts)), t, end))
        if not slopes:
            return None
        terms = [slope * (u - end) ** k / math.factorial(k) for k, slope in enumerate(slopes, 1)]
        return reduce(operator.add, terms, self._tidy(value)) + error * (u - end) ** len(slopes)

    def _derivatives(self, function: Term, x: Variable, point: Term) -> Iterator[Term]:
        with suppress(Refused):
            conditions = continuity(function, x)
            for _ in range(self._order):
                conditions += continuity(function := expanded(derivative(function, x)), x)
                if not all(self._known.holds(substitute(each, {x: point})) for each in conditions):
                    return
                conditions = []
                yield self._tidy(substitute(function, {x: point}))

    def _beside_pole(self, term: Op, error: Term) -> Term | None:
        """One step towards the positive numbers, for Γ and ψ; ζ(s) = 1/(s − 1) + γ + o(1)."""
        u = term.parts[0]
        end = self.limit(u) if term.name in ("gamma", "digamma", "zeta") else None
        if end and term.name == "zeta" and self._is_zero(end - 1):
            return 1 / (u - 1) - digamma(1) + error
        if end and self._form.of(end).constant in range(-_LAST_POLE, 1) and term.name != "zeta":
            return gamma(u + 1) / u if term.name == "gamma" else digamma(u + 1) - 1 / u
        return None


def deepening(known: Assumptions, t: Variable, read: Callable[[Asymptotics], Term | None]) -> Term:
    """What `read` finds, with longer expansions for as long as it fails where leading terms cancel."""
    for order in _ORDERS:
        near = Asymptotics(known, t, order)
        with suppress(Refused):
            if found := read(near):
                return found
        if not near.may_deepen:
            break
    raise Refused("the leading term does not show a limit")


class _Expansions(Ring):
    """The laws of a field, with each function that has an expansion replaced by it."""

    def __init__(self, asymptotics: Asymptotics, budget: float) -> None:
        super().__init__()
        self._asymptotics, self.budget = asymptotics, budget

    def cancelled(self, term: Term) -> Term:
        return self.term(self.of(term))

    def _interpret(self, term: Term) -> RationalFunction | None:
        if (form := super()._interpret(term)) is None and (expansion := self._asymptotics.expansion(term)):
            return self.of(expansion)
        if form is not None:
            self.budget -= (len(form.numerator) + len(form.denominator)) ** 2
            require(self.budget > 0, "the expansions are too long")
        return form
