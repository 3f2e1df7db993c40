"""The error function."""

from pyverify.language.records import Function, at, everywhere
from pyverify.language.terms import ONE
from pyverify.language.vocabulary import Ne, sign
from pyverify.theories.elementary import exp, pi, sqrt
from pyverify.theories.stating import x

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
