"""The circular functions and their inverses."""

from collections.abc import Iterator
from fractions import Fraction

from pyverify.language.records import Function, Must, Need, at, everywhere
from pyverify.language.terms import ONE, Op, Term
from pyverify.language.vocabulary import Eq, If, Ne, is_whole
from pyverify.theories.elementary import pi, sqrt
from pyverify.theories.stating import when, x, y


def _over_pi(x: Term) -> Term | None:
    """A guess at x/π, if π can be struck out of x."""
    match x:
        case Op("pi"):
            return ONE
        case Op("add" | "sub" | "neg", parts):
            quotients = list(filter(None, map(_over_pi, parts)))
            return x.rebuild(*quotients) if len(quotients) == len(parts) else None
        case Op("mul" | "div", (first, second)) if quotient := _over_pi(first):
            return x.rebuild(quotient, second)
        case Op("mul", (first, second)) if quotient := _over_pi(second):
            return first * quotient
    return None


def _zeros(value: Term, x: Term, first: Fraction) -> Iterator[Term]:
    """The function is 0 exactly where x/π − first is whole."""
    if turns := _over_pi(x):
        is_zero = is_whole(turns - first)
        yield when(Eq(x, pi * turns), when(is_zero, Eq(value, 0)), when(Eq(value, 0), is_zero))


def _sine_facts(value: Term, x: Term) -> Iterator[Term]:
    yield abs(value) <= 1
    yield when((0 < x) & (x < pi), value > 0) & when((-pi < x) & (x < 0), value < 0)
    yield when((pi < x) & (x < 2 * pi), value < 0) & when(Eq(x, 0) | Eq(abs(x), pi), Eq(value, 0))
    yield from _zeros(value, x, Fraction(0))


def _cosine_facts(value: Term, x: Term) -> Iterator[Term]:
    yield (abs(value) <= 1) & when(abs(x) < pi, value > -1) & when(Ne(x, 0) & (abs(x) < 2 * pi), value < 1)
    yield when(abs(x) < pi / 2, value > 0) & when(Eq(abs(x), pi / 2), Eq(value, 0))
    yield when((pi / 2 < abs(x)) & (abs(x) < 3 * pi / 2), value < 0) & when(Eq(abs(x), 3 * pi / 2), Eq(value, 0))
    for first in (Fraction(1, 2), Fraction(-1, 2)):  # z3 cannot tell that either will do
        yield from _zeros(value, x, first)


def _has_sign_of(value: Term, x: Term) -> Term:
    return when(x > 0, value > 0) & when(x < 0, value < 0) & when(Eq(x, 0), Eq(value, 0))


sin = Function(
    "sin",
    (x,),
    stock="sin",
    inverse="asin",
    needs=everywhere,
    rational=at({0: 0}),
    partials=(lambda x: cos(x),),
    is_continuous=True,
    is_bounded=True,
    facts=_sine_facts,
    mpmath=lambda mp, x: mp.sin(x),
    arb=lambda x: x.sin(),
)

cos: Function = Function(
    "cos",
    (x,),
    stock="cos",
    inverse="acos",
    needs=everywhere,
    rational=at({0: 1}),
    partials=(lambda x: -sin(x),),
    is_continuous=True,
    is_bounded=True,
    facts=_cosine_facts,
    mpmath=lambda mp, x: mp.cos(x),
    arb=lambda x: x.cos(),
)

tan = Function(
    "tan",
    (x,),
    stock="tan",
    inverse="atan",
    needs=lambda x: [Need(cos(x), Must.NOT_ZERO)],
    equals=lambda x: sin(x) / cos(x),
    rational=at({0: 0}),
    partials=(lambda x: 1 / cos(x) ** 2,),
    is_continuous=True,
    facts=lambda value, x: [when(Ne(cos(x), 0), Eq(value * cos(x), sin(x)))],
    mpmath=lambda mp, x: mp.tan(x),
)

cot = Function(
    "cot",
    (x,),
    stock="cot",
    inverse="acot",
    needs=everywhere,
    meaning=lambda x: cos(x) / sin(x),
    mpmath=lambda mp, x: mp.cot(x),
)
sec = Function(
    "sec",
    (x,),
    stock="sec",
    inverse="asec",
    needs=everywhere,
    meaning=lambda x: 1 / cos(x),
    mpmath=lambda mp, x: mp.sec(x),
)
csc = Function(
    "csc",
    (x,),
    stock="csc",
    inverse="acsc",
    needs=everywhere,
    meaning=lambda x: 1 / sin(x),
    mpmath=lambda mp, x: mp.csc(x),
)


def _within_one(x: Term) -> list[Need]:
    return [Need(1 - x, Must.NOT_NEGATIVE), Need(1 + x, Must.NOT_NEGATIVE)]


asin = Function(
    "asin arcsin",
    (x,),
    shown="arcsin({x})",
    stock="asin",
    needs=_within_one,
    rational=at({0: 0}),
    partials=(lambda x: 1 / sqrt(1 - x**2),),
    is_continuous=True,
    facts=lambda value, x: [when(abs(x) <= 1, _has_sign_of(value, x), abs(value) <= pi / 2)],
    mpmath=lambda mp, x: mp.asin(x),
    arb=lambda x: x.asin(),
)

acos = Function(
    "acos arccos",
    (x,),
    shown="arccos({x})",
    stock="acos",
    needs=_within_one,
    equals=lambda x: pi / 2 - asin(x),
    partials=(lambda x: -1 / sqrt(1 - x**2),),
    is_continuous=True,
    facts=lambda value, x: [when(abs(x) <= 1, Eq(value, pi / 2 - asin(x)))],
    mpmath=lambda mp, x: mp.acos(x),
)

atan: Function = Function(
    "atan arctan",
    (x,),
    shown="arctan({x})",
    stock="atan",
    needs=everywhere,
    rational=at({0: 0}),
    partials=(lambda x: 1 / (1 + x**2),),
    is_continuous=True,
    is_bounded=True,
    asymptotes=(lambda x: -pi / 2, lambda x: pi / 2),
    tail=lambda x, error: -atan(1 / x),
    facts=lambda value, x: [abs(value) < pi / 2, _has_sign_of(value, x), when(abs(x) < 1, abs(value) < pi / 4)],
    mpmath=lambda mp, x: mp.atan(x),
    arb=lambda x: x.atan(),
)

acot = Function(  # odd but for its value at 0, as in sympy and mpmath; some books take π/2 − atan x
    "acot arccot",
    (x,),
    shown="arccot({x})",
    stock="acot",
    needs=everywhere,
    meaning=lambda x: If(x < 0, -pi / 2, pi / 2) - atan(x),
    mpmath=lambda mp, x: mp.acot(x),
)

asec = Function(
    "asec arcsec", (x,), stock="asec", needs=everywhere, meaning=lambda x: acos(1 / x), mpmath=lambda mp, x: mp.asec(x)
)
acsc = Function(
    "acsc arccsc", (x,), stock="acsc", needs=everywhere, meaning=lambda x: asin(1 / x), mpmath=lambda mp, x: mp.acsc(x)
)

atan2 = Function(  # the angle of the point (x, y), in (−π, π]; the origin has none
    "atan2 arctan2",
    (y, x),
    stock="atan2",
    needs=everywhere,
    meaning=lambda y, x: If(x > 0, atan(y / x), If(Eq(y, 0) & (x < 0), pi, If(y > 0, pi / 2, -pi / 2) - atan(x / y))),
    mpmath=lambda mp, y, x: mp.atan2(y, x) if x or y else mp.nan,
)

sinc = Function(  # as in sympy and mpmath; numpy's is sinc(πx)
    "sinc",
    (x,),
    stock="sinc",
    needs=everywhere,
    meaning=lambda x: If(Eq(x, 0), 1, sin(x) / x),
    mpmath=lambda mp, x: mp.sinc(x),
)
