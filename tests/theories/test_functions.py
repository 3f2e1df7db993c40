"""Every function's record, through every engine and printer, with each trusted field held against mpmath's values."""

import itertools
import random
from contextlib import suppress
from fractions import Fraction
from functools import cache

import pytest
from brute_force import by_mpmath, inexact, is_true, mp, value_or_none
from flint import arb, arb_series

from pyverify import InputError
from pyverify.algebra.normal_form import equal
from pyverify.conditions import Assumptions
from pyverify.conditions.domains import requirements
from pyverify.engines import calls
from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.balls.functions import BASIC
from pyverify.evidence import Status
from pyverify.kernel.derivatives import derivative
from pyverify.language import *
from pyverify.language.latex import latex
from pyverify.language.printer import plain, pretty
from pyverify.language.read.reader import read_claim, read_term
from pyverify.language.records import RECORDS, all_functions, meaning_of, needs_of, simpler_of
from pyverify.language.sorts import Sort
from pyverify.language.stock import from_sympy, to_sympy
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Number, Op, Variable

FUNCTIONS = all_functions()
WHOLE = [-3, -1, 0, 1, 2]
REAL = [*WHOLE, Fraction(-3, 2), Fraction(-1, 3), Fraction(1, 2), Fraction(7, 3)]
MOST_POINTS = 100


def having(field):
    chosen = [function for function in FUNCTIONS if getattr(function, field) not in (None, (), "", False, (None, None))]
    return pytest.mark.parametrize("function", chosen, ids=lambda function: function.name)


every_function = having("name")


@cache
def cases(function):
    return list(_cases(function))


def _cases(function):
    """The function at variables with a point for them, and with the same numbers written in."""
    variables = [Variable(f"u{place}", each.sort) for place, each in enumerate(function.parameters)]
    choices = [WHOLE if each.sort is Sort.INTEGER else REAL for each in variables]
    points = list(itertools.product(*choices[:3]))
    if len(choices) > 3:
        draw = random.Random(0).choice
        points = [tuple(map(draw, choices)) for _ in range(MOST_POINTS // 2)]
    if function.name == "hyp3f2":  # elsewhere Arb has no enclosure, and mpmath is slow
        points = [(*others, x) for *others, x in points if -1 < x != 1]
    for values in points[:: 1 + len(points) // MOST_POINTS]:
        for arguments in variables, map(Number, values):
            term = Op(function.name, *arguments)
            with suppress(InputError):  # a meaning may ask for a number in some place
                meaning_of(term)
                yield term, dict(zip(variables, values, strict=True)), by_mpmath(function, *values)


def with_values(function):
    found = [case for case in cases(function) if case[2] is not None]
    assert found
    return found


def is_close(first, second, digits=30):
    return abs(inexact(first) - inexact(second)) <= 10**-digits * (1 + abs(inexact(second)))


def brute(term, point):
    """By brute force, or from a ball where the term holds a series."""
    if any(getattr(part, "kind", "") == "sum" and oo in part.domain.parts for part in term.walk()):
        with suppress(Undefined):
            return mp.mpf(arb(enclose(term, point)).mid().str(20, radius=False))
        return None
    return value_or_none(term, point)


@every_function
def test_it_has_a_value_exactly_where_its_record_says(function):
    for term, point, value in cases(function):
        is_met = all(is_true(ways[-1], point) for ways in requirements(term)[: len(needs_of(term))])
        meaning = meaning_of(term)
        assert (is_met and (meaning is None or brute(meaning, point) is not None)) == (value is not None), (term, point)


@pytest.mark.parametrize("function", [each for each in FUNCTIONS if each.meaning or each.equals], ids=str)
def test_its_formula_gives_its_values(function):
    for term, point, value in with_values(function):
        if formula := simpler_of(term):
            assert is_close(brute(formula, point), value, 8), (term, point)


@having("rational")
def test_rational_values(function):
    found = [(function.rational(*map(Fraction, point.values())), value) for _, point, value in with_values(function)]
    assert any(claimed is not None for claimed, _ in found)
    assert all(is_close(claimed, value) for claimed, value in found if claimed is not None)


@having("step")
def test_recurrence(function):
    for term, point, value in with_values(function):
        *fixed, last = point.values()
        for distance in 1, 3:
            if (later := by_mpmath(function, *fixed, last + distance)) is not None:
                steps = [function.step(*term.parts[:-1], term.parts[-1] + step) for step in range(distance)]
                assert is_close(value_or_none(sum(steps), point), inexact(later) - inexact(value)), (term, point)


@having("partials")
def test_derivatives(function):
    checked = 0
    for term, point, _ in with_values(function):
        for variable, partial in zip(term.parts, function.partials, strict=True):
            if partial and variable.free and (slope := value_or_none(derivative(term, variable), point)) is not None:
                step = Fraction(1, 10**15)
                ends = [by_mpmath(function, *{**point, variable: point[variable] + h}.values()) for h in (-step, step)]
                if None not in ends:
                    assert is_close((ends[1] - ends[0]) / inexact(2 * step), slope, 10), (term, point)
                    checked += 1
    assert checked


@having("is_continuous")
def test_continuity(function):
    for _, point, value in with_values(function):
        for step in Fraction(1, 10**20), Fraction(-1, 10**20):
            moved = (x if each.sort is Sort.INTEGER else x + step for each, x in point.items())
            assert (near := by_mpmath(function, *moved)) is None or is_close(near, value, 5)


@having("is_smooth_in_last")
def test_continuity_in_the_last_argument(function):
    for _, point, value in with_values(function)[::4]:
        *fixed, x = point.values()
        assert x == 1 or is_close(by_mpmath(function, *fixed, x + Fraction(1, 10**20)), value, 5)


def instances(facts):
    """The facts, with each that is about all real numbers taken at a few of them."""
    for fact in facts:
        is_general = isinstance(fact, Binder) and fact.domain is Reals
        yield from (body_at(fact, Number(number)) for number in REAL) if is_general else [fact]


@having("facts")
def test_facts_hold_even_where_it_has_no_value(function):
    for term, point, value in cases(function):
        stand_in = Variable("value")
        for fact in instances(function.facts(stand_in, *term.parts)):
            verdict = value_or_none(fact, {**point, stand_in: 1 if value is None else value})
            assert verdict or (verdict is None and value is None), (fact, point)


@having("is_never_zero")
def test_never_zero(function):
    assert all(value != 0 for _, _, value in with_values(function))


@having("is_bounded")
def test_bounded(function):
    assert all(abs(by_mpmath(function, sign * 7**power)) < 2 for sign in (1, -1) for power in range(12))


@having("asymptotes")
def test_asymptotes(function):
    *others, x = function.parameters
    fixed = [Fraction(1, 2)] * len(others)
    for sign, asymptote in zip((-1, 1), function.asymptotes, strict=True):
        if asymptote:
            far = sign * 10**12
            assert abs(arb(enclose(asymptote(*fixed, x), {x: far})) - float(by_mpmath(function, *fixed, far))) < 1e-9


@having("tail")
def test_how_it_nears_its_asymptotes(function):
    for side, asymptote in zip((-1, 1), function.asymptotes, strict=True):
        if asymptote is None:
            continue
        # Further out, a tail that falls as fast as erf's is lost in rounding.
        far = Number(side * (6 if "exp" in str(function.tail(Number(1), Number(0))) else 20))
        excess = by_mpmath(function, far.value) - inexact(value_or_none(asymptote(far), {}))
        assert abs(excess / inexact(value_or_none(function.tail(far, Number(0)), {})) - 1) < 1 / 50


@having("parity")
def test_the_prover_knows_its_parity(function):
    x, sign = Variable("x"), {"odd": -1, "even": 1}[function.parity]
    assert is_close(by_mpmath(function, -2), sign * by_mpmath(function, 2))
    for factor, status in (sign, Status.PROVED), (-sign, Status.UNDECIDED):
        assert calls.prove(Claim(Eq(function(1 - x), factor * function(x - 1)))).status is status


@having("inverse")
def test_its_inverse_undoes_it(function):
    inverse, x = RECORDS[function.inverse], Fraction(1, 2)
    assert is_close(inverse.mpmath(mp, by_mpmath(function, x)), x)
    assert read_term(f"{function}^2(x)") is function(Variable("x")) ** 2
    assert read_claim(rf"$\{function}^{{-1}} x = 0$").claim.sides[0] is inverse(Variable("x"))


@having("is_bare")
def test_latex_may_leave_out_its_brackets(function):
    assert read_claim(rf"$\operatorname{{{function}}} x = 0$").claim.sides[0] is function(Variable("x"))


@having("far")
def test_estimates_far_out(function):
    (x,) = function.parameters
    holds, estimate, bound = function.far(x)
    places = range(20) if x.sort is Sort.INTEGER else [Fraction(place, 4) for place in range(-20, 21)]
    points = [{x: place} for place in places if is_true(holds, {x: place})]
    assert points
    for point in points:
        assert is_true(abs(function(x) - estimate) <= bound, point)


@every_function
def test_the_evaluators_agree_with_mpmath(function):
    for term, point, value in cases(function):
        if value is None:
            with pytest.raises(Undefined):
                enclose(term, point)
            with pytest.raises((Undefined, OutOfReach)):
                exact_value(term, point)
            continue
        ball = arb(enclose(term, point))
        assert ball.rad() < 1e-6 * (1 + abs(ball)), (term, point)
        assert (ball + arb(0, 1e-30)).overlaps(arb(str(inexact(value)))), (term, point)
        with suppress(OutOfReach):
            found = exact_value(term, point)
            assert is_close(found if isinstance(found, Fraction) else value_or_none(found.term(), point), value)


@every_function
def test_it_prints_and_reads_back(function):
    term, _, _ = with_values(function)[-1]
    assert read_term(plain(term)) is term
    assert all(printer(term) != printer(term + 1) for printer in (pretty, latex))
    for spelling in function.spelled.split():
        assert read_term(plain(term).replace(function.called, spelling, 1)) is term


@having("stock")
def test_sympy_means_the_same(function):
    term, point, value = with_values(function)[-1]
    assert is_close(mp.mpf(str(to_sympy(term).evalf(40))), value)
    general = Op(function.name, *(Variable(each.name, each.sort) for each in function.parameters))
    with suppress(InputError):
        assert is_close(
            brute(from_sympy(to_sympy(general)), dict(zip(general.parts, point.values(), strict=True))), value, 8
        )


@every_function
def test_the_prover_and_the_engines_take_it(function):
    term, _, _ = with_values(function)[-1]
    x = Variable("x")
    true, false = Claim(Eq(x * term + term, (x + 1) * term)), Claim(Eq(x * term + 1, term * x))
    assert equal(*true.sides, Assumptions.of([]).holds)
    assert not equal(*false.sides, Assumptions.of([]).holds)
    assert calls.hunt(false).status is Status.REFUTED
    assert not any(engine(true).status.is_fault for engine in (calls.sweep, calls.recompute))


def is_expanded_by_arb(function):
    return function.arb and function.name not in BASIC and not simpler_of(Op(function.name, *function.parameters))


@pytest.mark.parametrize("function", [*filter(is_expanded_by_arb, FUNCTIONS)], ids=str)
def test_its_power_series_in_the_last_argument(function):
    """Limits and the tails of series are enclosed from it."""
    fixed = [2 if each.sort is Sort.INTEGER else Fraction(5, 7) for each in function.parameters[:-1]]
    start = next(x for x in (Fraction(1, 4), Fraction(5, 4)) if by_mpmath(function, *fixed, x) is not None)
    step, path = Fraction(1, 2**8), [start, 2, 3]
    series = function.arb(*(arb(float(x)) for x in fixed), arb_series([*map(float, path)], prec=6))
    exact = by_mpmath(function, *fixed, sum(c * step**power for power, c in enumerate(path)))
    assert abs(sum(series[power] * float(step) ** power for power in range(6)) - float(exact)) < 1e-7 * abs(exact)
