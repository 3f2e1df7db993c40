"""The names that stand for constants."""

from pyverify.language.terms import FALSE, TRUE, Term, oo
from pyverify.language.vocabulary import Naturals, Reals
from pyverify.theories.elementary import pi
from pyverify.theories.harmonic import digamma

CONSTANTS: dict[str, Term] = {"pi": pi, "EulerGamma": -digamma(1), "True": TRUE, "False": FALSE}
CONSTANTS |= dict.fromkeys(("oo", "inf", "infinity", "Infinity"), oo) | {"Naturals": Naturals, "Reals": Reals}
