"""Cross-checks for a limit whose terms have no closed form, such as a sum over the partitions of n as n grows.

They work from exact values of the first terms, so they can support a claim but never refute one.
"""

from fractions import Fraction

from pyverify.evaluate import ClosedForm, OutOfReach, exact_value
from pyverify.evaluate.floats import approximate, extrapolate
from pyverify.evaluate.walk import Value
from pyverify.language import Eq
from pyverify.language.claims import Claim
from pyverify.language.records import family_of
from pyverify.language.substitution import body_at, parts_within
from pyverify.language.terms import Binder, Number, Op, Term, oo
from pyverify.points.compare import Point, failure_at

FIRST_TERMS = 8


def _start(term: Term, point: Point) -> int:
    match term:
        case Binder("limit", _, Op("range", (low, high))) if high is oo:
            return int(exact_value(low, point))
    raise OutOfReach("it is not the limit of a sequence")


def extrapolated(limit: Term, point: Point) -> Value:
    """A limit to 30 digits, from dozens of its terms."""
    start = _start(limit, point)
    assert isinstance(limit, Binder)
    parts = [*parts_within(limit.body)]
    if not any(isinstance(part, Binder) for part in parts):
        raise OutOfReach("mpmath has the same terms")
    if any(map(family_of, parts)):
        raise OutOfReach("its terms take too much work")

    def term(index: int) -> Value:
        value = exact_value(limit.body, {**point, limit.variable: index})
        return approximate(value.term() if isinstance(value, ClosedForm) else Number(Fraction(value)), {})

    return extrapolate(term, start)


def require_same_terms(left: Term, right: Term, point: Point) -> None:
    """Raise `OutOfReach` unless two limits begin with the same terms, and one of them is seen to exist."""
    start = max(_start(left, point), _start(right, point))
    assert isinstance(left, Binder) and isinstance(right, Binder)
    for index in map(Number, range(start, start + FIRST_TERMS)):
        if failure_at(Claim(Eq(body_at(left, index), body_at(right, index))), point):
            raise OutOfReach("the terms of the two limits differ")
    if not (_exists(right, point) or _exists(left, point)):
        raise OutOfReach("neither limit could be found")


def _exists(limit: Term, point: Point) -> bool:
    try:
        return failure_at(Claim(Eq(limit, limit)), point) is None
    except OutOfReach:
        return False
