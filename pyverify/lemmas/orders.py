"""Sums and products in another order."""

from collections.abc import Callable

from pyverify.language import Eq, Permutations, Product, Range, Sum, Term, factorial, position
from pyverify.lemmas.lemma import Lemma, Reindexing, plainly
from pyverify.theories.families import empty_permutation, first_element
from pyverify.theories.stating import f, i, j, k, sigma
from pyverify.theories.sums import defined_on


def _reordering(kind: str, whole: Callable[..., Term]) -> Lemma:
    lemma = Lemma(
        f"reorder-{kind}",
        f"a finite {kind} can be taken in any order",
        Eq(whole(f(i), (i, 1, k)), whole(f(sigma[i]), (i, 1, k))),
        [sigma.in_(Permutations(k)), defined_on(1, k)],
    )
    lemma.conclude(by=[plainly, Reindexing(whole(f(i), (i, 1, k)), sigma[j], (j, Range(1, k), position(sigma, i)))])
    return lemma


reorder_sum = _reordering("sum", Sum)
reorder_product = _reordering("product", Product)

_orders = Sum(1, sigma.in_(Permutations(k)))
all_orders = Lemma("all-orders", "there are k! orders of k things", Eq(_orders, factorial(k)), [k >= 0])
_counts = all_orders.induction("counts", all_orders.claim.formula, over=[k], decreasing=k)
_nothing = all_orders.step("nothing", all_orders.claim.formula, given=[Eq(k, 0)], by=empty_permutation)
_line = all_orders.chain(_orders, given=[k >= 1])
_line.step("first-element", Sum(_orders.where(k=k - 1), (j, 1, k)), by=first_element)
_line.step("hypothesis", factorial(k), by=_counts.hypothesis)
_counts.conclude(by=[_nothing, _line])
all_orders.conclude(by=_counts)
