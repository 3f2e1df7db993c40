"""The argument of an exponential or a sine, as a sum of rational multiples of parts that are linearly independent."""

from collections.abc import Iterator
from fractions import Fraction

from flint import fmpq, fmpq_mat

from pyverify.algebra.rational import ZERO, RationalFunction, common_denominator
from pyverify.language.terms import to_fraction

Multiples = list[tuple[Fraction, RationalFunction]]


def summands(form: RationalFunction) -> Iterator[tuple[Fraction, RationalFunction]]:
    """Monomials, and monomials over the denominator, each with its coefficient."""
    whole = form.polynomial_part
    for part in (whole, form - whole):
        for coefficient, powers in part.monomials():
            yield coefficient, RationalFunction.monomial(powers) / part.bottom


class Basis:
    """Monomials are independent, but 1/w is 1/(v + w) + v/(w (v + w)). Such a quotient is written in earlier ones."""

    def __init__(self) -> None:
        self._quotients: list[RationalFunction] = []
        self._written: dict[RationalFunction, Multiples] = {}

    def split(self, form: RationalFunction) -> Iterator[tuple[Fraction, RationalFunction]]:
        for coefficient, part in summands(form):
            if part not in self._written:
                self._written[part] = [(Fraction(1), part)] if part.denominator.is_one() else self._write(part)
            yield from ((coefficient * weight, each) for weight, each in self._written[part])

    def _write(self, quotient: RationalFunction) -> Multiples:
        multiples = self._nearest(quotient)
        rest = quotient - sum((weight * each for weight, each in multiples), ZERO)
        if rest.denominator.is_one():
            return [*multiples, *summands(rest)]
        self._quotients.append(quotient)
        return [(Fraction(1), quotient)]

    def _nearest(self, quotient: RationalFunction) -> Multiples:
        """Multiples of earlier quotients that differ from this one by a polynomial, if there are any. A guess."""
        quotients = [*self._quotients, quotient]
        common = common_denominator(quotients)
        columns = []
        for each in quotients:
            top, _, bottom, _ = (each * common).beside(common)
            columns.append({frozenset(p.items()): c for c, p in RationalFunction(top % bottom).monomials()})
        rows = [[column.get(key, Fraction(0)) for column in columns] for key in set().union(*columns)]
        solved, _ = fmpq_mat([[fmpq(c.numerator, c.denominator) for c in row] for row in rows]).rref()
        weights = (to_fraction(row[-1]) for row in solved.tolist())
        return [(weight, each) for weight, each in zip(weights, self._quotients, strict=False) if weight]
