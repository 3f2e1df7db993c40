r"""The smallest things with a value in a formula: names, and *unknowns* such as `\mathrm{E}[X^2]` or `p(y \mid m)`.

What an unknown means is not guessed. It stands for any number, or for any function of the bound letters in it, so a
link that is proved holds whatever the author meant by it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.read.tex.functions import ELEMENTARY
from pyverify.language.read.tex.layout import BREAK, RELATIONS, TEXT, THIN, WIDE, commands, plain
from pyverify.language.read.tex.names import ACCENTS
from pyverify.language.read.tex.tokens import Stream, Token, source_of, tokens

_TYPEFACES = (r"\mathrm", TEXT, *commands("mathbb mathcal"))
_READ = (*ELEMENTARY, "d", "e", "min", "max")  # upright words that the reader knows
_SPECIAL = ("B", *commands("Gamma gamma beta psi zeta"))  # letters that it knows as functions
_FUNCTIONS = (*"fghoFGMO", *commands("phi varphi Phi"))  # letters that are seldom factors
_GREEK = {"\\" + prefix + name for name in (*LETTER_OF_NAME, "ell") for prefix in ("", "var")}
_CLOSING = {"(": ")", "[": "]", r"\{": r"\}", "{": "}", r"\langle": r"\rangle"}
_SEPARATORS = (",", ";", "|", r"\mid", r"\|", *RELATIONS)
_FENCES = {r"\lvert": r"\left|", r"\rvert": r"\right|"}
_ABOVE = {"bar": "\N{COMBINING MACRON}", "hat": "\N{COMBINING CIRCUMFLEX ACCENT}", "tilde": "\N{COMBINING TILDE}"}
_LETTER = r"\s*(\\[A-Za-z]+|[A-Za-z])"
_BINDING = re.compile(rf"(?:\\(?:sum|prod|lim)\s*_\s*\{{?|\\mathrm\s*\{{d\}}|\\partial|(?<![A-Za-z\\])d){_LETTER}")


@dataclass(frozen=True)
class Atom:
    key: str  # the same for every way to space and bracket it
    letters: tuple[str, ...]
    is_unknown: bool
    head: str = field(default="", compare=False)  # of a call: its key without the arguments
    arguments: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Formula:
    """LaTeX in pieces, each with the atom that it is, if any."""

    pieces: tuple[tuple[str, Atom | None], ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)

    @cached_property
    def key(self) -> str:
        return "".join(atom.key if atom else re.sub(r"\s|\\,|\\cdot|&|\\\\", "", text) for text, atom in self.pieces)

    @cached_property
    def bound(self) -> set[str]:
        """The letters that a sum, an integral, a limit or a derivative may bind."""
        return set(_BINDING.findall(self.text))

    @cached_property
    def atoms(self) -> list[Atom]:
        bound = self.bound
        return list(dict.fromkeys(atom for _, atom in self.pieces if atom and atom.key not in bound))

    @cached_property
    def lone(self) -> Atom | None:
        """The atom that is the whole formula."""
        solid = [atom for text, atom in self.pieces if text.strip() not in ("{", "}", THIN, "&")]
        return solid[0] if len(solid) == 1 else None

    def replaced(self, values: Mapping[Atom, "Formula"]) -> "Formula":
        """Each value goes in brackets, after a space that keeps them from making a call."""
        pieces: list[tuple[str, Atom | None]] = []
        for text, atom in self.pieces:
            if atom is None or atom not in values:
                pieces.append((text, atom))
                continue
            is_script = bool(pieces) and pieces[-1][0].strip() in ("^", "_")
            opening, closing = ("{(", ")}") if is_script else (THIN + "(", ")")
            pieces += [(opening, None), *values[atom].pieces, (closing, None)]
        return Formula(tuple(pieces))


@lru_cache(maxsize=1024)
def formula_of(latex: str) -> Formula:
    stream, pieces = Stream(plain(tokens(latex))), list[tuple[str, Atom | None]]()
    while stream:
        is_script = stream.last.text in ("_", "^", r"\frac") and stream.next not in (*ACCENTS, *_TYPEFACES)
        run, is_unknown = ([stream.take()], False) if is_script else _next_piece(stream)
        is_atom = is_unknown or _is_letter(run[0]) or run[0].text in ACCENTS
        is_call = run[0].text in _SPECIAL and stream.next in ("(", "[") and len(run) == 1 and run[0].text[1:2] != "b"
        is_constant = len(run) == 1 and run[0].text in ("e", r"\pi", "d")
        text = " " * run[0].is_spaced + _text(run)
        atom = _atom(run, is_unknown) if is_atom and not is_call and not is_constant else None
        pieces.append((text + " " * (run[-1].text[0] == "\\" and run[-1].text[-1].isalpha()), atom))
    return Formula(tuple(pieces))


def _is_letter(token: Token) -> bool:
    return token.is_letter or token.text in _GREEK


def _atom(run: list[Token], is_unknown: bool) -> Atom:
    unseen = (THIN, WIDE, BREAK, "&", *_TYPEFACES[:2], r"\mathbb")
    same = {"[": "(", "]": ")", r"\mid": "|"}
    solid = [token for token in run if token.text not in unseen]
    key = "".join(same.get(token.text, token.text) + " " * (len(token.text) > 1) for token in solid)
    key = re.sub(r"(?<![_^}])\{(\w{2,})\}|\{(\w|\\\w+ )\}", r"\1\2", key).strip()
    words = re.sub(r"\\(?:mathrm|text)\s*\{[^{}]*\}", "", source_of(run))
    letters = (letter for letter in re.findall(r"\\[A-Za-z]+|[A-Za-z]", words) if len(letter) == 1 or letter in _GREEK)
    return Atom(key, tuple(dict.fromkeys(letters)), is_unknown, *_as_call(solid))


def _as_call(run: list[Token]) -> tuple[str, tuple[str, ...]]:
    head, arguments, depth = "", list[list[Token]](), 0
    for token in run:
        depth -= token.text in _CLOSING.values()
        if (not depth and token.text == "(") or (depth == 1 and arguments and token.text in _SEPARATORS):
            head += token.text
            arguments.append([])
        elif depth and arguments:
            arguments[-1].append(token)
        elif token.text not in "{}":
            head += token.text
        depth += token.text in _CLOSING
    return head, tuple(map(_text, arguments))


def _text(run: list[Token]) -> str:
    return source_of(token.as_(_FENCES.get(token.text, token.text)) for token in run)


def _next_piece(stream: Stream) -> tuple[list[Token], bool]:
    """The tokens of the next atom, and whether it is an unknown; or else those of the next thing that is none."""
    if stream.next == r"\langle":
        return [*_group(stream), *_scripts(stream)], True
    if multinomial := _multinomial(stream):
        return multinomial, True
    run = [first := stream.take()]
    if first.text in (*ACCENTS, *_TYPEFACES):
        run += _group(stream)
    word = "".join(token.text for token in run[1:] if token.text not in "{}")
    if first.text in _TYPEFACES and (word in _READ or (word == "B" and stream.next == "(")):
        return run, False
    is_named = first.text in (*_TYPEFACES, r"\Pr")
    if not (is_named or _is_letter(first) or first.text in ACCENTS):
        return run, False
    run += (scripts := _scripts(stream))
    if stream.next in ("(", "[", r"\{"):
        inside = _group(Stream(stream.rest[::-1]))
        if is_named or _is_call(run, inside, stream.peek(len(inside)).text):
            return [*run, *_group(stream)], True
    marks = [token.text for token in scripts if token.text not in ("_", "{", "}")]
    is_table = len(marks) > 1 and not "".join(marks).isdigit() and not {"+", "-"} & set(marks)
    return run, is_named or (is_table and first.text not in _SPECIAL) or "^" in marks


def _multinomial(stream: Stream) -> list[Token]:
    """A coefficient with a list below it, if one comes next."""
    if stream.next not in ("{", r"\binom"):
        return []
    ahead = Stream(stream.rest[::-1])
    run = _group(ahead) if stream.next == "{" else [ahead.take(), *_group(ahead), *_group(ahead)]
    texts = [token.text for token in run]
    is_own = texts[0] != "{" or (
        r"\choose" in texts and texts.index(r"\choose") < len("{n_{1}") + 1 and "{" != texts[1]
    )
    return [stream.take() for _ in run] if is_own and r"\dots" in texts else []


def _is_call(head: list[Token], inside: list[Token], after: str) -> bool:
    letter, depth, outermost = head[0].text, 0, set()
    for token in inside[1:-1]:
        outermost |= set() if depth else {token.text}
        depth += (token.text in _CLOSING) - (token.text in _CLOSING.values())
    if letter in _SPECIAL and (len(head) == 1 or letter == r"\psi") and ";" not in outermost:
        return False
    if inside[0].text != "(":
        return letter in ("E", "P") and inside[0].text == "["
    if letter in _FUNCTIONS or (letter.isupper() and head[1:]) or outermost & set(_SEPARATORS):
        return True
    is_factor = outermost & {"+", "-", "/", *commands("frac cdot sum prod int choose")}
    return not is_factor and (after not in ("^", "!") or len(inside) == len("(x)"))


def _scripts(stream: Stream) -> list[Token]:
    """Subscripts, primes, and superscripts that are no powers."""
    run: list[Token] = []
    while True:
        ahead = [stream.peek(at).text for at in range(len("^{-1}("))]
        is_mark = ahead[0] == "^" and (ahead[1] == r"\cdot" or ahead[1:3] == ["{", r"\cdot"])
        is_mark |= ahead[:3] == ["^", "{", "("] and ahead[4:] == [")", "}"]
        if stream.next == "'":
            run.append(stream.take())
        elif stream.next == "_" or is_mark or ("".join(ahead) == "^{-1}(" and stream.last.text in _FUNCTIONS):
            run += [stream.take(), *_group(stream)]
        else:
            return run


def _group(stream: Stream) -> list[Token]:
    """The next token, through the one that closes it, and with the argument of a typeface."""
    run = [stream.take()]
    depth = int(run[0].text in _CLOSING)
    while depth and stream:
        run.append(stream.take())
        depth += (run[-1].text in _CLOSING) - (run[-1].text in _CLOSING.values())
    return run + _group(stream) if run[0].text in _TYPEFACES and stream else run


@dataclass(frozen=True)
class Masked:
    """Formulas in which each unknown has a name that the reader takes."""

    texts: list[str]
    functions: list[str]
    shown: dict[str, str]  # what each such name stands for


def masked(formulas: Iterable[Formula]) -> Masked:
    formulas = list(formulas)
    bound = {letter for formula in formulas for letter in formula.bound}
    names: dict[Atom, str] = {}

    def mask(atom: Atom) -> str:
        name = names.setdefault(atom, "U" + "".join(chr(ord("a") + int(digit)) for digit in f"{len(names):02}"))
        arguments = ", ".join(letter for letter in atom.letters if letter in bound)
        return rf"{{\mathrm{{{name}}}{arguments and f'({arguments})'}}}"

    texts = [
        "".join(mask(atom) if atom and atom.is_unknown else text for text, atom in each.pieces) for each in formulas
    ]
    functions = [name for atom, name in names.items() if bound & set(atom.letters)]
    return Masked(texts, functions, {name: _shown(atom, bound) for atom, name in names.items()})


def _shown(atom: Atom, bound: set[str]) -> str:
    """A function is printed with its arguments after it."""
    arguments = tuple(letter for letter in atom.letters if letter in bound)
    if arguments and arguments == atom.arguments:
        return readable(atom.head.partition("(")[0])
    return f"⟨{readable(atom.key)}⟩" if arguments else readable(atom.key)


def readable(latex: str) -> str:
    """Short LaTeX as it might be typed in a message."""
    latex = re.sub(r"\\(bar|hat|tilde) (\\[A-Za-z]+ ?|\w)", lambda accent: accent[2] + _ABOVE[accent[1]], latex)
    text = re.sub(r"\\([A-Za-z]+) ?", lambda command: LETTER_OF_NAME.get(command[1], command[0]), latex)
    return re.sub(r"(?<=\W) | (?=\W)", "", " ".join(text.split()))
