from fractions import Fraction as F

import pytest

from pyverify import InputError
from pyverify.engines.sweep import sweep
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_1, lemma_3_2, lemma_3_3, proposition_2_2, theorem_2_1

i, k, n = integers("i k n")
a, x, y = reals("a x y")
(f,) = functions("f")
PROOFS = [module.proof for module in (lemma_3_1, lemma_3_2, lemma_3_3, proposition_2_2, lemma_2_3, theorem_2_1)]


@pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: proof.id)
def test_every_step_of_the_paper_is_exact(proof):
    found = {step.id: sweep(step.claim, 3) for step in (*proof.steps, proof.statement)}
    assert {id: evidence.summary for id, evidence in found.items() if evidence.status != "exact"} == {}


def test_the_default_covers_every_partition_of_seven_items():
    evidence = sweep(theorem_2_1.proof.claim)
    assert (evidence.status, evidence.counts) == ("exact", {"size": 7, "cases": 1155, "computed": 44})


def test_the_bijection_is_also_checked_by_listing():
    (step,) = (step for step in lemma_2_3.proof.steps if step.id == "bijection")
    assert sweep(step.claim, 2).counts["largest label"] == 5


@pytest.mark.parametrize("erratum", theorem_2_1.proof.errata, ids=lambda erratum: erratum.id)
def test_errata_are_found(erratum):
    evidence = sweep(erratum.claim)
    assert evidence.status == erratum.expect and evidence.witness.point["n"] <= 2


geometric = Eq(Sum(x**i, (i, 0, oo)), 1 / (1 - x))
ratios = Eq(Sum(rf(x, i) / rf(x + a, i), (i, 1, oo)), x / (a - 1))


@pytest.mark.parametrize(
    ("formula", "given", "status"),
    [
        (Eq(x / x, 1), [Ne(x, 0)], "exact"),
        (Eq(x / x, 1), [], "undefined"),
        (Eq((x**2 - y**2) / (x - y), x + y), [x > 0, y > 0], "undefined"),
        (Eq((x**2 - y**2) / (x - y), x + y), [x * y < 0], "exact"),
        (Eq(1 / (x**2 + y**2 + 1), 1 / (1 + y**2 + x**2)), [], "exact"),
        (Eq(sqrt(x**2), Abs(x)), [], "exact"),
        (Eq(sqrt(x**2), x), [], "refuted"),
        (Eq(sqrt(x * y), sqrt(x) * sqrt(y)), [x >= 0, y >= 0], "exact"),
        (Eq(sqrt(x * y), sqrt(x) * sqrt(y)), [x * y > 0], "undefined"),
        (Eq(log(x * y), log(-x) + log(-y)), [x < 0, y < 0], "exact"),
        (Eq(x**a * x, x ** (a + 1)), [x >= 0, a > -1], "undefined"),
        (Eq(Max(x, y) + Min(x, y), x + y), [], "exact"),
        (Eq(x + y, 1), [Eq(2 * x, 2 - 2 * y)], "exact"),
        (x**2 + y**2 >= 2 * x * y, [], "exact"),
        (x**2 + y**2 > 2 * x * y, [], "refuted"),
        ((1 + x) ** n >= 1 + n * x, [n >= 0, x >= -1], "exact"),
        ((x > 0) | (x < 0), [], "refuted"),
        (Eq(gamma(x + n), gamma(x) * rf(x, n)), [n >= 0, x > -1, Ne(x, 0)], "exact"),
        (Eq(gamma(x + n), gamma(x) * rf(x, n)), [n >= 0, x > -2, Ne(x, 0)], "undefined"),
        (Eq(Sum((-1) ** k * k * binomial(n, k), (k, 0, n)), 0), [n >= 1], "refuted"),
        (geometric, [x > -1, x < 1], "exact"),
        (geometric, [x >= -1, x < 1], "undefined"),
        (ratios, [x > -1, a > 1], "exact"),
        (ratios, [x > 0, a > F(1, 2), Ne(a, 1)], "undefined"),
        (ratios, [x > -2, a > 1], "undefined"),
        (Eq(Integral(y**a, (y, 0, 1)), 1 / (a + 1)), [Ne(a, -1)], "undefined"),
        (Eq(Limit(rf(x, n) / rf(y, n), n), 0), [0 < x, x < y], "exact"),
        (Eq(Limit(rf(x, n) / rf(y, n), n), 0), [0 < x, x <= y], "refuted"),
        (Eq(Sum(f(i), (i, 1, n)), Sum(f(n + 1 - i), (i, 1, n))), [], "exact"),
        (Eq(Sum(f(i), (i, 1, n)), Sum(f(n - i), (i, 1, n))), [], "refuted"),
        (Eq(x, x), [x > 1, x < 0], "undecided"),
        (Eq(x, x), [x * x < -1], "undecided"),
        (Eq(n, 0), [n * n > 10**6], "undecided"),
        (Eq(sin(x) ** 2 + cos(x) ** 2, 1), [], "undecided"),
        (Eq(1 / (x * x - 2), 1 / (x**2 - 2)), [], "undecided"),
    ],
    ids=str,
)
def test_statuses(formula, given, status):
    evidence = sweep(Claim(formula, tuple(given)), 4)
    assert evidence.status == status
    assert (evidence.witness is not None) == evidence.status.is_fault


@pytest.mark.parametrize("size", [-1, 25, 10**9])
def test_a_size_that_would_run_for_days_is_refused(size):
    with pytest.raises(InputError, match="size"):
        sweep(theorem_2_1.proof.claim, size)


def test_a_variable_that_only_the_hypotheses_mention_still_decides_the_region():
    assert sweep(Claim(x > 0, (n >= 0, n <= 3, x > 3 - n))).status == "exact"
    assert sweep(Claim(x > 0, (n >= 0, n <= 4, x > 3 - n))).witness.point["n"] == 4
