from fractions import Fraction

import pytest

from pyverify import InputError
from pyverify.check.citations import cited_steps
from pyverify.check.targets import resolve
from pyverify.language import *
from pyverify.report.example import NO_CASE, worked_example, worked_examples


def by_id(example):
    return {step.id: worked for step, worked in example.steps.items()}


def test_defaults_give_way_when_the_sizes_change():
    example = worked_example(*resolve(["lemma-3.2"]), {"sizes": "2,5"})
    steps = by_id(example)
    assert example.at == {"sizes": "2,5", "d": "1/2"}
    assert steps["draw"].at == {"sigma": "1,2", "i": "2"}
    assert [Fraction(side.text) for side in steps["statement"].sides] == [1 / (Fraction(3, 2) * Fraction(9, 2))] * 2
    assert steps["empty-urn"].skipped == NO_CASE


def test_a_proof_without_an_example_gets_a_simple_one():
    x, y = reals("x y")
    proof = Proof("root", Eq(sqrt(x**2), x), given=[x > 10])
    proof.step("between", x * y > 0, given=[y > x])
    example = worked_example(proof)
    assert 10 < Fraction(example.at["x"]) < Fraction(by_id(example)["between"].at["y"])
    assert not example.has_fault


def test_values_that_break_the_hypotheses_are_refused():
    with pytest.raises(InputError, match="d < 1"):
        worked_example(*resolve(["lemma-3.2"]), {"d": "2"})


def test_values_are_tidy_and_have_none_of_the_evaluators_words():
    steps = by_id(worked_example(*resolve(["pitman-yor/number-of-tables"]), {"n": "2"}))
    assert steps["power-law"].sides[1].text == "4/sqrt(pi)"
    assert steps["mean-growth"].outcome == "{1} on the right; the other side is not computed"


def test_an_outline_keeps_the_order_of_writing_and_may_cite_forwards():
    (n,) = integers("n")
    proof = Proof("p", Eq(n, n), given=[n >= 0])
    induction = proof.induction("all", Eq(n, n), over=[n], decreasing=n)
    main = proof.step("main", Eq(n, n), by=lambda: detail)
    broken = proof.step("broken", Eq(n, n), by=lambda: "no reason")
    proof.section("Details", folded=True)
    detail = proof.step("detail", Eq(n, n))
    induction.conclude(by=main)
    assert [section.steps for section in proof.outline] == [[induction, main, broken], [detail], [proof.statement]]
    assert main.by == (detail,)
    with pytest.raises(InputError, match=r"test_example.py:\d+: the reasons of step broken"):
        cited_steps(broken)


def test_examples_that_share_a_worker_are_as_if_worked_alone():
    (x,) = reals("x")
    proofs = [Proof(f"above-{low}", Eq(sqrt(x**2), x), given=[x > low]) for low in (1, 10)]
    empty = Proof("empty", Eq(x, 0), given=[x > 1, x < 0])
    found = worked_examples([proofs[0], empty, proofs[1]], seconds=30, jobs=1)
    assert [found[proof] for proof in proofs] == [worked_example(proof) for proof in proofs]
    assert "no simple example" in found[empty]
