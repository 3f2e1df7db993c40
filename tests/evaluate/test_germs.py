"""A germ must contain the function that it describes, at every point from its start on."""

import random
from dataclasses import replace
from fractions import Fraction
from math import prod

import pytest
from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS, enclose
from pyverify.evaluate.balls.arithmetic import Balls
from pyverify.evaluate.balls.expansions import power
from pyverify.evaluate.balls.germs import Horizon
from pyverify.evaluate.balls.reals import ONE
from pyverify.evaluate.balls.scales import LINEAR
from pyverify.evaluate.walk import Evaluator
from pyverify.language import *
from pyverify.language.terms import Number, Op

j, k = integers("j k")
EXAMPLES = 300
UNARY = "sqrt exp log gamma factorial harmonic digamma zeta erf sin cos tan asin acos atan tanh cosh abs floor neg"
BINARY = "add sub mul div add sub mul div pow pow rf ff binomial beta min max mod"


def random_term(rng, depth):
    constant = Number(Fraction(rng.choice([-7, -3, -2, -1, 0, 1, 1, 2, 3, 5, 40]), rng.choice([1, 1, 1, 2, 3])))
    if not depth or rng.random() < 0.15:
        ratio = (j + constant) / (2 * j + rng.choice([1, -5, -6]))
        inner = rng.choice([Sum, Product])(ratio, (j, 1, k))
        return rng.choice([k, k, constant, constant, k + constant, constant * k, constant / k, (-1) ** k, inner])
    if rng.random() < 0.35:
        return Op(rng.choice(UNARY.split()), random_term(rng, depth - 1))
    return Op(rng.choice(BINARY.split()), random_term(rng, depth - 1), random_term(rng, depth - 1))


def value_of(germ, x):
    terms = (c * part.at(x) * (-1 if part.alternates and x % 2 else 1) for part, c in germ.terms.items())
    return sum(terms, arb(0)) + arb(0, sum((c * part.at(x) for part, c in germ.errors.items()), arb(0)))


def germ_of(term, order):
    return Evaluator(Balls(EFFORTS[1])).value(term, {k: Horizon(16, order, discrete=True).germ([(LINEAR, ONE)])})


def test_germs_contain_their_functions():
    rng, checked = random.Random(1), 0
    for _ in range(EXAMPLES):
        term, horizon = random_term(rng, 3), Horizon(rng.choice([16, 64]), rng.choice([2, 4, 6]), discrete=True)
        with ctx.workprec(192):
            try:
                variable = horizon.germ([(LINEAR, ONE)])
                germ = horizon.lift(Evaluator(Balls(EFFORTS[1])).value(term, {k: variable}))
            except (OutOfReach, Undefined):
                continue
            for x in (horizon.start, horizon.start + 1, 3 * horizon.start + 2):
                try:
                    truth = arb(enclose(term, {k: x}, EFFORTS[1]))
                except OutOfReach:
                    continue
                assert value_of(germ, x).overlaps(truth), (term, x, horizon)
                checked += 1
    assert checked > EXAMPLES / 2


@pytest.mark.parametrize("exponent", [k, 3 * k, k**2 + 1, 2 * k + 1, 3 * k**2 + k], ids=str)
def test_the_sign_of_a_power_of_minus_one(exponent):
    germ = germ_of((-1) ** exponent, order=4)
    assert all(value_of(germ, x) == enclose((-1) ** exponent, {k: x}) for x in (16, 17, 18))


@pytest.mark.parametrize("size", [2, 8])
def test_a_sign_with_a_longer_period_is_not_taken_to_alternate(size):
    """The parity of binomial(k, size) has period 2 * size, and does not change before k = size."""
    exponent = germ_of(prod(k - step for step in range(size)) / factorial(size), order=10)
    horizon = Horizon(16, 2, discrete=True)
    with pytest.raises(OutOfReach):
        power(horizon.constant(-ONE), replace(exponent, horizon=horizon))
