"""Reindexing a sum or a product along a bijection."""

from collections.abc import Sequence

from pyverify.conditions.domains import is_finite
from pyverify.kernel.forge import derive, require
from pyverify.kernel.theorem import Theorem
from pyverify.language import And, Defined, Eq
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import Binder, Term, Variable, member_sort

Index = tuple[Variable, Term, Term]  # a new index, its domain, and its value in terms of the old index


def reindex(old: Binder, image: Term, indices: Sequence[Index]) -> Theorem:
    """The sum or product over new `indices`, the outermost first, where the old index is their `image`.

    The first two side conditions say that each of the two maps lands in the other's domain, and is undone by the
    other. So both sides have the same terms. The third gives the new side a value. Its outer domains are finite, and
    a sum over sequences has a value only if it converges absolutely, so the order of the terms does not matter.
    A series is refused, since its value may depend on their order.
    """
    indices, x = tuple(indices), old.variable
    back = {variable: value for variable, _, value in indices}
    domains = [domain for _, domain, _ in indices]
    require(old.kind in ("sum", "product") and indices, "not a sum or product")
    require(all(map(is_finite, domains[:-1])), "only the innermost domain may be infinite")
    for domain in (old.domain, domains[-1]):
        is_absolute = old.kind == "sum" and member_sort(domain) is Sort.INTEGER_TUPLE
        require(is_finite(domain) or is_absolute, "the order of the terms may matter")
    require(len({x, *back}) > len(indices) and old.free.isdisjoint({x, *back}), "an index would be captured")
    require(all(x not in term.free for term in (image, *domains)), "the new indices depend on the old one")
    require(all(value.free.isdisjoint(back) for value in back.values()), "the way back depends on the new indices")
    for place, domain in enumerate(domains):
        require(domain.free.isdisjoint(list(back)[place:]), "a domain depends on its own index or a later one")

    new = body_at(old, image)
    there = And(image.in_(old.domain), *(Eq(substitute(value, {x: image}), y) for y, value in back.items()))
    for variable, domain, _ in reversed(indices):
        new, there = Binder(old.kind, variable, domain, new), Binder("forall", variable, domain, there)
    lands = (value.in_(substitute(domain, back)) for _, domain, value in indices)
    again = Binder("forall", x, old.domain, And(*lands, Eq(substitute(image, back), x)))
    return derive(Eq(old, new), [there, again, Defined(new)])
