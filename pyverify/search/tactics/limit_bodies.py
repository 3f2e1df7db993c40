"""Write the body of a limit in functions whose growth the kernel knows.

The logarithm of a Beta function is opened, and a sum of 1/iʳ becomes the difference of two values of zeta.
"""

from pyverify.kernel.theorem import Theorem
from pyverify.language import gamma, log, zeta
from pyverify.language.terms import Binder, Number, Op, Term, Variable
from pyverify.search.rewriting import in_parts, outermost
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rewrite
from pyverify.theories.harmonic import hurwitz


def in_known_functions(limit: Term, scope: Scope) -> Theorem | None:
    return in_parts(limit, scope, outermost(_known))


def _known(term: Term, scope: Scope) -> Theorem | None:
    match term:
        case Op("log", (Op("beta", (a, b)),)):
            return attempt(scope.algebra, term, log(gamma(a)) + log(gamma(b)) - log(gamma(a + b)))
        case Binder(
            "sum", i, Op("range", (Number(1), high)), Op("div", (Number(1), Op("pow", (Variable() as base, r))))
        ):
            if base is i and i not in r.free and high.free and scope.holds(r > 1):
                return attempt(scope.equal, term, zeta(r) - hurwitz(r, high + 1))
    return None


TAKES = [Rewrite(in_known_functions, of=("limit",))]
