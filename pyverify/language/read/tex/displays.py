"""A display, split into chains: members that are joined by relations, as in a = b = c <= d."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pyverify.errors import InputError
from pyverify.language.read.syntax import Place
from pyverify.language.read.tex.layout import (
    BREAK,
    OPENING,
    OPERATORS,
    OTHER_RELATIONS,
    RELATIONS,
    TEXT,
    THIN,
    WIDE,
    annotated,
    commands,
    plain,
)
from pyverify.language.read.tex.macros import Macros, expanded
from pyverify.language.read.tex.tokens import Stream, Token, span, spelling, tokens

MAX_DISPLAY = 20_000  # characters

_ALL_RELATIONS = (*RELATIONS, *OTHER_RELATIONS)
_GAPS = (THIN, WIDE, "&")
_ENDS = (",", ";", ".", ":", *commands("Rightarrow Leftrightarrow Longrightarrow Longleftrightarrow Leftarrow implies"))
_ENDS += commands("iff forall therefore because square blacksquare Box qed land lor wedge vee")
_CONNECTIVES = "and or if for where with when since so hence thus then by as otherwise"
_BRACKETS = {opening: closing for opening, closing in OPENING.items() if closing != r"\rvert"}


@dataclass(frozen=True)
class Member:
    text: str  # as the source has it, with any `&`, line breaks and labels inside
    offset: int


@dataclass(frozen=True)
class Relation:
    r"""`sign` is one spelling for each relation: `=`, `<`, `\le`, `>`, `\ge`, `\ne`, `\in`, `:=`, `\approx`, ..."""

    sign: str
    offset: int
    note: str = ""  # what \overset put on it


@dataclass
class Chain:
    """`relations[i]` stands between `members[i]` and `members[i + 1]`. A member that the display lacks is empty."""

    members: list[Member] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    lead: str = ""  # the words and signs before it on its line, such as \Rightarrow or \text{for}
    is_aside: bool = False  # it follows another chain on its line, as a condition does

    def links(self) -> Iterator[tuple[Member, Relation, Member]]:
        return zip(self.members, self.relations, self.members[1:], strict=False)


def chains(display: str, macros: Macros | None = None) -> list[Chain]:
    """The chains of a display, given with or without its environment. Offsets count from the start of `display`."""
    if len(display) > MAX_DISPLAY:
        raise InputError(f"the display has {len(display):,} characters; the limit is {MAX_DISPLAY:,}")
    written = expanded(tokens(display), macros)
    found: list[Chain] = []
    for run, lead, is_aside in _statements(_units(plain(written)), is_one=r"\begin{multline}" in spelling(written)):
        chain, member = Chain(lead=lead, is_aside=is_aside), list[Token]()
        for token, note in run:
            if token.text in _ALL_RELATIONS:
                if member and member[-1].place == token.place:
                    token.place.fail("a macro holds a relation and more: write the relation outside it")
                if member or not chain.relations:  # A relation may be repeated after a line break.
                    chain.members.append(_member(member, token.place))
                    chain.relations.append(Relation(token.text, token.place.start, note))
                member = []
            elif token.text not in (*_GAPS, BREAK):
                member.append(token)
        chain.members.append(_member(member, run[-1][0].place))
        found.append(chain)
    return found


def _member(run: list[Token], beside: Place) -> Member:
    place = span(run[0], run[-1]) if run else replace(beside, end=beside.start)
    return Member(place.text[place.start : place.end], place.start)


Unit = tuple[Token, str]  # a token with its note, or a whole group, bracket or remark as one token


def _units(run: list[Token]) -> list[Unit]:
    stream, units, depth = Stream(run), list[Unit](), 0
    while stream:
        token, note = annotated(stream)
        if token.text == "}" or token.text.startswith(r"\end{"):
            token.place.fail(f"this {token.text} closes nothing: remove it, or add what opens it")
        if token.text == TEXT:
            words = spelling(stream.argument())
            is_name = words.isalnum() and words not in _CONNECTIVES.split()
            is_name &= not units or units[-1][0].text not in (WIDE, "&") or stream.next not in ("", BREAK)
            is_script = bool(units) and units[-1][0].text in ("_", "^")
            token = Token("name" if is_name or is_script else TEXT, span(token, stream.last))
        elif token.text == "{" or token.text.startswith(r"\begin{"):
            closing = "}" if token.text == "{" else token.text.replace("begin", "end", 1)
            is_empty = not stream.until(closing, token)
            token = Token(THIN if is_empty else "group", span(token, stream.last))
        elif token.text == "." and stream.peek().is_digit:
            token = token.as_("point")
        depth = max(0, depth + (token.text in _BRACKETS) - (token.text in _BRACKETS.values()))
        if depth and token.text not in (*_GAPS, BREAK):
            token = token.as_("inside")
        units.append((token.as_(THIN) if depth and token.text != "inside" else token, note))
    return units


def _statements(units: list[Unit], *, is_one: bool) -> list[tuple[list[Unit], str, bool]]:
    """Each statement's units, what leads up to it, and whether it is an aside."""
    rows: list[list[Unit]] = [[]]
    for unit in units:
        rows.append([]) if unit[0].text == BREAK else rows[-1].append(unit)
    found: list[tuple[list[Unit], str, bool]] = []
    main: list[Unit] = []  # the statement that the next line may continue
    is_closed = False
    for row in rows:
        parts = list(_parts(row))
        for at, (lead, run) in enumerate(parts):
            is_first = not at and not lead
            if is_first and main and _continues(main, row, run, is_closed=is_closed, is_one=is_one):
                main += run
            else:
                found.append((run, lead, bool(at)))
                main = main if at else run
        if parts:
            is_closed = len(parts) > 1 or _solid(row)[-1] in (*_ENDS, TEXT)
    return found


def _solid(run: list[Unit]) -> list[str]:
    return [token.text for token, _ in run if token.text not in _GAPS]


def _has_relation(run: list[Unit]) -> bool:
    return any(token.text in _ALL_RELATIONS for token, _ in run)


def _parts(row: list[Unit]) -> Iterator[tuple[str, list[Unit]]]:
    """A line, cut at punctuation, words, and wide gaps between two operands."""
    lead, run, is_apart, is_related = list[Token](), list[Unit](), False, False
    for unit in row:
        token = unit[0]
        if token.text in _GAPS:
            is_apart |= token.text == WIDE or (token.text == "&" and is_related)
            continue
        joins = (*_ALL_RELATIONS, *OPERATORS)
        is_end = token.text in (*_ENDS, TEXT)
        if run and (is_end or (is_apart and token.text not in joins and run[-1][0].text not in joins)):
            yield _member(lead, token.place).text, run
            lead, run = [], []
        lead.append(token) if is_end else run.append(unit)
        is_apart, is_related = False, token.text in _ALL_RELATIONS or (is_related and len(run) > 1)
    if run:
        yield _member(lead, run[0][0].place).text, run


def _continues(main: list[Unit], row: list[Unit], run: list[Unit], *, is_closed: bool, is_one: bool) -> bool:
    later = _solid(run)
    if later[0] in _ALL_RELATIONS or main[-1][0].text in (*_ALL_RELATIONS, *OPERATORS):
        return True
    if not _has_relation(run):
        return later[0] in OPERATORS or not is_closed
    if is_one or not _has_relation(main):
        return not is_closed
    return later[0] in OPERATORS and (later[0] != "-" or row[0][0].text in ("&", WIDE))
