"""An evaluator written from docs/language.md alone, which shares nothing with the engine but the classes of terms.

A function that is not written out here is taken from mpmath, by the call that its record names.

Numbers are Fractions. One that may be irrational has 80 digits, and two such are equal if 45 of them agree.
"""

import itertools
import math
import operator
from fractions import Fraction

import mpmath

from pyverify.language.records import function_of
from pyverify.language.terms import Binder, Call, Number, Op, Variable

mp = mpmath.mp.clone()
mp.dps = 80
TOLERANCE = mp.mpf(10) ** -45
LARGEST = 60  # of a count, an exponent or an argument of a function that grows fast


class NoValue(Exception):
    """The term has no value here."""


class Unsure(Exception):
    """Brute force cannot tell."""


def need(condition):
    if not condition:
        raise NoValue


def small(x):
    if abs(x) > LARGEST:
        raise Unsure
    return x


def is_exact(x):
    return isinstance(x, int | Fraction)


def inexact(x):
    return mp.mpf(x.numerator) / x.denominator if is_exact(x) else x


def tidy(x):
    """A computed number, made exact if it is whole."""
    if is_exact(x):
        return x
    if abs(x) > 10**25 or 1e-65 < abs(x) < 1e-25:
        raise Unsure
    return int(mp.nint(x)) if abs(x - mp.nint(x)) < TOLERANCE else x


def mixed(operation):
    return lambda a, b: operation(a, b) if is_exact(a) and is_exact(b) else tidy(operation(inexact(a), inexact(b)))


add, sub, mul = map(mixed, (operator.add, operator.sub, operator.mul))


def div(a, b):
    need(b != 0)
    return Fraction(a, b) if is_exact(a) and is_exact(b) else tidy(inexact(a) / inexact(b))


def is_whole(x):
    return is_exact(x) and x.denominator == 1


def floor(x):
    return math.floor(x) if is_exact(x) else int(mp.floor(x))


def product(values):
    result = 1
    for factor in values:
        result = mul(result, factor)
    return result


def total(values):
    result = 0
    for term in values:
        result = add(result, term)
    return result


def real(function, allows=lambda x: True):
    def apply(x):
        need(allows(x))
        return tidy(function(inexact(small(x))))

    return apply


def is_no_pole(x):
    return x > 0 or not is_whole(x)


def gamma(x):
    return math.factorial(small(int(x)) - 1) if is_whole(x) and x > 0 else real(mp.gamma, is_no_pole)(x)


def power(base, exponent):
    if base == 0:
        need(exponent >= 0)
        return int(exponent == 0)
    if is_whole(small(exponent)) and is_exact(base):
        return Fraction(base) ** int(exponent)
    need(base > 0 or is_whole(exponent))
    return tidy(inexact(base) ** (int(exponent) if is_whole(exponent) else inexact(exponent)))


def rising(x, n):
    if not is_whole(n):
        return div(gamma(add(x, n)), gamma(x))
    n = small(int(n))
    return product(add(x, i) for i in range(n)) if n >= 0 else div(1, product(add(x, i) for i in range(n, 0)))


def falling(x, n):
    return rising(add(sub(x, n), 1), n)


def binomial(x, n):
    return 0 if is_whole(n) and n < 0 else div(falling(x, n), gamma(add(n, 1)))


def harmonic(x):
    if is_whole(x) and x >= 0:
        return sum(Fraction(1, i + 1) for i in range(small(int(x))))
    return real(mp.harmonic, lambda x: is_no_pole(add(x, 1)))(x)


def entry(entries, index):
    need(1 <= index <= len(entries))
    return entries[int(index) - 1]


def pattern(entries):
    return tuple(list(dict.fromkeys(entries)).index(label) + 1 for label in entries)


def equal(a, b):
    return len(a) == len(b) and all(map(equal, a, b)) if isinstance(a, tuple) else sub(a, b) == 0


def between(low, high):
    return range(int(low), int(low) + small(max(int(high - low) + 1, 0)))


def words(size, letters):
    if size > 5 or len(letters) ** max(size, 0) > 1000:
        raise Unsure
    return list(itertools.product(letters, repeat=int(size))) if size >= 0 else []


OPERATIONS = {
    "add": add,
    "sub": sub,
    "mul": mul,
    "div": div,
    "pow": power,
    "neg": operator.neg,
    "abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "floor": floor,
    "ceiling": lambda x: -floor(-x),
    "mod": lambda a, b: sub(a, mul(b, floor(div(a, b)))),
    "min": lambda a, b: a if sub(a, b) < 0 else b,
    "max": lambda a, b: b if sub(a, b) < 0 else a,
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "exp": real(mp.exp),
    "log": real(mp.log, lambda x: x > 0),
    "gamma": gamma,
    "factorial": lambda x: gamma(add(x, 1)),
    "beta": lambda a, b: div(mul(gamma(a), gamma(b)), gamma(add(a, b))),
    "rf": rising,
    "ff": falling,
    "binomial": binomial,
    "harmonic": harmonic,
    "digamma": real(mp.digamma, is_no_pole),
    "zeta": real(mp.zeta, lambda x: x != 1),
    **{name: real(getattr(mp, name)) for name in ("erf", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh")},
    **{name: real(getattr(mp, name), lambda x: abs(x) <= 1) for name in ("asin", "acos")},
    "pi": lambda: +mp.pi,
    "at": entry,
    "length": len,
    "largest": lambda entries: max(entries, default=0),
    "position": lambda entries, label: entries.index(label) + 1 if label in entries else 0,
    "pattern": pattern,
    "true": lambda: True,
    "false": lambda: False,
    "not": operator.not_,
    "indicator": int,
    "eq": equal,
    "ne": lambda a, b: not equal(a, b),
    "lt": lambda a, b: sub(a, b) < 0,
    "le": lambda a, b: sub(a, b) <= 0,
    "gt": lambda a, b: sub(a, b) > 0,
    "ge": lambda a, b: sub(a, b) >= 0,
    # A domain is the list of its members.
    "in": lambda member, members: member in members,
    "range": between,
    "tuples": words,
    "permutations": lambda n: [word for word in words(n, between(1, n)) if len(set(word)) == n],
    "partitions": lambda n: [word for word in words(n, between(1, n)) if pattern(word) == word],
    "compositions": lambda n: [word for k in between(0, n) for word in words(k, between(1, n)) if sum(word) == n],
    "multiplicities": lambda n: [
        word for word in words(n, between(0, n)) if sum(j * times for j, times in enumerate(word, 1)) == n
    ],
}
GATHER = {"sum": total, "product": product, "tuple": tuple, "forall": all}


def by_mpmath(function, *arguments):
    """The value that mpmath gives a function, or None if that is no real number."""
    try:
        found = function.mpmath(mp, *(int(x) if is_whole(x) else inexact(x) for x in arguments))
    except (ArithmeticError, ValueError):
        return None
    return found if isinstance(found, int | mp.mpf) and mp.isfinite(found) else None


def value(term, point):
    match term:
        case Variable():
            return point[term]
        case Number(number):
            return number.numerator if number.denominator == 1 else number
        case Op("if", (condition, then, otherwise)):
            return value(then if value(condition, point) else otherwise, point)
        case Op("and", (first, second)):
            return value(first, point) and value(second, point)
        case Op("or", (first, second)):
            return value(first, point) or value(second, point)
        case Op("in", (member, Binder("where", variable, domain, test))):
            member = value(member, point)
            return member in value(domain, point) and value(test, {**point, variable: member})
        case Op("same", sides):
            left, right = (value_or_none(side, point) for side in sides)
            return left is right if left is None or right is None else equal(left, right)
        case Op("provided", (proviso, formula)):
            return not is_true(proviso, point) or is_true(formula, point)
        case Op(name, parts) if name in OPERATIONS:
            return OPERATIONS[name](*[value(part, point) for part in parts])
        case Op(_, parts) if function := function_of(term):
            need((found := by_mpmath(function, *[small(value(part, point)) for part in parts])) is not None)
            return tidy(found)
        case Binder("where", variable, domain, test):
            return [member for member in value(domain, point) if value(test, {**point, variable: member})]
        case Binder(kind, variable, domain, body) if kind in GATHER:
            return GATHER[kind]([value(body, {**point, variable: member}) for member in value(domain, point)])
        case Call(definition, parts):
            arguments = [value(part, point) for part in parts]
            return value(definition.body, dict(zip(definition.parameters, arguments, strict=True)))
    raise Unsure


def value_or_none(term, point):
    try:
        return value(term, point)
    except NoValue:
        return None


def is_true(formula, point):
    return bool(value_or_none(formula, point))
