"""Every law and family, through the engines and printers, with each trusted field held against independent values."""

import itertools
import math
from fractions import Fraction

import pytest
from brute_force import is_true, value, value_or_none
from scipy import stats

from pyverify import verify
from pyverify.conditions import Assumptions
from pyverify.evaluate.errors import Undefined
from pyverify.evaluate.exact import exact_value
from pyverify.language import *
from pyverify.language.expectations import conditions, is_discrete, written_out
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.read.reader import read_term
from pyverify.language.records import RECORDS, Family, Law
from pyverify.language.sorts import Sort
from pyverify.language.stock import to_sympy
from pyverify.language.terms import Number, Op
from pyverify.search.scripts import prove_claim

SCIPY = {
    "beta_law": stats.beta,
    "uniform_law": lambda a, b: stats.uniform(a, b - a),
    "gamma_rate_law": lambda a, r: stats.gamma(a, scale=r and 1 / r),
    "gamma_scale_law": lambda a, s: stats.gamma(a, scale=s),
    "inversegamma_scale_law": lambda a, s: stats.invgamma(a, scale=s),
    "exponential_rate_law": lambda r: stats.expon(scale=r and 1 / r),
    "exponential_scale_law": lambda s: stats.expon(scale=s),
    "normal_variance_law": lambda m, v: stats.norm(m, max(v, 0) ** 0.5),
    "normal_sd_law": stats.norm,
    "lognormal_variance_law": lambda m, v: stats.lognorm(max(v, 0) ** 0.5, scale=math.exp(m)),
    "lognormal_sd_law": lambda m, s: stats.lognorm(s, scale=math.exp(m)),
    "studentt_law": stats.t,
    "bernoulli_law": stats.bernoulli,
    "binomial_law": stats.binom,
    "betabinomial_law": stats.betabinom,
    "poisson_law": stats.poisson,
    "geometric_start_law": lambda p, start: stats.geom(p if start in (0, 1) else -1, loc=start - 1),
    "negativebinomial_law": stats.nbinom,
}
GRID = [-1, 0, Fraction(1, 2), 1, 3]
(y,), (i, n), z, v = reals("y"), integers("i n"), sequence("z"), sequence("v", real=True)


def every(kind):
    return pytest.mark.parametrize("record", [each for each in RECORDS.values() if isinstance(each, kind)], ids=str)


def number(term, point=None):
    found = exact_value(term, point)
    return float(found if isinstance(found, Fraction) else to_sympy(found.term()))


def test_every_law_is_held_against_scipy():
    assert {*SCIPY, "categorical_law", "multinomial_law", "dirichlet_law"} == {
        name for name, record in RECORDS.items() if isinstance(record, Law)
    }


@pytest.mark.parametrize("name", SCIPY)
def test_a_laws_conditions_give_each_parameter_a_value(name):
    parameters = RECORDS[name].parameters
    for place in range(len(parameters)):
        given = conditions(
            Op(name, *parameters[:place], doubtful := floor(1 / parameters[place]), *parameters[place + 1 :])
        )
        assert Assumptions.of(given).is_defined(doubtful)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", SCIPY)
def test_a_law_is_scipys(name):
    grids = [[-1, 0, 1, 3] if each.sort is Sort.INTEGER else GRID for each in RECORDS[name].parameters]
    for values in itertools.product(*grids):
        law, known = Op(name, *map(Number, values)), SCIPY[name](*map(float, values))
        exists = all(is_true(condition, {}) for condition in conditions(law))
        assert exists == (known.support()[0] <= known.support()[1]), values
        for point in ([-1, 0, 1, 2, 4] if is_discrete(law) else [-2, Fraction(1, 7), Fraction(7, 3)]) * exists:
            expected = (known.pmf if is_discrete(law) else known.pdf)(float(point))
            assert number(density(law, point)) == pytest.approx(expected)


@pytest.mark.parametrize("name", [name for name in SCIPY if RECORDS[name].moment])
def test_moments_are_scipys(name):
    found = [number(RECORDS[name].moment(Number(1), Number(Fraction(1, 2)), order)) for order in range(5)]
    assert found == pytest.approx([SCIPY[name](1, 0.5).moment(order) for order in range(5)])


def test_the_laws_of_sequences_are_scipys():
    shares, counts = (Fraction(1, 6), Fraction(1, 3), Fraction(1, 2)), (2, 1, 3)
    floats, point = [*map(float, shares)], {v: shares, z: counts}
    for law, draw, expected in [
        (Categorical(v), z[1], floats[1]),
        (Multinomial(6, v), z, stats.multinomial(6, floats).pmf(counts)),
        (Multinomial(5, v), z, 0),
        (Dirichlet(z), v, stats.dirichlet(counts).pdf(floats)),
    ]:
        assert number(density(law, draw), point) == pytest.approx(expected)


@pytest.mark.parametrize("name", SCIPY)
def test_a_law_in_every_engine_and_printer(name):
    values = {"uniform_law": (1, 2), "geometric_start_law": (Fraction(1, 3), 1)}.get(name)
    values = values or [3 if each.sort is Sort.INTEGER else Fraction(1, 3) for each in RECORDS[name].parameters]
    law = Op(name, *map(Number, values))
    mass = Expect(1, y, law)
    assert read_term(plain(mass)) is mass
    assert RECORDS[name].called in pretty(mass) and RECORDS[name].called in latex(mass)
    assert prove_claim(Claim(Eq(written_out(mass), 1)))
    with pytest.raises(Undefined, match="there is no"):
        exact_value(Expect(1, y, Op(name, *[Number(-1)] * len(values))))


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
    assert (verdict.status, verdict.counterexample) == ("refuted", {"n": 3 if record.count(3) != 3 else 4})


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("density(Exponential(rate=r), x) == r*exp(-r*x)", "r > 0, x >= 0"),
        ("density(Uniform(a, b), x) == 1/(b - a)", "a < b, a <= x <= b"),
        ("density(Beta(1, 1), x) == 1", "0 <= x <= 1"),
        ("density(Gamma(1, rate=2), 0) == 2", ""),
        ("density(Gamma(1/2, rate=2), 0) == 0", ""),
    ],
)
def test_a_density_at_the_ends_of_its_support(claim, given):
    assert verify(claim, given=given).status == "proved"
