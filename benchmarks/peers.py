"""pyverify beside SymPy and Maxima: `python benchmarks/peers.py [orders] [shapes] [sticks] [start-up]`.

Every answer is checked. Times are wall-clock seconds after start-up, with empty caches, but for `start-up` itself.
"""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import Any, TypeVar

import psutil
import sympy
import with_maxima
import with_sympy
from measuring import PYVERIFY, against, best, command, forked, megabytes, print_table, timed

from pyverify.check.pointwise import evaluate_case
from pyverify.check.workers import Stopped
from pyverify.evaluate import exact_value
from pyverify.evaluate.domains import shapes
from pyverify.points.assignments import read_point
from pyverify.proofs.pitman_yor import lemma_3_2, normalisation, theorem_2_1

T = TypeVar("T")
Row = tuple[str, str, str, str, str]
LIMIT = 120  # seconds for one piece of work
PEERS = ("SymPy", "Maxima") if shutil.which("maxima") else ("SymPy",)


def fastest(measure: Callable[[], tuple[float, T]]) -> tuple[float, T]:
    return best(measure, itemgetter(0), cheap=3)


def ours(action: Callable[[], T]) -> tuple[float, T]:
    return fastest(partial(forked, partial(timed, action), LIMIT))


def beside(work: str, algorithm: str, action: Callable[[], Any], *peers: tuple[str, str, Any, int]) -> Iterator[Row]:
    """Our row, and one for each (peer, its algorithm, how to run it, how many times faster we aim to be)."""
    seconds, answer = ours(lambda: str(action()))
    yield work, "pyverify", algorithm, f"{seconds:.2f} s", ""
    for peer, method, run, target in (entry for entry in peers if entry[0] in PEERS):
        try:
            theirs, found = fastest(partial(run, limit=LIMIT))
        except (Stopped, TimeoutError):
            yield "", peer, method, f"over {LIMIT} s", f"over {LIMIT / seconds:.0f} times"
            continue
        assert sympy.cancel(sympy.sympify(found) - sympy.sympify(answer)) == 0, f"{peer} disagrees: {found}"
        yield "", peer, method, f"{theirs:.2f} s", speed_up(theirs / seconds, target)


def speed_up(ratio: float, target: int) -> str:
    return f"{ratio:.1f} times" + (f"; {against(f'target {target}', ratio >= target)}" if target else "")


def orders(k: int = 14) -> Iterator[Row]:
    """At sizes that are unrelated, so that fewer subsets share a denominator than at 1..k."""
    sizes = [sympy.prime(place + 1) for place in range(k)]
    point = read_point(lemma_3_2.proof.claim, {"sizes": ",".join(map(str, sizes))})
    return beside(
        f"Lemma 3.2, the first {k} primes as sizes",
        "recursion over subsets, found from the summand",
        partial(exact_value, lemma_3_2.order_sum, point),
        ("SymPy", "recursion over subsets, on pairs of `Poly`", partial(with_sympy.order_sum, sizes), 0),
        ("Maxima", "recursion over subsets, on `rat` forms", partial(with_maxima.order_sum, sizes), 4),
    )


def by_shapes(n: int = 30) -> Iterator[Row]:
    claim, grouped = normalisation.proof.claim, "shapes, grouped by their number of blocks"
    return beside(
        f"normalisation, n = {n}",
        "shapes, found from the summand",
        partial(exact_value, claim.sides[0], read_point(claim, {"n": str(n)})),
        ("SymPy", f"{grouped}, on `Poly`", partial(with_sympy.normalisation, n), 0),
        ("Maxima", "shapes, on `rat` forms", partial(with_maxima.normalisation, n, grouped=False), 20),
        ("Maxima", f"{grouped}, on `rat` forms", partial(with_maxima.normalisation, n, grouped=True), 0),
    )


def sticks(n: int = 20) -> Iterator[Row]:
    def every_shape() -> float:
        claim = theorem_2_1.proof.claim
        for shape in shapes(n):
            _, found = evaluate_case(claim, read_point(claim, {"sizes": ",".join(map(str, shape))}))
            assert found.status == "exact", shape
        return megabytes(psutil.Process())

    seconds, memory = ours(every_shape)
    work, target = f"Theorem 2.1, every shape of n = {n}", against("target 10 s, 1 GB", seconds <= 10 and memory <= 1e3)
    yield work, "pyverify", "the sum over labels, from the sticks", f"{seconds:.2f} s, {memory:.0f} MB", target


def start_up() -> Iterator[Row]:
    helping = command(PYVERIFY, "--help")
    yield "`--help`", "pyverify", "", f"{helping.seconds:.2f} s", against("target 0.3 s", helping.seconds <= 0.3)
    claim = (PYVERIFY, "claim", "Sum(k, (k, 1, n)) == n*(n+1)/2", "--given", "n >= 0")
    rounds = [(command(*claim), command(sys.executable, "-c", "import sympy")) for _ in range(4)]
    assert not helping.code and not any(usage.code for both in rounds for usage in both)
    whole, bare = (min(usage.seconds for usage in each) for each in zip(*rounds, strict=True))
    yield "a small identity, whole process", "pyverify", "`claim`", f"{whole:.2f} s", ""
    target = against("target at most 1.5", whole <= 1.5 * bare)
    yield "", "SymPy", "`import sympy` alone", f"{bare:.2f} s", f"pyverify takes {whole / bare:.2f} of it; {target}"


if __name__ == "__main__":
    PARTS: dict[str, Callable[[], Iterator[Row]]]
    PARTS = {"orders": orders, "shapes": by_shapes, "sticks": sticks, "start-up": start_up}
    if "Maxima" not in PEERS:
        print("Maxima is skipped: it is not on PATH. Debian's packages are maxima and maxima-share.")
    rows = (row for part in sys.argv[1:] or PARTS for row in PARTS[part]())
    print_table(("work", "system", "algorithm", "time", "pyverify is faster by"), rows)
