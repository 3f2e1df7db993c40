"""Rewriting with proof. A rewrite is a theorem from a term to its new form, or None where nothing changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, reduce

from pyverify.kernel import equality
from pyverify.kernel.equality import sides, symmetric, transitive
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.matching import head
from pyverify.language.sorts import VALUES
from pyverify.language.substitution import alike
from pyverify.language.terms import Binder, Call, Op, Term, subterms
from pyverify.search.scope import Scope, attempt

Rewriter = Callable[[Term, Scope], Theorem | None]
Goal = Callable[[Term, Term, Scope], Theorem]


def result(term: Term, rewritten: Theorem | None) -> Term:
    return term if rewritten is None else sides(rewritten)[1]


def as_binder(term: Term) -> Binder:
    assert isinstance(term, Binder)
    return term


def last(theorem: Theorem) -> Binder:
    """The right side of an equation, which is a binder."""
    return as_binder(sides(theorem)[1])


def then(*links: Theorem | None) -> Theorem | None:
    """Rewrites, one after another."""
    found = [link for link in links if link is not None]
    return reduce(transitive, found) if found else None


def chain(first: Theorem, *links: Theorem | None) -> Theorem:
    return then(first, *links) or first


def left_has_value(equation: Theorem) -> Theorem:
    """From a = b, that a = a: which is how the language says that a has a value."""
    return transitive(equation, symmetric(equation))


def right_has_value(equation: Theorem) -> Theorem:
    return transitive(symmetric(equation), equation)


def in_parts(term: Term, scope: Scope, rewrite: Rewriter, *, under_binders: bool = True) -> Theorem | None:
    """Rewrite each part of a term, in the scope that holds there."""
    if isinstance(term, Binder):
        variable, body, inner = scope.enter(term)
        new_domain = rewrite(term.domain, scope)
        new_body = rewrite(body, inner) if under_binders else None
        if new_body is None and new_domain is None:
            return None
        return attempt(equality.under, term, variable, new_body, new_domain)
    if not isinstance(term, (Op, Call)):
        return None
    if under_binders and head(term) == "if":
        condition, yes, no = term.parts
        parts = [
            rewrite(condition, scope),
            rewrite(yes, scope.assuming(condition)),
            rewrite(no, scope.assuming(~condition)),
        ]
    else:
        parts = [rewrite(part, scope) for part in term.parts]
    return attempt(equality.congruence, term, parts) if any(parts) else None


def outermost(rewrite: Rewriter, *, under_binders: bool = True) -> Rewriter:
    """Apply a rewrite at the outermost places where it does something."""

    def visit(term: Term, scope: Scope) -> Theorem | None:
        return rewrite(term, scope) or in_parts(term, scope, visit, under_binders=under_binders)

    return visit


def putting(equation: Theorem, *, under_binders: bool = True) -> Rewriter:
    """Replace the left side of an equation by its right side."""
    old = sides(equation)[0]

    def visit(term: Term, scope: Scope) -> Theorem | None:
        if term.height < old.height or not old.free <= term.free:
            return None
        if alike(term, old):
            return equation
        return in_parts(term, scope, visit) if under_binders or not isinstance(term, Binder) else None

    return visit


def exposed(*terms: Term) -> tuple[Term, ...]:
    """The distinct subterms that are not inside a binder, outermost first."""
    return subterms(terms, under_binders=False)


def binders(*terms: Term) -> list[Binder]:
    """The exposed sums, products, integrals, expectations, limits and derivatives."""
    if not (found := [each for term in terms if term.height for each in _outer(term)]):
        return []
    kinds = ("sum", "product", "integral", "expect", "limit", "approach", "derivative")
    return [binder for binder in dict.fromkeys(found) if binder.kind in kinds]


@lru_cache(maxsize=1 << 12)
def _outer(term: Term) -> tuple[Binder, ...]:
    if isinstance(term, Binder):
        return (term,)
    return tuple(dict.fromkeys(binder for part in term.parts if part.height for binder in _outer(part)))


def carrying_values(scope: Scope, *rewrites: Theorem | None) -> Scope:
    """The scope, knowing that a new form has a value if the old one had."""
    for rewritten in filter(None, rewrites):
        old, new = sides(rewritten)
        if new.sort in VALUES and not scope.is_defined(new):
            is_equation = isinstance(rewritten.formula, Op) and rewritten.formula.name == "eq"
            if is_equation or scope.is_defined(old):
                start = None if is_equation else scope.decide(Defined(old))
                scope = with_value(scope, chain(symmetric(rewritten), start, rewritten))
    return scope


def with_value(scope: Scope, defined: Theorem) -> Scope:
    return replace(scope.using(defined), valued=(sides(defined)[0], *scope.valued))


def via(left: Term, right: Term, scope: Scope, rewrites: tuple[Theorem | None, Theorem | None], goal: Goal) -> Theorem:
    """Rewrite the two sides, and join the results by `goal`."""
    first, second = rewrites
    new = result(left, first), result(right, second)
    scope = scope.reducing(Op("same", left, right), Op("same", *new)) if first or second else scope
    middle = goal(*new, carrying_values(scope, first, second))
    return chain(then(first, middle) or middle, second and symmetric(second))


def on_both(left: Term, right: Term, scope: Scope, rewrite: Rewriter) -> tuple[Theorem | None, Theorem | None]:
    return rewrite(left, scope), rewrite(right, scope)


def anew(left: Term, right: Term, scope: Scope) -> Theorem:
    """The goal that starts the search afresh."""
    return scope.same(left, right)


def after(equation: Theorem, left: Term, right: Term, scope: Scope, goal: Goal = anew) -> Theorem:
    """Put an equation into both sides, and join the results by `goal`."""
    return via(left, right, scope, on_both(left, right, scope, putting(equation)), goal)


def transported(formula: Term, rewritten: Theorem | None, scope: Scope) -> Theorem:
    """Prove a formula by proving what it was rewritten to."""
    proved = scope.prove_part(formula, result(formula, rewritten))
    return equality.transport(rewritten, proved) if rewritten else proved


def by_algebra(left: Term, right: Term, scope: Scope) -> Theorem:
    return scope.algebra(left, right)


def combining(
    left: Term, right: Term, equations: Sequence[tuple[Term, Theorem]], scope: Scope, join: Goal = by_algebra
) -> Theorem:
    """left = right, because their difference is a weighted sum of the differences in some equations."""
    added = equality.reflexive(right)
    for weight, equation in equations:
        a, b = sides(equation)
        gap = equality.congruence(Op("sub", a, b), [equation, None])
        term = equality.congruence(Op("mul", weight, a - b), [None, gap])
        added = equality.congruence(Op("add", sides(added)[0], sides(term)[0]), [added, term])
    start, end = sides(added)
    return chain(join(left, start, scope), added, scope.algebra(end, right))


def in_turn(term: Term, equations: Iterable[Theorem], scope: Scope) -> Theorem:
    """Put the equations into a term, one after another."""
    found = equality.reflexive(term)
    for equation in equations:
        found = chain(found, putting(equation)(sides(found)[1], scope))
    return found


def on_sides(equation: Theorem, scope: Scope, rewrite: Rewriter) -> Theorem:
    """The same equation, with both sides rewritten."""
    left, right = on_both(*sides(equation), scope, rewrite)
    return chain(symmetric(left), equation, right) if left else chain(equation, right)
