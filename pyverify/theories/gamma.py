"""The Gamma function, the products that it interpolates, and the classical sums and integrals that it gives."""

from collections.abc import Iterator
from typing import Any

from pyverify.language.records import Function, Must, Need, everywhere, no_poles, positive
from pyverify.language.sorts import Sort
from pyverify.language.terms import Term, oo
from pyverify.language.vocabulary import Defined, Eq, Integral, Ne, Product, Sum, is_whole
from pyverify.theories.elementary import exp, log, pi
from pyverify.theories.harmonic import digamma
from pyverify.theories.stating import axiom, k, m, p, q, r, when, x, y

_MOST_FACTORS = 30  # beyond this, mpmath's own formula is quicker than the product

gamma: Function = Function(
    "gamma Gamma",
    (x,),
    shown="Gamma({x})",
    stock="gamma",
    counted=(0,),
    needs=no_poles,
    partials=(lambda x: gamma(x) * digamma(x),),
    is_continuous=True,
    is_never_zero=True,
    facts=lambda value, x: [Ne(value, 0), when(x > 0, value > 0)],
    mpmath=lambda mp, x: mp.gamma(x),
    arb=lambda x: x.gamma(),
    is_slow=True,
)

loggamma = Function(  # as in sympy and mpmath, where it is not real at any x < 0, even if Γ(x) > 0
    "loggamma",
    (x,),
    stock="loggamma",
    needs=positive,
    meaning=lambda x: log(gamma(x)),
    mpmath=lambda mp, x: mp.loggamma(x),
)

lgamma = Function(  # as in C, R and SciPy
    "lgamma gammaln",
    (x,),
    needs=everywhere,
    meaning=lambda x: log(abs(gamma(x))),
    mpmath=lambda mp, x: mp.re(mp.loggamma(x)),
)

factorial = Function(
    "factorial",
    (x,),
    stock="factorial",
    counted=(0,),
    needs=lambda x: no_poles(x + 1),
    equals=lambda x: gamma(x + 1),
    is_never_zero=True,
    facts=lambda value, x: [Ne(value, 0), when(x > -1, value > 0)],
    mpmath=lambda mp, x: mp.factorial(x),
)

beta = Function(
    "beta",
    (x, y),
    shown="B({x}, {y})",
    stock="beta",
    counted=(0, 1),
    needs=lambda x, y: no_poles(x, y, x + y),
    equals=lambda x, y: gamma(x) * gamma(y) / gamma(x + y),
    is_never_zero=True,
    facts=lambda value, x, y: [Ne(value, 0), when((x > 0) & (y > 0), value > 0)],
    mpmath=lambda mp, x, y: mp.gamma(x) * mp.gamma(y) / mp.gamma(x + y),
    is_slow=True,
)


def _rising_needs(x: Term, n: Term) -> list[Need]:
    """A whole length makes it a product, or the reciprocal of one. Any other makes it Γ(x + n)/Γ(x)."""
    if n.sort is Sort.INTEGER:
        return [Need(x + n, Must.NO_POLE, unless=(n >= 0, x < 1))]
    is_product = is_whole(n) & ((n >= 0) | (x < 1))
    return [Need(x, Must.NO_POLE, unless=(is_whole(n),)), Need(x + n, Must.NO_POLE, unless=(is_product,))]


def _rising_facts(value: Term, x: Term, n: Term) -> Iterator[Term]:
    yield when((x > 0) & (x + n > 0), value > 0) & when(Eq(n, 0), Eq(value, 1))
    yield when(Eq(value, 0), Eq(x, 0) | (x <= -1), x + n >= 1, is_whole(x))
    yield when((x >= 0) & (n >= 0), value >= 0)
    if x.sort is n.sort is Sort.INTEGER:
        yield when((x <= 0) & (x + n >= 1), Eq(value, 0))


def _rising(mp: Any, x: Any, n: Any) -> Any:
    if not mp.isint(n):
        return mp.gamma(x + n) / mp.gamma(x)
    if n < 0:
        return 1 / mp.mpf(_rising(mp, x + n, -n))
    return mp.fprod(x + step for step in range(int(n))) if n <= _MOST_FACTORS else mp.rf(x, n)


rf: Function = Function(
    "rf RisingFactorial pochhammer",
    (x, y),
    stock="rf",
    counted=(1,),
    needs=_rising_needs,
    partials=(lambda x, n: rf(x, n) * (digamma(x + n) - digamma(x)), lambda x, n: rf(x, n) * digamma(x + n)),
    facts=_rising_facts,
    mpmath=_rising,
    arb=lambda x, n: x.rising(n),
    turns=lambda x, n: (x, n, x + n),
    is_slow=True,
)


def _falling(mp: Any, x: Any, n: Any) -> Any:
    return _rising(mp, x - n + 1, n) if mp.isint(n) else mp.gamma(x + 1) / mp.gamma(x - n + 1)


ff = Function(
    "ff FallingFactorial",
    (x, y),
    stock="ff",
    counted=(1,),
    needs=lambda x, n: _rising_needs(x - n + 1, n),
    equals=lambda x, n: rf(x - n + 1, n),
    facts=lambda value, x, n: [Eq(value, rf(x - n + 1, n))],
    mpmath=_falling,
    turns=lambda x, n: (x + 1, n + 1, x - n + 1),
    is_slow=True,
)


def _binomial_needs(x: Term, n: Term) -> list[Need]:
    if n.sort is Sort.INTEGER:
        return []
    return [Need(each, Must.NO_POLE, unless=(is_whole(n),)) for each in (x + 1, x - n + 1)]


def _binomial_facts(value: Term, x: Term, n: Term) -> Iterator[Term]:
    yield when((x > -1) & (n > -1) & (x - n > -1), value > 0)
    if n.sort is Sort.INTEGER:
        vanishes = (n < 0) | (is_whole(x) & (0 <= x) & (x < n))
        yield when(vanishes, Eq(value, 0)) & when(Eq(value, 0), vanishes)


binomial = Function(
    "binomial Binomial choose comb",
    (x, y),
    stock="binomial",
    counted=(1,),
    needs=_binomial_needs,
    facts=_binomial_facts,
    mpmath=lambda mp, x, n: 0 if mp.isint(n) and n < 0 else _falling(mp, x, n) / mp.factorial(n),
    arb=lambda x, n: (x - n + 1).rising(n) / (n + 1).gamma(),
    turns=lambda x, n: (x + 1, n + 1, x - n + 1),
    is_slow=True,
)

gauss_multiplication = axiom(  # DLMF 5.5.6
    "gauss-multiplication",
    "Gauss's multiplication formula",
    Eq(Product(gamma(x + k / m), (k, 0, m - 1)), (2 * pi) ** ((m - 1) / 2) * m ** ((1 - 2 * m * x) / 2) * gamma(m * x)),
    [m >= 1, Defined(gamma(m * x))],
)

# Series, each with the condition under which it converges.

_gauss = gamma(r) * gamma(r - p - q) / (gamma(r - p) * gamma(r - q))
gauss_sum = axiom(
    "gauss-sum",
    "Gauss's hypergeometric sum",
    Eq(Sum(rf(p, k) * rf(q, k) / (rf(r, k) * factorial(k)), (k, 0, oo)), _gauss),
    [r - p - q > 0, Defined(_gauss)],
)
binomial_series = axiom(
    "binomial-series",
    "the binomial series",
    Eq(Sum(rf(p, k) / factorial(k) * x**k, (k, 0, oo)), (1 - x) ** -p),
    [x >= -1, x <= 1, (x > -1) | (p < 1), (x < 1) | (p <= 0)],
)
exponential_series = axiom(
    "exponential-series", "the exponential series", Eq(Sum(x**k / factorial(k), (k, 0, oo)), exp(x))
)
digamma_series = axiom(
    "digamma-series",
    "Nørlund's series for the digamma function",
    Eq(Sum(rf(p, k) / (k * rf(r, k)), (k, 1, oo)), digamma(r) - digamma(r - p)),
    [r > 0, r > p],
)

# Integrals.

euler_integral = axiom(
    "euler-integral",
    "Euler's Beta integral",
    Eq(Integral(y ** (p - 1) * (1 - y) ** (q - 1), (y, 0, 1)), beta(p, q)),
    [p > 0, q > 0],
)
gamma_integral = axiom(
    "gamma-integral",
    "Euler's Gamma integral",
    Eq(Integral(y ** (p - 1) * exp(-r * y), (y, 0, oo)), gamma(p) / r**p),
    [p > 0, r > 0],
)
gamma_log_integral = axiom(
    "gamma-log-integral",
    "the derivative of Euler's Gamma integral",
    Eq(Integral(y ** (p - 1) * exp(-r * y) * log(y), (y, 0, oo)), gamma(p) / r**p * (digamma(p) - log(r))),
    [p > 0, r > 0],
)
beta_log_integral = axiom(
    "beta-log-integral",
    "the derivative of Euler's Beta integral",
    Eq(Integral(y ** (p - 1) * (1 - y) ** (q - 1) * log(y), (y, 0, 1)), beta(p, q) * (digamma(p) - digamma(p + q))),
    [p > 0, q > 0],
)
