"""The kinds of goal that a tactic can take. A file in `tactics/` lists those that it takes as `TAKES`.

A tactic returns a theorem. Where it does not apply it returns None or raises `Refused`, so it may let the kernel's
refusals pass. It proves its subgoals by `scope.prove`, `scope.same` and `closed_form`, which try every tactic.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Binder, Call, Op, Term, oo

if TYPE_CHECKING:
    from pyverify.search.scope import Scope


def shape(term: Term) -> str:
    """What a tactic lists in `of` to be given this term: the name of an operation, or one of the phrases below."""
    match term:
        case Op(name):
            return name
        case Call(definition) if definition.is_recursive:
            return "recursion"
        case Binder("sum" | "product" as kind, _, Op("range", (low, high))) if low.sort is Sort.INTEGER:
            if high is oo:
                return "series" if kind == "sum" else "infinite product"
            return "finite sum" if kind == "sum" else "finite product"
        case Binder("sum" | "product" as kind, _, Op("range")):
            return "series from −∞" if kind == "sum" else "product from −∞"
        case Binder("sum" | "product" as kind):
            return "sum over a set" if kind == "sum" else "product over a set"
        case Binder("integral", _, domain):
            return "integral" if head(domain) == "interval" else "multiple integral"
        case Binder("expect", variable):
            return "expectation" if variable.sort in NUMBERS else "multiple expectation"
        case Binder(kind):  # such as "limit", "approach" for one at a point, and "derivative"
            return kind
    return ""


class Simplification(NamedTuple):
    """Proves a term equal to one that is always better, wherever it stands. It must be cheap, and must not loop."""

    run: Callable[[Term, Scope], Theorem | None]
    of: tuple[str, ...]


class Rearrangement(NamedTuple):
    """Given two sides, proves an equation for a part of them, or for the whole. The prover puts it in, and then:

    - "goes on" with algebra and the rearrangements, never to undo this one;
    - "tries" the same, but takes the next rearrangement if that leads nowhere;
    - "restarts" the whole search on the new sides.
    """

    run: Callable[[Term, Term, Scope], Theorem | None]
    then: Literal["goes on", "tries", "restarts"] = "goes on"


class Rewrite(NamedTuple):
    """Proves a term equal to another, for a goal that is stuck. The search then restarts, so it must not loop."""

    run: Callable[[Term, Scope], Theorem | None]
    of: tuple[str, ...]


class Equation(NamedTuple):
    """Proves two simplified sides equal, where rearranging did not.

    One that `is_decisive` loses nothing, as a split into cases does, and hands what is left to the whole search. It
    returns None where it does not apply; if it is refused, no later tactic is tried.
    """

    run: Callable[[Term, Term, Scope], Theorem | None]
    is_decisive: bool = False


class Inequality(NamedTuple):
    """Proves a simplified <, ≤, >, ≥ or ≠ between numbers, which z3 could not. Side conditions come here too."""

    run: Callable[[Op, Scope], Theorem | None]


class HasValue(NamedTuple):
    """Proves `Defined(binder)`, for one that has no closed form: that a series converges, say."""

    run: Callable[[Binder, Scope], Theorem | None]
    of: tuple[str, ...]


class ClosedForm(NamedTuple):
    """Proves a binder equal to something simpler. It may ask for a case split by `cases.need`.

    Besides the shapes, `of` may hold "smooth integral": one with its ends in order and no kink inside, which is
    offered again after each change of variable.
    """

    run: Callable[[Binder, Scope], Theorem | None]
    of: tuple[str, ...]


Tactic = Simplification | Rearrangement | Rewrite | Equation | Inequality | HasValue | ClosedForm
Listing = Mapping[type, Sequence[str]]  # the files that take each kind of goal
_Kind = TypeVar("_Kind", bound=Tactic)


class Tactics:
    """Tactics in order, by the goal that they take. A file is imported when the search first gets as far as it."""

    def __init__(self, package: str, files: Listing, cheap: Listing) -> None:
        self._package, self._files, self._cheap = package, files, cheap

    def taking(self, kind: type[_Kind], of: str | None = None, *, cheap: bool = False) -> Iterator[_Kind]:
        for name in (self._cheap if cheap else self._files)[kind]:
            yield from _taking(self._package, name, kind.__name__, of)

    def load(self) -> None:
        for name in chain(*self._files.values()):
            import_module(f"{self._package}.{name}")


@cache
def _taking(package: str, name: str, kind: str, of: str | None) -> list[Any]:
    takes = import_module(f"{package}.{name}").TAKES
    return [each for each in takes if type(each).__name__ == kind and of in getattr(each, "of", [None])]
