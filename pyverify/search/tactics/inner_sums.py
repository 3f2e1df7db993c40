"""Replace a definite sum in the body of a binder by the closed form that its recurrence suggests."""

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import equality, sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import Binder, Term, Variable
from pyverify.search.finite import interior, partial_product
from pyverify.search.forms import total
from pyverify.search.ranges import common_range
from pyverify.search.recurrences import levels_of, parameters
from pyverify.search.rewriting import binders, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.summands import Summand
from pyverify.search.tactic import Rewrite, shape


def inner_sum(binder: Term, scope: Scope) -> Theorem:
    assert isinstance(binder, Binder)
    variable, body, inner = scope.enter(binder)
    for atom in binders(body):
        for n in parameters([atom]) if shape(atom) == "finite sum" else ():
            value = attempt(_solved, atom, n, inner)
            if value is not None and (found := attempt(inner.equal, atom, value)):
                return equality.under(binder, variable, putting(found)(body, inner))
    raise Refused("no inner sum has a closed form")


def _solved(binder: Binder, n: Variable, scope: Scope) -> Term:
    """What the sum is if its recurrence is S(n) = c(n) S(n − 1), starting where the range has three terms."""
    index, levels, (low, high) = scope.fresh(binder.variable, binder), levels_of(binder, n, 1, 1), sums.ends(binder)
    start = scope.tidy(n + 2 - (high - low))
    if n in start.free or n not in binder.body.free:
        raise Refused("the range does not grow with the variable")
    later = scope.assuming(n > start)
    summand = Summand(body_at(binder, index), index, interior(index, *common_range(levels, scope), later))
    solution = summand.solve([body_at(level, index) for level in levels])
    if solution is None or len(solution.weights) != 2:
        raise Refused("no recurrence of the first order was found")
    first = substitute(total(body_at(binder, low + step) for step in range(3)), {n: start})
    forms = NormalForm(later.holds)
    forms.of(body_at(binder, low))  # so that the value is written with Gamma functions that have values
    return forms.term(forms.of(first * partial_product(summand.forms.term(-solution.weights[1]), n, start + 1, later)))


TAKES = [
    Rewrite(
        inner_sum, of=("finite sum", "finite product", "sum over a set", "series", "integral", "expectation", "limit")
    )
]
