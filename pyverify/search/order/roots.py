"""An inequality with roots, as one between polynomials: each root is a variable that meets its equation."""

from pyverify.algebra.ring import Ring
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.terms import Op, Term
from pyverify.search.order.goals import Positive, follows
from pyverify.search.order.pieces import is_rational
from pyverify.search.order.samples import conditions
from pyverify.search.rewriting import exposed

MOST_UNKNOWNS = 7  # variables and roots; beyond this z3 may stall, whatever its limit


def by_polynomials(goal: Positive) -> Theorem | None:
    scope = goal.scope
    roots = {part: equation for part in exposed(goal.term) if (equation := _equation(part)) is not None}
    if not roots or len(roots) + len(goal.term.free) > MOST_UNKNOWNS:
        return None
    if not is_rational(goal.term, *roots):
        return None
    facts = [scope.decide(fact) for root, equation in roots.items() for fact in (root >= 0, equation)]
    stated = [scope.decide(each) for each in conditions(scope) if is_rational(each, *roots)]
    return follows(goal.formula, [*stated, *facts], scope, *roots)


def has_roots_below(term: Term) -> bool:
    """Whether a term is algebraic, with several roots of which one divides."""
    roots = [part for part in exposed(term) if part.free and _equation(part) is not None]
    divisors = exposed(*(part.parts[1] for part in exposed(term) if isinstance(part, Op) and part.name == "div"))
    return len(roots) > 1 and is_rational(term, *roots) and not set(roots).isdisjoint(divisors)


def _equation(term: Term) -> Term | None:
    match term:
        case Op("sqrt", (base,)):
            return Eq(term * term, base)
        case Op("pow", (base, power)) if (value := Ring().of(power).constant) and value > 0 and value.denominator > 1:
            return Eq(term**value.denominator, base**value.numerator)
    return None
