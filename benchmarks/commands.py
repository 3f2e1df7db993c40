"""Whole commands, start-up included: python benchmarks/commands.py [bundled] [cases] [long]

Times are wall-clock seconds. Memory is the peak over all of a command's processes, sampled five times a second.
"""

import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click
from measuring import HEADER, PYVERIFY, Row, Usage, against, command, print_table, row

PAPER = ("theorem-2.1", "proposition-2.2", "lemma-2.3", "lemma-3.1", "lemma-3.2", "lemma-3.3")
FALSE, REFUSED = 1, 2  # exit codes
LONG = 10**50 + 151
LONG_PARAMETERS = f"alpha={LONG + 2}/{LONG} d={LONG // 3}/{LONG}"


def run(*words: str, code: int = 0, cheap: float = 0) -> Usage:
    usage = command(PYVERIFY, *words, cheap=cheap)
    assert usage.code == code, f"pyverify {' '.join(words)} exits {usage.code}:\n{usage.output[-2000:]}"
    return usage


def timeless(document: Any) -> Any:
    return json.loads(document, object_hook=lambda entry: {**entry, "seconds": None})


def checks(release: str | None, *targets: str) -> list[Usage]:
    """The quickest of three runs of this release, and of the earlier one if there is one. They take turns."""
    programs = [PYVERIFY, *([str(Path(release).with_name("pyverify"))] if release else [])]
    rounds = [[command(each, "check", *targets, "--json", "--jobs", "2") for each in programs] for _ in range(3)]
    for usage in chain(*rounds):
        assert not usage.code, usage.output[-2000:]
    return [min(runs, key=lambda usage: usage.seconds) for runs in zip(*rounds, strict=True)]


def beside_release(ours: Usage, releases: Sequence[Usage], most: float) -> Iterator[Row]:
    for earlier in releases:
        ratio, count = ours.seconds / earlier.seconds, len(json.loads(earlier.output)["results"])
        note = f"this one takes {ratio:.2f} times as long; {against(f'{most} times', ratio <= most)}"
        yield row(f"the same in the earlier release ({count} results)", earlier, note)


def bundled(folder: Path, release: str | None) -> Iterator[Row]:
    whole, *earlier = checks(release)
    yield row("`check`, everything bundled", whole, against("600 MB", whole.megabytes <= 600))
    yield from beside_release(whole, earlier, 1.5)
    paper, *earlier = checks(release, *PAPER)
    yield row("`check`, the paper's six results", paper)
    yield from beside_release(paper, earlier, 1.25)
    deep = run("check", *PAPER, "--examples", "200", "--jobs", "2")
    yield row("the six with `--examples 200`", deep, f"{deep.seconds / paper.seconds:.1f} times as long")
    proving = float(command(sys.executable, "-c", _PROVING, *PAPER).output)
    yield "the search and the kernel alone, on the six", f"{proving:.1f} s", "", against("5 s", proving <= 5)
    alone = run("check", *PAPER, "--json", "--jobs", "1")
    assert timeless(alone.output) == timeless(paper.output), "the verdicts depend on --jobs"
    yield row("the six with `--jobs 1`", alone, f"{alone.seconds / paper.seconds:.1f} times as long; the same JSON")
    site = run("report", "--output", str(folder / "site"), "--jobs", "2")
    extra, size = site.seconds - whole.seconds, sum(each.stat().st_size for each in folder.glob("site/**/*")) / 1e6
    target = against("15 s, 15 MB", extra <= 15 and size < 15)
    yield row("`report`", site, f"{extra:.1f} s beyond the check, {size:.1f} MB on disk; {target}")
    for words in ("errata", "explain lemma-3.2", "explain theorem-2.1", "explain pitman-yor", "list", "axioms"):
        yield row(f"`{words}`", run(*words.split(), cheap=1))


_PROVING = """
import sys, time
from pyverify.check import citations, targets, workers
from pyverify.engines import calls
steps = [step for proof in targets.resolve(sys.argv[1:]) for step in citations.all_steps(proof)]
calls.load()
worker, start = workers.Worker(steps), time.perf_counter()  # as `check` runs it
assert all(worker.call(calls.prove, step, 60).status == "proved" for step in steps)
print(time.perf_counter() - start)
"""


def at(target: str, values: str, code: int = 0) -> Usage:
    return run("check", target, *(word for value in values.split() for word in ("--at", value)), code=code)


def listed(*numbers: int) -> str:
    return ",".join(map(str, numbers))


def cases() -> Iterator[Row]:
    twelve = at("lemma-3.2", f"sizes={listed(*range(1, 13))}")
    yield row("`lemma-3.2`, sizes 1..12", twelve, against("2 s after start-up", twelve.seconds <= 2))
    for target, title, values in CASES:
        yield row(f"`{target}`, {title}", at(target, values))
    for target, title, values in TOO_LARGE:
        yield row(f"`{target}`, {title}", at(target, values, REFUSED), "refused")


CASES = [
    ("lemma-3.2", "12 sizes from 1,000 to 1,728,000", f"sizes={listed(*(1000 * c**3 for c in range(1, 13)))}"),
    ("lemma-3.2", "60 blocks of three sizes", f"sizes={listed(*[1, 2, 5] * 20)}"),
    ("lemma-3.2", "sizes 1..12, d of 50 digits", f"sizes={listed(*range(1, 13))} d={LONG // 3}/{LONG}"),
    ("theorem-2.1", "sizes 30,20,10,7,3", "sizes=30,20,10,7,3"),
    ("theorem-2.1", "40 blocks of two sizes", f"sizes={listed(*[1, 2] * 20)}"),
    ("theorem-2.1", "sizes 1..6, parameters of 50 digits", f"sizes=1,2,3,4,5,6 {LONG_PARAMETERS}"),
    ("proposition-2.2", "60 labels up to 97", f"z={listed(*(l * l % 97 + 1 for l in range(60)))}"),
    ("lemma-2.3", "sizes 30,20,10,7,3", "sizes=30,20,10,7,3"),
    ("lemma-3.1", "whole powers near 1,000", "a=1000 b=999 c=1001 e=998"),
    ("lemma-3.3", "six levels", "a=60,50,40,30,20,10"),
    ("normalisation", "n = 50", "n=50"),
    ("normalisation", "n = 50, parameters of 50 digits", f"n=50 {LONG_PARAMETERS}"),
    ("pitman-yor/number-of-tables", "n = 50, k = 20", "n=50 k=20"),
]
TOO_LARGE = [
    ("lemma-3.2", "sizes 1..30", f"sizes={listed(*range(1, 31))}"),
    ("theorem-2.1", "sizes 1..20", f"sizes={listed(*range(1, 21))}"),
    ("normalisation", "n = 300", "n=300"),
]

_SCRIPT = """
from pyverify.language import *

(x,), (k, n) = reals("x"), integers("k n")
lines = [{line} for step in range({steps} + 1)]
proof = Proof("long", title="Many steps", claim=Eq(lines[0], lines[-1]), given=[x > 0, n >= 0])
chain = proof.chain(lines[0])
for number, line in enumerate(lines[1:]):
    chain.step(f"step-{{number}}", line)
proof.conclude(by=chain)
"""
SHIFTS = "Sum(rf(x, k - step) / factorial(k - step), (k, step, n + step))"
GROWING = "rf(x, n + step) / rf(x + n, step)"


def long(folder: Path) -> Iterator[Row]:
    for title, line, steps in (
        ("each a shifted sum", SHIFTS, 20),
        ("each a shifted sum", SHIFTS, 200),
        ("the j-th with a polynomial of degree j", GROWING, 100),
    ):
        (script := folder / f"proof_{steps}.py").write_text(_SCRIPT.format(line=line, steps=steps))
        yield row(f"`check`, a script of {steps} steps, {title}", run("check", str(script)))
    yield row("`explain`, the script of 200 steps", run("explain", str(folder / "proof_200.py")))
    yield row("`check theorem-2.1 --size 9`", run("check", "theorem-2.1", "--step", "statement", "--size", "9"))
    yield row("`check theorem-2.1 --size 15`", run("check", "theorem-2.1", "--size", "15", code=REFUSED), "refused")
    for text, given, code in CLAIMS:
        usage = run("claim", text, "--given", given, code=code)
        yield row(f"`claim {text.replace(str(LONG), '(50 digits)')}`", usage, usage.output.partition(":")[0])


CLAIMS = [
    (f"Sum(rf(1/{LONG}, k)/k!, (k, 0, n)) == rf(1 + 1/{LONG}, n)/n!", "n >= 0", 0),
    ("Sum(rf(k, 40), (k, 1, n)) == rf(n, 41)/41", "n >= 0", 0),
    ("Sum(binomial(300, k)*x^k, (k, 0, 300)) == (1 + x)^300", "x > 0", 0),
    ("Integral(x^999*(1 - x)^999, (x, 0, 1)) == beta(1000, 1000 + t)", "t > 0", FALSE),
]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["bundled", "cases", "long"]))
@click.option("--release", metavar="PYTHON", help="A Python that has an earlier release installed.")
def main(parts: Sequence[str], release: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        rows = {"bundled": bundled(Path(scratch), release), "cases": cases(), "long": long(Path(scratch))}
        for part in parts or rows:
            print_table(("`check --at`" if part == "cases" else "command", *HEADER), rows[part])


if __name__ == "__main__":
    main()
