"""The theorems of axioms and lemmas, for tactics and for scripts."""

from collections.abc import Mapping

from pyverify.kernel import logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And
from pyverify.language.claims import Axiom, Claim
from pyverify.language.sorts import VALUES
from pyverify.language.substitution import by_name
from pyverify.language.terms import Term
from pyverify.lemmas.lemma import Lemma
from pyverify.search.scope import Scope

_proved: dict[Lemma, Theorem] = {}
_under_way: list[Lemma] = []


def theorem_of(fact: Axiom | Lemma) -> Theorem:
    """A lemma is proved the first time that it is asked for."""
    from pyverify.search.scripts import prove_step  # which runs the tactics that ask

    if isinstance(fact, Axiom):
        return logic.axiom(fact)
    if not is_available(fact):
        raise Refused("a lemma can only rest on earlier ones")
    if fact not in _proved:
        _under_way.append(fact)
        try:
            _proved[fact] = prove_step(fact.statement)
        finally:
            _under_way.pop()
    return _proved[fact]


def unchecked(fact: Axiom | Lemma, values: Mapping[str, Term]) -> Theorem:
    """An instance of a fact that still has its hypotheses."""
    return logic.instantiate(theorem_of(fact), by_name(fact.claim.variables, values))


def instance(fact: Axiom | Lemma, scope: Scope, **values: Term) -> Theorem:
    return scope.check(unchecked(fact, values))


def is_available(lemma: Lemma) -> bool:
    """While a lemma is being proved, only earlier ones are. So no proof depends on the order in which they are used."""
    return not _under_way or lemma.rank < _under_way[-1].rank


def as_lemma(theorem: Theorem) -> Theorem:
    """A theorem as a formula about all values of its variables."""
    plain = [hypothesis for hypothesis in theorem.given if hypothesis.is_plain]
    fixed = frozenset().union(*(hypothesis.free for hypothesis in theorem.given if not hypothesis.is_plain))
    variables = [v for v in Claim(theorem.formula, tuple(plain)).variables if v.sort in VALUES and v not in fixed]
    return logic.close(theorem, variables, And(*plain))
