"""The records that declare a function, a law or a family of sequences. The declarations are in `pyverify.theories`.

Every layer reads the record. What a record leaves out, that layer refuses: no field has a mathematical default.
Fields under "Trusted" can make a false claim `proved`, so tests/theories holds each against independent values.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from pyverify.errors import InputError
from pyverify.language.sorts import MEMBER_SORTS, SIGNATURES, Sort
from pyverify.language.terms import Op, Term, TermLike, Variable, as_term, member_sort

Formula = Callable[..., Term]  # of a record's arguments
Row = tuple[int, ...]
Pick = Callable[[int, int], int]  # a random whole number between two others, or one of them

RECORDS: dict[str, Record] = {}  # by the name of the operation
CALLED: dict[str, dict[int, Record]] = {}  # by a spelling, and then by the number of arguments
LAWS: dict[str, dict[str, Law]] = {}  # by a spelling, and then by the keyword


class Must(Enum):
    """What an argument must be. The value says how it fails."""

    POSITIVE = "is not positive"
    NOT_NEGATIVE = "is negative"
    NOT_ZERO = "is zero"
    NO_POLE = "is one of 0, -1, -2, ..."


class Need(NamedTuple):
    """One of the conditions under which an operation has a value."""

    term: Term
    must: Must
    unless: tuple[Term, ...] = ()  # each waives it; the likeliest comes first


def no_poles(*terms: Term) -> list[Need]:
    return [Need(term, Must.NO_POLE) for term in terms]


def positive(*terms: Term) -> list[Need]:
    return [Need(term, Must.POSITIVE) for term in terms]


def everywhere(*_: Term) -> list[Need]:
    return []


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """Calling a record makes a term. Records that differ in their number of parameters may share a spelling."""

    spelled: str  # the name that is printed, then any others that are read
    parameters: tuple[Variable, ...]
    _: KW_ONLY
    name: str = ""  # of the operation, where the first spelling is shared
    shown: str = ""  # in a paper, as for a `Definition`: "ψ′({x})"; by default, the spelling and the arguments

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or self.called)
        self._declare()
        for spelling in self.spelled.split():
            CALLED.setdefault(spelling, {})[len(self.parameters)] = self

    def _declare(self) -> None:
        assert self.name not in SIGNATURES, f"{self.name} is declared twice"
        takes = tuple(frozenset(sort for sort in Sort if sort.fits(each.sort)) for each in self.parameters)
        RECORDS[self.name], SIGNATURES[self.name] = self, (takes, self.sort)

    @property
    def called(self) -> str:
        return self.spelled.split()[0]

    @property
    def sort(self) -> Sort:
        raise NotImplementedError

    def __call__(self, *arguments: TermLike) -> Term:
        namesakes = {count: each for count, each in CALLED[self.called].items() if type(each) is type(self)}
        if len(arguments) not in namesakes:
            counts = " or ".join(map(str, sorted(namesakes)))
            raise InputError(f"{self.called} takes {counts} argument(s), not {len(arguments)}")
        return Op(namesakes[len(arguments)].name, *map(as_term, arguments))

    def __repr__(self) -> str:
        return self.called


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Function(Record):
    """A real function of numbers."""

    stock: str = ""  # sympy's name for it
    counted: tuple[int, ...] = ()  # the arguments that a constant must not make huge
    is_bare: bool = False  # papers may leave out its brackets, as in exp x
    inverse: str = ""  # what papers mean by the power −1. They then write its other powers as in sin² x, and it is bare
    parity: Literal["odd", "even", ""] = ""  # where algebra does not see it; the kernel derives it from `partials`

    # Trusted.
    needs: Callable[..., Sequence[Need]]  # it has a value exactly where these hold, and its `meaning` has one
    meaning: Formula | None = None  # what it abbreviates: the prover sees this formula in its place
    equals: Callable[..., Term | None] | None = None  # the same value in simpler functions, for the normal form
    rational: Callable[..., Fraction | int | None] | None = None  # its value at rationals, where that is plain
    step: Formula | None = None  # f(..., x + 1) − f(..., x); it has a value at each step between two where f has
    partials: tuple[Formula | None, ...] = ()  # by each argument: see `kernel.derivatives`
    is_continuous: bool = False  # wherever it has a value
    is_smooth_in_last: bool = False  # analytic in its last argument alone, off the edges of its needs
    is_bounded: bool = False
    is_never_zero: bool = False
    asymptotes: tuple[Formula | None, Formula | None] = (None, None)  # for its last argument far left and right
    tail: Formula | None = None  # its excess over either, given the last argument and an unknown that tends to 0
    facts: Callable[..., Iterable[Term]] | None = None  # for z3, of the value and the arguments: see `conditions.facts`

    # Values, which owe nothing to the formulas above. `arb` is trusted too: see `conditions.enclosures`.
    mpmath: Callable[..., Any]  # takes an mpmath context first
    arb: Callable[..., Any] | None = None  # on FLINT's balls and series; analytic where real parts meet the needs
    far: Callable[[Term], tuple[Term, Term, Term]] | None = None  # where f is within a bound of an estimate
    turns: Callable[..., Iterable[Term]] | None = None  # it changes its form where one of these is 0, −1, −2, ...
    is_slow: bool = False  # at thousands of digits, so that a series of it is not taken that far
    only_zero: int | None = None  # the one argument at which it vanishes

    @property
    def sort(self) -> Sort:
        return Sort.REAL

    @cached_property
    def made_of(self) -> frozenset[str]:
        """The functions that `equals` writes it in."""
        formula = self.equals and self.equals(*self.parameters)
        return frozenset(each.name for each in map(function_of, formula.walk() if formula else ()) if each)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Law(Record):
    """A distribution. An expectation under it is a sum or an integral against its density.

    Records that differ in their `keyword` share a spelling, which a function may have too.
    """

    keyword: str = ""  # by which the last parameter must be given, where books disagree on what it is

    # Trusted.
    given: Callable[..., Sequence[Term]]  # there is such a law exactly where these hold
    support: Formula
    density: Formula  # of the parameters, and then a point of the support
    at_end: Formula | None = None  # that a point is an end of the support, where the density has a value other than 0
    is_on_simplex: bool = False  # a draw is as long as the parameter, and the density is of all its entries but one

    # Values, which owe nothing to the density.
    moment: Formula | None = None  # of the parameters and an `int`: the mean of that power, where no integral is quick

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", "_".join(filter(None, (self.called.lower(), self.keyword, "law"))))
        self._declare()
        LAWS.setdefault(self.called, {})[self.keyword] = self
        MEMBER_SORTS[self.name] = member_sort(self.support(*self.parameters)) or Sort.REAL

    def __call__(self, *arguments: TermLike, **keywords: TermLike) -> Term:
        return Op(self.taking(len(arguments), *keywords).name, *map(as_term, (*arguments, *keywords.values())))

    def taking(self, count: int, *keywords: str) -> Law:
        """The law of this spelling that takes so many plain arguments, and then these keywords."""
        law = LAWS[self.called].get(" ".join(keywords))
        if law is None or count + len(keywords) != len(law.parameters):
            forms = " or ".join(each.written([*map(str, each.parameters)]) for each in LAWS[self.called].values())
            reason = ": books disagree on its last parameter, so it is named" if self.keyword else ""
            raise InputError(f"write this law as {forms}{reason}")
        return law

    def written(self, arguments: Sequence[str]) -> str:
        last = f"{self.keyword}={arguments[-1]}" if self.keyword else arguments[-1]
        return f"{self.called}({', '.join((*arguments[:-1], last))})"

    @property
    def sort(self) -> Sort:
        return Sort.LAW


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Family(Record):
    """For each size, a finite set of sequences of whole numbers."""

    # Trusted.
    facts: Callable[[Term, Term, Variable], Iterable[Term]]  # about a member, given it, the size and a spare index

    # Values, which owe nothing to those facts.
    members: Callable[[int], Iterable[Row]]
    count: Callable[[int], int]
    contains: Callable[[int, Row], bool]
    size_is_length: bool  # if not, the size is the sum of a member's entries
    draw: Callable[[Pick, int, int], Row]  # a random member of a size, with at most so many blocks if it has blocks
    are_orders: bool = False  # its members rearrange 1..n, and are so many that the sweep stops sooner
    are_blocks: bool = False  # its members number their items' blocks, so that one can be given by their sizes

    def __post_init__(self) -> None:
        super().__post_init__()
        MEMBER_SORTS[self.name] = Sort.INTEGER_TUPLE

    @property
    def sort(self) -> Sort:
        return Sort.DOMAIN


def all_functions() -> list[Function]:
    return [record for record in RECORDS.values() if isinstance(record, Function)]


def functions_made_of(*names: str) -> frozenset[str]:
    """Those that the normal form writes in any of these, as it writes the hyperbolic functions in exp."""
    return frozenset(function.name for function in all_functions() if not function.made_of.isdisjoint(names))


def _name_of(term: Term) -> str:
    return term.name if isinstance(term, Op) else ""


def function_of(term: Term) -> Function | None:
    """The function that a term applies, if it has a record."""
    return record if type(term) is Op and type(record := RECORDS.get(term.name)) is Function else None


def law_of(term: Term) -> Law | None:
    return record if isinstance(record := RECORDS.get(_name_of(term)), Law) else None


def family_of(term: Term) -> Family | None:
    return record if isinstance(record := RECORDS.get(_name_of(term)), Family) else None


def needs_of(term: Term) -> Sequence[Need]:
    """What a function asks of its arguments."""
    record = function_of(term)
    return record.needs(*term.parts) if record else ()


@lru_cache(maxsize=1 << 12)
def meaning_of(term: Term) -> Term | None:
    """What a term abbreviates, if it applies a function with a `meaning`, or is a density."""
    if _name_of(term) == "density":
        from pyverify.language.expectations import density_meaning

        return density_meaning(*term.parts)
    function = function_of(term)
    return function.meaning(*term.parts) if function and function.meaning else None


def simpler_of(term: Term) -> Term | None:
    """A term in simpler functions that has the same value wherever this one has a value."""
    function = function_of(term)
    return function.equals(*term.parts) if function and function.equals else meaning_of(term)


def at(values: Mapping[int, int]) -> Callable[[Fraction], int | None]:
    """For `Function.rational`: a few values, by their argument."""
    return lambda x: values.get(int(x)) if x.denominator == 1 else None


def length_in(domain: Term) -> Term | None:
    """The length of the sequences in a domain, if it fixes that."""
    family = family_of(domain)
    return domain.parts[0] if _name_of(domain) == "tuples" or (family and family.size_is_length) else None
