"""An entry, the length or the largest entry of a sequence that is written out, and the position of an entry."""

from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.substitution import alike
from pyverify.language.terms import Binder, Number, Op, Term, Variable
from pyverify.search.scope import Scope
from pyverify.search.simplify import length_of
from pyverify.search.tactic import Simplification


def read_off(term: Term, scope: Scope) -> Theorem | None:
    match term:
        case Op("at", (Binder("tuple"), _)):
            return scope.check(equality.unfold(term))
        case Op("at", (Variable() as entries, index)) if (rule := _formula_for(entries, scope)) is not None:
            return scope.check(logic.specialise(logic.assume(rule), index))
        case Op("length", (entries,)) if (size := length_of(entries, scope)) is not None:
            return scope.decide(Eq(term, size))
        case Op("largest", (Binder("tuple", _, Op("range", (_, Number(1))), _) as entries,)):
            return scope.decide(Eq(term, entries[1]))
        case Op("position", (entries, Op("at", (others, index)))) if alike(entries, others):
            return scope.decide(Eq(term, index))
    return None


def _formula_for(entries: Variable, scope: Scope) -> Term | None:
    """The first hypothesis to give every entry of a sequence in terms of others, unless they rest on it in turn."""
    defined: set[Term] = set()
    for hypothesis in scope.given:
        match hypothesis:
            case Binder("forall", j, _, Op("eq", (Op("at", (Variable() as z, place)), value))) if place is j:
                if z not in value.free and value.free.isdisjoint(defined):
                    if z is entries:
                        return hypothesis
                    defined.add(z)
    return None


TAKES = [Simplification(read_off, of=("at", "length", "largest", "position"))]
