"""Every verdict on random text agrees with values that are found without pyverify."""

from collections import Counter
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest
from soundness.drawing import truth_of
from soundness.from_text import admissible_points, judged, trial
from soundness.tables import CONSTANTS, FAMILIES, FUNCTIONS, INFINITE, PROPORTIONS, TRUTHS
from soundness.trees import heads, tree, trees
from soundness.values import CALLS, NoValue, Unsure, outcome

from pyverify.language.records import RECORDS, Family, Function, Law

MOST_CLAIMS = 400  # drawing stops once enough verdicts of each kind were held, most often before 100
ENOUGH = Counter(proved=25, refuted=10, undefined=10, vacuous=2)
ENOUGH.update({f"with {each}": 3 for each in ("series", "Integral", "Limit", "Expect", "infinite hypothesis", "If")})
ENOUGH.update(["with entry", "with list"])


def test_no_verdict_is_wrong():
    totals = Counter()
    for seed in range(MOST_CLAIMS):
        counts, complaint = trial(seed)
        assert not complaint
        totals.update(counts)
        if totals >= ENOUGH:
            return
    pytest.fail(f"too few verdicts were held; missing {ENOUGH - totals}")


def test_every_record_has_a_line():
    known = {
        Function: {*CALLS, *((name, 0) for name in CONSTANTS)},
        Law: heads(*(tree(line.form) for line in INFINITE)),
        Family: {(name, 1) for name in FAMILIES},
    }
    missing = [each for each in RECORDS.values() if (each.called, len(each.parameters)) not in known[type(each)]]
    assert not missing, "add a line to tests/soundness/tables.py"


def test_the_tables_are_true():
    for formula, given in TRUTHS + PROPORTIONS:
        assert judged("proved", None, tree(formula), trees(given), Random(0)) == (True, ""), formula
    for line in FUNCTIONS + INFINITE:
        formula, given = truth_of(line)
        found = {outcome(formula, point) for point in admissible_points(formula, given, Random(0))}
        assert found - {NoValue, Unsure} == {True}, line.form


@pytest.mark.parametrize("status", ["proved", "refuted", "undefined", "vacuous"])
def test_a_verifier_with_one_answer_is_caught(status):
    def verify(*_, **__):
        return SimpleNamespace(status=status, counterexample={})

    assert sum(trial(seed, verify)[0]["wrong"] for seed in range(30)) >= 3


@pytest.mark.parametrize(
    ("formula", "x", "expected"),
    [
        ("sin(pi*x) == 0", 3, True),
        ("tan(pi*x/2) > 0", 1, NoValue),
        ("erf(x) == 1", 13, Unsure),
        ("x == 0 or 1/x > 0", 0, True),
        ("Sum(x^k, (k, 0, oo)) == -1", 2, NoValue),
        ("Sum(x^(2*k), (k, 0, oo)) == 1", 0, Unsure),
        ("Integral(t^x, (t, 0, 1)) == 1/2", 1, True),
        ("Limit((1 + x/k)^k, k, oo) < 2718/1000", 1, False),
    ],
)
def test_the_values_at_an_edge(formula, x, expected):
    assert outcome(tree(formula), {"x": Fraction(x)}) is expected
