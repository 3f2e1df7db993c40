"""What a reader of the bundled proofs meets: the order, the sentences and the symbols."""

import re
from collections import Counter

import pytest

from pyverify.check.citations import all_parts, cited_inductions
from pyverify.check.targets import bundled
from pyverify.language.printer import pretty
from pyverify.language.sorts import TUPLES
from pyverify.proofs.pitman_yor import lemma_2_3, proposition_2_2
from pyverify.report.notation import Glossary

each_proof = pytest.mark.parametrize("proof", bundled(), ids=lambda proof: proof.id)


def in_order(proof):
    return [step for section in proof.outline for step in section.steps]


def terms(proof):
    return [term for part in all_parts(proof) for term in (part.claim.formula, *part.claim.given)]


def test_the_papers_chain_comes_first():
    ids = [step.id for step in in_order(lemma_2_3.proof)]
    assert ids[:8] == ["rescale", "runs", "rising", "bijection", "nest", "a", "pull-out", "b"]
    assert [section.folded for section in lemma_2_3.proof.outline] == [False, False, True, True, True, False]
    assert [step.id for step in in_order(proposition_2_2.proof)][:3] == ["draws", "likelihood", "sticks"]


@each_proof
def test_every_step_has_a_sentence_and_follows_the_induction_that_it_assumes(proof):
    order = in_order(proof)
    assert [step.id for step in proof.steps if not step.why] == []
    assert all(order.index(induction) <= order.index(step) for step in order for induction in cited_inductions(step))


@each_proof
def test_every_symbol_has_one_meaning(proof):
    entries = Glossary(proof.symbols).new_in(*terms(proof))
    explained = {entry.symbol for entry in entries}
    sequences = {variable for term in terms(proof) for variable in term.free if variable.sort in TUPLES}
    assert {*proof.claim.variables, *sequences} <= explained
    looks = Counter(pretty(entry.symbol) for entry in entries if entry.symbol.sort not in TUPLES)
    assert [look for look, count in looks.items() if count > 1] == []


@each_proof
def test_no_formula_has_arithmetic_left_undone(proof):
    assert [
        text for text in map(pretty, terms(proof)) if re.search(r"[+−] ?\d ?[+−] ?\d", text.replace("−1}", "}"))
    ] == []
