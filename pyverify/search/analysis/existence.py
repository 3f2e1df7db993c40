"""What z3 lacks to see that a chance is at most 1, or a count at most the number of draws."""

from pyverify.kernel import axioms, logic
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Lambda, Op, Term
from pyverify.search.facts import instance
from pyverify.search.rewriting import binders
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import shape


def with_entry_bounds(scope: Scope, term: Term) -> Scope:
    """The scope, knowing that no entry of a sequence in the term exceeds its sum, where a hypothesis speaks of that."""
    return scope.using(*bounds) if (bounds := entry_bounds(scope, term)) else scope


def entry_bounds(scope: Scope, term: Term) -> list[Theorem]:
    stated = binders(*map(_spelled_out, scope.stated))
    totals = [each for each in stated if shape(each) == "finite sum" and head(each.body) == "at"]
    bounds = [attempt(_bounds, total, scope) for total in totals if total.body.parts[0] in term.free]
    return list(filter(None, bounds))


def _spelled_out(hypothesis: Term) -> Term:
    """A draw of shares or counts is known to lie among the sequences with a given sum."""
    match hypothesis:
        case Op("in", (member, Binder("where") as values)):
            return body_at(values, member)
    return hypothesis


def _bounds(total: Binder, scope: Scope) -> Theorem:
    (index, _, inner), (low, high) = scope.enter(total), total.domain.parts
    bound = instance(axioms.term_bound, inner, f=Lambda(total.variable, total.body), low=low, high=high, t=index)
    return scope.check(logic.generalise(bound, index, total.domain))
