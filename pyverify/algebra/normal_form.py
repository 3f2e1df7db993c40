"""The normal form behind the kernel's `algebra` rule: a rational function of atoms.

Why equal forms mean equal values. Fix a point where the hypotheses hold and the terms have values.

1. Whatever the hypotheses settle (a sign, a branch, a zero of 1/Γ) is rewritten first, at the point itself. Each
   subterm that is not understood becomes an opaque atom, shared between subterms with one head and equal arguments.
2. Now move the real opaque atoms a distance t in a generic direction, and keep the whole ones. What is left of a term
   is continuous in t at 0: only whole atoms occur in the lengths and exponents that are treated as whole, and what was
   proved positive or no pole stays so. So it is enough that two terms agree for small t > 0, where they are analytic
   (and complex, if a radicand was 0 at the point). Such functions have no zero divisors.
3. There, an expression that `moves` is no whole number, zero included. So rf(x, n) is Γ(x + n)/Γ(x), and x^n is
   exp(n log x), even if x is 0 at the point itself.
4. A form is a quotient whose denominator is not the zero function of t. Field operations and cancelling keep this true,
   since a term divides only by what is not zero.
5. Formal atoms that do not move need one more step. All the 1/Γ(y + c) that occur, for whole constants c, are
   polynomial multiples of the one with the largest c; all the b^(n + c) are multiples of the one with the least, and so
   are all the rf(x, n + c). With those as atoms, 4 holds. The atoms that we use differ by an invertible change
   of variables, which does not alter whether a form is zero. It involves no root, so it commutes with 7.
6. A part of a form (a factor, a monomial) is taken to have a value only if it has no formal atom, or `holds` shows it.
7. Atoms are related: a root's power is its radicand, sin² is 1 − cos², and some polynomials in algebraic numbers are 0.
   Modulo these, polynomials do have zero divisors, such as 1 ± (−1)^n, or 2 cos(π/4) ± √2. But each relation is true of
   the functions of t, so using it changes neither a numerator nor a denominator as a function, and 4 still holds. We
   never multiply above and below by a conjugate, which might be 0, and a common factor divides what is not 0. A
   relation that we miss only loses a proof.
8. Where sines are opened, they and their inverses are not opaque: they follow their arguments as the point moves.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache
from math import ceil, floor

from pyverify.algebra.angles import Angles
from pyverify.algebra.gammas import Gammas, Shifts
from pyverify.algebra.powers import Powers
from pyverify.algebra.rational import ZERO, RationalFunction
from pyverify.algebra.ring import Holds, Kind, Ring
from pyverify.language.matching import head
from pyverify.language.records import Function, function_of, simpler_of
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number, Op, Term

MOST_PASSES = 4  # after the first; each level of sines within sines may take one


def equal(a: Term, b: Term, holds: Holds) -> bool:
    """True only if a and b, which have values, are equal wherever the hypotheses behind `holds` are true."""
    return a is b or NormalForm(holds).vanishes(a - b)


class NormalForm(Ring):
    """`of` takes terms that have values; `holds` is true only of what is defined and true under the hypotheses."""

    def __init__(self, holds: Holds) -> None:
        super().__init__()
        self._holds = cache(holds)
        self._powers = Powers(self, self._holds)
        self._angles = Angles(self, self._powers)
        self._gammas = Gammas(self, self._powers, self._angles, self._holds)
        self._shifts: defaultdict[Hashable, Shifts] = defaultdict(Shifts)

    def vanishes(self, term: Term) -> bool:
        """Whether a term is zero. Only the later passes open sines and cosines, so `of` alone keeps them whole."""
        while not self._powers.numbers.vanishes(self.of(term)):
            if not self._next_pass():
                return False
        return True

    def opened(self, *terms: Term) -> list[RationalFunction]:
        """The forms of these terms after the last pass."""
        forms = list(map(self.of, terms))
        return self.opened(*terms) if self._next_pass() else forms

    def _next_pass(self) -> bool:
        if not self.wants_pass or self.passes >= MOST_PASSES:
            return False
        self.passes, self.wants_pass = self.passes + 1, False
        self._forms.clear()
        return True

    def _interpret(self, term: Term) -> RationalFunction | None:
        form = super()._interpret(term)
        if form is None and isinstance(term, Op):
            form = self._special(term)
        return None if form is None else self._powers.reduced(form)

    def _special(self, term: Op) -> RationalFunction | None:
        of, powers, gammas = self.of, self._powers, self._gammas
        match term.name, term.parts:
            case "pi", _:
                return powers.pi
            case "pow", (base, exponent):
                if self.is_whole(of(exponent)) and (spread := self._spread(base, exponent)):
                    return of(spread)
                return powers.power(of(base), of(exponent), base)
            case "exp", (x,):
                return powers.exp(of(x))
            case "log", (x,):
                return powers.log(of(x))
            case "sin" | "cos", (x,) if self.is_thorough:
                point = self._angles.point(of(x))
                return point.sin if term.name == "sin" else point.cos
            case "sin" | "cos", _:
                self.wants_pass = self._angles.is_used = True
            case "asin" | "atan", (x,) if self.is_thorough and not of(x).is_zero:
                return self.atom(("angle", term.name, of(x)), lambda: term, Kind.DERIVED)
            case "gamma", (x,):
                return 1 / gammas.reciprocal(of(x))
            case "rf", (x, length):
                return gammas.rising(of(x), of(length)) or gammas.lengthened(of(x), of(length))
            case "binomial", (x, k):
                return gammas.binomial(of(x), of(k))
            case "floor" | "ceiling", (x,) if self.is_whole(rest := of(x) - of(x).offset):
                return rest + (floor if term.name == "floor" else ceil)(of(x).offset)
            case "mod", (x, y) if (modulus := of(y).constant) and self.is_whole((of(x) - of(x).offset) / modulus):
                return RationalFunction.of(of(x).offset % modulus)
        if function := function_of(term):
            return self._by_record(term, function)
        chosen = next((value for condition, value in branches(term) if self._holds(condition)), None)
        if chosen is None and term.name == "abs" and term.sort is Sort.REAL:
            self.suggest_thorough()
            return powers.size(of(term.parts[0])) if self.is_thorough and not of(term.parts[0]).is_zero else None
        return None if chosen is None else of(chosen)

    def _spread(self, base: Term, exponent: Term) -> Term | None:
        """A whole power of a product of powers, as a product of powers. Each has a value if the whole has."""
        if not any(head(part) == "pow" and part.parts[1].free for part in base.walk()):
            return None
        match base:
            case Op("pow", (inner, power)) if self.is_whole(self.of(power)):
                return inner ** (power * exponent)
            case Op("mul" | "div", (first, second)):
                return base.rebuild(first**exponent, second**exponent)
            case Op("neg", (inner,)):
                return Number(-1) ** exponent * inner**exponent
        return None

    def _by_record(self, term: Op, function: Function) -> RationalFunction | None:
        if simpler := simpler_of(term):
            return self.of(simpler)
        forms = tuple(map(self.of, term.parts))
        constants = [form.constant for form in forms]
        if function.rational and None not in constants and (value := function.rational(*constants)) is not None:
            return RationalFunction.of(value)
        if function.step is None:
            return None
        # Of the calls whose last arguments differ by whole numbers, the first that was seen stands for the others.
        start, shift = self._shifts[function, forms[:-1]].split(forms[-1])
        first = (*forms[:-1], start)
        atom = self.atom((function, *first), lambda: term.rebuild(*map(self.term, first)), Kind.FREE)
        *fixed, x = term.parts
        between = (self.of(function.step(*fixed, x + step)) for step in range(min(-shift, 0), max(-shift, 0)))
        return atom + sum(between, ZERO) * (1 if shift > 0 else -1)


def branches(term: Op) -> list[tuple[Term, Term]]:
    """The cases of a piecewise operation: each condition, with the value under it."""
    match term.name, term.parts:
        case "abs", (x,):
            return [(x >= 0, x), (x <= 0, -x)]
        case "sign", (x,):
            return [(x > 0, Number(1)), (x < 0, Number(-1)), (Op("eq", x, Number(0)), Number(0))]
        case "min", (x, y):
            return [(x <= y, x), (x >= y, y)]
        case "max", (x, y):
            return [(x >= y, x), (x <= y, y)]
        case "if", (condition, then, otherwise):
            return [(condition, then), (~condition, otherwise)]
        case "indicator", (condition,):
            return [(condition, Number(1)), (~condition, Number(0))]
    return []
