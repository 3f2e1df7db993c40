r"""Letters with their accents, subscripts and primes, and whether a bracket after one makes a call or a product."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.read.constants import EULER as EULER
from pyverify.language.read.syntax import Node
from pyverify.language.read.tex.brackets import arguments
from pyverify.language.read.tex.layout import RELATIONS, TEXT, commands, enclosed, outermost
from pyverify.language.read.tex.reach import Factor
from pyverify.language.read.tex.tokens import Stream, Token, span
from pyverify.language.read.tex.trees import call, derived, listed, number, op

if TYPE_CHECKING:
    from pyverify.language.read.tex.grammar import Parser

ACCENTS = commands("bar hat tilde check breve")
UPRIGHT = (r"\mathrm", TEXT, r"\mathtt")

_GREEK = {"\\" + name: name for name in (*LETTER_OF_NAME, "ell")}
_GREEK |= {r"\var" + name: name for name in ("epsilon", "theta", "phi", "rho", "kappa")}
_SPELLED = _GREEK | {r"\min": "min", r"\max": "max"}
_NEVER_CONSTANTS = ("Pi", "E", "I", "G")  # as these may be in text
_USUAL_FUNCTIONS = frozenset("fghFGH") | {"phi", "Phi"}
_WELL_KNOWN = {"H": "harmonic", "F": "fibonacci", "C": "catalan"}
# A number, or one symbol with its scripts, which needs no brackets as a factor.
_ONE_SYMBOL = re.compile(r"([\d.] )+|(\\(bar|hat|tilde|sqrt|mathrm) )?\S+ (' |[_^] \S+ )*")
_WORDS = ("min", "max", "mix", "init", "lik", "obs", "tot", "res", "new", "old", "prior", "post")  # as subscripts
_MARKS = {r"\cdot": "_star", r"\star": "_star", r"\prime": "′"}  # superscripts that belong to a name


def is_next(stream: Stream) -> bool:
    return stream.peek().is_letter or stream.next in (*_GREEK, *ACCENTS, *UPRIGHT)


def word_of(run: list[Token]) -> str:
    """The letters and digits that the tokens spell, whatever their typeface; empty if there is anything else."""
    texts = [_SPELLED.get(token.text, token.text) for token in run if token.text not in (*UPRIGHT, "{", "}")]
    return word if (word := "".join(texts)).isalnum() and word.isascii() else ""


def read(parser: "Parser") -> Factor | None:
    if not is_next(parser):
        return None
    first, context = parser.peek(), parser.context
    stem, index, power = _parts(parser)
    place = span(first, parser.last)
    if first.text in UPRIGHT and stem in ("e", "i") and index is None:
        if stem == "i":
            place.fail("values are real, so the imaginary unit is not read")
        node = Node("term", place=place, term=EULER)
    elif index is None:
        is_variable = stem in _NEVER_CONSTANTS or first.text in UPRIGHT
        node = Node("symbol" if is_variable else "name", stem, place=place)
    elif stem == "C" and power and "C" not in context.assumed and not word_of(index).isdecimal():
        context.guess(place, "C_n^k is a binomial coefficient", r"write \binom{n}{k}")
        return Factor(call("binomial", parser.within(index, parser.stacked), parser.within(power, parser.stacked)))
    else:
        node = _subscripted(parser, Node("symbol" if first.text in UPRIGHT else "name", stem, place=place), index)
        if node.name == "harmonic" and power and power[0].text == "(" and power[-1].text == ")":
            return Factor(call("harmonic", *node.parts, parser.within(power[1:-1], parser.stacked)))
    if stem.rstrip("′") in context.functions or node.name in context.functions:
        return (
            Factor(_called(parser, node, power), "function")
            if parser.next == "("
            else Factor(_raised(parser, node, power))
        )
    if parser.next in ("(", "[") and (node.is_name or node.name == "subscript"):
        node = _before_bracket(parser, node, stem, is_raised=power is not None)
    else:
        context.numbers |= {node.name, stem} if index is None else {node.name, stem + "_"}
    return Factor(_raised(parser, _maybe_mean(parser, node), power), "letter")


def _maybe_mean(parser: "Parser", node: Node) -> Node:
    """A barred letter is a variable, but its author may mean the mean of a sequence that is summed."""
    context, stem = parser.context, node.name.removesuffix("_bar")
    advice = r"a bar may mark a mean: define it, as in let y_bar = Sum(y[i], (i, 1, n))/n, or use another letter"
    is_summed = stem != node.name and context.ends and any(map(str.isalpha, context.subscripts[stem]))
    if not (is_summed and context.forks.unless(node.place, advice, is_everywhere=True)):
        return node
    index, size = Node("name", "i_"), context.ends[0]
    entry = op("subscript", replace(node, name=stem), index)
    return op("div", call("Sum", entry, listed(index, number(1), size)), size)


def variable(parser: "Parser") -> Node:
    """A name that an operator binds."""
    first = parser.peek()
    if not is_next(parser):
        first.place.fail("a variable is expected here")
    stem, index, power = _parts(parser)
    if power:
        parser.put_back([first.as_("^"), first.as_("{"), *power, first.as_("}")])
    if index is not None and not word_of(index):
        first.place.fail("a variable is expected here, with a plain subscript if any")
    name = stem if index is None else _with_subscript(stem, word_of(index))
    parser.context.numbers.add(name)
    return Node("name", name, place=span(first, parser.last))


def _raised(parser: "Parser", node: Node, power: list[Token] | None) -> Node:
    if power is not None and parser.next == "^":
        parser.peek().place.fail("a^b^c is ambiguous: write a^{b^c} or (a^b)^c")
    return node if power is None else parser.raised(node, power)


def _parts(parser: "Parser") -> tuple[str, list[Token] | None, list[Token] | None]:
    """The stem of the next name, with its accents and primes; its subscript; and its superscript."""
    first, index = parser.take(), None
    if first.text in ACCENTS:
        inside = parser.argument()
        if not is_next(Stream(inside)):
            first.place.fail("an accent is read only on one letter: give this quantity a name")
        stem, index, power = parser.within(inside, lambda: _whole_name(parser, first))
        stem = _with_subscript(stem, first.text[1:])
    elif first.text in UPRIGHT:
        inside = parser.argument()
        stem = word_of(inside) or "".join(token.text for token in inside).replace(r"\_", "_")
        if not re.fullmatch(r"[A-Za-z]\w*", stem, re.ASCII) or any(
            token.is_spaced or token.gap for token in inside[1:]
        ):
            first.place.fail("words are not read: give conditions apart, as hypotheses")
    else:
        stem = _GREEK.get(first.text, first.text)
        if parser.context.spellings.setdefault(stem, first.text) != first.text:
            first.place.fail(f"{stem} is written in two ways: use one, or give each its own name")
    power = None
    while parser.next in ("'", "_", "^"):
        if (mark := parser.take()).text == "'":
            stem += "′"
        elif (index if mark.text == "_" else power) is not None:
            mark.place.fail("two such scripts stand on one symbol: add braces, as in a^{b^c}")
        elif mark.text == "_":
            index = parser.argument()
        elif (power := parser.argument()) and all(token.text in _MARKS for token in power):
            stem, power = stem + "".join(_MARKS[token.text] for token in power), None
    return stem, index, power


def _whole_name(parser: "Parser", accent: Token) -> tuple[str, list[Token] | None, None]:
    stem, index, power = _parts(parser)
    if power or parser:
        accent.place.fail("an accent is read only on one letter: give this quantity a name")
    return stem, index, None


def _with_subscript(stem: str, subscript: str) -> str:
    bare = stem.rstrip("′")
    return f"{bare}_{subscript}{stem[len(bare) :]}"


def _subscripted(parser: "Parser", stem: Node, index: list[Token]) -> Node:
    """A name such as b_0 or y_i, of which the reader of text decides whether it is an entry; or surely an entry."""
    context, texts = parser.context, [token.text for token in index]
    if texts[:1] == [r"\langle"] and texts[-1] == r"\rangle":
        return replace(stem, kind="symbol", name=_with_subscript(stem.name, word_of(index[1:-1])))
    if outermost(index) in (["("], ["["]):
        stem.place.fail(r"this may be an order statistic or a factorial power: write x_i or x^{\underline{n}}")
    if len(texts) == 3 and texts[:2] == ["0", ","]:
        index = [index[0], index[2]]
    word, others = word_of(index), context.subscripts[stem.name]
    is_label = bool(word) and any(text in UPRIGHT for text in texts)
    others.add("" if is_label else word or "+")
    is_indexed = any(len(other) == 1 and not other.isdigit() for other in others)
    is_counted = any(re.fullmatch(r"\d*[i-n]|\+", other) for other in others)
    is_counted |= stem.name == "H" and any(other and not other.isdecimal() for other in others)
    if stem.name in _WELL_KNOWN.keys() - context.assumed - set(context.functions) and is_counted and not is_label:
        name = _WELL_KNOWN[stem.name]
        advice = rf"write \operatorname{{{name}}}(n) for those numbers, or another letter for any sequence"
        context.guess(stem.place, f"{stem.name}_n is {name}(n)", advice)
        return call(name, parser.within(index, parser.stacked))
    if stem.name == "delta" and ("," in texts or re.fullmatch("[i-n]{2}", word)) and "delta" not in context.assumed:
        context.guess(stem.place, "delta with two indices is Kronecker's", "write [i = j]")
        pair = index if "," in texts else [index[0], index[0].as_(","), index[1]]
        return call("KroneckerDelta", *parser.within(pair, parser.items))
    if len(index) > 1 and word and not is_label:
        row, last = word_of(index[:-1]), word_of(index[-1:])
        is_row = row in ("0", "1") or (row in ("n", "N") and row not in parser.bound and not is_indexed)
        is_sequence = "+" in others or stem.name in context.free
        context.rows |= {(stem.name, row)} if is_row and last in parser.bound else set()
        if (stem.name, row) in context.rows or (row.isdecimal() and (stem.name, "1") in context.rows):
            word = f"{row}_{last}"
        elif row.isdecimal() and row != "0" and last.isalpha() and (is_indexed or is_sequence):
            return op("subscript", stem, parser.within(index, parser.stacked))
        elif word not in _WORDS and not context.is_survey:
            is_running = any(word_of([token]) in parser.bound for token in index)
            if is_running or (is_indexed and re.fullmatch(r"[i-n]+", word)):
                advice = r"write \cdot in a product, or \mathrm around a word; tables are not read"
                stem.place.fail(f"this subscript may be several indices, a product or a word: {advice}")
    if word:
        return replace(stem, kind="symbol" if is_label else stem.kind, name=_with_subscript(stem.name, word))
    if stem.kind == "symbol":
        stem.place.fail("this subscript is not read: use letters and digits in a name")
    return op("subscript", stem, *parser.within(index, parser.items))


def _called(parser: "Parser", function: Node, power: list[Token] | None) -> Node:
    """A declared function at its arguments, or a derivative of it."""
    name = function.name.rstrip("′")
    order = number(len(function.name) - len(name)) if function.name not in parser.context.functions else None
    if power and power[0].text == "(" and power[-1].text == ")":
        order = parser.within(power[1:-1], parser.stacked)
    elif power:
        function.place.fail(f"this may be a power, an iterate or the inverse: write a power as {name}(x)^2")
    if not function.is_name:
        function.place.fail("a function's name takes only a plain subscript")
    at = arguments(parser)
    return derived(name, order, at, parser.context.in_definitions) if order else call(function.name, *at)


def _before_bracket(parser: "Parser", node: Node, stem: str, *, is_raised: bool) -> Node:
    """A factor, if the letter is a number elsewhere and the bracket is needed as one; or an entry, as in a[i]."""
    context, opening = parser.context, parser.peek()
    inside = enclosed(parser)
    top, closing = outermost(inside), parser.peek(len(inside) + 1)
    is_number = node.name in context.numbers or stem == "pi"
    is_number |= node.name != stem and (stem + "_" in context.numbers or stem in context.assumed)
    is_list = (
        opening.text == "("
        and r"\if" not in top
        and bool({",", ";", r"\mid", *RELATIONS} & set(top) or top.count("|") % 2)
    )
    is_needed = not _ONE_SYMBOL.fullmatch(" ".join(top) + " ") or parser.peek(len(inside) + 2).text == "_"
    is_usual = (
        stem in _USUAL_FUNCTIONS
        or (node.kind == "symbol" and node.name == stem)
        or (opening.text == "[" and stem in ("E", "P", "V"))
    )
    if not (is_list or is_usual) and (opening.gap or is_raised) and is_needed:
        context.numbers.add(node.name)
        return node
    is_index = all(token.is_digit or token.text in tuple("ijklmn+-") for token in inside)
    if opening.text == "[" and is_index and node.is_name and not (is_number or is_raised or is_usual):
        return op("at", node, parser.within(parser.until("]", parser.take()), parser.stacked))
    if is_list or not (context.is_survey or (is_number and (is_needed or opening.gap))):
        name, whole = node.place.excerpt, opening.text + "..." + closing.text
        product = "" if is_list else rf"write {name} \cdot {whole} for a product, or "
        node.place.fail(f"{name}{whole} may be a function's value: {product}declare {node.name} as a function")
    return node
