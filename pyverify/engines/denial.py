"""Witnesses that rest on the kernel, for claims that the evaluators may not reach."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from pyverify.engines.hunt import hunt
from pyverify.engines.outcomes import failed
from pyverify.evaluate import OutOfReach
from pyverify.evidence import Evidence, Status, Witness
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Ne
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import canonical, substitute
from pyverify.language.terms import Number, Term
from pyverify.points.compare import has_infinite_part, is_admissible, named
from pyverify.points.suspects import Suspects
from pyverify.search.closed_forms import closed_form, inside_first
from pyverify.search.consequences import consequences
from pyverify.search.prover import start
from pyverify.search.rewriting import binders, putting, result, then
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.scripts import prove_claim
from pyverify.search.simplify import simplify

ENGINE = "denial"
MOST_POINTS = 2
MOST_GOALS = 100  # at each; the search for a proof has already had its time


def suits(claim: Claim) -> bool:
    return head(claim.formula) == "eq" and all(variable.sort in NUMBERS for variable in claim.variables)


def deny(claim: Claim) -> Evidence:
    if claim.has_expectation:
        found = _by_values(claim)
    elif "density" in map(head, claim.formula.walk()):
        found = _by_values(claim) or _by_points(claim)
    else:
        found = _by_points(claim)
    return found or Evidence(ENGINE, Status.UNDECIDED, "the kernel does not show that the sides differ")


def _by_values(claim: Claim) -> Evidence | None:
    """The kernel finds each expectation or integral, and the hunt goes over the claim with their values put in."""
    formula, stated = claim.formula, set(map(canonical, claim.given))
    scope = start(*claim.given)
    scope = scope.using(*consequences(claim, scope))
    for side in formula.parts if claim.sides or head(formula) == "and" else ():
        found = attempt(_evaluated, side, scope)
        if found and sides(found)[0] is side and set(map(canonical, found.given)) <= stated:
            formula = formula.rebuild(*(sides(found)[1] if part is side else part for part in formula.parts))
    kept = [Defined(each) for each in claim.variables if each.sort in NUMBERS and each not in formula.free]
    if formula is claim.formula or not (witness := hunt(Claim(formula, (*claim.given, *kept))).witness):
        return None
    return replace(failed(ENGINE, witness, {}), summary="it fails once the kernel has put in its closed forms")


def _evaluated(term: Term, scope: Scope) -> Theorem | None:
    found = simpler = simplify(term, scope)
    for atom in binders(result(term, found)):
        values = (attempt(way, atom, scope) for way in (closed_form, inside_first) if has_infinite_part(atom))
        if value := first_found(values):
            found = then(found, putting(value)(result(term, found), scope))
    return None if found is simpler else found


def _by_points(claim: Claim) -> Evidence | None:
    """The kernel proves that the sides of an equation differ at a point."""
    for point in islice(Suspects(claim, quick=True).typical(), MOST_POINTS) if suits(claim) else ():
        values = {variable: Number(point[variable]) for variable in claim.variables}
        denied = Claim(substitute(Ne(*claim.sides), values))
        with suppress(OutOfReach):
            if is_admissible(claim, point) and attempt(prove_claim, denied, MOST_GOALS) is not None:
                found = failed(ENGINE, Witness(named(point), str(denied.sides[0]), str(denied.sides[1])), {})
                return replace(found, summary="the kernel proves that the sides differ there")
    return None
