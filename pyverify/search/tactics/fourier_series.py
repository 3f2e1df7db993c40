"""Series of sines and cosines over a power of the index, which are Bernoulli's polynomials by Hurwitz's formula."""

from itertools import product

from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne, pi
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import ZERO, Binder, Number, Term
from pyverify.search.analysis.classical_sums import tail
from pyverify.search.analysis.steps import Multiple, combined, put
from pyverify.search.analysis.waves import Wave, as_waves
from pyverify.search.bodies import Body, entered
from pyverify.search.cases import need
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import instance
from pyverify.search.rewriting import exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

TURNS = (0, 1, -1, 2)  # that may be added to a frequency, to bring it within one turn


def fourier_series(binder: Binder, scope: Scope) -> Theorem | None:
    if not any(head(part) in ("sin", "cos") and binder.variable in part.free for part in exposed(binder.body)):
        return None
    k, term, body = entered(binder, scope)
    order = body.degree(body.of(term).bottom)
    if order < 2:
        return None
    waves = as_waves(body.of(term) * body.x**order, body)
    return combined(binder, k, [_summed(wave, order, binder.domain, body, scope) for wave in waves], scope)


def _summed(wave: Wave, order: int, domain: Term, body: Body, scope: Scope) -> Multiple:
    k, term = body.variable, body.forms.term
    if not body.is_constant(wave.height) or not body.is_constant(frequency := body.slope(wave.angle)):
        raise Refused("the terms are of no known kind")
    if frequency.is_zero:
        constant = body.of(body.at(wave.term(body), ZERO))
        return term(constant), closed_form(Binder("sum", k, domain, 1 / k**order), scope)
    places = (term(sign * frequency / body.of(2 * pi) + turns) for turns, sign in product(TURNS, (1, -1)))
    if not (within := [a for a in places if scope.holds((a >= 0) & (a <= 1))]):
        raise Refused("the frequency may pass a whole turn")
    a = min(within, key=lambda a: (not scope.holds(a > 0), str(a)))  # the same for waves that need the same split
    need(Ne(term(body.of(a).top), 0), scope)
    whole = instance(axioms.hurwitz_formula, scope, s=Number(order), a=a)
    whole = put(whole, [scope.algebra(1 - Number(order), 1 - order)], scope)
    value = tail(whole, body.of(ZERO), domain.parts[0], body, scope)
    (scale,) = body.forms.opened(wave.term(body) / k**order / body_at(last(symmetric(value)), k))
    if not body.is_constant(scale):
        raise Refused("this is one of Clausen's functions")
    return term(scale), value


TAKES = [ClosedForm(fourier_series, of=("series",))]
