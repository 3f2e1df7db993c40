"""Rules for integrals over an interval. They give a value only to an integral that converges absolutely."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from pyverify.algebra.normal_form import equal
from pyverify.conditions import Assumptions
from pyverify.conditions.encoding import expanded
from pyverify.kernel.continuity import continuity
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.forge import derive, require, same
from pyverify.kernel.growth import Asymptotics, deepening, scale
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Defined, Eq, Interval, Ne
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Number, Op, Term, Variable, oo

_INTEGRABLE = scale(p=Number(-1), q=Number(Fraction(-1001, 1000)))


def ends(integral: Binder) -> tuple[Term, Term]:
    match integral:
        case Binder("integral", _, Op("interval", (low, high)), _):
            return low, high
    raise Refused("not an integral over an interval")


def ordered(low: Term, high: Term) -> list[Term]:
    """The conditions for low < high, where an end may be infinite."""
    require(low is not oo and high is not -oo, "the ends are in the wrong order")
    finite = [end for end in (low, high) if end.sort is not Sort.INFINITY]
    return [low < high] if len(finite) == 2 else list(map(Defined, finite))


def empty(integral: Binder) -> Theorem:
    return derive(Eq(integral, 0), [Eq(*ends(integral))])


def reverse(integral: Binder) -> Theorem:
    low, high = ends(integral)
    return derive(same(integral, -integral.rebuild(Interval(high, low), integral.body)))


def split(integral: Binder, middle: Term) -> Theorem:
    """The integrand must have a value at the point that is left out."""
    low, high = ends(integral)
    first, second = (integral.rebuild(Interval(*part), integral.body) for part in ((low, middle), (middle, high)))
    given = [*ordered(low, middle), *ordered(middle, high), Defined(body_at(integral, middle))]
    return derive(same(integral, first + second), given)


def fundamental(given: Sequence[Term], integral: Binder, x: Variable, antiderivative: Term) -> Theorem:
    """The integral of F′ is the difference of F's one-sided limits, if F′ keeps its sign or is small near each end."""
    known, (low, high) = _enter(given := tuple(given), integral, x), ends(integral)
    function, integrand = expanded(antiderivative), expanded(body_at(integral, x))
    start, end = _end_values(known, function, x, low, high)
    require(Sort.INFINITY not in (start.sort, end.sort), "the integral diverges")
    if not all(_is_tame(known, integrand, x, path) for path in _paths(x, low, high)):
        inside = known.assuming(x.in_(integral.domain))
        require(inside.holds(integrand >= 0) or inside.holds(integrand <= 0), "it may not converge absolutely")
    return derive(Eq(integral, end - start), [*given, *ordered(low, high), *_differentiates(function, integral, x)])


def proper(integral: Binder) -> Theorem:
    """A function that is continuous on a closed interval has an integral over it."""
    x, (low, high) = fresh(integral.variable, integral.free), ends(integral)
    require(Sort.INFINITY not in (low.sort, high.sort), "the interval is not bounded")
    is_continuous = And(*continuity(body_at(integral, x), x))
    at_ends = [each for end in (low, high) for each in (Defined(end), substitute(is_continuous, {x: end}))]
    return derive(Defined(integral), [*at_ends, Binder("forall", x, integral.domain, is_continuous)])


def between_ends(integral: Binder, x: Variable, antiderivative: Term) -> Theorem:
    """`fundamental` where F and the integrand are continuous at both ends. These may then be in any order, or equal."""
    (low, high), function = ends(integral), expanded(antiderivative)
    require(x.sort is Sort.REAL and x not in integral.free, f"{x} would be captured")
    require(Sort.INFINITY not in (low.sort, high.sort), "the interval is not bounded")
    continuous = [Defined(x), *continuity(function, x), *continuity(body_at(integral, x), x)]
    at_ends = [substitute(condition, {x: end}) for end in (low, high) for condition in continuous]
    value = substitute(function, {x: high}) - substitute(function, {x: low})
    return derive(Eq(integral, value), [*at_ends, *_differentiates(function, integral, x)])


def _differentiates(function: Term, integral: Binder, x: Variable) -> list[Term]:
    conditions = Defined(function), Eq(body_at(integral, x), derivative(function, x))
    return [Binder("forall", x, integral.domain, condition) for condition in conditions]


def change_variable(given: Sequence[Term], integral: Binder, y: Variable, new: tuple[Term, Term], x: Term) -> Theorem:
    """Put in for the variable a strictly monotone function x of y, which takes the `new` interval onto the old one."""
    known, domain = _enter(given := tuple(given), integral, y), Interval(*new)
    require(y not in domain.free, f"{y} would be captured")
    function, old = expanded(x), tuple(map(expanded, ends(integral)))
    slope, reached = derivative(function, y), _end_values(known, function, y, *new)
    throughout = [Binder("forall", y, domain, condition) for condition in (Defined(function), Ne(slope, 0))]
    for sign, images in (1, reached), (-1, reached[::-1]):
        if all(_coincide(known, image, end) for image, end in zip(images, old, strict=True)):
            changed = Binder("integral", y, domain, body_at(integral, function) * (sign * slope))
            return derive(same(integral, changed), [*given, *ordered(*new), *throughout])
    raise Refused("the new interval is not taken onto the old one")


def _enter(given: Sequence[Term], integral: Binder, variable: Variable) -> Assumptions:
    known = Assumptions.of(given)
    require(variable.sort is Sort.REAL and variable not in known.free | integral.free, f"{variable} would be captured")
    require(known.is_defined(Interval(*ends(integral))), "an end could not be shown to have a value")
    return known


def _coincide(known: Assumptions, first: Term, second: Term) -> bool:
    return first is second or (Sort.INFINITY not in (first.sort, second.sort) and equal(first, second, known.holds))


def _paths(t: Variable, low: Term, high: Term) -> tuple[Term, Term]:
    """Points that approach each end from inside as t → ∞, where low < high."""
    ordered(low, high)
    from_above = -t if low is -oo else ONE / t if low is ZERO else expanded(low) + 1 / t
    return from_above, t if high is oo else expanded(high) - 1 / t


def _is_tame(known: Assumptions, integrand: Term, t: Variable, path: Term) -> bool:
    """Whether the integrand, along a path to an end, is integrably small or settles on one sign."""
    near = Asymptotics(known, t)
    with suppress(Refused):
        growth = near.of(substitute(integrand, {t: path}) * derivative(path, t))
        return near.is_below(growth.scale, _INTEGRABLE) or near.shows("ne", growth.factor)
    return False


def _end_values(known: Assumptions, function: Term, x: Variable, low: Term, high: Term) -> tuple[Term, Term]:
    """The one-sided limits at the two ends, which may be infinite."""

    def along(path: Term, near: Asymptotics) -> Term:
        term = substitute(function, {x: path})
        if value := near.limit(term):
            return value
        require(near.is_unbounded(term) or near.is_unbounded(-term), "the limit at an end is not known")
        return oo if near.is_unbounded(term) else -oo

    start, end = (
        _by_continuity(known, function, x, end) or deepening(known, x, partial(along, path))
        for end, path in zip((low, high), _paths(x, low, high), strict=True)
    )
    return start, end


def _by_continuity(known: Assumptions, function: Term, x: Variable, end: Term) -> Term | None:
    """The value at an end, where that is finite and the function is continuous there."""
    if end.sort is not Sort.INFINITY:
        with suppress(Refused):
            if all(known.holds(substitute(condition, {x: end})) for condition in continuity(function, x)):
                return substitute(function, {x: expanded(end)})
    return None
