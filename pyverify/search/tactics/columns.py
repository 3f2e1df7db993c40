"""In a series, write a recursion of first order in closed form. A fixed column of a triangle is one.

If T(n) = a(n) T(n − 1) + g(n), and P(n) is the product of the a, then T/P is the sum of the g/P. Induction proves it.
"""

from pyverify.kernel import logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Range, integers
from pyverify.language.substitution import replace, substitute
from pyverify.language.terms import ONE, Binder, Call, Number, Term
from pyverify.search.cases import hypotheses
from pyverify.search.closed_forms import closed_form
from pyverify.search.finite import partial_product
from pyverify.search.forms import linear_form
from pyverify.search.rewriting import in_parts, outermost, result
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rewrite
from pyverify.search.unfolding import Floors, afresh, calls_in, level, lowered

MOST_COLUMNS = 4  # each rests on the one before

_ROW, _STEP = integers("#row #step")


def in_closed_form(series: Term, scope: Scope) -> Theorem | None:
    if not calls_in(series):
        return None
    return in_parts(series, scope, outermost(lambda term, inner: attempt(_solved, term, inner)))


def _solved(call: Term, scope: Scope) -> Theorem | None:
    if not isinstance(call, Call) or not (row := level(call)) or not row.free:
        return None
    general = call.rebuild(*(_ROW if part is row else part for part in call.parts))
    if any(part.free for part in general.parts if part.sort is _ROW.sort and part is not _ROW):
        return None
    given = [each for each in hypotheses(scope) if each.free <= general.free]
    value = _value(general, afresh([*given, _ROW >= 2], scope), MOST_COLUMNS)
    found = afresh([*given, _ROW >= int(scope.holds(row >= 1))], scope).prove(Eq(general, value))
    return scope.check(logic.instantiate(found, {_ROW: row}))


def _value(call: Term, scope: Scope, columns: int) -> Term:
    """A guess at the call, from row 1 on."""
    if not columns:
        raise Refused("too many columns")
    first, earlier = (replace(call, _ROW, row) for row in (ONE, scope.tidy(_ROW - 1)))
    floors = Floors.of([earlier], scope.search.ring)
    weights, rest = linear_form(result(call, lowered(call, floors, scope)), [earlier])
    for other in calls_in(rest):
        at = level(other) or _ROW
        rest = replace(rest, other, substitute(_value(replace(other, at, _ROW), scope, columns - 1), {_ROW: at}))
    if earlier not in weights:
        return rest
    growth = partial_product(weights[earlier], _ROW, Number(2), scope)
    start = result(first, lowered(first, floors, scope))
    steps = Binder("sum", _STEP, Range(2, _ROW), substitute(rest / growth, {_ROW: _STEP}))
    return scope.normal(growth * (start + result(steps, closed_form(steps, scope))))


TAKES = [Rewrite(in_closed_form, of=("series",))]
