"""Case splits: on what a tactic finds that it needs, on poles and signs, and on numbers with few possible values."""

from collections.abc import Callable, Iterator
from functools import partial

from pyverify.algebra.normal_form import branches
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Op, Term, Variable
from pyverify.search.forms import factors
from pyverify.search.rewriting import exposed, in_parts, result
from pyverify.search.scope import Scope
from pyverify.search.simplify import simplify

MOST_VALUES = 16  # a whole number with no more values than this is taken one value at a time
MOST_MARGIN = 3  # how far from the edge of the hypotheses a denominator may vanish

Prover = Callable[[Scope], Theorem]


class Unsettled(Refused):
    """A tactic would work if this condition held. `with_cases` splits on it."""

    def __init__(self, condition: Term) -> None:
        super().__init__("a case has to be split")
        self.condition = condition


def need(condition: Term, scope: Scope) -> None:
    for part in conjuncts(condition):
        if not scope.holds(part):
            raise Unsettled(part)


def need_nonzero(factor: Term, scope: Scope) -> None:
    """Ask that a factor is not zero, if possible by leaving out the first few values of a whole number."""
    if scope.holds(nonzero := Ne(factor, 0)):
        return
    for margin in range(1, MOST_MARGIN + 1):
        for slack in slacks(scope):
            if not slack.free.isdisjoint(factor.free) and scope.assuming(slack >= margin).holds(nonzero):
                raise Unsettled(slack >= margin)
    raise Unsettled(nonzero)


def with_cases(main: Prover, otherwise: Prover, scope: Scope) -> Theorem:
    """Prove a formula by `main` where that has what it needs, and by `otherwise` in the cases left out."""
    try:
        return main(scope)
    except Unsettled as unsettled:
        condition = unsettled.condition
    if not scope.is_defined(condition) or scope.holds(~condition):
        raise Refused("the tactic does not apply in this case")
    # The exceptions come first: they are small, so a false claim fails there soonest.
    if_false = otherwise(scope.in_case(~condition))
    return joined(condition, with_cases(main, otherwise, scope.assuming(condition)), if_false, scope)


def joined(condition: Term, if_true: Theorem, if_false: Theorem, scope: Scope) -> Theorem:
    if head(if_true.formula) != head(if_false.formula):
        if_true, if_false = map(equality.weaken, (if_true, if_false))
    return logic.cut(logic.cases(condition, if_true, if_false), scope.decide(condition | ~condition))


def hypotheses(scope: Scope) -> list[Term]:
    """The plain hypotheses, with the values that they fix put in."""
    parts = (part for hypothesis in scope.given if hypothesis.is_plain for part in conjuncts(hypothesis))
    simpler = (_with_values(part, scope) for part in parts)
    return [part for part in dict.fromkeys(simpler) if part.free and len(set(part.parts[:2])) == len(part.parts[:2])]


def _with_values(hypothesis: Term, scope: Scope) -> Term:
    if hypothesis.height:
        return hypothesis
    if head(hypothesis) == "eq" and not any(isinstance(side, Variable) for side in hypothesis.parts):
        # Such as Mod(n, 2) == 0, which would be put into itself.
        return hypothesis.rebuild(*(result(side, in_parts(side, scope, simplify)) for side in hypothesis.parts))
    return result(hypothesis, simplify(hypothesis, scope))


def slacks(scope: Scope) -> list[Term]:
    """Whole linear expressions that the hypotheses say are at least 0, the latest first."""
    ring = scope.search.ring
    forms = dict.fromkeys(form for hypothesis in reversed(hypotheses(scope)) for form in _slacks(hypothesis, scope))
    return [ring.term(form) for form in forms if ring.is_whole(form) and form.numerator.total_degree() == 1]


def _slacks(formula: Term, scope: Scope, is_true: bool = True) -> Iterator[RationalFunction]:
    match formula:
        case Op("not", (negated,)):
            yield from _slacks(negated, scope, not is_true)
        case Op("in", (member, Op("range", ends))) if is_true:
            for end, relation in zip(ends, ("ge", "le"), strict=True):
                yield from _slacks(Op(relation, member, end), scope) if end.sort is Sort.INTEGER else ()
        case Op("lt" | "le" | "gt" | "ge" as name, (left, right)) if not formula.height:
            difference = scope.search.ring.of(left - right if (name in ("gt", "ge")) == is_true else right - left)
            yield difference - int((name in ("lt", "gt")) == is_true)


def narrow_number(left: Term, right: Term, scope: Scope) -> Term | None:
    """A whole number in the goal that the hypotheses confine to a few values from 0 up."""
    relevant = (slack for slack in slacks(scope) if slack.free <= left.free | right.free)
    return next((slack for slack in relevant if scope.holds(slack <= MOST_VALUES)), None)


def value_by_value(number: Term, goal: Prover, scope: Scope, least: int = 0) -> Theorem:
    condition = number <= least
    if scope.holds(~condition):
        return value_by_value(number, goal, scope, least + 1) if least < MOST_VALUES else goal(scope)
    if_true = goal(scope.in_case(condition))
    if scope.holds(condition):
        return logic.cut(if_true, scope.decide(condition))
    return joined(condition, if_true, value_by_value(number, goal, scope.assuming(~condition), least + 1), scope)


def by_signs(left: Term, right: Term, scope: Scope) -> Theorem:
    """Split on the first open condition that decides how a piecewise or Gamma-like function is to be read."""
    parts = [_with_plain_arguments(part, scope) for part in reversed(exposed(left, right)) if isinstance(part, Op)]
    for conditions in (_forms_differ, _vanishes):
        for condition in (condition for part in parts for condition in conditions(part)):
            if condition.free and scope.is_open(condition):
                return scope.by_cases(condition, partial(Scope.same, left=left, right=right))
    raise Refused("there is no case to split")


def _with_plain_arguments(part: Op, scope: Scope) -> Op:
    """So that an argument such as 0*d + n is seen to be whole."""
    if part.name not in ("rf", "ff", "binomial"):
        return part
    return Op(part.name, *(scope.search.ring.term(scope.search.ring.of(argument)) for argument in part.parts))


def _forms_differ(part: Op) -> list[Term]:
    match part.name, part.parts:
        case "rf", (x, _) if x.sort is Sort.INTEGER:
            return [x >= 1]
        case "ff" | "binomial", (x, _) if x.sort is Sort.INTEGER:
            return [x >= 0]
        case "pow", (base, exponent) if exponent.sort is Sort.REAL:
            return [base > 0]
    return [condition for condition, _ in branches(part)[:2]]


def _vanishes(part: Op) -> list[Term]:
    match part.name, part.parts:
        case "rf", (x, length) if x.sort is length.sort is Sort.INTEGER:
            return [x + length <= 0]
        case "rf", (x, _):
            return [Ne(factor, 0) for factor in factors(x)[0] if factor.sort is Sort.INTEGER]
        case "ff" | "binomial", (x, length) if length.sort is Sort.INTEGER:
            return [length >= 0, *([length <= x] if x.sort is Sort.INTEGER else [])]
        case "pow", (base, exponent) if exponent.free and (base.sort is Sort.INTEGER or not base.free):
            return [Ne(base, 0), Ne(base, 0) | (exponent > 0)]
    return []
