"""What follows from a list of hypotheses: that a term has a value, or that a condition holds.

A true formula stays true however values are given to the terms that have none. So z3, which gives them values, may
assume every hypothesis; and a goal holds if it has a value and z3 cannot make it false.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from operator import attrgetter

from pyverify.conditions import linear, solver
from pyverify.conditions.domains import (
    POLYNOMIAL,
    is_finite,
    is_polynomial,
    membership_facts,
    requirements,
    spelled_out,
)
from pyverify.conditions.enclosures import closed_bounds, closed_truth
from pyverify.conditions.encoding import Encoded, encode, expanded
from pyverify.conditions.facts import general_facts, order_facts
from pyverify.conditions.lemmas import Lemma, needed_parts
from pyverify.conditions.linking import linked
from pyverify.conditions.signs import Signs
from pyverify.conditions.wholes import floor_facts
from pyverify.language import And
from pyverify.language.expectations import support
from pyverify.language.matching import head, suggest
from pyverify.language.records import function_of, meaning_of
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import alike, body_at, canonical, conjuncts, fresh, substitute, unfolded
from pyverify.language.terms import FALSE, TRUE, ZERO, Binder, Call, Op, Term, Variable

Answers = tuple[dict[Term, bool], ...]

ROUNDS = 3  # of facts about the atoms that earlier facts brought in


def _consequences(formula: Term) -> Iterator[Term]:
    """A true formula, taken apart."""
    for part in conjuncts(formula):
        match part:
            case Op("in", (member, domain)) if (meaning := spelled_out(member, domain)) is not None:
                yield from _consequences(meaning)
            case Op("in", (member, domain)):
                yield part
                for fact in membership_facts(member, domain):
                    yield from _consequences(fact)
            case _:
                yield part


@lru_cache(maxsize=1 << 12)
def _sorted_out(formula: Term) -> tuple[tuple[Term, ...], tuple[Lemma, ...]]:
    """A true formula as facts for z3, and lemmas to draw more from."""
    parts = [lemma for part in _consequences(formula) for lemma in Lemma((), (), part).flattened()]
    parts = [part for part in parts if not (head(part.body) == "eq" and len(set(part.body.parts)) == 1)]
    return tuple(expanded(part.body) for part in parts if not part.guards), tuple(part for part in parts if part.guards)


@lru_cache(maxsize=1 << 12)
def _general(atom: Term) -> tuple[tuple[Term, ...], tuple[Lemma, ...]]:
    return _sorted_out(And(*general_facts(atom)))


@lru_cache(maxsize=1 << 11)
def _shown_to_have_values(formula: Term) -> list[tuple[Lemma, Term]]:
    """Terms that a true formula shows to have a value, each with the lemma that says where."""
    flat = (lemma for part in conjuncts(formula) for lemma in Lemma((), (), part).flattened())
    lemmas = (lemma for outer in flat for lemma in outer.with_insides())
    found = ((lemma, part) for lemma in lemmas for part in needed_parts(lemma.body))
    # Not domains: that one member passes the test of a `Where` does not show that the test has a value at the rest.
    return [(lemma, part) for lemma, part in found if part.sort is not Sort.DOMAIN]


def _recall(term: Term, answers: Answers, settle: Callable[[Term], bool]) -> bool:
    own = answers[0]
    if (answer := own.get(term)) is None:
        own[term] = False  # a question that leads back to itself is not settled that way
        answer = own[term] = any(map(dict.get, answers, repeat(term))) or settle(term)
    return answer


class Assumptions:
    """Hypotheses in order. Each list is built on the one before it, and remembers what it has settled."""

    def __init__(self, earlier: Assumptions | None = None, last: Term = TRUE) -> None:
        self._earlier, self._last = earlier, last
        self._lineage: tuple[Assumptions, ...] = (earlier, *earlier._lineage) if earlier else ()
        self.free: frozenset[Variable] = last.free | earlier.free if earlier else last.free
        self._stated: frozenset[Term] = frozenset(map(canonical, (last, *_consequences(last))))
        self._stated |= earlier._stated if earlier else frozenset()
        # The answers under these hypotheses, and then under each shorter list.
        self._holds: Answers = ({}, *earlier._holds) if earlier else ({},)
        self._defined: Answers = ({}, *earlier._defined) if earlier else ({},)
        self._bounds: dict[Term, tuple[Term, ...]] = {}

    @staticmethod
    def of(given: Iterable[Term]) -> Assumptions:
        return _NOTHING.assuming(*given)

    def assuming(self, *formulas: Term) -> Assumptions:
        for formula in formulas:
            self = self if canonical(formula) in self._stated else _extended(self, formula)
        return self

    def enter(self, binder: Binder) -> tuple[Assumptions, Term]:
        """The assumptions under a binder, and its body there."""
        variable = fresh(binder.variable, self.free | binder.free)
        return self.assuming(variable.in_(support(binder.domain))), body_at(binder, variable)

    def holds(self, formula: Term) -> bool:
        """True only if the formula has a value, and is true, wherever the hypotheses are true."""
        if canonical(formula) in self._stated:
            return True
        return formula.is_plain and _recall(formula, self._holds, self._shows)

    def is_defined(self, term: Term) -> bool:
        if is_polynomial(term):
            return True
        return term.is_plain and _recall(term, self._defined, self._has_value)

    def is_contradictory(self) -> bool:
        return self.holds(FALSE)

    def model(self, *extra: Term) -> dict[Variable, Fraction] | None:
        """Values that z3 suggests for the numeric variables. Atoms may have been given impossible values."""
        whole = self.assuming(*extra)
        return solver.solution(whole._assertions(TRUE), [free for free in whole.free if free.sort in NUMBERS])

    def _shows(self, formula: Term) -> bool:
        match formula:
            case Op("true"):
                return True
            case Op("and", (first, second)):
                return self.holds(first) and self.holds(second)
            case Op("eq", (left, right)) if alike(left, right):
                return self.is_defined(left)
            case Binder("forall", _, domain, _):
                inner, body = self.enter(formula)
                return self.is_defined(domain) and inner.holds(body)
            case Op("in", (member, domain)) if (meaning := spelled_out(member, domain)) is not None:
                return self.is_defined(formula) and self.holds(meaning)
        if not self.is_defined(formula):
            return False
        return (not formula.free and closed_truth(formula)) or self._by_factors(formula) or self._entails(formula)

    def _has_value(self, term: Term) -> bool:
        if isinstance(term, Op) and term.name in POLYNOMIAL and all(map(self.is_defined, term.parts)):
            return True
        if canonical(term) in self._evident:
            return True
        if self._earlier and self._is_beside(term) and self._earlier.is_defined(term):
            return True
        match term:
            case Op("if", (condition, then, otherwise)):
                return self._branches(condition, then, otherwise)
            case Op("and", (condition, then)):
                return self._branches(condition, then, TRUE)
            case Op("or", (condition, otherwise)):
                return self._branches(condition, TRUE, otherwise)
            case Op(name, parts) if name != "apply":
                direct = all(map(self.is_defined, parts)) and all(
                    any(map(self.holds, ways)) for ways in requirements(term)
                )
            case Call(definition, parts) if not definition.is_recursive:
                direct = all(map(self.is_defined, parts)) and self.is_defined(unfolded(term))
            case Binder(kind, _, domain, _) if kind in ("forall", "where") or is_finite(domain):
                inner, body = self.enter(term)
                direct = self.is_defined(domain) and (inner.is_defined(body) or inner.is_contradictory())
            case _:
                direct = False
        return direct or self._has_value_by_lemma(term)

    def _is_beside(self, term: Term) -> bool:
        """Whether the last hypothesis seems to say nothing of a term, so that an earlier answer can be shared."""
        if head(self._last) == "in" and self._earlier and (new := self._last.parts[0].free - self._earlier.free):
            return new.isdisjoint(term.free)
        return self._last.free.isdisjoint(term.free) and not _sorted_out(self._last)[1]

    def _branches(self, condition: Term, then: Term, otherwise: Term) -> bool:
        return self.is_defined(condition) and all(
            self.assuming(case).is_defined(branch) or self.assuming(case).is_contradictory()
            for case, branch in ((condition, then), (~condition, otherwise))
        )

    @cached_property
    def _evident(self) -> frozenset[Term]:
        own = frozenset(canonical(part) for lemma, part in _shown_to_have_values(self._last) if not lemma.guards)
        return own | self._earlier._evident if self._earlier else own

    def _has_value_by_lemma(self, term: Term) -> bool:
        for lemma, pattern in (
            entry for known in (self, *self._lineage) for entry in _shown_to_have_values(known._last)
        ):
            if lemma.guards and head(pattern) == head(term):
                values = suggest(pattern, term, set(lemma.variables))
                if alike(substitute(pattern, values), term) and all(
                    self.holds(substitute(guard, values)) for guard in lemma.guards
                ):
                    return True
        return False

    def _entails(self, formula: Term) -> bool:
        """Whether the formula is found true, whatever values are given to terms that have none."""
        if (answer := self._linearly(formula := expanded(formula))) is not None:
            return answer
        if self._signs.show(formula):
            return True
        if self._signs.show(formula, is_true=False):
            return self.is_contradictory()
        return self._by_z3(formula)

    def _by_z3(self, formula: Term) -> bool:
        denial = encode(~formula)
        # Most questions are settled by the few hypotheses that bear on them, without a word about the atoms.
        near = linked(self._bare, denial.declarations, attrgetter("declarations"))
        if {atom for code in near for atom in code.atoms}.issuperset(denial.atoms) and solver.is_unsatisfiable(
            [*near, denial, *map(encode, floor_facts([*self._stating, formula]))]
        ):
            return True
        return solver.is_unsatisfiable(self._assertions(~formula))

    def _linearly(self, formula: Term) -> bool | None:
        """The answer without z3, or None where z3 may see more. That it seems not to follow is never relied on."""
        readings, beyond = self._readings
        near = readings if formula is FALSE else self._against(formula)
        if (answer := linear.are_impossible(near)) is not False:
            return answer
        if formula is FALSE:
            return None if beyond else False
        is_all = near[0].is_full and all(beyond.isdisjoint(each.unknowns) for each in near)
        return self.is_contradictory() if is_all else None

    def _against(self, formula: Term) -> list[linear.Reading]:
        """The denial of a formula, and then the linear hypotheses that bear on it."""
        denial = linear.read(formula, False)
        return [denial, *linked(self._readings[0], denial.unknowns, attrgetter("unknowns"))]

    @cached_property
    def _signs(self) -> Signs:
        return Signs(lambda formula: bool(linear.are_impossible(self._against(formula))))

    @cached_property
    def _readings(self) -> tuple[tuple[linear.Reading, ...], frozenset[Term]]:
        """The linear content of the hypotheses; and the hypotheses that say more than that, with their variables."""
        if not self._earlier:
            return (), frozenset()
        (earlier, beyond), (facts, lemmas) = self._earlier._readings, _sorted_out(self._last)
        readings = tuple(map(linear.read, facts))
        if lemmas or not all(each.is_full for each in readings):
            beyond |= {self._last, *self._last.free}
        return earlier + readings, beyond

    def _by_factors(self, formula: Term) -> bool:
        """Settle the sign of a product factor by factor, which spares z3 its hardest work."""
        match formula:
            case Op("ne" | "gt" | "ge" as name, (Op() as term, zero)) if zero is ZERO:
                if term.name in ("mul", "div"):
                    return all(self.holds(Op(name, factor, ZERO)) for factor in term.parts)
                if head(power := meaning_of(term) or term) == "pow":
                    return self.holds(Op(name, power.parts[0], ZERO))
                return name == "ne" and (function := function_of(term)) is not None and function.is_never_zero
        return False

    @cached_property
    def _stating(self) -> tuple[Term, ...]:
        return (*self._earlier._stating, *_sorted_out(self._last)[0]) if self._earlier else ()

    @cached_property
    def _bare(self) -> tuple[Encoded, ...]:
        return tuple(map(encode, self._stating))

    @cached_property
    def _ground(self) -> tuple[Term, ...]:
        """The hypotheses as z3 sees them. Bounds on the sums in each come from the hypotheses before it."""
        if not self._earlier:
            return ()
        facts = _sorted_out(self._last)[0]
        return (*self._earlier._ground, *facts, *self._earlier._bounds_in(facts))

    @cached_property
    def _lemmas(self) -> tuple[Lemma, ...]:
        return (*self._earlier._lemmas, *_sorted_out(self._last)[1]) if self._earlier else ()

    def _bounds_in(self, formulas: Iterable[Term]) -> list[Term]:
        atoms = dict.fromkeys(atom for formula in formulas for atom in encode(formula).atoms)
        return [fact for atom in atoms for fact in self._bounds_on(atom)]

    def _bounds_on(self, atom: Term) -> tuple[Term, ...]:
        match atom:
            case Op(_, (_, *_)) if not atom.free and atom.sort in NUMBERS and _NOTHING.is_defined(atom):
                return closed_bounds(atom)
            case Op("at", (Binder("tuple", _, domain, _) as entries, index)):
                return tuple(self._bounds_in([body_at(entries, index)]))
            case Binder(_, _, domain, _) if atom.sort in NUMBERS and domain.is_plain:
                if self._earlier and self._is_beside(atom):
                    return self._earlier._bounds_on(atom)
                if atom not in self._bounds:
                    self._bounds[atom] = ()
                    inner, body = self.enter(atom)
                    # The atom may have no value. To assume that its domain has a member would be to assume too much.
                    inner = inner if self.is_defined(support(domain)) else self
                    self._bounds[atom] = tuple(order_facts(atom, lambda test: inner._entails(test(body))))
                return self._bounds[atom]
        return ()

    def _assertions(self, goal: Term) -> list[Encoded]:
        goal = expanded(goal)
        facts = dict.fromkeys((*self._ground, goal, *self._bounds_in([goal])))
        lemmas = dict.fromkeys(self._lemmas)
        seen: dict[Term, None] = {}
        for _ in range(ROUNDS):
            new = {atom: None for fact in facts for atom in encode(fact).atoms if atom not in seen}
            if not new:
                break
            seen |= new
            for atom in new:
                facts |= dict.fromkeys(_general(atom)[0])
                lemmas |= dict.fromkeys(_general(atom)[1])
            for lemma in lemmas:
                for fact, guards in _instances(lemma, tuple(lemma.related(seen))):
                    if fact not in facts and all(map(self._plain.holds, guards)):
                        facts[fact] = None
        return [encode(fact) for fact in (*facts, *floor_facts(facts))]

    @cached_property
    def _plain(self) -> Assumptions:
        """The hypotheses whose guards z3 can read: settling a guard with these cannot lead back to its lemma."""
        if not self._earlier:
            return self
        readable = all(_is_readable(lemma, guard) for lemma in _sorted_out(self._last)[1] for guard in lemma.guards)
        return self._earlier._plain.assuming(self._last) if readable else self._earlier._plain


@lru_cache(maxsize=1 << 12)
def _instances(lemma: Lemma, atoms: tuple[Term, ...]) -> list[tuple[Term, tuple[Term, ...]]]:
    return [_instance(lemma, frozenset(values.items())) for values in lemma.matches(atoms)]


@lru_cache(maxsize=1 << 12)
def _instance(lemma: Lemma, at: frozenset[tuple[Variable, Term]]) -> tuple[Term, tuple[Term, ...]]:
    """A lemma at some values, together with the guards that z3 can read; and the guards to be settled first."""
    values = dict(at)
    conditions = And(*(substitute(guard, values) for guard in lemma.guards if _is_readable(lemma, guard)))
    others = tuple(substitute(guard, values) for guard in lemma.guards if not _is_readable(lemma, guard))
    return expanded(~conditions | substitute(lemma.body, values)), others


@lru_cache(maxsize=1 << 12)
def _is_readable(lemma: Lemma, guard: Term) -> bool:
    """Whether a guard means to z3 what it says: it needs no quantifier, and has a value for all values."""
    if any(head(part) == "tuples" or (isinstance(part, Binder) and part.kind == "forall") for part in guard.walk()):
        return False
    if guard in lemma.ranges and head(guard.parts[1]) in ("range", "interval"):
        return True
    return _NOTHING.is_defined(guard)


_extended = lru_cache(maxsize=1 << 10)(Assumptions)
_NOTHING = Assumptions()
