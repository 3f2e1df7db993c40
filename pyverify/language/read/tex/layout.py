"""What only affects the look of a formula is removed, and signs with several spellings get one."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from pyverify.language.letters import NAME_OF_LETTER
from pyverify.language.read.tex.tokens import Stream, Token, span, spelling


def commands(names: str) -> tuple[str, ...]:
    return tuple("\\" + name for name in names.split())


THIN, WIDE, BREAK = r"\,", r"\quad", r"\\"  # the gaps, from the least
TEXT = r"\text"
RELATIONS = {"=": "eq", r"\ne": "ne", "<": "lt", r"\le": "le", ">": "gt", r"\ge": "ge", r"\in": "in"}
OTHER_RELATIONS = commands("approx sim simeq cong equiv propto asymp ll gg lesssim gtrsim to notin subset subseteq")
OTHER_RELATIONS += (*commands("supset supseteq mapsto leftarrow"), ":=", "=:")
OPERATORS = ("+", "-", "/", *commands("cdot pm mp"))
OPENING = {"(": ")", "[": "]", r"\{": r"\}", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil", r"\langle": r"\rangle"}
OPENING |= {"{": "}"}
_PAIRS = dict(OPENING)  # A bar may also stand alone.
OPENING |= {r"\lvert": r"\rvert", r"\left.": r"\rvert"}

_SPELLINGS = {
    other: main
    for main, others in {
        r"\le": r"\leq \leqslant \leqq ≤ ⩽",
        r"\ge": r"\geq \geqslant \geqq ≥ ⩾",
        r"\ne": r"\neq ≠",
        "<": r"\lt",
        ">": r"\gt",
        ":=": r"\coloneqq \coloneq \triangleq \doteq ≔",
        "=:": r"\eqqcolon",
        r"\in": "∈",
        r"\to": r"\rightarrow \longrightarrow →",
        r"\downarrow": r"\searrow",
        r"\uparrow": r"\nearrow",
        "-": "− –",
        r"\cdot": r"\times \ast \cdotp * · × ⋅",
        "/": r"\div ÷",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\dots": r"\ldots \cdots \dotsb \dotsc \dotsm … ⋯",
        r"\infty": "∞",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\int": "∫",
        r"\partial": "∂",
        "'": "′ ’",
        "|": r"\vert",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\bar": r"\overline",
        r"\hat": r"\widehat",
        r"\tilde": r"\widetilde",
        r"\mathrm": r"\operatorname \mathit \mathsf \textit \textsf",
        TEXT: r"\textrm \textnormal \textup \mbox \hbox \intertext \shortintertext",
        r"\begin{cases}": r"\begin{dcases}",
        r"\end{cases}": r"\end{dcases}",
        THIN: r"\; \: \> ~ \thinspace \medspace \thickspace \enspace \space",
        WIDE: r"\qquad \hfill",
        BREAK: r"\cr \newline",
    }.items()
    for other in others.split()
}
_SPELLINGS |= {letter: "\\" + name for letter, name in NAME_OF_LETTER.items()} | {"\\ ": THIN}
_DISPLAYS = "equation align aligned alignat alignedat flalign split eqnarray gather gathered multline multlined"
_DISPLAYS += " displaymath math dmath subequations"
_UNSEEN = commands("! displaystyle textstyle scriptstyle limits nolimits nonumber notag allowbreak displaybreak")
_UNSEEN += commands(
    "mathstrut strut qedhere negthinspace relax small large Large normalsize middle / allowdisplaybreaks"
)
_UNSEEN += commands("mathop mathrel mathbin mathord mathopen mathclose ensuremath boxed smash lefteqn mathclap")
_UNSEEN += (*commands("shoveleft shoveright cancel bcancel"), "\u200b", "\ufeff")
_UNSEEN_WITH_ARGUMENT = commands("label tag phantom hphantom vphantom vspace color textcolor")
_SIZES = commands(" ".join(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")))


def plain(run: Iterable[Token]) -> list[Token]:
    """Without labels, sizes, styles and the environments of displays. Gaps and `&` are still tokens."""
    stream, result = Stream(_respelled(run)), list[Token]()
    lefts: list[Token] = []  # each \left that is still open
    while stream:
        token = stream.take()
        text, environment = token.text, token.text.partition("{")[2].removesuffix("}")
        if text in _UNSEEN_WITH_ARGUMENT or text == r"\hspace":
            stream.skip(r"\cdot")
            stream.argument()
            result += [token.as_(WIDE)] * (text == r"\hspace")
        elif environment in _DISPLAYS.split():
            if text.startswith(r"\begin{align") and "at" in environment:
                stream.argument()
        elif text == r"\begin{array}" and result and result[-1].text == r"\{":
            stream.argument()
            rows = stream.until(r"\end{array}", token)
            result[-1] = result[-1].as_(r"\begin{cases}")
            stream.put_back([*rows, stream.last.as_(r"\end{cases}")])
        elif text in (r"\left", r"\right", *_SIZES):
            fence = replace(stream.take(), place=span(token, stream.last), is_spaced=True)
            if fence.text == "|" and text.endswith(("left", "right", "l", "r")):
                fence = fence.as_(r"\lvert" if text.endswith(("left", "l")) else r"\rvert")
            result += _fenced(text, fence, lefts, result)
        elif text in (r"\underbrace", r"\overbrace"):
            inside = stream.argument()
            if stream.skip("_", "^"):
                stream.argument()
            stream.put_back([token.as_("{"), *inside, stream.last.as_("}")])
        elif text == BREAK:
            if stream.next == "[" and not stream.peek().is_spaced and _is_length(stream):
                stream.option()
            result.append(token)
        elif (pair := text + stream.next) in (":=", "=:", r"\not=", r"\not\in", "<=", ">="):
            joined = {r"\not=": r"\ne", r"\not\in": r"\notin", "<=": r"\le", ">=": r"\ge"}.get(pair, pair)
            result.append(replace(token, text=joined, place=span(token, stream.take())))
        elif text == stream.next == stream.peek(1).text == ".":
            stream.take()
            result.append(replace(token, text=r"\dots", place=span(token, stream.take())))
        elif text == r"\mathrm":
            stream.skip(r"\cdot")
            result.append(token)
        elif text == "{" and stream.next in (r"\rm", r"\it"):
            stream.put_back([stream.take().as_("{")])
            result.append(token.as_(r"\mathrm"))
        elif text not in _UNSEEN:
            result.append(token)
    unclosed = {id(left) for left in lefts if left.text == r"\left."}
    return [token for token in result if id(token) not in unclosed and token.text]


def _respelled(run: Iterable[Token]) -> Iterator[Token]:
    for token in run:
        if len(token.text) == 1 and token.text not in _SPELLINGS and unicodedata.category(token.text) == "Zs":
            continue
        yield token.as_(_SPELLINGS[token.text]) if token.text in _SPELLINGS else token


def _fenced(size: str, fence: Token, lefts: list[Token], result: list[Token]) -> list[Token]:
    r"""A fence without its size. `\left.` stays only where it opens an evaluation, which `\right|` closes."""
    if size == r"\left":
        lefts.append(fence := fence.as_(r"\left.") if fence.text == "." else fence)
    elif size == r"\right" and lefts and (left := lefts.pop()).text == r"\left." and fence.text != r"\rvert":
        del result[next(at for at in reversed(range(len(result))) if result[at] is left)]
    return [] if fence.text == "." else [fence]


def _is_length(stream: Stream) -> bool:
    r"""Whether the bracket that comes next holds a length, as in `\\[2pt]`."""
    inside = spelling(stream.peek(ahead) for ahead in range(1, len("-10.25pt]") + 1)).partition("]")[0]
    return inside.endswith(("pt", "em", "ex", "mm", "cm", "in")) and inside[:-2].strip("-. 0123456789") == ""


def enclosed(stream: Stream, at: int = 0) -> list[Token]:
    """What the bracket holds that opens `at` tokens ahead. Nothing is taken."""
    run, depth = list[Token](), 0
    while (token := stream.peek(at + len(run) + 1)).text and (depth := depth + depth_step(token)) >= 0:
        run.append(token)
    return run


def outermost(run: list[Token]) -> list[str]:
    """The tokens outside all brackets, with an opening bracket for each group."""
    depths = accumulate(map(depth_step, run), initial=0)
    return [token.text for token, depth in zip(run, depths, strict=False) if not depth]


def depth_step(token: Token) -> int:
    return (token.text in _PAIRS) - (token.text in _PAIRS.values())


def annotated(stream: Stream) -> tuple[Token, str]:
    r"""The next token, and any note that `\overset` and its kin put on it."""
    first = stream.take()
    if first.text == "{" and stream.next in (*RELATIONS, *OPERATORS) and stream.peek(1).text == "}":
        return replace(stream.take(), place=span(first, stream.take())), ""
    if first.text not in commands("overset underset stackrel"):
        return first, ""
    note, base = stream.argument(), [token for token in stream.argument() if token.text not in (THIN, "{", "}")]
    if len(base) != 1 or base[0].text not in (*RELATIONS, *OTHER_RELATIONS):
        return replace(first, place=span(first, stream.last)), ""
    words = "".join(token.text for token in note if token.text not in (TEXT, r"\mathrm", "{", "}", "."))
    # Above an equals sign, these change what it says: a definition, or equality in law or almost surely.
    changed = {"def": ":=", r"\Delta": ":=", r"\triangle": ":=", "d": r"\sim", "D": r"\sim", "as": r"\sim"}
    return Token(changed.get(words, base[0].text), span(first, stream.last), True), spelling(note)
