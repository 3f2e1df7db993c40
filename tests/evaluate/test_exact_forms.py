"""Closed forms beside the cases that they are made for: a value, where one is found, is the true one."""

from contextlib import suppress
from fractions import Fraction

import pytest
from brute_force import value
from flint import arb

from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.exact.regions import Region
from pyverify.language import *
from pyverify.language.read.reader import read_term
from pyverify.language.terms import as_term

(i, j, k), (x,) = integers("i j k"), reals("x")
s, z, sizes = map(sequence, ("s", "z", "sizes"))
v = sequence("v", real=True)


def over_two_labels_that_differ(summand):
    return f"Sum(Indicator(partition_of(z) == Tuple(i, i, 2))*({summand}), z in Tuples(2, Naturals))"


def gap(text, expected):
    found = exact_value(read_term(f"({text}) - ({expected})"))
    term = as_term(found) if isinstance(found, Fraction) else found.term()
    return arb(enclose(term, dict.fromkeys(term.free, Fraction(1, 3))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sum(2**z[1]*3**z[2], z in Tuples(2, Range(-oo, 0)))", "3"),
        ("Integral(3, v in Tuples(0, Interval(0, 1)))", "3"),
        ("Integral(y**2*exp(-x*y)*(1 + y), (y, 0, oo))", "2/x**3 + 6/x**4"),
        ("Integral(y*2**-y, (y, 0, oo))", "1/log(2)**2"),
        ("Limit((-1/2)**n*n + 1, n, oo)", "1"),
        ("Limit(gamma(2*n + 1/3)/gamma(2*n)/n**(1/3), n, oo)", "2**(1/3)"),
        ("Sum(rf(1/2, k)/rf(5/2, k), (k, 0, oo))", "3/2"),
        ("Sum((k - 3)**2*(k - 5)/2**k, (k, 0, oo))", "-52"),
        (over_two_labels_that_differ("Product(1/3**z[l], (l, 1, length(z)))"), "1/4 - 1/8"),
        (
            over_two_labels_that_differ("Product(1/3**z[l], (l, 1, length(z)))*Product(z[l], (l, 2, length(z)))"),
            "3/8 - 9/64",
        ),
        (over_two_labels_that_differ("Product(If(z[l] < 3, 5, 1)/2**z[l], (l, 1, length(z)))"), "16 - 125/16 - 1/48"),
    ],
)
def test_the_value(text, expected):
    assert gap(text, expected).contains(0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sum(floor(k/2)/2**k, (k, 0, oo))", "2/3"),
        ("Sum(floor(k**2/2 + k)/3**k, (k, 0, oo))", "21/16"),
        ("Sum(sqrt(((-1)**k)**2)/2**k, (k, 0, oo))", "2"),
        ("Sum(sqrt(((-2)**k)**2)/4**k, (k, 0, oo))", "2"),
        ("Sum(Abs((-2)**k)/4**k, (k, 0, oo))", "2"),
        ("Sum(log((-2)**k*(-3)**k)/2**k, (k, 0, oo))", "2*log(6)"),
        ("Sum(sqrt((-1)**k*(-1)**k*(-2)**(2*k))/4**k, (k, 0, oo))", "2"),
        ("Limit(gamma(3 - n + x)/gamma(2 - n + x)/n, n, oo)", "-1"),
        ("Limit(log(n - 1/2)/log(n + 1), n, oo)", "1"),
        ("Integral(1, v in Tuples(-1, Interval(0, 1)))", "0"),
        ("Sum(If(k**2 > 5*k, 1, 0)/2**k, (k, 0, oo))", "1/32"),
        ("Integral(If(y**2 < 2*y, 1, 0), (y, 0, 1))", "1"),
        ("Integral(If(y**2 < 2*y, 1, 0)*exp(-y), (y, 0, oo))", "1 - exp(-2)"),
        ("Integral(y*exp(-y**2), (y, 0, oo))", "1/2"),
        ("Limit(sqrt(x*n + 1)/sqrt(n), n, oo)", "sqrt(x)"),
    ],
)
def test_the_value_or_none(text, expected):
    with suppress(OutOfReach):
        assert gap(text, expected).contains(0)


@pytest.mark.parametrize(
    "text",
    [
        "Limit((-2)**n, n, oo)",
        "Limit(2**n, n, oo)",
        "Sum(2**-z[1], z in Tuples(1, Range(-oo, oo)))",
        over_two_labels_that_differ("Product(1/(4 - 2*count(z, j)), (j, 1, largest(z)))"),
        "Sum(Indicator(partition_of(z) == Tuple(1, i, 2))*0**(z[1] - z[2])/2**z[1], z in Tuples(2, Naturals))",
    ],
)
def test_no_value_is_made_up(text):
    with pytest.raises((Undefined, OutOfReach)):
        exact_value(read_term(text))


def test_an_interval_of_length_minus_one():
    assert exact_value(Integral(x + 1, (x, 1, 0))) == Fraction(-3, 2)


def test_a_reversed_box_is_given_no_sign():
    with pytest.raises(OutOfReach):
        exact_value(Integral(1, v.in_(Tuples(1, Interval(1, 0)))))


def test_the_terms_of_a_series_that_may_all_vanish_do_not_make_it_diverge():
    with pytest.raises(OutOfReach):
        exact_value(Sum(x * (k + 1), (k, 1, oo)), region=Region.whole(frozenset({x})))


@pytest.mark.parametrize(
    "summand",
    [
        as_term(1),
        Sum(i * s[i], (i, 1, length(s))),
        Sum(i * sizes[s[i]] + s[i] ** i, (i, 1, k)),
        Sum(i * sizes[z[i]] * sizes[s[i]], (i, 1, k)),
        Sum(Tuple(j * i, j, k)[s[i]], (i, 1, k)),
        Sum(Tuple(sizes[j] + Indicator(Eq(j, i)), j, k)[s[i]] ** i, (i, 1, k)),
        Sum(i * sizes[z[s[i]]], (i, 1, k)),
        largest(head_of(s, Min(k, 2))),
    ],
    ids=str,
)
def test_orders_that_a_summand_can_tell_apart_are_not_merged(summand):
    term = Sum(summand, s.in_(Permutations(k)))
    for size in (-1, 0, 4):
        point = {k: size, sizes: (2, 2, 5, 2), z: (3, 1, 1, 2)}
        assert exact_value(term, point) == value(term, point), size


def test_a_factor_that_sees_the_next_draw_too_is_not_summed_by_the_urn():
    """Beyond 120 orders, where they are no longer listed. The last factor looks past the end."""
    with pytest.raises(Undefined):
        exact_value(Sum(Product(Sum(s[j], (j, 1, i + 1)), (i, 1, 6)), s.in_(Permutations(6))))


def test_many_draws_are_taken_one_by_one_only_if_each_has_its_factor():
    draws = Independent(Beta(j, 1), j, 40)
    assert exact_value(Expect(Product(v[i], (i, 1, 40)), v, draws)) == Fraction(1, 41)
    with pytest.raises(OutOfReach):
        exact_value(Expect(Product(v[i], (i, 1, 41)), v, draws))  # the last factor has no value
