"""Verdicts as terminal text, JSON and HTML."""
