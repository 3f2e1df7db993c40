import pytest

from pyverify.cli import main

SCRIPT = """
from pyverify.language import *
from pyverify.report.demonstration import Chart, Demonstration, Frame, Slider

WORDS = "</script><img src=http://example.invalid/a onerror=alert(1)><b>bold</b> {{ 7*7 }}"
k, n = integers("k n")
odd = Definition("odd", [k], 2 * k - 1, shown="<img src=x>&lt;$\\\\href_{k}")

good = Proof("index", name=WORDS, title=WORDS, idea=WORDS, claim=Eq(odd(n + 1), 2 * n + 1), given=[n >= 0])
good.chain(odd(n + 1)).step('"><img src=x>', 2 * n + 1, by=definition, why=WORDS)

bad = Proof("../slip", claim=Eq(odd(n + 1), 2 * n), given=[n >= 0])
line = bad.chain(odd(n + 1))
line.step("right", 2 * n + 1, by=good)
line.step("wrong", 2 * n)


def draw(n):
    return Frame([Chart(WORDS, WORDS, WORDS).bars([WORDS], [n], WORDS).label(0, 0, WORDS)], [(WORDS, n)], WORDS)


demonstration = Demonstration(good, WORDS, draw, [Slider("n", [1, 2], label=WORDS)], look_for=WORDS)
"""


@pytest.fixture(scope="session")
def report():
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(["report", "--jobs", "1", *map(str, arguments)])
        return exit.value.code

    return run


@pytest.fixture(scope="session")
def site(report, tmp_path_factory):
    """A bundled lemma, and a user's script with a failing step and with markup in all its words."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "mine.py").write_text(SCRIPT)
    assert report("lemma-3.1", folder / "mine.py", "--output", folder / "out") == 1
    return folder / "out"
