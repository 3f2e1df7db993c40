"""Series with a central binomial coefficient below the line, through Gauss's function."""

from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Number
from pyverify.search.analysis.classical_sums import tail
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import HIGHEST_POWER, Body
from pyverify.search.facts import instance
from pyverify.search.rewriting import last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm
from pyverify.search.vectors import as_vectors, combination


def as_values(series: Binder, scope: Scope) -> Theorem | None:
    """A series of polynomial multiples of xᵏ/binomial(2k, k), or the like, as values of 2F1 that are elementary."""
    (k, term, inner), low = scope.enter(series), series.domain.parts[0]
    if not isinstance(low, Number) or not inner.is_defined(term):
        return None
    body = Body(k, inner)
    if not body.is_rational(ratio := body.term_ratio(term)) or ratio.is_zero:
        return None
    roots = [(low.value - root.constant, order) for root, order in body.roots(ratio) if root.constant is not None]
    wholes = [start for start, order in roots if order > 0 and start.denominator == 1]
    halves = [start for start, order in roots if order < 0 and start.denominator == 2]
    if not wholes or not halves or body.degree(ratio) or body.leading(ratio) == 1:
        return None
    shared = {
        "q": Number(max(int(min(wholes)), 1)),
        "r": Number(max(halves)),
        "x": body.forms.term(body.leading(ratio)),
    }
    known = [instance(axioms.series_of_2f1, scope, p=Number(p + 1), **shared) for p in range(HIGHEST_POWER + 1)]
    terms = [body_at(last(symmetric(each)), k - low) for each in known]
    body.forms.vanishes(term - terms[0])  # lets the normal form relate Γ(2k) to Γ(k + 1/2)
    factors = [body.of(each) / body.of(terms[0]) for each in (term, *terms)]
    target, *rows = as_vectors(factors, lambda atom: k in body.forms.atoms[atom].term.free)
    if not (weights := combination(target, rows)):
        return None
    values = {place: tail(known[place], -body.of(low), low, body, scope) for place in weights}
    return combined(series, k, [(body.forms.term(weights[place]), values[place]) for place in weights], scope)


TAKES = [ClosedForm(as_values, of=("series",))]
