"""The series with one gap: its partial sums, its exact tail, and where it diverges."""

from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

from pyverify.evaluate import Undefined
from pyverify.language import *
from pyverify.proofs.pitman_yor.lemma_3_3 import a, b, closed_form, proof
from pyverify.proofs.pitman_yor.model import T
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, value

(N,) = integers("N")
term, total = T(a[1], 0, b), proof.claim.sides[1]
# What is left after N terms is the N-th term times the same series, started N labels further on.
tail = term.where(b=N) * closed_form.where(j=1, s=N)
SHOWN, FAR = range(1, 51), [step * 10**power for power in range(6) for step in (1, 3)] + [10**6]


def draw(a_1: Fraction, d: Fraction) -> Frame:
    at = {"a": (a_1,), "d": d, "alpha": 1, "k": 1}
    sums = list(accumulate(value(term, b=b, **at) for b in SHOWN))
    partial = Chart("Partial sums", "number of terms", "sum").points([0, *SHOWN], [0, *sums], "partial sum", size=6)
    left = Chart("The exact tail", "number of terms", "share still missing", x=(1, FAR[-1]), y=(1e-6, 1.5), log="xy")
    facts: list[tuple[Term | str, Any]] = [(Sum(term, (b, 1, SHOWN[-1])), sums[-1])]
    with suppress(Undefined):
        facts.append((total, value(total, **at)))
    if not value(And(*proof.given), **at):
        left.label(1000, 0.001, "the tail is infinite", backed=True).line([], [])
        note = "Here a_1 ≤ d, so the lemma's hypothesis fails: the series diverges, whatever the closed form says."
        return Frame([partial, left], facts, note)
    limit = value(total, **at)
    partial.line([0, SHOWN[-1]], [limit, limit], "closed form", "orange", dashed=True)
    shares = [value(tail, N=N, **at) / limit for N in FAR]
    left.line(FAR, shares, "tail ÷ closed form", "green")
    return Frame([partial, left], [*facts, ("Share missing after a million terms", float(shares[-1]))])


x, q = reals("x q")
demonstration = Demonstration(
    proof,
    "A series that adding up will not reach",
    draw,
    [
        Slider("a_1", ["1/2", 1, 2], start=1),
        Slider("d", ["1/10", "1/4", "1/3", "1/2", "2/3", "3/4", "9/10", "99/100"], start="2/3"),
    ],
    look_for="""Take one block, so k = 1, and α = 1. The terms fall only like a power of b, and that power weakens as
    d nears a_1: at a_1 = 1 and d = 9/10 a million terms are still far from the sum. From d = a_1 on, the series
    diverges.""",
    exercise=Exercise(
        "Weight each term by b. Write the terms as moments of X ~ Beta(x, q), sum under the expectation, and use "
        "Lemma 3.1.",
        Sum(b * rf(x, b) / rf(x + q, b), (b, 1, oo)),
        answer=x * (x + q - 1) / ((q - 1) * (q - 2)),
        given=[x > 0, q > 2],
        moral="The weighted geometric series sums to X/(1 − X)², so this is Lemma 3.1 with c = 1 and e = −2. It is "
        "finite only for q > 2.",
    ),
)
