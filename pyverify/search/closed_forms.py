"""The value of a sum, product, integral, expectation or limit, by the tactics that take its shape."""

from collections.abc import Callable, Iterable, Iterator

from pyverify.conditions.domains import is_finite
from pyverify.kernel import equality
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne
from pyverify.language.sorts import Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Binder, Op, Term
from pyverify.search.analysis.steps import by_growth
from pyverify.search.cases import Unsettled
from pyverify.search.rewriting import binders, chain, last, putting, result
from pyverify.search.scope import FAILURES, Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, shape

MOST_SPLITS = 2  # cases within cases in one value: each doubles the work

Evaluate = Callable[[Binder, Scope], Theorem]


def closed_form(binder: Binder, scope: Scope) -> Theorem:
    """A binder as something simpler.

    For a finite one, `Unsettled` is raised if that takes a split into cases. Any other gets a value with an `If` in it.
    """
    key, memory = ("closed form", binder, scope.known), scope.search.memory
    if key not in memory and any(methods(shape(binder), scope)):
        if is_finite(binder.domain):
            memory[key] = _unless_unsettled(binder, scope)
        else:
            memory[key] = None
            memory[key] = attempt(_in_cases, binder, scope)
    if (theorem := memory.get(key)) is None:
        raise Refused("no closed form was found")
    return theorem


def methods(of: str, scope: Scope) -> Iterator[Callable[[Binder, Scope], Theorem | None]]:
    return (tactic.run for tactic in scope.search.tactics.taking(ClosedForm, of))


def first_of(ways: Iterable[Callable[[Binder, Scope], Theorem | None]], binder: Binder, scope: Scope) -> Theorem:
    """The first success. Failing that, the first case split that was asked for."""
    refusal = Refused("no closed form was found")
    for way in ways:
        try:
            if found := way(binder, scope):
                return found
        except FAILURES as failure:
            if isinstance(failure, Unsettled) and not isinstance(refusal, Unsettled):
                refusal = failure
    raise refusal


def _by_shape(binder: Binder, scope: Scope) -> Theorem:
    return first_of(methods(shape(binder), scope), binder, scope)


def _unless_unsettled(binder: Binder, scope: Scope) -> Theorem | None:
    try:
        return _by_shape(binder, scope)
    except Unsettled:
        raise
    except Refused:
        return None


def inside_first(binder: Binder, scope: Scope) -> Theorem | None:
    """Put in the closed form of a binder in the body. In an infinite one, a constant that has a value may stay."""
    variable, body, inner = scope.enter(binder)
    for atom in binders(body):
        if is_finite(binder.domain) or variable in atom.free or not inner.is_defined(atom):
            try:
                return equality.under(binder, variable, putting(closed_form(atom, inner))(body, inner))
            except Refused as refusal:
                if isinstance(refusal, Unsettled) and variable not in refusal.condition.free:
                    raise
    return None


def _from_inside(binder: Binder, scope: Scope) -> Theorem:
    if binder.kind == "limit" and (found := attempt(by_growth, binder, scope)):
        return found  # the leading term may show the limit although a sum in the body has no closed form
    if binder.kind == "approach" and (found := attempt(_by_shape, binder, scope)):
        return found
    if binder.kind != "derivative" and (inside := inside_first(binder, scope)):
        return chain(inside, _from_inside(last(inside), scope))
    return _by_shape(binder, scope)


def _in_cases(binder: Binder, scope: Scope, splits: int = MOST_SPLITS) -> Theorem:
    """A closed form, with a case of its own for a divisor that vanishes or for an edge of the hypotheses."""
    try:
        return _from_inside(binder, scope)
    except Refused as refusal:
        conditions = [refusal.condition] if isinstance(refusal, Unsettled) else _off_edges(binder, scope)
        if not splits or (condition := next(filter(scope.is_open, conditions), None)) is None:
            raise

    def again(inner: Scope) -> Theorem:
        simpler = simplify(binder, inner)
        if not isinstance(rest := result(binder, simpler), Binder):
            raise Refused("nothing is left to evaluate")
        found = _in_cases(rest, inner, splits - 1)
        return chain(simpler, found) if simpler else found

    return scope.by_cases(condition, again)


def _off_edges(binder: Binder, scope: Scope) -> Iterator[Term]:
    for hypothesis in (part for given in scope.given for part in conjuncts(given)):
        match hypothesis:
            case Op("le" | "ge", (left, right)) if Sort.REAL in (left.sort, right.sort):
                if hypothesis.free <= binder.free:
                    yield Ne(left, right)


def any_closed_form(atoms: Iterable[Binder], scope: Scope) -> Theorem | None:
    """The closed form of the first of these that has one. A light scope looks for none."""
    found = (attempt(closed_form, atom, scope.unhinted) for atom in (() if scope.is_light else atoms))
    return first_found(found)
