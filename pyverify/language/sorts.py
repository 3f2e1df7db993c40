"""The kinds of value, and the built-in operations with the kinds they take and give."""

from enum import Enum
from functools import cache

from pyverify.errors import InputError


class Sort(Enum):
    INTEGER = "a whole number"
    REAL = "a number"
    INTEGER_TUPLE = "a sequence of whole numbers"
    REAL_TUPLE = "a sequence of numbers"
    TRUTH = "a condition"
    INFINITY = "an infinity"
    DOMAIN = "a domain"
    LAW = "a distribution"
    FUNCTION = "a function"

    __hash__ = object.__hash__  # Enum's own is written in Python, and sorts are looked up for every term

    def fits(self, wanted: "Sort") -> bool:
        return self is wanted or _WIDER.get(self) is wanted


_WIDER = {Sort.INTEGER: Sort.REAL, Sort.INTEGER_TUPLE: Sort.REAL_TUPLE}
TUPLE_OF = {Sort.INTEGER: Sort.INTEGER_TUPLE, Sort.REAL: Sort.REAL_TUPLE}
NUMBERS = frozenset(TUPLE_OF)
TUPLES = frozenset(TUPLE_OF.values())
VALUES = NUMBERS | TUPLES
DISCRETE = (Sort.INTEGER, Sort.INTEGER_TUPLE)

_WHOLE, _TRUTH, _DOMAIN = frozenset({Sort.INTEGER}), frozenset({Sort.TRUTH}), frozenset({Sort.DOMAIN})
_INTEGER_TUPLE, _END = frozenset({Sort.INTEGER_TUPLE}), frozenset({Sort.INFINITY})

RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge")
OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}

Signature = tuple[tuple[frozenset[Sort], ...], Sort]


def _each(names: str, takes: tuple[frozenset[Sort], ...], gives: Sort) -> dict[str, Signature]:
    return dict.fromkeys(names.split(), (takes, gives))


# docs/language.md says what each one means. Each record of `pyverify.theories` adds its own.
SIGNATURES: dict[str, Signature] = {
    **_each("infinity minus_infinity", (), Sort.INFINITY),
    **_each("neg abs", (NUMBERS,), Sort.REAL),
    **_each("floor ceiling sign", (NUMBERS,), Sort.INTEGER),
    **_each("add sub mul div pow min max mod", (NUMBERS, NUMBERS), Sort.REAL),
    "if": ((_TRUTH, NUMBERS, NUMBERS), Sort.REAL),
    "indicator": ((_TRUTH,), Sort.INTEGER),
    "density": ((frozenset({Sort.LAW}), VALUES), Sort.REAL),
    # Sequences are finite and counted from 1.
    "at": ((TUPLES, _WHOLE), Sort.REAL),
    "length": ((TUPLES,), Sort.INTEGER),
    "largest": ((_INTEGER_TUPLE,), Sort.INTEGER),  # 0 for the empty sequence
    "position": ((_INTEGER_TUPLE, _WHOLE), Sort.INTEGER),  # of the first occurrence; 0 if there is none
    "pattern": ((_INTEGER_TUPLE,), Sort.INTEGER_TUPLE),  # entries renumbered 1, 2, ... in order of appearance
    **_each("true false", (), Sort.TRUTH),
    **_each("eq ne", (VALUES, VALUES), Sort.TRUTH),
    **_each("lt le gt ge", (NUMBERS, NUMBERS), Sort.TRUTH),
    **_each("and or", (_TRUTH, _TRUTH), Sort.TRUTH),
    "not": ((_TRUTH,), Sort.TRUTH),
    "in": ((VALUES, _DOMAIN), Sort.TRUTH),
    "range": ((_WHOLE | _END, _WHOLE | _END), Sort.DOMAIN),
    "interval": ((NUMBERS | _END, NUMBERS | _END), Sort.DOMAIN),  # open, and oriented under an integral
    "tuples": ((_WHOLE, _DOMAIN), Sort.DOMAIN),
    # Where a limit at a point is taken: its members lie above the point, below it, or on either side.
    "above": ((NUMBERS | _END,), Sort.DOMAIN),
    "below": ((NUMBERS | _END,), Sort.DOMAIN),
    "around": ((NUMBERS,), Sort.DOMAIN),
    "jet": ((NUMBERS, _WHOLE), Sort.DOMAIN),  # the point and the order of a derivative; every number is a member
    # The kernel's own: see pyverify.kernel. They are not part of the public language.
    "same": ((VALUES | _TRUTH | _DOMAIN | {Sort.LAW},) * 2, Sort.TRUTH),
    "provided": ((_TRUTH, _TRUTH), Sort.TRUTH),
    "universe": ((), Sort.DOMAIN),
}
MEMBER_SORTS = {"range": Sort.INTEGER, "interval": Sort.REAL}  # of domains and laws, by their operation
SIDES = {"+": "above", "-": "below", "+-": "around"}
SIGN_OF_SIDE = {name: sign for sign, name in SIDES.items()}
DIRECTIONS = {"above": (1,), "below": (-1,), "around": (1, -1)}  # from a point, to the members near it
NEIGHBOURHOODS = (*SIDES.values(), "jet")
MEMBER_SORTS |= dict.fromkeys(NEIGHBOURHOODS, Sort.REAL)
JUDGEMENTS = frozenset({"same", "provided", "universe"})
_KEEPS_WHOLE = frozenset({"neg", "abs", "add", "sub", "mul", "min", "max", "mod", "if"})


@cache
def result_sort(name: str, *given: Sort) -> Sort:
    """The sort of an operation's value; raises `InputError` if its arguments do not suit it."""
    if name == "apply":
        takes, gives = (frozenset({Sort.FUNCTION}), *[VALUES] * (len(given) - 1)), Sort.REAL
    else:
        takes, gives = SIGNATURES[name]
    if len(given) != len(takes):
        raise InputError(f"{name} takes {len(takes)} argument(s), not {len(given)}")
    for sort, allowed in zip(given, takes, strict=True):
        if sort is Sort.INFINITY and sort not in allowed:
            raise InputError("values are real: an infinity can only end a range or an interval")
        if sort not in allowed:
            wanted = " or ".join(s.value for s in Sort if s in allowed and _WIDER.get(s) not in allowed)
            raise InputError(f"{name} needs {wanted} where it was given {sort.value}")
    if name in ("eq", "ne") and (given[0] in TUPLES) != (given[1] in TUPLES):
        raise InputError("a sequence cannot be compared with a number")
    if (name in _KEEPS_WHOLE and Sort.REAL not in given) or (name == "at" and given[0] is Sort.INTEGER_TUPLE):
        return Sort.INTEGER
    return gives
