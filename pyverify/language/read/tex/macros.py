"""An author's own commands: finding their definitions, and writing them out. No TeX is run."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from pyverify.errors import InputError
from pyverify.language.read.tex.tokens import Stream, Token, span, spelling, tokens

MAX_TOKENS = 20_000  # that the macros of one formula may write
MAX_DEFINITION = 2_000  # characters

_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DEFINERS = (*_COMMANDS, r"\def", r"\gdef", r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter")
_DEFINITION = re.compile(rf"({'|'.join(map(re.escape, _DEFINERS))})(?![A-Za-z])|\\.|%.*")
_SIZES = (r"\big", r"\Big", r"\bigg", r"\Bigg")


@dataclass(frozen=True)
class Macro:
    body: str | None  # with #1, #2, ... for the arguments; None if the definition is beyond this reader
    arguments: int = 0
    default: str | None = None  # of the first argument, which is then optional
    is_fence: bool = False  # a star or a size may come before its argument


Macros = Mapping[str, Macro]  # by name, with the backslash


def collect_macros(source: str, known: Macros | None = None) -> dict[str, Macro]:
    """The `known` macros and those that the source defines, the last definition of each. Broken ones are left out."""
    macros, end = dict(known or {}), 0
    for match in _DEFINITION.finditer(source):
        if match[1] and match.start() >= end:
            stream = _Lazy(tokens(source, match.start(), match.start() + MAX_DEFINITION))
            with suppress(InputError):
                _define(stream, macros)
            end = max(end, stream.last.place.end)
    return macros


class _Lazy(Stream):
    """Splits no more of a long source than is looked at."""

    def __init__(self, run: Iterable[Token]) -> None:
        self.source = iter(run)
        super().__init__(islice(self.source, 1))

    def take(self) -> Token:
        token = super().take()
        if not self.rest and (following := next(self.source, None)):
            self.rest.append(following)
        return token


def _define(stream: Stream, macros: dict[str, Macro]) -> None:
    definer = stream.take().text
    stream.skip("*")
    name = spelling(stream.argument())
    if definer in _COMMANDS:
        count, default = spelling(stream.option() or []) or "0", stream.option()
        body = spelling(stream.argument())
        macro = Macro(body, int(count), default if default is None else spelling(default)) if _is_count(count) else None
    elif definer == r"\DeclareMathOperator":
        macro = Macro(rf"\operatorname{{{spelling(stream.argument())}}}")
    elif definer == r"\DeclarePairedDelimiter":
        macro = Macro(rf"\left{spelling(stream.argument())} #1\right{spelling(stream.argument())}", 1, is_fence=True)
    elif definer == r"\let":
        stream.skip("=")
        other = stream.take().text
        macro = macros.get(other, Macro(other))
    else:
        pattern = ""
        while stream and stream.next != "{":
            pattern += stream.take().text
        body, is_plain = spelling(stream.argument()), "#1#2#3#4#5#6#7#8#9".startswith(pattern)
        macro = Macro(body, pattern.count("#")) if is_plain else None
    if definer != r"\providecommand" or name not in macros:
        macros[name] = macro or Macro(None)


def _is_count(text: str) -> bool:
    return len(text) == 1 and text in "0123456789"


def expanded(run: Iterable[Token], known: Macros | None) -> list[Token]:
    """The tokens with every macro written out, at the place of its use. Definitions among them take effect."""
    stream, macros, result, written = Stream(run), dict(known or {}), [], 0
    while stream:
        if stream.next in _DEFINERS:
            _define(stream, macros)
        elif (macro := macros.get((first := stream.take()).text)) is None:
            result.append(first)
        else:
            body = _written_out(first, macro, stream, MAX_TOKENS - written)
            written += len(body) + 1
            # x^\half is x^{\frac12} to its author, as it is to TeX.
            if result and result[-1].text in ("^", "_") and body and body[0].text != "{":
                body = [body[0].as_("{"), *body, body[0].as_("}")]
            stream.put_back(body)
    return result


def _written_out(use: Token, macro: Macro, stream: Stream, room: int) -> list[Token]:
    if macro.body is None:
        use.place.fail(f"the definition of {use.text} is not read: write it with \\newcommand")
    arguments = []
    if macro.is_fence and not stream.skip("*") and stream.peek(1).text in _SIZES:
        stream.option()
    if macro.default is not None:
        arguments.append(list(tokens(macro.default)) if (option := stream.option()) is None else option)
    arguments += [stream.argument() for _ in range(macro.arguments - len(arguments))]
    body, result = Stream(tokens(macro.body)), list[Token]()
    while body and len(result) <= room:
        if (token := body.take()).text == "#" and body.peek().is_digit and 0 < int(body.next) <= len(arguments):
            result += arguments[int(body.take().text) - 1]
        else:
            result.append(token)
    if len(result) >= room:
        use.place.fail(f"{use.text} calls itself, or the macros write more than {MAX_TOKENS:,} tokens")
    place = span(use, stream.last)
    return [replace(token, place=place, is_spaced=token.is_spaced or not at) for at, token in enumerate(result)]
