"""Witnesses at which one real variable is irrational: a root of a polynomial, or a constant such as pi/2.

No enclosure shows that a number is exactly 0. So the terms are first rewritten by exact algebra, which does.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import sympy
from flint import arb, ctx, fmpq_poly

from pyverify.evaluate import ClosedForm, OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import EFFORTS, enclose
from pyverify.evaluate.balls.arithmetic import Balls
from pyverify.evaluate.critical import Special, landmarks
from pyverify.evaluate.polynomials import as_ratio, real_roots
from pyverify.evaluate.walk import Evaluator
from pyverify.evidence import Witness, Written
from pyverify.language import pi
from pyverify.language.claims import Claim
from pyverify.language.linear import linear_parts
from pyverify.language.sorts import NUMBERS, RELATIONS, Sort
from pyverify.language.terms import ONE, ZERO, Binder, Number, Op, Term, Variable, has_call, to_fraction
from pyverify.points.compare import SHOWN_DIGITS, Point, failure_at, has_infinite_part, named
from pyverify.points.cuts import levels, rational_value
from pyverify.points.fillings import filled, tidied

_MOST_POLYNOMIALS = _MOST_CONSTANTS = 8
_ANGLES = (pi / 2, pi, pi / 4)  # where a wave, or a difference of two, is apt to vanish


def irrational_witnesses(claim: Claim, base: Point) -> Iterator[Witness]:
    """Witnesses that differ from the base in one real variable."""
    for x in (variable for variable in claim.variables if variable.sort is Sort.REAL):
        rest = {variable: value for variable, value in base.items() if variable is not x}
        fixed = {variable: Number(value) for variable, value in rest.items() if variable.sort in NUMBERS}
        line = filled(claim, fixed)
        marks = [mark for term in (line.formula, *line.given) for mark in landmarks(term) if mark[0].free == {x}]
        polynomials = {str(each): each for term, special in marks for each in _minimal_polynomials(term, special, x)}
        constants = dict.fromkeys(chain.from_iterable(_constants(term, x) for term, _ in marks))
        attempts = [
            partial(_at_root, line, rest, x, polynomial, index)
            for polynomial in islice(polynomials.values(), _MOST_POLYNOMIALS)
            for index in reversed(range(len(real_roots(polynomial))))
        ] + [partial(_at_constant, line, rest, x, constant) for constant in islice(constants, _MOST_CONSTANTS)]
        for attempt in attempts:
            with suppress(OutOfReach):
                if witness := attempt():
                    values = {**named(rest), **witness.point}
                    yield replace(witness, point={each.name: values[each.name] for each in claim.variables})


_constant_value = partial(rational_value, point={})


def _minimal_polynomials(term: Term, special: Special, x: Variable) -> Iterator[fmpq_poly]:
    if ratio := as_ratio(term, x, _constant_value):
        for level in levels(special):
            yield from (factor for factor, _ in ratio.equation(level).factor()[1] if factor.degree() > 1)


def _constants(term: Term, x: Variable) -> Iterator[Term]:
    """The root of a term that is linear in x and has irrational constants; for a term with no such form, angles."""
    form = linear_parts(term)
    if (slope := form.pop(x, 0)) and form.keys() - {ONE} and not any(atom.free for atom in form):
        yield tidied(sum((Number(-share / slope) * atom for atom, share in form.items()), start=ZERO))
    elif not as_ratio(term, x, _constant_value) and not term.height:
        yield from _ANGLES


def _at_constant(claim: Claim, rest: Point, x: Variable, constant: Term) -> Witness | None:
    with suppress(Undefined):
        if isinstance(exact_value(constant), ClosedForm) and (
            witness := failure_at(filled(claim, {x: constant}), rest)
        ):
            return replace(witness, point={x.name: Written(str(constant), float(enclose(constant, {})))})
    return None


def _at_root(claim: Claim, rest: Point, x: Variable, polynomial: fmpq_poly, index: int) -> Witness | None:
    """The test at one real root of an irreducible polynomial, the roots being counted from the left."""
    effort = EFFORTS[0 if has_infinite_part(claim.formula) else 1]
    with ctx.workprec(effort.bits):
        evaluator, root = Evaluator(Balls(effort)), real_roots(polynomial)[index]

        def value(term: Term) -> Any:
            return evaluator.value(_reduced(term, x, polynomial), {**evaluator.scope(rest), x: root})

        def shown(side: Term) -> str | None:
            with suppress(Undefined, OutOfReach):
                return found.str(SHOWN_DIGITS) if isinstance(found := value(side), arb) else str(found)
            return None

        try:
            if not all(map(value, claim.given)):
                return None
        except Undefined:
            return None
        try:
            if value(claim.formula):
                return None
            cause = ""
        except Undefined as error:
            cause = str(error) or "it has no value"
        lhs, rhs = map(shown, claim.sides) if claim.sides else (None, None)
    return Witness({x.name: Written(_radicals(polynomial, index), float(root))}, lhs, rhs, cause)


def _reduced(term: Term, x: Variable, polynomial: fmpq_poly) -> Term:
    """A term with the same value at each root: a rational function that is rational there becomes that number.

    The innermost go first, so a divisor that vanishes is 0 before anything around it can cancel.
    """
    if x not in term.free or (isinstance(term, Binder) and term.variable is x):
        return term
    term = term.rebuild(*(_reduced(part, x, polynomial) for part in term.parts))
    match term:
        case Op(relation, (left, right)) if relation in RELATIONS and left.sort in NUMBERS:
            gap = _reduced(left - right, x, polynomial)
            return term.rebuild(gap, ZERO) if isinstance(gap, Number) else term
    is_plain_number = term.sort in NUMBERS and not has_call(term)
    if is_plain_number and (ratio := as_ratio(term, x, _constant_value)):
        top, bottom = ratio.top % polynomial, ratio.bottom % polynomial
        if bottom and top == bottom * (value := top.leading_coefficient() / bottom.leading_coefficient()):
            return Number(to_fraction(value))
    return term


def _radicals(polynomial: fmpq_poly, index: int) -> str:
    """A root in sympy's syntax: by radicals if the polynomial is a quadratic or a pure power, or is made of them."""
    whole = sympy.Poly([int(each) for each in reversed(polynomial.numer().coeffs())], sympy.Symbol("x"))
    root = sympy.CRootOf(whole, index)
    plain = [
        each for each in sympy.roots(whole, cubics=False, quartics=False) if not each.has(sympy.I) and each.is_real
    ]
    return str(sorted(plain, key=float)[index] if len(plain) == len(real_roots(polynomial)) else root)
