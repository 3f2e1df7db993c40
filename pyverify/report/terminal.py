"""A run in the terminal: progress, a table for each result, and then whatever went wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from pyverify.check import runner
from pyverify.check.options import Options
from pyverify.check.verdicts import (
    WEAKEST_FIRST,
    ErratumVerdict,
    ResultVerdict,
    Run,
    Verdict,
    exit_code,
)
from pyverify.evidence import Status, counted
from pyverify.report.layout import console, show_rows, status_text, text
from pyverify.report.text import printable
from pyverify.report.wording import (
    Complaint,
    Row,
    evidence_rows,
    missing_erratum,
    point_words,
    reasons,
    result_headline,
    shortfall,
    typed_point,
    witness_rows,
)

ID_SHARE = 1 / 4  # of the screen's width, for the steps' ids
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


def show_run(run: Run, options: Options, *, verbose: bool = True) -> None:
    screen = console()
    if verbose:
        for result in run.results:
            _show_result(screen, result)
    else:
        _show_briefly(screen, run)
    for has_rows, complaints in groupby(_complaints(run, options), key=lambda complaint: bool(complaint[1])):
        for heading, rows in complaints:
            screen.print(text(heading, "bold" * has_rows), soft_wrap=True)
            show_rows(screen, rows)
            screen.line(has_rows)
        screen.line(not has_rows)
    if legend := _legend(run) if verbose else "Name a result, or add --verbose, to see its steps.":
        screen.print(text(legend, "dim"))
    screen.print(_summary(run))


def _show_briefly(screen: Console, run: Run) -> None:
    width = max(len(result.proof.id) for result in run.results)
    for result in run.results:
        parts = text(result.proof.id.ljust(width), "bold"), status_text(result.status, result_headline(result))
        screen.print(Text("  ").join([*parts, text(result.proof.title)]), soft_wrap=True)
    screen.print()


def _show_result(screen: Console, result: ResultVerdict) -> None:
    proof = result.proof
    heading = [
        text(proof.id, "bold"),
        *[status_text(result.status, result_headline(result))] * bool(result.steps),
        text(proof.title),
    ]
    screen.print(Text("  ").join(part for part in heading if part))
    rows = [(each.step.id, reasons(each.step), each.verdict) for each in result.steps]
    rows += [(each.erratum.id, _erratum_note(each), each.verdict) for each in result.errata]
    numbers = (Column(name, justify="right", no_wrap=True) for name in ("size", "cases", "points", "time"))
    columns = (
        Column("step", max_width=int(screen.width * ID_SHARE)),
        Column("reason"),
        Column("status", no_wrap=True),
        *numbers,
    )
    table = Table(*columns, box=None, padding=(0, 0, 0, 2), header_style="dim")
    for id, reason, verdict in rows:
        counts = (f"{count:,}" if count else "-" for count in _how_far(verdict))
        table.add_row(text(id), text(reason), status_text(verdict.status), *counts, f"{verdict.seconds:.2f}s")
    screen.print(table)
    cites = ", ".join(f"{cited.proof.id} ({cited.status})" for cited in result.cited)
    axioms = ", ".join(result.axioms) or "none" * (result.status is Status.PROVED)
    show_rows(screen, [("cites", cites), ("axioms", axioms)])
    if len(rows) == 1:
        verdict = rows[0][2]
        is_told_below = result.exit_code and not verdict.status.is_fault and not verdict.rests_on
        show_rows(screen, witness_rows(verdict) if result.errata else [] if is_told_below else evidence_rows(verdict))
    screen.print()


def _erratum_note(checked: ErratumVerdict) -> str:
    if not checked.found:
        return "erratum, NOT FOUND"
    return f"erratum, at {point_words(point)}" if (point := typed_point(checked.verdict)) else "erratum"


def _how_far(verdict: Verdict) -> tuple[int, int, int]:
    """The sweep's size and cases, and the points sampled. For a failing step they would mislead."""
    checked = () if verdict.status.is_fault else verdict.checked
    swept = next((found.counts for found in checked if found.status is Status.EXACT), {})
    return swept.get("size", 0), swept.get("cases", 0), sum(found.counts.get("points", 0) for found in checked)


def _legend(run: Run) -> str:
    """What the counts in the tables mean, for those that they show."""
    counts = [_how_far(step.verdict) for result in run.results for step in result.steps]
    swept, sampled = any(size for size, _, _ in counts), any(points for _, _, points in counts)
    sentences = ["Where a size is given, every case up to it was checked exactly."] * swept
    return " ".join(sentences + ["The points were sampled."] * sampled)


def _complaints(run: Run, options: Options) -> Iterator[Complaint]:
    """Faults, in the order of the steps; the first few steps that are too weak; then those that rest on either."""
    strictest = max((result.required for result in run.results), key=WEAKEST_FIRST.index)
    results = [*((result, strictest) for result in run.cited), *((result, result.required) for result in run.results)]
    steps = [(step, required) for result, required in results for step in result.steps]
    failing = [(step, required) for step, required in steps if exit_code(step.verdict.status, required)]
    causes = [(step, required) for step, required in failing if not step.verdict.rests_on]
    yield from (shortfall(step, required, options) for step, required in causes if step.verdict.status.is_fault)
    for result in run.results:
        yield from (missing_erratum(result.proof, slip) for slip in result.errata if not slip.found)
    if run.exit_code:
        weak = [(step, required) for step, required in causes if not step.verdict.status.is_fault]
        yield from (shortfall(*each, options) for each in weak[:MOST_COMPLAINTS])
        if len(weak) > MOST_COMPLAINTS:
            yield f"… and {len(weak) - MOST_COMPLAINTS} more below the required status", []
        yield from (shortfall(step, required, options) for step, required in failing if step.verdict.rests_on)
    verdicts = [(each.step.reason, each.verdict) for each, _ in steps]
    verdicts += [
        (f"erratum {slip.erratum.id}", slip.verdict)
        for result in run.results
        for slip in result.errata
        if slip.verdict.has_crash
    ]
    yield from _warnings(verdicts)


def _warnings(verdicts: list[tuple[str, Verdict]]) -> Iterator[Complaint]:
    """Engines that were cut short, broke down or disagreed: a step's status alone would not show it."""
    names: defaultdict[tuple[Row, bool], list[str]] = defaultdict(list)
    for name, verdict in verdicts:
        for found in verdict.evidence:
            if found.counts.keys() & {"stopped", "failures", "disagreements"}:
                names[(found.engine, found.summary), "failures" in found.counts].append(name)
    for (row, is_crash), (first, *others) in names.items():
        more = f" and {counted(len(others), 'other step')}" if others else ""
        what = f"internal error: the {row[0]} engine crashed" if is_crash else "warning: an engine gave no answer"
        yield f"{what} on {first}{more}", [row]


def crash_note(run: Run) -> str:
    """What crashed, for a run that exits with 70."""
    verdicts = [verdict for result in (*run.cited, *run.results) for verdict in result.verdicts if verdict.has_crash]
    if not verdicts:
        return ""
    crash = verdicts[0].internal_error
    return f"This is a bug in pyverify, and says nothing about the mathematics: {crash}. Please report it."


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
        f"{'Failed' if run.exit_code else 'Passed'} in {run.seconds:.1f} s.",
        crash_note(run),
    ]
    style = "bold red" if run.exit_code else "bold green"
    return Text("\n").join(text(sentence, style) for sentence in sentences if sentence)
