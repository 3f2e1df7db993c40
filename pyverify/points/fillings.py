"""Functions to put in for a claim's function variables."""

from collections.abc import Mapping
from functools import reduce

from pyverify.kernel import axioms
from pyverify.language import Lambda, Sum, integers, length
from pyverify.language.claims import Claim
from pyverify.language.sorts import TUPLES
from pyverify.language.substitution import by_name, fresh
from pyverify.language.terms import ZERO, Op, Term, TermLike, Variable


def examples_for(claim: Claim) -> list[Mapping[str, TermLike]]:
    return [example for axiom in axioms.LISTED if axiom.claim == claim for example in axiom.examples]


def fillings(claim: Claim) -> list[Mapping[Variable, Term]]:
    """Functions for the function variables: an axiom's own examples, or else polynomials with free coefficients."""
    if examples := examples_for(claim):
        return [by_name(claim.variables, example) for example in examples]
    terms = (*claim.given, claim.formula)
    calls = [part.parts for term in terms for part in term.walk() if isinstance(part, Op) and part.name == "apply"]
    return [{f: _polynomial(f, arguments, claim) for f, *arguments in calls if isinstance(f, Variable)}]


def _polynomial(function: Variable, arguments: list[Term], claim: Claim) -> Lambda:
    """A quadratic in a weighted sum of the arguments. Its coefficients are variables, named f_0, f_1 and f_2."""
    parameters = tuple(Variable(f"x_{place}", argument.sort) for place, argument in enumerate(arguments, 1))
    (index,) = integers("i")
    numbers = [Sum(index * x[index], (index, 1, length(x))) if x.sort in TUPLES else x for x in parameters]
    x = reduce(lambda total, number: total * 2 + number, numbers) if numbers else ZERO
    a, b, c = (fresh(Variable(f"{function.name}_{power}"), [*claim.variables, *parameters]) for power in range(3))
    return Lambda(parameters, a + b * x + c * x**2)
