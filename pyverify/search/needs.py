"""That a term has a value, where a divisor or a radicand in it takes more than z3: tan(x + π), or 1/(1 − tan² x)."""

from collections.abc import Iterable

from pyverify.conditions.domains import requirements
from pyverify.conditions.encoding import expanded
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.matching import head
from pyverify.language.records import functions_made_of
from pyverify.language.terms import Op, Term
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt, first_found

_BASIC = ("sin", "cos", "asin", "atan", "exp", "sqrt")
ELEMENTARY = functions_made_of(*_BASIC).union(_BASIC)


def is_elementary(term: Term) -> bool:
    """Whether it holds a function with identities that the normal form knows, and z3 does not."""
    return not ELEMENTARY.isdisjoint(map(head, exposed(expanded(term))))


def needs_met(terms: Iterable[Term], scope: Scope) -> list[Theorem]:
    """That the innermost parts have values, of those that z3 cannot show to have one."""
    doubtful = [term for term in terms if not scope.is_defined(term)]
    innermost = (
        part
        for part in exposed(*map(expanded, doubtful))
        if isinstance(part, Op) and not scope.is_defined(part) and all(map(scope.is_defined, part.parts))
    )
    return [found for part in innermost if (found := attempt(_has_value, part, scope))]


def _met(need: Term, scope: Scope) -> Theorem | None:
    """A variable power, as in 1/(3ⁿ − 2ⁿ), takes the whole search. A divisor such as 1 + z/k has to be factored."""
    if any(head(part) == "pow" and part.parts[1].free for part in exposed(need)):
        return attempt(scope.prove, need)
    return attempt(scope.light.prove, need) if is_elementary(need) or head(need) == "ne" else None


def _has_value(part: Op, scope: Scope) -> Theorem | None:
    open_needs = [ways for ways in requirements(part) if not any(map(scope.holds, ways))]
    met = [first_found(_met(way, scope) for way in ways) for ways in open_needs]
    return scope.using(*filter(None, met)).decide(Defined(part)) if all(met) else None
