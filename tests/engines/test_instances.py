"""Claims about any function, under hypotheses about all its values."""

from dataclasses import replace

import pytest

from pyverify.engines.denial import deny
from pyverify.engines.fuzz import fuzz
from pyverify.engines.hunt import hunt
from pyverify.engines.sweep import sweep
from pyverify.evidence import Status
from pyverify.kernel.theorem import Refused
from pyverify.language import Eq, ForAll, Lambda, Proof, Reals, functions, reals, sin
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

LAW = "ForAll(p(k) >= 0, (k, 1, oo)), Sum(p(k), (k, 1, oo)) == 1"
DOUBLING = "n >= 1, p(0) == 0, ForAll(p(k) == 2*p(k - 1) + 1, (k, 1, oo))"
PASCAL = "n >= 0, ForAll(p(m, j) == p(m + 1, j) + p(m + 1, j + 1), (j, 0, oo), (m, 0, oo))"


def read(claim, given):
    return read_claim(claim, given, "n", "p").claim


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        ("p(n) == 2^n - 1", "p(n) == 2*n - 1", DOUBLING),
        ("p(n, 0) - p(n+2, 2) == p(n+2, 0) + 2*p(n+2, 1)", "p(n, 0) - p(n+2, 2) == p(n+2, 0) + p(n+2, 1)", PASCAL),
        ("p(2) >= 0", "p(1) <= 1/3", LAW),
        ("p(x) + p(-x) == 2*p(x)", "p(x) + p(-x) == 0", "ForAll(p(t) == p(-t), t in Reals)"),
    ],
)
def test_a_claim_is_proved_and_its_twin_refuted(true, false, given):
    assert prove_claim(read(true, given))
    assert hunt(read(true, given), quick=True).counts["models"] == 1
    assert hunt(read(false, given)).status is Status.REFUTED
    with pytest.raises(Refused):
        prove_claim(read(false, given))


def test_a_function_that_meets_only_the_first_cases_is_no_witness():
    """2^-k passes for small k, but the hypothesis says that p(100) is at least 1/100."""
    claim = read("p(100) >= 1/100", "ForAll(p(k) >= k/10000, (k, 1, oo))")
    assert not hunt(claim).witness and not fuzz(claim).witness


@pytest.mark.parametrize("engine", [sweep, fuzz])
def test_the_sweep_and_the_fuzzer_use_a_solution_of_the_recursion(engine):
    given = "n >= 0, a > 0, ForAll(p(k + 1) == a*p(k) + k, (k, 0, oo))"
    assert engine(read("p(n + 2) == a^2*p(n) + a*n + n + 1", given)).status is not Status.REFUTED
    assert engine(read("p(n + 2) == a^2*p(n) + a*n + n + 1 + binomial(n, 3)", given)).status is Status.REFUTED


def test_two_sequences_get_different_entries():
    given = "n >= 2, x in Tuples(n, Reals), y in Tuples(n, Reals)"
    assert hunt(read("x[1]*y[2] == x[2]*y[1]", given), quick=True).status is Status.REFUTED


def test_a_proof_can_give_the_function():
    (f,), (x,) = functions("f"), reals("x")
    given = [ForAll(Eq(f(x) ** 2, sin(x) ** 2), x.in_(Reals))]
    claim = Proof("odd", Eq(f(1), 0), given=given, example={"f": Lambda(x, sin(x))}).claim
    assert hunt(claim).status is Status.REFUTED
    assert hunt(replace(claim, example=())).status is Status.UNDECIDED


def test_a_side_may_lack_a_value_beside_its_expectation():
    assert deny(read_claim("Expect(t, t, Beta(1, 1)) + 0/x == 1/2").claim).status is Status.UNDEFINED


@pytest.mark.parametrize(("value", "status"), [("1", Status.REFUTED), ("0", Status.UNDECIDED)])
def test_the_kernel_denies_a_false_series(value, status):
    assert deny(read_claim(f"Sum(x^k, (k, 0, oo)) == 1/(1 - x) + {value}", "0 < x < 1").claim).status is status


@pytest.mark.parametrize(("value", "status"), [("n + 1", Status.REFUTED), ("n", Status.UNDECIDED)])
def test_the_kernel_denies_a_false_expectation(value, status):
    claim = read_claim(f"Expect(Sum(x[i], (i, 1, n)), x, Independent(Poisson(1), j, n)) == {value}", "n >= 2").claim
    assert deny(claim).status is status
