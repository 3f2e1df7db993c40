"""Terms as LaTeX, in the subset that MathJax, KaTeX and MathML converters share."""

import re
from dataclasses import replace
from functools import reduce

from pyverify.language.letters import LETTER_OF_NAME, NAME_OF_LETTER
from pyverify.language.show import signs
from pyverify.language.show.layout import Binding, Piece
from pyverify.language.show.paper import Paper
from pyverify.language.terms import Binder, Number, Op, Term

_BREAK = "\0"  # marks where a line may break; it is dropped inside any group
_WIDEST_NUMERATOR = 70
_TALL = re.compile(r"\\(frac|binom|sum|prod|int|bigotimes|left|begin)\b|\\(sum|prod|int)_")
_CHARACTERS = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "<": r"\lt ", ">": r"\gt ", "′": "'", " ": r"\,"}
_CHARACTERS |= {c: "\\" + c for c in "{}$&#%_"} | {"∖": r"\setminus ", "−": "-", "`": "'", '"': "''", "|": "{|}"}
_CHARACTERS |= {"‹": r"\langle ", "›": r"\rangle "}
_FENCES = {"{": r"\{", "}": r"\}", "⌊": r"\lfloor ", "⌋": r"\rfloor ", "⌈": r"\lceil ", "⌉": r"\rceil "}
_FENCES |= {end: _CHARACTERS[end] for end in "‹›"}


def latex(term: Term, width: int | None = None) -> str:
    """With a `width`, in characters as typeset, a longer formula is broken into aligned lines."""
    lines = [""]
    for piece in latex_pieces(term):
        if width and lines[-1] and _width(lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return lines[0] if len(lines) == 1 else r"\begin{aligned}&" + r"\\&\quad{}".join(lines) + r"\end{aligned}"


def latex_pieces(term: Term) -> list[str]:
    """The formula cut wherever a line may break. Each piece is LaTeX by itself."""
    return _Latex().text(term).split(_BREAK)


def _width(text: str) -> int:
    """A rough guess, in which fractions and scripts count for less."""
    symbols = re.sub(r"\\(left|right|mathrm|frac|,)|[{}^_ ]", "", text)
    return len(re.sub(r"\\[a-zA-Z]+", "x", symbols)) * (2 if r"\frac" in text else 3) // 3


def _group(text: str) -> str:
    return "{" + text.replace(_BREAK, "") + "}"


class _Latex(Paper):
    SIGNS = signs.LATEX

    def sign(self, name: str) -> str:
        return _BREAK + self.SIGNS[name]

    def word(self, word: str) -> str:
        if (name := NAME_OF_LETTER.get(word, word)) in LETTER_OF_NAME:
            return f"\\{name} "
        text = "".join(_CHARACTERS.get(c) or (c if c.isprintable() else "?") for c in word)
        return text if len(word) == 1 or word.isdecimal() else rf"\mathrm{{{text}}}"

    def script(self, base: str, mark: str, script: str) -> str:
        is_double = re.search(rf"\{mark}\{{[^{{}}]*\}}$", base)
        return (_group(base) if is_double or not base else base.replace(_BREAK, "")) + mark + _group(script)

    def bar(self, text: str) -> str:
        return (r"\bar" if len(text) == 1 else r"\overline") + _group(text)

    def underlined(self, text: str) -> str:
        return r"\underline" + _group(text)

    def labelled(self, base: str, label: str) -> str:
        is_greek = NAME_OF_LETTER.get(label, label) in LETTER_OF_NAME
        return self.script(base, "_", self.fence("‹›", self.word(label)) if is_greek else rf"\mathtt{{{label}}}")

    def fence(self, pair: str, text: str) -> str:
        left, right = (_FENCES.get(end, end) for end in pair)
        text = text.replace(_BREAK, "")
        return rf"\left{left}{text}\right{right}" if _TALL.search(text) or pair == "||" else left + text + right

    def prose(self, words: str) -> str:
        return rf"{_BREAK}\text{{{words}}}"

    def gap(self, left: str, right: str) -> str:
        return " " if re.fullmatch(r"\w|\\[a-z]+ ", right) and not left.endswith("}") else _BREAK + r"\,"

    def ends(self, sign: str, index: str, low: str, high: str) -> str:
        return sign + "_" + _group(f"{index}={low}") + "^" + _group(high)

    def whole_sequence(self, text: str) -> str:
        return r"\mathbf" + _group(text) if len(text) == 1 else text

    def operation(self, term: Op) -> Piece:
        match term.name, term.parts:
            case "sqrt", (operand,):
                return Piece(r"\sqrt" + _group(self.text(operand)), Binding.POWER)
            case "binomial", parts:
                return Piece(r"\binom" + "".join(_group(replace(self, in_fraction=True).text(part)) for part in parts))
            case "if", _ if not self.in_fraction:
                return Piece(self.cases(term), Binding.SUM)
        return super().operation(term)

    def product(self, left: Piece, right: Piece) -> Piece:
        """Readers disagree on whether a dot ends a product sign's reach, unless another such sign follows."""
        if left.tail == "product" and r"\prod" in left.text and not right.text.startswith(r"\prod"):
            left = Piece(self.brackets(left.text))
        return super().product(left, right)

    def operator_body(self, term: Binder) -> Piece:
        """A last factor without the index would seem to stand after a product sign, and not under it."""
        body = last = term.body
        while isinstance(last, Op) and last.name in ("mul", "div") and (last.name == "mul" or self.in_fraction):
            last = last.parts[1]
        piece = self.piece(body)
        is_unclear = (
            term.kind == "product" and (last is not body or piece.tail == "slash") and term.variable not in last.free
        )
        return Piece(self.brackets(piece.text)) if is_unclear else piece

    def cases(self, term: Term) -> str:
        rows = []
        while isinstance(term, Op) and term.name == "if":
            condition, then, term = term.parts
            rows.append(rf"{_group(self.text(then))}&\text{{if }}{_group(self.text(condition))}\\")
        return rf"\begin{{cases}}{''.join(rows)}{_group(self.text(term))}&\text{{otherwise}}\end{{cases}}"

    def quotient(self, above: Term, below: Term) -> Piece:
        if self.in_fraction:
            return super().quotient(above, below)
        if isinstance(above, Number) and above.value < 0:
            return self.negated(self.quotient(Number(-above.value), below))
        # Python reads a/b * c/d as (a/b * c)/d; it is set as the two fractions that were meant.
        earlier, later = above, list[Term]()
        while isinstance(earlier, Op) and earlier.name == "mul":
            earlier, later = earlier.parts[0], [earlier.parts[1], *later]
        if later and isinstance(earlier, Op) and earlier.name == "div":
            return self.product(self.piece(earlier), self.quotient(reduce(Term.__mul__, later), below))
        inner = replace(self, in_fraction=True)
        top, bottom = inner.text(above), _group(inner.text(below))
        if _width(top) > _WIDEST_NUMERATOR and _BREAK in top:  # No line can break inside a fraction.
            return Piece(rf"\frac{{1}}{bottom}\Bigg[{self.text(above)}\Bigg]", Binding.PRODUCT)
        return Piece(r"\frac" + _group(top) + bottom, Binding.SIGN)
