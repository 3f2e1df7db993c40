"""The one error for bad input."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and what to write instead."""
