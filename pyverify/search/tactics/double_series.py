"""Turn round a series whose terms are sums up to its index, as a Cauchy product's are, by Fubini's theorem."""

from pyverify.kernel import axioms, equality, logic, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.terms import ONE, ZERO, Binder, Lambda, Number, Term
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import unchecked
from pyverify.search.forms import factors, fraction, linear_form
from pyverify.search.rewriting import as_binder, binders, chain, last, left_has_value
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm, shape


def by_columns(series: Binder, scope: Scope) -> Theorem | None:
    if [shape(atom) for atom in binders(series.body)] != ["finite sum"]:
        return None
    (k, body, inner), (low, _) = scope.enter(series), sums.ends(series, series=True)
    weights, rest = linear_form(body, [row := binders(body)[0]])
    if rest is not ZERO or sums.ends(row) != (low, k):
        return None
    j, entry, inside = inner.enter(row)
    term = weights[row] * entry
    above, below = factors(term)
    sizes = {factor: _size(factor, inside) for factor in (*above, *below)}
    bound = fraction(map(sizes.__getitem__, above), map(sizes.__getitem__, below))
    rule = unchecked(axioms.fubini_triangle, {"f": Lambda((k, j), term), "g": Lambda((k, j), bound), "low": low})
    columns = closed_form(last(rule), scope)
    bounds = closed_form(as_binder(rule.given[-1].parts[0]), scope)
    linear = inner.check(sums.linear("sum", j, row.domain, [(weights[row], entry)]))
    rows = equality.under(series, k, chain(inner.algebra(body, sides(linear)[1]), symmetric(linear)))
    signs = [inside.prove(part >= 0 if part is size else Eq(abs(part), size)) for part, size in sizes.items()]
    each = inner.check(logic.generalise(inside.using(*signs).decide(abs(term) <= bound), j, row.domain))
    values = (left_has_value(value) for value in (columns, bounds))
    known = scope.using(*values, scope.check(logic.generalise(each, k, series.domain)))
    return chain(rows, known.check(rule), columns)


def _size(factor: Term, scope: Scope) -> Term:
    """The absolute value of a factor, taken inside a power. Any other factor is expected to be positive."""
    if head(factor) != "pow" or scope.holds(factor.parts[0] >= 0):
        return factor
    base, exponent = factor.parts
    return ONE if base is Number(-1) else abs(base) ** exponent


TAKES = [ClosedForm(by_columns, of=("series",))]
