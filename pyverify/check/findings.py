"""Gathering the evidence on one claim, and weighing it."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from pyverify.check.verdicts import WEAKEST_FIRST, Verdict
from pyverify.check.workers import NotStarted, Stopped, Worker
from pyverify.engines.calls import KERNEL, Derivation
from pyverify.errors import InputError, InternalError
from pyverify.evidence import Evidence, Status
from pyverify.language.claims import Claim

Engine = Callable[[Any], Evidence]

# The order in which evidence is listed, whichever engine finished first.
_ORDER = (KERNEL, "sweep", "fuzz", "mpmath", "hunt", "glance", "denial", "hypotheses")


class Findings:
    """The evidence so far, by engine."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.evidence: dict[str, Evidence] = {}
        self.crashes: dict[str, Exception] = {}
        self._seconds: list[float] = []

    def consult(self, name: str, engine: Engine, worker: Worker, seconds: float, subject: object = None) -> None:
        """Run an engine once. One that stalls or crashes leaves no evidence, and the others go on."""
        if name in self.evidence:
            return
        start = time.perf_counter()
        try:
            self.evidence[name] = worker.call(engine, self.claim if subject is None else subject, seconds)
        except Stopped as stop:
            self.cut_short(name, stop)
        except (InputError, NotStarted):
            raise
        except Exception as error:
            self.crashes[name] = error
            self.evidence[name] = Evidence(name, Status.UNDECIDED, f"crashed with {error!r}", {"failures": 1})
        self._seconds.append(time.perf_counter() - start)

    def cut_short(self, name: str, stop: Stopped) -> None:
        self.evidence[name] = Evidence(name, Status.UNDECIDED, str(stop), {"stopped": 1})

    def has(self, *statuses: Status) -> bool:
        return any(found.status in statuses for found in self.evidence.values())

    @property
    def has_fault(self) -> bool:
        return any(found.status.is_fault for found in self.evidence.values())

    @property
    def is_admissible(self) -> bool:
        """Whether some point is known to meet the hypotheses. Too few points to earn `tested` still show that."""
        is_met = any(found.counts.get("models") or found.counts.get("points") for found in self.evidence.values())
        return is_met or self.has(Status.EXACT, Status.TESTED)

    @property
    def has_too_few_points(self) -> bool:
        """Whether points passed, but none of the engines could vary them enough."""
        has_points = any(found.counts.get("points") for found in self.evidence.values())
        return has_points and not self.has(Status.EXACT, Status.TESTED)

    @property
    def is_settled(self) -> bool:
        return self.has_fault or (self.has(Status.PROVED) and self.is_admissible)

    @property
    def lacks_proof(self) -> bool:
        return KERNEL in self.evidence and not self.has(Status.PROVED)

    @property
    def is_blocked(self) -> bool:
        """Whether nothing is wrong but that the prover stopped at something which the step cites."""
        return self.lacks_proof and self.evidence[KERNEL].is_blocked and not self.has_fault

    def raise_crash(self) -> None:
        if self.crashes:
            raise InternalError(self.verdict().internal_error) from next(iter(self.crashes.values()))

    def verdict(self, prefer: Status | None = None) -> Verdict:
        """Weigh the evidence. Of several witnesses it keeps the smallest, of the kind preferred if there is one."""
        found = {name: self.evidence[name] for name in _ORDER if name in self.evidence}
        if found.keys() - self.crashes.keys() >= {"hunt", "glance"} and not found["glance"].witness:
            found.pop("glance" if found["hunt"].status is not Status.UNDECIDED else "hunt")  # one repeats the other
        evidence = tuple(found.values())
        crashes = "; ".join(f"the {name} engine {self.evidence[name].summary}" for name in sorted(self.crashes))
        verdict = partial(Verdict, self.claim, evidence=evidence, internal_error=crashes, seconds=sum(self._seconds))
        if failures := [each for each in evidence if each.witness]:
            smallest = min(failures, key=lambda each: (each.status is not prefer, each.witness and each.witness.size))
            clash = "the kernel proved this claim" if self.has(Status.PROVED) else ""
            clash = "z3 found its hypotheses contradictory" if self.has(Status.VACUOUS) else clash
            error = f"{clash}, yet the {smallest.engine} engine has a counterexample" if clash else crashes
            return verdict(smallest.status, witness=smallest.witness, internal_error=error)
        if self.has(Status.VACUOUS):
            return verdict(Status.VACUOUS)
        kernel = self.evidence.get(KERNEL)
        if isinstance(kernel, Derivation) and self.is_admissible:
            return verdict(Status.PROVED, axioms=kernel.axioms, certificates=kernel.certificates)
        reached = [each.status for each in evidence if each.status is not Status.PROVED]
        stopped = kernel.summary if kernel else ""
        if isinstance(kernel, Derivation):
            stopped = "it follows from the hypotheses, but no point is known that meets them"
        return verdict(max(reached, key=WEAKEST_FIRST.index, default=Status.UNDECIDED), stopped=stopped)
