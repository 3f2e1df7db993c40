"""A function is positive if it rises from an end of its interval, or from its limit there, where it is not negative.

An interval on which it does not keep rising is cut into pieces. Away from its zeros, enclosures take a piece.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import count, groupby
from math import ceil

from pyverify.kernel import logic, order
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Interval
from pyverify.language.matching import head
from pyverify.language.records import function_of
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, ZERO, Binder, Number, Term, Variable
from pyverify.search.forms import linear_root
from pyverify.search.order.goals import Positive, follows, variables
from pyverify.search.order.regions import Region
from pyverify.search.order.samples import points, sign_at, sign_of, signs, value_at, vanishes_at
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt, first_found

LARGEST_TERM = 150  # in distinct parts; derivatives that keep growing lead nowhere
_MARGIN = Fraction(1, 2**20)  # by which an interval is widened to have rational ends
_A_PART_OF_A_LIMIT = 10  # units of work
_FAR = (1, 2, 5, 30)
_KEPT_BY_DERIVATIVES = ("exp", "sin", "cos", "sqrt", "gamma")

Comparison = Callable[[Term, Term, Scope], Theorem]


def by_monotonicity(goal: Positive) -> Theorem | None:
    if len(exposed(goal.term)) > LARGEST_TERM:
        return None
    regions = [Region.of(x, goal.scope) for x in variables(goal.term)]
    regions.sort(key=lambda region: not any(_is_zero_at(end, goal, region) for end in (region.low, region.high)))
    if len(regions) == 1 and (found := attempt(_by_enclosure, goal, regions[0])):
        return found
    for method in _from_an_end, _in_pieces:
        if found := first_found(
            attempt(goal.isolating, region.x, _loses_by_derivative, partial(method, region=region))
            for region in regions
        ):
            return found
    return None


def off_poles(goal: Positive) -> Theorem | None:
    """Write Γ(x) as Γ(x + 1)/x, and ψ(x) likewise, where x comes down to 0, so that the function has a value there."""
    raised = goal.of(goal.term)  # its normal form keeps the arguments that it sees first
    for part in exposed(goal.term):
        if head(part) in ("gamma", "digamma", "harmonic") and len(part.free) == 1:
            (x,), (argument,) = part.free, part.parts
            low = Region.of(x, goal.scope).low
            if low is not None and vanishes_at(argument + int(head(part) == "harmonic"), x, low, goal.scope):
                raised.forms.of(part.rebuild(argument + 1))
    if not raised.forms.atoms or (term := raised.normal(goal.term)) is goal.term:
        return None
    found = by_monotonicity(goal.of(term))
    return found and goal.by(goal.scope.algebra(goal.term, term), found)


def _is_zero_at(value: Term | None, goal: Positive, region: Region) -> bool:
    return value is not None and vanishes_at(goal.term, region.x, value, goal.scope)


def _loses_by_derivative(atom: Term) -> bool:
    return function_of(atom) is not None and head(atom) not in _KEPT_BY_DERIVATIVES


def _slope(goal: Positive, region: Region) -> tuple[Variable, Term, Scope]:
    """A real variable, the term as a function of it, and the inside of the region."""
    t = goal.scope.fresh(Variable("t"), goal.term)
    return t, region.widened(goal.term, t), region.inside(t)


def _from_an_end(goal: Positive, region: Region) -> Theorem | None:
    x, scope = region.x, goal.scope
    t, function, inside = _slope(goal, region)
    if not (way := sign_of(derivative(function, t), inside)) or not inside.is_defined(function):
        return None
    end = region.end(-way)
    if end is not None and scope.is_defined(there := substitute(function, {t: end})):
        if not goal.of(there, strictly=False).is_likely:
            return None
        is_above = goal.strictly and signs(there, scope) == {1}
        if goal.strictly and not is_above and not scope.holds(way * (x - end) > 0):
            return goal.in_cases(way * (x - end) > 0)
        start = goal.of(there, strictly=is_above).prove_as(goal.normal(there))
        rising = _rising(function, t, way, inside, strictly=goal.strictly and not is_above)
        return follows(goal.formula, [start, rising(end, x, scope)], scope, goal.term, there)

    # The points of a path run from x towards the end.
    s = scope.fresh(Variable("s"), function)
    path, first = (-way * s, -way * x) if end is None else (end + way / s, way / (x - end))
    along = substitute(function, {t: path})
    if not has_likely_limit(along, s, first, scope):
        return None
    later = scope.assuming(s >= first)
    step = _rising(function, t, way, inside, strictly=goal.strictly)(substitute(path, {s: s + 1}), path, later)
    return from_limit(goal, step, s, first)


def _rising(function: Term, t: Variable, way: int, inside: Scope, *, strictly: bool) -> Comparison:
    """Compares the values at two points, of which the second is further along the way in which the function rises."""
    forward = function if way > 0 else -function
    slope = Positive(raw := derivative(forward, t), strictly, inside).prove_as(inside.tidy(raw))

    def compare(start: Term, stop: Term, scope: Scope) -> Theorem:
        if way > 0:
            return rises(function, t, slope, start, stop, scope)
        values = [substitute(function, {t: point}) for point in (stop, start)]
        return follows(slope.formula.rebuild(*values), [rises(forward, t, slope, stop, start, scope)], scope, *values)

    return compare


def rises(function: Term, t: Variable, slope: Theorem, low: Term, high: Term, scope: Scope) -> Theorem:
    """That the function is larger at high than at low, from the sign of its derivative."""
    between = scope.assuming(t.in_(Interval(low, high)))
    throughout = [between.check(slope), between.using(between.check(slope)).decide(Defined(function))]
    rule = order.mean_value(function, t, low, high, strictly=head(slope.formula) == "gt")
    return scope.check(logic.cut(rule, *(logic.generalise(each, t, Interval(low, high)) for each in throughout)))


def has_likely_limit(term: Term, t: Variable, start: Term, scope: Scope) -> bool:
    scope.search.spend(_A_PART_OF_A_LIMIT * len(exposed(term)))
    limit = order.limit_of(term, t, start, scope.known)
    if isinstance(limit, Binder):
        return attempt(scope.prove, Defined(limit)) is not None
    return Positive(limit, False, scope).is_likely


def from_limit(goal: Positive, step: Theorem, t: Variable, start: Term) -> Theorem:
    """The goal, whose term is the value at the start of a function that falls with each step of t."""
    scope = goal.scope
    above = scope.settle(order.above_limit(step, t, start))
    value, limit = above.formula.parts
    last = goal.of(limit, strictly=goal.strictly and head(above.formula) == "ge").prove()
    positive = follows(goal.of(value).formula, [above, last], scope, value, limit)
    return positive if value is goal.term else goal.by(scope.algebra(goal.term, value), positive)


def _by_enclosure(goal: Positive, region: Region) -> Theorem | None:
    low, high = (None if end is None else value_at(end, {}) for end in (region.low, region.high))
    if low is None or high is None:
        return None
    if any(sign_at(substitute(goal.term, {region.x: end}), {}) != 1 for end in (region.low, region.high) if end):
        return None
    low, high = (
        end.value if isinstance(end, Number) else (round(value / _MARGIN) + way) * _MARGIN
        for end, value, way in ((region.low, low, -1), (region.high, high, 1))
    )
    positive = goal.scope.check(order.enclosed(goal.term, region.x, low, high))
    return follows(goal.formula, [positive], goal.scope, goal.term)


def _in_pieces(goal: Positive, region: Region) -> Theorem | None:
    x = region.x
    return next(
        (
            goal.in_cases(x > cut)
            for cut in _cuts(goal, region)
            if goal.scope.is_open(x > cut) and goal.scope.is_open(x < cut)
        ),
        None,
    )


def _cuts(goal: Positive, region: Region) -> Iterator[Term]:
    """Points inside the region: zeros of the function, turning points, and where it is still rising from an end."""
    x, scope = region.x, goal.scope
    others = [free for free in variables(goal.term) if free is not x]
    middle = [] if region.low is None or region.high is None else [scope.tidy((region.low + region.high) / 2)]
    yield from (cut for cut in (ZERO, ONE, -ONE, *others, *middle) if _is_zero_at(cut, goal, region))
    t, function, inside = _slope(goal, region)
    slope = Positive(derivative(function, t), False, inside)
    if inside.is_defined(slope.term):
        (atom,) = slope.forms.of(t).atoms
        roots = (linear_root(factor, atom) for factor, power in slope.form.factors()[1] if power % 2)
        yield from (cut for root in roots if root is not None and t not in (cut := slope.forms.term(root)).free)
    if others:
        return
    runs = [[point[t] for point in run] for _, run in groupby(points(inside, t), partial(sign_at, slope.term))]
    for side in -1, 1:
        end = region.end(side)
        if not runs or (end is not None and sign_at(substitute(goal.term, {x: end}), {}) == 1):
            continue
        inward = runs[0] if side < 0 else runs[-1][::-1]
        if end is None and any(head(part) in ("sin", "cos") for part in exposed(goal.term)):
            # It may turn for ever, so z3 must take all that lies beyond the cut.
            far = (Number(side * distance) for distance in _FAR)
            yield from (cut for cut in far if scope.assuming(side * (x - cut) >= 0).holds(goal.formula))
        elif len(runs) > 1 and len(inward) > 1:
            yield _short_between(*inward[-3:][:2])
    if (
        goal.strictly
        and len(runs) == 1
        and region.low is not None
        and region.high is None
        and _is_zero_at(region.low, goal, region)
    ):
        yield region.low + 1  # the derivative may touch zero further on


def _short_between(one: Fraction, other: Fraction) -> Number:
    low, high = sorted((one, other))
    return next(Number(cut) for bits in count() if (cut := Fraction(ceil(low * 2**bits), 2**bits)) <= high)
