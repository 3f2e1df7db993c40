"""Inside another sum, write Σ (−1)ʲ binomial(k, j) (r − js)ₙ as a triangle of numbers, which has a recursion."""

from pyverify.kernel.theorem import Theorem
from pyverify.language import binomial
from pyverify.language.matching import head
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, ZERO, Binder, Term
from pyverify.lemmas.triangles import factorial_differences, triangle_ends
from pyverify.search.facts import as_lemma, theorem_of
from pyverify.search.families import cite
from pyverify.search.forms import factors
from pyverify.search.rewriting import anew, binders, on_both, outermost, via
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation, shape


def by_triangle(left: Term, right: Term, scope: Scope) -> Theorem | None:
    inner = (atom for outer in binders(left, right) if outer.kind == "sum" for atom in binders(outer.body))
    if not any(map(_rising_factor, inner)):
        return None
    known = scope.using(as_lemma(theorem_of(triangle_ends)))
    rewrites = on_both(left, right, known, outermost(lambda term, there: attempt(_as_triangle, term, there)))
    return via(left, right, known, rewrites, anew) if any(rewrites) else None


def _rising_factor(term: Term) -> Term | None:
    if not isinstance(term, Binder) or shape(term) != "finite sum" or term.domain.parts[0] is not ZERO:
        return None
    above, j = factors(term.body)[0], term.variable
    rising = [part for part in above if head(part) == "rf" and j in part.parts[0].free - part.parts[1].free]
    return rising[0] if len(rising) == 1 and binomial(term.domain.parts[1], j) in above else None


def _as_triangle(term: Term, scope: Scope) -> Theorem | None:
    if not isinstance(term, Binder) or (rising := _rising_factor(term)) is None:
        return None
    (base, n), k = rising.parts, term.domain.parts[1]
    r, following = (substitute(base, {term.variable: j}) for j in (ZERO, ONE))
    return cite(factorial_differences, term, scope, r=scope.tidy(r), s=scope.tidy(r - following), n=n, k=k)


TAKES = [Equation(by_triangle)]
