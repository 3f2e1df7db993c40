"""A term read as a rational function of one variable."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flint import arb, fmpq, fmpq_poly

from pyverify.language.substitution import unfolded
from pyverify.language.terms import Call, Op, Term, Variable

_HIGHEST_DEGREE = 64


@dataclass(frozen=True)
class Ratio:
    """A rational function of one variable."""

    top: fmpq_poly
    bottom: fmpq_poly

    def same_as(self, other: "Ratio", shift: int = 0) -> bool:
        """Whether it is the other at the variable plus `shift`."""
        moved = fmpq_poly([shift, 1])
        return self.top * other.bottom(moved) == self.bottom * other.top(moved)

    def equation(self, value: int = 0) -> fmpq_poly:
        """A polynomial that is zero where this takes the value."""
        return self.top - self.bottom * value

    def roots(self, value: int = 0) -> list[fmpq]:
        """The rational points at which it takes the value."""
        equation = self.equation(value)
        if equation.degree() == 1:
            return [-equation[0] / equation[1]]
        return [root for root, _ in equation.roots()] if equation.degree() > 1 else []


def real_roots(polynomial: fmpq_poly) -> list[arb]:
    """Disjoint balls, one around each, from left to right."""
    roots: Any = polynomial.complex_roots()
    return sorted(root.real for root, _ in roots if root.imag == 0)


def as_ratio(term: Term, variable: Variable, constant: Callable[[Term], fmpq | None]) -> Ratio | None:
    """The term as a rational function, if it is one. `constant` gives the rational value of what lacks the variable."""
    one = fmpq_poly([1])
    if term is variable:
        return Ratio(fmpq_poly([0, 1]), one)
    if variable not in term.free:
        return None if (value := constant(term)) is None else Ratio(fmpq_poly([value]), one)
    if isinstance(term, Call) and not term.definition.is_recursive:
        return as_ratio(unfolded(term), variable, constant)
    if not isinstance(term, Op) or term.name not in ("neg", "add", "sub", "mul", "div", "pow"):
        return None
    x, y = as_ratio(term.parts[0], variable, constant), as_ratio(term.parts[-1], variable, constant)
    if x is None or y is None:
        return None
    match term.name:
        case "neg":
            return Ratio(-x.top, x.bottom)
        case "add" | "sub":
            return Ratio(x.top * y.bottom + y.top * x.bottom * (1 if term.name == "add" else -1), x.bottom * y.bottom)
        case "mul":
            return Ratio(x.top * y.top, x.bottom * y.bottom)
        case "div":
            return Ratio(x.top * y.bottom, x.bottom * y.top) if y.top else None
    power = y.top[0]
    if variable in term.parts[1].free or power.q != 1 or not x.top:
        return None
    if abs(power) * max(x.top.degree(), x.bottom.degree(), 1) > _HIGHEST_DEGREE:
        return None
    top, bottom = (x.top, x.bottom) if power >= 0 else (x.bottom, x.top)
    return Ratio(top ** abs(int(power.p)), bottom ** abs(int(power.p)))
