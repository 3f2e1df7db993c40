"""The hypergeometric functions pFq with few parameters. Each size is a function of its own, such as `hyp2f1`.

A series that ends is a polynomial, with a value everywhere; a lower parameter may then be a pole that it does not
reach. Any other with p = q + 1 is continued to all x < 1, and has a value at 1 where it converges.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from operator import add, mul
from typing import Any

from flint import acb, arb, arb_series, fmpq

from pyverify.errors import InputError
from pyverify.language.claims import Axiom
from pyverify.language.records import Function, Must, Need, everywhere, function_of
from pyverify.language.terms import Term, TermLike, oo, to_fraction
from pyverify.language.vocabulary import Defined, Eq, Integral, Or, Sum, is_whole, reals
from pyverify.theories.elementary import exp
from pyverify.theories.gamma import beta, factorial, gamma, rf
from pyverify.theories.stating import axiom, k, p, q, r, x, y

_LONGEST = 10_000  # polynomial whose terms are added one by one

_SIZES: dict[tuple[int, int], Function] = {}


def hyper(upper: Sequence[TermLike], lower: Sequence[TermLike], x: TermLike) -> Term:
    if not isinstance(upper, list | tuple) or not isinstance(lower, list | tuple):
        raise InputError("write the parameters as two lists, as in hyper([a, b], [c], x)")
    if (len(upper), len(lower)) not in _SIZES:
        known = ", ".join(f"{above}F{below}" for above, below in sorted(_SIZES))
        raise InputError(f"hyper is known for {known}: write this one as its series")
    return _SIZES[len(upper), len(lower)](*upper, *lower, x)


def hyper_arguments(term: Term) -> tuple[Sequence[Term], Sequence[Term], Term] | None:
    """The upper parameters, the lower ones and the argument, if the term is a hypergeometric function."""
    above = next((size[0] for size, function in _SIZES.items() if function is function_of(term)), None)
    return None if above is None else (term.parts[:above], term.parts[above:-1], term.parts[-1])


def _ends(a: Term) -> Term:
    return (a <= 0) & is_whole(a)


def _excess(upper: Sequence[Term], lower: Sequence[Term]) -> Term:
    """Where p = q + 1, the terms are about x^k / k^(1 + excess)."""
    return reduce(add, lower) - reduce(add, upper)


def _needs(upper: Sequence[Term], lower: Sequence[Term], x: Term) -> list[Need]:
    needs = [Need(c, Must.NO_POLE, unless=tuple(_ends(a) & (c <= a) for a in upper)) for c in lower]
    if len(upper) > len(lower):
        needs.append(Need(1 - x, Must.POSITIVE, unless=(Eq(x, 1) & (_excess(upper, lower) > 0), *map(_ends, upper))))
    return needs


def _slope(upper: Sequence[Term], lower: Sequence[Term], x: Term) -> Term:
    return reduce(mul, upper, 1 / reduce(mul, lower)) * hyper([a + 1 for a in upper], [c + 1 for c in lower], x)


def _polynomial(upper: Sequence[Any], lower: Sequence[Any], x: Any, degree: int) -> Any:
    total = x * 0 + 1
    for j in reversed(range(degree)):
        total = 1 + total * (x * prod(a + j for a in upper) / prod(c + j for c in lower) / (j + 1))
    return total


def _by_mpmath(mp: Any, upper: Sequence[Any], lower: Sequence[Any], x: Any) -> Any:
    degree = min((-int(a) for a in upper if mp.isnpint(a)), default=None)
    if any(mp.isnpint(c) and (degree is None or -c < degree) for c in lower):
        return mp.nan
    if degree is not None and degree <= _LONGEST:
        return _polynomial(upper, lower, mp.mpf(x), degree)
    if degree is None and len(upper) > len(lower) and (x > 1 or (x == 1 and sum(lower) - sum(upper) < mp.sqrt(mp.eps))):
        return mp.nan
    return mp.re(mp.hyper(upper, lower, x, zeroprec=4 * mp.prec))


def _by_arb(upper: Sequence[Any], lower: Sequence[Any], x: Any) -> Any:
    if ends := [-int(a.real.unique_fmpz()) for a in upper if acb(a).is_exact() and a.imag == 0 and _is_pole(a.real)]:
        return _polynomial(upper, lower, x, min(ends)) if min(ends) <= _LONGEST else x * arb.nan()
    if isinstance(x, arb_series):  # Taylor's formula
        centre, total = x[0], x * 0
        for j in reversed(range(x.prec)):
            value = _by_arb([a + j for a in upper], [c + j for c in lower], centre)
            scale = prod(a.rising(j) for a in upper) / prod(c.rising(j) for c in lower) / arb.fac_ui(j)
            total = total * arb_series([0, *x.coeffs()[1:]], prec=x.prec) + scale * value
        return total
    return x.hypgeom_2f1(*upper, *lower) if (len(upper), len(lower)) == (2, 1) else x.hypgeom(list(upper), list(lower))


def _is_pole(a: arb) -> bool:
    return bool(a.is_integer() and a <= 0)


def _exactly(upper: Sequence[Fraction], lower: Sequence[Fraction], x: Fraction) -> Fraction | None:
    degree = min((-int(a) for a in upper if a <= 0 and a.denominator == 1), default=0 if x == 0 else _LONGEST + 1)
    is_reached = any(c.denominator == 1 and -degree < c <= 0 for c in lower)
    if degree > _LONGEST or is_reached:
        return None
    above, below, (at,) = ([fmpq(*each.as_integer_ratio()) for each in side] for side in (upper, lower, [x]))
    value = _polynomial(above, below, at, degree)
    return to_fraction(value)


def _declared(above: int, below: int, **fields: Any) -> Function:
    upper, lower = reals("p q s")[:above], reals("r u")[:below]

    def split(formula: Callable[..., Any], skipped: int = 0) -> Callable[..., Any]:
        return lambda *each: formula(
            *each[:skipped], each[skipped : skipped + above], each[skipped + above : -1], each[-1]
        )

    lists = (", ".join(f"{{{each.name}}}" for each in side) for side in (upper, lower))
    fields = fields or {
        "needs": split(_needs),
        "rational": split(_exactly),
        "partials": (*[None] * (above + below), split(_slope)),
        "is_smooth_in_last": True,  # but not in the parameters, where a polynomial stands at a pole
        "mpmath": split(_by_mpmath, 1),
        "arb": split(_by_arb),
        "is_slow": True,
    }
    shown = f"F({'; '.join(lists)}; {{x}})"
    _SIZES[above, below] = Function(f"hyp{above}f{below}", (*upper, *lower, x), shown=shown, **fields)
    return _SIZES[above, below]


hyp0f0 = _declared(0, 0, needs=everywhere, meaning=exp, mpmath=lambda mp, x: mp.exp(x))
hyp1f0 = _declared(
    1, 0, needs=everywhere, meaning=lambda a, x: (1 - x) ** -a, mpmath=lambda mp, a, x: mp.power(1 - x, -a)
)
hyp0f1, hyp1f1, hyp2f1 = (_declared(above, 1) for above in (0, 1, 2))
hyp1f2, hyp2f2, hyp3f2 = (_declared(above, 2) for above in (1, 2, 3))


def _series(function: Function) -> Axiom:  # DLMF 16.2.1
    arguments = hyper_arguments(value := function(*function.parameters))
    assert arguments
    upper, lower, _ = arguments
    term = reduce(mul, [rf(a, k) for a in upper], x**k) / reduce(mul, [rf(c, k) for c in lower], factorial(k))
    given = [Defined(gamma(c)) for c in lower]
    if len(upper) > len(lower):
        excess = _excess(upper, lower)
        given.append(
            Or(((-1 < x) | (Eq(x, -1) & (excess > -1))) & ((x < 1) | (Eq(x, 1) & (excess > 0))), *map(_ends, upper))
        )
    name = f"{len(upper)}F{len(lower)}"
    return axiom(f"series-of-{name.lower()}", f"the series of {name}", Eq(Sum(term, (k, 0, oo)), value), given)


series_of_0f1, series_of_1f1, series_of_2f1 = map(_series, (hyp0f1, hyp1f1, hyp2f1))
series_of_1f2, series_of_2f2, series_of_3f2 = map(_series, (hyp1f2, hyp2f2, hyp3f2))

# Gauss's function, where the series need not converge.

_F, _continued = hyp2f1(p, q, r, x), [x < 1, Defined(gamma(r))]
upper_symmetry = axiom("upper-symmetry", "the symmetry of 2F1", Eq(_F, hyp2f1(q, p, r, x)), [Defined(_F)])
contiguous_upper = axiom(
    "contiguous-upper",
    "Gauss's contiguous relation for an upper parameter",
    Eq(hyp2f1(p + 1, q, r, x), _F + q * x / r * hyp2f1(p + 1, q + 1, r + 1, x)),
    _continued,
)
contiguous_lower = axiom(
    "contiguous-lower",
    "Gauss's contiguous relation for the lower parameter",
    Eq(_F, hyp2f1(p, q, r + 1, x) + p * q * x / (r * (r + 1)) * hyp2f1(p + 1, q + 1, r + 2, x)),
    _continued,
)
pfaff_transformation = axiom(  # DLMF 15.8.1
    "pfaff-transformation",
    "Pfaff's transformation",
    Eq(_F, (1 - x) ** -p * hyp2f1(p, r - q, r, x / (x - 1))),
    _continued,
)
euler_representation = axiom(  # DLMF 15.6.1
    "euler-representation",
    "Euler's integral for 2F1",
    Eq(_F, Integral(y ** (q - 1) * (1 - y) ** (r - q - 1) * (1 - x * y) ** -p, (y, 0, 1)) / beta(q, r - q)),
    [x < 1, q > 0, r > q],
)
_kummer = gamma(1 + p - q) * gamma(1 + p / 2) / (gamma(1 + p) * gamma(1 + p / 2 - q))
kummer_sum = axiom(
    "kummer-sum", "Kummer's theorem", Eq(hyp2f1(p, q, 1 + p - q, -1), _kummer), [Defined(_kummer)]
)  # 15.4.26

kummer_transformation = axiom(  # DLMF 13.2.39
    "kummer-transformation",
    "Kummer's transformation",
    Eq(hyp1f1(p, r, x), exp(x) * hyp1f1(r - p, r, -x)),
    [Defined(gamma(r))],
)
