"""What matters in a document's text, and the syntax that LaTeX and Markdown share."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from pylatexenc.latexwalker import LatexWalker, LatexWalkerError

from pyverify.language.proof import Location

MOST_CHARACTERS = 20_000  # in one display or one definition of a macro
_SENTENCE = 300  # characters, at most

_ENVIRONMENTS = r"(?:equation|align|flalign|alignat|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath)\*?"
BEGIN, END = rf"\\begin\s*\{{{_ENVIRONMENTS}\}}", rf"\\end\s*\{{{_ENVIRONMENTS}\}}"
DEFINITION = (
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|Declare(?:MathOperator|RobustCommand|PairedDelimiter)"
    r"|(?:New|Renew)DocumentCommand|[gex]?def|let)(?![A-Za-z])"
)
INLINE = r"\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n)){1,500}+\$|\\\((?:(?!\\[()]).){1,500}+\\\)"

_DIRECTIVE = re.compile(r"[\s%-]*pyverify\s*[:：](.*)", re.IGNORECASE | re.DOTALL)
_IN_DISPLAY = re.compile(
    rf"(?P<comment>%[^\n]*)|(?P<edge>{BEGIN}|{END}|\$\$|\\[][])|(?P<gap>\n[ \t]*\n)|\\[A-Za-z]+|\\."
)
_DEFINED = re.compile(r"\*?\s*(?:\{[^{}]*\}|\\[A-Za-z@]+|\\.)")
_BEFORE_BODY = re.compile(r"(?:\s|#\d|\[[^\]\n]*\]|%[^\n]*)*+(?=\{)")
_ALIAS = re.compile(r"\s*=?\s*(?:\\[A-Za-z@]+|\\?.)")


class Kind(Enum):
    DISPLAY = auto()
    INLINE = auto()  # a formula in a sentence
    COMMENT = auto()  # one that is addressed to pyverify
    MACRO = auto()  # a definition of one
    INPUT = auto()
    ERROR = auto()


@dataclass(frozen=True)
class Piece:
    kind: Kind
    location: Location
    text: str
    flaw: str = ""  # why a display cannot be read
    introduction: str = ""  # the words before a display


class Scanner:
    """A place in one file's text, which moves on as pieces are taken."""

    def __init__(self, text: str, file: str) -> None:
        self.file, self.position = file, 0
        self.restart(text)

    def restart(self, text: str) -> None:
        """Go on in another text, which is the same up to here."""
        self.text, self._line_ends = text, [match.start() for match in re.finditer("\n", text)]

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        while match := pattern.search(self.text, self.position):
            self.position = match.end()
            yield match

    def piece(self, kind: Kind, start: int, text: str, flaw: str = "") -> Piece:
        return Piece(kind, Location(self.file, bisect(self._line_ends, start - 1) + 1), text, flaw)

    def comment(self, start: int, words: str) -> Iterator[Piece]:
        if directive := _DIRECTIVE.match(words):
            yield self.piece(Kind.COMMENT, start, directive[1].strip())

    def inline(self, match: re.Match[str]) -> Piece:
        return self.piece(Kind.INLINE, match.start(), match[0][1:-1] if match[0][0] == "$" else match[0][2:-2])

    def display(self, opening: re.Match[str]) -> Iterator[Piece]:
        """The display that has just opened. One that is not closed ends where TeX would stop, so the rest is read."""
        start, opener = opening.end(), "".join(opening[0].split())
        closer = {"$$": "$$", r"\[": r"\]"}.get(opener, opener.replace("begin", "end", 1))
        for match in _IN_DISPLAY.finditer(self.text, start, start + MOST_CHARACTERS):
            if match["comment"] and _DIRECTIVE.match(match["comment"]):
                yield self.piece(Kind.ERROR, match.start(), "this comment is inside a display: move it above")
            elif "".join(match[0].split()) == closer:
                self.position = match.end()
                # An environment keeps its name, which says whether a new row goes on with the same formula.
                first, last = (opening.start(), match.end()) if "begin" in opener else (start, match.start())
                before = self.text[max(opening.start() - _SENTENCE, 0) : opening.start()]
                yield replace(self.piece(Kind.DISPLAY, first, self.text[first:last]), introduction=before)
                return
            elif match["edge"] if "begin" in opener else match[0] == opener or self._is_gap(match, start, closer):
                break
        flaw = f"{opener} is not closed by {closer} within its paragraph and {MOST_CHARACTERS:,} characters"
        yield self.piece(Kind.DISPLAY, opening.start(), "", flaw)

    def _is_gap(self, match: re.Match[str], start: int, closer: str) -> bool:
        """Whether it is an empty line, other than at either end of the display."""
        if not match["gap"] or not self.text[start : match.start()].strip():
            return False
        return not self.text[match.end() : match.end() + _SENTENCE].lstrip().startswith(closer)

    def definition(self, command: re.Match[str]) -> Iterator[Piece]:
        """The definition that has just begun. Whatever its body holds is not yet part of the document."""
        if not (name := _DEFINED.match(self.text, self.position)):
            return
        self.position = name.end()
        if command[0] == r"\let" and (alias := _ALIAS.match(self.text, self.position)):
            self.position = alias.end()
        has_two_groups = command[0].endswith(("environment", "Delimiter", "DocumentCommand"))
        for _ in range(0 if command[0] == r"\let" else 1 + has_two_groups):
            if (before := _BEFORE_BODY.match(self.text, self.position)) is None:
                break
            if (length := _group_length(self.text[before.end() : before.end() + MOST_CHARACTERS])) is None:
                yield self.piece(Kind.ERROR, command.start(), "a brace of this definition is never closed")
                return
            self.position = before.end() + length
        yield self.piece(Kind.MACRO, command.start(), self.text[command.start() : self.position])


def _group_length(text: str) -> int | None:
    """The length of the group in braces that the text starts with, if it is closed."""
    walker, position, depth = LatexWalker(text), 0, 0
    try:
        while depth or not position:
            token = walker.get_token(position, environments=False)
            position, depth = token.pos + token.len, depth + {"brace_open": 1, "brace_close": -1}.get(token.tok, 0)
    except LatexWalkerError:
        return None
    return position
