"""Subscripts that pick an entry of a sequence: w_j under a sum over j, and then w_1 and w_n beside it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from pyverify.language.read.doubts import Doubts
from pyverify.language.read.syntax import Node
from pyverify.language.read.uses import Use, free_names, head, holds_sequences, rewritten, uses
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.terms import Number, Variable

_SUBSCRIPTED = re.compile(r"(?P<stem>.+?)(?:_(?P<index>[^\W_]+)|(?<=[^\W\d_])(?P<digits>\d+))(?P<primes>′*)")
_INDEXING = ("at", "subscript")
USUAL_INDICES = frozenset("ijklmn")
_WELL_KNOWN = {"H": "harmonic(n)", "C": "catalan(n)", "B": "its formula", "F": "its formula"}


@lru_cache(maxsize=1 << 10)
def subscripted(name: str) -> tuple[str, str]:
    """A name's stem and subscript, which is empty if it has none: x′ and i for x_i′, alpha_0 and j for alpha_0j."""
    if not (match := _SUBSCRIPTED.fullmatch(re.sub(r"_0(?=[A-Za-z]′*$)", "_0_", name))):
        return name, ""
    return match["stem"] + match["primes"], match["index"] or match["digits"]


class Entries:
    """Finds the sequences of a claim. `undeclared` has a variable for each one that nothing gives a length."""

    def __init__(self, trees: Sequence[Node], known: Mapping[str, Variable], doubts: Doubts) -> None:
        every, self.known, self.trees = uses(*trees), known, list(trees)
        self.undeclared: dict[str, Variable] = {}
        if not any(use.node.name in _INDEXING or (use.is_free and not use.node.name.isalpha()) for use in every):
            return
        self.declared = {name for name, variable in known.items() if variable.sort in TUPLES}
        self.indices = {name for name, variable in known.items() if variable.sort is Sort.INTEGER} | USUAL_INDICES
        self.numbers = {use.node.name for use in every if use.node.is_name and not use.is_first_in(*_INDEXING)}
        self.stems: set[str] = set()
        for use in every:
            self.indices |= {name for name, role in use.bound.items() if role == "index"}
            if use.is_free and any(node.kind == "list" and len(node.parts) == 3 for node in use.above):
                self.indices.add(use.node.name)
            if use.is_free and use.is_first_in("in") and holds_sequences(use.parent.parts[1]):
                self.declared.add(use.node.name)
            if stem := self._shown_to_be_a_sequence(use):
                self.stems.add(stem)
        claimed = free_names(trees[-1])
        for stem, index in map(subscripted, free_names(*trees[:-1]) - claimed):  # x_i > 0, for a claim about x_1
            if index in ("i", "j") and any(other == stem and tag for other, tag in map(subscripted, claimed)):
                self.stems.add(stem)
        assumed = {subscripted(use.node.name)[0] for use in uses(*trees[:-1]) if use.is_free} | self.declared
        for use in uses(trees[-1]):
            stem, index = subscripted(use.node.name)
            is_indexed = use.is_first_in(*_INDEXING) or index in self.indices
            if use.is_free and use.node.kind == "name" and is_indexed and stem in _WELL_KNOWN.keys() - assumed:
                advice = f"write {_WELL_KNOWN[stem]} for the well-known numbers, or another letter for any sequence"
                doubts.beyond(use.node.place, f"{stem} with a subscript has two readings: {advice}")
        self.trees = rewritten(trees, self._change)

    def _shown_to_be_a_sequence(self, use: Use) -> str | None:
        node = use.node
        if not use.is_free:
            return None
        if use.is_first_in("subscript"):
            return node.name
        if use.is_first_in("at"):  # Otherwise a[b + c] may be a product.
            inside = {part.node.name for part in uses(*use.parent.parts[1:]) if part.is_free}
            is_index = all(name in use.bound or name in self.indices for name in inside)
            return node.name if is_index and node.name not in self.numbers else None
        stem, index = subscripted(node.name)
        running = {name for name, role in use.bound.items() if role == "index"}
        if index in running and subscripted(stem)[1] not in running:
            return stem
        is_compound = len(index) == 2 or all(letter in running or letter.isdigit() for letter in index)
        if (is_compound and running & set(index)) or running & set(node.name.split("_")[1:]):
            advice = "write one index in square brackets, as in x[2*i] or x_2[i]; there are no tables with two"
            node.place.fail(f"this subscript holds a bound index and more: {advice}")
        return None

    def _change(self, use: Use) -> Node | None:
        node = use.node
        if head(node) in _INDEXING and node.kind == "op" and node.parts[0].is_name:
            entries, *indices = use.parts
            if len(indices) != 1:
                node.place.fail("a sequence takes one index")
            parts = (self._sequence(entries.node.name, entries) or entries.node, indices[0].rewritten(self._change))
            return replace(node, name="at", parts=parts)
        stem, index = subscripted(node.name)
        # x_0 comes before the first entry, so it is a number of its own unless an index reaches it.
        if not use.is_free or index in ("", "0") or not (index.isdecimal() or len(index) == 1 or index in self.indices):
            return None
        if not (sequence := self._sequence(stem, use)):
            return None
        if index.isdecimal():
            return Node("op", "at", (sequence, Node("term", place=node.place, term=Number(int(index)))), node.place)
        if index not in self.indices:
            node.place.fail(f"{stem} is a sequence: write {stem}[{index}] for an entry, or give this another name")
        return Node("op", "at", (sequence, Node("symbol", index, place=node.place)), node.place)

    def _sequence(self, stem: str, use: Use) -> Node | None:
        for name in use.bound if stem in self.stems | self.declared else ():
            if subscripted(name)[0] == stem and re.fullmatch(r"[1-9]\d*|[i-n]", subscripted(name)[1]):
                use.node.place.fail(
                    f"this would not vary with {name}, as an entry cannot be bound: write the terms out"
                )
        if use.bound.get(stem) == "sequence" or (stem in self.declared and stem not in use.bound):
            return Node("symbol", stem, place=use.node.place)
        if stem not in self.stems:
            return None
        name = stem + "_" * (stem in self.numbers)  # n_j beside the number n
        whole = {other for other, variable in self.known.items() if variable.sort is Sort.INTEGER}
        is_whole = name in whole or any(
            subscripted(other)[0] == stem and subscripted(other)[1] in self.indices for other in whole
        )
        self.undeclared[name] = Variable(name, Sort.INTEGER_TUPLE if is_whole else Sort.REAL_TUPLE)
        return Node("symbol", name, place=use.node.place)
