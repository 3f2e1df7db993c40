"""Series that telescope although their terms are not hypergeometric. Partial sums are guessed from a term's parts."""

from collections.abc import Iterator
from itertools import product

from pyverify.kernel.theorem import Theorem
from pyverify.language import atan, cos, sin
from pyverify.language.matching import head
from pyverify.language.terms import ONE, Binder, Term
from pyverify.search.analysis.partials import by_partials
from pyverify.search.bodies import Body, entered
from pyverify.search.forms import factors, fraction, over, total
from pyverify.search.order.samples import Point, points, value_at
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm

GAPS = 1, 2, 3
_CLOSE = 1e-9  # values of a ratio that is likely to be constant


def arctangents(binder: Binder, scope: Scope) -> Theorem | None:
    """Those of reciprocal quadratics, as atan f(k + gap) − atan f(k) for a linear f."""
    if head(binder.body) != "atan":
        return None
    k, term, body = entered(binder, scope)
    if body.degree(quadratic := 1 / body.of(term.parts[0])) != 2:
        return None
    for gap in GAPS:
        slope = gap * body.leading(quadratic)
        line = gap * (body.slope(quadratic) - slope) / 2
        if 1 + line * (line + gap * slope) == quadratic * gap * slope:
            partial = total(atan(body.forms.term(line + (1 + step) * slope)) for step in range(gap))
            return by_partials(binder, k, partial, scope)
    return None


def by_guessing(binder: Binder, scope: Scope) -> Theorem | None:
    k, term, body = entered(binder, scope)
    if term.height or body.is_rational(body.term_ratio(term)) or not (point := _a_point(term, body)):
        return None
    for guess in dict.fromkeys(_guesses(term, body)):
        scope.search.spend(1)
        ratio = term / (guess - body.at(guess, k - 1))
        near, far = (value_at(ratio, point | {k: point[k] + step}) for step in (0, 1))
        if near and far and abs(near / far - 1) < _CLOSE:
            (scale,) = body.forms.opened(body.at(ratio, binder.domain.parts[0] + 1))
            return by_partials(binder, k, body.forms.term(scale) * guess, scope)
    return None


def _a_point(term: Term, body: Body) -> Point | None:
    found = [point for point in points(body.scope, term) if value_at(term, point)]
    return min(found, key=lambda point: abs(point[body.variable] - 3), default=None)


def _guesses(term: Term, body: Body) -> Iterator[Term]:
    k, (top, bottom) = body.variable, factors(term)
    parts = [part for part in exposed(term) if k in part.free]
    powers = [part for part in parts if head(part) in ("pow", "exp") and k in part.parts[-1].free]
    divisors = [*(part for part in bottom if k in part.free), *(part for part in parts if head(part) == "sqrt")]
    for divisor in divisors:
        neighbours = [body.at(divisor, k + step) for step in (0, 1, -1)]
        for above, below in product([ONE, *powers], [*neighbours[:2], *(divisor * each for each in neighbours[1:])]):
            yield over(above, below)
        yield from (1 / divisor + 1 / each for each in neighbours[1:])
    weight = fraction(*([part for part in side if part in powers] for side in (top, bottom)))
    for wave in (part for part in parts if head(part) in ("sin", "cos", "tan")):
        yield from (weight * wave, weight * cos(*wave.parts) / sin(*wave.parts))


TAKES = [ClosedForm(way, of=("series",)) for way in (arctangents, by_guessing)]
