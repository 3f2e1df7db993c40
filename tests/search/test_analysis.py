"""Series, integrals and limits with no hints. The claims are model-labelled, and were checked numerically."""

import json
import re
from pathlib import Path

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

DATA = Path(__file__).parents[1] / "data"
ROWS = [
    row
    for name in ("analysis", "field", "traps")
    for row in map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines())
    if re.search(r"\b(oo|Integral|Expect)\b", row["claim"])
]
TRUE = [row for row in ROWS if row["truth"] == "true"]

# True, but they need what the search lacks.
OUT_OF_REACH = {
    "py-power-sum-by-products": "a term ratio of symbolic degree",
    "stable-compensated": "cancellation to the second order",
}


def marks(place, row):
    """A quarter of the true claims are run, and the others with --thorough. One out of reach must be refused."""
    if row["id"] in OUT_OF_REACH:
        return pytest.mark.xfail(reason=f"it needs {OUT_OF_REACH[row['id']]}", raises=Refused, strict=True)
    return pytest.mark.thorough if place % 4 else ()


CHOSEN = [pytest.param(row, marks=marks(place, row)) for place, row in enumerate(TRUE)]


def prove(text, given=(), integers=()):
    return prove_claim(read_claim(text, given=given, integers=integers).claim)


@pytest.mark.parametrize("row", CHOSEN, ids=lambda row: row["id"])
def test_true_claims_are_proved(row):
    claim = read_claim(row["claim"], row["given"], row["integers"]).claim
    assert prove_claim(claim).establishes(claim)


@pytest.mark.parametrize("row", [row for row in ROWS if row["truth"] != "true"], ids=lambda row: row["id"])
def test_false_and_undefined_claims_are_not(row):
    with pytest.raises(Refused):
        prove(row["claim"], row["given"], row["integers"])


@pytest.mark.parametrize("row", [row for row in TRUE[::9] if "==" in row["claim"]], ids=lambda row: row["id"])
def test_a_value_that_is_slightly_off_is_not_proved(row):
    with pytest.raises(Refused):
        prove(row["claim"] + " + 1/10**30", row["given"], row["integers"])


@pytest.mark.parametrize(
    ("text", "given", "axioms", "certificates"),
    [
        ("Sum(rf(x,b)/rf(x+q,b), (b,1,oo)) == x/(q-1)", ["x > -1", "q > 1"], set(), {"antidifference"}),
        ("Sum(x^b, (b,1,oo)) == x/(1-x)", ["-1 < x < 1"], set(), {"antidifference"}),
        ("Sum(1/k - 1/(k+a), (k,1,oo)) == harmonic(a)", ["a > 0"], set(), {"antidifference"}),
        ("Sum(x^k/k!, (k,0,oo)) == exp(x)", [], {"exponential-series"}, set()),
        ("Integral(1/x, (x,1,2)) == log(2)", [], set(), {"antiderivative"}),
        ("Integral(exp(-x^3), (x,0,oo)) == gamma(4/3)", [], {"gamma-integral"}, {"x becomes"}),
    ],
)
def test_what_a_proof_rests_on(text, given, axioms, certificates):
    theorem = prove(text, given)
    assert {axiom.id for axiom in theorem.axioms} == axioms
    assert {name for name, _ in theorem.certificates} == certificates


def test_a_series_that_vanishes_at_an_edge_is_refused():
    series = "Sum(g*rf(1-g,k-1)/k!, (k,1,oo))"
    with pytest.raises(Refused):
        prove(f"{series} == 1", ["g <= 1", "g >= 0", f"{series} == {series}"])
