"""A summand or an integrand, taken apart: a sum of rational functions of its variable times other factors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from pyverify.algebra import rational
from pyverify.algebra.normal_form import NormalForm, branches
from pyverify.algebra.rational import RationalFunction
from pyverify.algebra.ring import Kind
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.theorem import Refused
from pyverify.language.matching import head
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Binder, Number, Op, Term, Variable
from pyverify.search.forms import factors, fraction, linear_root, parted, times, total
from pyverify.search.kinks import kinks
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt

Pole = tuple[RationalFunction, RationalFunction, int]  # c, r and m, for c/(x − r)^m

# Multiplying out grows exponentially, and each piece costs a run of Gosper's algorithm or an antiderivative.
MOST_PIECES, HIGHEST_POWER = 32, 4


@dataclass(frozen=True)
class Piece:
    """The product of three parts. The last two stay as they were written, so that they keep their values."""

    rational: RationalFunction
    constant: Term = ONE
    varying: tuple[Term, ...] = ()

    def __mul__(self, other: Piece) -> Piece:
        constant = times(self.constant, other.constant)
        return Piece(self.rational * other.rational, constant, self.varying + other.varying)


class Body:
    """Terms in one variable, in the scope that holds inside its binder."""

    def __init__(self, variable: Variable, scope: Scope) -> None:
        self.variable, self.scope, self.forms = variable, scope, NormalForm(scope.holds)
        self.of, self.x = self.forms.of, self.forms.of(variable)
        (self.index,) = self.x.atoms

    def between(self, term: Term, value: RationalFunction) -> Term:
        """The term at a point that need not be whole, even if the variable is."""
        if term is self.variable:
            return self.forms.term(value)
        return term.rebuild(*(self.between(part, value) for part in term.parts)) if isinstance(term, Op) else term

    def at(self, term: Term, value: Term) -> Term:
        return substitute(term, {self.variable: value})

    def is_rational(self, form: RationalFunction) -> bool:
        return not self.varying_atoms(form)

    def varying_atoms(self, form: RationalFunction) -> list[int]:
        """The atoms that depend on the variable, other than itself."""
        return sorted(atom for atom in form.atoms - {self.index} if self.variable in self.forms.atoms[atom].term.free)

    def is_constant(self, form: RationalFunction) -> bool:
        return self.index not in form.atoms and self.is_rational(form)

    def shows(self, relation: str, form: RationalFunction) -> bool:
        return self.scope.holds(Op(relation, self.forms.term(form), Number(0)))

    def degree(self, form: RationalFunction) -> int:
        return len(form.top.coefficients(self.index)) - len(form.bottom.coefficients(self.index))

    def leading(self, form: RationalFunction) -> RationalFunction:
        return form.top.coefficients(self.index)[-1] / form.bottom.coefficients(self.index)[-1]

    def derivative(self, term: Term) -> RationalFunction:
        return self.of(derivative(term, self.variable))

    def log_slope(self, term: Term) -> RationalFunction:
        """The derivative over the value. Factor by factor, which keeps the forms small."""
        match term:
            case _ if self.variable not in term.free:
                return rational.ZERO
            case Op("mul" | "div" as name, (first, second)):
                return self.log_slope(first) + self.log_slope(second) * (1 if name == "mul" else -1)
            case Op("pow", (base, power)) if self.variable not in power.free:
                return self.of(power) * self.log_slope(base)
            case Op("exp", (power,)):
                return self.derivative(power)
        return self.derivative(term) / self.of(term)

    def term_ratio(self, term: Term) -> RationalFunction:
        """The next value over this one."""
        term, _ = parted(*factors(term), lambda factor: self.variable in factor.free)
        return self.of(self.at(term, self.variable + 1)) / self.of(term)

    def slope(self, form: RationalFunction) -> RationalFunction:
        """The derivative of a rational function."""
        if self.index not in form.atoms:
            return rational.ZERO
        top, bottom = form.numerator, form.denominator
        return RationalFunction(top.derivative(self.index) * bottom - top * bottom.derivative(self.index), bottom**2)

    def inner_functions(self, term: Term) -> Iterator[tuple[Term, RationalFunction]]:
        """The sums in a term and its exponents, alone and added up, innermost first; each with its derivative."""
        parts = [part for part in reversed(exposed(term)) if self.variable in part.free]
        inner = [
            part.parts[0] if head(part) == "exp" else part for part in parts if head(part) in ("add", "sub", "exp")
        ]
        if len(exponents := [part.parts[0] for part in factors(term)[0] if part in parts and head(part) == "exp"]) > 1:
            inner.append(total(exponents))
        return ((part, slope) for part in inner if not (slope := self.derivative(part)).is_zero)

    def root(self, form: RationalFunction) -> RationalFunction | None:
        """Where a linear function of the variable is zero."""
        return linear_root(form, self.index) if self.is_rational(form) else None

    def roots(self, form: RationalFunction) -> list[tuple[RationalFunction, int]]:
        """The zeros and, with negative orders, the poles that come from linear factors."""
        return [(root, order) for factor, order in form.factors()[1] if (root := self.root(factor)) is not None]

    def power(self, term: Term) -> tuple[RationalFunction, RationalFunction] | None:
        """r and s, if the term is a multiple of 1/|x − r|^s."""
        for part in (part for part in exposed(term) if head(part) in ("pow", "sqrt")):
            if (root := self.root(self.of(part.parts[0]))) is not None:
                slope = self.of(attempt(derivative, term, self.variable) or Number(0))
                if self.is_constant(order := (root - self.x) * slope / self.of(term)):
                    return root, order
        return None

    def partial_fractions(self, form: RationalFunction) -> tuple[list[Pole], RationalFunction]:
        """The fractions over linear factors, and what is left without them."""
        found = []
        while not form.is_zero and (poles := [pole for pole in self.roots(form) if pole[1] < 0]):
            root, order = poles[0][0], -poles[0][1]
            residue = (form * (self.x - root) ** order).at(self.index, root)
            form -= residue / (self.x - root) ** order
            found.append((residue, root, order))
        return found, form

    def term(self, piece: Piece) -> Term:
        return times(self.forms.term(piece.rational), piece.constant, *piece.varying)

    def resolved(self, term: Term) -> Term:
        """The term with each absolute value, maximum or condition settled, where the scope settles it."""
        if self.variable not in term.free or not isinstance(term, Op):
            return term
        if head(term) == "if":
            for condition, branch in (term.parts[0], term.parts[1]), (~term.parts[0], term.parts[2]):
                if self.scope.holds(condition):
                    return self.resolved(branch)
            return term
        inside = term.rebuild(*map(self.resolved, term.parts))
        return self.forms.term(self.of(inside)) if branches(term) else inside

    def kinks(self, term: Term) -> list[RationalFunction]:
        """The points at which the term may change its form."""
        return self.crossings(relation for relation in kinks(term.walk()) if relation.free <= term.free)

    def crossings(self, relations: Iterable[Term]) -> list[RationalFunction]:
        """The points at which the two sides of a relation meet."""
        gaps = (
            self.of(left - right) for left, right in (each.parts for each in relations if self.variable in each.free)
        )
        roots = (root for gap in gaps if self.is_rational(gap) for root, order in self.roots(gap) if order > 0)
        return list(dict.fromkeys(roots))

    def pieces(self, term: Term) -> list[Piece]:
        return self.merged(self._multiplied_out(term))

    def merged(self, pieces: Iterable[Piece]) -> list[Piece]:
        """The pieces, with those that are rational multiples of each other added up."""
        found: list[Piece] = []
        for piece in pieces:
            for place, other in enumerate(found):
                if (ratio := self.ratio(piece, other)) is not None:
                    found[place] = replace(other, rational=other.rational + ratio * piece.rational)
                    break
            else:
                found += [] if self.of(times(piece.constant, *piece.varying)).is_zero else [piece]
        return [piece for piece in found if not piece.rational.is_zero]

    def ratio(self, piece: Piece, other: Piece) -> RationalFunction | None:
        """The quotient of the parts that are not rational, if it is."""
        ratio = self.of(times(piece.constant, *piece.varying)) / self.of(times(other.constant, *other.varying))
        return ratio if self.is_simple(ratio) else None

    def is_simple(self, form: RationalFunction) -> bool:
        return self.is_rational(form) and Kind.FORMAL not in self.forms.kinds(form)

    def _multiplied_out(self, term: Term) -> list[Piece]:
        if self.is_simple(form := self.of(term)):
            return [Piece(form)]
        if self.variable not in term.free:
            return [Piece(rational.ONE, term)]
        match term:
            case Op("add" | "sub", (first, second)):
                return self._multiplied_out(first) + self._multiplied_out(second if term.name == "add" else -second)
            case Op("pow", (base, Number(power))) if power.denominator == 1 and 1 <= power <= HIGHEST_POWER:
                return self._product([self._multiplied_out(base)] * int(power))
            case Op("log") if head(self.forms.term(form)) != "log":
                return self._multiplied_out(self.forms.term(form))
            case Op("mul" | "div" | "neg"):
                top, bottom = factors(term)
                return self._product([*map(self._multiplied_out, top), *([self._reciprocal(part)] for part in bottom)])
        return [Piece(rational.ONE, ONE, (term,))]

    def _reciprocal(self, term: Term) -> Piece:
        inverse = fraction([], [term])
        if self.is_simple(form := self.of(inverse)):
            return Piece(form)
        return Piece(rational.ONE, ONE, (inverse,)) if self.variable in term.free else Piece(rational.ONE, inverse)

    def _product(self, sums: list[list[Piece]]) -> list[Piece]:
        found = [Piece(rational.ONE)]
        for pieces in sums:
            found = [first * second for first, second in product(found, pieces)]
            if len(found) > MOST_PIECES:
                raise Refused("too many terms to multiply out")
        return found


def entered(binder: Binder, scope: Scope) -> tuple[Variable, Term, Body]:
    """As `Scope.enter`, with a `Body` in place of the scope inside."""
    variable, term, inner = scope.enter(binder)
    return variable, term, Body(variable, inner)
