"""The fuzzer: hypothesis draws rational points beyond the sweep's sizes, and shrinks one at which the claim fails."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import hypothesis
from hypothesis.database import InMemoryExampleDatabase

from pyverify.engines.outcomes import passed
from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evidence import Evidence, Status, Witness, counted
from pyverify.language.claims import Claim
from pyverify.language.sorts import Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Call, Term
from pyverify.points.admissible import unvaried
from pyverify.points.choices import Case
from pyverify.points.compare import Point, failure_at, has_infinite_part, is_admissible, status_of, sums_over_sequences
from pyverify.points.draws import Reach, points
from pyverify.points.fillings import filled, fillings, with_functions
from pyverify.points.witnesses import minimise

ENGINE = "fuzz"

# For each kind of claim: how far to go, and at how many points. A count, unlike a clock, gives the same run twice.
_FINITE = Reach(whole=30, length=8, items=16, entry=8), 7
_ANALYTIC = Reach(whole=12, length=4, items=12, entry=8), 3
_EXPONENTIAL = Reach(whole=6, length=4, items=11, entry=8), 3
_RECURSIVE = Reach(whole=6, length=3, items=10, entry=2), 3
_TRIES_A_POINT, _MOST_OUT_OF_REACH, _SHRINKS_A_POINT = 8, 3, 20
_BYTES = 4096  # of randomness for one point
_MOSTLY_ZERO = bytes(byte if byte < 64 else 0 for byte in range(256))  # three bytes in four become 0


def fuzz(claim: Claim, seed: int = 0) -> Evidence:
    """Test a claim at random admissible points. The same seed gives the same points."""
    runs = []
    for functions in fillings(claim):
        runs.append(run := _Run(filled(claim, functions)))
        if witness := run.search(seed):
            summary, witness = "fails at a random point, then simplified", with_functions(claim, functions, witness)
            return Evidence(ENGINE, status_of(witness), summary, {"points": len(run.passed)}, witness)
    if not (tested := sum(len(run.passed) for run in runs)):
        return Evidence(ENGINE, Status.UNDECIDED, run.doubt or "no admissible point was drawn", {"points": 0})
    best = max(runs, key=lambda run: len(run.passed))
    evidence = passed(ENGINE, best.claim, best.passed, counted(tested, "random point"), {"points": tested})
    if claim.has_functions and evidence.reach:
        return replace(evidence, reach=f"at {counted(tested, 'point')}, with sample functions")
    return evidence


class _Failed(Exception):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness


class _Run:
    """The search for a witness against one claim without function variables."""

    def __init__(self, claim: Claim) -> None:
        self.claim, (self._reach, self._wanted) = claim, _effort(claim)
        self._nested = [side for side in claim.sides if nests_under_infinity(side)]
        self._seen: dict[frozenset[object], Witness | None] = {}
        self.passed: list[Point] = []
        self._out_of_reach = 0
        self.doubt = ""

    def search(self, seed: int) -> Witness | None:
        # Draws come from our own bytes: hypothesis's generator favours tiny values at first, and varies with the
        # modules that happen to be loaded. A failure waits in memory, where the test itself picks it up to shrink it.
        @hypothesis.settings(
            hypothesis.settings.get_profile("default"),
            database=InMemoryExampleDatabase(),
            phases=[hypothesis.Phase.reuse, hypothesis.Phase.shrink],
            deadline=None,
            derandomize=False,
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.seed(seed)
        @hypothesis.given(points(self.claim, self._reach))
        def holds(point: Case) -> None:
            if witness := self._judge(point):
                raise _Failed(witness)

        random, draw_from = Random(seed), holds.hypothesis.fuzz_one_input  # type: ignore[attr-defined]
        try:
            for attempt in range(_TRIES_A_POINT * self._wanted if self.claim.variables else 1):
                # Hypotheses that large values keep failing are often met by small ones.
                is_late = attempt >= 2 * self._wanted
                draw_from(random.randbytes(_BYTES).translate(_MOSTLY_ZERO if is_late else None))
                is_enough = len(self.passed) >= self._wanted and not unvaried(self.claim, self.passed)
                if is_enough or self._out_of_reach >= _MOST_OUT_OF_REACH:
                    break
        except _Failed as first:
            if has_infinite_part(self.claim.formula):
                return minimise(self.claim, first.witness)  # It takes far fewer of these costly evaluations.
            try:
                holds()
            except _Failed as simplest:
                return simplest.witness
            return first.witness
        return None

    def _judge(self, point: Case) -> Witness | None:
        key = frozenset(point.items())
        if key not in self._seen and len(self._seen) < (_TRIES_A_POINT + _SHRINKS_A_POINT) * self._wanted:
            self._seen[key] = None
            try:
                if is_admissible(self.claim, point):
                    for side in self._nested:  # Balls need minutes for these, so only exact values will do.
                        with suppress(Undefined):
                            exact_value(side, point)
                    self._seen[key] = failure_at(self.claim, point)
                    self.passed += [] if self._seen[key] else [point]
            except OutOfReach as doubt:
                self._out_of_reach += 1
                self.doubt = str(doubt)
        return self._seen.get(key)


def nests_under_infinity(term: Term) -> bool:
    """Whether a series or a limit holds a further sum, product or integral."""
    infinite = (part for part in parts_within(term) if isinstance(part, Binder) and has_infinite_part(part.domain))
    return any(isinstance(inner, Binder) for part in infinite for inner in parts_within(part.body))


def _effort(claim: Claim) -> tuple[Reach, int]:
    """Sums and recursions over sequences take exponential time, and series and integrals are slow at any size."""
    parts = [part for term in (claim.formula, *claim.given) for part in parts_within(term)]
    recursions = [part.definition for part in parts if isinstance(part, Call) and part.definition.is_recursive]
    if any(variable.sort is Sort.INTEGER_TUPLE for definition in recursions for variable in definition.explicit):
        return _RECURSIVE
    if sums_over_sequences(claim):
        return _EXPONENTIAL
    return _ANALYTIC if has_infinite_part(claim.formula) else _FINITE
