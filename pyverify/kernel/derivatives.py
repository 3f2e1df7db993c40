"""The table of derivatives.

If a term and the derivative written here both have a value throughout an open interval, the term is continuously
differentiable there, with that derivative. So nothing is simplified: a divisor or a logarithm carries a condition.
"""

from collections.abc import Callable
from functools import reduce
from operator import add

from pyverify.kernel.theorem import Refused
from pyverify.language import cos, cosh, digamma, exp, gamma, log, pi, rf, sin, sinh, sqrt
from pyverify.language.terms import ONE, ZERO, Op, Term, Variable

# The partial derivatives of each operation, in the order of its arguments.
PARTIALS: dict[str, tuple[Callable[..., Term], ...]] = {
    "neg": (lambda u: -ONE,),
    "add": (lambda u, v: ONE, lambda u, v: ONE),
    "sub": (lambda u, v: ONE, lambda u, v: -ONE),
    "mul": (lambda u, v: v, lambda u, v: u),
    "div": (lambda u, v: ONE / v, lambda u, v: -u / v**2),
    "pow": (lambda u, v: v * u ** (v - 1), lambda u, v: u**v * log(u)),
    "abs": (lambda u: u / abs(u),),
    "sqrt": (lambda u: ONE / (2 * sqrt(u)),),
    "exp": (exp,),
    "log": (lambda u: ONE / u,),
    "sin": (cos,),
    "cos": (lambda u: -sin(u),),
    "tan": (lambda u: ONE / cos(u) ** 2,),
    "asin": (lambda u: ONE / sqrt(1 - u**2),),
    "acos": (lambda u: -ONE / sqrt(1 - u**2),),
    "atan": (lambda u: ONE / (1 + u**2),),
    "sinh": (cosh,),
    "cosh": (sinh,),
    "tanh": (lambda u: ONE / cosh(u) ** 2,),
    "erf": (lambda u: exp(-(u**2)) * 2 / sqrt(pi),),
    "gamma": (lambda u: gamma(u) * digamma(u),),
    "rf": (lambda u, v: rf(u, v) * (digamma(u + v) - digamma(u)), lambda u, v: rf(u, v) * digamma(u + v)),
}


def derivative(term: Term, x: Variable) -> Term:
    if x not in term.free:
        return ZERO
    if term is x:
        return ONE
    if not isinstance(term, Op) or term.name not in PARTIALS:
        raise Refused("that term is not in the table of derivatives")
    varying = ((partial, part) for partial, part in zip(PARTIALS[term.name], term.parts, strict=True) if x in part.free)
    return reduce(add, [partial(*term.parts) * derivative(part, x) for partial, part in varying])
