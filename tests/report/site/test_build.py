import html
import re
import sys

import pytest

from pyverify.check.citations import cited_first, cited_results
from pyverify.check.targets import bundled, resolve
from pyverify.report.site.build import Site
from pyverify.report.site.mathml import prose


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def test_a_true_statement_with_a_wrong_step_is_not_called_refuted(site):
    page = (site / "notation_.html").read_text()
    assert words(re.search("<h1>.*</h1>", page)[0]) == "notation ✗ the proof fails at step astray"
    assert '<details class="part" open>' in page


def test_the_front_page_has_the_users_words_and_then_the_failures(site):
    front = words((site / "index.html").read_text())
    order = ["Our <paper> One.Two.", "What fails", "The proof fails at step astray", "erf(1)≈0.84270079", "Results"]
    places = [front.index(part) for part in order]
    assert places == sorted(places)
    assert "No fault was found in the statement itself, which is proved." in front


def test_a_failed_step_is_shown_with_its_line_and_witness(site):
    page = (site / "slip.html").read_text()
    step = page[page.index('id="step-wrong"') : page.index('id="step-statement"')]
    assert "✗ refuted" in step
    assert "mine.py:15" in step
    assert "atn=0" in words(step).replace(" ", "")
    assert "✗ refuted" in re.search("<h1>.*</h1>", page)[0]


def test_every_link_leads_somewhere(site):
    assert_links_lead_somewhere(site)


@pytest.mark.thorough
def test_the_whole_course_is_built(report, tmp_path):
    assert report("theorem-2.1", "--output", tmp_path) == 0
    assert_links_lead_somewhere(tmp_path)
    assert "Start with Lemma 3.1" in (tmp_path / "index.html").read_text()
    assert "Next: Theorem 2.1" in (tmp_path / "pitman-yor-lemma-2.3.html").read_text()
    assert (tmp_path / "slips.html").read_text().count("the printed line is") == 6


def test_a_line_as_printed_has_none_of_our_hypotheses(site):
    card = (site / "slips.html").read_text().partition("As printed:")[2]
    printed, _, folded = card.partition("<details")
    assert "≥" not in words(printed)
    assert "n≥0" in words(folded)


def assert_links_lead_somewhere(site):
    for path in site.glob("*.html"):
        for link in re.findall('<a href="([^"]*)"', path.read_text()):
            name, _, anchor = link.partition("#")
            target = (site / (name or path.name)).read_text()
            assert not anchor or f'id="{anchor}"' in target


def test_every_bundled_formula_converts(formulas):
    assert [markup for markup in formulas if "\\" in html.unescape(markup)] == []


def test_the_bundled_course_leads_to_the_theorem(tmp_path):
    course = Site(resolve(["theorem-2.1"]), tmp_path).course
    assert "Pitman–Yor" in course.title
    order = [proof for unit in course.units for proof in unit.proofs]
    assert sorted(order, key=id) == sorted(bundled(), key=id)
    assert order == cited_first(order, cited_results)
    assert order[5] is course.goal
    assert Site(resolve(["lemma-3.1"]), tmp_path).course.title == "Mixed moments of a Beta variable"


def test_prose_gets_scripts_but_no_markup():
    assert prose("<i>g_(m+1), n_c, n^d, block_sizes") == (
        "&lt;i&gt;g<sub>m+1</sub>, n<sub>c</sub>, n<sup>d</sup>, block_sizes"
    )


def test_a_missing_extra_is_named(report, monkeypatch, tmp_path, capsys):
    monkeypatch.delitem(sys.modules, "pyverify.report.site.build", raising=False)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    assert report("--output", tmp_path) == 2
    assert 'needs jinja2: run pip install ".[site]"' in capsys.readouterr().err


def test_a_taken_folder_is_refused(report, tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert report("--output", tmp_path) == report("--output", tmp_path / "index.html") == 2
    assert "index.html was not written by a report" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
