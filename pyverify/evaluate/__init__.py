"""Values from definitions: one walk of the tree, over exact numbers, Arb balls or mpmath."""

from pyverify.evaluate.errors import OutOfReach, Undefined

__all__ = ["OutOfReach", "Undefined"]
