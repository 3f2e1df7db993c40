"""The work of `peers.py`, as SymPy does it best. Its polynomials run on FLINT, since that is installed."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import factorial, prod
from typing import Any

import sympy
from measuring import forked, timed
from sympy import Poly, gamma, gammasimp, simplify
from sympy.utilities.iterables import partitions

from pyverify.check.workers import Stopped

alpha, d = sympy.symbols("alpha d")

# Cheapest first. Each is applied to the difference of the two sides, after `doit`.
METHODS: dict[str, Callable[[Any], Any]] = {
    "cancel": lambda gap: sympy.cancel(sympy.expand_func(gap.rewrite(gamma))),
    "gammasimp": lambda gap: gammasimp(gap.rewrite(gamma)),
    "simplify": simplify,
    "simplify on Gammas": lambda gap: simplify(sympy.expand_func(gap.rewrite(gamma))),
}
_SIGNS = {"> 0": "positive", ">= 1": "positive", ">= 0": "nonnegative"}


def order_sum(k: int, limit: float) -> tuple[float, str]:
    def work() -> str:
        one = Poly(1, d)
        values = [(one, one)]
        for subset in range(1, 1 << k):
            members = [c for c in range(k) if subset >> c & 1]
            (top, bottom), *others = (values[subset ^ 1 << c] for c in members)
            for above, below in others:
                _, mine, theirs = bottom.cofactors(below)
                top, bottom = top * theirs + above * mine, bottom * theirs
            left = Poly([-len(members), sum(members) + len(members)], d)
            values.append(top.cofactors(bottom * left)[1:])
        return str(values[-1][0].as_expr() / values[-1][1].as_expr())

    return forked(partial(timed, work), limit)


def normalisation(n: int, limit: float) -> tuple[float, str]:
    def work() -> str:
        weights = {m: prod((Poly(j - d, d) for j in range(1, m)), start=Poly(1, d)) for m in range(1, n + 1)}
        by_k: Any = Counter()
        for shape in partitions(n):
            count = factorial(n) // prod(factorial(m) ** copies * factorial(copies) for m, copies in shape.items())
            by_k[sum(shape.values())] += prod(weights[m] ** copies for m, copies in shape.items()) * count
        total = below = Poly(1, alpha, d)
        for k in range(n - 1, 0, -1):
            total, below = total * Poly(alpha + k * d, alpha, d) + by_k[k], below * Poly(alpha + k, alpha, d)
        return str(total.exquo(below).as_expr())

    return forked(partial(timed, work), limit)


def _closes(claim: Mapping[str, Any], method: str) -> bool:
    """SymPy is told which variables are whole, positive or not negative. It has no use for the other hypotheses."""
    symbols = {}
    for name in re.findall(r"\b(?!oo\b)[a-z]+\b(?!\()", claim["claim"]):
        signs = {sign: True for bound, sign in _SIGNS.items() if f"{name} {bound}" in claim["given"]}
        is_whole = name in claim["integers"] or (f",({name}," in claim["claim"] and "Integral" not in claim["claim"])
        symbols[name] = sympy.Symbol(name, **signs, **{"integer" if is_whole else "real": True})
    left, right = (sympy.parse_expr(side.strip(), symbols) for side in claim["claim"].split("=="))
    return bool(METHODS[method]((left - right).doit()) == 0)


def warm_up() -> None:
    """Trigger the imports that SymPy puts off."""
    for text in ("Sum(k*2**k,(k,1,n)) == gamma(n)", "Integral(x**n,(x,0,1)) == 1"):
        _closes({"claim": text, "integers": ["n"], "given": ["n >= 1"]}, "simplify")


def method_for(claim: Mapping[str, Any], limit: float) -> str | None:
    try:
        return forked(lambda: next((method for method in METHODS if _closes(claim, method)), None), limit)
    except (Stopped, ArithmeticError, sympy.PolynomialError):
        return None


def close_all(work: Sequence[tuple[Mapping[str, Any], str]], limit: float) -> tuple[float, bool]:
    return forked(partial(timed, lambda: all(_closes(claim, method) for claim, method in work)), limit)
