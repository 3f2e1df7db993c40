"""The exact law of the partitions, beside frequencies from simulated sticks and a simulated restaurant."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import islice, product

from pyverify.language import *
from pyverify.proofs.pitman_yor import sticks_sum_to_one
from pyverify.proofs.pitman_yor.demonstrations.simulation import Labels, seat_chances, sequences, stick_labels
from pyverify.proofs.pitman_yor.model import alpha, d, domain, i, n, z
from pyverify.proofs.pitman_yor.theorem_2_1 import proof
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, line_of, value

ITEMS, SAMPLES, CAPS = 4, 2000, (10, 100, 1000)
law = proof.claim.sides[1]
stick_left = line_of(sticks_sum_to_one.proof, "rising").body


@cache
def pattern(labels: Labels) -> Labels:
    return tuple(value(partition_of(z), z=labels))


def in_blocks(partition: Labels) -> str:
    blocks = range(1, max(partition) + 1)
    return "|".join("".join(str(item) for item, at in enumerate(partition, 1) if at == block) for block in blocks)


PARTITIONS = sorted({pattern(labels) for labels in product(range(ITEMS), repeat=ITEMS)}, key=lambda C: (max(C), C))


@cache
def simulated(alpha: Fraction, d: Fraction) -> tuple[list[list[int]], Counter[Labels]]:
    seatings = sequences(ITEMS, partial(seat_chances, alpha=alpha, d=d))
    return stick_labels(SAMPLES, ITEMS, max(CAPS), alpha=alpha, d=d), Counter(islice(seatings, SAMPLES))


def draw(alpha: Fraction, d: Fraction, cap: int) -> Frame:
    on_sticks, seated = simulated(alpha, d)
    # One item beyond the cap is known to be alone; two or more may or may not share a piece.
    resolved = (row for row in on_sticks if sum(not 0 < label <= cap for label in row) < 2)
    broken = Counter(pattern(tuple(map(row.index, row))) for row in resolved)
    unresolved, names = 1 - broken.total() / SAMPLES, [*map(in_blocks, PARTITIONS), "unresolved"]
    chart = Chart(f"The partitions of {ITEMS} items", "partition", "probability", height=420)
    chart.bars(names, [value(law, C=C, n=ITEMS, alpha=alpha, d=d) for C in PARTITIONS], "exact law", "black")
    chart.bars(names, [*(broken[C] / SAMPLES for C in PARTITIONS), unresolved], "sticks", "orange")
    chart.bars(names, [seated[C] / SAMPLES for C in PARTITIONS], "restaurant", "sky")
    left = [
        (f"Mean stick left after {m:,} breaks", float(value(stick_left, m=m, alpha=alpha, d=d))) for m in (cap, 10**6)
    ]
    return Frame([chart], [("Share of samples unresolved", unresolved), *left])


demonstration = Demonstration(
    proof,
    "Two ways to the same law",
    draw,
    [
        Slider("alpha", ["-1/5", 0, 1, 3], start=1, label="α"),
        Slider("d", ["1/4", "1/2", "9/10"], start="1/2"),
        Slider("cap", CAPS, start=100, label="most breaks"),
    ],
    look_for=f"""Each simulation has {SAMPLES:,} samples. The restaurant always finishes; a stick has to be cut off
    somewhere, and a sample is unresolved if two items lie beyond the last break. At d = 9/10 no cap is enough: see
    how much of the stick a million breaks leave.""",
    exercise=Exercise(
        "Factor i below is the chance that customer i + 1 joins the only table. Write the chance that all n sit "
        "together with rising factorials, rf(x, m), and compare it with the theorem at k = 1.",
        Product((i - d) / (alpha + i), (i, 1, n - 1)),
        answer=rf(1 - d, n - 1) / rf(alpha + 1, n - 1),
        given=[*domain, n >= 1],
        moral="It is the theorem at k = 1: the product over new tables is empty, and the one block has all n items. "
        "So the restaurant and the stick agree on this partition.",
    ),
)
