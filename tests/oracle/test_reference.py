import csv
import json
import math
from fractions import Fraction

import pytest

from pyverify import PitmanYor
from pyverify.cli import main
from pyverify.oracle.reference import records


def output(capsys, *arguments, code=0):
    with pytest.raises(SystemExit) as exit:
        main(["reference", *arguments])
    assert exit.value.code == code
    return capsys.readouterr()


def test_json_holds_fractions_beside_their_logs(capsys):
    rows = json.loads(output(capsys, "--size", "3").out)["values"]
    assert all(math.exp(row["log"]) == pytest.approx(Fraction(row["exact"])) for row in rows)
    assert {"0", "-1/4"} <= {row["alpha"] for row in rows}


def test_csv_gives_one_point(capsys):
    rows = csv.DictReader(output(capsys, "--alpha", "1", "--d", "0.5", "--format", "csv").out.splitlines())
    (row,) = (row for row in rows if (row["quantity"], row["sizes"]) == ("partition_probability", "2 1"))
    assert (row["exact"], float(row["log"])) == ("1/8", math.log(1 / 8))


@pytest.mark.parametrize(("arguments", "words"), [(["--alpha", "1", "--d", "2"], "d < 1"), (["--d", "0"], "--alpha")])
def test_bad_parameters_print_nothing_but_the_cause(capsys, arguments, words):
    printed = output(capsys, *arguments, code=2)
    assert words in printed.err and not printed.out


def test_the_worked_mixture_can_be_recomputed_from_its_own_rows():
    law = PitmanYor(alpha=2)
    rows = records([{"alpha": 2}], 0, mixture=True)
    blocks = {tuple(row["items"]): Fraction(row["exact"]) for row in rows if row["quantity"] == "likelihood"}
    assert blocks[1, 2] == Fraction(1, 72)  # B(2, 8): one head in eight tosses
    found = {tuple(row["labels"]): Fraction(row["exact"]) for row in rows if row["quantity"] == "posterior"}
    apart, whole = (1, 1, 2, 2, 2), (1, 1, 1, 1, 1)
    odds = law.partition_probability(labels=apart) / law.partition_probability(labels=whole)
    assert found[apart] / found[whole] == odds * blocks[1, 2] * blocks[3, 4, 5] / blocks[1, 2, 3, 4, 5]
    assert sum(found.values()) == 1
