"""A label vector as an order and gaps, and the weights adding up to the closed form."""

from fractions import Fraction
from functools import cache
from itertools import accumulate, permutations

from pyverify.language import *
from pyverify.proofs.pitman_yor.lemma_2_3 import b, proof
from pyverify.proofs.pitman_yor.model import C, W, alpha, d, domain, n, sigma, z
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, line_of, value

closed_form, by_runs = proof.claim.sides[1], line_of(proof, "rising")
FIXED = {"C": (1, 2, 1), "n": 3, "alpha": 1}
LARGEST, STEPPED = 16, 5
# Every labelling of the two blocks, by its largest label.
LABELLINGS = {
    value(labelling(C, sigma, b), sigma=order, b=(first, last - first), **FIXED): (order, (first, last - first))
    for last in range(2, LARGEST + 1)
    for first in range(1, last)
    for order in permutations((1, 2))
}


@cache
def running_totals(d: Fraction) -> dict[tuple[int, ...], Fraction]:
    return dict(zip(LABELLINGS, accumulate(value(W(z), z=labels, d=d, **FIXED) for labels in LABELLINGS), strict=True))


def label_line(labels: tuple[int, ...]) -> Chart:
    chart = Chart("The items at their labels, and the gaps", x=(0.3, STEPPED + 0.7), y=(-1.6, 3))
    for label in range(1, STEPPED + 1):
        chart.box((label - 0.5, label + 0.5), (-0.5, 0), "grey", str(label))
    order, gaps = LABELLINGS[labels]
    for block, gap, last, name in zip(order, gaps, accumulate(gaps), ("b₁", "b₂"), strict=True):
        items, colour = [item for item, label in enumerate(labels, 1) if label == last], ("sky", "yellow")[block - 1]
        heights = [0.5 + 0.7 * place for place in range(len(items))]
        chart.points([last] * len(items), heights, f"block {block}", colour, size=34)
        for item, height in zip(items, heights, strict=True):
            chart.label(last, height, str(item))
        chart.box((last - gap + 0.5, last + 0.5), (-1.2, -0.7), colour, f"{name} = {gap}")
    return chart


def draw(labels: tuple[int, ...], d: Fraction) -> Frame:
    order, gaps = LABELLINGS[labels]
    at = {"z": labels, "sigma": order, "b": gaps, "d": d, **FIXED}
    totals, limit = running_totals(d), value(closed_form, **at)
    mass = Chart("The weights add up", "labellings counted", "total of W", log="x", y=(0, limit * Fraction(11, 10)))
    mass.line(range(1, len(totals) + 1), totals.values(), "running total")
    mass.line([1, len(totals)], [limit, limit], "closed form", "orange", dashed=True)
    mass.points([list(totals).index(labels) + 1], [totals[labels]], "up to this z", "black", size=13)
    facts = [(term, value(term, **at)) for term in (sigma, b, closed_form)]
    facts.insert(2, (Eq(W(z), by_runs), value(W(z), **at)))
    return Frame([label_line(labels), mass], facts)


(gap,) = integers("b")
demonstration = Demonstration(
    proof,
    "From labels to an order and gaps",
    draw,
    [
        Slider("labels", [labels for labels in LABELLINGS if max(labels) <= STEPPED], start=(5, 2, 5), label="z"),
        Slider("d", ["1/10", "1/4", "1/2", "3/4"], start="1/4"),
    ],
    look_for="""Items 1 and 3 form block 1, item 2 is block 2, and α = 1. Step through the label vectors z that give
    this partition. Each is one order σ with one pair of gaps b, and its weight W(z) is a product over the gaps. The
    weights add up to the closed form, more slowly for larger d.""",
    exercise=Exercise(
        "With all n items in one block there is one order and one gap, and W is the term of this series. Sum it.",
        Sum(rf(alpha / d, gap) / rf((n + alpha) / d, gap), (gap, 1, oo)),
        answer=alpha / (n - d),
        given=[*domain[:2], alpha > 0, n >= 1],
        moral="This is Lemma 3.3 with k = 1 and a_1 = n. It agrees with the lemma above, whose right side is then d "
        "(α/d)/(n − d).",
    ),
)
