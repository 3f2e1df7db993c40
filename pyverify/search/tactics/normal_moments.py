"""The expectation of a polynomial under a normal law, or of one in the logarithm under a log-normal law.

Each central moment is integrated once, with variables for the parameters, which is much quicker than the whole.
"""

from pyverify.kernel import logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Expect, exp, log, reals
from pyverify.language.records import law_of
from pyverify.language.terms import Binder, Term
from pyverify.search.analysis.steps import combined, tidied
from pyverify.search.bodies import Body
from pyverify.search.closed_forms import closed_form
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

_DRAW, _MEAN, _SPREAD = reals("#draw #mean #spread")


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
        (body.forms.term(coefficient), _moment(centred**power, law, scope))
        for power, coefficient in enumerate(form.coefficients(body.index))
        if not coefficient.is_zero
    ]
    return tidied(combined(binder, x, multiples, scope), scope)


def _moment(power: Term, law: Term, scope: Scope) -> Theorem:
    general = Expect(power, _DRAW, law.rebuild(_MEAN, _SPREAD))
    assert isinstance(general, Binder)
    value = closed_form(general, scope.only(_SPREAD > 0))
    return scope.check(logic.instantiate(value, dict(zip((_MEAN, _SPREAD), law.parts, strict=True))))


TAKES = [ClosedForm(polynomial, of=("expectation",))]
