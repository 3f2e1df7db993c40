"""What the theories are written with."""

from collections.abc import Mapping, Sequence

from pyverify.language.claims import Axiom, Claim
from pyverify.language.terms import Term, TermLike
from pyverify.language.vocabulary import And, functions, integers, reals, sequence

c, high, i, j, k, l, low, m, n, t = integers("c high i j k l low m n t")
a, p, q, r, s, x, y = reals("a p q r s x y")
C, b, sigma, z = map(sequence, ("C", "b", "sigma", "z"))
v = sequence("v", real=True)
(f,) = functions("f")  # It may have no value anywhere, so each axiom says where it needs one.


def axiom(
    id: str, title: str, formula: Term, given: Sequence[Term] = (), *, examples: Sequence[Mapping[str, TermLike]] = ()
) -> Axiom:
    return Axiom(id, title, Claim(formula, tuple(given)), examples)


def when(condition: Term, *consequences: Term) -> Term:
    return ~condition | And(*consequences)
