"""One-line tests of Pitman-Yor code against the exact law. docs/oracle.md describes them.

Each takes your function and raises `AssertionError` if it is wrong. `alpha` and `d` arrive as float keywords, and
`rng` as a `numpy.random.Generator`. `parameters=[{"alpha": 1, "d": 0}]` replaces the default grid; a
function with no `d` is tried as a Dirichlet process. The
statistical assertions need the extra `testing`; `effort` multiplies the number of their draws.
"""

from collections.abc import Callable
from importlib.util import find_spec
from math import inf
from numbers import Integral, Real

from pyverify.errors import InputError
from pyverify.oracle.arguments import MOST_ITEMS, whole_number
from pyverify.oracle.grids import GRID, MIXTURE_GRID, SAMPLER_GRID, UPDATE_GRID, Parameters
from pyverify.oracle.posterior import Likelihood
from pyverify.testing import formulas
from pyverify.testing.subjects import Callee, over_grid, points_of

__all__ = [
    "assert_concentration_update",
    "assert_gibbs_kernel",
    "assert_log_probability",
    "assert_mixture_kernel",
    "assert_predictive",
    "assert_sampler",
    "assert_sticks",
]

__tracebackhide__ = True  # pytest then shows the failure at the caller's line

Function = Callable[..., object]


def assert_log_probability(
    f: Function, *, parameters: Parameters | None = None, tolerance: float = 1e-8, up_to_constant: bool = False
) -> None:
    """`f(sizes, *, alpha, d)` is the log probability of one partition with these block sizes.

    With `up_to_constant` it may add anything that depends on the number of items and the parameters alone.
    """
    _require_positive("tolerance", tolerance)
    for subject in over_grid(f, parameters, GRID):
        formulas.check_log_probability(subject, tolerance, up_to_constant)


def assert_predictive(f: Function, *, parameters: Parameters | None = None, tolerance: float = 1e-8) -> None:
    """`f(sizes, *, alpha, d)` gives the k + 1 weights of the next seat, the new table last, on any scale."""
    _require_positive("tolerance", tolerance)
    for subject in over_grid(f, parameters, GRID):
        formulas.check_predictive(subject, tolerance)


def assert_sampler(f: Function, *, parameters: Parameters | None = None, seed: int = 0, effort: float = 1) -> None:
    """`f(n, *, alpha, d, rng)` draws n labels whose partition has the Pitman-Yor law."""
    _require_statistics(seed, effort)
    from pyverify.testing import samplers, trials

    trials.run(samplers.check_sampler, over_grid(f, parameters, SAMPLER_GRID), seed, effort)


def assert_sticks(f: Function, *, parameters: Parameters | None = None, seed: int = 0, effort: float = 1) -> None:
    """`f(m, *, alpha, d, rng)` draws the first m stick-breaking weights."""
    _require_statistics(seed, effort)
    from pyverify.testing import sticks, trials

    trials.run(sticks.check_sticks, over_grid(f, parameters, GRID), seed, effort)


def assert_gibbs_kernel(f: Function, *, parameters: Parameters | None = None, seed: int = 0, effort: float = 1) -> None:
    """`f(labels, *, alpha, d, rng)` gives the labels after one move, which leaves the law unchanged."""
    _require_statistics(seed, effort)
    from pyverify.testing import kernels, trials

    trials.run(kernels.check_gibbs_kernel, over_grid(f, parameters, GRID), seed, effort)


def assert_mixture_kernel(
    f: Function,
    *,
    log_likelihood: Likelihood,
    items: int = 5,
    parameters: Parameters | None = None,
    seed: int = 0,
    effort: float = 1,
) -> None:
    """`f(labels, *, alpha, d, rng)` gives the labels after one move on your fixed data, which keeps their posterior.

    `log_likelihood(block)` is the log marginal likelihood of the items in a tuple of indices from 0.
    """
    _require_statistics(seed, effort)
    from pyverify.testing import kernels, trials

    if not callable(log_likelihood):
        raise InputError("log_likelihood is a function of a block of items, such as (0, 2)")
    subjects = over_grid(f, parameters, MIXTURE_GRID)
    trials.run(kernels.Mixture(subjects, log_likelihood, items).check, subjects, seed, effort)


def assert_concentration_update(
    f: Function, *, parameters: Parameters | None = None, seed: int = 0, effort: float = 1
) -> None:
    """`f(alpha, *, n, k, shape, rate, rng)` gives the next alpha of a Dirichlet process, and keeps its conditional law.

    There are k blocks among n items, and the prior is Gamma. `parameters` lists points with those four keys.
    """
    _require_statistics(seed, effort)
    from pyverify.testing import concentration, trials

    points = points_of(f, UPDATE_GRID if parameters is None else parameters, UPDATE_GRID[0])
    for point in points:
        whole_number(point["k"], "k", whole_number(point["n"], "n", MOST_ITEMS))
        _require_positive("shape", point["shape"])
        _require_positive("rate", point["rate"])
    trials.run(concentration.check_update, [Callee(f, point) for point in points], seed, effort)


def _require_positive(name: str, value: float) -> None:
    if not isinstance(value, Real) or not 0 < value < inf:
        raise InputError(f"{name} must be a positive number, not {value!r}")


def _require_statistics(seed: int, effort: float) -> None:
    _require_positive("effort", effort)
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"seed must be a whole number from 0 up, not {seed!r}")
    if not (find_spec("numpy") and find_spec("scipy")):
        raise ImportError("this assertion needs NumPy and SciPy, pyverify's extra `testing`: pip install numpy scipy")
