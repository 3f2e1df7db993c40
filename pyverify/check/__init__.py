"""Runs the engines on a claim and merges their evidence into a verdict."""
