"""Inequalities from a comparison of f(n) with f(n ± 1): by induction upwards, or down from a limit."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from operator import mul

from pyverify.kernel import logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.matching import head
from pyverify.language.records import function_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Binder, Term, Variable
from pyverify.search.forms import total
from pyverify.search.inducting import Earlier, by_induction
from pyverify.search.order.goals import Positive, follows, variables
from pyverify.search.order.monotone import from_limit, has_likely_limit
from pyverify.search.order.regions import Region
from pyverify.search.recurrences import recurrence
from pyverify.search.rewriting import binders, chain, in_turn
from pyverify.search.scope import Scope, attempt, first_found

BASES = (1, 2, 3, 4, 6, 9, 13)  # how many first values may be proved one by one


def is_stepped(atom: Term) -> bool:
    """Whether an atom is best known by its recurrence, as a sum, Γ and ψ are."""
    return any(
        isinstance(part, Binder) or head(part) in ("gamma", "rf") or ((f := function_of(part)) and f.step)
        for part in atom.walk()
        if part.free
    )


def _difficulty(term: Term, x: Variable, goal: Positive) -> tuple[int, int, int]:
    """How many sums, stepped atoms and powers hold x."""
    atoms = [atom for atom in goal.atoms(goal.forms.of(term)).values() if x in atom.free]
    powers = sum(head(atom) in ("pow", "exp") for atom in atoms)
    return sum(atom.height > 0 for atom in atoms), sum(map(is_stepped, atoms)), powers


def by_steps(goal: Positive) -> Theorem | None:
    regions = [Region.of(x, goal.scope) for x in variables(goal.term) if any(_difficulty(goal.term, x, goal))]
    return first_found(
        attempt(goal.isolating, region.x, _is_additive, partial(method, region=region))
        for method in (_upwards, _from_infinity)
        for region in regions
    )


def _is_additive(atom: Term) -> bool:
    """Whether a step adds something to the atom, as it does to ψ and log Γ."""
    return is_stepped(atom) and head(atom) not in ("gamma", "rf", "div")


def _from_infinity(goal: Positive, region: Region) -> Theorem | None:
    x, scope = region.x, goal.scope
    following = substitute(goal.term, {x: x + 1})
    drop = goal.of(goal.term - following)
    if region.high is not None or not drop.is_likely or not scope.is_defined(following):
        return None
    t = scope.fresh(x, goal.term)
    raised = lowered_once(following, x, scope)
    rest = goal.term - sides(raised)[1]
    if _difficulty(rest, x, goal)[:2] >= _difficulty(goal.term, x, goal)[:2]:
        return None
    if not has_likely_limit(substitute(goal.term, {x: t}), t, x, scope):
        return None
    opaque = goal.term, *sides(raised)
    raised = chain(scope.decide(Defined(following)), raised)
    step = follows(
        goal.formula.rebuild(goal.term, following), [raised, goal.of(rest).prove_as(goal.normal(rest))], scope, *opaque
    )
    return from_limit(goal, scope.assuming(t >= x).check(logic.instantiate(step, {x: t})), t, x)


def _upwards(goal: Positive, region: Region) -> Theorem | None:
    """Write f(n) as c·f(n − 1) + r, where neither c nor r is negative and r is simpler than f; or use f(n − 2) too."""
    n, low = region.x, region.low
    if n.sort is not Sort.INTEGER or low is None or low.sort is not Sort.INTEGER:
        return None
    befores = [substitute(goal.term, {n: n - stride}) for stride in (1, 2)]
    beyond = goal.within(goal.scope.assuming(n - low >= 1))
    if beyond.scope.known.is_contradictory() or not beyond.scope.is_defined(befores[0]):
        return None
    lowered = sides(lowered_once(goal.term, n, beyond.scope))[1]
    for weights in dict.fromkeys(_weights(beyond.of(lowered), beyond.of(befores[0]), n)):
        rest = lowered - total(map(mul, weights, befores))
        for bases in BASES[len(weights) - 1 :]:
            late = goal.within(goal.scope.assuming(n - low >= bases))
            if all(late.of(weight).is_likely for weight in weights) and late.of(rest, strictly=False).is_likely:
                if late.scope.is_defined(rest) and _difficulty(rest, n, late) < _difficulty(goal.term, n, late):
                    step = partial(_step, goal, n, weights)
                    if found := attempt(by_induction, goal.formula, n, n - low, bases, step, goal.scope):
                        return found
                break
    return None


def _weights(now: Positive, before: Positive, n: Variable) -> Iterator[tuple[Term, ...]]:
    """1, and the ratio of each kind of term at n to the same at n − 1.

    A term that alternates can only be removed with another, as in Fibonacci's recurrence.
    """
    yield (ONE,)
    ratios = []
    growing = {atom for atom, term in before.atoms(before.form).items() if n in term.free and term is not n}
    for group in map(before.forms.term, before.groups(before.form, growing)):
        later = substitute(group, {n: n + 1})
        if now.scope.is_defined(later / group) or (now.scope.is_defined(later) and now.scope.is_defined(group)):
            ratio = now.forms.of(sides(lowered_once(now.normal(later), n, now.scope))[1]) / now.forms.of(group)
            ratios.append(now.forms.term(ratio))
            yield (ratios[-1],)
    for first, second in combinations((ratio for ratio in ratios if not ratio.free), 2):
        yield now.normal(first + second), now.normal(-first * second)


def lowered_once(term: Term, n: Variable, scope: Scope) -> Theorem:
    """The term with each sum and product written by its value at n − 1."""
    return in_turn(term, (recurrence(atom, n, 1, scope).equation for atom in binders(term) if n in atom.free), scope)


def _step(goal: Positive, n: Variable, weights: tuple[Term, ...], earlier: Earlier, scope: Scope) -> Theorem:
    goal, befores = goal.within(scope), [earlier(stride + 1) for stride in range(len(weights))]
    lowered = lowered_once(goal.term, n, scope)
    now, previous = sides(lowered)[1], [before.formula.parts[0] for before in befores]
    rest = goal.normal(now - (known := total(map(mul, weights, previous))))
    equation = chain(lowered, scope.algebra(now, known + rest))
    facts = [*befores, *(goal.of(weight).prove() for weight in weights), goal.of(rest, strictly=False).prove()]
    return goal.by(equation, follows(goal.of(known + rest).formula, facts, scope, *weights, *previous, rest))
