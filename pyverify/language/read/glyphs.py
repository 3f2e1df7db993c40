"""Text pasted from a typeset page, as it would have been typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

RAISED = "\ufdd0"  # comes before a superscript; Unicode keeps this code free for such private marks

_OWN = {"ℝ": " Reals ", "ℓ": "ell", "\N{FRACTION SLASH}": "/", "\N{INVISIBLE TIMES}": "*", "\u2061": " ", "\xad": ""}
_STYLES = ("<font>", "<wide>", "<small>", "<compat>", "<fraction>")
# These say more than the letter inside them: a set, an expectation, an indicator, a degree, a numeral.
_MEANINGFUL = re.compile("DOUBLE-STRUCK (CAPITAL|DIGIT)|ORDINAL|TRADE MARK|ROMAN NUMERAL|PARENTHESIZED|FULL STOP$")


def typed(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The text as typed, with the start and end of what each character comes from: x² is x, RAISED, (, 2 and )."""
    if text.isascii():
        return text, range(len(text)), range(1, len(text) + 1)
    found = list(_characters(text))
    return "".join(each[0] for each in found), [each[1] for each in found], [each[2] for each in found]


def _characters(text: str) -> Iterator[tuple[str, int, int]]:
    for kind, run in groupby(enumerate(text), lambda item: _kind(item[1])):
        glyphs = [(_plain(glyph), at, at + 1) for at, glyph in run]
        if kind in ("<super>", "<sub>"):
            script = "".join(plain for plain, _, _ in glyphs)
            if kind == "<super>":  # A superscript has no sign for a product. In brackets it is a derivative's order.
                script = re.sub(r"(?<=\w)(?=[^\W\d])", "*", script)
                script = "⁽" if script.startswith("(") else f"{RAISED}({script})"
            glyphs = [(script if kind == "<super>" else f"_{{{script}}}", glyphs[0][1], glyphs[-1][2])]
        for plain, start, end in glyphs:
            yield from ((character, start, end) for character in (f"({plain})" if kind == "<fraction>" else plain))


def confusable(text: str) -> tuple[int, str] | None:
    """Where a letter comes in a second typeface, as in 𝐱 and x, and that letter. Italic counts as plain."""
    if text.isascii():
        return None
    faces: dict[str, list[str]] = {}
    for at, glyph in enumerate(text):
        face = re.findall("BOLD|SCRIPT|FRAKTUR|BLACK", unicodedata.name(glyph, "")) if _kind(glyph) == "<font>" else []
        is_alone = not re.search("[A-Za-z]{2}", text[max(at - 1, 0) : at + 2])
        if glyph.isalpha() and is_alone and faces.setdefault(_plain(glyph), face) != face:
            return at, _plain(glyph)
    return None


@cache
def _kind(glyph: str) -> str:
    return "" if _MEANINGFUL.search(unicodedata.name(glyph, "")) else unicodedata.decomposition(glyph).partition(" ")[0]


@cache
def _plain(glyph: str) -> str:
    if glyph in _OWN or _kind(glyph) not in (*_STYLES, "<super>", "<sub>"):
        return _OWN.get(glyph, glyph)
    return unicodedata.normalize("NFKC", glyph).replace("\N{FRACTION SLASH}", "/")
