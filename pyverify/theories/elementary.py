"""Roots, exponentials, logarithms and hyperbolic functions."""

from fractions import Fraction

from flint import arb

from pyverify.language.records import Formula, Function, Must, Need, at, everywhere, functions_made_of, positive
from pyverify.language.substitution import fresh
from pyverify.language.terms import ONE, TRUE, Term, oo
from pyverify.language.vocabulary import Eq, ForAll, Indicator, Integral, Reals, Sum, floor
from pyverify.theories.stating import a, axiom, k, p, q, when, x, y


def _increasing(function: Function, x: Term, has_value: Formula) -> Term:
    """That the function is smaller wherever its argument is. z3 is told so for each pair of calls."""
    smaller = fresh(y, x.free)
    return ForAll(when(has_value(smaller) & (smaller < x), function(smaller) < function(x)), smaller.in_(Reals))


pi = Function(
    "pi",
    (),
    shown="pi",
    stock="pi",
    needs=everywhere,
    facts=lambda value: [Fraction(314159, 100000) < value, value < Fraction(314160, 100000)],
    mpmath=lambda mp: +mp.pi,
    arb=arb.pi,
)()

sqrt: Function = Function(
    "sqrt",
    (x,),
    stock="sqrt",
    needs=lambda x: [Need(x, Must.NOT_NEGATIVE)],
    only_zero=0,
    equals=lambda x: x ** Fraction(1, 2),
    partials=(lambda x: 1 / (2 * sqrt(x)),),
    is_continuous=True,
    facts=lambda value, x: [value >= 0, when(x >= 0, Eq(value * value, x))],
    mpmath=lambda mp, x: mp.sqrt(x),
)

exp: Function = Function(
    "exp",
    (x,),
    stock="exp",
    is_bare=True,
    counted=(0,),
    needs=everywhere,
    partials=(lambda x: exp(x),),
    is_continuous=True,
    is_never_zero=True,
    facts=lambda value, x: [
        *(value > 0, value >= 1 + x, when(x < 0, value < 1), when(Eq(x, 0), Eq(value, 1))),
        _increasing(exp, x, lambda _: TRUE),
    ],
    mpmath=lambda mp, x: mp.exp(x),
    arb=lambda x: x.exp(),
)

log: Function = Function(
    "log ln",
    (x,),
    stock="log",
    is_bare=True,
    needs=positive,
    only_zero=1,
    partials=(lambda x: 1 / x,),
    is_continuous=True,
    facts=lambda value, x: [
        *(when(x > 0, value <= x - 1), when(x > 1, value > 0), when(Eq(x, 1), Eq(value, 0))),
        _increasing(log, x, lambda smaller: smaller > 0),
    ],
    mpmath=lambda mp, x: mp.log(x),
    arb=lambda x: x.log(),
)

Function(
    "log",
    (x, a),
    name="log_to_base",
    shown="log_{a}({x})",
    stock="log",
    needs=everywhere,
    meaning=lambda x, base: log(x) / log(base),
    mpmath=lambda mp, x, base: mp.log(x) / mp.log(base) if base else mp.nan,
)

log2 = Function("log2", (x,), needs=everywhere, meaning=lambda x: log(x) / log(2), mpmath=lambda mp, x: mp.log(x, 2))

log10 = Function("log10", (x,), needs=everywhere, meaning=lambda x: log(x) / log(10), mpmath=lambda mp, x: mp.log10(x))

frac = Function(
    "frac", (x,), stock="frac", needs=everywhere, meaning=lambda x: x - floor(x), mpmath=lambda mp, x: mp.frac(x)
)

KroneckerDelta = Function(
    "KroneckerDelta",
    (x, y),
    shown="delta_{x,y}",
    stock="KroneckerDelta",
    needs=everywhere,
    meaning=lambda x, y: Indicator(Eq(x, y)),
    mpmath=lambda mp, x, y: int(mp.almosteq(x, y)),
)

sinh = Function(
    "sinh",
    (x,),
    stock="sinh",
    inverse="asinh",
    counted=(0,),
    needs=everywhere,
    equals=lambda x: (exp(x) - exp(-x)) / 2,
    rational=at({0: 0}),
    partials=(lambda x: cosh(x),),
    is_continuous=True,
    facts=lambda value, x: [when(x > 0, value > x), when(x < 0, value < x), when(Eq(x, 0), Eq(value, 0))],
    mpmath=lambda mp, x: mp.sinh(x),
    arb=lambda x: x.sinh(),
)

cosh: Function = Function(
    "cosh",
    (x,),
    stock="cosh",
    inverse="acosh",
    counted=(0,),
    needs=everywhere,
    equals=lambda x: (exp(x) + exp(-x)) / 2,
    rational=at({0: 1}),
    partials=(lambda x: sinh(x),),
    is_continuous=True,
    facts=lambda value, x: [value >= 1],
    mpmath=lambda mp, x: mp.cosh(x),
    arb=lambda x: x.cosh(),
)

tanh = Function(
    "tanh",
    (x,),
    stock="tanh",
    inverse="atanh",
    needs=everywhere,
    equals=lambda x: 1 - 2 / (exp(2 * x) + 1),
    rational=at({0: 0}),
    partials=(lambda x: 1 / cosh(x) ** 2,),
    is_continuous=True,
    is_bounded=True,
    asymptotes=(lambda x: -ONE, lambda x: ONE),
    facts=lambda value, x: [abs(value) <= 1],
    mpmath=lambda mp, x: mp.tanh(x),
    arb=lambda x: x.tanh(),
)

coth = Function(
    "coth",
    (x,),
    stock="coth",
    inverse="acoth",
    needs=everywhere,
    meaning=lambda x: cosh(x) / sinh(x),
    mpmath=lambda mp, x: mp.coth(x),
)

sech = Function(
    "sech",
    (x,),
    stock="sech",
    inverse="asech",
    needs=everywhere,
    meaning=lambda x: 1 / cosh(x),
    mpmath=lambda mp, x: mp.sech(x),
)
csch = Function(
    "csch",
    (x,),
    stock="csch",
    inverse="acsch",
    needs=everywhere,
    meaning=lambda x: 1 / sinh(x),
    mpmath=lambda mp, x: mp.csch(x),
)

asinh = Function(
    "asinh arsinh arcsinh",
    (x,),
    stock="asinh",
    needs=everywhere,
    meaning=lambda x: log(x + sqrt(x**2 + 1)),
    mpmath=lambda mp, x: mp.asinh(x),
)

acosh = Function(
    "acosh arcosh arccosh",
    (x,),
    stock="acosh",
    needs=everywhere,
    meaning=lambda x: log(x + sqrt(x**2 - 1)),
    mpmath=lambda mp, x: mp.acosh(x),
)

atanh = Function(
    "atanh artanh arctanh",
    (x,),
    stock="atanh",
    needs=everywhere,
    meaning=lambda x: log((1 + x) / (1 - x)) / 2,
    mpmath=lambda mp, x: mp.atanh(x),
)

acoth = Function(
    "acoth arcoth arccoth",
    (x,),
    stock="acoth",
    needs=everywhere,
    meaning=lambda x: log((x + 1) / (x - 1)) / 2,
    mpmath=lambda mp, x: mp.acoth(x),
)

asech = Function(
    "asech arsech arcsech",
    (x,),
    stock="asech",
    needs=everywhere,
    meaning=lambda x: acosh(1 / x),
    mpmath=lambda mp, x: mp.asech(x),
)

acsch = Function(
    "acsch arcsch arccsch",
    (x,),
    stock="acsch",
    needs=everywhere,
    meaning=lambda x: asinh(1 / x),
    mpmath=lambda mp, x: mp.acsch(x),
)

HYPERBOLIC = functions_made_of("exp")

logarithmic_series = axiom(
    "logarithmic-series", "the logarithmic series", Eq(Sum(x**k / k, (k, 1, oo)), -log(1 - x)), [x >= -1, x < 1]
)
frullani_integral = axiom(
    "frullani-integral",
    "Frullani's integral of exponentials",
    Eq(Integral((exp(-p * y) - exp(-q * y)) / y, (y, 0, oo)), log(q / p)),
    [p > 0, q > 0],
)
