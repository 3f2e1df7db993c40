"""The broken stick with the labels on it, and the counts e, f and g."""

from fractions import Fraction
from itertools import accumulate, pairwise

from pyverify.language import *
from pyverify.proofs.pitman_yor import sticks_sum_to_one
from pyverify.proofs.pitman_yor.model import alpha, d, domain, e, f, g, j, piece
from pyverify.proofs.pitman_yor.proposition_2_2 import proof
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, line_of, value

by_break = line_of(proof, "a")
mean_break = 1 - sticks_sum_to_one.mean_product.parts[-1]
LABELS = range(1, 6)
COUNTS = {"e: stop here": (e(j), "orange"), "f: go on": (f(j), "blue"), "g: get this far": (g(j), "grey")}


def stick(z: tuple[int, ...], d: Fraction, current: int) -> Chart:
    shares = tuple(value(mean_break, j=j, alpha=2, d=d) for j in LABELS)
    cuts = [0, *accumulate(value(piece(j), j=label, v=shares) for label in LABELS)]
    chart = Chart("The items on the stick, broken at the mean shares", x=(-0.01, 1.01), y=(-1.5, 4.5))
    places = {}
    for label, (low, high) in zip(LABELS, pairwise(cuts), strict=True):
        colour = "orange" if label == current else "blue" if label > current else "grey"
        chart.box((low, high), (-1, 0), colour, str(label))
        places[label] = (low + high) / 2
    chart.box((cuts[-1], 1), (-1, 0), "blue", "the rest")
    groups = {"stopped before": (-1, "grey"), "stop at j": (0, "orange"), "go on": (1, "blue")}
    for name, (side, colour) in groups.items():
        items = [item for item, label in enumerate(z) if (label > current) - (label < current) == side]
        heights = [0.5 + 0.7 * z[:item].count(z[item]) for item in items]
        chart.points([places[z[item]] for item in items], heights, name, colour, size=18)
    return chart


def draw(z: tuple[int, ...], d: Fraction, j: int) -> Frame:
    at = {"z": z, "d": d, "j": j, "alpha": 2, "n": len(z)}
    counts = Chart("The counts at each break", "break j", "items")
    for name, (count, colour) in COUNTS.items():
        counts.bars(LABELS, [value(count, z=z, j=label) for label in LABELS], name, colour)
    counts.box((j - 1.5, j - 0.5), (0, len(z) + 0.3), "yellow")
    shown = [*(count for count, _ in COUNTS.values()), by_break.body]
    law = [("The product of all such factors", by_break), ("The proposition's formula", proof.claim.sides[1])]
    facts = [(term, value(term, **at)) for term in shown] + [(name, value(term, **at)) for name, term in law]
    return Frame([stick(z, d, j), counts], facts)


m = sticks_sum_to_one.m
demonstration = Demonstration(
    proof,
    "Walking along the stick",
    draw,
    [
        Slider("z", [(2, 5, 2), (1, 1, 2, 3), (1, 3, 1, 4, 3, 1), (5, 5, 4, 5)], start=(1, 3, 1, 4, 3, 1)),
        Slider("d", [0, "1/4", "1/2"], start="1/4"),
        Slider("j", LABELS, start=3, label="break j"),
    ],
    look_for="""Step through the breaks, with α = 2. Of the g_j items that reach break j, e_j stop and f_j go on, and
    those are the next break's g. Each break gives one Beta moment, even a break where nobody stops.""",
    exercise=Exercise(
        "By Lemma 3.1, factor j below is the chance that an item passes break j. Write the product "
        "with two rising factorials, rf(x, m).",
        sticks_sum_to_one.mean_product,
        answer=rf(alpha / d + 1, m) / rf((alpha + 1) / d, m),
        given=[*domain, m >= 0],
        moral="Divide above and below by d, so that the factors rise in steps of 1. This is the chance that an item's"
        " label exceeds m, and it falls only like a power of m.",
    ),
)
