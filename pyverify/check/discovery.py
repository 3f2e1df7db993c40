"""Telling proof scripts from other files without running them."""

import re
from collections.abc import Iterator
from pathlib import Path

_SIGNS_OF_A_PROOF = re.compile(rb"\bProof\b|pyverify\.language")


def may_hold_proofs(path: Path) -> bool:
    return path.suffix == ".py" and bool(_SIGNS_OF_A_PROOF.search(path.read_bytes()))


def scripts_under(folder: Path) -> Iterator[Path]:
    """The scripts at any depth, but for those in hidden folders and virtual environments."""
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file() and may_hold_proofs(path):
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from scripts_under(path)
