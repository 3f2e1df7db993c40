from fractions import Fraction

import pytest

from pyverify import InputError
from pyverify.points.assignments import read_point, show_point
from pyverify.proofs.pitman_yor import lemma_3_2, lemma_3_3, proposition_2_2, theorem_2_1
from pyverify.proofs.pitman_yor.model import C, alpha, d, k, n, sizes

THEOREM, URN, SERIES = theorem_2_1.proof.claim, lemma_3_2.proof.claim, lemma_3_3.proof.claim


@pytest.mark.parametrize("text", ["3,1,2", " 3, 1, 2 ", "[3, 1, 2]", "(3,1,2,)", "3 1 2", "3.0,1,+2"])
def test_a_sequence_fixes_its_length(text):
    assert read_point(URN, {"sizes": text}) == {sizes: (3, 1, 2), k: 3}


@pytest.mark.parametrize("text", ["-1/4", "−1/4", "-0.25", "-.25", " - 1 / 4", "(-1/4)", "-2.5e-1"])
def test_numbers_are_exact_however_they_are_typed(text):
    assert read_point(THEOREM, {"α": text}) == {alpha: Fraction(-1, 4)}


def test_a_partition_is_given_by_sizes_or_by_labels():
    assert read_point(THEOREM, {"sizes": "2,1"}) == {C: (1, 1, 2), n: 3}
    assert read_point(THEOREM, {"C": "7,3,7"}) == {C: (1, 2, 1), n: 3}


@pytest.mark.parametrize(
    ("claim", "texts"),
    [
        (THEOREM, {"sizes": "4,2,1", "alpha": "-1/4", "d": "1/2"}),
        (THEOREM, {"C": "1,2,1", "d": "1/2"}),
        (URN, {"sizes": "[]"}),
        (SERIES, {"a": "5/2,1", "alpha": "1", "d": "1/2"}),
        (proposition_2_2.proof.claim, {"z": "2,5,2"}),
    ],
)
def test_what_is_shown_reads_back(claim, texts):
    point = read_point(claim, texts)
    assert show_point(claim, point) == texts
    assert show_point(claim, {variable.name: value for variable, value in point.items()}) == texts


@pytest.mark.parametrize(
    ("claim", "texts", "words"),
    [
        (URN, {"d": "2"}, "d=2 breaks the hypothesis d < 1"),
        (URN, {"sizes": "0"}, "sizes=0 breaks the hypothesis"),
        (URN, {"sizes": "1,2", "k": "3"}, "k=3"),
        (URN, {"k": "-1"}, "k=-1"),
        (URN, {"x": "1"}, "choose from sizes, k, d"),
        (URN, {"sizes": "1.5"}, "whole numbers"),
        (URN, {"d": "1/0"}, "divides by zero"),
        (URN, {"d": "0,5"}, "such as 1/2 or 0.5"),
        (URN, {"d": "nan"}, "cannot read"),
        (URN, {"d": ""}, "cannot read"),
        (URN, {"d": "1e999999999"}, "cannot read"),
        (THEOREM, {"sizes": "0"}, "at least 1 item"),
        (THEOREM, {"sizes": "1000000000"}, "limit"),
        (THEOREM, {"sizes": "2,1", "C": "1,2,3"}, "two different values"),
        (THEOREM, {"alpha": "-1"}, "alpha=-1 leaves no way to meet the hypothesis alpha > -d"),
        (SERIES, {"a": "3,-1"}, "leaves no way"),
        (SERIES, {"a": "1,1", "d": "3/4"}, "breaks the hypothesis"),
    ],
)
def test_a_bad_point_is_refused_in_one_line(claim, texts, words):
    with pytest.raises(InputError) as error:
        read_point(claim, texts)
    assert words in str(error.value) and "\n" not in str(error.value)


def test_an_equation_among_the_hypotheses_fills_in_a_value():
    assert read_point(lemma_3_2.empty_urn.claim, {"d": "0"}) == {d: 0, k: 0}
