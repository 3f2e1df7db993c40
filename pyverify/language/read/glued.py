"""Names that are products written without a sign: ab beside a and b."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.read.advice import is_function, is_word
from pyverify.language.read.constants import CONSTANTS
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.entries import subscripted
from pyverify.language.read.syntax import Node
from pyverify.language.read.uses import Use, head, rewritten, uses

_WITH_SUBSCRIPT = rf"(?:{'|'.join(LETTER_OF_NAME)}|[A-Za-z])_(?:\d+|[a-z])"  # the w_j of w_jx_j
_MOST_LETTERS = 3  # of a name that may be a product although some of its letters stand nowhere else


def with_products(trees: Sequence[Node], declared: Collection[str], doubts: Doubts, notes: list[str]) -> list[Node]:
    """The hypotheses and, last, the claim, with each such name written out."""
    free = [use for use in uses(*trees) if use.is_free]
    names = {use.node.name for use in free}
    if all(len(name) == 1 or name in declared or name in CONSTANTS for name in names):
        return list(trees)
    names |= {subscripted(name)[0] for name in names if "_" in name}
    assumed = {use.node.name for use in uses(*trees[:-1]) if use.is_free}
    declared = {*declared, *CONSTANTS, *(use.node.name for use in free if use.is_first_in("in", "at"))}

    def factors(use: Use) -> list[Node]:
        name, place = use.node.name, use.node.place
        if not use.is_free or use.node.kind != "name" or len(name) == 1:
            return []
        stem, mark, subscript = name.partition("_")
        if name in declared or not stem.isalpha() or is_function(stem):
            return []
        as_variable = f"for one variable, add the hypothesis {name} in Reals"
        if name == place.excerpt == "xi" and "i" in use.bound:
            place.fail(f"xi has several readings here: write x[i] for an entry, or x*i; {as_variable}")
        present, letters = {*names, *use.bound, "pi"} - {stem}, _pieces(stem)
        if re.fullmatch(f"({_WITH_SUBSCRIPT}){{2,}}", name):
            pieces, is_clear, is_likely = re.findall(_WITH_SUBSCRIPT, name), True, True
        elif len(letters) > 1:
            pieces = [*letters[:-1], letters[-1] + mark + subscript]
            is_whole, is_short = set(letters) <= present, len(letters) <= _MOST_LETTERS and not is_word(stem)
            is_clear = is_whole and not is_word(stem) and name not in assumed and len(set(letters)) == len(letters)
            is_akin = bool(set(letters) & present) or any(sorted(stem) == sorted(other) for other in present)
            is_likely = is_whole or (is_short and is_akin)
            if len(name) == 2 and is_short and not is_whole and set(name) & use.bound.keys() and name not in assumed:
                entry = f", or {name[0]}[{name[1]}] for an entry" if use.bound.get(name[1]) == "index" else ""
                place.fail(f"{name} holds a bound variable: write {'*'.join(name)} to multiply{entry}; {as_variable}")
        else:
            return []
        product = "*".join(pieces)
        message = f"{name} has two readings: write {product} to multiply; {as_variable}"
        if is_clear or (is_likely and doubts.narrows(place, message)):
            notes.append(f"{name} is {product}; {as_variable}")
            return [Node("name", piece, place=place) for piece in pieces]
        return []

    def change(use: Use) -> Node | None:
        node, parts = use.node, use.parts
        if node.kind == "op" and head(node) in ("pow", "factorial") and (found := factors(parts[0])):
            found[-1] = replace(node, parts=(found[-1], *(part.rewritten(change) for part in parts[1:])))  # a*b^2
        elif not (found := factors(use)):
            return None
        return reduce(lambda left, right: Node("op", "mul", (left, right), node.place), found)

    return rewritten(trees, change)


def _pieces(name: str) -> list[str]:
    """Its letters, with the names of Greek ones kept whole: pi and x for pix."""
    pieces = []
    while name:
        pieces.append(next((greek for greek in LETTER_OF_NAME if name.startswith(greek)), name[0]))
        name = name.removeprefix(pieces[-1])
    return pieces
