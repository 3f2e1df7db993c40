"""Case splits on what a tactic finds that it needs, and what the hypotheses say about whole numbers."""

from collections.abc import Iterator
from functools import partial

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Op, Term, Variable
from pyverify.search.rewriting import in_parts, result
from pyverify.search.scope import Prover, Scope
from pyverify.search.simplify import simplify

MOST_MARGIN = 3  # how far from the edge of the hypotheses a denominator may vanish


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
    if not scope.is_open(condition):
        raise Refused("the tactic does not apply in this case")
    return scope.by_cases(condition, partial(with_cases, main, otherwise), otherwise)


def hypotheses(scope: Scope) -> list[Term]:
    """The plain hypotheses, with the values that they fix put in."""
    parts = (part for hypothesis in scope.stated for part in conjuncts(hypothesis))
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
