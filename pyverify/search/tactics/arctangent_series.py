"""Arctangents of reciprocal quadratics that telescope, as atan f(k + gap) − atan f(k) for a linear f."""

from pyverify.kernel.theorem import Theorem
from pyverify.language import atan
from pyverify.language.matching import head
from pyverify.language.terms import Binder
from pyverify.search.analysis.partials import by_partials
from pyverify.search.bodies import entered
from pyverify.search.forms import total
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

GAPS = 1, 2, 3


def arctangents(binder: Binder, scope: Scope) -> Theorem | None:
    if head(binder.body) != "atan":
        return None
    k, term, body = entered(binder, scope)
    if body.degree(quadratic := 1 / body.of(term.parts[0])) != 2:
        return None
    for gap in GAPS:
        slope = gap * body.leading(quadratic)
        line = gap * (body.slope(quadratic) - slope) / 2
        if 1 + line * (line + gap * slope) == quadratic * gap * slope:
            partial = total(atan(body.forms.term(line + (1 + step) * slope)) for step in range(gap))
            return by_partials(binder, k, partial, scope)
    return None


TAKES = [ClosedForm(arctangents, of=("series",))]
