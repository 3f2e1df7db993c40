"""Exact arithmetic on a region of the parameters: rationals where they suffice, and closed forms otherwise."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache

from flint import fmpq

from pyverify.evaluate.domains import Between, Cut, Domain, Rows, row, within_reach
from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.exact import forms
from pyverify.evaluate.exact.atoms import Application
from pyverify.evaluate.exact.forms import INDICES, RAYS, UNITS, Form, Part, Quantity, symbol, symbols_of, tidy
from pyverify.evaluate.exact.functions import OPERATIONS, opaque, require
from pyverify.evaluate.exact.integrals import integral
from pyverify.evaluate.exact.labels import Labellings, label_by_label, over_labellings
from pyverify.evaluate.exact.leading_terms import limit
from pyverify.evaluate.exact.ranges import over_range
from pyverify.evaluate.exact.rationals import rational_product, rational_total
from pyverify.evaluate.exact.reductions import by_class, by_shape
from pyverify.evaluate.exact.regions import NONZERO, SIGNS_OF, Region, Undetermined
from pyverify.evaluate.exact.series import eventually, free_slots, multiple_series, series
from pyverify.evaluate.exact.structure import one_by_one
from pyverify.evaluate.expectations import draw_by_draw
from pyverify.evaluate.functions import Applied
from pyverify.evaluate.walk import Arithmetic, Bindings, Code, Evaluator, valued
from pyverify.language.records import Must
from pyverify.language.terms import Binder, Op, Variable

_FEW = 8  # terms or factors, of which the same come up again and again
_known_total, _known_product = lru_cache(maxsize=1 << 12)(forms.total), lru_cache(maxsize=1 << 12)(forms.product)


class Exact(Arithmetic):
    is_exact = True
    key = staticmethod(forms.key_of)

    def __init__(self, region: Region) -> None:
        self.region, self.is_symbolic = region, bool(region.names.slots)
        self._operations: dict[Hashable, Callable[..., Quantity]] = {}

    def total(self, values: list[Quantity]) -> Quantity:
        if Form not in (kinds := {*map(type, values)}):
            return rational_total(values) if fmpq in kinds else sum(values)
        return _known_total(tuple(values)) if len(values) <= _FEW and fmpq not in kinds else forms.total(values)

    def product(self, values: list[Quantity]) -> Quantity:
        if Form not in (kinds := {*map(type, values)}):
            return rational_product(values)
        return _known_product(tuple(values)) if len(values) <= _FEW and fmpq not in kinds else forms.product(values)

    def number(self, value: Fraction) -> Quantity:
        return fmpq(value.numerator, value.denominator)

    def operation(self, name: str) -> Callable[..., Quantity]:
        return self._remembering(name, OPERATIONS[name])

    def function(self, applied: Applied) -> Callable[..., Quantity]:
        name = applied.function.name
        return self.operation(name) if name in OPERATIONS else self._remembering(applied.call, opaque(applied))

    def require(self, value: Quantity, must: Must, cause: str) -> None:
        require(self.region, tidy(value), must, cause)

    def _remembering(self, key: Hashable, function: Callable[..., Quantity]) -> Callable[..., Quantity]:
        region = self.region

        @lru_cache(maxsize=1 << 12)
        def of_forms(*arguments: Quantity) -> Quantity:
            return function(region, *map(tidy, arguments))

        def of_numbers(*arguments: Quantity) -> Quantity:
            """Rationals other than `int` are slow to hash, and quick to work with."""
            for argument in arguments:
                if type(argument) is fmpq:
                    return function(region, *map(tidy, arguments))
            return of_forms(*arguments)

        return self._operations.setdefault(key, of_numbers)

    def compare(self, relation: str, left: Quantity, right: Quantity) -> bool:
        if relation == "eq" or type(left) is fmpq or type(right) is fmpq:
            return _compare(self.region, relation, left, right)
        if isinstance(outcome := _compared(self.region, relation, left, right), tuple):
            raise Undetermined(*outcome)
        return outcome

    def is_concrete(self, value: Quantity) -> bool:
        return not symbols_of(value)

    def apply(self, function: Variable, arguments: tuple[Quantity, ...]) -> Quantity:
        return Application.of(function, tidied(arguments)).form

    def shortcut(self, binder: Binder, evaluator: Evaluator) -> Code | None:
        match binder:
            case Binder("sum", _, Op("partitions")):
                return by_shape(binder, evaluator)
            case Binder("sum", _, Op("permutations")):
                return by_class(binder, evaluator)
            case Binder("expect", _, Binder("independent")) if not draw_by_draw(binder):
                return _over_many_draws(binder, evaluator)
        labellings = Labellings.of(binder)
        return over_labellings(labellings, self.region, evaluator) if labellings else None

    def infinite(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Quantity:
        scope = {variable: scope[variable] for variable in valued(binder)}
        body = evaluator.function(binder, scope)
        domain = evaluator.value(binder.domain, scope)
        while isinstance(domain, Cut) and binder.kind != "product":
            body, domain = _where(domain.passes, body, True if binder.kind == "forall" else 0), domain.whole
        match binder.kind, domain:
            case "sum", Between(low, high) if (low is None) != (high is None):
                return series(self.region, lambda t: body(_counted(domain, t)), *free_slots(INDICES, scope))
            case "sum", Rows(length, Between(low, high) as entries) if (low is None) != (high is None):
                slots = free_slots(INDICES, scope, length)
                return multiple_series(self.region, lambda ts: body(row(_counted(entries, t) for t in ts)), slots)
            case "limit", Between():
                return limit(self.region, lambda t: body(_counted(domain, t)), *free_slots(INDICES, scope))
            case "integral", _:
                point, slots, volume = self._anywhere(domain, scope)
                return integral(self.region, body(point) * volume, slots) if volume != 0 else 0
            case "forall", _:
                return self._everywhere(body, domain, scope)
        raise OutOfReach(f"this {binder.kind} over an infinite domain has no exact evaluation")

    def symbolic_range(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Quantity:
        span, body = evaluator.value(binder.domain, scope), evaluator.function(binder, scope)
        if type(count := span.high - span.low + 1) is int:
            within_reach(count)
            values = [body(span.low + step) for step in range(count)]
            return self.total(values) if binder.kind == "sum" else self.product(values)
        return over_range(self.region, binder.kind, lambda t: body(span.low + t), count, *free_slots(INDICES, scope))

    def _anywhere(self, domain: Domain, scope: Bindings) -> tuple[Quantity, list[int], Quantity]:
        """A symbolic member of a domain, its symbols, and the oriented size of its unit."""
        match domain:
            case Rows(length, entries) if length >= 0:
                point, slots = list[Quantity](), list[int]()
                volume: Quantity = 1
                for _ in range(length):
                    entry, own, size = self._anywhere(entries, {**scope, _TAKEN: tuple(point)})
                    point, slots, volume = [*point, entry], slots + own, volume * size
                if type(volume) is Form or volume <= 0:
                    raise OutOfReach("a box has sides that may be reversed")
                return tuple(point), slots, volume
            case Between(low, high, _, is_whole) if (low is None) != (high is None):
                slots = free_slots(INDICES if is_whole else RAYS, scope)
                return _counted(domain, symbol(*slots)), slots, 1
            case Between(low, high, _, False) if low is not None:
                slots, width = free_slots(UNITS, scope), tidy(high - low)
                return low + width * symbol(*slots), slots, width if self.region.grants(width, NONZERO) else 0
        raise OutOfReach("this infinite domain has no exact evaluation")

    def _everywhere(self, holds: Callable[[Quantity], Quantity], domain: Domain, scope: Bindings) -> bool:
        """A condition that is decided at a symbolic member is decided at all of them."""
        point, slots, volume = self._anywhere(domain, scope)
        if volume == 0:
            return True
        if not isinstance(domain, Between) or not domain.is_whole:
            return bool(holds(point))
        first: list[bool] = []
        later = eventually(
            slots[0],
            lambda skipped: holds(_counted(domain, symbol(*slots) + skipped)),
            lambda place: first.append(holds(_counted(domain, place))),
        )
        return all([*first, later])


def _compare(region: Region, relation: str, left: Quantity, right: Quantity) -> bool:
    return region.decide(0 if left == right else left - right, SIGNS_OF[relation])


@lru_cache(maxsize=1 << 12)
def _compared(region: Region, relation: str, left: Quantity, right: Quantity) -> bool | tuple[Part, int]:
    """The outcome, or a doubt that will not be removed, since it is about an index."""
    try:
        return _compare(region, relation, left, right)
    except Undetermined as doubt:
        if doubt.can_split:
            raise
        return doubt.part, doubt.signs


def _over_many_draws(expectation: Binder, evaluator: Evaluator) -> Code:
    """Code for an expectation under independent draws, of which there may be more than there are symbols."""
    size, at_once = evaluator.compile(expectation.domain.parts[0].parts[1]), evaluator.literal(expectation)

    def run(scope: Bindings) -> Quantity:
        if type(count := size(scope)) is int and count <= len(UNITS):
            return at_once(scope)
        if (apart := one_by_one(expectation)) is not None:
            return evaluator.value(apart, scope)
        return label_by_label(expectation, evaluator, scope)

    return run


_TAKEN = Variable("#taken")


def tidied(value: Quantity) -> Quantity:
    return row(map(tidied, value)) if isinstance(value, tuple) else tidy(value)


def _counted(span: Between, distance: Quantity) -> Quantity:
    """The member at a distance from the one finite end."""
    return span.low + distance if span.high is None else span.high - distance


def _where(
    test: Callable[[Quantity], bool], body: Callable[[Quantity], Quantity], otherwise: Quantity
) -> Callable[[Quantity], Quantity]:
    return lambda member: body(member) if test(member) else otherwise
