"""Proofs in a real Jupyter kernel."""

import sys

import pytest
from jupyter_client.manager import KernelManager

import pyverify
from pyverify.language import Eq, Proof, reals

START = """
import pyverify
from pyverify.language import *
(x,) = reals("x")
proof = Proof("square", Eq((x + 1)**2, x**2 + 2*x + 1))
"""
CHAIN = "line = proof.chain((x + 1)**2)"
FIRST = 'line.step("open", (x + 1)*(x + {}))'
SECOND = 'line.step("gather", x**2 + 2*x + 1)'


@pytest.fixture
def cell(tmp_path, monkeypatch):
    """Runs code, and gives what is displayed, or else the error."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    manager = KernelManager(connection_file=str(tmp_path / "kernel.json"))
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(cwd=tmp_path)
    client = manager.client()
    client.start_channels()

    def run(code):
        shown = {}
        reply = client.execute_interactive(
            code, timeout=60, output_hook=lambda message: shown.update(message["content"].get("data", {}))
        )
        return {**shown, "error": reply["content"].get("evalue")}

    try:
        client.wait_for_ready(timeout=60)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def test_a_proof_is_checked_mended_and_typeset(cell):
    for code in (START, CHAIN, FIRST.format(2), SECOND):
        assert not cell(code)["error"]
    assert cell("pyverify.verify(proof)")["text/plain"] == "<square: refuted>"
    for code in (FIRST.format(1), "\n".join([CHAIN, FIRST.format(1), SECOND]), FIRST.format(2), FIRST.format(1)):
        assert not cell(code)["error"]
    shown = cell("pyverify.run(proof)")["text/markdown"]
    assert shown.startswith("### square: proved") and shown.count("$$") == 2 * 3
    assert "already has a step" in cell(f"{SECOND}\n{SECOND}")["error"]


def test_a_proof_takes_no_hypotheses_from_outside():
    (x,) = reals("x")
    with pytest.raises(pyverify.InputError, match="its own hypotheses"):
        pyverify.verify(Proof("one", Eq(x / x, 1)), given="x > 0")
