import html
import re
import sys

from pyverify.check.citations import all_parts
from pyverify.check.targets import bundled
from pyverify.kernel import axioms
from pyverify.report.site.mathml import formula, prose


def test_a_failed_step_is_shown_with_its_line_and_witness(site):
    page = (site / "slip.html").read_text()
    step = page[page.index('id="step-wrong"') : page.index('id="step-statement"')]
    assert "✗ refuted" in step
    assert "mine.py:15" in step
    assert "<dd>n = 0</dd>" in step
    assert "✗ refuted" in re.search("<h1>.*</h1>", page)[0]


def test_every_link_leads_somewhere(site):
    for path in site.glob("*.html"):
        for link in re.findall('<a href="([^"]*)"', path.read_text()):
            name, _, anchor = link.partition("#")
            target = (site / (name or path.name)).read_text()
            assert not anchor or f'id="{anchor}"' in target


def test_every_bundled_formula_converts():
    parts = [*axioms.LISTED, *(part for proof in bundled() for part in all_parts(proof))]
    for term in (term for part in parts for term in (part.claim.formula, *part.claim.given)):
        assert "\\" not in html.unescape(formula(term)), term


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
