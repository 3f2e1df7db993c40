"""False claims about limits, derivatives and laws, or claims with no value, each of which must stay unproved."""

import pytest

from pyverify import verify
from pyverify.errors import InputError
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

j, n = integers("j n")
(a,) = reals("a")
z = sequence("z", real=True)


def is_proved(claim):
    try:
        return prove_claim(claim).establishes(claim)
    except Refused:
        return False


@pytest.mark.parametrize(
    ("claim", "let", "enough"),
    [
        ("Limit(x*harmonic(floor(a), 2), x, 0) == 0", (), "a >= 0"),
        ("Limit(harmonic(floor(a), x), x, 2) == harmonic(floor(a), 2)", (), "a >= 0"),
        ("Limit(g(log(x)), x, a) == 1", "g(y) = 1", "a > 0"),
        ("Limit(g(x, log(a*x)), x, -1) == -1", "g(u, y) = If(u < 0, u, y)", "a < 0"),
        ("Limit(density(LogNormal(1/a, sd=1), x), x, -1) == 0", (), "a != 0"),
    ],
)
def test_a_limit_needs_the_values_that_unfolding_hides(claim, let, enough):
    assert not is_proved(read_claim(claim, let=let).claim)
    assert is_proved(read_claim(claim, given=enough, let=let).claim)


def test_a_density_of_independent_draws_needs_their_parameters_outside_the_support():
    formula = Eq(density(Independent(Normal(1 / a, sd=1), j, 1), z), 0)
    assert not is_proved(Claim(formula, (z.in_(Tuples(2, Reals)),)))
    assert is_proved(Claim(formula, (z.in_(Tuples(2, Reals)), Ne(a, 0))))


@pytest.mark.parametrize(
    ("body", "let"),
    [
        ("Integral(cos(pi*t), (t, 0, x))", ()),
        ("frac(x)", ()),
        ("x*sinc(pi*x)", ()),
        ("g(x)", "g(y) = y - floor(y)"),
        ("m", "m = Mod(x, 1)"),
    ],
)
def test_a_hidden_floor_or_sine_makes_a_limit_run_over_the_reals(body, let):
    assert read_claim(f"Limit({body}, x, oo) == 0", let=let).claim.formula.parts[0].kind == "approach"


@pytest.mark.parametrize("tie", ["p + q == 1", "q == 1 - p and q < 1", "z in Tuples(p, Reals)", "z in Partitions(p)"])
def test_proportional_is_refused_where_a_hypothesis_pins_its_variable(tie):
    with pytest.raises(InputError, match="no other value"):
        verify("Proportional(p*q, p, p)", given=["p > 0, q > 0", tie])


def test_a_recursion_cannot_leak_through_another_definition():
    with pytest.raises(InputError, match="through another definition"):
        Definition("F", [n], lambda F: If(n <= 0, 1, Definition("G", [n], F(n - 1))(n)))


def test_a_normal_law_needs_a_mean_even_for_a_draw_that_is_not_used():
    claim = "Expect(v[1], v, Independent(Normal(1/(j - 7), sd=1), j, n)) == -1/6"
    assert not is_proved(read_claim(claim, given="n >= 1").claim)
    assert is_proved(read_claim(claim, given="1 <= n <= 6").claim)


def test_a_law_without_a_mean_at_an_irrational_point_is_found():
    assert verify("Expect(2, y, Normal(1/(a^2 - 2), sd=1)) == 2").status == "undefined"


def test_an_argument_that_a_definition_ignores_is_not_taken_for_a_polynomial():
    assert not verify("Expect(g(log(y)), y, LogNormal(0, sd=1)) == 1", let="g(u) = 1").status.is_fault
