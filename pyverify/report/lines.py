"""The verdict on one claim or one case as a few lines. They need no layout, which spares `claim` an import of rich."""

import click

from pyverify.check.verdicts import CaseVerdict, Verdict
from pyverify.evidence import Status
from pyverify.language.printer import pretty
from pyverify.report.text import colour, printable
from pyverify.report.values import with_decimals
from pyverify.report.wording import Row, as_lines, conditions, evidence_rows, point_words, typed_point, witness_rows


def claim_lines(verdict: Verdict) -> str:
    rows = [("given", conditions(verdict.claim.given)), *(("assumed", note) for note in verdict.assumed)]
    if verdict.status is Status.PROVED:
        rows += [("certificate", certificate) for certificate in verdict.certificates]
        rows.append(("axioms", ", ".join(verdict.axioms) or "none"))
    rows += witness_rows(verdict) if verdict.status.is_fault else evidence_rows(verdict)
    return _headed(verdict.status, verdict.headline, pretty(verdict.claim.formula), rows)


def case_lines(case: CaseVerdict, name: str) -> str:
    verdict = case.verdict
    rows = [
        (label, with_decimals(side.text) or side.note)
        for label, side in zip(("left side", "right side"), case.sides, strict=False)
    ]
    if verdict.witness and typed_point(verdict) != case.at:
        rows += witness_rows(verdict)
    elif verdict.witness:
        rows = witness_rows(verdict)[1:]
    else:
        rows += [("result", found.summary) for found in verdict.evidence]
    return _headed(verdict.status, verdict.status, f"{name} at {point_words(case.at)}", rows)


def _headed(status: Status, headline: str, subject: str, rows: list[Row]) -> str:
    styled = click.style(printable(headline), fg=colour(status), bold=True)
    return "\n".join([f"{styled}: {printable(subject)}", *as_lines(rows)])
