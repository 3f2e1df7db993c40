"""From the steps of a proof script to theorems: gather what each step cites, and join the steps up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import dropwhile
from weakref import WeakKeyDictionary

from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Defined, definition, telescoping
from pyverify.language.claims import Axiom, Claim, Fact, Instance, Method, Reason
from pyverify.language.matching import head
from pyverify.language.proof import Chain, Hypothesis, Induction, Proof, Step
from pyverify.language.sorts import RELATIONS, VALUES, Sort
from pyverify.language.substitution import alike, substitute
from pyverify.language.terms import Binder, Call, Op, Term, Variable
from pyverify.search.hints import Hint, Rewrites
from pyverify.search.prover import start
from pyverify.search.rewriting import carrying_values, on_both, outermost, result, then, with_value
from pyverify.search.scope import Scope, attempt
from pyverify.search.termination import recursions, terminations

MOST_CASES = 6  # nested splits on the hypotheses of what a step cites

_outcomes: WeakKeyDictionary[Step, Theorem | str] = WeakKeyDictionary()


def prove_claim(claim: Claim) -> Theorem:
    """A proof with no hints."""
    scope = start(*claim.given).using(*map(_as_lemma, terminations(claim)))
    if not recursions(claim.formula):
        return _establishing(claim, scope.prove(claim.formula))
    wholes = [variable for variable in claim.variables if variable.sort is Sort.INTEGER]
    inductions = (attempt(_by_recursion, claim, n, wholes, scope) for n in wholes)
    found = attempt(_by_cases, claim.formula, scope, unfolding=True) or next(filter(None, inductions), None)
    if found is None:
        raise Refused("no proof was found")
    return _establishing(claim, found)


def _by_recursion(claim: Claim, n: Variable, over: list[Variable], scope: Scope) -> Theorem:
    """Induction on n: unfold the recursive definitions once, and use the claim wherever n is smaller."""
    bounded = scope.decide(n >= 0)
    hypothesis = logic.induction_hypothesis(claim.given, claim.formula, over, n)
    inner = replace(scope.assuming(hypothesis), hints=(Hint.of(_assumed(hypothesis), {}),))
    has_earlier = And(*(substitute(condition, {n: n - 1}) for condition in claim.given if condition.free == {n}))
    step = inner.by_cases(has_earlier, partial(_by_cases, claim.formula, unfolding=True))
    return logic.induction(claim.given, over, step, bounded)


def prove_step(step: Step) -> Theorem:
    """A proof of a step from its own hypotheses. One that is inside an induction needs that induction to close."""
    theorem, scope = _open_theorem(step), start(*step.claim.given)
    for induction in step.proof.steps:
        if isinstance(induction, Induction) and any(alike(h, _hypothesis_of(induction)) for h in theorem.given):
            theorem = logic.cut(theorem, scope.check(_hypothesis_proved(induction)))
    return _establishing(step.claim, theorem)


def _establishing(claim: Claim, theorem: Theorem) -> Theorem:
    if not theorem.establishes(claim):
        raise Refused("the hypotheses contradict each other, or do not cover what was assumed")
    return theorem


def _open_theorem(step: Step) -> Theorem:
    """The step's theorem, which may still assume the hypothesis of an induction."""
    if step not in _outcomes:
        _outcomes[step] = f"{step.reason} rests on itself"
        try:
            _outcomes[step] = _prove(step)
        except Refused as refusal:
            _outcomes[step] = str(refusal)
        except BaseException:
            del _outcomes[step]
            raise
    if isinstance(outcome := _outcomes[step], str):
        raise Refused(outcome)
    return outcome


def _prove(step: Step) -> Theorem:
    hints = [_hint(reason) for reason in step.by if not isinstance(reason, Method)]
    lines = [Hint.of(theorem, {}) for later in _continuations(step) if (theorem := attempt(_open_theorem, later))]
    assumed = [h for hint in (*hints, *lines) for h in hint.theorem.given if not h.is_plain]
    scope = start(*step.claim.given, *assumed)
    scope.search.expects_telescoping = telescoping in step.by
    scope = scope.using(*map(_as_lemma, (*terminations(step.claim), *map(_theorem, step.standing))))
    scope = scope.using(*(_as_lemma(hint.ground) for hint in hints if not hint.is_equation))
    if lines and not scope.is_defined(line := step.claim.sides[1]):
        defined = attempt(_by_cases, Defined(line), replace(scope, hints=tuple(lines)), unfolding=False)
        scope = with_value(scope, defined) if defined else scope
    theorem = _by_cases(step.claim.formula, replace(scope, hints=tuple(hints)), unfolding=definition in step.by)
    if isinstance(step, Induction):
        bounded = start(*step.claim.given).prove(step.decreasing >= 0)
        return logic.induction(step.claim.given, step.over, theorem, bounded)
    return theorem


def _continuations(step: Step) -> Iterator[Step]:
    """The steps that go on from this one's line, if they are needed to show that the line has a value."""
    if step.chain and not start(*step.claim.given).is_defined(line := step.claim.sides[1]):
        for later in dropwhile(lambda other: other.id != step.id, step.proof.steps):
            if later.id != step.id and later.chain and later.claim.sides[0] is line:
                yield later


def _hint(reason: Reason) -> Hint:
    if isinstance(reason, Instance):
        theorem, values = _theorem(reason.fact), reason.values
        if isinstance(reason.fact, Hypothesis):
            earlier = _earlier(reason.fact.induction)
            values = {earlier.get(variable, variable): value for variable, value in values.items()}
        return Hint.of(theorem, values)
    assert isinstance(reason, Fact)
    return Hint.of(_theorem(reason), {})


def _theorem(fact: Fact) -> Theorem:
    try:
        match fact:
            case Axiom():
                return logic.axiom(fact)
            case Step():
                return _open_theorem(fact)
            case Proof():
                return prove_step(fact.statement)
            case Chain() if fact.steps:
                return reduce(equality.transitive, map(_open_theorem, fact.steps))
            case Hypothesis():
                return _assumed(_hypothesis_of(fact.induction))
    except Refused as refusal:
        raise Refused(f"it rests on {fact.reason}, which is not proved") from refusal
    raise Refused("it cites a chain with no steps")


def _assumed(hypothesis: Term) -> Theorem:
    """An induction's hypothesis as a fact about its own variables."""
    theorem = logic.assume(hypothesis)
    while isinstance(theorem.formula, Binder):
        theorem = logic.specialise(theorem, theorem.formula.variable)
    return logic.detach(theorem)


def _hypothesis_of(induction: Induction) -> Term:
    claim = induction.claim
    return logic.induction_hypothesis(claim.given, claim.formula, induction.over, induction.decreasing)


def _earlier(induction: Induction) -> dict[Variable, Variable]:
    """What the induction's hypothesis calls each variable that it runs over."""
    names, formula = {}, _hypothesis_of(induction)
    for variable in dict.fromkeys(induction.over):
        assert isinstance(formula, Binder)
        names[variable], formula = formula.variable, formula.body
    return names


def _hypothesis_proved(induction: Induction) -> Theorem:
    earlier = _earlier(induction)
    proviso = next(
        part for part in _hypothesis_of(induction).walk() if isinstance(part, Op) and part.name == "provided"
    )
    return logic.close(logic.instantiate(_theorem(induction), earlier), list(earlier.values()), proviso.parts[0])


def _as_lemma(theorem: Theorem) -> Theorem:
    """A theorem as a formula about all values of its variables."""
    plain = [hypothesis for hypothesis in theorem.given if hypothesis.is_plain]
    fixed = frozenset().union(*(hypothesis.free for hypothesis in theorem.given if not hypothesis.is_plain))
    variables = [v for v in Claim(theorem.formula, tuple(plain)).variables if v.sort in VALUES and v not in fixed]
    return logic.close(theorem, variables, And(*plain))


def _by_cases(formula: Term, scope: Scope, *, unfolding: bool, cases: int = MOST_CASES) -> Theorem:
    """Split on a hypothesis of a cited fact that may or may not hold here, or else prove the formula outright."""
    if cases and (condition := next(_open_conditions(formula, scope), None)) is not None:
        each = partial(_by_cases, formula, unfolding=unfolding, cases=cases - 1)
        if found := attempt(scope.by_cases, condition, each):
            return found
    facts = (attempt(scope.check, hint.ground) for hint in scope.hints if not hint.is_equation)
    scope = scope.using(*filter(None, facts))
    for rewrites in _unfoldings(formula, scope) if unfolding else [None]:
        if found := attempt(_after_unfolding, formula, rewrites, scope):
            return found
    raise Refused("no proof was found")


def _open_conditions(formula: Term, scope: Scope) -> Iterator[Term]:
    """What keeps each cited fact from applying as it stands."""
    variables = frozenset().union(formula.free, *(term.free for term in scope.given))
    for hint in scope.hints:
        given = [hypothesis for hypothesis in hint.ground.given if hypothesis.is_plain]
        if all(term.free <= variables for term in (hint.ground.formula, *given)):
            open_ = [hypothesis for hypothesis in given if not scope.holds(hypothesis)]
            if all(scope.is_defined(hypothesis) and not scope.holds(~hypothesis) for hypothesis in open_):
                yield from open_


def _after_unfolding(formula: Term, rewrites: Rewrites | None, scope: Scope) -> Theorem:
    if rewrites is None:
        return scope.prove(formula)
    assert isinstance(formula, Op)
    if rewrites[1] and (defined := attempt(scope.prove, Defined(formula.parts[1]))):
        scope = with_value(scope, defined)
    rewritten = equality.congruence(formula, rewrites)
    return equality.transport(rewritten, carrying_values(scope, *rewrites).prove(result(formula, rewritten)))


def _unfoldings(formula: Term, scope: Scope) -> Iterator[Rewrites | None]:
    """Ways to unfold recursive definitions once: on the left, on the right or on both; outside binders first."""
    seen = set()
    may_help = head(formula) in RELATIONS and not alike(*map(expanded, formula.parts))
    for under_binders in (False, True) if may_help else ():
        first, second = on_both(
            formula.parts[0], formula.parts[1], scope, outermost(_unfold_recursion, under_binders=under_binders)
        )
        for rewrites in ((first, None), (None, second), (first, second), (None, None)):
            if (outcome := tuple(rewritten and rewritten.formula for rewritten in rewrites)) not in seen:
                seen.add(outcome)
                yield rewrites if any(rewrites) else None
    if not seen:
        yield None


def _unfold_recursion(term: Term, scope: Scope) -> Theorem | None:
    if not isinstance(term, Call) or not any(isinstance(part, Call) for part in expanded(term).walk()):
        return None
    opened = attempt(scope.check, equality.unfold(term))
    if opened is None or term.definition.is_recursive:
        return opened
    return then(opened, outermost(_unfold_recursion)(result(term, opened), scope))
