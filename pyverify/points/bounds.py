"""Hypotheses read as linear bounds on whole numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import gcd, lcm

from pyverify.language.linear import linear_parts
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, ZERO, Binder, Number, Op, Term, Variable, oo


def taken_apart(conditions: Iterable[Term]) -> Iterator[Term]:
    """The conditions with `and`, cut-down domains, ranges and intervals taken apart."""
    for condition in conditions:
        match condition:
            case Op("and", parts):
                yield from taken_apart(parts)
            case Op("in", (member, Binder("where", _, domain, _) as cut)):
                yield from taken_apart([member.in_(domain), body_at(cut, member)])
            case Op("in", (member, Op("range" | "interval" as name, (low, high)))) if name == "range" or _rises(
                low, high
            ):
                pairs = [pair for pair in ((low, member), (member, high)) if Sort.INFINITY not in _sorts(pair)]
                if not pairs and member.parts:
                    yield condition  # It still says that the member has a value.
                yield from (Op("le" if name == "range" else "lt", *pair) for pair in pairs)
            case _:
                yield condition


def _rises(low: Term, high: Term) -> bool:
    """Whether the ends of an interval are plainly in order. It holds what lies between them in either order."""
    if isinstance(low, Number) and isinstance(high, Number):
        return low.value < high.value
    return low is not high and (low is -oo or high is oo)


def _sorts(terms: Iterable[Term]) -> set[Sort]:
    return {term.sort for term in terms}


@dataclass(frozen=True)
class Bound:
    """That a sum of whole multiples of whole-valued terms, the `atoms`, is at least 0. `ONE` carries the constant."""

    atoms: tuple[tuple[Term, int], ...]

    @staticmethod
    def of(multiples: Mapping[Term, int]) -> Bound:
        common = gcd(*multiples.values())
        return Bound(tuple((atom, multiple // common) for atom, multiple in multiples.items() if multiple))

    def multiple(self, atom: Term) -> int:
        return dict(self.atoms).get(atom, 0)

    def others(self, atom: Term | None = None) -> frozenset[Variable]:
        """The variables of every other atom."""
        return frozenset().union(*(other.free for other, _ in self.atoms if other is not atom))

    def limits(self, atom: Term) -> bool:
        return self.multiple(atom) != 0 and not atom.free <= self.others(atom)


def bounds_in(condition: Term) -> list[Bound]:
    """Bounds that together say what the condition says; none if it is not a comparison of whole numbers."""
    match condition:
        case Op("le" | "lt" as name, (less, more)) | Op("ge" | "gt" as name, (more, less)):
            form = linear_parts(more - less)
            if _sorts(form) != {Sort.INTEGER}:
                return []
            scale = lcm(*(multiple.denominator for multiple in form.values()))
            multiples = {atom: int(multiple * scale) for atom, multiple in form.items()}
            multiples[ONE] = multiples.get(ONE, 0) - (name in ("lt", "gt"))
            return [Bound.of(multiples)]
        case Op("eq", (left, right)) if _sorts((left, right)) <= {Sort.INTEGER, Sort.REAL}:
            return bounds_in(left <= right) + bounds_in(left >= right)
    return []


def linear_consequences(conditions: Iterable[Term], variable: Variable) -> Iterator[Term]:
    """What the linear ones among some conditions ask of the other variables, if this real one is to have a value."""
    sides: list[tuple[Fraction, Term, bool]] = []  # the variable's multiple in a term that is >= 0, or strictly > 0
    for condition in conditions:
        match condition:
            case Op("le" | "lt" | "eq" as name, (less, more)) | Op("ge" | "gt" as name, (more, less)):
                form = linear_parts(more - less) if less.sort in NUMBERS else {}
                if (own := form.get(variable)) and all(isinstance(atom, Variable | Number) for atom in form):
                    rest = (atom * (multiple / abs(own)) for atom, multiple in form.items() if atom is not variable)
                    sides.append((own, others := sum(rest, ZERO), name in ("lt", "gt")))
                    sides += [(-own, -others, False)] * (name == "eq")
    for (up, lower, is_above), (down, upper, is_below) in product(sides, repeat=2):
        if up > 0 > down and lower is not -upper and upper is not -lower and (room := lower + upper).free:
            yield room > 0 if is_above or is_below else room >= 0


def implied(bounds: Iterable[Bound], variable: Variable) -> Iterator[Bound]:
    """That each lower bound on the variable is at most each upper one: a step of Fourier-Motzkin elimination."""
    signed = [(bound.multiple(variable), bound) for bound in bounds]
    for up, lower in signed:
        for down, upper in signed:
            if up > 0 > down:
                atoms = dict(lower.atoms + upper.atoms)
                yield Bound.of({atom: up * upper.multiple(atom) - down * lower.multiple(atom) for atom in atoms})
