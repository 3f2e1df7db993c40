"""Rules for expectations that hold under every law."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import mul

from pyverify.conditions.domains import is_finite
from pyverify.kernel.forge import derive, require
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, Ne
from pyverify.language.expectations import conditions
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import ONE, Binder, Term, Variable, member_sort


def certain(variable: Variable, law: Term) -> Theorem:
    """A density adds up to 1. The tests hold each record to that; for a `Distribution` it is one of the conditions."""
    return derive(Eq(Binder("expect", variable, law, ONE), 1), conditions(law))


def of_sum(expectation: Binder) -> Theorem:
    """Linearity, for a finite sum of any length whose domain is not drawn."""
    drawn = fresh(expectation.variable, expectation.free)
    match body_at(expectation, drawn):
        case Binder("sum", index, domain, _) as terms if expectation.kind == "expect" and is_finite(domain):
            require(drawn not in domain.free, "the domain of the sum is drawn")
            index, law = fresh(index, expectation.free | {drawn}), expectation.domain
            each = Binder("sum", index, domain, Binder("expect", drawn, law, body_at(terms, index)))
            return derive(Eq(expectation, each), [*conditions(law), Defined(each)])
    raise Refused("not the expectation of a finite sum")


def _draws(v: Variable, law: Term, y: Variable, *factors: Term) -> Binder:
    """Check that the law is `Independent`, that y can be one draw, and that the factors see v through y alone."""
    if not isinstance(law, Binder) or law.kind != "independent":
        raise Refused("the draws are not independent")
    require(y.sort is member_sort(law.body) and all(v not in each.free for each in factors), "a factor sees more")
    return law


def of_all_draws(v: Variable, law: Term, j: Variable, y: Variable, factor: Term) -> Theorem:
    """Fubini's theorem for ∏ factor(j, v_j). Each factor converges absolutely, and so their product does."""
    draws = _draws(v, law, y, factor)
    require(j is not y and j not in law.free, f"{j} would be captured")
    together = Binder("expect", v, law, Binder("product", j, draws.domain, substitute(factor, {y: v[j]})))
    apart = Binder("product", j, draws.domain, Binder("expect", y, body_at(draws, j), factor))
    return derive(Eq(together, apart), [*conditions(law), Defined(apart)])


def of_some_draws(v: Variable, law: Term, y: Variable, factors: Sequence[tuple[Term, Term]]) -> Theorem:
    """The same for a factor in y at each of a few different places. The other draws add up to 1."""
    factors = tuple(factors)
    places = [place for place, _ in factors]
    draws = _draws(v, law, y, *places, *(factor for _, factor in factors))
    together = reduce(mul, [substitute(factor, {y: v[place]}) for place, factor in factors], ONE)
    apart = reduce(mul, [Binder("expect", y, body_at(draws, place), factor) for place, factor in factors], ONE)
    given = [*(place.in_(draws.domain) for place in places), *(Ne(*pair) for pair in combinations(places, 2))]
    return derive(Eq(Binder("expect", v, law, together), apart), [*conditions(law), *given, Defined(apart)])
