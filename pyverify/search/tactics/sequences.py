"""An entry, the length or the largest entry of a sequence that is written out, and the position of an entry."""

from pyverify.kernel import equality
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.substitution import alike
from pyverify.language.terms import Binder, Number, Op, Term
from pyverify.search.scope import Scope
from pyverify.search.simplify import length_of
from pyverify.search.tactic import Simplification


def read_off(term: Term, scope: Scope) -> Theorem | None:
    match term:
        case Op("at", (Binder("tuple"), _)):
            return scope.check(equality.unfold(term))
        case Op("length", (entries,)) if (size := length_of(entries, scope)) is not None:
            return scope.decide(Eq(term, size))
        case Op("largest", (Binder("tuple", _, Op("range", (_, Number(1))), _) as entries,)):
            return scope.decide(Eq(term, entries[1]))
        case Op("position", (entries, Op("at", (others, index)))) if alike(entries, others):
            return scope.decide(Eq(term, index))
    return None


TAKES = [Simplification(read_off, of=("at", "length", "largest", "position"))]
