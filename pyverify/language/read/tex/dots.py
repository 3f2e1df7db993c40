r"""Sums and products written with dots, as in 1 + 3 + \dots + (2n - 1).

The term after the dots is the pattern. One of its letters runs, and must give each term that is written before them.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import sympy

from pyverify.errors import InputError
from pyverify.language.read.entries import subscripted
from pyverify.language.read.meaning import Meaning
from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.tex.context import Context
from pyverify.language.read.tex.trees import call, listed, mentioned, number
from pyverify.language.read.uses import rewritten, uses
from pyverify.language.stock import to_sympy

_STARTS = (1, 0, 2, -1, 3)
_MOST_WRITTEN = 6  # terms before the dots that are compared
_MOST_USES = 4  # of the running letter in the pattern
_PLAIN_STARTS = ([1, 2], [1, sympy.S.Half])  # of 1 + 2 + ... + 2^n, which may go on with 3
_INDICES = "kjilmrst"


def filled_in(kind: str, before: list[Node], last: Node, dots: Place, context: Context) -> tuple[Node, int]:
    """The `Sum` or `Product` that ends in `last`, and how many of the terms before the dots it takes in."""
    if context.is_survey:
        return last, 0
    written = [_value(node) for node in before[-_MOST_WRITTEN:]]
    index = next((name for name in _INDICES if name not in mentioned(last) | context.numbers), "")
    is_plain = last.is_name and bool(written) and (len(written) == 1 or written[-2] is None or last.name[1:] != "")
    for count in range(len(written), 0 if is_plain else 1, -1):
        found = {}
        for (letter, running), start in product(_patterns(last), _STARTS):
            values = (_value(_at(last, running, letter, str(start + step))) for step in range(count))
            if index and all(map(_is_same, values, written[-count:])):
                body = _at(last, running, letter, index)
                found[_value(body), letter] = call(
                    kind, body, listed(Node("name", index), number(start), Node("name", letter, place=dots))
                )
        if len(found) == 1:
            if count < len(before):
                context.guess(dots, f"the dots go on from the {count} before them", r"write \sum or \prod")
            (term, _), node = found.popitem()
            if (
                written[-count:] in _PLAIN_STARTS
                and term is not None
                and not (_is_linear(term) or _is_linear(1 / term))
            ):
                context.guess(dots, "the dots do not run over all whole numbers", "write a third term")
            return node, count
        if found:
            break
    return dots.fail(r"it is not clear how these dots go on: write the sum with \sum, or the product with \prod")


def _patterns(last: Node) -> Iterator[tuple[str, tuple[Node, ...]]]:
    """Each letter, with each choice of the places where it runs: only the second in the n choose n of a row's sum."""
    names = [use.node for use in uses(last) if use.is_free]
    for letter in sorted(name for name in mentioned(last) if len(name) == 1 and name.isalpha()):
        places = [node for node in names if letter in (node.name, subscripted(node.name)[1])]
        for size in range(1, len(places) + 1 if len(places) <= _MOST_USES else 0):
            yield from ((letter, running) for running in combinations(places, size))


def _at(last: Node, running: tuple[Node, ...], letter: str, value: str) -> Node:
    def put(node: Node) -> Node:
        if node.name != letter:
            return replace(node, name=node.name.replace(f"_{letter}", f"_{value}"))
        return replace(node, name=value) if value.isalpha() else number(int(value), node.place)

    return rewritten([last], lambda use: put(use.node) if use.node in running else None)[0]


def _value(node: Node) -> sympy.Expr | None:
    with suppress(InputError):
        return to_sympy(Meaning().terms([node])[0])
    return None


def _is_same(one: sympy.Expr | None, other: sympy.Expr | None) -> bool:
    return one is not None and other is not None and sympy.factor_terms(one) == sympy.factor_terms(other)


def _is_linear(term: sympy.Expr) -> bool:
    return bool(term.is_polynomial() and sympy.total_degree(term) == 1)
