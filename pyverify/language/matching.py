"""Loose pattern matching. It only suggests values for variables: whoever uses them must check the result."""

from collections.abc import Set

from pyverify.language.substitution import substitute
from pyverify.language.terms import Binder, Call, Op, Term, Variable


def head(term: Term) -> object:
    """What two terms must share to be compared part by part."""
    match term:
        case Op("apply", (function, *arguments)):
            return function, len(arguments)
        case Op(name):
            return name
        case Call(definition):
            return definition
        case Binder(kind, variable):
            return kind, variable.sort
    return term


def suggest(pattern: Term, term: Term, unknowns: Set[Variable]) -> dict[Variable, Term]:
    """Values for the unknowns, read off wherever the pattern and the term line up. The first reading wins."""
    found: dict[Variable, Term] = {}

    def visit(pattern: Term, term: Term, bound: frozenset[Variable]) -> None:
        if pattern.free.isdisjoint(unknowns):
            return
        if isinstance(pattern, Variable):
            if term.sort.fits(pattern.sort) and term.free.isdisjoint(bound):
                found.setdefault(pattern, term)
        elif head(pattern) != head(term):
            return
        elif isinstance(pattern, Binder) and isinstance(term, Binder):
            visit(pattern.domain, term.domain, bound)
            inner = Variable(f"#{len(bound)} bound", pattern.variable.sort)
            visit(substitute(pattern.body, {pattern.variable: inner}), term.body, bound | {term.variable})
        else:
            for own, other in zip(pattern.parts, term.parts, strict=True):
                visit(own, other, bound)

    visit(pattern, term, frozenset())
    return found
