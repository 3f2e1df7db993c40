"""Proving a formula by the reasons that a step gives: all at once, or else one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, definition
from pyverify.language.claims import Method
from pyverify.language.matching import head
from pyverify.language.sorts import RELATIONS
from pyverify.language.substitution import alike
from pyverify.language.terms import ZERO, Call, Op, Term
from pyverify.search.hints import Hint, Rewrites, use_hints
from pyverify.search.rewriting import carrying_values, on_both, outermost, result, then, transported, with_value
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify

MOST_CASES = 6  # nested splits on the hypotheses of what a step cites: each doubles the work


def by_reasons(formula: Term, reasons: Sequence[Hint | Method], scope: Scope) -> Theorem | None:
    """The scope has the hints among the reasons."""
    found = attempt(all_at_once, formula, scope, unfolding=definition in reasons)
    moves = [each for each in reasons if each is definition or (isinstance(each, Hint) and each.is_equation)]
    if found or len(moves) < 2 or head(formula) not in RELATIONS:
        return found
    assert isinstance(formula, Op)
    return attempt(_in_turn, formula, 0, moves, scope) or attempt(_in_turn, formula, 1, moves[::-1], scope)


def _in_turn(formula: Op, side: int, moves: Sequence[Hint | Method], scope: Scope) -> Theorem:
    """Rewrite one side by each reason, as if each had a line of its own. One that does not apply is kept."""
    scope.search.goals, rewritten = 0, None
    scope = replace(scope, hints=tuple(hint for hint in scope.hints if not hint.is_equation))
    for move in moves:
        line = result(formula.parts[side], rewritten)
        if isinstance(move, Hint):
            found = _by_hint(line, replace(scope, hints=(*scope.hints, move)))
            scope = scope if found else replace(scope, hints=(*scope.hints, move))
        else:
            found = outermost(partial(_unfold_unless_in, formula.parts[1 - side]))(line, scope)
        rewritten, scope = then(rewritten, found), carrying_values(scope, found)
    if rewritten is None:
        raise Refused("no reason applies to this side")
    whole = equality.congruence(formula, [None, rewritten] if side else [rewritten, None])
    rest = result(formula, whole)
    proved = all_at_once(rest, scope.reducing(formula, rest), unfolding=moves[-1] is definition)
    return equality.transport(whole, proved)


def _by_hint(line: Term, scope: Scope) -> Theorem | None:
    """Rewrite a line as it is written, or else with its definitions unfolded."""
    if found := use_hints(line, ZERO, scope)[0][0]:
        return found
    simpler = simplify(line, scope)
    (found, _), _ = use_hints(result(line, simpler), ZERO, carrying_values(scope, simpler), solving=True)
    return found and then(simpler, found)


def _unfold_unless_in(other_side: Term, term: Term, scope: Scope) -> Theorem | None:
    if not isinstance(term, Call) or any(alike(term, part) for part in other_side.walk()):
        return None
    return attempt(scope.check, equality.unfold(term))


def all_at_once(formula: Term, scope: Scope, *, unfolding: bool, cases: int = MOST_CASES) -> Theorem:
    """Split on a hypothesis of a cited fact that may or may not hold here, or else prove the formula outright."""
    if cases and (condition := next(_open_conditions(formula, scope), None)) is not None:
        each = partial(all_at_once, formula, unfolding=unfolding, cases=cases - 1)
        if found := attempt(scope.by_cases, condition, each):
            return found
    facts = (attempt(scope.check, hint.ground) for hint in scope.hints if not hint.is_equation)
    scope = scope.using(*filter(None, facts))
    with scope.search.trace.unless_proved():
        for rewrites in _unfoldings(formula, scope) if unfolding else [None]:
            if found := attempt(_after_unfolding, formula, rewrites, scope):
                return found
        raise Refused("no proof was found")


def _open_conditions(formula: Term, scope: Scope) -> Iterator[Term]:
    """What keeps each cited fact from applying as it stands."""
    variables = frozenset().union(formula.free, *(term.free for term in scope.given))
    for hint in scope.hints:
        given = [hypothesis for hypothesis in hint.ground.given if hypothesis.is_plain]
        if all(term.free <= variables for term in (hint.ground.formula, *given)):
            open_ = [hypothesis for hypothesis in given if not scope.holds(hypothesis)]
            if all(scope.is_defined(hypothesis) and not scope.holds(~hypothesis) for hypothesis in open_):
                yield from open_


def _after_unfolding(formula: Term, rewrites: Rewrites | None, scope: Scope) -> Theorem:
    if rewrites is None:
        return scope.prove(formula)
    assert isinstance(formula, Op)
    if rewrites[1] and (defined := attempt(scope.prove, Defined(formula.parts[1]))):
        scope = with_value(scope, defined)
    return transported(formula, equality.congruence(formula, rewrites), carrying_values(scope, *rewrites))


def _unfoldings(formula: Term, scope: Scope) -> Iterator[Rewrites | None]:
    """Ways to unfold recursive definitions once: on the left, on the right or on both; outside binders first."""
    seen = set()
    may_help = head(formula) in RELATIONS and not alike(*map(expanded, formula.parts))
    for under_binders in (False, True) if may_help else ():
        first, second = on_both(
            formula.parts[0], formula.parts[1], scope, outermost(_unfold_recursion, under_binders=under_binders)
        )
        # The side to unfold is most likely the one whose calls then turn into those of the other.
        one_side = sorted([(first, None), (None, second)], key=partial(_shared_calls, formula), reverse=True)
        for rewrites in (*one_side, (first, second), (None, None)):
            if (outcome := tuple(rewritten and rewritten.formula for rewritten in rewrites)) not in seen:
                seen.add(outcome)
                yield rewrites if any(rewrites) else None
    if not seen:
        yield None


def _shared_calls(formula: Term, rewrites: Rewrites) -> int:
    left, right = (set(expanded(side).walk()) for side in map(result, formula.parts, rewrites))
    return sum(isinstance(part, Call) for part in left & right) if any(rewrites) else 0


def _unfold_recursion(term: Term, scope: Scope) -> Theorem | None:
    if not isinstance(term, Call) or not any(isinstance(part, Call) for part in expanded(term).walk()):
        return None
    opened = attempt(scope.check, equality.unfold(term))
    if opened is None or term.definition.is_recursive:
        return opened
    return then(opened, outermost(_unfold_recursion)(result(term, opened), scope))
