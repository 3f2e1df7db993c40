"""False claims about Bayesian models, as they are written: with named parameters, and with expectations inside."""

import pytest

from pyverify.engines import calls
from pyverify.language.read.reader import read_claim
from pyverify.points.admissible import GENERIC, at_shares, first_cases


def test_a_variable_that_is_named_for_a_sum_of_data_gets_that_value():
    given = [
        "n >= 2, y in Tuples(n, Reals), c > 0, d > 0, u == (c*d + Sum(y[j], (j, 1, n)))/(7 + d)",
        "w == Sum((y[j] - u)^2, (j, 1, n))",
    ]
    claim = read_claim("w == c^2", given).claim
    assert at_shares(claim, first_cases(claim, 1)[0], GENERIC)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("Proportional(Expect(t*u, u, Gamma(t, rate=1)), t, t)", "t > 0"),
        ("Expect(Expect(u/w, u, Exponential(rate=1)), w, Gamma(a, rate=1)) == 1/(a - 1)", "a > 0, a != 1"),
        ("Derivative(Integral(density(Exponential(rate=r), t), (t, 0, x)), r) < 0", "r > 0, x > 0"),
    ],
)
def test_the_closed_forms_show_the_slip(claim, given):
    assert calls.deny(read_claim(claim, given).claim).witness
