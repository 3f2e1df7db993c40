"""Inverse functions that are rational multiples of π, and sines that are rational. Arb guesses the number."""

from fractions import Fraction

from pyverify.conditions.enclosures import Enclosure, Unclear, ball
from pyverify.kernel.theorem import Theorem
from pyverify.language import pi
from pyverify.language.matching import head
from pyverify.language.terms import ONE, Number, Term
from pyverify.search.analysis.angles import no_angle
from pyverify.search.forms import times
from pyverify.search.rewriting import binders, combining
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rewrite

LARGEST_DENOMINATOR = 240

_INVERSES = ("asin", "acos", "atan")


def special_value(part: Term, scope: Scope) -> Theorem | None:
    if part.free or binders(part) or not scope.is_defined(part):
        return None
    unit = pi if head(part) in _INVERSES else ONE
    try:
        multiple = Enclosure({}).of(part / unit)
    except Unclear:
        return None
    guess = Fraction(float(multiple)).limit_denominator(LARGEST_DENOMINATOR)
    if not multiple.overlaps(ball(guess)):
        return None
    value = times(Number(guess), unit)
    if unit is pi and (gap := attempt(no_angle, part - value, scope.light)):
        return combining(part, value, [(ONE, gap)], scope)
    return attempt(scope.algebra, part, value) or scope.light.equal(part, value)


TAKES = [Rewrite(special_value, of=(*_INVERSES, "sin", "cos", "tan"))]
