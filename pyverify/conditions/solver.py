"""The one door to z3. It works under a limit on resources, not on time, so that its answers repeat."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import z3

from pyverify.conditions.encoding import Encoded, encode
from pyverify.language.terms import Variable

RESOURCES = 300_000


def _solver(assertions: Sequence[Encoded]) -> z3.Solver:
    declarations = dict.fromkeys(line for code in assertions for line in code.declarations)
    solver = z3.SimpleSolver()
    solver.set("rlimit", RESOURCES)
    solver.from_string(
        "".join(["(declare-sort Entries 0)", *declarations, *(f"(assert {code.text})" for code in assertions)])
    )
    return solver


def is_unsatisfiable(assertions: Sequence[Encoded]) -> bool:
    """True only if z3 says so: "unknown" is not "yes"."""
    return bool(_solver(assertions).check() == z3.unsat)


def solution(assertions: Sequence[Encoded], variables: Iterable[Variable]) -> dict[Variable, Fraction] | None:
    """Values that z3 finds for the variables, with irrational ones rounded."""
    solver = _solver(assertions)
    if solver.check() != z3.sat:
        return None
    model = solver.model()
    values = {entry.name(): model[entry] for entry in model if not entry.arity()}
    return {variable: _rational(values.get(encode(variable).text)) for variable in variables}


def _rational(value: z3.ExprRef | None) -> Fraction:
    if value is None:
        return Fraction(0)
    return Fraction((value.approx(20) if z3.is_algebraic_value(value) else value).as_string())
