"""The errata in the terminal: each line as printed, a witness, both values and the repair."""

from rich.text import Text

from pyverify.check.options import Options
from pyverify.check.verdicts import Run
from pyverify.language.printer import pretty
from pyverify.report.layout import console, show_rows, status_text, text
from pyverify.report.wording import REPRODUCE, command, conditions, evidence_rows, witness_rows


def show_errata(run: Run) -> None:
    screen = console()
    for result in run.results:
        for checked in result.errata:
            slip, verdict = checked.erratum, checked.verdict
            screen.print(
                Text("  ").join(
                    [
                        text(slip.id, "bold"),
                        status_text(verdict.status, verdict.headline),
                        text(f"as printed, for {result.proof.id}"),
                    ]
                )
            )
            rows = [("where", slip.where), ("slip", slip.slip), ("as printed", pretty(slip.claim.formula))]
            rows.append(("searched", conditions(slip.claim.given)))
            if not checked.found:
                rows.append(("NOT FOUND", f"this was expected to be {slip.expect}"))
            rows += [*(witness_rows(verdict) or evidence_rows(verdict)), ("repair", slip.repair)]
            show_rows(screen, [*rows, (REPRODUCE, command(result.proof, slip, verdict, Options()))])
            screen.print()
    for source in dict.fromkeys(result.proof.source for result in run.results if result.proof.source):
        screen.print(text(source))
    if not run.results:
        screen.print("No errata are recorded.")
