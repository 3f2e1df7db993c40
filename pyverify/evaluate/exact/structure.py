"""What an expression can see of a variable, read off the expression."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from pyverify.evaluate.walk import counted
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, strict_parts, unfolded
from pyverify.language.terms import ONE, Binder, Call, Number, Op, Term, Variable

_TOTAL = frozenset({"add", "sub", "mul", "neg", "length", "largest", "pattern"})


def _is_total(term: Term) -> bool:
    match term:
        case Op(name, parts):
            return name in _TOTAL and all(map(_is_total, parts))
        case Call(definition, parts):
            return not definition.is_recursive and all(map(_is_total, (definition.body, *parts)))
    return isinstance(term, Variable | Number)


def _can_unfold(call: Call, exactly: bool) -> bool:
    """Unfolding loses an argument that the body ignores, and `exactly` also minds one that it may not look at."""
    body = call.definition.body
    used = set(strict_parts(body)) if exactly else body.free
    pairs = zip(call.definition.parameters, call.parts, strict=True)
    return not call.definition.is_recursive and all(name in used or _is_total(value) for name, value in pairs)


@lru_cache(maxsize=1 << 12)
def inlined(term: Term, variable: Variable, *, exactly: bool = False) -> Term:
    """The term without the calls that mention a variable. `exactly` keeps where it has a value, too."""
    if variable not in term.free:
        return term
    if isinstance(term, Call) and _can_unfold(term, exactly):
        return inlined(unfolded(term), variable, exactly=exactly)
    return term.rebuild(*(inlined(part, variable, exactly=exactly) for part in term.parts))


def rewritten(term: Term, variable: Variable, rule: Callable[[Term], Term | None]) -> Term:
    """Apply a rule to the outermost subterms that mention a variable and that it has an answer for."""
    if variable not in term.free:
        return term
    if (result := rule(term)) is not None:
        return result
    if isinstance(term, Binder) and term.variable is variable:
        return term.rebuild(rewritten(term.domain, variable, rule), term.body)
    return term.rebuild(*(rewritten(part, variable, rule) for part in term.parts))


def multiplicands(term: Term, variable: Variable, *, inverted: bool = False) -> Iterator[tuple[Term, bool]]:
    """The factors of a product, as far as they mention a variable, each with whether it is a denominator."""
    match term if variable in term.free else None:
        case Op("mul", parts):
            for part in parts:
                yield from multiplicands(part, variable, inverted=inverted)
        case Op("div", (top, bottom)) if not inverted:
            yield from multiplicands(top, variable)
            yield from multiplicands(bottom, variable, inverted=True)
        case Call() as call if _can_unfold(call, True):
            yield from multiplicands(unfolded(call), variable, inverted=inverted)
        case _:
            yield term, inverted


def joined(first: Term, second: Term, inverted: bool) -> Term:
    return first / second if inverted else second if first is ONE else first * second


_FACTOR, _DRAWN = Variable("#factor", Sort.INTEGER), Variable("#drawn")


def one_by_one(expectation: Binder) -> Term | None:
    """The expectation of a product with one factor for each independent variable, as a product of expectations."""
    v, laws = expectation.variable, expectation.domain
    match [*multiplicands(expectation.body, v)]:
        case [(Binder("product", _, indices) as factors, False)] if indices is laws.parts[0] and v not in indices.free:
            factor = rewritten(body_at(factors, _FACTOR), v, lambda part: _DRAWN if part is v[_FACTOR] else None)
            if isinstance(laws, Binder) and v not in factor.free and expectation.free.isdisjoint({_FACTOR, _DRAWN}):
                return Binder("product", _FACTOR, indices, Binder("expect", _DRAWN, body_at(laws, _FACTOR), factor))
    return None


def is_counted_by_label(term: Term, labels: Variable) -> tuple[str, Term] | None:
    """For the number of labels in some relation to a whole number that does not depend on them: those two."""
    match counted(term):
        case (entries, relation, other) if entries is labels and other.sort is Sort.INTEGER:
            return relation, other
    return None


def entries_seen(term: Term, order: Variable) -> list[Term] | None:
    """The sequences x such that a term sees an order only as x[order[i]] and by its length; None if it sees more."""
    seen: list[Term] = []

    def visit(part: Term, bound: frozenset[Variable]) -> bool:
        match part if order in part.free else None:
            case None | Op("length", (Variable(),)):
                return True
            case Op("at", (entries, Op("at", (inner, place)))) if inner is order and entries.free.isdisjoint(bound):
                seen.append(entries)
                return visit(place, bound)
            case Binder(_, variable, domain, body):
                return visit(domain, bound) and (variable is order or visit(body, bound | {variable}))
        return part is not order and all(visit(inner, bound) for inner in part.parts)

    return [*dict.fromkeys(seen)] if visit(inlined(term, order), frozenset({order})) else None


SIZES, ITEMS = Variable("#sizes", Sort.INTEGER_TUPLE), Variable("#items", Sort.INTEGER)
_PLACE = Variable("#place", Sort.INTEGER)


def through_sizes(term: Term, partition: Variable) -> Term:
    """A term that depends on `SIZES` and `ITEMS` as this one does on the block sizes of a partition and their sum."""

    def rule(part: Term) -> Term | None:
        match part:
            case Op("length", (entries,)) if entries is partition:
                return ITEMS
            case Op("largest", (entries,)) if entries is partition:
                return Op("length", SIZES)
            case Binder("tuple", _, Op(_, (_, Op("largest", (entries,))))) if entries is partition:
                return SIZES if is_counted_by_label(body_at(part, _PLACE), partition) == ("eq", _PLACE) else None
        match is_counted_by_label(part, partition):
            case ("eq", block):
                return SIZES[rewritten(block, partition, rule)]
        return None

    return rewritten(inlined(term, partition), partition, rule)


def is_symmetric(term: Term) -> bool:
    """Whether a term keeps its value when the entries of `SIZES` are reordered."""
    blocks = Op("length", SIZES)
    match term if SIZES in term.free else None:
        case None | Op("length", (Variable(),)):
            return True
        case Binder("sum" | "product", index, Op("range", (low, high)), body) if low is ONE and high is blocks:
            rest = rewritten(body, index, lambda part: ONE if part is SIZES[index] else None)
            return is_symmetric(body if index in rest.free else rest)
        case Binder("sum", order, Op("permutations", (size,)), body) if size is blocks:
            if entries_seen(body, order) == [SIZES]:
                return is_symmetric(rewritten(inlined(body, order), order, lambda part: _drawn(part, order)))
    return term is not SIZES and all(map(is_symmetric, term.parts))


def _drawn(term: Term, order: Variable) -> Term | None:
    match term:
        case Op("at", (entries, Op("at", (inner, place)))) if entries is SIZES and inner is order:
            return rewritten(place, order, lambda part: _drawn(part, order))
    return None
