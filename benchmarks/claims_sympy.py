"""Claims, as SymPy closes them best. It is given text, as pyverify is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import sympy
import sympy.stats
from measuring import forked, timed
from sympy import Piecewise, expand_func, gamma, simplify
from sympy.functions.combinatorial.numbers import stirling
from translation import Line, Problem, Untranslatable, name, notation, problem, written

from pyverify.check.workers import Stopped
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Number, Op, Variable

PLAIN = notation(
    """sqrt exp log sin cos tan cot sec csc asin acos atan acot sinc sinh cosh tanh coth asinh acosh atanh floor ceiling
    sign gamma loggamma beta factorial factorial2 rf ff binomial harmonic digamma polygamma zeta erf erfc uppergamma
    lowergamma betainc bell fibonacci catalan subfactorial KroneckerDelta""",
    **{op: op.title() + "({all})" for op in ("abs", "min", "max", "mod", "eq", "ne", "and", "or", "not")},
    **{kind: kind.title() + "({}, ({}, {}, {}))" for kind in ("sum", "product", "integral")},
    **{side: f"Limit({{all}}, '{sign}')" for side, sign in {"above": "+", "below": "-", "around": "+-"}.items()},
    **{"if": "Piecewise(({1}, {0}), ({2}, True))", "indicator": "Piecewise((1, {}), (0, True))"},
    pi="pi",
    infinity="oo",
    minus_infinity="-oo",
    true="true",
    hurwitz="zeta({all})",
    harmonic_of_order="harmonic({all})",
    stirling1="stirling({all}, kind=1)",
    stirling2="stirling({all})",
    hyper="hyper([{}], [{}], {})",
    limit="Limit({}, {}, oo)",
    derivative="diff({0}, ({1}, {3})).subs({1}, {2})",
)
STATS = PLAIN | {
    "expect": "over(stats.E, {all})",
    "variance": "over(stats.variance, {all})",
    "density": "stats.density({})({})",
    "beta_law": "draw(stats.Beta, {all})",
    "uniform_law": "draw(stats.Uniform, {all})",
    "gamma_rate_law": "draw(stats.Gamma, {}, 1/{})",
    "gamma_scale_law": "draw(stats.Gamma, {all})",
    "inversegamma_scale_law": "draw(stats.GammaInverse, {all})",
    "exponential_rate_law": "draw(stats.Exponential, {})",
    "exponential_scale_law": "draw(stats.Exponential, 1/{})",
    "normal_variance_law": "draw(stats.Normal, {}, sqrt({}))",
    "normal_sd_law": "draw(stats.Normal, {all})",
    "lognormal_variance_law": "draw(stats.LogNormal, {}, sqrt({}))",
    "lognormal_sd_law": "draw(stats.LogNormal, {all})",
    "studentt_law": "draw(stats.StudentT, {})",
    "bernoulli_law": "draw(stats.Bernoulli, {})",
    "binomial_law": "draw(stats.Binomial, {all})",
    "betabinomial_law": "draw(stats.BetaBinomial, {all})",
    "poisson_law": "draw(stats.Poisson, {})",
}
_NAMES = {
    "stats": sympy.stats,
    "stirling": stirling,
    "draw": lambda law, *parameters: law(sympy.Dummy(), *parameters),
    "over": lambda mean, body, x, draw: _generic(mean(body.subs(x, draw))),
}

# A method is a way to write the claim, and a way to simplify its gap after `doit`. Cheap simplifiers come first.
WRITINGS = ("plain", "stats", "shifted", "shifted stats")
SIMPLIFIERS: dict[str, Callable[[Any], Any]] = {
    "doit": lambda gap: gap,
    "cancel": lambda gap: sympy.cancel(expand_func(gap)),
    "expand": lambda gap: sympy.expand(gap, func=True, trig=True, force=True),
    "gammasimp": lambda gap: sympy.gammasimp(gap.rewrite(gamma)),
    "simplify": simplify,
    "simplify Gammas": lambda gap: simplify(expand_func(gap.rewrite(gamma))),
    "simplify logarithms": lambda gap: simplify(sympy.expand(_logarithms(gap), func=True, force=True)),
    "simplify exponentials": lambda gap: simplify(sympy.hyperexpand(gap).rewrite(sympy.exp)),
}
_HAS_SIGN = {
    "eq": lambda gap: gap == 0,
    "ne": lambda gap: gap.is_nonzero,
    "lt": lambda gap: gap.is_negative,
    "le": lambda gap: gap.is_nonpositive,
    "gt": lambda gap: gap.is_positive,
    "ge": lambda gap: gap.is_nonnegative,
}


def _logarithms(gap: Any) -> Any:
    return gap.replace(sympy.loggamma, lambda x: sympy.log(gamma(x))).rewrite(gamma)


def _generic(value: Any) -> Any:
    """SymPy cannot use most hypotheses, so it is granted the main branch of each answer in cases."""
    return value.replace(Piecewise, lambda *cases: next(each for each, when in cases if not when.is_Equality))


def _shifted(task: Problem) -> Problem:
    """With x + c for each x that is bounded below by c, since only a sign can be assumed of a symbol."""
    for place in range(len(task.given)):
        match task.given[place]:
            case Op("gt" | "ge", (Variable() as x, low)) | Op("lt" | "le", (low, Variable() as x)):
                if x not in low.free and low.sort.fits(x.sort) and low is not Number(0):
                    task = task.where(x, x + low)
    return task


def _symbol(x: Variable, task: Problem) -> Any:
    if x.sort not in NUMBERS:
        return sympy.IndexedBase(name(x), real=True)
    signs = {"positive": x > 0, "negative": x < 0, "nonnegative": x >= 0, "nonzero": (x < 0) | (x > 0)}
    facts = {sign: True for sign, condition in signs.items() if task.implies(condition)}
    return sympy.Symbol(name(x), **facts, **{"integer" if x.sort is Sort.INTEGER else "real": True})


def _translated(line: Line, writing: str) -> tuple[str, Callable[[], Any]]:
    """The text, and how SymPy evaluates it."""
    task = _shifted(problem(line)) if "shifted" in writing else problem(line)
    text = written(task.gap, STATS if "stats" in writing else PLAIN)
    names = _NAMES | {name(x): _symbol(x, task) for x in task.variables}
    return text, lambda: _generic(sympy.parse_expr(text, dict(names)).doit())


def _closes(relation: str, gap: Callable[[], Any], simplifier: str) -> bool:
    return bool(_HAS_SIGN[relation](SIMPLIFIERS[simplifier](gap())))


def method_for(line: Line, limit: float) -> str | None:
    """The quickest writing that works. Each has the limit to itself, so that one which stalls hides no other."""

    def simplifier_for(gap: Callable[[], Any]) -> str | None:
        for simplifier in SIMPLIFIERS:
            with suppress(Exception):  # SymPy gives up in many ways
                if _closes(problem(line).relation, gap, simplifier):
                    return simplifier
        return None

    _load()
    tried, quickest = set(), None
    for writing in WRITINGS:
        with suppress(Untranslatable, Stopped):
            text, gap = _translated(line, writing)
            if text not in tried:
                tried.add(text)
                taken, simplifier = forked(partial(timed, partial(simplifier_for, cache(gap))), limit)
                if simplifier:
                    quickest, limit = f"{writing}, {simplifier}", taken
    return quickest


@cache
def _load() -> None:
    """Trigger the imports that SymPy puts off."""
    for text in ("Sum(k*2**k, (k, 1, n))", "Integral(x**n*exp(-x), (x, 0, oo))", "Limit(sin(x)/x, x, 0)"):
        simplify(sympy.parse_expr(text).doit())


def seconds(work: Sequence[tuple[Line, str]], limit: float) -> dict[str, float]:
    """In one process, from an empty cache."""

    def all_closed() -> dict[str, float]:
        sympy.core.cache.clear_cache()
        return {key: taken for key, job in jobs.items() for taken, is_closed in [timed(job)] if is_closed}

    jobs = {}
    for line, method in work:
        writing, simplifier = method.split(", ")
        jobs[line["id"]] = partial(_closes, problem(line).relation, _translated(line, writing)[1], simplifier)
    _load()
    return forked(all_closed, limit * len(work))
