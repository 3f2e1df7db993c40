"""An angle is zero if its cosine is 1 and it is less than a whole turn."""

from pyverify.kernel import logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, cos, pi
from pyverify.language.terms import ONE, Term, Variable
from pyverify.search.scope import Scope


def no_angle(angle: Term, scope: Scope) -> Theorem:
    x = Variable("x")  # z3 is asked about a bare variable, which spares it the facts about the angle's parts
    general = logic.decide([Eq(cos(x), 1), x < 2 * pi, x > -2 * pi], Eq(x, 0))
    premises = scope.algebra(cos(angle), ONE), scope.prove(angle < 2 * pi), scope.prove(angle > -2 * pi)
    return scope.check(logic.cut(logic.instantiate(general, {x: angle}), *premises))
