"""LaTeX as a list of tokens, each with its place in the source. pylatexenc does the splitting."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from pyverify.language.read.syntax import Place


@dataclass(frozen=True)
class Token:
    r"""One character, a command such as `\frac`, or `\begin{cases}` whole. The empty text ends a formula."""

    text: str
    place: Place
    is_spaced: bool = False  # white space comes before it
    gap: str = ""  # THIN or WIDE, if a spacing command stood before it

    @property
    def is_letter(self) -> bool:
        return len(self.text) == 1 and self.text.isascii() and self.text.isalpha()

    @property
    def is_digit(self) -> bool:
        return len(self.text) == 1 and self.text in "0123456789"

    def as_(self, text: str) -> "Token":
        return replace(self, text=text)


def tokens(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """Those of a stretch of the text, without its comments."""
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
    from pylatexenc.macrospec import LatexContextDb

    walker, at, last = LatexWalker(text[start:end], LatexContextDb()), 0, 0
    with suppress(LatexWalkerEndOfStream):
        while True:
            found = walker.get_token(at)
            at = found.pos + found.len
            word = walker.s[found.pos : at - len(found.post_space)]
            if found.tok == "comment" or word.isspace():
                continue
            place = Place(text, start + found.pos, start + found.pos + len(word))
            if found.tok.endswith("environment"):
                word = "".join(word.split()).replace("*", "")
            yield Token("\\ " if word[1:].isspace() else word, place, found.pos > last)
            last = place.end - start
    if walker.s[at:].strip():
        Place(text, start + at).fail("a backslash ends the formula: remove it")


def spelling(run: Iterable[Token]) -> str:
    return "".join(" " * token.is_spaced + token.text for token in run).strip()


def span(first: Token, last: Token) -> Place:
    return replace(first.place, end=last.place.end)


class Stream:
    """Tokens that are taken from the front, where others can be put back."""

    def __init__(self, run: Iterable[Token]) -> None:
        self.rest = list(run)[::-1]
        place = self.rest[0].place if self.rest else Place()
        self.last = self.end = Token("", replace(place, start=place.end))

    def __bool__(self) -> bool:
        return bool(self.rest)

    def peek(self, ahead: int = 0) -> Token:
        return self.rest[-1 - ahead] if ahead < len(self.rest) else self.end

    @property
    def next(self) -> str:
        return self.peek().text

    def take(self) -> Token:
        self.last = self.rest.pop() if self.rest else self.end
        return self.last

    def skip(self, *texts: str) -> bool:
        """Take the next token if it is one of these."""
        return self.next in texts and bool(self.take())

    def put_back(self, run: list[Token]) -> None:
        self.rest += reversed(run)

    def until(self, closing: str, opening: Token) -> list[Token]:
        """What comes before the closing token, outside any braces. That token is taken too."""
        run, depth = [], 0
        while depth or self.next != closing:
            depth += (self.next == "{") - (self.next == "}")
            if not self or depth < 0:
                opening.place.fail(f"this {opening.text} is never closed: add {closing}")
            run.append(self.take())
        self.take()
        return run

    def argument(self) -> list[Token]:
        """As TeX takes one: what a pair of braces holds, or else a single token."""
        if self.next in ("", "}"):
            self.peek().place.fail(f"an argument is missing after {self.last.text}")
        first = self.take()
        return self.until("}", first) if first.text == "{" else [first]

    def option(self) -> list[Token] | None:
        return self.until("]", self.last) if self.skip("[") else None


def source_of(run: Iterable[Token]) -> str:
    """Text that splits into the same tokens again."""
    text, is_open = "", False
    for token in run:
        text += " " * (token.is_spaced or (is_open and token.text[:1].isalpha())) + token.text
        is_open = token.text.startswith("\\") and token.text[-1].isalpha()
    return text.lstrip()
