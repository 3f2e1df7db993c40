"""What a function's record says, as code that takes the values of the function's arguments."""

from collections.abc import Callable
from typing import Any

from pyverify.language.records import Function
from pyverify.language.terms import Op, Term, Variable

Compiler = Callable[[Term], Callable[[dict[Variable, Any]], Any]]


class Applied:
    """A function at arguments of certain sorts. `call` applies it to variables that stand for their values."""

    def __init__(self, function: Function, term: Op, values: Compiler, checks: Compiler) -> None:
        self.function, self._values = function, values
        self._places = [Variable(f"#value {place}", part.sort) for place, part in enumerate(term.parts)]
        self.call = term.rebuild(*self._places)
        self._checks = checks

    def code(self, formula: Term) -> Callable[..., Any]:
        """A formula in the parts of `call`, as a function of their values."""
        compiled = self._values(formula)
        return lambda *values: compiled(dict(zip(self._places, values, strict=True)))

    def check(self, *values: Any) -> None:
        """Raise `Undefined` if the values do not meet the function's needs."""
        self._checks(self.call)(dict(zip(self._places, values, strict=True)))
