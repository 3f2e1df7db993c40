"""What is true for all large values of a real variable: that a term has a value, and which branch it takes."""

from contextlib import suppress

from pyverify.algebra.normal_form import branches
from pyverify.conditions import Assumptions
from pyverify.conditions.domains import is_finite, requirements
from pyverify.conditions.encoding import expanded
from pyverify.kernel.continuity import is_polynomial_call
from pyverify.kernel.equality import sides, unfold
from pyverify.kernel.forge import require
from pyverify.kernel.growth import Asymptotics
from pyverify.kernel.theorem import Refused
from pyverify.language import floor
from pyverify.language.records import meaning_of
from pyverify.language.sorts import NUMBERS, OPPOSITE
from pyverify.language.substitution import body_at, fresh
from pyverify.language.terms import ZERO, Binder, Call, Op, Term, Variable

_SIGNS = {"lt": ("lt",), "le": ("lt",), "gt": ("gt",), "ge": ("gt",), "ne": ("ne",), "eq": ()}  # that show a relation


class Eventually:
    """`near` is about the same hypotheses and variable."""

    def __init__(self, known: Assumptions, t: Variable, near: Asymptotics) -> None:
        self._known, self._late, self._t, self._near = known, known.assuming(t > 1), t, near
        self._settled: dict[Term, Term] = {t: t}

    def settled(self, term: Term) -> Term:
        """The term unfolded, with its branches chosen. Both have a value for all large t, and it is the same."""
        if term not in self._settled:
            self._settled[term] = self._settle(term)
        return self._settled[term]

    def _settle(self, term: Term) -> Term:
        if self._t not in term.free:
            require(self._known.is_defined(term), "a constant could not be shown to have a value")
            return expanded(term)
        if meaning_of(term) or (isinstance(term, Call) and not term.definition.is_recursive):
            opened = unfold(term)  # what it stands for may have a value where it has none
            require(all(map(self.holds, opened.given)), "a term may have no value")
            return self.settled(sides(opened)[1])
        match term:
            case Op("if" | "indicator"):
                return self._branch(term)
            case Binder("sum" | "product" as kind, index, domain, _) if self._t not in domain.free:
                require(is_finite(domain) and self._known.is_defined(domain), "a limit cannot be taken inside a series")
                known = self._known.assuming((index := fresh(index, self._late.free | term.free)).in_(domain))
                inner = Eventually(known, self._t, Asymptotics(known, self._t))
                return Binder(kind, index, expanded(domain), inner.settled(body_at(term, index)))
            case Call(_, parts) if is_polynomial_call(term, self._t):
                at_zero = term.rebuild(*(ZERO if self._t in part.free else part for part in parts))
                require(self._known.is_defined(at_zero), "a recursion may not end")
                return term.rebuild(*map(self.settled, parts))
            case Op(_, parts) if all(part.sort in NUMBERS for part in parts):
                found = term.rebuild(*map(self.settled, parts))
                assert isinstance(found, Op)
                require(all(any(map(self.holds, each)) for each in requirements(found)), "a term may have no value")
                return self._simpler(found)
        raise Refused("the term is not known to have a value in the end")

    def _simpler(self, term: Op) -> Term:
        """Growths are known for absolute values, minima and maxima too, so those may stay."""
        match term.name, term.parts:
            case "mod", (u, v):
                return u - v * self.settled(floor(u / v))
            case "ceiling", (u,):
                return -self.settled(floor(-u))
            case "floor", (u,) if end := self._near.limit(u):
                below = (n for n in (floor(end), floor(end) - 1) if self.holds((n <= u) & (u < n + 1)))
                return next(below, term)
        return next((value for condition, value in branches(term) if self.holds(condition)), term)

    def _branch(self, term: Op) -> Term:
        for condition, value in branches(term):
            if self.holds(condition):
                return self.settled(value)
        raise Refused("a condition is not settled in the end")

    def holds(self, formula: Term) -> bool:
        """Whether the formula has a value, and is true, for all large t."""
        if self._late.holds(formula):
            return True
        match formula:
            case _ if self._t not in formula.free:
                return False
            case Op("eq", (left, right)) if left is right:
                with suppress(Refused):
                    return bool(self.settled(left))
            case Op("and", (first, second)):
                return self.holds(first) and self.holds(second)
            case Op("or", (first, second)):
                return self.holds(first) or (self.holds(~first) and self.holds(second))
            case Op("not", (Op("not", (inner,)),)):
                return self.holds(inner)
            case Op("not", (Op("and" | "or" as name, (first, second)),)):
                return self.holds(Op("or" if name == "and" else "and", ~first, ~second))
            case Op("not", (Op(name, parts),)) if name in OPPOSITE:
                return self.holds(Op(OPPOSITE[name], *parts))
            case Op(name, (left, right)) if name in _SIGNS and left.sort in NUMBERS:
                try:
                    factor = self._near.of(self.settled(left) - self.settled(right)).factor
                except Refused:
                    return False
                return any(self._near.shows(sign, factor) for sign in _SIGNS[name])
        return False
