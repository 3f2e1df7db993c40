from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyverify.errors import InputError
from pyverify.language import *
from pyverify.language.claims import Claim
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.read.reader import read_claim, read_term
from pyverify.language.terms import Number

alpha, d, x, y = reals("alpha d x y")
j, k, n = integers("j k n")


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("x/x", x / x),
        ("x - y - d", (x - y) - d),
        ("x/y*d", (x / y) * d),
        ("-x^2", -(x**2)),
        ("x**y**d", x ** (y**d)),
        ("2^-x*y", 2 ** (-x) * y),
        ("x^y!", x ** factorial(y)),
        ("0.1 + 1e-3*x", Fraction(1, 10) + Fraction(1, 1000) * x),
        ("\ufeff α − d\u00a0×\n x²\u200b", alpha - d * x**2),
        ("x⁻¹ + x²!", x**-1 + factorial(x**2)),
        ("Rational(-1, 2)*x + S(1)/3", Fraction(-1, 2) * x + Fraction(1, 3)),
        ("2/4", Number(2) / 4),
        ("Γ(x)*RisingFactorial(x, y)*abs(x)", gamma(x) * rf(x, y) * Abs(x)),
        ("log(x, 2) + ln(x)", log(x, 2) + log(x)),
        ("Max(x, y, 1)", Max(Max(x, y), 1)),
        ("polygamma(0, x)", polygamma(0, x)),
        ("Piecewise((x, x > 0), (y, True))", If(x > 0, x, y)),
        ("Sum(j*k, (j, 1, k), (k, 1, ∞))", Sum(j * k, (j, 1, k), (k, 1, oo))),
        ("Integral(x*y, (x, 0, y), (y, -oo, 1))", Integral(x * y, (x, 0, y), (y, -oo, 1))),
        ("not x > 0 or y ≠ 1 and d = 0", ~(x > 0) | (Ne(y, 1) & Eq(d, 0))),
        ("n!==Product(k,(k,1,n))", Eq(factorial(n), Product(k, (k, 1, n)))),
    ],
)
def test_reads_as_written(text, term):
    assert read_term(text) is term


def test_names_that_sympy_reserves_are_variables():
    claim = read_claim("lambda + N + E + S + I + gamma + beta*beta(λ, 1) == 0", "E, I in Reals").claim
    assert [variable.name for variable in claim.variables] == ["E", "I", "lambda", "N", "S", "gamma", "beta"]


def test_hypotheses_are_split():
    claim = read_claim("x = y", "0 < d < 1; alpha!=0 and x ≥ 0, y > 0 or y < -1").claim
    assert list(map(plain, claim.given)) == ["0 < d", "d < 1", "alpha != 0", "x >= 0", "y > 0 or y < -1"]


def test_range_ends_are_whole_everywhere_and_this_is_said():
    reading = read_claim("n*x == Sum(x, (k, j + 1, 2*n + floor(y)))", ["n >= 0"])
    assert set(reading.claim.variables) == {n, j, x, y}
    assert [note.split(",")[0] for note in reading.assumed] == ["j is a whole number", "n is a whole number"]
    assert not read_claim("Sum(k, (k, 1, n)) == 0", integers="n, m").assumed


def test_a_real_variable_of_a_term_cannot_be_declared_whole():
    with pytest.raises(InputError, match="integers"):
        read_claim(Eq(floor(x), x), integers=["x"])


def test_a_bound_variable_shadows_a_free_one():
    (free_k,) = reals("k")
    assert read_term("k*Sum(Sum(j, (j, 1, k)), (k, 1, 3))") is free_k * Sum(j, (j, 1, k), (k, 1, 3))


def test_a_limit_starts_past_small_poles_and_says_so():
    reading = read_claim("Limit(n/(n - 5), n, oo) == 1")
    assert reading.claim.sides[0] is Limit(n / (n - 5), n, 7)
    assert "n >= 7" in reading.assumed[0]
    assert read_term("Limit((n + y)/(n - x), n, oo)") is Limit((n + y) / (n - x), n, 2 + ceiling(Abs(x)))


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ("2x == 1", 1, "2*x"),
        ("1 == αd", 6, "α*d"),
        ("1 == n(n+1)", 5, "n*(n+1)"),
        ("(x+1)(x-1) == 1", 5, "operator is missing"),
        ("gama(x) == 1", 0, "did you mean gamma"),
        ("B(x, y) == 1", 0, "did you mean beta"),
        ("x^y^d == 1", 1, "a^(b^c)"),
        ("n!! == 1", 1, "factorial2"),
        ("n!=n*(n-1)!", 1, "n! == m"),
        ("x != y != d", 7, "ambiguous"),
        ("|x| == 1", 0, "Abs(x)"),
        ("(x)_n == 1", 3, "rf(x, n)"),
        ("x^{n} == 1", 2, "round brackets"),
        ("1 == (x", 5, "never closed"),
        ("x == 0,5", 7, "point"),
        ("x + 1", 0, "not a claim"),
        ("gamma(x, y) == 1", 0, "takes 1"),
        ("log(x, y, d) == 1", 0, "takes 1 or 2"),
        ("Sum(k, (k, 1, n/2)) == 1", 14, "floor(n/2)"),
        ("Limit(sin(pi*n), n, oo) == 0", 0, "declare n"),
        ("Derivative(x, x, n) == 1", 17, "may be an order"),
        ("x == 9**9**9", 5, "limit is"),
        ("x == factorial(10**9)", 5, "limit is"),
        ("x == (10**3000)**2", 5, "limit is"),
        ("x == pi**pi**pi**pi**pi", 9, "limit is"),
        ("x == 1e999999999", 5, "limit is"),
        ("__import__(os) == 1", 0, "no function"),
    ],
)
def test_refuses_with_a_caret_and_advice(text, column, advice):
    with pytest.raises(InputError) as refusal:
        read_claim(text)
    message, line, caret = str(refusal.value).split("\n")
    assert advice in message
    assert (line, caret) == (f"  {text}", " " * (2 + column) + "^")


@pytest.mark.parametrize(
    "text",
    [
        "x" * 20_000,
        "(" * 3000 + "x",
        "-" * 3000 + "x",
        "x" + "+x" * 3000,
        "x" + "**x" * 3000,
        "x" + "<x" * 3000,
        "sqrt(" * 199 + "x" + ")" * 199,
        "asinh(" * 20 + "x" + ")" * 20,
        "Max(" + "x," * 3000 + "x)",
        "Sum(x" + ",(k,1,2)" * 1000 + ")",
        "(" * 90 + "x" + ")[1]" * 90,
    ],
    ids=lambda text: text[:8],
)
def test_refuses_what_is_too_long_or_deep(text):
    with pytest.raises(InputError):
        read_claim(text + " == 1")


def test_the_deepest_term_can_be_printed():
    term = read_term("gamma(" * 100 + "x" + ")" * 100)
    assert plain(term).count("(") == pretty(term).count("(") == latex(term).count("(") == 100


def test_control_characters_do_not_reach_the_terminal():
    with pytest.raises(InputError) as refusal:
        read_claim("x == \x1b[2J")
    assert "\x1b" not in str(refusal.value)


_ATOMS = ["x", "n", "k", "z", "0", "1", "-2", "1/2", "0.5", "10000", "oo", "-oo", "pi", "True", "Naturals", "Reals"]
_SIGNS = ["+", "-", "*", "/", "^", "**", "%", "==", "<", "!=", " in ", " and ", " or ", ","]
_HEADS = "Sum Product Integral Limit Expect Beta Tuple Tuples Where ForAll Piecewise Max harmonic polygamma S Range"
_HEADS += " factorial2 stirling1 rf binomial exp log Rational If count Independent Interval Eq Defined f"
_EXPRESSIONS = st.recursive(
    st.sampled_from(_ATOMS),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(_SIGNS), inner)
        | st.builds(
            "{}({})".format, st.sampled_from(["", "", *_HEADS.split()]), st.lists(inner, max_size=3).map(",".join)
        )
        | st.builds(str.format, st.sampled_from(["{}!", "-{}", "not {}", "z[{}]", "Sum(k,(k,1,{}))"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(_EXPRESSIONS | st.text(max_size=12), st.lists(_EXPRESSIONS, max_size=1))
def test_any_text_is_a_claim_or_an_input_error(text, hypotheses):
    try:
        claim = read_claim(f"{text} == 1", hypotheses).claim
    except InputError as error:
        assert str(error)
    else:
        assert isinstance(claim, Claim)
        assert plain(claim.formula).isascii()
