"""Terms as a paper writes them. Subclasses supply the glyphs: Unicode text or LaTeX.

A dot ends the reach of a product sign or a slash; a sum that is followed by a factor is bracketed.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from pyverify.language import library
from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.probability import mean_in_variance
from pyverify.language.records import RECORDS, Record, law_of
from pyverify.language.show.layout import Binding, Notation, Piece, chained
from pyverify.language.sorts import SIGNATURES, TUPLES, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Call, Definition, Lambda, Number, Op, Term, Variable, oo
from pyverify.language.vocabulary import Naturals, Reals

_WORDS = {"length": "len", "largest": "max", "position": "pos", "sign": "sgn"}
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceiling": "⌈⌉"}
_NAME = re.compile(r"(?P<head>[^\W\d_]+)(?:_(?P<index>[^\W_]+))?(?P<primes>′*)")
_LIKE_VALUES = re.compile(r"pi|π|true|false|[ijk][^\W\d_]")  # names that would pass for a constant, or a product as jd
_TEMPLATE = re.compile(
    r"bar\((?P<bar>[^()]*)\)|(?P<script>[_^])(?:\{(?P<long>(?:[^{}]|\{\w+\})*)\}|(?P<short>[^\W_]+))"
    r"|\{(?P<argument>\w+)\}|(?P<word>[^\W\d_]+)|(?P<other>.)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Paper(Notation):
    in_script: bool = False
    in_fraction: bool = False

    def word(self, word: str) -> str:
        """A letter, the name of a Greek one, or any other text, which must stay text."""
        raise NotImplementedError

    def script(self, base: str, mark: str, script: str) -> str:
        """A subscript, for the mark _, or a superscript, for ^."""
        raise NotImplementedError

    def bar(self, text: str) -> str:
        raise NotImplementedError

    def underlined(self, text: str) -> str:
        raise NotImplementedError

    def labelled(self, base: str, label: str) -> str:
        """A subscript that is part of a name, set apart from an index."""
        raise NotImplementedError

    def fence(self, pair: str, text: str) -> str:
        raise NotImplementedError

    def prose(self, words: str) -> str:
        """Our own words among the symbols."""
        raise NotImplementedError

    def gap(self, left: str, right: str) -> str:
        """What stands between two factors."""
        raise NotImplementedError

    def ends(self, sign: str, index: str, low: str, high: str) -> str:
        """A large operator over a range."""
        raise NotImplementedError

    def whole_sequence(self, text: str) -> str:
        return text

    def brackets(self, text: str) -> str:
        return self.fence("()", text)

    @property
    def small(self) -> Self:
        return replace(self, in_script=True, in_fraction=True)

    def other(self, term: Term) -> Piece:
        match term:
            case Variable(shown=str()) if term.sort in TUPLES:  # It may share its letter with a number.
                return Piece(self.whole_sequence(self.variable(term)))
            case Variable():
                return Piece(self.variable(term))
            case Call():
                return self.call(term)
            case Binder():
                return self.binder(term)
            case Lambda():
                parameters = self.brackets(self.listed(term.parameters))
                return Piece(parameters + self.sign("maps") + self.text(term.body), Binding.QUANTIFIER)
        assert isinstance(term, Op)
        return self.operation(term)

    def operation(self, term: Op) -> Piece:
        match term.name, term.parts:
            case "mul", (left, right):
                return self.product(self.piece(left), self.piece(right))
            case "div", (above, below):
                return self.quotient(above, below)
            case "pow", (base, exponent):
                return Piece(self.scripted(self.operand(base, Binding.ATOM).text, "^", exponent), Binding.POWER)
            case "factorial", (operand,):
                return Piece(self.operand(operand, Binding.ATOM).text + "!", Binding.POWER)
            case "rf" | "ff", (base, count):
                inside = self.brackets(replace(self, in_fraction=True).text(base))
                count_text = self.small.text(count) + (self.SIGNS["falling"] if term.name == "ff" else "")
                return Piece(self.script(inside, "_", count_text), Binding.POWER)
            case "at", (entries, index):
                return Piece(self.entry(entries, index))
            case "pattern" | "permutations" | "partitions", (index,):
                return Piece(self.scripted(self.SIGNS[term.name], "_", index))
            case "tuples", (size, entries):
                return Piece(self.scripted(self.operand(entries, Binding.ATOM).text, "^", size), Binding.POWER)
            case "range" | "interval", _ if term in (Naturals, Reals):
                return Piece(self.SIGNS["naturals" if term is Naturals else "reals"])
            case "range", (Number(0), Op("infinity")):
                return Piece(self.script(self.SIGNS["naturals"], "_", "0"))
            case "range", (low, high):
                return Piece(self.fence("{}", self.text(low) + self.SIGNS["dots"] + self.text(high)))
            case "interval", ends:
                return Piece(self.brackets(self.listed(ends)))
            case name, (operand,) if name in _FENCES:
                return Piece(self.fence(_FENCES[name], self.text(operand)))
            case "if", (condition, then, otherwise):
                cases = (self.text(then), self.prose(" if "), self.text(condition), self.prose(", else "))
                return Piece(self.brackets("".join(cases) + self.text(otherwise)))
            case "apply", (function, *arguments):
                return self.applied(self.text(function), arguments)
            case "indicator" | "sqrt", parts:
                return self.applied(self.SIGNS[term.name], parts)
        if law := law_of(term):
            *first, last = map(replace(self, in_fraction=True).text, term.parts)
            named = self.word(law.keyword) + self.SIGNS["eq"] if law.keyword else ""
            name = self.prose(law.called) if law.called in LETTER_OF_NAME else self.word(law.called)
            return Piece(name + self.brackets(", ".join((*first, named + last))))
        if (record := RECORDS.get(term.name)) and record.shown:
            by_name = {parameter.name: part for parameter, part in zip(record.parameters, term.parts, strict=True)}
            return Piece(self.filled(record.shown, by_name), _binding(record.shown))
        return self.applied(self.word(record.called if record else _WORDS.get(term.name, term.name)), term.parts)

    def piece(self, term: Term) -> Piece:
        match term:
            case Op("eq", (left, right)) if left is right:
                return Piece(self.text(left) + self.prose(" is defined"), Binding.RELATION)
            case Op("and", (Op("gt" | "ge"), _) as parts) if len(joined := chained(parts)) == 1:
                return super().piece(joined[0])
        return super().piece(term)

    def scripted(self, base: str, mark: str, script: Term) -> str:
        return self.script(base, mark, self.small.text(script))

    def listed(self, terms: Iterable[Term]) -> str:
        return ", ".join(map(replace(self, in_fraction=True).text, terms))

    def applied(self, head: str, arguments: Iterable[Term]) -> Piece:
        return Piece(head + self.brackets(self.listed(arguments)))

    def negated(self, piece: Piece) -> Piece:
        piece = self.unsigned(self.at_least(Binding.PRODUCT, piece))
        return replace(piece, text=self.SIGNS["sub"] + piece.text, binding=Binding.PRODUCT, is_signed=True)

    def product(self, left: Piece, right: Piece) -> Piece:
        left = self.at_least(Binding.ATOM if left.tail == "sum" else Binding.PRODUCT, left)
        right = self.unsigned(self.at_least(Binding.PRODUCT, right))
        has_dot = bool(left.tail) or bool(re.match(r"\d|\\frac\{\d+\}\{\d+\}", right.text))
        text = left.text + (self.sign("mul") if has_dot else self.gap(left.text, right.text)) + right.text
        return Piece(text, Binding.PRODUCT, left.is_signed, right.tail, has_dot or left.has_dot or right.has_dot)

    def quotient(self, above: Term, below: Term) -> Piece:
        top = self.piece(above)
        top = self.at_least(Binding.ATOM if top.tail else Binding.PRODUCT, top)
        text = f"{top.text}/{self.operand(below, Binding.POWER).text}"
        return Piece(text, Binding.PRODUCT, top.is_signed, "slash", top.has_dot)

    def binder(self, term: Binder) -> Piece:
        index, domain = self.small.text(term.variable), term.domain
        match term.kind, domain:
            case "forall", _:
                text = self.operand(term.body, Binding.OR).text + self.prose(" for ") + self.membership(term)
                return Piece(text, Binding.QUANTIFIER)
            case "where", _:
                return Piece(self.fence("{}", self.membership(term) + self.sign("such") + self.text(term.body)))
            case "tuple", _:
                return Piece(self.brackets(self.text(term.body) + self.sign("such") + self.membership(term)))
            case "distribution", _:
                inside = self.text(term.body) + self.sign("such") + self.text(term.variable.in_(domain))
                return Piece(self.word("Distribution") + self.brackets(inside))
            case "expect", _:
                law, mean = index + self.small.sign("drawn") + self.small.text(domain), mean_in_variance(term)
                sign, quantity = ("variance", body_at(mean, term.variable)) if mean else ("expect", term.body)
                return Piece(self.script(self.SIGNS[sign], "_", law) + self.fence("[]", self.text(quantity)))
            case "integral", Op("interval", (low, high)):
                head = self.scripted(self.scripted(self.SIGNS["integral"], "_", low), "^", high)
            case "integral", _:
                head = self.scripted(self.SIGNS["integral"], "_", domain)
            case "limit", Op(_, (start, _)):
                since = "" if start is ONE else ", " + self.small.text(term.variable >= start)
                head = self.script(self.SIGNS["limit"], "_", index + self.small.sign("to") + self.text(oo) + since)
            case "approach", Op(side, (point,)):
                arrow = self.small.sign("to" if side == "around" else side)
                head = self.script(self.SIGNS["limit"], "_", index + arrow + self.small.text(point))
            case _, Op("range", (low, high)):
                head = self.ends(self.SIGNS[term.kind], index, self.small.text(low), self.small.text(high))
            case _:
                head = self.script(self.SIGNS[term.kind], "_", self.small.membership(term))
        body = self.operator_body(term)
        is_product = term.kind in ("product", "independent")
        body = self.unsigned(self.at_least(Binding.ATOM if is_product and body.has_dot else Binding.PRODUCT, body))
        if term.kind == "integral":
            return Piece(f"{head} {body.text}{self.SIGNS['differential']}{index}", Binding.PRODUCT, tail="product")
        tail = "product" if is_product and body.tail != "sum" else "sum"
        return Piece(f"{head} {body.text}", Binding.PRODUCT, tail=tail)

    def operator_body(self, term: Binder) -> Piece:
        return self.piece(term.body)

    def derivative(self, body: Term, variable: Variable, order: Term, point: Term | None) -> Piece:
        head = self.scripted(self.SIGNS["partial"], "_", variable)
        text = (head if order is ONE else self.scripted(head, "^", order)) + self.fence("[]", self.text(body))
        if point is not None:
            text = self.script(text, "_", self.small.text(variable) + self.small.sign("set") + self.small.text(point))
        return Piece(text, Binding.POWER)

    def proportional(self, first: Term, second: Term, variable: Variable) -> Piece:
        left, right = (self.operand(side, Binding.SUM) for side in (first, second))
        sign = self.scripted(self.SIGNS["proportional"], "_", variable)
        return Piece(f"{left.text} {sign} {right.text}", Binding.RELATION, left.is_signed)

    def membership(self, term: Binder) -> str:
        variable = term.variable
        match term.domain:
            case Op("range", (low, high)) if low is not -oo and high is not oo:
                return self.text(Op("le", low, variable) & Op("le", variable, high))
            case Op("range", (low, _)) if low is not -oo and low is not ONE:
                return self.text(variable >= low)
            case Binder("where", same, _, condition) as domain if same is variable:
                return self.membership(domain) + self.sign("such") + self.text(condition)
        return self.text(variable.in_(term.domain))

    def variable(self, variable: Variable) -> str:
        name = variable.name
        if variable.shown:
            return self.filled(variable.shown, {})
        if _LIKE_VALUES.fullmatch(name) or (variable.sort is Sort.FUNCTION and _is_taken(name, "(")):
            return self.word(f"‹{name}›")
        return self.underlined(self.name(name[:-1])) if name.endswith("_") else self.name(name)

    def name(self, name: str) -> str:
        if not (match := _NAME.fullmatch(name)) or not _is_letter(match["head"]):
            return self.word(name)
        head = self.word(match["head"]) + self.word("′") * len(match["primes"])
        return self.labelled(head, match["index"]) if match["index"] else head

    def entry(self, entries: Term, index: Term) -> str:
        """z_i. An entry of n(C) is n_c(C), and one of H is H[i], since H_i is a harmonic number."""
        if isinstance(entries, Variable) and not _is_taken(entries.shown or entries.name, "_"):
            return self.scripted(self.variable(entries), "_", index)
        if isinstance(entries, Call) and (named := re.fullmatch(r"([^\W_]+)(\(.*\))", entries.definition.shown or "")):
            head, arguments = self.scripted(self.name(named[1]), "_", index), _arguments(entries)
            return head + self.filled(named[2], arguments) + self.hidden(entries)
        whole = self.operand(entries, Binding.ATOM).text
        if isinstance(entries, Call) and _NAME.fullmatch(entries.definition.shown or "") and not self.hidden(entries):
            return self.scripted(whole, "_", index)
        return whole + self.fence("[]", self.text(index))

    def call(self, term: Call) -> Piece:
        definition, arguments = term.definition, _arguments(term)
        if definition.shown:
            text = self.filled(definition.shown, arguments)
        else:
            head = self.name(definition.name)
            text = self.applied(head, arguments.values()).text if arguments else head
        return Piece(text + self.hidden(term), _binding(definition.shown or ""))

    def hidden(self, call: Call) -> str:
        """The hidden arguments that are not what the definition's own names suggest."""
        changes = []
        for parameter, part in list(zip(call.definition.parameters, call.parts, strict=True))[len(_arguments(call)) :]:
            name, value = self.text(parameter), self.text(part)
            if value != name:
                changes.append(value if value.startswith(name + "(") else name + self.sign("set") + value)
        return self.fence("[]", ", ".join(changes)) if changes else ""

    def filled(self, template: str, arguments: Mapping[str, Term]) -> str:
        text = ""
        for match in _TEMPLATE.finditer(template):
            if match["bar"] is not None:
                text += self.bar(self.filled(match["bar"], arguments))
            elif match["script"]:
                inside = match["short"] or match["long"]
                if match["long"]:  # In braces, the arguments' names need no braces of their own.
                    inside = re.sub(r"\{?\b(\w+)\b\}?", lambda m: f"{{{m[1]}}}" if m[1] in arguments else m[1], inside)
                text = self.script(text, match["script"], self.small.filled(inside, arguments))
            elif argument := arguments.get(match["argument"]):
                around = template[: match.start()].rstrip()[-1:] + template[match.end() :].lstrip()[:1]
                binding = Binding.QUANTIFIER if set(around) <= set("(),|[];=") else Binding.ATOM
                text += replace(self, in_fraction=True).operand(argument, binding).text
            else:
                text += self.word(match["argument"] or match.group())
        return text


def _arguments(call: Call) -> dict[str, Term]:
    return {parameter.name: part for parameter, part in zip(call.definition.explicit, call.parts, strict=False)}


def _binding(template: str) -> Binding:
    """How tightly a template holds together, by what stands outside its brackets and scripts."""
    outside, count = template, 1
    while count:
        outside, count = re.subn(r"\([^()]*\)|\{[^{}]*\}", "x", outside)
    if re.search("[-+−]", outside):
        return Binding.SUM
    if re.search(r"[^\w′|^]", outside):
        return Binding.PRODUCT
    return Binding.POWER if "^" in outside else Binding.ATOM


@cache
def _is_taken(name: str, mark: str) -> bool:
    """Whether something of the language's own is printed as this name followed by this mark."""
    own = [item for item in (*RECORDS.values(), *vars(library).values()) if isinstance(item, Record | Definition)]
    starts = [item.shown or f"{item.name}(" for item in own] + [f"{word}(" for word in (*SIGNATURES, *_WORDS.values())]
    return any(start.startswith((name + mark, LETTER_OF_NAME.get(name, name) + mark)) for start in starts)


def _is_letter(word: str) -> bool:
    return len(word) == 1 or word in LETTER_OF_NAME
