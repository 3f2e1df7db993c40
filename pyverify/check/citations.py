"""Which steps and results a proof rests on."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from pyverify.language.claims import Instance, Reason
from pyverify.language.proof import Chain, Erratum, Hypothesis, Proof, Step
from pyverify.lemmas.lemma import Lemma

Part = Step | Erratum
_Node = TypeVar("_Node")


def all_steps(proof: Proof) -> list[Step]:
    return [*proof.steps, proof.statement]


def all_parts(proof: Proof) -> list[Part]:
    return [*all_steps(proof), *proof.errata]


def cited_steps(step: Step) -> list[Step]:
    """The steps and statements that this one names as reasons, or may use in its side conditions."""
    return [cited for reason in (*step.by, *step.standing) for cited in _steps_of(reason)]


def cited_inductions(step: Step) -> list[Step]:
    """The inductions whose hypothesis this step uses. It is not proved until they are."""
    facts = (reason.fact if isinstance(reason, Instance) else reason for reason in (*step.by, *step.standing))
    return [fact.induction for fact in facts if isinstance(fact, Hypothesis)]


def _steps_of(reason: Reason) -> Iterator[Step]:
    match reason:
        case Instance():
            yield from _steps_of(reason.fact)
        case Lemma():
            pass  # It is no result of its own: the kernel proves it within the step that cites it.
        case Proof():
            yield reason.statement
        case Chain():
            yield from reason.steps
        case Step():
            yield reason


def cited_results(proof: Proof) -> list[Proof]:
    cited = (other.proof for step in all_steps(proof) for other in cited_steps(step))
    return [other for other in dict.fromkeys(cited) if other is not proof]


def cited_first(roots: Iterable[_Node], cites: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
    """The roots and all that they rest on, each after what it cites and otherwise in the order given."""
    seen: set[_Node] = set()
    ordered: list[_Node] = []
    pending = [(root, False) for root in reversed(list(roots))]
    while pending:
        node, is_ready = pending.pop()
        if is_ready:
            ordered.append(node)
        elif node not in seen:
            seen.add(node)
            pending += [(node, True), *((other, False) for other in reversed(list(cites(node))))]
    return ordered
