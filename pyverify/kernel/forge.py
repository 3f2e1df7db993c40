"""Where theorems are made. Nothing outside the kernel may import this module.

A rule that reads a sequence twice copies it first: an iterator would be empty the second time, and hypotheses lost.
"""

from collections.abc import Iterable
from operator import attrgetter

from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.claims import Axiom
from pyverify.language.sorts import Sort
from pyverify.language.substitution import unlike
from pyverify.language.terms import Op, Term

_SORT, _TRUTH = attrgetter("sort"), frozenset({Sort.TRUTH})


def derive(
    formula: Term,
    given: Iterable[Term] = (),
    *,
    using: Iterable[Theorem] = (),
    axioms: Iterable[Axiom] = (),
    certificates: Iterable[tuple[str, Term]] = (),
) -> Theorem:
    """A theorem with exactly the hypotheses `given`, which inherits the axioms of the theorems it is `using`."""
    hypotheses, axioms, certificates = tuple(dict.fromkeys(given)), frozenset(axioms), [*certificates]
    require(_TRUTH.issuperset(map(_SORT, (formula, *hypotheses))), "only a condition can be true")
    for premise in using:
        require(type(premise) is Theorem, "a premise is not a theorem")
        axioms |= premise.axioms
        certificates += premise.certificates
    theorem = object.__new__(Theorem)
    object.__setattr__(theorem, "formula", formula)
    object.__setattr__(theorem, "given", hypotheses)
    object.__setattr__(theorem, "axioms", axioms)
    object.__setattr__(theorem, "certificates", tuple(dict.fromkeys(certificates)))
    return theorem


def combine(formula: Term, *premises: Theorem, given: Iterable[Term] = ()) -> Theorem:
    """A theorem that keeps every hypothesis of its premises."""
    return derive(formula, [h for premise in premises for h in premise.given] + [*given], using=premises)


def others(theorem: Theorem, *discharged: Term) -> list[Term]:
    """The theorem's hypotheses, less those named."""
    return unlike(theorem.given, discharged)


def same(left: Term, right: Term) -> Term:
    """Either both have a value and it is the same, or neither has one."""
    require(left.is_plain and right.is_plain, "judgements cannot be compared")
    return Op("same", left, right)


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)
