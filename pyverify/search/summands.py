"""A summand as a rational function times a hypergeometric core, and the partial sums that this suggests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.kernel.theorem import Refused
from pyverify.language import Range, harmonic, terms
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Number, Op, Term, Variable
from pyverify.search.bodies import Body
from pyverify.search.forms import is_harmonic, is_whole_number, over, times
from pyverify.search.gosper import shifted, telescoper
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope


def has_harmonic_factor(atom: Binder) -> bool:
    return atom.kind == "sum" and any(is_harmonic(part) and atom.variable in part.free for part in exposed(atom.body))


def core(term: Term, index: Variable) -> Term:
    """The factors that are not rational functions or harmonic numbers. Those of a sum are those of one of its terms."""
    match term:
        case Number() | Variable():
            return terms.ONE
        case Op() if is_harmonic(term) and index in term.free:
            return terms.ONE
        case Op("neg", (part,)):
            return core(part, index)
        case Op("mul" | "div" as name, (first, second)):
            return (times if name == "mul" else over)(core(first, index), core(second, index))
        case Op("add" | "sub", parts):
            cores = [found for part in parts if (found := core(part, index)) is not terms.ONE]
            if cores and index not in term.free:
                return term
            return next((found for found in cores if index in found.free), terms.ONE)
        case Op("pow", (base, Number(power))) if power.denominator == 1:
            return terms.ONE if (found := core(base, index)) is terms.ONE else found ** int(power)
        case Op("rf" | "ff" | "binomial", (x, Number(size))) if size.denominator == 1 and core(x, index) is terms.ONE:
            return terms.ONE
    return term


def _aligned(term: Term, scope: Scope) -> Term:
    """Each product that ends at k + c as one that ends at k, and a few factors. Algebra can then cancel the former."""
    match term:
        case Binder("product", _, Op("range", (low, high))) if high.free and high.sort is Sort.INTEGER:
            end = scope.tidy(high - (by := int(scope.search.ring.of(high).offset)))
            beyond = times(*(body_at(term, end + step) for step in range(min(by, 0) + 1, max(by, 0) + 1)))
            return (times if by > 0 else over)(term.rebuild(Range(low, end), term.body), beyond)
        case Op(_, parts) if term.height:
            return term.rebuild(*(_aligned(part, scope) for part in parts))
    return term


@dataclass(frozen=True)
class Partial:
    """A term whose differences are the summand. It has no value where one of the `divisors` is 0."""

    term: Term
    divisors: tuple[Term, ...]  # those that do not depend on the index


@dataclass(frozen=True)
class Solution:
    """Σ weights[i] · bodies[i] is `leftover` plus the difference of `partial`, both as multiples of the core."""

    weights: tuple[RationalFunction, ...]
    partial: RationalFunction
    leftover: RationalFunction


class Summand(Body):
    """Everything here is a suggestion: it is worked out far from the ends of the range, and heeds no pole."""

    def __init__(self, body: Term, index: Variable, inside: Scope) -> None:
        super().__init__(index, inside)
        self.of = lambda term: self.forms.of(_aligned(term, inside))
        self.core = core(body, index)
        if self.of(self.core).is_zero:
            raise Refused("the summand vanishes")
        if index in self.core.free and self.is_simple(self.of(self.core)):
            self.core = terms.ONE  # as in log(2^k), which algebra shows to be rational
        self._ratio = self._over_core(self._stepped(self.core, 1))
        if self.varying_atoms(self._ratio) or self._ratio.is_zero:
            raise Refused("the summand is not hypergeometric")

    def solve(self, bodies: Sequence[Term]) -> Solution | None:
        """Gosper's algorithm for one body and Zeilberger's for more, with harmonic numbers summed by parts."""
        multiples = [self._over_core(body) for body in bodies]
        weights: tuple[RationalFunction, ...] = (ONE,)
        if len(bodies) > 1:
            found = telescoper(self._ratio, [self._top_harmonic(multiple)[0] for multiple in multiples], self.index)
            if found is None or found.weights[0].is_zero:
                return None
            weights = tuple(weight / found.weights[0] for weight in found.weights)
        rest = sum((weight * multiple for weight, multiple in zip(weights, multiples, strict=False)), ZERO)
        partial = ZERO
        while not rest.is_zero and (piece := self._leading_partial(rest)) is not None:
            partial, rest = partial + piece, rest - piece + self._previous(piece)
        return Solution(weights, partial, rest)

    def times_core(self, multiple: RationalFunction) -> Term:
        return times(self.forms.term(multiple), self.core)

    def partials(self, multiple: RationalFunction, cores: Sequence[Term]) -> Iterator[Partial]:
        """One partial sum, written over each of several cores: a pole in one spelling may be absent from another."""
        for other in dict.fromkeys(self._stepped(other, step) for other in cores for step in (0, 1)):
            factor = multiple / self._over_core(other)
            divisors = (self.forms.term(part) for part, _ in factor.bottom.factors()[1] if self.index not in part.atoms)
            yield Partial(times(self.forms.term(factor), other), tuple(divisors))

    def _stepped(self, term: Term, step: int) -> Term:
        return self.at(term, self.variable + step) if step else term

    def _over_core(self, term: Term) -> RationalFunction:
        multiple = self.of(term) / self.of(self.core)
        is_polynomial = not self.varying_atoms(multiple.bottom)
        if not is_polynomial or any(
            not is_harmonic(self.forms.atoms[atom].term) for atom in self.varying_atoms(multiple)
        ):
            raise Refused("the summand is not hypergeometric")
        return multiple

    def _top_harmonic(self, form: RationalFunction) -> tuple[RationalFunction, RationalFunction]:
        """The highest product of harmonic numbers in a form: its coefficient, and itself."""
        monomial = ONE
        for atom in self.varying_atoms(form):
            *lower, top = form.coefficients(atom)
            form, monomial = top / form.bottom, monomial * RationalFunction.atom(atom) ** len(lower)
        return form, monomial

    def _previous(self, multiple: RationalFunction) -> RationalFunction:
        """A multiple of the core, one step earlier."""
        earlier = shifted(multiple / self._ratio, self.index, -1)
        for atom in self.varying_atoms(multiple):
            before = self.of(self._stepped(self.forms.atoms[atom].term, -1))
            if self.varying_atoms(before) != [atom]:
                raise Refused("a harmonic number moves by a fraction")
            earlier = earlier.at(atom, before)
        return earlier

    def _leading_partial(self, form: RationalFunction) -> RationalFunction | None:
        """Something whose difference has the same leading term as this form."""
        coefficient, monomial = self._top_harmonic(form)
        poles = self._poles(coefficient) if self._ratio == 1 and monomial == 1 else []
        found = telescoper(self._ratio, [*(1 / pole for pole in poles), coefficient], self.index)
        if found is None:
            return None
        partial = shifted(found.certificate, self.index) * self._ratio * monomial
        for weight, pole in zip(found.weights, poles, strict=False):
            if not weight.is_zero:
                is_negative = self.shows("lt", pole)
                partial -= weight * self.of(harmonic(self.forms.term(-pole - 1 if is_negative else pole)))
        return partial

    def _poles(self, form: RationalFunction) -> list[RationalFunction]:
        """One k + c for each class of linear factors in the denominator that differ by whole numbers."""
        found: list[RationalFunction] = []
        for pole in (self.x - root for root, _ in self.roots(form.bottom)):
            if not any(is_whole_number(pole - other) for other in found):
                found.append(pole)
        return found
