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
from pyverify.check.verdicts import WEAKEST_FIRST, ResultVerdict, Run, Verdict, exit_code
from pyverify.report.layout import console, show_rows, status_text, text
from pyverify.report.text import counted, printable
from pyverify.report.wording import Complaint, missing_erratum, point_words, reasons, shortfall, typed_point

MOST_COMPLAINTS = 5  # about steps that are merely too weak; every fault is shown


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
    screen.print(_summary(run))


def _show_result(screen: Console, result: ResultVerdict) -> None:
    proof = result.proof
    heading = [text(proof.id, "bold"), *[status_text(result.status)] * bool(result.steps), text(proof.title)]
    screen.print(Text("  ").join(part for part in heading if part))
    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim", expand=True)
    table.add_column("step", width=20, overflow="fold")
    table.add_column("reason", ratio=2)
    table.add_column("status", width=9)
    table.add_column("checked", ratio=3)
    table.add_column("time", width=6, justify="right")
    rows = [(each.step.id, reasons(each.step), each.verdict) for each in result.steps]
    rows += [
        (each.erratum.id, f"erratum, {'as expected' if each.found else 'NOT FOUND'}", each.verdict)
        for each in result.errata
    ]
    for id, reason, verdict in rows:
        cells = text(id), text(reason), status_text(verdict.status), text(_how_far(verdict))
        table.add_row(*cells, f"{verdict.seconds:.2f} s")
    screen.print(table)
    cites = ", ".join(f"{cited.proof.id} ({cited.status})" for cited in result.cited)
    show_rows(
        screen, [("cites", cites), ("axioms", ", ".join(result.axioms) or "none" * (result.status is Status.PROVED))]
    )
    screen.print()


def _how_far(verdict: Verdict) -> str:
    if verdict.witness:
        return f"at {point_words(point)}" if (point := typed_point(verdict)) else "always"
    if verdict.status is Status.VACUOUS:
        return "the hypotheses contradict each other"
    return "; ".join(found.summary for found in verdict.checked) or verdict.stopped


def _complaints(run: Run) -> Iterator[Complaint]:
    """Faults first, in the order of the steps; then the first few steps that are too weak."""
    strictest = max((result.required for result in run.results), key=WEAKEST_FIRST.index)
    results = [*((result, strictest) for result in run.cited), *((result, result.required) for result in run.results)]
    steps = [(step, required) for result, required in results for step in result.steps]
    yield from (shortfall(step, required) for step, required in steps if step.verdict.status.is_fault)
    for result in run.results:
        yield from (missing_erratum(result.proof, slip) for slip in result.errata if not slip.found)
    if run.exit_code == 3:
        weak = [(step, required) for step, required in steps if exit_code(step.verdict.status, required)]
        yield from (shortfall(*each) for each in weak[:MOST_COMPLAINTS])
        if len(weak) > MOST_COMPLAINTS:
            yield f"… and {len(weak) - MOST_COMPLAINTS} more below the required status", []
    for step, _ in steps:
        if failures := [(found.engine, found.summary) for found in step.verdict.evidence if "failures" in found.counts]:
            yield f"warning: an engine broke down on {step.step.reason}, and its evidence was left out", failures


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
