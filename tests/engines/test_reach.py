"""A status says no more than was checked."""

import pickle
from fractions import Fraction

import pytest
import sympy

from pyverify.engines.fuzz import fuzz
from pyverify.engines.hunt import hunt
from pyverify.engines.recompute import recompute
from pyverify.engines.sweep import sweep
from pyverify.evaluate import exact_value
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.points.assignments import show_point
from pyverify.points.effort import cost


def read(text, integers=()):
    formula, *given = text.split(";")
    return read_claim(formula, given, integers).claim


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Sum(1/k, (k, 1, n)) < 6; n >= 1", 227),
        ("log(x) < 15; x >= 1", 3269018),
        ("log(-x) < 12; x <= -1", -162755),
        ("log(log(x)) < 3; x >= 2", 528491312),
        ("Integral(1/t, (t, 1, x)) < 10; x > 1", 22027),
    ],
)
def test_a_late_failure_is_found_where_it_starts(text, first):
    assert [*hunt(read(text)).witness.point.values()] == [first]


@pytest.mark.thorough
def test_a_long_sum_is_followed_as_far_as_its_trend_points():
    assert hunt(read("Sum(1/k, (k, 1, n)) < 13; n >= 1")).witness.point["n"] >= 248397


@pytest.mark.parametrize(
    ("template", "false", "true"),
    [
        ("gamma(x) >= {}; x > 0", "0.8856032", "0.8856031"),
        ("exp(x) - 3*x > {}", "-0.2958", "-0.2959"),
        ("x*log(x) + y*log(y) > {}; x > 0; y > 0", "-0.7357", "-0.7358"),
        ("n*0.999^n < {}; n in Naturals", "367.69", "367.70"),
        ("(1 - x)*log(1 - x) + log(x)*{} < 1; 0 < x < 1", "(-1/20)", "(1/20)"),
    ],
)
def test_a_narrow_failure_is_found_and_its_true_twin_passes(template, false, true):
    assert [hunt(read(template.format(bound))).status for bound in (false, true)] == ["refuted", "tested"]


@pytest.mark.parametrize(
    ("text", "status", "at"),
    [
        ("(x^2 - 2)/(x^2 - 2) = 1", "undefined", "sqrt(2)"),
        ("1/(1/(x^2 - 2)) = x^2 - 2", "undefined", "sqrt(2)"),
        ("gamma(x^2 - 2) != 0; 1 < x < 2", "undefined", "sqrt(2)"),
        ("x^2 != 2; x < 0", "refuted", "-sqrt(2)"),
        ("x > 0; x^2 == 2", "refuted", "-sqrt(2)"),
        ("x^2 != x + 1", "refuted", "1/2 + sqrt(5)/2"),
        ("(x^3 - 2)^2 > 0", "refuted", "2**(1/3)"),
        ("x^5 != x + 1", "refuted", "CRootOf(x**5 - x - 1, 0)"),
        ("(x - pi)/(x - pi) = 1", "undefined", "pi"),
        ("tan(x)*cos(x) = sin(x)", "undefined", "pi/2"),
    ],
)
def test_a_witness_may_be_irrational(text, status, at):
    claim = read(text)
    found = pickle.loads(pickle.dumps(hunt(claim)))
    assert (found.status, show_point(claim, found.witness.point)) == (status, {"x": at})
    assert float(found.witness.point["x"]) == pytest.approx(float(sympy.sympify(at)))


@pytest.mark.parametrize(
    "text",
    [
        "(x^2 - 2)/(x^2 - 2) = 1; x^2 != 2",
        "x^2 != 2; x > 3/2",
        "If(x^2 == 2, 1, (x^2 - 2)/(x^2 - 2)) = 1",
        "sqrt((x^2 - 2)^2) >= 0",
        "x^2 != 2; 1/(x^2 - 2) in Reals",
        "tan(x)*cos(x) = sin(x); cos(x) != 0",
    ],
)
def test_a_root_that_does_no_harm_is_no_witness(text):
    assert hunt(read(text)).status == "tested"


@pytest.mark.parametrize("text", ["0 == 1; 1/0 in Reals", "1 == 1; Sum(1/k, (k, 1, oo)) in Reals"])
def test_a_member_of_the_reals_must_have_a_value(text):
    assert hunt(read(text)).status == "vacuous"
    assert {engine(read(text)).status for engine in (sweep, fuzz, recompute)} == {"undecided"}


@pytest.mark.parametrize("engine", [hunt, fuzz, recompute])
def test_one_value_of_a_variable_is_no_test(engine):
    (k, i, j), (a, b), v = integers("k i j"), reals("a b"), sequence("v", real=True)
    mean_log = Expect(log(v[k] * Product(1 - v[i], (i, 1, k - 1))), v, Independent(Beta(a, b), j, k))
    wrong = Eq(mean_log, digamma(a) - digamma(a + b) + 1000 * (k - 1))
    assert engine(Claim(wrong, (a > 0, b > 0, k >= 1))).status in ("undecided", "refuted")
    assert engine(read("exp(x*y) > 1; x > 0; 2*y == 1")).status == "tested"


@pytest.mark.parametrize(
    ("engine", "text", "reach"),
    [
        (sweep, "n^2 >= n; n >= 1", "for n ≤ 7"),
        (sweep, "x^2 >= 0", "for all real x"),
        (sweep, "x/x == 1; x > 0", "for all admissible x"),
        (sweep, "k + n > -3447; n >= 0; k >= -n - 3446", "for n ≤ 7, the 8 values of k nearest 0"),
        (fuzz, "exp(x) > 0", "at 7 points"),
        (recompute, "exp(x) > 0", "at 2 points"),
    ],
)
def test_the_reach_is_what_was_checked(engine, text, reach):
    assert engine(read(text, [name for name in "nk" if name in text])).reach == reach


@pytest.mark.parametrize("engine", [sweep, fuzz])
def test_a_witness_shows_the_function_that_gives_its_values(engine):
    (n, k), (f,) = integers("n k"), functions("f")
    witness = engine(Claim(Eq(Sum(f(k), (k, 1, n)), n * f(1)), (n >= 1,))).witness
    shown, size = sympy.sympify(str(witness.point["f"])), int(witness.point["n"])
    assert witness.point.keys() == {"f", "n"}
    assert (str(sum(map(shown, range(1, size + 1)))), str(size * shown(1))) == (witness.lhs, witness.rhs)


def test_numbers_of_any_length_are_shown():
    (x,) = reals("x")
    assert show_point(Claim(x > 0), {"x": Fraction(10**5000, 3)}) == {"x": "1" + "0" * 5000 + "/3"}
    witness = hunt(Claim(Eq(x * pi, 0), (Eq(x, exact_value(harmonic(12000))),))).witness
    assert witness.lhs.startswith("[31.32")


def test_a_nested_sum_is_priced_by_its_longest_inner_range():
    claim = read("Sum(Sum(j, (j, 1, n - k)), (k, 1, n)) >= 0")
    assert cost(claim, dict.fromkeys(claim.variables, 1000)) >= 1000**2 / 2
