"""Equations between inverse functions, by applying what they invert.

Angles that are less than 2π apart are equal if the cosine of their difference is 1. Logarithms are equal if the
exponential of their difference is 1. Roots of one sign are equal if their squares are.
"""

from collections.abc import Callable, Iterator
from math import lcm

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.algebra.ring import Kind
from pyverify.kernel import logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, exp, log
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.terms import ONE, Term, Variable
from pyverify.search.analysis.angles import no_angle
from pyverify.search.needs import is_elementary
from pyverify.search.order.goals import Positive
from pyverify.search.order.samples import signs
from pyverify.search.rewriting import binders, combining, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation

_ANGLES = ("asin", "acos", "atan")
_X = Variable("x", Sort.REAL)


def by_undoing(left: Term, right: Term, scope: Scope) -> Theorem | None:
    parts = exposed(left, right)
    has_root = any(head(part) == "pow" and part.parts[1].sort is Sort.REAL and not part.parts[1].free for part in parts)
    heads = set(map(head, parts))
    if not (has_root or is_elementary(left - right)) or heads.isdisjoint({*_ANGLES, "log", "sqrt", "pow", "abs"}):
        return None
    if binders(left, right) or not scope.is_defined(left - right):
        return None
    forms = NormalForm(scope.holds)
    gap = forms.of(left - right)
    ways = ((_ANGLES, no_angle), (("log",), _no_logarithm))

    def by_factor(factor: RationalFunction, show: Callable[[Term, Scope], Theorem]) -> Theorem:
        return combining(left, right, [(forms.term(gap / factor), show(forms.term(factor), scope))], scope)

    found = (attempt(by_factor, factor, show) for names, show in ways for factor in _linear_factors(gap, names, forms))
    return first_found(found) or (_by_squares(left, right, scope) if has_root or "sqrt" in heads else None)


def _linear_factors(gap: RationalFunction, names: tuple[str, ...], forms: NormalForm) -> Iterator[RationalFunction]:
    """The factors in which these functions have whole coefficients, once denominators are cleared."""
    for factor, power in gap.factors()[1]:
        slopes = [factor.coefficients(atom)[1:] for atom in factor.atoms if head(forms.atoms[atom].term) in names]
        if power > 0 and slopes and all(len(slope) == 1 for slope in slopes):
            ratios = [(slope / slopes[0][0]).constant for (slope,) in slopes]
            if all(ratios):
                yield factor / slopes[0][0] * lcm(*(ratio.denominator for ratio in ratios if ratio))


def _no_logarithm(logarithm: Term, scope: Scope) -> Theorem:
    is_one = scope.algebra(exp(logarithm), ONE)
    undone = scope.check(logic.instantiate(logic.algebra([], log(exp(_X)), _X), {_X: logarithm}))
    return scope.using(is_one, undone).decide(Eq(logarithm, 0))


def _by_squares(left: Term, right: Term, scope: Scope, rounds: int = 2) -> Theorem:
    squares = attempt(scope.algebra, left**2, right**2) or _with_root_alone(left**2, right**2, scope, rounds - 1)
    if not (alike := first_found(attempt(_signs, left, right, sign, scope) for sign in (1, -1))):
        raise Refused("the signs may differ")
    a, b = Variable("a", Sort.REAL), Variable("b", Sort.REAL)
    general = logic.decide([Eq(a**2, b**2), ((a >= 0) & (b >= 0)) | ((a <= 0) & (b <= 0))], Eq(a, b))
    return scope.using(squares, *alike).check(logic.instantiate(general, {a: left, b: right}))


def _with_root_alone(left: Term, right: Term, scope: Scope, rounds: int) -> Theorem:
    """Where squaring leaves two terms with roots, put one on each side and square again."""
    goal = Positive(left - right, False, scope)
    roots = {atom for atom in goal.form.atoms if goal.forms.atoms[atom].kind is Kind.ROOT}
    if not rounds or len(groups := goal.groups(goal.form, roots)) != 2 or signs(goal.term, scope) != {0}:
        raise Refused("the squares differ")
    found = _by_squares(goal.forms.term(groups[0]), goal.forms.term(-groups[1]), scope, rounds)
    return combining(left, right, [(ONE, found)], scope)


def _signs(left: Term, right: Term, sign: int, scope: Scope) -> list[Theorem]:
    return [scope.light.prove(side >= 0 if sign > 0 else side <= 0) for side in (left, right)]


TAKES = [Equation(by_undoing)]
