"""An expectation under a multinomial law: of a polynomial, of a function of one count, or of a product of powers."""

from itertools import product
from math import prod

from flint import fmpz

from pyverify.kernel import axioms, equality
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Multinomial, Tuple, length
from pyverify.language.expectations import conditions, formula, support
from pyverify.language.matching import head
from pyverify.language.records import law_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ONE, Binder, Lambda, Number, Op, Term, Variable
from pyverify.search.analysis import draws
from pyverify.search.analysis.steps import combined, put, through
from pyverify.search.facts import instance, unchecked
from pyverify.search.forms import factors
from pyverify.search.rewriting import binders, chain, last, on_sides, result
from pyverify.search.scope import Scope
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, Rewrite


def multinomial(binder: Binder, scope: Scope) -> Theorem | None:
    return draws.by_linearity(binder, scope, _of_product) if law_of(binder.domain) is Multinomial else None


def _of_product(binder: Binder, scope: Scope) -> Theorem:
    (n, chances), z = binder.domain.parts, binder.variable
    j, k = (scope.fresh(Variable(name, Sort.INTEGER), binder, z) for name in "jk")
    if draws.has_all_entries(binder):
        joined, factor = draws.as_product(binder, j, k, scope)
        powers = instance(axioms.multinomial_theorem, scope, f=Lambda(j, substitute(factor, {k: ONE})), n=n, v=chances)
        return chain(joined, draws.inside_product(last(joined), on_sides(powers, scope, simplify), scope))
    parts = draws.by_place(binder, k, scope)
    if all(factor is k for each in parts.values() for factor in factors(each)[0]):
        degrees = [len(factors(each)[0]) for each in parts.values()]
        multiples = [
            (Number(prod(int(fmpz.stirling_s2(*pair)) for pair in zip(degrees, orders, strict=True))), moment)
            for orders in product(*(range(1, degree + 1) for degree in degrees))
            if (moment := _factorial_moment(binder, dict(zip(parts, map(Number, orders), strict=True)), j, scope))
        ]
        return combined(binder, z, multiples, scope)
    if len(parts) > 1:
        raise Refused("not a polynomial in several counts")
    ((place, function),) = parts.items()
    known = scope.using(
        instance(axioms.term_bound, scope, f=Lambda(j, chances[j]), low=ONE, high=length(chances), t=place)
    )
    values = {"f": Lambda(k, function), "n": n, "v": chances, "t": place}
    return through(binder, draws.with_values(unchecked(axioms.multinomial_marginal, values), known), scope)


def _factorial_moment(binder: Binder, orders: dict[Term, Term], j: Variable, scope: Scope) -> Theorem:
    n, chances = binder.domain.parts
    all_orders = Tuple(draws.at_places(j, orders), j, length(chances))
    moment = on_sides(instance(axioms.multinomial_moments, scope, n=n, v=chances, b=all_orders), scope, simplify)
    moment = put(moment, [draws.sparse(atom, [*orders], scope) for atom in binders(sides(moment)[1])], scope)
    return draws.sparse_inside(moment, [*orders], scope)


def as_expectation(total: Term, scope: Scope) -> Theorem | None:
    """A sum over all counts against the multinomial density, which is written out by now."""
    match total:
        case Binder("sum", _, Op("tuples", (_, Op("range", (Number(0), n))))):
            z, body, inner = scope.enter(total)
        case Binder("sum", _, Binder("where", _, Op("tuples"))) if "factorial" in map(head, total.body.walk()):
            whole = scope.check(equality.unfold(total))
            return (found := as_expectation(last(whole), scope)) and chain(whole, found)
        case _:
            return None
    raised = (part for part in body.walk() if head(part) == "pow" and head(part.parts[1]) == "at")
    bases = [part.parts[0].parts[0] for part in raised if head(part.parts[0]) == "at" and z in part.parts[1].free]
    if not bases or not all(map(scope.holds, conditions(law := Multinomial(n, bases[0])))):
        return None
    there, ratio = scope.assuming(z.in_(support(law))), body / formula(law, z)
    mean = Binder("expect", z, law, there.normal(result(ratio, simplify(ratio, there))))
    written = scope.settle(equality.unfold(mean))
    written = chain(written, scope.check(equality.unfold(last(written))))
    written = chain(written, simplify(last(written), scope))
    other = body_at(last(written), z)
    terms = inner.by_cases(other.parts[0], lambda case: case.light.same(body, other))
    return chain(equality.under(total, z, terms), symmetric(written), multinomial(mean, scope))


TAKES = [ClosedForm(multinomial, of=("multiple expectation",)), Rewrite(as_expectation, of=("sum over a set",))]
