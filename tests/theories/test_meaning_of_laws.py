"""What independent draws, a written-out density and an expectation mean, as the kernel is told."""

import pytest

from pyverify.language import *
from pyverify.language.expectations import absolute_sum, conditions, density_meaning, formula, support, written_out
from pyverify.language.substitution import alike
from pyverify.language.terms import ONE, ZERO, Binder

i, j, k, n = integers("i j k n")
a, x = reals("a x")
(f,) = functions("f")
u, v, z = sequence("u", real=True), sequence("v", real=True), sequence("z")
GROWING = Independent(Uniform(0, j), j, n)
WITHIN = ForAll(v[j].in_(Interval(0, j)), (j, 1, n))


@pytest.mark.parametrize(
    ("law", "expected"),
    [
        (GROWING, [n >= 0, ForAll(ZERO < j, (j, 1, n))]),
        (Distribution(f(k), k.in_(Range(1, n))), [ForAll(f(k) >= 0, (k, 1, n)), Eq(Sum(f(k), (k, 1, n)), 1)]),
        (
            Distribution(f(x), x.in_(Interval(0, a))),
            [ForAll(f(x) >= 0, x.in_(Interval(0, a))), Eq(Integral(f(x), (x, 0, a)), 1)],
        ),
    ],
    ids=str,
)
def test_where_there_is_such_a_law(law, expected):
    assert alike(And(*conditions(law)), And(*expected))


def test_each_draw_lies_in_its_own_support():
    assert alike(support(GROWING), Binder("where", v, Tuples(n, Reals), WITHIN))
    counts = ForAll(z[j].in_(Range(0, j)), (j, 1, n))
    assert alike(support(Independent(Binomial(j, a), j, n)), Binder("where", z, Tuples(n, Range(-oo, oo)), counts))
    weighted = If(WITHIN, v[j] * Product(1 / (i - ZERO), (i, 1, n)), 0)
    assert alike(written_out(Expect(v[j], v, GROWING)), Binder("integral", v, Tuples(n, Reals), weighted))


def test_a_discrete_law_has_no_mass_off_its_whole_numbers():
    law = Distribution(f(k), k.in_(Range(1, n)))
    inside = Eq(floor(x), x) & ((ONE <= floor(x)) & (floor(x) <= n))
    assert alike(density_meaning(law, x), If(And(*conditions(law)), If(inside, f(floor(x)), 0), ONE / 0))


def test_a_written_out_law_is_its_density_on_its_support_and_zero_elsewhere():
    law = Distribution(f(x), x.in_(Interval(0, 1)))
    assert density_meaning(law, a).parts[1] is If((ZERO < a) & (a < 1), f(a), 0)
    assert alike(written_out(Expect(x, x, law)), Integral(x * f(x), (x, 0, 1)))


def test_no_variable_is_captured():
    assert v in support(Independent(Uniform(0, v[j]), j, n)).free
    assert j in formula(Independent(Exponential(rate=1), j, n), Tuple(j * a, i, n)).free
    assert u in written_out(Expect(u[1] * v[1], v, Dirichlet(Tuple(a, j, n)))).free


def test_a_series_must_converge_absolutely():
    law = Distribution(f(k), k.in_(Range(1, oo)))
    assert alike(absolute_sum(Expect(-k, k, law)), Sum(abs(-k) * f(k), (k, 1, oo)))


def test_the_last_share_is_what_the_others_leave():
    found = written_out(Expect(v[i], v, Dirichlet(Tuple(a, j, n))))
    size, (first, (is_inside, body, outside)) = length(Tuple(a, j, n)), (found.variable, found.body.parts)
    rest = 1 - Sum(first[j], (j, 1, size - 1))
    assert found.domain is Tuples(size - 1, Interval(0, 1)) and outside is ZERO
    assert alike(is_inside, rest > 0)
    assert alike(body.parts[0], Tuple(If(j < size, first[j], rest), j, size)[i])
