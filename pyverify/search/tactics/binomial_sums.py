"""Finite sums that the binomial theorem or Vandermonde's identity gives, with any polynomial for a weight.

The ratio of successive terms shows which, and at what parameters. Induction would find the same, but far more slowly.
"""

from collections.abc import Iterator
from math import factorial

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.claims import Axiom
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, by_name, replace, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Number, Term
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.facts import instance
from pyverify.search.finite import is_short, narrowed
from pyverify.search.forms import is_whole_number
from pyverify.search.gosper import gosper_form, shifted
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import as_binder, binders, chain, combining, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

_FACTORIALS = frozenset({"binomial", "factorial", "gamma", "beta", "rf", "ff"})

Form = RationalFunction


def classical(binder: Binder, scope: Scope) -> Theorem | None:
    low, high = sums.ends(binder)
    moving = {head(part) for part in exposed(binder.body) if binder.variable in part.free}
    if moving.isdisjoint(_FACTORIALS) or binder.body.height or not high.free <= binder.body.free:
        return None
    if is_short(binder, scope) or not scope.is_defined(binder):
        return None
    k, term, inner = scope.enter(binder)
    body = Body(k, inner.assuming(k < high))
    axiom, parameters, start = _recognised(body.term_ratio(term), body.of(low), body.of(high), body)
    values = {name: body.forms.term(form) for name, form in parameters.items()}
    need((low - 1 <= high) & (values["n"] >= 0), scope)

    first, final = (body.forms.term(body.of(end) - start) for end in (low, high))
    moved = None if start.is_zero else scope.check(sums.shift(binder, body.forms.term(-start)))
    ranged = with_ends(last(moved) if moved else binder, first, final, scope)
    plain = as_binder(substitute(axiom.claim.sides[0], by_name(axiom.claim.variables, {**values, "m": ZERO})))
    term, like = body_at(binder, k), body_at(plain, body.forms.term(body.x - start))
    if not body.is_rational(body.of(term) / body.of(like)):
        body.forms.vanishes(term - like)  # lets the normal form relate Γ(2k) to Γ(k + 1/2)
    weight = (body.of(term) / body.of(like)).at(body.index, body.x + start)
    if not body.is_rational(weight) or body.index in weight.bottom.atoms:
        return None
    constants = dict(_in_falling_factorials(weight, body))
    if not all(map(scope.is_defined, constants.values())):
        return None
    multiples = [
        (constant, _between(_instance(axiom, {**values, "m": m}, scope), first, final, scope))
        for m, constant in constants.items()
    ]
    value = chain(ranged, combined(last(ranged), k, multiples, scope))
    return chain(moved, value) if moved else value


def _recognised(ratio: Form, low: Form, high: Form, body: Body) -> tuple[Axiom, dict[str, Form], Form]:
    """The theorem whose terms have this ratio but for a polynomial, its parameters, and the index of its first term."""
    if not body.is_rational(ratio) or not (split := gosper_form(ratio, body.index)):
        raise Refused("the terms are not hypergeometric")
    above, below, _ = split
    stops = [root for root, _ in body.roots(above) if is_whole_number(root - high)]
    starts = [root + 1 for root, _ in body.roots(below) if is_whole_number(root - low)]
    if not stops or not starts:
        raise Refused("the terms do not vanish beyond the ends")
    stop, start = min(stops, key=lambda each: each.offset), max(starts, key=lambda each: each.offset)
    rest = above / below * (body.x + 1 - start) / (stop - body.x)
    # Terms that vanish inside the range do so by the polynomial.
    start, stop = min(start, low, key=lambda each: each.offset), max(stop, high, key=lambda each: each.offset)
    if body.is_constant(rest) and rest != -1:  # at −1 the sum telescopes
        sign = -1 if rest.bottom.offset < 0 else 1  # so that 1 − p stays as it was written
        return axioms.binomial_theorem, {"n": stop - start, "x": sign * rest.top, "y": sign * rest.bottom}, start
    zero, pole = body.root(rest.top), body.root(rest.bottom)
    if zero is None or pole is None or body.leading(rest) != -1:
        raise Refused("no classical sum fits")
    return axioms.vandermonde_sum, {"n": stop - start, "p": start - zero, "q": pole + 1 - stop}, start


def _in_falling_factorials(polynomial: Form, body: Body) -> Iterator[tuple[Term, Term]]:
    """Newton's formula: each m, with the coefficient of ff(k, m)."""
    for m in range(body.degree(polynomial) + 1):
        if not (first := polynomial.at(body.index, 0)).is_zero:
            yield Number(m), body.forms.term(first / factorial(m))
        polynomial = shifted(polynomial, body.index) - polynomial


def _instance(axiom: Axiom, values: dict[str, Term], scope: Scope) -> Theorem:
    if not scope.is_defined(substitute(axiom.claim.sides[1], by_name(axiom.claim.variables, values))):
        need(values["n"] >= values["m"], scope)
    return instance(axiom, scope, **values)


def _between(known: Theorem, low: Term, high: Term, scope: Scope) -> Theorem:
    """From the value of a sum, that of its terms from `low` to `high`."""
    whole = last(symmetric(known))
    if sums.ends(whole) == (low, high):
        return known
    parts = narrowed(whole, low, high, scope)
    (middle,) = binders(sides(parts)[1])
    value = sides(known)[1] - replace(sides(parts)[1], middle, ZERO)
    return combining(middle, value, [(ONE, known), (-ONE, parts)], scope)


TAKES = [ClosedForm(classical, of=("finite sum",))]
