"""A site for documents: each link typeset, with its status."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from pyverify import __version__
from pyverify.documents.verdicts import DocumentVerdict, Remark
from pyverify.evidence import Status
from pyverify.language.read.tex.layout import BREAK, plain
from pyverify.language.read.tex.tokens import source_of, tokens
from pyverify.report import links
from pyverify.report.site import folder
from pyverify.report.site.build import MEANINGS, environment, static_file
from pyverify.report.site.mathml import typeset
from pyverify.report.text import printable

_STATIC = ("site.css", "math.ttf")
_GROWN = {"(": r"\left(", ")": r"\right)"}
_REMARKS = {
    Remark.SUSPECT: "it looks like plain algebra, and the sides differ at the witness",
    Remark.SKIPPED: "a definition, or it needs context, or it could not be read",
}


def check_free(output: Path) -> None:
    folder.check_free(output, ["index.html", *_STATIC])


def write_site(results: Sequence[DocumentVerdict], output: Path, title: str, introduction: str) -> Path:
    page = environment().get_template("links.html")
    html = page.render(
        results=results,
        title=title or (results[0].document.file if len(results) == 1 else "Checked documents"),
        introduction=introduction,
        version=__version__,
        meanings=MEANINGS | _REMARKS,
        links=links,
        source=_source,
        alarming={Remark.SUSPECT, *(status for status in Status if status.is_fault)},
    )
    folder.write(output, {"index.html": html.encode()} | {name: static_file(name) for name in _STATIC})
    return output / "index.html"


def _source(latex: str) -> Markup:
    """The author's own LaTeX, typeset if the converter can, and else as text."""
    try:
        run = plain(tokens(latex))
        is_table = any(token.text.startswith(r"\begin") for token in run)
        run = [token for token in run if is_table or token.text not in ("&", BREAK, r"\left.")]
        counts = Counter(token.text for token in run)
        grown = _GROWN if not is_table and counts["("] == counts[")"] else {}
        return typeset(source_of(token.as_(grown.get(token.text, token.text)) for token in run))
    except Exception:  # the converter's errors have no common base
        return Markup("<code>{}</code>").format(printable(latex))
