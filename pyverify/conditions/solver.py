"""The one door to z3. It works under a limit on resources, not on time, so that its answers repeat.

It is imported when it is first asked, since many claims never need it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from pyverify.conditions.encoding import Encoded, encode
from pyverify.language.terms import Variable

if TYPE_CHECKING:
    import z3

RESOURCES = 300_000

_PRELUDE = "(declare-sort Entries 0)"
_idle: list[z3.Context] = []  # interpreters that hold no assertion


def _script(assertions: Sequence[Encoded]) -> str:
    declarations = dict.fromkeys(line for code in assertions for line in code.declarations)
    return "".join([*declarations, *(f"(assert {code.text})" for code in assertions)])


def is_unsatisfiable(assertions: Sequence[Encoded]) -> bool:
    """True only if z3 says so: "unknown" is not "yes"."""
    answer = _answer(script := _script(assertions))
    if answer == "unknown" and all(line.endswith("() Real)") for code in assertions for line in code.declarations):
        answer = _over_the_reals(script)
    return answer == "unsat"


@lru_cache(maxsize=1 << 8)
def _over_the_reals(script: str) -> str:
    """Ask the procedure for polynomials in real variables, which settles much that the general one leaves."""
    import z3

    context = z3.Context()
    with suppress(z3.Z3Exception):
        command = f"(set-option :rlimit {RESOURCES}){script}(check-sat-using qfnra-nlsat)"
        return str(z3.Z3_eval_smtlib2_string(context.ref(), command)).strip()
    return "unknown"


@lru_cache(maxsize=1 << 11)
def _answer(script: str) -> str:
    """Ask an interpreter that is already running, which is quick. If it cannot tell, ask one with no history."""
    import z3

    for context in (_idle.pop() if _idle else None, None):
        opening = "" if context else f"(set-option :rlimit {RESOURCES}){_PRELUDE}"
        context = context or z3.Context()
        with suppress(z3.Z3Exception):  # raised when the resources run out at an awkward moment
            answer: str = z3.Z3_eval_smtlib2_string(context.ref(), f"{opening}(push){script}(check-sat)(pop)").strip()
            if answer in ("sat", "unsat"):
                _idle.append(context)
                return answer
        if opening:
            break
    return "unknown"


def solution(assertions: Sequence[Encoded], variables: Iterable[Variable]) -> dict[Variable, Fraction] | None:
    """Values that z3 finds for the variables, with irrational ones rounded."""
    import z3

    solver = z3.SimpleSolver()
    solver.set("rlimit", RESOURCES)
    solver.from_string(_PRELUDE + _script(assertions))
    if solver.check() != z3.sat:
        return None
    model = solver.model()
    values = {entry.name(): model[entry] for entry in model if not entry.arity()}
    return {variable: _rational(values.get(encode(variable).text)) for variable in variables}


def _rational(value: z3.ExprRef | None) -> Fraction:
    import z3

    if value is None:
        return Fraction(0)
    return Fraction((value.approx(20) if z3.is_algebraic_value(value) else value).as_string())
