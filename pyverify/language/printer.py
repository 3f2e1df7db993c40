"""Terms as one line of text: `plain` is ASCII and reads back, `pretty` is Unicode and looks like a paper."""

import re
from collections.abc import Iterable

from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.probability import mean_in_variance
from pyverify.language.read.constants import CONSTANTS
from pyverify.language.read.spellings import FUNCTIONS, NAME_OF_OPERATION
from pyverify.language.records import law_of
from pyverify.language.show import signs
from pyverify.language.show.layout import Binding, Notation, Piece, chained
from pyverify.language.show.paper import Paper
from pyverify.language.sorts import SIGN_OF_SIDE, Sort
from pyverify.language.terms import ONE, Binder, Call, Lambda, Op, Term, Variable
from pyverify.language.vocabulary import Naturals, Reals

__all__ = ["chained", "plain", "pretty"]


def plain(term: Term) -> str:
    return _Plain().text(term)


def pretty(term: Term) -> str:
    return _Pretty().text(term)


class _Plain(Notation):
    SIGNS = signs.ASCII

    def other(self, term: Term) -> Piece:
        match term:
            case Variable(name):
                is_taken = name in (FUNCTIONS if term.sort is Sort.FUNCTION else CONSTANTS)
                return Piece(f"`{name}`" if is_taken else name.replace("′", "'"))
            case Op("mul" | "div" as name, (left, right)):
                first, second = self.operand(left, Binding.PRODUCT), self.operand(right, Binding.POWER)
                return Piece(first.text + self.SIGNS[name] + second.text, Binding.PRODUCT, first.is_signed)
            case Op("pow", parts):
                return Piece("**".join(self.operand(part, Binding.ATOM).text for part in parts), Binding.POWER)
            case Op("at", (entries, index)):
                return Piece(f"{self.text(entries)}[{self.text(index)}]")
            case Op("apply", (function, *arguments)):
                return self.applied(self.text(function), arguments)
            case Op() if term in (Naturals, Reals):
                return Piece(self.SIGNS["naturals" if term is Naturals else "reals"])
            case Op(_, parts) if record := law_of(term):
                return Piece(record.written([*map(self.text, parts)]))
            case Op(name, parts):
                return self.applied(NAME_OF_OPERATION.get(name, name), parts)
            case Call(definition, parts):
                count = len(definition.explicit)
                parts = parts[:count] if parts[count:] == definition.parameters[count:] else parts
                return self.applied(definition.name, parts) if parts else Piece(definition.name)
            case Binder() if mean := mean_in_variance(term):
                return Piece("Variance" + self.text(mean).removeprefix("Expect"))
            case Binder("distribution", variable, domain, body):
                return self.applied("Distribution", (body, variable.in_(domain)))
            case Binder("expect", variable, law, body):
                return self.applied("Expect", (body, variable, law))
            case Binder("approach", variable, Op(name, (point,)), body):
                side = "" if name == "around" else f', "{SIGN_OF_SIDE[name]}"'
                return Piece(f"Limit({', '.join(map(self.text, (body, variable, point)))}{side})")
            case Binder("tuple" | "independent" as kind, variable, Op(_, (_, size)), body):
                return self.applied(kind.title(), (body, variable, size))
            case Binder(kind, variable, domain, body):
                name = "ForAll" if kind == "forall" else kind.title()
                if isinstance(domain, Op) and domain.name == ("interval" if kind == "integral" else "range"):
                    over = self.applied("", (variable, *domain.parts)).text
                else:
                    over = f"{self.text(variable)} in {self.text(domain)}"
                return Piece(f"{name}({self.text(body)}, {over})")
        assert isinstance(term, Lambda)
        return Piece(f"Lambda({self.applied('', term.parameters).text}, {self.text(term.body)})")

    def derivative(self, body: Term, variable: Variable, order: Term, point: Term | None) -> Piece:
        by = self.text(variable) if order is ONE else self.applied("", (variable, order)).text
        text = f"Derivative({self.text(body)}, {by})"
        return Piece(text if point is None else f"Subs({text}, {self.text(variable)}, {self.text(point)})")

    def proportional(self, first: Term, second: Term, variable: Variable) -> Piece:
        return self.applied("Proportional", (first, second, variable))

    def applied(self, name: str, arguments: Iterable[Term]) -> Piece:
        return Piece(f"{name}({', '.join(map(self.text, arguments))})")


class _Pretty(Paper):
    SIGNS = signs.UNICODE

    def sign(self, name: str) -> str:
        if name == "such":
            return ": "
        return self.SIGNS[name] if self.in_script and name not in ("and", "or") else super().sign(name)

    def word(self, word: str) -> str:
        return LETTER_OF_NAME.get(word) or "".join(c if c.isprintable() else "?" for c in word)

    def script(self, base: str, mark: str, script: str) -> str:
        if mark == "^" and script.isdecimal() and not base.startswith("∫"):
            return base + script.translate(signs.RAISED)
        return base + mark + (script if len(script) == 1 else f"{{{script}}}")

    def bar(self, text: str) -> str:
        return text + "\N{COMBINING MACRON}" if len(text) == 1 else f"bar({text})"

    def underlined(self, text: str) -> str:
        return text + "\N{COMBINING LOW LINE}"

    def labelled(self, base: str, label: str) -> str:
        return base + (label.translate(signs.LOWERED) if label.isdecimal() else f"_‹{self.word(label)}›")

    def fence(self, pair: str, text: str) -> str:
        return pair[0] + text + pair[1]

    def prose(self, words: str) -> str:
        return words

    def gap(self, left: str, right: str) -> str:
        """2n, jd and (j − 1)d are set close, unless that could be read as one name."""
        is_close = re.fullmatch(r"−?\d+|\(.*\)", left) or (re.fullmatch("−?[ijk]", left) and right.islower())
        return "" if is_close and len(right) == 1 else " "

    def ends(self, sign: str, index: str, low: str, high: str) -> str:
        return self.script(sign, "_", f"{index}={low}..{high}")
