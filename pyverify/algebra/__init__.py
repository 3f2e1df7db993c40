"""Trusted: rational functions on FLINT and the Gamma normal form."""
