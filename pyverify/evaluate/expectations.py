"""Expectations: by the sum or integral that defines them, by a law's moments, or as those of fewer draws."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from flint import fmpq_mat

from pyverify.evaluate.domains import row
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.language import exp, log, sqrt
from pyverify.language.expectations import absolute_sum, written_out
from pyverify.language.records import Law, function_of, law_of, meaning_of
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.substitution import body_at, fresh, replace, strict_parts, unfolded
from pyverify.language.terms import Binder, Call, Number, Op, Term, Variable, member_sort, to_fraction
from pyverify.language.vocabulary import Expect, If, Independent, Product, Sum, Tuple, index_for, length
from pyverify.theories.laws import Beta

if TYPE_CHECKING:
    from pyverify.evaluate.walk import Bindings, Code, Evaluator, Value

_MOST_NODES = 1000  # at which a polynomial in several draws is evaluated
_HIGHEST_DEGREE = 12


def expectation_code(expectation: Binder, evaluator: Evaluator) -> Code:
    """Code for an expectation whose law exists."""
    if apart := draw_by_draw(expectation):
        return evaluator.compile(apart)
    law, defining = expectation.domain, _by_definition(expectation, evaluator)
    record, degree = law_of(law), _degree(expectation.body, expectation.variable)
    ways = [defining]
    if record and record.is_on_simplex:
        ways.append(evaluator.compile(_by_sticks(expectation)))
    # Powers alone have exact integrals, which are far quicker than one enclosure.
    has_function = any(function_of(part) and expectation.variable in part.free for part in expectation.body.walk())
    if isinstance(law, Binder) and law.kind == "independent" and has_function:
        ways.append(_of_one_draw(expectation, law, evaluator))
    if degree is not None and degree <= _HIGHEST_DEGREE:
        if record and record.moment:
            return _by_moments(expectation, degree, evaluator)
        if isinstance(law, Binder) and law.kind == "independent":
            ways.insert(0, _by_moments(expectation, degree, evaluator))
    if record and record.called == "Normal" and _degree(expectation.body, expectation.variable, of_log=True) in (1, 2):
        ways.insert(0, _if_defined(evaluator.compile(_by_completing_the_square(expectation, record))))

    def run(scope: Bindings) -> Value:
        for way in ways[:-1]:
            with suppress(OutOfReach):
                return way(scope)
        return ways[-1](scope)

    return run


def draw_by_draw(expectation: Binder) -> Term | None:
    """For a sum with one term for each independent draw. It is integrable exactly if each of those is."""
    draws, terms, v = expectation.domain, expectation.body, expectation.variable
    if not (isinstance(draws, Binder) and isinstance(terms, Binder)):
        return None
    i = index_for(expectation, v)
    if (draws.kind, terms.kind) != ("independent", "sum") or draws.domain is not terms.domain or v in draws.free:
        return None
    y = fresh(Variable("y", member_sort(draws.body) or Sort.REAL), body_at(terms, i).free | draws.free | {i})
    each = replace(body_at(terms, i), v[i], y)
    return None if v in each.free else Binder("sum", i, draws.domain, Expect(each, y, body_at(draws, i)))


def _by_definition(expectation: Binder, evaluator: Evaluator) -> Code:
    value, series = evaluator.compile(written_out(expectation)), absolute_sum(expectation)
    if series is None or _keeps_sign(expectation.body, expectation.variable):
        return value
    absolute = evaluator.compile(series)
    return lambda scope: (value(scope), absolute(scope))[0]


def _keeps_sign(term: Term, x: Variable) -> bool:
    """Whether a term plainly has one sign far out: it is rational in x, or a product of such and of exponentials."""
    match term:
        case Op("mul" | "div" | "neg", parts):
            return all(_keeps_sign(part, x) for part in parts)
        case Op("exp"):
            return True
    return _degree(term, x) is not None


def _if_defined(code: Code) -> Code:
    """Code for a formula that may lack a value although the expectation has one."""

    def run(scope: Bindings) -> Value:
        try:
            return code(scope)
        except Undefined:
            raise OutOfReach("a formula for the expectation does not apply") from None

    return run


def _by_completing_the_square(expectation: Binder, normal: Law) -> Term:
    """Under a normal law, for a body c·exp(a z² + b z) in the distance z from the mean. Three values fix those."""
    assert normal.moment
    mean, square = (normal.moment(*expectation.domain.parts, order) for order in (1, 2))
    c, variance = body_at(expectation, mean), square - mean**2
    above, below = (log(body_at(expectation, mean + z) / c) for z in (1, -1))
    narrowing, b = 1 - (above + below) * variance, (above - below) / 2
    return c * exp(b**2 * variance / (2 * narrowing)) / sqrt(narrowing)


def _by_sticks(expectation: Binder) -> Term:
    """Each share of a Dirichlet law is an independent Beta part of what the earlier ones leave."""
    (shapes,), v = expectation.domain.parts, fresh(expectation.variable, expectation.free)
    j, size = index_for(expectation), length(shapes)
    i = index_for(expectation, j)
    breaks = Independent(Beta(shapes[j], Sum(shapes[i], (i, j + 1, size))), j, size - 1)
    shares = Tuple(If(j < size, v[j], 1) * Product(1 - v[i], (i, 1, j - 1)), j, size)
    return Expect(body_at(expectation, shares), v, breaks)


def _of_one_draw(expectation: Binder, draws: Binder, evaluator: Evaluator) -> Code:
    y = fresh(Variable("y", member_sort(draws.body) or Sort.REAL), expectation.free)
    alone = Expect(body_at(expectation, Tuple(y, index_for(y), 1)), y, body_at(draws, Number(1)))
    size, value = evaluator.compile(draws.domain.parts[1]), evaluator.compile(alone)

    def run(scope: Bindings) -> Value:
        if type(count := size(scope)) is not int or count != 1:
            raise OutOfReach("an expectation is over too many variables")
        return value(scope)

    return run


def _degree(term: Term, x: Variable, *, of_log: bool = False) -> int | None:
    """A bound on the degree in a number, or in each entry of a sequence, if the term is plainly a polynomial.

    With `of_log`, that of the exponent, if the term is plainly a constant times the exponential of one.
    """

    def each(parts: Iterable[Term], *, of_log: bool = of_log) -> list[int] | None:
        degrees = [_degree(part, x, of_log=of_log) for part in parts]
        return None if None in degrees else [degree or 0 for degree in degrees]

    if x not in term.free:
        return 0
    match term:
        case Call(definition, parts) if not definition.is_recursive:
            unused = set(parts).difference(strict_parts(unfolded(term)))  # which must have values all the same
            is_total = each((part for part in unused if part.sort in NUMBERS), of_log=False) is not None
            found = each([unfolded(term)]) if is_total else None
        case Op() if meaning := meaning_of(term):
            found = each([meaning])
        case Op("if", (condition, *branches)) if x not in condition.free:
            found = each(branches)
        case Op("mul" | "div", parts) if of_log:
            found = each(parts)
        case Op("exp" | "log" as name, parts) if of_log == (name == "exp"):
            found = each(parts, of_log=not of_log)
        case Binder("product", i, Op("range", ends), body) if not of_log and x.sort in TUPLES:
            is_own = x not in replace(body, x[i], i).free and all(end.sort in NUMBERS for end in ends)
            found = each([body]) if is_own and x not in term.domain.free else None
        case Binder(kind, _, domain, body) if x not in domain.free:
            is_additive = kind == ("product" if of_log else "sum") and all(end.sort in NUMBERS for end in domain.parts)
            found = each([body]) if is_additive else None
        case _ if of_log:
            found = None
        case Variable():
            found = [1]
        case Op("at", (entries, place)) if entries is x and x not in place.free:
            found = [1]
        case Op("add" | "sub" | "neg", parts):
            found = each(parts)
        case Op("div", (top, bottom)) if x not in bottom.free:
            found = each([top])
        case Op("mul", parts):
            found = (degrees := each(parts)) and [sum(degrees)]
        case Op("pow" | "rf" | "ff", (base, Number(power) as count)) if count.sort is Sort.INTEGER and power >= 0:
            found = (degrees := each([base])) and [degrees[0] * int(power)]
        case _:
            found = None
    return max(found) if found else None


def _by_moments(expectation: Binder, degree: int, evaluator: Evaluator) -> Code:
    """A polynomial is fixed by its values at 0, 1, ..., so its mean is a weighted sum of those."""
    law, (arithmetic, nodes) = expectation.domain, (evaluator.arithmetic, range(degree + 1))
    single = law.body if isinstance(law, Binder) else law
    y, record = fresh(Variable("y", member_sort(single) or Sort.REAL), single.free), law_of(single)
    terms = [record.moment(*single.parts, k) if record and record.moment else Expect(y**k, y, single) for k in nodes]
    moments = [_if_defined(evaluator.compile(term)) for term in terms]

    def weights(scope: Bindings) -> list[Value]:
        values = [moment(scope) for moment in moments]
        rows = (zip(map(evaluator.number, basis), values, strict=True) for basis in _lagrange(degree))
        return [arithmetic.total([c * value for c, value in pairs]) for pairs in rows]

    def run(scope: Bindings) -> Value:
        body = evaluator.function(expectation, scope)
        if not isinstance(law, Binder):
            return arithmetic.total([weight * body(node) for node, weight in enumerate(weights(scope))])
        size = evaluator.value(law.domain.parts[1], scope)
        if type(size) is not int or size > _MOST_NODES or len(nodes) ** size > _MOST_NODES:
            raise OutOfReach("an expectation is over too many variables")
        each = [weights({**scope, law.variable: place}) for place in range(1, size + 1)]
        weighted = ([*map(list.__getitem__, each, at), body(row(at))] for at in product(nodes, repeat=size))
        return arithmetic.total([*map(arithmetic.product, weighted)])

    return run


@cache
def _lagrange(degree: int) -> Sequence[Sequence[Fraction]]:
    """For each node, the coefficients of the polynomial that is 1 there and 0 at the others."""
    inverse = fmpq_mat([[node**k for node in range(degree + 1)] for k in range(degree + 1)]).inv()
    return [[to_fraction(entry) for entry in line] for line in inverse.tolist()]
