"""A claim is read as its writer meant it, or refused."""

import json
from pathlib import Path

import pytest
import sympy

import pyverify
from pyverify.errors import InputError
from pyverify.language import functions, reals
from pyverify.language.printer import plain
from pyverify.language.read.reader import Ambiguous, read_claim, read_term

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "data" / "readings.jsonl").read_text().splitlines()]
KINDS = ("subscript", "both-positive", "constant", "glued", "pdf")


def read(text):
    """A claim and its hypotheses, with | between them."""
    return read_claim(*text.split(" | ")[:1], text.split(" | ")[1:])


def shown(reading):
    return " | ".join(map(plain, (reading.claim.formula, *reading.claim.given)))


@pytest.mark.parametrize("case", [case for case in CASES if case["id"].startswith(KINDS)], ids=lambda case: case["id"])
def test_the_verdict_is_about_what_was_meant(case):
    status = pyverify.verify(case["claim"], given=case["given"]).status
    assert status == {"true": "proved", "false": "refuted"}[case["truth"]]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Sum(w_{j}, (j,1,3)) = w_1 + w2 + w₃", "Sum(w[j], (j, 1, 3)) == w[1] + w[2] + w[3] | w in Tuples(3, Reals)"),
        ("Sum(xᵢ₊₁, (i,1,n)) = xₙ | n > 0", "Sum(x[i + 1], (i, 1, n)) == x[n] | x in Tuples(n + 1, Reals) | n > 0"),
        ("Sum(x[i], (i,1,n)) = n", "Sum(x[i], (i, 1, n)) == n | x in Tuples(Max(n, 0), Reals)"),
        ("Sum(n_j, (j,1,2)) = n", "Sum(n_[j], (j, 1, 2)) == n | n_ in Tuples(2, Reals)"),
        ("Sum(a_j, (j,1,2)) = a_0 + a_max", "Sum(a[j], (j, 1, 2)) == a_0 + a_max | a in Tuples(2, Reals)"),
        ("Sum(a_0j, (j,1,2)) = 1", "Sum(a_0[j], (j, 1, 2)) == 1 | a_0 in Tuples(2, Reals)"),
        ("Sum(a_j, (j,0,n)) = a_0", "Sum(a(j), (j, 0, n)) == a(0) | ForAll(a(x) == a(x), x in Reals)"),
        ("Sum(a_j, (j,1,oo)) = a_1", "Sum(a(j), (j, 1, oo)) == a(1) | ForAll(a(x) == a(x), x in Reals)"),
        ("z_1 > 0 | z in Permutations(3)", "z[1] > 0 | z in Permutations(3)"),
        ("x_1 < x_3 | x_i < x_(i+1)", "x[1] < x[3] | x in Tuples(3, Reals) | ForAll(x[i] < x[i + 1], (i, 1, 2))"),
        ("x_2 > 0 | x_i > 0, 1 <= i <= 2", "x[2] > 0 | x in Tuples(2, Reals) | ForAll(x[i] > 0, (i, 1, 2))"),
        ("x_1 + x_n = m_0", "x_1 + x_n == m_0"),
        ("a < 1 | 0 < a, b, c <= 1", "a < 1 | 0 < a | 0 < b | 0 < c | a <= 1 | b <= 1 | c <= 1"),
        ("x = y | x, y in Reals", "x == y | x in Reals | y in Reals"),
        ("x = y | 0 <= k <= n, x, y > 0", "x == y | 0 <= k | k <= n | x > 0 | y > 0"),
        ("x = y | x > 0, y < 1", "x == y | x > 0 | y < 1"),
        ("x = y | 1 < x, y < 1", "x == y | 1 < x | y < 1"),
        ("d = n | 0 < d < 1, n >= 0", "d == n | 0 < d | d < 1 | n >= 0"),
        ("a < d | a < b, c < d", "a < d | a < b | c < d"),
        ("k < n | 1 <= n, k <= n", "k < n | 1 <= n | k <= n"),
        ("a < d | a, b < c, d", "a < d | a < c | b < c | a < d | b < d"),
        ("a < c | 0 < a < b, c < 1", "a < c | 0 < a | a < b | c < 1"),
        ("x = y | -a > x, y > a", "x == y | -a > x | y > a"),
        ("x = y | a > x, y > b", "x == y | a > x | y > b"),
        ("x > 0 | x in (a, oo)", "x > 0 | x in Interval(a, oo)"),
        ("x > log(e) | e = n - f", "x > log(e) | e == n - f"),
        ("x*y*z = xyz_1", "x*y*z == x*y*z_1"),
        ("x != y", "x != y"),
        ("x[n] > 0 | n >= 1", "x[n] > 0 | x in Tuples(n, Reals) | n >= 1"),
        ("Limit(x_k, k, oo) = 1", "Limit(x(k), (k, 2, oo)) == 1 | ForAll(x(x') == x(x'), x' in Reals)"),
        ("Limit(mu_x, x, 0) = 1", "Limit(mu_x, x', 0) == 1"),
        ("x > 2 | x + y > I", "x > 2 | x + y > I"),
        ("Sum(x[-i^2], (i,1,3)) = 0", "Sum(x(-i**2), (i, 1, 3)) == 0 | ForAll(x(x') == x(x'), x' in Reals)"),
        ("Sum(x[i], (i,-oo,3)) = 0", "Sum(x(i), (i, -oo, 3)) == 0 | ForAll(x(x') == x(x'), x' in Reals)"),
        (
            "Sum(z_1, z in Where(z_1 > 1, z in Permutations(3))) = 1",
            "Sum(z[1], z in Where(z[1] > 1, z in Permutations(3))) == 1",
        ),
        ("e^(-x) > 0", "exp(-x) > 0"),
        ("log(x) > 1 | x > e", "log(x) > 1 | x > exp(1)"),
        ("e^x > log(f) | e, f > 0", "e**x > log(f) | e > 0 | f > 0"),
        ("Sum(k, (k, 1, e)) > log(2)", "Sum(k, (k, 1, e)) > log(2)"),
        ("harmonic(n) > log(n) + γ", "harmonic(n) > log(n) + (-digamma(1))"),
        ("digamma(γ) < γ", "digamma(gamma) < gamma"),
        ("GoldenRatio < PI", "(1 + sqrt(5))/2 < pi"),
        ("ab^2 = a/ab + b", "a*b**2 == a/(a*b) + b"),
        ("sin(pix) = x", "sin(pi*x) == x"),
        ("Sum(kx, (k, 1, 2)) = x", "Sum(k*x, (k, 1, 2)) == x"),
        ("ab = a + b | ab in Reals", "ab == a + b | ab in Reals"),
        (
            "Sum(w_jx_j + nx_j, (j,1,2)) = n | w, x in Tuples(2, Reals)",
            "Sum(w[j]*x[j] + n*x[j], (j, 1, 2)) == n | w in Tuples(2, Reals) | x in Tuples(2, Reals)",
        ),
        ("(1 + 1/n)^n < e", "(1 + 1/n)**n < exp(1)"),
        ("x = y | x, y ∈ (0, 1)", "x == y | x in Interval(0, 1) | y in Interval(0, 1)"),
        ("mu = m + u", "mu == m + u"),
        ("√4*√(x+1) = ½*2ⁿ⁺¹", "sqrt(4)*sqrt(x + 1) == 1/2*2**(n + 1)"),
        ("ﬂoor（𝑥²ⁿ）＝𝜋", "floor(x**(2*n)) == pi"),
        ("sin^2(x) = cos²(x)", "sin(x)**2 == cos(x)**2"),
    ],
)
def test_one_ordinary_reading(text, meaning):
    assert shown(read(text)) == meaning


@pytest.mark.parametrize(
    ("text", "wide", "narrow"),
    [
        ("x < 1 | 0 < x, y < 1", "x < 1 | 0 < x | y < 1", "x < 1 | 0 < x | 0 < y | x < 1 | y < 1"),
        ("x < a | -a < x, y < a", "x < a | -a < x | y < a", "x < a | -a < x | -a < y | x < a | y < a"),
        ("x > 2 | x > e", "x > 2 | x > e", "x > 2 | x > exp(1)"),
        ("γ/γ = 1", "gamma/gamma == 1", "-digamma(1)/(-digamma(1)) == 1"),
        ("y^(e + 1) = y*y^e", "y**(e + 1) == y*y**e", "y**(exp(1) + 1) == y*y**exp(1)"),
        ("xy = yx", "xy == yx", "x*y == y*x"),
        ("a = 1/b | ab = 1", "a == 1/b | ab == 1", "a == 1/b | a*b == 1"),
        ("exp(i*pi) = -1", "exp(i*pi) == -1", None),
        ("I^2 = -1", "I**2 == -1", None),
        ("H_n > 0", "H_n > 0", None),
    ],
)
def test_two_readings_are_refused_and_both_are_kept(text, wide, narrow):
    with pytest.raises(Ambiguous) as refusal:
        read(text)
    assert (shown(refusal.value.wide), refusal.value.narrow and shown(refusal.value.narrow)) == (wide, narrow)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Sum(x_ij, (j,1,n)) = 1", "one index"),
        ("Sum(x_2i, (i,1,n)) = 1", "x[2*i]"),
        ("Sum(x_(i), (i,1,n)) = 1", "order statistic"),
        ("Sum(wj, (j,1,n)) = 1", "w[j]"),
        ("Sum(x_i, (i,1,n)) > 0 | x_i > 0, 2 <= i <= n", "ForAll"),
        ("Sum(x_i, (i,1,n)) >= x_i | x_i > 0, 1 <= i <= n", "for all entries"),
        ("Sum(x[i], (i,1,n)) > 0 | x[2*i] > 0", "which entries"),
        ("Sum(x[i], (i,-oo,3)) > 0 | x[i] > 0", "which entries"),
        ("a[b + c] = a*b", "multiply"),
        ("2ab = 1", "2*a*b"),
        ("1/2x = 1", "whole divisor"),
        ("1½ = 1", "one piece"),
        ("√x² = x", "where the root ends"),
        ("𝐱 = x", "two typefaces"),
        ("n = 1 | n ∈ ℕ", "include 0"),
        ("sin^-1(x) = 1", "asin"),
        ("log^2(x) = 1", "log(x)^2"),
        ("sin x = 1", "sin(x)"),
        ("betaln(x, y) = 1", "log(Abs(beta(a, b)))"),
        ("factoral(x) = 1", "did you mean factorial?"),
    ],
)
def test_a_refusal_says_what_to_write(text, advice):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert advice in str(refusal.value)


@pytest.mark.parametrize("name", ["sind", "erfi", "versin", "Cauchy", "lucas", "trinomial", "f"])
def test_another_function_is_neither_a_typo_nor_a_product(name):
    with pytest.raises(InputError, match="write it out"):
        read_term(f"{name}(x)")


def test_what_is_inferred_is_listed():
    assert "x in Tuples(2, Reals)" in " ".join(read("Sum(x_i, (i, 1, 2)) < e^y").assumed)
    assert "e is exp(1)" in " ".join(read("Sum(x_i, (i, 1, 2)) < e^y").assumed)


def test_the_start_of_a_limit_stays_under_its_condition():
    start = read_term("Limit(If(a == 0, 0, 1/(n + 1/a)), n, oo)").domain.parts[0]
    assert plain(start) == "3 + If(a == 0, 0, ceiling(Abs(1/a)))"
    assert plain(read_term("Limit(If(n*a == 0, 0, 1/(n + 1/a)), n, oo)").domain.parts[0]) == "3"


@pytest.mark.parametrize(
    "make", [lambda j: sympy.Symbol("w_j", positive=True), sympy.IndexedBase("w", positive=True).__getitem__]
)
def test_stock_entries(make):
    j = sympy.Symbol("j", integer=True)
    meaning = shown(read_claim(sympy.Eq(sympy.Sum(make(j), (j, 1, 2)), 1, evaluate=False)))
    assert meaning.startswith("Sum(w[j], (j, 1, 2)) == 1 | w in Tuples(2, Reals) | ForAll(w[")


def test_a_bound_on_an_entry_covers_all_of_a_family_with_a_length():
    reading = read_claim("Sum(b[j], (j, 1, n)) >= 0", ["b in Multiplicities(n)", "b[i] >= 0"])
    assert "b[i] >= 0 holds for every i from 1 to n" in reading.assumed


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Limit(1/x, x, 0) = z | x > 0", 'Limit(1/x, x, 0, "+") == z | x > 0'),
        ("Limit(1/x, x, 0) = z | x < 0", 'Limit(1/x, x, 0, "-") == z | x < 0'),
        ("Limit(1/x, x, 0) = z | x > -1 | x != 0", "Limit(1/x, x, 0) == z | x > -1 | x != 0"),
        ("Limit(x, x, 1) = z | x in Interval(0, 1)", 'Limit(x, x, 1, "-") == z | x in Interval(0, 1)'),
        (
            "Limit(x, x, 1) = z | x in Interval(0, 2) | x > 1",
            'Limit(x, x, 1, "+") == z | x in Interval(0, 2) | x > 1',
        ),
        ("Limit(x, x, a) = z | x > 0", 'If(0 == a, Limit(x, x, a, "+"), Limit(x, x, a)) == z | x > 0 | 0 <= a'),
        ("Limit(x, x, a) = z | x > 0 | x < a", 'Limit(x, x, a, "-") == z | x > 0 | x < a | 0 < a'),
        ("Limit(x, x, a) = z | x > a | x > 0", 'Limit(x, x, a, "+") == z | x > a | x > 0 | 0 <= a'),
        ("Sum(Limit(x, x, k), (k, 1, 2)) = z | x > 0", "Sum(Limit(x, x, k), (k, 1, 2)) == z | x > 0"),
    ],
)
def test_a_limit_at_a_point_is_taken_within_the_hypotheses(text, meaning):
    assert shown(read(text)) == meaning


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("x > 1", "cannot tend"),
        ("x >= 0 | x <= 0", "no room"),
        ("x^3 > 0", "give the side"),
        ("x = y", "give the side"),
    ],
)
def test_a_limit_is_refused_if_the_hypotheses_give_it_no_side(given, cause):
    with pytest.raises(InputError, match=cause):
        read(f"Limit(1/x, x, 0) = z | {given}")


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("1/binomial(n, k)", "3 + ceiling(Abs(k))"),
        ("Expect(x, x, Binomial(n, a/n))", "2 + ceiling(Abs(a))"),
        ("Expect(x, x, Binomial(n, exp(-n)))", "2"),
        ("Sum(1/(n - a/2), (k, 1, m))", "4 + ceiling(Abs(a/2))"),
        ("Sum(1/(n - a/0), (k, 1, m))", "3"),  # the sum may be empty, so the start must not need a/0
    ],
)
def test_a_limit_starts_beyond_the_poles_that_it_can_see(body, start):
    assert plain(read_term(f"Limit({body}, n, oo)").domain.parts[0]) == start


def test_a_function_in_a_term_is_not_assumed_to_have_values():
    (f,), (x,) = functions("f"), reals("x")
    (total,) = read_claim(f(x) > 0, ["g(x) > 0"], functions="g").claim.given[1:]
    assert f not in total.free


def test_the_entries_in_a_definition_count_for_the_length():
    reading = read_claim("S(n) > x[1]", ["n >= 1", "x[n] > 0"], let="S(m) = Sum(x[i], (i, 1, m))")
    assert [*map(plain, reading.claim.given)] == ["x in Tuples(n, Reals)", "n >= 1", "x[n] > 0"]


def test_a_limit_of_a_definition_without_a_period_runs_over_whole_numbers():
    assert read_claim("Limit(g(x), x, oo) = 0", let="g(t) = 1/t").claim.formula.parts[0].kind == "limit"
