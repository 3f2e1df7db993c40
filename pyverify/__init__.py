"""An exact-arithmetic symbolic verifier. Proof scripts take their vocabulary from `pyverify.language`."""

from pyverify.errors import InputError
from pyverify.kernel import axioms


def run(script: str) -> None:
    raise NotImplementedError


__all__ = ["InputError", "axioms", "run"]
