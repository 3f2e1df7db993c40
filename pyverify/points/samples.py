"""Functions that may meet a claim's hypotheses about all their values. They are proposals: nothing here is checked."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import zip_longest

from pyverify.language import And, Eq, If, Product, integers
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.recurrences import Recurrence, opened, recurrences
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import fresh, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Definition, Lambda, Number, Op, Term, Variable, oo
from pyverify.points.fillings import parameters_of, tidied
from pyverify.search.forms import linear_form, over
from pyverify.search.scope import attempt

HALF = Number(Fraction(1, 2))


def samples(claim: Claim) -> Iterator[dict[Variable, Term]]:
    """Values for all the function variables. With several, each list of samples is also tried one place further on."""
    lists = {function: list(_samples(function, xs, claim)) for function, xs in parameters_of(claim).items()}
    if all(lists.values()):
        for stagger in (1, 0)[len(lists) == 1 :]:
            for at in range(max(map(len, lists.values()), default=0)):
                yield {f: each[(at + stagger * place) % len(each)] for place, (f, each) in enumerate(lists.items())}


def _samples(function: Variable, xs: tuple[Variable, ...], claim: Claim) -> Iterator[Term]:
    if not xs or any(x.sort not in NUMBERS for x in xs):
        return
    given = [each for each in claim.given if function in each.free]
    recurrence = next((each for each in recurrences(given) if each.function is function), None)
    found = []
    for shape in _shapes(xs, recurrence):
        plain = Lambda(xs, shape)
        fitted = reduce(lambda sample, condition: _fitted(sample, function, condition), given, plain)
        found.append([plain, _solution(recurrence, fitted)] if recurrence else [fitted])
    yield from dict.fromkeys(each for column in zip_longest(*found) for each in column)


def _shapes(xs: tuple[Variable, ...], recurrence: Recurrence | None) -> Iterator[Term]:
    """Between them: summable, positive, even, odd, rising, falling, additive, multiplicative, bounded and zero."""
    first: Term = xs[0]
    x = reduce(lambda total, other: total + 2 * other, xs[1:], first)
    yield from (HALF**x, 1 + x**2, x, If(Eq(x, 2), 1, 0), ONE, 2**x)
    if recurrence and [each.sort for each in xs] == [Sort.INTEGER] * 2:
        # A triangle that is solved from its edge seldom stays positive. These, the weights of a restaurant, do.
        (i,) = integers("i")
        discounts: list[Term] = [each for each in recurrence.hypothesis.free if each.sort in NUMBERS]
        for s in sorted(discounts, key=str) or [ZERO]:
            i = fresh(i, s.free)
            yield Product(1 + i * s, (i, 1, xs[1] - 1)) / Product(i, (i, 1, xs[0]))
    yield ZERO


def _fitted(sample: Lambda, function: Variable, condition: Term) -> Lambda:
    """The sample, changed so that it may meet a hypothesis which fixes one value, or the total."""
    xs = sample.parameters
    for fixed, value in (condition.parts, condition.parts[::-1]) if head(condition) == "eq" else ():
        match fixed:
            case _ if function in value.free:
                pass
            case Op("apply", (applied, *at)) if applied is function and all(function not in part.free for part in at):
                return Lambda(xs, If(And(*map(Eq, xs, at)), value, sample.body))
            case Binder("sum", _, Op("range", (low, high)), _) if high is oo and sample.body is HALF ** xs[0]:
                return Lambda(xs, tidied(value * HALF ** (xs[0] if low is ONE else xs[0] - low + 1)))
            case Binder("sum", _, Op("range", (_, high)), _) if high is not oo:
                total = substitute(fixed, {function: sample})
                return Lambda(xs, If(Eq(total, 0), 0, value * sample.body / total))
    return sample


def _solution(recurrence: Recurrence, edge: Lambda) -> Lambda:
    """The function that the recursion gives, if it is linear in its highest value. Beyond its reach, `edge`."""
    (binders, equation), top, xs = opened(recurrence.hypothesis), recurrence.calls[-1], edge.parameters
    function, at = recurrence.function, recurrence.values(top, xs)
    if not isinstance(function, Variable) or any(not value.sort.fits(bound.sort) for bound, value in at.items()):
        return edge
    sides = [attempt(linear_form, side, [top]) or ({}, ZERO) for side in equation.parts]
    (weights, rest), (others, beside) = sides[::-1] if sides[1][0] else sides
    weight = weights.get(top, ONE) - others[top] if others else weights.get(top, ONE)
    solved = over(beside if rest is ZERO else beside - rest, weight)
    reach = And(*(binder.variable.in_(binder.domain) for binder in binders))
    body = If(substitute(reach, at), substitute(solved, at), edge.body)
    defined = Definition(function.name, xs, lambda itself: substitute(body, {function: Lambda(xs, itself(*xs))}))
    return Lambda(xs, defined(*xs))
