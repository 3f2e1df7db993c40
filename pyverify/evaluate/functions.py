"""What a function's record says, as code that takes the values of the function's arguments."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from pyverify.language.records import Function, simpler_of
from pyverify.language.terms import Op, Term, Variable

Compiler = Callable[[Term], Callable[[dict[Variable, Any]], Any]]


class Applied:
    """A function at arguments of certain sorts. `call` applies it to variables that stand for their values."""

    def __init__(self, function: Function, term: Op, values: Compiler, checks: Compiler) -> None:
        self.function, self._values = function, values
        self._term, self._checks = term, checks

    @cached_property
    def _places(self) -> list[Variable]:
        return [Variable(f"#value {place}", part.sort) for place, part in enumerate(self._term.parts)]

    @cached_property
    def call(self) -> Term:
        return self._term.rebuild(*self._places)

    def code(self, formula: Term) -> Callable[..., Any]:
        """A formula in the parts of `call`, as a function of their values."""
        compiled = self._values(formula)
        return lambda *values: compiled(dict(zip(self._places, values, strict=True)))

    @cached_property
    def simpler(self) -> Callable[..., Any] | None:
        """The function by simpler ones, if its record gives it so."""
        return None if (formula := simpler_of(self.call)) is None else self.code(formula)

    def check(self, *values: Any) -> None:
        """Raise `Undefined` if the values do not meet the function's needs."""
        self._checks(self.call)(dict(zip(self._places, values, strict=True)))
