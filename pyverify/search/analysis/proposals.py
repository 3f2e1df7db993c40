"""Antiderivatives that sympy proposes, by its cheap routines. The kernel checks them."""

from functools import lru_cache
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


@lru_cache(maxsize=256)  # a search may come back to one integral
def _primitive(function: Any, x: Any) -> Any:
    from sympy.integrals.manualintegrate import manualintegrate
    from sympy.integrals.rationaltools import ratint

    if function.is_rational_function(x):
        is_small = sympy.degree(sympy.denom(sympy.together(function)), x) <= HIGHEST_DEGREE
        return ratint(function, x) if is_small and len(function.free_symbols) <= MOST_SYMBOLS else None
    is_general = any(power.exp.free_symbols or abs(power.exp) > HIGHEST_POWER for power in function.atoms(sympy.Pow))
    return None if is_general or _is_hopeless(function, x) else manualintegrate(function, x)


def _is_hopeless(function: Any, x: Any) -> bool:
    """Whether sympy would take seconds, and end with no elementary function, as it does for cos(x)/(1 + x²).

    That is so with jumps, and where a polynomial divides a sum of waves, exponentials or single logarithms.
    """
    waves = {f for f in function.atoms(sympy.exp, sympy.sin, sympy.cos) if f.args[0].is_polynomial(x)}
    logarithms = {f for f in function.atoms(sympy.log) if f.args[0].is_rational_function(x)}
    y = sympy.Dummy()
    names = {f: y * sympy.Dummy() if f in logarithms else sympy.Dummy() for f in waves | logarithms if f.has(x)}
    top, bottom = function.xreplace(names).as_numer_denom()
    is_divided = bottom.has(x) and bottom.is_polynomial(x) and bottom.free_symbols <= function.free_symbols
    is_linear = is_divided and top.is_polynomial(x, y) and sympy.degree(top, y) <= 1
    return bool(is_linear or function.has(sympy.floor, sympy.ceiling))


def _with_real_logarithms(term: Term, x: Variable, body: Body) -> Term:
    """sympy writes log u for log |u|."""
    if not isinstance(term, Op) or x not in term.free:
        return term
    parts = [_with_real_logarithms(part, x, body) for part in term.parts]
    return term.rebuild(-parts[0]) if head(term) == "log" and body.scope.holds(parts[0] < 0) else term.rebuild(*parts)
