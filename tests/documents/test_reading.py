"""Which displays, links, comments and files a document has."""

import pytest

from pyverify.documents.comments import Terms
from pyverify.errors import InputError

ALIGN = "Café × 2\n\\begin{align}\n  a &= b % c = d\n  \\\\ &=\n  c\n\\end{align}\n"


def links(document):
    return [(link.location.line, link.latex) for link in document.links]


def errors(document):
    return [f"{error.location}: {error.text}" for error in document.errors]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_link_has_the_line_of_its_right_side(document, encoding, newline):
    assert links(document(ALIGN.replace("\n", newline).encode(encoding))) == [(3, "a = b"), (5, "b = c")]


@pytest.mark.parametrize(
    "text",
    [
        r"% \[ a = b \]",
        r"\verb|\[ a = b \]|",
        r"\begin{verbatim} $$a = b$$ \end{verbatim}",
        r"\iffalse \ifx\a\b \fi \[ a = b \] \fi",
        r"\newcommand{\unused}{\[ a = b \]}",
        r"$a$$b = c$, \$\$ 5\%, \url{a%b} and \\[2pt]",
    ],
)
def test_what_is_no_display_in_latex(document, text):
    assert links(document(text + " \n\\[ x = y \\]\\end{document}\\[ u = v \\]")) == [(2, "x = y")]


@pytest.mark.parametrize(
    "text", ["```{r}\n$$a = b$$\n```", "\n    $$a = b$$\n", "<!--\n$$a = b$$\n-->", "`$$a = b$$`\ncosts $5\nor $6"]
)
def test_what_is_no_display_in_markdown(document, text):
    assert links(document(text + "\n\n> $$\n> x = y\n> $$\n", "notes.Rmd")) == [(6, "x = y")]


def test_macros_hold_from_where_they_are_defined(document):
    text = r"\def\be{\begin{equation}}\def\ee{\end{equation}}\newcommand{\s}[1]{#1^2}\be \s x = y \ee"
    assert links(document(text + r"\renewcommand{\s}[1]{#1^3}\[ \s x = y \]")) == [(1, "x^2 = y"), (1, "x^3 = y")]
    assert links(document("$\\newcommand{\\h}{2}$\n\n$$ x = \\h $$", "a.qmd")) == [(3, "x = 2")]


def test_comments_claim_the_next_display_or_every_later_one(document):
    lines = ["check", "", "from here given a > 0; integer n", "let m = 2", "skip", "from here skip"]
    text = "".join(f"{line and '% pyverify: ' + line}\n\\[ a = b \\]\n" for line in lines)
    lasting = Terms(given=("a > 0",), integers=("n",))
    expected = [Terms(), None, lasting, lasting + Terms(let=("m = 2",)), None, None]
    assert [link.terms for link in document(text).links] == expected


def test_a_condition_beside_a_link_is_no_link(document):
    (link,) = document(r"\[ \sqrt{x^2} = x, \quad x > 0 \]").links
    assert link.conditions == ("x > 0",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("% pyverify: gven a > 0", "did you mean given?"),
        ("% pyverify: check", "no display follows"),
        (r"\input{missing}", "there is no file missing"),
        (r"\input{paper}", "in a circle"),
        (r"\input{../outside}", "outside the document's folder"),
        (r"\newcommand{\a}{{b}", "never closed"),
    ],
)
def test_an_error_has_its_line_and_the_rest_is_read(document, text, message):
    found = document(f"\\[ a = b \\]\n{text}\n")
    (error,) = errors(found)
    assert error.startswith("paper.tex:2: ") and message in error and links(found) == [(1, "a = b")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (r"\[ \frac{a}{b = c \]", "never closed"),
        (r"$$ a = b", "is not closed"),
        (r"\begin{align} a = b", "is not closed"),
        (r"\def\a{\a\a xxxxxxxx} \[ \a = b \]", "calls itself"),
    ],
)
def test_one_bad_display_does_not_stop_the_rest(document, text, reason):
    bad, good = document(text + "\n\nText.\n\\begin{equation} x = y \\end{equation}").links
    assert reason in bad.flaw and bad.location.line == 1 and good.latex == "x = y"


def test_inputs_are_followed(document, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "one.tex").write_text("\n\\[ \\h = b \\]")
    (tmp_path / "own.sty").write_text(r"\newcommand{\h}{2}")
    (link,) = document("\\usepackage{amsmath,own}\n% pyverify: check\n\\input{parts/one}").links
    assert (str(link.location), link.latex, link.terms) == ("parts/one.tex:2", "2 = b", Terms())


@pytest.mark.parametrize(
    ("content", "message"), [("x" * 5_000_000, "past 2 MB"), (b"\0\1\2\xff" * 9, "not text")], ids=["long", "binary"]
)
def test_files_that_are_refused(document, content, message):
    with pytest.raises(InputError, match=message):
        document(content)
