"""Survey every document in a folder, as `pyverify check` does: python benchmarks/documents.py FOLDER

It prints the suspect links, how many links have each status, and the time that it took.
"""

import json
import resource
import subprocess
from collections import Counter
from pathlib import Path

import click
from measuring import PYVERIFY, timed

from pyverify.check.discovery import is_document


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--save", type=click.Path(path_type=Path), help="Keep the verdicts in this file, as JSON.")
def main(folder: Path, save: Path | None) -> None:
    files = sorted(str(path) for path in folder.iterdir() if is_document(path))
    if not files:
        raise click.ClickException(f"{folder} holds no document")
    seconds, run = timed(lambda: subprocess.run([PYVERIFY, "check", "--json", *files], stdout=subprocess.PIPE))
    if not run.stdout:
        raise click.ClickException(f"the check failed with exit code {run.returncode}")
    if save:
        save.write_bytes(run.stdout)
    links = [link for result in json.loads(run.stdout)["results"] for link in result["steps"]]
    for link in links:
        if link["status"] == "suspect":
            click.echo(f"{link['file']}:{link['line']}: suspect")
    for status, count in Counter(link["status"] for link in links).most_common():
        click.echo(f"{status:10}{count:6,}{count / len(links):7.1%}")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = used.ru_utime + used.ru_stime
    click.echo(f"{len(links):,} links in {len(files)} documents: {seconds:.0f} s, and {cpu:.0f} s of CPU time")


if __name__ == "__main__":
    main()
