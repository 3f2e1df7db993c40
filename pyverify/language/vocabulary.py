"""The constructors that proof scripts are written with. Where sympy has the same thing, they take its name."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from pyverify.errors import InputError
from pyverify.language.sorts import SIDES, Sort
from pyverify.language.substitution import fresh, substitute
from pyverify.language.terms import (
    FALSE,
    ONE,
    TRUE,
    Binder,
    Number,
    Op,
    Term,
    TermLike,
    Variable,
    as_body,
    as_term,
    member_sort,
    oo,
)

Over = Term | tuple[TermLike, TermLike, TermLike]


def _variables(sort: Sort) -> Callable[[str], tuple[Variable, ...]]:
    return lambda names: tuple(Variable(name, sort) for name in names.replace(",", " ").split())


reals, integers, functions = _variables(Sort.REAL), _variables(Sort.INTEGER), _variables(Sort.FUNCTION)


def sequence(name: str, *, real: bool = False, shown: str | None = None) -> Variable:
    """A variable for a finite sequence, of whole numbers unless `real`. Its entries are `z[1]`, `z[2]`, ..."""
    return Variable(name, Sort.REAL_TUPLE if real else Sort.INTEGER_TUPLE, shown)


def _operation(name: str) -> Callable[..., Term]:
    return lambda *arguments: Op(name, *map(as_term, arguments))


def _connective(name: str, empty: Term) -> Callable[..., Term]:
    return lambda *parts: reduce(_operation(name), map(as_term, parts)) if parts else empty


Abs, floor, ceiling, sign = map(_operation, ("abs", "floor", "ceiling", "sign"))
Min, Max, Mod = map(_operation, ("min", "max", "mod"))
Eq, Ne, Not, If, Indicator = map(_operation, ("eq", "ne", "not", "if", "indicator"))
And, Or = _connective("and", TRUE), _connective("or", FALSE)
length, largest, position, partition_of = map(_operation, ("length", "largest", "position", "pattern"))
Range, Interval, Tuples = map(_operation, ("range", "interval", "tuples"))
Naturals, Reals = Range(1, oo), Interval(-oo, oo)


def Defined(term: TermLike) -> Term:
    """That a term has a value. Only then does it equal itself."""
    return Eq(term, term)


def is_whole(term: Term) -> Term:
    return TRUE if term.sort is Sort.INTEGER else Eq(floor(term), term)


def index_for(*terms: Term) -> Variable:
    """A whole variable that none of the terms uses."""
    return fresh(Variable("i", Sort.INTEGER), frozenset().union(*(term.free for term in terms)))


def bind(kind: str, variable: TermLike, domain: Term, body: TermLike) -> Term:
    if not isinstance(variable := as_term(variable), Variable):
        raise InputError(f"{variable} is not a variable, so nothing can run over it")
    if variable.sort is Sort.REAL and member_sort(domain) is Sort.INTEGER:
        # A stock symbol is read as real or as whole, by where it stands. Both are this index.
        real, variable = variable, Variable(variable.name, Sort.INTEGER, variable.shown)
        body = substitute(as_body(body, (real, variable)), {real: variable})
    return Binder(kind, variable, domain, as_body(body, (variable,)))


def _binder(kind: str, between: Callable[..., Term]) -> Callable[..., Term]:
    def binding(body: TermLike, over: Over) -> Term:
        match over:
            case (variable, low, high):
                return bind(kind, variable, between(low, high), body)
            case Op("in", (variable, domain)):
                return bind(kind, variable, domain, body)
        raise InputError(f"say what the {kind} runs over as (i, low, high) or as i.in_(domain), not {over}")

    return lambda body, first, *others: reduce(binding, (first, *others), body)


# Each takes a body and one or more of `(i, low, high)` or `i.in_(domain)`, the innermost first.
Sum, Product, ForAll = _binder("sum", Range), _binder("product", Range), _binder("forall", Range)
Integral = _binder("integral", Interval)


def Where(membership: Over, condition: TermLike) -> Term:
    """`z.in_(domain)` cut down by a condition on z: itself a membership, to sum over."""
    domain = _binder("where", Range)(condition, membership)
    assert isinstance(domain, Binder)
    return domain.variable.in_(domain)


def Tuple(entry: TermLike, index: Variable, size: TermLike) -> Term:
    """The sequence of `entry` for `index` from 1 to `size`."""
    return bind("tuple", index, Range(ONE, size), entry)


def Expect(body: TermLike, variable: Variable, law: Term) -> Term:
    return bind("expect", variable, law, body)


def Independent(law: Term, index: Variable, size: TermLike) -> Term:
    """The law of `size` independent draws, of which number `index` has the law given."""
    return bind("independent", index, Range(ONE, size), law)


def Limit(body: TermLike, index: Variable, start: TermLike = 1, *, to: TermLike | None = None, dir: str = "+-") -> Term:
    """The limit as the whole number `index` grows, where the body must have a value from `start` on.

    With `to`, the limit as a real variable tends to that: from both sides, or from the side "+" or "-".
    """
    if to is None and dir == "+-":
        return bind("limit", index, Range(start, oo), body)
    if to is None or as_term(start) is not ONE or dir not in SIDES:
        raise InputError('write a limit at a point as Limit(f, x, to=a), with dir="+" or dir="-" for one side')
    return bind("approach", index, neighbourhood(as_term(to), dir), body)


def neighbourhood(point: Term, side: str) -> Term:
    """The domain of a limit at a point. An infinity has one side only."""
    return Op(SIDES[side] if point.sort is not Sort.INFINITY else "below" if point is oo else "above", point)


def Derivative(body: TermLike, *by: TermLike | tuple[Variable, TermLike]) -> Term:
    """`Derivative(f, x)`, `(f, x, 2)`, `(f, (x, n))` or `(f, x, y)`.

    The variable is bound in the body, and is also the point, where a value that is put in for it goes.
    """
    steps: list[tuple[Term, Term]] = []
    for item, before in zip(by, (None, *by), strict=False):
        if isinstance(item, tuple) and len(item) == 2:
            steps.append((as_term(item[0]), as_term(item[1])))
        elif isinstance(as_term(item), Number) and isinstance(before, Variable):
            steps[-1] = (before, as_term(item))
        elif as_term(item).sort is Sort.REAL:
            steps.append((as_term(item), ONE))
        else:
            raise InputError(f"{item} is not a real variable: give an order as in Derivative(f, (x, n))")
    if not steps:
        raise InputError("say which variable varies, as in Derivative(f, x)")
    for variable, order in steps:
        body = bind("derivative", variable, Op("jet", variable, order), body)
    return as_term(body)


diff = Derivative
