"""The sign of a product from those of its factors, and of a difference of products from their logarithms."""

from pyverify.kernel.theorem import Theorem
from pyverify.language import Ne, exp, log
from pyverify.language.matching import head
from pyverify.language.terms import Number, Term, Variable
from pyverify.search.forms import times
from pyverify.search.order.goals import Positive, follows
from pyverify.search.order.monotone import rises
from pyverify.search.order.pieces import is_rational
from pyverify.search.order.samples import sign_of
from pyverify.search.rewriting import exposed


def by_factors(goal: Positive) -> Theorem | None:
    """None if the term has one factor."""
    constant, factors = goal.form.factors()
    if [power for _, power in factors] == [1]:
        return None
    terms = {goal.forms.term(factor): power for factor, power in factors}
    product = times(Number(constant), *(term**power for term, power in terms.items() if power > 0))
    product /= times(*(term**-power for term, power in terms.items() if power < 0))
    equation, scope = goal.scope.algebra(goal.term, product), goal.scope
    odd = [term for term, power in terms.items() if power % 2]
    if changing := [term for term in odd if sign_of(term, scope) is None]:
        return goal.in_cases(min(changing, key=lambda term: (not is_rational(term), len(exposed(term)))) > 0)
    nonzero = [term for term, power in terms.items() if goal.strictly or power < 0]
    facts = [goal.signed(term, strictly=term in nonzero) for term in odd]
    facts += [scope.prove(Ne(term, 0)) for term in nonzero if term not in odd]
    return goal.by(equation, follows(goal.of(product).formula, facts, scope, *terms))


def by_logarithms(goal: Positive) -> Theorem | None:
    """Where the term is a − b, for products a and b of powers and Gamma functions, compare log a with log b."""
    products = {atom: term for atom, term in goal.atoms(goal.form).items() if _is_product(term)}
    groups = goal.groups(goal.form, set(products))
    if len(groups) != 2 or all(map(_is_plain_exponential, products.values())):
        return None
    if not all(is_rational(term) for atom, term in goal.atoms(goal.form).items() if atom not in products):
        return None
    scope = goal.scope
    first, second = sorted(groups, key=lambda group: sign_of(goal.forms.term(group), scope) != 1)
    larger, smaller = goal.forms.term(first), goal.forms.term(-second)
    if not all(goal.of(side, strictly=True).is_likely for side in (larger, smaller)):
        return None
    scope = scope.using(scope.prove(larger > 0), scope.prove(smaller > 0))
    logs, t = (log(larger), log(smaller)), scope.fresh(Variable("t"), goal.term)
    gap = goal.within(scope).of(logs[0] - logs[1]).prove()
    ordered = follows(goal.formula.rebuild(*logs), [gap], scope, *logs)
    raised = rises(exp(t), t, scope.only().decide(goal.of(exp(t) * 1).formula), logs[1], logs[0], scope.using(ordered))
    difference = exp(logs[0]) - exp(logs[1])
    positive = follows(goal.of(difference).formula, [raised], scope, *difference.parts)
    return goal.by(scope.algebra(goal.term, difference), positive)


def _is_product(atom: Term) -> bool:
    return bool(atom.free) and head(atom) in ("pow", "exp", "gamma", "rf", "div")


def _is_plain_exponential(atom: Term) -> bool:
    """Such as exp(x) or 2^x, whose derivatives are no harder than itself."""
    return head(atom) == "exp" and isinstance(atom.parts[0], Variable)
