"""Input with two ordinary readings.

The wide reading takes the text at its word: e is a variable, and 0 < x, y < 1 is two bounds. The narrow one is a
special case of it: e is Euler's number, and x and y both lie between 0 and 1. So a proof of the wide reading holds for
both, and so does a counterexample to the narrow one.
"""

from dataclasses import dataclass, field

from pyverify.language.read.syntax import Place


@dataclass
class Doubts:
    """Which way this reading goes, and the refusals that say how to write each."""

    is_narrow: bool = False
    has_narrow: bool = True  # false once a doubt's other reading is beyond the language
    messages: list[str] = field(default_factory=list)

    def narrows(self, place: Place, message: str) -> bool:
        """Record a doubt, and say whether to take its narrow side."""
        self.messages.append(place.pointed(message))
        return self.is_narrow

    def beyond(self, place: Place, message: str) -> None:
        self.messages.insert(0, place.pointed(message))
        self.has_narrow = False
