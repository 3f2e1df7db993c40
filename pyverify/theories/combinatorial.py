"""Counting numbers, and the two classical sums of binomial coefficients."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import fmpz

from pyverify.language.records import Function, Must, Need, everywhere
from pyverify.language.substitution import fresh
from pyverify.language.terms import ONE, ZERO, Definition, Number, Op, Term
from pyverify.language.vocabulary import Defined, Eq, If, Indicator, Mod, Sum
from pyverify.theories.elementary import exp, sqrt
from pyverify.theories.gamma import binomial, factorial, ff, rf
from pyverify.theories.stating import axiom, k, m, n, p, q, x, y

# Unsigned, of the first kind; and of the second kind.
stirling1 = Definition(
    "stirling1", [n, k], lambda s: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), s(n - 1, k - 1) + (n - 1) * s(n - 1, k))
)
stirling2 = Definition(
    "stirling2", [n, k], lambda s: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), s(n - 1, k - 1) + k * s(n - 1, k))
)

lah = Definition(
    "lah", [n, k], If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), binomial(n - 1, k - 1) * factorial(n) / factorial(k))
)

_LARGEST_COUNTED = 20_000  # FLINT takes under a second up to here


def _counted(count: Callable[[Any], Any]) -> Callable[[Fraction], int | None]:
    return lambda n: int(count(int(n))) if 0 <= n <= _LARGEST_COUNTED else None


def _from_zero(n: Term) -> list[Need]:
    return [Need(n, Must.NOT_NEGATIVE)]


def _up_to(n: Term, term: Callable[[Term], Term]) -> Term:
    return Sum(term(index := fresh(k, n.free)), (index, 0, n))


bell = Function(
    "bell",
    (n,),
    stock="bell",
    counted=(0,),
    needs=_from_zero,
    meaning=lambda n: _up_to(n, lambda k: stirling2(n, k)),
    rational=_counted(fmpz.bell_number),
    mpmath=lambda mp, n: mp.bell(n) if n >= 0 else mp.nan,
    far=lambda n: (n >= 0, ZERO, factorial(n) / 3**n * exp(exp(3) - 1)),  # one term of its generating function, at 3
    is_slow=True,
)

subfactorial = Function(
    "subfactorial",
    (n,),
    stock="subfactorial",
    counted=(0,),
    needs=_from_zero,
    meaning=lambda n: factorial(n) * _up_to(n, lambda k: (-1) ** k / factorial(k)),
    mpmath=lambda mp, n: mp.nint(mp.factorial(n) / mp.e) if n > 0 else 1 if n == 0 else mp.nan,
    far=lambda n: (n >= 0, factorial(n) * exp(-1), ONE),
)

_GOLDEN = (1 + sqrt(5)) / 2
fibonacci = Function(
    "fibonacci",
    (n,),
    stock="fibonacci",
    counted=(0,),
    needs=everywhere,
    meaning=lambda n: (_GOLDEN**n - (-1) ** n / _GOLDEN**n) / sqrt(5),
    rational=_counted(fmpz.fib_ui),
    mpmath=lambda mp, n: mp.fibonacci(n),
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

# For a given m, Zeilberger's algorithm derives both of these. They are stated so that no claim has to wait for that.

_row = ff(k, m) * binomial(n, k)
_powers, _risings = ff(n, m) * x**m * (x + y) ** (n - m), ff(n, m) * rf(p, m) * rf(p + q + m, n - m)
binomial_theorem = axiom(  # DLMF 1.2.2
    "binomial-theorem",
    "the binomial theorem and its derivatives",
    Eq(Sum(_row * x**k * y ** (n - k), (k, 0, n)), _powers),
    [n >= 0, m >= 0, Defined(_powers)],
)
vandermonde_sum = axiom(  # DLMF 15.4.24, without its denominators
    "vandermonde-sum",
    "the Chu–Vandermonde identity",
    Eq(Sum(_row * rf(p, k) * rf(q, n - k), (k, 0, n)), _risings),
    [n >= 0, m >= 0, Defined(_risings)],
)
