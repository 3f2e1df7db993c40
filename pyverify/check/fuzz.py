"""The fuzzer: hypothesis draws rational points beyond the sweep's sizes, and shrinks one at which the claim fails."""

from random import Random

import hypothesis
from hypothesis.database import InMemoryExampleDatabase

from pyverify.check.choices import Case
from pyverify.check.compare import failure_at, has_infinite_part, is_admissible, parts_within, status_of
from pyverify.check.draws import Reach, points
from pyverify.check.evidence import Evidence, Status, Witness
from pyverify.check.fillings import fillings
from pyverify.evaluate import OutOfReach
from pyverify.language.claims import Claim
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import Binder

ENGINE = "fuzz"

# For each kind of claim: how far to go, and at how many points. A count, unlike a clock, gives the same run twice.
_FINITE = Reach(whole=30, length=9, items=24, entry=12), 12
_ANALYTIC = Reach(whole=12, length=5, items=12, entry=9), 5
_EXPONENTIAL = Reach(whole=6, length=4, items=11, entry=12), 4
_TRIES_A_POINT, _MOST_OUT_OF_REACH, _SHRINKS_A_POINT = 5, 3, 20
_BYTES = 4096


def fuzz(claim: Claim, seed: int = 0) -> Evidence:
    """Test a claim at random admissible points. The same seed gives the same points."""
    tested = 0
    for functions in fillings(claim):
        formula, *given = (substitute(term, functions) for term in (claim.formula, *claim.given))
        run = _Run(Claim(formula, tuple(given)))
        if witness := run.search(seed):
            where = "".join(f", with {variable.name} = {function}" for variable, function in functions.items())
            summary = f"fails at a random point, then simplified{where}"
            return Evidence(ENGINE, status_of(witness), summary, {"points": tested + run.tested}, witness)
        tested += run.tested
    if not tested:
        return Evidence(ENGINE, Status.UNDECIDED, run.doubt or "no admissible point was drawn", {"points": 0})
    return Evidence(ENGINE, Status.TESTED, f"{tested} random point{'s' * (tested > 1)}", {"points": tested})


class _Failed(Exception):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness


class _Run:
    """The search for a witness against one claim without function variables."""

    def __init__(self, claim: Claim) -> None:
        self._claim, (self._reach, self._wanted) = claim, _effort(claim)
        self._seen: dict[frozenset[object], Witness | None] = {}
        self.tested = self._out_of_reach = 0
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
        @hypothesis.given(points(self._claim, self._reach))
        def holds(point: Case) -> None:
            if witness := self._judge(point):
                raise _Failed(witness)

        random, draw_from = Random(seed), holds.hypothesis.fuzz_one_input  # type: ignore[attr-defined]
        try:
            for _ in range(_TRIES_A_POINT * self._wanted if self._claim.variables else 1):
                draw_from(random.randbytes(_BYTES))
                if self.tested >= self._wanted or self._out_of_reach >= _MOST_OUT_OF_REACH:
                    break
        except _Failed as first:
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
                if is_admissible(self._claim, point):
                    self._seen[key] = failure_at(self._claim, point)
                    self.tested += 1
            except OutOfReach as doubt:
                self._out_of_reach += 1
                self.doubt = str(doubt)
        return self._seen.get(key)


def _effort(claim: Claim) -> tuple[Reach, int]:
    """Sums over sequences take exponential time, and series and integrals are slow at any size."""
    terms = (claim.formula, *claim.given)
    bound = (part.variable for term in terms for part in parts_within(term) if isinstance(part, Binder))
    if any(variable.sort is Sort.INTEGER_TUPLE for variable in bound):
        return _EXPONENTIAL
    return _ANALYTIC if has_infinite_part(claim.formula) else _FINITE
