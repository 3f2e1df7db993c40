"""Sums over partitions of a product of block weights, and sums over the blocks of one partition."""

from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import count, largest
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, ZERO, Binder, Lambda, Op, Term, Variable
from pyverify.lemmas.partitions import all_blocks, no_items
from pyverify.search.facts import instance
from pyverify.search.families import NUMBER, SIZE, cite, in_size, summing, weights
from pyverify.search.forms import linear_form
from pyverify.search.rewriting import chain, last, outermost, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import length_of
from pyverify.search.tactic import Rewrite
from pyverify.theories.families import one_item

ITEMS = Variable("#items", Sort.INTEGER)


def over_partitions(binder: Binder, n: Term, scope: Scope) -> Theorem:
    from pyverify.lemmas.gibbs import by_block_count, gibbs_total

    if scope.holds(n <= 1):
        return cite(one_item, binder, scope, f=Lambda(binder.variable, binder.body), n=n)
    outer, weight = weights(binder, largest, count, scope)
    p, q = _growth(weight, scope)
    values = {"f": Lambda(SIZE, weight), "p": p, "q": q, "n": n}
    level = _at_any_size(outer, n, scope)
    factor = attempt(_factor, level, p * ITEMS + q * NUMBER, substitute(weight, {SIZE: ONE}), n, scope)
    if factor is not None:
        recursion = {"V": Lambda((ITEMS, NUMBER), level), "r": Lambda(ITEMS, factor)}
        if total := attempt(cite, gibbs_total, binder, scope, **recursion, **values):
            return total
    grouped = cite(by_block_count, binder, scope, g=Lambda(NUMBER, outer), **values)
    return chain(grouped, outermost(_by_usual_name)(last(grouped), scope))


def _growth(weight: Term, scope: Scope) -> tuple[Term, Term]:
    """The p and q such that one more item multiplies the weight of a block of t by pt + q."""
    ratio = scope.assuming(SIZE >= 1).normal(substitute(weight, {SIZE: SIZE + 1}) / weight)
    q = scope.tidy(substitute(ratio, {SIZE: ZERO}))
    if SIZE in (p := scope.tidy((ratio - q) / SIZE)).free:
        raise Refused("the weights do not grow by a linear factor")
    return p, q


def _at_any_size(term: Term, n: Term, scope: Scope) -> Term:
    """A guess at what the term is for `ITEMS` items, and not n."""
    return substitute(term, {variable: scope.tidy(ITEMS + variable - n) for variable in sorted(n.free, key=str)[:1]})


def _factor(level: Term, joining: Term, starting: Term, n: Term, scope: Scope) -> Term:
    """What one more item multiplies the total by, which must be the same for any number of blocks."""
    same, more = (substitute(level, {ITEMS: ITEMS + 1, NUMBER: blocks}) for blocks in (NUMBER, NUMBER + 1))
    factor = scope.assuming(NUMBER >= 1, NUMBER <= ITEMS, n > ITEMS).normal((joining * same + starting * more) / level)
    if NUMBER not in factor.free:
        return factor
    if any(isinstance(part, Binder) or part.sort is Sort.FUNCTION for part in level.walk()):
        return ONE  # algebra cannot tell, so try the factor that a law has
    raise Refused("the factor depends on the number of blocks")


def _by_usual_name(term: Term, scope: Scope) -> Theorem | None:
    from pyverify.lemmas.triangles import first_kind, lah_numbers, second_kind

    if head(term) == "pow" and not term.parts[0].free:  # the weight of a block of one, which is most often 1
        return attempt(scope.algebra, term, ONE)
    for lemma in (first_kind, second_kind, lah_numbers):
        general = lemma.claim.sides[0]
        if head(term) is head(general) and term.parts[:2] == general.parts[:2]:
            return instance(lemma, scope, n=term.parts[2], k=term.parts[3])
    return None


def over_blocks(binder: Term, scope: Scope) -> Theorem | None:
    """A sum over the blocks of a partition, of a term that is linear in their sizes."""
    match binder:
        case Binder("sum", _, Op("range", (_, Op("largest", (C,))))) if (n := length_of(C, scope)) is not None:
            index, body, inner = scope.enter(binder)
            slope, rest = linear_form(in_size(body, count(C, index), inner), [SIZE])
            if slope and all(term.free.isdisjoint({index, SIZE}) for term in (slope[SIZE], rest)):
                items = instance(all_blocks, scope, C=C, n=n)
                apart = scope.light.same(binder, slope[SIZE] * sides(items)[0] + rest * largest(C))
                return chain(apart, putting(items)(sides(apart)[1], scope))
    return None


TAKES = [summing(no_items, over_partitions), Rewrite(over_blocks, of=("finite sum",))]
