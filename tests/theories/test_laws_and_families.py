"""Every law and family, through the engines and printers, with each trusted field held against independent values."""

import itertools
from fractions import Fraction

import pytest
from brute_force import inexact, is_true, value, value_or_none
from scipy import stats

from pyverify import verify
from pyverify.conditions.domains import requirements
from pyverify.language import *
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.read.reader import read_term
from pyverify.language.records import RECORDS, Family, Law
from pyverify.language.terms import Number

SCIPY = {"beta_law": stats.beta}
GRID = [-1, 0, Fraction(1, 2), 1, 3]
(y,), (i, n), z = reals("y"), integers("i n"), sequence("z")


def every(kind):
    return pytest.mark.parametrize("record", [each for each in RECORDS.values() if isinstance(each, kind)], ids=str)


@every(Law)
def test_a_law_is_scipys(record):
    for values in itertools.product(GRID, repeat=len(record.parameters)):
        parameters, known = list(map(Number, values)), SCIPY[record.name](*map(float, values))
        exists = all(is_true(ways[-1], {}) for ways in requirements(record(*parameters)))
        assert exists == (known.support()[0] < known.support()[1])
        if exists:
            assert [value(end, {}) for end in record.support(*parameters).parts] == list(known.support())
            for point in Fraction(1, 7), Fraction(2, 3):
                density = value(record.density(*parameters, Number(point)), {})
                assert float(inexact(density)) == pytest.approx(known.pdf(float(point)))


@every(Law)
def test_a_law_in_every_engine_and_printer(record):
    mass = Expect(1, y, record(*range(2, 2 + len(record.parameters))))
    assert read_term(plain(mass)) is mass
    assert record.called in pretty(mass) and record.called in latex(mass)
    assert [verify(Eq(mass, total)).status for total in (1, 2)] == ["proved", "refuted"]
    assert verify(Eq(Expect(1, y, record(*[-1] * len(record.parameters))), 1)).status == "undefined"


@every(Family)
@pytest.mark.parametrize("size", range(-1, 5))
def test_a_family_is_the_one_that_brute_force_lists(record, size):
    members = list(record.members(size))
    assert sorted(members) == sorted(value(record(size), {}))
    assert record.count(size) == len(members)
    rows = (row for length in range(5) for row in itertools.product(range(5), repeat=length))
    assert {row for row in rows if record.contains(size, row)} == set(members)
    for member in members:
        assert (len if record.size_is_length else sum)(member) == size
        assert all(value_or_none(fact, {z: member, n: size}) for fact in record.facts(z, n, i))


@every(Family)
def test_a_family_in_every_engine_and_printer(record):
    how_many = Sum(1, z.in_(record(n)))
    assert read_term(plain(how_many)) is how_many
    assert all(printer(how_many) != printer(how_many.where(n=3)) for printer in (pretty, latex))
    verdict = verify(Eq(how_many, n), given=[n >= 1])
    assert (verdict.status, verdict.counterexample) == ("refuted", {"n": 3})
