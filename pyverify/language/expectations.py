"""What a law, its density and an expectation mean. The kernel trusts this file.

A law is a record at some parameters, `Independent` draws, or a density that is written out by `Distribution`.
"""

from functools import lru_cache

from pyverify.language.records import law_of
from pyverify.language.sorts import DISCRETE, NUMBERS, Sort
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable, member_sort, oo
from pyverify.language.vocabulary import (
    And,
    Eq,
    If,
    Interval,
    Range,
    Reals,
    Sum,
    Tuple,
    Tuples,
    floor,
    index_for,
    is_whole,
    length,
)

NO_VALUE = ONE / ZERO


def is_discrete(law: Term) -> bool:
    return member_sort(law) in DISCRETE


def conditions(law: Term) -> list[Term]:
    """There is such a law exactly where these hold."""
    match law:
        case Op(_, parameters) if record := law_of(law):
            return list(record.given(*parameters))
        case Binder("independent", index, Op(_, (_, size)) as indices, each):
            return [size >= 0, *(Binder("forall", index, indices, condition) for condition in conditions(each))]
    assert isinstance(law, Binder)
    return [
        Binder("forall", law.variable, law.domain, law.body >= 0),
        Eq(_total(law.variable, law.domain, law.body), 1),
    ]


def support(domain: Term) -> Term:
    """The values that a law can take; or a domain itself."""
    match domain:
        case Op(_, parameters) if law := law_of(domain):
            return law.support(*parameters)
        case Binder("distribution", _, values):
            return values
        case Binder("independent", index, Op(_, (_, size)) as indices, law):
            if index not in support(law).free:
                return Tuples(size, support(law))
            point = fresh(Variable("v", member_sort(domain) or Sort.REAL), domain.free | {index})
            box = Tuples(size, Range(-oo, oo) if is_discrete(law) else Reals)
            return Binder("where", point, box, Binder("forall", index, indices, point[index].in_(support(law))))
    return domain


def formula(law: Term, point: Term) -> Term:
    """The density at a point of the support."""
    if record := law_of(law):
        return record.density(*law.parts, point)
    assert isinstance(law, Binder)
    if law.kind == "distribution":
        return body_at(law, point)
    index = fresh(law.variable, law.free | point.free)
    return Binder("product", index, law.domain, formula(body_at(law, index), point[index]))


def density_meaning(law: Term, point: Term) -> Term:
    """What `density(law, point)` abbreviates. A discrete law has no mass between the whole numbers."""
    if point.sort.fits(member_sort(law) or Sort.REAL):
        inside, record = _within(point, support(law)), law_of(law)
        if record and record.at_end:
            inside |= record.at_end(*law.parts, point)
        value = If(inside, formula(law, point), 0)
    else:
        value = If(is_whole(point) & _within(floor(point), support(law)), formula(law, floor(point)), 0)
    return If(And(*conditions(law)), value, NO_VALUE)


def _within(point: Term, values: Term) -> Term:
    """By comparisons, where those will do. The ends of a law's support are in order."""
    match values:
        case Op("range" | "interval" as name, (low, high)):
            pairs = [pair for pair in ((low, point), (point, high)) if all(each.sort in NUMBERS for each in pair)]
            return And(*(Op("le" if name == "range" else "lt", *pair) for pair in pairs))
    return point.in_(values)


@lru_cache(maxsize=1 << 10)
def written_out(expectation: Binder) -> Binder:
    """The sum or integral against the density: the expectation, if its law exists and `absolute_sum` has a value."""
    law, point = expectation.domain, fresh(expectation.variable, expectation.free)
    values, body = support(law), body_at(expectation, point) * formula(law, point)
    if (record := law_of(law)) and record.is_on_simplex:
        return over_simplex(body, point, length(law.parts[0]))
    if isinstance(values, Binder) and not is_discrete(law):
        return _total(point, values.domain, If(body_at(values, point), body, 0))
    return _total(point, values, body)


def absolute_sum(expectation: Binder) -> Binder | None:
    """What else must have a value. Only a series can converge without doing so absolutely."""
    series = written_out(expectation)
    match series:
        case Binder("sum", _, Op("range", ends), Op("mul", (value, mass))) if {end.sort for end in ends} - NUMBERS:
            return Binder("sum", series.variable, series.domain, abs(value) * mass)
    return None


def over_simplex(body: Term, point: Variable, size: Term) -> Binder:
    """Over the positive sequences that add up to 1, by all their entries but the last."""
    first = fresh(Variable("u", Sort.REAL_TUPLE), body.free | size.free)
    i = index_for(body, size)
    rest = 1 - Sum(first[i], (i, 1, size - 1))
    inside = substitute(body, {point: Tuple(If(i < size, first[i], rest), i, size)})
    return _total(first, Tuples(size - 1, Interval(0, 1)), If(rest > 0, inside, 0))


def _total(point: Variable, values: Term, body: Term) -> Binder:
    return Binder("sum" if is_discrete(values) else "integral", point, values, body)
