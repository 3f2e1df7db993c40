from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from pyverify.check.targets import bundled
from pyverify.cli import main
from pyverify.proofs.pitman_yor.demonstrations import lemma_2_3, lemma_3_2, lemma_3_3, theorem_2_1
from pyverify.report.demonstration import value
from pyverify.report.site.figures import demonstration_of

DEMONSTRATIONS = {proof.id: found for proof in bundled() if (found := demonstration_of(proof))}
HALF = Fraction(1, 2)


def test_the_paper_and_the_dirichlet_process_have_theirs():
    paper = ["lemma-2.3", "lemma-3.1", "lemma-3.2", "lemma-3.3", "proposition-2.2", "theorem-2.1"]
    assert {f"pitman-yor/{name}" for name in paper} <= DEMONSTRATIONS.keys()
    assert sum(id.startswith("dirichlet/") for id in DEMONSTRATIONS) == 3


@pytest.mark.parametrize("id", DEMONSTRATIONS)
def test_every_slider_changes_the_charts(id):
    def charts(setting):
        return [vars(chart) for chart in DEMONSTRATIONS[id].draw(**setting).charts]

    sliders = DEMONSTRATIONS[id].sliders
    start = {slider.name: slider.values[slider.position] for slider in sliders}
    for slider in sliders:
        assert charts(start | {slider.name: slider.values[slider.position - 1]}) != charts(start)


@pytest.mark.parametrize("id", DEMONSTRATIONS)
@pytest.mark.parametrize(("answer", "code"), [("{}", 0), ("2*({})", 1)], ids=["right", "wrong"])
def test_the_exercise_tells_right_from_wrong(id, answer, code):
    exercise = DEMONSTRATIONS[id].exercise
    with pytest.raises(SystemExit) as exit:
        main(exercise.arguments(answer.format(exercise.answer)))
    assert exit.value.code == code


def test_the_urns_leaves_add_up_to_one():
    assert lemma_3_2.draw((6, 2, 1), HALF, 3).facts[0][1] == 1


def test_the_tail_is_what_the_partial_sum_lacks():
    at = {"a": (2,), "k": 1, "alpha": 3, "d": Fraction(9, 10)}
    partial = sum(value(lemma_3_3.term, b=b, **at) for b in range(1, 8))
    assert partial + value(lemma_3_3.tail, N=7, **at) == value(lemma_3_3.total, **at)
    assert "diverges" in lemma_3_3.draw(HALF, HALF).note


def test_the_weights_approach_the_closed_form_from_below():
    d = Fraction(1, 10)
    *_, total = lemma_2_3.running_totals(d).values()
    assert 0.95 < total / value(lemma_2_3.closed_form, d=d, **lemma_2_3.FIXED) < 1


def test_a_million_breaks_leave_about_a_fifth_of_the_stick():
    assert value(theorem_2_1.stick_left, m=10**6, alpha=1, d=Fraction(9, 10)) == pytest.approx(0.23, abs=0.02)


def test_seats_and_dishes_give_the_urns_chances():
    (_, by_urn), (_, by_seats) = DEMONSTRATIONS["dirichlet/restaurant"].draw(Fraction(2), 8).facts
    assert by_urn == by_seats
    assert sum(by_urn) == 1


def test_both_simulations_follow_the_exact_law():
    exact, *simulated = (bars["y"][:15] for bars in theorem_2_1.draw(Fraction(1), HALF, 1000).charts[0].data)
    assert sum(exact) == pytest.approx(1, abs=1e-4)
    assert simulated == [pytest.approx(exact, abs=0.025)] * 2


def test_the_shaded_area_is_the_expectation():
    frame = DEMONSTRATIONS["pitman-yor/lemma-3.1"].draw(a=4, b=2, c=1, e=-1)
    shaded, (_, top) = frame.charts[0].data[-1], frame.charts[0].layout["yaxis"]["range"]
    visible = np.minimum(shaded["y"], top)
    assert frame.facts[0][1] == 4
    assert sum(np.diff(shaded["x"]) * (visible[1:] + visible[:-1]) / 2) == pytest.approx(4, rel=0.02)


@pytest.mark.parametrize("id", DEMONSTRATIONS)
def test_no_chart_clips_its_data_without_saying_so(id, request):
    """A shaded area is never clipped at all. A sample of the frames is drawn, and every one with --thorough."""
    sliders = DEMONSTRATIONS[id].sliders
    settings = list(product(*(slider.values for slider in sliders)))
    for setting in settings if request.config.getoption("thorough") else Random(0).choices(settings, k=2):
        frame = DEMONSTRATIONS[id].draw(**{slider.name: each for slider, each in zip(sliders, setting, strict=True)})
        for chart in frame.charts:
            clipped = [
                trace for trace in chart.data for name in "xy" if is_clipped(trace[name], chart.layout[f"{name}axis"])
            ]
            assert bool(clipped) == bool(chart.cut_off)
            assert all(trace["name"] in chart.cut_off and "fill" not in trace for trace in clipped)


def is_clipped(numbers, axis):
    if "range" not in axis:
        return False
    low, high = (10**end if axis.get("type") == "log" else end for end in axis["range"])
    return any(not low - 1e-9 * abs(low) <= number <= high + 1e-9 * abs(high) for number in numbers)


def test_every_exercise_is_answered_in_words():
    assert all(demonstration.exercise.moral for demonstration in DEMONSTRATIONS.values())
