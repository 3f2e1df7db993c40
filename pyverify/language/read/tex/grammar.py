"""The grammar of a formula: conditions, comparisons, terms, factors and scripts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import NoReturn, TypeVar

from pyverify.language.read.gauge import MAX_DEPTH, MAX_DIGITS, TOO_DEEP, TOO_LARGE
from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.tex import brackets, functions, names, operators
from pyverify.language.read.tex.context import Context
from pyverify.language.read.tex.layout import OPENING, OTHER_RELATIONS, RELATIONS, THIN, WIDE, commands
from pyverify.language.read.tex.reach import DOTS, Factor, Join, Prefix, Summand, folded
from pyverify.language.read.tex.tokens import Stream, Token, span
from pyverify.language.read.tex.trees import call, joined, number, op, value_of
from pyverify.language.read.uses import free_names, head, uses

MAX_NESTING = 40  # groups and brackets inside one another

_T = TypeVar("_T")
_JOINS: dict[str, Join] = {r"\cdot": "mul", "/": "div", r"\bmod": "mod"}
_STACKED = {r"\over": "div", r"\choose": "binomial", r"\brack": "stirling1", r"\brace": "stirling2"}
_AFTER_A_TERM = {"", "+", "-", ",", ";", ":", "&", *RELATIONS, *OTHER_RELATIONS, *OPENING.values(), *_STACKED}
_AFTER_A_TERM |= {*commands(r"\ atop and or if else for defined otherwise pmod mod mid uparrow downarrow end{cases}")}
_ADVICE = {
    "": "the formula ends too soon",
    "$": "a dollar sign stands inside the formula: write one formula between one pair",
    r"\dd": "a differential is read only in an integral or a derivative",
    r"\langle": r"write an expectation as \mathbb{E}_{x \sim law}[...]; inner products are not read",
    **dict.fromkeys(
        commands("mathcal mathbb mathscr mathfrak cup cap setminus emptyset"), "sets and laws are not read here"
    ),
    r"\text": "words are not read: give conditions apart, as hypotheses",
    "!": "!n is not read: write the number of derangements as \\operatorname{subfactorial}(n)",
    **dict.fromkeys((r"\pm", r"\mp"), "this stands for two claims: check the one with + and the one with - apart"),
    **dict.fromkeys((",", ";", r"\for", r"\if", r"\forall"), "one formula is read here: give conditions as hypotheses"),
    **dict.fromkeys(("|", r"\mid"), r"this bar is not read: an absolute value is \lvert x \rvert"),
    **dict.fromkeys(OTHER_RELATIONS, r"this relation is not read: a claim uses =, \ne, <, \le, >, \ge or \in"),
    **dict.fromkeys((":=", "=:"), "this is a definition, so there is nothing to check"),
    **dict.fromkeys((r"\mod", r"\pmod"), r"write a \equiv b \pmod{m} for a congruence, or a \bmod m for the remainder"),
    **dict.fromkeys(commands("mathbf boldsymbol bm vec top det | lVert"), "vectors and matrices are not read"),
    **dict.fromkeys(("^", "_"), "this script has nothing of its own to stand on: add braces"),
    **{closing: f"this {closing} closes nothing: remove it, or add what opens it" for closing in OPENING.values()},
}


class Parser(Stream):
    def __init__(self, run: list[Token], context: Context) -> None:
        super().__init__(run)
        self.context, self.depth = context, 0
        self.bound: list[str] = []  # the indices of the operators that may reach here
        self.closer = ""  # what ends the innermost bracket, or "d" in an integrand

    def unexpected(self) -> NoReturn:
        token = self.peek()
        unknown = rf"{token.text} is not read: write it out, or define it with \newcommand"
        token.place.fail(_ADVICE.get(token.text, unknown if token.text[1:] else f"{token.text!r} has no meaning here"))

    def since(self, first: Token, node: Node) -> Node:
        return replace(node, place=span(first, self.last))

    @contextmanager
    def inside(self, closer: str) -> Iterator[None]:
        if self.depth >= MAX_NESTING:
            self.peek().place.fail(f"this is nested more than {MAX_NESTING} deep")
        outer, self.closer, self.depth = self.closer, closer, self.depth + 1
        yield
        self.closer, self.depth = outer, self.depth - 1

    def within(self, run: list[Token], read: Callable[[], _T]) -> _T:
        """Read these tokens, and all of them, before going on."""
        rest, end, last = self.rest, self.end, self.last
        self.rest, self.end = run[::-1], Token("", last.place)
        self.last = self.end
        with self.inside(""):
            found = read()
        if self:
            self.unexpected()
        self.rest, self.end, self.last = rest, end, last
        return found

    def argument(self) -> list[Token]:
        r"""Also `\mathrm{T}` and `\frac{a}{b}` with no braces around them, as scripts are often written."""
        first, is_script = self.peek(), self.last.text in ("^", "_")
        run = super().argument()
        if first.is_digit and self.peek().is_digit and not self.peek().is_spaced and is_script:
            first.place.fail("TeX takes only the first digit here: put the whole number in braces, or add a space")
        if first.text in (r"\frac", r"\binom", r"\sqrt", r"\text", r"\mathrm", r"\mathbb", *names.ACCENTS):
            for _ in range(1 + (first.text in (r"\frac", r"\binom"))):
                run += [first.as_("{"), *super().argument(), self.last.as_("}")]
        return run

    def operand(self) -> Node:
        """The argument of a command."""
        return self.within(self.argument(), self.stacked)

    def scripts(self) -> dict[str, list[Token]]:
        found = {}
        while self.next in ("^", "_"):
            if (mark := self.take()).text in found:
                mark.place.fail("two such scripts stand on one symbol: add braces")
            found[mark.text] = self.argument()
        return found

    def items(self, *separators: str) -> list[Node]:
        found = [self.stacked()]
        while self.skip(*separators or (",",)):
            found.append(self.stacked())
        return found

    def stacked(self) -> Node:
        r"""All that a group holds, which may be split in two as by `\choose`."""
        node = self.condition()
        if self.skip(*_STACKED):
            name = _STACKED[self.last.text]
            if name == "binomial":
                return functions.choose(self, node, self.items())
            return (op if name == "div" else call)(name, node, self.condition())
        return node

    def condition(self) -> Node:
        either = [self.conjunction()]
        while self.skip(r"\or"):
            either.append(self.conjunction())
        node = joined("or", either)
        return operators.for_all(self, node) if self.skip(r"\for") else node

    def conjunction(self) -> Node:
        both: list[Node] = []
        while not both or self.skip(r"\and"):
            both.append(op("not", self.comparisons()) if self.skip(r"\not") else self.comparisons())
        return joined("and", both)

    def comparisons(self) -> Node:
        left, links = self.expression(), list[Node]()
        if self.next == r"\equiv":
            return self.congruence(left)
        if self.skip(r"\defined"):
            return call("Defined", left)
        while self.skip(*RELATIONS):
            sign, name = self.last, RELATIONS[self.last.text]
            if links and {name, links[-1].name} & {"ne", "in"}:
                sign.place.fail("this chain is ambiguous: write each comparison by itself")
            if name == "in":
                links.append(replace(brackets.membership(self, left), place=sign.place))
                break
            links.append(Node("op", name, (left, left := self.expression()), sign.place))
        return joined("and", links) if links else left

    def congruence(self, left: Node) -> Node:
        sign, right = self.take(), self.expression()
        if not self.skip(r"\pmod", r"\mod"):
            sign.place.fail(r"\equiv is read only with \pmod: write = for an identity")
        modulus = self.operand() if self.last.text == r"\pmod" else self.expression()
        for use in uses(left, right):
            if head(use.node) == "div" or (head(use.node) == "pow" and head(use.node.parts[1]) == "neg"):
                use.node.place.fail("in a congruence this may be an inverse, which is not read: multiply it out")
        node = op("eq", op("mod", op("sub", left, right), modulus), number(0))
        if self.context.forks.unless(
            sign.place, "a congruence may be about whole numbers: declare them", is_everywhere=True
        ):
            whole = call("Range", op("neg", Node("name", "oo")), Node("name", "oo"))
            return joined("and", [*(op("in", Node("name", name), whole) for name in sorted(free_names(node))), node])
        return node

    def expression(self) -> Node:
        terms: list[Summand] = []
        while not terms or self.next in ("+", "-"):
            is_minus = self.skip("+", "-") and self.last.text == "-"
            terms.append(Summand("sub" if is_minus else "add"))
            outer = len(self.bound)
            self.term(terms)
            del self.bound[outer:]
        return folded(terms, self.context)

    def term(self, terms: list[Summand]) -> None:
        """Fill in the last of the terms."""
        while True:
            items, first = terms[-1].items, self.peek()
            if len(items) + len(terms) > MAX_DEPTH + 1:
                first.place.fail(TOO_DEEP)
            is_waiting = not items or isinstance(items[-1], Prefix)
            is_bar = self.next in ("|", r"\rvert") and self.closer not in ("|", r"\rvert")
            if is_bar and not is_waiting and self.peek(1).text in ("_", "^"):
                brackets.evaluated_so_far(self, terms)
                continue
            if self.closer == "d" and operators.is_differential(self):
                items += [Factor(number(1, first.place))] * is_waiting
                return
            if not is_waiting and (self.next in _AFTER_A_TERM or self.next == self.closer == "|"):
                return
            join: Join = "spaced" if first.gap else "close"
            if items and self.skip(*_JOINS):
                join = _JOINS[first.text]
            elif first.gap == WIDE and not is_waiting:
                first.place.fail(r"a wide space sets this apart: give a condition as a hypothesis, or write \cdot")
            if self.skip("-"):
                item: Factor | Prefix = Prefix("sign", self.last.place, lambda node: op("neg", node))
            else:
                item = self.factor(is_operand=bool(items) and is_waiting)
            if items and isinstance(before := items[-1], Factor) and isinstance(item, Factor):
                if join in ("close", "spaced") and (mixed := self.beside(before, item, first)):
                    items[-1] = mixed
                    continue
                operators.refuse_if_left_out(self, items, item)
            items.append(replace(item, join=join))

    def beside(self, before: Factor, factor: Factor, first: Token) -> Factor | None:
        """Numbers side by side are no product, and a whole number with a fraction may be their sum."""
        if before.shape == "number" and (first.is_digit or first.text == "."):
            first.place.fail(r"two numbers stand side by side: join their digits, or write \cdot between them")
        if before.shape == "number" and factor.shape == "fraction" and head(factor.node) == "div":
            above, below = map(value_of, factor.node.parts)
            advice = r"this may be a mixed number: write \cdot or + before the fraction"
            if above and below and 0 < above < below and self.context.forks.either(first.place, advice):
                return replace(before, node=op("add", before.node, factor.node), shape="other")
        return None

    def factor(self, *, is_operand: bool) -> Factor | Prefix:
        """`is_operand` if it follows an operator or a function directly."""
        first = self.peek()
        if self.skip(r"\dots"):
            return Factor(Node(DOTS, place=first.place))
        if first.is_digit or (first.text == "." and self.peek(1).is_digit):
            found: Factor | Prefix | None = Factor(self.number(), "number")
        else:
            found = operators.read(self) or functions.read(self) or names.read(self)
        found = found or brackets.read(self, is_operand=is_operand) or self.unexpected()
        if isinstance(found, Prefix):
            return found
        factor = replace(found, node=self.since(first, found.node))
        for _ in range(MAX_DEPTH):
            if self.next not in ("!", "^"):
                return factor
            if self.take().text == "!":
                node = call("factorial2", factor.node) if self.skip("!") else op("factorial", factor.node)
            else:
                node = self.raised(factor.node, self.argument())
                if self.next == "^":
                    self.peek().place.fail("a^b^c is ambiguous: write a^{b^c} or (a^b)^c")
            factor = Factor(
                self.since(first, node), factor.shape if factor.shape in ("letter", "function") else "other"
            )
        return first.place.fail(TOO_DEEP)

    def raised(self, base: Node, script: list[Token]) -> Node:
        """A power, or a rising or falling factorial."""
        texts, place = [token.text for token in script], self.last.place
        if texts[:1] in ([r"\bar"], [r"\underline"]) and self.is_whole(script[1:]):
            is_rising, count = texts[0] == r"\bar", self.within(script[1:], self.operand)
            if is_rising and count.is_name and self.is_mean(count, script[0]):
                return base if self.context.is_survey else op("pow", base, self.within(script, self.stacked))
            return call("rf" if is_rising else "ff", base, count)
        if texts[-1:] in ([r"\uparrow"], [r"\downarrow"]):
            return call("rf" if texts[-1] == r"\uparrow" else "ff", base, self.within(script[:-1], self.stacked))
        if len(texts) == 3 and texts[0] + texts[2] in ("()", "[]") and value_of(base) is None:
            advice = r"write x^{\overline{n}} for a rising factorial, x^n for a power, or x_n for an entry"
            if texts[1] not in ("n", "m", "k", "r"):
                place.fail(f"a superscript in brackets has several readings: {advice}")
            self.context.guess(place, f"the superscript {''.join(texts)} makes a rising factorial", advice)
            return call("rf", base, self.within(script[1:2], self.stacked))
        if "".join(texts) in (r"\mathrm{T}", r"\text{T}") or (texts == ["T"] and base.name[:1].isupper()):
            place.fail(_ADVICE[r"\top"])
        exponent = self.within(script, self.stacked)
        return call("exp", exponent) if base.term is names.EULER else op("pow", base, exponent)

    def is_mean(self, letter: Node, bar: Token) -> bool:
        """Whether an exponent is a barred letter, and not the length of a rising factorial."""
        if f"{letter.name}_bar" in self.context.numbers:
            return True
        if bar.place.excerpt != r"\bar":
            return False
        advice = (
            r"this bar has two readings: write x^{\overline{n}} for a rising factorial, or x^{(\bar{n})} for a power"
        )
        return (
            self.context.is_survey
            or letter.name not in self.context.free
            or self.context.forks.unless(bar.place, advice)
        )

    @staticmethod
    def is_whole(run: list[Token]) -> bool:
        """Whether the tokens are one argument."""
        stream = Stream(run)
        return bool(stream) and bool(stream.argument()) and not stream

    def number(self) -> Node:
        first, digits = self.peek(), ""
        while self.peek().is_digit or (self.next == "." and "." not in digits and self.peek(1).is_digit):
            token = self.peek()
            is_group = token.gap == THIN and [self.peek(i).is_digit for i in range(4)] == [True, True, True, False]
            if digits and ((token.gap and not is_group) or (token.is_spaced and not token.gap)):
                break
            digits += self.take().text
        place: Place = span(first, self.last)
        if digits.endswith("."):
            place.fail("a space follows this decimal point: remove one of them")
        if len(digits) > MAX_DIGITS:
            place.fail(TOO_LARGE)
        following = [self.peek(ahead) for ahead in range(4)]
        is_marked = {r"\bar", r"\dot"} & {token.text for token in following[:2]} and "." in digits + self.next
        if is_marked and any(token.is_digit for token in following):
            place.fail("a repeating decimal is not read: write it as a fraction")
        return number(Fraction(digits), place)
