import pytest
import sympy

from pyverify.errors import InputError
from pyverify.evaluate import exact_value
from pyverify.language import *
from pyverify.language.printer import plain
from pyverify.language.read.reader import read_claim, read_term
from pyverify.language.stock import from_sympy, to_sympy

x, y = sympy.symbols("x y", real=True)
k, n = sympy.symbols("k n", integer=True)


@pytest.mark.parametrize(
    "expression",
    [
        -x / 2 + 3 * y / (x - 1) ** 2 - 1,
        sympy.sqrt(x) / sympy.sqrt(y) * sympy.exp(-x) * sympy.E,
        sympy.rf(x, n) * sympy.ff(x, n) * sympy.binomial(x, k) / sympy.gamma(x) / sympy.beta(x, y),
        sympy.Sum(x**k / sympy.factorial(k), (k, 0, sympy.oo)),
        sympy.Integral(sympy.Max(x, y, 1), (x, -sympy.oo, y)),
        sympy.Piecewise((x, (x > 0) & sympy.Ne(y, 1)), (sympy.Abs(y), True)),
        sympy.Eq(sympy.Product(sympy.harmonic(k), (k, 1, n)), sympy.pi * sympy.digamma(x)),
        sympy.Limit(1 / n, n, sympy.oo),
    ],
    ids=str,
)
def test_there_and_back(expression):
    assert to_sympy(from_sympy(expression)) == expression


@pytest.mark.parametrize("function", ["factorial2({})", "factorial2(2*{} + 1)", "catalan({})", "harmonic({}, 3)"])
def test_functions_that_are_written_out_agree_with_sympy(function):
    for value in range(7):
        assert str(exact_value(read_term(function.format(value)), {})) == str(sympy.sympify(function.format(value)))


def test_assumptions_become_hypotheses():
    m, p = sympy.Symbol("m", odd=True, positive=True), sympy.Symbol("p", nonnegative=True)
    reading = read_claim(sympy.Eq(m, p), ["p < 1"])
    assert list(map(plain, reading.claim.given)) == ["m > 0", "Mod(m, 2) == 1", "p >= 0", "p < 1"]
    assert reading.claim.variables == (*integers("m"), *reals("p"))
    assert len(reading.assumed) == 3


def test_a_plain_symbol_can_be_declared_whole():
    m = sympy.Symbol("m")
    assert read_claim(sympy.Eq((-1) ** (2 * m), 1), [m > 0], integers=[m]).claim.variables == integers("m")


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        (sympy.Eq(x, 0.25), 'Rational("0.25")'),
        (sympy.Eq(x, x), "evaluate=False"),
        (x == y, "evaluate=False"),
        (sympy.Eq(x, sympy.I, evaluate=False), "no real value"),
        (sympy.Eq(x, sympy.Function("f")(y)), "no real value"),
        (sympy.Eq(x, sympy.besselj(1, y)), "no function besselj"),
        (sympy.Eq(x, sympy.Symbol("x")), "two different symbols"),
        (sympy.Eq(x, sympy.Symbol("p", prime=True)), "assumptions of p"),
        (sympy.Eq(sympy.Sum(k, (sympy.Dummy("k"), 1, 3)), 6), "two different symbols"),
        (sympy.Eq(x, sympy.Symbol("z", complex=True)), "assumptions of z"),
        (None, "not a mathematical expression"),
    ],
)
def test_refusals_say_what_to_write(claim, advice):
    with pytest.raises(InputError) as refusal:
        read_claim(claim)
    assert advice in str(refusal.value)


def test_definitions_unfold_and_sequences_are_refused():
    (t,) = reals("t")
    assert to_sympy(Definition("square", [t], t * t)(t + 1)) == (sympy.Symbol("t", real=True) + 1) ** 2
    with pytest.raises(InputError, match="no form"):
        to_sympy(largest(sequence("z")))
