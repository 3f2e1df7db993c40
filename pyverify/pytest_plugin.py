"""Collects proof scripts as tests. pytest loads this on every run, so it imports the engine only when it meets one."""

from collections.abc import Generator
from pathlib import Path

import pytest

from pyverify.check.discovery import doubt_about, is_document, is_python, pyverify_imports

Collectors = list[pytest.Collector]

_SKIPPED = pytest.StashKey[dict[Path, str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "proof_files",
        type="args",
        default=["proof_*.py", "*_proof.py"],
        help="glob-style patterns for the proof scripts and documents that pyverify collects",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Collectors, Collectors]:
    collectors = yield
    if is_document(file_path) and _is_claimed_document(file_path, parent.session):
        from pyverify.pytest_documents import DocumentFile

        return [*collectors, DocumentFile.from_parent(parent, path=file_path)]
    if not _is_script(file_path, parent.session):
        return collectors
    from pyverify.pytest_items import ProofScript

    others = [collector for collector in collectors if type(collector) is not pytest.Module]
    return [*others, ProofScript.from_parent(parent, path=file_path)]


def _is_claimed_document(path: Path, session: pytest.Session) -> bool:
    """A chapter may rest on the main file's macros, so a document is collected only if it is named or listed."""
    return session.isinitpath(path) or any(map(path.match, session.config.getini("proof_files")))


def _is_script(path: Path, session: pytest.Session) -> bool:
    is_named, spellings = session.isinitpath(path), (path, path.with_name(path.name.lower()))
    is_matched = any(each.match(pattern) for each in spellings for pattern in session.config.getini("proof_files"))
    if not is_python(path) or not (is_named or is_matched):
        return False
    try:
        if any(pyverify_imports(path)):
            return True
        doubt = doubt_about(path)
    except OSError as error:
        doubt = f"cannot read {error.filename!r}: {error.strerror}"
    if doubt and not is_named:  # pytest runs a named file itself, and its proofs are then found
        session.config.stash.setdefault(_SKIPPED, {})[path] = doubt
    return False


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str) -> list[pytest.Item] | None:
    """A module keeps the proofs that its top level made under this name. Those that its tests make are their own."""
    if name != "__proofs__" or not isinstance(collector, pytest.Module):
        return None
    from pyverify.pytest_items import proof_items

    return list(proof_items(collector))


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
    for path, doubt in config.stash.get(_SKIPPED, {}).items():
        terminalreporter.line(f"pyverify skipped {str(path)!r}: {doubt}", yellow=True)
