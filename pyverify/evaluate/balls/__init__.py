"""Rigorous enclosures, by Arb's ball arithmetic: a result contains the true value, and `Undefined` is proved."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from flint import ctx

from pyverify.evaluate.balls.arithmetic import Balls
from pyverify.evaluate.balls.effort import EFFORTS, Effort
from pyverify.evaluate.walk import Evaluator, Value
from pyverify.language.terms import Term, Variable

__all__ = ["EFFORTS", "Effort", "enclose", "forget_enclosures", "glimpse"]


def enclose(term: Term, point: Mapping[Variable, Any], effort: Effort = EFFORTS[0]) -> Value:
    """The value at a rational point: an int, an `fmpq`, an `arb`, a bool or a tuple."""
    with ctx.workprec(effort.bits):
        evaluator = _evaluator(term, effort)
        return evaluator.value(term, evaluator.scope(point))


@lru_cache(maxsize=16)  # a search comes back to the same few terms, and parts of them do not change with the point
def _evaluator(term: Term, effort: Effort) -> Evaluator:
    return Evaluator(Balls(effort))


def forget_enclosures() -> None:
    _evaluator.cache_clear()


def glimpse(term: Term, point: Mapping[Variable, Any], effort: Effort = EFFORTS[0]) -> Value:
    """An enclosure at whatever precision is set. Threads share that, so code in the caller's process leaves it be."""
    evaluator = Evaluator(Balls(effort))
    return evaluator.value(term, evaluator.scope(point))
