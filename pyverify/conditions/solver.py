"""The one door to z3. It works under a limit on resources, so that its answers repeat.

It is imported when it is first asked, since many claims never need it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import takewhile
from typing import TYPE_CHECKING

from pyverify.conditions.clock import within
from pyverify.conditions.encoding import Encoded, encode
from pyverify.language.terms import Variable

if TYPE_CHECKING:
    import z3

RESOURCES = 300_000

# On a rare question z3 hardly counts its work, and would run for many minutes, so a clock backs the limit up.
# Otherwise the resources last about 0.1 s. An interpreter with a history gets a share of each.
SECONDS = 0.5
FIRST_SHARE = 1 / 6
_PRELUDE = "(declare-sort Entries 0)"

Script = tuple[str, ...]  # declarations, and then assertions


class _Interpreter:
    """A running z3. It keeps those lines of one script that the next has too: mostly the hypotheses."""

    def __init__(self) -> None:
        import z3

        self._context = z3.Context()
        self._levels: list[frozenset[str]] = []  # the lines at each level of its stack
        self._last: frozenset[str] = frozenset()
        self.allow(1)
        self.run(_PRELUDE)

    def allow(self, share: float) -> None:
        self._seconds = share * SECONDS
        self.run(f"(set-option :rlimit {int(share * RESOURCES)})")

    def run(self, commands: str) -> str:
        import z3

        evaluate = partial(z3.Z3_eval_smtlib2_string, self._context.ref(), commands)
        try:
            output = within(self._seconds, evaluate, self._interrupt)
        except z3.Z3Exception:  # raised when the resources run out at an awkward moment
            output = None
        return "unknown" if output is None else str(output).strip()

    def _interrupt(self) -> None:
        import z3

        with suppress(z3.Z3Exception):  # which would be an error of the question's, if that has just ended
            self._context.interrupt()

    def answer(self, script: Script) -> str:
        """Its stack comes to hold exactly the script. After any answer but "sat" or "unsat" it is unfit for use."""
        lines = frozenset(script)
        kept = list(takewhile(lines.issuperset, self._levels))
        missing = lines.difference(*kept)
        commands = f"(pop {len(self._levels) - len(kept)})"
        for level in filter(None, (missing & self._last, missing - self._last)):  # what recurs goes lower
            commands += "(push)" + "".join(filter(level.__contains__, script))
            kept.append(level)
        self._levels, self._last = kept, lines
        return self.run(f"{commands}(check-sat)")


_idle: list[_Interpreter] = []


def _script(assertions: Sequence[Encoded]) -> Script:
    declarations = {line: None for code in assertions for line in code.declarations}
    return *declarations, *[f"(assert {code.text})" for code in assertions]


def is_unsatisfiable(assertions: Sequence[Encoded]) -> bool:
    """True only if z3 says so: "unknown" is not "yes"."""
    answer = _answer(script := _script(assertions))
    if answer == "unknown" and all(line.endswith("() Real)") for code in assertions for line in code.declarations):
        answer = _over_the_reals(script)
    return answer == "unsat"


@lru_cache(maxsize=1 << 8)
def _over_the_reals(script: Script) -> str:
    """Ask the procedure for polynomials in real variables, which settles much that the general one leaves."""
    return _Interpreter().run(f"{''.join(script)}(check-sat-using qfnra-nlsat)")


@lru_cache(maxsize=1 << 11)
def _answer(script: Script) -> str:
    """Ask an interpreter that is already running, which is quick. If it cannot tell, ask one with no history."""
    for running in (_idle.pop(), None) if _idle else (None,):
        interpreter = running or _Interpreter()
        if (answer := interpreter.answer(script)) in ("sat", "unsat"):
            if not running:
                interpreter.allow(FIRST_SHARE)
            _idle.append(interpreter)
            return answer
    return "unknown"


def solution(assertions: Sequence[Encoded], variables: Iterable[Variable]) -> dict[Variable, Fraction] | None:
    """Values that z3 finds for the variables, with irrational ones rounded."""
    import z3

    solver = z3.SimpleSolver()
    solver.set(rlimit=RESOURCES, timeout=int(1000 * SECONDS))
    solver.from_string(_PRELUDE + "".join(_script(assertions)))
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
