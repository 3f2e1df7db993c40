"""In a series, write the first columns of Stirling's triangle of the first kind in factorials, by induction."""

from pyverify.kernel import logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, factorial, harmonic, integers, stirling1
from pyverify.language.terms import Call, Number, Term
from pyverify.search.rewriting import in_parts, outermost
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rewrite
from pyverify.search.unfolding import afresh

(n,) = integers("n")
_COLUMNS: dict[Term, Term] = {Number(1): factorial(n - 1), Number(2): factorial(n - 1) * harmonic(n - 1)}


def in_factorials(series: Term, scope: Scope) -> Theorem | None:
    return in_parts(series, scope, outermost(lambda term, inner: attempt(_column, term, inner)))


def _column(term: Term, scope: Scope) -> Theorem | None:
    match term:
        case Call(named, (row, column)) if named is stirling1 and row.free and column in _COLUMNS:
            general = afresh([n >= 1], scope).prove(Eq(stirling1(n, column), _COLUMNS[column]))
            return scope.check(logic.instantiate(general, {n: row}))
    return None


TAKES = [Rewrite(in_factorials, of=("series",))]
