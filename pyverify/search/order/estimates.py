"""Prove a stronger inequality that is easier: with Stirling's formula put in, or with room for the tail of a sum.

The stronger one may fail at the first few values of a whole number. Those are then proved one by one.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from pyverify.kernel.theorem import Theorem
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, replace
from pyverify.language.terms import ONE, Number, Op, Term
from pyverify.lemmas.estimates import harmonic_lower, harmonic_upper, stirling_lower, stirling_upper
from pyverify.lemmas.lemma import Lemma
from pyverify.search.facts import instance
from pyverify.search.forms import total
from pyverify.search.inducting import one_by_one
from pyverify.search.order.bounds import slack_of, with_slacks
from pyverify.search.order.goals import Positive, variables
from pyverify.search.order.regions import Region
from pyverify.search.order.samples import sign_of
from pyverify.search.rewriting import binders
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import shape

FIRST_VALUES = 4
_MULTIPLES = [Number(Fraction(2) ** power) for power in range(6, -4, -1)]  # of a tail: the largest that fits is taken

Plan = Callable[[Positive], Callable[[Scope], Theorem] | None]  # gives a way to a proof, if one is likely


def estimable(goal: Positive) -> Iterator[tuple[int, Term, Lemma, Lemma]]:
    """Each atom that lemmas bound, with the value of their variable, and the lemmas from below and from above."""
    for atom, term in goal.atoms(goal.form).items():
        match term:
            case Op("log", (Op("gamma", (argument,)),)) if term.free:
                yield atom, argument - 1, stirling_lower, stirling_upper
            case Op("harmonic", (argument,)) if term.free:
                yield atom, argument, harmonic_lower, harmonic_upper


def by_estimates(goal: Positive) -> Theorem | None:
    return _in_the_end(goal, _estimated) if any(estimable(goal)) else None


def _estimated(goal: Positive) -> Callable[[Scope], Theorem] | None:
    chosen = []
    for atom, point, lower, upper in estimable(goal):
        scale = goal.forms.term(goal.form.coefficients(atom)[-1] / goal.form.bottom)
        if not (sign := sign_of(scale, goal.scope)):
            return None
        point = goal.scope.tidy(point if goal.scope.holds(point > 0) else point + 1)
        chosen.append((sign * scale, lower if sign > 0 else upper, point))
    slack = total(scale * slack_of(lemma, x=point) for scale, lemma, point in chosen)
    if not goal.scope.is_defined(slack):
        return None
    rest = goal.of(goal.normal(goal.term - slack), strictly=False)
    if any(estimable(rest)) or not rest.is_likely:
        return None

    def prove(case: Scope) -> Theorem:
        rest.within(case).prove()  # first, since the lemmas take time
        slacks = [(scale, instance(lemma, case, x=point)) for scale, lemma, point in chosen]
        return with_slacks(goal.within(case), rest.term, slacks)

    return prove


def by_tails(goal: Positive) -> Theorem | None:
    """A constant bound on a partial sum or product leaves an induction no room. One that tends to it does."""
    atoms = binders(goal.term)
    if len(atoms) != 1 or shape(atom := atoms[0]) not in ("finite sum", "finite product"):
        return None
    end = atom.domain.parts[1]
    if not end.free or goal.term.free != end.free or replace(goal.term, atom, ONE).free or atom.body.free & end.free:
        return None
    newest = goal.normal(body_at(atom, end) - int(atom.kind == "product"))
    tails = newest, end * newest  # of terms that fall geometrically, and as a power
    found = (attempt(_in_the_end, goal, partial(_with_room, tail), at_once=False) for tail in tails)
    return first_found(found)


def _with_room(tail: Term, goal: Positive) -> Callable[[Scope], Theorem] | None:
    tail *= sign_of(tail, goal.scope) or 1
    for scale in _MULTIPLES:
        if (rest := goal.of(goal.term - scale * tail, strictly=False)).is_likely:
            return lambda case: with_slacks(goal.within(case), rest.term, [(scale, case.prove(tail > 0))])
    return None


def _in_the_end(goal: Positive, plan: Plan, *, at_once: bool = True) -> Theorem | None:
    if at_once and (prove := plan(goal)):
        return prove(goal.scope)
    n, *others = variables(goal.term)
    if others or n.sort is not Sort.INTEGER or (low := Region.of(n, goal.scope).low) is None:
        return None
    prove = plan(goal.within(goal.scope.assuming(n - low >= FIRST_VALUES)))
    return prove and one_by_one(goal.formula, n - low, range(FIRST_VALUES), prove, goal.scope)
