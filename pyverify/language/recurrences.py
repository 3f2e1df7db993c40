"""Hypotheses that relate the values of a function variable at neighbouring arguments, for all of those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pyverify.language.terms import Binder, Number, Op, Term, Variable


def calls(term: Term) -> list[Op]:
    """The values of function variables in a term, outside its binders."""
    if isinstance(term, Op) and term.name == "apply":
        return [term]
    parts = () if isinstance(term, Binder) else term.parts
    return list(dict.fromkeys(call for part in parts for call in calls(part)))


def opened(condition: Term) -> tuple[list[Binder], Term]:
    """The `ForAll`s that a condition starts with, outermost first, and what they say."""
    binders = []
    while isinstance(condition, Binder) and condition.kind == "forall":
        binders.append(condition)
        condition = condition.body
    return binders, condition


@dataclass(frozen=True)
class Recurrence:
    """In each of its `calls`, every argument is a bound variable of its own plus a number. The lowest call is first."""

    hypothesis: Term
    calls: tuple[Op, ...]

    @property
    def function(self) -> Term:
        return self.calls[0].parts[0]

    @property
    def order(self) -> int:
        """How far apart the arguments lie."""
        places: Iterator[tuple[int, ...]] = zip(*map(_shifts, self.calls), strict=True)
        return max(max(shifts) - min(shifts) for shifts in places)

    def values(self, call: Op, arguments: Sequence[Term]) -> dict[Variable, Term]:
        """The bound variables, outermost first, at which one of the calls has these arguments."""
        pairs = zip(map(_shifted, call.parts[1:]), arguments, strict=False)
        found = {base: argument - by if by else argument for (base, by), argument in pairs}
        return {binder.variable: found.get(binder.variable, binder.variable) for binder in opened(self.hypothesis)[0]}


def recurrences(given: Iterable[Term]) -> Iterator[Recurrence]:
    for hypothesis in given:
        binders, equation = opened(hypothesis)
        if binders and isinstance(equation, Op) and equation.name == "eq" and len(set(equation.parts)) > 1:
            bound, every = sorted(str(binder.variable) for binder in binders), calls(equation)
            own = [call for call in every if call.parts[0] is every[0].parts[0]]
            bases = {tuple(_shifted(argument)[0] for argument in call.parts[1:]) for call in own}
            if len(bases) == 1 and sorted(map(str, bases.pop())) == bound:
                yield Recurrence(hypothesis, tuple(sorted(own, key=_shifts)))


def _shifts(call: Op) -> list[int]:
    return [_shifted(argument)[1] for argument in call.parts[1:]]


def _shifted(term: Term) -> tuple[Term, int]:
    match term:
        case Op("add", (base, Number(by)) | (Number(by), base)) if by.denominator == 1:
            return base, int(by)
        case Op("sub", (base, Number(by))) if by.denominator == 1:
            return base, -int(by)
    return term, 0
