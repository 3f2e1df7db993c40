"""Users' text made safe for a terminal, and the colours of the statuses."""

import unicodedata

from pyverify.evidence import Status


def printable(text: str) -> str:
    """Text that a terminal shows and does not obey: control characters are written as escapes."""
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") else letter
        for letter in text
    )


def colour(status: Status) -> str:
    return "red" if status.is_fault else {Status.PROVED: "green", Status.EXACT: "cyan"}.get(status, "yellow")
