"""Trusted: the rules and axioms. Only this package can make a `Theorem`."""
