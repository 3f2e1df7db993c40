from fractions import Fraction

from markdown_it import MarkdownIt

from pyverify.check.verdicts import Verdict
from pyverify.evidence import Status, Witness
from pyverify.language import *

(x,) = reals("x")


def test_a_proof_is_typeset_and_its_words_stay_text():
    proof = Proof("half", claim=Eq(x / 2, x - x / 2), given=[0 < x, x < 1], idea="<img src=x> *bold* [a](b) $x$")
    proof.step("only", proof.claim.formula, given=[Ne(x, 2)])
    page = MarkdownIt().render(proof._repr_markdown_())
    assert page.count(r"$$\frac{x}{2}=x-\frac{x}{2}$$") == 2
    assert page.count(r"$0\lt x\lt 1$") == 1
    assert "&lt;img src=x&gt; *bold* [a](b) <span>$</span>x<span>$</span>" in page


def test_a_verdict_shows_its_status_and_witness():
    verdict = Verdict(Claim(Eq(x**2, x)), Status.REFUTED, witness=Witness({"x": Fraction(2)}, "4", "2"))
    page = MarkdownIt().render(verdict._repr_markdown_())
    assert all(part in page for part in ("<strong>refuted", "$$x^{2}=x$$", "at x = 2", "left side 4"))
