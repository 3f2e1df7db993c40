"""What the rest of a claim tells about one formula: which letters are numbers, functions and sequences."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from pyverify.language.read.doubts import Doubts
from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.tex.forks import Forks


@dataclass
class Context:
    """Every formula is parsed twice. The first pass is a survey, which fills this in and refuses only bad syntax."""

    functions: Collection[str] = ()  # that the user declared
    forks: Forks = field(default_factory=Forks)
    doubts: Doubts = field(default_factory=Doubts)
    notes: list[str] = field(default_factory=list)
    is_survey: bool = True
    numbers: set[str] = field(default_factory=set)  # names that stand somewhere with no bracket after them
    free: set[str] = field(default_factory=set)  # names that stand somewhere outside every binder of theirs
    assumed: set[str] = field(default_factory=set)  # the stems of the names in the hypotheses
    in_definitions: set[str] = field(default_factory=set)  # the names that a definition uses, beside its parameters
    integrated: set[str] = field(default_factory=set)
    subscripts: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # of each stem
    rows: set[tuple[str, str]] = field(default_factory=set)  # (alpha, 0), where alpha_{0j} has a running j
    ends: list[Node] = field(default_factory=list)  # of the sums that start at 1
    spellings: dict[str, str] = field(default_factory=dict)  # of each Greek letter that has two

    def guess(self, place: Place, meaning: str, advice: str) -> None:
        """Take notation in its best-known sense. A proof shows that to be right; a counterexample shows nothing."""
        self.notes.append(meaning)
        self.doubts.beyond(place, f"the claim is not proved if {meaning}, and it may mean something else: {advice}")
