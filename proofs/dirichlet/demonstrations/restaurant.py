"""One sequence of draws, seen as balls in an urn and as customers at tables."""

import math
from fractions import Fraction
from functools import partial

from pyverify.language import *
from pyverify.proofs.dirichlet.model import alpha, j, l, n, next_draw, x
from pyverify.proofs.dirichlet.restaurant import proof, seat
from pyverify.proofs.pitman_yor.demonstrations.simulation import Labels, seat_chances, sequences
from pyverify.proofs.pitman_yor.model import C, s
from pyverify.report.demonstration import Chart, Demonstration, Exercise, Frame, Slider, text_of, value

BASE = (Fraction(1, 2), Fraction(1, 3), Fraction(1, 6))
COLOURS = dict(enumerate(("sky", "yellow", "green"), 1))
CUSTOMERS, SEED = 8, 8


def urn(cells: Labels, chances: list[Fraction]) -> Chart:
    chart = Chart("The urn, and the next draw's chances", x=(0.4, 3.6), y=(-1.6, CUSTOMERS + 0.3))
    for (cell, colour), chance in zip(COLOURS.items(), chances, strict=True):
        chart.box((cell - 0.42, cell + 0.42), (-0.7, 0.2), colour, f"cell {cell}").label(cell, -1.2, text_of(chance))
    for ball, cell in enumerate(cells, 1):
        height = cells[:ball].count(cell) - 0.2
        chart.points([cell], [height], colour=COLOURS[cell], size=26).label(cell, height, str(ball))
    return chart


def room(tables: Labels, dishes: Labels, chances: list[Fraction]) -> Chart:
    chart = Chart("The restaurant, and the next seat's chances", x=(-0.5, 2.5), y=(-2.6, 0.45))
    for table, chance in enumerate(chances, 1):
        row, column = divmod(table - 1, 3)
        guests = [customer for customer, at in enumerate(tables, 1) if at == table]
        chart.points([column], [-row], colour=COLOURS[dishes[table - 1]] if guests else "grey", size=52)
        chart.label(column, -row + 0.08, f"cell {dishes[table - 1]}" if guests else "new")
        chart.label(column, -row - 0.08, text_of(chance))
        for place, customer in enumerate(guests):
            angle = math.tau * place / len(guests)
            chart.label(column + 0.34 * math.sin(angle), -row + 0.32 * math.cos(angle), str(customer))
    return chart


def draw(alpha: Fraction, customers: int) -> Frame:
    tables = next(sequences(CUSTOMERS, partial(seat_chances, alpha=alpha, d=0), SEED))[:customers]
    dishes = next(sequences(CUSTOMERS, lambda earlier: list(map(float, BASE))))
    cells = tuple(dishes[table - 1] for table in tables)
    by_urn = [value(next_draw(x, l, j), x=cells, l=customers + 1, j=cell, p=BASE, alpha=alpha) for cell in COLOURS]
    *old, new = seats = [value(seat(C, s), C=tables, s=table, alpha=alpha) for table in range(1, max(tables) + 2)]
    by_seats = [
        new * mass + sum(chance for chance, dish in zip(old, dishes, strict=False) if dish == cell)
        for cell, mass in zip(COLOURS, BASE, strict=True)
    ]
    facts = [("Next cell by the urn", by_urn), ("Next cell by seat and dish", by_seats)]
    return Frame([urn(cells, by_urn), room(tables, dishes, seats)], facts)


demonstration = Demonstration(
    proof,
    "The urn beside the restaurant",
    draw,
    [Slider("alpha", ["1/2", 2, 6], start=2, label="α"), Slider("customers", range(1, CUSTOMERS + 1), start=7)],
    look_for=f"""Each table draws a dish, which lies in one of three cells with the masses {text_of(BASE)}. The urn
    remembers only the cells; the restaurant also remembers who copied whom. Add up the tables whose dish is in one
    cell, with that cell's share of a new table, and you have the urn's chance.""",
    exercise=Exercise(
        "Factor l below is the chance that customer l + 1 does not join customer 1, who is still alone. What is the "
        "chance that customer 1 is alone when n have come?",
        Product(1 - 1 / (alpha + l), (l, 1, n - 1)),
        answer=alpha / (alpha + n - 1),
        given=[alpha > 0, n >= 1],
        moral="The product telescopes. The chance tends to 0, so sooner or later somebody joins customer 1.",
    ),
)
