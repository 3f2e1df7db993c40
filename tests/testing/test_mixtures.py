import math
from fractions import Fraction
from functools import partial

import mixtures as code
import numpy as np
import pytest
from implementations import log_probability
from scipy.integrate import quad

from pyverify import InputError, PitmanYor
from pyverify.testing import assert_concentration_update, assert_mixture_kernel
from pyverify.testing.concentration import Conditional
from pyverify.theories.families import Partitions

LAW = PitmanYor(alpha=1, d="1/2")
holds = partial(assert_mixture_kernel, log_likelihood=code.log_marginal, parameters=[{"alpha": 0.3, "d": 0.1}])


def test_the_posterior_is_the_prior_times_the_likelihood():
    posterior = PitmanYor(alpha=1.5, d=0.25).posterior(5, log_likelihood=code.log_marginal)
    assert set(posterior) == set(Partitions.members(5))
    weights = {}
    for labels in posterior:
        blocks = code.tables_of(labels).values()
        prior = log_probability(list(map(len, blocks)), alpha=1.5, d=0.25)
        weights[labels] = math.exp(prior + sum(map(code.log_marginal, blocks)))
    assert dict(posterior) == pytest.approx({key: weight / sum(weights.values()) for key, weight in weights.items()})
    assert posterior.together[1, 3] == pytest.approx(sum(p for z, p in posterior.items() if z[1] == z[3]))


def test_an_exact_likelihood_gives_exact_chances():
    assert LAW.posterior(6, likelihood=lambda block: 1).number_of_blocks == LAW.number_of_blocks(6)
    posterior = LAW.posterior(2, likelihood=lambda block: Fraction(1, len(block) + 1))
    assert posterior == {(1, 1): Fraction(4, 13), (1, 2): Fraction(9, 13)}
    assert posterior.together == {(0, 1): Fraction(4, 13)}


def test_likelihoods_too_small_for_a_float():
    posterior = LAW.posterior(2, log_likelihood=lambda block: -5000.0 * len(block))
    assert posterior[1, 1] == pytest.approx(1 / 4)
    assert LAW.posterior(2, likelihood=lambda block: 1e-200 * (len(block) == 1))[1, 2] == 1


@pytest.mark.parametrize(
    ("items", "options", "words"),
    [
        (11, {"likelihood": len}, "from 1 to 10"),
        (3, {}, "one of likelihood"),
        (3, {"likelihood": len, "log_likelihood": len}, "one of likelihood"),
        (3, {"likelihood": lambda block: -1.5}, "log_likelihood"),
        (3, {"likelihood": lambda block: 0}, "every partition"),
        (3, {"log_likelihood": lambda block: math.nan}, r"items \(0,\) came back as nan"),
        (3, {"log_likelihood": lambda block: None}, "came back as None"),
    ],
)
def test_a_posterior_that_cannot_be_had(items, options, words):
    with pytest.raises(InputError, match=words):
        LAW.posterior(items, **options)


@pytest.mark.parametrize("name", code.RIGHT_KERNELS)
def test_a_right_kernel_passes(name):
    holds(code.RIGHT_KERNELS[name], effort=0.3)


@pytest.mark.parametrize("name", code.FAULTY_KERNELS)
def test_a_faulty_kernel_fails_and_is_told_why(name):
    kernel, words = code.FAULTY_KERNELS[name]
    with pytest.raises(AssertionError, match=words):
        holds(kernel, parameters=None, effort=1 if name in ("plug-in", "own datum, one site") else 0.3)


def test_data_that_leave_no_doubt_are_refused():
    with pytest.raises(InputError, match=r"no doubt: the labels \[0, 0, 1, 1, 2\]"):
        holds(code.collapsed(), log_likelihood=partial(code.log_marginal, data=[-30, -30, 30, 30, 0]))


@pytest.mark.parametrize("point", [(2, 1, 0.5, 3), (200, 15, 2, 0.5), (100_000, 4000, 1, 0.001)])
def test_the_conditional_of_alpha_against_quadrature(point):
    n, k, shape, rate = point
    low, middle, high = Conditional(*point).quantile(np.array([0.25, 0.5, 0.9]))

    def log_density(x):
        return (shape + k - 1) * math.log(x) - rate * x + math.lgamma(x) - math.lgamma(x + n)

    first, second = (
        quad(lambda x: math.exp(log_density(x) - log_density(middle)), *ends)[0]
        for ends in ((low, middle), (middle, high))
    )
    assert first / second == pytest.approx(0.25 / 0.4, rel=1e-6)


@pytest.mark.parametrize("name", code.RIGHT_UPDATES)
def test_a_right_update_passes(name):
    assert_concentration_update(code.RIGHT_UPDATES[name], effort=0.25)


@pytest.mark.parametrize("name", code.FAULTY_UPDATES)
def test_a_faulty_update_fails_and_is_told_why(name):
    update, words = code.FAULTY_UPDATES[name]
    with pytest.raises(AssertionError, match=words):
        assert_concentration_update(update)


@pytest.mark.parametrize("point", [{"n": 2, "k": 3, "shape": 1, "rate": 1}, {"n": 2, "k": 1, "shape": 1, "scale": 1}])
def test_bad_points_for_an_update_are_refused(point):
    with pytest.raises(InputError):
        assert_concentration_update(code.escobar_west(), parameters=[point])
