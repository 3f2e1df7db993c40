"""Sample functions that meet a claim's hypotheses about all their values.

No point can settle a hypothesis about infinitely many values. So the hunt is given its first few cases, and at a point
that it finds, the kernel must prove the whole of it. Without that proof, the point counts for nothing.
The sweep and the fuzzer meet too many points for that, so for them the kernel proves it for all parameters at once.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice

from pyverify.errors import InputError
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Witness
from pyverify.language import And, Range
from pyverify.language.claims import Claim
from pyverify.language.recurrences import opened
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import Binder, Number, Op, Term, Variable, oo
from pyverify.points.compare import Point, has_infinite_part, is_admissible, is_met
from pyverify.points.fillings import examples_for, filled, fillings, own_examples
from pyverify.points.samples import samples
from pyverify.points.suspects import Suspects
from pyverify.points.witnesses import point_of
from pyverify.search.scope import attempt
from pyverify.search.scripts import prove_claim

FIRST_CASES = 4  # of a hypothesis about a range with no end
SOME_NUMBERS = (Number(-2), Number(Fraction(1, 2)), Number(3))  # for one about any other infinite set
MOST_POINTS = 2  # for each sample, at which the kernel is asked for the hypotheses
MOST_INSTANCES = 1  # for the sweep and the fuzzer; the hunt tries them all

_PLAIN = ("range", "interval", "infinity", "minus_infinity", "add", "sub", "mul", "neg")


def instances(claim: Claim) -> Iterator[tuple[Mapping[Variable, Term], Claim]]:
    """Functions for the sweep and the fuzzer, each with the claim about it. None has a hypothesis left to prove."""
    if examples_for(claim) or not any(_is_owed(each) for each in claim.given if Claim(each).has_functions):
        yield from ((functions, filled(claim, functions)) for functions in fillings(claim))
    else:
        found = ((each.functions, each.whole) for each in candidates(claim) if each.has_point and each.is_general)
        yield from islice(found, MOST_INSTANCES)


def candidates(claim: Claim) -> Iterator["Instance"]:
    for functions in _proposals(claim):
        with suppress(InputError, OutOfReach):
            if (instance := Instance(claim, functions)).is_plausible:
                yield instance


def _proposals(claim: Claim) -> Iterator[Mapping[Variable, Term]]:
    with suppress(InputError):  # a hypothesis may be of a kind that no sample fits
        yield from own_examples(claim)
        yield from samples(claim)
    yield from fillings(claim)


class Instance:
    """A claim about sample functions. `relaxed` has the first cases of each hypothesis in `owed`, and `whole` none."""

    def __init__(self, claim: Claim, functions: Mapping[Variable, Term]) -> None:
        self.functions, claim = functions, filled(claim, functions)
        self.owed = [*filter(_is_owed, claim.given)]
        self.whole = Claim(claim.formula, tuple(each for each in claim.given if each not in self.owed))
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
        with suppress(InputError, OutOfReach):
            return any(is_admissible(self.relaxed, point) and self.meets(point) for point in points)
        return False

    @cached_property
    def is_general(self) -> bool:
        """Whether what is owed follows from the other hypotheses."""
        return all(_is_proved(each, _bearing_on(each, self.whole.given)) for each in self.owed)

    def confirms(self, witness: Witness) -> bool:
        is_rational = all(isinstance(value, Fraction | tuple) for value in witness.point.values())
        return not self.owed or (is_rational and self.meets(point_of(self.relaxed, witness)))

    def meets(self, point: Point) -> bool:
        values = {variable: Number(value) for variable, value in point.items() if not isinstance(value, tuple)}
        conditions = [substitute(each, values) for each in self.owed]
        return all(not each.free and _is_proved(each) for each in conditions)


def _is_owed(condition: Term) -> bool:
    return _first_cases(condition) is not condition or _fixes_a_limit(condition)


def _bearing_on(condition: Term, given: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(each for each in given if each.free and each.free <= condition.free)


@lru_cache(maxsize=1 << 8)
def _is_proved(condition: Term, given: tuple[Term, ...] = ()) -> bool:
    binders, body = opened(condition)
    names = {binder.variable.name for binder in binders}
    is_simple = len(names) == len(binders) and all(_has_plain_ends(binder.domain) for binder in binders)
    is_simple = is_simple and names.isdisjoint(variable.name for variable in condition.free)
    ranges = (each.variable.in_(each.domain) for each in binders)
    claim = Claim(body, (*given, *ranges)) if is_simple else Claim(condition, given)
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
