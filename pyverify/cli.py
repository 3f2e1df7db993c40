"""The program: it runs one of the `commands`, and turns whatever happens into output and an exit code."""

from __future__ import annotations

import gc
import io
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, NoReturn

import click

from pyverify.commands import commands
from pyverify.errors import InputError
from pyverify.report.text import complain, write
from pyverify.stack import with_room

if TYPE_CHECKING:
    from pyverify.check.verdicts import ResultVerdict
    from pyverify.language.proof import Proof

BAD_INPUT, CRASHED, INTERRUPTED = 2, 70, 130
_OBJECTS_BETWEEN_SCANS = 500_000  # by default, a fifth of start-up goes to scanning sympy's objects again and again


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """The program `pyverify`. The process is its own, so it may tune the garbage collector."""
    gc.set_threshold(_OBJECTS_BETWEEN_SCANS)
    code = with_room(_execute, arguments)
    gc.freeze()  # sympy's objects need no last scan on the way out
    sys.exit(code)


def run(script: str | os.PathLike[str] | Proof) -> ResultVerdict | None:
    """Make a proof script runnable: `run(__file__)` checks it, with the options of `check`, and exits.

    `run(proof)` does the same for the script that made the proof. In a notebook, it is `verify(proof)`.
    """
    from pyverify.api import verify
    from pyverify.check.scripts import is_loading
    from pyverify.language.proof import Proof

    if is_loading():
        return None
    if isinstance(script, Proof):
        if not os.path.isfile(script.script) or script.script != getattr(sys.modules["__main__"], "__file__", None):
            return verify(script)
        script = script.script
    if not isinstance(script, str | os.PathLike):
        raise InputError(f"run takes a script's __file__ or a Proof, not {script!r}")
    sys.exit(_execute(["check", os.path.abspath(script), *sys.argv[1:]]))


class _HeldOutput(io.StringIO):
    """A command's output, held until its exit code is known: click and rich both exit with 1 at a closed pipe."""

    is_terminal = False

    def isatty(self) -> bool:
        return self.is_terminal


def _execute(arguments: Sequence[str] | None) -> int:
    """Run a command and give its exit code. Bad input gives a message, never a traceback."""
    output = _HeldOutput()
    output.is_terminal = bool(sys.stdout and sys.stdout.isatty())
    try:
        with redirect_stdout(output):
            code = int(commands.main(arguments, "pyverify", standalone_mode=False) or 0)
        write(output.getvalue(), sys.stdout)
        return code
    except click.exceptions.NoArgsIsHelpError as error:
        code, message = BAD_INPUT, error.format_message()
    except click.ClickException as error:
        code, message = BAD_INPUT, f"error: {' '.join(error.format_message().split())}"
    except InputError as error:
        code, message = BAD_INPUT, f"error: {error}"
    except (click.Abort, KeyboardInterrupt):
        code, message = INTERRUPTED, "interrupted"
    except Exception:  # Python's own exit code, 1, would read as a refutation
        blame = "internal error: this is a bug in pyverify, and says nothing about the claim"
        code, message = CRASHED, traceback.format_exc() + blame
    complain(message)
    return code
