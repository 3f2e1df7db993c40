import pytest

from pyverify.check.citations import all_parts
from pyverify.check.targets import bundled
from pyverify.cli import main
from pyverify.kernel import axioms
from pyverify.report.site.mathml import formula

SCRIPT = """
from pyverify.language import *
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider

WORDS = "</script><img src=http://example.invalid/a onerror=alert(1)><b>bold</b> {{ 7*7 }}"
k, n = integers("k n")
odd = Definition("odd", [k], 2 * k - 1, shown="<img src=x>&lt;$\\\\href_{k}")

good = Proof("index", name=WORDS, title=WORDS, idea=WORDS, claim=Eq(odd(n + 1), 2 * n + 1), given=[n >= 0])
good.chain(odd(n + 1)).step('"><img src=x>', 2 * n + 1, by=definition, why=WORDS)

bad = Proof("../slip", claim=Eq(odd(n + 1), 2 * n), given=[n >= 0])
line = bad.chain(odd(n + 1))
line.step("right", 2 * n + 1, by=good)
line.step("wrong", 2 * n)

sound = Proof("notation", claim=Eq(n + n, 2 * n), given=[n >= 0])
sound.section("Aside", folded=True)
sound.step("astray", Eq(erf(n + 1), Sum(n, (k, 0, 1)) / (n + 1000) ** 2 / sum((n + 1) ** power for power in range(12))))
sound.conclude(by=algebra)
sound.erratum("sign", Eq(n + n, -2 * n), where=WORDS, slip=WORDS, repair=WORDS)


def draw(n):
    chart = Chart(WORDS, WORDS, WORDS, y=(0, 1.5)).bars([WORDS], [n], WORDS).label(0, 0, WORDS)
    return Frame([chart], [(WORDS, n), (odd(k), n)], WORDS)


exercise = Exercise(WORDS, rf(n, 1), answer=n, moral=WORDS)
demonstration = Demonstration(good, WORDS, draw, [Slider("n", [1, 2], label=WORDS)], WORDS, exercise)
"""


@pytest.fixture(scope="session")
def formulas():
    """Every bundled formula, as MathML."""
    parts = [*axioms.LISTED, *(part for proof in bundled() for part in all_parts(proof))]
    return list(map(formula, dict.fromkeys(term for part in parts for term in (part.claim.formula, *part.claim.given))))


@pytest.fixture(scope="session")
def report():
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["report", "--jobs", "1", *map(str, arguments)])
        return exit.value.code

    return run


@pytest.fixture(scope="session")
def site(report, tmp_path_factory):
    """A user's script with failing steps, and with markup in all its words."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "mine.py").write_text(SCRIPT)
    assert (
        report(
            folder / "mine.py",
            "--output",
            folder / "out",
            "--title",
            "Our <paper>",
            "--introduction",
            "One.\n\nTwo.",
        )
        == 1
    )
    return folder / "out"
