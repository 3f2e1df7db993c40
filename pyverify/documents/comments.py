"""The comments by which an author claims a display, and says what it rests on."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from pyverify.errors import InputError

_WORDS = {"given": "given", "integer": "integers", "function": "functions", "let": "let", "check": "", "skip": ""}
_WORD = "|".join(_WORDS)
_FROM_HERE = re.compile(r"from\s+here(?:\s+on)?\b[\s,:]*", re.IGNORECASE)
_BETWEEN_CLAUSES = re.compile(rf"[;,]\s*(?=(?:{_WORD})s?(?:\s|$))", re.IGNORECASE)
_CLAUSE = re.compile(rf"({_WORD})s?\b[\s:]*(.*?)[\s.;]*", re.IGNORECASE)


@dataclass(frozen=True)
class Terms:
    """What a display is claimed under. The fields are those of `pyverify.verify`."""

    given: tuple[str, ...] = ()
    integers: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()
    let: tuple[str, ...] = ()

    def __add__(self, other: "Terms") -> "Terms":
        return Terms(**{name: tuple(dict.fromkeys(own + vars(other)[name])) for name, own in vars(self).items()})


@dataclass(frozen=True)
class Comment:
    terms: Terms | None  # None for `skip`
    is_lasting: bool


def read_comment(text: str) -> Comment:
    """Such as "from here given a > 0, b > 0; integer n"."""
    text = " ".join(text.split())
    lasting = _FROM_HERE.match(text)
    clauses, terms = _BETWEEN_CLAUSES.split(text[lasting.end() if lasting else 0 :]), Terms()
    for clause in clauses:
        if not (match := _CLAUSE.fullmatch(clause)):
            first = clause.partition(" ")[0]
            hint = "".join(f" (did you mean {word}?)" for word in get_close_matches(first.lower(), _WORDS, 1))
            raise InputError(f"a comment starts with one of {', '.join(_WORDS)}, not with {first[:20]!r}{hint}")
        word, rest = match[1].lower(), match[2]
        if word == "skip":  # any words after it are the author's reason
            if len(clauses) > 1 and clause is not clauses[0]:
                raise InputError("a display is either claimed or skipped: keep one of the two")
            return Comment(None, bool(lasting))
        if bool(rest) != bool(field := _WORDS[word]):
            raise InputError(f"{word} needs something after it" if field else "check stands alone: use given")
        terms += Terms(**{field: (rest,)}) if field else Terms()
    return Comment(terms, bool(lasting))
