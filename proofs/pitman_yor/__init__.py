"""Lawless and Arbel's proof, and its companion results."""
