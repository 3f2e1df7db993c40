"""Sums and products in another order."""

from collections.abc import Callable

from pyverify.language import Eq, Permutations, Product, Range, Sum, Term, position
from pyverify.lemmas.lemma import Lemma, Reindexing, plainly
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
