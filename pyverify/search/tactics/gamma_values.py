"""Γ at rational numbers, such as Γ(1/6) = √3 Γ(1/3)² / (∛2 √π).

The normal form reflects them. Each case of Gauss's multiplication formula is a quotient that equals 1, and a linear
relation among their logarithms. Row reduction finds the powers of these quotients that cancel the dependent values.
"""

from fractions import Fraction
from math import lcm

from flint import fmpq_mat, fmpz

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import axioms
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number, Term, to_fraction
from pyverify.search.facts import instance
from pyverify.search.finite import written_out
from pyverify.search.forms import times
from pyverify.search.rewriting import binders, chain, exposed, in_turn, last, outermost
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation

LARGEST_DENOMINATOR = 60

Case = tuple[Fraction, int]  # x and m in Gauss's formula


def by_multiplication(left: Term, right: Term, scope: Scope) -> Theorem | None:
    named = (part for part in exposed(left, right) if head(part) in ("gamma", "factorial", "beta"))
    constants = (part for part in named if not part.free)
    if all(argument.sort is Sort.INTEGER for part in constants for argument in part.parts) or binders(left, right):
        return None
    forms = NormalForm(scope.holds)
    gap = forms.of(left - right)
    atoms = (forms.atoms[atom].term for atom in sorted(gap.atoms))
    values = {atom: value for atom in atoms if head(atom) == "gamma" and (value := forms.of(atom.parts[0]).constant)}
    level = lcm(*(value.denominator for value in values.values()))
    if len(values) < 2 or level > LARGEST_DENOMINATOR:
        return None
    found = zip(values, _cancelling(list(values.values()), level), strict=True)
    equations = {atom: _times_ones(atom, weights, scope) for atom, weights in found if weights}
    written = forms.term(gap)
    if not (rewritten := outermost(lambda part, _: equations.get(part))(written, scope)):
        return None
    vanishes = chain(scope.algebra(left - right, written), rewritten, scope.algebra(sides(rewritten)[1], 0))
    return scope.using(vanishes).decide(Eq(left, right))


def _cancelling(values: list[Fraction], level: int) -> list[dict[Case, Fraction]]:
    """For each value, the combination of relations that gives it in earlier values, if there is one."""
    cases = [(Fraction(k, level), int(p)) for p, _ in fmpz(level).factor() for k in range(1, level // int(p))]
    relations = [_logarithm([*((x + Fraction(k, m), 1) for k in range(m)), (m * x, -1)], level) for x, m in cases]
    columns = [*relations, *(_logarithm([(value, 1)], level) for value in values)]
    solved, rank = fmpq_mat(columns).transpose().rref()
    rows = [[to_fraction(entry) for entry in row] for row in solved.tolist()[:rank]]
    pivots = [next(place for place, entry in enumerate(row) if entry) for row in rows]
    return [
        {cases[pivot]: row[place] for pivot, row in zip(pivots, rows, strict=True) if pivot < len(cases) and row[place]}
        for place in range(len(cases), len(columns))
    ]


def _logarithm(powers: list[tuple[Fraction, int]], level: int) -> list[int]:
    """A product of Gamma functions, as the power of each Γ(k/level). Γ(1 − x) counts as 1/Γ(x)."""
    vector = [0] * level
    for value, power in powers:
        vector[int(value * level) % level] += power
        vector[-int(value * level) % level] -= power
    return vector


def _times_ones(atom: Term, weights: dict[Case, Fraction], scope: Scope) -> Theorem:
    """That a value is itself times powers of the quotients in these cases."""
    equations = []
    for x, m in weights:
        known = instance(axioms.gauss_multiplication, scope, x=Number(x), m=Number(m))
        equations.append(chain(symmetric(known), written_out(last(symmetric(known)), scope)))
    quotients = (value / product for value, product in map(sides, equations))
    product = times(atom, *(quotient**weight for quotient, weight in zip(quotients, weights.values(), strict=True)))
    trivial = in_turn(product, equations, scope)
    return symmetric(chain(trivial, scope.algebra(sides(trivial)[1], atom)))


TAKES = [Equation(by_multiplication)]
