"""A step of a script is never weaker than the same claim, and a list of reasons does what separate lines would."""

import json
from pathlib import Path

import pytest

from pyverify import axioms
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
