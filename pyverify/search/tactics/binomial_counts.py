"""An expectation under a binomial or a beta-binomial law, from its factorial moments or its generating function."""

from flint import fmpz

from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import BetaBinomial, Binomial
from pyverify.language.records import law_of
from pyverify.language.terms import ZERO, Binder, Number
from pyverify.lemmas.moments import beta_binomial_moments, binomial_moments, binomial_powers
from pyverify.search.analysis import draws
from pyverify.search.analysis.steps import combined, tidied
from pyverify.search.bodies import Body
from pyverify.search.facts import instance, is_available
from pyverify.search.forms import factors
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def binomial(binder: Binder, scope: Scope) -> Theorem | None:
    if law_of(binder.domain) not in (Binomial, BetaBinomial) or not is_available(beta_binomial_moments):
        return None
    return tidied(draws.by_linearity(binder, scope, _of_power), scope)


def _of_power(binder: Binder, scope: Scope) -> Theorem:
    (k, term, inner), law = scope.enter(binder), binder.domain
    body, values = Body(k, inner), dict(zip("npq", law.parts, strict=False))
    if all(factor is k for factor in factors(term)[0]):
        degree, lemma = len(factors(term)[0]), binomial_moments if law_of(law) is Binomial else beta_binomial_moments
        moments = {m: instance(lemma, scope, m=Number(m), **values) for m in range(1, degree + 1)}
        return combined(binder, k, [(Number(int(fmpz.stirling_s2(degree, m))), moments[m]) for m in moments], scope)
    ratio = body.term_ratio(term)
    if law_of(law) is not Binomial or not body.is_constant(ratio):
        raise Refused("neither a power of the count nor a geometric term")
    powers = instance(binomial_powers, scope, x=body.forms.term(ratio), **values)
    return combined(binder, k, [(body.at(term, ZERO), powers)], scope)


TAKES = [ClosedForm(binomial, of=("expectation",))]
