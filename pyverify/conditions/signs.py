"""The sign of a term, from the signs of its parts. Most side conditions ask no more, and z3 is slow to answer them.

As in `facts`, a power or a function that has no value is read as 1. Nothing is said of a quotient by what may be 0.
"""

from collections.abc import Callable
from functools import lru_cache

from pyverify.conditions import linear
from pyverify.language import And
from pyverify.language.records import function_of
from pyverify.language.sorts import NUMBERS, OPPOSITE, Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import TRUE, ZERO, Number, Op, Term

# Each relation to 0, as the sign that it asks for and whether 0 is left out.
_ASKED = {"gt": (1, True), "ge": (1, False), "lt": (-1, True), "le": (-1, False)}
_RELATION = {asked: name for name, asked in _ASKED.items()}


class Signs:
    """`follows` is true only of what follows from the hypotheses. It should be quick, and may miss much."""

    def __init__(self, follows: Callable[[Term], bool]) -> None:
        self._follows = follows
        self._known: dict[tuple[Term, int, bool], bool] = {}

    def show(self, formula: Term, is_true: bool = True) -> bool:
        """Whether the formula is seen to be true, or to be false."""
        match formula:
            case Op("not", (negated,)):
                return self.show(negated, not is_true)
            case Op("and" | "or" as name, parts):
                return (all if (name == "and") == is_true else any)(self.show(part, is_true) for part in parts)
            case Op(name, (left, right)) if name in OPPOSITE and left.sort in NUMBERS:
                gap = left if right is ZERO else -right if left is ZERO else left - right
                if (relation := name if is_true else OPPOSITE[name]) in _ASKED:
                    return self._has(gap, *_ASKED[relation])
                return relation == "ne" and self._is_nonzero(gap)
        return is_true and formula is TRUE

    def _is_nonzero(self, term: Term) -> bool:
        return self._has(term, 1, True) or self._has(term, -1, True) or self._follows(Op("ne", term, ZERO))

    def _has(self, term: Term, sign: int, is_strict: bool) -> bool:
        """Whether sign · term is positive; or zero, unless `is_strict`."""
        if isinstance(term, Number):
            return sign * term.value.numerator >= is_strict
        if (known := self._known.get(key := (term, sign, is_strict))) is None:
            known = isinstance(term, Op) and self._by_parts(term, sign, is_strict)
            known = self._known[key] = known or self._follows(Op(_RELATION[sign, is_strict], term, ZERO))
        return known

    def _by_parts(self, term: Op, sign: int, is_strict: bool) -> bool:
        has = self._has
        match term.name, term.parts:
            case "neg", (part,):
                return has(part, -sign, is_strict)
            case "add" | "sub", (first, second):
                other = sign if term.name == "add" else -sign
                is_weakly = has(first, sign, False) and has(second, other, False)
                return is_weakly and (not is_strict or has(first, sign, True) or has(second, other, True))
            case "mul" | "div", (first, second):
                is_second_strict = is_strict or term.name == "div"
                return any(has(first, own, is_strict) and has(second, own * sign, is_second_strict) for own in (1, -1))
            case "pow", (base, Number(power)) if term.parts[1].sort is Sort.INTEGER and power % 2 == 0:
                return sign > 0 and (not is_strict or self._is_nonzero(base))
            case "pow" | "sqrt", (base, *_):
                return sign > 0 and has(base, 1, is_strict)
        return sign > 0 and any(map(self.show, _positive_where(term)))


@lru_cache(maxsize=1 << 10)
def _positive_where(call: Op) -> list[Term]:
    """The conditions under which a function's record says that it is positive."""
    function = function_of(call)
    facts = function.facts(call, *call.parts) if function and function.facts else ()
    return [
        condition
        for condition, consequence in map(_as_implication, conjuncts(And(*facts)))
        if call in set(consequence.parts) and linear.are_impossible([linear.read(consequence), linear.read(call <= 0)])
    ]


def _as_implication(fact: Term) -> tuple[Term, Term]:
    match fact:
        case Op("or", (Op("not", (condition,)), consequence)):
            return condition, consequence
    return TRUE, fact
