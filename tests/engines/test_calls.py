"""What the engines report to the verdict, without a worker in between."""

import pytest

from pyverify.engines import calls
from pyverify.evaluate import OutOfReach
from pyverify.kernel import logic
from pyverify.language import *

(x,), (f,) = reals("x"), functions("f")


@pytest.mark.parametrize("theorem", [logic.assume(x > 0), logic.assume(x > 1)], ids=["more hypotheses", "another"])
def test_a_theorem_that_is_not_the_claim_is_no_proof(monkeypatch, theorem):
    monkeypatch.setattr("pyverify.search.scripts.prove_claim", lambda _: theorem)
    assert calls.prove(Claim(x > 0)).status == "undecided"


@pytest.mark.parametrize(
    ("given", "models"),
    [((x > 2, x < 3), 1), ((x > 2, x < 3, gamma(x) > 5), 0), ((f(x) > 0,), 0)],
    ids=["met", "met only for z3", "no value for f"],
)
def test_a_model_counts_only_if_it_meets_the_hypotheses(given, models):
    assert calls.hypotheses(Claim(x > 0, given)).counts == {"models": models}


def test_a_model_that_cannot_be_checked_does_not_count(monkeypatch):
    def give_up(*_):
        raise OutOfReach("too hard")

    monkeypatch.setattr("pyverify.points.compare.is_admissible", give_up)
    assert calls.hypotheses(Claim(x > 0, (x > 2,))).counts == {"models": 0}


def test_an_exception_is_named_only_if_the_rest_is_proved():
    claims = Claim(Eq(x / x, 1)), Claim(Eq(x / x + (x - 1) / (x - 1), 2))
    assert [calls.exception(claim, calls.hunt(claim).witness) for claim in claims] == ["x = 0", ""]
