"""Values of the zeta and digamma functions."""

from fractions import Fraction

from pyverify.language import Eq, digamma, log, pi, zeta
from pyverify.lemmas.lemma import Lemma

basel_sum = Lemma("basel-sum", "the Basel sum", Eq(zeta(2), pi**2 / 6))
digamma_half = Lemma(
    "digamma-half", "the digamma function at one half", Eq(digamma(Fraction(1, 2)), digamma(1) - 2 * log(2))
)
