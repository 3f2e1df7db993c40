"""Bounds on sequences that have no expansion: linear recursions, and the sums and products of a growing range.

Let T(X) = a_1(X) T(X − 1) + a_2(X) T(X − 2) + ... + g(X) from the horizon on, and let B(X) = X^(dX) e^(rX). If the
|a_j(X)| B(X − j)/B(X) add up to at most A < 1, and |g| ≤ G B, then by induction |T| ≤ C B for any C ≥ G/(1 − A) that
serves the values just before the horizon. Such a bound settles the tail of a power series inside its radius.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from math import ceil

from flint import arb, fmpq

from pyverify.evaluate.balls import expansions, reals
from pyverify.evaluate.balls.bodies import are_real
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.reals import ONE, ZERO
from pyverify.evaluate.balls.scales import LINEAR, Scale, TooEarly, growth_of, scale
from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.walk import Bindings, Code, Evaluator, Value
from pyverify.language.terms import Binder, Call, Definition, Op, Term, Variable

_GRAIN = fmpq(1, 16)  # of r, so that a few hundredths of a radius of convergence are lost
_MOST_COLUMNS = 24  # of a triangle, each of which rests on the one before
_FACTORIAL = scale(ONE, ONE)  # X log X


def majorant(weights: Mapping[int, Germ], rest: Germ, value_at: Callable[[int], Value]) -> Germ:
    """A bound on T, given each a_j by its lag j, and g."""
    horizon, weights = rest.horizon, {lag: weight for lag, weight in weights.items() if weight.sizes()}
    if not weights:
        return rest
    if max(weights) >= horizon.start:
        raise TooEarly("a recursion looks far back")
    forced = [part.exponent() for part, _ in rest.sizes()]
    orders = [part.p / lag for lag, weight in weights.items() for part, _ in weight.sizes()]
    d = max(orders + [_above(each.get(_FACTORIAL, ZERO)) for each in forced])
    sizes = {lag: _supremum(weight * _fall(horizon, d, lag)) for lag, weight in weights.items()}

    def carried(r: fmpq) -> arb:
        return sum((size * arb(-r * lag).exp() for lag, size in sizes.items()), arb(0))

    rates = [reals.finite(size.log()) / lag for lag, size in sizes.items()]
    r = max(map(_above, rates + [each.get(LINEAR, ZERO) for each in forced if each.get(_FACTORIAL, ZERO) == d]))
    while not carried(r) < 1 - _GRAIN / 2:
        r += _GRAIN
    if any(part.against(_bound(d, r)) > 0 for part, _ in rest.sizes()):
        r += _GRAIN
    bound, first = _bound(d, r), range(horizon.start - max(weights), horizon.start)
    needed = [_supremum(rest.times(bound.inverse)) / (1 - carried(r))]
    needed += [abs(arb(value_at(index))) / bound.at(index) for index in first]
    return horizon.germ([], [(bound, max(reals.finite(each).upper() for each in needed))])


def _above(x: reals.Real) -> fmpq:
    return _GRAIN * ceil(float(x / _GRAIN))


def _bound(d: fmpq, r: fmpq) -> Scale:
    return scale(ZERO, ZERO, growth_of([(_FACTORIAL, 1, d), (LINEAR, 1, r)]))


def _fall(horizon: Horizon, d: fmpq, lag: int) -> Germ:
    """B(X − lag)/B(X), for r = 0."""
    x = horizon.germ([(LINEAR, ONE)])
    return expansions.exp(((x - lag) * expansions.log(x - lag) - x * expansions.log(x)) * d)


def _supremum(germ: Germ) -> arb:
    if any(part.trend > 0 for part, _ in germ.sizes()):
        raise OutOfReach("a recursion grows too fast to be bounded")
    return germ.radius()


def offset(value: Value) -> int | None:
    """c, if the value is the germ X + c over the whole numbers."""
    if not isinstance(value, Germ) or not value.horizon.discrete or value.terms.get(LINEAR) != 1:
        return None
    rest = value.without(LINEAR)
    return int(reals.floor(rest.constant_term)) if rest.is_constant and rest.is_whole else None


@dataclass
class Recursion:
    """Code for the calls of a definition. One whose index is a germ is bounded, and not followed down."""

    definition: Definition
    evaluator: Evaluator
    followed: Code
    _known: dict[tuple[object, ...], Germ] = field(default_factory=dict)
    _open: int = 0

    def __call__(self, scope: Bindings) -> Value:
        germs = [parameter for parameter, value in scope.items() if type(value) is Germ]
        if not germs or (shift := offset(index := scope[germs[0]])) is None:
            return self.followed(scope)
        others = {parameter: value for parameter, value in scope.items() if parameter is not germs[0]}
        if not are_real(scope, others):
            return self.followed(scope)
        key = (germs[0], shift, index.horizon, *map(self.evaluator.arithmetic.key, others.values()))
        if key not in self._known:
            if self._open > _MOST_COLUMNS:
                raise OutOfReach("a recursion was not seen to end")
            self._open += 1
            try:
                self._known[key] = self._bounded(scope, germs[0], shift)
            finally:
                self._open -= 1
        return self._known[key]

    def _bounded(self, scope: Bindings, index: Variable, shift: int) -> Germ:
        zero = scope[index].horizon.constant(ZERO)
        weights, rest = dict[int, Germ](), zero
        for weight, part in self._linear(self.definition.body, zero + 1, scope):
            if lag := self._lag(part, scope, index, shift):
                weights[lag] = weights.get(lag, zero) + weight
            else:
                rest += weight * self.evaluator.value(part, scope)
        return majorant(weights, rest, lambda at: self.followed({**scope, index: at + shift}))

    def _linear(self, term: Term, weight: Germ, scope: Bindings) -> Iterator[tuple[Germ, Term]]:
        """The term as a sum of multiples, taken apart as far as the calls of the definition."""
        value = self.evaluator.value
        match term if self._recurs(term) else None:
            case Op("if", (condition, then, otherwise)):
                yield from self._linear(then if value(condition, scope) else otherwise, weight, scope)
            case Op("add" | "sub" as name, (first, second)):
                yield from self._linear(first, weight, scope)
                yield from self._linear(second, weight if name == "add" else -weight, scope)
            case Op("neg", (inside,)):
                yield from self._linear(inside, -weight, scope)
            case Op("mul", (factor, inside)) if not self._recurs(factor):
                yield from self._linear(inside, weight * value(factor, scope), scope)
            case Op("mul", (inside, factor)) if not self._recurs(factor):
                yield from self._linear(inside, weight * value(factor, scope), scope)
            case Op("div", (inside, bottom)) if not self._recurs(bottom):
                yield from self._linear(inside, weight * value(1 / bottom, scope), scope)
            case Op() | Binder():
                raise OutOfReach("a recursion is not linear")
            case _:
                yield weight, term

    def _recurs(self, term: Term) -> bool:
        return any(isinstance(part, Call) and part.definition is self.definition for part in term.walk())

    def _lag(self, term: Term, scope: Bindings, index: Variable, shift: int) -> int:
        """j, if the term is the same call with an index that is j less; and else 0."""
        if not isinstance(term, Call) or term.definition is not self.definition:
            return 0
        arguments = dict(zip(self.definition.parameters, term.parts, strict=True))
        lower = offset(self.evaluator.value(arguments.pop(index), scope))
        return max(shift - lower, 0) if lower is not None and all(key is at for key, at in arguments.items()) else 0
