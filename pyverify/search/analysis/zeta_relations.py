"""The linear relations between values of Hurwitz's zeta function, or of the digamma function, which is its order 1."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import gcd, lcm
from typing import NamedTuple

from flint import fmpq_poly, fmpz

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms, equality, logic
from pyverify.kernel.equality import sides
from pyverify.kernel.identities import differentiated
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, Interval, Ne, cos, floor, pi, sin, zeta
from pyverify.language.terms import Binder, Number, Op, Term, Variable, to_fraction
from pyverify.search.analysis.steps import put
from pyverify.search.facts import instance
from pyverify.search.finite import written_out
from pyverify.search.forms import total
from pyverify.search.rewriting import binders, chain
from pyverify.search.scope import Scope, attempt

LARGEST_MULTIPLE, HIGHEST_ORDER = 24, 12  # in a multiplication formula, and in a reflection formula


class Value(NamedTuple):
    order: RationalFunction
    argument: RationalFunction


def values_in(form: RationalFunction, forms: NormalForm) -> dict[int, Value]:
    """The atoms of a form that are such values."""
    found = {}
    for atom in sorted(form.atoms):
        match forms.atoms[atom].term:
            case Op("hurwitz", (order, argument)):
                found[atom] = Value(forms.of(order), forms.of(argument))
            case Op("harmonic", (argument,)):
                found[atom] = Value(RationalFunction.of(1), forms.of(argument) + 1)
    return found


def relations(values: list[Value], forms: NormalForm, scope: Scope) -> Iterator[Theorem | None]:
    """Those that may bear on the values, the simplest first."""
    orders = list(dict.fromkeys(value.order for value in values))
    for order in orders:
        if 1 - order in orders or (order.constant is not None and order.constant % 2 == 0):
            yield attempt(instance, axioms.zeta_reflection, scope, s=forms.term(order))
    for order in orders:
        arguments = [value.argument for value in values if value.order == order]
        moving = [argument for argument in arguments if argument.constant is None]
        for large, small in permutations(moving, 2):
            times = ((large - large.offset) / (small - small.offset)).constant
            if times == -1:
                yield attempt(_reflection, order, forms.term(large), scope)
            elif times and times.denominator == 1 and 1 < times <= LARGEST_MULTIPLE:
                yield attempt(_multiplication, forms.term(order), forms.term(large), int(times), scope)
        fractions = [argument.constant for argument in arguments if argument.constant is not None]
        if (common := lcm(*(each.denominator for each in fractions))) <= LARGEST_MULTIPLE:
            yield from _at_fractions(order, common, forms, scope)


def _at_fractions(order: RationalFunction, common: int, forms: NormalForm, scope: Scope) -> Iterator[Theorem | None]:
    for prime in (int(prime) for prime, _ in fmpz(common).factor()):
        for top in range(common, 0, -prime):
            yield attempt(_multiplication, forms.term(order), Number(Fraction(top, common)), prime, scope)
    lowest = [top for top in range(1, (common + 1) // 2) if gcd(top, common) == 1]
    for top in range(1, (common + 1) // 2):
        yield attempt(_reflection, order, Number(Fraction(top, common)), scope)
    for top in lowest if order == 1 else ():
        yield attempt(_written_out, instance(axioms.gauss_digamma, scope, m=Number(top), n=Number(common)), scope)


def _written_out(theorem: Theorem, scope: Scope) -> Theorem:
    sums = binders(sides(theorem)[1])
    return put(theorem, (written_out(each, scope) for each in sums), scope)


def _multiplication(order: Term, argument: Term, times: int, scope: Scope) -> Theorem:
    if order is Number(1):
        return _written_out(instance(axioms.digamma_multiplication, scope, a=argument, n=Number(times)), scope)
    return _written_out(instance(axioms.hurwitz_multiplication, scope, s=order, a=argument, n=Number(times)), scope)


def _reflection(order: RationalFunction, argument: Term, scope: Scope) -> Theorem | None:
    if order == 1:
        return instance(axioms.digamma_reflection, scope, x=argument)
    if order.constant not in range(2, HIGHEST_ORDER + 1):
        return None
    x, y = Variable("x"), Variable("y")
    outer = scope.only(Ne(floor(x), x))
    identity = _reflected(int(order.offset), y, Interval(floor(x), floor(x) + 1), outer)
    return scope.check(logic.instantiate(outer.check(logic.specialise(identity, x)), {x: argument}))


def _reflected(order: int, y: Variable, interval: Term, scope: Scope) -> Theorem:
    """ζ(m, y) ± ζ(m, 1 − y) as a polynomial in cot πy, throughout an interval: differentiate that of order m − 1."""
    if (known := scope.search.memory.get(key := ("reflection", order))) is not None:
        return known
    inner = scope.assuming(y.in_(interval))
    inner = inner.using(inner.decide(Eq(floor(y), interval.parts[0])))
    if order == 1:
        found = instance(axioms.digamma_reflection, inner, x=y)
    else:
        slopes = differentiated(_reflected(order - 1, y, interval, scope))
        conditions = (each.body for each in slopes.given if isinstance(each, Binder))
        slopes = logic.cut(slopes, *(logic.generalise(inner.decide(each), y, interval) for each in conditions))
        slope = inner.check(logic.specialise(scope.check(slopes), y))
        scaled = Op("div", sides(slope)[0], Number(1 - order if order > 2 else 1))
        scaling = equality.congruence(scaled, [slope, None])
        left, right = zeta(order, y) + (-1) ** order * zeta(order, 1 - y), pi**order * _cotangents(order, pi * y)
        found = chain(inner.algebra(left, scaled), scaling, inner.algebra(sides(scaling)[1], right))
    scope.search.memory[key] = identity = scope.check(logic.generalise(found, y, interval))
    return identity


def _cotangents(order: int, angle: Term) -> Term:
    """The sum of 1/(angle + kπ)^order over all whole k."""
    polynomial = cot = fmpq_poly([0, 1])
    for power in range(1, order):
        polynomial = polynomial.derivative() * (1 + cot**2) / power
    coefficients = (to_fraction(each) for each in polynomial.coeffs())
    cotangent = cos(angle) / sin(angle)
    return total(each * cotangent**power if power else Number(each) for power, each in enumerate(coefficients) if each)
