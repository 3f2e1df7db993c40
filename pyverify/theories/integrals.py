"""The classical integrals for the digamma and zeta functions."""

from pyverify.language.terms import oo
from pyverify.language.vocabulary import Eq, Integral
from pyverify.theories.elementary import exp
from pyverify.theories.gamma import gamma
from pyverify.theories.harmonic import digamma, hurwitz
from pyverify.theories.stating import a, axiom, r, s, y

hurwitz_integral = axiom(  # DLMF 25.11.25
    "hurwitz-integral",
    "the integral for Hurwitz's zeta function",
    Eq(Integral(y ** (s - 1) * exp(-a * y) / (1 - exp(-r * y)), (y, 0, oo)), gamma(s) * hurwitz(s, a / r) / r**s),
    [s > 1, a > 0, r > 0],
)
gauss_integral = axiom(  # DLMF 5.9.12
    "gauss-integral",
    "Gauss's integral for the digamma function",
    Eq(Integral(exp(-r * y) / y - r * exp(-a * y) / (1 - exp(-r * y)), (y, 0, oo)), digamma(a / r)),
    [a > 0, r > 0],
)
dirichlet_integral = axiom(
    "dirichlet-integral",
    "Dirichlet's integral for the digamma function",
    Eq(Integral((exp(-y) - (1 + y) ** -a) / y, (y, 0, oo)), digamma(a)),
    [a > 0],
)
