"""`check` and `report` on documents. pytest itself checks docs/example.tex, which pyproject.toml lists."""

import json
from pathlib import Path

import pytest

from pyverify.cli import _execute

TRUE, FALSE = "\\[ 2(a+b) = 2a + 2b \\]\n", "\\[ 2(a+b) = 2a + b \\]\n"
CHECK = "% pyverify: check\n"


@pytest.mark.parametrize(
    ("text", "statuses", "status", "code"),
    [
        (CHECK + TRUE + "\\[ c = 1 \\]", ["proved", "skipped"], "proved", 0),
        (CHECK + FALSE + FALSE.replace("b", "c"), ["refuted", "suspect"], "refuted", 1),
        (CHECK + "\\[ \\frac{a}{ = b \\]\n" + TRUE, ["undecided", "proved"], "undecided", 2),
        (CHECK + TRUE + "\\input{missing}", ["proved"], "undecided", 2),
        (CHECK + TRUE + FALSE, ["proved", "suspect"], "suspect", 3),
        (TRUE, ["proved"], "undecided", 3),
        ("No formulas.", [], "undecided", 3),
    ],
)
def test_statuses_and_exit_codes(document, capsys, text, statuses, status, code):
    document(text)
    assert _execute(["check", "paper.tex", "--json"]) == code
    output = json.loads(capsys.readouterr().out)
    assert output["status"] == status and [step["status"] for step in output["results"][0]["steps"]] == statuses


def test_lines_start_with_the_place(document, capsys):
    document("<!-- pyverify: given x > 0 -->\n$$\n\\sqrt{x^2}\n= x\n$$\n\n" + FALSE, "notes.md")
    assert _execute(["check", "notes.md"]) == 3
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("notes.md:4: proved: ") and lines[2].startswith("notes.md:7: suspect: 2 (a + b) = ")
    assert lines[-1] == "notes.md: 2 links, 1 claimed: 1 proved, 1 suspect, 0 skipped"


def test_the_report_typesets_links_and_keeps_text_as_text(document):
    document(FALSE + "\\[ c = \\href{page.html}{d} \\text{<b>} \\]")
    assert _execute(["report", "paper.tex", "--output", "site"]) == 3
    page = Path("site/index.html").read_text()
    assert "<math" in page and 'class="badge suspect"' in page and 'class="badge skipped"' in page
    assert "<b>" not in page and 'href="page.html"' not in page


def test_pytest_has_a_test_for_each_claimed_link(document, capsys):
    document(CHECK + TRUE + CHECK + FALSE + FALSE)
    assert pytest.main(["paper.tex", "-q", "-p", "no:cacheprovider"]) == 1
    output = capsys.readouterr().out
    assert "paper.tex:4: refuted: " in output and "1 failed, 1 passed" in output
