"""The true claims of each file, beside SymPy, Maxima and an earlier release: python benchmarks/claims.py FILE...

A file holds a claim on each line, as `tests/data/field.jsonl` does. Times leave out start-up and loading.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from types import ModuleType

import claims_maxima
import claims_sympy
import click
from measuring import print_table
from translation import Line

from pyverify.check.options import CLAIM_SECONDS

Seconds = dict[str, float]  # for each claim that is closed, by its id
Methods = dict[str, dict[str, str | None]]  # by peer and by id
PEERS: dict[str, ModuleType] = {"SymPy": claims_sympy} | ({"Maxima": claims_maxima} if shutil.which("maxima") else {})
HEADER = ("system", "closes", "both close", "its total", "ours", "faster by", "its median", "ours", "faster by")
_FILE = click.Path(dir_okay=False, path_type=Path)


def by_release(python: str, lines: Sequence[Line]) -> Seconds:
    script = Path(__file__).with_name("claims_pyverify.py")
    return json.loads(subprocess.check_output([python, script], input=json.dumps(lines).encode()))


def by_peer(peer: ModuleType, methods: dict[str, str | None], lines: Sequence[Line]) -> Seconds:
    for line in lines:
        if line["id"] not in methods:
            methods[line["id"]] = peer.method_for(line, CLAIM_SECONDS)
    return peer.seconds([(line, methods[line["id"]]) for line in lines if methods[line["id"]]], CLAIM_SECONDS)


def measured(systems: dict[str, Callable[..., Seconds]], lines: Sequence[Line], rounds: int) -> dict[str, Seconds]:
    """Each claim's least time. The systems take turns, so that a busy spell falls on all alike."""
    least = {name: run(lines) for name, run in systems.items()}
    for _ in range(rounds - 1):
        for name, run in systems.items():
            again = run([line for line in lines if line["id"] in least[name]])
            least[name] |= {key: min(taken, least[name][key]) for key, taken in again.items()}
    return least


def rows(seconds: dict[str, Seconds], count: int) -> Iterator[Sequence[str]]:
    ours = seconds["pyverify"]
    for name, theirs in seconds.items():
        both, cells = ours.keys() & theirs.keys(), []
        for summary, show in ((sum, "{:.2f} s".format), (median, lambda time: f"{1000 * time:.1f} ms")) if both else ():
            its, own = (summary([each[key] for key in both]) for each in (theirs, ours))
            cells += ["", show(own), ""] if theirs is ours else [show(its), show(own), f"{its / own:.2f}"]
        yield name, f"{len(theirs)} ({len(theirs) / count:.0%})", "" if theirs is ours else str(len(both)), *cells


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--release", metavar="PYTHON", help="A Python that has an earlier release installed.")
@click.option("--methods", "store", type=_FILE, help="Keep the peers' methods here, since finding them is slow.")
@click.option("--rounds", default=3, type=click.IntRange(1), show_default=True, help="Take the least of so many times.")
@click.option("--save", type=_FILE, help="Write the seconds here as JSON, by file, system and claim.")
def main(files: Sequence[Path], release: str | None, store: Path | None, rounds: int, save: Path | None) -> None:
    if "Maxima" not in PEERS:
        click.echo("Maxima is skipped: it is not on PATH. Debian's packages are maxima and maxima-share.")
    methods: dict[str, Methods] = json.loads(store.read_text()) if store and store.exists() else {}
    seconds = {}
    for file in files:
        lines = [line for line in map(json.loads, file.read_text().splitlines()) if line["truth"] == "true"]
        known = methods.setdefault(file.name, {})
        systems = {"pyverify": partial(by_release, sys.executable)}
        systems |= {name: partial(by_peer, peer, known.setdefault(name, {})) for name, peer in PEERS.items()}
        systems |= {"earlier release": partial(by_release, release)} if release else {}
        try:
            seconds[file.name] = measured(systems, lines, rounds)
        finally:
            if store:
                store.write_text(json.dumps(methods, indent=1))
        click.echo(f"\n{file.name}: {len(lines)} true claims")
        print_table(HEADER, rows(seconds[file.name], len(lines)))
    if save:
        save.write_text(json.dumps(seconds, indent=1))


if __name__ == "__main__":
    main()
