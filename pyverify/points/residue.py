"""What is left of a hypothesis once some of its variables have values."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from operator import add, mul
from typing import Any

from pyverify import evaluate
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import body_at, unfolded
from pyverify.language.terms import ONE, ZERO, Binder, Call, Number, Op, Term, Variable, as_term
from pyverify.points.bounds import taken_apart

_MOST_WRITTEN_OUT = 200


def residue(condition: Term, point: Mapping[Variable, Any]) -> list[Term]:
    """Conditions that follow from this one at the point, with finite ranges written out and known parts worked out.

    A real sequence may be given as a tuple of variables, which then stand for its entries.
    """
    try:
        match condition:
            case Binder("forall", _, domain, _) if (indices := _indices(domain, point)) is not None:
                instances = taken_apart(body_at(condition, index) for index in indices)
                return [part for instance in instances for part in residue(instance, point)]
            case Op("in", (Variable() as entries, Op("tuples", (_, domain)))) if entries in point:
                instances = taken_apart(as_term(entry).in_(domain) for entry in point[entries])
                return [_worked_out(instance, point) for instance in instances]
        return [_worked_out(condition, point)]
    except (evaluate.Undefined, evaluate.OutOfReach):
        return [condition]


def _indices(domain: Term, point: Mapping[Variable, Any]) -> list[Term] | None:
    match _worked_out(domain, point):
        case Op("range", (Number(low), Number(high))) if high - low < _MOST_WRITTEN_OUT:
            return [Number(index) for index in range(int(low), int(high) + 1)]
    return None


def _is_given(variable: Variable, point: Mapping[Variable, Any]) -> bool:
    value = point.get(variable)
    return value is not None and not (isinstance(value, tuple) and any(isinstance(entry, Term) for entry in value))


def _worked_out(term: Term, point: Mapping[Variable, Any]) -> Term:
    if (
        term.sort in NUMBERS
        and not isinstance(term, Number)
        and all(_is_given(variable, point) for variable in term.free)
    ):
        value = evaluate.exact_value(term, {variable: point[variable] for variable in term.free})
        if isinstance(value, int | Fraction):
            return Number(value)
    match term:
        case Op("length", (Variable() as entries,)) if entries in point:
            return Number(len(point[entries]))
        case Op("at", (Variable() as entries, index)) if entries in point:
            place = _worked_out(index, point)
            if isinstance(place, Number) and 1 <= place.value <= len(point[entries]):
                return as_term(point[entries][int(place.value) - 1])
        case Call(definition) if not definition.is_recursive and all(isinstance(part, Variable) for part in term.parts):
            return _worked_out(unfolded(term), point)
        case Binder("sum" | "product" as kind, _, domain, _) if (indices := _indices(domain, point)) is not None:
            parts = [_worked_out(body_at(term, index), point) for index in indices]
            return reduce(add, parts, ZERO) if kind == "sum" else reduce(mul, parts, ONE)
        case Binder(_, variable, domain, body):
            outer = {other: value for other, value in point.items() if other is not variable}
            return term.rebuild(_worked_out(domain, point), _worked_out(body, outer))
    return term.rebuild(*(_worked_out(part, point) for part in term.parts))
