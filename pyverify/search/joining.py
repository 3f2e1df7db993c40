"""Making one sum of several whose ranges differ by a few terms."""

from collections.abc import Callable, Sequence

from pyverify.kernel import equality, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable
from pyverify.search.cases import need
from pyverify.search.closed_forms import closed_form
from pyverify.search.finite import narrowed
from pyverify.search.forms import linear_form
from pyverify.search.ranges import common_range, zero_sum
from pyverify.search.rewriting import as_binder, binders, chain, combining, last, outermost
from pyverify.search.scope import Scope, attempt


def in_each(term: Term, rewrites: dict[Binder, Theorem], scope: Scope) -> Theorem:
    """Put in the equations for some exposed binders, all at once."""
    rewrite = outermost(lambda part, _: rewrites.get(part) if isinstance(part, Binder) else None, under_binders=False)
    return rewrite(term, scope) or equality.reflexive(term)


def moved(binder: Binder, by: int, scope: Scope) -> Theorem:
    return scope.check(sums.shift(binder, ZERO + by)) if by else equality.reflexive(binder)


def shared_range(atoms: Sequence[Binder], scope: Scope) -> tuple[Term, Term]:
    """Their `common_range`. Raises `Unsettled` where they may be too short to overlap."""
    low, high = common_range(atoms, scope)
    need(low - 1 <= high, scope)
    return low, high


def all_narrowed(term: Term, atoms: Sequence[Binder], low: Term, high: Term, scope: Scope) -> Theorem:
    return in_each(term, {atom: narrowed(atom, low, high, scope) for atom in atoms}, scope)


def vanishing(binder: Binder, scope: Scope) -> Theorem:
    """A sum whose terms are all zero, which may take a search to show."""
    return zero_sum(binder, scope, lambda term, zero, at: attempt(at.algebra, term, zero) or at.equal(term, zero))


def as_one_sum(term: Term, atoms: Sequence[Binder], index: Variable, scope: Scope) -> Theorem:
    """A linear combination of sums over one range, as a single sum plus the rest."""
    weights, rest = linear_form(term, atoms)
    terms = [(weight, body_at(atom, index)) for atom, weight in weights.items()]
    linear = scope.check(sums.linear("sum", index, atoms[0].domain, terms))
    return combining(term, sides(linear)[0] + rest, [(-ONE, linear)], scope)


def summed(
    term: Term, atoms: Sequence[Binder], index: Variable, evaluate: Callable[[Binder, Scope], Theorem], scope: Scope
) -> Theorem:
    """The same, with the single sum's value put in."""
    joined = as_one_sum(term, atoms, index, scope)
    both = sides(joined)[1]
    assert isinstance(both, Op)
    return chain(joined, equality.congruence(both, [evaluate(as_binder(both.parts[0]), scope), None]))


def joined(left: Term, right: Term, moves: dict[Binder, Theorem], scope: Scope) -> Theorem:
    """An equation, by making one sum of those in it once each is moved. That sum vanishes, or has a closed form."""
    atoms = list(map(last, moves.values()))
    (low, high), index = shared_range(atoms, scope), scope.fresh(atoms[0].variable, left, right)
    found = in_each(left - right, moves, scope)
    found = chain(found, all_narrowed(sides(found)[1], atoms, low, high, scope))
    gap = sides(found)[1]
    shared = [atom for atom in binders(gap) if atom.kind == "sum" and atom.domain.parts == (low, high)]
    found = chain(found, summed(gap, shared, index, _value, scope))
    return combining(left, right, [(ONE, chain(found, scope.equal(sides(found)[1], ZERO)))], scope)


def _value(binder: Binder, scope: Scope) -> Theorem:
    return attempt(vanishing, binder, scope) or closed_form(binder, scope)
