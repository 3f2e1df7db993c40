"""Checking proofs: every engine on every step, spread over worker processes."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, groupby, islice

from pyverify.check.citations import (
    Part,
    all_parts,
    all_steps,
    cited_first,
    cited_inductions,
    cited_results,
    cited_steps,
)
from pyverify.check.findings import Engine, Findings
from pyverify.check.options import DEEP_SECONDS, ENGINE_SECONDS, EXAMPLES, STATEMENT_FACTOR, Options
from pyverify.check.verdicts import ErratumVerdict, ResultVerdict, Run, StepVerdict, weakest
from pyverify.check.workers import Worker
from pyverify.engines import calls
from pyverify.engines.calls import KERNEL
from pyverify.evidence import Evidence, Status
from pyverify.language.proof import Erratum, Proof, Step

CALL_SHARE = 1 / 3  # of a run's limit, for one engine on one step, so that one which stalls leaves time for others
FUZZ_SHARE = 1 / 2  # of the fuzzer's limit, after which it starts on no further point
NEIGHBOURS = 6  # steps that go to one worker together, since they share points and values

Job = Callable[[Worker], None]
Progress = Callable[[float, str], None]  # the share of the work that is done, and what was just checked


def check(
    proofs: Sequence[Proof],
    options: Options | None = None,
    progress: Progress | None = None,
    only: Sequence[Part] = (),
    prover: Worker | None = None,
) -> Run:
    """Check these proofs and their errata, or `only` some parts. What they cite is proved too, and spot-checked."""
    parts = only or [part for proof in proofs for part in all_parts(proof)]
    with closing(Checker(proofs, options, prover)) as checker:
        checker.examine(parts, progress)
        return checker.run()


class Checker:
    """Workers for some proofs, and the evidence that they have gathered. No engine is run twice on a step.

    A `prover` is a worker that outlives the run, and so keeps the theorems of cited results for the next.
    """

    def __init__(self, proofs: Sequence[Proof], options: Options | None = None, prover: Worker | None = None) -> None:
        calls.load()
        self._proofs, self._options, self._start = proofs, options or Options(), time.monotonic()
        self._everything = cited_first(proofs, cited_results)
        self._findings: dict[int, Findings] = {
            id(part): Findings(part.claim) for proof in self._everything for part in all_parts(proof)
        }
        steps = [step for proof in self._everything for step in all_steps(proof)]
        subjects = [*steps, *(findings.claim for findings in self._findings.values())]
        self._workers = [Worker(subjects) for _ in range(self._options.jobs)]
        self._lent = prover
        if prover:
            prover.hold(subjects)
            self._workers[0] = prover
        self._replays: dict[int, Sequence[bytes]] = {}
        self._engines: dict[str, Engine] = {
            "hunt": calls.hunt,
            "sweep": partial(calls.sweep, size=self._options.size, is_step=True),
            "mpmath": calls.recompute,
            "glance": calls.glance,
            "hypotheses": calls.hypotheses,
        }

    def close(self) -> None:
        for worker in self._workers:
            if worker is not self._lent:
                worker.close()

    def examine(self, parts: Sequence[Part], progress: Progress | None = None) -> None:
        """Gather full evidence on these parts, and enough on what they rest on to give that a status."""
        asked = [part for part in parts if isinstance(part, Step)]
        steps = cited_first(asked, _supports)
        cited = [step for step in steps if step not in asked]
        done, total = count(1), len(parts) + len(cited) + len(steps)

        def report(part: Part) -> None:
            if progress:
                progress(next(done) / total, part.reason if isinstance(part, Step) else part.id)

        def job(action: Callable[[Part, Worker], None], part: Part, worker: Worker) -> None:
            action(part, worker)
            report(part)

        def cross_check(neighbours: Sequence[Part], worker: Worker) -> None:
            for part in neighbours:
                job(self._cross_check, part, worker)

        def prove_all(worker: Worker) -> None:
            # One worker proves everything, since it remembers the theorems that later steps cite.
            for step in steps:
                self._prove(step, worker)
                report(step)

        self._spread(
            [
                prove_all,
                *(partial(cross_check, neighbours) for neighbours in _neighbourhoods(parts)),
                *(partial(job, partial(self._consult, "glance"), step) for step in cited),
            ]
        )
        self._spread([partial(self._follow_up, step) for step in steps if not self._is_proved(step)])

    def _spread(self, jobs: Iterable[Job]) -> None:
        """Run the jobs on whichever worker is free. The first goes to the first worker.

        If it has company, that worker goes on from the far end, so that jobs which share values mostly stay together.
        """
        queue = deque(jobs)

        def drain(worker: Worker, job: Job) -> None:
            take = queue.pop if worker is self._workers[0] and len(self._workers) > 1 else queue.popleft
            while True:
                job(worker)
                try:
                    job = take()
                except IndexError:
                    return

        firsts = [(worker, queue.popleft()) for worker in self._workers if queue]
        with ThreadPoolExecutor(len(self._workers)) as threads:
            try:
                for lane in as_completed([threads.submit(drain, *first) for first in firsts]):
                    lane.result()
            except BaseException:
                queue.clear()
                for worker in self._workers:
                    worker.close()
                raise

    def _seconds(self, name: str, share: float = 1) -> float:
        """What one call may take: its part of the run's limit, and no more than is left of a share of that limit."""
        if (limit := self._options.timeout) is None:
            is_deep = {"sweep": self._options.size, "fuzz": self._options.examples > EXAMPLES}.get(name)
            return DEEP_SECONDS if is_deep else ENGINE_SECONDS
        return min(CALL_SHARE * limit, self._start + share * limit - time.monotonic())

    def _consult(self, name: str, part: Part, worker: Worker) -> None:
        seconds = self._seconds(name)
        engine = self._fuzzer(part, seconds) if name == "fuzz" else self._engines[name]
        self._findings[id(part)].consult(name, engine, worker, seconds)

    def _fuzzer(self, part: Part, seconds: float) -> Engine:
        is_statement = isinstance(part, Step) and part is part.proof.statement
        return partial(
            calls.fuzz,
            seed=self._options.seed,
            examples=self._options.examples * (STATEMENT_FACTOR if is_statement else 1),
            seconds=FUZZ_SHARE * seconds,
            replays=self._replays.get(id(part), ()),
        )

    def replay_first(self, part: Part, replays: Sequence[bytes]) -> None:
        """Have the fuzzer start on this part with failures that `random_failure` gave in an earlier run."""
        self._replays[id(part)] = replays

    def random_failure(self, part: Part) -> bytes | None:
        found = self._findings[id(part)].evidence.get("fuzz")
        return found.replay if isinstance(found, calls.RandomFailure) else None

    def _prove(self, step: Step, worker: Worker) -> None:
        findings = self._findings[id(step)]
        for cited in cited_steps(step):
            # The prover would start on the cited step again, and stall again.
            if (earlier := self._findings[id(cited)].evidence.get(KERNEL)) and earlier.counts.get("stopped"):
                reason = f"it rests on {cited.reason}, whose proof was cut short"
                blocked = Evidence(KERNEL, Status.UNDECIDED, reason, earlier.counts, is_blocked=True)
                findings.evidence.setdefault(KERNEL, blocked)
        share = 1 if len(self._workers) > 1 else 1 - CALL_SHARE  # a lone worker keeps time to look for a witness
        prove = partial(calls.prove, is_cited=True) if self._lent and step.proof not in self._proofs else calls.prove
        findings.consult(KERNEL, prove, worker, self._seconds(KERNEL, share), step)

    def _cross_check(self, part: Part, worker: Worker) -> None:
        if isinstance(part, Step):
            for name in ("sweep", "fuzz", "mpmath"):
                self._consult(name, part, worker)
            return
        for name in ("hunt", "sweep", "fuzz"):
            if not self._findings[id(part)].has(Status(part.expect)):
                self._consult(name, part, worker)

    def _is_proved(self, step: Step) -> bool:
        findings = self._findings[id(step)]
        return findings.has(Status.PROVED) and findings.has(Status.TESTED)

    def _follow_up(self, step: Step, worker: Worker) -> None:
        """Look harder at a step that is not proved, or that no engine could evaluate at a point."""
        findings = self._findings[id(step)]
        if not findings.has_fault and not findings.has(Status.TESTED):
            self._consult("hypotheses", step, worker)
        if not findings.has(Status.PROVED, Status.VACUOUS):
            self._consult("hunt", step, worker)
        for name in ("sweep", "fuzz", "hunt"):
            if not findings.is_settled:
                self._consult(name, step, worker)

    def step_verdict(self, step: Step) -> StepVerdict:
        return StepVerdict(step, replace(self._findings[id(step)].verdict(), rests_on=self._rests_on(step)))

    def _rests_on(self, step: Step) -> tuple[str, ...]:
        """The steps to mend: those that fail by themselves, and keep this one from being proved."""

        def blockers(other: Step) -> list[Step]:
            if not self._findings[id(other)].is_blocked:
                return []
            cited = (*cited_steps(other), *cited_inductions(other))
            return [each for each in cited if self._findings[id(each)].lacks_proof]

        causes = [each for each in cited_first(blockers(step), blockers) if not self._findings[id(each)].is_blocked]
        return tuple(dict.fromkeys(each.id if each.proof is step.proof else each.proof.id for each in causes))

    def raise_crash(self, part: Part) -> None:
        """Raise `InternalError` if an engine crashed on this part, or on an unsettled step that it rests on."""
        self._findings[id(part)].raise_crash()
        for step in cited_first([part], _supports) if isinstance(part, Step) else ():
            if not self._findings[id(step)].is_settled:
                self._findings[id(step)].raise_crash()

    def erratum_verdict(self, erratum: Erratum) -> ErratumVerdict:
        return ErratumVerdict(erratum, self._findings[id(erratum)].verdict(prefer=Status(erratum.expect)))

    def run(self) -> Run:
        """The verdicts on the parts that were examined."""
        results: dict[Proof, ResultVerdict] = {}
        for proof in self._everything:
            steps = tuple(self.step_verdict(step) for step in all_steps(proof) if self._findings[id(step)].evidence)
            errata = tuple(self.erratum_verdict(slip) for slip in proof.errata if self._findings[id(slip)].evidence)
            cited = tuple(results[other] for other in cited_results(proof) if other in results)
            if steps or errata:
                statuses = [*(step.verdict.status for step in steps), *(result.status for result in cited)]
                status = weakest(statuses) if steps else Status.UNDECIDED
                required = self._options.require or Status(proof.require)
                results[proof] = ResultVerdict(proof, steps, errata, cited, status, required)
        asked = tuple(result for proof, result in results.items() if proof in self._proofs)
        others = tuple(result for proof, result in results.items() if proof not in self._proofs)
        return Run(asked, others, time.monotonic() - self._start)


def _neighbourhoods(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """Short runs of parts that have the same hypotheses."""
    for _, alike in groupby(parts, key=lambda part: part.claim.given):
        while neighbours := list(islice(alike, NEIGHBOURS)):
            yield neighbours


def _supports(step: Step) -> list[Step]:
    """What a step's status depends on: the steps that it cites, and the whole of each other result among them."""
    cited = cited_steps(step)
    return [*cited, *(other for each in cited if each.proof is not step.proof for other in all_steps(each.proof))]
