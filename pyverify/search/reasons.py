"""Proving a formula by the reasons that a step gives: all at once, one after another, or back from the last line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, definition
from pyverify.language.claims import Method
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, RELATIONS
from pyverify.language.substitution import alike
from pyverify.language.terms import ZERO, Binder, Call, Number, Op, Term, has_call
from pyverify.search.hints import Hint, Rewrites, use_hints
from pyverify.search.ranges import expand
from pyverify.search.rewriting import (
    binders,
    carrying_values,
    chain,
    on_both,
    outermost,
    putting,
    result,
    then,
    transported,
    with_value,
)
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.trace import Trace

BRIEF_WORK = 5000  # as `Search.work` counts it; reasons that fit a step seldom take more
MOST_CASES = 6  # nested splits on the hypotheses of what a step cites: each doubles the work


def by_reasons(formula: Term, reasons: Sequence[Hint | Method], scope: Scope) -> Theorem | None:
    """Each way briefly, and then the first at length. The scope has the hints among the reasons, and gets the trace."""
    at_once = partial(all_at_once, formula, unfolding=definition in reasons)
    if not _moves(reasons) or not isinstance(formula, Op) or formula.name not in RELATIONS:
        return attempt(at_once, scope)
    found = attempt(at_once, first := _briefly(scope)) or _one_by_one(formula, reasons, scope)
    if not found and formula.name == "eq" and formula.parts[0].sort in NUMBERS:
        found = attempt(_from_the_end, formula, reasons, scope)
    if not found and first.search.trace.is_exhausted:
        return attempt(at_once, scope)
    scope.search.trace = first.search.trace
    return found


def _moves(reasons: Sequence[Hint | Method]) -> list[Hint | Method]:
    return [each for each in reasons if each is definition or (isinstance(each, Hint) and each.is_equation)]


def _briefly(scope: Scope) -> Scope:
    """A short search of its own, so that no other takes a goal that it cut short for one that fails."""
    search = replace(scope.search, work=0, most_work=BRIEF_WORK, trace=Trace(), memory=dict(scope.search.memory))
    return replace(scope, search=search)


def _one_by_one(formula: Op, reasons: Sequence[Hint | Method], scope: Scope) -> Theorem | None:
    ways = enumerate((_moves(reasons), _moves(reasons)[::-1]))
    return first_found(attempt(_in_turn, formula, side, moves, _briefly(scope)) for side, moves in ways)


def _from_the_end(formula: Op, reasons: Sequence[Hint | Method], scope: Scope) -> Theorem:
    """Guess the line before the last, by undoing a cited equation in the last. The other reasons must reach that."""
    (left, line), links = formula.parts, list[Theorem]()
    for hint in reversed([each for each in scope.hints if each.is_equation]):
        if link := attempt(_undone, hint, line, _briefly(scope)):
            line, links, reasons = sides(link)[0], [link, *links], [each for each in reasons if each is not hint]
            scope = carrying_values(scope, symmetric(link))
            scope = replace(scope, hints=tuple(each for each in scope.hints if each is not hint))
            rest = Op("eq", left, line)
            found = attempt(all_at_once, rest, _briefly(scope), unfolding=definition in reasons)
            if found := found or _one_by_one(rest, reasons, scope):
                return chain(found, *links)
    raise Refused("no line in between was found")


def _undone(hint: Hint, line: Term, scope: Scope) -> Theorem:
    """That the line equals one with the equation's left side in place of its right, which may be a mere factor."""
    if not hint.ground.formula.free <= line.free | scope.known.free:
        raise Refused("the equation is about other variables")
    equation = replace(scope, hints=tuple(each for each in scope.hints if each is not hint)).settle(hint.ground)
    old, new = sides(equation)
    scope = carrying_values(scope.unhinted, equation, symmetric(equation))
    if not isinstance(new, Number) and (put := putting(symmetric(equation))(line, scope)):
        return chain(symmetric(put), scope.prove(Defined(line)))
    if not old.height and not isinstance(old, Call):
        raise Refused("algebra has no use for it")
    whole, part = (result(term, simplify(term, scope)) for term in (line, new))
    if not set(map(head, binders(part))) <= set(map(head, binders(whole))):
        raise Refused("its right side is no factor of the line")
    rest = scope.tidy(whole / part)
    return chain(equality.congruence(Op("mul", rest, old), [None, equation]), scope.light.equal(rest * new, line))


def _in_turn(formula: Op, side: int, moves: Sequence[Hint | Method], scope: Scope) -> Theorem:
    """Rewrite one side by each reason, as if each had a line of its own. One that does not apply is kept."""
    rewritten = None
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
    """Rewrite a line as it is written; or else with the constants outside its sums, or its definitions unfolded."""
    if found := use_hints(line, ZERO, scope)[0][0]:
        return found
    for prepare in outermost(_constants_outside), simplify:
        prepared = prepare(line, scope.unhinted)
        (found, _), _ = use_hints(result(line, prepared), ZERO, carrying_values(scope, prepared), solving=True)
        if found:
            return then(prepared, found)
    return None


def _constants_outside(term: Term, scope: Scope) -> Theorem | None:
    return attempt(expand, term, scope, termwise=False) if isinstance(term, Binder) else None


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
    if not isinstance(term, Call) or not has_call(expanded(term)):
        return None
    opened = attempt(scope.check, equality.unfold(term))
    if opened is None or term.definition.is_recursive:
        return opened
    return then(opened, outermost(_unfold_recursion)(result(term, opened), scope))
