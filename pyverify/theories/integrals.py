"""The classical integrals for the digamma, zeta and Beta functions."""

from pyverify.language.terms import oo
from pyverify.language.vocabulary import Eq, Integral
from pyverify.theories.elementary import exp, pi
from pyverify.theories.gamma import beta, gamma
from pyverify.theories.harmonic import digamma, hurwitz
from pyverify.theories.stating import a, axiom, p, q, r, s, y
from pyverify.theories.trigonometric import cos, sin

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
wallis_integral = axiom(  # DLMF 5.12.2
    "wallis-integral",
    "the trigonometric form of Euler's Beta integral",
    Eq(Integral(sin(y) ** p * cos(y) ** q, (y, 0, pi / 2)), beta((p + 1) / 2, (q + 1) / 2) / 2),
    [p > -1, q > -1],
)
