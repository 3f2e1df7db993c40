"""The commands, run as a user types them."""

import json
import os
import shlex
import subprocess
import sys

import pytest
import sympy

from pyverify.check import targets
from pyverify.cli import main

ODD = """\
from pyverify import run
from pyverify.language import *

k, n = integers("k n")
odd = Sum(2 * k - 1, (k, 1, n))
print("a script may print")
proof = Proof("odd", claim=Eq(odd, n**2), given=[n >= 0], title="[bold]Odd[/] \\x1b[2J numbers")
line = proof.chain(odd)
line.step("split", 2 * Sum(k, (k, 1, n)) - n)
line.step("gauss", n * (n + 1) - n)
line.step("tidy", n**2)
run(__file__)
"""


@pytest.fixture
def pyverify(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "odd.py").write_text(ODD)
    (tmp_path / "my slip.py").write_text(ODD.replace("(n + 1)", "(n - 1)"))

    def command(line):
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        return ended.value.code, *capsys.readouterr()

    return command


def test_a_true_script_passes_and_its_text_stays_text(pyverify):
    code, out, _ = pyverify("check odd.py")
    assert code == 0
    assert "odd  proved  [bold]Odd[/] \\x1b[2J numbers" in out
    assert "4 steps: 4 proved" in out


def test_json_stands_alone_and_does_not_depend_on_the_jobs(pyverify):
    def steps(jobs):
        code, out, _ = pyverify(f"check 'my slip.py' --json --jobs {jobs}")
        document = json.loads(out)
        assert (code, document["format"], document["results"][0]["status"]) == (1, 1, "refuted")
        return [{**step, "seconds": 0} for step in document["results"][0]["steps"]]

    assert (alone := steps(1)) == steps(3)
    assert [(step["id"], step["status"], step["counterexample"]) for step in alone[:2]] == [
        ("split", "proved", None),
        ("gauss", "refuted", {"n": "1"}),
    ]


def test_a_failure_has_its_place_and_a_command_that_repeats_it(pyverify):
    _, out, _ = pyverify("check 'my slip.py'")
    assert "my slip.py:10: step gauss of odd is refuted" in out
    code, again, _ = pyverify(out.split("reproduce   pyverify ")[1].splitlines()[0])
    assert code == 1
    assert again.splitlines() == ["refuted: odd (gauss) at n = 1", "  left side   1", "  right side  -1"]


def test_with_no_target_a_result_gets_one_line_and_a_failure_all_of_its_own(pyverify, monkeypatch):
    proofs = targets.resolve(["my slip.py"])
    monkeypatch.setattr(targets, "bundled", lambda: proofs)
    code, out, _ = pyverify("check --jobs 1")
    assert code == 1
    assert out.startswith("odd  refuted: the proof fails at steps gauss, tidy  [bold]Odd")
    assert "step gauss of odd is refuted" in out
    assert "4 steps: " in out
    assert "split" not in out
    assert "split" in pyverify("check --jobs 1 --verbose")[1]


def test_a_script_runs_by_itself_once(pyverify):
    done = subprocess.run(
        [sys.executable, "my slip.py", "--step", "gauss", "--at", "n=2"], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert (done.stdout + done.stderr).count("a script may print") == 1
    assert "refuted: odd (gauss) at n = 2" in done.stdout


def test_at_leaves_parameters_symbolic(pyverify):
    code, out, _ = pyverify("check lemma-3.2 --at sizes=3,1,2 --json")
    (result,) = json.loads(out)["results"]
    d = sympy.Symbol("d")
    assert code == 0
    for side in ("lhs", "rhs"):
        assert sympy.cancel(sympy.sympify(result[side]) * (1 - d) * (2 - d) * (3 - d)) == 1


def test_at_uses_the_hypotheses_and_finds_a_witness_among_the_rest(pyverify):
    code, out, _ = pyverify("check theorem-2.1 --at sizes=2,1 --at α=0 --json")
    assert (code, sympy.sympify(json.loads(out)["results"][0]["lhs"]).subs("d", sympy.Rational(1, 2)) * 8) == (0, 1)
    code, out, _ = pyverify("check theorem-2.1 --step alpha-zero --at sizes=2 --json")
    assert (code, json.loads(out)["results"][0]["counterexample"]["alpha"]) == (1, "0")


def test_errata_show_a_witness_the_repair_and_the_source(pyverify):
    code, out, _ = pyverify("errata theorem-2.1")
    assert code == 0
    for words in ("prefactor  refuted", "alpha-zero  undefined", "alpha = 0", "It is (α + 1)_(n−1).", "results stand"):
        assert words in " ".join(out.split(" \n")).replace("\n", " ")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("'-harmonic(2) - x == -(x + 3/2)'", 0, "proved"),
        ("'Sum(k, (k, 1, n)) == n*(n+1)/2' --given '-1 < n'", 0, "n is a whole number"),
        ("'(x + 1)^2 = x^2 + 1'", 1, "right side"),
        ("'alpha/alpha == 1'", 1, "holds except where alpha = 0"),
        ("'x == 1' --given 'x > 1' --given 'x < 0'", 1, "vacuous"),
        ("'zeta(3) == Sum(1/k**3, (k, 1, oo))' --timeout 0.000001", 3, "time limit"),
        ("'x == x' --timeout 0.000001 --require undecided", 0, "undecided"),
        ("'x**2 == x' --at x=1", 0, "exact"),
        ("'x**2 == x' --json", 1, '"status": "refuted"'),
    ],
)
def test_claims(pyverify, arguments, code, words):
    outcome = pyverify(f"claim {arguments}")
    assert outcome[0] == code
    assert words in outcome[1]


def test_explain_gives_each_step_its_value(pyverify):
    code, out, _ = pyverify("explain lemma-3.2 --at sizes=3,1,2 --at d=1/2")
    assert code == 0
    for words in (
        "in an urn",
        "a_i(σ) = Σ",
        "── The paper's argument ──",
        "8/15 on both sides",
        "at sigma = (2,3,1)",
        "exclude this example",
    ):
        assert words in out
    code, out, _ = pyverify("explain 'my slip.py'")
    assert code == 1
    assert "THE STEP FAILS: 9 on the left, 3 on the right" in out


def test_listings(pyverify):
    assert "pitman-yor/lemma-3.2" in pyverify("list")[1]
    trusted, derived = pyverify("axioms")[1].split("Lemmas, ")
    assert "euler-integral" in trusted and "order-and-gaps" in derived and "order-and-gaps" not in trusted


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check lemma-9", "pitman-yor/lemma-3.2"),
        ("check missing.py", "no file missing.py"),
        ("check lemma-3.2 --at d=2", "d < 1"),
        ("check lemma-3.2 --at sizes=0", "sizes=0"),
        ("check lemma-3.2 --at d=1/2", "--at sizes="),
        ("check lemma-3.2 --at sizes", "NAME=VALUE"),
        (f"check lemma-3.2 --at sizes={','.join(map(str, range(1, 41)))}", "smaller"),
        ("check pitman-yor --at d=1/2", "a single result"),
        ("check lemma-3.2 --step nope", "same-items"),
        ("check lemma-3.2 --size 60", "size 60"),
        ("check --require best", "'exact'"),
        ("check --timeout nan", "timeout"),
        ("check --jobs 0", "--jobs"),
        ("explain lemma-3.2 --at q=1", "sizes"),
        ("claim x == x", "quotes"),
        ("claim x==x --integr n", "--integer"),
        ("chek", "check"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(pyverify, line, words):
    code, out, err = pyverify(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_help_and_the_plugin_do_not_import_the_engine():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "pyverify", "-h"], capture_output=True, text=True)
    assert "explain" in done.stdout
    assert "sympy" not in done.stderr
    program = "import sys, pyverify.pytest_plugin; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(("claim", "code"), [("1 = 1", 0), ("1 = 2", 1)])
def test_a_closed_pipe_leaves_the_exit_code_to_the_verdict(claim, code):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([sys.executable, "-m", "pyverify", "claim", claim], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (code, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_named():
    with open("/dev/full", "w") as full:
        ended = subprocess.run([sys.executable, "-m", "pyverify", "--help"], stdout=full, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (2, b"error: cannot write the output: No space left on device\n")
