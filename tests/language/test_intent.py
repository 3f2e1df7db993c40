"""Input whose conventional reading is not the one that its author had in mind gets no verdict about that reading."""

import pytest

from pyverify import verify
from pyverify.errors import InputError
from pyverify.language.printer import plain
from pyverify.language.read.reader import Ambiguous, read_claim


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Limit((1 - p)^n, n, oo) == 0", "0 < p < 1, p == 1/n"),
        ("Integral(y, (x, 0, 1)) == 1/3", "y == x^2"),
        ("Sum(a, (k, 1, 3)) == 6", "a == k"),
        ("Derivative(y, x) == 0", "y == x^2"),
        ("Derivative(t*y_t, t) == y_t", ()),
        ("Integral(y_t, (t, 0, 1)) == y_t", ()),
    ],
)
def test_a_hypothesis_cannot_make_a_variable_follow_a_bound_one(claim, given):
    with pytest.raises(InputError, match="would stay fixed"):
        read_claim(claim, given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Derivative(a*log(x) - b*x, x) == 0", "x == a/b"),
        ("Sum((-1)^k*binomial(n, k), (k, 0, n)) == 0", "n == 2*k"),
        ("Sum(x_k - c*k, (k, 1, 3)) == 0", "x_k == c*k"),
        ("f(x) == 4", "f(x) == x^2"),
        ("f(a) < f(c)", "f(a) < f(b), f(b) < f(c)"),
        ("f(2) == 4", "ForAll(f(x) == x^2, x in Reals)"),
        ("Integral(x - mu_x, (x, 0, 1)) == 1/2 - mu_x", ()),
        ("a_n > a_m", "n > m"),
        ("Integral(x, (x, 0, x), (x, 0, x)) == x^3/6", ()),
    ],
)
def test_what_has_one_reading_is_not_doubted(claim, given):
    assert read_claim(claim, given, functions="f").rivals == ()


@pytest.mark.parametrize(
    ("claim", "given", "advice"),
    [
        ("f(2) == 4", "f(x) == x^2", "about one x or about all"),
        ("Derivative(f(x), x) == 2*x", "f(x) == x^2", "about one x or about all"),
        ("Sum(f(k), (k, 1, 3)) > 0", "f(k) > 0", "about one k or about all"),
        ("f(n + 2) == 4*f(n)", "f(n + 1) == 2*f(n)", "about one n or about all"),
        ("Sum(1, (j, 1, n), (i, 1, j)) == n*(n + 1)/2", (), "innermost outwards"),
        ("a_n == 2*n", "a_k == 2*k", "entries of one sequence"),
        ("x_n == x_m", "n == m", "entries of one sequence"),
        ("y' == 2*x", "y == x^2", "a variable or a derivative"),
        (r"$1 + \frac12 + \dots + \frac{1}{2^n} \ge 1 + \frac n2$", (), "a third term"),
        (r"$\sum_{p \mid 6} p = 5$", (), "all divisors"),
    ],
)
def test_a_counterexample_to_these_shows_nothing(claim, given, advice):
    with pytest.raises(Ambiguous, match=advice) as refusal:
        read_claim(claim, given, functions="f")
    assert refusal.value.narrow is None


@pytest.mark.parametrize(
    ("claim", "given", "part"),
    [
        ("a < x", "x in (a, b)", "a < b"),
        ("x > 0", r"$x \in (0, \theta)$", "0 < theta"),
        ("a < d", "a, b < c, d", "a < d"),
        ("a_3 == 8", "a_0 == 1, a_(n+1) == 2*a_n", "ForAll(a(n + 1) == 2*a(n), (n, 0, 2))"),
        (r"$\lim_{x \to 1-0} x = 1$", (), 'Limit(x, x, 1, "-") == 1'),
    ],
)
def test_what_was_meant_is_read(claim, given, part):
    found = read_claim(claim, given).claim
    assert part in map(plain, (found.formula, *found.given))


@pytest.mark.parametrize(
    ("claim", "rival"),
    [
        ("x == 2e-1", "x == 2*exp(1) - 1"),
        (r"$\cos (n+1) x = 1$", "cos((n + 1)*x) == 1"),
        (r"$\sin (x+y)/2 = 1$", "sin((x + y)/2) == 1"),
        (r"$\sqrt[n]{x} = 1$", "If(Mod(n, 2) == 1, sign(x)*Abs(x)**(1/n), x**(1/n)) == 1"),
    ],
)
def test_another_reading_is_tried_before_a_claim_is_called_false(claim, rival):
    assert rival in [plain(reading.claim.formula) for _, reading in read_claim(claim).rivals]


def test_a_congruence_that_holds_for_whole_numbers_is_not_refuted():
    with pytest.raises(InputError, match="declare them"):
        verify(r"$n^2 \equiv n \pmod 2$")


def test_a_whole_number_after_the_variable_of_a_derivative_may_be_its_order():
    with pytest.raises(InputError, match="an order or another variable"):
        read_claim("Derivative(x^n, x, n) == n!", integers="n")


def test_a_prime_does_not_vary_the_other_variables_of_a_definition():
    assert verify(r"$f'(a) = 2a^2$", let="f(x) = a*x^2").status == "proved"


@pytest.mark.parametrize(
    "claim", ["Integral(Sum(x_i, (i, 1, 2)), (x_1, 0, 1)) == 1", "Limit(Sum(x[i], (i, 1, n)), x_n, 0) == 0"]
)
def test_an_entry_cannot_be_bound(claim):
    with pytest.raises(InputError, match="would not vary"):
        read_claim(claim)
