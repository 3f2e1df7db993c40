"""From the names that a user types to proofs: ids, their last parts, collections, scripts and folders."""

import os
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pyverify.check.citations import Part, all_parts, cited_first, cited_results
from pyverify.check.discovery import is_document, is_python, scripts_under
from pyverify.check.scripts import bundled_folder, proofs_in, shown_path
from pyverify.errors import InputError
from pyverify.language.proof import Proof


@cache
def bundled() -> tuple[Proof, ...]:
    """Every result that ships with pyverify, collection by collection, each after those that it cites."""
    proofs = [proof for script in sorted(bundled_folder().glob("*/[!_]*.py")) for proof in proofs_in(script)]
    # The longest derivation leads, preceded by its lemmas: among the collections, and within each.
    proofs.sort(key=_length, reverse=True)
    collections = list(map(_collection, cited_first(proofs, cited_results)))
    proofs.sort(key=lambda proof: collections.index(_collection(proof)))
    return tuple(cited_first(proofs, cited_results))


def _collection(proof: Proof) -> str:
    return proof.id.partition("/")[0]


def _length(proof: Proof) -> int:
    return sum(len(each.steps) for each in cited_first([proof], cited_results))


def resolve(targets: Sequence[str]) -> list[Proof]:
    """The proofs that the targets name, each after those that it cites. No target means every bundled result."""
    named = [proof for target in targets for proof in _named(target)] if targets else bundled()
    return [proof for proof in cited_first(named, cited_results) if proof in named]


def resolve_one(targets: Sequence[str], purpose: str) -> Proof:
    proofs = resolve(targets)
    if len(proofs) > 1:
        raise InputError(f"{purpose} needs a single result: choose one of {', '.join(map(target_of, proofs))}")
    return proofs[0]


def part_of(proof: Proof, id: str) -> Part:
    parts = all_parts(proof)
    for part in parts:
        if part.id == id:
            return part
    raise InputError(f"{proof.id} has no step {id}: choose one of {', '.join(part.id for part in parts)}")


def target_of(proof: Proof) -> str:
    """A target that names this proof and no other."""
    script = Path(proof.script).resolve()
    if script.is_relative_to(bundled_folder()) or not script.is_file():
        return proof.id
    path = shown_path(script)
    path = f"./{path}" if path.startswith("-") else path
    return path if len(proofs_in(script)) == 1 else f"{path}::{proof.id}"


def _named(target: str) -> list[Proof]:
    location, _, name = target.partition("::")
    path = os.path.expanduser(location)
    if is_document(path):
        raise InputError(f"{location} is a document: `check` and `report` take it whole, and `report` on its own")
    if not os.path.isfile(path) and not is_python(Path(path)):
        if found := _matching(target, bundled()):
            return found
        if not os.path.isdir(path):
            collections = dict.fromkeys(map(_collection, bundled()))
            choices = ", ".join([*collections, *(proof.id for proof in bundled())])
            raise InputError(f"unknown target {target!r}: give a proof script, a folder or one of {choices}")
    proofs = _on_disk(Path(path))
    if found := _matching(name, proofs) if name else proofs:
        return found
    raise InputError(f"{location} has no result {name}: choose one of {', '.join(proof.id for proof in proofs)}")


def _matching(name: str, proofs: Sequence[Proof]) -> list[Proof]:
    if found := [proof for proof in proofs if proof.id == name or proof.id.startswith(f"{name.rstrip('/')}/")]:
        return found
    found = [proof for proof in proofs if proof.id.endswith(f"/{name}")]
    if len(found) > 1:
        raise InputError(f"{name} is ambiguous: choose {' or '.join(proof.id for proof in found)}")
    return found


def _on_disk(path: Path) -> list[Proof]:
    if not os.path.exists(path):
        raise InputError(f"there is no file {path}")
    try:
        scripts = list(scripts_under(path, _say_skipped)) if path.is_dir() else [path]
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    proofs = [proof for script in scripts for proof in proofs_in(script)]
    if not proofs:
        raise InputError(f'{path} holds no proof: a script makes one with Proof("id", claim=Eq(lhs, rhs))')
    return proofs


def _say_skipped(path: Path, reason: str) -> None:
    print(f"warning: skipped {str(path)!r}: {reason}", file=sys.stderr)
