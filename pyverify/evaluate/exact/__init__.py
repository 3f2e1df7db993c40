"""Exact values: rationals, and closed forms in the variables that are left symbolic.

Nothing here goes through `pyverify.algebra`, so that one slip in a normal form cannot pass both a proof and its check.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from weakref import WeakSet

from flint import fmpq

from pyverify.evaluate.domains import is_plain_row, row
from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.exact.arithmetic import Exact, tidied
from pyverify.evaluate.exact.forms import Form
from pyverify.evaluate.exact.rationals import as_fraction
from pyverify.evaluate.exact.regions import Region
from pyverify.evaluate.walk import Bindings, Evaluator, Value
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import Lambda, Term, Variable

Point = Mapping[Variable, Any]

_evaluators = WeakSet[Evaluator]()


@dataclass(frozen=True)
class ClosedForm:
    """A value that is irrational or symbolic. Equal ones are the same number; unequal ones may be, too."""

    _term: Term

    def term(self) -> Term:
        return self._term

    def __str__(self) -> str:
        return str(self._term)


@lru_cache(maxsize=512)
def evaluator_on(region: Region) -> Evaluator:
    _evaluators.add(evaluator := Evaluator(Exact(region)))
    return evaluator


def forget_values() -> None:
    for evaluator in _evaluators:
        evaluator.forget()
    evaluator_on.cache_clear()


def scope_on(region: Region, variables: frozenset[Variable], point: Point) -> Bindings:
    """Values for some variables. A real one that the point leaves out, or gives as a variable, is symbolic."""
    scope = {}
    for variable in variables:
        if type(value := point.get(variable, variable)) is int or (type(value) is tuple and is_plain_row(value)):
            scope[variable] = value
        elif variable.sort is not Sort.FUNCTION:
            scope[variable] = _value_on(region, value)
    return scope


def _value_on(region: Region, value: Any) -> Value:
    if type(value) is Variable:
        if value.sort is not Sort.REAL:
            raise OutOfReach(f"{value.name} needs a value, because it stands for {value.sort.value}")
        return region.value(value)
    if type(value) is tuple and value and type(value[0]) is Variable:
        return _symbolic_row(region, value)
    if isinstance(value, (tuple, list)):
        return row([entry if type(entry) is int else _value_on(region, entry) for entry in value])
    return _rational(value.numerator, value.denominator)


@lru_cache(maxsize=1 << 8)
def _symbolic_row(region: Region, entries: tuple[Any, ...]) -> Value:
    return row([_value_on(region, entry) for entry in entries])


@lru_cache(maxsize=1 << 10)  # values that are one object are known to be equal at a glance
def _rational(numerator: int, denominator: int) -> Value:
    return numerator if denominator == 1 else fmpq(numerator, denominator)


def _public(region: Region, value: Value) -> Any:
    if isinstance(value, tuple):
        return tuple(_public(region, entry) for entry in value)
    if type(value) is Form:
        return ClosedForm(region.term(value))
    return value if type(value) is bool else as_fraction(value)


def exact_value(term: Term, point: Point | None = None, region: Region | None = None) -> Any:
    """The value of a term: a Fraction, a bool, a `ClosedForm`, or a tuple of numbers.

    The point maps variables to ints, Fractions, tuples of them, or a `Lambda`. Real variables that it leaves out
    stay symbolic: the result then holds on the `region`, or by default where the term has a value and the bases of
    its powers are positive.
    Raises `Undefined` if the term has no value, and `OutOfReach` if that or the value cannot be found.
    """
    point = point or {}
    if functions := {variable: value for variable, value in point.items() if type(value) is Lambda}:
        term = substitute(term, functions)
    symbols = set[Variable]()
    for variable in term.free:
        if variable.sort is Sort.REAL_TUPLE:
            symbols.update(entry for entry in point.get(variable, ()) if type(entry) is Variable)
        elif variable.sort is Sort.REAL and type(value := point.get(variable, variable)) is Variable:
            symbols.add(value)
    within = region or Region.whole(frozenset(symbols), generic=True)
    return _public(within, tidied(evaluator_on(within).value(term, scope_on(within, term.free, point))))
