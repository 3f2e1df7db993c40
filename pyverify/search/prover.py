"""The search for a proof of one formula: take it apart, use what is cited, simplify, and offer it to the tactics."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce

from pyverify.conditions.domains import is_finite
from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, logic
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined
from pyverify.language.matching import head
from pyverify.language.probability import proportional_parts
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import alike
from pyverify.language.terms import ZERO, Binder, Call, Definition, Op, Term, has_call
from pyverify.lemmas.sequences import equal_entries
from pyverify.search.closed_forms import any_closed_form
from pyverify.search.direct import directly, has_lone_binder, is_bare
from pyverify.search.facts import instance
from pyverify.search.hints import use_hints
from pyverify.search.needs import needs_met
from pyverify.search.rewriting import (
    Goal,
    after,
    anew,
    binders,
    chain,
    exposed,
    left_has_value,
    on_both,
    putting,
    result,
    transported,
    via,
    with_value,
)
from pyverify.search.scope import FAILURES, Scope, Search, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Equation, HasValue, Inequality, Rearrangement, Rewrite, shape
from pyverify.search.tactics import TACTICS
from pyverify.search.termwise import congruent

MOST_MOVES = 40  # rearrangements of one goal, in case two of them undo each other
MAIN_DEPTH = 2  # of a step's own formula and its parts; deeper conditions are side conditions


def start(*given: Term) -> Scope:
    """A scope for a new search."""
    return Scope(Search(prove, TACTICS)).assuming(*given)


def prove(formula: Term, scope: Scope) -> Theorem:
    match formula:
        case Op("same", (left, right)):
            return _same(left, right, scope)
        case Op("eq", (left, right)) if alike(left, right):
            return attempt(scope.decide, formula) or _defined(left, scope)
        case Op("eq", (left, right)):
            found = scope.same(left, right)
            if head(found.formula) == "eq":
                return found
            if scope.is_defined(left):
                return chain(scope.decide(Defined(left)), found)
            return chain(found, scope.prove_part(formula, Defined(right)))
    if not formula.is_plain:
        raise Refused("this is assumed nowhere")
    is_identity = isinstance(formula, Binder) and head(formula.body) == "eq" and len(set(formula.body.parts)) > 1
    if not is_identity and not proportional_parts(formula) and (decided := attempt(scope.decide, formula)):
        return decided
    match formula:
        case Binder("forall", _, domain, _):
            variable, body, inner = scope.enter(formula)
            return scope.check(logic.generalise(inner.prove_part(formula, body), variable, domain))
        case Op("and", parts):
            return scope.using(*(scope.prove_part(formula, part) for part in parts)).decide(formula)
    return _condition(formula, scope)


def _condition(formula: Term, scope: Scope) -> Theorem:
    """A condition that z3 could not settle as it stands."""
    facts = [attempt(scope.unhinted.settle, hint.ground) for hint in scope.hints if scope.depth <= MAIN_DEPTH]
    if any(facts) and (found := attempt(scope.using(*filter(None, facts)).decide, formula)):
        return found
    (rewritten, _), scope = use_hints(formula, ZERO, scope)
    if rewritten := rewritten or simplify(formula, scope):
        return transported(formula, rewritten, scope)
    equation = any_closed_form(binders(formula), scope) or _rewrite(exposed(formula), scope)
    if equation and (found := attempt(transported, formula, putting(equation)(formula, scope), scope)):
        return found
    if values := _converging([formula], scope):
        return scope.using(*values).prove(formula)
    match formula:
        case Op("ne" | "lt" | "le" | "gt" | "ge", (left, _)) if left.sort in NUMBERS:
            for tactic in scope.search.tactics.taking(Inequality, cheap=scope.is_light):
                if found := attempt(tactic.run, formula, scope):
                    return found
    raise scope.stuck(formula)


def _defined(term: Term, scope: Scope) -> Theorem:
    """That a term has a value: because it equals one that has, or because its parts have."""
    for line in scope.valued:
        if found := attempt(scope.same, term, line):
            return chain(found, scope.decide(Defined(line)), symmetric(found))
    (rewritten, _), inner = use_hints(term, ZERO, scope)
    unknown = [atom for atom in binders(term) if not scope.is_defined(atom)]
    if not (rewritten := rewritten or simplify(term, scope)):
        equation = any_closed_form(unknown, scope) or _rewrite(unknown, scope)
        rewritten = equation and putting(equation)(term, scope)
    if rewritten:
        if head(rewritten.formula) == "eq":
            return left_has_value(rewritten)
        defined = inner.prove_part(Defined(term), Defined(result(term, rewritten)))
        return chain(rewritten, defined, symmetric(rewritten))
    scope = scope.using(*_having_values(unknown, scope), *needs_met([term], scope.unhinted))
    if not scope.is_defined(term):
        raise scope.stuck(Defined(term))
    return scope.decide(Defined(term))


def _having_values(atoms: Iterable[Binder], scope: Scope) -> list[Theorem]:
    """That these have values, for each that a tactic shows to have one."""
    taking = scope.search.tactics.taking
    found = (
        first_found(attempt(tactic.run, atom, scope) for tactic in taking(HasValue, shape(atom)))
        for atom in atoms
        if any(taking(HasValue, shape(atom))) and not scope.is_defined(atom)
    )
    return list(filter(None, found))


def _converging(terms: Sequence[Term], scope: Scope) -> list[Theorem]:
    """The same for the series, integrals and limits in a goal, which algebra and z3 cannot touch until then."""
    infinite = [] if scope.is_light else [atom for atom in binders(*terms) if not is_finite(atom.domain)]
    return [*_having_values(infinite, scope.unhinted), *needs_met(terms, scope.unhinted)]


def _rewrite(parts: Iterable[Term], scope: Scope) -> Theorem | None:
    """An equation for the first of these that a tactic rewrites. A light scope looks for none."""
    return first_found(
        attempt(tactic.run, part, scope.unhinted)
        for part in (() if scope.is_light else parts)
        for tactic in scope.search.tactics.taking(Rewrite, shape(part))
    )


def _same(left: Term, right: Term, scope: Scope) -> Theorem:
    if alike(left, right):
        return equality.reflexive(left)
    if left.sort not in NUMBERS:
        simpler = on_both(left, right, scope, simplify)
        if any(simpler):
            return via(left, right, scope, simpler, anew)
        found = attempt(congruent, left, right, scope) or attempt(scope.decide, Op("eq", left, right))
        return found or _by_entries(left, right, scope)
    if is_bare(left, right, scope) and (found := attempt(scope.algebra, left, right)):
        return found
    if scope.search.ring.of(left - right).constant:
        if not scope.known.is_contradictory():
            raise scope.stuck(Op("same", left, right))
        return scope.without_facts(logic.absurd(scope.given, Op("same", left, right)))
    if scope.is_defined(right) and not scope.is_defined(left):
        scope = replace(scope, valued=(right, *scope.valued))
    rewrites, scope = use_hints(left, right, scope)
    return via(left, right, scope, rewrites, _by_name_first)


def _by_entries(left: Term, right: Term, scope: Scope) -> Theorem:
    if not left.sort is right.sort is Sort.INTEGER_TUPLE:
        raise Refused("these are not sequences of whole numbers")
    return instance(equal_entries, scope, z=left, b=right)


def _by_name_first(left: Term, right: Term, scope: Scope) -> Theorem:
    """A long definition that both sides use can often stay folded, which spares much work.

    One of the two may use it by way of other definitions.
    """
    if not has_call(left, right):
        return _simplified(left, right, scope, _search)
    folded = scope.folded.union(*(_long_definitions(a) & _in_reach(b) for a, b in ((left, right), (right, left))))
    if folded != scope.folded and (
        found := attempt(_simplified, left, right, replace(scope, folded=folded), _rearrange)
    ):
        return found
    return _simplified(left, right, scope, _search)


def _long_definitions(term: Term) -> frozenset[Definition]:
    calls = (part.definition for part in term.walk() if isinstance(part, Call))
    return frozenset(
        named for named in calls if named.sort in NUMBERS and not named.is_recursive and expanded(named.body).height > 1
    )


def _in_reach(term: Term) -> frozenset[Definition]:
    written = _long_definitions(term)
    return written.union(*(_in_reach(named.body) for named in written))


def _simplified(left: Term, right: Term, scope: Scope, goal: Goal) -> Theorem:
    if alike(left, right):
        return equality.reflexive(left)
    return via(left, right, scope, on_both(left, right, scope, simplify), goal)


def _search(left: Term, right: Term, scope: Scope) -> Theorem:
    if found := attempt(_rearrange, left, right, scope):
        return found
    if values := _converging([left, right], scope):
        return reduce(with_value, values, scope).same(left, right)
    if (equation := _rewrite(exposed(left, right), scope)) and (found := attempt(after, equation, left, right, scope)):
        return found
    for tactic in scope.search.tactics.taking(Equation, cheap=scope.is_light):
        try:
            if found := tactic.run(left, right, scope):
                return found
        except FAILURES:
            if tactic.is_decisive:
                break
    return scope.without_facts(logic.absurd(scope.given, Op("same", left, right)))


def _rearrange(left: Term, right: Term, scope: Scope, moves: int = MOST_MOVES) -> Theorem:
    """Work on the sums and products until algebra can finish."""
    if has_lone_binder(left, right, scope):  # which algebra cannot remove, and z3 seldom does
        return attempt(_by_a_move, left, right, scope, moves) or directly(left, right, scope)
    return attempt(directly, left, right, scope) or _by_a_move(left, right, scope, moves)


def _by_a_move(left: Term, right: Term, scope: Scope, moves: int) -> Theorem:
    if not moves:
        raise Refused("too many rearrangements")
    again = partial(_simplified, goal=partial(_rearrange, moves=moves - 1))
    rewrites, hinted = use_hints(left, right, scope, solving=True)
    if any(rewrites):
        return via(left, right, hinted, rewrites, again)
    for tactic in scope.search.tactics.taking(Rearrangement):
        if not (equation := attempt(tactic.run, left, right, scope)):
            continue
        if all(map(alike, sides(equation), (left, right))):
            return equation
        rewrites = on_both(left, right, scope, putting(equation, under_binders=False))
        if tactic.then != "tries":
            return via(left, right, scope, rewrites, anew if tactic.then == "restarts" else again)
        if found := attempt(via, left, right, scope, rewrites, again):
            return found
    raise scope.stuck(Op("same", left, right))
