"""Each operation holds the true value: on real balls against brute force, on discs and germs against real balls."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from brute_force import inexact, value_or_none
from flint import acb, arb, ctx, fmpq

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS
from pyverify.evaluate.balls.arithmetic import Balls
from pyverify.evaluate.balls.germs import Horizon
from pyverify.evaluate.balls.reals import ONE
from pyverify.evaluate.balls.scales import LINEAR
from pyverify.evaluate.walk import Evaluator
from pyverify.language import *
from pyverify.language.read.reader import read_term
from pyverify.language.terms import Op

(j, n), (x, y) = integers("j n"), reals("x y")
UNARY = "sqrt exp log gamma harmonic digamma zeta erf sin cos tan asin acos atan tanh abs sign floor ceiling"
BINARY = "mul div pow rf binomial mod max hurwitz"
OPERATIONS = [*(Op(name, x) for name in UNARY.split()), *(Op(name, x, y) for name in BINARY.split())]
GRID = [-3, Fraction(-3, 2), -1, 0, Fraction(1, 3), 1, 2, Fraction(9, 4)]


@pytest.fixture
def evaluator():
    with ctx.workprec(EFFORTS[0].bits):
        yield Evaluator(Balls(EFFORTS[0]))


def outcome(evaluator, term, scope):
    """A value, or the kind of error."""
    try:
        return evaluator.value(term, scope)
    except (Undefined, OutOfReach) as error:
        return Undefined if isinstance(error, Undefined) else OutOfReach


def points(term, values):
    return [dict(zip(term.parts, each, strict=True)) for each in product(values, repeat=len(term.parts))]


@pytest.mark.parametrize("term", OPERATIONS, ids=str)
def test_at_rationals_and_at_balls_around_them(evaluator, term):
    for point in points(term, GRID):
        truth, scope = value_or_none(term, point), evaluator.scope(point)
        truth = Undefined if truth is None else arb(str(inexact(truth)), 1e-40)
        blurred = [{**scope, **{each: arb(scope[each], 1e-15) for each in some}} for some in ([x], term.parts)]
        for each in (scope, *blurred):
            found = outcome(evaluator, term, each)
            if found is OutOfReach:
                assert each is not scope, point
            elif Undefined in (found, truth):
                assert found is truth, each
            else:
                assert truth.overlaps(arb(found)) and arb(found).rad() < 1e-9, each


@pytest.mark.parametrize(
    "text",
    [
        *("sin(pi/6)", "cos(pi - pi/3)", "sin(1 - pi/2)", "sin(0 - pi/4)", "sin(-pi + 1)", "(pi/2)/(3*pi)", "0*pi"),
        *("(8/27)**(2/3)", "(9/8)**(1/2)", "(-1)**(-7)", "(-pi)**3", "(-sqrt(2))**-2", "pi**0", "1**pi", "0**pi"),
        *("rf(1/3, 30)", "rf(-40, 30)", "rf(-3, 4)", "rf(-3, 3)", "rf(pi, -2)", "ff(pi, 3)", "binomial(pi, -1)"),
        *("atan(-2)", "atan(-1)", "atan(1)", "asin(-1)", "asin(1/2)"),
    ],
)
def test_what_is_kept_exact_for_a_while(evaluator, text):
    truth = arb(str(inexact(value_or_none(term := read_term(text), {}))), 1e-40)
    assert truth.overlaps(arb(evaluator.value(term, {})))


@pytest.mark.parametrize("term", OPERATIONS, ids=str)
def test_a_disc_holds_the_real_values_in_it(evaluator, term):
    held, near = 0, fmpq(1, 1000)
    for point, varying in product(points(term, GRID), term.parts):
        scope = evaluator.scope(point)
        disc = outcome(evaluator, term, {**scope, varying: acb(arb(scope[varying], 2 * near), arb(0, 2 * near))})
        if disc not in (OutOfReach, Undefined):
            held += 1
            for step in (-near, 0, near):
                truth = outcome(evaluator, term, {**scope, varying: scope[varying] + step})
                assert truth is not Undefined and acb(disc).overlaps(acb(truth)), (point, varying)
    assert held


@pytest.mark.parametrize(("body", "order", "slope"), [((x - 1) ** 3, 3, 6), (x / 1000, 1, fmpq(1, 1000))], ids=str)
def test_cauchys_estimate_holds_the_derivative(evaluator, body, order, slope):
    assert evaluator.value(Derivative(body, x, order), {x: acb(arb(1, 1e-9))}).contains(acb(slope))


def test_a_derivative_beside_a_kink_has_no_disc(evaluator):
    with pytest.raises(OutOfReach):
        evaluator.value(Derivative(abs(x), x), {x: acb(arb(1e-9, 1e-10))})


@pytest.mark.parametrize(
    ("term", "real", "imaginary"),
    [
        *((term, -0.5, 0) for term in (log(x), sqrt(x), x**x)),
        *((term, 0, 0) for term in (abs(x), sign(x), floor(x), 1 / x, x**-2, gamma(x), digamma(x))),
        *((atan(x), 0, side) for side in (-1.5, 1.5)),
        *((asin(x), side, 0) for side in (-1.5, 1.5)),
    ],
    ids=str,
)
def test_a_disc_across_a_cut_or_a_jump_has_no_value(evaluator, term, real, imaginary):
    with pytest.raises((OutOfReach, Undefined)):
        evaluator.value(term, {x: acb(arb(real, 0.1), arb(imaginary, 0.1))})


SHAPES = "x; -x; 3*x/2 + 1/3; x**2 - 5*x; 20 - x; 7/x; -3/x; 1/2 - 6/x; 2 + 9/x; 1/x - 2; sqrt(x); log(x); 2**-x"
SHAPES += "; (-1)**x/x; (-1)**x*x; x + sin(x); 3 + sin(x); 3 + (-1)**x; x + 1/(x - 9); 9/10 + 3/x; 1/10 - 3/x"
PAIRED = "x; -x; 2*x + 1; 1/x; 1/2 + 3/x; x*(x + 1)/2; (-1)**x; log(x); 0; 3; -1; -2; 1/2; -3/2; sqrt(2)"


def shapes(text):
    return [read_term(each) for each in text.split(";")]


def has_a_true_germ(evaluator, term, variable, horizon):
    """Whether a germ is found. It must hold the values from its start on."""
    germ = outcome(evaluator, term, {variable: horizon.germ([(LINEAR, ONE)])})
    if germ in (OutOfReach, Undefined):
        return False
    germ, steps = horizon.lift(germ), (0, 1, 2, 25) if horizon.discrete else (0, fmpq(1, 2), fmpq(99, 4))
    for at in (horizon.start + step for step in steps):
        with suppress(OutOfReach):
            terms = (c * part.at(at) * (-1) ** (part.alternates and at) for part, c in germ.terms.items())
            error = sum((c * part.at(at) for part, c in germ.errors.items()), arb(0))
            assert arb(evaluator.value(term, {variable: at})).overlaps(sum(terms, arb(0, error))), (term, at, horizon)
    return True


# With so few terms, and so early, the bounds on the errors have little to spare.
SHORT = [Horizon(16, 1, discrete=True), Horizon(16, 3, discrete=True), Horizon(16, 2, discrete=False)]


@pytest.mark.parametrize("term", OPERATIONS, ids=str)
def test_a_short_germ_holds_the_values(evaluator, term):
    terms = [term.rebuild(*point.values()) for point in points(term, shapes(PAIRED if term.parts[1:] else SHAPES))]
    for horizon in SHORT:
        assert sum(has_a_true_germ(evaluator, each, x, horizon) for each in terms)


def recursion(first, step):
    return Definition("T", [n], lambda T: If(n <= 1, first, step(T)))


FAR_OUT = {
    "double poles": Sum((2 * j + 7) / ((j + Fraction(1, 2)) ** 3 * (j + 2) ** 2), (j, 0, n)),
    "a whole part": Sum((3 * j + 1) / (2 * j + 5), (j, -1, 2 * n - 3)),
    "rational factors": Product(3 * (j + 1) ** 2 / (2 * j + 1), (j, 2, n + 1)),
    "terms that grow": Sum(j**2 / (j + 1), (j, 1, n)),
    "poles that are not rational": Sum(1 / (j**2 + 1), (j, 1, n)),
    "a product that falls": Product(Fraction(1, 10) + 1 / (100 * sqrt(j)), (j, 1, n)),
    "a recursion that falls": recursion(1, lambda T: T(n - 1) / 2)(n),
    "a small divisor": recursion(1, lambda T: T(n - 1) / Fraction(1, 3))(n),
    "a bounded sum": Sum(2**j / sqrt(j), (j, 1, n + 3)),
    "a bounded sum that starts large": Sum(1000 / factorial(j), (j, 0, n - 2)),
    "a bounded product": Product(2 + 1 / sqrt(j), (j, 1, n + 3)),
    "two steps back": recursion(1, lambda T: T(n - 1) + 6 * T(n - 2))(n + 4),
    "steps that cancel": recursion(1, lambda T: 2 * T(n - 1) - (-1) * T(n - 1) / 2 - T(n - 2))(n),
    "opposite signs": recursion(1, lambda T: T(n - 1) - -T(n - 1) * 2)(n - 1),
    "factorial growth": recursion(n, lambda T: (n - 1) * (T(n - 1) + T(n - 2)))(n + 2),
    "driven from the start on": recursion(0, lambda T: T(n - 1) * Fraction(9, 10) + Indicator(n > 14))(n),
    "driven faster than it grows": recursion(0, lambda T: T(n - 1) + Indicator(n > 14) * n * 3**n)(n),
    "a triangle": stirling2(n, 3),
}


@pytest.mark.parametrize("name", FAR_OUT)
def test_the_germ_of_a_growing_range_or_a_recursion_holds_the_values(evaluator, name):
    horizons = [Horizon(start, order, discrete=True) for start, order in [(16, 2), (16, 6), (64, 3)]]
    assert sum(has_a_true_germ(evaluator, FAR_OUT[name], n, horizon) for horizon in horizons)


@pytest.mark.parametrize(
    "term",
    [
        recursion(2, lambda T: T(n - 1) / (1 / T(n - 1)))(n),
        recursion(2, lambda T: T(n - 1) * T(n - 2))(n),
        recursion(1, lambda T: 2 * T(n - 1))(2 * n),
        recursion(1, lambda T: 2 * T(n - 1))(n + n**2),
        recursion(1, lambda T: log(n) * T(n - 1))(n),
        recursion(1, lambda T: 2**n * T(n - 1))(n),
        recursion(1, lambda T: T(n + 1))(n),
        Definition("T", [n, x], lambda T: If(n <= 1, x, T(n - 1, 3 * x)))(n, 1),
        Definition("T", [x], lambda T: If(x <= 1, 1, 2 * T(x - Fraction(1, 2))))(n),
        Sum(2**j / sqrt(j), (j, 1, 3 * n)),
        Sum(n * 2**j / sqrt(j), (j, 1, n)),
        Sum(1 / j, (j, 1, 20 - n)),
        Sum(1 / j, (j, 1, floor(n / 2))),
        Sum(1 / j, (j, n, 2 * n)),
        log(log(n)),
        exp(sqrt(2) * log(n)),
        zeta(-n - Fraction(1, 2)),
        exp((-1) ** n * n),
        exp(2**n),
        1 / (n + (-1) ** n * n),
        sign(1 + 2 * sin(n)),
    ],
    ids=str,
)
def test_what_only_looks_like_a_known_form_gets_no_germ(evaluator, term):
    with pytest.raises(OutOfReach):
        evaluator.value(term, {n: Horizon(16, 4, discrete=True).germ([(LINEAR, ONE)])})


@pytest.mark.parametrize("pole", [1, 30])
def test_a_growing_range_has_no_germ_beyond_a_term_without_a_value(evaluator, pole):
    with pytest.raises(Undefined):
        evaluator.value(Sum((j - pole) / (j - pole), (j, 1, n)), {n: SHORT[1].germ([(LINEAR, ONE)])})
