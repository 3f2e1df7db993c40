"""An editable install finds every package, so only this shows that one is missing from a wheel."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {file.parent.relative_to(ROOT) for top in ("pyverify", "proofs") for file in (ROOT / top).rglob("*.py")}
    assert set(listed) == {".".join(folder.parts).replace("proofs", "pyverify.proofs") for folder in folders}
