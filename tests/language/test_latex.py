"""LaTeX is read as its author meant it, or refused."""

import random
import re

import pytest

from pyverify import InputError, verify
from pyverify.language.read.reader import Ambiguous, Forked, read_claim
from pyverify.language.read.tex.displays import chains
from pyverify.language.read.tex.macros import collect_macros


def table(text):
    return [re.split(r"\s{3,}", line.strip()) for line in text.strip().splitlines()]


def read(tex, **options):
    return read_claim(f"${tex} = z$", **options)


def left(reading):
    return reading.claim.formula.parts[0]


def text(written):
    return left(read_claim(f"{written} == z"))


READ = table(r"""
    2xy - \frac13x + \dfrac ab \cdot -c                  2*x*y - 1/3*x + a/b*(-c)
    {a+b \over c} + {(a+b)}^2 + \sqrt x y                (a + b)/c + (a + b)^2 + sqrt(x)*y
    1{,}000 + 2\,000x + .5                               1000 + 2000*x + 1/2
    3!2! + n!! + 2n!                                     3!*2! + factorial2(n) + 2*n!
    ||x|-|y|| + \bigl\lfloor x \bigr\rfloor              Abs(Abs(x) - Abs(y)) + floor(x)
    \lambda(1-p) + \lambda                               lambda*(1 - p) + lambda
    \hat{\beta}_1 \bar y x^* x_{\max} \text{RSS}^2       beta_hat_1*y_bar*x_star*x_max*RSS^2
    \lambda^{\bar y} x^{\overline n} x^{\underline{2}}   lambda^y_bar*rf(x, n)*ff(x, 2)
    \mathrm{e}^{x} e^\frac12 \exp[t] (a+b)               exp(x)*exp(1/2)*exp(t)*(a + b)
    \sin 2x \cos^2 y + \tan^{-1} x                       sin(2*x)*cos(y)^2 + atan(x)
    \ln \Gamma(a) + \log_2 n! + \ln \ln x                log(gamma(a)) + log(n!, 2) + log(log(x))
    \mathrm{B}(a, b) B(x; a, b) \psi^{(2)}(a)            beta(a, b)*betainc(a, b, 0, x)*polygamma(2, a)
    \Gamma'(a) + {}_2F_1(a, b; c; x)                     Derivative(gamma(a), a) + hyper([a, b], [c], x)
    {n \choose k} \binom n k {n \brace k}                binomial(n, k)*binomial(n, k)*stirling2(n, k)
    \left[ {n \atop k} \right] \binom{n}{a,b}            stirling1(n, k)*(n!/(a!*b!))
    \sum_{i=1}^n a_i c + b                               Sum(a[i]*c, (i, 1, n)) + b
    \sum\limits_{i=1}^n a_i + b_i                        Sum(a[i] + b[i], (i, 1, n))
    \sum_{1 \le i < j \le n} x_i x_j                     Sum(x[i]*x[j], (j, i + 1, n), (i, 1, n))
    \sum_{\substack{k \ge 0 \\ k \ne 2}} x^k             Sum(If(k != 2, x^k, 0), (k, 0, oo))
    \sum_{j=1}^k \alpha_{0j} + \alpha_{01} + a_n         Sum(alpha_0[j], (j, 1, k)) + alpha_0[1] + a_n
    \sum_{i=1}^n a_i + a_{2n}                            Sum(a[i], (i, 1, n)) + a[2*n]
    \prod_{i=1}^n a_i \cdot c \cdot b_i                  Product(a[i]*c*b[i], (i, 1, n))
    \prod_{i=1}^n a_i c^{\sum_{i=1}^n a_i}               Product(a[i], (i, 1, n))*c^Sum(a[i], (i, 1, n))
    1 + 3 + \dots + (2n-1)                               Sum(2*k - 1, (k, 1, n))
    \binom n0 + \binom n1 + \cdots + \binom nn           Sum(binomial(n, k), (k, 0, n))
    n(n-1) \cdots (n-k+1) + n                            Product(n - j + 1, (j, 1, k)) + n
    \int_0^1 \frac{x\,dx}{1+x} + 2                       Integral(x/(1 + x), (x, 0, 1)) + 2
    \int_0^1 \int_0^y xy \, dx \, dy                     Integral(x*y, (x, 0, y), (y, 0, 1))
    \int_0^1 d x \, \mathrm{d}x                          Integral(d*x, (x, 0, 1))
    a \left[ a x^2 \right]_b^c                           a*(a*c^2 - a*b^2)
    x^2 + x \Big|_a^b                                    b^2 + b - (a^2 + a)
    \lim_{x \to 0^+} x \ln x                             Limit(x*log(x), x, 0, "+")
    \frac{\partial^2}{\partial x \partial y} x^2 y       Derivative(x^2*y, y, x)
    \frac{\partial \ln \sigma}{\partial (\sigma^2)}      Derivative(log(sigma), sigma)/(2*sigma)
    \frac{d}{d+1} + [k = 1]                              d/(d + 1) + Indicator(k == 1)
    \begin{cases} 1 & \text{if } x>0 \\ 0 & \text{otherwise} \end{cases}      If(x > 0, 1, 0)
    \newcommand{\h}[2][2]{\frac{#2}{#1}} \h{x} + \h[3]y  \label{a}            x/2 + y/3
    \zeta(s, a) + x^{n\uparrow} + x^{m\downarrow}                             zeta(s, a) + rf(x, n) + ff(x, m)
    2\frac32 + x\frac12                                                       2*(3/2) + x*(1/2)
    \lim_{x \to 0^{+}} x                                                      Limit(x, x, 0, "+")
    \left[ \frac1{x+1} \right]_0^1                                            1/(1 + 1) - 1/(0 + 1)
    \frac{\partial}{\partial \sigma} \sigma^4                                 Derivative(sigma^4, sigma)
    \frac{\partial^2}{\partial \sigma^2} \sigma^4                             Derivative(sigma^4, (sigma, 2))
    \int_0^1 x \, dx \, (1+y)                                                 Integral(x, (x, 0, 1))*(1 + y)
    1 + 2 + \dots + n                                                         Sum(k, (k, 1, n))
    1 + \dots + n                                                             Sum(k, (k, 1, n))
    \Gamma[a] + x_{ab} + x_i                                                  gamma(a) + x_ab + x_i
    \sum_{i=1}^n a + x_{0i}                                                   Sum(a + x_0[i], (i, 1, n))
    4 + 9 + \dots + n^2                                                       Sum(k^2, (k, 2, n))
    \sum_{j=1}^n x_{0,j}                                                      Sum(x_0[j], (j, 1, n))
    a + \left\{ \begin{array}{ll} 1 & x>0 \\ 2 & x \le 0 \end{array} \right.   a + If(x > 0, 1, If(x <= 0, 2, 0/0))
    \left[ a + \right. \\ & \quad \left. + b \right] c                        (a + b)*c
""")


@pytest.mark.parametrize(("tex", "written"), READ)
def test_reads_as_text(tex, written):
    assert str(left(read(tex))) == str(text(written))


@pytest.mark.parametrize(
    ("tex", "one", "other"),
    table(r"""
        1/5y                    1/5*y                           1/(5*y)
        2\frac12                2*(1/2)                         2 + 1/2
        \ln x \, y              log(x)*y                        log(x*y)
        \ln(x)^2                log(x)^2                        log(x^2)
        a + b \bmod m           a + Mod(b, m)                   Mod(a + b, m)
        \prod_{i=1}^n a_i c     Product(a[i], (i, 1, n))*c      Product(a[i]*c, (i, 1, n))
        \sum_{i=1}^n 2i-1       Sum(2*i, (i, 1, n)) - 1         Sum(2*i - 1, (i, 1, n))
        \prod_{i=1}^n (a_i) b_i c   Product(a[i]*b[i], (i, 1, n))*c   Product(a[i]*b[i]*c, (i, 1, n))
        \prod_{i=1}^n a_i c + i     Product(a[i], (i, 1, n))*c + i    Product(a[i]*c, (i, 1, n)) + i
        \frac{d}{dx}(x^2) x     Derivative(x^2, x)*x            Derivative(x^2*x, x)
    """),
)
def test_shows_both_readings(tex, one, other):
    with pytest.raises(Forked) as refusal:
        read(tex)
    assert [left(each) for each in refusal.value.readings] == [text(one), text(other)]
    assert all(str(text(each)) in str(refusal.value) for each in (one, other))


@pytest.mark.parametrize(
    ("tex", "rival"),
    table(r"""
        \tan^{-1} x             tan(x)^(-1)
        (x)_n                   ff(x, n)
        \log 8                  log(8, 2)
        \log 1000               log(1000, 10)
        \ln \Gamma(a) \Gamma(b)   log(gamma(a)*gamma(b))
        [n/2]                   floor(n/2)
        \ln a \cdot b           log(a*b)
        \sum_{i=1}^n a_i + b    Sum(a[i] + b, (i, 1, n))
    """),
)
def test_keeps_the_reading_against_convention(tex, rival):
    assert text(rival) in [left(each) for _, each in read(tex).rivals]


def test_a_convention_may_be_broken_in_one_place_or_in_all():
    rivals = {left(each) for _, each in read(r"\ln a \cdot b + \ln c \cdot d").rivals}
    assert rivals == {*map(text, ["log(a*b) + log(c*d)", "log(a*b) + log(c)*d", "log(a)*b + log(c*d)"])}


@pytest.mark.parametrize(
    ("tex", "written"),
    [
        ("H_n", "harmonic(n)"),
        (r"H_\alpha", "harmonic(alpha)"),
        ("C(n,k)", "binomial(n, k)"),
        (r"\begin{pmatrix} n \\ k \end{pmatrix}", "binomial(n, k)"),
        ("x^{(n)}", "rf(x, n)"),
        (r"1 + 2 + \dots + 2^n", "Sum(2^k, (k, 0, n))"),
    ],
)
def test_a_guess_has_no_reading_to_refute(tex, written):
    with pytest.raises(Ambiguous) as refusal:
        read(tex)
    assert (left(refusal.value.wide), refusal.value.narrow) == (text(written), None)


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        *table(r"""
            \lambda(1-p)                            may be a function's value
            p(x) + p                                may be a function's value
            \mathrm{Var}\,(X+Y)                     may be a function's value
            1.2.3                                   side by side
            x^23                                    only the first digit
            {a+b}^2                                 braces are not printed
            sin x                                   has no backslash
            \epsilon + \varepsilon                  written in two ways
            [x^n] (1+x)^n                           several readings
            y^{(i)}                                 several readings
            X^T X                                   matrices
            \frac{dy}{dx}                           may vary with x
            \int_0^1 dx \, x                        stands after dx
            \int x \, dx                            both its ends
            \left[ ax \right]_0^1                   which variable runs
            \sum_{i=1}^n \sum_{j=1}^n u_{ijk}       several indices
            1 + 2 + 4 + \dots + n                   how these dots go on
            \begin{pmatrix} n \\ k \\ m \end{pmatrix}   matrices
            \sum_{n \ge i > j \ge 1} ij             where this starts and ends
            \sum_{1 \le i \le n}^m i                where this starts and ends
            \int_0^1 x \, dx^2                      only a variable
            \frac{\partial}{\partial x^2} x^4       orders above and below differ
            x \quad (1)                             wide space
            a \overset{\text{def}}{=} b             a definition
            a &= b \\ c                             second formula
            \frac{a}{b                              never closed
            \frac{a}{b}}                            closes nothing
            \left( a                                never closed
            \foo                                    \foo is not read
            \def\a{\a\a} \a                         calls itself
            a$ + $b                                 dollar sign
        """),
        ("\frac{a}{b}", "taken for an escape"),
        pytest.param("{" * 500 + "x" + "}" * 500, "nested more than 40", id="deep"),
        pytest.param(r"\ln" * 500 + " x", "nested more than", id="functions"),
        pytest.param("x+" * 6000 + "x", "the limit is 10,000", id="long"),
    ],
)
def test_refuses_with_the_cause(tex, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(tex)


def test_hypotheses_and_definitions_may_be_latex():
    given = [r"$x \in [0, 1)$", r"$a, b > 0$", r"$k = 0, 1, \ldots, n$"]
    reading = read_claim(r"$f(x) = g(x)$", given, functions="g", let="$f(t) = t^2$")
    plain = read_claim("f(x) == g(x)", "0 <= x < 1, a > 0, b > 0, k in Range(0, n)", functions="g", let="f(t) = t^2")
    assert str(reading.claim.formula) == str(plain.claim.formula)
    assert reading.claim.given == plain.claim.given


@pytest.mark.parametrize(
    ("tex", "written"),
    table(r"""
        \mathbb{R}              x in Reals
        \mathbb{R}_{>0}         x in Interval(0, oo)
        \mathbb{R}^+            x in Interval(0, oo)
        \mathbb{Z}              x in Range(-oo, oo)
        \mathbb{Z}^+            x in Naturals
        \mathbb{N}              x in Naturals
        \mathbb{N}_0            x in Range(0, oo)
        \{2, 3, \dots\}         x in Range(2, oo)
    """),
)
def test_sets_of_numbers(tex, written):
    assert read("x", given=rf"$x \in {tex}$").claim.given == read("x", given=written).claim.given


@pytest.mark.parametrize(
    "tex", [r"\mathbb{Q}", r"\mathbb{R}_{\ge 0}", r"(0, 1\}", r"\{0, 1)", r"\{1, 3, \dots, n\}", r"\{1, \dots, \dots\}"]
)
def test_another_set_is_not_taken_for_one_of_those(tex):
    with pytest.raises(InputError, match=r"not read|steps of 1"):
        read("x", given=rf"$x \in {tex}$")


@pytest.mark.parametrize(
    ("tex", "written"),
    [("f^{(2n)}(x)", "Derivative(f(x), (x, 2*n))"), ("f'(x+y)", "Subs(Derivative(f(t_), t_), t_, x + y)")],
)
def test_derivatives_of_a_declared_function(tex, written):
    assert str(left(read(tex, functions="f"))) == written


def test_a_congruence_takes_its_modulus_as_it_is_printed():
    assert read_claim(r"$a \equiv b \mod n + 1$").claim == read_claim("Mod(a - b, n + 1) == 0").claim


def test_a_verdict_stands_only_if_no_reading_contradicts_it():
    assert verify(r"$1/2x = 1/2x$", given="x > 0").status == "proved"
    assert verify(r"$1/2x = -1$", given="x > 0").status == "refuted"
    for claim in (r"$1/2x = x/2$", r"$(x)_2 = x^2 - x$", r"$\sum_{i=1}^n (x_i - \bar{x}) = 0$"):
        with pytest.raises(InputError, match="either"):
            verify(claim, given="n >= 1")


@pytest.mark.parametrize("count", [150, pytest.param(5_000, marks=pytest.mark.thorough)])
def test_damaged_input_is_read_or_refused(count):
    rng, outcomes = random.Random(0), set()
    formulas = [re.findall(r"\\[a-zA-Z]+ ?|\\.|.", tex) for tex, _ in READ]
    for _ in range(count):
        pieces = rng.choice(formulas)[:]
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(pieces) + 1)
            pieces[at : at + rng.randrange(3)] = rng.sample(rng.choice(formulas), rng.randrange(2))
        for attempt in (read, chains):
            try:
                outcomes.add(bool(attempt("".join(pieces))))
            except InputError:
                outcomes.add(False)
    assert outcomes == {True, False}


def test_macros_are_collected_from_a_source():
    macros = collect_macros(r"""
        \newcommand*{\half}{\frac12}  % \def\hidden{1}
        \def\sq#1{#1^2} \DeclareMathOperator*{\Erf}{erf} \providecommand{\half}{2}
        \DeclarePairedDelimiter\abs{\lvert}{\rvert} \newcommand{\broken}{
    """)
    assert set(macros) == {r"\half", r"\sq", r"\Erf", r"\abs"}
    assert left(read(r"\Erf(x)^\half + \sq y \abs*{x}", macros=macros)) == text("erf(x)^(1/2) + y^2*Abs(x)")


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (
            r"\begin{split} a &= b \\ &\quad + c \nonumber \\[2pt] &\overset{(1)}{\leq} P(X=1) \; . \end{split}",
            [["a", "=", r"b \\ &\quad + c", r"\le", "P(X=1)"]],
        ),
        (r"\begin{eqnarray*} a &=& b \\ -x &=& 2.5 \end{eqnarray*}", [["a", "=", "b"], ["-x", "=", "2.5"]]),
        (r"a &= b \quad \text{for } n > 0 \\ &= c", [["a", "=", "b", "=", "c"], ["n", ">", "0"]]),
        (r"a = b, \quad c \approx d & u &= v", [["a", "=", "b"], ["c", r"\approx", "d"], ["u", "=", "v"]]),
        (r"a = \\ = b \label{x}", [["a", "=", "b"]]),
    ],
)
def test_a_display_splits_into_chains(display, expected):
    found = chains(display)
    assert [[each.text for each in chain.members] for chain in found] == [chain[::2] for chain in expected]
    assert [[each.sign for each in chain.relations] for chain in found] == [chain[1::2] for chain in expected]
    assert all(display.startswith(each.text, each.offset) for chain in found for each in chain.members)
