import random
import re
from fractions import Fraction

import mpmath
import pytest

from pyverify.algebra.normal_form import equal
from pyverify.conditions import Assumptions
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

# A claim with its hypotheses; and a change to the text that makes it false or leaves it without a value.
CLAIMS = [
    ("sin(x/2 + y/3) == sin(x/2)*cos(y/3) + cos(x/2)*sin(y/3)", "y/3) +", "y/3) -"),
    ("cos(5*x) == 16*cos(x)^5 - 20*cos(x)^3 + 5*cos(x)", "20", "21"),
    ("cos(x + pi*k) == (-1)^k*cos(x)", "pi*k", "pi*k/2"),
    ("sin(pi*n/2)^2 == (1 - (-1)^n)/2", "^2", ""),
    ("tan(2*x) == 2*tan(x)/(1 - tan(x)^2); cos(x) != 0; cos(2*x) != 0", "; cos(x) != 0", ""),
    ("sqrt(1 - cos(x)^2) == sin(x); x >= 0; x <= pi", "<= pi", "<= 4"),
    ("sqrt((1 - cos(x))/2) == Abs(sin(x/2))", "Abs", ""),
    ("sin(x)^(n + 2) == sin(x)^n*(1 - cos(x)^2); n >= 0", "n >= 0", "n >= -1"),
    ("sin(pi*x) != 0; x != floor(x)", "pi*x", "2*pi*x"),
    ("cos(2*x) == 7/25; sin(x) == 3/5", "cos(2*x) == 7/25", "sin(2*x) == 24/25"),
    ("tan(3*pi/11) + 4*sin(2*pi/11) == sqrt(11)", "== ", "== 10^(-300) + "),
    ("sqrt(3 - 2*sqrt(2)) == sqrt(2) - 1", "sqrt(2) - 1", "1 - sqrt(2)"),
    ("(2*cos(pi/4) - sqrt(2))/(2*cos(pi/4) + sqrt(2)) == 0", "+", "-"),
    ("log(2 + sqrt(2)) + log(2 - sqrt(2)) == log(2)", "log(2)", "log(2 + 10^(-90))"),
    ("(1 + sqrt(2))^n*(1 - sqrt(2))^n == (-1)^n", "(-1)^n", "1"),
    ("exp(x/(a + b))*exp(x*a/(b*(a + b))) == exp(x/b); a > 0; b > 0", "x/b", "x/a"),
    ("x^(1/(a + 1))*x^(1/(a*(a + 1))) == x^(1/a); x > 0; a > 0", "x > 0", "x < 0"),
    ("binomial(k, j)*rf(j*s, n + 1) == binomial(k, j)*rf(j*s, n)*(n + j*s); n >= 0", "n >= 0", "n >= -1"),
    ("binomial(k + 1, k + 1) == binomial(k, k); k >= 0", "k >= 0", "k >= -1"),
    ("((-2)^n)^m == (-2)^(n*m)", "(-2)^(n*m)", "2^(n*m)"),
    ("(x^n)^m == x^(n*m); n >= 0; m >= 0", "^m == x^(n*m)", "^(1/2) == x^(n/2)"),
    ("factorial(3001) == 3001*factorial(3000)", "3001*", "3000*"),
    ("pi/4 == atan(1/2) + atan(1/5) + atan(1/8)", "pi/4", "9*pi/4"),
    ("atan(x) + atan(y) == pi + atan((x + y)/(1 - x*y)); x > 0; y > 0; x*y > 1", "pi +", "-pi +"),
    ("acos(cos(x)) == x; x >= 0; x <= pi", "x >= 0", "x >= -1"),
    ("cos(acos(x)/2) == sqrt((1 + x)/2); Abs(x) <= 1", "== ", "== -"),
    ("exp(atan(sqrt(3))) == exp(pi/3)", "pi/3", "pi/6"),
    ("asinh(-x) == -asinh(x)", "-asinh", "asinh"),
    ("gamma(1/6) == sqrt(3)*gamma(1/3)^2/(2^(1/3)*sqrt(pi))", "2^(1/3)", "2^(2/3)"),
    ("gamma(x)*gamma(1 - x) == pi/sin(pi*x); x != floor(x)", "1 - x", "-x"),
    ("Sum(cos(2*pi*k/n), (k, 1, n)) == 0; n >= 2", "== 0", "== 1"),
    ("Sum((n - k)*cos(k*x), (k, 1, n)) == (sin(n*x/2)^2/sin(x/2)^2 - n)/2; n >= 0; sin(x/2) != 0", "- n)", "+ n)"),
    ("Product(cos(x/2^k), (k, 1, n)) == sin(x)/(2^n*sin(x/2^n)); n >= 0; sin(x/2^n) != 0", "n >= 0", "n >= -1"),
    ("Product(sin(pi*k/(n + 1)), (k, 1, n)) == (n + 1)/2^n; n >= 0", "/2^n", "/2"),
]


def prove(text):
    formula, *given = text.split("; ")
    claim = read_claim(formula, integers=sorted(set(re.findall(r"\b[jkmn]\b", text))), given=given).claim
    return prove_claim(claim).establishes(claim)


@pytest.mark.parametrize(("text", "old", "new"), CLAIMS)
def test_a_claim_is_proved_and_its_twin_is_not(text, old, new):
    assert prove(text)
    assert old in text
    with pytest.raises(Refused):
        prove(text.replace(old, new, 1))


def test_sums_of_cosines_are_zero_exactly_when_mpmath_says_so():
    pick, found = random.Random(1), set()
    for _ in range(40):
        turns = [Fraction(pick.randrange(30), 15) for _ in range(2)]
        turns.append(pick.choice([turns[0] + turns[1], 2 * turns[1] - turns[0]]))
        turns[1:] = pick.choice([turns[1:], [turns[0] + Fraction(2, 3), turns[0] + Fraction(4, 3)]])
        is_zero = abs(sum(mpmath.cospi(float(turn)) for turn in turns)) < 1e-9
        assert equal(sum(cos(pi * turn) for turn in turns), pi - pi, Assumptions.of([]).holds) == is_zero
        found.add(is_zero)
    assert found == {True, False}
