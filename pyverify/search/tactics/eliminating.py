"""Solve a hypothesis such as p + q = 1 or (x − m)² = c for one of its terms, and put that into the goal."""

from collections.abc import Iterator, Sequence

from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Term
from pyverify.search.hints import solve_for
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Rearrangement


def by_eliminating(left: Term, right: Term, scope: Scope) -> Theorem | None:
    equations = [part for given in scope.stated for part in conjuncts(given) if _is_implicit(part, scope)]
    for place, equation in enumerate(equations):
        terms = (term for side in equation.parts for term in _terms(side))
        solution = first_found(attempt(_solved, equation, term, equations[:place], scope) for term in terms)
        if solution and sides(solution)[0] in exposed(left, right):
            return solution
    return None


def _is_implicit(formula: Term, scope: Scope) -> bool:
    """Whether this is an equation on which `simplify` has no hold, so that it will not undo the solution."""
    is_equation = head(formula) == "eq" and not formula.height and len(set(formula.parts)) > 1
    return is_equation and not any(simplify(side, scope) for side in formula.parts)


def _terms(side: Term) -> Iterator[Term]:
    """The last first, and without their numerical factors."""
    if head(side) in ("add", "sub", "neg") or (head(side) == "mul" and not side.parts[0].free):
        yield from (term for part in reversed(side.parts) for term in _terms(part))
    elif side.free:
        yield side


def _solved(equation: Term, term: Term, earlier: Sequence[Term], scope: Scope) -> Theorem | None:
    """If neither this solution nor that of an earlier equation can bring the term back."""
    solution = solve_for(scope.decide(equation), term, scope)
    value = sides(solution)[1]
    is_gone = all(term not in other.walk() for other in (value, *earlier))
    return solution if is_gone and value.sort.fits(term.sort) else None


TAKES = [Rearrangement(by_eliminating, then="restarts")]
