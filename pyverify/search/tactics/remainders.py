"""Remainders of polynomials and powers in a whole number n, by induction.

To show that m divides f(n), write f(n) as c·f(n − 1) + g(n), where g has fewer terms. Any other statement about a
remainder is checked through one period, once m is shown to divide f(n) − f(n − period).
"""

from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import equality, logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Mod, floor
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, ZERO, Number, Op, Term, Variable
from pyverify.search.inducting import Earlier, by_induction
from pyverify.search.order.goals import follows
from pyverify.search.order.regions import Region
from pyverify.search.order.samples import points, sign_at
from pyverify.search.rewriting import chain, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import ARITHMETIC
from pyverify.search.tactic import Equation, Inequality

LONGEST_PERIOD = 20  # each value in it is a search of its own


def by_remainders(formula: Op, scope: Scope) -> Theorem | None:
    remainders = [part for part in exposed(formula) if isinstance(part, Op) and part.name == "mod" and part.free]
    match remainders:
        case [Op("mod", (number, Number(value) as modulus)) as remainder] if value > 0 and _is_exponential(number):
            pass
        case _:
            return None
    if not scope.is_defined(formula) or formula.free != number.free:
        return None
    n = min(number.free, key=lambda variable: variable.name)
    for one, other in formula.parts, formula.parts[::-1]:
        is_value = formula.name == "eq" and one is remainder and isinstance(other, Number)
        if is_value and (divides := attempt(_divides, modulus, number - other, scope)):
            whole = (multiple := _as_multiple(divides, scope)).formula.parts[1]
            split = follows(Eq(number, whole + other), [multiple], scope, number, whole)
            return follows(formula, [_remainder(split, modulus, other, scope)], scope, remainder)
    low = Region.of(n, scope).low
    if low is None or low.sort is not Sort.INTEGER:
        return None
    periods = (
        p for p in range(1, LONGEST_PERIOD + 1) if _seems_divisible(modulus, _moved(number, n, p) - number, scope)
    )
    if (period := next(periods, None)) is None:
        return None

    def step(earlier: Earlier, case: Scope) -> Theorem:
        before = _moved(number, n, -period)
        multiple = _as_multiple(_divides(modulus, number - before, case), case)
        quotient, floors = multiple.formula.parts[1].parts[1], [floor(each / modulus) for each in (number, before)]
        bounds = [follows(floors[0] <= floors[1] + quotient, [multiple], case, number, before, quotient)]
        bounds += [follows(floors[0] >= floors[1] + quotient, [multiple], case, number, before, quotient)]
        return follows(formula, [earlier(period), multiple, *bounds], case, number, before, quotient)

    return by_induction(formula, n, n - low, period, step, scope)


def _is_exponential(number: Term) -> bool:
    """Whether a term is made of numbers and whole variables by arithmetic and powers."""
    return all(
        part.name in ARITHMETIC if isinstance(part, Op) else isinstance(part, Number | Variable)
        for part in number.walk()
    ) and all(variable.sort is Sort.INTEGER for variable in number.free)


def _moved(term: Term, n: Variable, by: int) -> Term:
    return substitute(term, {n: n + by if by > 0 else n - -by})


def _seems_divisible(modulus: Term, number: Term, scope: Scope) -> bool:
    """At the points where the number is short enough to tell."""
    found = {sign_at(Mod(number + modulus / 2, modulus) - modulus / 2, point) for point in points(scope, number)}
    return found - {None} == {0}


def _divides(modulus: Term, number: Term, scope: Scope) -> Theorem:
    tidy = scope.normal(number)
    formula = Eq(Mod(tidy, modulus), 0)
    if not _seems_divisible(modulus, tidy, scope):
        raise Refused("there is a remainder")
    if not tidy.free:
        proved = scope.decide(formula)
    else:
        n = min(tidy.free, key=lambda variable: variable.name)
        proved = _on(n, modulus, tidy, scope)
    return follows(Eq(Mod(number, modulus), 0), [scope.algebra(number, tidy), proved], scope, number, tidy)


def _on(n: Variable, modulus: Term, number: Term, scope: Scope) -> Theorem:
    """By induction from the least value of n; if it has none, from 0 in both directions."""
    formula, low = Eq(Mod(number, modulus), 0), Region.of(n, scope).low
    if low is None:
        return scope.by_cases(n >= 0, partial(_on, n, modulus, number), partial(_mirrored, n, modulus, number))
    before, weight = _moved(number, n, -1), _growth(number, n, scope)

    def step(earlier: Earlier, case: Scope) -> Theorem:
        both = [_as_multiple(each, case) for each in (earlier(1), _divides(modulus, number - weight * before, case))]
        quotients = [each.formula.parts[1].parts[1] for each in both]
        quotient = weight * quotients[0] + quotients[1]
        multiple = follows(Eq(number, modulus * quotient), both, case, number, before, *quotients)
        return _remainder(multiple, modulus, ZERO, case)

    return by_induction(formula, n, n - low, 1, step, scope)


def _as_multiple(divides: Theorem, scope: Scope) -> Theorem:
    """That a number is the modulus times a whole quotient, which z3 finds easier than a remainder."""
    number, modulus = divides.formula.parts[0].parts
    return follows(Eq(number, modulus * floor(number / modulus)), [divides], scope, number)


def _remainder(equation: Theorem, modulus: Term, value: Term, scope: Scope) -> Theorem:
    """A number's remainder, from an equation that writes it as a multiple of the modulus and a constant."""
    number, written = sides(equation)
    rewritten = equality.congruence(Op("mod", number, modulus), [equation, None])
    return chain(rewritten, scope.algebra(Mod(written, modulus), value))


def _mirrored(n: Variable, modulus: Term, number: Term, scope: Scope) -> Theorem:
    opposite = substitute(number, {n: -n})
    proved = scope.check(logic.instantiate(_divides(modulus, opposite, scope.only(n >= 0)), {n: -n}))
    twice = substitute(opposite, {n: -n})
    return follows(Eq(Mod(number, modulus), 0), [scope.algebra(number, twice), proved], scope, number, twice)


def _growth(number: Term, n: Variable, scope: Scope) -> Term:
    """The factor by which the powers in one term grow with each step of n."""
    forms = NormalForm(scope.holds)
    _, powers = next(forms.of(number).monomials())
    growing = {atom: power for atom, power in powers.items() if forms.atoms[atom].term is not n}
    term = forms.term(RationalFunction.monomial(growing)) if growing else ONE
    if (factor := forms.of(_moved(term, n, 1) / term).constant) is None or factor.denominator > 1:
        raise Refused("a power does not grow by a whole factor")
    return Number(factor)


TAKES = [Equation(lambda left, right, scope: by_remainders(Op("eq", left, right), scope)), Inequality(by_remainders)]
