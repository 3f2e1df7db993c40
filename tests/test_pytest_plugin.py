import subprocess
import sys

SCRIPT = """\
from pyverify.language import *

(x,) = reals("x")
proof = Proof("square", Eq((x + 1) ** 2, x**2 + 2 * x + 1))
proof.step("right", Eq(x + x, 2 * x))
proof.step("wrong", Eq(x * x, 2 * x))
proof.erratum("freshman", Eq((x + 1) ** 2, x**2 + 1))
"""


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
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
    (tmp_path / "test_own.py").write_text(SCRIPT + "def test_own(): assert proof.steps")
    (tmp_path / "broken.py").write_text(SCRIPT + "undefined_name")
    out = run_pytest(tmp_path, "--collect-only", "named.py", "test_own.py", "broken.py")
    names = ["named.py::right", "named.py::wrong", "named.py::statement", "named.py::erratum-freshman"]
    assert out.splitlines()[:6] == [*names, "test_own.py::test_own", ""]
    assert "broken.py:8: NameError" in out
