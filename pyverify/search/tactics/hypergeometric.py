"""Hypergeometric functions: by the relations of Gauss's function, or else as their series."""

from fractions import Fraction
from functools import partial

from pyverify.kernel import axioms
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, replace
from pyverify.language.terms import ONE, ZERO, Binder, Term
from pyverify.search.analysis.classical_sums import tail
from pyverify.search.analysis.contiguous import Relations, values_in
from pyverify.search.analysis.steps import combined, tidied
from pyverify.search.bodies import entered
from pyverify.search.cases import with_cases
from pyverify.search.facts import instance
from pyverify.search.forms import is_whole_number, total
from pyverify.search.rewriting import after, anew, chain, combining, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm, Equation, Rewrite

_KUMMER = (-1, Fraction(1, 2))
_SERIES = {head(axiom.claim.sides[1]): axiom for axiom in axioms.LISTED if axiom.id.startswith("series-of-")}


def _without_values(term: Term, scope: Scope) -> Theorem:
    """A term that is linear in values of 2F1, as one that has none."""
    relations = Relations(scope)
    equations = relations.cancelling(term)
    equations.append((ONE, turned := relations.respelled(term)))
    rest = sides(turned)[1] - total(weight * (sides(each)[0] - sides(each)[1]) for weight, each in equations[:-1])
    for value in values_in(rest):
        rest = replace(rest, value, ZERO)
    return tidied(combining(term, rest, equations, scope), scope)


def by_relations(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if all(ZERO in value.parts for value in values_in(left, right)) or not scope.is_defined(left - right):
        return None

    def related(case: Scope) -> Theorem:
        found = _without_values(left - right, case)
        return combining(left, right, [(ONE, chain(found, case.equal(sides(found)[1], ZERO)))], case)

    return with_cases(related, partial(anew, left, right), scope)


def known_value(value: Term, scope: Scope) -> Theorem | None:
    return None if ZERO in value.parts else _without_values(value, scope)


def by_kummer(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """Turn a value of 1F1 to face another, or so that its series has no rising factorial left in it."""
    values, ring = [part for part in exposed(left, right) if head(part) == "hyp1f1"], scope.search.ring
    for value in values:
        p, r, x = value.parts
        is_faced = any(ring.of(x + other.parts[2]).is_zero for other in values if not ring.of(x).is_zero)
        size = ring.of(p).constant or 0
        if is_faced or (size > 0 and size % 1 == 0 and not ring.is_whole(ring.of(r))):
            return after(instance(axioms.kummer_transformation, scope, p=p, r=r, x=x), left, right, scope)
    return None


def as_series(value: Term, scope: Scope) -> Theorem:
    axiom = _SERIES[head(value)]
    names = map(str, axiom.claim.sides[1].parts)
    return symmetric(instance(axiom, scope, **dict(zip(names, value.parts, strict=True))))


def by_series(left: Term, right: Term, scope: Scope) -> Theorem | None:
    value = next((part for part in exposed(left, right) if head(part) in _SERIES), None)
    return None if value is None else after(as_series(value, scope), left, right, scope)


def as_gauss(series: Binder, scope: Scope) -> Theorem | None:
    """A series of Gauss's kind at −1 or 1/2, where Kummer's theorem may give its value."""
    k, term, body = entered(series, scope)
    if not body.is_rational(ratio := body.term_ratio(term)) or ratio.is_zero or body.leading(ratio) not in _KUMMER:
        return None
    above, below = ([-root for root, order in body.roots(ratio) for _ in range(sign * order)] for sign in (1, -1))
    wholes = sorted(filter(is_whole_number, below), key=lambda each: each.offset)
    if len(above) != 2 or len(below) != 2 or not wholes:
        return None
    offset = below.pop(below.index(wholes[0])) - 1
    forms = [*(each - offset for each in (*above, *below)), body.leading(ratio)]
    whole = instance(axioms.series_of_2f1, scope, **dict(zip("pqrx", map(body.forms.term, forms), strict=True)))
    value = tail(chain(whole, _without_values(sides(whole)[1], scope)), offset, series.domain.parts[0], body, scope)
    (scale,) = body.forms.opened(term / body_at(last(symmetric(value)), k))
    return combined(series, k, [(body.forms.term(scale), value)], scope) if body.is_constant(scale) else None


TAKES = [
    Rewrite(known_value, of=("hyp2f1",)),
    Equation(by_relations),
    Equation(by_kummer),
    Equation(by_series),
    ClosedForm(as_gauss, of=("series",)),
]
