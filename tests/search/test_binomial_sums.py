"""Sums that are read off the binomial theorem and Vandermonde's identity."""

import pytest

from pyverify.kernel import axioms
from pyverify.kernel.theorem import Refused
from pyverify.language import Claim, integers
from pyverify.language.read.reader import read_claim
from pyverify.search import prover, tactic, tactics
from pyverify.search.scripts import prove_claim

BINOMIAL, VANDERMONDE = axioms.binomial_theorem, axioms.vandermonde_sum


@pytest.mark.parametrize(
    ("text", "given", "axiom"),
    [
        ("Sum(binomial(n, k)*x^(n - k)*(-y)^k, (k, 0, n)) == (x - y)^n", ["n >= 0"], BINOMIAL),
        ("Sum(binomial(n, k), (k, 1, n - 1)) == 2^n - 2", ["n >= 1"], BINOMIAL),
        ("Sum(binomial(n, k)/(k + 1), (k, 0, n)) == (2^(n + 1) - 1)/(n + 1)", ["n >= 0"], BINOMIAL),
        ("Sum(binomial(n, k)*binomial(k, m), (k, m, n)) == 2^(n - m)*binomial(n, m)", ["0 <= m <= n"], BINOMIAL),
        ("Expect(k^2, k, Binomial(n, p)) == n*p*(1 - p + n*p)", ["n >= 0", "0 <= p <= 1"], BINOMIAL),
        ("Sum(binomial(a, k)*binomial(b, n - k), (k, 0, n)) == binomial(a + b, n)", ["n >= 0"], VANDERMONDE),
        ("Sum(k*binomial(n, k)^2, (k, 0, n)) == n*binomial(2*n - 1, n - 1)", ["n >= 1"], VANDERMONDE),
        ("Sum(binomial(2*k, k)*binomial(2*n - 2*k, n - k), (k, 0, n)) == 4^n", ["n >= 0"], VANDERMONDE),
    ],
)
def test_they_are_recognised(text, given, axiom):
    claim = read_claim(text, given).claim
    theorem = prove_claim(claim)
    assert theorem.establishes(claim) and axiom in theorem.axioms


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("Sum(binomial(n, k), (k, 1, n - 1)) == 2^n - 2", ["n >= 0"]),
        ("Sum(binomial(n, k), (k, 0, n)) == 2^n", []),
        ("Sum(k*binomial(n, k)*x^k, (k, 0, n)) == n*x*(1 + x)^(n - 1)", ["n >= 0"]),
    ],
)
def test_an_edge_is_not_passed_over(text, given):
    with pytest.raises(Refused):
        prove_claim(read_claim(text, given).claim)


@pytest.mark.parametrize("axiom", [BINOMIAL, VANDERMONDE], ids=lambda axiom: axiom.id)
@pytest.mark.parametrize("m", [0, 1, pytest.param(2, marks=pytest.mark.thorough)])
def test_the_rules_alone_derive_the_first_orders(axiom, m, monkeypatch):
    others = {kind: [name for name in names if name != "binomial_sums"] for kind, names in tactics.FILES.items()}
    monkeypatch.setattr(prover, "TACTICS", tactic.Tactics(tactics.__name__, others, tactics.CHEAP))
    claim = Claim(axiom.claim.formula.where(m=m), (integers("n")[0] >= m,))
    theorem = prove_claim(claim)
    assert theorem.establishes(claim) and not theorem.axioms
