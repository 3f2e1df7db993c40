"""Sums over partitions whose summand is a factor that sees the number of blocks, times a weight for each block.

The products of the weights w, over the partitions of n into k blocks, add up to a Bell polynomial. By the size m of the
first item's block, B(n, k) is the sum of binomial(n - 1, m - 1) w(m) B(n - m, k - 1).
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from operator import mul

from pyverify.evaluate.domains import within_reach
from pyverify.evaluate.exact.forms import RING, Form, Quantity, total, weighted_total
from pyverify.evaluate.exact.structure import ITEMS, SIZES, inlined, joined, multiplicands, rewritten, through_sizes
from pyverify.evaluate.walk import Bindings, Evaluator
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Call, Op, Term, Variable

_BLOCKS, _BLOCK, _SIZE = (Variable(f"#{name}", Sort.INTEGER) for name in ("blocks", "block", "size"))
_COUNT, _ENTRY = Op("length", SIZES), SIZES[_BLOCK]


@dataclass(frozen=True)
class Blockwise:
    of_count: Term
    of_size: Term

    @staticmethod
    def of(summand: Term, partition: Variable) -> Blockwise | None:
        """For a summand that is known to see only the multiset of block sizes."""
        summand = inlined(summand, partition, exactly=True)
        if any(isinstance(part, Call) and partition in part.free for part in summand.walk()):
            return None
        seen = rewritten(through_sizes(summand, partition), SIZES, lambda part: _BLOCKS if part is _COUNT else None)
        of_count, of_size = list[Term]([ONE, ONE])
        for factor, inverted in multiplicands(seen, SIZES):
            match factor:
                case _ if SIZES not in factor.free:
                    of_count = joined(of_count, factor, inverted)
                case Binder("product", _, Op("range", (low, high))) if low is ONE and high is _BLOCKS:
                    weight = rewritten(body_at(factor, _BLOCK), SIZES, lambda at: _SIZE if at is _ENTRY else None)
                    of_size = joined(of_size, weight, inverted)
                case _:
                    return None
        is_apart = partition not in seen.free and of_size.free.isdisjoint({SIZES, _BLOCK, _BLOCKS})
        return Blockwise(of_count, of_size) if is_apart else None

    def total(self, evaluator: Evaluator, scope: Bindings, n: int) -> Quantity:
        """Each size and each count from 1 to n occurs in some partition, so each must have a value."""
        within_reach(n**3 // 6)
        weights = [evaluator.value(self.of_size, {**scope, ITEMS: n, _SIZE: m}) for m in range(1, n + 1)]
        factors = [evaluator.value(self.of_count, {**scope, ITEMS: n, _BLOCKS: k}) for k in range(1, n + 1)]
        forms = [weight for weight in weights if type(weight) is Form]
        within_reach(n**4 // 24 if forms else 0)
        if forms and all(form.is_polynomial for form in forms):
            expanded = [weight.top if type(weight) is Form else RING.constant(weight) for weight in weights]
            return weighted_total(_bell(expanded, sum), factors)
        return total([*map(mul, factors, _bell(weights, total))])


def _bell(weights: list[Quantity], add: Callable[[list[Quantity]], Quantity]) -> list[Quantity]:
    """B(n, 1), ..., B(n, n), from w(1), ..., w(n)."""
    rows: list[list[Quantity]] = [[]]
    for n, whole in enumerate(weights, 1):
        firsts = [(weights[m - 1] * comb(n - 1, m - 1), rows[n - m]) for m in range(1, n)]
        rows.append([whole, *(add([first * rest[k] for first, rest in firsts[: n - k - 1]]) for k in range(n - 1))])
    return rows[-1]
