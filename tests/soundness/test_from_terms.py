"""Whatever the kernel proves is true by brute force, and so is whatever its rules give when applied at random."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from soundness.from_terms import brute_force, trial
from soundness.random_claims import Draw, i, n, x, z
from soundness.random_derivations import Derivation

from pyverify.language import *


def test_what_is_proved_is_true():
    totals = Counter()
    for seed in range(250):
        counts, complaint = trial(seed)
        assert not complaint
        totals.update(counts)
    assert 0.35 < totals["proved"] / totals["claims"] < 0.75
    assert totals["checked points"] > 15 * totals["proved"]


def test_many_of_the_random_claims_are_false():
    claims = [Draw(Random(seed)).claim() for seed in range(100)]
    assert 25 < sum(brute_force(claim.formula, claim.given, Random(0))[1] is not None for claim in claims) < 65


def test_what_the_rules_give_is_true():
    checked = []
    for seed in range(8):
        for theorem in Derivation(random := Random(seed)).run(12):
            points, failure = brute_force(theorem.formula, theorem.given, random)
            assert failure is None, theorem
            checked.append(points > 0)
    assert sum(checked) > 40


@pytest.mark.parametrize(
    ("formula", "enough", "too_little"),
    [
        (Eq(x / x, 1), x > 0, x >= 0),
        (Eq(gamma(x + 1), x * gamma(x)), x > 0, Ne(x, 0)),
        (Eq(sqrt(x) ** 2, abs(x)), x >= 0, x > -1),
        (gamma(x) > Fraction(886227, 10**6), x >= 2, x >= 1),
        (Eq(Sum(1, (i, 1, n)), n), n >= 0, n >= -1),
        (Eq(rf(x, n + 1), rf(x, n) * (x + n)), n >= 0, n >= -1),
        (Defined(z[1]), length(z) > 0, length(z) >= 0),
    ],
)
def test_brute_force_finds_the_edge(formula, enough, too_little):
    checked, failure = brute_force(formula, [enough], Random(0))
    assert checked > 0
    assert failure is None
    assert brute_force(formula, [too_little], Random(0))[1] is not None
