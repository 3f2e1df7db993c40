"""A limit on the work of evaluating. It is counted, never timed, so that verdicts repeat.

A unit is about a microsecond. Only loops and recursions are counted: the size of a term bounds all else.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from pyverify.evaluate.errors import OutOfReach
from pyverify.language.records import function_of, meaning_of
from pyverify.language.terms import Binder, Call, Term

UNLIMITED = 1 << 62
_A_FUNCTION = 4
_Member = TypeVar("_Member")


@dataclass
class Budget:
    left: int


_budgets: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())


@contextmanager
def at_most(units: int) -> Iterator[Budget]:
    """Within this block, a loop that would go beyond so much work is out of reach."""
    token = _budgets.set((*_budgets.get(), budget := Budget(units)))
    try:
        yield budget
    finally:
        _budgets.reset(token)


def spend(units: int) -> None:
    budgets = _budgets.get()
    for budget in budgets:
        if units > budget.left:
            raise OutOfReach("it takes too much work")
    for budget in budgets:
        budget.left -= units


def paying(units: int, members: Iterable[_Member]) -> Iterable[_Member]:
    """The members, at so much each."""

    def paid(member: _Member) -> _Member:
        spend(units)
        return member

    return map(paid, members) if _budgets.get() else members


@lru_cache(maxsize=1 << 12)
def weight(term: Term) -> int:
    """What one value of a term takes, apart from its own loops."""
    if meaning := meaning_of(term):
        return weight(meaning)
    parts = (term.domain,) if isinstance(term, Binder) else term.parts
    if isinstance(term, Call) and not term.definition.is_recursive:
        parts += (term.definition.body,)
    return (_A_FUNCTION if function_of(term) else int(bool(parts))) + sum(map(weight, parts))
