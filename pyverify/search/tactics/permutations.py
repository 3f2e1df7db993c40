"""Sums and products in which the order of a permutation does not matter."""

from pyverify.kernel import equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Range
from pyverify.language.substitution import alike
from pyverify.language.terms import ONE, Binder, Lambda, Op, Term
from pyverify.lemmas.orders import all_orders, reorder_product, reorder_sum
from pyverify.search.facts import instance
from pyverify.search.families import SIZE, in_size, summing
from pyverify.search.rewriting import chain, outermost, putting, result
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rewrite
from pyverify.theories.families import empty_permutation


def in_any_order(binder: Term, scope: Scope) -> Theorem | None:
    """A sum or product whose index only picks an entry of a permutation."""
    if not isinstance(binder, Binder) or binder.kind not in ("sum", "product"):
        return None
    for hypothesis in scope.given:
        match hypothesis:
            case Op("in", (order, Op("permutations", (k,)))) if alike(binder.domain, Range(1, k)):
                index, body, inner = scope.enter(binder)
                if SIZE in (term := in_size(body, order[index], inner)).free and index not in term.free:
                    lemma = reorder_sum if binder.kind == "sum" else reorder_product
                    return symmetric(instance(lemma, scope, f=Lambda(SIZE, term), sigma=order, k=k))
    return None


def over_permutations(binder: Binder, k: Term, scope: Scope) -> Theorem:
    order, body, inner = scope.enter(binder)
    reordered = outermost(lambda part, at: attempt(in_any_order, part, at))(body, inner) or equality.reflexive(body)
    if order in (constant := result(body, reordered)).free:
        raise Refused("the terms depend on the order")
    alike_terms = equality.under(binder, order, chain(reordered, inner.algebra(constant, constant * ONE)))
    outside = scope.check(sums.linear("sum", order, binder.domain, [(constant, ONE)]))
    return chain(alike_terms, outside, putting(instance(all_orders, scope, k=k))(sides(outside)[1], scope))


TAKES = [summing(empty_permutation, over_permutations), Rewrite(in_any_order, of=("finite sum", "finite product"))]
