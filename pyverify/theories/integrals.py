"""The classical integrals for the digamma, zeta and Beta functions."""

from pyverify.language.terms import oo
from pyverify.language.vocabulary import Derivative, Eq, Integral, Sum
from pyverify.theories.elementary import exp, log, pi, sqrt
from pyverify.theories.gamma import beta, factorial, gamma
from pyverify.theories.harmonic import digamma, hurwitz
from pyverify.theories.hypergeometric import hyp1f1
from pyverify.theories.stating import a, axiom, k, m, n, p, q, r, s, y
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

_gamma_weight, _beta_weight = y ** (p - 1) * exp(-r * y), y ** (p - 1) * (1 - y) ** (q - 1)
gamma_derivatives = axiom(  # DLMF 5.9.19
    "gamma-derivatives",
    "the derivatives of Euler's Gamma integral",
    Eq(Integral(_gamma_weight * log(y) ** m, (y, 0, oo)), Derivative(gamma(p) / r**p, (p, m))),
    [p > 0, r > 0, m >= 0],
)
beta_derivatives = axiom(
    "beta-derivatives",
    "the derivatives of Euler's Beta integral",
    Eq(
        Integral(_beta_weight * log(y) ** m * log(1 - y) ** n, (y, 0, 1)),
        Derivative(Derivative(beta(p, q), (p, m)), (q, n)),
    ),
    [p > 0, q > 0, m >= 0, n >= 0],
)
kummer_integral = axiom(  # DLMF 13.4.1
    "kummer-integral",
    "Kummer's integral for 1F1",
    Eq(Integral(_beta_weight * exp(r * y), (y, 0, 1)), beta(p, q) * hyp1f1(p, p + q, r)),
    [p > 0, q > 0],
)
_bessel = Sum(factorial(m + k) / (factorial(k) * factorial(m - k) * (4 * sqrt(p * q)) ** k), (k, 0, m))
bessel_integral = axiom(  # DLMF 10.32.10, with 10.49.12
    "bessel-integral",
    "the integral for Bessel's K, of half an odd order",
    Eq(
        Integral(y**n / sqrt(y) * exp(-p / y - q * y), (y, 0, oo)),
        sqrt(pi / q) * sqrt(p / q) ** n * exp(-2 * sqrt(p * q)) * _bessel,
    ),
    [p > 0, q > 0, m >= 0, Eq(m, n) | Eq(m, -1 - n)],
)
