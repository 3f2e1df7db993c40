"""Series of fractions over quadratics that do not factor, from the partial fractions of the cotangent."""

from math import floor
from typing import NamedTuple

from pyverify.algebra.rational import ZERO, RationalFunction
from pyverify.kernel import axioms
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused
from pyverify.language import Ne, sqrt
from pyverify.language.substitution import body_at
from pyverify.language.terms import Term
from pyverify.search.analysis.classical_sums import require_beyond, tail
from pyverify.search.analysis.steps import Multiple, instance, last
from pyverify.search.bodies import Body, Pole
from pyverify.search.cases import need
from pyverify.search.forms import exact_root
from pyverify.search.scope import Scope


class _Fraction(NamedTuple):
    """(odd · (k + shift) + even)/((k + shift)² + square)."""

    odd: RationalFunction
    even: RationalFunction
    shift: RationalFunction
    square: RationalFunction


def quadratic_fractions(
    form: RationalFunction, low: Term, body: Body, scope: Scope
) -> tuple[list[Multiple], RationalFunction]:
    """Multiples of known series, and what is left of a rational function without their terms."""
    fractions, multiples = _fractions(form, body), []
    require_beyond([ZERO], low, body, scope)
    while fractions:
        shift, square = fractions[0].shift - floor(fractions[0].shift.offset), fractions[0].square
        alike = [each for each in fractions if each.square == square]
        right = [each for each in alike if _is_step(each.shift - shift)]
        fractions = [
            each for each in fractions if each not in right and not (each in alike and _is_step(each.shift + shift))
        ]
        odd, even = sum((each.odd for each in right), ZERO), sum((each.even for each in right), ZERO)
        weights = (even / 2, ZERO) if _is_step(2 * shift) else (even, odd)
        root = exact_root(square, 2)
        x = sqrt(body.forms.term(square)) if root is None else body.forms.term(root)
        for axiom, weight in zip((axioms.even_fractions, axioms.odd_fractions), weights, strict=True):
            if not weight.is_zero:
                need(Ne(x, 0), scope)
                value = tail(instance(axiom, scope, a=body.forms.term(shift), x=x), ZERO, low, body, scope)
                multiples.append((body.forms.term(weight), value))
                form -= weight * body.of(body_at(last(symmetric(value)), body.variable))
    return multiples, form


def irrational_poles(form: RationalFunction, body: Body) -> tuple[list[Pole], RationalFunction]:
    """The fractions over quadratics with real roots, as simple poles; and what is left without them."""
    poles = []
    for odd, even, shift, square in _fractions(form, body):
        if body.shows("lt", square):
            gap = body.of(sqrt(body.forms.term(-square)))
            poles += [((odd + sign * even / gap) / 2, sign * gap - shift, 1) for sign in (1, -1)]
            form -= (odd * (body.x + shift) + even) / ((body.x + shift) ** 2 + square)
    return poles, form


def _is_step(gap: RationalFunction) -> bool:
    return gap.constant is not None and gap.constant.denominator == 1


def _fractions(form: RationalFunction, body: Body) -> list[_Fraction]:
    found = []
    for factor, power in form.factors()[1]:
        if power < 0 and body.index in factor.atoms:
            if power < -1 or len(parts := factor.coefficients(body.index)) != 3:
                raise Refused("the rational function has no partial fractions")
            shift = parts[1] / (2 * parts[2])
            square = parts[0] / parts[2] - shift**2
            centred = (form * factor / parts[2]).at(body.index, body.x - shift)
            (a, b), (c, d) = (_at_root(side, square, body) for side in (centred.top, centred.bottom))
            norm = c**2 + square * d**2
            found.append(_Fraction((b * c - a * d) / norm, (a * c + square * b * d) / norm, shift, square))
    return found


def _at_root(polynomial: RationalFunction, square: RationalFunction, body: Body) -> tuple[RationalFunction, ...]:
    """a and b, where the polynomial is a + bk if k² is −square."""
    coefficients = polynomial.coefficients(body.index)
    return tuple(sum((each * (-square) ** at for at, each in enumerate(coefficients[odd::2])), ZERO) for odd in (0, 1))
