"""What scripts about any prior or any likelihood ask of the search and the cross-checks."""

import pytest
from mpmath import mp

from pyverify.check.targets import bundled
from pyverify.engines.fuzz import fuzz
from pyverify.evaluate.floats import BITS, DIGITS, extrapolate
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.claims import Claim
from pyverify.search.scripts import prove_claim, prove_step

(p,) = functions("p")
a, x = reals("a x")
j, m, n = integers("j m n")
C = sequence("C")
A_LAW = (a > 0, ForAll(p(m) >= 0, (m, 1, oo)), Eq(Sum(p(m), (m, 1, oo)), 1))
SCALED = Sum(m * p(m) / rf(a * m, 1), (m, 1, oo))
PARTITIONS = C.in_(Partitions(n))
TOTAL = Sum(a + C[1], PARTITIONS)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (Claim(Eq(SCALED, 1 / a), A_LAW), Claim(Eq(SCALED, a), A_LAW)),
        (Claim(TOTAL > 0, (a > 0, n >= 1)), Claim(TOTAL > 0, (a > 0, n <= -1))),
        (Claim(Eq(head_of(append(C, j), n), C), (PARTITIONS,)), Claim(Eq(head_of(prepend(j, C), n), C), (PARTITIONS,))),
    ],
    ids=["a multiple of a stated series", "a positive sum over partitions", "sequences with the same entries"],
)
def test_a_claim_is_proved_and_its_false_twin_is_not(true, false):
    assert prove_claim(true).establishes(true)
    with pytest.raises(Refused):
        prove_claim(false)


def test_a_fact_that_is_relied_on_gives_a_divisor_a_value():
    total = TOTAL.where(n=n + 1)
    proof = Proof("share", Eq(total / total, 1), given=[a > 0, n >= 0])
    proof.rely_on(proof.step("positive", total > 0))
    step = proof.step("share", proof.claim.formula)
    assert prove_step(step).establishes(step.claim)


def test_an_example_that_is_positive_everywhere_is_fuzzed():
    def fuzzed(formula, example):
        return fuzz(
            Proof("any", formula, given=[ForAll(p(x) > 0, x.in_(Reals))], example={"p": example}).statement.claim
        )

    assert fuzzed(p(a) > 0, Lambda(x, 1 + x**2)).status == "tested"
    assert fuzzed(p(a) > 2 * p(0), Lambda(x, 1 + x**2)).status == "refuted"
    assert fuzzed(p(a) > 0, Lambda(x, x)).witness is None


def test_a_limit_far_below_its_first_term_keeps_its_digits():
    with mp.workprec(BITS):
        limit = extrapolate(lambda k: (mp.mpf(k) / (k + 9)) ** k, 1)
        assert abs(limit / mp.exp(-9) - 1) < mp.mpf(10) ** -DIGITS


def test_the_paper_leads_the_bundled_results():
    collections = dict.fromkeys(proof.id.partition("/")[0] for proof in bundled())
    assert list(collections) == ["pitman-yor", "dirichlet", "gibbs", "buffet"]
