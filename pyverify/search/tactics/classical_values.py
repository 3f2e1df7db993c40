"""The values that closed forms are usually written with: ζ(2), the trivial zeros of ζ, and ψ at a half."""

from fractions import Fraction

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import axioms
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.terms import Op, Term
from pyverify.lemmas.special_values import basel_sum, digamma_half
from pyverify.search.analysis.steps import put
from pyverify.search.facts import instance
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope
from pyverify.search.tactic import Rewrite


def classical_value(part: Term, scope: Scope) -> Theorem:
    forms = NormalForm(scope.holds)
    argument = forms.of(part.parts[0])
    match part:
        case Op("zeta") if argument == 2:
            known = instance(basel_sum, scope)
        case Op("zeta", (s,)) if forms.is_whole(argument / 2) and scope.holds(s < 0):
            reflected = instance(axioms.zeta_reflection, scope, s=1 - s)
            return chain(scope.algebra(part, sides(reflected)[0]), reflected, scope.algebra(sides(reflected)[1], 0))
        case Op("harmonic" | "digamma") if argument.constant and argument.constant % 1 == Fraction(1, 2):
            known = instance(digamma_half, scope)
        case _:
            raise Refused("not a classical value")
    special = sides(known)[0]
    return put(scope.algebra(part, special + forms.term(forms.of(part - special))), [known], scope)


TAKES = [Rewrite(classical_value, of=("zeta", "harmonic", "digamma"))]
