"""Changes of variable that may bring an integral to one of Euler's forms."""

from collections.abc import Iterator

from pyverify.kernel.derivatives import derivative
from pyverify.language import exp, log
from pyverify.language.matching import head
from pyverify.language.terms import ONE, ZERO, Term, oo
from pyverify.search.bodies import Body
from pyverify.search.rewriting import exposed

Ends = tuple[Term, Term]
UNIT, HALF_LINE = (ZERO, ONE), (ZERO, oo)


def centre(integrand: Term, body: Body) -> Term:
    """Where to cut the whole line in two: at the top of a parabola in the integrand, or else at 0."""
    roots = (body.root(first) for _, first in reversed(list(body.inner_functions(integrand))))
    return next((body.forms.term(root) for root in roots if root is not None), ZERO)


def suggested(integrand: Term, ends: Ends, body: Body) -> Iterator[tuple[Ends, Term]]:
    """Each new interval, with the old variable in terms of a new one of the same name."""
    (low, high), y, term = ends, body.variable, body.forms.term
    if ends == (-oo, oo):
        if any(head(part) in ("add", "sub") and "exp" in map(head, part.walk()) for part in exposed(integrand)):
            yield HALF_LINE, log(y)
    elif low is -oo:
        yield HALF_LINE, high - y
    elif high is oo and low is not ZERO:
        yield HALF_LINE, low + y
        yield from [(UNIT, low / y)] if body.scope.holds(low > 0) else []
    elif ends not in (UNIT, HALF_LINE):
        yield UNIT, high * y if low is ZERO else low + (high - low) * y
    else:
        for inner, first in body.inner_functions(integrand * term(body.of(integrand))):
            second = body.derivative(derivative(inner, y))
            power, rate = 1 + body.x * second / first, -second / first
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
