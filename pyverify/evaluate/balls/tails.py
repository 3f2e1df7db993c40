"""What a germ says about the far end of a series or an integral."""

from math import factorial

from flint import acb, arb, arb_series, ctx, fmpq

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.scales import Scale, TooEarly
from pyverify.evaluate.errors import OutOfReach

_CORRECTIONS = 12  # terms of the Euler-Maclaurin formula
_MOST_LOGS = 1000  # each costs a term of a power series


def troublesome(germ: Germ) -> Germ:
    """The part that is not plainly summable or integrable. What alternates and falls to zero converges."""
    terms = {part: c for part, c in germ.terms.items() if not _converges(part)}
    return Germ(germ.horizon, terms, {part: c for part, c in germ.errors.items() if not part.is_summable})


def diverges(germ: Germ) -> bool:
    """Whether its sum, or its integral, diverges. Raises `OutOfReach` unless that is settled either way."""
    trouble = troublesome(germ)
    return bool(trouble.sizes()) and not _converges(trouble.leading[0])


def _converges(part: Scale) -> bool:
    return part.trend < 0 if part.alternates else part.is_summable


def tail(germ: Germ, start: int) -> arb:
    """Its sum over X >= start if X is discrete, or else its integral."""
    if troublesome(germ).sizes():
        raise OutOfReach("convergence could not be settled")
    of_scale = _sum if germ.horizon.discrete else _integral
    total = sum((c * of_scale(part, start) for part, c in germ.terms.items()), arb(0))
    return reals.finite(total + arb(0, sum((c * of_scale(part, start) for part, c in germ.errors.items()), arb(0))))


def is_steep(part: Scale, horizon: Horizon, start: int) -> bool:
    """Whether its tail is merely bounded, so that it must be made small by starting late."""
    return bool(part.growth) and not (horizon.discrete and _gentle_rate(part, start) is not None)


def _gentle_rate(part: Scale, start: int) -> arb | None:
    """c, for X^p exp(c X) where c is so near 0 that no bound would be of use."""
    return rate if (rate := part.rate) is not None and not part.q and -rate * start < 1 else None


def _steep_bound(part: Scale, start: int) -> arb:
    """A bound on the integral of a growth that decays, by comparison with a power."""
    if not (steepness := part.steepness(start)) > 2:
        raise TooEarly("the terms do not fall quickly yet")
    return part.at(start) * start / (steepness - 1)


def _integral(part: Scale, start: int) -> arb:
    if part.growth:
        return arb(0, _steep_bound(part, start))
    decay, log = -part.p - 1, arb(start).log()
    if not part.q:
        return arb(start) ** -decay / decay
    if not decay:
        return log ** (part.q + 1) / -(part.q + 1)
    return (log * decay).gamma_upper(part.q + 1) / arb(decay) ** (part.q + 1)


def _sum(part: Scale, start: int) -> arb:
    if (rate := _gentle_rate(part, start)) is not None:
        return _by_lerch(part, rate, start)
    if part.growth:
        return arb(0, _steep_bound(part, start) + part.at(start))
    if part.q > 0 and part.q.q != 1:
        raise OutOfReach("a fractional power of a logarithm could not be summed")
    if part.q > _MOST_LOGS:
        raise OutOfReach("a high power of a logarithm could not be summed")
    cap, ctx.cap = ctx.cap, max(2 * _CORRECTIONS + 2, int(part.q.floor()) + 1)
    try:
        return _by_zeta(part, start) if part.q >= 0 else _by_derivatives(part, start)
    finally:
        ctx.cap = cap


def _by_lerch(part: Scale, rate: arb, start: int) -> arb:
    with ctx.extraprec(128):
        ratio = rate.exp() * (-1 if part.alternates else 1)
        return (acb(ratio).lerch_phi(-part.p, start) * acb(ratio) ** start).real


def _by_zeta(part: Scale, start: int) -> arb:
    """X^p log(X)^q is a derivative of X^-s, which Hurwitz's zeta function sums."""
    order = int(part.q)
    s = arb_series([-part.p, -1], prec=order + 1)
    if part.alternates:
        # Both halves lose the same pole, and what is left is regular at s = 1.
        halves = s.zeta(arb(start) / 2, deflate=True) - s.zeta(arb(start + 1) / 2, deflate=True)
        total = halves * (-s * arb(2).log()).exp() * (1 - 2 * (start % 2))
    else:
        total = s.zeta(start)
    return total[order] * factorial(order)


def _by_derivatives(part: Scale, start: int) -> arb:
    """The formulas of Euler-Maclaurin and Boole. For completely monotone terms, the next one bounds the error."""
    log = arb_series([start, 1]).log()
    taylor = (log * part.p + log.log() * part.q).exp()
    corrections = [
        -taylor[2 * j - 1] * fmpq.bernoulli(2 * j) / (2 * j) * (4**j - 1 if part.alternates else 1)
        for j in range(1, _CORRECTIONS + 1)
    ]
    total = sum(corrections[:-1], taylor[0] / 2) + arb(0, abs(corrections[-1]))
    return total * (1 - 2 * (start % 2)) if part.alternates else total + _integral(part, start)
