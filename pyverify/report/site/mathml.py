"""Terms and prose as HTML. Formulas become MathML here, so a page needs no script to typeset them."""

import html
import re
from collections.abc import Mapping
from functools import cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from pyverify.language.latex import latex_pieces
from pyverify.language.printer import pretty
from pyverify.language.terms import Term, Variable
from pyverify.report.text import printable
from pyverify.report.wording import point_words

_SCRIPT = re.compile(r"(?:(?<=\))|(?<=\b[^\W_]))([_^])(?:\(([^()]+)\)|([^\W_]{1,2})\b)")


def formula(term: Term, lead: str = "") -> Markup:
    """A formula in pieces, between which the browser may break the line. `lead` is LaTeX to put before it."""
    first, *rest = latex_pieces(term)
    pieces = Markup().join(map(typeset, [lead + first, *rest]))
    return Markup('<span class="formula">{}</span>').format(pieces)


@cache
def typeset(latex: str) -> Markup:
    # The empty group gives a leading operator the spacing of an infix one.
    root = convert_to_element("{}" * bool(re.match(r"[-+=:]|\\(cdot|[lg][te]|ne|in|approx)\b", latex)) + latex)
    root.attrib = {"displaystyle": "true"}
    for element in root.iter():
        element.text = html.unescape(element.text or "")
        if element.tag == "mi" and "Α" <= element.text <= "Ω":
            element.set("mathvariant", "normal")
        if element.tag == "mo" and element.text in ("/", "|"):
            element.attrib |= {"lspace": "0", "rspace": "0"}
    return Markup(tostring(root, encoding="unicode", short_empty_elements=False))


def prose(text: str) -> Markup:
    """A script's own words, escaped, with n_i, g_(m+1) and n^d set as scripts."""

    def script(match: re.Match[str]) -> str:
        tag = "sub" if match[1] == "_" else "sup"
        return f"<{tag}>{match[2] or match[3]}</{tag}>"

    return Markup(_SCRIPT.sub(script, escape(printable(" ".join(text.split())))))


def point(values: Mapping[str, str]) -> Markup:
    """Values as `--at` takes them, with their names in Greek where they are."""
    return prose(point_words({pretty(Variable(name)): text for name, text in values.items()}))
