"""Identities with finite sums and products, by recurrences and induction.

Each sum or product in the claim gets a recurrence in a whole number n: by taking off end terms if its body has no n,
and by Zeilberger's algorithm if it has. The recurrences reduce the claim at n to the claim at n − 1, n − 2, ...
Wherever that fails (small n, a vanishing coefficient) the case is split off and proved by itself.
"""

from functools import partial

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, ZERO, Binder, Term, Variable
from pyverify.search.finite import closed_form
from pyverify.search.forms import factors, fraction
from pyverify.search.gosper import shifted
from pyverify.search.ranges import expand
from pyverify.search.recurrences import coefficient, combining, levels_of, parameters, recurrence
from pyverify.search.residues import by_residues
from pyverify.search.rewriting import anew, binders, chain, on_both, putting, via
from pyverify.search.scope import Scope, attempt
from pyverify.search.splitting import (
    by_signs,
    hypotheses,
    narrow_number,
    need,
    slacks,
    value_by_value,
    with_cases,
)
from pyverify.search.summands import core


def finite_identity(left: Term, right: Term, scope: Scope) -> Theorem:
    """Join two sides that hold no series or integral."""
    atoms, goal = binders(left, right), partial(anew, left, right)
    if not all(attempt(sums.ends, atom) for atom in atoms) or not scope.is_defined(left - right):
        raise Refused("not a finite identity")
    if not atoms and (found := attempt(by_signs, left, right, scope)):
        return found
    if (number := narrow_number(left, right, scope)) is not None:
        return value_by_value(number, goal, scope)
    if found := attempt(by_residues, left, right, scope):
        return found
    for atom in atoms:
        # Empty ranges come first, and once: each tactic below would otherwise try them again.
        low, high = sums.ends(atom)
        if scope.is_open(low - 1 <= high):
            return scope.by_cases(high < low - 1, goal)
    for atom in atoms:
        closed = attempt(closed_form, atom, scope)
        if closed and not any(head(part) == "harmonic" for part in sides(closed)[1].walk()):
            return _with_closed_form(atom, left, right, scope)  # if this fails, an induction would too
        if found := attempt(with_cases, partial(_with_closed_form, atom, left, right), goal, scope):
            return found
    for n in parameters(atoms):
        if found := attempt(with_cases, partial(by_induction, left, right, n), goal, scope):
            return found
    for atom in atoms:
        if apart := attempt(_distributed, atom, scope):
            return via(left, right, scope, on_both(left, right, scope, putting(apart)), anew)
    return _for_all_reals(left, right, scope)


def _for_all_reals(left: Term, right: Term, scope: Scope) -> Theorem:
    """Let the whole numbers that count nothing be real, so that algebra can step round their poles."""
    parts = list((left - right).walk())
    counts = [part.parts[-1] for part in parts if head(part) in ("rf", "ff", "binomial", "pow", "at")]
    counts += [part for part in parts if part.sort is Sort.DOMAIN or head(part) in ("floor", "ceiling", "mod")]
    starts = [part.parts[0] for part in parts if head(part) in ("rf", "ff", "binomial")]
    loose = (left.free | right.free) & {n for start in starts for n in start.free} - {n for c in counts for n in c.free}
    wholes = {
        scope.fresh(Variable(f"{n.name}′"), left, right): n
        for n in sorted(loose, key=lambda n: n.name)
        if n.sort is Sort.INTEGER
    }
    if not wholes:
        raise Refused("no recurrence proves it")
    stated = [Eq(left, right), *hypotheses(scope)]
    for real, n in wholes.items():
        stated = [replace(formula, n, real) for formula in stated]
    proved = Scope(scope.search, depth=scope.depth).assuming(*stated[1:]).prove(stated[0])
    return scope.check(logic.instantiate(proved, dict(wholes)))


def _distributed(binder: Binder, scope: Scope) -> Theorem:
    """A sum of h·(f + g) as two sums, where f + g may not be hypergeometric although f and g are."""
    index, body, inner = scope.enter(binder)
    top, bottom = factors(body)
    for place, factor in enumerate(top):
        if head(factor) in ("add", "sub") and index in core(factor, index).free:
            spread = factor.rebuild(
                *(fraction([*top[:place], part, *top[place + 1 :]], bottom) for part in factor.parts)
            )
            rewritten = equality.under(binder, index, inner.algebra(body, spread))
            return chain(rewritten, expand(Binder(binder.kind, index, binder.domain, spread), scope, termwise=True))
    raise Refused("the body has no such factor")


def _with_closed_form(atom: Binder, left: Term, right: Term, scope: Scope) -> Theorem:
    return via(left, right, scope, on_both(left, right, scope, putting(closed_form(atom, scope))), anew)


def by_induction(left: Term, right: Term, n: Variable, scope: Scope) -> Theorem:
    ring = scope.search.ring
    (atom,) = ring.of(n).atoms
    rising = (slack for slack in slacks(scope) if (ring.of(slack) - shifted(ring.of(slack), atom, -1)).offset > 0)
    if (measure := next(rising, None)) is None:
        for low, high in map(sums.ends, binders(left, right)):
            need(low <= high, scope)
        raise Refused("the variable has no lower bound")
    given, formula = hypotheses(scope), Eq(left, right)
    inner = Scope(scope.search, depth=scope.depth).assuming(*given)
    hypothesis = logic.assume(logic.induction_hypothesis(given, formula, [n], measure))
    directly = partial(Scope.prove, formula=formula)

    def exceptional(case: Scope) -> Theorem:
        """Where the recurrence divides by zero and that fixes no value, step over n − 1."""
        return attempt(directly, case) or with_cases(partial(_step, formula, n, 2, hypothesis), directly, case)

    step = with_cases(partial(_step, formula, n, 1, hypothesis), exceptional, inner)
    return scope.check(logic.induction(given, [n], step, inner.decide(measure >= 0)))


def _step(formula: Term, n: Variable, stride: int, hypothesis: Theorem, scope: Scope) -> Theorem:
    """The formula at n, from the induction's hypothesis at n − stride, n − 2·stride, ..."""
    left, right = formula.parts
    earlier = [_instance(hypothesis, n - stride, scope)]
    atoms = [atom for atom in binders(left, right) if n in atom.free]
    found = [recurrence(atom, n, stride, scope) for atom in atoms]
    main = max(found, key=lambda each: (len(each.levels), n in each.levels[0].body.free))
    order, level = len(main.levels) - 1, n - stride
    for _ in range(1, order):
        earlier.append(_instance(hypothesis, level := level - stride, scope))
    for steps in range(1, order):  # bring every sum down to the levels that the longest recurrence reaches
        found += [
            recurrence(levels_of(each.levels[0], n, stride, steps)[-1], n, stride, scope)
            for each in found[: len(atoms)]
            if steps + len(each.levels) - 1 <= order
        ]

    def lowered(term: Term) -> Theorem:
        rewritten = equality.reflexive(term)
        for each in found:
            rewritten = chain(rewritten, putting(each.equation)(sides(rewritten)[1], scope))
        return rewritten

    forms = NormalForm(scope.holds)
    gap, *gaps = (forms.of(sides(lowered(a - b))[1]) for a, b in [(left, right), *map(sides, earlier)])
    weights = []
    for before, binder in zip(gaps, main.levels[1:], strict=True):
        (atom,) = forms.of(binder).atoms
        if atom not in before.atoms:
            raise Refused("the sum does not matter to the claim")
        weights.append(coefficient(_weight(gap, atom) / _weight(before, atom), forms, scope))

    def by_recurrences(one: Term, other: Term, scope: Scope) -> Theorem:
        return via(one, other, scope, (lowered(one), lowered(other)), _without_cancelled)

    return combining(left, right, list(zip(weights, earlier, strict=True)), scope, by_recurrences)


def _instance(hypothesis: Theorem, value: Term, scope: Scope) -> Theorem:
    instance = logic.detach(logic.specialise(hypothesis, value))
    conditions = [condition for condition in instance.given if condition.is_plain]
    for condition in conditions:
        need(condition, scope)
    return logic.cut(instance, *map(scope.decide, conditions))


def _weight(form: RationalFunction, atom: int) -> RationalFunction:
    """The coefficient of the atom's highest power, or of its lowest if it is a divisor."""
    if atom not in form.atoms:
        return form * 0
    end = 0 if atom in form.bottom.atoms else -1
    top, bottom = ([c for c in side.coefficients(atom) if not c.is_zero][end] for side in (form.top, form.bottom))
    return top / bottom


def _without_cancelled(left: Term, right: Term, scope: Scope) -> Theorem:
    """Search on, without the sums and products that cancel."""
    if found := attempt(scope.algebra, left, right):
        return found
    forms, gap = NormalForm(scope.holds), left - right
    for atom in binders(gap):
        if forms.of(atom).atoms.isdisjoint(forms.of(left - right).atoms):
            gap = replace(gap, atom, ONE)
    return combining(left, right, [(ONE, scope.same(gap, ZERO))], scope)
