"""The two errors that users see: for bad input, and for a crash."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what to write instead."""


class InternalError(RuntimeError):
    """A worker or an engine crashed. It says nothing about the claim."""
