"""A general fact with its proof, and two reasons that such a proof can give."""

from collections import defaultdict
from itertools import count
from pathlib import Path

from pyverify.kernel import bijections
from pyverify.language.claims import Claim, Fact, Method
from pyverify.language.proof import Given, Proof
from pyverify.language.terms import Binder, Term, TermLike
from pyverify.lemmas import MODULES

_PLACES = {Path(__file__).with_name(f"{name}.py"): place for place, name in enumerate(MODULES)}
_stated = defaultdict[str, "count[int]"](count)  # in each script

# No search: z3 shows the step from the facts cited, as they stand. Each is used, in turn, where its hypotheses hold.
plainly = Method("logic")


class Lemma(Proof):
    """It is proved when it is first used in a process, and what uses it lists the axioms of that proof.

    The search for its proof may draw on lemmas of a lower `rank` alone, whichever were imported first.
    """

    def __init__(self, id: str, title: str, claim: TermLike, given: Given = ()) -> None:
        super().__init__(id, claim, given=given, name=title, title=title)
        self.rank = _PLACES.get(Path(self.script), len(MODULES)), next(_stated[self.script])


class Reindexing(Fact):
    """What `bijections.reindex` gives, to be cited once `there` and `back` are shown: each map undoes the other."""

    def __init__(self, old: Term, image: Term, *indices: bijections.Index) -> None:
        assert isinstance(old, Binder)
        self.theorem = bijections.reindex(old, image, indices)
        self.claim = Claim(self.theorem.formula, self.theorem.given)
        self.there, self.back, _ = self.theorem.given
        self._arguments = (old, image, *indices)

    def __reduce__(self) -> tuple[object, ...]:
        """A theorem cannot be pickled, so a spawned worker derives it again."""
        return Reindexing, self._arguments

    @property
    def reason(self) -> str:
        return "reindexing along a bijection"
