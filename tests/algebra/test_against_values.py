"""Whatever the normal form calls equal has equal values.

The hypotheses are "the point is one of these few", so `holds` knows everything about them. The identities are careless
versions of true ones, and the points sit on their poles and zeros. Set PYVERIFY_TRIALS for a longer run.
"""

import math
import operator
import os
import random
from fractions import Fraction

import mpmath

from pyverify.algebra.normal_form import NormalForm, equal
from pyverify.language import *
from pyverify.language.substitution import substitute
from pyverify.language.terms import Number, Op, Variable

TRIALS = int(os.environ.get("PYVERIFY_TRIALS", 500))
HALF = Fraction(1, 2)
n, k = integers("n k")
x, y = reals("x y")
mp = mpmath.mp.clone()
mp.dps = 60


class NoValue(Exception):
    pass


class Unclear(Exception):
    """A rounded number is too near an edge, or a number is too large."""


def real(a):
    return mp.mpf(a.numerator) / a.denominator if isinstance(a, Fraction) else a


def whole(a):
    if abs(a) > 200 or (not isinstance(a, Fraction) and abs(a - mp.nint(a)) < 1e-30):
        raise Unclear
    return isinstance(a, Fraction) and a.denominator == 1


def signum(a):
    if not isinstance(a, Fraction) and abs(a) < 1e-30:
        raise Unclear
    return (a > 0) - (a < 0)


def need(condition):
    if not condition:
        raise NoValue


def both(function):
    return lambda *args: function(*(args if all(isinstance(a, Fraction) for a in args) else map(real, args)))


add, sub, mul = both(operator.add), both(operator.sub), both(operator.mul)


def div(a, b):
    need(signum(b))
    return both(operator.truediv)(a, b)


def power(a, b):
    if whole(b):
        need(b >= 0 or signum(a))
        return a ** int(b)
    need(signum(a) > 0 or (signum(a) == 0 and b > 0))
    return real(a) ** real(b) if a else a


def gamma_at(a):
    if whole(a):
        need(a > 0)
        return Fraction(math.factorial(int(a) - 1))
    return mp.gamma(real(a))


def rising(a, m):
    if not whole(m):
        return div(gamma_at(add(a, m)), gamma_at(a))
    product = math.prod((a + i for i in range(min(int(m), 0), max(int(m), 0))), start=a**0)
    return product if m >= 0 else div(Fraction(1), product)


def harmonic_at(a):
    if whole(a):
        need(a >= 0)
        return sum((Fraction(1, i + 1) for i in range(int(a))), Fraction(0))
    return mp.harmonic(real(a))


def log_at(a):
    need(signum(a) > 0)
    return Fraction(0) if a == 1 else mp.log(real(a))


MEANING = {
    "add": add,
    "sub": sub,
    "mul": mul,
    "div": div,
    "neg": operator.neg,
    "pow": power,
    "abs": abs,
    "gamma": gamma_at,
    "rf": rising,
    "harmonic": harmonic_at,
    "log": log_at,
    "not": operator.not_,
    **{
        name: lambda a, b, name=name: getattr(operator, name)(signum(sub(a, b)), 0)
        for name in ("ne", "lt", "le", "gt", "ge")
    },
    "eq": lambda a, b: a == b or signum(sub(a, b)) == 0,
    "pi": lambda: +mp.pi,
    "sqrt": lambda a: power(a, HALF),
    "exp": lambda a: power(+mp.e, a),
    "sign": lambda a: Fraction(signum(a)),
    "factorial": lambda a: gamma_at(a + 1),
    "beta": lambda a, b: div(mul(gamma_at(a), gamma_at(b)), gamma_at(add(a, b))),
    "ff": lambda a, m: rising(sub(a, m) + 1, m),
    "binomial": lambda a, m: 0 * m if whole(m) and m < 0 else div(rising(sub(a, m) + 1, m), gamma_at(m + 1)),
}


def value(term, point):
    match term:
        case Number(number):
            return number
        case Variable():
            return point[term]
        case Op(name, parts):
            return MEANING[name](*(value(part, point) for part in parts))


def laws(a, b, m, j):
    """Pairs that a careless simplifier would call equal. The lengths m and j are usually whole."""
    return [
        (rf(a, m) * rf(a + m, j), rf(a, m + j)),
        (rf(a, m + 1), rf(a, m) * (a + m)),
        (rf(a, m), a * rf(a + 1, m - 1)),
        (rf(a, m), gamma(a + m) / gamma(a)),
        (rf(a, m), (-1) ** m * rf(1 - a - m, m)),
        (rf(a, m) * rf(a + m, -m), Number(1)),
        (rf(a, m) / rf(b, m), rf(a, j) / rf(b, j)),
        (rf(a, m) / rf(b, m), rf(a + b + m, a - b) / rf(b, a - b)),
        (rf(2 * a, 2 * m), 4**m * rf(a, m) * rf(a + HALF, m)),
        (rf(3 * a, 3 * m), 27**m * rf(a, m) * rf(a + Fraction(1, 3), m) * rf(a + Fraction(2, 3), m)),
        (ff(a, m), (-1) ** m * rf(-a, m)),
        (ff(a, m), factorial(a) / factorial(a - m)),
        (binomial(a, m), binomial(a, a - m)),
        (binomial(j, m), binomial(j, j - m)),
        (binomial(m, m), Number(1)),
        (binomial(a, m), Number(0)),
        (rf(a, m), Number(0)),
        (binomial(a, m) + binomial(a, m + 1), binomial(a + 1, m + 1)),
        (binomial(a, m), (-1) ** m * binomial(m - a - 1, m)),
        (binomial(a, m) * binomial(m, j), binomial(a, j) * binomial(a - j, m - j)),
        (binomial(a, m), a / m * binomial(a - 1, m - 1)),
        (binomial(a, m) * factorial(m), ff(a, m)),
        (binomial(-HALF, m) * (-4) ** m, binomial(2 * m, m)),
        (gamma(a + m) * gamma(1 - a - m), (-1) ** m * gamma(a) * gamma(1 - a)),
        (gamma(2 * a) * sqrt(pi), 2 ** (2 * a - 1) * gamma(a) * gamma(a + HALF)),
        (beta(a + 1, b) * (a + b), beta(a, b) * a),
        ((a * b) ** m, a**m * b**m),
        ((a * a) ** b, a ** (2 * b)),
        ((a**m) ** b, a ** (m * b)),
        ((a ** (2 * m)) ** HALF, a**m),
        ((a / b) ** m * b**j, a**m * b ** (j - m)),
        (a**m * a**j, a ** (m + j)),
        (a**b * a, a ** (b + 1)),
        (a**m * a ** (-m), Number(1)),
        (a**m, Number(0)),
        ((-a) ** m, (-1) ** m * a**m),
        ((-1) ** (m * j), (-1) ** (m * m * j)),
        (sqrt(a * a), a),
        (sqrt(a * a * b), Abs(a) * sqrt(b)),
        (sqrt(a) * sqrt(b), sqrt(a * b)),
        (1 / (1 + sqrt(a)), (1 - sqrt(a)) / (1 - a)),
        (a ** Fraction(1, 6) * a ** Fraction(1, 4), a ** Fraction(5, 12)),
        (log(a * b), log(a) + log(b)),
        (log(a**m), m * log(Abs(a))),
        (exp(b * log(a)), a**b),
        (harmonic(a + 2), harmonic(a - 1) + 1 / a + 1 / (a + 1) + 1 / (a + 2)),
        (sign(a) * a, Abs(a)),
    ]


HOLES = reals("a b m j")
LAWS = laws(*HOLES)


def random_pair(rng):
    def pick(choices):
        return rng.choice(choices) + rng.choice([0, 0, 0, 1, -1, 2])

    lengths = [n, k, n, k, n + k, n - k, -n, 2 * n, n * k, Number(0), Number(-1), x, n / 2]
    arguments = [*lengths, x, y, -x, x + n, x - k, x * k, x * y, x / y, x + k * y, Number(HALF), n + HALF, 2 * x]
    if rng.random() < 0.3:
        arguments += [(-1) ** n, sqrt(x), x**n, k**n, rf(x, n), binomial(n, k), gamma(x), 2**x, log(x), harmonic(n)] * 3

    def one():
        values = dict(zip(HOLES, map(pick, (arguments, arguments, lengths, lengths)), strict=True))
        return [substitute(side, values) for side in rng.choice(LAWS)]

    (a, b), (c, d) = one(), one()
    return rng.choice(
        [(a, b), (a, b), (a, b), (a * c, b * d), (a / c, b / d), (a + c, b + d), (a * d, b * d), (c / a, c / b)]
    )


def random_point(rng):
    sizes = [Fraction(size) for size in (-3, -2, -1, 0, 0, 1, 1, 2, 3)]
    numbers = [*sizes, HALF, -HALF, Fraction(-3, 2), Fraction(2, 3), Fraction(7, 5)]
    return {n: rng.choice(sizes), k: rng.choice(sizes), x: rng.choice(numbers), y: rng.choice(numbers)}


def succeeds(test, term, point):
    try:
        return test(value(term, point))
    except (NoValue, Unclear):
        return False


def close(a, b):
    return abs(real(a) - real(b)) <= 1e-25 * (1 + abs(real(a)))


def test_equal_forms_have_equal_values():
    rng = random.Random(1)
    shown = differing = 0
    for _ in range(TRIALS):
        a, b = random_pair(rng)
        points = [random_point(rng) for _ in range(rng.choice([1, 1, 2, 4, 8]))]
        points = [point for point in points if succeeds(lambda _: True, a + b, point)]
        if not points:
            continue

        def holds(formula, points=points):
            return all(succeeds(bool, formula, point) for point in points)

        agree = all(close(value(a, point), value(b, point)) for point in points)
        differing += not agree
        if equal(a, b, holds):
            shown += 1
            assert agree, (a, b, points)
        form = NormalForm(holds)
        rebuilt = form.term(form.of(a))
        for point in points:
            expected = value(a, point)
            assert not succeeds(lambda got, expected=expected: not close(got, expected), rebuilt, point), (a, point)
    assert shown > TRIALS / 6
    assert differing > TRIALS / 40
