"""The engines as a worker calls them: each takes a claim and returns plain data.

They are imported on first use, so that a claim which is settled early pays for none of the later ones.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pyverify.evidence import Evidence, Status, Witness
from pyverify.language.claims import Claim
from pyverify.language.proof import Step
from pyverify.language.terms import TRUE, Term
from pyverify.language.vocabulary import Ne

KERNEL = "kernel"
FEW_EXAMPLES, FEW_COSTLY_EXAMPLES = 7, 3  # random points
MOST_EXCEPTIONS = 3  # candidates for "holds except where"; each costs a search for a proof
SHARED_SWEEPS = 6  # neighbouring steps share the values that they compute; beyond that, those only fill memory

_swept: list[Claim] = []  # since values were last forgotten


@dataclass(frozen=True)
class Derivation(Evidence):
    """The kernel's evidence for a claim that it proved."""

    axioms: tuple[str, ...] = ()
    certificates: tuple[str, ...] = ()
    typeset: tuple[tuple[str, Term], ...] = ()  # a step's certificates as terms, for the site


@dataclass(frozen=True)
class RandomFailure(Evidence):
    """The fuzzer's evidence against a claim. Given `replay`, a later run tries the same point first."""

    replay: bytes = b""


def load() -> None:
    """Import them all now, so that workers forked from here on start warm."""
    for name in ("search.scripts", "engines.hunt", "engines.sweep", "engines.fuzz", "engines.recompute"):
        import_module(f"pyverify.{name}")
    import_module("z3")
    import_module("pyverify.search.tactics").TACTICS.load()


def prove(goal: Claim | Step, *, is_cited: bool = False, **limits: int) -> Evidence:
    from pyverify.kernel.theorem import Refused
    from pyverify.search.scripts import Blocked, prove_claim, prove_step, recall_step

    try:
        if isinstance(goal, Step):
            theorem, claim = (recall_step if is_cited else prove_step)(goal), goal.claim
        else:
            theorem, claim = prove_claim(goal, **limits), goal
    except Refused as refusal:
        return Evidence(KERNEL, Status.UNDECIDED, str(refusal), is_blocked=isinstance(refusal, Blocked))
    if not theorem.establishes(claim):
        return Evidence(KERNEL, Status.UNDECIDED, "the theorem that was found is not this claim")
    axioms = sorted(axiom.id for axiom in theorem.axioms)
    certificates = dict.fromkeys(f"{name}: {term}" for name, term in theorem.certificates)
    return Derivation(
        KERNEL,
        Status.PROVED,
        "all sizes",
        axioms=tuple(axioms),
        certificates=tuple(certificates),
        typeset=theorem.certificates if isinstance(goal, Step) else (),
    )


def hypotheses(claim: Claim) -> Evidence:
    """Whether the hypotheses can be met. The count `models` is 1 if z3's suggestion does meet them."""
    from pyverify.conditions import Assumptions
    from pyverify.evaluate import OutOfReach
    from pyverify.points.compare import is_admissible

    assumptions = Assumptions.of(claim.given)
    if assumptions.is_contradictory():
        return Evidence("hypotheses", Status.VACUOUS, "the hypotheses contradict each other")
    model, conditions = assumptions.model() or {}, Claim(TRUE, claim.given)
    try:
        is_met = model.keys() >= set(conditions.variables) and is_admissible(conditions, model)
    except OutOfReach:
        is_met = False
    summary = "they can be met" if is_met else "no point is known that meets them"
    return Evidence("hypotheses", Status.UNDECIDED, summary, {"models": int(is_met)})


def glance(claim: Claim) -> Evidence:
    from pyverify.engines.hunt import hunt

    return hunt(claim, quick=True)


def is_plausible(seen: Evidence) -> bool:
    """Whether a glance found points, and all of them passed."""
    return bool(seen.counts.get("points") or seen.counts.get("estimates")) and not seen.witness


def if_plausible(
    look: Callable[[Claim], Evidence], go_on: Callable[[Claim], Evidence], claim: Claim
) -> tuple[Evidence, Evidence | None]:
    return (seen := look(claim)), go_on(claim) if is_plausible(seen) else None


def hunt(claim: Claim) -> Evidence:
    from pyverify.engines.hunt import hunt

    return hunt(claim)


def sweep(claim: Claim, size: int | None = None, *, is_step: bool = False) -> Evidence:
    from pyverify.engines.sweep import sweep
    from pyverify.evaluate.exact import forget_values

    goes_on = _swept and not set(claim.sides).isdisjoint(_swept[-1].sides)  # a chain is worth keeping them longer for
    if len(_swept) >= SHARED_SWEEPS * (2 if goes_on else 1):
        forget_values()
        _swept.clear()
    _swept.append(claim)
    return sweep(claim, size, is_step=is_step)


def fuzz(claim: Claim, **settings: Any) -> Evidence:
    from pyverify.engines.fuzz import fuzz

    return fuzz(claim, **settings)


def brief_fuzz(claim: Claim) -> Evidence:
    """For a claim that the hunt has been over, and whose author is waiting."""
    from pyverify.points.compare import has_infinite_part

    return fuzz(claim, examples=FEW_COSTLY_EXAMPLES if has_infinite_part(claim.formula) else FEW_EXAMPLES)


def deny(claim: Claim) -> Evidence:
    from pyverify.engines.denial import deny

    return deny(claim)


def recompute(claim: Claim) -> Evidence:
    from pyverify.engines.recompute import recompute

    return recompute(claim)


def exception(claim: Claim, witness: Witness) -> str:
    """An equation that the witness meets and outside which the claim is proved, if one is found."""
    from pyverify.points.witnesses import exceptional_sets

    for equation in exceptional_sets(claim, witness)[:MOST_EXCEPTIONS]:
        elsewhere = Claim(claim.formula, (*claim.given, Ne(*equation.parts)))
        if isinstance(if_plausible(glance, prove, elsewhere)[1], Derivation):
            return " = ".join(map(str, equation.parts))
    return ""
