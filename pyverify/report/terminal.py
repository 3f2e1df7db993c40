"""A run in the terminal: progress, a table for each result, and then whatever went wrong."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from pyverify.check import runner
from pyverify.check.evidence import Status
from pyverify.check.verdicts import WEAKEST_FIRST, ExitCode, ResultVerdict, Run, Verdict, exit_code
from pyverify.report.layout import console, show_rows, status_text, text
from pyverify.report.text import counted, printable
from pyverify.report.wording import (
    Complaint,
    evidence_rows,
    missing_erratum,
    point_words,
    reasons,
    shortfall,
    typed_point,
    witness_rows,
)

MOST_COMPLAINTS = 5  # about steps that are merely too weak; every fault is shown
LEGEND = "size, cases: swept exactly, for all real parameters. pts: points sampled."


@contextmanager
def progress_bar() -> Iterator[runner.Progress | None]:
    """Progress on standard error, if that is a terminal."""
    screen = Console(stderr=True)
    if not screen.is_terminal:
        yield None
        return
    label = TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True))
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), label
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, name: bar.update(task, completed=share, description=printable(name))


def show_run(run: Run) -> None:
    screen = console()
    for result in run.results:
        _show_result(screen, result)
    for heading, rows in _complaints(run):
        screen.print(text(heading, "bold"), soft_wrap=True)
        show_rows(screen, rows)
        screen.print()
    if any(result.steps for result in run.results):
        screen.print(text(LEGEND, "dim"))
    screen.print(_summary(run))


def _show_result(screen: Console, result: ResultVerdict) -> None:
    proof = result.proof
    heading = [text(proof.id, "bold"), *[status_text(result.status)] * bool(result.steps), text(proof.title)]
    screen.print(Text("  ").join(part for part in heading if part))
    rows = [(each.step.id, reasons(each.step), each.verdict) for each in result.steps]
    rows += [
        (each.erratum.id, "erratum" if each.found else "erratum NOT FOUND", each.verdict) for each in result.errata
    ]
    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    table.add_column("step", max_width=22)
    table.add_column("reason")
    table.add_column("status")
    table.add_column("checked", max_width=max(screen.width // 3, 24))
    table.add_column("time", justify="right", no_wrap=True)
    for id, reason, verdict in rows:
        table.add_row(
            text(id), text(reason), status_text(verdict.status), text(_how_far(verdict)), f"{verdict.seconds:.2f}s"
        )
    screen.print(table)
    cites = ", ".join(f"{cited.proof.id} ({cited.status})" for cited in result.cited)
    axioms = ", ".join(result.axioms) or "none" * (result.status is Status.PROVED)
    show_rows(screen, [("cites", cites), ("axioms", axioms)])
    if len(rows) == 1:
        show_rows(screen, witness_rows(rows[0][2]) if result.errata else evidence_rows(rows[0][2]))
    screen.print()


def _how_far(verdict: Verdict) -> str:
    if verdict.witness:
        return f"at {point_words(point)}" if (point := typed_point(verdict)) else "no variables"
    swept = next((found.counts for found in verdict.checked if found.status is Status.EXACT), {})
    points = sum(found.counts.get("points", 0) for found in verdict.checked)
    reach = [f"size {swept['size']}"] if swept.get("size") else []
    reach += [counted(swept["cases"], "case")] if swept else []
    return ", ".join([*reach, *[f"{points} pts"] * bool(points)]) or "nothing"


def _complaints(run: Run) -> Iterator[Complaint]:
    """Faults first, in the order of the steps; then the first few steps that are too weak."""
    strictest = max((result.required for result in run.results), key=WEAKEST_FIRST.index)
    results = [*((result, strictest) for result in run.cited), *((result, result.required) for result in run.results)]
    steps = [(step, required) for result, required in results for step in result.steps]
    yield from (shortfall(step, required) for step, required in steps if step.verdict.status.is_fault)
    for result in run.results:
        yield from (missing_erratum(result.proof, slip) for slip in result.errata if not slip.found)
    if run.exit_code is ExitCode.BELOW_REQUIRED:
        weak = [(step, required) for step, required in steps if exit_code(step.verdict.status, required)]
        yield from (shortfall(*each) for each in weak[:MOST_COMPLAINTS])
        if len(weak) > MOST_COMPLAINTS:
            yield f"… and {len(weak) - MOST_COMPLAINTS} more below the required status", []
    troubles = {
        (found.engine, found.summary): step.step.reason
        for step, _ in reversed(steps)
        for found in step.verdict.evidence
        if found.counts.keys() & {"failures", "disagreements"}
    }
    yield from ((f"warning: an engine had trouble with {name}", [row]) for row, name in troubles.items())


def _summary(run: Run) -> Text:
    def tally(noun: str, statuses: list[Status]) -> str:
        counts = Counter(statuses)
        parts = ", ".join(f"{counts[status]} {status}" for status in reversed(WEAKEST_FIRST) if counts[status])
        return (statuses and f"{counted(len(statuses), noun)}: {parts}.") or ""

    errata = [slip.found for result in run.results for slip in result.errata]
    sentences = [
        tally("result", [result.status for result in run.results if result.steps]),
        tally("step", [step.verdict.status for result in run.results for step in result.steps]),
        f"{counted(len(errata), 'erratum', 'errata')}: {sum(errata)} found." * bool(errata),
        f"{run.seconds:.1f} s.",
    ]
    return text(" ".join(filter(None, sentences)), "bold red" if run.exit_code else "bold green")
