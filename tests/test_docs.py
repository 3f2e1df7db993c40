"""The Python examples of each page run, in order, as one script; and the proofs that they make are proved."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from pyverify.check.scripts import proofs_in
from pyverify.search.scripts import prove_step

DOCS = Path(__file__).parent.parent / "docs"
EXAMPLES = {
    page.stem: blocks
    for page in sorted(DOCS.glob("*.md"))
    if (blocks := re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "examples.py"
    script.write_text("\n".join(EXAMPLES[page]), encoding="utf-8")
    for proof in proofs_in(script):
        assert prove_step(proof.statement).establishes(proof.claim)


def test_the_reference_names_the_whole_vocabulary():
    from pyverify import language

    pages = ((DOCS / page).read_text(encoding="utf-8") for page in ("language.md", "probability.md"))
    words = set(re.findall(r"\w+", " ".join(pages)))
    assert set(language.__all__) - words <= {"Claim", "Term"}


def test_the_run_in_the_readme_is_real():
    readme = (DOCS.parent / "README.md").read_text(encoding="utf-8")
    command, output = re.search(r"```console\n\$ (.*?)\n(.*?)```", readme, re.DOTALL).groups()
    run = subprocess.run([sys.executable, "-m", *shlex.split(command)], capture_output=True, encoding="utf-8")
    assert run.stdout == output
