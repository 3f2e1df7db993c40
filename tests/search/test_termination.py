"""Recursive definitions: that they end is proved without help, and only where they do."""

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim, prove_step

k, n = integers("k n")
(x,) = reals("x")
FROM_ZERO = Definition("from_zero", [n], lambda f: If(Eq(n, 0), 1, 2 * f(n - 1)))
DIVIDING = Definition("dividing", [n], lambda f: If(n <= 0, 1, f(n - 1) / (x + n)))
RISING = Definition("rising", [n], lambda f: If(n <= 0, 1, f(n + 1)))
STANDING = Definition("standing", [n], lambda f: If(n <= 0, 1, f(n) + 1))


@pytest.mark.parametrize(
    ("term", "given"),
    [(stirling1(n, k), ()), (stirling2(n, k), ()), (FROM_ZERO(n), (n >= 0,)), (DIVIDING(n), (x > 0,))],
)
def test_a_recursion_that_ends_has_a_value(term, given):
    claim = Claim(Defined(term), given)
    assert prove_claim(claim).establishes(claim)


@pytest.mark.parametrize("named", [FROM_ZERO, DIVIDING, RISING, STANDING], ids=lambda named: named.name)
def test_one_that_may_not_end_or_may_meet_a_pole_has_none(named):
    with pytest.raises(Refused):
        prove_claim(Claim(Defined(named(n))))


@pytest.mark.parametrize(
    ("text", "given", "too_wide"),
    [
        pytest.param(
            "stirling2(n + 1, k) == k*stirling2(n, k) + stirling2(n, k - 1)",
            "n >= 0, k >= 1",
            "k >= -1",
            marks=pytest.mark.thorough,
        ),
        ("stirling2(n, 1) == 1", "n >= 1", "n >= 0"),
        ("stirling1(n, 1) == (n - 1)!", "n >= 1", "n >= 0"),
        ("stirling1(n, k) == 0", "k > n, n >= 0", "k >= n, n >= 0"),
    ],
)
def test_unfolding_and_induction_need_no_hint(text, given, too_wide):
    claim = read_claim(text, given).claim
    assert prove_claim(claim).establishes(claim)
    with pytest.raises(Refused):
        prove_claim(read_claim(text, too_wide).claim)


def test_stirling_numbers_expand_the_rising_factorial():
    def earlier(low, high):
        return Sum(stirling1(n - 1, k) * x**k, (k, low, high))

    proof = Proof("stirling", Eq(Sum(stirling1(n, k) * x**k, (k, 0, n)), rf(x, n)), given=[n >= 0])
    beyond = proof.induction("beyond", Eq(stirling1(n, k), 0), given=[k > n], over=[n, k], decreasing=n)
    beyond.conclude(by=[definition, beyond.hypothesis])
    every_n = proof.induction("all", proof.claim.formula, over=[n], decreasing=n)
    base = proof.step("base", proof.claim.formula, given=[Eq(n, 0)], by=definition)
    line = proof.chain(proof.claim.sides[0], given=[n >= 1])
    line.step("from-one", Sum(stirling1(n, k) * x**k, (k, 1, n)))
    line.step("unfold", Sum((stirling1(n - 1, k - 1) + (n - 1) * stirling1(n - 1, k)) * x**k, (k, 1, n)), by=definition)
    line.step("split", Sum(stirling1(n - 1, k - 1) * x**k, (k, 1, n)) + (n - 1) * earlier(1, n))
    line.step("shift", x * earlier(0, n - 1) + (n - 1) * earlier(1, n))
    line.step("last", x * earlier(0, n - 1) + (n - 1) * earlier(1, n - 1), by=beyond.at(n=n - 1, k=n))
    line.step("first", (x + n - 1) * earlier(0, n - 1), by=definition)
    line.step("hypothesis", rf(x, n), by=every_n.hypothesis)
    every_n.conclude(by=[base, line])
    proof.conclude(by=every_n)
    assert prove_step(proof.statement).establishes(proof.claim)
