"""The body of a sum or an integral as a function of one variable, with the points at which it may misbehave."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from flint import acb, arb, ctx, fmpq, fmpq_poly

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.germs import Germ
from pyverify.evaluate.balls.reals import PiMultiple, Real
from pyverify.evaluate.balls.scales import CONSTANT
from pyverify.evaluate.critical import Special, critical_parts
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.polynomials import Ratio, as_ratio, real_roots
from pyverify.evaluate.walk import Bindings, Evaluator
from pyverify.evaluate.work import spend, weight
from pyverify.language.records import meaning_of
from pyverify.language.substitution import replace, unfolded
from pyverify.language.terms import Call, Op, Term, Variable

_FEW = 4  # how many of the poles of Gamma are looked at
_MOST_JUMPS = 200
_DEARNESS = {Germ: 60, acb: 2}  # times the work of a real number


@dataclass(frozen=True)
class Mark:
    """A point. One that is known only as a ball names the subterms that are exactly zero there."""

    at: Real
    zeros: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Body:
    term: Term
    variable: Variable
    evaluator: Evaluator
    scope: Bindings

    def __call__(self, x: Any) -> Any:
        return self._value(self.term, x)

    def _value(self, term: Term, x: Any) -> Any:
        spend(weight(term) * _DEARNESS.get(type(x), 1))
        return self.evaluator.value(term, {**self.scope, self.variable: x})

    @property
    def is_settled(self) -> bool:
        return are_real(self.scope, self.term.free - {self.variable})

    def near(self, mark: Mark, offset: Germ | int) -> Any:
        """Its value at a mark, or its germ beside it."""
        term, scope = self.term, {**self.scope, self.variable: mark.at + offset}
        for index, zero in enumerate(mark.zeros):
            value, name = self._value(zero, mark.at + offset), Variable(f"#zero {index}")
            if isinstance(value, Germ) and not value.converges:
                raise OutOfReach("a root could not be examined")
            term, scope[name] = replace(term, zero, name), value.without(CONSTANT) if isinstance(value, Germ) else 0
        return self.evaluator.value(term, scope)

    def _constant(self, term: Term) -> fmpq | None:
        try:
            value = self.evaluator.value(term, self.scope)
        except (Undefined, OutOfReach):
            return None
        return fmpq(value) if isinstance(value, int | fmpq) else None

    def ratio(self, term: Term) -> Ratio | None:
        return as_ratio(term, self.variable, self._constant)

    @cached_property
    def _critical(self) -> list[tuple[Term, Special, Ratio | None]]:
        known = {*self.scope, self.variable}
        parts = (item for item in _critical_within(self.term) if self.variable in item[0].free <= known)
        return [(part, special, self.ratio(part)) for part, special in parts]

    def suspect_indices(self) -> list[int]:
        """The whole numbers at which a denominator is zero or Gamma meets its first pole, and their neighbours."""
        roots = (root for _, _, ratio in self._critical if ratio for root in ratio.roots())
        return sorted({int(root.floor()) + step for root in roots for step in (-1, 0, 1)})

    def marks(self, low: Real | None, high: Real | None) -> list[Mark]:
        """Points at which it may not be smooth. The list may be incomplete, and may stray outside the ends."""
        equations: list[tuple[fmpq_poly, Term | None]] = []
        found: list[Mark] = []
        for part, special, ratio in self._critical:
            if ratio is None:
                found += self._search(part, low, high) if special is Special.ZERO else []
            elif special is Special.ZERO:
                equations.append((ratio.equation(), part))
            else:
                equations += [(ratio.equation(value), None) for value in self._levels(part, special, low, high)]
        factors: dict[str, tuple[fmpq_poly, list[Term]]] = {}
        for equation, zero in equations:
            for factor, _ in equation.factor()[1]:
                factors.setdefault(str(factor), (factor, []))[1].extend([zero] if zero is not None else [])
        for factor, zeros in factors.values():
            if factor.degree() == 1:
                found.append(Mark(-factor[0] / factor[1]))
            else:
                found += [Mark(root, tuple(zeros)) for root in real_roots(factor)]
        return found

    def _levels(self, part: Term, special: Special, low: Real | None, high: Real | None) -> range:
        """The whole values that a subterm passes through, judging by the ends."""
        try:
            ends = [int(reals.floor(reals.real(self._value(part, x)))) for x in (low, high) if x is not None]
        except (Undefined, OutOfReach):
            ends = []
        if special is Special.POLE:
            top = min(0, max(ends) if len(ends) == 2 else 0)
            return range(top - _FEW, top + 1)
        return range(min(ends), min(max(ends), min(ends) + _MOST_JUMPS) + 1) if ends else range(0)

    def _search(self, part: Term, low: Real | None, high: Real | None) -> Iterator[Mark]:
        """Zeros of a transcendental subterm: exact ones at simple points, and others where its sign changes."""
        first, last = (float(arb(x).mid()) if x is not None else far for x, far in ((low, -8.0), (high, 8.0)))
        signs = [(x, self._sign(part, x)) for near, x in _grid(ctx.prec) if first <= near <= last]
        yield from (Mark(x) for x, sign in signs if sign == 0)
        for (left, before), (right, after) in pairwise(signs):
            if before and after and before != after:
                yield from self._bisect(part, arb(left).mid(), arb(right).mid())

    def _sign(self, part: Term, x: Real) -> int | None:
        try:
            return reals.sign(reals.real(self._value(part, x)))
        except (Undefined, OutOfReach):
            return None

    def _bisect(self, part: Term, left: arb, right: arb) -> Iterator[Mark]:
        before = self._sign(part, left)
        if not before or self._sign(part, right) != -before:
            return
        while left < (middle := ((left + right) / 2).mid()) < right and (sign := self._sign(part, middle)):
            left, right = (middle, right) if sign == before else (left, middle)
        try:
            self._value(part, acb(left.union(right)))  # it is continuous here, so the change of sign is a zero
        except (Undefined, OutOfReach):
            return
        yield Mark(left.union(right), (part,))

    def antidifference(self) -> "Body | None":
        """F, if the body is written as F(k) - F(k + 1), or -F if it is written the other way round."""
        match self.term:
            case Op("sub", (first, second)) if self._is_next(second, first):
                return Body(first, self.variable, self.evaluator, self.scope)
            case Op("sub", (first, second)) if self._is_next(first, second):
                return Body(-second, self.variable, self.evaluator, self.scope)
        return None

    def _is_next(self, later: Term, earlier: Term) -> bool:
        if (after := self.ratio(later)) and (before := self.ratio(earlier)):
            return after.same_as(before, shift=1)
        if isinstance(later, Op) and isinstance(earlier, Op) and later.name == earlier.name:
            return all(map(self._is_next, later.parts, earlier.parts))
        return later is earlier and self.variable not in later.free


@lru_cache(maxsize=8)
def _grid(precision: int) -> list[tuple[float, Real]]:
    simple = [fmpq(step, 4) for step in range(-32, 33)]
    return sorted((float(x), x) for x in (*simple, *map(PiMultiple.of, simple[16:32] + simple[33:49])))


def are_real(scope: Bindings, variables: Iterable[Variable]) -> bool:
    """Whether their values are real numbers, and neither germs nor complex balls."""

    def is_real(value: Any) -> bool:
        return all(map(is_real, value)) if isinstance(value, tuple) else isinstance(value, int | fmpq | arb)

    return all(is_real(scope.get(variable, 0)) for variable in variables)


@lru_cache(maxsize=256)
def _critical_within(term: Term) -> tuple[tuple[Term, Special], ...]:
    found = [item for part in term.walk() for item in critical_parts(part)]
    for part in term.walk():
        if isinstance(part, Call) and not part.definition.is_recursive:
            found += _critical_within(unfolded(part))
        elif meaning := meaning_of(part):
            found += _critical_within(meaning)
    return tuple(dict.fromkeys(found))
