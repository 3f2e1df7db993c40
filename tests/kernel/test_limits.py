"""The rules for limits and series, and the calculus of leading terms behind them."""

import random
from fractions import Fraction

import mpmath
import pytest

from pyverify.conditions import Assumptions
from pyverify.kernel import limits, logic
from pyverify.kernel.growth import Asymptotics
from pyverify.kernel.series import as_limit
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.substitution import alike, fresh
from pyverify.language.terms import ONE, Number, Op

j, k, n = integers("j k n")
a, b, x = reals("a b x")
(f,) = functions("f")
HALF = Fraction(1, 2)


def is_unconditional(theorem, given=()):
    return all(map(Assumptions.of(given).holds, theorem.given))


@pytest.mark.parametrize(
    ("body", "given", "value"),
    [
        (rf(a, n) / rf(b, n), [b > a, b > 0], 0),
        (n**3 * x**n, [x > -1, x < 1], 0),
        (x**n / factorial(n), [], 0),
        (x**n / n, [x >= 0, x <= 1], 0),
        (1 / log(n), [], 0),
        (harmonic(a + n) / log(n), [a > 0], 1),
        (harmonic(n) - log(n), [], -digamma(1)),
        ((1 + x / n) ** n, [], exp(x)),
        (rf(a, n) / (factorial(n) * n ** (a - 1)), [a > 0], 1 / gamma(a)),
        (binomial(2 * n, n) * sqrt(n) / 4**n, [], 1 / sqrt(pi)),
        (factorial(n) * exp(n) / n ** (n + HALF), [], sqrt(2 * pi)),
        (n**a * exp(-sqrt(n)), [], 0),
        (n ** (-a) + n ** (-b), [a > 0, b > 0], 0),
        (ff(n, k) * Product(rf(a / n, j), (j, 1, k)), [k >= 1], Product(a * gamma(j), (j, 1, k))),
        (Sum(n / (n + j), (j, 1, k)), [], Sum(1, (j, 1, k))),
        (Sum(abs(x) + 1 / n, (j, 1, 2)), [j < 0], Sum(abs(x), (j, 1, 2))),
        (Product(n, (j, 3, 0)), [], Product(1, (j, 3, 0))),
        (harmonic(1 / n), [], 0),
    ],
)
def test_limits(body, given, value):
    theorem = limits.by_growth(given, Limit(body, n, 2))
    assert is_unconditional(theorem, given)
    assert logic.algebra(given, theorem.formula.parts[1], ONE * value)


@pytest.mark.parametrize(
    ("body", "given"),
    [
        pytest.param(rf(a, n) / rf(b, n), [b >= a, a > 0], id="the tail survives on an edge"),
        pytest.param(rf(a, n) / rf(b, n), [a > 0, b > 0], id="no condition on the powers"),
        pytest.param(x**n, [x >= 0, x <= 1], id="a base that may be 1"),
        pytest.param(x**n, [x >= -1, x < 1], id="a base that may be -1"),
        pytest.param(x ** (-n), [x >= 0, x < 1], id="a small base to a negative power"),
        pytest.param((-1) ** n, [], id="alternating"),
        pytest.param(sin(n), [], id="oscillating"),
        pytest.param(1 / (n * sin(n)), [], id="dividing by what is only bounded"),
        pytest.param(1 / (a * n + 1), [a >= 0], id="a leading term that may vanish"),
        pytest.param((a * n + 1) ** b / n**b, [a >= 0, b < 0], id="a negative power of it"),
        pytest.param(factorial(n) / (n**2 * rf(a, n)), [], id="dividing by a rising factorial that may be zero"),
        pytest.param(log(n), [], id="slow divergence"),
        pytest.param(gamma(n**2) / gamma(n) ** 3, [], id="an argument that is not linear"),
        pytest.param(gamma(-1 + 1 / n), [], id="towards a pole"),
        pytest.param(floor(1 - 1 / n), [], id="not continuous"),
        pytest.param(sign(1 / n), [], id="a jump at the limit"),
        pytest.param(Number(0) ** (1 / n), [], id="zero to a small power"),
        pytest.param(Sum(1 / n, (j, 1, n)), [], id="ever more terms"),
        pytest.param(Sum(1 / (n * j), (j, 1, oo)), [], id="inside a series"),
        pytest.param(Sum(n ** (j - 3), (j, 1, k)), [], id="terms of different scales"),
        pytest.param(1 / a / n, [], id="a constant with no value"),
        pytest.param(n ** (-a) + n**b, [a > 0], id="only one term is known to be small"),
        pytest.param(f(n) / n, [], id="an unknown function"),
        pytest.param(exp(n * cos(n)), [], id="an exponent that is only bounded by a scale"),
    ],
)
def test_no_limit_is_shown(body, given):
    with pytest.raises(Refused):
        limits.by_growth(given, Limit(body, n, 2))


def test_a_hypothesis_about_a_free_variable_is_not_about_the_bound_one():
    assert limits.by_growth([Eq(n, 3)], Limit(1 / n, n)).formula.parts[1] is Number(0)


def test_every_term_needs_a_value():
    limit = Limit(1 / (n - 5), n)
    assert not is_unconditional(limits.by_growth([], limit))
    assert not is_unconditional(limits.start_later(limit, Number(6)))
    assert is_unconditional(limits.start_later(limit, Number(5)))
    assert not is_unconditional(limits.start_later(Limit(1 / n, n), Number(0)))


def test_partial_sums_capture_nothing():
    series = Sum(n / 2**k, (k, n, oo))
    theorem = as_limit(series, n, Number(0))
    assert theorem.formula.name == "same"
    assert alike(theorem.formula.parts[1], Limit(Sum(n / 2**k, (k, n, j)), j, n))
    start = k + fresh(k, [k])
    limit = as_limit(Sum(f(k), (k, start, oo)), start, Number(0)).formula.parts[1]
    assert alike(limit, Limit(Sum(f(j), (j, start, n)), n, start))


@pytest.mark.parametrize("binder", [Sum(k, (k, 1, n)), Sum(k, (k, -oo, oo))])
def test_only_a_series_has_partial_sums(binder):
    with pytest.raises(Refused):
        as_limit(binder, Number(1), Number(0))


def test_only_a_limit_is_taken():
    for rule in (lambda binder: limits.by_growth([], binder), lambda binder: limits.start_later(binder, ONE)):
        with pytest.raises(Refused):
            rule(Sum(1 / n, (n, 1, oo)))


def random_term(rng, depth):
    constant = Number(rng.choice([1, 2, 3, -1, HALF, -HALF, 3 * HALF]))
    if not depth:
        line, small = rng.choice([n, n, 2 * n]) + constant, constant / n
        return rng.choice(
            [
                *(n, line, constant, small, log(line), harmonic(line), constant**n, exp(small), exp(-sqrt(n))),
                *(gamma(line) / factorial(n), rf(constant, n) / gamma(n), (1 + small) ** n, gamma(small)),
                *(rf(line, constant), atan(constant * n), sin(small), cos(n), rf(1 + small, 2)),
            ]
        )
    first, second = random_term(rng, depth - 1), random_term(rng, rng.randrange(depth))
    shifted = first - first.where(n=n + 1) if n in first.free else first
    return rng.choice(
        [first + second, first - second, first * second, first / second, first**constant, log(first), shifted * n]
    )


def value_at(term, size):
    """Independently of the kernel, in floating point."""
    if isinstance(term, Number):
        return mpmath.mpf(term.value.numerator) / term.value.denominator
    if term is n or term is pi:
        return mpmath.mpf(size) if term is n else +mpmath.pi
    assert isinstance(term, Op)
    names = {"add": "fadd", "sub": "fsub", "mul": "fmul", "div": "fdiv", "neg": "fneg", "pow": "power", "abs": "fabs"}
    function = max if term.name == "max" else getattr(mpmath, names.get(term.name, term.name))
    value = function(*(value_at(part, size) for part in term.parts))
    if not isinstance(value, mpmath.mpf) or not mpmath.isfinite(value):
        raise ValueError
    return value


def disagreements(seed, count):
    """Whether each limit that the kernel finds for a random term is contradicted by its values far out."""
    rng = random.Random(seed)
    for term in (random_term(rng, rng.randint(1, 3)) for _ in range(count)):
        try:
            limit = limits.by_growth([], Limit(term, n)).formula.parts[1]
            with mpmath.workdps(400):
                near, far = (abs(value_at(term, size) - value_at(limit, 0)) for size in (10**20, 10**60))
        except (Refused, ValueError, ZeroDivisionError):
            continue
        yield term, far > 1e-9 and far > 0.98 * near


def test_random_limits_agree_with_values_far_out():
    outcomes = dict(disagreements(seed=1, count=120))
    assert len(outcomes) > 25
    assert [term for term, disagrees in outcomes.items() if disagrees] == []


THIRD, TINY = Number(Fraction(1, 3)), 3 / n


@pytest.mark.parametrize(
    "term",
    [
        *(atan(2 + TINY), binomial(-5 * THIRD, n), 2 + cos(n), 3 * n + 5 / n, n**5 * exp(-n) + exp(n)),
        *(sqrt(n**4 + n**3) - n**2, exp(3 * sqrt(n + 1)), exp((n + 1) ** 2), exp(-(n**THIRD)), log(n * exp(n**2))),
        *(abs(5 - 3 * n), -(3 * n), sqrt(3 * n + 1), (3 * n + 1) ** 3, 5 * n + 3 * n**2, n * cos(n) + 3 * n),
        *(factorial(2 * n + THIRD), gamma(3 * n + 5), gamma(TINY), beta(n, 5 * THIRD), beta(2 * n, n)),
        *(ff(n, 3), ff(3 * n, n), binomial(THIRD, n), binomial(3 * n, n), binomial(n, 3), binomial(n, THIRD)),
        *(rf(THIRD, n), rf(2 * n, n), rf(TINY, 3), rf(TINY, 1), rf(TINY, 0), rf(2 + TINY, 3)),
        *(exp(3 * n + 2), exp(2 * n * log(n) - n), exp(3 * log(n) + 1), exp(-sqrt(n)), exp(2 + TINY)),
        *((-3) ** n, (-THIRD) ** n, THIRD**n, n**n, (2 + TINY) ** TINY, 3**TINY - 1),
        *(function(sign * n) for function in (atan, tanh, erf) for sign in (1, -1)),
        *(harmonic(3 * n) - log(n), digamma(3 * n) - log(n), sin(2 + TINY) - sin(2), (2 + TINY) ** THIRD - 2**THIRD),
        *(sqrt(4 * n**2 + 3 * n) - 2 * n, (8 * n**3 + n**2) ** THIRD - 2 * n, sin(TINY), log(1 + TINY)),
        *(tan(pi / 4 + TINY) - 1, 2 * sin(pi / 6 + TINY) - 1, cos(pi / 4 + TINY) - sin(pi / 4 + TINY)),
        *(log(3 * n**2) - 2 * log(n), log(5 * n**n * 3**n) - n * log(n) - n * log(3)),
    ],
    ids=str,
)
def test_each_leading_term_against_a_value_far_out(term):
    growth, t = Asymptotics(Assumptions.of([]), n).of(term), 10**80 + 1
    exponents = zip(growth.scale, (n**2, n * log(n), n, sqrt(n), log(n) ** 2, log(n), log(log(n))), strict=True)
    with mpmath.workdps(250):
        ratio = value_at(term / exp(sum(power * function for power, function in exponents)), t)
        if growth.factor is None:
            assert abs(ratio) < 5
        else:
            assert abs(ratio - value_at(growth.factor, t)) < 0.04 * abs(ratio)


@pytest.mark.parametrize(
    "term",
    [
        *(exp(n**THIRD), exp(-sqrt(log(n))), exp(-(log(n) ** (3 * HALF))), x ** (-n), rf(TINY, TINY)),
        *(gamma(n + (1 / n - 1 / n)), binomial(THIRD, n + HALF)),
        *(Sum(n**j, (j, 1, 3)), Sum(1, (j, 1, n)), harmonic(2 + cos(n))),
    ],
    ids=str,
)
def test_no_leading_term_is_read(term):
    with pytest.raises(Refused):
        Asymptotics(Assumptions.of([]), n).of(term)


def test_no_hypothesis_may_speak_of_the_variable_that_grows():
    with pytest.raises(Refused):
        Asymptotics(Assumptions.of([n < 3]), n)


SERIES = Sum(f(k), (k, 1, oo))


@pytest.mark.parametrize("high", [n, 2 * n - 5, floor(sqrt(n))], ids=str)
def test_partial_sums_tend_to_a_series_that_has_a_value(high):
    limit = Limit(Sum(f(k), (k, 1, high)), n)
    assert limits.by_growth([Defined(SERIES)], limit).formula.parts[1] is SERIES
    with pytest.raises(Refused):
        limits.by_growth([], limit)


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(Sum(f(k), (k, 1, 5 - n)), id="ever fewer terms"),
        pytest.param(Sum(f(k), (k, 1, j * n)), id="an end that may stay"),
        pytest.param(Sum(f(k), (k, n, 2 * n)), id="a start that moves"),
        pytest.param(Sum(f(k + n), (k, 1, n)), id="terms that move"),
    ],
)
def test_other_growing_sums_do_not(body):
    converge = [ForAll(Defined(each), x.in_(Reals)) for each in (Sum(f(k + x), (k, 1, oo)),)]
    converge += [Defined(SERIES), ForAll(Defined(Sum(f(k), (k, j, oo))), (j, -oo, oo))]
    with pytest.raises(Refused):
        limits.by_growth(converge, Limit(body, n))


SIGN_OF = Definition("sign_of", [x, k], lambda itself: If(k <= 0, sign(x), itself(x, k - 1)))


def limit_of_recursion(body, argument):
    """The limit as the first argument falls to 0, and the value there."""
    recursion = Definition("P", [x, k], body)
    at_zero = recursion(0, j)
    if argument is n:
        return limits.by_growth([Defined(at_zero)], Limit(recursion(1 / n, j), n)), at_zero
    return limits.at_a_point([Defined(at_zero)], Limit(recursion(a, j), a, to=0)), at_zero


@pytest.mark.parametrize("variable", [n, a], ids=str)
def test_a_limit_passes_into_a_recursion_that_only_adds_and_multiplies(variable):
    theorem, at_zero = limit_of_recursion(lambda P: If(k <= 0, x, (x - k) * P(x, k - 1)), variable)
    assert theorem.formula.parts[1] is at_zero


@pytest.mark.parametrize("variable", [n, a], ids=str)
@pytest.mark.parametrize(
    "body",
    [
        pytest.param(lambda P: If(k <= x, 1, 2 * P(x, k - 1)), id="it has a say in the end"),
        pytest.param(lambda P: If(k <= 0, sign(x), P(x, k - 1)), id="a jump in a branch"),
        pytest.param(lambda P: If(k <= 0, SIGN_OF(x, k), P(x, k - 1)), id="a jump in another recursion"),
        pytest.param(lambda P: If(k <= 0, x, P(sign(x), k - 1)), id="a jump in an argument"),
    ],
)
def test_it_passes_into_no_other(body, variable):
    with pytest.raises(Refused):
        limit_of_recursion(body, variable)
