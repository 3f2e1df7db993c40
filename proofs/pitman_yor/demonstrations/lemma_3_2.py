"""The urn's tree of draws, whose leaves sum to 1."""

from fractions import Fraction
from itertools import permutations
from math import prod
from statistics import fmean

from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_3_2
from pyverify.proofs.pitman_yor.model import i, sigma, sizes
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, text_of, value

proof, one_draw = lemma_3_2.proof, lemma_3_2.draw(sizes, sigma, i)
BALLS, COLOURS = 3, ("sky", "yellow", "green")
orders = list(permutations(range(1, BALLS + 1)))


def row(start: tuple[int, ...]) -> float:
    """A branch stands midway between the leaves that it leads to."""
    return -fmean(index for index, order in enumerate(orders) if order[: len(start)] == start)


def draw(sizes: tuple[int, ...], d: Fraction, draws: int) -> Frame:
    at = {"sizes": sizes, "d": d, "k": BALLS}
    tree = Chart("The chance of each draw", x=(-0.1, BALLS + 0.9), y=(-5.5, 0.5))
    shares = Chart("The same branches, to scale", x=(0, BALLS), y=(-1.01, 0.01))
    tree.points([0], [row(())], colour="black")
    for depth in range(1, draws + 1):
        used = Fraction(0)
        for start, order in {order[:depth]: order for order in orders}.items():
            chances = [value(one_draw, sigma=order, i=i, **at) for i in range(1, depth + 1)]
            chance, colour, ends = prod(chances), COLOURS[start[-1] - 1], [row(start[:-1]), row(start)]
            tree.line([depth - 1, depth], ends, colour="grey")
            tree.label(depth - 0.5, fmean(ends), text_of(chances[-1]), backed=True)
            tree.points([depth], [row(start)], colour=colour, size=26)
            tree.label(depth, row(start), str(start[-1]))
            if depth == draws:
                tree.label(depth + 0.2, row(start), text_of(chance), anchor="left")
            shares.box((depth - 1, depth), (-used, -used - chance), colour, text_of(start) if chance > 0.05 else "")
            used += chance
    over_orders = value(proof.claim.sides[0], **at)
    return Frame([tree, shares], [("Total of the branch ends", used), (proof.claim.formula, over_orders)])


u, v, w = reals("u v w")
demonstration = Demonstration(
    proof,
    "Emptying the urn",
    draw,
    [
        Slider("sizes", [(1, 1, 1), (2, 1, 1), (3, 1, 2), (6, 2, 1)], start=(3, 1, 2), label="block sizes"),
        Slider("d", [0, "1/4", "1/2", "3/4"], start="1/2"),
        Slider("draws", [1, 2, 3], start=3),
    ],
    look_for="""Ball i has size n_i − d. Step through the draws: each one splits a branch among the balls that are
    left, so the total stays 1. A larger d takes more, in proportion, from the small balls.""",
    exercise=Exercise(
        "Three balls have sizes u, v and w. The first comes out before the second if it is drawn at once, or straight "
        "after the third. Simplify that chance. Does the third ball matter?",
        u / (u + v + w) + w / (u + v + w) * (u / (u + v)),
        answer=u / (u + v),
        given=[u > 0, v > 0, w > 0],
        moral="No, the third ball does not matter: w cancels, and the first two compete as if they were alone in the "
        "urn.",
    ),
)
