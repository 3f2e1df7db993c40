import csv
import json
import math
from fractions import Fraction

import pytest

from pyverify.cli import main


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
