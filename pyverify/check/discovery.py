"""Telling proof scripts from other files without running them, by what they import."""

import ast
import json
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pyverify.errors import InputError

LATEX, MARKDOWN = (".tex", ".ltx"), (".md", ".markdown", ".qmd", ".rmd")
_IMPORTERS = ("import_module", "__import__", "importorskip")  # functions that take a module's name as text
_PROOF_PACKAGES = ("pyverify.language.", "pyverify.proofs.")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_IMPORT_LINE = re.compile(r"^[ \t]*(?:from|import)[ \t]+([\w.]+)", re.MULTILINE)


def is_document(target: str | Path) -> bool:
    return str(target).lower().endswith((*LATEX, *MARKDOWN))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def source_of(path: Path) -> str | bytes:
    """What `compile` takes. It reads the other encodings itself, but not UTF-16, which Windows tools write."""
    data = path.read_bytes()
    encoding = json.detect_encoding(data)
    return data if encoding.startswith("utf-8") else data.decode(encoding)


@dataclass(frozen=True)
class Outline:
    """What the code of a file imports and calls. Comments and strings count for nothing."""

    imports: frozenset[str]  # in full, such as `pyverify.language.Proof` or `..model.alpha`
    calls_proof: bool  # something that is named `Proof`, and is not the file's own
    hides_proof: bool  # it is called, directly or by a function of the file, under `if __name__ == "__main__"`

    @property
    def has_relative_imports(self) -> bool:
        return any(name.startswith(".") for name in self.imports)


def outline(path: Path) -> Outline:
    return _outline(path, (status := path.stat()).st_mtime_ns, status.st_size)


@cache
def _outline(path: Path, *_version: int) -> Outline:
    imports, used, defined, guarded = set(), set(), {}, set()
    for node in ast.walk(tree := _syntax(path)):
        match node:
            case ast.Import(aliases):
                imports |= {alias.name for alias in aliases}
            case ast.ImportFrom(module, aliases, level):
                imports |= {"." * level + ".".join(filter(None, (module, alias.name))) for alias in aliases}
            case ast.Attribute(ast.Name("pyverify"), name):
                used.add(f"pyverify.{name}")
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Constant(str(module)), *_]):
                imports |= {module} if name in _IMPORTERS else set()
            case ast.ClassDef(name) | ast.FunctionDef(name):
                defined[name] = node
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body):
                guarded |= _called(body)
    if "pyverify" in imports:
        imports |= used
    guarded |= _called(defined[name] for name in guarded & defined.keys())
    return Outline(frozenset(imports), "Proof" in _called([tree]) - defined.keys(), "Proof" in guarded)


def _called(trees: Iterable[ast.AST]) -> set[str]:
    calls = (node.func for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {getattr(function, "id", None) or getattr(function, "attr", "") for function in calls}


def _syntax(path: Path) -> ast.AST:
    """The file's syntax or, if it has an error, that of its imports: a broken script is still a script."""
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.parse(source_of(path))
    text = path.read_bytes().decode("ascii", "ignore").replace("\0", "")
    # What it takes from pyverify cannot be told, so that is taken to be the language.
    names = ["pyverify.language" if name == "pyverify" else name for name in _IMPORT_LINE.findall(text)]
    return ast.Import(list(map(ast.alias, names)))


def pyverify_imports(path: Path) -> Iterator[str]:
    """What a file imports from pyverify: itself first, and then through the modules that it imports, at any remove."""
    pending, seen = [path := path.resolve()], {path}
    while pending:
        file = pending.pop()
        own = {name for name in outline(file).imports if name.partition(".")[0] == "pyverify"}
        yield from own
        if file is path or "site-packages" not in file.parts:  # a library's own imports would never end
            for name in outline(file).imports - own:
                pending += (new := set(_files_of(name, file, path.parent)) - seen)
                seen |= new


def _files_of(name: str, importer: Path, folder: Path) -> Iterator[Path]:
    """The source files that an import may run, for a script in this folder."""
    parts = name.lstrip(".").split(".")
    level = len(name) - len(name.lstrip("."))
    for root in importer.parents[level - 1 : level] if level else _roots(parts[0], folder):
        for stem in (root.joinpath(*parts[:end]) for end in range(not level, len(parts) + 1)):
            yield from filter(os.path.isfile, (Path(f"{stem}.py"), stem / "__init__.py"))


def _roots(top: str, folder: Path) -> list[Path]:
    """Where a top-level module may lie: beside the script or above it, or wherever Python would find it."""
    if top in sys.stdlib_module_names:
        return [folder]
    roots = [folder, *folder.parents]
    with suppress(ImportError, ValueError):
        if spec := find_spec(top):
            places = spec.submodule_search_locations or filter(None, [spec.origin])
            roots += [Path(place).parent for place in places]
    return roots


def may_hold_proofs(path: Path) -> bool:
    """Whether a file has the language of proofs at hand. One that only uses `verify` or the oracle has not."""
    return any(f"{name}.".startswith(_PROOF_PACKAGES) or outline(path).calls_proof for name in pyverify_imports(path))


def doubt_about(path: Path) -> str:
    """Why a file that was not seen to import pyverify might be a script all the same, if it might."""
    found = outline(path)
    tops = {name.partition(".")[0] for name in found.imports} - sys.stdlib_module_names - {""}
    lost = sorted(top for top in tops if not any(_files_of(top, path, path.resolve().parent)))
    if not (found.calls_proof and lost):
        return ""
    return f"it calls Proof, but {lost[0]}, which it imports, was not found; if it is a proof script, name it"


def scripts_under(folder: Path, skipped: Callable[[Path, str], None]) -> Iterator[Path]:
    """The scripts at any depth, through links too, but for those in hidden folders and virtual environments."""
    seen, above = {folder.resolve()}, folder.resolve().parents

    def visit(folder: Path) -> Iterator[Path]:
        for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
            if not path.exists():
                if is_python(path):
                    raise InputError(f"{path} is a link that leads nowhere: mend it or remove it")
                if not path.suffix:  # it may have been a folder
                    skipped(path, "it is a link that leads nowhere")
            elif not path.is_dir():
                if is_python(path) and path.is_file():
                    if may_hold_proofs(path):
                        yield path
                    elif doubt := doubt_about(path):
                        skipped(path, doubt)
            elif path.resolve() in above:
                skipped(path, "it is a link to a folder above the one that is checked")
            elif path.resolve() not in seen and not any((path / mark).exists() for mark in _ENVIRONMENT_MARKS):
                seen.add(path.resolve())
                yield from visit(path)

    return visit(folder)
