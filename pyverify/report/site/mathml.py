"""Terms and prose as HTML. Formulas become MathML here, so a page needs no script to typeset them."""

import html
import re
from collections.abc import Mapping
from functools import cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from pyverify.language.claims import Claim
from pyverify.language.latex import latex, latex_pieces
from pyverify.language.sorts import TUPLES
from pyverify.language.terms import Term, Variable
from pyverify.report.text import printable
from pyverify.report.values import decimals, term_of

_APPROXIMATELY = Markup("<math><mrow></mrow><mo>≈</mo><mn>{}</mn></math>")
_LIST = re.compile(r"\(?[-\d/]+(, ?[-\d/]+)+\)?")
_LAYOUT = ("mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "minsize", "maxsize", "width")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "munderover")
_SCRIPT = re.compile(r"(?:(?<=\))|(?<=[α-ω][a-z])|(?<=\b[^\W_]))([_^])(?:\(([^()]+)\)|([^\W_]{1,2})\b)")


def formula(term: Term, *, equals: bool = False) -> Markup:
    """A formula in pieces, between which the browser may break the line. `equals` puts that sign before it."""
    first, *rest = latex_pieces(term)
    # The empty group gives a leading operator the spacing of an infix one.
    pieces = ["{}=" * equals + first, *("{}" + piece for piece in rest)]
    return Markup('<span class="formula">{}</span>').format(Markup().join(map(_mathml, pieces)))


def typeset(source: str) -> Markup:
    """An author's own LaTeX. It may ask for links and styles, and gets neither."""
    root = convert_to_element(printable(source), display="block")
    for element in root.iter():
        element.attrib = {name: value for name, value in element.attrib.items() if name in _LAYOUT}
    return _serialised(root)


@cache
def _mathml(source: str) -> Markup:
    return _serialised(convert_to_element(source, display="block"))


def _serialised(root: Element) -> Markup:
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
    """A script's own words, escaped, with n_i, g_(m+1) and n^d set as scripts, and no line break at a relation."""

    def script(match: re.Match[str]) -> str:
        tag = "sub" if match[1] == "_" else "sup"
        return f"<{tag}>{_SCRIPT.sub(script, match[2] or match[3])}</{tag}>"

    words = re.sub(" ([=≠<>≤≥]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", printable(" ".join(text.split())))
    return Markup(_SCRIPT.sub(script, escape(words)))


def paragraphs(text: str) -> Markup:
    return Markup().join(Markup("<p>{}</p>").format(prose(part)) for part in re.split(r"\n\s*\n", text) if part.strip())


def number(text: str) -> Markup:
    """A value that an engine wrote, typeset, and with its leading digits if it is irrational."""
    entries = [term_of(entry) for entry in text.strip("()").split(",")] if _LIST.fullmatch(text) else [term_of(text)]
    if not (terms := [term for term in entries if term is not None]):
        return Markup("<math><mtext>{}</mtext></math>").format(printable(text.replace("+/-", "±").replace("[]", "( )")))
    if len(terms) > 1:
        inside = ", ".join(map(latex, terms))
        return _mathml(rf"\left({inside}\right)" if "/" in text else f"({inside})")
    return formula(terms[0]) + (_APPROXIMATELY.format(digits.replace("-", "−")) if (digits := decimals(text)) else "")


def point(values: Mapping[str, str], claim: Claim) -> Markup:
    """Values as `--at` takes them, under the symbols that the claim shows."""
    variables = {variable.name: variable for variable in claim.variables}

    def one(name: str, text: str) -> Markup:
        if (variable := variables.get(name)) is None and name == "sizes":  # `--at` names a partition by them
            return prose(f"a partition with block sizes {text.replace(',', ', ')}")
        variable = Variable(name) if variable is None else variable
        is_single = variable.sort in TUPLES and "," not in text and text != "[]"
        value = Markup("({})").format(number(text)) if is_single else number(text)
        return Markup('<span class="value">{}{}{}</span>').format(formula(variable), _mathml("{}={}"), value)

    return Markup(", ").join(one(*pair) for pair in values.items())
