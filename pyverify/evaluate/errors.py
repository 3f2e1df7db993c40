"""The ways in which an evaluation ends without a value."""


class Undefined(ArithmeticError):
    """The term has no value here. The message is the cause: a pole, a division by zero, a divergent series."""


class NoLimit(Undefined):
    """A sequence grows without bound, or keeps changing."""


class OutOfReach(Exception):
    """The term may well have a value, but this arithmetic cannot tell."""
