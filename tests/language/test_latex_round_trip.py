"""What the LaTeX printer writes reads back as the same term. docs/latex.md lists the exceptions."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest
from language.test_distinct import factors

from pyverify.errors import InputError
from pyverify.language import *
from pyverify.language.latex import latex
from pyverify.language.read.reader import Ambiguous, read_claim
from pyverify.language.records import RECORDS, Function
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import canonical
from pyverify.language.terms import Number

x, y, d, alpha, b_0 = REALS = reals("x y d alpha b_0")
i, j, n = integers("i j n")
w = sequence("w", real=True)
GIVEN = ["x, y, d, alpha, b_0 in Reals", "w in Tuples(n, Reals)"]
FUNCTIONS = [
    record
    for record in RECORDS.values()
    if isinstance(record, Function) and record.parameters and all(each.sort in NUMBERS for each in record.parameters)
]


def whole(rng, bound):
    index = rng.choice([n, *bound])
    return rng.choice([index, index, index + 1, n - index, 2 * index, Number(1), Number(2)])


def term(rng, depth, bound=()):
    if not depth:
        return rng.choice([*REALS, n, *bound, w[whole(rng, bound)], pi, Number(2), Number(-3), Number(Fraction(1, 2))])
    if len(bound) < 2 and rng.random() < 0.2:
        index = (i, j)[len(bound)]
        body = term(rng, depth - 1, (*bound, index))
        return rng.choice([Sum(body, (index, 1, n)), Product(body, (index, 0, n)), Limit(body, index, start=2)])
    a, b = term(rng, depth - 1, bound), term(rng, rng.randrange(depth), bound)
    a, b = rng.sample([a, b], 2)
    function = rng.choice(FUNCTIONS)
    builders = [
        *[lambda: a * b] * 4,
        *[lambda: a / b, lambda: a + b, lambda: a - b] * 2,
        lambda: -a,
        lambda: a**b,
        lambda: rng.choice([Abs, floor, ceiling, sign, factorial, sqrt, log, exp, gamma])(a),
        lambda: rng.choice([Min, Max, binomial, rf, ff, Mod])(a, b),
        lambda: function(
            *(whole(rng, bound) if each.sort is Sort.INTEGER else rng.choice([a, b]) for each in function.parameters)
        ),
        lambda: Integral(a, (x, 0, b)),
        lambda: Derivative(a + x, x),
        lambda: If(a < b, x, b),
        lambda: Indicator(a <= b),
    ]
    with suppress(InputError):
        return rng.choice(builders)()
    return a


def read_back(tex):
    try:
        return read_claim(f"${tex}$", GIVEN, "i j n").claim.formula
    except Ambiguous as guess:  # such as H_n, which is read, but never refuted
        return guess.wide.claim.formula


@pytest.mark.parametrize("seeds", [range(80), pytest.param(range(80, 1500), marks=pytest.mark.thorough)])
def test_a_printed_term_reads_back(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        claim = Eq(term(rng, rng.randint(1, 4)), y)
        assert factors(canonical(read_back(tex := latex(claim, width=rng.choice([None, 20]))))) == factors(
            canonical(claim)
        ), tex
