"""A germ must contain the function that it describes, at every point from its start on."""

import random
from fractions import Fraction

from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS, enclose
from pyverify.evaluate.balls.arithmetic import Balls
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
