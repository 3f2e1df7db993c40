"""Lists of the results and of the axioms."""

from collections.abc import Sequence

from rich.table import Column, Table

from pyverify.language.printer import pretty
from pyverify.language.proof import Proof
from pyverify.lemmas import catalogue
from pyverify.report.layout import console, show_rows, text
from pyverify.report.notation import Glossary
from pyverify.report.wording import conditions


def show_results(proofs: Sequence[Proof]) -> None:
    counts = (Column(name, justify="right") for name in ("steps", "errata"))
    table = Table(Column("id", no_wrap=True), *counts, "title", box=None, header_style="dim", pad_edge=False)
    for proof in proofs:
        table.add_row(text(proof.id, "bold"), str(len(proof.steps)), str(len(proof.errata) or ""), text(proof.title))
    console().print(table)


def show_axioms() -> None:
    screen, glossary = console(), Glossary({})
    for heading, facts in (
        ("Axioms, which are taken on trust. Each result lists those that it rests on.", catalogue.LISTED),
        ("Lemmas, which the kernel proves from the axioms. They are cited in the same way.", catalogue.LEMMAS),
    ):
        screen.print(heading, end="\n\n")
        for fact in facts:
            screen.print(text(fact.id, "bold") + text(f"  {fact.title}"))
            show_rows(screen, [("given", conditions(fact.claim.given)), ("then", pretty(fact.claim.formula))])
            symbols = glossary.new_in(*fact.claim.given, fact.claim.formula)
            show_rows(screen, [("where", pretty(each.equation)) for each in symbols if each.equation is not None])
            screen.print()
