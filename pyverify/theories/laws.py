"""Probability laws."""

from pyverify.language.records import Law, positive
from pyverify.language.terms import Definition, Lambda, oo
from pyverify.language.vocabulary import Defined, Eq, Expect, ForAll, Interval, Sum
from pyverify.theories.gamma import beta
from pyverify.theories.stating import axiom, f, i, low, p, q, y

beta_density = Definition("beta_density", [p, q, y], y ** (p - 1) * (1 - y) ** (q - 1) / beta(p, q))

Beta = Law("Beta", (p, q), name="beta_law", needs=positive, support=lambda p, q: Interval(0, 1), density=beta_density)

_inside = Expect(Sum(f(i, y), (i, low, oo)), y, Beta(p, q))
tonelli_expectation = axiom(
    "tonelli-expectation",
    "Tonelli's theorem for a series and an expectation",
    Eq(Sum(Expect(f(i, y), y, Beta(p, q)), (i, low, oo)), _inside),
    [ForAll(f(i, y) >= 0, (i, low, oo), y.in_(Interval(0, 1))), Defined(_inside)],
    examples=[{"f": Lambda((i, y), y ** (i - low) * (1 - y))}],
)
