from pyverify.language import *


def test_a_step_that_drops_hypotheses_still_shows_its_own():
    x, (n,) = *reals("x"), integers("n")
    proof = Proof("own", Eq(x, x), given=[x > 0, x < 1])
    step = proof.induction("whole", n > 0, given=[n > 1], without=[x > 0], over=[n], decreasing=n)
    assert step.claim.given == (x < 1, n > 1)
    assert step.own_hypotheses == (n > 1,)
