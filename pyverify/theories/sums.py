"""Sums, products and integrals of any function, over ranges and sequences."""

from pyverify.language.library import count, prepend
from pyverify.language.terms import Lambda, Term, TermLike, oo
from pyverify.language.vocabulary import (
    Defined,
    Derivative,
    Eq,
    ForAll,
    Indicator,
    Integral,
    Interval,
    Limit,
    Naturals,
    Product,
    Range,
    Sum,
    Tuple,
    Tuples,
    functions,
    length,
)
from pyverify.theories.stating import axiom, b, c, f, high, i, j, k, l, low, m, n, t, v, y, z


def defined_on(low: TermLike, high: TermLike) -> Term:
    return ForAll(Defined(f(i)), (i, low, high))


term_bound = axiom(
    "term-bound",
    "a sum of non-negative terms bounds each of them",
    Sum(f(i), (i, low, high)) >= f(t),
    [low <= t, t <= high, ForAll(f(i) >= 0, (i, low, high))],
    examples=[{"f": Lambda(i, (i - y) ** 2)}],
)
empty_tuple = axiom(
    "empty-tuple",
    "there is one empty sequence",
    Eq(Sum(f(b), b.in_(Tuples(k, Naturals))), f(Tuple(0, i, 0))),
    [Eq(k, 0), Defined(f(Tuple(0, i, 0)))],
)
its_entries = axiom("its-entries", "a sequence is the list of its entries", Eq(Tuple(z[i], i, length(z)), z))
sum_by_fibres = axiom(
    "sum-by-fibres",
    "a sum regrouped by fibres",
    Eq(Sum(f(z[l]), (l, 1, length(z))), Sum(count(z, j) * f(j), (j, 1, k))),
    [ForAll((1 <= z[l]) & (z[l] <= k), (l, 1, length(z))), defined_on(1, k)],
)
product_by_fibres = axiom(
    "product-by-fibres",
    "a product regrouped by fibres",
    Eq(Product(f(z[l]), (l, 1, length(z))), Product(f(j) ** count(z, j), (j, 1, k))),
    [ForAll((1 <= z[l]) & (z[l] <= k), (l, 1, length(z))), defined_on(1, k)],
)
_one_by_one = Product(Integral(f(j, y), (y, 0, 1)), (j, 1, k))
independence = axiom(
    "independence",
    "the integral of a product of functions of separate variables",
    Eq(Integral(Product(f(j, v[j]), (j, 1, k)), v.in_(Tuples(k, Interval(0, 1)))), _one_by_one),
    [k >= 0, Defined(_one_by_one)],
    examples=[{"f": Lambda((j, y), y**j * (1 - y) + j)}],
)
_first_outside = Sum(f(prepend(j, b)), b.in_(Tuples(k - 1, Naturals)), (j, 1, oo))
tonelli_tuples = axiom(
    "tonelli-tuples",
    "Tonelli's theorem for a multiple series",
    Eq(Sum(f(b), b.in_(Tuples(k, Naturals))), _first_outside),
    [k >= 1, ForAll(f(b) >= 0, b.in_(Tuples(k, Naturals))), Defined(_first_outside)],
    examples=[{"f": Lambda(b, Product(b[l] / (l + 1) ** b[l], (l, 1, length(b))))}],
)


def shared_out(cells: Term, total: Term) -> Term:
    """Over the ways to share a total among some cells, the sum of the products of f(cell, its share)."""
    has_total = Indicator(Eq(Sum(b[j], (j, 1, cells)), total))
    return Sum(has_total * Product(f(j, b[j]), (j, 1, cells)), b.in_(Tuples(cells, Range(0, total))))


no_cells = axiom(
    "no-cells",
    "only zero can be shared among no cells",
    Eq(shared_out(k, n), Indicator(Eq(n, 0))),
    [Eq(k, 0), n >= 0],
)
last_cell = axiom(
    "last-cell",
    "the ways to share a total, split by the share of the last cell",
    Eq(shared_out(k, n), Sum(f(k, c) * shared_out(k - 1, n - c), (c, 0, n))),
    [k >= 1, n >= 0, ForAll(Defined(f(j, c)), (c, 0, n), (j, 1, k))],
)


# Double series, and limits of sums.

(g,) = functions("g")
_by_columns, _bounds = (Sum(each(k, j), (k, j, oo), (j, low, oo)) for each in (f, g))
fubini_triangle = axiom(
    "fubini-triangle",
    "Fubini's theorem for a double series over a triangle",
    Eq(Sum(f(k, j), (j, low, k), (k, low, oo)), _by_columns),
    [ForAll(abs(f(k, j)) <= g(k, j), (j, low, k), (k, low, oo)), Defined(_by_columns), Defined(_bounds)],
    examples=[{"f": Lambda((k, j), (-1) ** j * j / 2**k), "g": Lambda((k, j), (j**2 + 1) / 2**k)}],
)
_steps = Limit((f(n + 1) - f(n)) / (g(n + 1) - g(n)), n, low)
stolz_cesaro = axiom(
    "stolz-cesaro",
    "the theorem of Stolz and Cesàro",
    Eq(Limit(f(n) / g(n), n, low), _steps),
    [ForAll((g(n) > 0) & (g(n + 1) > g(n)), (n, low, oo)), Eq(Limit(1 / g(n), n, low), 0), Defined(_steps)],
    examples=[{"f": Lambda(n, 3 * n**2 + y * n), "g": Lambda(n, (n - low + 1) ** 2)}],
)
_slope, _area = Derivative(f(y), y), Integral(f(y), (y, 0, 1))
riemann_sums = axiom(
    "riemann-sums",
    "the Riemann sums of a differentiable function tend to its integral",
    Eq(Limit(Sum(f(k / n) / n, (k, low, n + c)), n, m), _area),
    [
        m >= 1,
        low.in_(Range(0, 1)),
        c.in_(Range(-1, 0)),
        ForAll(Defined(_slope), y.in_(Interval(0, 1))),
        *(Defined(_slope.where(y=end)) for end in (0, 1)),
        Defined(_area),
    ],
    examples=[{"f": Lambda(y, y**3 - y)}],
)
