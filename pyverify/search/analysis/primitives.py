"""Antiderivatives: by partial fractions, the chain rule, and by parts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from pyverify.algebra import rational
from pyverify.algebra.rational import RationalFunction
from pyverify.algebra.ring import Ring
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.theorem import Refused
from pyverify.language import atan, gamma, log, polygamma, sqrt
from pyverify.language.matching import head
from pyverify.language.records import Function, function_of
from pyverify.language.terms import ONE, ZERO, Term
from pyverify.search.analysis.weights import gaussian
from pyverify.search.bodies import Body, Piece
from pyverify.search.forms import over, times, total
from pyverify.search.rewriting import exposed
from pyverify.search.scope import attempt


def is_slow(term: Term) -> bool:
    """Whether to integrate by parts: this function, like log or erf, has a derivative of roots and exponentials."""
    function = function_of(term)
    if function is None or len(function.partials) != 1 or (slope := function.partials[0]) is None:
        return False
    used = {head(part) for part in slope(*function.parameters).walk() if function_of(part)}
    return function.name not in used and used <= {"sqrt", "exp", "pi"}


def _is_wave(term: Term) -> bool:
    """Whether this is a value of a function with f″ = −f."""
    return (function := function_of(term)) is not None and _oscillates(function)


@cache
def _oscillates(function: Function) -> bool:
    if len(function.parameters) != 1 or not any(function.partials):
        return False
    (x,), value = function.parameters, function(*function.parameters)
    second = attempt(derivative, derivative(value, x), x)
    return second is not None and Ring().of(second + value).is_zero


def antiderivative(integrand: Term, body: Body) -> Term:
    return total(body.term(part) for piece in body.pieces(integrand) for part in _of_piece(piece, body))


def _of_piece(piece: Piece, body: Body) -> Iterator[Piece]:
    varying = times(*piece.varying)
    if body.is_rational(body.of(varying)):
        parts = _of_rational(piece.rational * body.of(varying), body)
        yield from (Piece(part.rational, piece.constant, part.varying) for part in parts)
    elif bells := gaussian(piece, body):
        yield from bells
    elif found := _polynomial_multiple(piece, body) or _chain_rule(piece, body):
        yield found
    elif body.index not in piece.rational.bottom.atoms and (wave := _damped_wave(piece, body)):
        yield Piece(piece.rational) * wave
        for other in body.pieces(body.term(Piece(-body.slope(piece.rational)) * wave)):
            yield from _of_piece(other, body)
    elif slow := next((factor for factor in piece.varying if is_slow(factor)), None):
        rest = list(piece.varying)
        rest.remove(slow)
        for part in _of_piece(replace(piece, varying=tuple(rest)), body):
            if any(is_slow(factor) for factor in part.varying if factor not in rest):
                raise Refused("integration by parts leads in a circle")
            yield replace(part, varying=(*part.varying, slow))
            for other in body.pieces(body.forms.term(-body.derivative(slow))):
                yield from _of_piece(part * other, body)
    elif head(varying) in ("digamma", "polygamma", "hurwitz") and body.is_constant(piece.rational):
        yield _of_polygamma(piece, varying, body)
    else:
        raise Refused("no antiderivative is seen")


def _of_polygamma(piece: Piece, function: Term, body: Body) -> Piece:
    *order, inside = function.parts
    if head(function) == "hurwitz":
        lower = function.rebuild(order[0] - 1, inside) / (1 - order[0])
    else:
        lower = polygamma(order[0] - 1, inside) if order and order[0] is not ZERO else log(gamma(inside))
    return Piece(piece.rational / body.derivative(inside), piece.constant, (lower,))


def _of_rational(form: RationalFunction, body: Body) -> Iterator[Piece]:
    """By partial fractions, with at most one quadratic factor."""
    term, (poles, rest) = body.forms.term, body.partial_fractions(form)
    for residue, root, order in poles:
        gap = body.x - root
        if order > 1:
            yield Piece(residue / (1 - order) / gap ** (order - 1))
        else:
            yield Piece(residue, varying=(log(term(gap if body.shows("gt", gap) else -gap)),))
    while not rest.is_zero and (degree := body.degree(rest)) >= 0:
        leading = body.leading(rest) * body.x**degree
        rest -= leading
        yield Piece(leading * body.x / (degree + 1))
    if not rest.is_zero:
        if body.degree(rest.bottom) != 2:
            raise Refused("the denominator does not split")
        square = rest.bottom / body.leading(rest.bottom)
        middle = body.slope(square) / 2
        height, slope = square - middle**2, body.slope(rest * square)
        width = ONE if height == 1 else sqrt(term(height))
        logarithm = Piece(slope / 2, varying=(log(term(square)),))
        angle = Piece(rest * square - slope * middle, varying=(over(atan(over(term(middle), width)), width),))
        yield from (part for part in (logarithm, angle) if not part.rational.is_zero)


def _chain_rule(piece: Piece, body: Body) -> Piece | None:
    """For a multiple of u′·u^p or of u′·exp(u)."""
    whole = body.term(replace(piece, constant=ONE))
    exponentials = times(*(factor for factor in piece.varying if head(factor) == "exp"))  # these stay as written
    functions = [(part, body.derivative(part)) for part in exposed(whole) if is_slow(part) or _is_wave(part)]
    slope = body.log_slope(whole)
    for inner, first in (*body.inner_functions(whole), *functions):
        for factor in () if first.is_zero else (body.of(inner) / first, 1 / first):
            change = body.slope(factor) if body.is_rational(factor) else body.derivative(body.forms.term(factor))
            if body.is_constant(scale := body.of(body.forms.term(change + factor * slope))) and not scale.is_zero:
                guess = times(body.forms.term(factor * body.of(whole / exponentials)), exponentials)
                plain = body.forms.term(factor * body.of(whole))  # they cancel from u′·u^p, where u is erf
                return Piece(1 / scale, piece.constant, (guess if "exp" in map(head, plain.walk()) else plain,))
    return None


def _damped_wave(piece: Piece, body: Body) -> Piece | None:
    """Without the rational part, for f = exp(a x) sin(b x + c), which obeys f″ = 2a f′ − (a² + b²) f."""
    if wave := next((factor for factor in piece.varying if _is_wave(factor)), None):
        whole = times(*piece.varying)
        a, b = body.log_slope(whole / wave), body.derivative(wave.parts[0])
        if body.is_constant(a) and body.is_constant(b):
            guess = body.forms.term(2 * a * body.of(whole) - body.derivative(whole))
            return Piece(1 / (a**2 + b**2), piece.constant, (guess,))
    return None


def _polynomial_multiple(piece: Piece, body: Body) -> Piece | None:
    """For a polynomial times h with h′/h rational: cancel the polynomial's leading term, time after time."""
    weight = times(*piece.varying) / body.forms.term(piece.rational.bottom)
    slope, rest, found = body.log_slope(weight), piece.rational.top, rational.ZERO
    if not body.is_rational(slope):
        return None
    step = max(body.degree(slope.top), body.degree(slope.bottom) - 1)
    while not rest.is_zero:
        # Where the leading terms of a trial's derivative cancel, a higher power serves.
        for power in range(max(body.degree(rest) - step, 0), body.degree(rest) + 2):
            trial = slope.bottom * body.x**power
            image = body.slope(trial) + trial * slope
            if not image.is_zero and body.degree(image) == body.degree(rest):
                break
        else:
            return None
        scale = body.leading(rest) / body.leading(image)
        rest, found = rest - scale * image, found + scale * trial
    return replace(piece, rational=found / piece.rational.bottom)
