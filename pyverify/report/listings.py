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
    screen.print("Each result lists the axioms that it rests on.", end="\n\n")
    for axiom in axioms.LISTED:
        screen.print(text(axiom.id, "bold") + text(f"  {axiom.title}"))
        show_rows(screen, [("given", conditions(axiom.claim.given)), ("then", pretty(axiom.claim.formula))])
        screen.print()
