"""Sums and products of any numbers."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma
from pyverify.theories.stating import f, high, i, low

__all__ = ["product_by_logs"]

product_by_logs = Lemma(
    "product-by-logs",
    "a product of positive numbers is the exponential of the sum of their logarithms",
    Eq(Product(f(i), (i, low, high)), exp(Sum(log(f(i)), (i, low, high)))),
    [low - 1 <= high, ForAll(f(i) > 0, (i, low, high))],
)
product_by_logs.conclude(by=telescoping)
