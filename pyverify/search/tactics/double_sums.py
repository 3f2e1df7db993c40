"""Turn round a double sum over a triangle, so that the other sum is done first.

The inner range is padded with zeros to a rectangle, where the kernel exchanges the sums, and is then cut back. The
result has a closed form inside, or is compared term by term with a single sum.
"""

from functools import partial

from pyverify.kernel import equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import If, Max, Min, Range
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ZERO, Binder, Term
from pyverify.search.cases import need, with_cases
from pyverify.search.data import has_data
from pyverify.search.forms import linear_form
from pyverify.search.joining import in_each, joined, moved
from pyverify.search.ranges import is_finite_identity, offset
from pyverify.search.rewriting import after, anew, binders, chain, last
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation


def by_exchange(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = [atom for atom in binders(left, right) if atom.kind == "sum"]
    double = next((atom for atom in atoms if len(binders(atom.body)) == 1), None)
    if double is None or not (is_finite_identity(left, right, scope) or has_data(double)):
        return None

    def exchanged(case: Scope) -> Theorem:
        turned = _turned(double, case)
        if (key := ("exchanged", double, case.known)) in case.search.memory:
            raise Refused("this would turn it back")
        case.search.memory[key] = case.search.memory["exchanged", last(turned), case.known] = None
        others = [atom for atom in atoms if atom is not double]
        found = attempt(after, turned, left, right, case) or first_found(
            attempt(joined, left, right, {double: turned, other: moved(other, by, case)}, case)
            for other in (others if len(others) == 1 else ())
            for by in {offset(sums.ends(last(turned))[1], sums.ends(other)[1], case) or 0, 0}
        )
        if not found:
            raise Refused("exchanging the sums does not help")
        return found

    return with_cases(exchanged, partial(anew, left, right), scope)


def _turned(outer: Binder, scope: Scope) -> Theorem:
    (k, body, within), (first, final) = scope.enter(outer), sums.ends(outer)
    (inner,) = binders(body)
    weights, rest = linear_form(body, [inner])
    if rest is not ZERO or inner.kind != "sum" or (weight := weights.get(inner)) is None:
        raise Refused("not a double sum")
    j, ends = within.fresh(inner.variable, outer, k), sums.ends(inner)
    match [offset(substitute(end, {k: k + 1}), end, scope) for end in ends]:
        case [0, 1 | -1 as slope]:
            side = 1
        case [1 | -1 as slope, 0]:
            side = 0
        case _:
            raise Refused("not a triangle")
    need(first <= final, scope)
    edge, is_later = ends[side], (slope > 0) == bool(side)  # whether a later k has more terms
    widest = scope.tidy(substitute(edge, {k: final if is_later else first}))
    box = Range(ends[0], widest) if side else Range(widest, ends[1])
    term = If(j <= edge if side else j >= edge, weight * body_at(inner, j), 0)

    linear = within.check(sums.linear("sum", j, inner.domain, [(weight, body_at(inner, j))]))
    padded = _unpadded(Binder("sum", j, box, term), *ends, within)
    filled = chain(within.algebra(body, sides(linear)[1]), symmetric(linear), symmetric(padded))
    swapped = chain(whole := equality.under(outer, k, filled), scope.check(sums.swap(last(whole))))

    index, across, beside = scope.enter(last(swapped))
    assert isinstance(across, Binder)
    turn = scope.tidy(slope * (index - edge) + k)  # where the edge meets this index
    if is_later:
        kept = turn if beside.holds(turn >= first) else Max(turn, first), final
    else:
        kept = first, turn if beside.holds(turn <= final) else Min(turn, final)
    return chain(swapped, equality.under(last(swapped), index, _unpadded(across, *kept, beside)))


def _unpadded(binder: Binder, low: Term, high: Term, scope: Scope) -> Theorem:
    """A sum of `If(condition, term, 0)` as the sum of the terms from low to high, where the condition is true."""
    start, end = sums.ends(binder)
    if start is low and end is high:
        return _branch(binder, scope, taken=True)
    split = scope.check(sums.split(binder, high if start is low else low - 1))
    kept, zeros = binders(sides(split)[1])[:: 1 if start is low else -1]
    emptied = _branch(zeros, scope, taken=False)
    rewrites = {
        kept: _branch(kept, scope, taken=True),
        zeros: chain(emptied, scope.check(sums.zero(last(emptied).variable, zeros.domain))),
    }
    found = chain(split, in_each(sides(split)[1], rewrites, scope))
    return chain(
        found, scope.algebra(sides(found)[1], last(rewrites[kept]).rebuild(Range(low, high), last(rewrites[kept]).body))
    )


def _branch(binder: Binder, scope: Scope, *, taken: bool) -> Theorem:
    index, body, inner = scope.enter(binder)
    return equality.under(binder, index, inner.check(equality.branch(body, taken=taken)))


TAKES = [Equation(by_exchange)]
