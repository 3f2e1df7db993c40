"""Running a proof script, to get at the proofs that it holds."""

import ast
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pyverify.check.discovery import outline, source_of
from pyverify.errors import InputError
from pyverify.language.proof import Proof

BUNDLED = "pyverify.proofs"
Rewrite = Callable[[ast.Module], None]  # changes the syntax of a script in place, as pytest does to its asserts

# The modules of each folder are kept apart, so that two folders may each have a model.py.
_modules: defaultdict[Path, dict[str, ModuleType]] = defaultdict(dict)
_running: list[Path] = []


def is_loading() -> bool:
    """Whether a script is being run at this moment only to get at its proofs."""
    return bool(_running)


def bundled_folder() -> Path:
    return Path(import_module(BUNDLED).__path__[0]).resolve()


def proofs_in(script: Path) -> list[Proof]:
    return proofs_of(script_module(script.resolve()))


def proofs_of(module: ModuleType) -> list[Proof]:
    """The proofs that a script made. Those that it imports belong to their own scripts."""
    proofs: dict[str, Proof] = {}
    for proof in getattr(module, "__proofs__", ()):
        if proofs.setdefault(proof.id, proof) is not proof:
            place = f"{shown_path(proof.script)}:{proof.statement.location.line}"
            raise InputError(f"{place}: there is already a proof called {proof.id}: rename one")
    if not proofs and outline(script := Path(module.__file__ or "")).hides_proof:
        advice = 'move it out of `if __name__ == "__main__"`, which is not run when a script is read'
        raise InputError(f"{shown_path(script)} makes its proof where it cannot be checked: {advice}")
    return list(proofs.values())


def shown_path(file: str | Path) -> str:
    """A path as short as it can be written from the working directory."""
    path = Path(file).resolve()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def script_module(script: Path, rewrite: Rewrite | None = None) -> ModuleType:
    """The script as a module. It is run once, unless something else has already imported it."""
    try:
        if script.is_relative_to(bundled_folder()):
            return import_module(".".join([BUNDLED, *script.relative_to(bundled_folder()).with_suffix("").parts]))
        if module := already_run(script):
            return module
        return _import_in_package(script) if outline(script).has_relative_imports else _execute(script, rewrite)
    except (Exception, SystemExit) as error:
        raise InputError(_one_line(error, script)) from error


def already_run(script: Path) -> ModuleType | None:
    name = _module_name(script)
    for module in (_modules[script.parent].get(name), sys.modules["__main__"], sys.modules.get(name)):
        if Path(getattr(module, "__file__", None) or "").resolve() == script:
            return module
    return None


def remember(script: Path, module: ModuleType) -> None:
    _modules[script.parent].setdefault(_module_name(script), module)


def _module_name(script: Path) -> str:
    return script.name.removesuffix(".py")


def _import_in_package(script: Path) -> ModuleType:
    top = next((folder for folder in script.parents[1:] if not (folder / "__init__.py").exists()), script.parent)
    parts = script.relative_to(top).with_suffix("").parts
    with loading(script), beside(top / parts[0]), redirect_stdout(sys.stderr):
        return import_module(".".join(parts))


def _execute(script: Path, rewrite: Rewrite | None) -> ModuleType:
    tree = ast.parse(source_of(script), script)
    if rewrite:
        rewrite(tree)
    module = ModuleType(name := _module_name(script))
    module.__file__ = str(script)
    with loading(script), beside(script), redirect_stdout(sys.stderr):
        sys.modules.setdefault(name, module)
        try:
            exec(compile(tree, script, "exec", dont_inherit=True), vars(module))
        finally:
            if sys.modules.get(name) is module:
                del sys.modules[name]
    _modules[script.parent][name] = module
    return module


@contextmanager
def loading(script: Path) -> Iterator[None]:
    _running.append(script)
    try:
        yield
    finally:
        _running.pop()


@contextmanager
def beside(script: Path) -> Iterator[None]:
    """Let a script import its neighbours, and leave no trace of them in this interpreter or on disk."""
    folder, known = script.parent, _modules[script.parent]
    before, saved = set(sys.modules), (sys.path, sys.dont_write_bytecode)
    sys.modules.update({name: module for name, module in known.items() if name not in before})
    sys.path, sys.dont_write_bytecode = [str(folder), *sys.path], True
    try:
        yield
    finally:
        sys.path, sys.dont_write_bytecode = saved
        for name in known.keys() - before:
            known[name] = sys.modules.pop(name, known[name])
        for name in sys.modules.keys() - before:
            top, file = name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
            if top not in before and (file == folder / f"{top}.py" or file.is_relative_to(folder / top)):
                known[name] = sys.modules.pop(name)


def _one_line(error: BaseException, script: Path) -> str:
    """An error of a script, at the innermost line that its author wrote."""
    file, line, message = str(script), None, str(error)
    for frame in traceback.extract_tb(error.__traceback__):
        if Path(frame.filename).parent == script.parent:
            file, line = frame.filename, frame.lineno
    if isinstance(error, SyntaxError):
        file, line, message = error.filename or file, error.lineno, error.msg
    elif isinstance(error, SystemExit):
        message = "the script exits while it is being read"
    kind = "" if isinstance(error, InputError | SystemExit) else f"{type(error).__name__}: "
    return f"{shown_path(file)}{f':{line}' if line else ''}: {kind}{' '.join(message.split())}"
