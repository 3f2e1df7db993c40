"""Every bundled step, mutated, is caught: the checks can fail."""

from itertools import islice

import pytest
from mutants import is_proved, mutants, restated

from pyverify.check.targets import bundled
from pyverify.engines import sweep
from pyverify.engines.fuzz import fuzz
from pyverify.language.claims import Claim
from pyverify.points import compare
from pyverify.points.fillings import filled, own_examples

SIZE, MOST_TRIES = 4, 5
STRIDE = 7  # one step in so many is mutated, and the others with --thorough
STEPS = {f"{proof.id}/{step.id}": step for proof in bundled() for step in (*proof.steps, proof.statement)}


@pytest.fixture(autouse=True)
def stop_at_the_first_witness(monkeypatch):
    monkeypatch.setattr(sweep, "minimise", lambda claim, witness: witness)
    monkeypatch.setattr(compare._Side, "confirm", lambda side, term: None)


def fate(mutant):
    evidence = sweep.sweep(mutant, SIZE)
    if evidence.status == "exact":
        # A mutant may still be true. The sweep has then shown it for small sizes, and it must last beyond them.
        return "caught" if fuzz(mutant).witness else "still true"
    return "caught" if evidence.witness or fuzz(mutant).witness else "out of reach"


def fates(claim, kind):
    """What becomes of the mutants of one kind, up to the first that is caught."""
    found = []
    for mutant in islice(mutants(claim, kind), MOST_TRIES):
        found.append(fate(mutant))
        if found[-1] == "caught":
            break
    return found


def at_its_example(claim):
    """A claim about any function, as one about the function of its proof's example, where it must not fail."""
    for functions in own_examples(claim):
        others = tuple(each for each in claim.given if each.free.isdisjoint(functions))
        claim = filled(Claim(claim.formula, others), functions)
        assert fuzz(claim).status == "tested"
    return claim


def marked(at, name):
    """The sample is of the paper and its companions. Mutants of limits, and of claims about any function, are slow."""
    is_slow = not name.startswith("pitman-yor/") or "sticks-sum-to-one" in name
    return pytest.param(name, marks=[pytest.mark.thorough] * bool(at % STRIDE or is_slow))


@pytest.mark.parametrize("name", [marked(at, name) for at, name in enumerate(STEPS)])
def test_a_mutated_step_is_caught(name, record_property):
    claim = at_its_example(STEPS[name].claim)
    found = {kind: fates(claim, kind) for kind in ("off by one", "sign", "dropped factor")}
    if sum("caught" in each for each in found.values()) < 2:
        found["wrong side"] = fates(claim, "wrong side")
    record_property("mutants", found)
    unreached = [kind for kind, each in found.items() if "out of reach" in each and "caught" not in each]
    for kind in unreached:
        # No engine can evaluate these, so the kernel alone guards them: it must refuse one, given the step's reasons.
        assert not all(is_proved(restated(STEPS[name], mutant)) for mutant in islice(mutants(claim, kind), MOST_TRIES))
    if not any("caught" in each for each in found.values()):
        assert unreached and sweep.sweep(claim, SIZE).status != "exact" and is_proved(STEPS[name]), found
