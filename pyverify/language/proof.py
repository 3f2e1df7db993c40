"""Proof scripts: a statement, the steps that lead to it, and the slips worth recording."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import FunctionType
from typing import Any, TypeVar, cast

from pyverify.errors import InputError
from pyverify.language.claims import Claim, Fact, Reason, algebra, as_conditions, as_reasons, listed
from pyverify.language.show.markdown import proof_markdown
from pyverify.language.sorts import Sort
from pyverify.language.stock import Symbols
from pyverify.language.terms import Lambda, Op, Term, TermLike, Variable

By = Reason | Sequence[Reason]
Later = Callable[[], By]  # reasons that stand further down in the script
Given = Iterable[TermLike]
_Step = TypeVar("_Step", bound="Step")


@dataclass(frozen=True)
class Location:
    file: str
    line: int

    @staticmethod
    def of_caller() -> Location:
        frame = inspect.currentframe()
        while frame and frame.f_back and frame.f_globals.get("__name__") == __name__:
            frame = frame.f_back
        assert frame
        return Location(frame.f_code.co_filename, frame.f_lineno)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def _running_script() -> dict[str, Any]:
    """The globals of the module whose top level is running. It keeps each proof, even one that no name holds."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals if frame else {}


def _cell_number() -> int:
    """How many cells a notebook has run, by IPython's list of inputs; 0 outside one."""
    return len(_running_script().get("_ih", ()))


def _check_words(id: object, **others: object) -> None:
    if not isinstance(id, str) or not id.strip():
        raise InputError(f'an id comes first, and is a short text such as "cancel", not {id!r}')
    for name, words in others.items():
        if not isinstance(words, str):
            raise InputError(f"{name}= takes text, not {words!r}")


class Step(Fact):
    """One claim of a proof, with every hypothesis that it is made under."""

    def __init__(
        self, proof: Proof, id: str, formula: TermLike, given: tuple[Term, ...], by: By | Later, why: str
    ) -> None:
        _check_words(id, why=why)
        self.proof, self.id, self.why = proof, id, why
        self.claim = Claim(proof._read(formula), given, proof.example_functions)
        if isinstance(by, FunctionType):
            self._later: Later = by
        else:
            self.by = as_reasons(cast(By, by))
        self.standing = proof.standing
        self.chain: Chain | None = None
        self.location, self.cell = Location.of_caller(), _cell_number()

    @cached_property
    def by(self) -> tuple[Reason, ...]:
        """Reasons that were given as a function are looked up on first use, when the script has run."""
        try:
            reasons = as_reasons(self._later())
        except Exception as error:
            raise InputError(f"{self.location}: the reasons of step {self.id} cannot be read: {error}") from error
        del self._later  # A step is pickled for the workers, which a lambda cannot be.
        return reasons

    @property
    def reason(self) -> str:
        return f"{self.proof.name} ({self.id})"

    @property
    def own_hypotheses(self) -> tuple[Term, ...]:
        """Those that it adds to the proof's."""
        return tuple(hypothesis for hypothesis in self.claim.given if hypothesis not in self.proof.given)


class Induction(Step):
    """A step proved by induction: its claim may be assumed wherever `decreasing` is smaller."""

    over: tuple[Variable, ...]
    decreasing: Term

    @property
    def hypothesis(self) -> Hypothesis:
        return Hypothesis(self)

    def conclude(self, *, by: By) -> None:
        """Name the chains and steps that cover its cases. It is checked after them, and shown where it was stated."""
        self.by = as_reasons(by)
        self.proof.steps.remove(self)
        self.proof.steps.append(self)


class Hypothesis(Fact):
    def __init__(self, induction: Induction) -> None:
        self.induction, self.claim = induction, induction.claim

    @property
    def reason(self) -> str:
        return "induction hypothesis"


class Chain(Fact):
    """Lines that each equal the one before. Cited as a whole, it says that the first equals the last."""

    def __init__(self, proof: Proof, start: TermLike, given: tuple[Term, ...]) -> None:
        self.proof = proof
        self.first: Term = proof._read(start)
        self.last: Term = self.first
        self.steps: list[Step] = []
        self.claim = Claim(Op("eq", self.first, self.last), given)

    def step(self, id: str, line: TermLike, *, by: By | Later = algebra, why: str = "") -> Step:
        at = next((at for at, other in enumerate(self.steps) if other.id == id), len(self.steps))
        before, after = self.steps[at - 1].claim.sides[1] if at else self.first, self.proof._read(line)
        step = Step(self.proof, id, Op("eq", before, after), self.claim.given, by, why)
        step.chain = self
        self.steps[at : at + 1] = [step := self.proof._add(step)]
        for following in self.steps[at + 1 : at + 2]:  # where a notebook's cell is run again
            following.claim = replace(following.claim, formula=Op("eq", after, following.claim.sides[1]))
        self.last = self.steps[-1].claim.sides[1]
        self.claim = Claim(Op("eq", self.first, self.last), self.claim.given)
        return step

    @property
    def reason(self) -> str:
        ends = dict.fromkeys(step.id for step in self.steps[:1] + self.steps[-1:])
        return f"{self.proof.name} ({' … '.join(ends)})"


@dataclass(frozen=True)
class Erratum:
    """A claim as it was printed, which is expected to be `refuted` or `undefined`."""

    id: str
    claim: Claim
    expect: str
    where: str
    slip: str
    repair: str
    location: Location


@dataclass(frozen=True, eq=False)
class Section:
    """Steps under one heading, in the order in which they were written. A first reading may skip a `folded` one."""

    title: str = ""
    about: str = ""
    folded: bool = False
    steps: list[Step] = field(default_factory=list)


class Proof(Fact):
    """A result and its derivation.

    `given` holds for every step; `provided` is needed by the statement alone. `example` gives `explain` its default
    values, written as for `--at`; a `Lambda` there is a function to check the steps with. `source` says what the errata
    were read from. `symbols` says in words what variables and definitions stand for, by their names.
    """

    def __init__(
        self,
        id: str,
        claim: TermLike,
        *,
        given: Given = (),
        provided: Given = (),
        name: str = "",
        title: str = "",
        idea: str = "",
        source: str = "",
        example: Mapping[str, object] | None = None,
        symbols: Mapping[str, str] | None = None,
        require: str = "proved",
    ) -> None:
        if require not in ("proved", "exact", "tested", "undecided"):
            raise InputError(f"require must be proved, exact, tested or undecided, not {require!r}")
        _check_words(id, name=name, title=title, idea=idea, source=source)
        self.id, self.name, self.title, self.source, self.require = id, name or id, title, source, require
        self.idea = " ".join(idea.split())
        example = example or {}
        self.example = {variable: str(value) for variable, value in example.items() if not isinstance(value, Lambda)}
        self.example_functions = tuple((name, value) for name, value in example.items() if isinstance(value, Lambda))
        if not isinstance(symbols or {}, Mapping) or not all(
            isinstance(text, str) for pair in (symbols or {}).items() for text in pair
        ):
            raise InputError('symbols= takes names and words, such as {"n": "the number of items"}')
        self.symbols = dict(symbols or {})
        given, provided = listed(given), listed(provided)
        stock = Symbols([*given, *provided, claim])
        self._read = stock.read
        self.given = self._conditions([*stock.hypotheses, *given])
        self.standing: tuple[Fact, ...] = ()
        self.steps: list[Step] = []
        self._sections = [Section()]
        self.chains: list[Chain] = []
        self.errata: list[Erratum] = []
        self.statement = Step(self, "statement", claim, self._hypotheses(provided), (), "")
        self.claim = self.statement.claim
        script = _running_script()
        self.script: str = script.get("__file__", "")
        script.setdefault("__proofs__", []).append(self)

    @property
    def reason(self) -> str:
        return self.name

    def step(
        self,
        id: str,
        claim: TermLike,
        *,
        given: Given = (),
        without: Given = (),
        by: By | Later = algebra,
        why: str = "",
    ) -> Step:
        """A step that stands by itself. It adds `given` to the proof's hypotheses, and does `without` some of them."""
        return self._add(Step(self, id, claim, self._hypotheses(given, without), by, why))

    def chain(self, start: TermLike, *, given: Given = (), without: Given = ()) -> Chain:
        """Start a chain of equal lines. Unless `conclude` says otherwise, the statement follows from the chains."""
        chain = Chain(self, start, self._hypotheses(given, without))
        if all(reason in self.chains for reason in self.statement.by):
            self.statement.by += (chain,)
        self.chains.append(chain)
        return chain

    def induction(
        self,
        id: str,
        claim: TermLike,
        *,
        over: Sequence[Variable],
        decreasing: Term,
        given: Given = (),
        without: Given = (),
        why: str = "",
    ) -> Induction:
        """Start an induction in which the variables `over` may change while the whole number `decreasing` falls."""
        step = Induction(self, id, claim, self._hypotheses(given, without), (), why)
        step.over, step.decreasing = tuple(map(self._variable, over)), self._read(decreasing)
        if step.decreasing.sort is not Sort.INTEGER or not set(step.over) <= set(step.claim.variables):
            raise InputError(f"{id}: an induction runs over variables of its claim, while a whole number decreases")
        step = self._add(step)
        step.by = (step.hypothesis,)
        return step

    def section(self, title: str, about: str = "", *, folded: bool = False) -> None:
        """Show the steps from here on under a heading. It has no bearing on what is checked."""
        _check_words(self.id, title=title, about=about)
        self._sections.append(Section(title, " ".join(about.split()), folded))

    @property
    def outline(self) -> list[Section]:
        """The steps as a reader meets them. The statement closes the proof, under a heading if the rest have any."""
        sections = [section for section in self._sections if section.steps]
        return [*sections, Section("Conclusion" * any(section.title for section in sections), steps=[self.statement])]

    def rely_on(self, *facts: Fact) -> None:
        """Let the steps from here on, and the statement, use these facts in their side conditions."""
        self.standing = self.statement.standing = (*self.standing, *facts)

    def conclude(self, *, by: By, why: str = "") -> None:
        """Name what the statement follows from."""
        _check_words(self.id, why=why)
        self.statement.by, self.statement.why = as_reasons(by), why

    def erratum(
        self,
        id: str,
        printed: TermLike,
        *,
        given: Given | None = None,
        expect: str = "refuted",
        where: str = "",
        slip: str = "",
        repair: str = "",
    ) -> None:
        """Record a slip. `given` replaces the statement's hypotheses."""
        if expect not in ("refuted", "undefined"):
            raise InputError(f"an erratum is expected to be refuted or undefined, not {expect!r}")
        _check_words(id, where=where, slip=slip, repair=repair)
        claim = Claim(self._read(printed), self.claim.given if given is None else self._conditions(given))
        self.errata = [slip for slip in self.errata if slip.id != id or not _cell_number()]
        self.errata.append(Erratum(id, claim, expect, where, slip, repair, Location.of_caller()))

    def _repr_markdown_(self) -> str:
        return proof_markdown(self)

    def _hypotheses(self, given: Given, without: Given = ()) -> tuple[Term, ...]:
        dropped = self._conditions(without)
        return *(hypothesis for hypothesis in self.given if hypothesis not in dropped), *self._conditions(given)

    def _conditions(self, given: Given) -> tuple[Term, ...]:
        return as_conditions(map(self._read, listed(given)))

    def _variable(self, value: TermLike) -> Variable:
        if not isinstance(variable := self._read(value), Variable):
            raise InputError(f"an induction runs over variables, not over {variable}")
        return variable

    def _add(self, step: _Step) -> _Step:
        """The step as the proof keeps it. A later cell of a notebook rewrites one in place, for all that cite it."""
        old = next((other for other in (*self.steps, self.statement) if other.id == step.id), None)
        if old is None:
            self.steps.append(step)
            self._sections[-1].steps.append(step)
            return step
        if old is self.statement or old.cell == step.cell or type(old) is not type(step):
            raise InputError(f"{self.id} already has a step called {step.id}")
        if old.chain in self.chains and old.chain is not step.chain:  # The chain was started again.
            self.chains.remove(old.chain)
            by = (step.chain if reason is old.chain else reason for reason in self.statement.by)
            self.statement.by = tuple(dict.fromkeys(filter(None, by)))
        old.__dict__ = {**vars(step), "standing": old.standing}
        return old
