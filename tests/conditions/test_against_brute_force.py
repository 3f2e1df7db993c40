"""All that z3 is told, and every condition for having a value, held against direct evaluation on a grid of edges."""

import itertools
from fractions import Fraction

import brute_force
import pytest
from brute_force import NoValue, is_true, value, value_or_none

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import is_finite, membership_facts, requirements, spelled_out
from pyverify.conditions.facts import general_facts, order_facts
from pyverify.conditions.lemmas import Lemma
from pyverify.language import *
from pyverify.language.expectations import support
from pyverify.language.sorts import NUMBERS, SIGNATURES, Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Number, Op

i, m, n = integers("i m n")
x, y = reals("x y")
z, v = sequence("z"), sequence("v", real=True)

WHOLE = range(-3, 4)
GRID = {
    Sort.INTEGER: WHOLE,
    Sort.REAL: [*WHOLE, *(Fraction(odd, 2) for odd in (-5, -3, -1, 1, 3)), Fraction(-3, 4), Fraction(3, 4)],
    Sort.INTEGER_TUPLE: [word for size in range(3) for word in itertools.product((-1, 0, 1, 2), repeat=size)],
    Sort.REAL_TUPLE: [(), (Fraction(1, 4),), (Fraction(-1, 2),), (0, Fraction(1, 2))],
}
ARGUMENTS = {(): [()], (NUMBERS,): [(x,)], (NUMBERS, NUMBERS): [(x, y), (x, n)]}
NUMERIC = [
    Op(name, *arguments)
    for name, (takes, gives) in SIGNATURES.items()
    for arguments in ARGUMENTS.get(takes, [])
    if gives in NUMBERS and name != "trigamma"  # a series, which brute force does not sum
]


def points(*terms):
    variables = list(frozenset().union(*(term.free for term in terms)))
    for values in itertools.product(*(GRID[variable.sort] for variable in variables)):
        yield dict(zip(variables, values, strict=True))


@pytest.fixture(autouse=True)
def fewer_digits(monkeypatch):
    monkeypatch.setattr(brute_force, "TOLERANCE", 1e-20)
    monkeypatch.setattr(brute_force, "tidy", lambda x: round(x) if abs(x - round(x)) < 1e-20 else x)
    with brute_force.mp.workdps(30):
        yield


@pytest.mark.parametrize("term", [*NUMERIC, z[n]], ids=str)
def test_requirements_give_a_value(term):
    needs = requirements(term)
    met = [point for point in points(term) if all(any(is_true(way, point) for way in ways) for ways in needs)]
    assert met
    assert not [point for point in met if value_or_none(term, point) is None]


def test_a_beta_law_needs_positive_parameters():
    assert requirements(Beta(x, y)) == [[x > 0], [y > 0]]


def test_an_operation_that_is_not_listed_has_no_value():
    assert requirements(Op("same", x, y)) == [[]]


def test_whole_numbers_are_divided_as_reals():
    assert Assumptions.of([Eq(m, 1), Eq(n, 2)]).holds(Eq(m / n, Fraction(1, 2)))


def as_z3_reads(term, point):
    try:
        return value(term, point)
    except NoValue:
        return 1


ATOMS = [*NUMERIC, largest(z), partition_of(z), z, Tuple(i * i + 1, i, m), Tuple(i * i + 1, i, m)[n]]
ATOMS += [Sum(i, (i, m, n)), Product(i, (i, m, n))]


@pytest.mark.parametrize("atom", [atom for atom in ATOMS if any(True for _ in general_facts(atom))], ids=str)
def test_general_facts_are_true(atom, monkeypatch):
    monkeypatch.setattr(brute_force, "value", as_z3_reads)
    for fact in general_facts(atom):
        for lemma in (each for part in conjuncts(fact) for each in Lemma((), (), part).flattened()):
            if all(variable.sort is Sort.REAL for variable in lemma.variables):  # too many to list, so on the grid
                assert not [point for point in points(Defined(atom) & lemma.body) if not value(lemma.body, point)], fact
            else:
                assert not [point for point in points(atom) if not value(fact, point)], fact


@pytest.mark.parametrize("gather", [Sum, Product])
@pytest.mark.parametrize(
    ("body", "ends"),
    [(z[i], (1, length(z))), (v[i], (1, length(v))), (Indicator(i > 0), (m, n)), (Number(1), (m, n))],
    ids=str,
)
def test_order_facts_are_true(gather, body, ends):
    binder, told = gather(body, (i, *ends)), 0
    for point in points(binder):
        for fact in order_facts(binder, lambda test, at=point: value(ForAll(test(body), (i, *ends)), at)):
            assert value(fact, point), (fact, point)
            told += 1
    assert told


@pytest.mark.parametrize(
    ("binder", "facts"),
    [
        (Product(x, (i, 1, oo)), []),  # positive factors may tend to 0
        (Integral(x, (y, m, n)), []),  # the interval may be reversed
        (Integral(Indicator(y > 0), (y, m, n)), []),
        (Sum(x, (i, 1, oo)), [Sum(x, (i, 1, oo)) >= 0]),  # read as 0 where it diverges
    ],
    ids=str,
)
def test_little_is_said_of_infinite_binders(binder, facts):
    assert list(order_facts(binder, lambda test: True)) == facts
    assert not list(general_facts(binder))


@pytest.mark.parametrize("domain", [Permutations(n), Partitions(n), Compositions(n)], ids=str)
def test_membership_facts_are_true(domain):
    members = [{n: size, z: member} for size in range(4) for member in value(domain, {n: size})]
    for fact in membership_facts(z, domain):
        assert not [point for point in members if not is_true(fact, point)], fact


@pytest.mark.parametrize(
    ("member", "domain", "meaning"),
    [
        (i, Range(m, n), (m <= i) & (i <= n)),
        (i, Range(m, oo), m <= i),
        (i, Range(-oo, n), i <= n),
        (x, Interval(m, n), (Min(m, n) < x) & (x < Max(m, n))),
        (x, Interval(oo, n), n < x),
        (x, Interval(-oo, n), x < n),
        (z, Tuples(n, Range(1, 2)), z.in_(Tuples(n, Range(1, 2)))),
        (i, Where(i.in_(Range(m, 2)), i > 0).parts[1], (m <= i) & (i <= 2) & (i > 0)),
    ],
    ids=str,
)
def test_membership_is_spelled_out_exactly(member, domain, meaning):
    formula = spelled_out(member, domain)
    assert not [point for point in points(member, domain) if value(formula, point) != value(meaning, point)]


def test_supports_and_finite_domains():
    assert support(Beta(x, y)) is Interval(0, 1)
    assert support(Independent(Beta(x, y), i, n)) is Tuples(n, Interval(0, 1))
    assert all(map(is_finite, [Range(m, n), Tuples(n, Range(1, m)), Partitions(n)]))
    assert not any(map(is_finite, [Naturals, Range(-oo, n), Tuples(n, Naturals), Interval(0, 1), Beta(x, y)]))
    assert not is_finite(Independent(Beta(x, y), i, n))


@pytest.mark.parametrize(
    "term",
    [
        *(function(x) for function in (abs, sign, floor, ceiling)),
        *(Op(name, x, y) for name in ("add", "sub", "mul", "div", "min", "max", "mod")),
        *(Indicator(Op(name, x, y)) for name in ("eq", "ne", "lt", "le", "gt", "ge")),
        *(function(x, Number(size)) for function in (pow, rf) for size in (0, 1, 3)),
    ],
    ids=str,
)
def test_z3_computes_what_brute_force_does(term):
    for first, second in itertools.product([Fraction(-3, 2), Fraction(-1, 2), 0, Fraction(1, 2), 2], [-1, 2]):
        known = Assumptions.of([Eq(x, first), Eq(y, second)])
        assert known.holds(Eq(term, value(term, {x: first, y: second})))
        assert not known.is_contradictory()


@pytest.mark.parametrize("term", [x**-1, x ** Fraction(1, 2), x ** Fraction(3, 2), rf(x, -1), rf(x, Fraction(3, 2))])
def test_only_whole_counts_are_multiplied_out(term):
    assert not Assumptions.of([Eq(x, 4)]).holds(Eq(term, 1) | Eq(term, 4))


@pytest.mark.parametrize("relation", ["ne", "gt", "ge"])
def test_signs_of_numbers_and_of_products(relation):
    for term in [
        *map(Number, (-1, Fraction(-1, 2), 0, 1)),
        Number(0) * 2,
        Number(2) / -1,
        Number(-1) * -1,
        Number(-1) * 1,
    ]:
        for bound in (-1, 0, 1):
            formula = Op(relation, term, Number(bound))
            assert Assumptions.of([]).holds(formula) == value(formula, {}), formula
    assert not Assumptions.of([]).holds(Op(relation, exp(x), Number(1)))
    assert not Assumptions.of([Defined(gamma(x))]).holds(Op(relation, gamma(x), Number(-1)))
