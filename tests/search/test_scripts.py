"""The prover alone, with no sweep and no fuzzer: steps must join up, and what is false is not proved."""

from itertools import chain, islice

import pytest
from mutants import KINDS, is_proved, mutants, restated

from pyverify import axioms
from pyverify.engines.hunt import hunt
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_1, lemma_3_2, lemma_3_3, proposition_2_2, theorem_2_1
from pyverify.search.scripts import prove_claim, prove_step

PAPER = [module.proof for module in (lemma_3_1, lemma_3_2, lemma_3_3, proposition_2_2, lemma_2_3, theorem_2_1)]
STRIDE = 10
k, n = integers("k n")
x, y = reals("x y")
(f,) = functions("f")


@pytest.mark.thorough
def test_the_paper_rests_on_few_axioms():
    used = {axiom.id for axiom in prove_step(theorem_2_1.proof.statement).axioms}
    assert {"euler-integral", "independence", "same-block", "sorting", "first-element"} <= used
    assert used.isdisjoint({"order-and-gaps", "occupied-labels"}) and len(used) <= 15


@pytest.mark.parametrize("proof", PAPER, ids=lambda proof: proof.id)
def test_no_false_mutant_is_proved(proof, request):
    """One kind of change to a sample of the steps; every kind to every step, several times over, with --thorough."""
    is_thorough, refused = request.config.getoption("thorough"), 0
    steps = [*proof.steps, proof.statement][:: 1 if is_thorough else STRIDE]
    for place, step in enumerate(steps):
        changed = [list(islice(mutants(step.claim, kind), 3)) for kind in KINDS]
        changed = [claims for claims in changed if claims]
        for claim in chain(*changed) if is_thorough else changed[place % len(changed)][:1]:
            if is_proved(restated(step, claim)):
                assert not hunt(claim).status.is_fault, (step.id, claim)
            else:
                refused += 1
    assert refused >= len(steps) * 3 / 4


@pytest.mark.parametrize(
    ("proof", "erratum"),
    [(proof, erratum) for proof in PAPER for erratum in proof.errata],
    ids=lambda part: part.id,
)
def test_no_erratum_is_proved(proof, erratum, request):
    """With no hints, or by the reasons of the statement; with --thorough, by those of the steps beside it too."""
    with pytest.raises(Refused):
        prove_claim(erratum.claim)
    near = [step for step in proof.steps if step.claim.sides[:1] == erratum.claim.sides[:1]]
    steps = [proof.statement, *near] if request.config.getoption("thorough") else [proof.statement]
    assert not any(is_proved(restated(step, erratum.claim)) for step in steps)


RISING = Definition("rising", [n], lambda rising: If(n <= 0, 1, (x + n - 1) * rising(n - 1)))


def by_induction(value, *, with_base=True):
    proof = Proof("induction", Eq(RISING(n), value), given=[n >= 0])
    induction = proof.induction("all", proof.claim.formula, over=[n], decreasing=n)
    line = proof.chain(RISING(n), given=[n >= 1])
    line.step("unfold", (x + n - 1) * RISING(n - 1), by=definition)
    line.step("hypothesis", value, by=induction.hypothesis)
    base = [proof.step("base", proof.claim.formula, given=[Eq(n, 0)])] if with_base else []
    induction.conclude(by=[*base, line])
    proof.conclude(by=induction)
    return proof


def test_an_induction_discharges_its_hypothesis():
    proof = by_induction(rf(x, n))
    assert all(map(is_proved, [*proof.steps, proof.statement]))


@pytest.mark.parametrize("with_base", [True, False])
def test_an_induction_with_a_false_base_proves_none_of_its_steps(with_base):
    proof = by_induction(2 * rf(x, n), with_base=with_base)
    assert not any(is_proved(step) for step in [*proof.steps, proof.statement] if step.id != "unfold")


def test_an_induction_cannot_cite_its_own_goal():
    proof = Proof("circular", Eq(f(n), 0), given=[n >= 0])
    induction = proof.induction("all", proof.claim.formula, over=[n], decreasing=n)
    induction.conclude(by=induction.hypothesis.at(n=n))
    assert not is_proved(induction)


def test_a_cycle_is_refused():
    proof = Proof("cycle", Eq(f(x), 0))
    proof.conclude(by=proof.step("again", Eq(f(x), 0), by=proof))
    assert not is_proved(proof.statement)
    assert not is_proved(proof.steps[0])


def test_a_chain_must_reach_the_right_side():
    proof = Proof("short", Eq(f(x), f(y) + 1), given=[Eq(f(x), f(y))])
    assert is_proved(proof.chain(f(x)).step("only", f(y)))
    assert not is_proved(proof.statement)


@pytest.mark.parametrize(("first_case", "covers"), [(x >= 0, True), (x > 0, False)])
def test_the_cases_must_cover_the_domain(first_case, covers):
    """Where the cases leave out 0, the statement is false there."""
    one = Definition("one", [x], lambda one: If(first_case, one(-1), If(x < 0, 1, 2)))
    proof = Proof("cases", Eq(one(x), 1))
    for name, case in (("first", first_case), ("negative", x < 0)):
        assert is_proved(proof.chain(one(x), given=[case]).step(name, 1, by=definition))
    assert is_proved(proof.statement) is covers


@pytest.mark.parametrize(("condition", "is_enough"), [(x > 1, True), (x > 0, False)])
def test_a_cited_result_must_have_its_hypotheses(condition, is_enough):
    proof = Proof(
        "moment", Eq(Expect(y**-1 * (1 - y) ** 0, y, Beta(x, 1)), beta(x - 1, 1) / beta(x, 1)), given=[condition]
    )
    proof.conclude(by=lemma_3_1.proof)
    assert is_proved(proof.statement) is is_enough
    if is_enough:
        assert axioms.euler_integral in prove_step(proof.statement).axioms


def test_a_sum_over_compositions_by_its_first_part():
    b, j = sequence("b"), integers("j")[0]
    weight = Sum(x ** length(b), b.in_(Compositions(n)))
    closed = If(n >= 1, x * (1 + x) ** (n - 1), 1)
    proof = Proof("parts", Eq(weight, closed), given=[n >= 0, x > 0])
    induction = proof.induction("all", proof.claim.formula, over=[n], decreasing=n)
    base = proof.step("none", proof.claim.formula, given=[Eq(n, 0)], by=axioms.empty_composition)
    line = proof.chain(weight, given=[n >= 1])
    line.step("first", Sum(x * weight.where(n=n - j), (j, 1, n)), by=axioms.first_part)
    line.step("rest", Sum(x * closed.where(n=n - j), (j, 1, n)), by=induction.hypothesis)
    line.step("sum", closed)
    induction.conclude(by=[base, line])
    proof.conclude(by=induction)
    assert [step.id for step in (*proof.steps, proof.statement) if not is_proved(step)] == []
