from fractions import Fraction

import pytest

from pyverify import evaluate
from pyverify.evaluate import OutOfReach
from pyverify.language.read.reader import read_claim, read_term
from pyverify.points import compare
from pyverify.points.compare import failure_at


def failure(text, *given, **values):
    claim = read_claim(text, given).claim
    return failure_at(claim, {variable: Fraction(values[variable.name]) for variable in claim.variables})


def test_rational_values_are_exact():
    witness = failure("x/3 == x/4", x="1/2")
    assert (witness.point, witness.lhs, witness.rhs, witness.cause) == ({"x": Fraction(1, 2)}, "1/6", "1/8", "")


def test_a_point_outside_the_hypotheses_is_no_witness():
    assert failure("1/x == 1", "x > 0", x=0) is None
    assert failure("x == 1", "log(x) < 1", x=-1) is None
    assert failure("x == 1", "log(x) < 1", x=2)


def test_a_missing_value_has_a_cause():
    witness = failure("x/x == 1", x=0)
    assert witness.cause
    assert (witness.lhs, witness.rhs) == (None, "1")


def test_unequal_forms_of_one_number_are_no_witness():
    assert failure("gamma(x)*gamma(1-x) == pi/sin(pi*x)", x="1/7") is None
    assert failure("gamma(x)*gamma(1-x) == pi/sin(pi*x) + 1/10**200", x="1/7")


def test_enclosures_show_enough_digits_to_differ():
    witness = failure("Sum(1/k**3, (k, 1, oo)) == 1202057/10**6")
    assert "+/-" in witness.lhs or "zeta" in witness.lhs


def test_inequalities():
    assert failure("exp(x) >= 1 + x", x="1/1000") is None
    assert failure("exp(x) < 1 + x", x="1/1000")
    with pytest.raises(OutOfReach):
        failure("gamma(x)*gamma(1-x) < pi/sin(pi*x)", x="1/7")


def test_a_slip_in_exact_arithmetic_refutes_nothing(monkeypatch):
    right = evaluate.exact_value
    monkeypatch.setattr(evaluate, "exact_value", lambda term, point: right(term, point) + bool(term.parts))
    with pytest.raises(OutOfReach):
        failure("x + x == 2", x=1)


@pytest.mark.parametrize("relation", ["==", "!=", "<", "<=", ">", ">="])
@pytest.mark.parametrize("side", ["x", "x/100", "x*sqrt(2)", "Sum(x/k**3, (k, 1, oo))"])
def test_each_relation_between_sides_in_each_order(relation, side):
    for x, y in [(1, 2), (2, 1), (-1, -2), (-2, -1), (-1, 1), *[(1, 1)] * ("Sum" not in side)]:
        holds = {"==": x == y, "!=": x != y, "<": x < y, "<=": x <= y, ">": x > y, ">=": x >= y}[relation]
        assert (failure(f"{side} {relation} {side.replace('x', 'y')}", x=x, y=y) is None) is holds, (x, y)


def test_a_whole_variable_has_no_witness_that_is_a_fraction():
    claim = read_claim("n**2 > n", integers="n").claim
    assert failure_at(claim, dict.fromkeys(claim.variables, 1))
    assert failure_at(claim, dict.fromkeys(claim.variables, Fraction(1, 2))) is None


def test_a_witness_meets_every_hypothesis():
    assert failure("x == y", "x > 0", "y > x", x=1, y=2)
    assert failure("x == y", "x > 0", "y < x", x=1, y=2) is None
    assert failure("x == y", "exp(x) > 3", x=1, y=2) is None


def test_a_formula_that_is_no_relation():
    assert failure("x > 1 or x < -1", x=2) is None
    assert failure("x > 1 or x < -1", x=0).cause == ""
    assert failure("x > 1 or 1/x < -1", x=0).cause


def test_enclosures_that_overlap_because_they_are_wide_pass_nothing():
    with pytest.raises(OutOfReach):
        failure("Sum(sin(k)**2/k**(11/10), (k, 1, oo)) == 5")


def test_a_part_without_a_value_is_found_behind_one_that_is_out_of_reach():
    assert failure("Sum(sin(k)/k, (k, 1, oo)) + 1/x == 1", x=0).cause
    with pytest.raises(OutOfReach):
        failure("Sum(sin(k)/k, (k, 1, oo)) + If(x > 0, 1/x, 0) == 1", x=0)


def test_an_exact_side_against_an_enclosed_one():
    assert failure("x < sqrt(2)", x="7/5") is failure("sqrt(2) > x", x="7/5") is None
    assert failure("x < sqrt(2)", x="3/2") and failure("sqrt(2) > x", x="3/2")


def test_sides_that_are_written_alike_still_need_values():
    assert failure("1/x == 1/x", x=0).cause


def test_sequences_are_shown_each_on_its_side():
    witness = failure("Tuple(i, i, 2) == Tuple(2*i, i, 2)")
    assert (witness.lhs, witness.rhs) == ("(1, 2)", "(2, 4)")


def test_two_wide_enclosures_do_not_agree():
    with pytest.raises(OutOfReach):
        failure("Sum(sin(k)/k**(11/10), (k, 1, oo)) == Sum(cos(k)/k**(11/10), (k, 1, oo))")


@pytest.mark.parametrize(
    ("text", "mistaken"),
    [("1/(x + 1) == 1/2", "1/0"), ("sqrt(2*x) == 2/sqrt(2)", "sqrt(3)"), ("1/(x - 1) == 3", "2")],
    ids=["no value", "another closed form", "a value where there is none"],
)
def test_balls_must_confirm_what_exact_arithmetic_says_of_a_side(monkeypatch, text, mistaken):
    right, left = evaluate.exact_value, read_claim(text).claim.sides[0]
    monkeypatch.setattr(
        compare, "exact_side", lambda term, at: right(read_term(mistaken) if term is left else term, at)
    )
    with pytest.raises(OutOfReach, match="disagree"):
        failure(text, x=1)
