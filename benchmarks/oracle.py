"""The oracle's figures: `python benchmarks/oracle.py [speed] [false-alarms] [power] [mixture-power]`.

Times are wall-clock seconds. The implementations under test are those of the test suite.
"""

import sys
from collections import Counter
from fractions import Fraction
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from measuring import timed
from scipy.stats import binom

from pyverify import PitmanYor, testing
from pyverify.oracle.grids import SAMPLER_GRID
from pyverify.testing import events, samplers, subjects, trials

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
CODE, MIXTURES = vars(import_module("implementations")), import_module("mixtures")
assert_mixture_kernel = partial(testing.assert_mixture_kernel, log_likelihood=MIXTURES.log_marginal)
LAW = PitmanYor(alpha=Fraction(3, 2), d=Fraction(1, 3))
STATISTICAL = ("sampler", "sticks", "gibbs_kernel")


def blocks_by_fractions(n: int) -> dict[int, Fraction]:
    """The Stirling recursion, which is faster in fractions than the recursion on the chances themselves."""
    alpha, d, row = LAW.alpha, LAW.d, [Fraction(0), Fraction(1)]
    factor = Fraction(1)
    for m in range(1, n):
        row = [Fraction(0), *(row[k - 1] + (m - k * d) * row[k] for k in range(1, m + 1)), row[m]]
        factor /= alpha + m
    chances = {}
    for k in range(1, n + 1):
        chances[k] = factor * row[k]
        factor *= alpha + k * d
    return chances


def by_numpy_choice(weights: list[float], rng: np.random.Generator) -> int:
    return int(rng.choice(len(weights), p=np.array(weights) / sum(weights)))


def speed() -> None:
    slower = [("sampler", CODE["restaurant"]), ("gibbs_kernel", CODE["gibbs"])]
    runs = [(kind, "", function) for kind, function in CODE["RIGHT"].items()]
    runs += [(kind, ", by rng.choice", make(choose=by_numpy_choice)) for kind, make in slower]
    runs += [("sampler", ", by sticks", CODE["stick_sampler"]())]
    for kind, how, function in runs:
        seconds, _ = timed(partial(getattr(testing, f"assert_{kind}"), function))
        print(f"assert_{kind}{how}: {seconds:.2f} s (target 10 s)")
    for assertion, right in (
        (assert_mixture_kernel, MIXTURES.RIGHT_KERNELS),
        (testing.assert_concentration_update, MIXTURES.RIGHT_UPDATES),
    ):
        for name, function in right.items():
            print(f"{name}: {timed(partial(assertion, function))[0]:.2f} s (target 10 s)")
    for how, likelihood in {"log_likelihood": lambda block: -sum(block) / 3, "likelihood": len}.items():
        seconds, _ = timed(partial(LAW.posterior, 10, **{how: likelihood}))
        print(f"posterior of 10 items, by {how}: {seconds:.2f} s")
    ours, law = timed(lambda: LAW.number_of_blocks(1000))
    plain, expected = timed(lambda: blocks_by_fractions(1000))
    assert law == expected
    print(f"number_of_blocks(1000): {ours:.2f} s, in fractions {plain:.2f} s: {plain / ours:.0f} times (target 10)")
    drawn = CODE["restaurant"]()(100_000, alpha=1.5, d=1 / 3, rng=np.random.default_rng(0))
    for name, sizes in {
        "drawn from the law": list(Counter(drawn).values()),
        "one block": [100_000],
        "100 blocks": [1000] * 100,
        "sizes 1 to 447": list(range(1, 448)),
        "all alone": [1] * 100_000,
    }.items():
        seconds, _ = timed(partial(LAW.partition_probability, sizes=sizes))
        print(f"partition of 100,000 items, {name}: {seconds:.2f} s (target 1 s)")


def false_alarms(calls: int = 1_000_000, batch: int = 20_000) -> None:
    """The decision rule of `assert_sampler` on multinomial counts, at the stages whose partitions can be listed."""
    rng, alarms, bound = np.random.default_rng(0), np.zeros(calls, bool), 0.0
    grid = subjects.over_grid(print, None, SAMPLER_GRID)
    level = trials.FALSE_ALARM / len(grid) / len(samplers.SAMPLER_STAGES)
    for law, (n, draws) in ((subject.law, stage) for subject in grid for stage in samplers.SAMPLER_STAGES.items()):
        found = [(feature, *event[1:]) for feature in events.features(law, n) for event in feature.events()]
        chances, hits = np.array([chance for *_, chance in found])[:, None], np.arange(draws + 1)
        rejected = trials.p_values(hits, draws, chances) < level / len(found)
        bound += (binom.pmf(hits, draws, chances) * rejected).sum()
        if n > 8:
            continue
        cells: Any = Counter()  # partitions that lie in the same events make one cell
        for partition, chance in events.partition_chances(law, n).items():
            cells[tuple(feature.of(partition) in members for feature, members, _ in found)] += chance
        # The cells of eight items are thousands, so only a tenth of the calls go that far.
        for start in range(0, calls if n < 8 else calls // 10, batch):
            counts = rng.multinomial(draws, list(cells.values()), batch).astype(np.float32)
            seen = (counts @ np.array(list(cells), np.float32)).astype(int)
            alarms[start : start + batch] |= rejected[np.arange(len(found)), seen].any(axis=1)
    print(f"assert_sampler: the exact chances of all its rejections add up to {bound:.2g}")
    print(f"alarms in {calls // 10:,} simulated calls, up to 8 items: {alarms[: calls // 10].sum()}")
    print(f"alarms in {calls - calls // 10:,} more, up to 4 items: {alarms[calls // 10 :].sum()}")


def caught(assertion: Any, function: Any, seeds: int = 5) -> str:
    count = 0
    for seed in range(seeds):
        try:
            assertion(function, seed=seed)
        except AssertionError:
            count += 1
    return f"caught with {count} of {seeds} seeds"


def power() -> None:
    errors = [("d", size, lambda alpha, d, size=size: {"d": d + size}) for size in (0.05, 0.03, 0.02, 0.01)]
    errors += [("alpha", size, lambda alpha, d, size=size: {"alpha": alpha + size}) for size in (0.05, 0.03, 0.01)]
    for kind in STATISTICAL:
        for name, size, change in errors:
            wrong = CODE["misread"](CODE["RIGHT"][kind], change)
            print(f"assert_{kind}, {name} + {size}: {caught(getattr(testing, f'assert_{kind}'), wrong)}")


def mixture_power() -> None:
    for name, (kernel, _) in MIXTURES.FAULTY_KERNELS.items():
        print(f"{name}: {caught(assert_mixture_kernel, kernel)}")
    for name, (update, _) in MIXTURES.FAULTY_UPDATES.items():
        print(f"{name}: {caught(testing.assert_concentration_update, update)}")
    for factor in 1.2, 1.1, 1.05:
        wrong = CODE["misread"](MIXTURES.collapsed(), lambda alpha, d, factor=factor: {"alpha": alpha * factor})
        print(f"collapsed, alpha × {factor}: {caught(assert_mixture_kernel, wrong)}")
    for factor in 1.05, 1.03, 1.02:

        def update(alpha: float, *, rate: float, factor: float = factor, **others: Any) -> Any:
            return MIXTURES.escobar_west()(alpha, rate=rate * factor, **others)

        print(f"Escobar and West, rate × {factor}: {caught(testing.assert_concentration_update, update)}")


if __name__ == "__main__":
    PARTS = {"speed": speed, "false-alarms": false_alarms, "power": power, "mixture-power": mixture_power}
    for part in sys.argv[1:] or ["speed"]:
        PARTS[part]()
