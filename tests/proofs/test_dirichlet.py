"""The definitions of proofs/dirichlet/ against literal listings, since a proof says nothing of a wrong model."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from pyverify.engines.sweep import sweep
from pyverify.evaluate import exact_value
from pyverify.evidence import Status
from pyverify.kernel.theorem import Refused
from pyverify.language import Claim, Eq
from pyverify.proofs.dirichlet import finite_marginals, finite_mixture_limit, model, posterior, restaurant, urn
from pyverify.search.scripts import prove_claim

ALPHA, MASSES = Fraction(3, 2), (Fraction(1, 6), Fraction(1, 3), Fraction(1, 2))
CELLS = [(2,), (1, 1), (3, 1, 3), (2, 2, 1, 2)]


def at(term, **values):
    values = {"alpha": ALPHA, "p": MASSES, **values}
    return exact_value(term, {variable: values[variable.name] for variable in term.free})


def listed_restaurant(cells, dishes=()):
    """Follow every choice of whom to sit beside; `dishes` has the cell of each customer who is seated."""
    if not cells:
        return 1
    joining = sum(listed_restaurant(cells[1:], (*dishes, dish)) for dish in dishes if dish == cells[0])
    opening = ALPHA * MASSES[cells[0] - 1] * listed_restaurant(cells[1:], (*dishes, cells[0]))
    return (joining + opening) / (ALPHA + len(dishes))


@pytest.mark.parametrize("cells", CELLS)
def test_sticks_urn_and_restaurant_give_the_listed_chance(cells):
    terms = model.moment(model.counts(model.x)), model.urn_law(model.x), restaurant.proof.claim.sides[0]
    assert {at(term, x=cells, n=len(cells)) for term in terms} == {listed_restaurant(cells)}


@pytest.mark.parametrize("components", [1, 2, 4])
def test_the_finite_mixture_adds_up_its_labels(components):
    def chance(labels):
        return prod((ALPHA / components + labels[:i].count(label)) / (ALPHA + i) for i, label in enumerate(labels))

    listed = Counter()
    for labels in product(range(1, components + 1), repeat=3):
        assert at(finite_mixture_limit.label_law, z=labels, M=components) == chance(labels)
        listed[tuple(list(dict.fromkeys(labels)).index(label) + 1 for label in labels)] += chance(labels)
    for partition in (1, 1, 1), (1, 2, 1), (1, 2, 3):
        assert at(finite_mixture_limit.finite.last, C=partition, n=3, M=components) == listed[partition]


@pytest.mark.parametrize("result", [finite_marginals, posterior, urn, restaurant])
def test_a_statement_with_another_alpha_on_one_side_is_refuted(result):
    left, right = result.proof.claim.sides
    wrong = Claim(Eq(left, right.where(alpha=model.alpha + 1)), result.proof.claim.given)
    assert sweep(wrong).status is Status.REFUTED


def test_the_base_masses_must_add_up_to_one():
    claim = urn.same_cell.steps[-1].claim
    assert prove_claim(claim).establishes(claim)
    with pytest.raises(Refused):
        prove_claim(Claim(claim.formula, claim.given[:-1]))


def test_table_numbers_are_not_exchangeable():
    (erratum,) = restaurant.proof.errata
    reordered, as_seated = (at(side, C=(1, 2), sigma=(2, 1)) for side in erratum.claim.sides)
    assert (reordered, as_seated) == (0, ALPHA / (ALPHA + 1))
