"""The table of derivatives, and the rules for integrals."""

from fractions import Fraction

import mpmath
import pytest
import sympy

from pyverify.conditions import Assumptions
from pyverify.kernel import calculus, logic
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.stock import to_sympy
from pyverify.language.terms import ONE, ZERO, Op

a, c, x, y = reals("a c x y")
(k,) = integers("k")


def is_unconditional(theorem, given=()):
    """Whether every side condition can be shown; one that is an identity, by algebra."""

    def is_shown(condition):
        if Assumptions.of(given).holds(condition):
            return True
        try:
            inside = [*given, condition.variable.in_(condition.domain)]
            return condition.body.name == "eq" and bool(logic.algebra(inside, *condition.body.parts))
        except (Refused, AttributeError):
            return False

    return all(map(is_shown, theorem.given))


@pytest.mark.parametrize("name", ["neg", "abs", "add", "sub", "mul", "div", "pow"])
def test_each_derivative_against_a_difference_quotient(name):
    term = Op(name, *[x * x + Fraction(1, 3), 2 * x][: 1 if name in ("neg", "abs") else 2])
    value, slope = (sympy.lambdify(to_sympy(x), to_sympy(part), "mpmath") for part in (term, derivative(term, x)))
    assert mpmath.almosteq(mpmath.diff(value, 0.4), slope(mpmath.mpf(0.4)), 1e-9)


@pytest.mark.parametrize("term", [floor(x), sign(x), Max(x, 0), If(x > 0, x, 0), Sum(x**k, (k, 0, oo))])
def test_what_may_not_be_smooth_has_no_derivative(term):
    with pytest.raises(Refused):
        derivative(term, x)


@pytest.mark.parametrize(
    ("integral", "function", "given", "value"),
    [
        (Integral(a * x ** (a - 1), (x, 0, 1)), x**a, [a > 0], 1),
        (Integral(log(x), (x, 0, 1)), x * log(x) - x, [], -1),
        (Integral(1 / (1 + x**2), (x, -oo, oo)), atan(x), [], pi),
        (Integral(2 * exp(-x) * sin(x), (x, 0, oo)), -exp(-x) * (sin(x) + cos(x)), [], 1),
        (Integral(1 / x**2, (x, c, oo)), -1 / x, [c > 0], 1 / c),
        (Integral(1, (x, 1, 2)), x + abs(x - 1) / (x - 1), [], 1),
    ],
)
def test_fundamental_theorem(integral, function, given, value):
    theorem = calculus.fundamental(given, integral, x, function)
    assert is_unconditional(theorem, given)
    assert logic.algebra(given, theorem.formula.parts[1], ONE * value)


@pytest.mark.parametrize(
    ("function", "ends", "given"),
    [
        pytest.param(log(x), (0, 1), [], id="divergent at an end"),
        pytest.param(x**a, (0, 1), [a >= 0], id="the limit jumps on an edge"),
        pytest.param(exp(-a * x), (0, oo), [a >= 0], id="the rate may be zero"),
        pytest.param(sin(x), (0, oo), [], id="no limit at infinity"),
        pytest.param(sin(x) / x, (1, oo), [], id="only conditionally convergent"),
        pytest.param(x * sin(1 / x), (0, 1), [], id="only conditionally convergent at 0"),
        pytest.param(exp(-x), (oo, 0), [], id="reversed"),
        pytest.param(x, (0, 1 / c), [], id="an end with no value"),
        pytest.param(x, (0, 1), [x > 0], id="captured by a hypothesis"),
        pytest.param(x, (0, x), [], id="captured by an end"),
    ],
)
def test_fundamental_theorem_refuses(function, ends, given):
    with pytest.raises(Refused):
        calculus.fundamental(given, Integral(derivative(function, x), (x, *ends)), x, function)


@pytest.mark.parametrize(
    ("integral", "function"),
    [
        pytest.param(Integral(1 / x**2, (x, -1, 1)), -1 / x, id="a pole inside"),
        pytest.param(Integral(x / x, (x, -1, 1)), x, id="a hole inside"),
        pytest.param(Integral(0, (x, -1, 1)), x / abs(x), id="a jump inside"),
        pytest.param(Integral(1, (x, -1, 1)), abs(x), id="a kink inside"),
        pytest.param(Integral(-1 / (1 + x**2), (x, -1, 1)), atan(1 / x), id="a branch inside"),
        pytest.param(Integral(x, (x, 0, 1)), x**2, id="a wrong antiderivative"),
        pytest.param(Integral(1, (x, 0, c)), x, id="ends in no known order"),
    ],
)
def test_fundamental_theorem_keeps_its_conditions(integral, function):
    assert not is_unconditional(calculus.fundamental([], integral, x, function))


@pytest.mark.parametrize(
    ("integrand", "function", "enough", "too_little"),
    [
        pytest.param(1 / x, log(x), [c > 0], [c >= 0], id="no value at an end"),
        pytest.param(1 / x**2, -1 / x, [c > 0], [Ne(c, 0)], id="a pole between the ends"),
        pytest.param(1 / sqrt(x), 2 * sqrt(x), [c > 0], [c >= 0], id="an unbounded integrand"),
        pytest.param(ONE, x + x / abs(x), [c > 0], [c >= 0], id="a jump at an end"),
    ],
)
def test_ends_in_any_order_keep_their_conditions(integrand, function, enough, too_little):
    theorem = calculus.between_ends(Integral(integrand, (x, 1, c)), x, function)
    assert is_unconditional(theorem, enough) and not is_unconditional(theorem, too_little)


@pytest.mark.parametrize(
    ("integral", "variable"),
    [
        (Integral(1, (x, 0, oo)), x),
        (Integral(y, (x, 0, 1)), y),
        (Integral(1, (x, 0, y)), y),
        (Integral(1, (x, 0, 1)), k),
    ],
)
def test_ends_in_any_order_are_finite_and_capture_nothing(integral, variable):
    with pytest.raises(Refused):
        calculus.between_ends(integral, variable, variable)


@pytest.mark.parametrize(
    ("ends", "new", "old", "integrand"),
    [
        ((0, oo), (ZERO, ONE), y / (1 - y), exp(-y / (1 - y)) / (1 - y) ** 2),
        ((0, oo), (ZERO, ONE), -log(y), ONE),
        ((1, 0), (ZERO, ONE), y, -exp(-y)),
        ((-oo, 0), (ZERO, ONE), log(y), 1 / y**2),
    ],
)
def test_change_of_variable(ends, new, old, integrand):
    theorem = calculus.change_variable([], Integral(exp(-x), (x, *ends)), y, new, old)
    assert theorem.formula.name == "same"
    assert is_unconditional(theorem)
    assert logic.algebra([y > 0, y < 1], theorem.formula.parts[1].body, integrand)


@pytest.mark.parametrize(
    ("integrand", "given", "new", "old"),
    [
        pytest.param(x, [], (ZERO, ONE), 2 * y, id="other ends"),
        pytest.param(x, [], (ZERO, ONE), y**a, id="ends that are not known"),
        pytest.param(x * y, [], (ZERO, ONE), y, id="captured in the integrand"),
        pytest.param(x, [y > 0], (ZERO, ONE), y, id="captured by a hypothesis"),
        pytest.param(x, [], (ZERO, y), y, id="captured by an end"),
        pytest.param(x, [], (ZERO, 1 + 0 * y), y, id="captured by an end that looks right"),
    ],
)
def test_change_of_variable_refuses(integrand, given, new, old):
    with pytest.raises(Refused):
        calculus.change_variable(given, Integral(integrand, (x, 0, 1)), y, new, old)


@pytest.mark.parametrize("integrand", [cos(x), tan(x)])
def test_an_integrand_of_no_known_sign_or_size_is_refused(integrand):
    with pytest.raises(Refused, match="absolutely"):
        calculus.fundamental([], Integral(integrand, (x, 1, oo)), x, 1 / x)


def test_an_end_with_no_limit_is_not_infinite():
    with pytest.raises(Refused):
        calculus.change_variable([], Integral(exp(x), (x, -oo, 0)), y, (ZERO, ONE), (y - 1) * (2 + sin(1 / y)))


def test_a_change_of_variable_must_be_monotone():
    assert not is_unconditional(calculus.change_variable([], Integral(x, (x, 0, 1)), y, (ZERO, ONE), 4 * y - 3 * y**2))


def test_splitting_needs_an_inner_point_with_a_value():
    assert is_unconditional(calculus.split(Integral(abs(x), (x, -1, oo)), ZERO))
    assert not is_unconditional(calculus.split(Integral(x / x, (x, -1, 1)), ZERO))
    assert not is_unconditional(calculus.split(Integral(x, (x, 0, 1)), c), [c > 0])
    with pytest.raises(Refused):
        calculus.split(Integral(x, (x, oo, -oo)), ZERO)


def test_empty_and_reversed_intervals():
    assert is_unconditional(calculus.empty(Integral(1 / x, (x, c, c))))
    assert not is_unconditional(calculus.empty(Integral(1, (x, 0, c))))
    assert calculus.reverse(Integral(x, (x, 1, 0))).formula.parts[1] is -Integral(x, (x, 0, 1))
    with pytest.raises(Refused):
        calculus.reverse(Sum(k, (k, 1, 3)))
