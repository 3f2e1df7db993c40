import subprocess
import sys
from fractions import Fraction
from itertools import islice

import pytest

from pyverify import axioms
from pyverify.engines.fuzz import fuzz
from pyverify.language import *
from pyverify.points.compare import failure_at
from pyverify.points.draws import Reach
from pyverify.points.pools import Pool, bare, property_test
from pyverify.proofs.pitman_yor import lemma_3_2, lemma_3_3, theorem_2_1

i, k, n = integers("i k n")
x, y = reals("x y")
(f,) = functions("f")
C, p = sequence("C"), sequence("p", real=True)


@pytest.mark.parametrize(
    "claim",
    [
        lemma_3_2.proof.claim,
        lemma_3_3.proof.claim,
        theorem_2_1.proof.claim,
        axioms.reorder_sum.claim,
        axioms.independence.claim,
        Claim(p[1] <= 1, (k >= 1, p.in_(Tuples(k, Interval(0, oo))), Eq(Sum(p[i], (i, 1, k)), 1))),
    ],
)
def test_a_true_claim_is_tested_and_no_more(claim):
    evidence = fuzz(claim, 0)
    assert evidence.status == "tested" and evidence.counts["points"] >= 3


def test_a_failure_beyond_the_sweep_is_found_and_shrunk():
    claim = Claim(Eq(Min(n, 9) * x, n * x), (n >= 1, 0 < x, x < 1))
    evidence = fuzz(claim, 0)
    assert (evidence.status, evidence.witness.point) == ("refuted", {"n": 10, "x": Fraction(1, 2)})
    assert failure_at(claim, {n: 10, x: Fraction(1, 2)}) == evidence.witness


def test_a_partition_shrinks_to_few_items():
    witness = fuzz(Claim(largest(C) <= 2, (C.in_(Partitions(n)),)), 0).witness
    assert witness.point["C"] == (1, 2, 3)


@pytest.mark.parametrize(
    ("formula", "status"),
    [(Eq(x / x, 1), "undefined"), (x + y > Fraction(1, 20), "refuted"), (y < Fraction(99, 100), "refuted")],
)
def test_the_edges_of_the_hypotheses_are_tried(formula, status):
    claim = Claim(formula, (0 < y, y < 1, x > -y))
    assert status in {fuzz(claim, seed).status for seed in range(4)}


def test_a_function_variable_is_filled_and_shown():
    evidence = fuzz(Claim(Eq(f(x + y), f(x) + f(y))), 0)
    assert (evidence.status, evidence.witness.point.keys()) == ("refuted", {"f", "x", "y"})
    assert str(evidence.witness.point["f"]).startswith("Lambda(")


def test_points_outside_the_hypotheses_do_not_count():
    evidence = fuzz(Claim(Eq(x, x + 1), (x * x < 0,)), 0)
    assert (evidence.status, evidence.counts) == ("undecided", {"points": 0})


def test_a_run_repeats_prints_nothing_and_leaves_no_file(tmp_path):
    script = """
from pyverify.engines.fuzz import fuzz
from pyverify.language.read.reader import read_claim

claim = read_claim("x*n < y + 5 + k", ["n >= 0", "0 <= k <= n"], ["n", "k"]).claim
assert fuzz(claim, 3).witness and fuzz(claim, 3) == fuzz(claim, 3)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr, list(tmp_path.iterdir())) == (0, "", "", [])


@pytest.mark.parametrize("claim", [Claim(Eq(n + n, 2 * n), (n >= 0,)), Claim(Eq(x + x, 2 * x), (0 < x, x < 1))])
def test_a_lone_variable_gives_as_many_points_as_are_asked_for(claim):
    assert fuzz(claim, examples=200).counts["points"] == 200


def test_points_that_repeat_are_counted_once():
    assert fuzz(Claim(n < 3, (n.in_(Range(0, 2)),)), examples=50).counts["points"] == 3


def test_a_fuzzer_that_runs_out_of_time_says_so():
    assert "1 random point, until time ran out" in fuzz(Claim(Eq(x, x)), examples=50, seconds=-1).summary


def test_a_failure_is_replayed_and_a_stale_one_is_passed_over():
    claim = Claim(Eq(f(n) * Min(n, 29), f(n) * n), (n >= 0,))
    found = fuzz(claim, examples=400)
    assert fuzz(claim, examples=1).status == "tested"
    assert fuzz(claim, examples=1, replays=[b"{}", b"\xff", found.replay]).witness == found.witness


def test_limits_without_a_closed_form_are_compared_by_their_terms():
    share = Sum(x * Indicator(Eq(largest(C), 1)), C.in_(Partitions(n)))
    assert "first 8 terms" in fuzz(Claim(Eq(Limit(share, n), Limit(x, n))), examples=2).summary
    assert fuzz(Claim(Eq(Limit(share, n), Limit(x + 1, n))), examples=2).status == "undecided"


@pytest.mark.parametrize("claim", [lemma_3_2.proof.claim, lemma_3_3.proof.claim, theorem_2_1.proof.claim])
def test_hypothesis_can_make_each_point_again(claim):
    """Or it would have no failure to shrink."""
    for draw in islice(Pool(bare(claim), Reach(whole=300, length=4, items=12, entry=8), seed=0), 5):
        seen = []
        property_test(bare(claim), draw.reach, seen.append).hypothesis.fuzz_one_input(draw.randomness)
        assert seen == [draw.point]


def test_shares_that_add_up_to_one_are_drawn_without_z3(monkeypatch):
    monkeypatch.setattr("pyverify.points.draws.Assumptions", None)
    claim = Claim(p[1] <= 1, (p.in_(Tuples(4, Interval(0, oo))), Eq(Sum(p[i], (i, 1, 4)), 1)))
    drawn = [draw.point[p] for draw in islice(Pool(bare(claim), Reach(6, 4, 8, 4), 0), 20)]
    assert len(set(drawn)) == 20
    assert all(sum(shares) == 1 and min(shares) > 0 for shares in drawn)
