"""Every lemma is proved by the kernel, and is cited as an axiom is."""

import pkgutil

import pytest

from pyverify import axioms, lemmas
from pyverify.check.citations import cited_results
from pyverify.engines.sweep import sweep
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.lemmas.lemma import Lemma
from pyverify.points.fillings import filled
from pyverify.search.facts import theorem_of
from pyverify.search.scripts import prove_step

i, n = integers("i n")
z = sequence("z")


@pytest.mark.parametrize("lemma", axioms.LEMMAS, ids=lambda lemma: lemma.id)
def test_it_is_proved(lemma):
    assert theorem_of(lemma).establishes(lemma.claim)


@pytest.mark.parametrize(
    ("lemma", "function"),
    [
        (axioms.order_and_gaps, Lambda(z, Product((1 / (i + 1)) ** z[i], (i, 1, length(z))))),
        (axioms.occupied_labels, Lambda(i, 1 + i + 3 * i**2)),
    ],
    ids=["order-and-gaps", "occupied-labels"],
)
def test_the_values_agree(lemma, function):
    assert sweep(filled(lemma.claim, {axioms.f: function}), 3).status == "exact"


def test_every_module_has_a_rank_and_is_in_the_catalogue():
    files = {module.name for module in pkgutil.iter_modules(lemmas.__path__)} - {"catalogue", "lemma"}
    assert sorted(lemmas.MODULES) == sorted(files)
    assert {lemma.rank[0] for lemma in axioms.LEMMAS} == set(range(len(files)))


def test_no_two_facts_share_an_id():
    ids = [fact.id for fact in (*axioms.LISTED, *axioms.LEMMAS)]
    assert len(set(ids)) == len(ids)


def test_a_false_lemma_proves_nothing():
    false = Lemma("false", "a slip", Eq(Sum(1, (i, 1, n)), n + 1), [n >= 0])
    proof = Proof("user", false.claim.formula, given=[n >= 0])
    proof.conclude(by=false)
    assert cited_results(proof) == []
    with pytest.raises(Refused, match="a slip, which is not proved"):
        prove_step(proof.statement)
