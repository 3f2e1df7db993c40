"""Trusted: what must hold for a term to have a value, and what follows from hypotheses, by z3."""

from pyverify.conditions.assumptions import Assumptions

__all__ = ["Assumptions"]
