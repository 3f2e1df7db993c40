"""Where the search stands: what is assumed, what has been shown, and how hard to try."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.algebra.ring import Ring
from pyverify.conditions import Assumptions
from pyverify.errors import InputError
from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, If, Ne
from pyverify.language.expectations import support
from pyverify.language.matching import head
from pyverify.language.records import function_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, body_at, fresh, unlike
from pyverify.language.terms import Binder, Definition, Op, Term, TermLike, Variable, as_term, subterms
from pyverify.search.forms import linear_root
from pyverify.search.tactic import Tactics
from pyverify.search.trace import Trace

if TYPE_CHECKING:
    from pyverify.search.hints import Hint

MOST_GOALS = 2500  # for one claim: a count and not a clock, so that verdicts repeat
MOST_WORK = 14_000  # for one claim with no hints, as `Search.work` counts it
MOST_DEPTH = 24  # of goals within goals, which ends rewrites that go round in a circle

# What work costs, in units of about 0.1 ms. What is asked for is counted, since what is done depends on the caches.
_A_GOAL, _A_DECISION = 30, 2
_A_FUNCTION, _A_PART = 6, 0.3  # for each distinct subterm that algebra is given

# A tactic may be refused, or build a term that is ill-sorted, too large, too deep or divided by zero.
FAILURES = (Refused, InputError, ArithmeticError, RecursionError)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def attempt(
    tactic: Callable[_Arguments, _Result], *arguments: _Arguments.args, **options: _Arguments.kwargs
) -> _Result | None:
    """The tactic's result, or None if it fails."""
    try:
        return tactic(*arguments, **options)
    except FAILURES:
        return None


def first_found(results: Iterable[_Result | None]) -> _Result | None:
    return next(filter(None, results), None)


@dataclass
class Search:
    """What all the scopes of one search share."""

    prove: Callable[[Term, Scope], Theorem]
    tactics: Tactics
    expects_telescoping: bool = False  # the step says so, which makes bolder guesses worth their time
    goals: int = 0
    most_goals: int = MOST_GOALS
    work: float = 0
    most_work: float = math.inf
    trace: Trace = field(default_factory=Trace)
    ring: Ring = field(default_factory=Ring)
    memory: dict[Hashable, Theorem | None] = field(default_factory=dict)

    def spend(self, work: float) -> None:
        self.work += work
        if self.work > self.most_work:
            self.trace.is_exhausted = True
            raise Refused("the search reached its limit")

    @contextmanager
    def allowing(self, work: float) -> Iterator[None]:
        """Within this block, stop after so much more work."""
        most, self.most_work = self.most_work, min(self.most_work, self.work + work)
        try:
            yield
        finally:
            self.most_work = most


@dataclass(eq=False)  # it is never changed, but to freeze it would cost much time
class Scope:
    """Every theorem that a scope returns rests on its assumed hypotheses only: proved facts are cut away."""

    search: Search
    given: tuple[Term, ...] = ()
    known: Assumptions = field(default_factory=lambda: Assumptions.of(()))
    facts: tuple[Theorem, ...] = ()
    hints: tuple[Hint, ...] = ()
    valued: tuple[Term, ...] = ()  # lines with series or integrals in them that are known to have a value
    is_light: bool = False  # no closed forms and no induction: for tries that are likely to fail
    folded: frozenset[Definition] = frozenset()  # definitions that are not to be unfolded
    depth: int = 0
    needed: Term | None = None  # the goal here that the claim rests on: see `trace`
    outside: tuple[Variable, Scope] | None = None  # the variable of the binder just entered, and the scope around it

    def _with(self, **changes: object) -> Scope:
        """`replace`, for the changes that are made most often: that takes five times as long."""
        changed = object.__new__(Scope)
        changed.__dict__ = self.__dict__ | changes
        return changed

    def assuming(self, *formulas: Term) -> Scope:
        if not formulas:
            return self
        return self._with(given=(*self.given, *formulas), known=self.known.assuming(*formulas), outside=None)

    def using(self, *facts: Theorem) -> Scope:
        """This scope with proved facts, which side conditions may then use."""
        if not facts:
            return self
        return self.assuming(*(fact.formula for fact in facts))._with(facts=(*self.facts, *facts))

    def only(self, *formulas: Term) -> Scope:
        """A scope of the same search that assumes these and nothing else."""
        return Scope(self.search, depth=self.depth).assuming(*formulas)

    @property
    def stated(self) -> list[Term]:
        """The hypotheses, without the kernel's judgements."""
        return [hypothesis for hypothesis in self.given if hypothesis.is_plain]

    @property
    def light(self) -> Scope:
        return self if self.is_light else self._with(is_light=True)

    @property
    def unhinted(self) -> Scope:
        return self._with(hints=()) if self.hints else self

    def reducing(self, goal: Term, rest: Term) -> Scope:
        """This scope, told that `rest` is true if `goal` is, and is what will be proved for it."""
        return self._with(needed=rest) if self._needs(goal) else self

    def _needs(self, goal: Term) -> bool:
        if self.needed is not None and {head(goal), head(self.needed)} == {"eq", "same"}:
            return goal.parts == self.needed.parts
        return goal is self.needed

    def stuck(self, goal: Term) -> Refused:
        """The refusal of a goal on which every method has been tried."""
        if self._needs(goal) and not self.is_light:
            self.search.trace.stuck.append(self)
        return Refused("no tactic proves it")

    def fresh(self, variable: Variable, *terms: Term) -> Variable:
        """The variable, renamed if it occurs in the scope or in the terms."""
        return fresh(variable, self.known.free.union(*(term.free for term in terms)))

    def enter(self, binder: Binder, *beside: Term) -> tuple[Variable, Term, Scope]:
        """An arbitrary member of a binder's domain, the body there, and the scope there."""
        variable = self.fresh(binder.variable, binder, *beside)
        inner = self.assuming(variable.in_(support(binder.domain)))._with(outside=(variable, self))
        return variable, body_at(binder, variable), inner

    def around(self, term: Term) -> Scope:
        """The scope outside the binders whose variables the term does not mention, where work on it can be shared."""
        while self.outside and self.outside[0] not in term.free:
            self = self.outside[1]
        return self

    def holds(self, formula: Term) -> bool:
        return self.known.holds(formula)

    def is_defined(self, term: Term) -> bool:
        return self.known.is_defined(term)

    def is_open(self, condition: Term) -> bool:
        """Whether the condition has a value but is not settled either way, so that a split on it may help."""
        return self.is_defined(condition) and not self.holds(condition) and not self.holds(~condition)

    def tidy(self, term: Term) -> Term:
        """A standard spelling of a rational function of atoms."""
        return self.search.ring.term(self.search.ring.of(term))

    def normal(self, term: Term) -> Term:
        """A term's normal form under the hypotheses."""
        forms = NormalForm(self.holds)
        return forms.term(forms.of(term))

    def decide(self, formula: Term) -> Theorem:
        self.search.spend(_A_DECISION)
        return self.without_facts(logic.decide(self.given, formula))

    def algebra(self, left: TermLike, right: TermLike) -> Theorem:
        sides = as_term(left), as_term(right)
        if (key := ("algebra", sides, self.known)) in self.search.memory:
            raise Refused("algebra has failed on this before")
        self.search.spend(sum(_A_FUNCTION if function_of(part) else _A_PART for part in subterms(sides)))
        try:
            return self.without_facts(logic.algebra(self.given, *sides))
        except Refused:
            self.search.memory[key] = None
            raise

    def without_facts(self, theorem: Theorem) -> Theorem:
        return logic.cut(theorem, *reversed(self.facts)) if self.facts else theorem

    def prove(self, formula: Term) -> Theorem:
        """Search for a proof, by every tactic that this scope allows."""
        key = formula, self.known, self.hints, self.is_light, self.folded
        if key not in self.search.memory:
            self.search.goals += 1
            self.search.spend(_A_GOAL)
            if self.search.goals > self.search.most_goals or self.depth > MOST_DEPTH:
                self.search.trace.is_exhausted |= self.search.goals > self.search.most_goals
                raise Refused("the search reached its limit")
            self.search.memory[key] = None
            with suppress(*FAILURES), self.search.trace.unless_proved():
                self.search.memory[key] = self.search.prove(formula, self._with(depth=self.depth + 1))
        if (theorem := self.search.memory[key]) is None:
            raise Refused("no proof was found")
        return theorem

    def prove_part(self, goal: Term, part: Term) -> Theorem:
        """Prove a formula that is true if the goal is. If that fails, the user may be told that it is left to show."""
        return self.reducing(goal, part).prove(part)

    def equal(self, left: TermLike, right: TermLike) -> Theorem:
        return self.prove(Eq(left, right))

    def same(self, left: Term, right: Term) -> Theorem:
        """A theorem that the two are equal, or at least that they are equal if either has a value."""
        return self.prove(Op("same", left, right))

    def settle(self, theorem: Theorem) -> Theorem:
        """Prove each side condition that a rule left among the theorem's hypotheses."""
        return self._discharge(theorem, self.prove)

    def check(self, theorem: Theorem) -> Theorem:
        """Like `settle`, but by z3 alone."""
        return self._discharge(theorem, self.decide)

    def _discharge(self, theorem: Theorem, prove: Callable[[Term], Theorem]) -> Theorem:
        return self.without_facts(logic.cut(theorem, *map(prove, unlike(theorem.given, self.given))))

    def by_cases(self, condition: Term, prove: Prover, otherwise: Prover | None = None) -> Theorem:
        """Prove one formula where the condition is true, and again where it is false.

        With `otherwise`, the false case is an exception that has a proof of its own. It comes first: it is small, so
        a false claim fails there soonest. Equations that give one term two values are joined by an `If`.
        """
        if otherwise:
            if_false = otherwise(self.in_case(~condition))
            if self.holds(~condition):
                return logic.cut(if_false, self.decide(~condition))
            if_true = prove(self.assuming(condition))
        elif self.holds(condition) or self.holds(~condition):
            return prove(self)
        else:
            if_true, if_false = (prove(self.in_case(case)) for case in (condition, ~condition))
        both = logic.cases(condition, *_agreeing(condition, if_true, if_false))
        return self.without_facts(logic.cut(both, self.decide(condition | ~condition)))

    def in_case(self, case: Term) -> Scope:
        return self.assuming(case)._sharpened(case)

    def _sharpened(self, case: Term) -> Scope:
        """A case that leaves one value is stated as an equation, so that the value gets put in."""
        match case:
            case Op("not", (Op("eq", (left, right)),)):
                return self.using(self.decide(Ne(left, right)))
            case Op("not", (Op("ne" | "lt" | "le" | "gt" | "ge", sides),)) | Op("lt" | "le" | "gt" | "ge", sides):
                difference = self.search.ring.of(sides[0] - sides[1])
                offsets = (0, -1, 1) if all(side.sort is Sort.INTEGER for side in sides) else (0,)
                for offset in offsets:
                    if (equation := self._solved(difference + offset)) is not None and self.holds(equation):
                        return self.using(self.decide(equation))
        return self

    def _solved(self, zero: RationalFunction) -> Term | None:
        """An equation that says this is zero, with a single atom on its left."""
        ring = self.search.ring
        for atom in sorted(zero.atoms, reverse=True) if zero.denominator.is_one() else ():
            if (root := linear_root(zero, atom)) is not None and zero.coefficients(atom)[1].constant is not None:
                unknown, value = ring.atoms[atom].term, ring.term(root)
                if value.sort.fits(unknown.sort):
                    return Eq(unknown, value)
        return None


Prover = Callable[[Scope], Theorem]


def _agreeing(condition: Term, if_true: Theorem, if_false: Theorem) -> tuple[Theorem, Theorem]:
    """The theorems of two cases, brought to one formula."""
    if alike(if_true.formula, if_false.formula):
        return if_true, if_false
    values = equality.sides(if_true)[1], equality.sides(if_false)[1]
    if not alike(*values):
        either = If(condition, *values)
        if_true = equality.transitive(if_true, equality.symmetric(equality.branch(either, taken=True)))
        if_false = equality.transitive(if_false, equality.symmetric(equality.branch(either, taken=False)))
    if head(if_true.formula) != head(if_false.formula):
        return equality.weaken(if_true), equality.weaken(if_false)
    return if_true, if_false
