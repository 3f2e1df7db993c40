"""Functions that update a Dirichlet process's α, held against its conditional law given k blocks among n items.

Under a Gamma prior that law has a density in proportion to α^(shape + k − 1) exp(−rate α) Γ(α)/Γ(α + n).
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.integrate import cumulative_trapezoid
from scipy.special import betaln

from pyverify.testing.subjects import Callee
from pyverify.testing.trials import Budget, Tally, fits, surprise

__tracebackhide__ = True

MOVES = 20_000
_QUANTILES = np.array([1 / 100, 1 / 16, 1 / 4, 3 / 8, 1 / 2, 5 / 8, 3 / 4, 15 / 16, 99 / 100])
_LOG_REACH = 700  # a float's exponent goes no further
_NEGLIGIBLE = 40  # the density is left out where its logarithm is this far below its peak
_NODES = 100_001  # of the trapezoid rule, whose error is then below 1e-7
_SIMULATED = 20  # times as many moves as the user's, so that a slip's own noise hardly counts


@dataclass(frozen=True)
class Conditional:
    n: int
    k: int
    shape: float
    rate: float

    def _log_density(self, log_alpha: Any) -> Any:
        """Of log α, up to a constant."""
        alpha = np.exp(log_alpha)
        return (self.shape + self.k) * log_alpha - self.rate * alpha + betaln(alpha, self.n)

    @cached_property
    def _table(self) -> tuple[Any, Any]:
        """Values of log α, with the distribution function there."""
        nodes = np.linspace(-_LOG_REACH, np.log(2 * (self.shape + self.k + _NEGLIGIBLE) / self.rate), _NODES)
        for _ in range(2):  # close in on where the mass lies
            logs = self._log_density(nodes)
            first, *_, last = np.flatnonzero(logs > logs.max() - _NEGLIGIBLE)
            nodes = np.linspace(nodes[first], nodes[last], _NODES)
        logs = self._log_density(nodes)
        below = cumulative_trapezoid(np.exp(logs - logs.max()), nodes, initial=0)
        return nodes, below / below[-1]

    def quantile(self, chances: Any) -> Any:
        nodes, below = self._table
        return np.exp(np.interp(chances, below, nodes))

    def tallies(self, before: Any, after: Any) -> Iterator[Tally]:
        """A move that keeps the law ends below each quantile as often as it should, and crosses it both ways alike."""
        for chance, level in zip(_QUANTILES, self.quantile(_QUANTILES), strict=True):
            was, ends = before < level, after < level
            yield Tally(f"chance of alpha < {level:.4g}", ends.sum(), len(after), chance)
            event = f"of the moves across alpha = {level:.4g}, the share downwards"
            yield Tally(event, (ends & ~was).sum(), (ends != was).sum(), 1 / 2)


def check_update(callee: Callee, budget: Budget) -> None:
    law = Conditional(**callee.parameters)
    before, after = _moves(callee, budget, law)
    if worst := surprise(list(law.tallies(before, after)), budget.level):
        raise callee.failure("alpha", f"changes the law of alpha; {worst}", _slip(callee, budget, law, after))
    if np.array_equal(before, after):
        raise callee.failure("alpha", f"never changed alpha in {len(after):,} moves, so it would keep any law")


def _moves(callee: Callee, budget: Budget, start: Conditional) -> tuple[Any, Any]:
    before = start.quantile(budget.rng.random(budget.draws(MOVES)))
    after = np.array([callee.number(alpha, rng=budget.rng) for alpha in before.tolist()])
    if after.min() <= 0:
        raise callee.failure(float(before[after.argmin()]), f"returned {after.min()}: expected a positive alpha")
    return before, after


def _slip(callee: Callee, budget: Budget, law: Conditional, after: Any) -> str | None:
    """The first slip that fits: a wrong Escobar and West update that moves alike, or a wrong law that is kept."""
    start, levels = law.quantile(budget.rng.random(_SIMULATED * len(after))), np.quantile(after, _QUANTILES)
    for cause, wrong in _wrong_updates(law).items():
        moved = wrong(start, budget.rng)
        if fits(Tally("", (after < level).sum(), len(after), (moved < level).mean()) for level in levels):
            return cause
    for cause, other in _wrong_laws(law).items():
        if other.shape + other.k > 1 and other.n > 0 and fits(other.tallies(*_moves(callee, budget, other))):
            return cause
    return None


def _wrong_laws(law: Conditional) -> Mapping[str, Conditional]:
    return {
        "matches a prior whose scale is the rate: is the rate passed as a scale?": replace(law, rate=1 / law.rate),
        "matches shape − 1: is k one short, or the Jacobian of log alpha missing?": replace(law, shape=law.shape - 1),
        "matches shape + 1: is k one too large, or a Jacobian counted twice?": replace(law, shape=law.shape + 1),
        "matches n + 1: is one item too many counted?": replace(law, n=law.n + 1),
        "matches n − 1: is one item too few counted?": replace(law, n=law.n - 1),
        "matches the prior alone: are n and k ignored?": replace(law, n=1, k=1),
    }


def _wrong_updates(law: Conditional) -> Mapping[str, Callable[[Any, np.random.Generator], Any]]:
    def update(power: int, share: Callable[[Any], Any]) -> Callable[[Any, np.random.Generator], Any]:
        def move(alpha: Any, rng: np.random.Generator) -> Any:
            rate, shape = law.rate - np.log(rng.beta(alpha + 1, law.n)), law.shape + law.k - 1
            return rng.gamma(shape + (rng.random(len(alpha)) < share(shape / (law.n * rate))), rate**power)

        return move

    return {
        "matches Escobar and West's update with the rate for a scale: NumPy's gamma takes 1/rate.": update(
            1, lambda odds: odds / (1 + odds)
        ),
        "matches Escobar and West's update with its odds taken for a chance: it is odds/(1 + odds).": update(
            -1, lambda odds: odds
        ),
        "matches Escobar and West's update with its two Gamma laws exchanged.": update(-1, lambda odds: 1 / (1 + odds)),
    }
