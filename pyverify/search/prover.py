"""The search for a proof of one formula: which tactic to try, and in what order."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.conditions.domains import is_finite
from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, logic
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import alike, conjuncts
from pyverify.language.terms import ZERO, Binder, Call, Definition, Op, Term
from pyverify.search import analysis, finite, induction, merging, ranges, recurrences
from pyverify.search.analysis.values import classical_values
from pyverify.search.hints import use_hints
from pyverify.search.rewriting import (
    Goal,
    anew,
    binders,
    chain,
    exposed,
    on_both,
    putting,
    result,
    via,
)
from pyverify.search.scope import Scope, Search, attempt
from pyverify.search.simplify import simplify

# Each takes a sum, product, integral, expectation or limit, and proves it equal to something simpler.
CLOSED_FORMS: list[Callable[[Binder, Scope], Theorem]] = [
    finite.closed_form,
    analysis.closed_form,
    recurrences.inner_sum,
]

# Each takes two simplified sides in numeric variables that the general tactics could not join, and proves them equal.
STRATEGIES: list[Goal] = [classical_values, induction.finite_identity]

MOST_MOVES = 40
MOST_PRODUCTS = 4  # in an equation that is given to z3

_BEYOND_Z3 = frozenset({"gamma", "beta", "factorial", "rf", "ff", "binomial", "exp", "log", "pow"})


def start(*given: Term) -> Scope:
    """A scope for a new search."""
    return Scope(Search(prove)).assuming(*given)


def prove(formula: Term, scope: Scope) -> Theorem:
    match formula:
        case Op("same", (left, right)):
            return _same(left, right, scope)
        case Op("eq", (left, right)) if alike(left, right):
            return attempt(scope.decide, formula) or _defined(left, scope)
        case Op("eq", (left, right)):
            found = scope.same(left, right)
            if head(found.formula) == "eq":
                return found
            if scope.is_defined(left):
                return chain(scope.decide(Defined(left)), found)
            return chain(found, scope.prove(Defined(right)))
    if not formula.is_plain:
        raise Refused("this is assumed nowhere")
    is_identity = isinstance(formula, Binder) and head(formula.body) == "eq" and len(set(formula.body.parts)) > 1
    if not is_identity and (decided := attempt(scope.decide, formula)):
        return decided
    match formula:
        case Binder("forall", _, domain, _):
            variable, body, inner = scope.enter(formula)
            return scope.check(logic.generalise(inner.prove(body), variable, domain))
        case Op("and", parts):
            return scope.using(*map(scope.prove, parts)).decide(formula)
    return _condition(formula, scope)


def _condition(formula: Term, scope: Scope) -> Theorem:
    """A condition that z3 could not settle as it stands."""
    is_main_goal = scope.depth <= 2
    facts = [attempt(scope.unhinted.settle, hint.ground) for hint in scope.hints if is_main_goal]
    if any(facts) and (found := attempt(scope.using(*filter(None, facts)).decide, formula)):
        return found
    (rewritten, _), scope = use_hints(formula, ZERO, scope)
    if not (rewritten := rewritten or simplify(formula, scope)):
        closed = next(_closed_forms(binders(formula), scope), None)
        rewritten = closed and putting(closed)(formula, scope)
    if rewritten:
        return equality.transport(rewritten, scope.prove(result(formula, rewritten)))
    return _by_sign(formula, scope)


def _by_sign(formula: Term, scope: Scope) -> Theorem:
    """An inequality, from the sign of the factored difference of its sides."""
    match formula:
        case Op("ne" | "lt" | "le" | "gt" | "ge" as name, (left, right)) if left.sort in NUMBERS:
            forms = NormalForm(scope.holds)
            difference = scope.algebra(left - right, forms.term(forms.of(left - right)))
            sign = scope.decide(Op(name, sides(difference)[1], ZERO))
            moved = equality.transport(equality.congruence(Op(name, left - right, ZERO), [difference, None]), sign)
            return scope.using(moved).decide(formula)
    raise Refused("z3 could not show it")


def _defined(term: Term, scope: Scope) -> Theorem:
    """That a term has a value: because it equals one that has, or because its parts have."""
    for line in scope.valued:
        if found := attempt(scope.same, term, line):
            return chain(found, scope.decide(Defined(line)), symmetric(found))
    (rewritten, _), inner = use_hints(term, ZERO, scope)
    unknown = [atom for atom in binders(term) if not scope.is_defined(atom)]
    if not (rewritten := rewritten or simplify(term, scope)) and (closed := next(_closed_forms(unknown, scope), None)):
        rewritten = putting(closed)(term, scope)
    if rewritten:
        if head(rewritten.formula) == "eq":
            return chain(rewritten, symmetric(rewritten))
        return chain(rewritten, inner.prove(Defined(result(term, rewritten))), symmetric(rewritten))
    finite_atoms = [atom for atom in unknown if is_finite(atom.domain)]
    terms = [scope.prove(Binder("forall", atom.variable, atom.domain, Defined(atom.body))) for atom in finite_atoms]
    return scope.using(*terms).decide(Defined(term))


def _same(left: Term, right: Term, scope: Scope) -> Theorem:
    if alike(left, right):
        return equality.reflexive(left)
    if left.sort not in NUMBERS:
        simpler = on_both(left, right, scope, simplify)
        if any(simpler):
            return via(left, right, scope, simpler, anew)
        return attempt(merging.congruent, left, right, scope) or scope.decide(Op("eq", left, right))
    if scope.search.ring.of(left - right).constant:
        return scope.without_facts(logic.absurd(scope.given, Op("same", left, right)))
    if scope.is_defined(right) and not scope.is_defined(left):
        scope = replace(scope, valued=(right, *scope.valued))
    rewrites, scope = use_hints(left, right, scope)
    return via(left, right, scope, rewrites, _by_name_first)


def _by_name_first(left: Term, right: Term, scope: Scope) -> Theorem:
    """A long definition that both sides use can often stay folded, which spares much work."""
    folded = scope.folded | (_long_definitions(left) & _long_definitions(right))
    if folded != scope.folded and (
        found := attempt(_simplified, left, right, replace(scope, folded=folded), _rearrange)
    ):
        return found
    return _simplified(left, right, scope, _search)


def _long_definitions(term: Term) -> frozenset[Definition]:
    calls = (part.definition for part in term.walk() if isinstance(part, Call))
    return frozenset(
        named for named in calls if named.sort in NUMBERS and not named.is_recursive and expanded(named.body).height > 1
    )


def _simplified(left: Term, right: Term, scope: Scope, goal: Goal) -> Theorem:
    if alike(left, right):
        return equality.reflexive(left)
    return via(left, right, scope, on_both(left, right, scope, simplify), goal)


def _search(left: Term, right: Term, scope: Scope) -> Theorem:
    is_scalar = all(variable.sort in NUMBERS for variable in left.free | right.free)
    for tactic in (_rearrange, *(STRATEGIES if is_scalar and not scope.is_light else ()), _split_cases):
        if found := attempt(tactic, left, right, scope):
            return found
    return scope.without_facts(logic.absurd(scope.given, Op("same", left, right)))


def _directly(left: Term, right: Term, scope: Scope) -> Theorem:
    if alike(left, right):
        return equality.reflexive(left)
    if found := attempt(scope.algebra, left, right):
        return found
    if _suits_z3(left, right):
        return scope.decide(Op("eq", left, right))
    raise Refused("not by algebra")


def _suits_z3(*terms: Term) -> bool:
    """z3 is good at cases and at equal arguments. On a large rational identity it can stall, whatever its limit."""
    parts = exposed(*terms)
    products = [part for part in parts if head(part) in ("mul", "div") and part.parts[1].free]
    return _BEYOND_Z3.isdisjoint(map(head, parts)) and len(products) <= MOST_PRODUCTS


def _rearrange(left: Term, right: Term, scope: Scope, moves: int = MOST_MOVES) -> Theorem:
    """Work on the sums and products until algebra can finish."""
    if found := attempt(_directly, left, right, scope):
        return found
    if not moves:
        raise Refused("too many rearrangements")
    again = partial(_simplified, goal=partial(_rearrange, moves=moves - 1))

    def after(equation: Theorem, goal: Goal = again) -> Theorem:
        return via(left, right, scope, on_both(left, right, scope, putting(equation, under_binders=False)), goal)

    rewrites, hinted = use_hints(left, right, scope, solving=True)
    if any(rewrites):
        return via(left, right, hinted, rewrites, again)
    if equation := _spelled_out(left, right, scope) or merging.unify(left, right, scope):
        return after(equation)
    atoms = ranges.unmatched(left, right)
    if equation := ranges.exchanged(atoms, scope):
        return after(equation)
    for atom in atoms:
        is_constant = atom.variable not in atom.body.free
        if (is_constant or atom.body.height) and (equation := attempt(ranges.expand, atom, scope, termwise=False)):
            return after(equation)
    shifts = (attempt(ranges.shifted_onto, atom, other, scope) for at, atom in enumerate(atoms) for other in atoms[:at])
    if (equation := next(filter(None, shifts), None)) and (found := attempt(after, equation)):
        return found
    if equation := ranges.align(left, right, scope):
        return after(equation)
    if found := attempt(merging.merge, left, right, scope):
        return found
    if equation := next(_closed_forms(atoms, scope), None):
        return after(equation, anew)
    for atom in atoms:
        if equation := attempt(ranges.expand, atom, scope, termwise=True):
            return after(equation)
    if isinstance(left, Call) or head(left) in ("at", "apply"):
        return merging.congruent(left, right, scope)
    raise Refused("the sides could not be joined")


def _spelled_out(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """Unfold an expectation that faces an integral, or a cut-down domain that faces the whole one."""
    atoms = ranges.unmatched(left, right)
    for atom in atoms:
        faces_integral = atom.kind == "expect" and any(other.kind == "integral" for other in atoms)
        is_cut = (
            atom.kind == "sum"
            and isinstance(atom.domain, Binder)
            and any(alike(atom.domain.domain, other.domain) for other in atoms)
        )
        if (faces_integral or is_cut) and (found := attempt(scope.check, equality.unfold(atom))):
            return found
    return None


def _closed_forms(atoms: list[Binder], scope: Scope) -> Iterator[Theorem]:
    for atom in [] if scope.is_light else atoms:
        for tactic in CLOSED_FORMS:
            if found := attempt(tactic, atom, scope.unhinted):
                yield found


def _split_cases(left: Term, right: Term, scope: Scope) -> Theorem:
    """Split on a condition inside the terms, or on whether a range is long enough to lose a term."""
    conditions = [part.parts[0] for part in exposed(left, right) if head(part) in ("if", "indicator")]
    if not binders(left, right) and _suits_z3(left, right):
        raise Refused("z3 has tried every case")
    if not scope.is_light:
        cuts = (ranges.cut_condition(atom, point, scope) for atom, point in ranges.cuts(left, right, scope))
        conditions += [part for condition in cuts if condition is not None for part in conjuncts(condition)]
    for condition in conditions:
        if scope.is_open(condition):
            return scope.by_cases(condition, partial(anew, left, right))
    raise Refused("there is no case to split")
