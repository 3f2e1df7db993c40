"""The closed form of a finite sum or product, proved by the kernel's rule for telescoping.

Gosper's algorithm suggests the partial sums, and a product of linear factors is read as rising factorials. First the
range is cut at kinks and inner sums are done. A fixed range is written out if it is short, or if all else fails.
"""

from functools import partial

from pyverify.algebra.normal_form import branches
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.terms import Binder, Op
from pyverify.search.cases import need
from pyverify.search.closed_forms import closed_form, first_of, inside_first
from pyverify.search.finite import MOST_TERMS, interior, is_short, partial_product, stepwise, telescoped, written_out
from pyverify.search.kinks import cutoffs, kinks, last_points_before
from pyverify.search.ranges import cut_condition, from_one, zero_sum
from pyverify.search.rewriting import binders, chain, exposed, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import constant_size
from pyverify.search.summands import Summand
from pyverify.search.tactic import ClosedForm


def telescoping(binder: Binder, scope: Scope) -> Theorem:
    if is_short(binder, scope):
        return written_out(binder, scope)
    if not scope.is_defined(binder):
        raise Refused("a term may have no value")
    is_listable = (size := constant_size(binder, scope)) is not None and size <= MOST_TERMS
    if found := _simpler_body(binder, scope) or (
        attempt(_split_at_turn, binder, scope) if is_listable else _split_at_turn(binder, scope)
    ):
        for piece in binders(sides(found)[1]):
            if closed := attempt(closed_form, piece, scope):
                found = chain(found, putting(closed)(sides(found)[1], scope))
        return found
    evaluate = partial(first_of, [_sum, zero_sum] if binder.kind == "sum" else [_product])
    if is_listable:
        return attempt(evaluate, binder, scope) or written_out(binder, scope)
    return evaluate(binder, scope)


def _sum(binder: Binder, scope: Scope) -> Theorem:
    index, body, _ = scope.enter(binder)
    summand = Summand(body, index, interior(index, *sums.ends(binder), scope))
    solution = summand.solve([body])
    if solution is None or not solution.leftover.is_zero:
        raise Refused("the sum does not telescope")
    return telescoped(binder, index, summand.partials(solution.partial, [summand.core]), "Gosper's partial sum", scope)


def _product(binder: Binder, scope: Scope) -> Theorem:
    (index, body, inner), (low, high) = scope.enter(binder), sums.ends(binder)
    so_far = partial_product(body, index, low, inner)
    if not inner.is_defined(so_far):
        raise Refused("the closed form may have no value")
    need(low - 1 <= high, scope)
    product = logic.noting(stepwise(binder, index, so_far, scope), "partial product", so_far)
    return from_one(binder, product, scope)


def _simpler_body(binder: Binder, scope: Scope) -> Theorem | None:
    """Put in a branch that is taken on the whole range, or the closed form of an inner sum or product."""
    index, body, inner = scope.enter(binder)
    for part in exposed(body):
        for condition, value in branches(part) if isinstance(part, Op) else ():
            if inner.holds(condition) and (found := attempt(inner.algebra, part, value)):
                return equality.under(binder, index, putting(found)(body, inner))
    return inside_first(binder, scope)


def _split_at_turn(binder: Binder, scope: Scope) -> Theorem | None:
    """Split the range where the body changes from one formula to another."""
    index, body, inner = scope.enter(binder)
    # A cutoff that moves with a parameter is left to the recurrences, which need no split there.
    fixed = (cutoff for cutoff in cutoffs(exposed(body), scope) if not cutoff.parts[1].free)
    for condition in (*kinks(exposed(body)), *fixed):
        if index in condition.free and inner.is_open(condition):
            for point in last_points_before(condition, index, scope):
                if inner.is_open(index <= point) and (inside := cut_condition(binder, point, scope)) is not None:
                    need(inside, scope)
                    return scope.check(sums.split(binder, point))
    return None


TAKES = [ClosedForm(telescoping, of=("finite sum", "finite product"))]
