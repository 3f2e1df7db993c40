"""Writing a site into a folder without touching any file that an earlier report did not leave as it is now."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from pyverify.errors import InputError

RECORD = ".pyverify-report"
_HEADING = "The files that pyverify report wrote here, each with its SHA-256."


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse if any of these names is taken by a file that is not ours."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder: give --output a new or empty one")
    ours = _ours(folder)
    for path in (folder / name for name in (*names, RECORD) if name not in ours):
        if path.exists() or path.is_symlink():
            raise InputError(
                f"{path} was not written by a report, or was changed since: move it, or choose a new folder"
            )


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    check_free(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    for name in _ours(folder):
        (folder / name).unlink()
    # The record goes first, so that an interrupted report can be run again.
    (folder / RECORD).write_text("\n".join([_HEADING, *(_entry(name, data) for name, data in files.items()), ""]))
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _entry(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"


def _ours(folder: Path) -> set[str]:
    files = {path.name: path for path in folder.glob("*") if path.is_file() and not path.is_symlink()}
    lines = files[RECORD].read_text(errors="replace").splitlines() if RECORD in files else []
    if lines[:1] != [_HEADING]:
        return set()
    listed = files.keys() & {line.partition("  ")[2] for line in lines}
    return {RECORD, *(name for name in listed if _entry(name, files[name].read_bytes()) in lines)}
