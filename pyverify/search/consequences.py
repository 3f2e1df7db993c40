"""Consequences of a claim's hypotheses that z3 does not draw by itself."""

from collections.abc import Iterator
from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Eq, exp, integers, stirling1, stirling2
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.records import law_of
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import canonical, conjuncts, parts_within
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term
from pyverify.lemmas.moments import other_shapes
from pyverify.search.analysis.existence import entry_bounds
from pyverify.search.data import is_datum, runs_over_data, schwarz
from pyverify.search.facts import as_lemma, instance
from pyverify.search.rewriting import chain, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.termination import terminations


def consequences(claim: Claim, scope: Scope) -> list[Theorem]:
    bounds = [*_extremes(claim, scope), *_shares(claim, scope), *_spreads(claim, scope)]
    return [*bounds, *_exponentiated(claim, scope), *_triangles(claim)]


def _triangles(claim: Claim) -> Iterator[Theorem]:
    """That the Stirling numbers have values, since a sum over partitions may turn into one of them."""
    if {"partitions", "multiplicities"} & set(map(head, parts_within(claim.formula))):
        n, k = integers("n k")
        yield from map(as_lemma, terminations(Claim(Eq(stirling1(n, k), stirling2(n, k)))))


def _extremes(claim: Claim, scope: Scope) -> Iterator[Theorem]:
    """That a sum of entries lies between their number times the least and the greatest that the hypotheses allow."""
    parts = [part for part in parts_within(claim.formula) if runs_over_data(part) and part.free <= claim.formula.free]
    for hypothesis in claim.given:
        match hypothesis:
            case Op("in", (z, Op("tuples", (size, Op("range" | "interval", (least, most)) as each)))):
                for part in parts:
                    if isinstance(part, Binder) and part.kind == "sum" and part.body is z[part.variable]:
                        bounds = [part <= size * most] if most.sort in NUMBERS else []
                        if least.sort in NUMBERS and least is not ZERO and each.name == "interval":
                            bounds.append(part > size * least)
                        provers = (partial(Scope.prove, formula=bound) for bound in bounds)
                        yield from filter(None, (attempt(scope.by_cases, size >= 1, prover) for prover in provers))


def _shares(claim: Claim, scope: Scope) -> Iterator[Theorem]:
    """That a law exists whose parameter is one share of a whole, or the sum of the other shares."""
    laws = {part for part in parts_within(claim.formula) if law_of(part) and "at" in map(head, part.walk())}
    for law in sorted(laws, key=str):
        if str(law_of(law)) in ("Bernoulli", "Binomial"):
            yield from entry_bounds(scope, law)
        for part in law.walk():
            match part:
                case Op("sub", (Binder("sum"), Op("at", (v, t)))) if part.free <= set(claim.variables):
                    yield from filter(None, [attempt(instance, other_shapes, scope, v=v, t=t)])


def _spreads(claim: Claim, scope: Scope) -> Iterator[Theorem]:
    """That (Σ y)² ≤ n Σ y², which keeps a rate positive where both the mean and the spread of data are unknown."""
    parts = [part for term in (claim.formula, *claim.given) for part in parts_within(term)]
    if {"Normal", "Gamma"} <= (laws := {str(law_of(part)) for part in parts}) or {"Normal", "InverseGamma"} <= laws:
        sums = (part for part in parts if isinstance(part, Binder) and part.kind == "sum" and is_datum(part.body))
        for each in {canonical(part): part for part in sums if part.free <= set(claim.variables)}.values():
            ones = Binder("sum", each.variable, each.domain, ONE)
            yield from filter(None, [attempt(schwarz, each, ones, scope)])


def _exponentiated(claim: Claim, scope: Scope) -> Iterator[Theorem]:
    """A bound with a logarithm in it, such as t < −log q, as one on an exponential."""
    for bound in (part for given in claim.given for part in conjuncts(given)):
        is_logarithmic = head(bound) in ("lt", "le", "gt", "ge") and "log" in map(head, exposed(bound))
        if is_logarithmic and "exp" in map(head, parts_within(claim.formula)):
            yield from filter(None, [attempt(_raised, bound, scope)])


def _raised(bound: Term, scope: Scope) -> Theorem:
    forms, powers = NormalForm(scope.holds), [exp(side) for side in bound.parts]
    plain = [forms.term(forms.of(power)) for power in powers]
    values = map(chain, (scope.decide(Defined(power)) for power in powers), map(scope.algebra, powers, plain))
    return scope.using(scope.decide(bound.rebuild(*powers)), *values).decide(bound.rebuild(*plain))
