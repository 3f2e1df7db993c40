"""Verdicts as JSON. Exact numbers are strings such as "-1/4"."""

import json
from collections.abc import Sequence
from typing import Any

from pyverify.check.verdicts import CaseVerdict, ErratumVerdict, ResultVerdict, Run, StepVerdict, Verdict, weakest
from pyverify.evidence import Status
from pyverify.language.proof import Erratum, Proof, Step
from pyverify.report.wording import reasons, typed_point

FORMAT = 1
Json = dict[str, Any]


def run_document(run: Run, files: Sequence[Json] = ()) -> str:
    """`files` are the results of the documents that were checked beside the proofs."""
    results = [*map(_result, run.results), *files]
    return _document(results, cited=list(map(_result, run.cited)), seconds=_time(run.seconds))


def errata_document(run: Run) -> str:
    results = [
        {"id": result.proof.id, "source": result.proof.source, "errata": list(map(_erratum, result.errata))}
        for result in run.results
    ]
    return _dump({"format": FORMAT, "results": results})


def claim_document(verdict: Verdict) -> str:
    return _document([{"id": "claim", **claim_fields(verdict), **verdict_fields(verdict), "steps": [], "errata": []}])


def case_document(case: CaseVerdict, proof: Proof | None = None, part: Step | Erratum | None = None) -> str:
    sides = dict(zip(("lhs", "rhs"), (side.text for side in case.sides), strict=False))
    names = {"id": proof.id, "step": part.id} if proof and part else {"id": "claim"}
    return _document(
        [{**names, **verdict_fields(case.verdict), "at": dict(case.at), **sides, "steps": [], "errata": []}]
    )


def _document(results: list[Json], **more: object) -> str:
    statuses = [each["status"] for each in results]
    status = weakest([status for status in statuses if isinstance(status, Status)] or [Status.UNDECIDED])
    shown = "suspect" if "suspect" in statuses and not status.is_fault else status
    return _dump({"format": FORMAT, "status": shown, "results": results, **more})


def _dump(document: Json) -> str:
    return json.dumps(document, indent=2)


def _time(seconds: float) -> float:
    return round(seconds, 3)  # to the millisecond


def _result(result: ResultVerdict) -> Json:
    return {
        "id": result.proof.id,
        "title": result.proof.title,
        "status": result.status,
        "required": result.required,
        "seconds": _time(result.seconds),
        "axioms": result.axioms,
        "cites": [cited.proof.id for cited in result.cited],
        "steps": list(map(_step, result.steps)),
        "errata": list(map(_erratum, result.errata)),
    }


def _step(checked: StepVerdict) -> Json:
    step = checked.step
    place = {"file": step.location.file, "line": step.location.line}
    return {"id": step.id, **verdict_fields(checked.verdict), "reason": reasons(step), **place}


def _erratum(checked: ErratumVerdict) -> Json:
    slip = checked.erratum
    about = {"expect": slip.expect, "found": checked.found, "where": slip.where, "slip": slip.slip}
    return {
        "id": slip.id,
        **verdict_fields(checked.verdict),
        **about,
        "repair": slip.repair,
        **claim_fields(checked.verdict),
    }


def claim_fields(verdict: Verdict) -> Json:
    return {"claim": str(verdict.claim.formula), "given": list(map(str, verdict.claim.given))}


def verdict_fields(verdict: Verdict) -> Json:
    witness = verdict.witness
    notes = {
        "values": witness and {"lhs": witness.lhs, "rhs": witness.rhs},
        "cause": witness and witness.cause,
        "holds_except": verdict.holds_except,
        "internal_error": verdict.internal_error,
        "reach": verdict.reach,
        "stopped": verdict.stopped,
        "rests_on": verdict.rests_on,
        "assumed": verdict.assumed,
        "certificates": verdict.certificates,
    }
    return {
        "status": verdict.status,
        "counterexample": typed_point(verdict),
        **{key: note for key, note in notes.items() if note},
        "seconds": _time(verdict.seconds),
        "axioms": verdict.axioms,
        "evidence": [
            {"engine": found.engine, "status": found.status, "summary": found.summary, "counts": dict(found.counts)}
            for found in verdict.evidence
        ],
    }
