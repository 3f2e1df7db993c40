"""A limit at a point is taken from within the hypotheses: `x > 0` makes `Limit(f, x, 0)` one-sided."""

from collections.abc import Sequence

from pyverify.errors import InputError
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS
from pyverify.language.stock import to_sympy
from pyverify.language.substitution import substitute
from pyverify.language.terms import Binder, Op, Term
from pyverify.language.vocabulary import Eq, If


def within_hypotheses(formula: Term, conditions: Sequence[Term], notes: list[str]) -> tuple[Term, list[Term]]:
    """The formula with the side of each limit, and the hypotheses with those that let its point be approached."""
    added: list[Term] = []

    def visit(term: Term, bound: frozenset[Term]) -> Term:
        if not term.height:
            return term
        if not isinstance(term, Binder):
            return term.rebuild(*(visit(part, bound) for part in term.parts))
        term = term.rebuild(visit(term.domain, bound), visit(term.body, bound | {term.variable}))
        match term:
            case Binder("approach", x, Op("around", (point,))) if bound.isdisjoint(point.free):
                return _restricted(term, [each for each in conditions if x in each.free], added, notes)
        return term

    return visit(formula, frozenset()), [*conditions, *dict.fromkeys(added)]


def _restricted(limit: Binder, conditions: list[Term], added: list[Term], notes: list[str]) -> Term:
    x, (point,) = limit.variable, limit.domain.parts
    edges: list[tuple[Term | None, str]] = []  # where the point is on the edge of a hypothesis, and the side left then
    for condition in conditions:
        match condition:
            case Op("lt" | "le", (small, large)) | Op("gt" | "ge", (large, small)):
                gap, symbol, value = to_sympy(large - small), to_sympy(x), to_sympy(point)
                room, slope = gap.subs(symbol, value), gap.diff(symbol).subs(symbol, value)
            case Op("ne" | "in") if not condition.height and head(condition.parts[1]) != "interval":
                continue
            case Op("in", (member, Op("interval", ends))):
                pairs = zip(("gt", "lt"), ends, strict=True)
                bounds = [Op(name, member, end) for name, end in pairs if end.sort in NUMBERS]
                return _restricted(limit, [*(c for c in conditions if c is not condition), *bounds], added, notes)
            case _:
                raise InputError(f'{condition} does not show how {x} tends to {point}: give the side, "+" or "-"')
        if room.is_positive:
            continue
        if room.is_negative:
            raise InputError(f"{x} cannot tend to {point} while {condition}")
        if not (slope.is_positive or slope.is_negative):
            raise InputError(f'{condition} does not show how {x} tends to {point}: give the side, "+" or "-"')
        small, large = substitute(small, {x: point}), substitute(large, {x: point})
        edges.append((None if room.is_zero else Eq(small, large), "above" if slope.is_positive else "below"))
    certain = {side for edge, side in edges if edge is None}
    if len(certain) > 1:
        raise InputError(f"the hypotheses leave {x} no room to tend to {point}")
    result: Term = limit
    for edge, side in sorted(edges, key=lambda each: each[0] is None):
        sided = limit.rebuild(Op(side, point), limit.body)
        if edge is None:
            result = sided
            notes.append(f"{x} tends to {point} from {side}, within the hypotheses")
        else:
            result = If(edge, sided, result)
            added.append(Op("lt" if certain - {side} else "le", *edge.parts))
            notes.append(f"{added[-1]}, so that {x} can tend to {point} within the hypotheses")
    return result
