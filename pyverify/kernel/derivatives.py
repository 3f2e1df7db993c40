"""Derivatives, by the chain rule, from the `partials` of arithmetic and of each function's record.

If a term and the derivative written here both have a value throughout an open interval, the term is continuously
differentiable there, with that derivative. So nothing is simplified: a divisor or a logarithm carries a condition.
"""

from functools import lru_cache, reduce
from itertools import zip_longest
from operator import add

from pyverify.conditions.domains import is_finite
from pyverify.kernel.theorem import Refused
from pyverify.language import log
from pyverify.language.records import Formula, function_of, simpler_of
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, ZERO, Binder, Number, Op, Term, Variable


def _lowered(power: Term) -> Term:
    """One less. The derivative of u⁰ is written as 0·u⁰, which has a value at 0."""
    return power - 1 if not isinstance(power, Number) else ZERO if power is ZERO else Number(power.value - 1)


# The partial derivatives of each operation, in the order of its arguments.
_ARITHMETIC: dict[str, tuple[Formula, ...]] = {
    "neg": (lambda u: -ONE,),
    "add": (lambda u, v: ONE, lambda u, v: ONE),
    "sub": (lambda u, v: ONE, lambda u, v: -ONE),
    "mul": (lambda u, v: v, lambda u, v: u),
    "div": (lambda u, v: ONE / v, lambda u, v: -u / v**2),
    "pow": (lambda u, v: v * u ** _lowered(v), lambda u, v: u**v * log(u)),
    "abs": (lambda u: u / abs(u),),
}


def partials_of(term: Term) -> tuple[Formula | None, ...]:
    """The partial derivatives of a term's outermost operation, as far as they are known."""
    if function := function_of(term):
        return function.partials
    return _ARITHMETIC.get(term.name, ()) if isinstance(term, Op) else ()


@lru_cache(maxsize=1 << 12)
def derivative(term: Term, x: Variable) -> Term:
    if x not in term.free:
        return ZERO
    if term is x:
        return ONE
    if isinstance(term, Binder):
        return _of_binder(term, x)
    if not (partials := partials_of(term)) and (simpler := simpler_of(term)):
        return derivative(simpler, x)
    varying = [(partial, part) for partial, part in zip_longest(partials, term.parts) if x in part.free]
    if not varying or not all(partial for partial, _ in varying):
        raise Refused("that derivative is not known")
    return reduce(add, [partial(*term.parts) * derivative(part, x) for partial, part in varying if partial])


def _of_binder(binder: Binder, x: Variable) -> Term:
    match binder:
        case Binder("sum" | "product" as kind, index, domain, body) if is_finite(domain) and x not in domain.free:
            if kind == "sum":
                return Binder("sum", index, domain, derivative(body, x))
            return binder * Binder("sum", index, domain, derivative(body, x) / body)
        case Binder("integral", t, Op("interval", (low, high)), body) if x not in body.free - {t}:
            return _at_end(binder, high, x) - _at_end(binder, low, x)
    raise Refused("that derivative is not known")


def _at_end(integral: Binder, end: Term, x: Variable) -> Term:
    """The zero carries the condition that the integrand is continuous where the end moves."""
    if x not in end.free:
        return ZERO
    return (body_at(integral, end) + 0 * derivative(body_at(integral, end), x)) * derivative(end, x)
