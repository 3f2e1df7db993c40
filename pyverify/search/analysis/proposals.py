"""Antiderivatives that sympy proposes, by its cheap routines. The kernel checks them."""

from typing import Any

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from pyverify.conditions.encoding import expanded
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.stock import from_sympy, to_sympy
from pyverify.language.terms import Op, Term, Variable
from pyverify.search.analysis.primitives import antiderivative
from pyverify.search.bodies import Body
from pyverify.search.scope import attempt

MOST_OPERATIONS = 12  # in an integrand that is given to sympy, which has no bound on time
HIGHEST_DEGREE, MOST_SYMBOLS = 6, 3  # of a denominator
HIGHEST_POWER = 8


def proposed(integrand: Term, body: Body) -> Term | None:
    if integrand.height or any(variable.sort not in NUMBERS for variable in integrand.free):
        return None
    signs = {
        to_sympy(variable): sympy.Symbol(variable.name, positive=True, integer=variable.sort is Sort.INTEGER or None)
        for variable in integrand.free
        if body.scope.holds(variable > 0)
    }
    x, known = to_sympy(body.variable).xreplace(signs), integrand.free | {body.variable}
    constant, function = to_sympy(integrand).xreplace(signs).as_independent(x, as_Add=False)
    if function.count_ops() > MOST_OPERATIONS:
        return None
    linear = _linearised(function) if function.has(sympy.sin, sympy.cos) else function
    if linear != function and (found := attempt(antiderivative, from_sympy(constant * linear, known), body)):
        return found
    try:
        primitive = _primitive(function, x)
    except (NotImplementedError, ValueError, TypeError, BasePolynomialError):
        return None
    if primitive is None or primitive.has(sympy.Integral):
        return None
    generic = primitive.replace(sympy.Piecewise, lambda *pieces: pieces[0][0])
    return _with_real_logarithms(expanded(from_sympy(constant * generic, known)), body.variable, body)


def _linearised(function: Any) -> Any:
    """Products and powers of sines and cosines, as sums."""
    from sympy.simplify.fu import TR8

    if any(power.exp.is_Integer and power.exp > HIGHEST_POWER for power in function.atoms(sympy.Pow)):
        return function
    return sympy.expand(TR8(sympy.expand(TR8(function))))


def _primitive(function: Any, x: Any) -> Any:
    from sympy.integrals.manualintegrate import manualintegrate
    from sympy.integrals.rationaltools import ratint

    if function.is_rational_function(x):
        is_small = sympy.degree(sympy.denom(sympy.together(function)), x) <= HIGHEST_DEGREE
        return ratint(function, x) if is_small and len(function.free_symbols) <= MOST_SYMBOLS else None
    is_general = any(power.exp.free_symbols or abs(power.exp) > HIGHEST_POWER for power in function.atoms(sympy.Pow))
    return None if is_general else manualintegrate(function, x)


def _with_real_logarithms(term: Term, x: Variable, body: Body) -> Term:
    """sympy writes log u for log |u|."""
    if not isinstance(term, Op) or x not in term.free:
        return term
    parts = [_with_real_logarithms(part, x, body) for part in term.parts]
    return term.rebuild(-parts[0]) if head(term) == "log" and body.scope.holds(parts[0] < 0) else term.rebuild(*parts)
