"""That a function is odd or even, for each record that declares its `parity`."""

from pyverify.language import Eq
from pyverify.language.records import Function, all_functions
from pyverify.lemmas.lemma import Lemma
from pyverify.theories.stating import x

__all__ = ["PARITIES"]


def _stated(function: Function) -> Lemma:
    mirrored = -function(x) if function.parity == "odd" else function(x)
    return Lemma(f"{function.parity}-{function}", f"{function} is {function.parity}", Eq(function(-x), mirrored))


PARITIES = {function.name: _stated(function) for function in all_functions() if function.parity}
