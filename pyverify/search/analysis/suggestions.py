"""Changes of variable and antiderivatives that may be worth checking."""

from collections.abc import Iterator

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel.derivatives import derivative
from pyverify.language import exp, log
from pyverify.language.matching import head
from pyverify.language.terms import ONE, ZERO, Term, oo
from pyverify.search.analysis.pieces import Body
from pyverify.search.rewriting import exposed
from pyverify.search.scope import attempt

Ends = tuple[Term, Term]
UNIT, HALF_LINE = (ZERO, ONE), (ZERO, oo)

LARGEST_FOR_SYMPY = 40  # distinct subterms of an integrand


def _inner_functions(integrand: Term, body: Body) -> Iterator[tuple[Term, RationalFunction, RationalFunction]]:
    """The sums and the exponents in an integrand, innermost first, each with its first two derivatives."""
    for part in reversed(exposed(integrand)):
        inner = part if head(part) in ("add", "sub") else part.parts[0] if head(part) == "exp" else None
        first = inner and attempt(derivative, inner, body.variable)
        if inner and first and not body.of(first).is_zero:
            yield inner, body.of(first), body.of(derivative(first, body.variable))


def centre(integrand: Term, body: Body) -> Term:
    """Where to cut the whole line in two: at the top of a parabola in the integrand, or else at 0."""
    roots = (body.root(first) for _, first, _ in reversed(list(_inner_functions(integrand, body))))
    return next((body.forms.term(root) for root in roots if root is not None), ZERO)


def substitutions(integrand: Term, ends: Ends, body: Body) -> Iterator[tuple[Ends, Term]]:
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
        for inner, first, second in _inner_functions(integrand, body):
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
                yield HALF_LINE, 1 - exp(-y)


def antiderivatives(integrand: Term, body: Body) -> Iterator[Term]:
    """The integrand as a multiple of u′·u^p or of u′·exp(u), for some u in it."""
    for inner, first, _ in (*_inner_functions(integrand, body), (body.variable, body.of(ONE), None)):
        for factor in (body.of(inner) / first, 1 / first):
            guess = body.forms.term(factor * body.of(integrand))
            scale = body.of(attempt(derivative, guess, body.variable) or ZERO) / body.of(integrand)
            if body.is_constant(scale) and not scale.is_zero:
                yield guess / body.forms.term(scale)


def from_sympy(integrand: Term, body: Body) -> Term | None:
    """What sympy's table of integrals suggests, in its generic case."""
    import sympy
    from sympy.integrals.manualintegrate import manualintegrate

    from pyverify.language import stock

    if len(exposed(integrand)) > LARGEST_FOR_SYMPY:
        return None
    found = manualintegrate(stock.to_sympy(integrand), stock.to_sympy(body.variable))
    found = found.replace(sympy.Piecewise, lambda *cases: cases[0][0])
    return None if found.has(sympy.Integral) else stock.from_sympy(found)
