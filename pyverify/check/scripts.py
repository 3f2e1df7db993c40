"""Running a proof script, to get at the proofs that it holds."""

import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pyverify.errors import InputError
from pyverify.language.proof import Proof

BUNDLED = "pyverify.proofs"

# The modules of each folder are kept apart, so that two folders may each have a model.py.
_modules: defaultdict[Path, dict[str, ModuleType]] = defaultdict(dict)
_running: list[Path] = []


def is_loading() -> bool:
    """Whether a script is being run by `proofs_in` at this moment."""
    return bool(_running)


def bundled_folder() -> Path:
    return Path(import_module(BUNDLED).__path__[0]).resolve()


def proofs_in(script: Path) -> list[Proof]:
    """The proofs that a script makes. Those that it imports belong to their own scripts."""
    proofs: dict[str, Proof] = {}
    for proof in getattr(script_module(script.resolve()), "__proofs__", ()):
        if proofs.setdefault(proof.id, proof) is not proof:
            line = proof.statement.location.line
            raise InputError(f"{shown_path(script)}:{line}: there is already a proof called {proof.id}: rename one")
    return list(proofs.values())


def shown_path(file: str | Path) -> str:
    """A path as short as it can be written from the working directory."""
    path = Path(file).resolve()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def script_module(script: Path) -> ModuleType:
    main = sys.modules["__main__"]
    if Path(getattr(main, "__file__", None) or "").resolve() == script:
        return main
    try:
        if script.is_relative_to(bundled_folder()):
            return import_module(".".join([BUNDLED, *script.relative_to(bundled_folder()).with_suffix("").parts]))
        return _execute(script)
    except (Exception, SystemExit) as error:
        raise InputError(_one_line(error, script)) from error


def _execute(script: Path) -> ModuleType:
    known, name = _modules[script.parent], script.name.removesuffix(".py")
    if name not in known:
        module = ModuleType(name)
        module.__file__ = str(script)
        with _as_script(script), redirect_stdout(sys.stderr):
            sys.modules.setdefault(name, module)
            try:
                exec(compile(script.read_bytes(), script, "exec", dont_inherit=True), vars(module))
            finally:
                if sys.modules.get(name) is module:
                    del sys.modules[name]
        known[name] = module
    return known[name]


@contextmanager
def _as_script(script: Path) -> Iterator[None]:
    """Let a script import its neighbours, and leave no trace of them in this interpreter or on disk."""
    folder, known = script.parent, _modules[script.parent]
    before, saved = set(sys.modules), (sys.path, sys.dont_write_bytecode)
    sys.modules.update({name: module for name, module in known.items() if name not in before})
    sys.path, sys.dont_write_bytecode = [str(folder), *sys.path], True
    _running.append(script)
    try:
        yield
    finally:
        _running.pop()
        sys.path, sys.dont_write_bytecode = saved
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
