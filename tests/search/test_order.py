"""Inequalities, remainders and floors: each true claim is proved, and its twin with a slip is not."""

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim


def is_proved(text):
    claim, *given = text.split("; ")
    try:
        return bool(prove_claim(read_claim(claim, given, [name for name in "nk" if f" {name} " in f" {text} "]).claim))
    except Refused:
        return False


TWINS = [
    ("Abs(exp(1) - 193/71) < 2.81e-5", "Abs(exp(1) - 193/71) < 2.80e-5"),
    ("exp(pi*sqrt(163)) != 640320^3 + 744", "sin(pi/7)^2 + cos(pi/7)^2 != 1"),
    ("x > log(5); x > 1.61", "x > log(5); x > 1.609"),
    ("log(1 + x) >= 2*x/(2 + x); x >= 0", "log(1 + x) > 2*x/(2 + x); x >= 0"),
    ("cos(x) >= 1 - x^2/2", "cos(x) >= 1 - x^2/2.0001"),
    ("exp(x) < 1 + 2*x; 0 < x < 1.25", "exp(x) < 1 + 2*x; 0 < x < 1.2565"),
    ("x*log(x) >= x - 1; x > 0", "x*log(x) >= x - 1; x >= 0"),
    ("(1 + x)^r >= 1 + r*x; x > -1, r >= 1", "(1 + x)^r >= 1 + r*x; x > -1, r >= 0.5"),
    ("Abs(tanh(x)) <= Abs(x)", "Abs(tanh(x)) < Abs(x)"),
    ("x < y; exp(x) < exp(y)", "x < y; exp(x) <= exp(y)"),
    ("digamma(x + 1/2) > log(x); x > 0", "digamma(x + 0.4) > log(x); x > 0"),
    ("2^n > n^2; n >= 5", "2^n > n^2; n >= 4"),
    ("Sum(1/sqrt(k), (k, 1, n)) < 2*sqrt(n); n >= 1", "Sum(1/sqrt(k), (k, 1, n)) < 1.5*sqrt(n); n >= 1"),
    (
        "Abs(Sum(w[i], (i, 1, n))) <= Sum(Abs(w[i]), (i, 1, n))",
        "Abs(Sum(w[i], (i, 1, n))) < Sum(Abs(w[i]), (i, 1, n))",
    ),
    ("Sum(Abs(x - k), (k, 1, 21)) >= 110", "Sum(Abs(x - k), (k, 1, 21)) > 110"),
    ("Mod(4^n + 15*n - 1, 9) == 0; n >= 0", "Mod(4^n + 15*n - 1, 27) == 0; n >= 0"),
    ("Mod(3^n + 1, 8) != 0; n >= 0", "Mod(3^n + 1, 7) != 0; n >= 0"),
    ("Mod(k^n - 1, k - 1) == 0; n >= 0, k >= 2", "Mod(k^n - 1, k + 1) == 0; n >= 0, k >= 2"),
    ("Mod(factorial(n) + 1, 2) == 1; n >= 2", "Mod(factorial(n) + 1, 2) == 1; n >= 1"),
    ("harmonic(2^n) > n/2; n >= 1", "harmonic(2^n) > n; n >= 1"),
    ("Product(1 + 1/2^k, (k, 1, n)) < 5/2; n >= 1", "Product(1 + 1/2^k, (k, 1, n)) < 2.38; n >= 1"),
    ("digamma(x) > -1/x - EulerGamma; x > 0", "digamma(x) > -1/x - 0.57; x > 0"),
    ("3^n + (-1)^n*2^n > 0; n >= 0", "2^n + (-1)^n*2^n > 0; n >= 0"),
    ("x^n != 1; -1 < x < 1, n >= 1", "x^n != 1; -1 <= x < 1, n >= 1"),
    ("floor(x) + floor(x + 1/2) == floor(2*x)", "floor(x) + floor(x + 0.499) == floor(2*x)"),
    ("floor(sqrt(n^2 + 2*n)) == n; n >= 0", "floor(sqrt(n^2 + 2*n + 1)) == n; n >= 0"),
    ("ceiling(exp(5)) == 149", "floor(exp(5)) == 149"),
    (
        "floor((2 + sqrt(3))^n) == (2 + sqrt(3))^n + (2 - sqrt(3))^n - 1; n >= 0",
        "floor((2 + sqrt(3))^n) == (2 + sqrt(3))^n + (2 - sqrt(3))^n - 1; n >= -1",
    ),
    (
        "sqrt(x + sqrt(x^2 - 1)) + sqrt(x - sqrt(x^2 - 1)) == sqrt(2*x + 2); x >= 1",
        "sqrt(x - sqrt(x^2 - 1)) - sqrt(x + sqrt(x^2 - 1)) == sqrt(2*x - 2); x >= 1",
    ),
]
SLOWER = [
    "exp(x) >= Sum(x^k/factorial(k), (k, 0, n)); x >= 0, n >= 0",
    "harmonic(n) <= 1 + log(n); n >= 1",
    "gamma(x + 1) > sqrt(2*pi*x)*(x/exp(1))^x; x > 0",
    "binomial(2*n, n) >= 4^n/(2*sqrt(n)); n >= 1",
    "binomial(n, k)*k^k*(n - k)^(n - k) <= n^n; 0 <= k <= n",
    "3*binomial(n, k) < 2^(n + 2); 0 <= k <= n",
    "zeta(s) < s/(s - 1); s > 1",
    "Abs(x - atan(x)) == x - atan(x); x >= 0",
    "bell(n) <= n^n; n >= 0",
    "2*bell(n) >= 2^n; n >= 1",
    "stirling1(n, k) <= factorial(n); n >= 0, k >= 0",
    "sin(x) >= x*(pi - x)/pi; 0 <= x <= pi",
    "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2*(p - q)^2; 0 < p < 1, 0 < q < 1",
    "a^2/b^2 + b^2/c^2 + c^2/a^2 >= b/a + c/b + a/c; a, b, c > 0",
    "factorial(n^2) >= factorial(n)^n; n >= 1",
    "binomial(n + k, n) <= (n + k)^(n + k)/(n^n*k^k)*sqrt((n + k)/(2*pi*n*k)); n >= 1, k >= 1",
    "Product(1 + 1/k^3, (k, 1, n)) < 3; n >= 1",
    "gamma(x) < 1/x; 0 < x < 1",
    "floor(2*x) + floor(2*y) >= floor(x) + floor(y) + floor(x + y)",
    "Mod((1 + sqrt(2))^n + (1 - sqrt(2))^n, 2) == 0; n >= 0",
]


@pytest.mark.parametrize(("true", "false"), TWINS)
def test_a_claim_is_proved_and_its_twin_is_not(true, false):
    assert is_proved(true)
    assert not is_proved(false)


def test_a_search_stops_when_its_work_is_spent(monkeypatch):
    claim = read_claim("cos(x) >= 1 - x^2/2").claim
    assert prove_claim(claim)
    monkeypatch.setattr("pyverify.search.scripts.MOST_WORK", 100)
    with pytest.raises(Refused):
        prove_claim(claim)


@pytest.mark.thorough
@pytest.mark.parametrize("true", SLOWER)
def test_a_longer_argument_is_found(true):
    assert is_proved(true)
