"""What binds a variable: sums, products, integrals, limits and derivatives."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from pyverify.language.read.commas import conjuncts
from pyverify.language.read.syntax import Node
from pyverify.language.read.tex import brackets, names
from pyverify.language.read.tex.layout import BREAK, RELATIONS, outermost
from pyverify.language.read.tex.reach import Factor, Kind, Prefix
from pyverify.language.read.tex.tokens import Stream, Token, span
from pyverify.language.read.tex.trees import INFINITY, call, joined, listed, mentioned, number, op, value_of
from pyverify.language.read.uses import head

if TYPE_CHECKING:
    from pyverify.language.read.tex.grammar import Parser

UPRIGHT_D = r"\dd"  # what `formulas` makes of \mathrm{d}

_DS = ("d", UPRIGHT_D, r"\partial")
_SIDES = {r"\downarrow": "+", r"\uparrow": "-", r"\to": ""}


def read(parser: "Parser") -> Factor | Prefix | None:
    first = parser.peek()
    is_capital = first.text in (r"\Sigma", r"\Pi") and [parser.peek(i).text for i in (1, 2, 4)] == ["_", "{", "="]
    if first.text in (r"\sum", r"\prod") or is_capital:
        return _over_range(parser, "sum" if parser.take().text in (r"\sum", r"\Sigma") else "product")
    if parser.skip(r"\lim"):
        return _limit(parser)
    if parser.skip(r"\int"):
        return Factor(_integral(parser), "operator")
    if first.text == r"\partial" and parser.peek(1).text == "_":
        parser.take()
        scripts = parser.scripts()
        order = parser.within(scripts["^"], parser.stacked) if "^" in scripts else number(1)
        prefix = _derivative(parser, first, [(parser.within(scripts["_"], lambda: names.variable(parser)), order)])
        if parser.next != "[":
            return prefix
        node = prefix.apply(listed(*brackets.arguments(parser)))
        return Factor(
            brackets.evaluated(parser, first, node, parser.scripts()) if parser.next == "_" else node, "function"
        )
    if first.text == r"\mathbb" and "".join(parser.peek(i).text for i in range(1, 5)) == "{E}_":
        return _expectation(parser)
    return _quotient_of_differentials(parser) if first.text == r"\frac" else None


def _prefix(parser: "Parser", kind: Kind, first: Token, index: Node, apply: Callable[[Node], Node]) -> Prefix:
    prefix = Prefix(kind, span(first, parser.last), apply, index.name, is_hiding=index.name in parser.bound)
    parser.context.numbers.add(index.name)
    parser.bound.append(index.name)
    return prefix


def _over_range(parser: "Parser", kind: Kind) -> Prefix:
    first, scripts = parser.last, parser.scripts()
    if "_" not in scripts:
        first.place.fail(rf"say what this runs over, as in {first.text}_{{k=1}}^{{n}}")
    below = scripts["_"]
    if below[:1] and below[0].text == r"\substack":
        below = [token.as_(",") if token.text == BREAK else token for token in Stream(below[1:]).argument()]
    high = parser.within(scripts["^"], parser.stacked) if "^" in scripts else None
    if len(below) > 2 and below[1].text in ("|", r"\mid") and not high:
        index, whole = parser.within(below[:1], parser.stacked), parser.within(below[2:], parser.stacked)
        if index.name in ("p", "q"):
            parser.context.guess(index.place, f"{index.name} runs over all divisors", "primes are not read")
        ranges, conditions = [listed(index, number(1), whole)], [op("eq", op("mod", whole, index), number(0))]
    else:
        stated, *conditions = parser.within(below, lambda: parser.items(",", ":"))
        if stated.is_name and conditions and head(conditions[0]) == "eq" and high:  # i, j = 1
            (inner,) = _range(conditions.pop(0), high, first)
            ranges = [inner, listed(stated, *inner.parts[1:])]
        else:
            ranges = _range(stated, high, first)

    def apply(body: Node) -> Node:
        if conditions:
            body = call("If", joined("and", conditions), body, number(int(kind == "product")))
        return call(kind.title(), body, *ranges)

    indices = [each.parts[0] for each in ranges]
    if parser.context.is_survey and high and value_of(ranges[0].parts[1]) == 1 and high.name != "oo":
        parser.context.ends.append(high)
    parser.context.numbers |= {index.name for index in indices}
    prefix = _prefix(parser, kind, first, indices[0], apply)
    parser.bound += [index.name for index in indices[1:]]
    return replace(prefix, outer=tuple(index.name for index in indices[1:]))


def _range(stated: Node, high: Node | None, sign: Token) -> list[Node]:
    """The ranges that a condition under an operator states, the innermost first."""
    links = conjuncts(stated)
    match head(stated), stated.parts:
        case "eq", (index, low) if high and index.is_name:
            if head(high) == "eq" and high.parts[0].name == index.name:
                high = high.parts[1]
            return [listed(index, low, high)]
        case "ge" | "gt" as name, (index, low) if index.is_name:
            return [listed(index, _shifted(low, name == "gt"), high or INFINITY)]
        case "in", (index, _) if index.is_name and not high:
            return [stated]
        case "and", _ if not high and all(head(link) in ("le", "lt") for link in links):
            indices, top = [link.parts[0] for link in links[1:]], links[-1].parts[1]
            is_chain = all(link.parts[1] is index for link, index in zip(links, indices, strict=False))
            if is_chain and all(index.is_name for index in indices):  # 1 <= i < j <= n
                ends = [_shifted(top, -(head(links[-1]) == "lt"))] * len(indices)
                lows = [_shifted(link.parts[0], head(link) == "lt") for link in links]
                return [listed(*each) for each in zip(indices, lows, ends, strict=False)][::-1]
    return sign.place.fail(rf"say where this starts and ends, as in {sign.text}_{{k=1}}^{{n}}")


def _shifted(end: Node, step: int) -> Node:
    if not step or end.name == "oo":
        return end
    if (value := value_of(end)) is not None:
        return number(value + step, end.place)
    return op("add" if step > 0 else "sub", end, number(1))


def for_all(parser: "Parser", body: Node) -> Node:
    """A condition that is followed by "for" and a range."""
    sign, stated = parser.last, parser.comparisons()
    if head(stated) != "in" and len(conjuncts(stated)) == 1:
        sign.place.fail("give this condition apart, as a hypothesis")
    ranges = _range(stated, None, sign)
    if ranges[0].kind == "list" and ranges[0].parts[0].name not in tuple("ijklmn"):
        sign.place.fail("this may run over whole or real numbers: give the condition apart, as a hypothesis")
    return call("ForAll", body, *ranges)


def _limit(parser: "Parser") -> Prefix:
    first, below = parser.last, parser.scripts().get("_", [])
    arrow = next((at for at, token in enumerate(below) if token.text in _SIDES), None)
    if arrow is None:
        first.place.fail(r"say what tends to what, as in \lim_{n \to \infty}")
    index = parser.within(below[:arrow], lambda: names.variable(parser))
    target, side = below[arrow + 1 :], _SIDES[below[arrow].text]
    texts = [token.text for token in target]
    for sign in "+-":
        for ending in (["^", "{", sign, "}"], ["^", sign], ["_", "{", sign, "}"], ["_", sign], [sign]):
            if texts[-len(ending) :] == ending:
                target, side = target[: -len(ending)], sign
                break
    if texts[-2:] in (["+", "0"], ["-", "0"]):  # as in +0 and a - 0
        target, side = target[:-2] or target, texts[-2]
    end, *since = parser.within(target, parser.items)
    if since and (since[1:] or head(since[0]) != "ge" or since[0].parts[0].name != index.name or end.name != "oo"):
        since[0].place.fail("give this condition apart, as a hypothesis")
    parts = [listed(index, since[0].parts[1], end)] if since else [index, end, *[Node("side", side)] * bool(side)]
    return _prefix(parser, "limit", first, index, lambda body: call("Limit", body, *parts))


def is_differential(stream: Stream) -> bool:
    """Whether dx comes next. An italic d is a factor if an upright one ends the integral."""
    if stream.next != "d":
        return stream.next == UPRIGHT_D
    later = (token.text for token in reversed(stream.rest) if token.text in (UPRIGHT_D, r"\int", "="))
    following = Stream([stream.peek(1)])
    return names.is_next(following) and following.next not in ("d", *names.UPRIGHT) and next(later, "") != UPRIGHT_D


def _integral(parser: "Parser") -> Node:
    first, scripts = parser.last, parser.scripts()
    if "^" in scripts and "_" in scripts:
        low, high = (parser.within(scripts[mark], parser.stacked) for mark in "_^")
    elif "".join(token.text for token in scripts.get("_", [])) in (r"\mathbb{R}", r"\mathbbR"):
        low, high = op("neg", INFINITY), INFINITY
    else:
        first.place.fail(r"an integral needs both its ends, as in \int_a^b")
    with parser.inside("d"):
        body = parser.expression()
    if not is_differential(parser):
        parser.unexpected() if parser.next not in ("", *RELATIONS) else first.place.fail("this integral has no dx")
    parser.take()
    index = names.variable(parser)
    if parser.next in ("^", "(") and not parser.peek().gap:
        index.place.fail("only a variable is read after the d of an integral: substitute one")
    parser.context.integrated.add(index.name)
    low, high = (end.parts[1] if head(end) == "eq" and end.parts[0].name == index.name else end for end in (low, high))
    return call("Integral", body, listed(index, low, high))


def refuse_if_left_out(parser: "Parser", earlier: list[Factor | Prefix], factor: Factor) -> None:
    """A factor after dx that mentions x may be meant as part of the integrand."""
    for item in earlier:
        if isinstance(item, Factor) and head(item.node) == "Integral" and item.shape == "operator":
            body, name = item.node.parts[0], item.node.parts[1].parts[0].name
            is_own = not parser.context.is_survey and name not in parser.context.assumed
            if name in mentioned(factor.node) and (is_own or value_of(body) == 1):
                factor.node.place.fail(f"this stands after d{name}: move it inside the integral, or in front of it")


def _quotient_of_differentials(parser: "Parser") -> Factor | Prefix | None:
    r"""`\frac{d}{dx}` and `\frac{d^2 f}{dx^2}`. In an integrand, the dx of `\frac{dx}{x}` is moved behind it."""
    ahead = Stream(parser.rest[::-1]) if any(token.text in _DS for token in parser.rest) else None
    if not ahead:
        return None
    first, above, below = ahead.take(), ahead.argument(), ahead.argument()
    if [token.text for token in below[1:3] + below[-1:]] == ["(", r"\sigma", ")"]:
        below = [below[0], *below[2:-1]]
    is_derivative = bool(above and below[1:]) and above[0].text == below[0].text and above[0].text in _DS
    is_derivative = (
        is_derivative and names.is_next(Stream(below[1:2])) and Stream(above[1:]).next not in ("_", "+", "-")
    )
    if is_derivative and above[0].text == "d":
        advice = r"d is also a variable here: write \mathrm{d} in a derivative, or d \cdot x in a product"
        if "d" in parser.context.numbers and not parser.context.is_survey:
            is_derivative = not parser.context.forks.either(first.place, advice)
        is_derivative &= not {"+", "-"} & set(outermost(below))
    if not is_derivative:
        if (
            parser.closer == "d"
            and r"\int" not in outermost(above)
            and (at := _last_differential(above, ahead)) is not None
        ):
            grouped = [above[:at] or [first.as_("1")], below]
            moved = [token for run in grouped for token in (first.as_("{"), *run, ahead.last.as_("}"))]
            ahead.put_back([first, *moved, *above[at:]])
            parser.rest = ahead.rest
        return None
    parser.rest, parser.last = ahead.rest, ahead.last
    orders = parser.within(below, lambda: _differentials(parser))
    top = Stream(above[1:])
    total = parser.within(top.argument(), parser.stacked) if top.skip("^") else number(1)
    written = [value_of(order) for _, order in orders]
    is_in_variance = written == [2] and value_of(total) == 1 and orders[0][0].name.startswith("sigma")
    prefix = _in_variance(parser, first, orders[0][0]) if is_in_variance else _derivative(parser, first, orders)
    is_same = [order.place.excerpt for _, order in orders] == [total.place.excerpt]
    if not (is_in_variance or is_same or (None not in written and sum(filter(None, written)) == value_of(total))):
        first.place.fail("the orders above and below differ")
    return Factor(prefix.apply(parser.within(top.rest[::-1], parser.stacked)), "operator") if top else prefix


def _last_differential(run: list[Token], after: Stream) -> int | None:
    starts = [at for at, token in enumerate(run[:-1]) if token.text in _DS]
    starts = [at for at in starts if is_differential(Stream([*run[at:], *reversed(after.rest)]))]
    return starts[-1] if starts and (len(run) - starts[-1] == 2 or run[starts[-1] + 2].text == "_") else None


def _differentials(parser: "Parser") -> list[tuple[Node, Node]]:
    found = []
    while parser.skip(*_DS):
        index = names.variable(parser)
        found.append((index, parser.operand() if parser.skip("^") else number(1)))
    return found


def _derivative(parser: "Parser", first: Token, orders: list[tuple[Node, Node]]) -> Prefix:
    def apply(body: Node) -> Node:
        for index, _ in orders:
            if body.is_name and body.name != index.name:
                body.place.fail(f"{body.name} may vary with {index.name}: write it out, or declare it as a function")
            if index.name not in mentioned(body) and mentioned(body):
                parser.context.guess(body.place, f"no other letter varies with {index.name}", "write them out")
        for index, order in reversed(orders):
            body = call("Derivative", body, listed(index, order))
        return body

    prefix = _prefix(parser, "derivative", first, orders[0][0], apply)
    return replace(prefix, outer=tuple(index.name for index, _ in orders[1:]))


def _in_variance(parser: "Parser", first: Token, sigma: Node) -> Prefix:
    """The derivative in the square of sigma, by the chain rule."""
    prefix = _derivative(parser, first, [(sigma, number(1))])
    return replace(prefix, apply=lambda body: op("div", prefix.apply(body), op("mul", number(2), sigma)))


def _expectation(parser: "Parser") -> Factor:
    r"""`\mathbb{E}_{y \sim \mathrm{Beta}(a, b)}[...]`."""
    parser.take()
    parser.argument()
    below = parser.scripts()["_"]

    def drawn() -> tuple[Node, Node]:
        index = names.variable(parser)
        if not parser.skip(r"\sim") or not parser.skip(*names.UPRIGHT):
            index.place.fail(r"say what is drawn from what, as in \mathbb{E}_{y \sim \mathrm{Beta}(a, b)}")
        return index, call(names.word_of(parser.argument()), *brackets.arguments(parser))

    index, law = parser.within(below, drawn)
    return Factor(call("Expect", listed(*brackets.arguments(parser)), index, law), "function")
