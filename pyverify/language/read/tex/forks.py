"""Notation with more than one reading.

At an *open* fork mathematicians disagree, so a verdict must hold for every reading. At a *settled* one there is a
convention, which some authors break: the claim is read by the convention, but is not called false if it is true as
they would mean it.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from pyverify.language.read.syntax import Place

MAX_OPEN = 3  # forks in one claim whose readings are all tried
MAX_RIVALS = 6


@dataclass
class Forks:
    """Which forks this reading takes the other way, and those that it met, each with what to tell the author."""

    turned: frozenset[Hashable] = frozenset()
    open: dict[Hashable, str] = field(default_factory=dict)
    settled: dict[Hashable, str] = field(default_factory=dict)

    def either(self, place: Place, advice: str) -> bool:
        """Meet an open fork, and say whether to take the other way."""
        self.open.setdefault(key := (place, advice), place.pointed(advice))
        return key in self.turned

    def unless(self, place: Place, advice: str, *, is_everywhere: bool = False) -> bool:
        """Meet a settled fork. An author's habit `is_everywhere` the same."""
        self.settled.setdefault(key := advice if is_everywhere else (place, advice), place.pointed(advice))
        return key in self.turned
