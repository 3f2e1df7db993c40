"""Calls whose arguments are not plain expressions."""

from functools import reduce

from pyverify.language.terms import TRUE, ZERO, Number, Op, Term, Variable
from pyverify.language.vocabulary import If, ceiling


def piecewise(pieces: list[tuple[Term, Term]]) -> Term:
    """The value of the first piece whose condition holds; undefined if there is none."""
    rest = ZERO / ZERO
    for value, condition in reversed(pieces):
        rest = value if condition is TRUE else If(condition, value, rest)
    return rest


def limit_start(body: Term, index: Variable) -> Term:
    """Where a limit starts by default: beyond its numbers, and beyond each a of an n - a that may make a pole."""
    numbers = [int(abs(part.value)) for part in body.walk() if isinstance(part, Number) and abs(part.value) <= 10**6]
    delicate = [
        argument
        for part in body.walk()
        if isinstance(part, Op) and part.name not in ("add", "sub", "mul", "neg", "exp")
        for argument in {"div": part.parts[1:], "pow": part.parts[:1]}.get(part.name, part.parts)
    ]
    shifts = {
        shift: None
        for argument in delicate
        for part in argument.walk()
        if isinstance(part, Op) and part.name in ("add", "sub") and index in part.free
        for shift in part.parts
        if not isinstance(shift, Number) and shift.free <= body.free - {index}
    }
    beyond: list[Term] = [Number(2 + max(numbers, default=0)), *(ceiling(abs(shift)) for shift in shifts)]
    return reduce(Term.__add__, beyond)
