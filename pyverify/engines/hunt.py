"""The deterministic search for a small witness."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pyverify.conditions import Assumptions
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Evidence, Status, Witness, counted
from pyverify.language.claims import Claim
from pyverify.points.compare import Point, failure_at, has_infinite_part, status_of
from pyverify.points.suspects import Suspects
from pyverify.points.witnesses import minimise

ENGINE = "hunt"


@dataclass
class _Search:
    claim: Claim
    passed: dict[frozenset[Any], bool] = field(default_factory=dict)  # for each point that was tried
    doubt: str = ""

    @property
    def points(self) -> int:
        return sum(self.passed.values())

    def test(self, point: Point, *, thorough: bool = False) -> Witness | None:
        key = frozenset(point.items())
        self.passed.setdefault(key, False)
        try:
            witness = failure_at(self.claim, point, thorough=thorough)
        except OutOfReach as doubt:
            self.doubt = str(doubt)
            return None
        self.passed[key] = witness is None
        return witness

    def through(self, points: Iterable[Point | None], most: int) -> Witness | None:
        """The first failure among at most so many new admissible points."""
        new = (point for point in points if point is not None and frozenset(point.items()) not in self.passed)
        return next(filter(None, map(self.test, islice(new, most))), None)


def hunt(claim: Claim, *, quick: bool = False) -> Evidence:
    """Try typical points and then, unless `quick`, those that the claim singles out.

    The count `points` is how many admissible points passed; `models` is 1 if any point is known to be admissible.
    """
    if claim.has_functions:
        return Evidence(ENGINE, Status.UNDECIDED, "a function variable has no values to try", {"points": 0})
    search, suspects = _Search(claim), Suspects(claim, quick=quick)
    is_costly = has_infinite_part(claim.formula)
    bases = [point for point in suspects.typical() if point is not None]
    if not bases and Assumptions.of(claim.given).is_contradictory():
        return Evidence(ENGINE, Status.VACUOUS, "the hypotheses contradict each other", {"points": 0})
    witness = search.through(bases, 2 if quick and is_costly else 4)
    for stage in () if quick or not claim.variables else suspects.stages(bases):
        # Where nothing can be evaluated, only a proof of divergence is left to find.
        witness = witness or search.through(stage, 80 if not is_costly else 16 if search.points else 6)
    if not (witness or quick):
        witness = next(
            filter(None, (search.test(base, thorough=True) for base in bases[: 1 if search.points else 3])), None
        )
    counts = {"points": search.points, "models": int(bool(search.passed))}
    if witness:
        witness = minimise(claim, witness)
        summary = witness.cause or "the claim is false at the witness"
        return Evidence(ENGINE, status_of(witness), summary, counts, witness)
    if search.points:
        return Evidence(ENGINE, Status.TESTED, counted(search.points, "point"), counts)
    return Evidence(ENGINE, Status.UNDECIDED, search.doubt or "no point was found that meets the hypotheses", counts)
