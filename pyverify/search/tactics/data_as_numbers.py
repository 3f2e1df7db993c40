"""Where a finite sum only has data for parameters, as in Σ binomial(m, c) x₁^c x₂^(m−c), prove it for any numbers.

Of two sums of data whose ranges differ by one term, the longer first gives up that term.
"""

from collections.abc import Iterator
from itertools import permutations

from pyverify.kernel import logic, sums
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import alike, body_at, canonical, replace
from pyverify.language.terms import Binder, Term, Variable
from pyverify.search.cases import hypotheses
from pyverify.search.data import is_datum, runs_over_data
from pyverify.search.ranges import offset
from pyverify.search.rewriting import after, binders
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation, shape


def for_any_numbers(left: Term, right: Term, scope: Scope) -> Theorem | None:
    others = [atom for atom in binders(left, right) if not runs_over_data(atom)]
    if not others or any(shape(atom) != "finite sum" for atom in others):
        return None
    formula = Eq(left, right)
    data = list({canonical(part): part for part in _data(formula, frozenset())}.values())
    for longer, shorter in permutations([part for part in data if isinstance(part, Binder) and part.kind == "sum"], 2):
        (_, high), (_, end) = sums.ends(longer), sums.ends(shorter)
        if offset(high, end, scope) == 1 and alike(longer.rebuild(shorter.domain, longer.body), shorter):
            return after(scope.light.same(longer, shorter + body_at(longer, high)), left, right, scope)
    values = {scope.fresh(Variable(f"#datum {at}", part.sort), formula): part for at, part in enumerate(data)}
    given = [each for each in hypotheses(scope) if all(variable.sort in NUMBERS for variable in each.free)]
    for variable, part in values.items():
        formula = replace(formula, part, variable)
        given += [test for test in (variable > 0, variable >= 0) if scope.holds(test.rebuild(part, test.parts[1]))][:1]
    if not values or any(variable.sort not in NUMBERS for variable in formula.free):
        return None
    return scope.check(logic.instantiate(scope.only(*given).prove(formula), values))


def _data(term: Term, bound: frozenset[Variable]) -> Iterator[Term]:
    """The outermost entries, and sums of them, that hold no bound variable."""
    if (is_datum(term) or runs_over_data(term)) and bound.isdisjoint(term.free):
        yield term
    else:
        for part in term.parts:
            yield from _data(part, bound | {term.variable} if isinstance(term, Binder) else bound)


TAKES = [Equation(for_any_numbers)]
