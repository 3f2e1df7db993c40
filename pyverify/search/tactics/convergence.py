"""That a series or an infinite product converges: by the size of its terms, or by comparison with a hypothesis."""

from collections.abc import Iterator

from pyverify.kernel import logic, series, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, factorial
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, conjuncts, replace, substitute
from pyverify.language.terms import ONE, Binder, Number, Term, oo
from pyverify.search.analysis.grouping import by_periods
from pyverify.search.analysis.steps import with_body
from pyverify.search.bodies import Body, entered
from pyverify.search.forms import times
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import as_binder, binders, chain, exposed, last, left_has_value, right_has_value
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import HasValue, shape
from pyverify.search.unfolding import afresh, calls_in, level

LONGEST_RISE = 3  # terms at the start of an alternating series whose sizes need not fall


def by_size(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(series.summable(scope.given, binder))


def by_cancelling(binder: Binder, scope: Scope) -> Theorem:
    """The test for alternating series: the terms of one period nearly cancel."""
    groups = by_periods(binder, scope)
    return _by_way_of(groups, by_size(last(groups), scope))


def by_leibniz(binder: Binder, scope: Scope) -> Theorem | None:
    """The same where the cancelling is too fine for leading terms, but the sizes are seen to fall."""
    k, term, inner = scope.enter(binder)
    if not any(head(part) == "pow" and part.parts[0] is Number(-1) for part in exposed(term)):
        return None
    sign, body = Number(-1) ** k, Body(k, inner)
    size = body.forms.term(body.of(term * sign))
    signed, low = Binder("sum", k, binder.domain, sign * size), series.first_index(binder)
    if not inner.holds(size <= 0):
        found = first_found(attempt(scope.settle, series.alternating(signed, low + lead)) for lead in (0, LONGEST_RISE))
        return found and _by_way_of(with_body(binder, signed, scope), found)
    turned = Binder("sum", k, binder.domain, sign * body.forms.term(-body.of(size)))
    linear = scope.settle(sums.linear("sum", k, binder.domain, [(Number(-1), turned.body)]))
    return _by_way_of(with_body(binder, last(symmetric(linear)), scope), left_has_value(linear))


def by_comparison(binder: Binder, scope: Scope) -> Theorem | None:
    """Each piece of a term is bounded by a multiple of a series that the hypotheses give a value."""
    known = [each for each in binders(*scope.stated) if shape(each) == "series" and scope.is_defined(each)]
    if not known:
        return None
    if found := _compared(binder, known, scope):
        return found
    k, term, body = entered(binder, scope)
    terms = []
    for piece in body.pieces(term):
        scale = body.leading(piece.rational)
        terms.append(
            (
                times(body.forms.term(scale), piece.constant),
                times(body.forms.term(piece.rational / scale), *piece.varying),
            )
        )
    parts = [Binder("sum", k, binder.domain, each) for _, each in terms]
    values = [_compared(part, known, scope) or by_size(part, scope) for part in parts]
    linear = scope.using(*values).check(sums.linear("sum", k, binder.domain, terms))
    return _by_way_of(with_body(binder, last(symmetric(linear)), scope), left_has_value(linear))


def by_factorials(binder: Binder, scope: Scope) -> Theorem | None:
    """No entry of row n of a triangle such as Stirling's exceeds n!."""
    k, term, inner = scope.enter(binder)
    if len(calls := [call for call in calls_in(term) if k in call.free]) != 1:
        return None
    (call,), weight = calls, replace(term, calls[0], ONE)
    generic = call.definition(*call.definition.explicit)
    row, values = level(generic) or ONE, dict(zip(call.definition.parameters, call.parts, strict=True))
    general = afresh([row >= 0], scope).prove((generic >= 0) & (generic <= factorial(row)))
    bodies = weight * call, abs(weight) * substitute(factorial(row), values)
    product, bound = (Binder("sum", k, binder.domain, body) for body in bodies)
    each = inner.using(inner.check(logic.instantiate(general, values))).decide(abs(product.body) <= bound.body)
    known = scope.using(by_size(bound, scope), scope.check(logic.generalise(each, k, binder.domain)))
    return _by_way_of(with_body(binder, product, scope), known.check(series.dominated(product, bound.body)))


def _compared(binder: Binder, known: list[Binder], scope: Scope) -> Theorem | None:
    if scope.is_defined(binder):
        return scope.decide(Defined(binder))
    return first_found(attempt(test, binder, other, scope) for other in known for test in (_weighted, _dominated))


def _moved(other: Binder, binder: Binder, scope: Scope) -> tuple[Term, Scope]:
    """The terms of a convergent series in the index of another, and the scope in which they converge from its start."""
    low, k = series.first_index(binder), binder.variable
    if k in other.free:
        raise Refused("the index would capture a variable")
    if low is not series.first_index(other):
        parts = chain(scope.decide(Defined(other)), scope.check(sums.split(other, low - 1)))
        scope, tail = scope.using(right_has_value(parts)), as_binder(sides(parts)[1].parts[1])
        placed = with_ends(tail, low, oo, scope)
        scope = scope.using(_by_way_of(symmetric(placed), scope.decide(Defined(tail))))
    return body_at(other, k), scope


def _weighted(binder: Binder, other: Binder, scope: Scope) -> Theorem:
    weight, scope = _moved(other, binder, scope)
    multiplier = scope.tidy(binder.body / weight)
    product = Binder("sum", binder.variable, binder.domain, multiplier * weight)
    if binder.variable in multiplier.free:
        value = scope.check(series.weighted(scope.given, product))
    else:
        linear = scope.check(sums.linear("sum", binder.variable, binder.domain, [(multiplier, weight)]))
        value = left_has_value(linear)
    return _by_way_of(with_body(binder, product, scope), value)


def _dominated(binder: Binder, other: Binder, scope: Scope) -> Theorem:
    """By the other's terms, or by those times a bound that a hypothesis puts on something."""
    weight, scope = _moved(other, binder, scope)
    k, term, inner = scope.enter(binder, other)
    inner = inner.using(*filter(None, [attempt(_term_bound, other, k, inner)]))
    for scale in dict.fromkeys([ONE, *_stated_bounds(scope)]):
        if each := attempt(inner.decide, abs(term) <= scale * body_at(other, k)):
            linear = scope.check(sums.linear("sum", binder.variable, binder.domain, [(scale, weight)]))
            known = scope.using(left_has_value(linear), scope.check(logic.generalise(each, k, binder.domain)))
            return known.check(series.dominated(binder, scale * weight))
    raise Refused("no bound on the terms was found")


def _stated_bounds(scope: Scope) -> Iterator[Term]:
    for hypothesis in scope.given:
        for part in conjuncts(hypothesis.body) if isinstance(hypothesis, Binder) and hypothesis.is_plain else ():
            if head(part) in ("lt", "le") and part.parts[1].free <= hypothesis.free and not part.parts[1].height:
                yield part.parts[1]


def _term_bound(other: Binder, k: Term, scope: Scope) -> Theorem:
    """A series, split around one term: if none is negative, z3 then sees that this one is at most the sum."""
    whole = chain(scope.decide(Defined(other)), scope.check(sums.split(other, k)))
    start, scope = sides(whole)[1].parts[0], scope.using(whole)
    assert isinstance(start, Binder)
    rest = chain(scope.decide(Defined(start)), scope.check(sums.split(start, k - 1)))
    term, scope = sides(rest)[1].parts[1], scope.using(rest)
    assert isinstance(term, Binder)
    single = chain(scope.decide(Defined(term)), scope.check(sums.single(term)))
    return scope.using(single).decide(body_at(other, k) <= other)


def _by_way_of(equation: Theorem, value: Theorem) -> Theorem:
    """That the left side has a value, since the right side has."""
    return chain(equation, value, symmetric(equation))


TAKES = [
    HasValue(by_size, of=("series", "infinite product")),
    HasValue(by_factorials, of=("series",)),
    HasValue(by_cancelling, of=("series",)),
    HasValue(by_comparison, of=("series",)),
    HasValue(by_leibniz, of=("series",)),
]
