"""How hard to try."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from flint import arb

from pyverify.evaluate.balls import tails
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.scales import TooEarly
from pyverify.evaluate.errors import OutOfReach, Undefined

T = TypeVar("T")


@dataclass(frozen=True)
class Effort:
    bits: int  # the working precision
    order: int  # how many powers an expansion keeps
    terms: int  # how many terms of a slow series are added one by one
    evaluations: int  # how often one piece of an integrand may be evaluated
    probes: int = 512  # how many terms are searched for an undefined one, when the tail is out of reach

    @property
    def most_terms(self) -> int:
        return 64 * self.terms

    def expand(self, attempt: Callable[[Horizon], T], *, discrete: bool) -> T:
        """An expansion at the first start that is late enough. The last starts serve only to show divergence."""
        for start in (16, 64, 256, 1024, 4096, 1 << 14, 1 << 24, 1 << 64, 1 << 256):
            try:
                return attempt(Horizon(start, self.order, discrete))
            except TooEarly:
                continue
            except Undefined as cause:  # only a value at an actual point may show that
                raise OutOfReach(str(cause)) from None
        raise OutOfReach("the behaviour at infinity sets in too late")

    def cut(self, germ: Germ, first: int, slow: int, fast: int, bits: int) -> tuple[int, arb]:
        """Where to hand over to the germ, and its tail from there.

        A slow tail is summed from `slow` on. A steep one is merely bounded, so the cut moves out, up to `fast`,
        until the bound is as good as `bits`.
        """
        scales = (*germ.terms, *germ.errors)
        steep = [part for part in scales if tails.is_steep(part, germ.horizon, slow)]
        first = max(first, germ.horizon.start, slow if len(steep) < len(scales) else 0)
        best: tuple[int, arb] | None = None
        for start in _doubling(first, fast if steep else first):
            try:
                tail = tails.tail(germ, start)
            except TooEarly:
                continue
            has_stalled = best is not None and len(steep) < len(scales) and tail.rad() > best[1].rad() / 2**32
            best = start, tail
            if has_stalled or tail.rad() < arb(2) ** -bits:
                break
        if best is None:
            raise OutOfReach("the tail could not be bounded")
        return best


def _doubling(first: int, last: int) -> Iterator[int]:
    yield first
    while (first := 2 * first) <= last:
        yield first


# The last two serve closed forms and series that fall very fast, which precision alone limits.
EFFORTS = (Effort(64, 6, 64, 3000), Effort(192, 16, 512, 6000), Effort(2048, 4, 32, 0), Effort(8192, 4, 32, 0))
ROUGH = Effort(24, 3, 48, 0, probes=0)  # for the first six digits or so
