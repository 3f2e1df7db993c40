"""Where the names of a syntax tree stand, and which of them are bound there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pyverify.language.read.gauge import MAX_DEPTH, TOO_DEEP
from pyverify.language.read.spellings import SYNONYMS
from pyverify.language.read.syntax import Node
from pyverify.language.records import LAWS
from pyverify.language.sorts import MEMBER_SORTS, TUPLES
from pyverify.language.terms import oo

Role = Literal["index", "number", "sequence"]

LET = "#="  # the call that holds a definition: its body, its name and its parameters
_OF_NUMBERS = ("Range", "Naturals", "Interval", "Reals")
_BINDERS = {"Sum", "Product", "ForAll", "Where", "Integral", "Limit", "Tuple"}
_BINDERS |= {"Expect", "Variance", "Independent", "Distribution"}
_LAWS_OF_SEQUENCES = {law.called for laws in LAWS.values() for law in laws.values() if MEMBER_SORTS[law.name] in TUPLES}
_LAWS_OF_SEQUENCES.add("Independent")


class Use:
    """A node, with the names that are bound there and the nodes that hold it, outermost first."""

    __slots__ = ("above", "bound", "is_free", "node", "parts")

    def __init__(self, node: Node, bound: Mapping[str, Role], above: tuple[Node, ...], met: list["Use"]) -> None:
        """It adds itself to those `met`, and then its parts."""
        if len(above) > MAX_DEPTH:
            node.place.fail(TOO_DEEP)
        self.node, self.bound, self.above = node, bound, above
        self.is_free = node.is_name and node.name not in bound
        self.parts: list[Use] = []
        met.append(self)
        bindings = _bindings(node) if node.kind == "call" else ()
        for at, part in enumerate(node.parts):  # The body comes first, and an inner range before an outer one.
            inside = {**bound, **{name: role for where, name, role in bindings if where >= at}} if bindings else bound
            self.parts.append(Use(part, inside, (*above, node), met))

    @property
    def parent(self) -> Node:
        return self.above[-1] if self.above else Node("list")

    def is_first_in(self, *operations: str) -> bool:
        return self.parent.kind == "op" and self.parent.name in operations and self.parent.parts[0] is self.node

    def rewritten(self, change: Callable[["Use"], Node | None]) -> Node:
        """The tree with each outermost node replaced for which `change` gives another."""
        if changed := change(self):
            return changed
        parts = tuple(part.rewritten(change) for part in self.parts)
        return self.node if parts == self.node.parts else replace(self.node, parts=parts)


@lru_cache(maxsize=64)
def _uses(tree: Node) -> list[Use]:
    """Every stage of a reading walks the same few trees."""
    Use(tree, {}, (), met := list[Use]())
    return met


def uses(*trees: Node) -> list[Use]:
    return [use for tree in trees for use in _uses(tree)]


def rewritten(trees: Iterable[Node], change: Callable[[Use], Node | None]) -> list[Node]:
    return [_uses(tree)[0].rewritten(change) for tree in trees]


def free_names(*trees: Node) -> set[str]:
    return {use.node.name for tree in trees for use in _uses(tree) if use.is_free}


def head(node: Node) -> str:
    """The function or operation at the top of a tree, under its main name."""
    return SYNONYMS.get(node.name, node.name) if node.kind in ("call", "op") else ""


def holds_sequences(domain: Node) -> bool:
    if domain.name == "Where" and domain.parts[1:] and domain.parts[1].name == "in":
        return holds_sequences(domain.parts[1].parts[1])
    return domain.kind == "call" and domain.name not in (*_OF_NUMBERS, "Where")


def _bindings(node: Node) -> list[tuple[int, str, Role]]:
    """The names that a call binds, each with the argument that introduces it."""
    name, found = head(node), list[tuple[int, str, Role]]()
    is_at_point = (
        name == "Limit" and len(node.parts) > 2 and node.parts[2].name != "oo" and node.parts[2].term is not oo
    )
    role: Role = "number" if name in ("Integral", "Expect", "Variance") else "index"
    if name == LET:
        sequences = {use.node.name for use in uses(node.parts[0]) if use.is_free and use.is_first_in("at")}
        return [(len(node.parts), part.name, "sequence" if part.name in sequences else role) for part in node.parts[2:]]
    if is_at_point or (name == "Subs" and len(node.parts) == 3):
        return [(1, node.parts[1].name, "number")]
    if name in _BINDERS:
        for at, part in enumerate(node.parts[1:], 1):
            match part:
                case Node("list", parts=[index, _, _]):
                    found.append((at, index.name, role))
                case Node("op", "in", [index, domain]):
                    found.append((at, index.name, "sequence" if holds_sequences(domain) else role))
                case _ if at == 1 and part.is_name:
                    found.append((at, part.name, "sequence" if node.parts[-1].name in _LAWS_OF_SEQUENCES else role))
    return found
