"""`pyverify reference`: exact values of the Pitman-Yor law, for testing code in other languages."""

from __future__ import annotations

import csv
import json
import sys
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pyverify.laws import PitmanYor

_MOST_LISTED, _MOST_LABELLED = 20, 3
_COLUMNS = ("quantity", "alpha", "d", "n", "sizes", "labels", "table", "k", "exact", "log")

Case = dict[str, int | list[int]]


@click.command()
@click.option("--alpha", metavar="A", help="The concentration, such as 3/2. By default, a grid of parameters.")
@click.option("--d", metavar="D", help="The discount that goes with --alpha; by default 0.")
@click.option("--size", type=click.IntRange(1, _MOST_LISTED), default=6, show_default=True, help="The most items.")
@click.option(
    "--format", "form", type=click.Choice(["json", "csv"], case_sensitive=False), default="json", show_default=True
)
def reference(alpha: str | None, d: str | None, size: int, form: str) -> None:
    """Print reference values of the Pitman-Yor law: exact fractions beside correctly rounded logs."""
    from flint import fmpq

    from pyverify.laws import PitmanYor, log_of
    from pyverify.testing.subjects import GRID

    if alpha is None and d is not None:
        raise click.UsageError("--d needs --alpha as well")
    grid = GRID if alpha is None else [{"alpha": alpha, "d": "0" if d is None else d}]
    rows = [
        # FLINT prints whole numbers of any length, which Python declines to do.
        {
            "quantity": quantity,
            "alpha": str(law.alpha),
            "d": str(law.d),
            **case,
            "exact": str(fmpq(*value.as_integer_ratio())),
            "log": log_of(value),
        }
        for law in [PitmanYor(**point) for point in grid]
        for quantity, case, value in _values(law, size)
    ]
    if form == "json":
        click.echo('{"format": 1, "values": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}")
        return
    writer = csv.DictWriter(sys.stdout, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        {name: " ".join(map(str, cell)) if isinstance(cell, list) else cell for name, cell in row.items()}
        for row in rows
    )


def _values(law: PitmanYor, size: int) -> Iterator[tuple[str, Case, Fraction]]:
    from pyverify.evaluate.domains import shapes

    for n in range(1, size + 1):
        for sizes in shapes(n):
            case: Case = {"n": n, "sizes": list(sizes)}
            yield "partition_probability", case, law.partition_probability(sizes=sizes)
            for table, chance in enumerate(law.next_seat(sizes=sizes), 1):
                yield "next_seat", {**case, "table": table}, chance
        for labels in product(range(1, _MOST_LABELLED + 1), repeat=n) if n <= _MOST_LABELLED else ():
            yield "label_probability", {"n": n, "labels": list(labels)}, law.label_probability(labels)
        for k, chance in law.number_of_blocks(n).items():
            yield "number_of_blocks", {"n": n, "k": k}, chance
        yield "mean_number_of_blocks", {"n": n}, law.mean_number_of_blocks(n)
