"""Loose pattern matching. It only suggests values for variables: whoever uses them must check the result."""

from collections.abc import Mapping, Set
from functools import lru_cache

from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import substitute
from pyverify.language.terms import Binder, Call, Lambda, Op, Term, Variable


@lru_cache(maxsize=1 << 12)
def head(term: Term) -> object:
    """What two terms must share to be compared part by part."""
    match term:
        case Op(name, parts):
            return (parts[0], len(parts) - 1) if name == "apply" else name
        case Call(definition):
            return definition
        case Binder(kind, variable):
            return kind, variable.sort
    return term


def suggest(pattern: Term, term: Term, unknowns: Set[Variable]) -> dict[Variable, Term]:
    """Values for the unknowns, read off wherever the pattern and the term line up. The first reading wins."""
    found: dict[Variable, Term] = {}

    def visit(pattern: Term, term: Term, bound: Mapping[Term, Variable]) -> None:
        """`bound` takes each bound variable of the pattern to that of the term."""
        match pattern, term:
            case _ if pattern.free.isdisjoint(unknowns):
                pass
            case Variable() as unknown, _:
                if term.sort.fits(unknown.sort) and term.free.isdisjoint(bound.values()):
                    found.setdefault(unknown, term)
            case Op("apply", (Variable() as function, *arguments)), _ if function in unknowns:
                parameters = tuple(dict.fromkeys(bound[argument] for argument in arguments if argument in bound))
                if len(parameters) == len(arguments) and term.sort in NUMBERS:
                    found.setdefault(function, Lambda(parameters, term))
            case _ if head(pattern) != head(term):
                pass
            case Binder(_, variable, domain, body), Binder() as other:
                visit(domain, other.domain, bound)
                inner = Variable(f"#{len(bound)} bound", variable.sort)
                visit(substitute(body, {variable: inner}), other.body, {**bound, inner: other.variable})
            case _:
                for own, part in zip(pattern.parts, term.parts, strict=True):
                    visit(own, part, bound)

    visit(pattern, term, {})
    return found
