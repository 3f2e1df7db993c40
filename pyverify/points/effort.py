"""What a point costs to evaluate, in operations. Work is counted, never timed, so that verdicts repeat."""

import math
from dataclasses import dataclass
from functools import lru_cache

from pyverify.language.claims import Claim
from pyverify.language.records import meaning_of
from pyverify.language.sorts import NUMBERS, RELATIONS, Sort
from pyverify.language.substitution import unfolded
from pyverify.language.terms import Binder, Call, Op, Term
from pyverify.points.compare import Point
from pyverify.points.cuts import rational_value
from pyverify.theories.hypergeometric import hyper_arguments

_SETTING_UP = 300  # compiling the terms, and holding the point against the hypotheses
_INFINITE, _MOST_INFINITE = 20_000, 100_000  # for a series, an integral or a limit
_SAMPLES = 150  # values of its body that one takes
_CALL = 20  # a function, or a step of a recursion
_DEAR, _DEAR_CALL = ("zeta", "hurwitz", "polygamma"), 300  # Arb sums a series for these
_PLAIN = frozenset({"neg", "add", "sub", "mul", "div", "pow", "at", "if", *RELATIONS})
_MEMBERS_AN_ITEM = 4  # about how fast a set of sequences grows with each item, at small sizes
_MOST_ITEMS = 64


@dataclass
class Allowance:
    """The operations that are left to spend on a claim. One takes about a microsecond."""

    claim: Claim
    left: int

    def covers(self, point: Point) -> bool:
        return cost(self.claim, point) <= self.left

    def spend(self, point: Point, most: float = math.inf) -> bool:
        """Pay for a point, at most so much, if there is enough left."""
        if (price := int(min(cost(self.claim, point), most))) > self.left:
            return False
        self.left -= price
        return True


def cost(claim: Claim, point: Point) -> int:
    """A rough upper estimate."""
    return _SETTING_UP + sum(_operations(term, point) for term in (claim.formula, *claim.given))


def _operations(term: Term, point: Point) -> int:
    return _fixed(term) or _counted(term, point)


@lru_cache(maxsize=1 << 12)
def _fixed(term: Term) -> int:
    """The count, if it is the same at every point; and else 0."""
    parts = (*term.parts, meaning) if (meaning := meaning_of(term)) else term.parts
    varies = isinstance(term, Binder | Call) or hyper_arguments(term) or not all(map(_fixed, parts))
    return 0 if varies else _counted(term, {})


def _counted(term: Term, point: Point) -> int:
    match term:
        case Binder(_, index, Op("range", ends), body) if all(end.sort in NUMBERS for end in ends):
            low, high = (_whole(end, point) for end in ends)
            dearest = max(_operations(body, {**point, index: end}) for end in (low, high))
            return 1 + max(high - low + 1, 0) * dearest
        case Binder(_, member, domain, body) if member.sort is Sort.INTEGER_TUPLE:
            return int(_MEMBERS_AN_ITEM ** min(_largest(domain, point), _MOST_ITEMS)) * _operations(body, point)
        case Binder(_, _, _, body):
            each = _operations(body, point)
            return min(max(_INFINITE, _SAMPLES * each), _MOST_INFINITE) + each
        case Call(definition, parts) if definition.is_recursive:
            calls = _CALL + len([*definition.body.walk()])
            for part in parts:
                calls *= 1 + abs(_whole(part, point)) if part.sort is Sort.INTEGER else 1
            return calls * (1 + _largest(term, point) * definition.body.height)
        case Op(name, parts) if name in _DEAR:
            return _DEAR_CALL + sum(_operations(part, point) for part in parts)
        case Op(_, parts) if hyper_arguments(term) and len(parts) > 2:
            longest = max(_largest(parameter, point) for parameter in parts[:-1])  # about as many terms as it needs
            return _DEAR_CALL + _CALL * longest + sum(_operations(part, point) for part in parts)
        case Op() if meaning := meaning_of(term):
            return _operations(meaning, point)
        case Call():
            return _operations(unfolded(term), point)
    own = 1 if not isinstance(term, Op) or term.name in _PLAIN else _CALL
    return own + sum(_operations(part, point) for part in term.parts)


def _whole(term: Term, point: Point) -> int:
    return _largest(term, point) if (value := rational_value(term, point)) is None else int(value.floor())


def _largest(term: Term, point: Point) -> int:
    """The largest number that enters a term, a sequence counting as its length."""
    values = (point.get(variable, 1) for variable in term.free)
    return max((len(value) if isinstance(value, tuple) else int(abs(value)) for value in values), default=1)
