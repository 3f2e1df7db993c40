"""The deterministic search for a small witness."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Any

from pyverify.conditions import Assumptions
from pyverify.engines.outcomes import NO_POINT, failed, passed
from pyverify.errors import InputError
from pyverify.evaluate import OutOfReach
from pyverify.evaluate.work import UNLIMITED, at_most
from pyverify.evidence import Evidence, Status, Witness, counted
from pyverify.language.claims import Claim
from pyverify.points.admissible import unvaried
from pyverify.points.compare import Point, failure_at, forget, has_infinite_part, is_met, sums_over_sequences
from pyverify.points.fillings import with_functions
from pyverify.points.irrational import irrational_witnesses
from pyverify.points.rough import Rough
from pyverify.points.survey import far_and_low
from pyverify.points.suspects import Suspects, first_points
from pyverify.points.witnesses import minimise

ENGINE = "hunt"

_A_STAGE, _A_COSTLY_STAGE, _A_BLIND_STAGE = 80, 16, 6  # points; a search is blind while none could be evaluated
_A_STAGES_WORK, _A_STEEP_STAGES_WORK, _LEAST_WORK = 500_000, 120_000, 2000  # as `evaluate.work` counts it
_BLIND_BASES = 3


@dataclass
class _Search:
    claim: Claim
    tried: set[frozenset[Any]] = field(default_factory=set)
    passed: list[Point] = field(default_factory=list)
    estimated: int = 0  # points that passed on an estimate, which is no test
    doubt: str = ""
    rough: Rough | None = None  # if a point may pass on a rough look

    def test(self, point: Point, work: int = UNLIMITED, *, thorough: bool = False) -> Witness | None:
        self.tried.add(frozenset(point.items()))
        try:
            with at_most(work):
                is_plain = self.rough and not thorough and self.rough.holds(point)
                witness = None if is_plain else failure_at(self.claim, point, thorough=thorough)
        except OutOfReach as doubt:
            self.doubt = str(doubt)
            return None
        if is_plain and has_infinite_part(self.claim.formula):
            self.estimated += 1
        elif witness is None and point not in self.passed:
            self.passed.append(point)
        return witness

    def through(self, points: Iterable[Point | None], most: int, work: int = UNLIMITED) -> Witness | None:
        """The first failure among at most so many new admissible points. One may take half of the work."""
        with at_most(work) as budget:
            paid = takewhile(lambda _: budget.left > _LEAST_WORK, points)
            new = (point for point in paid if point is not None and frozenset(point.items()) not in self.tried)
            return next(filter(None, (self.test(point, work // 2) for point in islice(new, most))), None)

    def further(self, suspects: Suspects, bases: list[Point]) -> Witness | None:
        forget()
        claim, is_costly = self.claim, has_infinite_part(self.claim.formula)
        if not is_costly or (self.passed and not unvaried(claim, self.passed)):  # or else more full tests are needed
            self.rough = Rough(claim)
        is_steep = is_costly or sums_over_sequences(claim)
        work = _A_STEEP_STAGES_WORK if is_steep else _A_STAGES_WORK
        ends = bases[:1] + bases[1:][-1:]  # the largest case sees the most poles
        for stage in suspects.stages(ends) if claim.variables else ():
            most = _A_STAGE if not is_costly else _A_COSTLY_STAGE if self.passed else _A_BLIND_STAGE
            if witness := self.through(stage, most, work):
                return witness
        far: Iterable[Point] = far_and_low(claim, ends) if claim.variables else ()
        if is_steep:  # Otherwise the survey knows well what a point costs.
            with at_most(2 * work):
                far = list(islice(far, _A_BLIND_STAGE))
        if witness := self.through(far, _A_STAGE, _A_STAGES_WORK if is_steep else UNLIMITED):
            return witness
        with at_most(_A_STAGES_WORK):
            closer = (self.test(base, thorough=True) for base in bases[: 1 if self.passed else _BLIND_BASES])
            return next(filter(None, closer), None)


def hunt(claim: Claim, *, quick: bool = False) -> Evidence:
    """Try typical points and then, unless `quick`, those that the claim singles out.

    The count `points` is how many admissible points passed, and `estimates` how many more seemed to on a rough look
    at a series or an integral. `models` is 1 if any point is known to be admissible.
    """
    if claim.has_functions:
        return _by_instances(claim, quick=quick)
    search = _Search(claim, rough=Rough(claim, shares=True) if quick else None)
    suspects = None if quick else Suspects(claim, quick=False)
    bases = list(suspects.typical()) if suspects else first_points(claim)
    if not bases and (reason := _impossibility(claim)):
        return Evidence(ENGINE, Status.VACUOUS, reason, {"points": 0})
    witness = search.through(bases, len(bases)) or (search.further(suspects, bases) if suspects else None)
    if witness:
        witness = minimise(claim, witness)
    elif suspects and (bases or len(suspects.numbers) == len(claim.variables)):
        # Hypotheses that no rational point meets may still be met where one variable is irrational.
        start = bases[0] if bases else dict.fromkeys(suspects.numbers, 1)
        with at_most(_A_STEEP_STAGES_WORK):
            witness = next(irrational_witnesses(claim, start), None)
    counts = {"points": len(search.passed), "models": int(bool(search.tried))}
    counts |= {"estimates": search.estimated} if search.estimated else {}
    if witness:
        return failed(ENGINE, witness, counts)
    numbers = (len(search.passed), "point"), (search.estimated, "rough estimate")
    summary = " and ".join(counted(number, noun) for number, noun in numbers if number)
    if search.passed:
        return passed(ENGINE, claim, search.passed, summary, counts)
    return Evidence(ENGINE, Status.UNDECIDED, summary or search.doubt or NO_POINT, counts)


def _by_instances(claim: Claim, *, quick: bool) -> Evidence:
    """A witness, or else whether any function meets the hypotheses. If `quick`, it stops at the first that does."""
    from pyverify.points.instances import candidates  # which loads the prover

    is_known = False
    for instance in candidates(claim):
        if quick and not instance.has_point:
            continue
        is_first = not quick and not is_known and instance.has_point  # which alone gets a thorough hunt
        with suppress(InputError, OutOfReach):
            if (witness := hunt(instance.relaxed, quick=not is_first).witness) and instance.confirms(witness):
                return failed(ENGINE, with_functions(claim, instance.functions, witness), {"points": 0})
        if (is_known := is_known or instance.has_point) and quick:
            break
    summary = "no sample function fails" if is_known else "no function is known that meets the hypotheses"
    return Evidence(ENGINE, Status.UNDECIDED, summary, {"points": 0, "models": int(is_known)})


def _impossibility(claim: Claim) -> str:
    """Why no point can meet the hypotheses, if that can be shown."""
    for condition in claim.given:
        with suppress(OutOfReach):
            if not condition.free and not is_met(condition, {}):
                return f"the hypothesis {condition} is false, or has no value"
    return "the hypotheses contradict each other" if Assumptions.of(claim.given).is_contradictory() else ""
