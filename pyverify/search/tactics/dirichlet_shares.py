"""An expectation under a Dirichlet law: of a product of powers of the shares, or of a function of one share."""

from pyverify.kernel import axioms, equality, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Dirichlet, Eq, length, log
from pyverify.language.expectations import support
from pyverify.language.matching import head
from pyverify.language.records import law_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Binder, Lambda, Term, Variable
from pyverify.lemmas.moments import dirichlet_logarithm, dirichlet_moments, other_shapes
from pyverify.search.analysis import draws
from pyverify.search.analysis.steps import combined, put, through
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.facts import instance, is_available, unchecked
from pyverify.search.rewriting import binders, chain, last, on_sides, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm


def dirichlet(binder: Binder, scope: Scope) -> Theorem | None:
    return draws.by_linearity(binder, scope, _of_product) if law_of(binder.domain) is Dirichlet else None


def _of_product(binder: Binder, scope: Scope) -> Theorem:
    (shapes,), w = binder.domain.parts, binder.variable
    j, y = (scope.fresh(each, binder, w) for each in (Variable("j", Sort.INTEGER), Variable("y")))
    if draws.has_all_entries(binder):
        return _of_all(binder, j, y, scope)
    parts = draws.by_place(binder, y, scope)
    powers = {place: power for place, each in parts.items() if (power := attempt(_power, each, y, scope))}
    if len(powers) == len(parts) and (found := attempt(_of_few, shapes, powers, j, scope)):
        return through(binder, found, scope)
    if len(parts) > 1:
        raise Refused("not a product of powers")
    ((place, function),) = parts.items()
    if function is log(y) and is_available(dirichlet_logarithm):
        return through(binder, instance(dirichlet_logarithm, scope, v=shapes, t=place), scope)
    if scope.holds(Eq(length(shapes), 1)):
        return _of_only_share(binder, place, scope)
    need(length(shapes) >= 2, scope)
    known = scope.using(instance(other_shapes, scope, v=shapes, t=place))
    marginal = unchecked(axioms.dirichlet_marginal, {"f": Lambda(y, function), "v": shapes, "t": place})
    return through(binder, draws.with_values(marginal, known), scope)


def _of_only_share(binder: Binder, place: Term, scope: Scope) -> Theorem:
    w, body, inner = scope.enter(binder)
    (total,) = binders(*support(binder.domain).parts[1:])
    total = Binder("sum", total.variable, total.domain, w[total.variable])
    whole = inner.using(chain(inner.decide(Defined(total)), inner.check(sums.single(total)))).decide(Eq(w[place], 1))
    certain = equality.under(binder, w, putting(whole)(body, inner))
    return chain(certain, dirichlet(last(certain), scope))


def _power(factor: Term, y: Variable, scope: Scope) -> Term:
    """The exponent of a multiple of a power of y."""
    body = Body(y, scope.assuming(y > 0))
    if not body.is_constant(power := body.x * body.log_slope(factor)):
        raise Refused("not a power")
    return body.forms.term(power)


def _of_all(binder: Binder, j: Variable, y: Variable, scope: Scope) -> Theorem:
    joined, factor = draws.as_product(binder, j, y, scope)
    (w, together, inner), cells = scope.enter(last(joined)), last(joined).body.parts[0]
    at_one, power = substitute(factor, {y: ONE}), _power(factor, y, scope.assuming(j.in_(cells)))
    body = Body(y, scope.assuming(j.in_(cells)))
    at_one = body.forms.term(body.of(at_one))
    apart = inner.check(sums.multiply(j, cells, [at_one, w[j] ** power]))
    assert isinstance(together, Binder)
    joined = chain(joined, equality.under(last(joined), w, through(together, apart, inner)))
    moment = instance(dirichlet_moments, scope, f=Lambda(j, power), v=binder.domain.parts[0])
    multiple = Binder("product", j, cells, at_one), on_sides(moment, scope, simplify)
    return chain(joined, combined(last(joined), w, [multiple], scope))


def _of_few(shapes: Term, powers: dict[Term, Term], j: Variable, scope: Scope) -> Theorem:
    """The general moment, in which all exponents but a few are 0."""
    moment = instance(dirichlet_moments, scope, f=Lambda(j, draws.at_places(j, powers)), v=shapes)
    moment = on_sides(moment, scope, simplify)
    raised = [atom for atom in binders(sides(moment)[1]) if "if" in map(head, atom.body.walk())]
    moment = put(moment, [draws.but_for(atom, [*powers], scope) for atom in raised], scope)
    return draws.sparse_inside(moment, [*powers], scope)


TAKES = [ClosedForm(dirichlet, of=("multiple expectation",))]
