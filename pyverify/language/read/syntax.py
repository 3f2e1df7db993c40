"""Text to a syntax tree, by precedence climbing. Names have no meaning yet."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NoReturn, TypeGuard

from pyverify.errors import InputError
from pyverify.language.letters import NAME_OF_LETTER
from pyverify.language.read.advice import for_missing_operator, is_function
from pyverify.language.read.gauge import MAX_DEPTH, MAX_DIGITS, MAX_LENGTH, TOO_DEEP, TOO_LARGE
from pyverify.language.read.glyphs import RAISED, confusable, typed
from pyverify.language.read.spellings import INVERSES
from pyverify.language.records import LAWS
from pyverify.language.terms import Number, Term


@dataclass(slots=True, unsafe_hash=True)  # Places and nodes are never changed, but frozen ones are slow to make.
class Place:
    """A stretch of the user's text; empty for input that was not text."""

    text: str = ""
    start: int = 0
    end: int = 0

    @property
    def excerpt(self) -> str:
        excerpt = _printable(self.text[self.start : self.end])
        return excerpt if 0 < len(excerpt) <= 40 else "..."

    def fail(self, message: str) -> NoReturn:
        raise InputError(self.pointed(message)) from None

    def pointed(self, message: str) -> str:
        """The message, followed by the text with a caret under this place."""
        if self.text:
            first, last = max(self.start - 50, 0), self.start + 30
            before = "..." * (first > 0) + _printable(self.text[first : self.start])
            after = _printable(self.text[self.start : last]) + "..." * (last < len(self.text))
            message += f"\n  {before}{after}\n  {' ' * len(before)}^"
        return message


_NOWHERE = Place()


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


@dataclass(slots=True, eq=False)
class Node:
    """A `term`, a `name`, a `call` of a name, a `list` in parentheses, or an `op` of the language by its name.

    A `symbol` is a name that can only be a variable. The op `subscript` is x_{i+1}, until it is known to be an entry.
    A `side` is the "+" or "-" of a limit, and a `keyword` is the rate=b of a law.
    """

    kind: str
    name: str = ""
    parts: tuple[Node, ...] = ()
    place: Place = _NOWHERE
    term: Term | None = None

    @property
    def is_name(self) -> bool:
        return self.kind in ("name", "symbol")


_GREEK = "".join(NAME_OF_LETTER)
_SUBSCRIPT = rf"_\{{(?:\w+|[{_GREEK}])\}}|_[{_GREEK}]"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b\u2060\ufeff]+|\\\r?\n)
    |(?:dir\s*=\s*)?["'“‘](?P<side>\+-|[-+−])["'”’]
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
    |(?P<name>(?:[A-Za-z](?:(?!_[({{{_GREEK}])\w)*|_\w+|[{_GREEK}](?:_\w+|[0-9]+)?)(?:['′]*(?:{_SUBSCRIPT}|_\w+))?['′]*|∞)
    |(?P<sign>_[({{]|\*\*|==|!=(?!=)|!!|<=|>=|=>|=<|<>|&&|\|\||//|\.\.+|.)""".replace(r"\w", "[A-Za-z0-9_]"),
    re.VERBOSE | re.DOTALL,
)
_SIGNS = {
    sign: name
    for name, signs in {
        "add": "+",
        "sub": "- − – ‐ ‑",
        "mul": "* × · ⋅ ∗",
        "div": "/ ÷ ∕",
        "mod": "%",
        "pow": "** ^",
        "eq": "== =",
        "ne": "!= <> ≠",
        "lt": "<",
        "le": "<= ≤ ⩽",
        "gt": ">",
        "ge": ">= ≥ ⩾",
        "in": "in ∈",
        "and": "and & && ∧",
        "or": "or | || ∨",
        "not": "not ~ ¬",
        "factorial": "!",
        ",": ", ;",
        "raised": RAISED,
        "root": "√",
        **{bracket: bracket for bracket in ("(", ")", "[", "]", "_(", "_{", "}")},
    }.items()
    for sign in signs.split()
}
_ADVICE = {
    "!!": "!! is ambiguous: write factorial2(n) for the double factorial, or (n!)!",
    "//": "write floor(a/b) for a // b",
    "=>": "write >= to compare; hypotheses are given apart from the claim",
    "=<": "write <= to compare",
    "\\": "LaTeX goes between dollar signs, as in '$\\frac{a}{b} = c$'; in a shell, use single quotes",
    "{": "group with round brackets, as in x^(n+1)",
    "_": "write a rising factorial as rf(x, n), and an entry of a sequence as z[i]",
    "ℕ": "write Naturals for 1, 2, ..., or Range(0, oo) to include 0",
    "ℤ": "write Range(-oo, oo), or declare whole numbers by name",
    "⁽": "a superscript in brackets is not read: write x^n for a power, or rf(x, n) for a rising factorial",
    **{sign: f"write x^(1/{order}), which needs x >= 0" for order, sign in enumerate("∛∜", 3)},
    **dict.fromkeys("∑", "write a sum as Sum(k, (k, 1, n))"),
    **dict.fromkeys("∏", "write a product as Product(k, (k, 1, n))"),
    **dict.fromkeys("∫", "write an integral as Integral(x, (x, 0, 1))"),
    **dict.fromkeys(("..", "...", "…"), "dots are not read: write Sum(k, (k, 1, n)) or Product(k, (k, 1, n))"),
}
_OR, _AND, _NOT, _RELATION, _SUM, _PRODUCT, _SIGN, _POWER = range(1, 9)
_BINDING = {"or": _OR, "and": _AND, "add": _SUM, "sub": _SUM, "mul": _PRODUCT, "div": _PRODUCT, "mod": _PRODUCT}
_BINDING |= dict.fromkeys(("eq", "ne", "lt", "le", "gt", "ge", "in"), _RELATION) | {"pow": _POWER}


def _tokens(text: str) -> Iterator[Node]:
    if clash := confusable(text):
        Place(text, clash[0]).fail(f"{clash[1]} comes in two typefaces: use one, or give each its own name")
    plain, starts, ends = typed(text)
    for match in _TOKEN.finditer(plain):
        if match.lastgroup == "space":
            continue
        word, place = match[0], Place(text, starts[match.start()], ends[match.end() - 1])
        if word in _SIGNS:
            yield Node("sign", _SIGNS[word], (), place)
        elif match.lastgroup == "number":
            yield _number(word.replace("−", "-"), place)
        elif match.lastgroup == "side":
            yield Node("side", match["side"].replace("−", "-"), place=place)
        elif match.lastgroup == "name":
            yield Node("name", spelled(word), (), place)
        else:
            place.fail(_ADVICE.get(word, f"{word!r} has no meaning here: use numbers, names and + - * / ^ ( ) , = < >"))
    yield Node("sign", "end", place=Place(text, len(text), len(text)))


@lru_cache(maxsize=1 << 10)
def spelled(name: str) -> str:
    """A name as the language spells it: alpha_1 for α₁."""
    name = re.sub(r"_+\{(\w+)\}", r"_\1", typed(name)[0]).replace("'", "′")
    name = re.sub(r"(′+)(_\w+)", r"\2\1", name)
    return "oo" if name == "∞" else "".join(NAME_OF_LETTER.get(letter, letter) for letter in name)


def _number(word: str, place: Place) -> Node:
    exponent = word.lower().partition("e")[2] or "0"
    if len(word) > MAX_DIGITS or abs(int(exponent)) > MAX_DIGITS:
        place.fail(TOO_LARGE)
    return Node("term", place=place, term=Number(int(word) if word.isdigit() else Fraction(word)))


def is_latex(item: object) -> TypeGuard[str]:
    return isinstance(item, str) and item.lstrip().startswith(("$", "\\[", "\\("))


def parse(text: str) -> tuple[Node, ...]:
    """The expressions of a text, which commas separate."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"the text has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    return _Parser(text).items("end", Place(text))


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens, self.index, self.depth = list(_tokens(text)), -1, 0
        self.next: Node = self.tokens[-1]
        self.tokens.append(self.next)  # so that the end can be taken
        self.take()

    def take(self) -> Node:
        self.index += 1
        taken, self.next = self.next, self.tokens[self.index]
        self.sign: str = self.next.name if self.next.kind == "sign" else ""
        return taken

    def since(self, first: Node) -> Place:
        return Place(first.place.text, first.place.start, self.tokens[self.index - 1].place.end)

    def items(self, closing: str, opening: Place, item: Callable[[], Node] | None = None) -> tuple[Node, ...]:
        items = []
        while self.sign != closing:
            items.append(item() if item else self.expression(_OR))
            if self.sign == ",":
                self.take()
            elif self.sign == "end" != closing:
                opening.fail(f"this bracket is never closed: add {closing}")
            elif self.sign != closing:
                self.unexpected()
        self.take()
        return tuple(items)

    def unexpected(self) -> NoReturn:
        last, place = self.tokens[self.index - 1], self.next.place
        if self.sign in (")", "]", "}"):
            place.fail(f"this {self.sign} closes no bracket: remove it, or add the one that opens it")
        if self.next.name.startswith("_"):
            place.fail(_ADVICE["_"])
        if self.next.name.lower() in ("is", "integer", "whole", "real", "positive", "for", "if", "where", "when"):
            place.fail("words are not read: give hypotheses such as n >= 1 apart, and declare whole numbers by name")
        if self.sign == "not":
            place.fail("put not before the whole condition, or write != for unequal")
        before = ["", "", *(token.name for token in self.tokens[: self.index - 1] if token.name != "sub")]
        if self.sign == "(" and before[-1] == "pow" and is_function(before[-2]):
            place.fail(f"write a power after the brackets, as in {before[-2]}(x)^2, and an inverse by its own name")
        if last.name == ")" and last.place.excerpt != ")":
            place.fail("an operator is missing: add * to multiply, or write a function's power as in log(x)^2")
        right = {"(": "(...)", "√": "sqrt(...)"}.get(place.excerpt, place.excerpt)
        place.fail(f"an operator is missing: {for_missing_operator(before[-1], last.place.excerpt, right)}")

    def expression(self, least: int) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH + 1:
            self.next.place.fail(TOO_DEEP)
        first, left = self.next, self.operand()
        while (binding := _BINDING.get(self.sign, 0)) >= least:
            if binding == _RELATION:
                left = self.comparisons(left)
                continue
            sign = self.take()
            right = self.expression(_SIGN if binding == _POWER else binding + 1)
            left = Node("op", sign.name, (left, right), self.since(first))
            if right.name == "pow" and right.kind == "op" and sign.place.excerpt == "^":
                sign.place.fail("a^b^c is ambiguous: write a^(b^c) or (a^b)^c")
        self.depth -= 1
        return left

    def comparisons(self, left: Node) -> Node:
        """0 < d < 1 is 0 < d and d < 1."""
        chain: Node | None = None
        while _BINDING.get(self.sign) == _RELATION:
            sign, right = self.take(), self.expression(_SUM)
            if chain and {sign.name, chain.name} & {"ne", "in"}:
                sign.place.fail("this chain is ambiguous: write each comparison by itself, joined by and")
            if sign.name == "in" and right.kind == "list" and len(right.parts) == 2:
                right = replace(right, kind="call", name="Interval")
            link = Node("op", sign.name, (left, right), sign.place)
            chain, left = Node("op", "and", (chain, link), sign.place) if chain else link, right
        assert chain
        return chain

    def operand(self) -> Node:
        first = self.next
        if self.sign in ("add", "sub", "not"):
            inner = self.expression(_NOT if self.take().name == "not" else _SIGN)
            name = "neg" if first.name == "sub" else first.name
            return inner if name == "add" else Node("op", name, (inner,), self.since(first))
        if self.sign == "root":
            return self.root()
        node = self.atom()
        while self.sign in ("factorial", "raised", "["):
            if (sign := self.take()).name == "factorial":
                node = Node("op", "factorial", (node,), self.since(first))
            elif sign.name == "raised":
                node = Node("op", "pow", (node, self.superscript()), self.since(first))
            else:
                node = Node("op", "at", (node, *self.items("]", sign.place)), self.since(first))
        return node

    def atom(self) -> Node:
        first = self.next
        if self.sign == "(":
            return Node("list", parts=self.items(")", self.take().place), place=self.since(first))
        if first.kind == "sign":
            self.no_operand()
        if (node := self.take()).kind != "name":
            return node
        if self.sign in ("_(", "_{"):
            opening = self.take()
            indices = self.items(")" if opening.name == "_(" else "}", opening.place)
            if opening.name == "_(" and len(indices) == 1 and not indices[0].parts:
                opening.place.fail("this may be an order statistic or a factorial power: write x[i] for an entry")
            return Node("op", "subscript", (node, *indices), self.since(first))
        power = self.power_of_function(node.name)
        if self.sign == "(" and node.name == "hyper":
            node = Node("call", node.name, self.items(")", self.take().place, self.parameters), self.since(first))
        elif self.sign == "(" and node.name in LAWS:
            node = Node("call", node.name, self.items(")", self.take().place, self.keyword), self.since(first))
        elif self.sign == "(":
            node = Node("call", node.name, self.items(")", self.take().place), self.since(first))
        return Node("op", "pow", (node, power), self.since(first)) if power else node

    def keyword(self) -> Node:
        """An argument of a law, which may be named."""
        if (first := self.next).kind != "name" or self.tokens[self.index + 1].place.excerpt != "=":
            return self.expression(_OR)
        self.take()
        self.take()
        return Node("keyword", first.name, (self.expression(_OR),), first.place)

    def parameters(self) -> Node:
        """An argument that may be a list in square brackets."""
        if (first := self.next).name != "[":
            return self.expression(_OR)
        return Node("list", parts=self.items("]", self.take().place), place=self.since(first))

    def superscript(self) -> Node:
        group = self.atom()
        return group.parts[0] if len(group.parts) == 1 else group

    def power_of_function(self, name: str) -> Node | None:
        """The 2 of sin^2(x). With other functions and exponents it may mean iteration or the inverse."""
        if name not in INVERSES or self.sign not in ("pow", "raised"):
            return None
        self.take()
        power = self.superscript() if self.next.kind == "term" or self.sign == "(" else self.next
        if not isinstance(power.term, Number) or self.sign != "(":
            power.place.fail(f"write a power as {name}(x)^n, and an inverse by its own name, as in asin(x)")
        return power

    def root(self) -> Node:
        """√ takes one number, name, call or bracket. Where its bar ended is lost, so a power after it is refused."""
        first, inside = self.take(), self.atom()
        if self.sign in ("factorial", "[") or (self.sign in ("pow", "raised") and inside.kind != "list"):
            self.next.place.fail("it is not clear where the root ends: write sqrt(...) around what is under it")
        node = Node("call", "sqrt", inside.parts if inside.kind == "list" else (inside,), self.since(first))
        if self.sign == "raised":
            self.take()
            return Node("op", "pow", (node, self.superscript()), self.since(first))
        return node

    def no_operand(self) -> NoReturn:
        advice = {
            "end": "the text ends too soon: add a number, a name or a bracket",
            "or": "write Abs(x) for |x|",
            "[": "group with round brackets",
            "factorial": "write not before a condition, or n! after a number",
        }
        self.next.place.fail(advice.get(self.sign, f"a number or a name is missing before {self.next.place.excerpt}"))
