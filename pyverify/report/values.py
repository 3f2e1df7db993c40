"""The values that the engines write as text, made fit for a reader."""

import re
from contextlib import suppress

from pyverify.errors import InputError
from pyverify.language.read.reader import read_term
from pyverify.language.terms import Term

DIGITS = 8
_RATIONAL = re.compile(r"-?\d+(/\d+)?")


def term_of(text: str) -> Term | None:
    """A closed form, read back. An enclosure, a list or a function has none."""
    with suppress(InputError):
        return None if "+/-" in text else read_term(text)
    return None


def decimals(text: str) -> str:
    """The leading digits of an irrational closed form, from an enclosure; otherwise nothing."""
    if _RATIONAL.fullmatch(text) or (term := term_of(text)) is None or term.free:
        return ""
    from flint import arb  # on demand: most witnesses are rational

    from pyverify.evaluate import OutOfReach, Undefined
    from pyverify.evaluate.balls import glimpse

    with suppress(OutOfReach, Undefined):
        if isinstance(ball := glimpse(term, {}), arb) and not ball.contains(0):
            return ball.str(DIGITS, radius=False)
    return ""


def with_decimals(text: str | None) -> str:
    return f"{text} ≈ {digits}" if text and (digits := decimals(text)) else text or ""
