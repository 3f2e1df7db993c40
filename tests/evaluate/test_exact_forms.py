"""Closed forms beside the cases that they are made for: a value, where one is found, is the true one."""

from contextlib import suppress
from fractions import Fraction

import pytest
from brute_force import value
from flint import arb, fmpq

from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.exact import forms
from pyverify.evaluate.exact.atoms import formal_power
from pyverify.evaluate.exact.labels import sees_only_shape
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
        ("log((x - 1)*(x - 2))", "log(10/9)"),
        ("Limit(Product(2, (i, 1, -n - 1)) + 3*Sum(2, (i, 1, -n - 1)), n, oo)", "1"),
        ("Limit(Product(1/2, (i, 1, n)), n, oo)", "0"),
        ("Sum(1/((2*x + k)*(2*x + k + 1)), (k, 1, oo))", "1/(2*x + 1)"),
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
        ("Sum(sqrt((x - 1)**(2*k)), (k, 0, oo))", "3"),
        ("Limit(log(n**2 + 1)/log(n), n, oo)", "2"),
        ("Limit(gamma(n**2 + 1/2)/gamma(n**2 + 1)*n, n, oo)", "1"),
        ("Limit(Product(2**-i, (i, 1, n)), n, oo)", "0"),
        ("Limit(Product(1 + 1/i**2, (i, 1, n)), n, oo)", "sinh(pi)/pi"),
        ("Sum(Indicator(Tuple(i, i, 2) == z)*2**-(z[1] + z[2]), z in Tuples(2, Naturals))", "1/8"),
        ("Sum(Indicator(partition_of(z) == z)*2**-z[1], z in Tuples(1, Naturals))", "1/2"),
        ("Sum(rf(1/2, z[1])/z[1]! - rf(1/2, z[1] + 1)/(z[1] + 1)! + 1/2**z[1], z in Tuples(1, Naturals))", "3/2"),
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
        "Limit((3/2)**n, n, oo)",
        "Sum((z[1] - z[2])/rf(z[1] + z[2] - 1, 3), z in Tuples(2, Naturals))",  # 1/2 in one order, −1/2 in the other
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


def test_anything_holds_on_an_empty_interval():
    assert exact_value(ForAll(x > 5, x.in_(Interval(1, 1)))) is True


def test_a_reversed_box_is_given_no_sign():
    with pytest.raises(OutOfReach):
        exact_value(Integral(1, v.in_(Tuples(1, Interval(1, 0)))))


@pytest.mark.parametrize("text", ["Sum(x*(k + 1), (k, 1, oo))", "Integral((x + y)/y, (y, 0, 1))"])
def test_what_converges_at_one_value_of_a_parameter_is_not_called_divergent(text):
    with pytest.raises(OutOfReach):
        exact_value(read_term(text), region=Region.whole(frozenset({x})))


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
        Sum(i**2 * sizes[Tuple(Min(s[j] + 1, 4), j, k)[i]], (i, 1, k)),
        largest(head_of(s, Min(k, 2))),
    ],
    ids=str,
)
def test_orders_that_a_summand_can_tell_apart_are_not_merged(summand):
    term = Sum(summand, s.in_(Permutations(k)))
    for size in (-1, 0, 4):
        point = {k: size, sizes: (2, 2, 5, 2), z: (3, 1, 1, 2)}
        assert exact_value(term, point) == value(term, point), size


def test_two_parts_that_diverge_may_cancel():
    term = gamma(z[1] + Fraction(1, 3)) / gamma(z[1] + Fraction(5, 6)) - gamma(z[1] + Fraction(1, 2)) / gamma(z[1] + 1)
    with pytest.raises(OutOfReach):
        exact_value(Sum(term, z.in_(Tuples(1, Naturals))))


def test_a_fraction_is_put_into_a_polynomial():
    first, second = map(forms.symbol, forms.PARAMETERS[:2])
    found = forms.substitute(first**2 + first + 3, forms.PARAMETERS[0], second**-1)
    assert forms.tidy(found * second**2) == forms.tidy(1 + second + 3 * second**2)


def test_a_power_of_a_product_keeps_every_factor():
    region = Region.whole(frozenset({x}))
    base = (region.value(x) + 1) * formal_power(region.value(x), fmpq(1, 3))
    assert value(region.term(formal_power(base, fmpq(1, 2))) ** 2, {x: 8}) == 18


heedless = Definition("heedless", [s, x], Product(If(i > 0, s[i], x), (i, 1, 6)))


@pytest.mark.parametrize(
    "summand",
    [
        Product(Sum(s[j], (j, 1, i + 1)), (i, 1, 6)),
        Product(s[i], (i, 1, z[1])),
        heedless(s, 1 / length(z)),
        heedless(s, Definition("inverse", [x], 1 / x)(0)),
    ],
    ids=str,
)
def test_a_summand_without_a_value_is_noticed_where_the_orders_are_too_many_to_list(summand):
    with pytest.raises(Undefined):
        exact_value(Sum(summand, s.in_(Permutations(6))), {z: ()})


@pytest.mark.parametrize("summand", [largest(block_sizes(z)), largest(head_of(z, 2))], ids=str)
def test_the_largest_of_something_else_is_not_the_number_of_blocks(summand):
    term = Sum(summand, z.in_(Partitions(4)))
    assert exact_value(term) == value(term, {})


def test_a_product_that_skips_a_block_where_the_shapes_are_too_many_to_list():
    found = exact_value(Sum(Product(2, (j, 2, largest(z))), z.in_(Partitions(13))))
    assert found == exact_value(Sum(stirling2(13, j) * 2 ** (j - 1), (j, 1, 13)))


def at_least(label):
    return Sum(Indicator(z[i] >= label), (i, 1, length(z)))


each_item, each_label = (i, 1, length(z)), (j, 1, largest(z))
falling = Product(1 / 100 ** z[i], each_item)


@pytest.mark.parametrize(
    "factor",
    [
        Product(1 + count(z, 1), each_label),
        Product(Product(2, (j, 2, z[i])), each_item),
        Product(If(Eq(j, 1), 1 / (at_least(j) - 1), 1), each_label),
        Expect(3 * Product(v[j], each_label), v, Independent(Beta(1, 1), j, largest(z))),
    ],
    ids=str,
)
def test_a_sum_over_labels_is_near_that_over_the_first_few(factor):
    summand = Indicator(Eq(partition_of(z), s)) * (factor * falling)
    with suppress(OutOfReach):
        whole = exact_value(Sum(summand, z.in_(Tuples(2, Naturals))), {s: (1, 2)})
        first = exact_value(Sum(summand, z.in_(Tuples(2, Range(1, 4)))), {s: (1, 2)})
        assert first < whole < first * Fraction(1001, 1000)


def test_a_summand_needs_a_value_at_every_pattern_of_the_labels():
    pattern = partition_of(z)
    summand = Indicator(Eq(pattern, s)) * (falling / (pattern[3] - pattern[2] + 1))  # none at (1, 2, 1)
    with pytest.raises(Undefined):
        exact_value(Sum(summand, z.in_(Tuples(3, Naturals))), {s: (1, 1, 1)})


def test_a_sum_over_labels_may_see_more_than_the_shape_of_their_partition():
    labels = Where(z.in_(Tuples(length(s), Naturals)), Eq(partition_of(z), s))
    assert sees_only_shape(Sum(falling, labels), s)
    assert not sees_only_shape(Sum(falling * Product(s[2], each_label), labels), s)


def test_a_label_below_one_has_no_draw():
    term = Expect(Product(v[z[i]], each_item), v, Independent(Beta(1, 1), j, largest(z)))
    assert exact_value(term, {z: (40, 1, 1)}) == Fraction(1, 6)
    with pytest.raises((Undefined, OutOfReach)):
        exact_value(term, {z: (40, 0)})


def test_many_draws_are_taken_one_by_one_only_if_each_has_its_factor():
    draws = Independent(Beta(j, 1), j, 40)
    assert exact_value(Expect(Product(v[i], (i, 1, 40)), v, draws)) == Fraction(1, 41)
    with pytest.raises(OutOfReach):
        exact_value(Expect(Product(v[i], (i, 1, 41)), v, draws))  # the last factor has no value
    with pytest.raises(OutOfReach):
        exact_value(Expect(Product(v[i] * v[1], (i, 1, 40)), v, draws))


def test_a_recursion_over_all_earlier_values_is_not_taken_for_a_cycle():
    doubling = Definition("doubling", [k], lambda itself: 1 + Sum(itself(j), (j, 1, k - 1)))
    with pytest.raises(OutOfReach):
        exact_value(Sum(doubling(i) / 4**i, (i, 1, oo)))
