"""A comparison of elementary functions, once it and the hypotheses are written in the same few sines and cosines."""

from collections.abc import Iterable

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.algebra.ring import Kind
from pyverify.conditions.encoding import expanded
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, cos, pi, sin
from pyverify.language.matching import head
from pyverify.language.records import simpler_of
from pyverify.language.sorts import NUMBERS, RELATIONS, Sort
from pyverify.language.substitution import alike, conjuncts
from pyverify.language.terms import ONE, Op, Term
from pyverify.search.cases import hypotheses
from pyverify.search.forms import linear_root
from pyverify.search.needs import is_elementary
from pyverify.search.rewriting import binders, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation, Inequality

HIGHEST_DEGREE, MOST_TERMS = 6, 12  # of a polynomial that z3 is told of: on larger ones it can stall

_ANGLES = frozenset({"sin", "cos", "tan"})


def by_opening(formula: Op, scope: Scope) -> Theorem | None:
    if not is_elementary(formula) or not scope.is_defined(formula):
        return None
    compared = (part for part in exposed(formula, *scope.stated) if head(part) in RELATIONS)
    sides = [side for part in compared for side in part.parts if side.sort in NUMBERS and is_elementary(side)]
    sides = [side for side in dict.fromkeys(sides) if scope.is_defined(side) and not side.free.isdisjoint(formula.free)]
    forms = NormalForm(scope.holds)
    found = zip(sides, forms.opened(*sides), strict=True)
    opened = {side: forms.term(form) for side, form in found if _suits_z3(form, forms)}
    equations = [attempt(scope.algebra, old, new) for old, new in opened.items() if old is not new]
    circles = [scope.algebra(sin(angle) ** 2 + cos(angle) ** 2, ONE) for angle in _angles(opened.values())]
    if any(head(part) == "floor" for part in exposed(*scope.given)):  # z3 knows the zeros of sin(πy) in this form only
        waves = (part for part in exposed(*opened.values()) if head(part) in ("sin", "cos"))
        equations += [attempt(scope.algebra, wave, wave.rebuild(pi * (wave.parts[0] / pi))) for wave in waves]
    cleared = [
        attempt(_cleared, part, scope) for part in exposed(*map(expanded, sides)) if head(part) in ("div", "tan")
    ]
    return scope.using(*filter(None, (*equations, *cleared)), *circles).decide(formula)


def by_hypotheses(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """An equation that rests on others: on x + y + z = π, or on sin x − cos x = 1/2."""
    if _ANGLES.isdisjoint(map(head, exposed(left, right))) or binders(left, right):
        return None
    ring, free = scope.search.ring, left.free | right.free
    for equation in (each for each in hypotheses(scope) if head(each) == "eq" and each.parts[0].sort in NUMBERS):
        gap = ring.of(equation.parts[0] - equation.parts[1])
        for atom in sorted(gap.atoms):
            unknown, root = ring.atoms[atom].term, linear_root(gap, atom)
            if unknown not in free or root is None or unknown in (value := ring.term(root)).free:
                continue
            if value.sort.fits(unknown.sort) and (solved := attempt(scope.decide, Eq(unknown, value))):
                return scope.using(solved).same(left, right)
    equations = (part for given in scope.given for part in conjuncts(given) if head(part) == "eq")
    if any(is_elementary(part) and not alike(*part.parts) for part in equations):
        return by_opening(Op("eq", left, right), scope)
    return None


def _suits_z3(form: RationalFunction, forms: NormalForm) -> bool:
    """Whether a form is small, with no root inside another."""
    roots = (forms.atoms[atom].term for atom in form.atoms if forms.atoms[atom].kind is Kind.ROOT)
    is_nested = any(_is_root(part) for root in filter(_is_root, roots) for part in root.parts[0].walk())
    parts = form.numerator, form.denominator
    return not is_nested and all(part.total_degree() <= HIGHEST_DEGREE and len(part) <= MOST_TERMS for part in parts)


def _is_root(term: Term) -> bool:
    return head(term) == "pow" and term.parts[1].sort is Sort.REAL


def _cleared(quotient: Term, scope: Scope) -> Theorem | None:
    """A quotient times its divisor. z3 does not know that the divisor of a quotient with a value is not 0."""
    top, bottom = (simpler_of(quotient) or quotient).parts
    return scope.algebra(quotient * bottom, top) if is_elementary(bottom) else None


def _angles(terms: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(part.parts[0] for part in exposed(*map(expanded, terms)) if head(part) in _ANGLES))


TAKES = [Inequality(by_opening), Equation(by_hypotheses)]
