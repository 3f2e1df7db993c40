"""The fuzzer: random rational points beyond the sweep's sizes. Hypothesis shrinks one at which the claim fails."""

import json
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from unittest import SkipTest

from pyverify.engines.calls import FEW_EXAMPLES, RandomFailure
from pyverify.engines.outcomes import passed
from pyverify.engines.under_limits import FIRST_TERMS, require_same_terms
from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evidence import Evidence, Status, Witness, counted
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Call, Term
from pyverify.points.admissible import unvaried
from pyverify.points.compare import (
    Point,
    exact_side,
    failure_at,
    failure_at_admissible,
    has_infinite_part,
    status_of,
    sums_over_a_box,
    sums_over_sequences,
)
from pyverify.points.draws import Reach
from pyverify.points.effort import cost
from pyverify.points.fillings import with_functions
from pyverify.points.instances import instances
from pyverify.points.pools import Draw, bare, pool_for, property_test
from pyverify.points.strategies import COARSE
from pyverify.points.witnesses import minimise, point_of
from pyverify.theories.laws import Beta

ENGINE = "fuzz"

# How far to go, for each kind of claim.
_FINITE = Reach(whole=30, length=8, items=16, entry=8, may_widen=True)
_ANALYTIC = Reach(whole=12, length=4, items=12, entry=8)
_EXPONENTIAL = Reach(whole=6, length=4, items=11, entry=8)
_BOXED = Reach(whole=3, length=4, items=11, entry=8)
_RECURSIVE = Reach(whole=6, length=3, items=10, entry=2)
_SPARE_POINTS = 20  # beyond those asked for, until every variable has varied
_SPARE_MISSES = 3  # how many more points may be out of reach than have passed
_MOST_OPERATIONS = 10_000  # for a point beyond the usual reach
_MOST_SHRINKS = 200


def fuzz(
    claim: Claim, seed: int = 0, examples: int = FEW_EXAMPLES, seconds: float = math.inf, replays: Sequence[bytes] = ()
) -> Evidence:
    """Test a claim at its earlier failures, and then at so many distinct admissible points, which the seed decides.

    After `seconds` it reports the points that it has, where a time limit from outside would lose them all.
    """
    runs, deadline = [], time.monotonic() + seconds
    for functions, instance in instances(claim):
        runs.append(run := _Run(instance, seed))
        if found := run.replay(replays) or run.search(examples, deadline):
            summary, witness = "fails at a random point, then simplified", with_functions(claim, functions, found)
            replay = json.dumps(dict(found.point), default=str).encode()
            return RandomFailure(
                ENGINE, status_of(witness), summary, {"points": len(run.passed)}, witness, replay=replay
            )
    if not runs:
        return Evidence(ENGINE, Status.UNDECIDED, "no function is known that meets the hypotheses", {"points": 0})
    if not (tested := sum(len(run.passed) for run in runs)):
        return Evidence(ENGINE, Status.UNDECIDED, run.doubt or "no admissible point was drawn", {"points": 0})
    best = max(runs, key=lambda run: len(run.passed))
    summary = counted(tested, "random point") + ", until time ran out" * any(run.is_cut_short for run in runs)
    summary += f", by the first {FIRST_TERMS} terms of each limit" * best.is_termwise
    evidence = passed(ENGINE, best.claim, best.passed, summary, {"points": tested})
    if claim.has_functions and evidence.reach:
        return replace(evidence, reach=f"at {counted(tested, 'point')}, with sample functions")
    return evidence


class _Failed(Exception):
    def __init__(self, witness: Witness) -> None:
        self.witness = witness


class _Run:
    """The search for a witness against one claim without function variables."""

    def __init__(self, claim: Claim, seed: int) -> None:
        self.claim, self._seed, self._reach = claim, seed, _reach(claim)
        self._nested = [side for side in claim.sides if nests_under_infinity(side)]
        self.passed: list[Point] = []
        self.doubt, self.is_cut_short, self.is_termwise = "", False, False

    def replay(self, replays: Sequence[bytes]) -> Witness | None:
        for replay in replays:
            # The claim may have changed since, so that the point no longer fits it.
            with suppress(OutOfReach, LookupError, TypeError, ValueError, AttributeError):
                saved = json.loads(replay).items()
                point = {name: tuple(map(Fraction, x)) if isinstance(x, list) else Fraction(x) for name, x in saved}
                if witness := failure_at(self.claim, point_of(self.claim, Witness(point, None, None))):
                    return witness
        return None

    def search(self, examples: int, deadline: float) -> Witness | None:
        misses = 0
        for draw in self._draws():
            try:
                if witness := self._judge(draw.point):
                    return self._shrunk(draw, witness)
                self.passed.append(draw.point)
            except OutOfReach as doubt:
                misses, self.doubt = misses + 1, str(doubt)
            spare = len(self.passed) - examples
            is_enough = spare >= _SPARE_POINTS or (spare >= 0 and not unvaried(self.claim, self.passed))
            self.is_cut_short = not is_enough and time.monotonic() > deadline
            if is_enough or self.is_cut_short or misses >= len(self.passed) + _SPARE_MISSES:
                break
        return None

    def _draws(self) -> Iterator[Draw]:
        pool, too_dear = pool_for(bare(self.claim), self._reach, self._seed), 0
        for draw in pool:
            if draw.reach.whole == self._reach.whole or cost(self.claim, draw.point) <= _MOST_OPERATIONS:
                yield draw
            elif (too_dear := too_dear + 1) > len(self.passed):
                return
        self.doubt = self.doubt or pool.doubt

    def _judge(self, point: Point) -> Witness | None:
        try:
            self._require_exact(point)
            return failure_at_admissible(self.claim, point)
        except OutOfReach:
            if head(self.claim.formula) != "eq" or not self._nested or not all(map(_is_limit, self.claim.sides)):
                raise
        left, right = self.claim.sides
        require_same_terms(left, right, point)
        self.is_termwise = True
        return None

    def _require_exact(self, point: Point) -> None:
        """Balls need minutes for a sum inside a series, so only exact values will do."""
        for side in self._nested:
            with suppress(Undefined):
                exact_side(side, point)

    def _shrunk(self, draw: Draw, witness: Witness) -> Witness:
        if has_infinite_part(self.claim.formula):
            return minimise(self.claim, witness)  # It takes far fewer of these costly evaluations.
        seen: dict[frozenset[object], Witness | None] = {}

        def check(point: Point) -> None:
            if (key := frozenset(point.items())) not in seen and len(seen) < _MOST_SHRINKS:
                seen[key] = None
                with suppress(OutOfReach):
                    seen[key] = failure_at(self.claim, point)
            if found := seen.get(key):
                raise _Failed(found)

        test = property_test(bare(self.claim), draw.reach, check, self._seed)
        try:
            with suppress(_Failed):
                test.hypothesis.fuzz_one_input(draw.randomness)
            test()
        except _Failed as simplest:
            return simplest.witness
        except SkipTest:  # under `--hypothesis-seed`, hypothesis looks in no database
            return minimise(self.claim, witness)
        return witness


def _is_limit(term: Term) -> bool:
    return isinstance(term, Binder) and term.kind == "limit"


def nests_under_infinity(term: Term) -> bool:
    """Whether a series or a limit holds a further sum, product or integral."""
    infinite = (part for part in parts_within(term) if isinstance(part, Binder) and has_infinite_part(part.domain))
    return any(isinstance(inner, Binder) for part in infinite for inner in parts_within(part.body))


def _reach(claim: Claim) -> Reach:
    """Sums and recursions over sequences take exponential time, and series and integrals are slow at any size."""
    parts = [part for term in (claim.formula, *claim.given) for part in parts_within(term)]
    recursions = [part.definition for part in parts if isinstance(part, Call) and part.definition.is_recursive]
    if any(variable.sort is Sort.INTEGER_TUPLE for definition in recursions for variable in definition.explicit):
        reach = _RECURSIVE
    elif sums_over_a_box(claim):
        reach = _BOXED
    elif sums_over_sequences(claim):
        reach = _EXPONENTIAL
    else:
        reach = _ANALYTIC if has_infinite_part(claim.formula) else _FINITE
    is_steep = any(map(nests_under_infinity, claim.sides)) or any(map(_takes_a_ratio, parts))
    return replace(reach, grain=COARSE) if is_steep and has_infinite_part(claim.formula) else reach


def _takes_a_ratio(term: Term) -> bool:
    """As (α/d)_t does: summed exactly over t, it is written out in about α/d factors."""
    inner = parts_within(term) if head(term) in ("rf", "ff", "gamma", "beta", "binomial", Beta.name) else ()
    return any(head(part) == "div" and part.parts[1].free for part in inner)
