"""Floors, remainders and sin(πn/3), by writing a whole number as q·m + r for each remainder r in turn."""

from functools import partial
from math import lcm

from pyverify.kernel import logic
from pyverify.kernel.equality import congruence
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Ne, floor, pi
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.terms import Op, Term, Variable
from pyverify.language.vocabulary import is_whole
from pyverify.search.cases import hypotheses
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import after, exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation

LARGEST_MODULUS = 6  # each remainder is a search of its own; halves and thirds together need six

_ROUNDINGS = ("floor", "ceiling", "mod")


def by_residues(left: Term, right: Term, scope: Scope) -> Theorem | None:
    free, ring = left.free | right.free, scope.search.ring
    # A power of a negative number has a value if its exponent is whole, as n(n + 1)/2 is for each remainder.
    powers = [part for part in exposed(left, right) if head(part) == "pow" and part.parts[1].sort is Sort.REAL]
    powers = [part for part in powers if part.parts[1].free and _rests_on_being_whole(part, scope)]
    for power in powers:
        if (exponent := scope.tidy(power.parts[1])).sort is Sort.INTEGER:
            assert isinstance(power, Op)
            return after(congruence(power, [None, scope.algebra(power.parts[1], exponent)]), left, right, scope)
    if not powers and not is_finite_identity(left, right, scope):
        return None
    stated = [part for side in (left, right) for part in side.walk() if head(part) in _ROUNDINGS and part.free <= free]
    for part in stated:
        value = scope.normal(part) if scope.is_defined(part) else part
        if not any(head(inner) in _ROUNDINGS for inner in value.walk()):
            return after(scope.algebra(part, value), left, right, scope)
    assumed = [part for given in hypotheses(scope) for part in given.walk() if head(part) in _ROUNDINGS]
    rounded = [part.parts[0] / part.parts[1] if head(part) == "mod" else part.parts[0] for part in (*stated, *assumed)]
    angles = [part.parts[0] for part in exposed(left, right) if head(part) in ("sin", "cos", "tan")]
    rounded += [power.parts[1] for power in powers]
    for quotient in map(ring.of, (*rounded, *(angle / pi for angle in angles if pi in angle.walk()))):
        for atom in sorted(quotient.atoms):
            n = ring.atoms[atom].term
            modulus = lcm(*(weight.denominator for weight, powers in quotient.monomials() if atom in powers))
            if isinstance(n, Variable) and n.sort is Sort.INTEGER and n in free and 1 < modulus <= LARGEST_MODULUS:
                return _from_remainder(0, n, modulus, left, right, scope)
    raise Refused("nothing is rounded")


def _rests_on_being_whole(power: Term, scope: Scope) -> bool:
    base, exponent = power.parts
    return not scope.is_defined(power) or (not scope.holds(base > 0) and scope.holds(is_whole(exponent)))


def _from_remainder(remainder: int, n: Variable, modulus: int, left: Term, right: Term, scope: Scope) -> Theorem:
    m, quotient = scope.fresh(Variable("m", Sort.INTEGER), left, right), floor(n / modulus)
    proved = logic.instantiate(scope.assuming(Eq(n, modulus * m + remainder)).same(left, right), {m: quotient})
    if remainder == modulus - 1:
        return scope.check(proved)
    others = partial(_from_remainder, remainder + 1, n, modulus, left, right)
    return scope.by_cases(Ne(n, modulus * quotient + remainder), others, lambda case: case.check(proved))


TAKES = [Equation(by_residues)]
