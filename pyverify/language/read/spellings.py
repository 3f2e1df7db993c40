"""The functions that text and stock sympy may call, each written with the language's own operations."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from pyverify.errors import InputError
from pyverify.language import library
from pyverify.language.sorts import SIGNATURES, Sort
from pyverify.language.substitution import fresh
from pyverify.language.terms import ONE, Definition, Number, Op, Term, Variable, oo
from pyverify.language.vocabulary import (
    Defined,
    Eq,
    If,
    Indicator,
    Mod,
    Sum,
    binomial,
    cos,
    digamma,
    erf,
    factorial,
    floor,
    gamma,
    harmonic,
    log,
    rf,
    sin,
    sqrt,
)

# How an operation is called, where that is not its own name.
NAME_OF_OPERATION = {name: name.title() for name in ("abs", "min", "max", "mod", "if", "indicator")}
NAME_OF_OPERATION |= {name: name.title() for name in ("range", "interval", "tuples")}
NAME_OF_OPERATION |= {name: name.title() for name in ("permutations", "partitions", "compositions")}
NAME_OF_OPERATION |= {"pattern": "partition_of", "beta_law": "Beta"}

_AS_NAMED = "sqrt exp gamma factorial digamma zeta erf sin cos tan asin acos atan sinh cosh tanh floor ceiling sign"
_AS_NAMED += " beta rf ff binomial length largest position"
_OPERATIONS = {name: name for name in _AS_NAMED.split()} | {call: name for name, call in NAME_OF_OPERATION.items()}
_OPERATIONS |= {name.title(): name for name in ("eq", "ne", "lt", "le", "gt", "ge", "not")}


def ratio(above: Term, below: Term) -> Term:
    """A quotient, which is one number when it is written as a fraction in lowest terms."""
    match above, below:
        case Number(p), Number(q) if q > 1 and (p / q).denominator == q and p.denominator == 1:
            return Number(p / q)
    return above / below


def _log(x: Term, base: Term | None = None) -> Term:
    return log(x) if base is None else log(x) / log(base)


def _index(*terms: Term) -> Variable:
    return fresh(Variable("i", Sort.INTEGER), [variable for term in terms for variable in term.free])


def _harmonic(n: Term, order: Term = ONE) -> Term:
    i = _index(n, order)
    return harmonic(n) if order is ONE else Sum(1 / i**order, (i, 1, n))


def _polygamma(order: Term, x: Term) -> Term:
    if not isinstance(order, Number) or order.sort is not Sort.INTEGER or order.value < 0:
        raise InputError("the order of polygamma must be written as a number: 0, 1, 2, ...")
    i, m = _index(x), int(order.value)
    series = Sum(1 / (x + i) ** (m + 1), (i, 0, oo))
    return digamma(x) if m == 0 else series if m == 1 else Number(1 if m % 2 else -1) * factorial(m) * series


def _factorial2(n: Term) -> Term:
    def even(half: Term) -> Term:
        return Number(2) ** half * factorial(half)

    def odd(half_of_next: Term) -> Term:
        return Number(2) ** half_of_next * rf(Fraction(1, 2), half_of_next)

    match n:
        case Op("mul", (Number(2), half)):
            return even(half)
        case Op("sub", (Op("mul", (Number(2), half)), Number(1))):
            return odd(half)
        case Op("add", (Op("mul", (Number(2), half)), Number(1))):
            return odd(half + 1)
    return If(Eq(Mod(n, 2), 0), even(n / 2), odd((n + 1) / 2))


def _folded(name: str) -> Callable[..., Term]:
    return lambda first, *others: reduce(partial(Op, name), others, first)


def _fixed(name: str) -> Callable[..., Term]:
    def call(*arguments: Term) -> Term:
        if len(arguments) != (wanted := len(SIGNATURES[name][0])):
            raise InputError(f"{NAME_OF_OPERATION.get(name, name)} takes {wanted} argument(s), not {len(arguments)}")
        return Op(name, *arguments)

    return call


FUNCTIONS: dict[str, Callable[..., Term]] = {
    **{call: _fixed(name) for call, name in _OPERATIONS.items()},
    **{name.title(): _folded(name) for name in ("min", "max", "and", "or")},
    **{name: value for name, value in vars(library).items() if isinstance(value, Definition)},
    "log": _log,
    "harmonic": _harmonic,
    "polygamma": _polygamma,
    "factorial2": _factorial2,
    "Rational": ratio,
    "Defined": Defined,
    "catalan": lambda n: binomial(2 * n, n) / (n + 1),
    "KroneckerDelta": lambda i, j: Indicator(Eq(i, j)),
    "trigamma": lambda x: _polygamma(ONE, x),
    "loggamma": lambda x: log(gamma(x)),
    "log2": lambda x: log(x) / log(2),
    "log10": lambda x: log(x) / log(10),
    "frac": lambda x: x - floor(x),
    "erfc": lambda x: ONE - erf(x),
    "cot": lambda x: cos(x) / sin(x),
    "sec": lambda x: ONE / cos(x),
    "csc": lambda x: ONE / sin(x),
    "asinh": lambda x: log(x + sqrt(x**2 + 1)),
    "acosh": lambda x: log(x + sqrt(x**2 - 1)),
    "atanh": lambda x: log((1 + x) / (1 - x)) / 2,
}

SYNONYMS = {
    synonym: name
    for name, synonyms in {
        "rf": "RisingFactorial pochhammer",
        "ff": "FallingFactorial",
        "gamma": "Gamma",
        "digamma": "psi",
        "binomial": "Binomial choose comb",
        "log": "ln",
        "Abs": "abs",
        "Min": "min",
        "Max": "max",
        "Mod": "mod",
        "ceiling": "ceil",
        "asin": "arcsin",
        "acos": "arccos",
        "atan": "arctan",
        "Rational": "Fraction",
        "Eq": "Equality",
        "Ne": "Unequality",
        "Lt": "StrictLessThan",
        "Le": "LessThan",
        "Gt": "StrictGreaterThan",
        "Ge": "GreaterThan",
        "Sum": "sum summation",
        "Product": "product prod",
        "Integral": "integral integrate",
        "Limit": "limit",
    }.items()
    for synonym in synonyms.split()
}
