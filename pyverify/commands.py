"""The commands. Each imports what it needs when it runs, so that `--help` does not wait for sympy."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from pyverify import __version__
from pyverify.check.discovery import is_document
from pyverify.check.options import (
    CLAIM_SECONDS,
    EXAMPLES,
    MOST_EXAMPLES,
    MOST_JOBS,
    MOST_SIZE,
    STATEMENT_FACTOR,
    Options,
    checked_seconds,
    cores,
)
from pyverify.errors import InputError
from pyverify.evidence import Status
from pyverify.report.text import complain, printable

if TYPE_CHECKING:
    from pyverify.check.verdicts import Run
    from pyverify.documents.verdicts import DocumentVerdict
    from pyverify.language.proof import Proof

MOST_LISTED = 20  # items in the reference values, which list every shape: 627 of them at this size
_Command = TypeVar("_Command", bound=Callable[..., Any])


def _assignments(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not name or not equals or "=" in value:
            raise InputError(f"--at takes one NAME=VALUE each time, such as --at sizes=3,1,2 --at d=1/2, not {text!r}")
        if values.setdefault(name, value) != value:
            raise InputError(f"--at gives {name} two values: give one")
    return values


def _timeout(default: float | None, help: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--timeout",
        type=float,
        default=default,
        show_default=True,
        metavar="SECONDS",
        callback=lambda _context, _option, seconds: None if seconds is None else checked_seconds(seconds),
        help=help,
    )


def _at(help: str) -> Callable[[_Command], _Command]:
    return click.option("--at", multiple=True, metavar="NAME=VALUE", callback=_assignments, help=help)


_targets = click.argument("targets", nargs=-1, metavar="[TARGET]...")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else, on standard output.")
_jobs = click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), default=cores, metavar="N", help="Processes; by default one a core."
)
_require = click.option(
    "--require",
    type=click.Choice([status.value for status in Status if not status.is_fault], case_sensitive=False),
    callback=lambda _context, _option, status: status and Status(status),
    help="The weakest status that passes.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="%(prog)s %(version)s")
def commands() -> None:
    """Prove or refute identities and derivations in exact arithmetic.

    A TARGET is an id (pitman-yor/lemma-3.2), its last part (lemma-3.2), a collection (pitman-yor), or your own proof
    script or folder. `check` and `report` also take a document: a .tex, .md, .qmd or .Rmd file.

    \b
    Exit codes:
      0  everything reached the required status
      1  something is refuted, undefined or vacuous
      2  bad input, or the output cannot be written
      3  no fault found, but below the required status
    """


@commands.command()
@_targets
@click.option("--size", type=click.IntRange(1, MOST_SIZE), metavar="N", help="How far the exact sweep goes; usually 7.")
@_at("Evaluate both sides at one case instead. Parameters left out stay symbolic.")
@click.option("--step", metavar="ID", help="Only this step or erratum.")
@_require
@click.option(
    "--examples",
    type=click.IntRange(1, MOST_EXAMPLES),
    default=EXAMPLES,
    metavar="N",
    help=f"Random points for each step; {EXAMPLES} by default. A statement gets {STATEMENT_FACTOR} times as many.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="The fuzzer's seed.")
@_jobs
@_timeout(None, "A limit for the whole run, which then reports the best statuses so far.")
@click.option("--verbose", "-v", is_flag=True, help="Show every step, as a named target does.")
@_json
def check(
    targets: Sequence[str], at: dict[str, str], step: str | None, verbose: bool, as_json: bool, **settings: Any
) -> int:
    """Check proofs step by step; by default, all bundled ones, with one line for each."""
    from pyverify.check.targets import part_of, resolve, resolve_one
    from pyverify.report import documents

    options = Options(**settings)
    if not at and step is None and any(map(is_document, targets)):
        return _check_documents(targets, options, as_json, verbose=verbose)
    if not at and step is None:
        return _check_proofs(resolve(targets), options, as_json, verbose=verbose or bool(targets))
    proof = resolve_one(targets, "--at" if at else "--step")
    part = proof.statement if step is None else part_of(proof, step)
    if not at:
        return _check_proofs([proof], options, as_json, [part])
    from pyverify.check.pointwise import check_case
    from pyverify.report.lines import case_lines

    case = check_case(part.claim, at, options.timeout)
    if as_json:
        click.echo(documents.case_document(case, proof, part))
    else:
        click.echo(case_lines(case, proof.id if step is None else f"{proof.id} ({step})"))
    return case.exit_code


def _check_proofs(
    proofs: Sequence[Proof], options: Options, as_json: bool, only: Sequence[Any] = (), *, verbose: bool = True
) -> int:
    from pyverify.report import documents, terminal

    checked = _check_with_progress(proofs, options, only)
    if as_json:
        click.echo(documents.run_document(checked))
    else:
        terminal.show_run(checked, options, verbose=verbose)
    return checked.exit_code


def _check_documents(targets: Sequence[str], options: Options, as_json: bool, *, verbose: bool) -> int:
    """The documents among the targets, after any proofs."""
    from pyverify.check.targets import resolve
    from pyverify.check.verdicts import Run, worst
    from pyverify.report import documents, links, terminal

    start, others = time.monotonic(), [target for target in targets if not is_document(target)]
    run = _check_with_progress(resolve(others), options) if others else Run(())
    results = _documents_with_progress(targets, options)
    if as_json:
        run = Run(run.results, run.cited, time.monotonic() - start)
        click.echo(documents.run_document(run, list(map(links.document_result, results))))
    else:
        if others:
            terminal.show_run(run, options)
        click.echo("\n".join(links.document_lines(results, verbose=verbose)))
    return worst([run.exit_code, *(result.exit_code for result in results)])


def _documents_with_progress(targets: Sequence[str], options: Options) -> list[DocumentVerdict]:
    from pyverify.documents.checking import check_documents
    from pyverify.documents.links import read_document
    from pyverify.report import links, terminal

    found = [read_document(target) for target in dict.fromkeys(targets) if is_document(target)]
    with terminal.progress_bar() as progress:
        results = check_documents(found, options, progress)
    for line in links.error_lines(results):
        complain(line)
    return results


def _check_with_progress(proofs: Sequence[Proof], options: Options, only: Sequence[Any] = ()) -> Run:
    from pyverify.check import runner
    from pyverify.report import terminal

    with terminal.progress_bar() as progress:
        return runner.check(proofs, options, progress, only)


def _say_crash(checked: Run) -> None:
    from pyverify.report.terminal import crash_note

    if note := crash_note(checked):
        click.echo(printable(note))


@commands.command()
@_targets
@_jobs
@_timeout(None, "A limit for the whole run.")
@_json
def errata(targets: Sequence[str], as_json: bool, **settings: Any) -> int:
    """Show the slips in the sources, each with a fresh witness."""
    from pyverify.check.targets import resolve
    from pyverify.check.verdicts import Run
    from pyverify.report.documents import errata_document
    from pyverify.report.errata import show_errata

    proofs = resolve(targets)
    slips = [slip for proof in proofs for slip in proof.errata]
    checked = _check_with_progress(proofs, Options(**settings), slips) if slips else Run(())
    if as_json:
        click.echo(errata_document(checked))
    else:
        show_errata(checked)
        _say_crash(checked)
    return checked.exit_code


# A claim may start with a minus sign, so what looks like an unknown option is taken for the claim.
@commands.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1, required=True, metavar='"LHS == RHS"')
@click.option("--given", multiple=True, metavar="CONDITION", help='A hypothesis, such as "0 < d < 1".')
@click.option("--integer", "integers", multiple=True, metavar="NAME", help="A variable that is a whole number.")
@click.option("--function", "functions", multiple=True, metavar="NAME", help="A name that stands for any function.")
@click.option("--let", multiple=True, metavar="DEFINITION", help='A definition, such as "f(x) = x^2".')
@_at("Evaluate both sides at one point instead.")
@_require
@_timeout(CLAIM_SECONDS, "After this long, report the best status so far.")
@_json
@click.pass_context
def claim(
    context: click.Context,
    words: Sequence[str],
    given: Sequence[str],
    integers: Sequence[str],
    functions: Sequence[str],
    let: Sequence[str],
    at: dict[str, str],
    require: Status | None,
    timeout: float,
    as_json: bool,
) -> int:
    """Prove or refute one identity or inequality, with no hints.

    \b
    Example:
      pyverify claim "Sum(k, (k, 1, n)) == n*(n+1)/2" --given "n >= 0"
    """
    if words == ("-h",):
        click.echo(context.get_help())
        return 0
    if len(words) > 1:
        for word in words:
            if word.startswith("--") and (name := word.partition("=")[0])[2:].isidentifier():
                raise click.NoSuchOption(name, possibilities=[option.opts[0] for option in context.command.params[1:]])
        raise InputError(f"the claim came as {len(words)} words: put it in quotes, and each hypothesis after --given")
    from pyverify.api import verify
    from pyverify.check.verdicts import exit_code
    from pyverify.language.read.reader import read_claim
    from pyverify.report import documents, lines

    if at:
        from pyverify.check.pointwise import check_case

        case = check_case(read_claim(words[0], given, integers, functions, let).claim, at, timeout)
        click.echo(documents.case_document(case) if as_json else lines.case_lines(case, "the claim"))
        return case.exit_code
    verdict = verify(words[0], given=given, integers=integers, functions=functions, let=let, timeout=timeout)
    click.echo(documents.claim_document(verdict) if as_json else lines.claim_lines(verdict))
    return exit_code(verdict.status, require or Status.PROVED)


@commands.command()
@click.argument("target")
@_at("A value for the example, in place of the default.")
@_timeout(None, "A limit for working out the example.")
def explain(target: str, at: dict[str, str], timeout: float | None) -> int:
    """Walk through a proof, with exact values in an example."""
    from pyverify.check.targets import resolve, resolve_one
    from pyverify.report.example import worked_example
    from pyverify.report.explanation import show_explanation

    proofs = [resolve_one([target], "--at")] if at else resolve([target])
    examples = [worked_example(proof, at, timeout) for proof in proofs]
    for example in examples:
        show_explanation(example)
    return any(example.has_fault for example in examples)


@commands.command()
@_targets
@click.option("--output", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where the site goes.")
@click.option("--title", default="", metavar="TEXT", help="The heading of the front page.")
@click.option("--introduction", default="", metavar="TEXT", help="The words under it. A blank line starts a paragraph.")
@_jobs
@_timeout(None, "A limit for the check.")
def report(targets: Sequence[str], output: Path, title: str, introduction: str, **settings: Any) -> int:
    """Check proofs and write them up as a static site, which opens from disk."""
    from pyverify.check.targets import resolve
    from pyverify.report.wording import result_headline

    try:
        from pyverify.report.site.build import Site
    except ModuleNotFoundError as error:
        raise InputError(f'the site needs {error.name}: run pip install ".[site]" in the pyverify folder') from None
    proofs = [] if targets and all(map(is_document, targets)) else resolve(targets)
    try:
        if not proofs:
            return _report_documents(targets, output, title, introduction, Options(**settings))
        site = Site(proofs, output, title, introduction)
        checked = _check_with_progress(proofs, Options(**settings), site.parts)
        front_page = site.write(checked, settings["jobs"])
    except OSError as error:
        raise InputError(f"cannot write the site at {error.filename or output}: {error.strerror}") from None
    for line in (
        *(f"{result.proof.id}  {result_headline(result)}" for result in checked.results),
        f"Open {front_page}",
    ):
        click.echo(printable(line))
    _say_crash(checked)
    return checked.exit_code


def _report_documents(targets: Sequence[str], output: Path, title: str, introduction: str, options: Options) -> int:
    from pyverify.check.verdicts import worst
    from pyverify.report.links import summary
    from pyverify.report.site.links import check_free, write_site

    check_free(output)
    results = _documents_with_progress(targets, options)
    front_page = write_site(results, output, title, introduction)
    for line in (*(f"{result.document.file}: {summary(result.links)}" for result in results), f"Open {front_page}"):
        click.echo(printable(line))
    return worst(result.exit_code for result in results)


@commands.command("list")
@_targets
def list_results(targets: Sequence[str]) -> None:
    """List the bundled results, or a script's, without checking."""
    from pyverify.check.targets import resolve
    from pyverify.report.listings import show_results

    show_results(resolve(targets))


@commands.command()
def axioms() -> None:
    """List every fact that the kernel takes on trust."""
    from pyverify.report.listings import show_axioms

    show_axioms()


@commands.command()
@click.option("--alpha", metavar="A", help="The concentration, such as 3/2. By default, a grid of parameters.")
@click.option("--d", metavar="D", help="The discount that goes with --alpha; by default 0.")
@click.option("--size", type=click.IntRange(1, MOST_LISTED), default=6, show_default=True, help="The most items.")
@click.option(
    "--format", "form", type=click.Choice(["json", "csv"], case_sensitive=False), default="json", show_default=True
)
@click.option("--mixture", is_flag=True, help="Print the posterior of one worked mixture instead.")
def reference(alpha: str | None, d: str | None, size: int, form: str, mixture: bool) -> None:
    """Print reference values of the Pitman-Yor law: exact fractions beside correctly rounded logs."""
    from pyverify.oracle.grids import GRID
    from pyverify.oracle.reference import COLUMNS, MIXTURE_COLUMNS, as_csv, as_json, records

    if alpha is None and d is not None:
        raise click.UsageError("--d needs --alpha as well")
    rows = records(GRID if alpha is None else [{"alpha": alpha, "d": "0" if d is None else d}], size, mixture=mixture)
    click.echo(as_json(rows) if form == "json" else as_csv(rows, MIXTURE_COLUMNS if mixture else COLUMNS), nl=False)
