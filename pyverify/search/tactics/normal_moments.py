"""Normal laws: the expectation of a polynomial (in the logarithm, under a log-normal law), and Gauss's integral.

Each moment is integrated once in a process, with variables for the parameters, which is much quicker than the whole.
"""

from pyverify.kernel import equality, expectations, logic
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Expect, Normal, exp, log, reals
from pyverify.language.matching import head
from pyverify.language.records import law_of
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Term, oo
from pyverify.search.analysis.steps import combined, tidied
from pyverify.search.bodies import Body, entered
from pyverify.search.closed_forms import closed_form
from pyverify.search.rewriting import as_binder, chain, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

_DRAW, _MEAN, _SPREAD = reals("#draw #mean #spread")

_known: dict[Binder, Theorem] = {}


def polynomial(binder: Binder, scope: Scope) -> Theorem | None:
    law = binder.domain
    if (name := str(law_of(law))) not in ("Normal", "LogNormal") or law.parts[0] is _MEAN:
        return None
    (x, term, inner), is_normal = scope.enter(binder), name == "Normal"
    z = inner.fresh(x)
    body, drawn = Body(z, scope), law.parts[0] + z
    form = body.of(Body(x, inner).at(term, drawn if is_normal else exp(drawn)))
    if not body.is_rational(form) or body.index in form.bottom.atoms:
        raise Refused("not a polynomial")
    centred = (_DRAW if is_normal else log(_DRAW)) - _MEAN
    multiples = [
        (body.forms.term(coefficient / form.bottom), _moment(centred**power if power else ONE, law, scope))
        for power, coefficient in enumerate(form.coefficients(body.index))
        if not coefficient.is_zero
    ]
    return tidied(combined(binder, x, multiples, scope), scope)


def _moment(power: Term, law: Term, scope: Scope) -> Theorem:
    if power is ONE:
        return scope.check(expectations.certain(_DRAW, law))
    if (general := as_binder(Expect(power, _DRAW, law.rebuild(_MEAN, _SPREAD)))) not in _known:
        _known[general] = closed_form(general, scope.only(_SPREAD > 0))
    return scope.check(logic.instantiate(_known[general], dict(zip((_MEAN, _SPREAD), law.parts, strict=True))))


def gaussian(binder: Binder, scope: Scope) -> Theorem | None:
    """A constant times exp(b x − a x²), over the whole line, is a multiple of a normal density."""
    if binder.domain.parts != (-oo, oo) or "exp" not in map(head, binder.body.walk()):
        return None
    x, term, body = entered(binder, scope)
    slope = body.log_slope(term)
    if not body.is_constant(bend := body.slope(slope)) or not body.is_rational(slope) or not body.shows("lt", bend):
        return None
    mean = body.forms.term(-slope.at(body.index, 0) / bend)
    certain = scope.check(expectations.certain(x, Normal(mean, variance=body.forms.term(-1 / bend))))
    total = chain(symmetric(scope.check(equality.unfold(last(symmetric(certain))))), certain)
    return combined(binder, x, [(body.at(term / body_at(last(symmetric(total)), x), mean), total)], scope)


TAKES = [ClosedForm(polynomial, of=("expectation",)), ClosedForm(gaussian, of=("integral",))]
