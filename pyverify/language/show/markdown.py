"""Claims and proofs as Markdown with mathematics, which is what a notebook displays."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pyverify.language.latex import latex
from pyverify.language.show.layout import chained
from pyverify.language.terms import Term

if TYPE_CHECKING:
    from pyverify.language.claims import Claim
    from pyverify.language.proof import Proof

_WIDTH = 70


def escaped(text: str) -> str:
    """Text that is read neither as Markdown, nor as HTML, nor as mathematics."""
    text = re.sub(r"[^\w ,.;()]|_", lambda match: f"&#{ord(match.group())};", " ".join(text.split()))
    # The typesetter runs last, and looks for its delimiters within one element.
    return re.sub("&#(36|92);", r"<span>\g<0></span>", text)


def _given(conditions: tuple[Term, ...]) -> str:
    return "given " + ", ".join(f"${latex(term).strip()}$" for term in chained(conditions)) if conditions else ""


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def claim_markdown(claim: Claim) -> str:
    return _displayed(claim.formula, claim.given)


def _displayed(formula: Term, given: tuple[Term, ...]) -> str:
    return paragraphs(f"$${latex(formula, _WIDTH)}$$", _given(given))


def proof_markdown(proof: Proof) -> str:
    """What a script says, with no status: displaying a proof does not check it."""
    heading = escaped(": ".join(filter(None, (proof.name, proof.title))))
    parts = [f"### {heading}", claim_markdown(proof.claim), escaped(proof.idea)]
    for section in proof.outline[:-1]:  # The statement stands at the top.
        parts += [section.title and f"#### {escaped(section.title)}", escaped(section.about)]
        for step in section.steps:
            parts.append(f"**{escaped(step.id)}** {escaped(step.why)}")
            parts.append(_displayed(step.claim.formula, step.own_hypotheses))
    return paragraphs(*parts)
