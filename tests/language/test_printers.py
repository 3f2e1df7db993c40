from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyverify.check.targets import bundled
from pyverify.language import *
from pyverify.language.latex import latex, latex_pieces
from pyverify.language.printer import chained, plain, pretty
from pyverify.language.read.reader import read_term
from pyverify.language.substitution import alike
from pyverify.language.terms import Binder, Call, Number, Op, Variable

alpha, d, x, y = reals("alpha d x y")
c, i, k, n = integers("c i k n")
C, b = sequence("C"), sequence("b")


@pytest.mark.parametrize(
    ("term", "ascii", "unicode", "tex"),
    [
        (k - i + 1, "k - i + 1", "k − i + 1", "k-i+1"),
        (k - (i + 1), "k - (i + 1)", "k − (i + 1)", "k-(i+1)"),
        (x / (y * d), "x/(y*d)", "x/(y d)", r"\frac{x}{y d}"),
        (-(x**2), "-x**2", "−x²", "-x^{2}"),
        (Number(-1) ** k, "(-1)**k", "(−1)^k", "(-1)^{k}"),
        ((x**y) ** d, "(x**y)**d", "(x^y)^d", "(x^{y})^{d}"),
        (x * 2, "x*2", "x · 2", r"x\cdot 2"),
        (x - -y, "x - (-y)", "x − (−y)", "x-(-y)"),
        (2 * (Number(1) / 2), "2*(1/2)", "2 · 1/2", r"2\cdot \frac{1}{2}"),
        (factorial(n - 1), "factorial(n - 1)", "(n − 1)!", "(n-1)!"),
        (rf(alpha + 1, n - 1), "rf(alpha + 1, n - 1)", "(α + 1)_{n−1}", r"(\alpha +1)_{n-1}"),
        (block_sizes(C)[c], "block_sizes(C)[c]", "n_c(C)", "n_{c}(C)"),
        (prefix_sum(b, i - 1), "prefix_sum(b, i - 1)", "b̄_{i−1}", r"\bar{b}_{i-1}"),
        (Sum(i, (i, 1, n)) * x, "Sum(i, (i, 1, n))*x", "(Σ_{i=1..n} i)x", r"\left(\sum_{i=1}^{n} i\right) x"),
        (Product(i, (i, 1, n)) * x, "Product(i, (i, 1, n))*x", "∏_{i=1..n} i · x", r"\left(\prod_{i=1}^{n} i\right) x"),
    ],
)
def test_prints_as_written(term, ascii, unicode, tex):
    assert (plain(term), pretty(term), latex(term)) == (ascii, unicode, tex)


def test_a_factor_inside_a_product_differs_from_one_after_it():
    assert pretty(Product(i / x * y, (i, 1, n))) != pretty(Product(i / x, (i, 1, n)) * y)


def test_hypotheses_are_chained():
    conditions = [0 < d, d < 1, alpha > -d, n >= 1, 1 <= i, i <= k, k <= n]
    assert list(map(plain, chained(conditions))) == ["0 < d < 1", "alpha > -d", "n >= 1", "1 <= i <= k <= n"]


def test_a_changed_hidden_argument_is_shown():
    V = Definition("V", [k], alpha + k, shown="V_{k}")
    assert (pretty(V(n)), pretty(V(n).where(alpha=d + 1))) == ("V_n", "V_n[α ← d + 1]")


def test_a_template_gets_the_brackets_that_it_needs():
    gap = Definition("gap", [x, y], x - y, shown="{x} − {y}")
    assert pretty(2 * gap(x, y + 1)) == "2 (x − (y + 1))"


def test_a_bound_variable_does_not_capture_its_namesake():
    (real_i,) = reals("i")
    term = Binder("sum", i, Range(1, n), i * real_i)
    assert alike(read_term(plain(term)), term)


def test_long_formulas_break_between_terms():
    term = sum((gamma(x + shift) / shift for shift in range(2, 24)), x)
    assert "".join(latex_pieces(term)) == latex(term)
    assert r"\\&\quad{}+\frac" in latex(term, width=30)
    assert len(latex_pieces(term / y)) == len(latex_pieces(term))
    assert "aligned" in term._repr_latex_()


def test_a_name_stays_text():
    assert latex(Variable(r"\href{$<")) == r"\mathrm{\backslash href\{\$\lt }"
    assert "\x1b" not in pretty(Variable("x", shown="\x1b[2J"))


def test_every_bundled_step_reads_back():
    for proof in bundled():
        for step in (*proof.steps, proof.statement):
            formula = step.claim.formula
            known = [*formula.free, *(part.definition for part in formula.walk() if isinstance(part, Call))]
            assert plain(read_term(plain(formula), known)) == plain(formula)


_TERMS = st.recursive(
    st.sampled_from([x, y, n, pi, Number(2), Number(-3), Number(Fraction(-1, 2))]),
    lambda inner: (
        st.builds(Op, st.sampled_from(["add", "sub", "mul", "div", "pow", "rf", "mod"]), inner, inner)
        | st.builds(Op, st.sampled_from(["neg", "factorial", "abs"]), inner)
        | st.builds(lambda a, b: If(~(a < b) | ((b <= a) & (a < x)), a, Sum(b * k, (k, 1, n))), inner, inner)
    ).filter(lambda term: term.free),
    max_leaves=6,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(_TERMS)
def test_plain_text_reads_back_as_the_same_term(term):
    assert read_term(plain(term), [n]) is term
