"""Changes of variable that may bring an integral to one of Euler's forms."""

from collections.abc import Iterator
from functools import reduce

from pyverify.kernel.derivatives import derivative
from pyverify.language import exp, log, pi, sqrt
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, ZERO, Term, Variable, oo
from pyverify.search.bodies import Body
from pyverify.search.rewriting import exposed
from pyverify.theories.elementary import HYPERBOLIC

Ends = tuple[Term, Term]
MOST_TURNS = 4  # quarter turns from zero to an end
WAVES = ("sin", "cos", "tan")
UNIT, HALF_LINE = (ZERO, ONE), (ZERO, oo)


def centre(integrand: Term, body: Body) -> Term:
    """Where to cut the whole line in two: at the top of a parabola in the integrand, or else at 0."""
    roots = (body.root(first) for _, first in reversed(list(body.inner_functions(integrand))))
    return next((body.forms.term(root) for root in roots if root is not None), ZERO)


def cuts(integrand: Term, ends: Ends, body: Body) -> Iterator[Term]:
    """Where a radicand touches zero; and for a power of a sine or cosine that is no number, the quarter turns."""
    yield from (point for part in exposed(integrand) for point in touchings(part, body))
    if _has_general_wave(integrand, body) and (turns := _quarter_turns(ends, body)):
        yield from (body.forms.term(body.of(turn * pi / 2)) for turn in range(turns[0] + 1, turns[1]))


def touchings(part: Term, body: Body) -> list[Term]:
    """For a root of a rational function, the multiple zeros of that."""
    if body.variable not in part.free or not _is_radical(part, body):
        return []
    base = body.of(part.parts[0])
    return [body.forms.term(root) for root, order in body.roots(base) if order > 1] if body.is_rational(base) else []


def _is_radical(term: Term, body: Body) -> bool:
    return head(term) == "sqrt" or (head(term) == "pow" and not body.forms.is_whole(body.of(term.parts[1])))


def waves_of(term: Term, x: Variable) -> list[Term]:
    return [part for part in exposed(term) if head(part) in WAVES and x in part.free]


def is_outside_waves(x: Variable, term: Term) -> bool:
    """Whether the term depends on x other than through circular functions."""
    return x in reduce(lambda rest, wave: replace(rest, wave, ONE), waves_of(term, x), term).free


def _has_general_wave(integrand: Term, body: Body) -> bool:
    """Whether it is a function of circular functions alone, and no polynomial in them."""
    if not waves_of(integrand, body.variable) or is_outside_waves(body.variable, integrand):
        return False
    parts = [part for part in exposed(integrand) if body.variable in part.free]
    has_divisor = any(
        head(part) in ("tan", "log") or (head(part) == "div" and part.parts[1] in parts) for part in parts
    )
    return has_divisor or any(_is_radical(part, body) or (head(part) == "pow" and part.parts[1].free) for part in parts)


def _quarter_turns(ends: Ends, body: Body) -> list[int] | None:
    turns = [body.of(2 * end / pi).constant for end in ends if end.sort is not Sort.INFINITY]
    whole = [int(turn) for turn in turns if turn is not None and turn.denominator == 1 and abs(turn) <= MOST_TURNS]
    return whole if len(whole) == 2 else None


def suggested(integrand: Term, ends: Ends, body: Body) -> Iterator[tuple[Ends, Term]]:
    """Each new interval, with the old variable in terms of a new one of the same name."""
    (low, high), y, term = ends, body.variable, body.forms.term
    varying = [part for part in exposed(integrand) if y in part.free]
    if _has_general_wave(integrand, body) and (turns := _quarter_turns(ends, body)):
        yield from [((ZERO, pi / 2), low + y)] if turns[0] else []
        return
    if low is not -oo and ends not in (UNIT, HALF_LINE) and body.scope.holds(low >= 0):
        if any(head(part) == "exp" and "log" in map(head, part.walk()) for part in varying):
            yield (-oo if low is ZERO else log(low), high if high is oo else log(high)), exp(y)
        if any(body.of(part * part) in (body.x, 1 / body.x) for part in varying):
            yield (sqrt(low), high if high is oo else sqrt(high)), y**2
    if ends == (-oo, oo):
        if any(_is_sum_of_exponentials(part) for part in varying):
            yield HALF_LINE, log(y)
    elif low is -oo:
        yield HALF_LINE, high - y
    elif high is oo and low is not ZERO:
        yield HALF_LINE, low + y
        yield from [(UNIT, low / y)] if body.scope.holds(low > 0) else []
    elif ends not in (UNIT, HALF_LINE):
        yield UNIT, high * y if low is ZERO else low + (high - low) * y
    else:
        functions = body.inner_functions(integrand * term(body.of(integrand)))
        rates = {inner: -body.derivative(derivative(inner, y)) / first for inner, first in functions}
        for inner, rate in sorted(rates.items(), key=lambda entry: entry[1].is_zero):  # a linear one helps least
            power = 1 - body.x * rate
            if body.is_constant(power) and power != 1 and not power.is_zero:
                yield ends, y ** term(1 / power)
            elif power == 1 and head(inner) in ("add", "sub") and (root := body.root(body.of(inner))) is not None:
                if high is oo and body.shows("lt", root):
                    yield UNIT, term(-root) * y / (1 - y)
                elif high is ONE and body.shows("gt", root * (root - 1)):
                    yield UNIT, term(root * body.x / (root - 1 + body.x))
            elif high is oo and body.is_constant(rate) and not rate.is_zero:
                yield UNIT, -log(y) / term(-rate if body.shows("lt", rate) else rate)
        for argument in (body.of(part.parts[0]) for part in exposed(integrand) if head(part) == "log"):
            if argument in (body.x, 1 / body.x):
                yield (HALF_LINE, exp(-y)) if high is ONE else ((-oo, oo), exp(y))
            elif high is ONE and argument == 1 - body.x:
                yield HALF_LINE, ONE - exp(-y)
        if high is ONE and any(head(part) == "pow" and part.parts[0] is y and part.parts[1].free for part in varying):
            yield HALF_LINE, exp(-y)


def _is_sum_of_exponentials(term: Term) -> bool:
    return head(term) in HYPERBOLIC or (head(term) in ("add", "sub") and "exp" in map(head, term.walk()))
