"""Rational values with very many digits: FLINT's rationals, with sums and products taken as balanced trees."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import inf

from flint import fmpq

from pyverify.evaluate.domains import within_reach
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.functions import OPERATIONS
from pyverify.evaluate.exact.rationals import rational_product, rational_rising, rational_total
from pyverify.evaluate.exact.regions import Region
from pyverify.evaluate.walk import Arithmetic, Bindings, Code, Evaluator, Value
from pyverify.language.substitution import fresh, replace
from pyverify.language.terms import Binder, Number, Op, Term, Variable, oo

_SHORT = 32  # a longer product of linear factors is taken as a rising factorial


class Bulk(Arithmetic):
    """For terms whose every part is rational. Functions are those of the exact evaluator."""

    total, product = staticmethod(rational_total), staticmethod(rational_product)

    def number(self, value: Fraction) -> fmpq:
        return fmpq(value.numerator, value.denominator)

    def operation(self, name: str) -> Callable[..., Value]:
        return _quotient if name == "div" else partial(OPERATIONS[name], Region.whole(frozenset()))

    def compare(self, relation: str, left: Value, right: Value) -> bool:
        return bool(getattr(operator, relation)(left, right))

    def infinite(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Value:
        raise OutOfReach(f"this {binder.kind} is not a rational operation")

    def shortcut(self, binder: Binder, evaluator: Evaluator) -> Code | None:
        match binder:
            case Binder("product", index, Op("range", (Number(1), Op("length", (entries,)))), body):
                entry = fresh(Variable("entry", entries[index].sort), body.free)
                if index not in (factor := replace(body, entries[index], entry)).free | entries.free:
                    return self._by_distinct_entries(evaluator.compile(entries), entry, evaluator.compile(factor))
            case Binder("product", _, Op("range", (Number(start), high))) if high is not oo:
                return self._running(binder, int(start), evaluator.compile(high), evaluator)
        return None

    def _by_distinct_entries(self, entries: Code, entry: Variable, factor: Code) -> Code:
        def product(scope: Bindings) -> Value:
            counts: Counter[Value] = Counter(entries(scope))
            return self.product([factor({**scope, entry: value}) ** times for value, times in counts.items()])

        return product

    def _running(self, binder: Binder, start: int, end: Code, evaluator: Evaluator) -> Code:
        """When only the upper end of a product has grown since last time, go on from where it stopped."""
        seen, is_linear = binder.body.free - {binder.variable}, _degree(binder.body, binder.variable) <= 1
        last: tuple[int, Value, Bindings] = (start - 1, 1, {})

        def running(scope: Bindings) -> Value:
            nonlocal last
            value: Value
            (done, value, before), stop = last, end(scope)
            if stop < done or any(before.get(variable) is not scope[variable] for variable in seen):
                done, value = start - 1, 1
            within_reach(stop - done)
            factor, indices = evaluator.function(binder, scope), range(done + 1, stop + 1)
            if is_linear and len(indices) > _SHORT and (step := factor(stop) - factor(stop - 1)):
                value *= rational_rising(_quotient(factor(done + 1), step), len(indices)) * step ** len(indices)
            else:
                value *= self.product(list(map(factor, indices)))
            last = (max(stop, done), value, scope.copy())
            return value

        return running


def _degree(term: Term, variable: Variable) -> float:
    match term:
        case _ if variable not in term.free or term is variable:
            return term is variable
        case Op("add" | "sub" | "neg" | "mul" as name, parts):
            degrees = [_degree(part, variable) for part in parts]
            return sum(degrees) if name == "mul" else max(degrees)
    return inf


def _quotient(dividend: Value, divisor: Value) -> Value:
    if not divisor:
        raise Undefined("a division by zero")
    return fmpq(dividend) / divisor
