"""Writing to a terminal: users' text made safe for it, and the colours of the statuses."""

import os
import sys
import unicodedata
from contextlib import suppress
from typing import TextIO

import click

from pyverify.errors import InputError
from pyverify.evidence import Status


def printable(text: str) -> str:
    """Text that a terminal shows and does not obey: control characters are written as escapes."""
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") else letter
        for letter in text
    )


def colour(status: Status) -> str:
    return "red" if status.is_fault else {Status.PROVED: "green", Status.EXACT: "cyan"}.get(status, "yellow")


def write(text: str, stream: TextIO | None) -> None:
    """A reader that has had enough, such as `head`, is no error. A full disk is one, but not of pyverify's."""
    if stream is None:
        return
    try:
        encoding = stream.encoding or "utf-8"
        click.echo(text.encode(encoding, "backslashreplace").decode(encoding), stream, nl=False, color=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python tries again as it exits
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write the output: {error.strerror}") from None


def complain(message: str) -> None:
    with suppress(InputError):
        write("".join(f"{printable(line)}\n" for line in message.split("\n")), sys.stderr)
