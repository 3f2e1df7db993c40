"""Sums over the ways to share n among k cells, of a product of the cells' weights."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.stating import c, f, j, k, m, n, t
from pyverify.theories.sums import last_cell, no_cells, shared_out

__all__ = ["convolution"]

(r,) = functions("r")

convolution = proof = Lemma(
    "convolution",
    "a sum over the ways to share n among k cells solves the recursion in the last cell",
    Eq(shared_out(k, n), r(k, n)),
    [
        k >= 0,
        n >= 0,
        ForAll(Defined(f(j, c)), (c, 0, n), (j, 1, k)),
        ForAll(Defined(r(t, m)), (m, 0, n), (t, 0, k)),
        ForAll(Eq(r(0, m), Indicator(Eq(m, 0))), (m, 0, n)),
        ForAll(Eq(r(t, m), Sum(f(t, c) * r(t - 1, m - c), (c, 0, m))), (m, 0, n), (t, 1, k)),
    ],
)
within = [0 <= m, m <= n, t <= k]
totals = proof.induction("totals", Eq(shared_out(t, m), r(t, m)), given=[*within, 0 <= t], over=[t, m], decreasing=t)
none = proof.chain(shared_out(t, m), given=[*within, Eq(t, 0)])
none.step("no-cells", Indicator(Eq(m, 0)), by=[plainly, no_cells.at(k=t, n=m)])
none.step("start", r(t, m), by=plainly)
line = proof.chain(shared_out(t, m), given=[*within, 1 <= t])
line.step("last-cell", Sum(f(t, c) * shared_out(t - 1, m - c), (c, 0, m)), by=[plainly, last_cell.at(k=t, n=m)])
line.step("hypothesis", Sum(f(t, c) * r(t - 1, m - c), (c, 0, m)), by=totals.hypothesis)
line.step("equation", r(t, m), by=plainly)
totals.conclude(by=[plainly, none, line])
proof.conclude(by=[plainly, totals.at(t=k, m=n)])
