"""The mean number of tables: log n without a discount, and n to the power d with one."""

from fractions import Fraction

from pyverify.language import *
from pyverify.proofs.dirichlet.number_of_tables import proof
from pyverify.proofs.pitman_yor import number_of_tables
from pyverify.proofs.pitman_yor.model import alpha, i, n
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, line_of, value

SIZES = [2, 5, *(step * 10**power for power in range(1, 6) for step in (1, 2, 5)), 10**6]


def mean_and_trend(proof: Proof, ratio_step: str, limit_step: str) -> tuple[Term, Term]:
    """From the steps that find the limit of mean/scale: the mean, and that limit times the scale."""
    mean, scale = line_of(proof, ratio_step).body.parts
    return mean, line_of(proof, limit_step) * scale


CURVES = {
    ("no discount", "blue"): mean_and_trend(proof, "harmonic", "logarithm"),
    ("discount d", "orange"): mean_and_trend(number_of_tables.proof, "mean-growth", "power-law"),
}


def draw(alpha: Fraction, d: Fraction) -> Frame:
    def at_sizes(term: Term) -> list[float]:
        return [float(value(term, n=n, alpha=alpha, d=d)) for n in SIZES]

    charts = [
        Chart("On this scale log n is straight", "customers n", "mean number of tables", y=(0, 80), log="x"),
        Chart("On this one n^d is straight", "customers n", "mean number of tables", y=(1, 10**5), log="xy"),
    ]
    facts: list[tuple[Term | str, float]] = []
    for (name, colour), (mean, trend) in CURVES.items():
        means, trends = at_sizes(mean), at_sizes(trend)
        for chart in charts:
            chart.line(SIZES, means, name, colour).line(SIZES, trends, f"{name}, leading term", colour, dashed=True)
        facts += [(f"Tables, {name}", means[-1]), (trend, trends[-1])]
    return Frame(charts, facts, f"The values are for n = {SIZES[-1]:,}.")


demonstration = Demonstration(
    proof,
    "A logarithm against a power",
    draw,
    [Slider("alpha", ["1/2", 1, 2, 5], start=2, label="α"), Slider("d", ["1/10", "1/4", "1/2", "3/4"], start="1/4")],
    look_for="""The solid lines are the exact means, and the dashed ones their leading terms. Without a discount,
    ten times the customers add a fixed number of tables. With one, they multiply the number by a fixed factor.""",
    exercise=Exercise(
        "Term i below is the chance that customer i + 1 opens a table and stays alone at it while n come. Find the "
        "mean number of customers who sit alone. Does it grow with n?",
        Sum(alpha / (alpha + i) * ((alpha + i) / (alpha + n - 1)), (i, 0, n - 1)),
        answer=n * alpha / (alpha + n - 1),
        given=[alpha > 0, n >= 1],
        moral="It grows, but not without bound: it tends to α. However many come, about α customers sit alone.",
    ),
)
