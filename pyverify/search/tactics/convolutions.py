"""A sum over counts with a given total, of a product of weights: the rest of the equation must solve its recursion."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import replace, substitute
from pyverify.language.terms import ONE, Binder, Lambda, Number, Op, Term, Variable
from pyverify.search.families import NUMBER, SIZE, cite
from pyverify.search.forms import factors, linear_form, times
from pyverify.search.ranges import expand
from pyverify.search.rewriting import after, binders
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation


def by_last_cell(left: Term, right: Term, scope: Scope) -> Theorem | None:
    for atom in binders(left, right):
        match atom:
            case Binder("sum", _, Op("tuples", (Variable() as k, Op("range", (Number(0), Variable() as n)))), body):
                weights, rest = linear_form(left - right, [atom])
                has_product = any(part.kind == "product" for part in binders(body))
                if weights and has_product and "indicator" in map(head, factors(body)[0]):
                    if outside := attempt(expand, atom, scope, termwise=False):
                        return after(outside, left, right, scope)
                    value = Lambda((k, n), scope.tidy(-rest / weights[atom]))
                    from pyverify.lemmas.convolutions import convolution

                    found = cite(convolution, atom, scope, f=_weight(atom, scope), r=value, k=k, n=n)
                    return after(found, left, right, scope)
    return None


def _weight(binder: Binder, scope: Scope) -> Lambda:
    """What a cell with a count contributes to the product."""
    counts, body, inner = scope.enter(binder)
    weight: Term = ONE
    for product in (atom for atom in binders(body) if atom.kind == "product"):
        cell, factor, _ = inner.enter(product)
        factor = substitute(replace(factor, counts[cell], SIZE), {cell: NUMBER})
        weight = weight / factor if product in factors(body)[1] else times(weight, factor)
    return Lambda((NUMBER, SIZE), weight)


TAKES = [Equation(by_last_cell)]
