"""The exact sweep: every case of a claim's whole numbers and sequences up to a size, for all real parameters at once.

In each case the hypotheses mark out regions of the parameters, and on each region the formula is decided with the
parameters symbolic. A failure there only suggests a witness, which `compare.failure_at` must confirm.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pyverify.engines import truncation
from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.exact.regions import Region, Undetermined
from pyverify.evaluate.exact.splitting import Hypotheses, Outcome, is_empty, pieces
from pyverify.evidence import Evidence, Status, Witness, counted, value_text
from pyverify.language.claims import Claim
from pyverify.language.sorts import Sort
from pyverify.language.terms import Variable
from pyverify.points.admissible import GENERIC, at_shares
from pyverify.points.cases import extent
from pyverify.points.choices import Case, is_about_wholes
from pyverify.points.compare import Point, failure_at, status_of
from pyverify.points.fillings import examples_for, filled, with_functions
from pyverify.points.instances import instances
from pyverify.points.witnesses import minimise
from pyverify.points.workload import Workload

ENGINE = "sweep"


def sweep(claim: Claim, size: int | None = None, *, is_step: bool = False) -> Evidence:
    """Check a claim in every case up to a size. By default that is 7, or less if it has several discrete variables."""
    evidence = _swept(filled(claim, {}), size, is_step=is_step)
    if evidence.status is Status.UNDECIDED and claim.has_functions:
        evidence = _by_examples(claim, size, evidence, is_step=is_step)
    if evidence.status is Status.EXACT and (cut := truncation.truncated(claim)):
        labels = f"cut at labels up to {truncation.LARGEST_LABEL}"
        if (listed := _swept(cut, truncation.MOST_ITEMS)).status is not Status.EXACT:
            return Evidence(ENGINE, Status.UNDECIDED, f"the sides could not be matched when {labels}", evidence.counts)
        summary = f"{evidence.summary}; also {labels}, each listed, for {listed.summary}"
        counts = {**evidence.counts, "largest label": truncation.LARGEST_LABEL}
        return replace(evidence, summary=summary, counts=counts)
    return evidence


def _by_examples(claim: Claim, size: int | None, undecided: Evidence, *, is_step: bool) -> Evidence:
    """Fill in the function variables. Only an axiom's own examples stand for all functions; any may refute."""
    found = []
    for functions, instance in instances(claim):
        found.append(evidence := _swept(instance, size, is_step=is_step))
        if evidence.witness:
            return replace(evidence, witness=with_functions(claim, functions, evidence.witness))
        if evidence.status is not Status.EXACT:
            return undecided
    if not examples_for(claim):
        return undecided
    least = min(found, key=lambda evidence: evidence.counts["size"])
    examples = f"with {counted(len(found), 'example')} for the function"
    return replace(least, summary=f"{least.summary}, {examples}", reach=f"{least.reach}, {examples}")


def _swept(claim: Claim, size: int | None, *, is_step: bool = False) -> Evidence:
    workload = Workload(claim, size, is_step=is_step)
    hypotheses = Hypotheses((each for each in claim.given if not is_about_wholes(each)), claim.variables)
    counts = {"size": 0, "cases": 0, "computed": 0}
    is_met, settled = False, set[tuple[object, ...]]()
    try:
        for batch in workload.batches():
            for case in batch.cases:
                for region in hypotheses.regions(case):
                    # Cases often differ only in variables that the formula does not mention.
                    if (seen := (region, *map(case.get, claim.formula.free))) in settled:
                        continue
                    settled.add(seen)
                    is_met = is_met or _sample(region) is not None
                    for piece, outcome in pieces(region, claim.formula, case):
                        if outcome is not True and not is_empty(piece):
                            return _failure(claim, case, piece, outcome, counts)
            counts = {
                "size": batch.size,
                "cases": counts["cases"] + batch.covered,
                "computed": counts["computed"] + len(batch.cases),
            }
    except OutOfReach as doubt:
        return Evidence(ENGINE, Status.UNDECIDED, f"a hypothesis is out of reach: {doubt}", counts)
    if not is_met:
        return Evidence(ENGINE, Status.UNDECIDED, f"no case up to size {counts['size']} meets the hypotheses", counts)
    return Evidence(ENGINE, Status.EXACT, _summary(claim, counts), counts, reach=_reach(claim, counts["size"]))


def _reach(claim: Claim, size: int) -> str:
    if bounded := extent(claim, size):
        return f"for {bounded}".replace("<=", "≤").replace(">=", "≥")
    names = ", ".join(variable.name for variable in claim.variables)
    return names and f"for all {'admissible' if claim.given else 'real'} {names}"


def _summary(claim: Claim, counts: Mapping[str, int]) -> str:
    if not (reach := extent(claim, counts["size"])) and counts["cases"] == 1:
        return "all parameters" if claim.variables else "its one case"
    shared = f", {counts['computed']:,} distinct" if counts["computed"] < counts["cases"] else ""
    return f"{reach or 'every case'} ({counted(counts['cases'], 'case')}{shared})"


@lru_cache(maxsize=1 << 10)
def _sample(region: Region) -> dict[Variable, Fraction] | None:
    """A rational point of a region: z3's suggestion, if it does meet the conditions."""
    model = region.assumptions.model() if region.conditions else {}
    with suppress(OutOfReach):
        if model is not None and all(exact_value(condition, model) is True for condition in region.conditions):
            return model
    return None


def _failure(claim: Claim, case: Case, region: Region, outcome: Outcome, counts: Mapping[str, int]) -> Evidence:
    where = f" at {_case_text(case)}" if _case_text(case) else ""
    is_suspect = not isinstance(outcome, OutOfReach) or isinstance(outcome, Undetermined)
    if is_suspect and not claim.has_functions and (witness := _witness(claim, case, region)):
        return Evidence(ENGINE, status_of(witness), f"fails{where or ' for some parameters'}", counts, witness)
    if isinstance(outcome, OutOfReach):
        return Evidence(ENGINE, Status.UNDECIDED, f"out of reach{where}: {outcome}", counts)
    suspicion = f"{outcome} seems possible" if isinstance(outcome, Undefined) else "it seems to fail"
    return Evidence(ENGINE, Status.UNDECIDED, f"{suspicion}{where}, but no witness was confirmed", counts)


def _case_text(case: Case) -> str:
    shown = ((variable, value) for variable, value in case.items() if variable.sort is not Sort.REAL_TUPLE)
    return ", ".join(f"{key.name} = {value if isinstance(value, tuple) else value_text(value)}" for key, value in shown)


def _witness(claim: Claim, case: Case, region: Region) -> Witness | None:
    for point in suspects_in(claim, case, region):
        with suppress(OutOfReach):
            if point is not None and (witness := failure_at(claim, point)):
                return minimise(claim, witness)
    return None


def suspects_in(claim: Claim, case: Case, region: Region) -> Iterator[Point | None]:
    if (model := _sample(region)) is not None:

        def filled(value: Any) -> Any:
            if isinstance(value, Variable):
                return model.get(value, GENERIC[0])
            return tuple(map(filled, value)) if isinstance(value, tuple) else value

        yield {variable: filled(case.get(variable, variable)) for variable in claim.variables}
    yield at_shares(claim, case, GENERIC)
