"""Values from definitions: one walk of the tree, over exact numbers, Arb balls or mpmath."""

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact import ClosedForm, exact_value

__all__ = ["ClosedForm", "OutOfReach", "Undefined", "exact_value"]
