"""Series of fractions over quadratics that do not factor, from the partial fractions of the cotangent."""

from math import floor
from typing import NamedTuple

from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused
from pyverify.language import Ne, sqrt
from pyverify.language.substitution import body_at
from pyverify.language.terms import Term
from pyverify.search.analysis.classical_sums import require_beyond, tail
from pyverify.search.analysis.steps import Multiple
from pyverify.search.bodies import Body, Piece, Pole
from pyverify.search.cases import need
from pyverify.search.facts import instance
from pyverify.search.forms import exact_root, is_whole_number
from pyverify.search.rewriting import last
from pyverify.search.scope import Scope


class _Fraction(NamedTuple):
    """(odd · (k + shift) + even)/((k + shift)² + square)^power."""

    odd: RationalFunction
    even: RationalFunction
    shift: RationalFunction
    square: RationalFunction
    power: int


def quadratic_fractions(
    form: RationalFunction, low: Term, body: Body, scope: Scope
) -> tuple[list[Multiple], RationalFunction]:
    """Multiples of known series, and what is left of a rational function without their terms."""
    require_beyond([ZERO], low, body, scope)
    double, form = _of_power(2, form, low, body, scope)
    simple, form = _of_power(1, form, low, body, scope)
    return [*double, *simple], form


def _of_power(
    power: int, form: RationalFunction, low: Term, body: Body, scope: Scope
) -> tuple[list[Multiple], RationalFunction]:
    fractions, multiples = [each for each in _fractions(form, body) if each.power == power], []
    while fractions:
        shift, square = fractions[0].shift - floor(fractions[0].shift.offset), fractions[0].square
        alike = [each for each in fractions if each.square == square]
        right = [each for each in alike if is_whole_number(each.shift - shift)]
        fractions = [
            each
            for each in fractions
            if each not in right and not (each in alike and is_whole_number(each.shift + shift))
        ]
        odd, even = sum((each.odd for each in right), ZERO), sum((each.even for each in right), ZERO)
        weights = (even / 2, ZERO) if is_whole_number(2 * shift) else (even, odd)
        x = _root(square, body)
        simple = zip((axioms.even_fractions, axioms.odd_fractions), weights, strict=True)
        for axiom, weight in simple if power == 1 else [(axioms.double_fractions, -weights[0] / (2 * square))]:
            if not weight.is_zero:
                need(Ne(x, 0), scope)
                value = tail(instance(axiom, scope, a=body.forms.term(shift), x=x), ZERO, low, body, scope)
                multiples.append((body.forms.term(weight), value))
                form -= weight * body.of(body_at(last(symmetric(value)), body.variable))
    return multiples, form


def biquadratic(form: RationalFunction, low: Term, body: Body, scope: Scope) -> tuple[list[Multiple], Piece] | None:
    """(αu² + β)/(u⁴ + pu² + q) at u = k + c, as multiples of known series and the differences of a piece.

    The divisor is ((u + a)² + x²)((u − a)² + x²), for some roots a and x.
    """
    if [power for factor, power in form.bottom.factors()[1] if body.index in factor.atoms] != [1]:
        return None
    if len(parts := form.bottom.coefficients(body.index)) != 5 or not is_whole_number(c := parts[3] / (4 * parts[4])):
        return None
    centred = form.at(body.index, body.x - c)
    *bottom, lead = centred.bottom.coefficients(body.index)
    top = [*centred.top.coefficients(body.index), ZERO, ZERO, ZERO]
    if not all(each.is_zero for each in (bottom[1], top[1], *top[3:])):
        return None
    alpha, beta, p, q = (body.forms.term(each / lead) for each in (top[2], top[0], bottom[2], bottom[0]))
    middle = _root(body.of(q), body)
    a, x = (_root(body.of((2 * middle + sign * p) / 4), body) for sign in (-1, 1))
    odd, even = (beta / middle - alpha) / (4 * a), (beta / middle + alpha) / 4
    require_beyond([-c], low, body, scope)
    multiples = [
        (weight, tail(instance(axiom, scope, a=a, x=x), c, low, body, scope))
        for axiom, weight in ((axioms.even_fractions, even), (axioms.odd_fractions, odd))
    ]
    u = body.forms.term(body.x + c) - a
    return multiples, Piece(ONE, varying=((odd * u - even) / (u**2 + x**2),))


def _root(square: RationalFunction, body: Body) -> Term:
    return sqrt(body.forms.term(square)) if (root := exact_root(square, 2)) is None else body.forms.term(root)


def irrational_poles(form: RationalFunction, body: Body) -> tuple[list[Pole], RationalFunction]:
    """The fractions over quadratics with real roots, as simple poles; and what is left without them."""
    poles = []
    for odd, even, shift, square, power in _fractions(form, body):
        if power == 1 and body.shows("lt", square):
            gap = body.of(sqrt(body.forms.term(-square)))
            poles += [((odd + sign * even / gap) / 2, sign * gap - shift, 1) for sign in (1, -1)]
            form -= (odd * (body.x + shift) + even) / ((body.x + shift) ** 2 + square)
    return poles, form


def _fractions(form: RationalFunction, body: Body) -> list[_Fraction]:
    found = []
    for factor, power in form.factors()[1]:
        if power < 0 and body.index in factor.atoms:
            if power < -2 or len(parts := factor.coefficients(body.index)) != 3:
                raise Refused("the rational function has no partial fractions")
            shift = parts[1] / (2 * parts[2])
            square = parts[0] / parts[2] - shift**2
            centred = (form * (factor / parts[2]) ** -power).at(body.index, body.x - shift)
            for order in range(-power, 0, -1):
                (a, b), (c, d) = (_at_root(side, square, body) for side in (centred.top, centred.bottom))
                odd, even = (each / (c**2 + square * d**2) for each in (b * c - a * d, a * c + square * b * d))
                found.append(_Fraction(odd, even, shift, square, order))
                centred = (centred - odd * body.x - even) / (body.x**2 + square)
    return found


def _at_root(polynomial: RationalFunction, square: RationalFunction, body: Body) -> tuple[RationalFunction, ...]:
    """a and b, where the polynomial is a + bk if k² is −square."""
    coefficients = polynomial.coefficients(body.index)
    return tuple(sum((each * (-square) ** at for at, each in enumerate(coefficients[odd::2])), ZERO) for odd in (0, 1))
