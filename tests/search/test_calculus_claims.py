"""Derivatives, limits at a point, incomplete Gamma and Beta functions, and integrals, from text."""

import pytest
import sympy

import pyverify
from pyverify.language import Derivative, Limit, integers, oo, reals, sin
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.read.reader import read_claim, read_term
from pyverify.language.stock import from_sympy, to_sympy
from pyverify.language.substitution import alike
from pyverify.search.scripts import prove_claim

TRUE = [
    ("Derivative(x^x, x) == x^x*(log(x) + 1)", "x > 0"),
    ("Derivative(x*Abs(x), x) == 2*Abs(x)", ""),
    ("diff(x^2*y^3, x, y, 2) == 12*x*y", ""),
    ("Derivative(x^(a - 1)*exp(-b*x), x) == 0", "a > 1, b > 0, x == (a - 1)/b"),
    ("Derivative(x*exp(x), (x, n)) == (x + n)*exp(x)", "n >= 0"),
    ("Derivative(cosh(x), (x, n + 2)) == Derivative(cosh(x), (x, n))", "n >= 0"),
    ("Derivative(Sum((y[i] - m)^2, (i, 1, n)), m) == -2*Sum(y[i] - m, (i, 1, n))", "n >= 1"),
    ("Derivative(Integral(exp(sin(t)), (t, 0, x^2)), x) == 2*x*exp(sin(x^2))", ""),
    ("Limit((x - sin(x))/x^3, x, 0) == 1/6", ""),
    ("Limit(x^x, x, 0) == 1", "x > 0"),
    ("Limit(gamma(x) - 1/x, x, 0) == -EulerGamma", ""),
    ('Limit(floor(x), x, 2, "-") == 1', ""),
    ("Limit(sqrt(x^2 + x) + x, x, -oo) == -1/2", ""),
    ("Limit(n - n^2*log(1 + 1/n), n, oo) == 1/2", ""),
    ("Limit(If(a == 0, 0, 1/(n + 1/a)), n, oo) == 0", ""),
    ("lowergamma(a + 1, x) == a*lowergamma(a, x) - x^a*exp(-x)", "x > 0, a > 0"),
    ("uppergamma(3, 2) == 10*exp(-2)", ""),
    ("betainc(a, b, 0, x) == beta(a, b) - betainc(b, a, 0, 1 - x)", "a > 0, b > 0, 0 < x < 1"),
    ("Integral(t^(a - 1)*exp(-t), (t, x, oo)) == uppergamma(a, x)", "x > 0"),
    ("Integral(t^2*exp(-t^2), (t, 0, 1)) == sqrt(pi)*erf(1)/4 - exp(-1)/2", ""),
    ("Integral(exp(-(log(x) - m)^2/2), (x, 0, oo)) == sqrt(2*pi)*exp(m + 1/2)", ""),
    ("Integral(sin(x)^a, (x, 0, pi/2)) == beta((a + 1)/2, 1/2)/2", "a > -1"),
    ("Integral(x*sin(x)^2, (x, 0, pi)) == pi^2/4", ""),
    ("Integral(x^(s - 1)/(exp(x) - 1), (x, 0, oo)) == gamma(s)*zeta(s)", "s > 1"),
    ("Integral(1/log(x) + 1/(1 - x), (x, 0, 1)) == EulerGamma", ""),
    ("Integral((1 - exp(-u*x))/x^(3/2), (x, 0, oo)) == 2*sqrt(pi*u)", "u >= 0"),
    ("Integral(log(1 + x)/x, (x, 0, 1)) == pi^2/12", ""),
]


@pytest.mark.parametrize(("claim", "given"), TRUE)
def test_proved(claim, given):
    read = read_claim(claim, [given] if given else []).claim
    assert prove_claim(read).establishes(read)


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        ("Derivative(x^2, x) == 0", ["x == 1"], "refuted"),
        ("Derivative(x^2*y^3, x, y) == 5*x*y^2", [], "refuted"),
        ("Derivative(Abs(x), x) == sign(x)", [], "undefined"),
        ("Limit((1 - cos(x))/x^2, x, 0) == 1", [], "refuted"),
        ("Limit(Abs(x)/x, x, 0) == 1", [], "undefined"),
        ("Limit(Abs(x)/x, x, 0) == 1", ["x < 0"], "refuted"),
        ("Limit(Abs(x - a)/(x - a), x, a) == 1", ["x > b"], "undefined"),
        ("uppergamma(a + 1, x) == a*uppergamma(a, x)", ["x > 0"], "refuted"),
    ],
)
def test_faults(claim, given, status):
    assert pyverify.verify(claim, given=given).status == status


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        ("Limit(x, x, 0) == 0", ["x > 1"], "cannot tend to 0"),
        ("Limit(x, x, 0) == 0", ["x > 0", "x < 0"], "no room"),
        ("Limit(x, x, 0) == 0", ["x^3 > 0"], "give the side"),
        ('x + "+" == 0', [], "belongs in a limit"),
        ("Derivative(x) == 1", [], "write this as"),
    ],
)
def test_refusals(claim, given, advice):
    with pytest.raises(pyverify.InputError, match=advice):
        read_claim(claim, given)


def test_each_prints_as_itself_and_reads_back():
    (x, y), (n,) = reals("x y"), integers("n")
    first = Derivative(sin(x * y), x)
    terms = [first, first.where(x=y), first.where(y=x), first.where(x=2), first**2, Derivative(first, y)]
    terms += [
        Derivative(sin(x * y), x, 2),
        Derivative(sin(x * y), (x, n)),
        Limit(sin(x * y), x, to=-oo),
    ]
    terms += [Limit(sin(x * y), x, to=y, dir=side) for side in ("+", "-", "+-")]
    for printer in plain, pretty, latex:
        assert len(set(map(printer, terms))) == len(terms)
    assert all(alike(read_term(plain(term)), term) for term in terms)


def test_stock_sympy():
    (x,), symbol = reals("x"), sympy.Symbol("x")
    assert from_sympy(sympy.Limit(sympy.sin(symbol), symbol, 0)) is Limit(sin(x), x, to=0, dir="+")
    for term in Derivative(sin(x), x, 2), Derivative(sin(x), x).where(x=1), Limit(sin(x), x, to=0):
        assert alike(from_sympy(to_sympy(term)), term)
