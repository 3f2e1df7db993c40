"""Claims of the textbooks, and the figure that the README gives for those that nothing was tuned on."""

import json
import re
from pathlib import Path

import pytest

from pyverify import verify

HERE = Path(__file__).parent
HELD_OUT, CLASSICAL = (
    [*map(json.loads, (HERE / "data" / f"{name}.jsonl").read_text().splitlines())] for name in ("held_out", "classical")
)
CAUGHT = {"true": set(), "false": {"refuted", "undefined"}, "undefined": {"undefined"}, "vacuous": {"vacuous"}}


def status_of(case):
    """Never a wrong one."""
    status = verify(case["claim"], given=case["given"], integers=case["integers"], timeout=60).status
    is_wrong = (
        status not in CAUGHT[case["truth"]] if status.is_fault else status == "proved" and case["truth"] != "true"
    )
    assert not is_wrong, f"{case['id']} is {status}"
    return status


@pytest.mark.parametrize("case", (HELD_OUT + CLASSICAL)[1::12], ids=lambda case: case["id"])
def test_a_sample_gets_no_wrong_verdict_and_its_faults_are_caught(case):
    assert status_of(case).is_fault == (case["truth"] != "true")


@pytest.mark.thorough
def test_the_counts_in_the_readme_are_lower_bounds():
    readme = " ".join((HERE.parent / "README.md").read_text(encoding="utf-8").split())
    figure = r"Of (\d+) claims that it was not tuned on, it proves (\d+) of the (\d+) true ones and catches all (\d+)"
    total, proved, true, caught = map(int, re.search(figure, readme).groups())
    assert (total, true) == (len(HELD_OUT), sum(case["truth"] == "true" for case in HELD_OUT))
    statuses = list(map(status_of, HELD_OUT))
    assert statuses.count("proved") >= proved
    assert sum(status.is_fault for status in statuses) >= caught


@pytest.mark.thorough
@pytest.mark.parametrize("case", CLASSICAL, ids=lambda case: case["id"])
def test_a_claim_of_the_textbooks_is_proved(case):
    assert status_of(case) == "proved"
