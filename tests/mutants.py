"""Small changes to a claim, of the kinds that slip into a derivation. Most make a true claim false; some do not."""

import copy

from pyverify.kernel.theorem import Refused
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Binder, Call, Number, Op, Variable
from pyverify.points.compare import has_infinite_part
from pyverify.search.scripts import prove_step


def off_by_one(term):
    match term:
        case Op("range", (low, high)):
            if high.sort is Sort.INTEGER:
                yield Op("range", low, high - 1)
            if low.sort is Sort.INTEGER:
                yield Op("range", low + 1, high)
        case Op("at" | "rf" | "ff" | "binomial" | "pow", (first, index)):
            yield term.rebuild(first, index + 1)
        case Variable() | Number() if term.sort is Sort.INTEGER:
            yield from (term + 1, term - 1)


def wrong_sign(term):
    match term:
        case Op("add", (left, right)):
            yield left - right
        case Op("sub", (left, right)):
            yield left + right
        case Op("neg", (part,)):
            yield part
        case Op("lt" | "le" | "gt" | "ge" as name, (left, right)):
            yield Op(name, right, left)


def dropped_factor(term):
    match term:
        case Op("mul" | "div" as name, (left, right)):
            yield left
            yield right if name == "mul" else 1 / right
        case Op("pow", (base, _)):
            yield base


def wrong_side(term):
    """For lines too bare for the other kinds."""
    match term:
        case Op("eq" | "le" | "lt", (left, right)) if right.sort in NUMBERS:
            yield term.rebuild(left, right - 1)
        case Op("ge" | "gt", (left, right)):
            yield term.rebuild(left, right + 1)
    if term.sort is Sort.TRUTH:
        yield ~term


KINDS = {"off by one": off_by_one, "sign": wrong_sign, "dropped factor": dropped_factor, "wrong side": wrong_side}


def mutants(claim, kind):
    """Each claim that one change of this kind makes: outermost first, and the right side before the left.

    Changes inside a series come last, since they often leave one that nothing can sum.
    """
    seen = set()
    for into_series in (False, True):
        for formula in _changed(claim.formula, KINDS[kind], into_series):
            if formula not in seen:
                seen.add(formula)
                yield Claim(formula, claim.given)


def _changed(term, change, into_series):
    yield from change(term)
    if isinstance(term, Binder) and has_infinite_part(term.domain) and not into_series:
        return
    parts = term.parts[: len(term.definition.explicit)] if isinstance(term, Call) else term.parts
    has_fixed_domain = isinstance(term, Binder) and term.kind in ("tuple", "independent", "limit")
    for place in reversed(range(has_fixed_domain, len(parts))):
        for part in _changed(parts[place], change, into_series):
            yield term.rebuild(*term.parts[:place], part, *term.parts[place + 1 :])


def is_proved(step):
    try:
        return prove_step(step).establishes(step.claim)
    except Refused:
        return False


def restated(step, claim):
    """The step with another claim, and all the help that the real one has."""
    other = copy.copy(step)
    other.claim, other.chain = claim, step.chain if claim.sides else None
    return other
