"""What a search notes on its way, so that it can say where it stopped.

Most subgoals are guesses, and many are false. So each scope knows the one goal that is *needed* there: the claim
itself, or what is left of it after rewriting by proved equations and taking cases. Only that goal is ever noted, so
whatever is noted is true if the claim is.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pyverify.kernel.theorem import Theorem

if TYPE_CHECKING:
    from pyverify.search.scope import Scope


@dataclass
class Trace:
    stuck: list[Scope] = field(default_factory=list)  # where nothing more could be done to the needed goal
    applied: set[str] = field(default_factory=set)  # the names of the cited equations that rewrote something
    unmet: dict[str, tuple[Theorem, Scope]] = field(default_factory=dict)  # those that matched, but asked too much
    is_exhausted: bool = False

    @contextmanager
    def unless_proved(self) -> Iterator[None]:
        """Forget the dead ends of a block that ends in a proof."""
        before = len(self.stuck)
        yield
        del self.stuck[before:]
