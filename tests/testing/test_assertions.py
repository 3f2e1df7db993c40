import math
import sys

import implementations as code
import numpy as np
import pytest

from pyverify import InputError, testing
from pyverify.testing import trials

ONE_POINT = [{"alpha": 1, "d": 0.1}]


def assertion(kind):
    return getattr(testing, f"assert_{kind}")


@pytest.mark.parametrize("kind", code.RIGHT)
def test_right_code_passes(kind):
    assertion(kind)(code.RIGHT[kind])


@pytest.mark.parametrize("name", code.FAULTY)
def test_faulty_code_fails_and_is_told_why(name):
    kind, function, words = code.FAULTY[name]
    with pytest.raises(AssertionError) as failure:
        assertion(kind)(function)
    assert words in str(failure.value)
    if "d off" in name and kind != "gibbs_kernel":
        assert "matches" not in str(failure.value)


def test_sticks_counted_from_zero_cannot_be_seen_without_a_discount():
    testing.assert_sampler(code.stick_sampler(first=0), parameters=[{"alpha": 1, "d": 0}], effort=0.2)


@pytest.mark.parametrize("dress", [np.array, tuple, iter, lambda labels: [f"table {7 * label}" for label in labels]])
def test_labels_may_be_anything_hashable(dress):
    def sampler(n, **keywords):
        return dress(code.stick_sampler()(n, **keywords))

    testing.assert_sampler(sampler, parameters=ONE_POINT, effort=0.05)


def test_weights_may_be_single_precision():
    def sticks(m, **keywords):
        return np.array(code.sticks(m, **keywords), dtype=np.float32)

    testing.assert_sticks(sticks, parameters=[{"alpha": -0.25, "d": 0.3}], effort=0.5)


def test_any_kernel_that_moves_and_keeps_the_law_passes():
    testing.assert_gibbs_kernel(code.gibbs(code.still_seated), parameters=ONE_POINT, effort=0.3)


def test_a_function_with_no_discount_is_a_dirichlet_process():
    testing.assert_predictive(lambda sizes, *, alpha: [*sizes, alpha])
    testing.assert_predictive(lambda sizes, alpha: [*sizes, alpha], parameters=[{"alpha": 2}])
    with pytest.raises(AssertionError, match=r"f\(\[1\], alpha=1.5\) is wrong.*\n.*size plus one"):
        testing.assert_predictive(lambda sizes, *, alpha: [*(size + 1 for size in sizes), alpha])
    with pytest.raises(InputError, match="no parameter d"):
        testing.assert_predictive(lambda sizes, *, alpha: [*sizes, alpha], parameters=ONE_POINT)


def test_a_law_up_to_a_constant():
    def unnormalised(sizes, *, alpha):
        return len(sizes) * math.log(alpha) + sum(map(math.lgamma, sizes))

    testing.assert_log_probability(unnormalised, up_to_constant=True)
    with pytest.raises(AssertionError, match="up_to_constant=True"):
        testing.assert_log_probability(unnormalised)
    for option in False, True:
        with pytest.raises(AssertionError) as failure:
            testing.assert_log_probability(code.sum_for_product, up_to_constant=option)
        assert "up_to_constant" not in str(failure.value)


@pytest.mark.parametrize(
    ("kind", "result", "words"),
    [
        ("log_probability", math.nan, "([1], alpha=1.0, d=0.1) returned NaN"),
        ("log_probability", -math.inf, "returned -inf"),
        ("log_probability", None, "returned None"),
        ("predictive", [1], "returned 1 weights: expected 2"),
        ("predictive", [0, 0], "expected positive weights"),
        ("predictive", [-0.9, -1.1], "expected positive weights"),
        ("sampler", [[0]], "not hashable"),
        ("sampler", [math.nan], "NaN as a label"),
        ("sticks", [math.nan], "(1, alpha=1.0, d=0.1) returned NaN"),
        ("gibbs_kernel", None, "returned None"),
    ],
)
def test_a_useless_result_is_a_failure_that_names_the_input(kind, result, words):
    with pytest.raises(AssertionError) as failure:
        assertion(kind)(lambda argument, **_: result, parameters=ONE_POINT)
    assert words in str(failure.value)


def test_a_seed_repeats_a_run():
    def message(seed):
        with pytest.raises(AssertionError) as failure:
            testing.assert_sampler(code.restaurant(code.size_plus_one), seed=seed, effort=0.2)
        return str(failure.value)

    assert message(1) == message(1) != message(2)


@pytest.mark.parametrize(
    "options",
    [
        {"parameters": []},
        {"parameters": {"alpha": 1, "d": 0}},
        {"parameters": [{"alpha": 1, "discount": 0}]},
        {"parameters": [{"alpha": 1, "d": 1}]},
        {"effort": 0},
        {"seed": -1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        testing.assert_sampler(code.restaurant(), **options)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    testing.assert_predictive(code.predictive, parameters=ONE_POINT)
    with pytest.raises(ImportError, match="extra `testing`"):
        testing.assert_sampler(code.restaurant())


@pytest.mark.parametrize("chance", [0.001, 0.3, 0.5])
def test_a_p_value_is_small_no_more_often_than_it_says(chance):
    hits = np.random.default_rng(0).binomial(500, chance, 20_000)
    assert 0.001 < np.mean(trials.p_values(hits, 500, chance) < 0.02) <= 0.023
