"""The work of `peers.py`, as SymPy does it best. Its polynomials run on FLINT, since that is installed."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import factorial, prod
from typing import Any

import sympy
from measuring import forked, timed
from sympy import Poly
from sympy.utilities.iterables import partitions

alpha, d = sympy.symbols("alpha d")


def order_sum(sizes: Sequence[int], limit: float) -> tuple[float, str]:
    def work() -> str:
        one = Poly(1, d)
        values = [(one, one)]
        for subset in range(1, 1 << len(sizes)):
            members = [c for c in range(len(sizes)) if subset >> c & 1]
            (top, bottom), *others = (values[subset ^ 1 << c] for c in members)
            for above, below in others:
                _, mine, theirs = bottom.cofactors(below)
                top, bottom = top * theirs + above * mine, bottom * theirs
            left = Poly([-len(members), sum(sizes[c] for c in members)], d)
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
