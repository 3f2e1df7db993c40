"""What the evidence adds up to: for one claim, for a result with its steps and errata, and for a whole run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from pyverify.check.citations import cited_first
from pyverify.evidence import Coordinate, Evidence, Status, Witness, value_text
from pyverify.language.claims import Claim
from pyverify.language.proof import Erratum, Proof, Step
from pyverify.language.show.markdown import claim_markdown, escaped, paragraphs
from pyverify.language.terms import Term

WEAKEST_FIRST = (
    Status.REFUTED,
    Status.UNDEFINED,
    Status.VACUOUS,
    Status.UNDECIDED,
    Status.TESTED,
    Status.EXACT,
    Status.PROVED,
)


class ExitCode(IntEnum):
    PASSED = 0
    FAULT = 1
    BAD_INPUT = 2
    BELOW_REQUIRED = 3
    CRASHED = 70  # EX_SOFTWARE of <sysexits.h>


def weakest(statuses: Iterable[Status]) -> Status:
    return min(statuses, key=WEAKEST_FIRST.index)


def headline(status: Status, reach: str) -> str:
    """A status with what it covers, such as "exact for n ≤ 7; not proved"."""
    return f"{status} {reach}".strip() + "; not proved" * (status in (Status.EXACT, Status.TESTED))


def exit_code(status: Status, required: Status) -> ExitCode:
    if status.is_fault:
        return ExitCode.FAULT
    return ExitCode.PASSED if weakest([status, required]) is required else ExitCode.BELOW_REQUIRED


def worst(codes: Iterable[ExitCode]) -> ExitCode:
    """A crash outranks all else, and a fault outranks a status that is merely too weak."""
    return min(filter(None, codes), key=lambda code: (code is not ExitCode.CRASHED, code), default=ExitCode.PASSED)


@dataclass(frozen=True, repr=False)
class Verdict:
    """The status of one claim, and what it rests on."""

    claim: Claim
    status: Status
    evidence: tuple[Evidence, ...] = ()
    witness: Witness | None = None
    axioms: tuple[str, ...] = ()  # ids in `pyverify.axioms`
    certificates: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()  # what was inferred in reading the claim
    stopped: str = ""  # why a claim without a fault is not proved
    rests_on: tuple[str, ...] = ()  # ids of the failed steps or results that alone keep a step from being proved
    holds_except: str = ""  # a condition outside which a failing claim was proved
    internal_error: str = ""  # set when an engine crashed, or the engines contradict each other
    seconds: float = 0.0

    @property
    def counterexample(self) -> Mapping[str, Coordinate] | None:
        """The witness's values by name. It is empty, not None, for a failing claim without variables."""
        return None if self.witness is None else dict(self.witness.point)

    @property
    def checked(self) -> tuple[Evidence, ...]:
        """The evidence of the engines that evaluated the claim and found no fault."""
        return tuple(found for found in self.evidence if found.status in (Status.EXACT, Status.TESTED))

    @property
    def has_crash(self) -> bool:
        return any(found.counts.get("failures") for found in self.evidence)

    @property
    def reach(self) -> str:
        """What the status `exact` or `tested` covers. Engines may share points, so their counts are not added."""
        reached = [found for found in self.checked if found.status is self.status and found.reach]
        if not reached:
            return ""
        reach = max(reached, key=lambda found: found.counts.get("points", 0)).reach
        are_several = sum(bool(found.counts.get("points")) for found in self.checked) > 1
        return re.sub(r"^at \S+ points?", r"\g<0> or more", reach) if are_several else reach

    @property
    def headline(self) -> str:
        return headline(self.status, self.reach)

    def __bool__(self) -> bool:
        """Whether the claim is proved, so that `assert verify(...)` can fail."""
        return self.status is Status.PROVED

    def __repr__(self) -> str:
        at = f" at {point_text(self.witness.point)}" if self.witness and self.witness.point else ""
        return f"<Verdict: {self.status}{at}>"

    def _repr_markdown_(self) -> str:
        notes = [*self.assumed, *self.stopped.splitlines()]
        notes.append(self.holds_except and f"holds except where {self.holds_except}")
        if witness := self.witness:
            notes += [f"at {point_text(witness.point)}" if witness.point else "", witness.cause]
            notes += [f"{name} side {side}" for name, side in (("left", witness.lhs), ("right", witness.rhs)) if side]
        notes += [f"axiom {axiom}" for axiom in self.axioms]
        listed = "\n".join(f"- {escaped(note)}" for note in notes if note)
        return paragraphs(f"**{escaped(self.headline)}**", claim_markdown(self.claim), listed)


def point_text(point: Mapping[str, Coordinate]) -> str:
    return ", ".join(
        f"{name} = ({', '.join(map(value_text, value))})"
        if isinstance(value, tuple)
        else f"{name} = {value_text(value)}"
        for name, value in point.items()
    )


@dataclass(frozen=True)
class SideValue:
    """The value of one side at a point. `text` is in sympy's syntax, or is None with a `note` on why there is none."""

    text: str | None
    term: Term | None = None  # of a number
    note: str = ""


@dataclass(frozen=True)
class CaseVerdict:
    """A claim at one point, written in `at` as for `--at`. A claim that is no relation has no sides."""

    at: Mapping[str, str]
    sides: tuple[SideValue, ...]
    verdict: Verdict

    @property
    def exit_code(self) -> ExitCode:
        return exit_code(self.verdict.status, Status.TESTED)


@dataclass(frozen=True)
class StepVerdict:
    step: Step
    verdict: Verdict


@dataclass(frozen=True)
class ErratumVerdict:
    erratum: Erratum
    verdict: Verdict

    @property
    def found(self) -> bool:
        return self.verdict.status == self.erratum.expect


@dataclass(frozen=True, eq=False, repr=False)
class ResultVerdict:
    """A proof's verdicts. The statement is the last of `steps`; `cited` holds the results that it cites directly."""

    proof: Proof
    steps: tuple[StepVerdict, ...]
    errata: tuple[ErratumVerdict, ...]
    cited: tuple[ResultVerdict, ...]
    status: Status  # the weakest among the steps and the cited results
    required: Status

    @property
    def headline(self) -> str:
        """The reach is that of the weakest steps, here or in what is cited, if they agree on it."""
        results = cited_first([self], lambda result: result.cited)
        reaches = {step.verdict.reach for each in results for step in each.steps if step.verdict.status is self.status}
        return headline(self.status, "as far as each step says" if len(reaches) > 1 else "".join(reaches))

    @property
    def axioms(self) -> tuple[str, ...]:
        return tuple(sorted({axiom for step in self.steps for axiom in step.verdict.axioms}))

    @property
    def verdicts(self) -> list[Verdict]:
        return [step.verdict for step in self.steps] + [slip.verdict for slip in self.errata]

    @property
    def seconds(self) -> float:
        return sum(verdict.seconds for verdict in self.verdicts)

    @property
    def exit_code(self) -> ExitCode:
        if not all(slip.found for slip in self.errata):
            return ExitCode.FAULT
        return exit_code(self.status, self.required) if self.steps else ExitCode.PASSED

    def __bool__(self) -> bool:
        """Whether `check` would pass it, so that `assert verify(proof)` can fail."""
        return self.exit_code is ExitCode.PASSED and not any(verdict.has_crash for verdict in self.verdicts)

    def __repr__(self) -> str:
        return f"<{self.proof.id}: {self.headline}>"

    def _repr_markdown_(self) -> str:
        parts = [f"### {escaped(self.proof.name)}: {escaped(self.headline)}"]
        for each in self.steps:
            parts += [f"#### {escaped(each.step.id)}", escaped(each.step.why), each.verdict._repr_markdown_()]
        for slip in self.errata:
            heading = f"#### erratum {escaped(slip.erratum.id)}: {'found' if slip.found else 'not found'}"
            parts += [heading, slip.verdict._repr_markdown_()]
        parts += [f"It cites {escaped(other.proof.name)}: {escaped(other.headline)}." for other in self.cited]
        return paragraphs(*parts)


@dataclass(frozen=True)
class Run:
    """The results that were asked for, and the others that they rest on. Each comes after those that it cites."""

    results: tuple[ResultVerdict, ...]
    cited: tuple[ResultVerdict, ...] = ()
    seconds: float = 0.0

    @property
    def exit_code(self) -> ExitCode:
        if any(verdict.has_crash for result in (*self.results, *self.cited) for verdict in result.verdicts):
            return ExitCode.CRASHED
        return worst(result.exit_code for result in self.results)
