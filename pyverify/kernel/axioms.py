"""Every fact that is taken on trust, stated in the language so that it can be swept and fuzzed like any claim.

A function variable may be undefined anywhere, so each fact says where it needs values.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from pyverify.language import *
from pyverify.language.claims import Axiom
from pyverify.language.terms import TermLike

c, high, i, j, k, l, low, middle, n, t = integers("c high i j k l low middle n t")
p, q, y = reals("p q y")
C, b, sigma, z = map(sequence, ("C", "b", "sigma", "z"))
v = sequence("v", real=True)
(f,) = functions("f")


def _axiom(
    id: str, title: str, formula: Term, given: Sequence[Term], *, examples: Sequence[Mapping[str, TermLike]] = ()
) -> Axiom:
    return Axiom(id, title, Claim(formula, tuple(given)), examples)


def _defined_on(low: TermLike, high: TermLike) -> Term:
    return ForAll(Defined(f(i)), (i, low, high))


# Finite sums, sequences and partitions.
term_bound = _axiom(
    "term-bound",
    "a sum of non-negative terms bounds each of them",
    Sum(f(i), (i, low, high)) >= f(t),
    [low <= t, t <= high, ForAll(f(i) >= 0, (i, low, high))],
    examples=[{"f": Lambda(i, (i - y) ** 2)}],
)
largest_entry = _axiom(
    "largest-entry",
    "an entry that bounds the others is the largest",
    Eq(largest(z), z[t]),
    [1 <= t, t <= length(z), ForAll(z[i] <= z[t], (i, 1, length(z)))],
)
empty_permutation = _axiom(
    "empty-permutation",
    "nothing can be ordered in one way",
    Eq(Sum(f(sigma), sigma.in_(Permutations(k))), f(Tuple(0, i, 0))),
    [Eq(k, 0), Defined(f(Tuple(0, i, 0)))],
)
empty_tuple = _axiom(
    "empty-tuple",
    "there is one empty sequence",
    Eq(Sum(f(b), b.in_(Tuples(k, Naturals))), f(Tuple(0, i, 0))),
    [Eq(k, 0), Defined(f(Tuple(0, i, 0)))],
)
empty_composition = _axiom(
    "empty-composition",
    "zero has one composition",
    Eq(Sum(f(b), b.in_(Compositions(n))), f(Tuple(0, i, 0))),
    [Eq(n, 0), Defined(f(Tuple(0, i, 0)))],
)
one_item = _axiom(
    "one-item",
    "one item has one partition",
    Eq(Sum(f(C), C.in_(Partitions(n))), f(Tuple(1, i, 1))),
    [Eq(n, 1), Defined(f(Tuple(1, i, 1)))],
)
_earlier = head_of(C, n - 1)
earlier_items = _axiom(
    "earlier-items",
    "the last item joins a block of the others, or starts the next",
    _earlier.in_(Partitions(n - 1)) & (C[n] <= largest(_earlier) + 1),
    [n >= 1, C.in_(Partitions(n))],
)
last_entry = _axiom(
    "last-entry",
    "a sequence is its earlier entries followed by its last",
    Eq(append(head_of(z, n - 1), z[n]), z),
    [n >= 1, Eq(length(z), n)],
)

# Combinatorics.
reorder_sum = _axiom(
    "reorder-sum",
    "a finite sum can be taken in any order",
    Eq(Sum(f(i), (i, 1, k)), Sum(f(sigma[i]), (i, 1, k))),
    [sigma.in_(Permutations(k)), _defined_on(1, k)],
)
reorder_product = _axiom(
    "reorder-product",
    "a finite product can be taken in any order",
    Eq(Product(f(i), (i, 1, k)), Product(f(sigma[i]), (i, 1, k))),
    [sigma.in_(Permutations(k)), _defined_on(1, k)],
)
sum_by_fibres = _axiom(
    "sum-by-fibres",
    "a sum regrouped by fibres",
    Eq(Sum(f(z[l]), (l, 1, length(z))), Sum(count(z, j) * f(j), (j, 1, k))),
    [ForAll((1 <= z[l]) & (z[l] <= k), (l, 1, length(z))), _defined_on(1, k)],
)
product_by_fibres = _axiom(
    "product-by-fibres",
    "a product regrouped by fibres",
    Eq(Product(f(z[l]), (l, 1, length(z))), Product(f(j) ** count(z, j), (j, 1, k))),
    [ForAll((1 <= z[l]) & (z[l] <= k), (l, 1, length(z))), _defined_on(1, k)],
)
_all_orders = Sum(f(sigma), sigma.in_(Permutations(k)))
first_element = _axiom(
    "first-element",
    "permutations split by their first element",
    Eq(_all_orders, Sum(f(starting_with(j, sigma)), sigma.in_(Permutations(k - 1)), (j, 1, k))),
    [k >= 1, Defined(_all_orders)],
)
_all_partitions = Sum(f(C), C.in_(Partitions(n)))
last_item = _axiom(
    "last-item",
    "partitions split by the block of their last item",
    Eq(_all_partitions, Sum(f(append(C, j)), (j, 1, largest(C) + 1), C.in_(Partitions(n - 1)))),
    [n >= 1, Defined(_all_partitions)],
)
_all_compositions = Sum(f(b), b.in_(Compositions(n)))
first_part = _axiom(
    "first-part",
    "compositions split by their first part",
    Eq(_all_compositions, Sum(f(prepend(j, b)), b.in_(Compositions(n - j)), (j, 1, n))),
    [n >= 1, Defined(_all_compositions)],
)
_by_label = Product(f(count(z, j)), (j, 1, largest(z)))
occupied_labels = _axiom(
    "occupied-labels",
    "the labels in use correspond to the blocks",
    Eq(_by_label, Product(f(count(partition_of(z), c)), (c, 1, largest(partition_of(z))))),
    [ForAll(z[l] >= 1, (l, 1, length(z))), Eq(f(0), 1), Defined(_by_label)],
    examples=[{"f": Lambda(t, 1 + p * t + q * t**2)}],
)
_by_order = Sum(f(labelling(C, sigma, b)), b.in_(Tuples(largest(C), Naturals)), sigma.in_(Permutations(largest(C))))
order_and_gaps = _axiom(
    "order-and-gaps",
    "labellings of a partition are orders with gaps",
    Eq(Sum(f(z), Where(z.in_(Tuples(n, Naturals)), Eq(partition_of(z), C))), _by_order),
    [C.in_(Partitions(n)), Defined(_by_order)],
    examples=[
        {"f": Lambda(z, Product((1 / (l + 1)) ** z[l], (l, 1, length(z))))},
        {"f": Lambda(z, Product(z[l] / 3 ** z[l], (l, 1, length(z))))},
    ],
)

# Analysis.
euler_integral = _axiom(
    "euler-integral",
    "Euler's Beta integral",
    Eq(Integral(y ** (p - 1) * (1 - y) ** (q - 1), (y, 0, 1)), beta(p, q)),
    [p > 0, q > 0],
)
_one_by_one = Product(Integral(f(j, y), (y, 0, 1)), (j, 1, k))
independence = _axiom(
    "independence",
    "the integral of a product of functions of separate variables",
    Eq(Integral(Product(f(j, v[j]), (j, 1, k)), v.in_(Tuples(k, Interval(0, 1)))), _one_by_one),
    [k >= 0, Defined(_one_by_one)],
    examples=[{"f": Lambda((j, y), y**j * (1 - y) + j)}],
)
_inside = Expect(Sum(f(i, y), (i, low, oo)), y, Beta(p, q))
tonelli_expectation = _axiom(
    "tonelli-expectation",
    "Tonelli's theorem for a series and an expectation",
    Eq(Sum(Expect(f(i, y), y, Beta(p, q)), (i, low, oo)), _inside),
    [ForAll(f(i, y) >= 0, (i, low, oo), y.in_(Interval(0, 1))), Defined(_inside)],
    examples=[{"f": Lambda((i, y), y ** (i - low) * (1 - y))}],
)
_first_outside = Sum(f(prepend(j, b)), b.in_(Tuples(k - 1, Naturals)), (j, 1, oo))
tonelli_tuples = _axiom(
    "tonelli-tuples",
    "Tonelli's theorem for a multiple series",
    Eq(Sum(f(b), b.in_(Tuples(k, Naturals))), _first_outside),
    [k >= 1, ForAll(f(b) >= 0, b.in_(Tuples(k, Naturals))), Defined(_first_outside)],
    examples=[{"f": Lambda(b, Product(b[l] / (l + 1) ** b[l], (l, 1, length(b))))}],
)

# Classical series, each with the condition under which it converges.
r, s, x = reals("r s x")
_gauss = gamma(r) * gamma(r - p - q) / (gamma(r - p) * gamma(r - q))
gauss_sum = _axiom(
    "gauss-sum",
    "Gauss's hypergeometric sum",
    Eq(Sum(rf(p, k) * rf(q, k) / (rf(r, k) * factorial(k)), (k, 0, oo)), _gauss),
    [r - p - q > 0, Defined(_gauss)],
)
binomial_series = _axiom(
    "binomial-series",
    "the binomial series",
    Eq(Sum(rf(p, k) / factorial(k) * x**k, (k, 0, oo)), (1 - x) ** -p),
    [x >= -1, x <= 1, (x > -1) | (p < 1), (x < 1) | (p <= 0)],
)
exponential_series = _axiom(
    "exponential-series", "the exponential series", Eq(Sum(x**k / factorial(k), (k, 0, oo)), exp(x)), []
)
logarithmic_series = _axiom(
    "logarithmic-series", "the logarithmic series", Eq(Sum(x**k / k, (k, 1, oo)), -log(1 - x)), [x >= -1, x < 1]
)
digamma_series = _axiom(
    "digamma-series",
    "Nørlund's series for the digamma function",
    Eq(Sum(rf(p, k) / (k * rf(r, k)), (k, 1, oo)), digamma(r) - digamma(r - p)),
    [r > 0, r > p],
)
zeta_series = _axiom("zeta-series", "the series of the zeta function", Eq(Sum(1 / k**s, (k, 1, oo)), zeta(s)), [s > 1])

# Classical integrals.
gamma_integral = _axiom(
    "gamma-integral",
    "Euler's Gamma integral",
    Eq(Integral(y ** (p - 1) * exp(-r * y), (y, 0, oo)), gamma(p) / r**p),
    [p > 0, r > 0],
)
gamma_log_integral = _axiom(
    "gamma-log-integral",
    "the derivative of Euler's Gamma integral",
    Eq(Integral(y ** (p - 1) * exp(-r * y) * log(y), (y, 0, oo)), gamma(p) / r**p * (digamma(p) - log(r))),
    [p > 0, r > 0],
)
beta_log_integral = _axiom(
    "beta-log-integral",
    "the derivative of Euler's Beta integral",
    Eq(Integral(y ** (p - 1) * (1 - y) ** (q - 1) * log(y), (y, 0, 1)), beta(p, q) * (digamma(p) - digamma(p + q))),
    [p > 0, q > 0],
)
harmonic_integral = _axiom(
    "harmonic-integral",
    "Euler's integral for harmonic numbers",
    Eq(Integral((1 - y**s) / (1 - y), (y, 0, 1)), harmonic(s)),
    [s > -1],
)
frullani_integral = _axiom(
    "frullani-integral",
    "Frullani's integral of exponentials",
    Eq(Integral((exp(-p * y) - exp(-q * y)) / y, (y, 0, oo)), log(q / p)),
    [p > 0, q > 0],
)

# Classical values.
basel_sum = _axiom("basel-sum", "the Basel sum", Eq(zeta(2), pi**2 / 6), [])
digamma_half = _axiom(
    "digamma-half", "the digamma function at one half", Eq(digamma(Fraction(1, 2)), digamma(1) - 2 * log(2)), []
)
euler_reflection = _axiom(
    "euler-reflection",
    "Euler's reflection formula",
    Eq(sin(pi * x), pi / (gamma(x) * gamma(1 - x))),
    [Ne(floor(x), x)],
)
sine_zeros = _axiom("sine-zeros", "the zeros of the sine", Eq(sin(pi * k), 0), [])
cosine_shift = _axiom("cosine-shift", "the cosine as a shifted sine", Eq(cos(x), sin(x + pi / 2)), [])
arctangent_one = _axiom("arctangent-one", "the arctangent of 1", Eq(atan(1), pi / 4), [])

LISTED = tuple(value for value in list(globals().values()) if isinstance(value, Axiom))
