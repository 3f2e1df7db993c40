"""An inequality with a product over data, by induction on how many of the entries are taken."""

from functools import partial

from pyverify.kernel import logic, sums
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.substitution import substitute
from pyverify.language.terms import Op, Term, Variable
from pyverify.search.data import runs_over_data
from pyverify.search.inducting import Earlier, by_induction
from pyverify.search.recurrences import recurrence
from pyverify.search.rewriting import binders, chain
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Inequality

FIRST_LENGTHS = (0, 1, 2)  # from which the formula may hold


def by_prefixes(formula: Op, scope: Scope) -> Theorem | None:
    atoms = binders(formula)
    if not all(map(runs_over_data, atoms)) or all(atom.kind != "product" for atom in atoms):
        return None
    _, n = sums.ends(atoms[0])
    if not isinstance(n, Variable) or n.name.startswith("#") or any(n in atom.body.free for atom in atoms):
        return None
    firsts = (first for first in FIRST_LENGTHS if scope.holds(n >= first))
    return first_found(attempt(_from, first, n, formula, scope) for first in firsts)


def _from(first: int, n: Variable, formula: Term, scope: Scope) -> Theorem:
    m = Variable("#length", n.sort)
    shorter, inner = substitute(formula, {n: m}), scope.assuming(m >= first, m <= n)
    found = by_induction(shorter, m, m - first, 1, partial(_step, shorter, m), inner)
    return scope.check(logic.instantiate(found, {m: n}))


def _step(formula: Term, m: Variable, earlier: Earlier, scope: Scope) -> Theorem:
    steps = [recurrence(atom, m, 1, scope) for atom in binders(formula)]
    facts = [chain(scope.decide(Defined(step.levels[0])), step.equation) for step in steps]
    return scope.using(earlier(1), *facts).decide(formula)


TAKES = [Inequality(by_prefixes)]
