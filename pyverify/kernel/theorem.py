"""Theorems. Only the rules of this package can make one."""

from __future__ import annotations

from typing import NoReturn

from pyverify.conditions import Assumptions
from pyverify.language.claims import Axiom, Claim
from pyverify.language.substitution import alike, canonical
from pyverify.language.terms import Term


class Refused(Exception):
    """A rule does not apply, or no proof was found. It says nothing about whether the claim is true."""


class Theorem:
    """Wherever each hypothesis in `given` has a value and is true, so has and is `formula`.

    A rule never tests its side conditions: it adds them to `given`, and they stay there until they are proved.
    """

    __slots__ = ("axioms", "certificates", "formula", "given")
    given: tuple[Term, ...]
    formula: Term
    axioms: frozenset[Axiom]
    certificates: tuple[tuple[str, Term], ...]  # for the reader: what the search found, by name

    def __new__(cls, *_: object) -> Theorem:
        raise TypeError("only the kernel's rules make a theorem")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("only the kernel's rules make a theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("theorems are immutable")

    def establishes(self, claim: Claim) -> bool:
        """Whether this is the claim, under no hypotheses but its own, and those are not seen to be contradictory."""
        return (
            alike(self.formula, claim.formula)
            and set(map(canonical, self.given)) <= set(map(canonical, claim.given))
            and not Assumptions.of(claim.given).is_contradictory()
        )

    def __repr__(self) -> str:
        return f"{', '.join(map(str, self.given))} ⊢ {self.formula}"
