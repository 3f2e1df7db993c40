"""Brackets: groups, absolute values, floors, factorial powers, evaluation between two ends, sets and cases."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pyverify.language.read.constants import CONSTANTS
from pyverify.language.read.syntax import Node
from pyverify.language.read.tex.layout import BREAK, OPENING, RELATIONS, enclosed, outermost
from pyverify.language.read.tex.reach import Factor, Summand, folded
from pyverify.language.read.tex.tokens import Token
from pyverify.language.read.tex.trees import INFINITY, call, joined, listed, mentioned, number, op, value_of
from pyverify.language.read.uses import free_names, head, uses

if TYPE_CHECKING:
    from pyverify.language.read.tex.grammar import Parser

_FUNCTIONS = {"|": "Abs", r"\lvert": "Abs", r"\lfloor": "floor", r"\lceil": "ceiling"}
_INTERVALS = ("()", "(]", "[)", "[]")
STACKS = {"(": "binomial", "[": "stirling1", r"\{": "stirling2"}
_MATRICES = {r"\begin{pmatrix}": "binomial", r"\begin{bmatrix}": "stirling1", r"\begin{Bmatrix}": "stirling2"}
_CONDITIONS = (*RELATIONS.values(), "and", "or", "not")


def read(parser: "Parser", *, is_operand: bool) -> Factor | None:
    before, first = parser.last, parser.peek()
    if first.text == r"\begin{cases}":
        return Factor(_cases(parser))
    if first.text in _MATRICES:
        return Factor(_column(parser))
    if first.text in (r"\mathbf", r"\mathbb", r"\mathbbm", r"\mathds") and "1" in (
        parser.peek(1).text,
        parser.peek(2).text,
    ):
        return Factor(_indicator(parser), "function")
    if first.text not in (*OPENING, "|") or first.text == r"\langle":
        return None
    if stack := _stack(parser):
        return Factor(stack)
    top = outermost(enclosed(parser))
    parser.take()
    closing = OPENING.get(first.text, "|")
    with parser.inside(closing):
        node = parser.stacked()
        if first.text == "(" and parser.skip(r"\if"):
            condition = parser.condition()
            if not (parser.skip(",") and parser.skip(r"\else")):
                parser.unexpected()
            node = call("If", condition, node, parser.stacked())
    _close(parser, first, closing)
    if first.text in _FUNCTIONS:
        if first.text in ("|", r"\lvert") and parser.next == "_":
            parser.peek().place.fail(r"norms are not read; write an evaluation as \left. f \right|_a^b")
        return Factor(call(_FUNCTIONS[first.text], node))
    if first.text == "{":
        return _group(parser, first, node, before, top, is_operand=is_operand)
    if first.text == r"\left." or "_" in (parser.next, _after_script(parser)):
        return Factor(_with_subscript(parser, first, node))
    if head(node) in _CONDITIONS and first.text == "[":
        return Factor(call("Indicator", node))
    if first.text != "(" and not is_operand:
        node = _maybe_rounded(parser, first, node)
    return Factor(node, "bracket")


def arguments(parser: "Parser", *separators: str) -> list[Node]:
    """What the next pair of brackets holds."""
    opening = parser.take()
    if opening.text not in STACKS:
        opening.place.fail("the arguments of this function must be in brackets")
    with parser.inside(closing := OPENING[opening.text]):
        found = parser.items(*separators)
    _close(parser, opening, closing)
    return found


def _close(parser: "Parser", opening: Token, closing: str) -> None:
    if parser.next == "," and closing != "}":
        parser.peek().place.fail("brackets must hold one expression here; a decimal is written with a point")
    if not parser.skip(closing):
        if parser.next in ("", *OPENING.values()):
            opening.place.fail(f"this {opening.text} is never closed: add {closing}")
        parser.unexpected()


def _after_script(parser: "Parser") -> str:
    """What follows the superscript that comes next, if one does."""
    length = len(enclosed(parser, 1)) + 2 if parser.peek(1).text == "{" else 1
    return parser.peek(length + 1).text if parser.next == "^" else ""


def _group(parser: "Parser", first: Token, node: Node, before: Token, top: list[str], *, is_operand: bool) -> Factor:
    """Braces are not printed, so a sum in them does not look like one factor, though it may be meant as one."""
    is_alone = before.text in ("", "+", ",", "&", *RELATIONS, *OPENING) or before.place.start >= first.place.start
    is_alone &= parser.next in ("", "+", "-", ",", "&", *RELATIONS, *OPENING.values())
    if top[:1] == ["("] and not top[1:]:
        return Factor(node, "bracket")
    if is_operand and parser.next not in ("^", "!"):
        return Factor(node)
    if head(node) in ("add", "sub") and not is_alone:
        first.place.fail("braces are not printed, so this sum does not look like one factor: use round brackets")
    if head(node) in ("mul", "neg") and parser.next in ("^", "!"):
        first.place.fail("braces are not printed, so it is not clear what this is raised to: use round brackets")
    return Factor(node, "letter" if node.is_name else "number" if node.term else "other")


def _maybe_rounded(parser: "Parser", first: Token, node: Node) -> Node:
    """Square and curly brackets also write a whole part, a fractional part and a coefficient."""
    meaning = "floor" if first.text == "[" else "frac"
    advice = r"write round brackets to group, \lfloor x \rfloor for the whole part, or \operatorname{frac}(x)"
    if node.is_name or node.term or (head(node) == "pow" and node.parts[0].is_name):
        first.place.fail(f"these brackets have several readings: {advice}")
    if head(node) in ("div", "sqrt") and parser.context.forks.unless(first.place, advice, is_everywhere=True):
        return call(meaning, node)
    return node


def _stack(parser: "Parser") -> Node | None:
    r"""Two numbers that `\atop` sets above each other, in brackets."""
    if parser.next not in STACKS:
        return None
    inside = enclosed(parser)
    if r"\atop" not in outermost(inside[1:-1] if outermost(inside) == ["{"] else inside):
        return None
    first = parser.take()
    with parser.inside("}"):
        is_braced = parser.skip("{")
        top = parser.expression()
        bottom = parser.expression() if parser.skip(r"\atop") else parser.unexpected()
    for closing in "}" * is_braced, OPENING[first.text]:
        if closing:
            _close(parser, first, closing)
    return call(STACKS[first.text], top, bottom)


def _rows(parser: "Parser") -> list[list[Token]]:
    first = parser.take()
    rows, depth = [list[Token]()], 0
    for token in parser.until(first.text.replace("begin", "end"), first):
        depth += (token.text == "{") - (token.text == "}")
        rows.append([]) if token.text == BREAK and not depth else rows[-1].append(token)
    return [row for row in rows if row]


def _column(parser: "Parser") -> Node:
    first, rows = parser.peek(), _rows(parser)
    if len(rows) != 2 or any(token.text == "&" for row in rows for token in row):
        first.place.fail("vectors and matrices are not read")
    name = _MATRICES[first.text]
    parser.context.guess(first.place, f"a column of two is {name}", r"write \binom, \brack or \brace")
    return call(name, *(parser.within(row, parser.stacked) for row in rows))


def _cases(parser: "Parser") -> Node:
    def case() -> Node:
        value = parser.expression()
        while parser.skip(",", ";", "&", r"\if", r"\for"):
            pass
        condition = Node("name", "True") if parser.skip(r"\otherwise", r"\else") else parser.condition()
        parser.skip(",", ";", ".")
        return listed(value, condition)

    return call("Piecewise", *(parser.within(row, case) for row in _rows(parser)))


def _indicator(parser: "Parser") -> Node:
    parser.take()
    parser.argument()
    if not parser.skip("_"):
        return call("Indicator", *arguments(parser))
    below = parser.argument()
    return call(
        "Indicator", *parser.within(below, lambda: arguments(parser) if parser.next in STACKS else parser.items())
    )


def _with_subscript(parser: "Parser", opening: Token, node: Node) -> Node:
    """A factorial power (x)_n, or an evaluation [f]_a^b."""
    scripts = parser.scripts()
    below = scripts.get("_", [])
    texts = [token.text for token in below]
    if opening.text != "(" or {"=", r"\leftarrow"} & set(outermost(below)):
        return evaluated(parser, opening, node, scripts)
    if texts[-1:] in ([r"\uparrow"], [r"\downarrow"]):
        name, below = "rf" if texts[-1] == r"\uparrow" else "ff", below[:-1]
    else:
        advice = r"(x)_n has two readings: write x^{\overline{n}} to rise or x^{\underline{n}} to fall"
        name = "ff" if parser.context.forks.unless(opening.place, advice, is_everywhere=True) else "rf"
        parser.context.notes.append(f"(x)_n is the {'rising' if name == 'rf' else 'falling'} factorial")
    power = call(name, node, parser.within(below, parser.stacked))
    if "^" not in scripts:
        return power
    if parser.context.forks.either(
        opening.place, "this may be a power of (x)_n, or an evaluation: write ((x)_n)^m or [f]_a^b"
    ):
        return evaluated(parser, opening, node, scripts)
    return parser.raised(power, scripts["^"])


def evaluated_so_far(parser: "Parser", terms: list[Summand]) -> None:
    """A bar with ends takes the term before it, and any earlier ones that hold its variable."""
    bar, scripts, context = parser.take(), parser.scripts(), parser.context
    start = len(terms) - 1
    body = folded([replace(terms[start], sign="add")], context)
    node = evaluated(parser, bar, body, scripts)
    for at, term in enumerate(terms[:start]):
        if mentioned(folded([term], context)) & (mentioned(body) - mentioned(node)):
            advice = r"it is not clear what this bar evaluates: write \left[ f \right]_a^b"
            if context.is_survey or not context.forks.unless(bar.place, advice):
                start, node = at, evaluated(parser, bar, folded(terms[at:], context), scripts)
                terms[at].sign = "add"
            break
    terms[start:] = [Summand(terms[start].sign, [Factor(node)])]


def evaluated(parser: "Parser", opening: Token, body: Node, scripts: dict[str, list[Token]]) -> Node:
    if "_" not in scripts:
        opening.place.fail("an evaluation needs its lower end")
    runs = [
        [token.as_("=") if token.text == r"\leftarrow" else token for token in scripts[mark]]
        for mark in sorted(scripts)
    ]
    ends = [parser.within(run, parser.stacked) for run in runs]  # the upper one first
    named = {end.parts[0].name for end in ends if head(end) == "eq" and end.parts[0].is_name}
    ends = [end.parts[1] if head(end) == "eq" else end for end in ends]
    if len(named) > 1 or not (named or ends[1:]):
        opening.place.fail(r"say what is put in for what, as in \left[ f \right]_{x=a}^{b}")
    if not named and parser.context.is_survey:
        return listed(*ends)
    index = Node("name", named.pop() if named else _running(parser, opening, body, ends), place=opening.place)
    if len(ends) == 1:
        return call("Subs", body, index, ends[0])
    advice = r"an end may be meant as a limit: write it with \lim"
    values = []
    for end, side in zip(ends, "-+", strict=True):
        if "oo" in free_names(end):
            values.append(call("Limit", body, index, end))
        elif _is_delicate(body, index.name) and (
            (value_of(end) == 0 and _is_singular_at_zero(body, index.name))
            or parser.context.forks.unless(opening.place, advice, is_everywhere=True)
        ):
            values.append(call("Limit", body, index, end, Node("side", side)))
        else:
            values.append(call("Subs", body, index, end))
    return op("sub", *values)


def _delicate_parts(body: Node) -> list[Node]:
    """The arguments of logarithms, and the denominators."""
    nodes = [use.node for use in uses(body)]
    return [node.parts[0] for node in nodes if head(node) == "log"] + [n.parts[1] for n in nodes if head(n) == "div"]


def _is_delicate(body: Node, name: str) -> bool:
    return name in free_names(*_delicate_parts(body))


def _is_singular_at_zero(body: Node, name: str) -> bool:
    return any(part.name == name for part in _delicate_parts(body))


def _running(parser: "Parser", opening: Token, body: Node, ends: list[Node]) -> str:
    """The variable of an evaluation that does not name it: the one letter that means nothing elsewhere."""
    context = parser.context
    letters = free_names(body) - CONSTANTS.keys() - {"e", *parser.bound}
    unseen = letters - context.free - free_names(*ends)
    for found in (unseen, (unseen or letters) & context.integrated, letters):
        if len(found) == 1:
            context.notes.append(f"the bracket is evaluated in {min(found)}")
            return min(found)
    return opening.place.fail(
        r"it is not clear which variable runs between these ends: write \left[ f \right]_{x=a}^{b}"
    )


def membership(parser: "Parser", member: Node) -> Node:
    r"""What follows `\in`, as a condition on the member."""
    first = parser.take()
    if first.text == r"\mathbb":
        letter = "".join(token.text for token in parser.argument())
        scripts = parser.scripts()
        marks = {mark: "".join(token.text for token in run) for mark, run in scripts.items()}
        is_sign = marks.get("^") in ("+", r"\cdot")
        domain = _number_set(parser, first, letter, marks.get("_", "") + (marks["^"] if is_sign else ""))
        if "^" in scripts and not is_sign:
            domain = call("Tuples", parser.within(scripts["^"], parser.stacked), domain)
        return op("in", member, domain)
    if first.text not in STACKS:
        first.place.fail(
            r"this set is not read: write an interval, \{1, \ldots, n\}, \mathbb{R}, \mathbb{Z} or \mathbb{N}"
        )
    entries: list[Node | None] = []
    with parser.inside(")"):
        while not entries or parser.skip(","):
            entries.append(None if parser.skip(r"\dots") else parser.expression())
    closing = parser.take().text
    if first.text == r"\{" and closing == r"\}":
        if None not in entries:
            return joined("or", (op("eq", member, entry) for entry in entries if entry))
        domain = _dotted_range(first, entries)
    elif len(entries) == 2 and (low := entries[0]) and (high := entries[1]) and first.text + closing in _INTERVALS:
        if first.text + closing != "()":
            ends = [(first.text == "[", low, member), (closing == "]", member, high)]
            bounds = [op("le" if is_closed else "lt", a, b) for is_closed, a, b in ends if "oo" not in free_names(a, b)]
            return joined("and", bounds) if bounds else op("in", member, Node("name", "Reals"))
        domain = call("Interval", low, high)
    else:
        first.place.fail("this set is not read: an interval has two ends")
    return op("in", member, call("Tuples", parser.operand(), domain) if parser.skip("^") else domain)


def _number_set(parser: "Parser", first: Token, letter: str, mark: str) -> Node:
    if letter == "R" and not mark:
        return Node("name", "Reals")
    if letter == "Z" and not mark:
        return call("Range", op("neg", INFINITY), INFINITY)
    if letter in ("N", "Z") and mark in ("0", r"\ge0"):
        return call("Range", number(0), INFINITY)
    if letter == "R" and mark == ">0":
        return call("Interval", number(0), INFINITY)
    if letter == "N" and not mark:
        parser.context.notes.append("the natural numbers start at 1")
    elif letter == "R" and mark == "+":
        parser.context.notes.append("R+ does not hold 0")
        return call("Interval", number(0), INFINITY)
    elif letter not in ("N", "Z") or mark not in ("+", ">0", r"\ge1", "1"):
        first.place.fail("this set is not read: write its bounds as inequalities")
    return Node("name", "Naturals")


def _dotted_range(first: Token, entries: list[Node | None]) -> Node:
    before, after = entries[: entries.index(None)], entries[entries.index(None) + 1 :]
    values = [value_of(entry) for entry in before if entry]
    is_steady = len(values) == 1 or (
        values and values[0] is not None and values == [values[0] + i for i in range(len(values))]
    )
    if not is_steady or len(after) > 1 or None in after or not before[0]:
        first.place.fail(r"these dots are read only in steps of 1, as in \{1, \ldots, n\}")
    return call("Range", before[0], (after and after[0]) or INFINITY)
