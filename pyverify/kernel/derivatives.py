"""Derivatives, by the chain rule, from the `partials` of arithmetic and of each function's record.

If a term and the derivative written here both have a value throughout an open interval, the term is continuously
differentiable there, with that derivative. So nothing is simplified: a divisor or a logarithm carries a condition.
"""

from functools import reduce
from itertools import zip_longest
from operator import add

from pyverify.kernel.theorem import Refused
from pyverify.language import log
from pyverify.language.records import Formula, function_of, simpler_of
from pyverify.language.terms import ONE, ZERO, Op, Term, Variable

# The partial derivatives of each operation, in the order of its arguments.
_ARITHMETIC: dict[str, tuple[Formula, ...]] = {
    "neg": (lambda u: -ONE,),
    "add": (lambda u, v: ONE, lambda u, v: ONE),
    "sub": (lambda u, v: ONE, lambda u, v: -ONE),
    "mul": (lambda u, v: v, lambda u, v: u),
    "div": (lambda u, v: ONE / v, lambda u, v: -u / v**2),
    "pow": (lambda u, v: v * u ** (v - 1), lambda u, v: u**v * log(u)),
    "abs": (lambda u: u / abs(u),),
}


def partials_of(term: Term) -> tuple[Formula | None, ...]:
    """The partial derivatives of a term's outermost operation, as far as they are known."""
    if function := function_of(term):
        return function.partials
    return _ARITHMETIC.get(term.name, ()) if isinstance(term, Op) else ()


def derivative(term: Term, x: Variable) -> Term:
    if x not in term.free:
        return ZERO
    if term is x:
        return ONE
    if not (partials := partials_of(term)) and (simpler := simpler_of(term)):
        return derivative(simpler, x)
    varying = [(partial, part) for partial, part in zip_longest(partials, term.parts) if x in part.free]
    if not varying or not all(partial for partial, _ in varying):
        raise Refused("that derivative is not known")
    return reduce(add, [partial(*term.parts) * derivative(part, x) for partial, part in varying if partial])
