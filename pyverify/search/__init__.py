"""Untrusted: finds the rules and certificates that the kernel then checks."""
