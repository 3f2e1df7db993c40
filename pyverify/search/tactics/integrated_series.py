"""A series with a factor 1/(k + a), as the integral of a power series that has a closed form."""

from pyverify.kernel import axioms, equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.terms import ZERO, Binder, Lambda, oo
from pyverify.search.analysis.steps import tidied, with_body
from pyverify.search.bodies import entered
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import unchecked
from pyverify.search.forms import factors, fraction
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import binders, chain, exposed, last, left_has_value, putting
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

LARGEST_SUM = 20  # in distinct parts; the search for an antiderivative of a longer one may take seconds


def by_integrating(series: Binder, scope: Scope) -> Theorem | None:
    (k, term, body), low = entered(series, scope), series.domain.parts[0]
    roots = (root for root, _ in body.roots(body.of(fraction(factors(term)[1], []))))
    starts = (body.forms.term(body.of(low) - root) for root in roots)
    if (a := next((start for start in starts if scope.holds(start > 0)), None)) is None:
        return None
    weight = body.forms.term(body.of(body.at(term, k + low) * (k + a)))
    rule = unchecked(axioms.termwise_integral, {"f": Lambda(k, weight), "a": a})
    y, integrand, inside = entered(last(rule), scope)
    summed = tidied(closed_form(binders(integrand)[0], inside.scope), inside.scope)
    if len(parts := exposed(sides(summed)[1])) > LARGEST_SUM or "gamma" in map(head, parts):
        return None
    plain = equality.under(last(rule), y, putting(summed)(integrand, inside.scope))
    value = chain(plain, closed_form(last(plain), scope))
    known = scope.using(left_has_value(value))
    moved = scope.check(sums.shift(series, -low))
    moved = chain(moved, with_ends(last(moved), ZERO, oo, scope))
    return chain(moved, with_body(last(moved), last(symmetric(rule)), scope), known.settle(rule), value)


TAKES = [ClosedForm(by_integrating, of=("series",))]
