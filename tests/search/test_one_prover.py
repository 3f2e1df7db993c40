"""A step of a script is never weaker than the same claim, and a list of reasons does what separate lines would."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from pyverify import axioms
from pyverify.algebra.rational import RationalFunction
from pyverify.check.targets import resolve
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim, prove_step

DATA = Path(__file__).parents[1] / "data"
ROWS = [
    json.loads(line)
    for name in ("field", "finite", "traps")
    for line in (DATA / f"{name}.jsonl").read_text().splitlines()
]
SAMPLE = [row for row in ROWS if row["truth"] == "true"][::40]
SAMPLE.append({"id": "recursion", "claim": "stirling1(n, k) == 0", "given": ["k > n", "n >= 0"], "integers": []})

j, k, n = integers("j k n")
(x,) = reals("x")
C = sequence("C")


@pytest.mark.parametrize("row", SAMPLE, ids=lambda row: row["id"])
def test_a_step_is_proved_if_its_claim_is_whatever_it_cites(row):
    claim = read_claim(row["claim"], row["given"], row["integers"]).claim
    assert prove_claim(claim).establishes(claim)
    proof = Proof("same", claim.formula, given=claim.given)
    false = proof.step("false", Eq(0, 1))
    for place, by in enumerate([algebra, [definition, axioms.reorder_sum], false]):
        assert prove_step(proof.step(f"step-{place}", claim.formula, by=by)).establishes(claim)


WEIGHT = Definition("weight", [C], x ** largest(C) / (1 + C[1]))
TOTAL = Definition("total", [n], Sum(WEIGHT(C), C.in_(Partitions(n))))
RUNNING = Definition("running", [n], lambda running: If(n <= 0, 0, running(n - 1) + TOTAL(n)))
SEATED = Sum(WEIGHT(append(C, j)), (j, 1, largest(C) + 1), C.in_(Partitions(n - 1)))


@pytest.mark.parametrize(
    ("left", "right", "by"),
    [
        (TOTAL(n), SEATED, [definition, axioms.last_item]),
        (SEATED, TOTAL(n), [axioms.last_item, definition]),
        (2 * TOTAL(n) + 1, 1 + SEATED * 2, [definition, axioms.last_item]),
        (RUNNING(n), RUNNING(n - 1) + SEATED, [definition, axioms.last_item]),
    ],
    ids=["unfold-then-split", "join-then-fold", "inside-arithmetic", "recursion"],
)
def test_reasons_are_used_in_turn(left, right, by):
    proof = Proof("turns", Eq(left, right), given=[n >= 2, x > 0, Defined(RUNNING(n)), Defined(RUNNING(n - 1))])
    step = proof.step("right", Eq(left, right), by=by)
    assert prove_step(step).establishes(step.claim)
    with pytest.raises(Refused):
        prove_step(proof.step("wrong", Eq(left, right + x), by=by))


@pytest.mark.parametrize(
    ("result", "first"),
    [("lemma-3.2", "common-factor"), ("dirichlet/finite-mixture-limit", "in-use")],
    ids=["a-factor-is-divided-out", "the-range-is-cut-first"],
)
def test_two_steps_can_be_made_one(result, first):
    (proof,) = resolve([result])
    one, other = next(pair for chain in proof.chains for pair in pairwise(chain.steps) if pair[0].id == first)
    left, right, by = one.claim.sides[0], other.claim.sides[1], [*one.by, *other.by]
    merged = Proof("merged", Eq(left, right), given=one.claim.given)
    merged.rely_on(*one.standing)
    assert prove_step(merged.step("both", Eq(left, right), by=by)).establishes(merged.claim)


def test_a_value_is_put_in_before_algebra_factors_anything(monkeypatch):
    degrees, factors = [], RationalFunction.factors
    monkeypatch.setattr(
        RationalFunction, "factors", lambda form: degrees.append(form.numerator.total_degree()) or factors(form)
    )
    claim = read_claim("log(x^60 - 1) == log(2^60 - 1)", "x == 2").claim
    assert prove_claim(claim).establishes(claim) and 60 not in degrees


def test_a_case_that_is_barely_impossible_may_still_be_used():
    claim = read_claim("exp(1) >= 2.71828 or log(2.71828 - exp(1)) < 0").claim
    assert prove_claim(claim).establishes(claim)
