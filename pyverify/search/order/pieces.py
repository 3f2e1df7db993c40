"""Take an inequality apart where it changes its formula: at a kink, or where a factor vanishes."""

from collections.abc import Iterator

from pyverify.algebra.normal_form import branches
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import Number, Op, Term, Variable
from pyverify.search.order.goals import Positive
from pyverify.search.order.samples import sign_of
from pyverify.search.rewriting import exposed, putting
from pyverify.search.scope import Scope
from pyverify.search.simplify import ARITHMETIC


def is_rational(term: Term, *atoms: Term) -> bool:
    """Whether a term or a comparison is a rational function of variables, constants and these atoms."""
    return all(
        isinstance(part, Number | Variable)
        or part.sort is Sort.TRUTH
        or not part.free
        or part in atoms
        or (head(part) in ARITHMETIC and (head(part) != "pow" or _is_whole_number(part.parts[1])))
        for part in term.walk()
    )


def _is_whole_number(term: Term) -> bool:
    return term.sort is Sort.INTEGER and not term.free


def by_branches(goal: Positive) -> Theorem | None:
    """Remove one absolute value, minimum, maximum or `If`: the simplest."""
    kinked = [part for part in exposed(goal.term) if isinstance(part, Op) and len(branches(part)) == 2]
    if not kinked:
        return None
    kink = min(kinked, key=lambda part: (not is_rational(branches(part)[0][0]), len(list(part.walk()))))
    (condition, _), _ = both = branches(kink)
    scope = goal.scope
    # A condition that z3 cannot read is of no use as a hypothesis. Do without it, or show that there is one case.
    is_idle = not is_rational(condition) and all(goal.of(replace(goal.term, kink, v)).is_likely for _, v in both)
    if not (is_idle or is_rational(condition)) and head(condition) in ("le", "ge"):
        left, right = condition.parts
        if sign := sign_of(left - right, scope):
            scope = scope.using(scope.prove(left >= right if sign > 0 else left <= right))

    def in_case(case: Scope) -> Theorem:
        value = both[0][1] if case.holds(condition) else both[1][1]
        equation = putting(case.decide(Eq(kink, value)))(goal.term, case)
        assert equation
        return goal.by(equation, goal.within(goal.scope if is_idle else case).of(equation.formula.parts[1]).prove())

    return in_case(scope) if any(scope.holds(each) for each, _ in both) else scope.by_cases(condition, in_case)


def by_edges(goal: Positive) -> Theorem | None:
    """Set aside the cases in which the base of a power, or a binomial coefficient, is zero."""
    return next((goal.in_cases(edge) for edge in _edges(goal) if goal.scope.is_open(edge)), None)


def _edges(goal: Positive) -> Iterator[Term]:
    for part in exposed(goal.term):
        match part:
            case Op("pow", (base, power)) if power.free and base.free and goal.scope.holds(base >= 0):
                yield base > 0
            case Op("binomial" | "ff", (n, k)) if n.sort is k.sort is Sort.INTEGER:
                yield from (k >= 0, k <= n)
