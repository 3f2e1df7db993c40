"""Claims, and the reasons that can be given for them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pyverify.errors import InputError
from pyverify.language.probability import hypotheses_on_others
from pyverify.language.show.markdown import claim_markdown
from pyverify.language.sorts import RELATIONS, Sort
from pyverify.language.substitution import by_name, fresh, parts_within
from pyverify.language.terms import Binder, Op, Term, TermLike, Variable, as_term
from pyverify.language.vocabulary import Defined, ForAll, Reals


def listed(hypotheses: Iterable[TermLike]) -> list[TermLike]:
    if isinstance(hypotheses, str) or not isinstance(hypotheses, Iterable):
        raise InputError("hypotheses go in a list, such as given=[0 < d, d < 1]")
    return list(hypotheses)


def as_conditions(values: Iterable[TermLike]) -> tuple[Term, ...]:
    conditions = tuple(dict.fromkeys(map(as_term, listed(values))))
    for condition in conditions:
        if condition.sort is not Sort.TRUTH or not condition.is_plain:
            raise InputError(f"{condition} is {condition.sort.value}, not a condition such as Eq(a, b) or a < b")
    return conditions


def everywhere_defined(function: Variable, arity: int) -> Term:
    """The hypothesis that a function variable has a value at all real arguments."""
    arguments = [fresh(Variable("x" if arity == 1 else f"x_{place + 1}"), [function]) for place in range(arity)]
    return ForAll(Defined(function(*arguments)), *(x.in_(Reals) for x in arguments))


def says_defined(condition: Term) -> bool:
    """Whether this is such a hypothesis."""
    calls = (part.parts for part in condition.walk() if isinstance(part, Op) and part.name == "apply")
    return any(isinstance(f, Variable) and rest and condition is everywhere_defined(f, len(rest)) for f, *rest in calls)


@dataclass(frozen=True)
class Claim:
    """For all values of the variables that make every hypothesis true, the formula has a value and is true."""

    formula: Term
    given: tuple[Term, ...] = ()
    example: tuple[tuple[str, Term], ...] = field(default=(), repr=False, compare=False)  # functions to try, by name

    def __post_init__(self) -> None:
        object.__setattr__(self, "formula", *as_conditions([self.formula]))
        given = as_conditions(self.given)
        object.__setattr__(self, "given", tuple(dict.fromkeys((*given, *hypotheses_on_others(self.formula, given)))))
        free = self.formula.free.union(*(condition.free for condition in self.given))
        if len({variable.name for variable in free}) < len(free):
            names = [variable.name for variable in self.variables]
            raise InputError(f"two different variables are called {max(names, key=names.count)}: declare it once")

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The free variables, in order of first appearance, hypotheses first."""
        terms = (*self.given, self.formula)
        found = (part for term in terms for part in term.walk() if part in term.free)
        return tuple(dict.fromkeys(part for part in found if isinstance(part, Variable)))

    @property
    def has_expectation(self) -> bool:
        return any(isinstance(part, Binder) and part.kind == "expect" for part in parts_within(self.formula))

    @property
    def has_functions(self) -> bool:
        """Whether a variable stands for a function, to which no point gives a value."""
        return any(variable.sort is Sort.FUNCTION for variable in self.variables)

    @property
    def sides(self) -> tuple[Term, ...]:
        """The two sides of an equation or inequality; none for any other formula."""
        return self.formula.parts if isinstance(self.formula, Op) and self.formula.name in RELATIONS else ()

    def _repr_markdown_(self) -> str:
        return claim_markdown(self)


class Fact:
    """Something that a step can cite: an axiom, a step, a chain of steps, a result or an induction's hypothesis."""

    claim: Claim

    @property
    def reason(self) -> str:
        """What a reader is told when a step cites this."""
        raise NotImplementedError

    def _repr_markdown_(self) -> str:
        return self.claim._repr_markdown_()

    def at(self, **values: TermLike) -> Instance:
        """This fact with the named variables fixed. Matching finds the others."""
        return Instance(self, by_name(self.claim.variables, values))


@dataclass(frozen=True, eq=False)
class Instance:
    fact: Fact
    values: Mapping[Variable, Term]

    @property
    def reason(self) -> str:
        return self.fact.reason


@dataclass(frozen=True)
class Method:
    """A way of arguing that needs no earlier fact."""

    reason: str


algebra, definition, telescoping = Method("algebra"), Method("definition"), Method("telescoping")

Reason = Fact | Instance | Method


def as_reasons(by: Reason | Sequence[Reason]) -> tuple[Reason, ...]:
    reasons = tuple(by) if isinstance(by, list | tuple) else (by,)
    for reason in reasons:
        if not isinstance(reason, Reason):
            raise InputError(f"by= takes a method, a step, a chain, a result or an axiom, not {reason!r}")
    return reasons


@dataclass(frozen=True)
class Axiom(Fact):
    """A general fact that is taken on trust. Only those that the kernel lists can be used.

    Axioms are compared by what they say, so that one which was pickled is still among those listed.
    `examples` fill the function variables where the sweep cannot use fresh symbols, as under a series or an integral.
    """

    id: str
    title: str
    claim: Claim
    examples: Sequence[Mapping[str, TermLike]] = field(default=(), repr=False, compare=False)

    @property
    def reason(self) -> str:
        return self.title
