"""All the mathematics that the test from text knows. A new function, law or rule joins by a line here.

Sorts go by name: a b c p q r s u x y are real, m n whole, v w sequences, and i j k t z are bound.
`unknown` is a value that the test cannot tell. In hypotheses, `(a, b) > 0` is written out as "a, b > 0".
"""

# ruff: noqa: E501  (one line for each)

import itertools
from collections.abc import Callable
from typing import NamedTuple

import mpmath

mp = mpmath.mp.clone()
mp.dps = 130


class Line(NamedTuple):
    """`form` has a value exactly where `where` holds and `value` has one. Each line is also drawn as a claim."""

    form: str
    value: str | Callable  # a formula, or a function of mpmath's numbers
    where: str = ""
    synonyms: str = ""


def _no_pole(x):
    return f"({x} > 0 or {x} != floor({x}))"


def _if_it_ends(upper, lower, otherwise="unknown"):
    above, below = ("*".join(f"rf({name}, i)" for name in names) for names in (upper, lower))
    ends = " and ".join(["a <= 0", "a == floor(a)", *map(_no_pole, lower)])
    return f"If({ends}, Sum({above}*x^i/({below}*factorial(i)), (i, 0, floor(-a))), {otherwise})"


def _reached(x, power):
    return f"({x} > 0 or {power} > 0 and ({x} == 0 or {power} == floor({power})))"


def _betainc(a, b, x, y):
    try:
        return mp.re(mp.betainc(a, b, x, y)) if x != y else mp.zero
    except ValueError:  # where a primitive is exactly zero
        return mp.quad(lambda t: t ** (a - 1) * (1 - t) ** (b - 1), [x, y])


def _by_count(whole, negative, otherwise):
    return f"If(y == floor(y), If(y >= 0, {whole}, {negative}), {otherwise})"


CONSTANTS = {"pi": +mp.pi, "EulerGamma": +mp.euler}

FUNCTIONS = [
    Line("Abs(x)", "If(x < 0, -x, x)", synonyms="abs"),
    Line("sign(x)", "If(x < 0, -1, If(x > 0, 1, 0))"),
    Line("floor(x)", mp.floor),
    Line("ceiling(x)", "-floor(-x)", synonyms="ceil"),
    Line("frac(x)", "x - floor(x)"),
    Line("Min(x, y)", "If(x < y, x, y)", synonyms="min"),
    Line("Max(x, y)", "If(x < y, y, x)", synonyms="max"),
    Line("Mod(x, y)", "x - y*floor(x/y)", "y != 0"),
    Line("KroneckerDelta(x, y)", "If(x == y, 1, 0)"),
    Line("sqrt(x)", "x^(1/2)", "x >= 0"),
    Line("exp(x)", mp.exp),
    Line("log(x)", mp.log, "x > 0", "ln"),
    Line("log(x, b)", "log(x)/log(b)", "(x, b) > 0; b != 1"),
    Line("log2(x)", "log(x)/log(2)", "x > 0"),
    Line("log10(x)", "log(x)/log(10)", "x > 0"),
    Line("sinh(x)", "(exp(x) - exp(-x))/2"),
    Line("cosh(x)", "(exp(x) + exp(-x))/2"),
    Line("tanh(x)", "sinh(x)/cosh(x)"),
    Line("coth(x)", "cosh(x)/sinh(x)", "x != 0"),
    Line("asinh(x)", "log(x + sqrt(x^2 + 1))", synonyms="arsinh arcsinh"),
    Line("acosh(x)", "log(x + sqrt(x^2 - 1))", "x >= 1", "arcosh arccosh"),
    Line("atanh(x)", "log((1 + x)/(1 - x))/2", "-1 < x < 1", "artanh arctanh"),
    Line("sin(x)", mp.sin),
    Line("cos(x)", mp.cos),
    Line("tan(x)", "sin(x)/cos(x)", "cos(x) != 0"),
    Line("cot(x)", "cos(x)/sin(x)", "sin(x) != 0"),
    Line("sec(x)", "1/cos(x)", "cos(x) != 0"),
    Line("csc(x)", "1/sin(x)", "sin(x) != 0"),
    Line("asin(x)", mp.asin, "-1 <= x <= 1", "arcsin"),
    Line("acos(x)", "pi/2 - asin(x)", "-1 <= x <= 1", "arccos"),
    Line("atan(x)", mp.atan, synonyms="arctan"),
    Line("acot(x)", "If(x == 0, pi/2, atan(1/x))", synonyms="arccot"),
    Line("asec(x)", "acos(1/x)", "Abs(x) >= 1", "arcsec"),
    Line("acsc(x)", "asin(1/x)", "Abs(x) >= 1", "arccsc"),
    Line("atan2(y, x)", "If(y == 0 and x < 0, pi, 2*atan(y/(sqrt(x^2 + y^2) + x)))", "x != 0 or y != 0", "arctan2"),
    Line("sinc(x)", "If(x == 0, 1, sin(x)/x)"),
    Line("sech(x)", "1/cosh(x)"),
    Line("csch(x)", "1/sinh(x)", "x != 0"),
    Line("asech(x)", "acosh(1/x)", "0 < x <= 1", "arsech arcsech"),
    Line("acsch(x)", "asinh(1/x)", "x != 0", "arcsch arccsch"),
    Line("acoth(x)", "atanh(1/x)", "Abs(x) > 1", "arcoth arccoth"),
    Line("erf(x)", mp.erf),
    Line("erfc(x)", "1 - erf(x)"),
    Line("erfinv(x)", mp.erfinv, "-1 < x < 1"),
    Line("uppergamma(a, x)", lambda a, x: mp.re(mp.gammainc(a, x)), _reached("x", "a")),
    Line("lowergamma(a, x)", "gamma(a) - uppergamma(a, x)"),
    Line("betainc(a, b, x, y)", _betainc, "; ".join(_reached(*pair) for pair in (("x", "a"), ("y", "a"), ("1 - x", "b"), ("1 - y", "b")))),
    Line("gamma(x)", mp.gamma, _no_pole("x"), "Gamma"),
    Line("loggamma(x)", "log(gamma(x))", "x > 0"),
    Line("lgamma(x)", "log(Abs(gamma(x)))", "", "gammaln"),
    Line("factorial(x)", "gamma(x + 1)", _no_pole("x + 1")),
    Line("beta(a, b)", "gamma(a)*gamma(b)/gamma(a + b)", "; ".join(map(_no_pole, ("a", "b", "a + b")))),
    Line("beta_density(a, b, x)", "x^(a - 1)*(1 - x)^(b - 1)/beta(a, b)"),
    Line("rf(x, y)", _by_count("Product(x + i, (i, 0, floor(y) - 1))", "1/Product(x - i, (i, 1, -floor(y)))", "gamma(x + y)/gamma(x)"), synonyms="RisingFactorial pochhammer"),
    Line("ff(x, y)", "If(y == floor(y) and y >= 0, rf(x - y + 1, y), gamma(x + 1)/gamma(x - y + 1))", synonyms="FallingFactorial"),
    Line("binomial(x, y)", _by_count("ff(x, y)/Product(i, (i, 1, floor(y)))", "0", "ff(x, y)/gamma(y + 1)"), synonyms="choose comb"),
    Line("catalan(x)", "binomial(2*x, x)/(x + 1)"),
    Line("factorial2(n)", "If(n < -1, unknown, Product(n - 2*i, (i, 0, floor((n - 1)/2))))"),
    Line("digamma(x)", mp.digamma, _no_pole("x"), "psi"),
    Line("trigamma(x)", lambda x: mp.psi(1, x), _no_pole("x")),
    Line("polygamma(m, x)", lambda m, x: mp.psi(int(m), x), f"m >= 0; {_no_pole('x')}"),
    Line("harmonic(x)", "digamma(x + 1) + EulerGamma", _no_pole("x + 1")),
    Line("harmonic(x, s)", "If(s == 1, harmonic(x), zeta(s) - zeta(s, x + 1))", _no_pole("x + 1")),
    Line("zeta(s)", mp.zeta, "s != 1"),
    Line("hyp0f0(x)", "exp(x)"),
    Line("hyp1f0(a, x)", "(1 - x)^(-a)"),
    Line("hyp0f1(c, x)", mp.hyp0f1, _no_pole("c")),
    Line("hyp1f1(a, c, x)", _if_it_ends("a", "c", "If(a == c and c > 0, exp(x), unknown)")),
    Line("hyp2f1(a, b, c, x)", _if_it_ends("ab", "c", "If(b == c and c > 0 and x < 1, (1 - x)^(-a), unknown)")),
    Line("hyp1f2(a, c, r, x)", _if_it_ends("a", "cr")),
    Line("hyp2f2(a, b, c, r, x)", _if_it_ends("ab", "cr")),
    Line("hyp3f2(a, b, p, c, r, x)", _if_it_ends("abp", "cr")),
    Line("bell(n)", "If(n < 0, unknown, Sum(1, z in Partitions(n)))", "n >= 0"),
    Line("lah(n, m)", "If(n < 0 or m < 0, unknown, Sum(stirling1(n, i)*stirling2(i, m), (i, 0, n)))"),
    Line("subfactorial(n)", "If(n < 0, unknown, Sum((-1)^(n - i)*binomial(n, i)*factorial(i), (i, 0, n)))", "n >= 0"),
    Line("fibonacci(n)", "If(n < 0, unknown, Sum(binomial(n - 1 - i, i), (i, 0, n - 1)))"),
    Line("zeta(s, a)", lambda s, a: mp.re(mp.zeta(s, a)), f"s != 1; {_no_pole('a')}; a > 0 or s == floor(s)"),
    Line("stirling1(n, m)", "If(n < 0 or m < 0, unknown, Sum(If(largest(z) == m, Product(factorial(count(z, i) - 1), (i, 1, m)), 0), z in Partitions(n)))"),
    Line("stirling2(n, m)", "If(n < 0 or m < 0, unknown, Sum((-1)^i*binomial(m, i)*(m - i)^n, (i, 0, m))/factorial(m))"),
]  # fmt: skip

OF_SEQUENCES = {"length": len, "largest": lambda z: max(z, default=0), "count": lambda z, j: z.count(j)}


def _rows(length, most):
    return itertools.product(range(1, most + 1), repeat=length)


FAMILIES = {
    "Permutations": lambda n: (z for z in _rows(n, n) if len(set(z)) == n),
    "Partitions": lambda n: (z for z in _rows(n, n) if all(z[i] <= 1 + max(z[:i], default=0) for i in range(n))),
    "Compositions": lambda n: (z for length in range(n + 1) for z in _rows(length, n) if sum(z) == n),
    "Multiplicities": lambda n: (
        tuple(map(z.count, range(1, n + 1)))
        for length in range(n + 1)
        for z in _rows(length, n)
        if sum(z) == n and list(z) == sorted(z)
    ),
}

# Nothing infinite is summed or integrated numerically: the test knows these forms, and no others.
INFINITE = [
    Line("Sum(r^k, (k, 0, oo))", "1/(1 - r)", "-1 < r < 1"),
    Line("Sum(c*r^k, (k, 1, oo))", "If(c == 0, 0, c*r/(1 - r))", "c == 0 or Abs(r) < 1"),
    Line("Sum(k*r^k, (k, 1, oo))", "r/(1 - r)^2", "Abs(r) < 1"),
    Line("Sum(r^k/k, (k, 1, oo))", "-log(1 - r)", "r >= -1; r < 1"),
    Line("Sum(x^k/factorial(k), (k, 0, oo))", "exp(x)"),
    Line("Sum(1/k^s, (k, 1, oo))", "zeta(s)", "s > 1"),
    Line("Sum(1/((k + a)*(k + a + 1)), (k, 0, oo))", "1/a", _no_pole("a")),
    Line("Sum(1/(k*(k + a)), (k, 1, oo))", "If(a == 0, pi^2/6, harmonic(a)/a)", _no_pole("a + 1")),
    Line("Sum(a/k - b/(k + 1), (k, 1, oo))", "a", "a == b"),
    Line("Sum(If(k <= n, x, 0), (k, 1, oo))", "x*Max(n, 0)"),
    Line("Sum(rf(a, k)*(1/2)^k/factorial(k), (k, 0, oo))", "2^a"),
    Line("Sum(stirling1(k, 2)*r^k/factorial(k), (k, 0, oo))", "log(1 - r)^2/2", "r >= -1; r < 1"),
    Line("Sum(harmonic(k)/k^n, (k, 1, oo))", "If(n == 2, 2*zeta(3), If(n == 3, pi^4/72, unknown))", "n > 1"),
    Line("Sum(cos(k*x)/k^2, (k, 1, oo))", "pi^2/6 - pi*Mod(x, 2*pi)/2 + Mod(x, 2*pi)^2/4"),
    Line("Sum(Sum(r^k, (j, 0, k)), (k, 0, oo))", "1/(1 - r)^2", "Abs(r) < 1"),
    Line("Product(exp(r^k), (k, 0, oo))", "exp(1/(1 - r))", "Abs(r) < 1"),
    Line("Limit(Sum(j^s, (j, 1, k))/k^(s + 1), k, oo)", "1/(s + 1)", "s > -1"),
    Line("Limit(Sum(exp(a*j/k), (j, 1, k))/k, k, oo)", "If(a == 0, 1, (exp(a) - 1)/a)"),
    Line("Limit(exp(a*k^2 + b*sqrt(k)), k, oo)", "If(a == 0 and b == 0, 1, 0)", "a < 0 or a == 0 and b <= 0"),
    Line("Sum(1/(k + a)^2, (k, 0, oo))", "trigamma(a)", _no_pole("a")),
    Line("Sum(1/(k + a)^n, (k, 0, oo))", "zeta(n, a)", f"n > 1; {_no_pole('a')}"),
    Line("Sum((-1)^k/(k + a), (k, 0, oo))", "(digamma((a + 1)/2) - digamma(a/2))/2", _no_pole("a")),
    Line("Sum(1/(k^2 + a^2), (k, 1, oo))", "If(a == 0, pi^2/6, (pi*a*coth(pi*a) - 1)/(2*a^2))"),
    Line("Sum(1/(k + a)^2, (k, -oo, oo))", "pi^2/sin(pi*a)^2", "a != floor(a)"),
    Line("Sum((-1)^k*x^(2*k)/factorial(2*k), (k, 0, oo))", "cos(x)"),
    Line("Sum((-1)^k*r^(2*k + 1)/(2*k + 1), (k, 0, oo))", "atan(r)", "Abs(r) <= 1"),
    Line("Sum(r^(2*k + 1)/(2*k + 1), (k, 0, oo))", "atanh(r)", "Abs(r) < 1"),
    Line("Sum(binomial(2*k, k)*r^(2*k + 1)/(4^k*(2*k + 1)), (k, 0, oo))", "asin(r)", "Abs(r) <= 1"),
    Line("Sum(zeta(k + 1)*r^k, (k, 1, oo))", "-harmonic(-r)", "Abs(r) < 1"),
    Line("Product(1 - a^2/k^2, (k, 1, oo))", "If(a == 0, 1, sin(pi*a)/(pi*a))"),
    Line("Limit(Sum(1/j^s, (j, 1, k)), k, oo)", "zeta(s)", "s > 1"),
    Line("Integral(t^a, (t, 0, 1))", "1/(a + 1)", "a > -1"),
    Line("Integral(t^a, (t, 1, oo))", "-1/(a + 1)", "a < -1"),
    Line("Integral(c*t^2, (t, a, b))", "c*(b^3 - a^3)/3"),
    Line("Integral(1/t, (t, a, b))", "If(a == b, 0, log(b/a))", "a*b > 0 or a == b"),
    Line("Integral(1/(t - a)^2, (t, 0, 1))", "1/(a*(a - 1))", "a < 0 or a > 1"),
    Line("Integral(Abs(t), (t, a, b))", "(b*Abs(b) - a*Abs(a))/2"),
    Line("Integral(If(t < a, 1, 0), (t, 0, 1))", "Max(0, Min(a, 1))"),
    Line("Integral(exp(-a*t), (t, 0, oo))", "1/a", "a > 0"),
    Line("Integral(t^(a - 1)*exp(-b*t), (t, 0, oo))", "gamma(a)/b^a", "(a, b) > 0"),
    Line("Integral(t^(a - 1)*(1 - t)^(b - 1), (t, 0, 1))", "beta(a, b)", "a > 0; b > 0"),
    Line("Integral(t^a*log(t), (t, 0, 1))", "-1/(a + 1)^2", "a > -1"),
    Line("Integral(1/(1 + t^2), (t, a, b))", "atan(b) - atan(a)"),
    Line("Integral(cos(t), (t, a, b))", "sin(b) - sin(a)"),
    Line("Integral(t^(a - 1)*exp(-t), (t, 1, oo))", "uppergamma(a, 1)"),
    Line("Integral(t^s*exp(-a*t)/(1 - exp(-t)), (t, 0, oo))", "gamma(s + 1)*zeta(s + 1, a)", "(s, a) > 0"),
    Line("Integral(exp(-t)/t - exp(-a*t)/(1 - exp(-t)), (t, 0, oo))", "digamma(a)", "a > 0"),
    Line("Integral((exp(-t) - (1 + t)^(-a))/t, (t, 0, oo))", "digamma(a)", "a > 0"),
    Line("Integral(sin(t)^a, (t, 0, pi/2))", "beta((a + 1)/2, 1/2)/2", "a > -1"),
    Line("Integral(exp(b*t - a*t^2), (t, -oo, oo))", "sqrt(pi/a)*exp(b^2/(4*a))", "a > 0"),
    Line("Limit((1 - cos(a*t))/t^2, t, 0)", "a^2/2"),
    Line("Limit(Abs(t - a)/(t - a), t, b)", "sign(b - a)", "a != b"),
    Line("Limit((exp(t) - a - b*t)/t^2, t, 0)", "1/2", "a == 1; b == 1"),
    Line("Limit(floor(t), t, a)", "floor(a)", "a != floor(a)"),
    Line("Subs(Derivative(Abs(t), t), t, a)", "sign(a)", "a != 0"),
    Line("Subs(Derivative(t*Abs(t), t), t, a)", "2*Abs(a)"),
    Line("Subs(Derivative(sqrt(t), t, 2), t, a)", "-1/(4*a*sqrt(a))", "a > 0"),
    Line("Subs(Derivative(exp(b*t), (t, n)), t, a)", "b^n*exp(a*b)", "n >= 0"),
    Line("Limit(r^k, k, oo)", "If(r == 1, 1, 0)", "r > -1; r <= 1"),
    Line("Limit(k^a, k, oo)", "If(a == 0, 1, 0)", "a <= 0"),
    Line("Limit((1 + x/k)^k, k, oo)", "exp(x)"),
    Line("Limit((a*k + b)/(k + c), k, oo)", "a"),
    Line("Limit(1/(a*k - 1), k, oo)", "If(a == 0, -1, 0)"),
    Line("Limit(k/(a*k + 1), k, oo)", "1/a", "a != 0"),
    Line("Limit(If(a == 0, 0, 1/(k + 1/a)), k, oo)", "0"),
    Line("Limit(a*(-1)^k, k, oo)", "0", "a == 0"),
    Line("Limit(gamma(k + a)/(gamma(k)*k^b), k, oo)", "If(a == b, 1, 0)", "a <= b"),
    Line("Limit(harmonic(k) - a*log(k), k, oo)", "EulerGamma", "a == 1"),
    Line("Expect(t, t, Beta(a, b))", "a/(a + b)", "(a, b) > 0"),
    Line("Expect(c, t, Beta(a, b))", "c", "a > 0; b > 0"),
    Line("Expect(t^s, t, Beta(a, b))", "beta(a + s, b)/beta(a, b)", "a > 0; b > 0; a + s > 0"),
    Line("Expect(1/(1 - t), t, Beta(a, b))", "(a + b - 1)/(b - 1)", "a > 0; b > 1"),
    Line("Expect(log(t), t, Beta(a, b))", "digamma(a) - digamma(a + b)", "a > 0; b > 0"),
    Line("Expect(t, t, Uniform(a, b))", "(a + b)/2", "a < b"),
    Line("Expect(t^s, t, Gamma(a, rate=b))", "gamma(a + s)/(gamma(a)*b^s)", "(a, b) > 0; a + s > 0"),
    Line("Expect(t, t, InverseGamma(a, scale=b))", "b/(a - 1)", "a > 1; b > 0"),
    Line("Expect(exp(s*t), t, Exponential(scale=b))", "1/(1 - s*b)", "b > 0; s*b < 1"),
    Line("Expect(t^2, t, Normal(a, sd=s))", "a^2 + s^2", "s > 0"),
    Line("Expect(t, t, LogNormal(a, variance=s))", "exp(a + s/2)", "s > 0"),
    Line("Expect(t, t, StudentT(r))", "0", "r > 1"),
    Line("Expect(k, k, Bernoulli(p))", "p", "0 <= p <= 1"),
    Line("Expect(k, k, Binomial(n, p))", "n*p", "n >= 0; 0 <= p <= 1"),
    Line("Expect(k, k, BetaBinomial(n, a, b))", "n*a/(a + b)", "n >= 0; (a, b) > 0"),
    Line("Expect(x^k, k, Poisson(r))", "exp(r*(x - 1))", "r >= 0"),
    Line("Expect(x^k, k, Geometric(p, start=0))", "p/(1 - (1 - p)*x)", "0 < p <= 1; Abs((1 - p)*x) < 1"),
    Line("Expect(k, k, NegativeBinomial(r, p))", "r*(1 - p)/p", "r > 0; 0 < p <= 1"),
    Line("Expect(k^2, k, Categorical(Tuple(If(j == 1, p, 1 - p), j, 2)))", "4 - 3*p", "0 <= p <= 1"),
    Line("Expect(k, k, Categorical(Tuple(1/n, j, n)))", "(n + 1)/2", "n >= 1"),
    Line("Expect(z[1]*z[2], z, Multinomial(n, Tuple(If(j == 1, p, 1 - p), j, 2)))", "n*(n - 1)*p*(1 - p)", "n >= 0; 0 <= p <= 1"),
    Line("Expect(x^z[1], z, Multinomial(n, Tuple(1/m, j, m)))", "(1 + (x - 1)/m)^n", "n >= 0; m >= 1"),
    Line("Expect(z[m], z, Dirichlet(Tuple(a*j, j, n)))", "2*m/(n*(n + 1))", "a > 0; 1 <= m <= n"),
    Line("Expect(z[1]^s, z, Dirichlet(Tuple(a, j, n)))", "If(n == 1, 1, gamma(a + s)*gamma(n*a)/(gamma(a)*gamma(n*a + s)))", "a > 0; n >= 1; n == 1 or a + s > 0"),
    Line("Expect(log(z[1]), z, Dirichlet(Tuple(a, j, n)))", "digamma(a) - digamma(n*a)", "a > 0; n >= 1"),
    Line("Expect(Sum(z[i], (i, 1, n))^2, z, Independent(Poisson(r), j, n))", "n*r + (n*r)^2", "n >= 0; n == 0 or r >= 0"),
    Line("Expect(z[1]*z[m], z, Independent(Normal(a, sd=s), j, n))", "a^2 + If(m == 1, s^2, 0)", "s > 0; 1 <= m <= n"),
    Line("Expect(exp(s*Sum(z[i], (i, 1, n))), z, Independent(Exponential(rate=b), j, n))", "If(n == 0, 1, (b/(b - s))^n)", "n >= 0; n == 0 or b > Max(s, 0)"),
    Line("Expect(z[n]*Product(1 - z[i], (i, 1, n - 1)), z, Independent(Beta(a, b), j, n))", "a*b^(n - 1)/(a + b)^n", "(a, b) > 0; n >= 1"),
    Line("Variance(c*t + x, t, Uniform(a, b))", "c^2*(b - a)^2/12", "a < b"),
    Line("Variance(t, t, StudentT(r))", "r/(r - 2)", "r > 2"),
    Line("Variance(1/t, t, Gamma(a, rate=b))", "b^2/((a - 1)^2*(a - 2))", "a > 2; b > 0"),
    Line("Variance(k, k, Geometric(p, start=1))", "(1 - p)/p^2", "0 < p <= 1"),
    Line("Variance(z[1], z, Dirichlet(Tuple(a, j, n)))", "(n - 1)/(n^2*(n*a + 1))", "a > 0; n >= 1"),
    Line("density(Uniform(a, b), x)", "If(a <= x <= b, 1/(b - a), 0)", "a < b"),
    Line("density(Gamma(a, rate=b), x)", "If(x > 0, b^a*x^(a - 1)*exp(-b*x)/gamma(a), If(x == 0 and a == 1, b, 0))", "(a, b) > 0"),
    Line("density(Normal(a, variance=s), x)", "exp(-(x - a)^2/(2*s))/sqrt(2*pi*s)", "s > 0"),
    Line("density(Binomial(n, p), m)", "If(0 <= m <= n, binomial(n, m)*p^m*(1 - p)^(n - m), 0)", "n >= 0; 0 <= p <= 1"),
    Line("density(Poisson(r), m)", "If(m >= 0, r^m*exp(-r)/factorial(m), 0)", "r >= 0"),
    Line("density(Dirichlet(Tuple(a, j, 2)), Tuple(If(j == 1, x, y), j, 2))", "If(x > 0 and y > 0 and x + y == 1, (x*y)^(a - 1)/beta(a, a), 0)", "a > 0"),
]  # fmt: skip

# True claims about two values of x, each with its hypotheses.
PROPORTIONS = [
    ("Proportional(c*x^2, x^2, x)", "c != 0; x != 0"),
    ("Proportional(Abs(x), x, x)", "x > 0"),
    ("Proportional(exp(a*x + b), exp(x)^a, x)", ""),
    ("Proportional(x + a, x + b, x)", "a == b; x + a > 0"),
    ("Proportional(density(Poisson(x), m)*density(Gamma(a, rate=b), x), density(Gamma(a + m, rate=b + 1), x), x)", "(a, b) > 0; m >= 0; x > 0"),
    ("Proportional(density(Uniform(0, a), x), density(Uniform(0, b), x), x)", "0 < x <= a; x <= b"),
]  # fmt: skip

# True claims, each with its hypotheses.
TRUTHS = [
    ("(a + b)^2 == a^2 + 2*a*b + b^2", ""),
    ("(x^2 - y^2)/(x - y) == x + y", "x != y"),
    ("1/a + 1/b == (a + b)/(a*b)", "(a, b) > 0"),
    ("x*y < 1", "0 < (x, y) < 1"),
    ("0 < x*(1 - y) < 1", "0 < (x, y) < 1"),
    ("a/b <= x/b", "0 < a <= x; b > 0"),
    ("x + 1/x >= 2", "x > 0"),
    ("x == 0 or x/x == 1", ""),
    ("not (x < y and y < x)", ""),
    ("If(x != 0, x/x, 1) == 1", ""),
    ("If(x > 0, sqrt(x)^2, -x) == Abs(x)", ""),
    ("Indicator(x < y) + Indicator(x > y) == 1", "x != y"),
    ("sqrt(x^2) == x", "x >= 0"),
    ("sqrt(x*y) == sqrt(x)*sqrt(y)", "x >= 0; y >= 0"),
    ("(x^a)^b == x^(a*b)", "x > 0"),
    ("x^n*x^m == x^(n + m)", "x != 0"),
    ("(-1)^(2*n) == 1", ""),
    ("log(x*y) == log(x) + log(y)", "x > 0; y > 0"),
    ("log(x^a) == a*log(x)", "x > 0"),
    ("exp(log(x) + 1) == x*exp(1)", "x > 0"),
    ("exp(x) >= 1 + x", ""),
    ("exp(x) < exp(y)", "x < y"),
    ("log(x) < log(y)", "0 < x < y"),
    ("(x^(1/3))^3 >= x", "x >= 0"),
    ("log(1 + x) >= x/(1 + x)", "x > -1"),
    ("exp(x) < 1 + 2*x", "0 < x < 5/4"),
    ("digamma(x) < log(x)", "x > 0"),
    ("3^n > n^2", "n >= 0"),
    ("(-1)^n <= 1", ""),
    ("Sum(sin(k), (k, 1, n)) <= n", "n >= 0"),
    ("x > log(3)", "x > 11/10"),
    ("Mod(4^n + 2, 3) == 0", "n >= 0"),
    ("x - 1 < floor(x) <= x", ""),
    ("sin(x)^2 + cos(x)^2 == 1", ""),
    ("sin(pi*n) == 0", ""),
    ("asin(sin(x)) == x", "-1 <= x <= 1"),
    ("tan(x/2) == sin(x)/(1 + cos(x))", "0 < x < 3"),
    ("sin(x + pi*n) == (-1)^n*sin(x)", ""),
    ("sqrt(1 - cos(x)^2) == sin(x)", "0 <= x <= 3"),
    ("cos(pi/5) - cos(2*pi/5) == 1/2", ""),
    ("sqrt(3 - 2*sqrt(2)) == sqrt(2) - 1", ""),
    ("(2 + sqrt(3))^n*(2 - sqrt(3))^n == 1", ""),
    ("sin(pi*x) != 0", "x != floor(x)"),
    ("atan(x) + atan(y) == atan((x + y)/(1 - x*y))", "0 < (x, y) < 1"),
    ("2*asin(x) == acos(1 - 2*x^2)", "0 <= x <= 1"),
    ("Abs(x*y) == sqrt(x^2)*Abs(y)", ""),
    ("(x^n)^m == x^(n*m)", "n >= 0; m >= 0"),
    ("exp(x/(a + b))*exp(x*a/(b*(a + b))) == exp(x/b)", "(a, b) > 0"),
    ("rf(m*x, n + 1) == rf(m*x, n)*(m*x + n)", "n >= 0"),
    ("Product(gamma(x + k/m), (k, 0, m - 1)) == (2*pi)^((m - 1)/2)*m^(1/2 - m*x)*gamma(m*x)", "m >= 1; x > 0"),
    ("Sum(cos(2*pi*k/n), (k, 1, n)) == 0", "n >= 2"),
    ("gamma(x + 1) == x*gamma(x)", "x > 0"),
    ("gamma(x)*gamma(1 - x) == pi/sin(pi*x)", "0 < x < 1"),
    ("digamma(x + 1) == digamma(x) + 1/x", "x > 0"),
    ("digamma(1) == -EulerGamma", ""),
    ("uppergamma(a + 1, x) == a*uppergamma(a, x) + x^a*exp(-x)", "x > 0"),
    ("betainc(a, b, 0, x) == beta(a, b) - betainc(b, a, 0, 1 - x)", "(a, b) > 0; 0 <= x <= 1"),
    ("polygamma(2, x + 1) == polygamma(2, x) + 2/x^3", "x > 0"),
    ("digamma(2*x) == (digamma(x) + digamma(x + 1/2))/2 + log(2)", "x > 0"),
    ("zeta(s, a) + zeta(s, a + 1/2) == 2^s*zeta(s, 2*a)", "s > 1; a > 0"),
    ("trigamma(x) + trigamma(1 - x) == pi^2/sin(pi*x)^2", "x != floor(x)"),
    ("(n + a)/(n + a) == 1", "a != floor(a)"),
    ("harmonic(n, 1) == harmonic(n)", "n >= 0"),
    ("rf(x, n + 1) == rf(x, n)*(x + n)", "n >= 0"),
    ("rf(x, n) == gamma(x + n)/gamma(x)", "x > 0; n >= 0"),
    ("binomial(n, m) == factorial(n)/(factorial(m)*factorial(n - m))", "0 <= m <= n"),
    ("binomial(x + 1, m + 1) == binomial(x, m) + binomial(x, m + 1)", ""),
    ("factorial2(2*n) == 2^n*factorial(n)", "n >= 0"),
    ("stirling1(n + 1, m + 1) == stirling1(n, m) + n*stirling1(n, m + 1)", "(n, m) >= 0"),
    ("Sum(k, (k, 1, n)) == n*(n + 1)/2", "n >= 0"),
    ("Sum(x, (k, m, n)) == x*(n - m + 1)", "m <= n"),
    ("Sum(r^k, (k, 0, n - 1)) == (1 - r^n)/(1 - r)", "r != 1; n >= 0"),
    ("Sum(1/((k + a)*(k + a + 1)), (k, 0, n - 1)) == 1/a - 1/(a + n)", "a > 0; n >= 0"),
    ("Sum(binomial(n, k)*x^k, (k, 0, n)) == (1 + x)^n", "n >= 0"),
    ("Sum((-1)^k*k*binomial(n, k), (k, 0, n)) == 0", "n >= 2"),
    ("Sum(Sum(x, (j, 1, k)), (k, 1, n)) == x*n*(n + 1)/2", "n >= 0"),
    ("Sum(If(k == m, x, 0), (k, 1, n)) == x", "1 <= m <= n"),
    ("Product(1 + 1/k, (k, 1, n)) == n + 1", "n >= 0"),
    ("ForAll(k*x <= n*x, (k, 1, n))", "x >= 0"),
    ("Sum(a*w[j] + v[j], (j, 1, n)) == a*Sum(w[j], (j, 1, n)) + Sum(v[j], (j, 1, n))", "n >= 1"),
    ("Sum(w[j], (j, 1, n)) == w[1] + Sum(w[j], (j, 2, n))", "n >= 1"),
    ("Sum(w[j], (j, 1, n)) == n*w[1]", "1 <= n <= 1"),
    ("Sum(w[j]*v[j], (j, 1, n)) == Sum(w[j], (j, 1, n))*Sum(v[j], (j, 1, n))/n", "n > 0; n < 2"),
    ("Sum(w[j]^2, (j, 1, n)) == Sum(w[j], (j, 1, n))^2/n", "n > 0; n < 2"),
    ("Sum(1, z in Permutations(n)) == factorial(n)", "n >= 0"),
    ("Sum(x^length(z), z in Compositions(n)) == x*(1 + x)^(n - 1)", "n >= 1"),
    ("Sum(Product(x*factorial(count(z, i) - 1), (i, 1, largest(z))), z in Partitions(n)) == rf(x, n)", "n >= 0"),
    ("ForAll(largest(z) <= n, z in Partitions(n))", "n >= 1"),
    ("(3*a - 1)/(3*a - 1) == 1", "Limit(1/(a*k - 1), k, oo) == 0; a >= 1"),
]
