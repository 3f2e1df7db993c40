"""The Beta density, its tilt, and the area under that."""

from fractions import Fraction

from pyverify.language import *
from pyverify.proofs.pitman_yor.lemma_3_1 import a, b, proof, y
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, line_of, value

moment, ratio = proof.claim.sides
tilt, tilted = moment.parts[-1], line_of(proof, "density").body
HEADROOM = 1.1
grid = [Fraction(1, 500), *(Fraction(step, 60) for step in range(1, 60)), Fraction(499, 500)]


def curve(term: Term, **at: Fraction | int) -> list[float]:
    return [value(term, y=point, **at) for point in grid]


def draw(**at: Fraction | int) -> Frame:
    area, heights = value(ratio, **at), curve(tilted, **at)
    density = curve(beta_density(a, b, y), **at)
    top = HEADROOM * max(*density, *heights, 1)  # The tilt alone may be unbounded.
    before = Chart("The density, times the tilt", "y", "height", x=(0, 1), y=(0, top))
    before.line(grid, density, "density")
    before.line(grid, curve(tilt, **at), "tilt", "grey", dashed=True)
    before.line(grid, heights, "their product", "orange", filled=True)
    after = Chart("Scaled to area 1, it is a Beta density again", "y", "height", x=(0, 1))
    after.line(grid, [height / area for height in heights], "product ÷ area", "orange", filled=True)
    shifted = curve(beta_density(*ratio.parts[0].parts, y), **at)
    after.points(grid[::3], shifted[::3], "Beta(a + c, b + e)", "black", size=7)
    return Frame([before, after], [(Eq(moment, ratio), area)])


demonstration = Demonstration(
    proof,
    "Tilting a Beta density",
    draw,
    [
        Slider("a", [1, 2, 4], start=2),
        Slider("b", [2, 3, 4], start=2),
        Slider("c", [0, 1, 2], start=1),
        Slider("e", [-1, 0, 1], start=0),
    ],
    look_for="""The tilt is y^c (1 − y)^e, and the shaded area in the first chart is its expectation.
    Raising c pushes the mass towards 1, and raising e
    towards 0, but the curve never leaves the Beta family. The tilt with c = 1 and e = −1 is the one that Lemma 3.3
    needs.""",
    exercise=Exercise(
        "A coin has a bias y, drawn from Beta(a, b). What is the chance of heads and then tails?",
        Expect(y * (1 - y), y, Beta(a, b)),
        answer=a * b / ((a + b) * (a + b + 1)),
        given=[a > 0, b > 0],
        moral="This is Lemma 3.1 with c = e = 1. Heads has chance a/(a + b), and tails after it has chance b/(a + b +"
        " 1), since seeing heads adds 1 to a.",
    ),
)
