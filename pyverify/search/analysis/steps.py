"""Moves that series, integrals and limits share."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import calculus, equality, logic, sums
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, If, Ne
from pyverify.language.claims import Axiom
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, body_at, by_name, conjuncts
from pyverify.language.terms import Binder, Op, Term, Variable
from pyverify.search.analysis.pieces import Body
from pyverify.search.rewriting import chain, exposed, putting, result
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify
from pyverify.search.splitting import Unsettled, need

ClosedForm = Callable[[Binder, Scope], Theorem]
Multiple = tuple[Term, Theorem]  # a coefficient, and the value of a series or an integral

MOST_SPLITS = 2


def last(theorem: Theorem) -> Binder:
    """The right side of an equation, which is a binder."""
    binder = sides(theorem)[1]
    assert isinstance(binder, Binder)
    return binder


def instance(axiom: Axiom, scope: Scope, **values: Term) -> Theorem:
    return scope.check(logic.instantiate(logic.axiom(axiom), by_name(axiom.claim.variables, values)))


def with_identities(theorem: Theorem, scope: Scope) -> Theorem:
    """Discharge a rule's side conditions: the identities by algebra, and the others by z3."""
    for hypothesis in theorem.given:
        match hypothesis:
            case Binder("forall", _, domain, Op("eq", (left, right))) if not alike(left, right):
                if hypothesis not in scope.given:
                    variable, body, inner = scope.enter(hypothesis)
                    theorem = logic.cut(theorem, logic.generalise(inner.algebra(*body.parts), variable, domain))
    return scope.check(theorem)


def by_antiderivative(integral: Binder, function: Term, body: Body, scope: Scope) -> Theorem:
    require_divisors([function], body.variable, body.scope)
    theorem = calculus.fundamental(scope.given, integral, body.variable, function)
    return logic.noting(with_identities(theorem, scope), "antiderivative", function)


def exact_integral(function: Term, interval: Term, body: Body, scope: Scope) -> Theorem:
    """The integral of a function's derivative."""
    integral = Binder("integral", body.variable, interval, derivative(function, body.variable))
    return by_antiderivative(integral, function, body, scope)


def with_body(binder: Binder, like: Binder, scope: Scope) -> Theorem:
    """Give a binder the body of another, by algebra."""
    variable, body, inner = scope.enter(binder, like)
    wanted = body_at(like, variable)
    return equality.under(binder, variable, None if alike(body, wanted) else inner.algebra(body, wanted))


def put(theorem: Theorem, equations: Iterable[Theorem], scope: Scope) -> Theorem:
    """Go on by putting the equations into the right side, which must then have a value."""
    for equation in equations:
        theorem = chain(theorem, putting(equation)(sides(theorem)[1], scope))
    return chain(theorem, scope.decide(Defined(sides(theorem)[1])))


def combined(binder: Binder, variable: Variable, multiples: Sequence[Multiple], scope: Scope) -> Theorem:
    """The value of a binder whose body is a combination of the bodies of some with known values."""
    values = [value for _, value in multiples]
    terms = [(constant, body_at(last(symmetric(value)), variable)) for constant, value in multiples]
    linear = sums.linear(binder.kind, variable, binder.domain, terms)
    together = with_body(binder, last(symmetric(linear)), scope)
    known = scope.using(*(chain(value, symmetric(value)) for value in values))
    return put(chain(together, known.check(linear)), values, scope)


def require_divisors(terms: Iterable[Term], variable: Variable, scope: Scope) -> None:
    """Ask for a case split on the first constant factor of a divisor that may be zero."""
    ring = scope.search.ring
    for part in (part for term in terms for part in exposed(term)):
        if head(part) == "div" and not scope.is_defined(part):
            for divisor in (ring.term(factor) for factor, _ in ring.of(part.parts[1]).factors()[1]):
                if variable not in divisor.free:
                    need(Ne(divisor, 0), scope)


def in_cases(tactic: ClosedForm, binder: Binder, scope: Scope, splits: int = MOST_SPLITS) -> Theorem:
    """A closed form, with a case of its own for a divisor that vanishes or for an edge of the hypotheses."""
    try:
        return tactic(binder, scope)
    except Refused as refusal:
        conditions = [refusal.condition] if isinstance(refusal, Unsettled) else _off_edges(binder, scope)
        if not splits or (condition := next((c for c in conditions if scope.is_open(c)), None)) is None:
            raise

    def again(inner: Scope) -> Theorem:
        simpler = simplify(binder, inner)
        if not isinstance(rest := result(binder, simpler), Binder):
            raise Refused("nothing is left to evaluate")
        found = in_cases(tactic, rest, inner, splits - 1)
        return chain(simpler, found) if simpler else found

    return by_cases(condition, again, scope)


def by_cases(condition: Term, evaluate: Callable[[Scope], Theorem], scope: Scope) -> Theorem:
    """One value, with an `If` in it, from the value in each case."""
    then, otherwise = evaluate(scope.assuming(condition)), evaluate(scope.in_case(~condition))
    value = If(condition, sides(then)[1], sides(otherwise)[1])
    then, otherwise = (
        chain(found, symmetric(equality.branch(value, taken=taken)))
        for found, taken in ((then, True), (otherwise, False))
    )
    return scope.check(logic.cases(condition, then, otherwise))


def _off_edges(binder: Binder, scope: Scope) -> Iterator[Term]:
    for hypothesis in (part for given in scope.given for part in conjuncts(given)):
        match hypothesis:
            case Op("le" | "ge", (left, right)) if Sort.REAL in (left.sort, right.sort):
                if hypothesis.free <= binder.free:
                    yield Ne(left, right)


def tidied(theorem: Theorem, scope: Scope) -> Theorem:
    """The same equation with its right side in normal form, if that has a value too."""
    forms, value = NormalForm(scope.holds), sides(theorem)[1]
    return chain(theorem, attempt(scope.algebra, value, forms.term(forms.of(value))))
