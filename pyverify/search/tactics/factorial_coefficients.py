"""Write a difference Σ (−1)ʲ binomial(k, j) P(r − js) as a triangle of numbers, which has a recursion.

P is a power, a rising or falling factorial, or a binomial coefficient.
"""

from collections.abc import Iterator

from pyverify.kernel import sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language import binomial, factorial
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, replace, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Term
from pyverify.lemmas.triangles import factorial_differences, power_differences, triangle_diagonal, triangle_ends
from pyverify.search.analysis.steps import put
from pyverify.search.facts import as_lemma, instance, theorem_of, unchecked
from pyverify.search.forms import factors, is_whole_number
from pyverify.search.rewriting import anew, as_binder, binders, chain, on_both, outermost, via
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation, shape
from pyverify.search.unfolding import calls_in


def by_triangle(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not any(_differenced(atom) for atom in _beyond_recurrences(left, right, scope)):
        return None
    known = scope.using(as_lemma(theorem_of(triangle_ends)))
    rewrites = on_both(left, right, known, outermost(lambda term, there: attempt(_as_triangle, term, there)))
    return via(left, right, known, rewrites, anew) if any(rewrites) else None


def _beyond_recurrences(left: Term, right: Term, scope: Scope) -> Iterator[Binder]:
    """Inner sums, and a lone sum whose terms are not hypergeometric in every variable."""
    atoms = binders(left, right)
    yield from (atom for outer in atoms if outer.kind in ("sum", "limit", "approach") for atom in binders(outer.body))
    if len(atoms) == 1 and (factor := _differenced(atoms[0])) and not calls_in(left, right):
        _, slope = _line(atoms[0], factor, scope)
        yield from atoms if head(factor) == "pow" or not is_whole_number(scope.search.ring.of(slope)) else ()


def _differenced(term: Term) -> Term | None:
    """The factor P of such a sum."""
    if not isinstance(term, Binder) or shape(term) != "finite sum" or term.domain.parts[0] not in (ZERO, ONE):
        return None
    above, j = factors(term.body)[0], term.variable
    if (row := binomial(term.domain.parts[1], j)) not in above:
        return None
    products = [part for part in above if head(part) in ("rf", "ff", "binomial", "pow") and part is not row]
    found = [part for part in products if j in part.parts[0].free - part.parts[1].free]
    return found[0] if len(found) == 1 and (size := found[0].parts[1]).sort is Sort.INTEGER and size.free else None


def _line(term: Binder, factor: Term, scope: Scope) -> tuple[Term, Term]:
    """r and s, where the base of the power or the least factor is r − js."""
    base, n = factor.parts
    least = base if head(factor) in ("rf", "pow") else base - n + 1
    r, following = (substitute(least, {term.variable: j}) for j in (ZERO, ONE))
    return scope.tidy(r), scope.tidy(r - following)


def _as_triangle(term: Term, scope: Scope) -> Theorem | None:
    if not isinstance(term, Binder) or (factor := _differenced(term)) is None:
        return None
    (r, s), lemma = _line(term, factor, scope), power_differences if head(factor) == "pow" else factorial_differences
    values = {"r": r, "s": s, "n": factor.parts[1], "k": term.domain.parts[1]}
    j, body, inner = scope.enter(term, standard := as_binder(lemma.claim.sides[0].where(**values)))
    written = substitute(factor, {term.variable: j})
    signs = (-1) ** j * binomial(values["k"], j) * (factorial(values["n"]) if head(factor) == "binomial" else 1)
    if j in (constant := inner.normal(replace(body, written, ONE) / signs)).free:
        return None
    found = scope.settle(unchecked(lemma, values))
    if values["n"] is values["k"]:
        (entry,) = calls_in(sides(found)[1])
        found = put(found, [instance(triangle_diagonal, scope, p=entry.parts[0], r=r, s=s, n=values["n"])], scope)
    if constant is not ONE:
        linear = sums.linear("sum", j, standard.domain, [(constant, body_at(standard, j))])
        found = put(scope.check(linear), [found], scope)
    return chain(scope.light.same(term, sides(found)[0]), found)


TAKES = [Equation(by_triangle)]
