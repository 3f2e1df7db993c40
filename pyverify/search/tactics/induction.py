"""Identities with finite sums and products, by recurrences and induction.

Each sum or product in the claim gets a recurrence in a whole number n: by taking off end terms if its body has no n,
and by Zeilberger's algorithm if it has. The recurrences reduce the claim at n to the claim at n − 1, n − 2, ...
Wherever that fails (small n, a vanishing coefficient) the case is split off and proved by itself.
"""

from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, ZERO, Term, Variable
from pyverify.search.cases import hypotheses, need, slacks, with_cases
from pyverify.search.gosper import shifted
from pyverify.search.inducting import earlier_case
from pyverify.search.ranges import is_finite_identity
from pyverify.search.recurrences import coefficient, levels_of, parameters, recurrence
from pyverify.search.rewriting import anew, binders, combining, in_turn, via
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation


def by_induction(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
    inductions = (partial(_on, left, right, n) for n in parameters(binders(left, right)))
    return first_found(attempt(with_cases, induction, partial(anew, left, right), scope) for induction in inductions)


def _on(left: Term, right: Term, n: Variable, scope: Scope) -> Theorem:
    ring = scope.search.ring
    (atom,) = ring.of(n).atoms
    rising = (slack for slack in slacks(scope) if (ring.of(slack) - shifted(ring.of(slack), atom, -1)).offset > 0)
    if (measure := next(rising, None)) is None:
        for low, high in map(sums.ends, binders(left, right)):
            need(low <= high, scope)
        raise Refused("the variable has no lower bound")
    given, formula = hypotheses(scope), Eq(left, right)
    inner = scope.only(*given)
    hypothesis = logic.induction_hypothesis(given, formula, [n], measure)
    directly = partial(Scope.prove, formula=formula)

    def exceptional(case: Scope) -> Theorem:
        """Where the recurrence divides by zero and that fixes no value, step over n − 1."""
        return attempt(directly, case) or with_cases(partial(_step, formula, n, 2, hypothesis), directly, case)

    step = with_cases(partial(_step, formula, n, 1, hypothesis), exceptional, inner)
    return scope.check(logic.induction(given, [n], step, inner.decide(measure >= 0)))


def _step(formula: Term, n: Variable, stride: int, hypothesis: Term, scope: Scope) -> Theorem:
    """The formula at n, from the induction's hypothesis at n − stride, n − 2·stride, ..."""
    left, right = formula.parts
    earlier = [earlier_case(hypothesis, scope, n - stride)]
    atoms = [atom for atom in binders(left, right) if n in atom.free]
    found = [recurrence(atom, n, stride, scope) for atom in atoms]
    main = max(found, key=lambda each: (len(each.levels), n in each.levels[0].body.free))
    order, level = len(main.levels) - 1, n - stride
    for _ in range(1, order):
        earlier.append(earlier_case(hypothesis, scope, level := level - stride))
    for steps in range(1, order):  # bring every sum down to the levels that the longest recurrence reaches
        found += [
            recurrence(levels_of(each.levels[0], n, stride, steps)[-1], n, stride, scope)
            for each in found[: len(atoms)]
            if steps + len(each.levels) - 1 <= order
        ]

    def lowered(term: Term) -> Theorem:
        return in_turn(term, (each.equation for each in found), scope)

    forms = NormalForm(scope.holds)
    gap, *gaps = (forms.of(sides(lowered(a - b))[1]) for a, b in [(left, right), *map(sides, earlier)])
    weights = []
    for before, binder in zip(gaps, main.levels[1:], strict=True):
        (atom,) = forms.of(binder).atoms
        if atom not in before.atoms:
            raise Refused("the sum does not matter to the claim")
        weights.append(coefficient(_weight(gap, atom) / _weight(before, atom), forms, scope))

    def by_recurrences(one: Term, other: Term, scope: Scope) -> Theorem:
        return via(one, other, scope, (lowered(one), lowered(other)), _without_cancelled)

    return combining(left, right, list(zip(weights, earlier, strict=True)), scope, by_recurrences)


def _weight(form: RationalFunction, atom: int) -> RationalFunction:
    """The coefficient of the atom's highest power, or of its lowest if it is a divisor."""
    if atom not in form.atoms:
        return form * 0
    end = 0 if atom in form.bottom.atoms else -1
    top, bottom = ([c for c in side.coefficients(atom) if not c.is_zero][end] for side in (form.top, form.bottom))
    return top / bottom


def _without_cancelled(left: Term, right: Term, scope: Scope) -> Theorem:
    """Search on, without the sums and products that cancel."""
    if found := attempt(scope.algebra, left, right):
        return found
    forms, gap = NormalForm(scope.holds), left - right
    for atom in binders(gap):
        if forms.of(atom).atoms.isdisjoint(forms.of(left - right).atoms):
            gap = replace(gap, atom, ONE)
    return combining(left, right, [(ONE, scope.same(gap, ZERO))], scope)


TAKES = [Equation(by_induction)]
