"""Text between dollar signs, to syntax trees. A claim and its hypotheses are read together."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pyverify.errors import InputError
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.entries import subscripted
from pyverify.language.read.gauge import MAX_LENGTH
from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.tex.context import Context
from pyverify.language.read.tex.forks import Forks
from pyverify.language.read.tex.functions import ELEMENTARY
from pyverify.language.read.tex.grammar import Parser
from pyverify.language.read.tex.layout import BREAK, OPERATORS, RELATIONS, TEXT, THIN, WIDE, annotated, plain
from pyverify.language.read.tex.macros import Macros, expanded
from pyverify.language.read.tex.names import UPRIGHT
from pyverify.language.read.tex.operators import UPRIGHT_D
from pyverify.language.read.tex.tokens import Stream, Token, span, spelling, tokens
from pyverify.language.read.tex.trees import mentioned
from pyverify.language.read.uses import free_names

_DELIMITED = re.compile(r"\s*(?:\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\))[\s.,;]*", re.DOTALL)
_GAPS = ("", THIN, BREAK, WIDE)
_WORDS = {word: "\\" + word for word in ("and", "or", "not", "if", "for", "else", "otherwise", "true", "false")}
_WORDS |= {"when": r"\if", "for all": r"\for", "is defined": r"\defined", "d": UPRIGHT_D, "mod": r"\mod"}
_SIGNS = {r"\land": r"\and", r"\wedge": r"\and", r"\lor": r"\or", r"\vee": r"\or", r"\neg": r"\not", r"\lnot": r"\not"}
_UNMARKED = {*ELEMENTARY, *"sqrt min max gcd lcm mod abs floor ceil sum prod lim Var Cov Pr choose alpha beta gamma".split()}
_LONGEST_PRODUCT = 4  # of letters with nothing between them, as in abcd; a longer run is taken for a word


class Formulas:
    """The LaTeX among a claim's hypotheses and, last, the claim itself."""

    def __init__(self, texts: Sequence[str], macros: Macros | None) -> None:
        self.runs = {text: _prepared(text, macros) for text in texts}

    def survey(self, claim: object, hypotheses: list[Node], others: list[Node], numbers: Collection[str], functions: Collection[str]) -> None:
        """Learn what each letter is, from the formulas and from the trees of whatever is not LaTeX."""
        self.context = context = Context(functions)
        context.numbers |= {*numbers, *free_names(*hypotheses, *others)}
        found = {text: self.trees(text) for text in self.runs}
        assumed = free_names(*hypotheses, *(tree for text in found if text != claim for tree in found[text]))
        context.assumed = {subscripted(name)[0] for name in assumed}
        context.free = assumed | mentioned(*others, *(found[claim] if isinstance(claim, str) and claim in found else ()))
        context.is_survey = False

    def start(self, forks: Forks, doubts: Doubts, notes: list[str]) -> None:
        self.context = replace(self.context, forks=forks, doubts=doubts, notes=notes)

    def trees(self, text: str) -> list[Node]:
        """The formulas that commas separate."""
        parser = Parser(self.runs[text], self.context)
        found = parser.items(",", ";") if parser else []
        if parser:
            parser.unexpected()
        return found


def _prepared(text: str, macros: Macros | None) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the text has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    if not (match := _DELIMITED.fullmatch(text)):
        Place(text, len(text)).fail("LaTeX stands between one pair of dollar signs, with nothing outside them")
    if control := re.search(r"[\a\b\f\v]|\t(?=imes|ext|heta|au|an|o\b)|\r(?=ight|ho)", text):
        Place(text, control.start()).fail('a backslash was taken for an escape: in Python, write r"$...$"')
    written = expanded(tokens(text, *match.span(match.lastindex or 0)), macros)
    _refuse_unbalanced(written)
    run = list(_joined(_worded(plain(written))))
    while run and run[-1].text in (".", ",", ";"):
        run.pop()
    _refuse_words(run)
    return run


def _refuse_unbalanced(run: list[Token]) -> None:
    opened = []
    for token in run:
        if token.text == "{":
            opened.append(token)
        elif token.text == "}" and not (opened and opened.pop()):
            token.place.fail("this } closes nothing: remove it, or add the { that opens it")
    if opened:
        opened[-1].place.fail("this { is never closed: add }")


def _worded(run: list[Token]) -> Iterator[Token]:
    r"""With one token for each word of the grammar, for `\mathrm{d}` and for a relation with a note on it."""
    stream = Stream(run)
    while stream:
        before, (token, _) = stream.last, annotated(stream)
        if token.text in UPRIGHT and before.text not in ("_", "^"):
            inside = stream.argument()
            words = spelling(each for each in inside if each.text != THIN)
            if (word := words.strip(", ")) in _WORDS:
                yield from [token.as_(",")] * words.startswith(",")
                yield replace(token, text=_WORDS[word], place=span(token, stream.last))
            elif token.text != TEXT and re.fullmatch(r"d ?([a-z]|\\[a-z]+)", words):
                yield from (token.as_(UPRIGHT_D), inside[-1])
            elif word.strip("."):
                yield from (token, token.as_("{"), *inside, stream.last.as_("}"))
        elif token.text == "{" and stream.next in (r"\uparrow", r"\downarrow", UPRIGHT_D) and stream.peek(1).text == "}":
            yield stream.take()
            stream.take()
        elif token.text == "{" and stream.next == "}" and before.text not in ("_", "^", r"\genfrac", "}"):
            yield stream.take().as_(THIN)
        else:
            yield token.as_(_SIGNS.get(token.text, token.text))


def _joined(run: Iterator[Token]) -> Iterator[Token]:
    r"""One line, in which each gap is noted on the token after it. Rows stay in `cases`, matrices and `\substack`."""
    stream, gap, tables, last = Stream(run), "", 0, ""
    has_relation = False
    while stream:
        token = stream.take()
        tables += token.text.startswith(r"\begin{") - token.text.startswith(r"\end{")
        if token.text == r"\substack":
            inside = [each for each in stream.argument() if each.text not in (THIN, WIDE)]
            yield from (token, token.as_("{"), *inside, stream.last.as_("}"))
        elif token.text in (THIN, WIDE) or (token.text in ("&", BREAK) and not tables):
            found = token.text if token.text != "&" else WIDE if has_relation else THIN
            gap = BREAK if BREAK in (gap, found) else max(gap, found, key=_GAPS.index)
        elif gap == BREAK and token.text == last and last in (*RELATIONS, *OPERATORS):
            if last == "-":
                token.place.fail("a minus stands on both sides of a line break: keep one")
        else:
            is_new_row = gap == BREAK and token.text not in (*RELATIONS, "+", "/", r"\cdot") and last not in (*RELATIONS, *OPERATORS)
            if is_new_row and has_relation and _is_statement(stream):
                token.place.fail("a second formula starts here: check one at a time")
            has_relation |= token.text in RELATIONS
            yield replace(token, gap=gap) if gap else token
            gap, last = "", token.text


def _is_statement(stream: Stream) -> bool:
    """Whether the rest of this row has a relation outside all braces."""
    depth = 0
    for token in reversed(stream.rest):
        depth += (token.text == "{") - (token.text == "}")
        if not depth and token.text in (BREAK, *RELATIONS):
            return token.text != BREAK
    return False


def _refuse_words(run: list[Token]) -> None:
    """TeX sets `sin x` as a product of four letters, which is never what was meant."""
    start, marks = 0, []
    for at, token in enumerate(run):
        is_joined = at and token.is_letter and run[at - 1].is_letter and not (token.is_spaced or token.gap)
        start = start if is_joined and run[at - 2].text not in ("_", "^") else at
        marks.append(start)
    for start, group in groupby(range(len(run)), marks.__getitem__):
        letters = [run[at] for at in group]
        word, before = spelling(letters), [token.text for token in run[max(start - 2, 0) : start]]
        if before[-1:] == ["{"] and before[0] in (*UPRIGHT, "_"):
            continue
        if word in _UNMARKED:
            span(letters[0], letters[-1]).fail(rf"{word} has no backslash: write \{word}, or spaces between factors")
        if len(letters) > _LONGEST_PRODUCT or (len(letters) > len(set(word)) and word.isupper()):
            span(letters[0], letters[-1]).fail(rf"write \mathrm{{{word}}} for one name, or spaces between factors")
