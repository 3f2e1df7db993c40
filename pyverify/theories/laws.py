"""Probability laws. Each is its conditions, its support and its density."""

from functools import reduce
from math import comb, prod
from operator import add

from pyverify.language.expectations import conditions, over_simplex
from pyverify.language.records import Formula, Law
from pyverify.language.sorts import Sort
from pyverify.language.substitution import fresh
from pyverify.language.terms import ONE, Binder, Definition, Lambda, Term, Variable, oo
from pyverify.language.vocabulary import (
    Defined,
    Eq,
    Expect,
    ForAll,
    Interval,
    Product,
    Range,
    Reals,
    Sum,
    Tuples,
    index_for,
    length,
)
from pyverify.theories.elementary import exp, log, pi, sqrt
from pyverify.theories.gamma import beta, binomial, factorial, ff, gamma, rf
from pyverify.theories.stating import a, axiom, b, f, i, j, k, low, n, p, q, r, s, t, v, x, y, z

_POSITIVE, _COUNTS = Interval(0, oo), Range(0, oo)


def _positive(*parameters: Term) -> list[Term]:
    return [parameter > 0 for parameter in parameters]


def _chance(p: Term) -> list[Term]:
    return [p >= 0, p <= 1]


# Continuous laws.

beta_density = Definition("beta_density", [p, q, y], y ** (p - 1) * (1 - y) ** (q - 1) / beta(p, q))

Beta = Law(
    "Beta",
    (p, q),
    given=_positive,
    support=lambda p, q: Interval(0, 1),
    density=beta_density,
    at_end=lambda p, q, y: (Eq(y, 0) & Eq(p, 1)) | (Eq(y, 1) & Eq(q, 1)),
)

Uniform = Law(
    "Uniform",
    (p, q),
    given=lambda p, q: [p < q],
    support=Interval,
    density=lambda p, q, _: 1 / (q - p),
    at_end=lambda p, q, y: Eq(y, p) | Eq(y, q),
)


def _on_positives(
    spelled: str, parameters: tuple[Variable, ...], keyword: str, density: Formula, at_end: Formula | None = None
) -> Law:
    return Law(
        spelled,
        parameters,
        keyword=keyword,
        given=_positive,
        support=lambda *_: _POSITIVE,
        density=density,
        at_end=at_end,
    )


def _at_zero(_: Term, y: Term) -> Term:
    return Eq(y, 0)


def _at_zero_with_shape_one(shape: Term, _: Term, y: Term) -> Term:
    return Eq(y, 0) & Eq(shape, 1)


Gamma = _on_positives(
    "Gamma", (a, r), "rate", lambda a, r, y: r**a / gamma(a) * y ** (a - 1) * exp(-r * y), _at_zero_with_shape_one
)
_on_positives(
    "Gamma", (a, s), "scale", lambda a, s, y: y ** (a - 1) * exp(-y / s) / (gamma(a) * s**a), _at_zero_with_shape_one
)

InverseGamma = _on_positives(
    "InverseGamma", (a, s), "scale", lambda a, s, y: s**a / gamma(a) * y ** (-a - 1) * exp(-s / y)
)

Exponential = _on_positives("Exponential", (r,), "rate", lambda r, y: r * exp(-r * y), _at_zero)
_on_positives("Exponential", (s,), "scale", lambda s, y: exp(-y / s) / s, _at_zero)


def _normal(spelled: str, keyword: str, values: Term, density: Formula, moment: Formula) -> Law:
    return Law(
        spelled,
        (x, s),
        keyword=keyword,
        given=lambda mean, s: [Defined(mean), s > 0],
        support=lambda *_: values,
        density=density,
        moment=moment,
    )


def _normal_moment(mean: Term, variance: Term, order: int) -> Term:
    """By the binomial theorem. The central moment of an even order c is 1·3···(c − 1) variances to the power c/2."""
    weights = {c: comb(order, c) * prod(range(1, c, 2)) for c in range(0, order + 1, 2)}
    return reduce(add, (weight * mean ** (order - c) * variance ** (c // 2) for c, weight in weights.items()))


def _lognormal_moment(mean: Term, variance: Term, order: int) -> Term:
    return exp(order * mean + order**2 * variance / 2)


def _by_variance(mean: Term, variance: Term, y: Term) -> Term:
    return exp(-((y - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def _by_deviation(mean: Term, deviation: Term, y: Term) -> Term:
    return exp(-((y - mean) ** 2) / (2 * deviation**2)) / (sqrt(2 * pi) * deviation)


Normal = _normal("Normal", "variance", Reals, _by_variance, _normal_moment)
_normal("Normal", "sd", Reals, _by_deviation, lambda x, s, order: _normal_moment(x, s**2, order))

LogNormal = _normal(
    "LogNormal", "variance", _POSITIVE, lambda x, s, y: _by_variance(x, s, log(y)) / y, _lognormal_moment
)
_normal(
    "LogNormal",
    "sd",
    _POSITIVE,
    lambda x, s, y: _by_deviation(x, s, log(y)) / y,
    lambda x, s, order: _lognormal_moment(x, s**2, order),
)

StudentT = Law(
    "StudentT",
    (r,),
    given=_positive,
    support=lambda r: Reals,
    density=lambda r, y: gamma((r + 1) / 2) / (sqrt(r * pi) * gamma(r / 2)) * (1 + y**2 / r) ** (-(r + 1) / 2),
)

# Discrete laws.

Bernoulli = Law(
    "Bernoulli", (p,), given=_chance, support=lambda p: Range(0, 1), density=lambda p, k: p**k * (1 - p) ** (1 - k)
)

Binomial = Law(
    "Binomial",
    (n, p),
    given=lambda n, p: [n >= 0, *_chance(p)],
    support=lambda n, p: Range(0, n),
    density=lambda n, p, k: binomial(n, k) * p**k * (1 - p) ** (n - k),
)

BetaBinomial = Law(
    "BetaBinomial",
    (n, p, q),
    given=lambda n, p, q: [n >= 0, *_positive(p, q)],
    support=lambda n, p, q: Range(0, n),
    density=lambda n, p, q, k: binomial(n, k) * beta(p + k, q + n - k) / beta(p, q),
)

Poisson = Law(
    "Poisson",
    (r,),
    given=lambda r: [r >= 0],
    support=lambda r: _COUNTS,
    density=lambda r, k: r**k * exp(-r) / factorial(k),
)

Geometric = Law(
    "Geometric",
    (p, k),
    keyword="start",
    given=lambda p, start: [p > 0, p <= 1, start >= 0, start <= 1],
    support=lambda p, start: Range(start, oo),
    density=lambda p, start, k: p * (1 - p) ** (k - start),
)

NegativeBinomial = Law(  # the failures before success r
    "NegativeBinomial",
    (r, p),
    given=lambda r, p: [r > 0, p > 0, p <= 1],
    support=lambda r, p: _COUNTS,
    density=lambda r, p, k: rf(r, k) / factorial(k) * p**r * (1 - p) ** k,
)

# Laws with a sequence for a parameter.


def _total(entries: Term, size: Term) -> Term:
    j = index_for(entries, size)
    return Sum(entries[j], (j, 1, size))


def _chances(weights: Term) -> list[Term]:
    j = index_for(weights)
    return [ForAll(weights[j] >= 0, (j, 1, length(weights))), Eq(_total(weights, length(weights)), 1)]


def _adding_up_to(whole: Term, size: Term, entries: Term, sort: Sort) -> Term:
    point = fresh(Variable("w", sort), whole.free | size.free)
    return Binder("where", point, Tuples(size, entries), Eq(_total(point, size), whole))


def _multinomial(n: Term, weights: Term, counts: Term) -> Term:
    j = index_for(n, weights, counts)
    return factorial(n) * Product(weights[j] ** counts[j] / factorial(counts[j]), (j, 1, length(weights)))


def _dirichlet(shapes: Term, shares: Term) -> Term:
    j, size = index_for(shapes, shares), length(shapes)
    return gamma(_total(shapes, size)) * Product(shares[j] ** (shapes[j] - 1) / gamma(shapes[j]), (j, 1, size))


Categorical = Law("Categorical", (v,), given=_chances, support=lambda v: Range(1, length(v)), density=lambda v, k: v[k])

Multinomial = Law(
    "Multinomial",
    (n, v),
    given=lambda n, v: [n >= 0, *_chances(v)],
    support=lambda n, v: _adding_up_to(n, length(v), Range(0, n), Sort.INTEGER_TUPLE),
    density=_multinomial,
)

Dirichlet = Law(
    "Dirichlet",
    (v,),
    given=lambda v: [length(v) >= 1, ForAll(v[index_for(v)] > 0, (index_for(v), 1, length(v)))],
    support=lambda v: _adding_up_to(ONE, length(v), _POSITIVE, Sort.REAL_TUPLE),
    density=_dirichlet,
    is_on_simplex=True,
)

_inside = Expect(Sum(f(i, y), (i, low, oo)), y, Beta(p, q))
tonelli_expectation = axiom(
    "tonelli-expectation",
    "Tonelli's theorem for a series and an expectation",
    Eq(Sum(Expect(f(i, y), y, Beta(p, q)), (i, low, oo)), _inside),
    [ForAll(f(i, y) >= 0, (i, low, oo), y.in_(Interval(0, 1))), Defined(_inside)],
    examples=[{"f": Lambda((i, y), y ** (i - low) * (1 - y))}],
)

# Laws of sequences. Johnson, Kotz and Balakrishnan, Discrete Multivariate Distributions, chapter 35, and Kotz,
# Balakrishnan and Johnson, Continuous Multivariate Distributions, chapter 49.

_cells, _counts, _shares = (j, 1, length(v)), Multinomial(n, v), Variable("w", Sort.REAL_TUPLE)
_a_cell = [1 <= t, t <= length(v)]

multinomial_theorem = axiom(  # DLMF 26.4.9
    "multinomial-theorem",
    "the multinomial theorem",
    Eq(Expect(Product(f(j) ** z[j], _cells), z, _counts), Sum(v[j] * f(j), _cells) ** n),
    [*conditions(_counts), ForAll(Defined(f(j)), _cells)],
    examples=[{"f": Lambda(j, j - y)}],
)
multinomial_moments = axiom(
    "multinomial-moments",
    "the derivatives of the multinomial theorem",
    Eq(Expect(Product(ff(z[j], b[j]), _cells), z, _counts), ff(n, Sum(b[j], _cells)) * Product(v[j] ** b[j], _cells)),
    [*conditions(_counts), b.in_(Tuples(length(v), _COUNTS))],
)
_one_count = Expect(f(k), k, Binomial(n, v[t]))
multinomial_marginal = axiom(
    "multinomial-marginal",
    "one count of a multinomial law is binomial",
    Eq(Expect(f(z[t]), z, _counts), _one_count),
    [*conditions(_counts), *_a_cell, Defined(_one_count)],
    examples=[{"f": Lambda(k, 1 / (k + 1))}],
)
simplex_integral = axiom(  # DLMF 5.14.2
    "simplex-integral",
    "Dirichlet's integral over a simplex",
    Eq(
        over_simplex(Product(_shares[j] ** (v[j] - 1), _cells), _shares, length(v)),
        Product(gamma(v[j]), _cells) / gamma(Sum(v[j], _cells)),
    ),
    conditions(Dirichlet(v)),
)
_one_share = Expect(f(y), y, Beta(v[t], Sum(v[j], _cells) - v[t]))
dirichlet_marginal = axiom(
    "dirichlet-marginal",
    "one share of a Dirichlet law has a Beta law",
    Eq(Expect(f(_shares[t]), _shares, Dirichlet(v)), _one_share),
    [*conditions(Dirichlet(v)), *_a_cell, Defined(_one_share)],
    examples=[{"f": Lambda(y, y**2 - y)}],
)
