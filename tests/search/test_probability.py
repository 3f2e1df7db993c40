"""Expectations, densities and proportionality: what is proved, what has another value or none, and what is refused."""

import pickle
from fractions import Fraction

import pytest

from pyverify import verify
from pyverify.errors import InputError
from pyverify.evaluate.errors import Undefined
from pyverify.evaluate.exact import exact_value
from pyverify.kernel import equality, expectations
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.read.reader import read_claim, read_term
from pyverify.search.scripts import prove_claim

slow = pytest.mark.thorough
CHANCES = "p in Tuples(K, Interval(0, oo)), Sum(p[j], (j, 1, K)) == 1, 1 <= i <= K, n >= 0"
SHAPES = "a in Tuples(K, Interval(0, oo)), 1 <= i <= K"
a, b, x, y = reals("a b x y")
i, j, k, n = integers("i j k n")
v = sequence("v", real=True)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Expect(k*(k - 1), k, Poisson(r)) == r^2", "r >= 0"),
        ("Expect(t, t, Gamma(a, rate=c)) == m", "a > 0, m > 0, w == 1/m, c == a*w"),
        ("Sum(y[j] - u, (j, 1, n)) == 0", "n >= 1, y in Tuples(n, Reals), s == Sum(y[j], (j, 1, n)), u == s/n"),
        ("Sum(b[j] - a[j], (j, 1, K)) == K", f"{SHAPES}, b in Tuples(K, Reals), ForAll(b[j] == a[j] + 1, (j, 1, K))"),
        ("Sum(a[j], (j, 1, K)) > 2*K", "K >= 1, a in Tuples(K, Interval(2, oo))"),
        ("Expect(k, k, Bernoulli(p[i])) == p[i]", CHANCES),
        ("Integral(density(Normal(0, sd=2), t), (t, -oo, x)) == (1 + q)/2", "erf(x/sqrt(8)) == q"),
        ("Expect(t^n, t, Uniform(-1, b)) == (b^(n + 1) + (-1)^n)/((n + 1)*(b + 1))", "b > 0, n in Range(0, oo)"),
        ("Derivative(Expect(z^k, k, Geometric(p, start=0)), z) == 1/p - 1", "0 < p < 1, z == 1"),
        ("Limit(density(Binomial(n, r/n), 0), n, oo) == exp(-r)", "r > 0"),
        ("Sum(z[i]*density(Multinomial(n, p), z), z in Tuples(K, Range(0, n))) == n*p[i]", CHANCES),
        ("Sum(x^k/rf(a + 1, k), (k, 0, oo)) == a*exp(x)*lowergamma(a, x)/x^a", "a > 0, x > 0"),
        pytest.param(
            "Sum(z[k]*Product(1/(j^z[j]*z[j]!), (j, 1, n)), z in Multiplicities(n)) == 1/k", "1 <= k <= n", marks=slow
        ),
        ("Expect(p[z[2]], z, Independent(Categorical(p), j, 3)) == Sum(p[j]^2, (j, 1, K))", CHANCES),
        ("Expect(1/t, t, Gamma(a, scale=s)) == 1/(s*(a - 1))", "a > 1, s > 0"),
        ("Expect(log(t)^2, t, Beta(a, 1)) == 2/a^2", "a > 0"),
        ("Expect(t^3, t, Normal(m, variance=w)) == m^3 + 3*m*w", "w > 0"),
        ("Integral(density(Uniform(0, 4), t), (t, -oo, x)) == x/4", "0 < x < 4"),
        ("density(Poisson(2), 1/2) + density(Beta(2, 2), 3) == 0", ""),
        ("Expect(v[2]*v[3], v, Independent(Uniform(0, j), j, n)) == 3/2", "n >= 3"),
        ("Expect(z[i]*(n - z[i]), z, Multinomial(n, p)) == n*(n - 1)*p[i]*(1 - p[i])", CHANCES),
        ("Expect(k, k, Distribution(1/n, j in Range(1, n))) == (n + 1)/2", "n >= 1"),
        ("Proportional(density(Beta(a, b), t)*t, density(Beta(a + 1, b), t), t)", "a > 0, b > 0, 0 < t < 1"),
        ("Expect(exp(s*k), k, Geometric(q, start=0)) == q/(1 - (1 - q)*exp(s))", "0 < q < 1, s < -log(1 - q)"),
        ("Expect(v[n]*Product(1 - v[i], (i, 1, n - 1)), v, Independent(Uniform(0, 1), j, n)) == 1/2^n", "n >= 1"),
        ("Sum(log(a[j]), (j, 1, K)) <= K*log(Sum(a[j], (j, 1, K))/K)", SHAPES),
        ("Sum(stirling1(n, 1)*x^n/n!, (n, 1, oo)) == -log(1 - x)", "0 < x < 1"),
        ("Derivative(Expect(exp(s*t), t, Gamma(a, scale=c)), (s, n)) == rf(a, n)*c^n", "a > 0, c > 0, n >= 0, s == 0"),
        ("Derivative(3*exp(1 - 2*x), (x, n)) == 3*(-2)^n*exp(-1)", "n >= 0, x == 1"),
        ("Derivative(exp(-sqrt(c - x)), x, 2) == exp(-sqrt(c))*(1 + 1/sqrt(c))/(4*c)", "c > 0, x == 0"),
        ("Integral(density(Normal(m, sd=s), t), (t, m - sqrt(2)*s*erfinv(q), m)) == q/2", "s > 0, 0 < q < 1"),
        ("Integral(erf(t)*exp(-t^2), (t, 0, oo)) == sqrt(pi)/4", ""),
        ("u^a*w^a == (u - u^2)^a", "u > 0, w > 0, u + w == 1"),
        ("density(Dirichlet(Tuple(2, j, 2)), w) == 6*w[1]*w[2]", "w in Tuples(2, Interval(0, 1)), w[1] + w[2] == 1"),
        ("Integral(density(Normal(m, sd=s), t), (t, m, m + 2*s)) > 47/100", "s > 0"),
        ("Product(Expect(t, t, Poisson(a[j])), (j, 1, K)) == Product(a[j], (j, 1, K))", SHAPES),
        *(
            pytest.param(*row, marks=slow)
            for row in [
                ("Expect(exp(1 - Sum(v[j] - 1, (j, 1, n))), v, Independent(Normal(3/2, sd=1), j, n)) == E", "n >= 1"),
                ("Expect(density(Bernoulli(w[i]), 1), w, Dirichlet(a)) == a[i]/Sum(a[j], (j, 1, K))", SHAPES),
                ("Integral(density(Beta(a, a), t), (t, 1/2, 1)) == 1/2", "a > 0"),
                ("betainc(a, b, 0, 3/4) + betainc(b, a, 0, 1/4) == beta(a, b)", "a > 0, b > 0"),
                ("Expect(Sum(v[j], (j, 1, n))^4, v, Independent(Normal(0, sd=1), j, n)) == 3*n^2", "n >= 1"),
                (
                    "Variance(Sum(a[j]*(v[j] - Sum(v[k], (k, 1, K))), (j, 1, K)), v, Independent(Poisson(1), j, K))"
                    " == Sum((a[j] - Sum(a[k], (k, 1, K)))^2, (j, 1, K))",
                    SHAPES,
                ),
                (
                    "Sum(binomial(n, k)*log(2^k*k!), (k, 0, n))"
                    " == n*2^(n - 1)*log(2) + Sum(binomial(n, k)*log(k!), (k, 0, n))",
                    "n >= 1",
                ),
                ("Derivative(Integral(exp(s*t - c^2*t/3), (t, 0, oo)), s) == 9/c^4", "c > 0, s == 0"),
                ("Sum(stirling2(n, 3)*x^n, (n, 3, oo)) == x^3/((1 - x)*(1 - 2*x)*(1 - 3*x))", "0 < x < 1/3"),
                ("Sum(k^2*Product(j^2 + 1, (j, 1, k - 1)), (k, 1, n)) == Product(j^2 + 1, (j, 1, n)) - 1", "n >= 0"),
                (
                    "Sum(block_count(C)*a^block_count(C)*Product((count(C, c) - 1)!, (c, 1, block_count(C))), "
                    "C in Partitions(n)) == a*rf(a, n)*(digamma(a + n) - digamma(a))",
                    "n >= 1, a > 0",
                ),
                ("0 <= -Sum(p[j]*log(p[j]), (j, 1, K)) <= log(K)", CHANCES),
                ("Expect(log(k!*2^k), k, Poisson(r)) == r*log(2) + Expect(log(k!), k, Poisson(r))", "r > 0"),
                ("Expect(x^Sum(z[j], (j, 1, n)), z, Independent(Bernoulli(1/2), j, n)) == (1 + x)^n/2^n", "n >= 1"),
                (
                    "Expect(Expect(density(Normal(m, variance=1/t), y), m, Normal(0, variance=1/(t*l))), t, "
                    "Exponential(rate=1)) == sqrt(l/(8*(l + 1)))/(1 + l*y^2/(2*(l + 1)))^(3/2)",
                    "l > 0",
                ),
                ("Expect(k^2, k, Binomial(n, q)) == n*q*(1 - q + n*q)", "n >= 0, 0 <= q <= 1"),
                ("Expect(2^k, k, Binomial(n, q)) == (1 + q)^n", "n >= 0, 0 <= q <= 1"),
                ("Expect(1 - w[i], w, Dirichlet(a)) == 1 - a[i]/Sum(a[j], (j, 1, K))", SHAPES),
                ("Expect(log(w[1]), w, Dirichlet(Tuple(c, j, K))) == digamma(c) - digamma(K*c)", "c > 0, K >= 1"),
                ("Expect(Sum(z[j], (j, 1, n))^2, z, Independent(Bernoulli(1/2), j, n)) == n*(n + 1)/4", "n >= 1"),
                ("Expect(2^Sum(z[j], (j, 1, n)), z, Independent(Poisson(r), j, n)) == exp(n*r)", "n >= 1, r > 0"),
                ("Expect(KroneckerDelta(k, i), k, Categorical(p)) == p[i]", CHANCES),
                ("Integral(exp(-t - 1/t)/sqrt(t), (t, 0, oo)) == sqrt(pi)*exp(-2)", ""),
                ("Expect(exp(t), t, Beta(a, b)) == hyper([a], [a + b], 1)", "a > 0, b > 0"),
                ("Integral(density(Normal(0, sd=1), t), (t, -c, c)) == erf(c/sqrt(2))", "c > 0"),
            ]
        ),
    ],
)
def test_proved(claim, given):
    assert prove_claim(read_claim(claim, given).claim)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Expect((-2)^k/k, k, Geometric(1/2, start=1)) == -log(2)", ""),  # it converges only conditionally
        ("Expect(1, k, Bernoulli(q)) == 1", ""),
        ("Expect(1, v, Independent(Beta(j - 1, 1), j, n)) == 1", "n >= 1"),
        ("Expect(v[i]*v[k], v, Independent(Uniform(0, 1), j, n)) == 1/4", "1 <= i <= n, 1 <= k <= n"),
        ("Expect(1, t, Distribution(s, s in Interval(0, 1))) == 1", ""),
        ("Proportional(Abs(t), t, t)", "t != 0"),
        ("Derivative(Abs(x)^3, (x, n)) == 0", "n >= 0, x == 0"),
        ("erf(erfinv(x)) == x", "0 <= x <= 1"),
        ("u^a == w^a", "u > 0, w > 0, u + w == 1"),
    ],
)
def test_not_proved(claim, given):
    with pytest.raises(Refused):
        prove_claim(read_claim(claim, given).claim)


@pytest.mark.parametrize(
    "claim",
    [
        "Sum(3*p(k + 1), (k, 0, oo)) == 3",
        "Sum(p(k), (k, 0, oo)) == 1 + p(0)",
        "Sum(p(k + 2), (k, n, oo)) == 1 - Sum(p(k), (k, 1, n + 1))",
    ],
)
def test_a_stated_series_is_known_from_any_start(claim):
    assert prove_claim(read_claim(claim, "n >= 0, Sum(p(k), (k, 1, oo)) == 1", functions="p").claim)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Expect(t^4, t, Normal(1, sd=2))", 73),
        ("Expect(v[1]*v[2]^2, v, Independent(Normal(j, variance=3), j, 2))", 7),
        ("Expect(z[3], z, Independent(Binomial(j, 1/2), j, 3))", Fraction(3, 2)),
        ("Expect(w[1]*w[3], w, Dirichlet(Tuple(j, j, 3)))", Fraction(1, 14)),
        ("Expect(exp(t - 1), t, Normal(0, variance=2))", 1),
    ],
)
def test_values(text, value):
    assert exact_value(read_term(text)) == value


def test_a_hypothesis_on_an_entry_of_a_draw_is_about_that_entry():
    assumed = "Expect(z[m], z, Independent(Poisson(j), j, n)) > 3"
    assert read_claim("m > 3", [assumed], ["m", "n"]).claim.given == (
        read_claim(assumed, [], ["m", "n"]).claim.formula,
    )


def test_a_density_has_no_value_without_its_law():
    with pytest.raises(Undefined, match="there is no Gamma law"):
        exact_value(density(Gamma(-1, rate=1), -3))


def test_proportionality_is_over_the_values_that_the_hypotheses_allow():
    assert verify("Proportional(Abs(t), t, t)", given="t != 0").status == "refuted"
    assert prove_claim(Claim(Proportional(abs(x), x, x), (x > 0,)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Expect(t, t, Gamma(2, 3)) == 6", r"Gamma\(a, rate=r\) or Gamma\(a, scale=s\)"),
        ("Expect(t, t, Normal(0, sigma=1)) == 0", "variance="),
        ("Expect(t, t, Cauchy(0, 1)) == 0", "there is no law Cauchy"),
        ("Poisson(2) == 1", "a law is no number"),
        ("Gamma(2, rate=1) == 1", "a law is no number"),
        ("not Proportional(t, t^2, t)", "can only be claimed"),
        ("Expect(k, k, Categorical(p)) == 1", "takes a sequence"),
    ],
)
def test_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_claim(text)


def test_the_functions_keep_their_names():
    assert read_term("Gamma(x)*Beta(a, b)*Binomial(x, 2)") is gamma(x) * beta(a, b) * binomial(x, 2)


@pytest.mark.parametrize(
    "term",
    [
        Variance(log(x), x, Gamma(a, scale=b)),
        density(Distribution(2 * y, y.in_(Interval(0, 1))), x),
        Proportional(x, 2 * x, x),
    ],
    ids=plain,
)
def test_printed_read_back_and_pickled(term):
    assert read_term(plain(term)) is term is pickle.loads(pickle.dumps(term))
    assert "″" not in pretty(term) + latex(term) and pretty(term).count("E_") == 0


def test_the_rules_keep_their_conditions():
    law = Independent(Uniform(0, j), j, n)
    assert {Ne(i, k), i.in_(Range(1, n)), n >= 0} <= set(expectations.of_some_draws(v, law, y, [(i, y), (k, y)]).given)
    apart = Product(Expect(y, y, Uniform(0, i)), (i, 1, n))
    assert {Defined(apart), n >= 0} <= set(expectations.of_all_draws(v, law, i, y, y).given)
    assert expectations.certain(x, Beta(a, b)).given == (a > 0, b > 0)
    each = Sum(Expect(x**i, x, Beta(a, b)), (i, 1, n))
    assert expectations.of_sum(Expect(Sum(x**i, (i, 1, n)), x, Beta(a, b))).given == (a > 0, b > 0, Defined(each))
    assert len(equality.unfold(Expect(k, k, Poisson(a))).given) == 2  # the law exists; the sum converges absolutely


@pytest.mark.parametrize(
    "rule",
    [
        lambda: expectations.of_sum(Expect(Sum(i, (i, 1, k)), k, Poisson(a))),
        lambda: expectations.of_sum(Expect(Sum(x**i, (i, 1, oo)), x, Beta(a, b))),
        lambda: expectations.of_all_draws(v, Independent(Beta(a, b), j, n), i, y, y * v[1]),
        lambda: expectations.of_all_draws(v, Independent(Beta(i, b), j, n), i, y, y),
        lambda: expectations.of_some_draws(v, Independent(Beta(a, b), j, n), y, [(floor(v[1]), y)]),
        lambda: expectations.of_some_draws(v, Dirichlet(Tuple(a, j, n)), y, [(i, y)]),
    ],
)
def test_the_rules_refuse(rule):
    with pytest.raises(Refused):
        rule()


def test_a_sum_over_many_draws_is_evaluated_draw_by_draw():
    z = sequence("z")
    used = Expect(Sum(Indicator(z[i] >= 1), (i, 1, n)), z, Independent(Binomial(2, Fraction(1, 2)), j, n))
    assert exact_value(used, {n: 40}) == 30
    weighted = Expect(Sum(i * z[i], (i, 1, n)), z, Independent(Binomial(j, Fraction(1, 2)), j, n))
    assert exact_value(weighted, {n: 20}) == 1435
