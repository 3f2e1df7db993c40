"""A general fact with its proof."""

from itertools import count

from pyverify.language.proof import Given, Proof
from pyverify.language.terms import TermLike

_ranks = count()


class Lemma(Proof):
    """It is proved when it is first used in a process, and what uses it lists the axioms of that proof.

    The search for its proof may draw on lemmas of a lower `rank` alone, which are those stated before it.
    """

    def __init__(self, id: str, title: str, claim: TermLike, given: Given = ()) -> None:
        super().__init__(id, claim, given=given, name=title, title=title)
        self.rank = next(_ranks)
