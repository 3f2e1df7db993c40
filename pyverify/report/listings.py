"""Lists of the results and of the axioms."""

from collections.abc import Sequence

from rich.table import Column, Table

from pyverify.kernel import axioms
from pyverify.language.printer import pretty
from pyverify.language.proof import Proof
from pyverify.report.layout import console, show_rows, text
from pyverify.report.wording import conditions


def show_results(proofs: Sequence[Proof]) -> None:
    counts = (Column(name, justify="right") for name in ("steps", "errata"))
    table = Table(Column("id", no_wrap=True), *counts, "title", box=None, header_style="dim", pad_edge=False)
    for proof in proofs:
        table.add_row(text(proof.id, "bold"), str(len(proof.steps)), str(len(proof.errata) or ""), text(proof.title))
    console().print(table)


def show_axioms() -> None:
    screen = console()
    headings = {
        False: "Axioms. Each result lists those that it rests on.",
        True: "Rules that spell out what the notation means.",
    }
    for structural, heading in headings.items():
        screen.print(heading, end="\n\n")
        for axiom in (axiom for axiom in axioms.LISTED if axiom.structural == structural):
            screen.print(text(axiom.id, "bold") + text(f"  {axiom.title}"))
            given = conditions(axiom.claim.given)
            show_rows(screen, [("given", given), ("then", pretty(axiom.claim.formula))])
            screen.print()
