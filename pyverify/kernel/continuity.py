"""What holds at a point and so holds near it. Definitions must have been unfolded."""

from collections.abc import Iterator

from pyverify.conditions.domains import is_finite, ways
from pyverify.kernel.forge import require
from pyverify.kernel.theorem import Refused
from pyverify.language import And, Defined, Or, gamma
from pyverify.language.records import Function, Must, Need, function_of, needs_of, simpler_of
from pyverify.language.sorts import NUMBERS, RELATIONS, Sort
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import Binder, Call, Op, Term, Variable
from pyverify.language.vocabulary import is_whole

CONTINUOUS = {"neg", "add", "sub", "mul", "div", "abs", "min", "max"}  # wherever they have a value


def continuity(term: Term, x: Variable) -> list[Term]:
    """Where these hold, the term has a value and is continuous in x throughout a neighbourhood."""
    return list(dict.fromkeys([Defined(term), *_beyond_a_value(term, x, set())]))


def _beyond_a_value(term: Term, x: Variable, seen: set[Term]) -> Iterator[Term]:
    if x not in term.free or term is x or term in seen:
        return
    seen.add(term)
    function, parts = function_of(term), term.parts
    match term:
        case Op(name) if name in CONTINUOUS:
            pass
        case Op("pow", (base, power)) if x in power.free:
            yield base > 0
        case Op("pow", (base, power)):
            yield from () if power.sort is Sort.INTEGER else [(base > 0) | is_whole(power)]
        case Op("rf", (start, size)) if x in size.free or size.sort is not Sort.INTEGER:
            yield Defined(gamma(start + size) / gamma(start))
        case Op("rf"):  # a rational function
            pass
        case Binder("sum" | "product", index, domain, _) if is_finite(domain) and x not in domain.free:
            index, parts = fresh(index, term.free), ()
            yield Binder("forall", index, domain, And(*_beyond_a_value(body_at(term, index), x, set())))
        case Binder("integral", t, Op("interval", ends), body) if x not in body.free - {t}:
            parts = tuple(end for end in ends if x in end.free)
            yield from (substitute(condition, {t: end}) for end in parts for condition in continuity(body, t))
        case Op() if function and (_is_continuous(function, parts, x) or (simpler := simpler_of(term))):
            needs = [need for need in needs_of(term) if any(x in each.free for each in (need.term, *need.unless))]
            yield from (_with_room(need, x) for need in needs if need.unless or need.must is Must.NOT_NEGATIVE)
            parts += tuple(need.term for need in needs)
            if not _is_continuous(function, term.parts, x) and simpler:
                yield Defined(simpler)
                parts += (simpler,)
        case _:
            raise Refused("that term is not known to be continuous")
    for part in parts:
        yield from _beyond_a_value(part, x, seen)


def is_polynomial_call(term: Term, x: Variable) -> bool:
    """Whether this is a call whose recursion only adds and multiplies the real arguments that hold x.

    They then have no say in where it ends. So if it has a value, it is one polynomial in them.
    """
    if not isinstance(term, Call):
        return False
    named = term.definition
    varying = {parameter for parameter, part in zip(named.parameters, term.parts, strict=True) if x in part.free}

    def is_polynomial(part: Term) -> bool:
        match part:
            case Op("neg" | "add" | "sub" | "mul", parts):
                return all(map(is_polynomial, parts))
            case Op("if", (condition, *branches)):
                return varying.isdisjoint(condition.free) and all(map(is_polynomial, branches))
            case Call(definition, parts) if definition is named:
                pairs = zip(named.parameters, parts, strict=True)
                return all(each is parameter or varying.isdisjoint(each.free) for parameter, each in pairs)
        return part in varying or varying.isdisjoint(part.free)

    return all(parameter.sort is Sort.REAL for parameter in varying) and is_polynomial(named.body)


def _is_continuous(function: Function, parts: tuple[Term, ...], x: Variable) -> bool:
    return function.is_continuous or (function.is_smooth_in_last and all(x not in part.free for part in parts[:-1]))


def _with_room(need: Need, x: Variable) -> Term:
    """That a need is met, and not on its edge, nor by a waiver that varies."""
    strict = Need(need.term, Must.POSITIVE if need.must is Must.NOT_NEGATIVE else need.must)
    return Or(ways(strict)[-1], *(waiver for waiver in need.unless if x not in waiver.free))


def persistence(condition: Term, x: Variable) -> list[Term]:
    """Where these hold, the condition holds throughout a neighbourhood."""
    if x not in condition.free:
        return [condition]
    match condition:
        case Op("eq", (left, right)) if left is right:
            return continuity(left, x)
        case Binder("forall", index, domain, _) if is_finite(domain) and x not in domain.free:
            index = fresh(index, condition.free)
            return [Binder("forall", index, domain, And(*persistence(body_at(condition, index), x)))]
    return [*(each for side in _compared(condition, x, is_true=True) for each in continuity(side, x)), condition]


def _compared(condition: Term, x: Variable, *, is_true: bool) -> list[Term]:
    """The terms in a condition whose truth, or falsity, is made of strict comparisons and of not being whole."""
    match condition:
        case Op("not", (negated,)):
            return _compared(negated, x, is_true=not is_true)
        case Op("and" | "or", parts):
            return [side for part in parts for side in _compared(part, x, is_true=is_true)]
        case Op(name, (left, right)) if name in RELATIONS and left.sort in NUMBERS:
            require(x not in condition.free or (name in ("lt", "gt", "ne")) == is_true, "a condition is not strict")
            wholes = [one for one, other in ((left, right), (right, left)) if other is Op("floor", one)]
            return wholes if wholes and name in ("eq", "ne") else [left, right]
    raise Refused("that condition is not known to persist")
