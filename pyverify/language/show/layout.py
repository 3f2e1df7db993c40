"""Precedence and brackets, shared by every way of printing a term."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, auto
from functools import reduce
from typing import ClassVar

from pyverify.language.probability import proportional_parts
from pyverify.language.sorts import RELATIONS
from pyverify.language.substitution import body_at, fresh
from pyverify.language.terms import Binder, Number, Op, Term, Variable


class Binding(IntEnum):
    QUANTIFIER = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    RELATION = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


_INFIX = {"or": Binding.OR, "and": Binding.AND, "add": Binding.SUM, "sub": Binding.SUM}
_INFIX |= dict.fromkeys((*RELATIONS, "in"), Binding.RELATION)


@dataclass(frozen=True)
class Piece:
    """Printed text, and how tightly it holds together."""

    text: str
    binding: Binding = Binding.ATOM
    is_signed: bool = False  # it starts with a minus
    tail: str = ""  # what at its end would swallow a further factor: a "sum", a "product" or a "slash"
    has_dot: bool = False  # its factors are separated by a dot


class Notation:
    """The operators that every notation writes alike. `SIGNS` spells them."""

    SIGNS: ClassVar[Mapping[str, str]]

    def text(self, term: Term) -> str:
        return self.piece(term).text

    def piece(self, term: Term) -> Piece:
        match term:
            case Number(value) if value.denominator > 1:
                return self.piece(Number(value.numerator) / Number(value.denominator))
            case Number(value) if value < 0:
                return self.negated(self.piece(Number(-value)))
            case Number(value):
                return Piece(str(Decimal(value.numerator)))  # str(int) refuses long numbers
            case Op("and") if parts := proportional_parts(term):
                return self.proportional(*parts)
            case Op("neg", (operand,)):
                return self.negated(self.piece(operand))
            case Op("not", (operand,)):
                return Piece(self.SIGNS["not"] + self.at_least(Binding.ATOM, self.piece(operand)).text, Binding.NOT)
            case Op("and", (left, Op(name, (shared, right)))) if _ends_with(left, shared) and name in ("lt", "le"):
                return self.infix(self.piece(left), name, self.operand(right, Binding.SUM), Binding.RELATION)
            case Op(name, (left, right)) if name in _INFIX:
                binding = _INFIX[name]
                first = self.operand(left, Binding.SUM if binding is Binding.RELATION else binding)
                second = self.operand(right, Binding(binding + 1))
                return self.infix(first, name, self.unsigned(second) if binding is Binding.SUM else second, binding)
            case Op(name, ()) if name in self.SIGNS:
                return Piece(self.SIGNS[name])
            case Op("minus_infinity"):
                return self.negated(Piece(self.SIGNS["infinity"]))
            case Binder("derivative", variable, Op(_, (Variable() as point, _)), body) if _is_in_place(point, term):
                named = Variable(point.name, shown=point.shown)
                return self.derivative(body_at(term, named), named, term.domain.parts[1], None)
            case Binder(kind, variable, domain, _) if (renamed := fresh(variable, _namesakes(term))) != variable:
                return self.piece(Binder(kind, renamed, domain, body_at(term, renamed)))
            case Binder("derivative", variable, Op(_, (place, order)), body):
                return self.derivative(body, variable, order, place)
        return self.other(term)

    def derivative(self, body: Term, variable: Variable, order: Term, point: Term | None) -> Piece:
        """A derivative at a point, or else where the variable itself stands."""
        raise NotImplementedError

    def proportional(self, first: Term, second: Term, variable: Variable) -> Piece:
        raise NotImplementedError

    def other(self, term: Term) -> Piece:
        raise NotImplementedError

    def brackets(self, text: str) -> str:
        return f"({text})"

    def sign(self, name: str) -> str:
        return f" {self.SIGNS[name]} "

    def infix(self, left: Piece, name: str, right: Piece, binding: Binding) -> Piece:
        return Piece(left.text + self.sign(name) + right.text, binding, left.is_signed)

    def negated(self, piece: Piece) -> Piece:
        return Piece(self.SIGNS["sub"] + self.at_least(Binding.POWER, piece).text, Binding.SIGN, is_signed=True)

    def at_least(self, binding: Binding, piece: Piece) -> Piece:
        return piece if piece.binding >= binding else Piece(self.brackets(piece.text))

    def unsigned(self, piece: Piece) -> Piece:
        return Piece(self.brackets(piece.text)) if piece.is_signed else piece

    def operand(self, term: Term, binding: Binding) -> Piece:
        return self.at_least(binding, self.piece(term))


def _is_in_place(point: Variable, derivative: Binder) -> bool:
    """Whether a derivative can be written with its point as the variable."""
    return all(other.name != point.name for other in derivative.body.free - {derivative.variable})


def _namesakes(binder: Binder) -> list[Variable]:
    """What the bound variable must not be called: as a free one, or as the j of a free w_j."""
    free = binder.free & binder.body.free
    return [*free, *(Variable(variable.name.rpartition("_")[2]) for variable in free)]


def _ends_with(chain: Term, last: Term) -> bool:
    """Whether this reads as a < b <= ... <= last."""
    match chain:
        case Op("lt" | "le", (_, end)):
            return end is last
        case Op("and", (earlier, Op("lt" | "le", (shared, end)))):
            return end is last and _ends_with(earlier, shared)
    return False


def _ascending(condition: Term) -> Term:
    match condition:
        case Op("gt" | "ge" as name, (high, low)):
            return Op(name.replace("g", "l"), low, high)
    return condition


def _joined(earlier: list[Term], condition: Term) -> list[Term]:
    match _ascending(condition), earlier:
        case Op("lt" | "le", (low, _)) as link, [*rest, last] if low.free and _ends_with(_ascending(last), low):
            return [*rest, _ascending(last) & link]
    return [*earlier, condition]


def chained(conditions: Iterable[Term]) -> list[Term]:
    """The same conditions as people write them: d > 0 followed by d < 1 becomes one, which prints as 0 < d < 1."""
    return reduce(_joined, conditions, [])
