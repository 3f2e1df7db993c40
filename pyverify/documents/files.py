"""A document's pieces in reading order, through the files that it names within its own folder."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from charset_normalizer import from_bytes

from pyverify.check.discovery import MARKDOWN
from pyverify.documents import latex, markdown
from pyverify.documents.pieces import Kind, Piece
from pyverify.errors import InputError

MOST_BYTES = 2_000_000  # in all the files of a document; a book of 600 pages has about so many
MOST_FILES = 1000
MOST_DEPTH = 15  # of files within files, as in TeX
_MOST = {Kind.DISPLAY: 3000, Kind.MACRO: 3000, Kind.ERROR: 20}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # in any other, the formulas are still ASCII


def pieces_of(file: str) -> list[Piece]:
    path = Path(os.path.expanduser(file))
    pieces, counts = list[Piece](), Counter[Kind]()
    for piece in _Files(path.parent).pieces(path, ()):
        counts[piece.kind] += 1
        if piece.kind in _MOST and counts[piece.kind] > _MOST[piece.kind]:
            words = f"{_MOST[piece.kind]:,} {piece.kind.name.lower()}s"
            last = f", the last being: {piece.text}" if piece.kind is Kind.ERROR else ": check it in parts"
            raise InputError(f"{piece.location}: the document has more than {words}{last}")
        pieces.append(piece)
    return pieces


class _Files:
    def __init__(self, folder: Path) -> None:
        self._folder, self._bytes, self._count = folder, 0, 0
        self._shorthands: dict[str, str] = {}

    def pieces(self, path: Path, within: tuple[Path, ...]) -> Iterator[Piece]:
        text, is_markdown = self._text(path), path.suffix.lower() in MARKDOWN
        for piece in (
            markdown.pieces(text, str(path)) if is_markdown else latex.pieces(text, str(path), self._shorthands)
        ):
            if piece.kind is not Kind.INPUT:
                yield piece
                continue
            try:
                yield from self._named(piece.text, (*within, path.resolve()))
            except InputError as error:
                yield replace(piece, kind=Kind.ERROR, text=str(error))

    def _named(self, name: str, within: tuple[Path, ...]) -> Iterator[Piece]:
        spellings = [self._folder / f"{name}.tex", self._folder / name]
        path = next((path for path in spellings if os.path.isfile(path)), None)
        is_inside = Path(os.path.realpath(path or spellings[0])).is_relative_to(self._folder.resolve())
        if name.endswith(".sty") and not (path and is_inside and path.resolve() not in within):
            return  # a package that is installed with TeX
        if not is_inside:
            raise InputError(f"{name} is outside the document's folder, so it is not read")
        if path is None:
            raise InputError(f"there is no file {name} in the document's folder")
        if path.resolve() in within:
            raise InputError(f"{name} is already being read: the files include each other in a circle")
        if len(within) > MOST_DEPTH or self._count >= MOST_FILES:
            raise InputError(f"{name} is not read: a document may have {MOST_FILES:,} files, {MOST_DEPTH} deep")
        found = self.pieces(path, within)
        yield from (piece for piece in found if piece.kind is Kind.MACRO) if name.endswith(".sty") else found

    def _text(self, path: Path) -> str:
        if not os.path.isfile(path):
            raise InputError(f"there is no file {path}")
        try:
            if self._bytes + (size := path.stat().st_size) > MOST_BYTES:
                raise InputError(f"{path} takes the document past {MOST_BYTES // 10**6} MB: check it in parts")
            data = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        self._bytes, self._count = self._bytes + size, self._count + 1
        decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
        text = re.sub(r"\r*\n|\r", "\n", "\0" if decoded is None else str(decoded))
        if "\0" in text:
            line = text.partition("\0")[0].count("\n") + 1
            raise InputError(f"{path}:{line}: this is not text: save the file as UTF-8")
        return text
