"""A document as links: neighbouring members of a displayed chain, each claimed or not as the comments say."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter

from pyverify.documents.comments import Comment, Terms, read_comment
from pyverify.documents.files import pieces_of
from pyverify.documents.pieces import Kind, Piece
from pyverify.errors import InputError
from pyverify.language.proof import Location
from pyverify.language.read.tex.displays import Chain, chains
from pyverify.language.read.tex.macros import Macros, collect_macros, expanded
from pyverify.language.read.tex.tokens import source_of, tokens

CHECKED = ("=", "<", ">", r"\le", r"\ge", r"\ne")
_UNCHECKED = {":=": "a definition", "=:": "a definition", r"\approx": "an approximation"}
_UNCHECKED |= {sign: f"{sign} is not read" for sign in (r"\propto", r"\equiv")}
_CONDITIONAL = re.compile(r"\b(?:if|for|forall|when|where|with)\b")
_COMMAND = re.compile(r"%.*|\\[A-Za-z]+|\\.")  # or a comment, which is no macro
_RELATED = re.compile(r"[=<>≤≥]|\\[lg]eq?\b")


@dataclass(frozen=True)
class Statement:
    """A chain, with its macros written out."""

    location: Location
    members: tuple[str, ...]
    signs: tuple[str, ...]
    is_displayed: bool = True
    is_aside: bool = False  # words, an arrow or another chain come before it on its line
    lead: str = ""  # those words
    introduction: str = ""  # the text before its display

    @property
    def sentence(self) -> str:
        return re.split(r"[.!?]\s|\$\$|\\\]|\\end\b", self.introduction.strip())[-1]


@dataclass(frozen=True, eq=False)
class Link:
    location: Location  # where its right side starts
    statement: Statement
    place: int = 0  # in its chain
    terms: Terms | None = None  # if it is claimed
    conditions: tuple[str, ...] = ()  # that its display states beside it
    note: str = ""  # on its sign
    flaw: str = ""  # why it cannot be checked

    @property
    def left(self) -> str:
        return self.statement.members[self.place]

    @property
    def right(self) -> str:
        return self.statement.members[self.place + 1]

    @property
    def sign(self) -> str:
        return self.statement.signs[self.place]

    @property
    def latex(self) -> str:
        return " ".join(filter(None, (self.left, self.sign, self.right)))


@dataclass
class Document:
    file: str
    links: list[Link] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)  # in order, those in sentences too
    errors: list[Piece] = field(default_factory=list)


def read_document(file: str) -> Document:
    pieces, document = pieces_of(file), Document(file)
    macros: Macros = {}
    lasting: Comment | None = None  # from here on
    waiting: list[tuple[Piece, Comment]] = []  # for the next display
    for piece in pieces:
        try:
            match piece.kind:
                case Kind.MACRO:
                    macros = collect_macros(piece.text, macros)
                case Kind.COMMENT if (comment := read_comment(piece.text)).is_lasting:
                    lasting = _combined([lasting, comment])
                case Kind.COMMENT:
                    waiting.append((piece, comment))
                case Kind.INLINE if _RELATED.search(piece.text):
                    with suppress(InputError):
                        _refuse_circles(piece.text, macros)
                        found = (_statement(chain, piece, macros) for chain in chains(piece.text, macros))
                        document.statements += [replace(each, is_displayed=False) for each in found]
                case Kind.DISPLAY:
                    own, waiting = [comment for _, comment in waiting], []
                    _add_display(document, piece, macros, _combined([lasting, *own]), is_named=bool(own))
                case Kind.ERROR:
                    document.errors.append(piece)
        except InputError as error:
            document.errors.append(replace(piece, text=str(error)))
    document.errors += [replace(piece, text="no display follows this comment") for piece, _ in waiting]
    return document


def _combined(comments: Iterable[Comment | None]) -> Comment | None:
    """Claims add up, and `skip` sets aside all that came before it."""
    result = None
    for comment in filter(None, comments):
        earlier = result.terms if result else None
        result = replace(comment, terms=earlier + comment.terms) if earlier and comment.terms else comment
    return result


def _add_display(
    document: Document, display: Piece, macros: Macros, comment: Comment | None, *, is_named: bool
) -> None:
    terms, is_skipped = comment.terms if comment else None, comment is not None and comment.terms is None
    try:
        if display.flaw:
            raise InputError(display.flaw)
        _refuse_circles(display.text, macros)
        links = list(_links(document, display, macros, terms and _written_out(terms, macros), is_skipped=is_skipped))
    except InputError as error:
        flaw = str(error) if terms else f"could not be read: {error}"
        links = [Link(display.location, Statement(display.location, ("", ""), ("",)), terms=terms, flaw=flaw)]
    if is_skipped:
        links = [replace(link, flaw="a comment says to skip it") for link in links]
    document.links += links
    if terms and is_named and not any(link.terms for link in links):
        raise InputError("this display is claimed, but it has no equation or inequality to check")


def _refuse_circles(text: str, macros: Macros) -> None:
    """Writing out a macro that calls itself would fail too, but slowly, and again in each display that uses it."""
    calls: dict[str, set[str]] = {}
    waiting = _COMMAND.findall(text)
    while waiting:
        if (name := waiting.pop()) in macros and name not in calls:
            calls[name] = set(_COMMAND.findall(macros[name].body or ""))
            waiting += calls[name]
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as circle:
        raise InputError(f"the macro {min(circle.args[1])} calls itself") from None


def _links(
    document: Document, display: Piece, macros: Macros, terms: Terms | None, *, is_skipped: bool
) -> Iterator[Link]:
    found = chains(display.text, macros)
    statements = [_statement(chain, display, macros) for chain in found]
    earlier = next((each for each in reversed(document.statements) if each.is_displayed and not each.is_aside), None)
    if earlier and statements and not statements[0].members[0]:  # The display goes on with the last chain.
        statements[0] = replace(statements[0], members=(earlier.members[-1], *statements[0].members[1:]))
    document.statements += [] if is_skipped else [each for each in statements if each.signs]
    conditions = {at: text for at in range(len(found)) if (text := _condition(found, statements, at))}
    for at, (chain, statement) in enumerate(zip(found, statements, strict=True)):
        end = next((later for later in range(at + 1, len(found)) if not found[later].is_aside), len(found))
        is_alone = all(each.is_aside for each in found[end:])
        own = tuple(text for other, text in conditions.items() if at < other < end or (is_alone and other > at))
        for place, (_, relation, right) in enumerate(chain.links()):
            if at not in conditions and relation.sign in (*CHECKED, *_UNCHECKED):
                location = replace(
                    display.location, line=display.location.line + display.text.count("\n", 0, right.offset)
                )
                flaw = _UNCHECKED.get(relation.sign, "")
                yield Link(location, statement, place, None if flaw else terms, own, relation.note, flaw)


def _condition(found: list[Chain], statements: list[Statement], at: int) -> str:
    r"""What an aside such as `\quad x > 0`, `\text{for } a = b` or `n = 1, 2, \dots` says, if it is a condition."""
    chain, (members, signs) = found[at], (statements[at].members, statements[at].signs)
    if not signs or not at or not (chain.is_aside or chain.lead):
        return ""
    if signs == ("=",) and found[at + 1 :] and found[at + 1].is_aside and not found[at + 1].relations:
        return rf"{members[0]} \ge {members[1]}"
    is_bound = chain.is_aside and "=" not in signs and not re.search(r"[A-Za-z]{3}", chain.lead.replace("quad", ""))
    if _CONDITIONAL.search(chain.lead) or (is_bound and any("=" in each.signs for each in statements[:at])):
        return " ".join(part for pair in zip(members, (*signs, ""), strict=True) for part in pair).strip()
    return ""


def _statement(chain: Chain, piece: Piece, macros: Macros) -> Statement:
    members = tuple(source_of(expanded(tokens(member.text), macros)) for member in chain.members)
    location = replace(piece.location, line=piece.location.line + piece.text.count("\n", 0, chain.members[0].offset))
    signs, is_aside = tuple(relation.sign for relation in chain.relations), chain.is_aside or bool(chain.lead)
    return Statement(location, members, signs, is_aside=is_aside, lead=chain.lead, introduction=piece.introduction)


def _written_out(terms: Terms, macros: Macros) -> Terms:
    def written(text: str) -> str:
        return source_of(expanded(tokens(text), macros)) if "$" in text else text

    return Terms(**{name: tuple(map(written, texts)) for name, texts in vars(terms).items()})
