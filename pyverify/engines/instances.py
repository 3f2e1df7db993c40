"""The hunt for a claim about any function, by sample functions that meet its hypotheses.

No point can settle a hypothesis about infinitely many values. So the hunt is given its first few cases, and at a point
that it finds, the kernel must prove the whole of it. Without that proof, the point counts for nothing.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice

from pyverify.engines.outcomes import failed
from pyverify.errors import InputError
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Evidence, Status, Witness
from pyverify.language import And, Range
from pyverify.language.claims import Claim
from pyverify.language.recurrences import opened
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import Binder, Number, Op, Term, Variable, oo
from pyverify.points.compare import Point, has_infinite_part, is_admissible, is_met
from pyverify.points.fillings import filled, fillings, own_examples, with_functions
from pyverify.points.samples import samples
from pyverify.points.suspects import Suspects
from pyverify.points.witnesses import point_of
from pyverify.search.scope import attempt
from pyverify.search.scripts import prove_claim

ENGINE = "hunt"
FIRST_CASES = 4  # of a hypothesis about a range with no end
SOME_NUMBERS = (Number(-2), Number(Fraction(1, 2)), Number(3))  # for one about any other infinite set
MOST_POINTS = 2  # for each sample, at which the kernel is asked for the hypotheses

_PLAIN = ("range", "interval", "infinity", "minus_infinity", "add", "sub", "mul", "neg")


def by_instances(claim: Claim, hunt: Callable[..., Evidence], *, quick: bool) -> Evidence:
    """A witness, or else whether any function meets the hypotheses. If `quick`, it stops at the first that does."""
    is_known = False
    for functions in _candidates(claim):
        with suppress(InputError, OutOfReach):
            instance = _Instance(filled(claim, functions))
            if not instance.is_plausible or (quick and not instance.has_point):
                continue
            is_first = not quick and not is_known and instance.has_point  # which alone gets a thorough hunt
            if (witness := hunt(instance.relaxed, quick=not is_first).witness) and instance.confirms(witness):
                return failed(ENGINE, with_functions(claim, functions, witness), {"points": 0})
            is_known = is_known or instance.has_point
        if is_known and quick:
            break
    summary = "no sample function fails" if is_known else "no function is known that meets the hypotheses"
    return Evidence(ENGINE, Status.UNDECIDED, summary, {"points": 0, "models": int(is_known)})


def _candidates(claim: Claim) -> Iterator[Mapping[Variable, Term]]:
    with suppress(InputError):  # a hypothesis may be of a kind that no sample fits
        yield from own_examples(claim)
        yield from samples(claim)
    yield from fillings(claim)


class _Instance:
    """A claim without function variables. `relaxed` has only the first cases of each hypothesis in `owed`."""

    def __init__(self, claim: Claim) -> None:
        self.owed = [each for each in claim.given if _first_cases(each) is not each or _fixes_a_limit(each)]
        cut = [_first_cases(each) for each in claim.given if not _fixes_a_limit(each)]
        self.relaxed = Claim(claim.formula, tuple(cut))

    @cached_property
    def is_plausible(self) -> bool:
        """What has no variable is settled before any point is sought."""
        closed = [each for each in self.owed if not each.free]
        return all(is_met(each, {}) for each in self.relaxed.given if not each.free) and all(map(_is_proved, closed))

    @cached_property
    def has_point(self) -> bool:
        points = islice(Suspects(self.relaxed, quick=True).typical(), MOST_POINTS)
        return any(is_admissible(self.relaxed, point) and self.meets(point) for point in points)

    def confirms(self, witness: Witness) -> bool:
        is_rational = all(isinstance(value, Fraction | tuple) for value in witness.point.values())
        return not self.owed or (is_rational and self.meets(point_of(self.relaxed, witness)))

    def meets(self, point: Point) -> bool:
        values = {variable: Number(value) for variable, value in point.items() if not isinstance(value, tuple)}
        conditions = [substitute(each, values) for each in self.owed]
        return all(not each.free and _is_proved(each) for each in conditions)


@lru_cache(maxsize=1 << 8)
def _is_proved(condition: Term) -> bool:
    binders, body = opened(condition)
    names = {binder.variable.name for binder in binders}
    is_simple = len(names) == len(binders) and all(_has_plain_ends(binder.domain) for binder in binders)
    claim = Claim(body, tuple(each.variable.in_(each.domain) for each in binders)) if is_simple else Claim(condition)
    return (theorem := attempt(prove_claim, claim)) is not None and theorem.establishes(claim)


def _has_plain_ends(domain: Term) -> bool:
    """Such a domain has a value, so that to be true of its members is all that a `ForAll` asks."""
    return all(not isinstance(part, Op) or part.name in _PLAIN for part in domain.walk()) and not domain.height


def _fixes_a_limit(condition: Term) -> bool:
    """An equation for a series or an integral, which enclosures cannot confirm."""
    return isinstance(condition, Op) and condition.name == "eq" and has_infinite_part(condition)


def _first_cases(condition: Term) -> Term:
    match condition:
        case Binder("forall", variable, Op("range", (low, high)), body):
            domain = condition.domain
            if oo is high or -oo is low:
                start = Number(-1) if low is -oo and high is oo else high - FIRST_CASES + 1 if low is -oo else low
                domain = Range(start, start + FIRST_CASES - 1)
            return Binder("forall", variable, domain, _first_cases(body))
        case Binder("forall", _, Op("interval") as domain, _):
            cases = [(x.in_(domain), _first_cases(body_at(condition, x))) for x in SOME_NUMBERS]
            return And(*(~inside | holds for inside, holds in cases))
        case Op("and", parts):
            return condition.rebuild(*map(_first_cases, parts))
    return condition
