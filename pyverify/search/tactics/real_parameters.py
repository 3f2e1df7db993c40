"""Let the whole numbers that count nothing be real, so that algebra can step round their poles."""

from pyverify.kernel import logic
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import Term, Variable
from pyverify.search.cases import hypotheses
from pyverify.search.ranges import is_finite_identity
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation


def for_all_reals(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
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
        return None
    stated = [Eq(left, right), *hypotheses(scope)]
    for real, n in wholes.items():
        stated = [replace(formula, n, real) for formula in stated]
    proved = scope.only(*stated[1:]).prove(stated[0])
    return scope.check(logic.instantiate(proved, dict(wholes)))


TAKES = [Equation(for_all_reals)]
