"""Collects proof scripts as tests. pytest loads this on every run, so it imports the engine only when it meets one."""

import re
from collections.abc import Generator
from pathlib import Path

import pytest

from pyverify.check.discovery import may_hold_proofs

Collectors = list[pytest.Collector]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "proof_files",
        type="args",
        default=["proof_*.py", "*_proof.py"],
        help="glob-style patterns for the proof scripts that pyverify collects",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Collectors, Collectors]:
    collectors = yield
    is_wanted = parent.session.isinitpath(file_path) or any(map(file_path.match, parent.config.getini("proof_files")))
    if not is_wanted or not may_hold_proofs(file_path):
        return collectors
    others = [collector for collector in collectors if type(collector) is not pytest.Module]
    if others != collectors and re.search(rb"\bdef test|\bclass Test", file_path.read_bytes()):
        return collectors  # ordinary tests, which may well make proofs that are meant to fail
    from pyverify.pytest_items import ProofScript

    return [*others, ProofScript.from_parent(parent, path=file_path)]
