"""The verdicts on a document's links, as lines that start with `file:line:` and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from pyverify.check.verdicts import WEAKEST_FIRST
from pyverify.documents.verdicts import DocumentVerdict, LinkVerdict, Remark
from pyverify.evidence import Status, counted
from pyverify.language.printer import pretty
from pyverify.language.terms import Variable
from pyverify.report.documents import Json, claim_fields, verdict_fields
from pyverify.report.text import colour, printable
from pyverify.report.wording import Complaint, Row, as_lines, conditions, evidence_rows, witness_rows

_ALWAYS_COUNTED = (Status.PROVED, Remark.SUSPECT, Remark.SKIPPED)
_NOTHING_FOUND: Json = {"counterexample": None, "seconds": 0.0, "axioms": [], "evidence": []}


def headline(checked: LinkVerdict) -> str:
    if checked.error:
        return "error"
    return checked.status if checked.verdict is None or checked.status is Remark.SUSPECT else checked.verdict.headline


def link_rows(checked: LinkVerdict) -> list[Row]:
    """What a verdict rests on, and its witness. A claimed link that is too weak also says how far it got."""
    if (verdict := checked.verdict) is None:
        return [("", line) for line in checked.reason.splitlines()[1:]] if checked.error else []
    rows = [("given", conditions(verdict.claim.given)), *(("using", equation) for equation in checked.using)]
    rows += [("assumed", note) for note in verdict.assumed if not note.startswith("the LaTeX reads")]
    if (
        checked.status is Status.REFUTED
        and not checked.link.place
        and isinstance(name := verdict.claim.formula.parts[0], Variable)
    ):
        rows.append(("hint", f"if this defines {name}, say so with the comment `pyverify: let ...`"))
    is_weak = checked.link.terms is not None and verdict.status is not Status.PROVED
    return rows + (witness_rows(verdict) if verdict.status.is_fault else evidence_rows(verdict) if is_weak else [])


def subject(checked: LinkVerdict) -> str:
    """How the link was read, or else why it was not checked."""
    return checked.reason.partition("\n")[0] if checked.verdict is None else pretty(checked.verdict.claim.formula)


def complaint(checked: LinkVerdict) -> Complaint:
    return f"{checked.link.location}: {headline(checked)}: {subject(checked)}", link_rows(checked)


def document_lines(results: Sequence[DocumentVerdict], *, verbose: bool) -> Iterator[str]:
    """Every link in order, and a summary. Only `verbose` shows the source of those that were skipped."""
    for checked in (checked for result in results for checked in result.links):
        tint = colour(checked.status) if isinstance(checked.status, Status) else None
        status = click.style(headline(checked), "red" if checked.status is Remark.SUSPECT else tint, bold=True)
        yield f"{printable(str(checked.link.location))}: {status}: {printable(subject(checked))}"
        is_shown = checked.verdict is None and (verbose or bool(checked.error))
        yield from as_lines([*link_rows(checked), ("link", checked.link.latex * is_shown)])
    yield ""
    for result in results:
        yield printable(f"{result.document.file}: {summary(result.links)}")
    if len(results) > 1:
        yield f"In all: {summary([checked for result in results for checked in result.links])}"
    if not any(result.claimed for result in results):
        yield "No display is claimed, so this is a survey. To claim one, put the comment `pyverify: check` above it."


def summary(links: Sequence[LinkVerdict]) -> str:
    counts = Counter(checked.status for checked in links)
    statuses = [status for status in (*reversed(WEAKEST_FIRST), *Remark) if counts[status] or status in _ALWAYS_COUNTED]
    claimed = sum(checked.link.terms is not None for checked in links)
    tally = ", ".join(f"{counts[status]:,} {status}" for status in statuses)
    return f"{counted(len(links), 'link')}, {claimed:,} claimed: {tally}"


def error_lines(results: Sequence[DocumentVerdict]) -> list[str]:
    return [printable(f"{error.location}: error: {error.text}") for each in results for error in each.document.errors]


def document_result(result: DocumentVerdict) -> Json:
    verdicts = [checked.verdict for checked in result.links if checked.verdict is not None]
    return {
        "id": result.document.file,
        "title": result.document.file,
        "status": result.status,
        "required": result.required,
        "seconds": round(sum(verdict.seconds for verdict in verdicts), 3),
        "axioms": sorted({axiom for verdict in verdicts for axiom in verdict.axioms}),
        "cites": [],
        "steps": [_step(number, checked) for number, checked in enumerate(result.links, 1)],
        "errata": [],
        "errors": [{**vars(error.location), "message": error.text} for error in result.document.errors],
    }


def _step(number: int, checked: LinkVerdict) -> Json:
    link, verdict = checked.link, checked.verdict
    found = {**_NOTHING_FOUND} if verdict is None else {**claim_fields(verdict), **verdict_fields(verdict)}
    if checked.status is Remark.SUSPECT:
        found["evidence"] = []  # it holds the witness, under a status that no surveyed link is given
    about = {"claimed": link.terms is not None, "latex": link.latex, "reason": checked.reason, "using": checked.using}
    return {"id": str(number), **vars(link.location), **found, "status": checked.status, **about}
