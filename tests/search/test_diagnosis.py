"""What the search says when it stops."""

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim, prove_step

k, n = integers("k n")
x, y = reals("x y")
(f,) = functions("f")
# No tactic will ever know these: nothing is said of f.
HAS_VALUES = ForAll(Defined(f(k)), (k, 0, oo))
SERIES = Sum(f(k), (k, 0, oo))


def stopped(prove, goal):
    with pytest.raises(Refused) as refusal:
        prove(goal)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("formula", "given", "start"),
    [
        (Eq(Sum(k, (k, 1, n)) + f(0), f(1) + f(0)), [n >= 0], "left to show: n (n + 1)/2 = f(1);"),
        (
            Eq(If(n > 0, f(n), f(1)) * exp(x), f(n) * exp(x)),
            [n >= 0],
            "left to show where n = 0: f(1) exp(x) = f(0) exp(x);",
        ),
        ((f(0) <= f(0) + 1) & (f(0) < f(1)), [], "left to show: f(0) < f(1);"),
        (Eq(x * SERIES + 0, SERIES * x), [], "could not show that the series Σ_{k=0..∞} f(k) converges."),
        (Eq(SERIES, 1), [], "left to show: Σ_{k=0..∞} f(k) = 1; no closed form was found for the series."),
        (Eq(f(0) / f(0), 1), [], "could not show that f(0)/f(0) has a value: it needs f(0) ≠ 0."),
        (Eq(gamma(f(0)) * 0, 0), [], "could not show that Γ(f(0)) has a value: it needs f(0) ∉ {0, −1, −2, …}."),
        (Eq(read_claim("erfc(x) == 0").claim.sides[0], f(0)), [], "left to show: erfc(x) = f(0);"),
    ],
)
def test_it_names_what_is_left_and_what_to_try(formula, given, start):
    message = stopped(prove_claim, Claim(formula, (HAS_VALUES, *given)))
    assert message.startswith(start)
    assert ". Try " in message


def test_a_guess_that_failed_is_not_said_to_be_needed():
    """The sums are compared term by term, but f(k) = f(k)² need not hold for them to be equal."""
    message = stopped(prove_claim, Claim(Eq(Sum(f(k), (k, 0, n)), Sum(f(k) ** 2, (k, 0, n))), (HAS_VALUES, n >= 1)))
    assert message.startswith("left to show: Σ_{k=0..n} f(k) = Σ_{k=0..n} f(k)²;")


def test_a_cited_fact_that_was_not_used_is_named():
    proof = Proof("cited", Eq(f(x), 1), given=[Defined(f(x))])
    root = proof.step("root", Eq(abs(y), y), given=[y >= 0])
    unmatched = proof.step("unmatched", Eq(f(x), 1), by=root)
    unmet = proof.step("unmet", Eq(abs(f(x)), f(x)), by=root)
    assert "“cited (root)” was not matched" in stopped(prove_step, unmatched)
    assert "“cited (root)” applies only if f(x) ≥ 0" in stopped(prove_step, unmet)
    assert stopped(prove_step, proof.step("later", Eq(f(x), 2), by=unmatched)).startswith("it rests on cited (unm")
