"""Using cited equations: find where each applies, discharge its hypotheses there, and rewrite."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pyverify.conditions.encoding import expanded
from pyverify.kernel import logic
from pyverify.kernel.equality import congruence, sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head, suggest
from pyverify.language.records import length_in
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import abstract, alike, substitute
from pyverify.language.terms import Binder, Number, Op, Term, Variable
from pyverify.search.forms import linear_form, over
from pyverify.search.rewriting import (
    binders,
    carrying_values,
    chain,
    on_both,
    on_sides,
    outermost,
    putting,
    result,
    then,
    via,
)
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import ARITHMETIC, length_of, simplify
from pyverify.search.termwise import congruent, landmarks, may_agree

MOST_ROUNDS = 3  # of rewriting by one hint, which may apply to its own result without end

Rewrites = tuple[Theorem | None, Theorem | None]


@dataclass(frozen=True, eq=False)
class Hint:
    """A theorem whose `unknowns` are still to be matched. One that is not takes the variable it is listed with."""

    theorem: Theorem
    unknowns: Mapping[Variable, Variable]
    name: str = ""  # for the user
    rounds: int = MOST_ROUNDS
    is_oriented: bool = False

    @staticmethod
    def of(theorem: Theorem, values: Mapping[Variable, Term], name: str = "") -> Hint:
        fixed = frozenset(values).union(*(term.free for term in theorem.given if not term.is_plain))
        variables = theorem.formula.free.union(*(term.free for term in theorem.given)) - fixed
        unknowns = {Variable(f"?{old.name}", old.sort): old for old in sorted(variables, key=lambda old: old.name)}
        renamed = logic.instantiate(theorem, {**values, **{old: new for new, old in unknowns.items()}})
        matches_anything = any(old.sort is Sort.FUNCTION for old in variables)
        return Hint(renamed, unknowns, name, 1 if matches_anything else MOST_ROUNDS)

    @property
    def is_equation(self) -> bool:
        return head(self.theorem.formula) == "eq"

    @cached_property
    def ground(self) -> Theorem:
        """The theorem with nothing matched."""
        return logic.instantiate(self.theorem, self.unknowns)

    @cached_property
    def reversed(self) -> Hint:
        return replace(self, theorem=symmetric(self.theorem))

    def rewrite(self, term: Term, scope: Scope) -> Theorem | None:
        """Rewrite the term, if it is an instance of the left side."""
        left = sides(self.theorem)[0]
        patterns = [pattern for pattern in dict.fromkeys((left, expanded(left))) if head(pattern) == head(term)]
        key, memory = (self.theorem, term, scope.known, scope.is_light, scope.folded), scope.search.memory
        if patterns and term.parts and key not in memory:
            readings = (values for pattern in patterns for values in self._readings(pattern, term, scope))
            memory[key] = first_found(attempt(self._rewrite_at, at, term, scope) for at in readings)
        return memory.get(key)

    def _readings(self, pattern: Term, term: Term, scope: Scope) -> Iterator[dict[Variable, Term]]:
        found = suggest(pattern, term, set(self.unknowns))
        in_scope = {new: old for new, old in self.unknowns.items() if old in scope.known.free}
        yield self._completed(found, scope)
        if any(found.get(new, old) is not old for new, old in in_scope.items()):
            yield self._completed(found | in_scope, scope)

    def _completed(self, found: dict[Variable, Term], scope: Scope) -> dict[Variable, Term]:
        """Unknowns that were not matched: the length of a sequence that was, or else the variable of that name."""
        values = {**self.unknowns, **found}
        for hypothesis in self.theorem.given:
            match hypothesis:
                case Op("in", (member, domain)) if isinstance(size := length_in(domain), Variable):
                    entries = attempt(substitute, member, values)
                    if size in self.unknowns and size not in found and entries is not None:
                        values[size] = length_of(expanded(entries), scope) or values[size]
        return values

    def _rewrite_at(self, values: dict[Variable, Term], term: Term, scope: Scope) -> Theorem:
        left = substitute(sides(self.theorem)[0], values)
        link = None
        if not alike(term, left):
            if not left.free <= term.free | scope.known.free or not _resembles(expanded(term), expanded(left), scope):
                raise Refused("not an instance")
            rewrites = on_both(term, left, scope, simplify)
            link = via(term, left, scope.unhinted.light, rewrites, partial(_is_instance, left))
        others = replace(scope, hints=tuple(hint for hint in scope.hints if hint.unknowns is not self.unknowns))
        unsettled = logic.instantiate(self.theorem, values)
        if (instance := attempt(others.settle, unsettled)) is None:
            scope.search.trace.unmet.setdefault(self.name, (unsettled, others))
            raise Refused("a hypothesis of the cited fact could not be shown")
        return then(link, instance) or instance

    def solved(self, scope: Scope) -> Iterator[Hint]:
        """The equation solved for each of its sums and products, where neither side is one."""
        if not all(head(side) in ARITHMETIC or isinstance(side, Number) for side in sides(self.theorem)):
            return
        if (equation := attempt(scope.check, self.ground)) is None:
            return
        equation = on_sides(equation, scope, simplify)
        for atom in binders(*sides(equation)):
            if solution := attempt(solve_for, equation, atom, carrying_values(scope, equation, symmetric(equation))):
                yield Hint(solution, {}, self.name, self.rounds)


def _resembles(term: Term, left: Term, scope: Scope) -> bool:
    """A quick test, before simplifying, that rules out most terms."""
    if not landmarks(term) <= landmarks(left):
        return False
    if isinstance(term, Binder) and isinstance(left, Binder):
        (skeleton, arguments), (other, others) = abstract(term), abstract(left)
        pairs = zip(arguments, others, strict=True) if skeleton is other else ()
        return not any(a.sort in NUMBERS and scope.search.ring.of(a - b).constant for a, b in pairs)
    return True


def _is_instance(written: Term, term: Term, left: Term, scope: Scope) -> Theorem:
    """A binder is matched term by term. A name or a formula is matched as it stands, up to arithmetic."""
    if isinstance(written, Binder) and isinstance(term, Binder) and isinstance(left, Binder):
        if may_agree(term, left, scope):
            return congruent(term, left, scope)
    elif scope.search.ring.of(term - left).is_zero:
        return scope.same(term, left)
    raise Refused("not an instance")


def solve_for(equation: Theorem, atom: Term, scope: Scope) -> Theorem:
    """An equation that is linear in an atom, with that alone on its left."""
    left, right = sides(equation)
    form, rest = linear_form(left - right, [atom])
    if not form:
        raise Refused("not linear")
    detour = over(left - right - rest, form[atom])
    difference = congruence(Op("sub", left, right), [equation, None])  # and not where `left` stands in the rest
    inner = putting(difference)(detour, scope)
    return chain(scope.algebra(atom, detour), inner, scope.algebra(result(detour, inner), over(-rest, form[atom])))


def use_hints(left: Term, right: Term, scope: Scope, *, solving: bool = False) -> tuple[Rewrites, Scope]:
    """Rewrite both sides by each hint in turn: from left to right, or from right to left if that alone applies."""
    done: list[Theorem | None] = [None, None]
    for hint in scope.hints:
        if not hint.is_equation:
            continue
        ways = [hint]
        if not hint.is_oriented:
            ways += [] if head(sides(hint.theorem)[1]) in ARITHMETIC else [hint.reversed]
            ways += hint.solved(scope) if solving else []
        for way in ways:
            found = [outermost(way.rewrite)(result(left, done[0]), scope), None]
            if not (found[0] and isinstance(sides(way.theorem)[0], Binder)):
                found[1] = outermost(way.rewrite)(result(right, done[1]), scope)
            if any(found):
                scope.search.trace.applied.add(hint.name)
                done = [then(before, after) for before, after in zip(done, found, strict=True)]
                used = (replace(way, rounds=way.rounds - 1, is_oriented=True),) if way.rounds > 1 else ()
                hints = tuple(new for old in scope.hints for new in (used if old is hint else (old,)))
                scope = replace(carrying_values(scope, *found), hints=hints)
                break
    return (done[0], done[1]), scope
