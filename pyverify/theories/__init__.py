"""The mathematics: each function, law and family declared once, with its axioms beside it.

An axiom is a general textbook theorem, stated in the language so that it can be swept and fuzzed like any claim.
"""

import pyverify.language  # noqa: F401  (it loads every theory, in order)
