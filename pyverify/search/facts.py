"""The theorems of axioms and lemmas, for tactics and for scripts."""

from pyverify.kernel import logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.claims import Axiom
from pyverify.lemmas.lemma import Lemma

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


def is_available(lemma: Lemma) -> bool:
    """While a lemma is being proved, only earlier ones are. So no proof depends on the order in which they are used."""
    return not _under_way or lemma.rank < _under_way[-1].rank
