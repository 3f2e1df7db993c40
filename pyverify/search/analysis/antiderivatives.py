"""Antiderivatives, as suggestions for the kernel to check."""

from collections.abc import Iterator
from dataclasses import replace

from pyverify.algebra import rational
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel.theorem import Refused
from pyverify.language import atan, log, sqrt
from pyverify.language.matching import head
from pyverify.language.terms import Term
from pyverify.search.analysis.pieces import Body, Piece
from pyverify.search.forms import times, total
from pyverify.search.rewriting import exposed

Form = RationalFunction

LARGEST_FOR_SYMPY = 24  # distinct subterms of an integrand

_BY_PARTS = ("log", "atan", "asin", "erf")
_TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "sinh", "cosh", "tanh"})


def antiderivative(integrand: Term, body: Body) -> Term:
    return total(body.term(part) for piece in body.pieces(integrand) for part in _of_piece(piece, body))


def _of_piece(piece: Piece, body: Body) -> Iterator[Piece]:
    varying = times(*piece.varying)
    if body.is_rational(body.of(varying)):
        parts = _of_rational(piece.rational * body.of(varying), body)
        yield from (Piece(part.rational, piece.constant, part.varying) for part in parts)
    elif (factor := _chain_rule(piece, body)) is not None or (factor := _polynomial_multiple(piece, body)) is not None:
        yield replace(piece, rational=factor)
    elif slow := next((factor for factor in piece.varying if head(factor) in _BY_PARTS), None):
        rest = list(piece.varying)
        rest.remove(slow)
        for part in _of_piece(replace(piece, varying=tuple(rest)), body):
            if any(head(factor) in _BY_PARTS for factor in part.varying if factor not in rest):
                raise Refused("integration by parts leads in a circle")
            yield replace(part, varying=(*part.varying, slow))
            for other in body.pieces(body.forms.term(-body.derivative(slow))):
                yield from _of_piece(part * other, body)
    else:
        raise Refused("no antiderivative is seen")


def _of_rational(form: Form, body: Body) -> Iterator[Piece]:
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
        width, slope = sqrt(term(square - middle**2)), body.slope(rest * square)
        yield Piece(slope / 2, varying=(log(term(square)),))
        yield Piece(rest * square - slope * middle, varying=(atan(term(middle) / width) / width,))


def _chain_rule(piece: Piece, body: Body) -> Form | None:
    """The rational part of an antiderivative, if the piece is a multiple of u′·u^p or of u′·exp(u)."""
    whole = body.term(piece)
    for inner, first in body.inner_functions(times(*piece.varying)):
        for factor in (body.of(inner) / first, 1 / first):
            if body.is_rational(factor):
                scale = body.slope(factor) + factor * body.derivative(whole) / body.of(whole)
                if body.is_constant(scale) and not scale.is_zero:
                    return piece.rational * factor / scale
    return None


def _polynomial_multiple(piece: Piece, body: Body) -> Form | None:
    """For a polynomial times h with h′/h rational: cancel the polynomial's leading term, time after time."""
    weight = times(*piece.varying) / body.forms.term(piece.rational.bottom)
    slope, rest, found = body.derivative(weight) / body.of(weight), piece.rational.top, rational.ZERO
    if not body.is_rational(slope):
        return None
    step = max(body.degree(slope.top), body.degree(slope.bottom) - 1)
    while not rest.is_zero:
        if (power := body.degree(rest) - step) < 0:
            return None
        trial = slope.bottom * body.x**power
        image = body.slope(trial) + trial * slope
        if body.degree(image) != body.degree(rest):
            return None
        scale = body.leading(rest) / body.leading(image)
        rest, found = rest - scale * image, found + scale * trial
    return found / piece.rational.bottom


def from_sympy(integrand: Term, body: Body) -> Term:
    """What sympy's table suggests for a small trigonometric integrand, in its generic case. This is slow."""
    import sympy
    from sympy.integrals.manualintegrate import manualintegrate

    from pyverify.language import stock

    varying = [part for part in exposed(integrand) if body.variable in part.free]
    if len(varying) > LARGEST_FOR_SYMPY or _TRIGONOMETRIC.isdisjoint(map(head, varying)):
        raise Refused("no antiderivative is seen")
    found = manualintegrate(stock.to_sympy(integrand), stock.to_sympy(body.variable))
    if found.has(sympy.Integral):
        raise Refused("sympy suggests no antiderivative")
    return stock.from_sympy(found.replace(sympy.Piecewise, lambda *cases: cases[0][0]))
