import html
import json
from fractions import Fraction

import pytest

from pyverify.check.options import Options
from pyverify.check.verdicts import ResultVerdict, Run, StepVerdict, Verdict
from pyverify.evidence import Evidence, Status, Witness
from pyverify.language import *
from pyverify.report import documents, lines, terminal, wording

(n,) = integers("n")
SWEPT = Evidence("sweep", Status.EXACT, "swept", {"size": 7, "cases": 8}, reach="for n ≤ 7")
SAMPLED = Evidence("fuzz", Status.TESTED, "sampled", {"points": 4}, reach="at 4 points")


@pytest.fixture
def proof():
    proof = Proof("p", Eq(n, n), given=[n >= 0])
    proof.script = ""
    proof.step("hard", Eq(n, n))
    return proof


def run_of(proof, *verdicts):
    steps = tuple(map(StepVerdict, (*proof.steps, proof.statement), verdicts))
    return Run((ResultVerdict(proof, steps, (), (), verdicts[0].status, Status.PROVED),))


def test_the_reach_and_the_trace_are_shown_and_a_resting_step_gets_one_line(proof, capsys):
    hard = Verdict(proof.claim, Status.EXACT, (SAMPLED, SWEPT), stopped="left to show: this\ntry: that")
    run = run_of(proof, hard, Verdict(proof.claim, Status.EXACT, (SWEPT,), stopped="no", rests_on=("hard",)))
    terminal.show_run(run, Options())
    out, headline = capsys.readouterr().out, "exact for n ≤ 7; not proved"
    assert out.startswith(f"p  {headline}\n")
    assert "  no proof    left to show: this\n              try: that\n" in out
    assert f"the statement of p is {headline}, as it rests on hard\n\n" in out
    assert headline in lines.claim_lines(hard)
    assert f"**{headline}**" in html.unescape(hard._repr_markdown_())
    first, last = json.loads(documents.run_document(run))["results"][0]["steps"]
    assert (first["reach"], first["stopped"], last["rests_on"]) == ("for n ≤ 7", hard.stopped, ["hard"])


@pytest.mark.parametrize(("evidence", "said"), [((), []), ((SAMPLED,), ["sampled."]), ((SWEPT,), ["exactly."])])
def test_the_footer_says_only_what_was_checked(proof, capsys, evidence, said):
    terminal.show_run(run_of(proof, *[Verdict(proof.claim, Status.PROVED, evidence)] * 2), Options())
    assert [word for word in capsys.readouterr().out.split() if word in ("sampled.", "exactly.")] == said


@pytest.mark.parametrize(("value", "ending"), [(3, "--at n=3"), (10**2000, "statement --seed 5")], ids=["at", "seed"])
def test_a_command_has_only_a_point_that_at_can_read(proof, value, ending):
    verdict = Verdict(proof.claim, Status.REFUTED, witness=Witness({"n": Fraction(value)}))
    assert wording.command(proof, proof.statement, verdict, Options(seed=5)).endswith(ending)


def test_a_crash_is_called_a_bug(proof, capsys):
    crash = Evidence("fuzz", Status.UNDECIDED, "crashed with KeyError()", {"failures": 1})
    verdict = Verdict(proof.claim, Status.PROVED, (crash,), internal_error="the fuzz engine crashed with KeyError()")
    terminal.show_run(run_of(proof, verdict, verdict), Options(), verbose=False)
    out = " ".join(capsys.readouterr().out.split())
    assert "internal error: the fuzz engine crashed on p (hard)" in out
    assert "This is a bug in pyverify, and says nothing about the mathematics: the fuzz engine crashed with Key" in out


def test_the_headline_agrees_with_the_points_listed(proof):
    hunted = Evidence("hunt", Status.TESTED, "31 points", {"points": 31}, reach="at 31 points")
    assert Verdict(proof.claim, Status.TESTED, (SAMPLED,)).reach == "at 4 points"
    assert Verdict(proof.claim, Status.TESTED, (SAMPLED, hunted)).reach == "at 31 points or more"


@pytest.mark.parametrize(
    ("side", "more"), [("erf(1)", " ≈ 0.84270079"), ("-1/3", ""), ("[0.5 +/- 0.01]", ""), ("(1, 2)", ""), ("x + 1", "")]
)
def test_an_irrational_side_has_its_decimals(proof, side, more):
    verdict = Verdict(proof.claim, Status.REFUTED, witness=Witness({"n": Fraction(1)}, side, "0"))
    assert dict(wording.witness_rows(verdict))["left side"] == side + more
