"""Building and asking about syntax trees."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from pyverify.language.read.entries import subscripted
from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.uses import head, uses
from pyverify.language.terms import Number

INFINITY = Node("name", "oo")


def around(*parts: Node) -> Place:
    places = [part.place for part in parts if part.place.text] or [Place()]
    return replace(places[0], start=min(place.start for place in places), end=max(place.end for place in places))


def op(name: str, *parts: Node) -> Node:
    return Node("op", name, parts, around(*parts))


def call(name: str, *parts: Node) -> Node:
    return Node("call", name, parts, around(*parts))


def listed(*parts: Node) -> Node:
    return Node("list", parts=parts, place=around(*parts))


def joined(name: str, parts: Iterable[Node]) -> Node:
    return reduce(lambda left, right: op(name, left, right), parts)


def number(value: int | Fraction, place: Place | None = None) -> Node:
    return Node("term", place=place or Place(), term=Number(value))


def value_of(node: Node) -> Fraction | None:
    """That of a written number, with its sign."""
    if head(node) == "neg" and isinstance(inner := node.parts[0].term, Number):
        return -inner.value
    return node.term.value if isinstance(node.term, Number) else None


def is_single(node: Node) -> bool:
    """Whether it needs no brackets as a factor, so that brackets around it must mean something else."""
    return head(node) not in ("add", "sub", "neg", "mul", "div", "mod", "Sum", "Product", "Integral", "Limit")


def mentioned(*nodes: Node) -> set[str]:
    """The free names, and the letters of their subscripts: y_i mentions i."""
    found = set()
    for use in uses(*nodes):
        if use.is_free:
            index = subscripted(use.node.name)[1]
            found |= {use.node.name, index, *(index if len(index) == 2 else "")} - use.bound.keys()
    return found


def rebinds(node: Node, name: str) -> bool:
    return any(name in use.bound for use in uses(node))


def derived(name: str, order: Node, at: list[Node], fixed: Collection[str] = ()) -> Node:
    """The derivative of a function of one variable, at a point. The function may hold the `fixed` variables."""
    if len(at) != 1:
        at[1].place.fail(r"a prime does not say which argument varies: write \frac{\partial}{\partial x}")
    is_spare = at[0].is_name and at[0].name.isalpha() and at[0].name not in ("pi", "e", *fixed)
    x = at[0] if is_spare else Node("name", "t_")
    derivative = call("Derivative", call(name, x), listed(x, order))
    return derivative if x is at[0] else call("Subs", derivative, x, at[0])
