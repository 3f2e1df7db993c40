"""Counting numbers."""

from fractions import Fraction

from pyverify.language.records import Function, everywhere
from pyverify.language.terms import Definition, Number, Op, Term
from pyverify.language.vocabulary import Eq, If, Indicator, Mod
from pyverify.theories.gamma import binomial, factorial, rf
from pyverify.theories.stating import k, n, x

# Unsigned, of the first kind; and of the second kind.
stirling1 = Definition(
    "stirling1", [n, k], lambda s: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), s(n - 1, k - 1) + (n - 1) * s(n - 1, k))
)
stirling2 = Definition(
    "stirling2", [n, k], lambda s: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), s(n - 1, k - 1) + k * s(n - 1, k))
)

catalan = Function(
    "catalan",
    (x,),
    stock="catalan",
    counted=(0,),
    needs=everywhere,
    meaning=lambda x: binomial(2 * x, x) / (x + 1),
    mpmath=lambda mp, x: binomial.mpmath(mp, 2 * x, x) / mp.mpf(x + 1),
)


def _double_factorial(n: Term) -> Term:
    def even(half: Term) -> Term:
        return 2**half * factorial(half)

    def odd(half_of_next: Term) -> Term:
        return 2**half_of_next * rf(Fraction(1, 2), half_of_next)

    match n:
        case Op("mul", (Number(2), half)):
            return even(half)
        case Op("sub", (Op("mul", (Number(2), half)), Number(1))):
            return odd(half)
        case Op("add", (Op("mul", (Number(2), half)), Number(1))):
            return odd(half + 1)
    return If(Eq(Mod(n, 2), 0), even(n / 2), odd((n + 1) / 2))


factorial2 = Function(
    "factorial2",
    (n,),
    stock="factorial2",
    counted=(0,),
    needs=everywhere,
    meaning=_double_factorial,
    mpmath=lambda mp, n: mp.fac2(n),
)
