"""Bring the sums and products over data into their standard form: in the goal, and in the hypotheses too.

An equation among the hypotheses is then solved for one of its sums. Inside an integral, an expectation or a derivative,
the standard form brings the variable out of the sums, where the other tactics can see it.
"""

from collections.abc import Iterator
from itertools import combinations

from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.sorts import RELATIONS
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, Binder, Number, Op, Term, Variable
from pyverify.search.analysis.draws import is_evaluated
from pyverify.search.data import has_data, runs_over_data, schwarz, standard
from pyverify.search.forms import linear_form
from pyverify.search.hints import solve_for
from pyverify.search.rewriting import after, anew, binders, exposed, on_both, result, then, transported, via
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Equation, Inequality, Rewrite


def equation(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not has_data(left, right) or any(is_evaluated(atom, scope) for atom in binders(left, right)):
        return None
    signs = (attempt(scope.decide, atom >= 0) for atom in binders(left, right) if _is_in_a_base(atom, left - right))
    known = scope.using(*filter(None, signs))
    known = known.using(*_hypotheses(known))
    if any(rewrites := on_both(left, right, known, standard)):
        return via(left, right, known, rewrites, anew)
    solved = (
        attempt(solve_for, scope.decide(given), atom, scope)
        for given in scope.given
        if head(given) == "eq" and len(set(given.parts)) > 1 and has_data(given) and not standard(given, scope)
        if not any(isinstance(side, Variable) and simplify(side, scope) for side in given.parts)  # it would come back
        for atom in binders(given)[:1]
        if atom in binders(left, right)
    )
    if solution := first_found(solved):
        return after(solution, left, right, scope)
    return first_found(attempt(_by_increments, atom, left, right, scope) for atom in binders(left, right))


def _is_in_a_base(atom: Term, term: Term) -> bool:
    """Whether a sum stands where its sign matters, which the standard form may hide."""
    return any(head(part) in ("pow", "log") and atom in exposed(part.parts[0])[1:] for part in exposed(term))


def _hypotheses(scope: Scope) -> Iterator[Theorem]:
    """The standard forms that are not among the hypotheses yet."""
    for given in scope.given:
        if head(given) in RELATIONS and len(set(given.parts)) > 1 and has_data(given):
            others = scope.only(*(each for each in scope.given if each is not given and head(each) != "eq"))
            others = others.using(*(scope.decide(Op("eq", side, side)) for side in given.parts))
            simpler = simplify(given, others)
            rewritten = then(simpler, standard(result(given, simpler), others))
            if rewritten and result(given, rewritten) not in scope.given:
                yield scope.check(equality.transport(symmetric(rewritten), logic.assume(given)))


def _by_increments(binder: Binder, left: Term, right: Term, scope: Scope) -> Theorem | None:
    """A sum of partial sums: the rest of the equation says what it is, at each upper end."""
    if not runs_over_data(binder) or binder.kind != "sum" or not has_data(binder.body):
        return None
    (_, high), index = sums.ends(binder), scope.fresh(binder.variable, left, right)
    weights, rest = linear_form(left - right, [binder])
    value = scope.tidy(-rest / weights[binder]) if weights else ONE
    partial = replace(value, high, index)
    if index not in partial.free or any(has_data(atom.body) for atom in binders(value)):
        return None
    return after(scope.settle(sums.telescope(binder, index, partial)), left, right, scope)


def inequality(formula: Op, scope: Scope) -> Theorem | None:
    if not has_data(formula):
        return None
    known = scope.using(*_hypotheses(scope))
    rewritten = standard(formula, known)
    if rewritten and (found := attempt(transported, formula, rewritten, known)):
        return found
    squares = [found for pair in combinations(_roots(formula), 2) if (found := attempt(schwarz, *pair, scope))]
    if rewritten and squares:
        return equality.transport(rewritten, scope.using(*squares).decide(result(formula, rewritten)))
    return scope.using(*squares).decide(formula) if squares else None


def _roots(formula: Term) -> Iterator[Binder]:
    """Σ a for each Σ a² in the formula, and Σ 1 over the same ranges."""
    squares = [atom for atom in binders(formula) if runs_over_data(atom) and atom.kind == "sum"]
    squares = [atom for atom in squares if head(atom.body) == "pow" and atom.body.parts[1] is Number(2)]
    yield from (Binder("sum", atom.variable, atom.domain, atom.body.parts[0]) for atom in squares)
    yield from (Binder("sum", atom.variable, atom.domain, ONE) for atom in squares[:1])


def inside(binder: Term, scope: Scope) -> Theorem | None:
    assert isinstance(binder, Binder)
    if not any(runs_over_data(part) and binder.variable in part.free for part in binder.body.walk()):
        return None
    if is_evaluated(binder, scope):
        return None
    variable, body, inner = scope.enter(binder)
    return (apart := standard(body, inner, variable)) and equality.under(binder, variable, apart)


TAKES = [
    Equation(equation),
    Inequality(inequality),
    Rewrite(inside, of=("integral", "expectation", "series", "derivative", "limit", "approach")),
]
