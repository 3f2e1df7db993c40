"""From the prior to the posterior, as draws come in."""

from fractions import Fraction
from functools import cache

from pyverify.language import *
from pyverify.proofs.dirichlet.model import alpha
from pyverify.proofs.dirichlet.posterior import proof, weights
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, line_of, value

BASE = tuple(Fraction(tenths, 10) for tenths in (2, 3, 3, 2))
DATA = (1, 1, 3, 1, 2, 1, 1, 4, 1, 3) * 10
CELLS = range(1, len(BASE) + 1)
GRID = [Fraction(step, 100) for step in range(1, 100)]

(y,) = reals("y")
mean = line_of(proof, "mean")
a, b = reals("a b")


@cache
def first_cell(alpha: Fraction, seen: tuple[int, ...]) -> list[float]:
    """One cell of a Dirichlet law has a Beta law: its own weight against all the others."""
    own, *others = value(weights, alpha=alpha, p=BASE, seen=seen)
    return [value(beta_density(a, b, y), a=own, b=sum(others), y=point) for point in GRID]


def draw(alpha: Fraction, draws: int) -> Frame:
    seen = tuple(DATA[:draws].count(cell) for cell in CELLS)
    after = {"alpha": alpha, "p": BASE, "seen": seen}
    means = Chart("The mass of each cell", "cell", "mass", y=(0, 1)).bars(CELLS, BASE, "base measure", "grey")
    means.bars(CELLS, [value(mean, j=cell, **after) for cell in CELLS], "posterior mean", "orange")
    means.bars(CELLS, [count / max(draws, 1) for count in seen], "share of the data")
    spread = Chart("The law of G(A_1)", "mass of cell 1", "density", x=(0, 1), y=(0, 11))
    spread.line(GRID, first_cell(alpha, (0,) * len(BASE)), "prior", "grey", dashed=True)
    spread.line(GRID, first_cell(alpha, seen), "posterior", "orange", filled=True)
    return Frame([means, spread], [("Counts", seen), (mean.where(j=1), value(mean, j=1, **after))])


(n,) = integers("n")
(p,) = reals("p")
demonstration = Demonstration(
    proof,
    "From prior to posterior",
    draw,
    [Slider("alpha", [1, 5, 20, 50], start=20, label="α"), Slider("draws", [0, 1, 2, 5, 10, 20, 50, 100], start=20)],
    look_for="""Step through the draws. The posterior mean moves from the base measure towards the data, and is half
    way there after α draws. Meanwhile the law of each cell's mass narrows.""",
    exercise=Exercise(
        "A cell has base mass p, so its mass y is Beta(αp, α − αp). All of n draws fall in it. Simplify the posterior "
        "mean that Bayes' rule gives.",
        Expect(y ** (n + 1), y, Beta(alpha * p, alpha - alpha * p))
        / Expect(y**n, y, Beta(alpha * p, alpha - alpha * p)),
        answer=(alpha * p + n) / (alpha + n),
        given=[alpha > 0, 0 < p, p < 1, n >= 0],
        moral="The posterior mean is an average of the base mass p, with weight α, and of 1, with weight n. So it "
        "tends to 1 as the draws come in.",
    ),
)
