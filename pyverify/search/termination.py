"""That a recursive definition has a value, by induction on an argument that falls."""

from collections.abc import Iterator
from functools import lru_cache

from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Max
from pyverify.language.claims import Claim
from pyverify.language.sorts import Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Call, Definition, Term
from pyverify.search.prover import start
from pyverify.search.rewriting import chain, result
from pyverify.search.scope import attempt, first_found


def recursions(term: Term) -> list[Definition]:
    """The recursive definitions that a term uses, directly or through other definitions."""
    used = dict.fromkeys(part.definition for part in parts_within(expanded(term)) if isinstance(part, Call))
    return [named for named in used if named.is_recursive]


def terminations(claim: Claim) -> Iterator[Theorem]:
    """For each recursion in the claim that is seen to end, that it has a value."""
    for named in recursions(claim.formula):
        hidden = set(named.parameters[len(named.explicit) :])
        about_hidden = tuple(hypothesis for hypothesis in claim.given if hypothesis.free <= hidden)
        if found := _termination(named, ()) or _termination(named, about_hidden):
            yield found


@lru_cache(maxsize=1 << 8)
def _termination(named: Definition, given: tuple[Term, ...]) -> Theorem | None:
    """At all arguments, or else wherever the one that falls is not negative."""
    wholes = [parameter for parameter in named.explicit if parameter.sort is Sort.INTEGER]
    ways = [(given, Max(n, 0)) for n in wholes] + [((*given, n >= 0), n) for n in wholes]
    return first_found(attempt(_by_induction, named, *way) for way in ways)


def _by_induction(named: Definition, given: tuple[Term, ...], measure: Term) -> Theorem:
    call = named(*named.explicit)
    scope = start(*given, logic.induction_hypothesis(given, Defined(call), named.explicit, measure))
    opened = scope.check(equality.unfold(call))
    step = chain(opened, scope.decide(Defined(result(call, opened))), equality.symmetric(opened))
    return logic.induction(given, named.explicit, step, logic.decide(given, measure >= 0))
