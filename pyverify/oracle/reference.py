"""Exact values of the Pitman-Yor law as JSON or CSV, for testing code in other languages."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb
from typing import Any

from flint import fmpq

from pyverify.evaluate.domains import shapes
from pyverify.laws import PitmanYor, log_of

_MOST_LABELLED = 3  # both the length of a vector of labels, and its largest label
COLUMNS = ("quantity", "alpha", "d", "n", "sizes", "labels", "table", "k", "exact", "log")
MIXTURE_COLUMNS = ("quantity", "alpha", "d", "heads", "tosses", "items", "labels", "k", "exact", "log")
# The worked mixture: each item is some heads among a few tosses of its block's coin, whose bias is uniform.
_HEADS, _TOSSES = [0, 1, 2, 4, 3], 4

Inputs = dict[str, int | list[int]]
Record = dict[str, Any]


def records(grid: Iterable[Mapping[str, Any]], size: int, *, mixture: bool = False) -> list[Record]:
    """The values of the law up to a size, or else those of the worked mixture."""
    log = cache(log_of)  # many seats have the same chance
    return [
        {
            "quantity": quantity,
            "alpha": str(law.alpha),
            "d": str(law.d),
            **case,
            "exact": str(fmpq(*value.as_integer_ratio())),  # Python itself declines to print very long numbers
            "log": log(value),
        }
        for law in [PitmanYor(**point) for point in grid]
        for quantity, case, value in (_mixture_values(law) if mixture else _values(law, size))
    ]


def as_json(rows: Iterable[Record]) -> str:
    return '{"format": 1, "values": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}\n"


def as_csv(rows: Iterable[Record], columns: tuple[str, ...] = COLUMNS) -> str:
    writer = csv.DictWriter(text := io.StringIO(), columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        {name: " ".join(map(str, cell)) if isinstance(cell, list) else cell for name, cell in row.items()}
        for row in rows
    )
    return text.getvalue()


def _values(law: PitmanYor, size: int) -> Iterator[tuple[str, Inputs, Fraction]]:
    for n in range(1, size + 1):
        for sizes in shapes(n):
            case: Inputs = {"n": n, "sizes": list(sizes)}
            yield "partition_probability", case, law.partition_probability(sizes=sizes)
            for table, chance in enumerate(law.next_seat(sizes=sizes), 1):
                yield "next_seat", {**case, "table": table}, chance
        for labels in product(range(1, _MOST_LABELLED + 1), repeat=n) if n <= _MOST_LABELLED else ():
            yield "label_probability", {"n": n, "labels": list(labels)}, law.label_probability(labels)
        for k, chance in law.number_of_blocks(n).items():
            yield "number_of_blocks", {"n": n, "k": k}, chance
        yield "mean_number_of_blocks", {"n": n}, law.mean_number_of_blocks(n)


def _marginal_likelihood(block: tuple[int, ...]) -> Fraction:
    """The chance of the block's tosses, in the order that they fell."""
    tosses = _TOSSES * len(block)
    return Fraction(1, (tosses + 1) * comb(tosses, sum(_HEADS[item] for item in block)))


def _mixture_values(law: PitmanYor) -> Iterator[tuple[str, Inputs, Fraction]]:
    data: Inputs = {"heads": _HEADS, "tosses": _TOSSES}
    items, posterior = range(len(_HEADS)), law.posterior(len(_HEADS), likelihood=_marginal_likelihood)
    for block in (block for size in items for block in combinations(items, size + 1)):
        yield "likelihood", {**data, "items": [item + 1 for item in block]}, _marginal_likelihood(block)
    for labels, chance in posterior.items():
        yield "posterior", {**data, "labels": list(labels)}, chance
    for pair, chance in posterior.together.items():
        yield "together", {**data, "items": [item + 1 for item in pair]}, chance
    for k, chance in posterior.number_of_blocks.items():
        yield "number_of_blocks", {**data, "k": k}, chance
