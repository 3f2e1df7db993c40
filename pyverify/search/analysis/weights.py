"""Antiderivatives in special functions, which the logarithmic derivative of an integrand shows."""

from pyverify.algebra import rational
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel.theorem import Refused
from pyverify.language import betainc, erf, exp, pi, sqrt, uppergamma
from pyverify.language.terms import Term
from pyverify.search.bodies import Body, Piece
from pyverify.search.forms import times


def gaussian(piece: Piece, body: Body) -> list[Piece] | None:
    """For a polynomial times exp(−k (x − m)²/2): a polynomial multiple of that, and an error function."""
    weight, term = times(*piece.varying), body.forms.term
    slope = body.log_slope(weight)
    if body.index in piece.rational.bottom.atoms or (root := body.root(slope)) is None:
        return None
    if not body.shows("gt", k := -body.slope(slope)):
        return None
    rest, found = piece.rational, rational.ZERO
    while not rest.is_zero and (degree := body.degree(rest)) > 0:
        trial = -body.leading(rest) / k * body.x ** (degree - 1)
        rest, found = rest - body.slope(trial) - trial * slope, found + trial
    constant, gap, rate = times(piece.constant, body.at(weight, term(root))), term(body.x - root), term(k / 2)
    bell = Piece(found, constant, (exp(-rate * gap**2),))
    step = Piece(rest / 2, constant * sqrt(pi / rate), (erf(sqrt(rate) * gap),))
    return [part for part in (bell, step) if not part.rational.is_zero]


def incomplete(piece: Piece, start: Term, body: Body) -> Term:
    """For a polynomial times x^p exp(−r x), or times x^p (1 − x)^q, where the latter is taken from `start`."""
    x, term = body.variable, body.forms.term
    weight = times(*piece.varying) / term(piece.rational.bottom)
    if not body.is_rational(slope := body.log_slope(weight)):
        raise Refused("not of Euler's type")
    p = (slope * body.x).at(body.index, 0)
    rate = p / body.x - slope
    q = rate * (1 - body.x)
    is_gamma = body.is_constant(rate) and not rate.is_zero
    scale = body.of(weight / (x ** term(p) * (exp(-term(rate) * x) if is_gamma else (1 - x) ** term(q))))
    if not body.is_constant(scale) or not (is_gamma or body.is_constant(q)):
        raise Refused("not of Euler's type")

    def primitive(a: RationalFunction) -> Term:
        if is_gamma:
            return -uppergamma(term(a), term(rate * body.x)) / term(rate) ** term(a)
        if q.is_zero and body.shows("gt", a):
            return x ** term(a) / term(a)
        return betainc(term(a), term(q + 1), 0 if not start.free and body.shows("gt", a) else start, x)

    coefficients = enumerate(piece.rational.coefficients(body.index), 1)
    parts = [term(c * scale) * primitive(p + power) for power, c in coefficients if not c.is_zero]
    return piece.constant * sum(parts[1:], parts[0])
