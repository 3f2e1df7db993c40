"""The circular functions and their inverses."""

from pyverify.language.records import Function, Must, Need, at, everywhere
from pyverify.language.terms import Term
from pyverify.language.vocabulary import Eq
from pyverify.theories.elementary import pi, sqrt
from pyverify.theories.stating import axiom, k, x

sin = Function(
    "sin",
    (x,),
    stock="sin",
    needs=everywhere,
    rational=at({0: 0}),
    partials=(lambda x: cos(x),),
    is_continuous=True,
    is_bounded=True,
    facts=lambda value, x: [abs(value) <= 1],
    mpmath=lambda mp, x: mp.sin(x),
    arb=lambda x: x.sin(),
)

cos: Function = Function(
    "cos",
    (x,),
    stock="cos",
    needs=everywhere,
    rational=at({0: 1}),
    partials=(lambda x: -sin(x),),
    is_continuous=True,
    is_bounded=True,
    facts=lambda value, x: [abs(value) <= 1],
    mpmath=lambda mp, x: mp.cos(x),
    arb=lambda x: x.cos(),
)

tan = Function(
    "tan",
    (x,),
    stock="tan",
    needs=lambda x: [Need(cos(x), Must.NOT_ZERO)],
    equals=lambda x: sin(x) / cos(x),
    rational=at({0: 0}),
    partials=(lambda x: 1 / cos(x) ** 2,),
    is_continuous=True,
    mpmath=lambda mp, x: mp.tan(x),
)

cot = Function(
    "cot", (x,), stock="cot", needs=everywhere, meaning=lambda x: cos(x) / sin(x), mpmath=lambda mp, x: mp.cot(x)
)
sec = Function("sec", (x,), stock="sec", needs=everywhere, meaning=lambda x: 1 / cos(x), mpmath=lambda mp, x: mp.sec(x))
csc = Function("csc", (x,), stock="csc", needs=everywhere, meaning=lambda x: 1 / sin(x), mpmath=lambda mp, x: mp.csc(x))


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
    mpmath=lambda mp, x: mp.acos(x),
)

atan = Function(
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
    mpmath=lambda mp, x: mp.atan(x),
    arb=lambda x: x.atan(),
)

sine_zeros = axiom("sine-zeros", "the zeros of the sine", Eq(sin(pi * k), 0))
cosine_shift = axiom("cosine-shift", "the cosine as a shifted sine", Eq(cos(x), sin(x + pi / 2)))
arctangent_one = axiom("arctangent-one", "the arctangent of 1", Eq(atan(1), pi / 4))
