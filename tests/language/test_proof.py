import pytest
import sympy

from pyverify import InputError
from pyverify.language import *


def test_a_step_that_drops_hypotheses_still_shows_its_own():
    x, (n,) = *reals("x"), integers("n")
    proof = Proof("own", Eq(x, x), given=[x > 0, x < 1])
    step = proof.induction("whole", n > 0, given=[n > 1], without=[x > 0], over=[n], decreasing=n)
    assert step.claim.given == (x < 1, n > 1)
    assert step.own_hypotheses == (n > 1,)


def test_stock_symbols_keep_their_meaning_from_line_to_line():
    (k, n), x = sympy.symbols("k n"), sympy.Symbol("x", positive=True)
    total = sympy.Sum(k / x, (k, 1, n))
    proof = Proof("stock", sympy.Eq(total, n * (n + 1) / (2 * x)), given=[n >= 0])
    step = proof.chain(total).step("gauss", n * (n + 1) / (2 * x))
    assert step.claim.given == (reals("x")[0] > 0, integers("n")[0] >= 0)
    assert step.claim == proof.claim


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda proof, x: Proof(Eq(x, x), Eq(x, x)), "an id comes first"),
        (lambda proof, x: Proof("text", "x == x"), "is text"),
        (lambda proof, x: Proof("title", Eq(x, x), title=None), "title= takes text"),
        (lambda proof, x: Proof("bare", Eq(x, x), given=x > 0), "go in a list"),
        (lambda proof, x: proof.step(1, Eq(x, x)), "an id comes first"),
        (lambda proof, x: proof.chain(x).step("same", x, why=3), "why= takes text"),
        (lambda proof, x: proof.erratum("", Eq(x, 1)), "an id comes first"),
    ],
)
def test_a_slip_in_a_script_is_named(slip, message):
    (x,) = reals("x")
    with pytest.raises(InputError, match=message):
        slip(Proof("slips", Eq(x, x)), x)
