"""Rules of logic, and the two decision procedures."""

from collections.abc import Mapping, Sequence

from pyverify.algebra.normal_form import equal
from pyverify.conditions import Assumptions
from pyverify.kernel.axioms import LISTED
from pyverify.kernel.forge import combine, derive, others, require
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Defined, Eq
from pyverify.language.claims import Axiom
from pyverify.language.sorts import NUMBERS, VALUES, Sort
from pyverify.language.substitution import alike, body_at, conjuncts, fresh, substitute
from pyverify.language.terms import TRUE, Binder, Op, Term, Variable, member_sort

UNIVERSE = Op("universe")


def assume(formula: Term) -> Theorem:
    return derive(formula, [formula])


def axiom(listed: Axiom) -> Theorem:
    require(listed in LISTED, "that axiom is not one of the kernel's")
    return derive(listed.claim.formula, listed.claim.given, axioms=[listed])


def decide(given: Sequence[Term], formula: Term) -> Theorem:
    """The formula has a value, and z3 shows that it is true."""
    require(Assumptions.of(given := tuple(given)).holds(formula), "a side condition could not be shown")
    return derive(formula, given)


def algebra(given: Sequence[Term], left: Term, right: Term) -> Theorem:
    """Both sides have a value, and the same Gamma normal form."""
    known = Assumptions.of(given := tuple(given))
    require(left.sort in NUMBERS and right.sort in NUMBERS, "algebra is about numbers")
    require(known.is_defined(left) and known.is_defined(right), "a side could not be shown to have a value")
    require(equal(left, right, known.holds), "the normal forms differ")
    return derive(Eq(left, right), given)


def absurd(given: Sequence[Term], formula: Term) -> Theorem:
    """Anything follows in a case that cannot arise. `Theorem.establishes` refuses this for a whole claim."""
    require(Assumptions.of(given := tuple(given)).is_contradictory(), "the hypotheses are not contradictory")
    return derive(formula, given)


def cut(theorem: Theorem, *lemmas: Theorem) -> Theorem:
    """Replace each hypothesis that a lemma proves by that lemma's own hypotheses."""
    for lemma in lemmas:
        if len(rest := others(theorem, lemma.formula)) < len(theorem.given):
            theorem = derive(theorem.formula, [*rest, *lemma.given], using=[theorem, lemma])
    return theorem


def cases(condition: Term, if_true: Theorem, if_false: Theorem) -> Theorem:
    require(alike(if_true.formula, if_false.formula), "the cases prove different things")
    given = [*others(if_true, condition), *others(if_false, ~condition), condition | ~condition]
    return derive(if_true.formula, given, using=[if_true, if_false])


def instantiate(theorem: Theorem, values: Mapping[Variable, Term]) -> Theorem:
    """Put terms in for variables, throughout. Each must have a value."""
    given = [substitute(hypothesis, values) for hypothesis in theorem.given]
    needed = [Defined(value) for value in values.values() if value.sort in VALUES and not isinstance(value, Variable)]
    return derive(substitute(theorem.formula, values), [*needed, *given], using=[theorem])


def generalise(theorem: Theorem, variable: Variable, domain: Term) -> Theorem:
    """What holds for an arbitrary member of a domain holds for all of them."""
    require(domain.is_plain, "use `close` to speak of all values")
    rest = others(theorem, variable.in_(domain))
    require(all(variable not in term.free for term in (domain, *rest)), f"{variable} is not arbitrary")
    formula = Binder("forall", variable, domain, theorem.formula)
    return derive(formula, [*rest, has_value(domain)], using=[theorem])


def specialise(theorem: Theorem, value: Term) -> Theorem:
    match theorem.formula:
        case Binder("forall", _, domain, _) as formula:
            return combine(body_at(formula, value), theorem, given=[_member(value, domain)])
    raise Refused("not a statement about all members of a domain")


def _member(value: Term, domain: Term) -> Term:
    return Defined(value) if domain is UNIVERSE else value.in_(domain)


def has_value(term: Term) -> Term:
    """A formula that is true exactly where a number, a sequence or a domain has a value."""
    if term.sort in VALUES:
        return Defined(term)
    variable = fresh(Variable("x", member_sort(term) or Sort.REAL), term.free)
    return Binder("forall", variable, term, TRUE)


def _schema(variables: Sequence[Variable], proviso: Term, formula: Term) -> Term:
    """For all values of the variables: if the proviso is true, so is the formula."""
    formula = Op("provided", proviso, formula)
    for variable in reversed(variables):
        formula = Binder("forall", variable, UNIVERSE, formula)
    return formula


def close(theorem: Theorem, variables: Sequence[Variable], proviso: Term) -> Theorem:
    """A theorem as one formula about all values of some variables, which other proofs can then assume."""
    taken_apart = derive(theorem.formula, [part for hypothesis in theorem.given for part in conjuncts(hypothesis)])
    rest = others(taken_apart, *conjuncts(proviso))
    require(all(hypothesis.free.isdisjoint(variables) for hypothesis in rest), "the variables are not arbitrary")
    return derive(_schema(variables, proviso, theorem.formula), rest, using=[theorem])


def detach(theorem: Theorem) -> Theorem:
    match theorem.formula:
        case Op("provided", (conditions, formula)):
            return combine(formula, theorem, given=conjuncts(conditions))
    raise Refused("there is no proviso to detach")


def induction_hypothesis(given: Sequence[Term], formula: Term, over: Sequence[Variable], measure: Term) -> Term:
    """That the claim holds for all values of the variables `over` at which the measure is smaller."""
    taken = [free for term in (*given, formula, measure, *over) for free in term.free]
    earlier: dict[Variable, Term] = {}
    for variable in dict.fromkeys(over):
        taken.append(copy := fresh(variable, taken))
        earlier[variable] = copy
    conditions = [substitute(hypothesis, earlier) for hypothesis in given if not hypothesis.free.isdisjoint(over)]
    copies = taken[len(taken) - len(earlier) :]
    return _schema(copies, And(*conditions, substitute(measure, earlier) < measure), substitute(formula, earlier))


def induction(given: Sequence[Term], over: Sequence[Variable], step: Theorem, bounded: Theorem) -> Theorem:
    """Strong induction on a whole number, which `bounded` shows to be at least some fixed number.

    There is no separate base: where the measure is least, the hypothesis says nothing and `step` must do without.
    """
    match bounded.formula:
        case Op("ge", (measure, least)) if measure.sort is Sort.INTEGER and least.free.isdisjoint(over):
            hypothesis = induction_hypothesis(given, step.formula, over, measure)
            rest = [*others(step, hypothesis, *given), *others(bounded, *given)]
            require(all(term.free.isdisjoint(over) for term in rest), "the step assumes more than the claim does")
            return derive(step.formula, [*given, *rest], using=[step, bounded])
    raise Refused("the measure must be a whole number with a fixed lower bound")


def noting(theorem: Theorem, name: str, certificate: Term) -> Theorem:
    """The same theorem, with a certificate recorded for the reader."""
    return derive(theorem.formula, theorem.given, using=[theorem], certificates=[(name, certificate)])
