"""Hypotheses that share a bound or a domain: a, b > 0 and 0 < a, b, c <= 1."""

from collections.abc import Sequence
from dataclasses import replace

from pyverify.language.read.doubts import Doubts
from pyverify.language.read.syntax import Node
from pyverify.language.read.uses import free_names
from pyverify.language.sorts import RELATIONS
from pyverify.language.terms import Number

_DIRECTION = {"lt": 1, "le": 1, "gt": -1, "ge": -1}


def hypotheses(items: Sequence[Node], doubts: Doubts) -> list[Node]:
    """The conditions that the comma-separated items of one text state."""
    found: list[Node] = []
    listed: list[Node] = []  # bare names that wait for their condition
    earlier = None  # the condition before them, if it ends with a name
    shared: list[Node] = []  # that condition about other names: a < c, in a, b < c
    for item in items:
        if _is_variable(item) and item.name not in ("True", "False"):
            listed.append(item)
            continue
        first, shared = _links(item)[:1], []
        if first and _is_variable(subject := first[0].parts[0]):
            if earlier and _shares(earlier, listed, item, doubts):
                found += [_about(earlier, 1, name) for name in (*listed, subject)]
                listed.insert(0, _links(earlier)[-1].parts[1])
            shared, listed = [_about(item, 0, name) for name in listed], []
            found += shared
        found += [*listed, item]
        links, listed = _links(item), []
        earlier = item if links and links[-1].name in _DIRECTION and _is_variable(links[-1].parts[1]) else None
    if earlier and listed:  # 0 < a, b
        sharing = [*shared, earlier] if len(_links(earlier)) == 1 else [earlier]
        return found + [_about(each, 1, name) for each in sharing for name in listed]
    return found + listed


def conjuncts(tree: Node) -> list[Node]:
    found, pending = [], [tree]
    while pending:
        if (node := pending.pop()).name in ("and", "And") or (node.kind == "list" and len(node.parts) == 1):
            pending += reversed(node.parts)
        else:
            found.append(node)
    return found


def _is_variable(node: Node) -> bool:
    return node.is_name or (node.name == "at" and node.parts[0].is_name)


def _links(item: Node) -> list[Node]:
    links = conjuncts(item)
    return links if all(link.kind == "op" and link.name in (*RELATIONS, "in") for link in links) else []


def _about(item: Node, side: int, name: Node) -> Node:
    """The item's first comparison with another left side (0), or its last with another right side (1)."""
    link = _links(item)[-side]
    return replace(link, parts=(link.parts[0], name) if side else (name, link.parts[1]))


def _shares(earlier: Node, listed: list[Node], later: Node, doubts: Doubts) -> bool:
    """Whether `low < x`, some names and `y < high` put all of those names between low and high."""
    before, after = _links(earlier)[-1], _links(later)[0]
    (low, x), (y, high), direction = before.parts, after.parts, _DIRECTION[before.name]
    if _DIRECTION.get(after.name) != direction or free_names(low, high) & {x.name, y.name} or x.name == y.name != "at":
        return False
    if ";" in x.place.text[x.place.end : y.place.start]:
        return False
    ends = [end.term.value for end in (low, high) if isinstance(end.term, Number)]
    if len(ends) == 2 and direction * (ends[1] - ends[0]) <= 0:
        return False
    # x > a, y > b is how two bounds are ordinarily written, and so is a < b, c < d.
    is_interval = not free_names(low) or (direction > 0 and low.name == "neg")
    is_interval |= direction > 0 and low.is_name and low.name < x.name and high.is_name and high.name < x.name
    start, middle = f"{low.place.excerpt} {before.place.excerpt}", f"{after.place.excerpt} {high.place.excerpt}"
    one, other = x.place.excerpt, y.place.excerpt
    if listed:
        return is_interval or doubts.narrows(y.place, "it is not clear which bounds are shared: write each by itself")
    return is_interval and doubts.narrows(
        y.place,
        f"this has two readings: write {start} {one} {middle}, {start} {other} {middle} for both between the bounds, "
        f"or {start} {one} and {other} {middle} for one bound each",
    )
