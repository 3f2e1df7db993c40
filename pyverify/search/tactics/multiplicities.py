"""A sum over the ways to write n as Σ j aⱼ, of weights wⱼ^aⱼ/aⱼ!, is one over the partitions of n items."""

from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Range, Sum, Tuples
from pyverify.language.matching import head
from pyverify.language.substitution import replace, substitute
from pyverify.language.terms import ONE, Binder, Lambda, Term
from pyverify.search.families import NUMBER, SIZE, cite
from pyverify.search.forms import factors, times
from pyverify.search.rewriting import binders, exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import Rewrite
from pyverify.theories.families import partitions_by_sizes, weighted_total


def over_multiplicities(binder: Term, scope: Scope) -> Theorem | None:
    assert isinstance(binder, Binder)
    if head(binder.domain) == "tuples":
        return _from_all_sequences(binder, scope)
    if head(binder.domain) != "multiplicities":
        return None
    (n,), (member, body, inner) = binder.domain.parts, scope.enter(binder)
    weight: Term = ONE
    for product in (atom for atom in binders(body) if atom.kind == "product" and member in atom.free):
        index, factor, _ = inner.enter(product)
        single = substitute(replace(factor, member[index], ONE), {index: SIZE})
        weight = weight / single if product in factors(body)[1] else times(weight, single)
        body = replace(body, product, ONE)
    j, f = inner.fresh(SIZE), Lambda(SIZE, scope.assuming(SIZE >= 1).normal(weight))
    for entry in exposed(body):
        if (
            head(entry) == "at"
            and entry.parts[0] is member
            and member not in replace(body, entry, ONE).free | weight.free
        ):
            from pyverify.lemmas.multiplicities import marked_part

            return cite(marked_part, binder, scope, n=n, t=entry.parts[1], f=f, x=replace(body, entry, ONE))
    if member in weight.free | (body := replace(body, Sum(member[j], (j, 1, n)), NUMBER)).free:
        raise Refused("the terms are no product of weights")
    return cite(partitions_by_sizes, binder, scope, n=n, f=f, g=Lambda(NUMBER, body))


def _from_all_sequences(binder: Binder, scope: Scope) -> Theorem | None:
    """The same sum, written with an indicator."""
    n, member = binder.domain.parts[0], binder.variable
    for part in exposed(binder.body) if binder.domain is Tuples(n, Range(0, n)) else ():
        if head(part) == "indicator" and member in part.free:
            return cite(weighted_total, binder, scope, f=Lambda(member, replace(binder.body, part, ONE)), n=n)
    return None


TAKES = [Rewrite(over_multiplicities, of=("sum over a set",))]
