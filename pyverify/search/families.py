"""What the tactics for sums over partitions, compositions and permutations share."""

from collections.abc import Callable

from pyverify.kernel import equality
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.claims import Axiom
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, by_name, replace, substitute
from pyverify.language.terms import ONE, Binder, Lambda, Term, Variable
from pyverify.lemmas.lemma import Lemma
from pyverify.search.facts import unchecked
from pyverify.search.forms import factors, times
from pyverify.search.rewriting import as_binder, binders, chain, last, result
from pyverify.search.scope import Scope
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Rewrite

# The number of blocks or parts, and the size of one. No claim can have these names.
NUMBER, SIZE = Variable("#number", Sort.INTEGER), Variable("#size", Sort.INTEGER)


def summing(if_empty: Axiom | Lemma, otherwise: Callable[[Binder, Term, Scope], Theorem]) -> Rewrite:
    """The tactic for one family, from the fact about its size 0 and a method that is given any larger size."""
    (family,) = (part.domain for part in binders(if_empty.claim.formula))

    def run(binder: Term, scope: Scope) -> Theorem | None:
        assert isinstance(binder, Binder)
        if isinstance(binder.domain, Binder) and head(binder.domain.domain) == head(family):
            whole = scope.check(equality.unfold(binder))  # a `Where`
            return chain(whole, run(last(whole), scope))
        if head(binder.domain) != head(family):
            return None
        (size,) = binder.domain.parts
        values = {"f": Lambda(binder.variable, binder.body), str(family.parts[0]): size}
        if scope.holds(size >= 1):
            return otherwise(binder, size, scope)
        return scope.by_cases(
            size >= 1, lambda case: otherwise(binder, size, case), lambda case: cite(if_empty, binder, case, **values)
        )

    return Rewrite(run, of=("sum over a set",))


def cite(fact: Axiom | Lemma, binder: Binder, scope: Scope, **values: Term) -> Theorem:
    """The fact at these values, as an equation for a binder whose terms equal those of its left side."""
    variable, body, inner = scope.enter(binder)
    written = as_binder(substitute(fact.claim.sides[0], by_name(fact.claim.variables, values)))
    link = equality.under(binder, variable, inner.same(body, body_at(written, variable)))
    return chain(link, scope.settle(unchecked(fact, values)))


def in_size(term: Term, size: Term, scope: Scope) -> Term:
    """A simplified term with `SIZE` in place of a size."""
    return replace(term, result(size, simplify(size, scope)), SIZE)


def weights(
    binder: Binder, number: Callable[[Term], Term], size: Callable[[Term, Term], Term], scope: Scope
) -> tuple[Term, Term]:
    """The body as a term in `NUMBER`, times the product over the blocks or parts of a weight in `SIZE`."""
    member, body, inner = scope.enter(binder)
    weight: Term = ONE
    for product in binders(body):
        index, factor, inside = inner.enter(product)
        if product.kind == "product" and SIZE in (factor := in_size(factor, size(member, index), inside)).free:
            if not factor.free.isdisjoint({member, index}):
                raise Refused("a weight depends on more than a size")
            weight = weight / factor if product in factors(body)[1] else times(weight, factor)
            body = replace(body, product, ONE)
    if member in (body := replace(body, number(member), NUMBER)).free:
        raise Refused("the terms depend on more than the sizes")
    return body, weight
