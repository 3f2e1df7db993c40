"""Calls whose arguments are not plain expressions."""

from collections.abc import Iterator
from functools import reduce

from pyverify.language.records import function_of, law_of, meaning_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import fresh, substitute, unfolded
from pyverify.language.terms import TRUE, ZERO, Binder, Call, Lambda, Number, Op, Term, Variable
from pyverify.language.vocabulary import If, ceiling

# With these, a limit over whole numbers can exist where the limit over real numbers does not.
_PERIODIC = {"sin", "cos", "tan", "floor", "ceiling", "mod"}
_TAKE_A_CHANCE = {"Bernoulli", "Binomial", "Geometric", "NegativeBinomial"}


def piecewise(pieces: list[tuple[Term, Term]]) -> Term:
    """The value of the first piece whose condition holds; undefined if there is none."""
    rest = ZERO / ZERO
    for value, condition in reversed(pieces):
        rest = value if condition is TRUE else If(condition, value, rest)
    return rest


def value_at(function: Lambda, argument: Term) -> Term:
    """A function that is written out, at an argument. It has no value where that has none."""
    name = fresh(Variable("f", Sort.FUNCTION), argument.free)
    return substitute(name(argument), {name: function})


def is_periodic(body: Term, index: Variable) -> bool:
    """Whether the body has a sine, a floor or the like of the index, in a definition or an abbreviation too."""

    def is_or_hides_one(part: Term) -> bool:
        if isinstance(part, Call):
            return not part.definition.is_recursive and is_periodic(unfolded(part), index)
        if isinstance(part, Binder):  # as an integral up to the index hands it to its own variable
            return (
                part.variable.sort is Sort.REAL and index in part.domain.free and is_periodic(part.body, part.variable)
            )
        if (function := function_of(part)) and (meaning := meaning_of(part)):
            return all(each.sort is Sort.REAL for each in function.parameters) and is_periodic(meaning, index)
        return isinstance(part, Op) and part.name in _PERIODIC

    return any(is_or_hides_one(part) for part in body.walk() if index in part.free)


def limit_start(body: Term, index: Variable) -> Term:
    """Where a limit starts by default: beyond its numbers, and beyond each a of an n - a that may make a pole."""
    numbers = [int(abs(part.value)) for part in body.walk() if isinstance(part, Number) and abs(part.value) <= 10**6]
    beyond: list[Term] = [Number(2 + max(numbers, default=0)), *dict.fromkeys(_shifts(body, index))]
    return reduce(Term.__add__, beyond)


def _shifts(term: Term, index: Variable, *, is_delicate: bool = False) -> Iterator[Term]:
    """The sizes of those a. Each has a value wherever the term has one, so it stays under the conditions around it."""
    name = term.name if isinstance(term, Op) else ""
    if is_delicate and name in ("add", "sub") and index in term.free:
        yield from (ceiling(abs(a)) for a in term.parts if not isinstance(a, Number) and index not in a.free)
    if is_delicate and name in ("ff", "binomial") and index in term.parts[0].free - term.parts[1].free:
        yield from (ceiling(abs(a)) for a in term.parts[1:] if not isinstance(a, Number))  # n - a + 1 is a factor
    for chance in term.parts if str(law_of(term)) in _TAKE_A_CHANCE else ():  # a/n is one only from n = a on
        if isinstance(chance, Op) and chance.name == "div" and index in chance.free - chance.parts[0].free:
            yield ceiling(abs(chance.parts[0]))
    for at, part in enumerate(term.parts):
        is_harmless = name in ("", "add", "sub", "mul", "neg", "exp") or (name, at) in (("div", 0), ("pow", 1))
        found = _shifts(part, index, is_delicate=is_delicate or not is_harmless)
        if at and name == "if" and index not in (condition := term.parts[0]).free:
            yield from (If(condition, size, 0) if at == 1 else If(condition, 0, size) for size in found)
        elif at and name in ("if", "and", "or"):
            yield from filter(_always_has_value, found)
        elif at and isinstance(term, Binder):
            yield from (size for size in found if term.variable not in size.free and _always_has_value(size))
        else:
            yield from found


def _always_has_value(term: Term) -> bool:
    match term:
        case Op("add" | "sub" | "mul" | "neg" | "abs" | "ceiling" | "floor" | "min" | "max" | "pi" | "exp", parts):
            return all(map(_always_has_value, parts))
        case Op("div", (above, Number(value))) | Op("pow", (above, Number(value))):
            return value > 0 and value.denominator == 1 and _always_has_value(above)
    return isinstance(term, Number | Variable)
