"""Notation with more than one reading.

At an *open* fork mathematicians disagree, so a verdict must hold for every reading. At a *settled* one there is a
convention, which some authors break: the claim is read by the convention, but is not called false if it is true as
they would mean it.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from pyverify.errors import InputError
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
        """Meet an open fork, and say whether to take the other way. The same text goes the same way everywhere."""
        written = "".join(place.text[place.start : place.end].split())
        self.open.setdefault(key := (written, advice), place.pointed(advice))
        return key in self.turned

    def unless(self, place: Place, advice: str, *, is_everywhere: bool = False) -> bool:
        """Meet a settled fork. An author's habit `is_everywhere` the same."""
        self.settled.setdefault(key := advice if is_everywhere else (place, advice), place.pointed(advice))
        return key in self.turned

    @property
    def advice(self) -> str:
        return next(iter(self.open.values()))

    def others(self) -> Iterator["Forks"]:
        """Every other way through the open forks."""
        if len(self.open) > MAX_OPEN:
            raise InputError(self.advice)
        for count in range(1, len(self.open) + 1):
            yield from (Forks(frozenset(turned)) for turned in combinations(self.open, count))

    def rivals(self) -> list[tuple[str, "Forks"]]:
        """The ways that break one convention: in one place, or wherever it applies."""
        kinds: dict[str, list[Hashable]] = {}
        for key, advice in self.settled.items():
            kinds.setdefault(advice.partition("\n")[0], []).append(key)
        ways = [*kinds.values(), *([key] for keys in kinds.values() if keys[1:] for key in keys)]
        return [(self.settled[keys[0]], Forks(frozenset(keys))) for keys in ways[:MAX_RIVALS]]
