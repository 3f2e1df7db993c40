"""What it means to lie in a domain, and where each operation has a value."""

from collections.abc import Iterator
from functools import lru_cache

from pyverify.language import And, Eq, ForAll, Interval, Ne, Tuples, cos, count, floor, largest, length, position
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, fresh
from pyverify.language.terms import TRUE, Binder, Number, Op, Term, Variable


def support(domain: Term) -> Term:
    """The domain itself, or the values that a law can take."""
    match domain:
        case Op("beta_law"):
            return Interval(0, 1)
        case Binder("independent", _, Op("range", (_, size)), _):
            return Tuples(size, Interval(0, 1))
    return domain


def is_finite(domain: Term) -> bool:
    match domain:
        case Op("range", ends):
            return all(end.sort is Sort.INTEGER for end in ends)
        case Op("tuples", (_, inner)) | Binder("where", _, inner, _):
            return is_finite(inner)
    return isinstance(domain, Op) and domain.name in ("permutations", "partitions", "compositions")


@lru_cache(maxsize=1 << 10)
def spelled_out(member: Term, domain: Term) -> Term | None:
    """A formula that says exactly that `member` lies in `domain`, where there is a simple one."""
    match domain:
        case Op("universe"):
            return TRUE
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


def index_for(*terms: Term) -> Variable:
    return fresh(Variable("i", Sort.INTEGER), frozenset().union(*(term.free for term in terms)))


def membership_facts(member: Term, domain: Term) -> Iterator[Term]:
    """What follows from lying in a domain that cannot be spelled out."""
    i = index_for(member, domain)
    place = position(member, i)
    match domain:
        case Op("permutations", (size,)):
            yield Eq(length(member), size)
            yield ForAll((1 <= member[i]) & (member[i] <= size) & Eq(position(member, member[i]), i), (i, 1, size))
            yield ForAll((1 <= place) & (place <= size) & Eq(member[place], i), (i, 1, size))
        case Op("partitions", (size,)):
            yield Eq(length(member), size) & (largest(member) <= size)
            yield ForAll(member[i] >= 1, (i, 1, size))
            yield ForAll((1 <= place) & (place <= size) & Eq(member[place], i), (i, 1, largest(member)))
            yield ForAll(count(member, i) >= 1, (i, 1, largest(member)))
        case Op("compositions", (total,)):
            yield Eq(Binder("sum", i, Op("range", Number(1), length(member)), member[i]), total)
            yield ForAll(member[i] >= 1, (i, 1, length(member)))


def is_whole(term: Term) -> Term:
    return TRUE if term.sort is Sort.INTEGER else Eq(floor(term), term)


def _no_poles(*arguments: Term) -> list[list[Term]]:
    """Gamma has a value at each of these."""
    return [[x > 0, (x > -1) & Ne(x, 0), (x > 0) | ~is_whole(x)] for x in arguments]


def requirements(operation: Op) -> list[list[Term]]:
    """What gives an operation a value once its arguments have one: one alternative from each list."""
    match operation.name, operation.parts:
        case "div" | "mod", (_, divisor):
            return [[Ne(divisor, 0)]]
        case "pow", (base, power) if power.sort is Sort.INTEGER:
            return [[power >= 0, Ne(base, 0), (power >= 0) | Ne(base, 0)]]
        case "pow", (base, power):
            return [[base > 0, ((base >= 0) | is_whole(power)) & (Ne(base, 0) | (power >= 0))]]
        case "sqrt", (x,):
            return [[x >= 0]]
        case "log", (x,):
            return [[x > 0]]
        case "gamma" | "digamma", (x,):
            return _no_poles(x)
        case "factorial" | "harmonic", (x,):
            return _no_poles(x + 1)
        case "beta", (x, y):
            return _no_poles(x, y, x + y)
        case "rf", (x, n) if n.sort is Sort.INTEGER:
            return [[n >= 0, (n >= 0) | (x < 1) | (x + n > 0) | ~is_whole(x)]]
        case "rf", (x, n):
            return _no_poles(x, x + n)
        case "ff", (x, n):
            return requirements(Op("rf", x - n + 1, n))
        case "binomial", (x, n) if n.sort is not Sort.INTEGER:
            return _no_poles(x + 1, n + 1, x - n + 1)
        case "zeta", (x,):
            return [[Ne(x, 1)]]
        case "tan", (x,):
            return [[Ne(cos(x), 0)]]
        case "asin" | "acos", (x,):
            return [[abs(x) <= 1]]
        case "at", (entries, index):
            return [[(1 <= index) & (index <= length(entries))]]
        case "beta_law", (p, q):
            return [[p > 0], [q > 0]]
        case name, _ if name in _TOTAL:
            return []
    return [[]]


_TOTAL = frozenset(
    [
        "pi",
        "infinity",
        "minus_infinity",
        "neg",
        "abs",
        "exp",
        "erf",
        "sin",
        "cos",
        "atan",
        "sinh",
        "cosh",
        "tanh",
        "floor",
        "ceiling",
        "sign",
        "add",
        "sub",
        "mul",
        "min",
        "max",
        "binomial",
        "indicator",
        "length",
        "largest",
        "position",
        "pattern",
        "true",
        "false",
        "eq",
        "ne",
        "lt",
        "le",
        "gt",
        "ge",
        "not",
        "in",
        "range",
        "interval",
        "tuples",
        "permutations",
        "partitions",
        "compositions",
        "universe",
    ]
)
