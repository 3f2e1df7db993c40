"""Each feature through each interface, on a small input and a large one: python benchmarks/wide.py [PART...]

The inputs are generated, and no two claims in one are the same, so that no cache answers for them.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click
from measuring import HEADER, PYVERIFY, Row, command, print_table, row

PYTEST = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
SURVEYED = 3  # the exit code for a document with a suspect link


def run(title: str, *words: str | Path, code: int = 0) -> Row:
    usage = command(*map(str, words), cheap=0)
    assert usage.code == code, f"{title} exits {usage.code}:\n{usage.output[-2000:]}"
    return row(title, usage, usage.output.splitlines()[-1] if words[1] == "-c" else "")


CITING = """
from pyverify.language import *
from pyverify.proofs.pitman_yor import theorem_2_1
from pyverify.proofs.pitman_yor.model import C, partition_law

for times in range(2, 2 + {count}):
    claim = Eq(times * partition_law(C), times * theorem_2_1.common_form)
    proof = Proof(f"times-{{times}}", claim=claim, given=theorem_2_1.proof.given)
    proof.conclude(by=theorem_2_1.proof)
"""
VERIFYING = """
import runpy, sys, pyverify
print(*{pyverify.verify(proof).status for proof in runpy.run_path(sys.argv[1])["__proofs__"]})
"""


def citing(folder: Path, count: int) -> Iterator[Row]:
    (script := folder / "proof_citing.py").write_text(CITING.format(count=count))
    what = f"results that cite Theorem 2.1: {count}"
    yield run(f"`check`, {what}", PYVERIFY, "check", script)
    yield run(f"`verify(proof)` on each, {what}", sys.executable, "-c", VERIFYING, script)
    yield run(f"`pytest`, {what}", *PYTEST, script)


# A page has four displays and seven links: a definition, two chains that are claimed, and a slip that is not.
PAGE = r"""
{prose} The scale is fixed by
{begin} s = \frac{{a + {p}}}{{b}}, {end}
and so, with $t = a + b$, the spread is
{claim}
{begin} \frac{{(a + {p})(a + {p} + 1)}}{{b^2}} - \frac{{(a + {p})^2}}{{b^2}}
  = \frac{{(a + {p})(a + {p} + 1 - a - {p})}}{{b^2}} = \frac{{a + {p}}}{{b^2}}. {end}
{prose} Adding over the $n$ tables gives
{claim}
{begin} \sum_{{k=1}}^{{n}} (2k + {p}) = n (n + 1) + {p} n = n (n + {p} + 1). {end}
{prose} It follows that
{begin} (x + {p})^2 - x^2 = {p} (2x + {p}) = {p} x + {p}^2. {end}
"""
PROSE = "Each customer takes a seat, and the law of the seats does not depend on the order of arrival.\n" * 10
CLAIM = "pyverify: given a > 0, b > 0, n >= 0"
FORMATS = {
    "md": {"begin": "\n$$", "end": "$$\n", "claim": f"\n<!-- {CLAIM} -->"},
    "tex": {"begin": r"\begin{equation}", "end": r"\end{equation}", "claim": f"% {CLAIM}"},
}


def documents(folder: Path, pages: int) -> Iterator[Row]:
    for suffix, marks in FORMATS.items():
        text = "".join(PAGE.format(p=page + 2, prose=PROSE, **marks) for page in range(pages))
        (document := folder / f"paper.{suffix}").write_text(text)
        what = f"pages of `.{suffix}`: {pages}"
        yield run(f"`check`, {what}", PYVERIFY, "check", document, code=SURVEYED)
        yield run(f"`report`, {what}", PYVERIFY, "report", document, "--output", folder / suffix, code=SURVEYED)
        yield run(f"`pytest`, {what}", *PYTEST, document)


CALLING = """
import sys, time, pyverify
KINDS = [
    ("(x + {0})^2 == x^2 + 2*{0}*x + {0}^2", "proved"),
    ("Sum(2*k + {0}, (k, 1, n)) == n*(n + 1 + {0})", "proved"),
    ("rf(x/{0}, n + 1) == (x/{0} + n)*rf(x/{0}, n)", "proved"),
    ("Expect({0}*v, v, Beta(x, 2)) == {0}*x/(x + 2)", "proved"),
    ("(x + {0})^2 == x^2 + {0}^2", "refuted"),
]
count, ends = int(sys.argv[1]), []
for number in range(count):
    text, status = KINDS[number % len(KINDS)]
    assert pyverify.verify(text.format(number + 2), given="x > 0, n >= 0").status == status, number
    ends.append(time.perf_counter())
tenth = max(count // 10, 1)
early, late = (1000 * (ends[last] - ends[last - tenth]) / tenth for last in (2 * tenth, -1))
print(f"a call takes {early:.1f} ms in the second tenth, and {late:.1f} ms in the last")
"""


def calls(folder: Path, count: int) -> Iterator[Row]:
    yield run(f"`verify` calls: {count:,}", sys.executable, "-c", CALLING, str(count))


# Each result cites the one with half its number.
RESULT = """
from pyverify.language import *
import proof_{half} as earlier

k, n = integers("k n")
proof = Proof("sum-{p}", title="Sum {p}", claim=Eq(Sum(2 * k + {p}, (k, 1, n)), n * (n + 1 + {p})), given=[n >= 0])
line = proof.chain(proof.claim.sides[0])
line.step("apart", Sum(2 * k + {half}, (k, 1, n)) + ({p} - {half}) * n, why="Take the constant out.")
line.step("earlier", n * (n + 1 + {half}) + ({p} - {half}) * n, by=earlier.proof, why="That sum is known.")
line.step("collect", n * (n + 1 + {p}))
"""
FIRST = """
from pyverify.language import *

k, n = integers("k n")
proof = Proof("sum-1", title="Sum 1", claim=Eq(Sum(2 * k + 1, (k, 1, n)), n * (n + 2)), given=[n >= 0])
"""


def site(folder: Path, count: int) -> Iterator[Row]:
    for p in range(1, count + 1):
        (folder / f"proof_{p}.py").write_text(RESULT.format(p=p, half=p // 2) if p > 1 else FIRST)
    what = f"scripts that cite each other: {count}"
    yield run(f"`check`, {what}", PYVERIFY, "check", folder)
    yield run(f"`report`, {what}", PYVERIFY, "report", folder, "--output", folder / "site")
    yield run(f"`pytest`, {what}", *PYTEST, folder)


PARTS: dict[str, tuple[Callable[[Path, int], Iterator[Row]], int]] = {
    "citing": (citing, 10),
    "documents": (documents, 100),
    "calls": (calls, 10_000),
    "site": (site, 100),
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--small", is_flag=True, help="Only the small inputs, which are a tenth of the large.")
def main(parts: Sequence[str], small: bool) -> None:
    def rows() -> Iterator[Row]:
        for part, large in (PARTS[name] for name in parts or PARTS):
            for size in (large // 10,) if small else (large // 10, large):
                with tempfile.TemporaryDirectory() as scratch:
                    yield from part(Path(scratch), size)

    print_table(("work", *HEADER), rows())


if __name__ == "__main__":
    main()
