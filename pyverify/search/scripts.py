"""From the steps of a proof script to theorems: gather what each step cites, and join the steps up."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import dropwhile
from weakref import WeakKeyDictionary

from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Defined, algebra, telescoping
from pyverify.language.claims import Axiom, Claim, Fact, Instance, Method, Reason
from pyverify.language.proof import Chain, Hypothesis, Induction, Proof, Step
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, substitute
from pyverify.language.terms import Binder, Op, Term, Variable
from pyverify.lemmas.lemma import Lemma, Reindexing, plainly
from pyverify.search.consequences import consequences
from pyverify.search.diagnosis import diagnosis
from pyverify.search.facts import as_lemma, theorem_of
from pyverify.search.hints import Hint
from pyverify.search.prover import start
from pyverify.search.reasons import all_at_once, by_reasons
from pyverify.search.rewriting import binders, with_value
from pyverify.search.scope import MOST_GOALS, MOST_WORK, Scope, attempt, first_found
from pyverify.search.termination import recursions, terminations


class Blocked(Refused):
    """A fact that the step cites is not proved."""


_outcomes: WeakKeyDictionary[Step, Theorem | Refused] = WeakKeyDictionary()
_recalled: dict[tuple[str, Claim], Theorem] = {}


def prove_claim(claim: Claim, most_goals: int = MOST_GOALS) -> Theorem:
    """A proof with no hints. If none is found, the refusal says where the search stopped."""
    scope = _start(claim)
    scope.search.most_goals, scope.search.most_work = most_goals, MOST_WORK
    scope = scope.using(*consequences(claim, scope))
    found = attempt(scope.prove, claim.formula)
    if not found and recursions(claim.formula):
        # The tactics have had their turn at a sum of calls, and would take as long again for each unfolding.
        is_summed = any(map(recursions, binders(expanded(claim.formula))))
        wholes = [variable for variable in claim.variables if variable.sort is Sort.INTEGER and not is_summed]
        inductions = (attempt(_by_recursion, claim, n, wholes, scope) for n in wholes)
        found = attempt(all_at_once, claim.formula, scope.light if is_summed else scope, unfolding=True)
        found = found or first_found(inductions)
    return _establishing(claim, _or_explain(found, scope))


def _start(claim: Claim, *assumed: Term) -> Scope:
    scope = start(*claim.given, *assumed).using(*map(as_lemma, terminations(claim)))
    return replace(scope, needed=claim.formula)


def _or_explain(found: Theorem | None, scope: Scope) -> Theorem:
    if found is None:
        scope.search.most_work = math.inf  # to explain is no part of the search
        raise Refused(attempt(diagnosis, scope) or "no proof was found")
    return found


def _by_recursion(claim: Claim, n: Variable, over: list[Variable], scope: Scope) -> Theorem:
    """Induction on n: unfold the recursive definitions once, and use the claim wherever n is smaller."""
    bounded = scope.decide(n >= 0)
    hypothesis = logic.induction_hypothesis(claim.given, claim.formula, over, n)
    inner = replace(scope.assuming(hypothesis), hints=(Hint.of(_assumed(hypothesis), {}),))
    has_earlier = And(*(substitute(condition, {n: n - 1}) for condition in claim.given if condition.free == {n}))
    step = inner.by_cases(has_earlier, partial(all_at_once, claim.formula, unfolding=True))
    return logic.induction(claim.given, over, step, bounded)


def prove_step(step: Step) -> Theorem:
    """A proof of a step from its own hypotheses. One that is inside an induction needs that induction to close."""
    theorem = _open_theorem(step)
    return _or_unaided(step.claim, partial(_closed, step, theorem))


def recall_step(step: Step) -> Theorem:
    """A proof of a step that is only cited. One from an earlier run in this process serves, for the same claim."""
    if (key := (step.reason, step.claim)) in _recalled:
        _outcomes[step] = _recalled[key]
    else:
        _recalled[key] = prove_step(step)
    return _recalled[key]


def _closed(step: Step, theorem: Theorem) -> Theorem:
    scope = start(*step.claim.given)
    for induction in step.proof.steps:
        if isinstance(induction, Induction) and any(alike(h, _hypothesis_of(induction)) for h in theorem.given):
            theorem = logic.cut(theorem, scope.check(_hypothesis_proved(induction)))
    return _establishing(step.claim, theorem)


def _or_unaided(claim: Claim, prove: Callable[[], Theorem]) -> Theorem:
    """A step is never weaker than its claim: reasons that fail, or that mislead the search, are done without."""
    try:
        return prove()
    except Refused:
        if found := attempt(prove_claim, claim):
            return found
        raise


def _establishing(claim: Claim, theorem: Theorem) -> Theorem:
    if not theorem.establishes(claim):
        raise Refused("the hypotheses contradict each other, or do not cover what was assumed")
    return theorem


def _open_theorem(step: Step) -> Theorem:
    """The step's theorem, which may still assume the hypothesis of an induction."""
    if step not in _outcomes:
        _outcomes[step] = Refused(f"{step.reason} rests on itself")
        try:
            _outcomes[step] = _prove(step)
        except Refused as refusal:
            _outcomes[step] = _bare(refusal)
        except BaseException:
            del _outcomes[step]
            raise
    if isinstance(outcome := _outcomes[step], Refused):
        raise _bare(outcome)
    return outcome


def _bare(refusal: Refused) -> Refused:
    """A copy with no traceback, which would keep a whole search alive."""
    return (Blocked if isinstance(refusal, Blocked) else Refused)(str(refusal))


def _prove(step: Step) -> Theorem:
    if plainly in step.by:
        facts = [_hint(reason).ground for reason in step.by if not isinstance(reason, Method)]
        scope = _start(step.claim, *(h for fact in facts for h in fact.given if not h.is_plain))
        return _closing(step, _plainly(step.claim.formula, facts, _relying(step, scope)))
    is_bare = set(step.by) <= {algebra} and not step.standing and not any(_continuations(step))
    if is_bare and not isinstance(step, Induction):
        return prove_claim(step.claim)
    return _or_unaided(step.claim, partial(_as_scripted, step))


def _relying(step: Step, scope: Scope) -> Scope:
    """The facts that a step relies on: for all values, and as they stand if the step has their hypotheses."""
    facts = list(map(_theorem, step.standing))
    return scope.using(*map(as_lemma, facts), *(fact for fact in facts if set(fact.given) <= set(scope.given)))


def _plainly(formula: Term, facts: list[Theorem], scope: Scope) -> Theorem:
    """By z3 alone. A fact may speak of a variable that the formula binds, by its name."""
    if isinstance(formula, Binder):
        variable, body, inner = scope.enter(formula)
        return scope.check(logic.generalise(_plainly(body, facts, inner), variable, formula.domain))
    if not facts:
        return scope.decide(formula)
    fact, *rest = facts
    if (unmet := next((hypothesis for hypothesis in fact.given if not scope.holds(hypothesis)), None)) is None:
        return _plainly(formula, rest, scope.using(scope.check(fact)))
    return scope.by_cases(unmet, partial(_plainly, formula, facts), partial(_plainly, formula, rest))


def _as_scripted(step: Step) -> Theorem:
    reasons = [reason if isinstance(reason, Method) else _hint(reason) for reason in step.by]
    hints = tuple(reason for reason in reasons if isinstance(reason, Hint))
    lines = [Hint.of(theorem, {}) for later in _continuations(step) if (theorem := attempt(_open_theorem, later))]
    scope = _start(step.claim, *(h for hint in (*hints, *lines) for h in hint.theorem.given if not h.is_plain))
    scope.search.expects_telescoping = telescoping in step.by
    scope = _relying(step, scope)
    scope = scope.using(*(as_lemma(hint.ground) for hint in hints if not hint.is_equation))
    if lines and not scope.is_defined(line := step.claim.sides[1]):
        defined = attempt(all_at_once, Defined(line), replace(scope, hints=tuple(lines)), unfolding=False)
        scope = with_value(scope, defined) if defined else scope
    scope = replace(scope, hints=hints)
    return _closing(step, _or_explain(by_reasons(step.claim.formula, reasons, scope), scope))


def _closing(step: Step, theorem: Theorem) -> Theorem:
    """The step's theorem, without the hypothesis of its own induction."""
    if isinstance(step, Induction):
        bounded = start(*step.claim.given).prove(step.decreasing >= 0)
        return logic.induction(step.claim.given, step.over, theorem, bounded)
    return theorem


def _continuations(step: Step) -> Iterator[Step]:
    """The steps that go on from this one's line, if they are needed to show that the line has a value."""
    if step.chain and not _relying(step, start(*step.claim.given)).is_defined(line := step.claim.sides[1]):
        for later in dropwhile(lambda other: other.id != step.id, step.proof.steps):
            if later.id != step.id and later.chain and later.claim.sides[0] is line:
                yield later


def _hint(reason: Reason) -> Hint:
    if isinstance(reason, Instance):
        theorem, values = _theorem(reason.fact), reason.values
        if isinstance(reason.fact, Hypothesis):
            earlier = _earlier(reason.fact.induction)
            values = {earlier.get(variable, variable): value for variable, value in values.items()}
        return Hint.of(theorem, values, reason.reason)
    assert isinstance(reason, Fact)
    return Hint.of(_theorem(reason), {}, reason.reason)


def _theorem(fact: Fact) -> Theorem:
    try:
        match fact:
            case Axiom() | Lemma():
                return theorem_of(fact)
            case Reindexing():
                return fact.theorem
            case Step():
                return _open_theorem(fact)
            case Proof():
                return prove_step(fact.statement)
            case Chain() if fact.steps:
                return reduce(equality.transitive, map(_open_theorem, fact.steps))
            case Hypothesis():
                return _assumed(_hypothesis_of(fact.induction))
    except Refused as refusal:
        raise Blocked(f"it rests on {fact.reason}, which is not proved") from refusal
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
