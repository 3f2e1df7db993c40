"""Terms and prose as HTML. Formulas become MathML here, so a page needs no script to typeset them."""

import html
import re
from collections.abc import Mapping
from functools import cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from pyverify.language.latex import latex_pieces
from pyverify.language.printer import pretty
from pyverify.language.terms import Term, Variable
from pyverify.report.text import printable
from pyverify.report.wording import point_words

_SCRIPTED = ("msub", "msup", "msubsup", "munder", "munderover")
_SCRIPT = re.compile(r"(?:(?<=\))|(?<=[α-ω][a-z])|(?<=\b[^\W_]))([_^])(?:\(([^()]+)\)|([^\W_]{1,2})\b)")


def formula(term: Term, *, equals: bool = False) -> Markup:
    """A formula in pieces, between which the browser may break the line. `equals` puts that sign before it."""
    first, *rest = latex_pieces(term)
    # The empty group gives a leading operator the spacing of an infix one.
    pieces = ["{}=" * equals + first, *("{}" + piece for piece in rest)]
    return Markup('<span class="formula">{}</span>').format(Markup().join(map(_mathml, pieces)))


@cache
def _mathml(latex: str) -> Markup:
    root = convert_to_element(latex, display="block")
    root.attrib = {"displaystyle": "true"}
    _space_as_tex(root, in_script=False)
    return Markup(tostring(root, encoding="unicode", short_empty_elements=False))


def _space_as_tex(parent: Element, *, in_script: bool) -> None:
    """TeX's habits that MathML lacks: upright capital Greek, limits under large signs, and tight signs in scripts."""
    for index, element in enumerate(parent):
        text = element.text = html.unescape(element.text or "")
        is_script = in_script or (index > 0 and parent.tag in _SCRIPTED)
        if index == 0 and text in ("∑", "∏", "⨂", "lim"):
            parent.tag = {"msub": "munder", "msubsup": "munderover"}.get(parent.tag, parent.tag)
        elif text in ("′", "″", "‴"):
            element.set("class", "prime")
        elif text in (":", "∞"):
            element.tag = "mo" if text == ":" else "mn"
        elif element.tag == "mi" and "Α" <= text <= "Ω":
            element.set("mathvariant", "normal")
        elif element.tag == "mo":
            is_sign = text == "−" and (index == 0 or (parent[index - 1].text or "x") in "=≠<>≤≥(,[")
            if is_sign or text in ("/", "|") or (is_script and text not in ",:"):
                element.attrib |= {"lspace": "0", "rspace": "0"}
        _space_as_tex(element, in_script=is_script)


def prose(text: str) -> Markup:
    """A script's own words, escaped, with n_i, g_(m+1) and n^d set as scripts."""

    def script(match: re.Match[str]) -> str:
        tag = "sub" if match[1] == "_" else "sup"
        return f"<{tag}>{_SCRIPT.sub(script, match[2] or match[3])}</{tag}>"

    return Markup(_SCRIPT.sub(script, escape(printable(" ".join(text.split())))))


def point(values: Mapping[str, str]) -> Markup:
    """Values as `--at` takes them, with their names in Greek where they are."""
    return prose(point_words({pretty(Variable(name)): text for name, text in values.items()}))
