import subprocess
import sys

import pytest

SCRIPT = """\
from pyverify.language import *

(x,) = reals("x")
proof = Proof("square", Eq((x + 1) ** 2, x**2 + 2 * x + 1))
proof.step("right", Eq(x + x, 2 * x))
proof.step("wrong", Eq(x * x, 2 * x))
proof.erratum("freshman", Eq((x + 1) ** 2, x**2 + 1))
"""


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_each_step_is_a_test_and_a_failure_shows_its_witness_under_xdist(tmp_path):
    (tmp_path / "square_proof.py").write_text(SCRIPT)
    (tmp_path / "unasked.py").write_text(SCRIPT)
    out = run_pytest(tmp_path, "-n", "1")
    assert "square_proof.py:6: step wrong of square is refuted" in out
    assert "--step wrong --at x=" in out
    assert "1 failed, 3 passed" in out


def test_named_scripts_are_collected_and_ordinary_tests_are_left_alone(tmp_path):
    (tmp_path / "named.py").write_text(SCRIPT)
    (tmp_path / "test_own.py").write_text(f"def test_own(): exec({SCRIPT!r}, {{}})\nimport pyverify")
    (tmp_path / "test_top.py").write_text(SCRIPT + "def test_top(): assert proof.steps")
    (tmp_path / "broken.py").write_text(SCRIPT + "undefined_name")
    out = run_pytest(tmp_path, "--collect-only", "named.py", "test_own.py", "test_top.py", "broken.py")
    names = ["named.py::right", "named.py::wrong", "named.py::statement", "named.py::erratum-freshman"]
    assert out.splitlines()[:5] == [*names, "test_own.py::test_own"]
    assert {"test_top.py::wrong", "test_top.py::test_top"} <= set(out.splitlines())
    assert "broken.py:8: NameError" in out


OWN_TESTS = """
with open("runs", "a") as runs:
    runs.write("once")
proof.step("test_own", Eq(x, x))
proof.step("a::b[1]", Eq(x, x))
import pyverify
pyverify.run(__file__)

def test_own():
    import helper
    Proof("meant-to-fail", Eq(x, 1))
    assert helper.ONE + 1 == 3
"""


def test_a_script_gives_its_proofs_and_its_tests_from_one_run_under_ids_that_can_be_rerun(tmp_path):
    (tmp_path / "helper.py").write_text("from pyverify.language import *\nONE = 1")
    (tmp_path / "w_proof.py").write_text(SCRIPT.replace("pyverify.language", "helper") + OWN_TESTS)
    out = run_pytest(tmp_path)
    assert "2 failed, 5 passed" in out
    assert "assert (1 + 1) == 3" in out
    assert (tmp_path / "runs").read_text() == "once"
    again = run_pytest(tmp_path, "--collect-only", "--lf").splitlines()
    assert again[:3] == ["w_proof.py::wrong", "w_proof.py::test_own", ""]
    ids = (f"w_proof.py::{name}" for name in ("wrong", "test_own_", "a:b[1]"))
    assert "3 tests collected" in run_pytest(tmp_path, "--collect-only", *ids)


def test_another_project_is_left_alone(tmp_path):
    foreign = '"""\nimport pyverify\n"""\n# from pyverify.language import Proof\nclass Proof: ...\nProof("\\d")\n1/0'
    for name in ("proof_of_concept.py", "merkle_proof.py"):
        (tmp_path / name).write_text(foreign)
    (tmp_path / "old_proof.py").write_text("print 'Proof'")
    (tmp_path / "lost_proof.py").write_text("from far_away import *\nProof('lost', 1)")
    (tmp_path / "test_it.py").write_text("def test_it(): assert True")
    *_, notice, summary = run_pytest(tmp_path).splitlines()
    assert summary.startswith("1 passed in")
    assert "lost_proof.py': it calls Proof, but far_away" in notice


LATE_FAILURE = """\
from pyverify.language import *

(n,) = integers("n")
proof = Proof("late", n < 29, given=[n >= 0])
"""
PROFILES = """\
from hypothesis import settings

settings.register_profile("shallow", settings.get_profile("default"), max_examples=1)
settings.register_profile("deep", settings.get_profile("default"), max_examples=100)
"""


@pytest.mark.thorough
def test_a_failure_that_a_deep_profile_finds_is_replayed_by_a_shallow_one(tmp_path):
    (tmp_path / "late_proof.py").write_text(LATE_FAILURE)
    (tmp_path / "conftest.py").write_text(PROFILES)
    assert "1 failed" in run_pytest(tmp_path, "--hypothesis-profile", "deep", "--hypothesis-seed", "1")
    (saved,) = (
        path for path in (tmp_path / ".hypothesis").rglob("*") if path.is_file() and b'"n"' in path.read_bytes()
    )
    assert saved.read_text() == '{"n": "29"}'
    assert "--at n=29" in run_pytest(tmp_path, "--hypothesis-profile", "shallow", "--hypothesis-seed", "word")
    assert saved.exists()
