"""An exact-arithmetic symbolic verifier. Proof scripts take their vocabulary from `pyverify.language`."""

from importlib import import_module
from typing import TYPE_CHECKING

from pyverify.errors import InputError, InternalError
from pyverify.stack import with_room

__version__ = "0.2.0"
__all__ = ["InputError", "InternalError", "PitmanYor", "Status", "Verdict", "__version__", "axioms", "run", "verify"]

if TYPE_CHECKING:
    from pyverify.api import verify
    from pyverify.check.verdicts import Verdict
    from pyverify.cli import run
    from pyverify.evidence import Status
    from pyverify.laws import PitmanYor
    from pyverify.lemmas import catalogue as axioms
else:
    # Names are imported on first use, so that `pyverify --help` and the pytest plugin do not wait for sympy.
    _HOMES = {
        "PitmanYor": "laws",
        "Status": "evidence",
        "Verdict": "check.verdicts",
        "run": "cli",
        "verify": "api",
    }

    def _load(module: str) -> object:
        return with_room(import_module, f"pyverify.{module}")

    def __getattr__(name: str) -> object:
        if name == "axioms":
            return _load("lemmas.catalogue")
        if name in ("language", "strategies", "testing"):
            return _load(name)
        if name in _HOMES:
            return globals().setdefault(name, getattr(_load(_HOMES[name]), name))
        raise AttributeError(f"module 'pyverify' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
