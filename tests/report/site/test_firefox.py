"""Playwright cannot drive a stock Firefox, so one page measures its own formulas and prints what it found."""

import json
import os
import shutil
import subprocess

import pytest

FIREFOX = shutil.which("firefox-esr")
pytestmark = pytest.mark.skipif(FIREFOX is None, reason="there is no firefox-esr on PATH to open the formulas in")

PREFERENCES = {"browser.dom.window.dump.enabled": True, "network.dns.disabled": True, "fission.autostart": False}
PAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="site.css">%s<script>
document.body.offsetHeight;  // starts to load the font, which the load event then waits for
addEventListener("load", () => {
  const box = (element) => element.getBoundingClientRect(), all = (tag) => [...document.querySelectorAll(tag)];
  const middle = (element) => box(element).top + box(element).height / 2;
  const isLaidOut = {
    "math": (math) => box(math).width > 0,
    "mfrac": ({ children: [above, below] }) => box(above).bottom <= box(below).top,
    "msub, msup, msubsup": ({ children: [base, script] }) => box(script).left > box(base).left,
    "munder, munderover": ({ children: [sign, below] }) => middle(below) > middle(sign),
  };
  const found = { fonts: [...document.fonts].map((font) => font.status), formulas: all(".formula").length };
  found.wrong = Object.entries(isLaidOut).flatMap(([tag, holds]) => all(tag).filter((each) => !holds(each)));
  found.wrong = found.wrong.map((each) => each.outerHTML);
  dump(`found ${JSON.stringify(found)}\\n`);
});
</script>"""


def test_firefox_lays_out_every_bundled_formula(formulas, site, tmp_path):
    for name in ("site.css", "math.ttf"):
        shutil.copy(site / name, tmp_path)
    page, profile = tmp_path / "page.html", tmp_path / "profile"
    page.write_text(PAGE % "".join(f"<div>{markup}</div>" for markup in formulas), encoding="utf-8")
    profile.mkdir()
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(settings))
    # With a screenshot to take, it opens no window of its own and exits once the page has loaded.
    options = [
        "--headless",
        "--offline",
        "--profile",
        profile,
        "--window-size=390,200",
        "--screenshot",
        tmp_path / "page.png",
    ]
    done = subprocess.run(
        [FIREFOX, *options, page.as_uri()],
        capture_output=True,
        text=True,
        timeout=120,
        env=os.environ | {"HOME": str(tmp_path)},
    )
    (found,) = (
        json.loads(line.removeprefix("found ")) for line in done.stdout.splitlines() if line.startswith("found ")
    )
    assert found == {"fonts": ["loaded"], "formulas": len(formulas), "wrong": []}
