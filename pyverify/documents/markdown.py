"""The pieces of a Markdown, Quarto or R Markdown file. Code and comments hold none."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt

from pyverify.documents.pieces import BEGIN, DEFINITION, INLINE, Kind, Piece, Scanner

_BLOCKS = MarkdownIt("commonmark").disable("inline")
_SPECIAL = re.compile(
    rf"""<!--(?P<comment>.*?)(?:-->|\Z)
    |(?P<ticks>`++)(?:(?!\n[ \t]*\n).){{1,2000}}?(?<!`)(?P=ticks)(?!`)|`+
    |<(?P<tag>pre|code|script|style)\b.*?(?:</(?P=tag)>|\Z)
    |(?P<display>{BEGIN}|\$\$|\\\[)
    |(?P<inline>(?!\$\s)(?:{INLINE})(?<!\s\$)(?![\d$]))
    |(?P<definition>{DEFINITION})
    |\{{\{{<\s*include\s+(?P<input>[^<>\n]+?)\s*>\}}\}}
    |\\.""",
    re.VERBOSE | re.DOTALL,
)
_DEFINITION = re.compile(DEFINITION)
_QUOTE = re.compile(r"^\s*>")


def pieces(text: str, file: str) -> Iterator[Piece]:
    scanner = Scanner(_without_code(text), file)
    for match in scanner.matches(_SPECIAL):
        match match.lastgroup:
            case "comment":
                yield from scanner.comment(match.start(), match["comment"].rstrip("-"))
            case "display":
                for piece in scanner.display(match):
                    if not (piece.flaw and match[0] == r"\["):  # which is also how Markdown escapes a bracket
                        yield from _after_its_macros(piece)
            case "inline":
                yield from _after_its_macros(scanner.inline(match))
            case "definition":
                yield from scanner.definition(match)
            case "input":
                yield scanner.piece(Kind.INPUT, match.start(), match["input"].strip("\"'"))


def _after_its_macros(formula: Piece) -> Iterator[Piece]:
    """MathJax takes definitions inside a formula, and keeps them for the rest of the page."""
    scanner, rest = Scanner(formula.text, formula.location.file), formula.text
    for match in scanner.matches(_DEFINITION):
        for piece in scanner.definition(match):
            yield Piece(piece.kind, formula.location, piece.text)
            rest = rest.replace(piece.text, "\n" * piece.text.count("\n"), 1)
    yield replace(formula, text=rest)


def _without_code(text: str) -> str:
    """The same lines, with code blocks emptied and the marks of quotations gone. A `math` block becomes a display."""
    lines = text.split("\n")
    for block in _BLOCKS.parse(text):
        start, end = block.map or (0, 0)
        if block.type == "blockquote_open":
            lines[start:end] = [_QUOTE.sub("", line) for line in lines[start:end]]
        elif block.type == "fence" and block.info.strip() == "math":
            lines[start] = lines[end - 1] = "$$"
        elif block.type in ("fence", "code_block"):
            lines[start:end] = [""] * (end - start)
    return "\n".join(lines)
