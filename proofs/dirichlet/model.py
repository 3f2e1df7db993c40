"""The Dirichlet process seen through finitely many cells, and the notation that its results share.

The cells A_1..A_r divide the space, and the base measure G_0 gives them the masses p_1..p_r. A draw is recorded by the
number of its cell. The masses of the cells lie between 0 and 1, so their mixed moments determine their law, and
laws are compared here by their mixed moments.
"""

from collections.abc import Callable

from pyverify.language import *

alpha, v = reals("alpha v")
b, i, j, l, n, r, t = integers("b i j l n r t")
m, x = sequence("m"), sequence("x")
a, p = sequence("a", real=True), sequence("p", real=True)

SYMBOLS = {
    "alpha": "the concentration: the larger it is, the closer the random measure G stays to the base measure G_0",
    "r": "the number of cells A_1, …, A_r, which divide the space",
    "p": "the base masses: G_0 gives cell A_j the mass p_j",
    "w": "the masses that G gives the cells",
    "a": "the parameters of a Dirichlet law",
    "m": "a count for each cell",
    "n": "the number of draws, or customers",
    "x": "the cells of the draws: draw l falls in cell x_l",
    "sigma": "an order of the draws",
    "N": "a number of draws",
    "M": "a number of cells of equal mass",
    "total": "the sum of the counts",
    "fewer": "the counts m, with t fewer in cell j",
    "only": "t in cell j, and none in the others",
    "counts": "how many of the draws x fall in each cell",
    "dirichlet_moment": "a mixed moment of the law Dir(a): the mean of the product of the masses, to the powers m",
    "moment": "the chance that draws from the stick-breaking G fall in given cells, m_j of them in A_j",
    "next_draw": "the chance that the urn's draw l falls in cell j, given the earlier ones",
    "urn_law": "the chance that the urn's draws fall in the cells x",
}

cells = (j, 1, r)
masses = [p.in_(Tuples(r, Interval(0, oo))), Eq(Sum(p[j], cells), 1)]
setting = [alpha > 0, *masses]
a_cell = [1 <= j, j <= r]
powers = m.in_(Tuples(r, Range(0, oo)))
draws = x.in_(Tuples(n, Range(1, r)))

# Sequences of counts, one for each cell; e_j has a 1 in place j and zeros elsewhere.
total = Definition("total", [m], Sum(m[i], (i, 1, length(m))), shown="|{m}|")
fewer = Definition("fewer", [m, j, t], Tuple(m[i] - t * Indicator(Eq(i, j)), i, length(m)), shown="{m} − {t}e_{j}")
only = Definition("only", [j, t], Tuple(t * Indicator(Eq(i, j)), i, length(p)), shown="{t}e_{j}")
counts = Definition("counts", [x], Tuple(count(x, j), j, length(p)), shown="n({x})")

# The Dirichlet law Dir(a) is known by its mixed moments: this is the mean of ∏ w_j^(m_j).
# A step of `finite_marginals` derives it from the density.
dirichlet_moment = Definition(
    "dirichlet_moment",
    [a, m],
    Product(rf(a[j], m[j]), (j, 1, length(a))) / rf(Sum(a[j], (j, 1, length(a))), total(m)),
    shown="Dir({a}; {m})",
)
scaled_masses = Definition("scaled_masses", [], Tuple(alpha * p[j], j, length(p)), shown="alpha p")()


def takes(t: Term | int, size: Term | int) -> Term:
    """The chance that, of `size` draws, a break takes t given ones and lets the others pass."""
    return Expect(v**t * (1 - v) ** (size - t), v, Beta(1, alpha))


def misses(size: Term | int) -> Term:
    """The chance that a break lets all of `size` draws pass."""
    return Expect((1 - v) ** size, v, Beta(1, alpha))


def _by_breaks(moment: Callable[[Term], Term]) -> Term:
    missed = Sum(misses(total(m)) ** b, (b, 0, oo))
    taken = Sum(binomial(m[j], t) * takes(t, total(m)) * moment(fewer(m, j, t)), (t, 1, m[j]))
    return If(total(m) <= 0, 1, missed * Sum(p[j] * taken, (j, 1, length(m))))


# The mean of ∏ G(A_j)^(m_j): the chance that |m| independent draws from G fall in given cells, m_j of them in A_j.
# G is made by breaking a stick. Each break takes a share v ~ Beta(1, alpha) of what is left and puts it at a point
# drawn from G_0; the rest is a smaller copy of G. So b breaks miss all the draws; the next lies in some cell j and
# takes t >= 1 of the draws in that cell; and the other draws start afresh.
moment = Definition("moment", [m], _by_breaks, shown="μ({m})")

# The urn's draw l falls in A_j: it is new, from G_0, with weight alpha, or copies an earlier draw, with weight 1.
next_draw = Definition(
    "next_draw",
    [x, l, j],
    alpha / (alpha + l - 1) * p[j] + Sum(Indicator(Eq(x[i], j)) / (alpha + l - 1), (i, 1, l - 1)),
    shown="U_{l}({j} | {x})",
)
urn_law = Definition("urn_law", [x], Product(next_draw(x, l, x[l]), (l, 1, length(x))), shown="U({x})")
