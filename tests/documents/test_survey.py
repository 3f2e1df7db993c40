"""The survey proves what it can, suspects slips in plain algebra, and accuses nothing else."""

import pytest

from pyverify.documents.survey import question_on, survey


@pytest.fixture
def last(document):
    def surveyed(text):
        found = document(text)
        return survey(question_on(found.links[-1], found))

    return surveyed


@pytest.mark.parametrize(
    ("text", "given", "using"),
    [
        (r"\[ \frac{a^2 - b^2}{a - b} = a + b \]", "a - b != 0", 0),
        (r"\[ \sqrt{\sigma^2} = \sigma \]", "sigma > 0", 0),
        (r"\[ \mathrm{E}[X] + \mathrm{E}\left(X\right) = 2\,\mathrm{E}[X] \]", "", 0),
        (r"Let $m = (a+b)/2$. Then \[ 2m - a = b \]", "", 1),
        (r"\[ f(x) = x^2 \] \[ f(a+1) - a^2 = 2a + 1 \]", "", 1),
        (r"\[ x y + y = 1 \] \[ y \cdot (x + 1) = 1 \]", "x*y + y == 1", 1),
    ],
)
def test_proved_under_the_conditions_shown(last, text, given, using):
    found = last(text)
    assert found.status == "proved" and len(found.using) == using
    assert ", ".join(map(str, found.verdict.claim.given)) == given


@pytest.mark.parametrize(
    "text",
    [
        r"Expanding, \[ (a+b)^2 = a^2 + b^2 \]",
        r"\[ v = \frac{a (a+1)}{b^2} - \frac{a^2}{b^2} = \frac{2a}{b^2} \]",
        r"\[ s = \frac{6}{t^3} \cdot t^3 - 4 = 3 \]",
        r"\[ \frac{d}{dx} \frac{x}{1-x} = \frac{1+x}{(1-x)^2} \]",
    ],
)
def test_slips_are_suspect(last, text):
    found = last(text)
    assert found.status == "suspect" and found.verdict.witness.lhs != found.verdict.witness.rhs


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"\[ a_n = a_0 + n \]", "a definition"),
        (r"\[ x = x + 1 \]", "a definition"),
        (r"\[ x^2 + y^2 = 1 \]", "only one side"),
        (r"We solve \[ x^2 = 2x \]", "an equation to solve"),
        (r"\[ \mathrm{E}[XY] = \mathrm{E}[X] \, \mathrm{E}[Y] \]", "a definition"),
        (r"\[ v = \mathrm{E}[X]^2 + c = \mathrm{Var}(X) + c \]", "what E(X) is"),
        (r"With $p + q = 1$, \[ v = p^2 + p q + q = p + q^2 + p q + q p - q p^2 \]", "tied by"),
        (r"\[ v = 2x \overset{(3)}{=} x^2 \]", "a note"),
        (r"\[ v = |x - y| = x - y \]", "for some values"),
        (r"\[ v = (-1)^{2n} n = n \]", ""),
        (r"\[ v = \frac{1}{3} = 0.33 \]", "rounded"),
        (r"\[ \log 8 = 3 \]", "another reading"),
        (r"\[ T = n + O(n) + O(n) = n + O(n) \]", "no one value"),
        (r"\[ v = x^2 \le x \]", ""),
        (r"\[ v = (A+B)^\top = B + A \]", "could not be read"),
        (r"\[ \bar{y} - a = 1 \] \[ \bar{y} - a = 1 \]", "repeats"),
    ],
)
def test_what_needs_context_is_not_accused(last, text, reason):
    found = last(text)
    assert found.status == "skipped" and reason in found.reason


def test_a_link_is_not_proved_from_what_follows_from_it(document):
    found = document(r"\[ \mathrm{E}[X] + 1 = 3 \] \[ \mathrm{E}[X] = 2 \]")
    assert survey(question_on(found.links[0], found)).status == "skipped"
