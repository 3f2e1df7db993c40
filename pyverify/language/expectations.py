"""What an expectation means: an integral against the density of its law."""

from functools import lru_cache

from pyverify.language.records import law_of
from pyverify.language.substitution import body_at, fresh
from pyverify.language.terms import Binder, Op, Term
from pyverify.language.vocabulary import Tuples


def support(domain: Term) -> Term:
    """The values that a law can take; or a domain itself."""
    match domain:
        case Op(_, parameters) if law := law_of(domain):
            return law.support(*parameters)
        case Binder("independent", _, Op("range", (_, size)), law):
            return Tuples(size, support(law))
    return domain


def density(law: Term, point: Term) -> Term:
    if record := law_of(law):
        return record.density(*law.parts, point)
    assert isinstance(law, Binder)
    index = fresh(law.variable, law.free | point.free)
    return Binder("product", index, law.domain, density(body_at(law, index), point[index]))


@lru_cache(maxsize=1 << 10)
def as_integral(expectation: Binder) -> Binder:
    """The expectation's value, wherever its law exists."""
    law, point = expectation.domain, fresh(expectation.variable, expectation.free)
    return Binder("integral", point, support(law), body_at(expectation, point) * density(law, point))
