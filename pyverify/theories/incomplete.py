"""The incomplete Gamma and Beta functions. Their recurrences and special values follow from their derivatives."""

from typing import Any

from flint import arb, arb_series

from pyverify.language.records import Function, Must, Need, everywhere
from pyverify.language.terms import ZERO, Term
from pyverify.language.vocabulary import is_whole
from pyverify.theories.elementary import exp
from pyverify.theories.gamma import gamma
from pyverify.theories.stating import a, p, q, when, x, y


def _reached(x: Term, power: Term) -> Need:
    """That t^(power − 1) is real, and can be integrated, from the positive numbers as far as x."""
    return Need(x, Must.POSITIVE, unless=((x >= 0) & (power > 0), is_whole(power) & (power > 0)))


def _is_reached(mp: Any, x: Any, power: Any) -> bool:
    return bool(x > 0 or (power > 0 and (x == 0 or mp.isint(power))))


def _upper_ball(a: Any, x: Any) -> Any:
    return arb_series.gamma_upper(a, x) if isinstance(x, arb_series) else x.gamma_upper(a)


uppergamma = Function(  # DLMF 8.2.2
    "uppergamma",
    (a, x),
    shown="Gamma({a}, {x})",
    stock="uppergamma",
    counted=(0, 1),
    needs=lambda a, x: [_reached(x, a)],
    equals=lambda a, x: gamma(a) if x is ZERO else None,
    partials=(None, lambda a, x: -(x ** (a - 1)) * exp(-x)),
    is_continuous=True,
    asymptotes=(None, lambda a, x: ZERO),
    facts=lambda value, a, x: [when(x >= 0, value > 0), when((x > 0) & (a > 0), value < gamma(a))],
    mpmath=lambda mp, a, x: mp.re(mp.gammainc(a, x)) if _is_reached(mp, x, a) else mp.nan,
    arb=_upper_ball,
    is_slow=True,
)

lowergamma = Function(  # DLMF 8.2.3
    "lowergamma",
    (a, x),
    shown="gamma({a}, {x})",
    stock="lowergamma",
    counted=(0, 1),
    needs=everywhere,
    meaning=lambda a, x: gamma(a) - uppergamma(a, x),
    mpmath=lambda mp, a, x: mp.re(mp.gammainc(a, 0, x)) if _is_reached(mp, x, a) and mp.rgamma(a) else mp.nan,
    is_slow=True,
)


def _beta_value(mp: Any, p: Any, q: Any, low: Any, high: Any) -> Any:
    if not all(_is_reached(mp, end, p) and _is_reached(mp, 1 - end, q) for end in (low, high)):
        return mp.nan
    try:
        return mp.re(mp.betainc(p, q, low, high)) if low != high else 0
    except ValueError:  # mpmath gives up where its primitive is exactly zero
        return mp.quad(lambda t: t ** (p - 1) * (1 - t) ** (q - 1), [low, high])


def _beta_ball(p: Any, q: Any, low: Any, high: Any) -> Any:
    upper = arb_series.beta_lower(p, q, high) if isinstance(high, arb_series) else high.beta_lower(p, q)
    return upper - (low.beta_lower(p, q) if low != 0 or not low.is_exact() else arb(0))


betainc = Function(  # DLMF 8.17.1, between two points
    "betainc",
    (p, q, x, y),
    shown="B({p}, {q}; {x}, {y})",
    stock="betainc",
    counted=(0, 1),
    needs=lambda p, q, *ends: [need for end in ends for need in (_reached(end, p), _reached(1 - end, q))],
    equals=lambda p, q, low, high: ZERO if low is high else None,
    partials=(
        None,
        None,
        lambda p, q, low, high: -(low ** (p - 1)) * (1 - low) ** (q - 1),
        lambda p, q, low, high: high ** (p - 1) * (1 - high) ** (q - 1),
    ),
    is_continuous=True,
    facts=lambda value, p, q, low, high: [when((0 <= low) & (low < high) & (high <= 1), value > 0)],
    mpmath=_beta_value,
    arb=_beta_ball,
    is_slow=True,
)
