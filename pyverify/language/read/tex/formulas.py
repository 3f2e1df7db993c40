"""Text between dollar signs, to syntax trees. A claim and its hypotheses are read together."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from pyverify.errors import InputError
from pyverify.language import stock
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.entries import subscripted
from pyverify.language.read.gauge import MAX_LENGTH
from pyverify.language.read.syntax import Node, Place, is_latex, parse
from pyverify.language.read.tex.context import Context
from pyverify.language.read.tex.forks import Forks
from pyverify.language.read.tex.functions import ELEMENTARY
from pyverify.language.read.tex.grammar import Parser
from pyverify.language.read.tex.layout import (
    BREAK,
    OPERATORS,
    RELATIONS,
    TEXT,
    THIN,
    WIDE,
    annotated,
    depth_step,
    outermost,
    plain,
)
from pyverify.language.read.tex.macros import Macros, expanded
from pyverify.language.read.tex.names import UPRIGHT, variable
from pyverify.language.read.tex.operators import UPRIGHT_D
from pyverify.language.read.tex.tokens import Stream, Token, span, spelling, tokens
from pyverify.language.read.tex.trees import mentioned
from pyverify.language.read.uses import free_names
from pyverify.language.sorts import Sort
from pyverify.language.terms import Variable

_DELIMITED = re.compile(r"\s*(?:\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\))[\s.,;]*", re.DOTALL)
_JOINING = (*RELATIONS, *OPERATORS)
_WORDS = {word: "\\" + word for word in ("and", "or", "not", "if", "for", "else", "otherwise", "true", "false")}
_WORDS |= {"when": r"\if", "for all": r"\for", "is defined": r"\defined", "d": UPRIGHT_D, "mod": r"\mod"}
_SIGNS = {r"\land": r"\and", r"\wedge": r"\and", r"\lor": r"\or", r"\vee": r"\or", r"\neg": r"\not", r"\lnot": r"\not"}
_UNMARKED: tuple[str, ...] = (
    *ELEMENTARY,
    "sqrt",
    "min",
    "max",
    "gcd",
    "lcm",
    "mod",
    "abs",
    "ceil",
    "sum",
    "prod",
    "lim",
    "beta",
)
_UNMARKED += ("Var", "Cov", "Pr")
_LONGEST_PRODUCT = 4  # of letters with nothing between them, as in abcd; a longer run is taken for a word


class Formulas:
    """A claim with its hypotheses and definitions, some of them LaTeX. Each tells what the others' letters are."""

    def __init__(
        self,
        claim: object,
        given: Sequence[object],
        lets: Sequence[str],
        named: Sequence[Variable],
        macros: Macros | None,
    ) -> None:
        self.runs = {item: _prepared(item, macros) for item in (claim, *given, *lets) if is_latex(item)}
        self.forks = Forks()
        functions = {variable.name for variable in named if variable.sort is Sort.FUNCTION}
        self.context = context = Context(functions)
        functions.update(*map(self.defined, lets))
        stated, defining = ([tree for item in items for tree in self.trees(item)] for items in (given, lets))
        assumed, claimed = [*stated, *defining], self.trees(claim)
        context.in_definitions.update(*(free_names(tree) - free_names(*tree.parts[:1]) for tree in defining))
        context.numbers |= {variable.name for variable in named} - functions
        for item in (claim, *given, *lets):
            context.numbers |= set() if is_latex(item) else free_names(*self.trees(item))
        context.assumed = {subscripted(name)[0] for name in free_names(*assumed)}
        context.free = free_names(*assumed) | mentioned(*claimed)
        context.is_survey = False

    def defined(self, text: str) -> set[str]:
        """The functions that a definition introduces."""
        if not is_latex(text):
            return {tree.parts[0].name for tree in parse(text) if tree.parts and tree.parts[0].kind == "call"}
        parser = Parser(self.runs[text], Context())
        return {name} if (name := variable(parser).name) and parser.next == "(" else set()

    def trees(self, item: object, context: Context | None = None) -> Sequence[Node]:
        """The formulas that commas separate."""
        if not is_latex(item):
            return parse(item) if isinstance(item, str) else [stock.tree(item)]
        parser = Parser(self.runs[item], context or self.context)
        found = parser.items(",", ";") if parser else []
        return parser.unexpected() if parser else found

    def parser(self, forks: Forks) -> Callable[[str, Doubts, list[str]], Sequence[Node]]:
        """Reads each text one way through the forks."""
        return lambda text, doubts, notes: self.trees(
            text, replace(self.context, forks=forks, doubts=doubts, notes=notes)
        )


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
    if [token.text for token in run[1:2]] == ["="] and ", \\dots" in " ".join(outermost(run)):  # i = 1, ..., n
        return [run[0], run[1].as_(r"\in"), run[1].as_(r"\{"), *run[2:], run[-1].as_(r"\}")]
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
            is_call = words == "mod" and token.text != TEXT and stream.next == "("
            if (word := words.strip(", ")) in _WORDS and not is_call:
                yield from [token.as_(",")] * words.startswith(",")
                yield replace(token, text=_WORDS[word], place=span(token, stream.last))
            elif token.text != TEXT and re.fullmatch(r"d ?([a-z]|\\[a-z]+)", words):
                yield from (token.as_(UPRIGHT_D), inside[-1])
            elif word.strip("."):
                yield from (token, token.as_("{"), *inside, stream.last.as_("}"))
        elif (
            token.text == "{" and stream.next in (r"\uparrow", r"\downarrow", UPRIGHT_D) and stream.peek(1).text == "}"
        ):
            yield stream.take()
            stream.take()
        elif token.text == "{" and before.is_digit and stream.next == "," and stream.peek(1).text == "}":  # 1{,}000
            stream.until("}", token)
            if [stream.peek(ahead).is_digit for ahead in range(4)] != [True, True, True, False]:
                token.place.fail("a decimal is written with a point, as in 0.5")
            yield token.as_(THIN)
        elif token.text == "{" and stream.next == "}" and before.text not in ("_", "^", r"\genfrac", "}"):
            yield stream.take().as_(THIN)
        else:
            yield token.as_(_SIGNS.get(token.text, token.text))


def _joined(run: Iterator[Token]) -> Iterator[Token]:
    r"""One line, in which each gap is noted on the token after it. Rows stay in `cases`, matrices and `\substack`."""
    stream, gaps, last = Stream(run), list[str](), ""
    tables, depth, has_relation = 0, 0, False
    while stream:
        token = stream.take()
        tables += token.text.startswith(r"\begin{") - token.text.startswith(r"\end{")
        if token.text == r"\substack":
            inside = [each for each in stream.argument() if each.text not in (THIN, WIDE)]
            yield from (token, token.as_("{"), *inside, stream.last.as_("}"))
        elif token.text in (THIN, WIDE) or (token.text in ("&", BREAK) and not tables):
            gaps.append(token.text)
        elif BREAK in gaps and token.text == last and last in _JOINING:  # It is repeated after a line break.
            if last == "-":
                token.place.fail("a minus stands on both sides of a line break: keep one")
        else:
            is_joined = token.text in _JOINING and (token.text != "-" or gaps[-1:] != [BREAK])
            if BREAK in gaps and has_relation and not (depth or is_joined or last in _JOINING):
                _refuse_statement([token, *takewhile(lambda each: each.text != BREAK, reversed(stream.rest))])
            is_apart = BREAK not in gaps and (WIDE in gaps or ("&" in gaps and has_relation))
            yield replace(token, gap=WIDE if is_apart else THIN) if gaps else token
            has_relation |= token.text in RELATIONS and not depth and not tables
            gaps, last, depth = [], token.text, depth + depth_step(token)


def _refuse_statement(row: list[Token]) -> None:
    if RELATIONS.keys() & set(outermost(row)):
        row[0].place.fail("a second formula starts here: check one at a time")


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
