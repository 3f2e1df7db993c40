"""Series of a harmonic number times a rational function: Euler's formula takes a multiple pole, one at a time."""

from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import harmonic
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Number
from pyverify.search.analysis.classical_sums import tail
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import entered
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import instance
from pyverify.search.forms import is_whole_number, linear_root
from pyverify.search.rewriting import last
from pyverify.search.scope import Scope
from pyverify.search.summands import has_harmonic_factor
from pyverify.search.tactic import ClosedForm


def euler_sum(binder: Binder, scope: Scope) -> Theorem | None:
    if not has_harmonic_factor(binder):
        return None
    k, term, body = entered(binder, scope)
    harmonic_number, form = body.of(harmonic(k)), body.of(term)  # in this order, so that ψ(k) is written by it
    if set(atoms := body.varying_atoms(form)) != harmonic_number.atoms or linear_root(form, *atoms) is None:
        return None
    for residue, root, order in body.partial_fractions(form.coefficients(*atoms)[1] / form.bottom)[0]:
        if order > 1 and is_whole_number(root):
            value = instance(axioms.euler_sum, scope, m=Number(order))
            value = tail(value, -root, binder.domain.parts[0], body, scope)
            multiples = [(body.forms.term(residue), value)]
            if not (rest := form - residue * body.of(body_at(last(symmetric(value)), k))).is_zero:
                multiples.append((ONE, closed_form(Binder("sum", k, binder.domain, body.forms.term(rest)), scope)))
            return combined(binder, k, multiples, scope)
    return None


TAKES = [ClosedForm(euler_sum, of=("series",))]
