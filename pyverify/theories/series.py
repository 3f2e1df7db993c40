"""Classical series and products, and the functional equations of the zeta and digamma functions."""

from fractions import Fraction

from pyverify.language.terms import Lambda, oo
from pyverify.language.vocabulary import Defined, Eq, Integral, Ne, Product, Sum, floor
from pyverify.theories.elementary import cosh, exp, log, pi, sinh, sqrt
from pyverify.theories.gamma import factorial, gamma, rf
from pyverify.theories.harmonic import digamma, harmonic, hurwitz, zeta
from pyverify.theories.incomplete import lowergamma
from pyverify.theories.stating import a, axiom, f, k, m, n, r, s, x, y
from pyverify.theories.trigonometric import asin, atan, cos, sin

# Functional equations.

hurwitz_multiplication = axiom(  # DLMF 25.11.15
    "hurwitz-multiplication",
    "the multiplication formula for Hurwitz's zeta function",
    Eq(n**s * hurwitz(s, a), Sum(hurwitz(s, (a + k) / n), (k, 0, n - 1))),
    [n >= 1, Defined(hurwitz(s, a))],
)
digamma_multiplication = axiom(  # DLMF 5.5.9
    "digamma-multiplication",
    "the multiplication formula for the digamma function",
    Eq(n * (digamma(a) - log(n)), Sum(digamma((a + k) / n), (k, 0, n - 1))),
    [n >= 1, Defined(digamma(a))],
)
digamma_reflection = axiom(  # DLMF 5.5.4
    "digamma-reflection",
    "the reflection formula for the digamma function",
    Eq(digamma(x) - digamma(1 - x), -pi * cos(pi * x) / sin(pi * x)),
    [Ne(floor(x), x)],
)
_logarithms = Sum(cos(2 * pi * k * m / n) * log(2 - 2 * cos(2 * pi * k / n)), (k, 1, n - 1))
gauss_digamma = axiom(  # DLMF 5.4.19, added to its own reflection
    "gauss-digamma",
    "Gauss's digamma theorem",
    Eq(digamma(m / n) + digamma(1 - m / n), 2 * (digamma(1) - log(n)) + _logarithms),
    [0 < m, m < n],
)
zeta_reflection = axiom(  # DLMF 25.4.1
    "zeta-reflection",
    "the functional equation of the zeta function",
    Eq(zeta(1 - s), 2 * cos(pi * s / 2) * gamma(s) * zeta(s) / (2 * pi) ** s),
    [Ne(s, 1), Defined(gamma(s))],
)

# Partial fractions: the real and imaginary parts of those of cot π(a + ix). DLMF 4.22.3.

_right, _left = (k + a) ** 2 + x**2, (k + 1 - a) ** 2 + x**2
_divisor = cosh(2 * pi * x) - cos(2 * pi * a)
even_fractions = axiom(
    "even-fractions",
    "the partial fractions of the hyperbolic cotangent",
    Eq(Sum(1 / _right + 1 / _left, (k, 0, oo)), pi * sinh(2 * pi * x) / (x * _divisor)),
    [Ne(x, 0)],
)
odd_fractions = axiom(
    "odd-fractions",
    "the partial fractions of the cotangent, off the real line",
    Eq(Sum((k + a) / _right - (k + 1 - a) / _left, (k, 0, oo)), pi * sin(2 * pi * a) / _divisor),
    [Ne(x, 0)],
)
double_fractions = axiom(  # the real part of DLMF 4.22.4
    "double-fractions",
    "the partial fractions of the squared cosecant, off the real line",
    Eq(
        Sum((_right - 2 * x**2) / _right**2 + (_left - 2 * x**2) / _left**2, (k, 0, oo)),
        2 * pi**2 * (1 - cos(2 * pi * a) * cosh(2 * pi * x)) / _divisor**2,
    ),
    [Ne(x, 0)],
)

# Power series. The first two are those of exp z and −log(1 − z) at z = r e^(ix), turned by y: their real parts.

_wave = r**k * cos(k * x + y)
polar_exponential = axiom(  # DLMF 4.2.19
    "polar-exponential",
    "the exponential series in polar form",
    Eq(Sum(_wave / factorial(k), (k, 0, oo)), exp(r * cos(x)) * cos(r * sin(x) + y)),
)
polar_logarithm = axiom(  # DLMF 4.6.1
    "polar-logarithm",
    "the logarithmic series in polar form",
    Eq(
        Sum(_wave / k, (k, 1, oo)),
        -cos(y) * log(1 - 2 * r * cos(x) + r**2) / 2 - sin(y) * atan(r * sin(x) / (1 - r * cos(x))),
    ),
    [r >= -1, r <= 1, r * cos(x) < 1],
)
_arc = rf(Fraction(1, 2), k) / factorial(k) * x ** (2 * k + 1) / (2 * k + 1)
arcsine_series = axiom(  # DLMF 4.24.1
    "arcsine-series", "the series of the arcsine", Eq(Sum(_arc, (k, 0, oo)), asin(x)), [x >= -1, x <= 1]
)
squared_arcsine_series = axiom(
    "squared-arcsine-series",
    "Euler's series for the square of the arcsine",
    Eq(Sum(factorial(k) / rf(Fraction(3, 2), k) * x ** (2 * k + 2) / (k + 1), (k, 0, oo)), asin(x) ** 2),
    [x >= -1, x <= 1],
)
arsinh_series = axiom(  # DLMF 4.38.1
    "arsinh-series",
    "the series of the inverse hyperbolic sine",
    Eq(Sum((-1) ** k * _arc, (k, 0, oo)), log(x + sqrt(x**2 + 1))),
    [x >= -1, x <= 1],
)
incomplete_gamma_series = axiom(  # DLMF 8.7.1
    "incomplete-gamma-series",
    "the series of the incomplete Gamma function",
    Eq(Sum((-x) ** k / (factorial(k) * (k + a)), (k, 0, oo)), lowergamma(a, x) / x**a),
    [x > 0, Defined(gamma(a))],
)

# By Abel's theorem, this holds on the edge of the circle of convergence too.
_divided = Sum(f(k) / (k + a), (k, 0, oo))
_integrated = Integral(y ** (a - 1) * Sum(f(k) * y**k, (k, 0, oo)), (y, 0, 1))
termwise_integral = axiom(
    "termwise-integral",
    "a power series is integrated term by term",
    Eq(_divided, _integrated),
    [a > 0, Defined(_divided), Defined(_integrated)],
    examples=[{"f": Lambda(k, (k + a) / 2**k)}],
)

hurwitz_formula = axiom(  # DLMF 25.11.9
    "hurwitz-formula",
    "the Fourier series of Hurwitz's zeta function",
    Eq(Sum(cos(pi * s / 2 - 2 * pi * k * a) / k**s, (k, 1, oo)), (2 * pi) ** s * hurwitz(1 - s, a) / (2 * gamma(s))),
    [s > 1, 0 < a, a <= 1],
)
euler_sum = axiom(
    "euler-sum",
    "Euler's series of harmonic numbers over a power",
    Eq(
        Sum(harmonic(k) / k**m, (k, 1, oo)),
        ((m + 2) * zeta(m + 1) - Sum(zeta(m - n) * zeta(n + 1), (n, 1, m - 2))) / 2,
    ),
    [m >= 2],
)

# Series of zeta values. DLMF 5.7.4 and 5.7.3 are the last two at a = 1.

hurwitz_taylor = axiom(  # DLMF 25.11.10
    "hurwitz-taylor",
    "Taylor's series for Hurwitz's zeta function",
    Eq(Sum(rf(s, k) / factorial(k) * hurwitz(s + k, a) * x**k, (k, 0, oo)), hurwitz(s, a - x)),
    [s > 1, -a < x, x < a],
)
digamma_taylor = axiom(
    "digamma-taylor",
    "Taylor's series for the digamma function",
    Eq(Sum(hurwitz(k, a) * x ** (k - 1), (k, 2, oo)), digamma(a) - digamma(a - x)),
    [-a < x, x < a],
)
log_gamma_taylor = axiom(
    "log-gamma-taylor",
    "Taylor's series for the logarithm of the Gamma function",
    Eq(Sum(hurwitz(k, a) * x**k / k, (k, 2, oo)), log(gamma(a - x)) - log(gamma(a)) + x * digamma(a)),
    [-a <= x, x < a],
)

# Products.

sine_product = axiom(  # DLMF 4.22.1
    "sine-product", "Euler's product for the sine", Eq(pi * x * Product(1 - x**2 / k**2, (k, 1, oo)), sin(pi * x))
)
sinh_product = axiom(  # DLMF 4.36.1
    "sinh-product",
    "Euler's product for the hyperbolic sine",
    Eq(pi * x * Product(1 + x**2 / k**2, (k, 1, oo)), sinh(pi * x)),
)
