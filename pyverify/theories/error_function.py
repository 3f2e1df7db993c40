"""The error function and its inverse."""

from typing import Any

from flint import acb, arb_series

from pyverify.language.records import Function, at, everywhere, positive
from pyverify.language.terms import ONE
from pyverify.language.vocabulary import Eq, Ne, sign
from pyverify.theories.elementary import exp, pi, sqrt
from pyverify.theories.stating import axiom, x

erf = Function(
    "erf",
    (x,),
    stock="erf",
    is_bare=True,
    parity="odd",
    needs=everywhere,
    rational=at({0: 0}),
    partials=(lambda x: exp(-(x**2)) * 2 / sqrt(pi),),
    is_continuous=True,
    is_bounded=True,
    asymptotes=(lambda x: -ONE, lambda x: ONE),
    tail=lambda x, error: -(1 + error) * exp(-(x**2)) / (x * sqrt(pi)),  # DLMF 7.12.1
    facts=lambda value, x: [abs(value) <= 1],
    mpmath=lambda mp, x: mp.erf(x),
    arb=lambda x: x.erf(),
    far=lambda x: (Ne(x, 0), sign(x), exp(-x * x)),
    is_slow=True,
)

erfc = Function(
    "erfc",
    (x,),
    stock="erfc",
    is_bare=True,
    needs=everywhere,
    meaning=lambda x: 1 - erf(x),
    mpmath=lambda mp, x: mp.erfc(x),
)


def _inverse_ball(x: Any) -> Any:
    """Arb has it on the real line alone. Its series is that of erf, reverted."""
    if isinstance(x, acb):
        return x.real.erfinv() if x.imag.is_zero() else acb("nan", "nan")
    if not isinstance(x, arb_series):
        return x.erfinv()
    start = x[0].erfinv()
    rise = arb_series([0, *arb_series([start, 1], prec=x.prec).erf().coeffs()[1:]], prec=x.prec)
    return start + rise.reversion()(arb_series([0, *x.coeffs()[1:]], prec=x.prec))


erfinv: Function = Function(
    "erfinv",
    (x,),
    stock="erfinv",
    needs=lambda x: positive(1 - x, 1 + x),
    rational=at({0: 0}),
    partials=(lambda x: sqrt(pi) / 2 * exp(erfinv(x) ** 2),),
    is_continuous=True,
    mpmath=lambda mp, x: mp.erfinv(x) if abs(x) < 1 else mp.nan,
    arb=_inverse_ball,
    is_slow=True,
)

inverse_erf = axiom(  # DLMF 7.17.1
    "inverse-erf", "the inverse error function", Eq(erf(erfinv(x)), x), [x > -1, x < 1]
)
