"""What it means to lie in a domain, and where each operation has a value."""

from collections.abc import Iterable
from functools import lru_cache

from pyverify.language.expectations import conditions, density_meaning
from pyverify.language.records import Must, Need, family_of, function_of, law_of, meaning_of, needs_of
from pyverify.language.sorts import NEIGHBOURHOODS, RELATIONS, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import TRUE, Binder, Number, Op, Term, Variable
from pyverify.language.vocabulary import And, Defined, Eq, ForAll, Ne, Or, index_for, is_whole, length


def is_finite(domain: Term) -> bool:
    match domain:
        case Op("range", ends):
            return all(end.sort is Sort.INTEGER for end in ends)
        case Op("tuples", (_, inner)) | Binder("where", _, inner, _):
            return is_finite(inner)
    return family_of(domain) is not None


@lru_cache(maxsize=1 << 10)
def spelled_out(member: Term, domain: Term) -> Term | None:
    """A formula that says exactly that `member` lies in `domain`, where there is a simple one."""
    match domain:
        case Op("universe" | "jet"):
            return TRUE
        case Op("above" | "below" | "around" as side, (point,)):
            above, below = _before(point, member), _before(member, point)
            return {"above": above, "below": below, "around": above | below}[side]
        case Op("range", (low, high)):
            return And(*(a <= b for a, b in ((low, member), (member, high)) if Sort.INFINITY not in (a.sort, b.sort)))
        case Op("interval", (low, high)):
            return (_before(low, member) & _before(member, high)) | (_before(high, member) & _before(member, low))
        case Op("tuples", (size, entries)):
            i = index_for(member, domain)
            return Eq(length(member), size) & ForAll(member[i].in_(entries), (i, 1, size))
        case Binder("where", _, base, _):
            return member.in_(base) & body_at(domain, member)
    return None


def _before(low: Term, high: Term) -> Term:
    match low, high:
        case (Op("minus_infinity"), _) | (_, Op("infinity")):
            return TRUE
        case (Op("infinity"), _) | (_, Op("minus_infinity")):
            return ~TRUE
    return low < high


def membership_facts(member: Term, domain: Term) -> Iterable[Term]:
    """What follows from lying in a domain that cannot be spelled out."""
    family = family_of(domain)
    return family.facts(member, domain.parts[0], index_for(member, domain)) if family else ()


def ways(need: Need) -> list[Term]:
    """Conditions that each meet a need, the easiest to show first. The last is exactly the need."""
    x = need.term
    match need.must:
        case Must.POSITIVE:
            found = [x > 0]
        case Must.NOT_NEGATIVE:
            found = [x >= 0]
        case Must.NOT_ZERO:
            found = [Ne(x, 0)]
        case Must.NO_POLE:
            found = [x > 0, (x > -1) & Ne(x, 0), (x > 0) | ~is_whole(x)]
            found[-1:-1] = [] if (rest := _without_whole_terms(x)) is x else [~is_whole(rest)]
    return [*need.unless[:1], *found, Or(*need.unless, found[-1])] if need.unless else found


def _without_whole_terms(x: Term) -> Term:
    """Something that is whole exactly if x is. z3 cannot tell that of y and 1 − y."""
    match x:
        case Op("neg", (rest,)):
            return _without_whole_terms(rest)
        case Op("add" | "sub", (first, second)) if Sort.INTEGER in (first.sort, second.sort):
            return _without_whole_terms(second if first.sort is Sort.INTEGER else first)
    return x


@lru_cache(maxsize=1 << 14)
def is_polynomial(term: Term) -> bool:
    """Whether a term is a polynomial in variables, or compares two. It then has a value under any hypotheses."""
    if not isinstance(term, Op):
        return isinstance(term, Number | Variable)
    if term.name in ("div", "pow") and isinstance(last := term.parts[1], Number):
        is_safe = last.value != 0 if term.name == "div" else last.sort is Sort.INTEGER and last.value >= 0
        return is_safe and is_polynomial(term.parts[0])
    return term.name in POLYNOMIAL and all(map(is_polynomial, term.parts))


@lru_cache(maxsize=1 << 12)
def requirements(operation: Op) -> list[list[Term]]:
    """What gives an operation a value once its arguments have one: one alternative from each list."""
    match operation.name, operation.parts:
        case "div" | "mod", (_, divisor):
            return [[Ne(divisor, 0)]]
        case "pow", (base, power) if power.sort is Sort.INTEGER:
            either = [power >= 0, Ne(base, 0)] if base.free else [Ne(base, 0), power >= 0]
            return [[*either, (power >= 0) | Ne(base, 0)]]
        case "pow", (base, power):
            return [[base > 0, ((base >= 0) | is_whole(power)) & (Ne(base, 0) | (power >= 0))]]
        case "at", (entries, index):
            return [[(1 <= index) & (index <= length(entries))]]
        case name, _ if name in _TOTAL or family_of(operation):
            return []
        case "density", (law, _):
            return [*([condition] for condition in conditions(law)), [Defined(density_meaning(*operation.parts))]]
        case _ if law_of(operation):
            return [[condition] for condition in conditions(operation)]
        case _ if function_of(operation):
            meaning = meaning_of(operation)
            return [*map(ways, needs_of(operation)), *([[Defined(meaning)]] if meaning else [])]
    return [[]]


POLYNOMIAL = {"neg", "add", "sub", "mul", *RELATIONS}
_TOTAL = {"infinity", "minus_infinity", "abs", "floor", "ceiling", "sign", "min", "max", *POLYNOMIAL}
_TOTAL |= {"indicator", "length", "largest", "position", "pattern", "range", "interval", "tuples", "universe"}
_TOTAL |= {"true", "false", "not", "in", *NEIGHBOURHOODS}
