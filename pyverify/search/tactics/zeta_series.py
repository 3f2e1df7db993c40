"""Power series whose coefficients are values of the zeta function, all of them or every second one."""

from fractions import Fraction

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import zeta
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Number, Term
from pyverify.search.analysis.classical_sums import tail
from pyverify.search.analysis.sections import in_steps, signed_root
from pyverify.search.analysis.steps import combined, require_divisors
from pyverify.search.bodies import Body, entered
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import instance
from pyverify.search.rewriting import exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def zeta_series(binder: Binder, scope: Scope) -> Theorem | None:
    calls = [part for part in exposed(binder.body) if head(part) in ("zeta", "hurwitz")]
    if not any(binder.variable in call.parts[0].free for call in calls):
        return None
    k, term, body = entered(binder, scope)
    order, start = (*_varying_call(term, k).parts, ONE)[:2]
    for a in start, body.forms.term(body.of(start) + 1):  # ζ(k) − 1 is ζ(k, 2)
        weight = term / zeta(order, a)
        if body.is_rational(ratio := body.term_ratio(weight)):
            value, offset = _taylor(ratio, body.of(order), a, body, scope)
            value = tail(value, offset, binder.domain.parts[0], body, scope)
            scale = body.forms.term(body.of(term) / body.of(body_at(last(symmetric(value)), k)))
            require_divisors([scale], k, scope)
            return combined(binder, k, [(scale, value)], scope)
    if len(pieces := body.pieces(term)) == 1:
        return None
    apart = (Binder("sum", k, binder.domain, body.term(piece)) for piece in pieces)
    return combined(binder, k, [(ONE, closed_form(each, scope)) for each in apart], scope)


def _varying_call(term: Term, k: Term) -> Term:
    return next(part for part in exposed(term) if head(part) in ("zeta", "hurwitz") and k in part.parts[0].free)


def _taylor(
    ratio: RationalFunction, order: RationalFunction, a: Term, body: Body, scope: Scope
) -> tuple[Theorem, RationalFunction]:
    """The series whose coefficients have this ratio, and the offset of its index."""
    power, step = body.leading(ratio), body.slope(order)
    axiom, lag = (axioms.digamma_taylor, 1) if ratio == power else (axioms.log_gamma_taylor, 0)
    if step == 1 and ratio not in (power, power * order / (order + 1)):
        if (place := body.root(order * power / ratio)) is None:  # the index of the factorial, plus 1, is 0 there
            raise Refused("no classical series fits")
        s = body.forms.term(order - body.x + place + 1)
        return instance(axioms.hurwitz_taylor, scope, s=s, a=a, x=body.forms.term(power)), -place - 1
    if step == 1:
        return instance(axiom, scope, a=a, x=body.forms.term(power)), order - body.x
    if step != 2:
        raise Refused("no classical series fits")
    (_, x), odd = signed_root(power, 2, body), int(order.offset) % 2
    weights = Number(Fraction(1, 2)), Number(Fraction(1, 2) * (-1) ** (odd + lag))
    both = [(weight, instance(axiom, scope, a=a, x=each)) for weight, each in zip(weights, (x, -x), strict=True)]
    return in_steps(both, 2, scope), (order - 2 - odd) / 2 - body.x


TAKES = [ClosedForm(zeta_series, of=("series",))]
