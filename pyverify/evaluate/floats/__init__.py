"""Values to 30 digits by mpmath, as a cross-check. They carry no guarantee, so they never refute anything."""

from collections.abc import Callable, Mapping
from typing import Any

from mpmath import mp

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.floats.arithmetic import BITS, DIGITS, Floats, OverBudget
from pyverify.evaluate.walk import Evaluator, Value
from pyverify.language.terms import Term, Variable

__all__ = ["BITS", "DIGITS", "Floats", "OverBudget", "approximate", "extrapolate"]


def approximate(term: Term, point: Mapping[Variable, Any], floats: Floats | None = None) -> Value:
    """The value at a rational point: an int, an `mpf`, a bool or a tuple. `floats` holds the budget of work."""
    with mp.workprec(BITS):
        evaluator = Evaluator(floats or Floats())
        try:
            return evaluator.value(term, evaluator.scope(point))
        except (ZeroDivisionError, ValueError) as error:
            raise Undefined(str(error) or "division by zero") from None
        except mp.NoConvergence:
            raise OutOfReach("mpmath's series did not settle") from None
        except OverflowError:
            raise OutOfReach("a number is too large") from None
        finally:
            evaluator.forget()


def extrapolate(terms: Callable[[int], Value], start: int) -> Value:
    """The limit of a sequence whose terms are found elsewhere."""
    with mp.workprec(BITS):
        return Floats().limit(terms, start)
