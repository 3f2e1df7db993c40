"""To and from stock sympy. What sympy simplified while an expression was built is already lost."""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from pyverify.errors import InputError
from pyverify.language.expectations import density_meaning, written_out
from pyverify.language.read.constants import CATALAN, CONSTANTS, GOLDEN
from pyverify.language.read.gauge import MAX_DEPTH, TOO_DEEP
from pyverify.language.read.meaning import Meaning
from pyverify.language.read.spellings import NAME_OF_OPERATION
from pyverify.language.read.syntax import Node, spelled
from pyverify.language.records import function_of, meaning_of
from pyverify.language.sorts import NUMBERS, SIGN_OF_SIDE, Sort
from pyverify.language.substitution import unfolded
from pyverify.language.terms import TRUE, Binder, Call, Number, Op, Term, Variable, as_term, oo, to_fraction
from pyverify.language.vocabulary import Eq, Mod, Ne, floor
from pyverify.theories.elementary import exp, pi
from pyverify.theories.hypergeometric import hyper_arguments

_ATOMS = {sympy.pi: pi, sympy.E: exp(1), sympy.oo: oo, -sympy.oo: -oo, sympy.EulerGamma: CONSTANTS["EulerGamma"]}
_ATOMS |= {sympy.Catalan: CATALAN, sympy.GoldenRatio: GOLDEN}
_DECIDED = (
    "got {} in place of a formula: it was decided before pyverify saw it. "
    "Write sympy.Eq(a, b, evaluate=False) for a == b, or give it as text"
)
# Of each group, the first that a symbol's assumptions imply becomes a hypothesis.
_ASSUMPTIONS: tuple[dict[str, Callable[[Term], Term]], ...] = (
    {
        "zero": lambda x: Eq(x, 0),
        "positive": lambda x: x > 0,
        "negative": lambda x: x < 0,
        "nonnegative": lambda x: x >= 0,
        "nonpositive": lambda x: x <= 0,
        "nonzero": lambda x: Ne(x, 0),
    },
    {"even": lambda x: Eq(Mod(x, 2), 0), "odd": lambda x: Eq(Mod(x, 2), 1), "noninteger": lambda x: Ne(x, floor(x))},
)


def from_sympy(expression: sympy.Basic, known: Iterable[Variable] = ()) -> Term:
    """The term for a stock expression. An integer symbol is a whole number; `hypotheses` has its other assumptions."""
    root = tree(expression)
    return Meaning([*known, *declared([expression])]).terms([root])[0]


class Symbols:
    """What the stock symbols of a statement stand for, so that each line of its proof is read in the same way."""

    def __init__(self, statement: Iterable[Any]) -> None:
        expressions = list(filter(_is_stock, statement))
        meaning = Meaning(declared(expressions))
        meaning.terms(list(map(tree, expressions)))
        self._variables = tuple(meaning.variables.values())
        self.hypotheses = hypotheses(expressions, meaning.variables)

    def read(self, value: object) -> Term:
        return from_sympy(value, self._variables) if _is_stock(value) else as_term(value)


def _is_stock(value: object) -> bool:
    return isinstance(value, sympy.Basic) and not isinstance(value, Term)


def tree(expression: Any, depth: int = 0) -> Node:
    """A stock expression as the syntax tree that its text would have."""
    if isinstance(expression, bool | sympy.logic.boolalg.BooleanAtom):
        raise InputError(_DECIDED.format(expression))
    if not _is_stock(expression):
        return _leaf(as_term(expression))
    if depth > MAX_DEPTH:
        raise InputError(TOO_DEEP)

    def inner(part: sympy.Basic) -> Node:
        return _leaf(TRUE) if part is sympy.true else tree(part, depth + 1)

    match expression:
        case sympy.Float():
            digits = str(expression).rstrip("0").rstrip(".") if "e" not in str(expression) else str(expression)
            raise InputError(f'the float {digits} is not exact: write Rational("{digits}"), or a ratio: Rational(1, 3)')
        case sympy.Rational():
            return _leaf(Number(to_fraction(expression)))
        case sympy.Symbol():
            return Node("symbol", _name(expression))
        case sympy.Idx():
            return inner(expression.label)
        case sympy.Indexed():
            return _op("subscript", inner(expression.base.label), *map(inner, expression.indices))
        case sympy.Atom() if expression in _ATOMS:
            return _leaf(_ATOMS[expression])
        case sympy.Atom() | AppliedUndef():
            raise InputError(f"{expression} has no real value that pyverify knows: write it out, or use a symbol")
        case sympy.Add():
            return _sum(expression.args, inner)
        case sympy.Mul() | sympy.Pow():
            return _product(sympy.Mul.make_args(expression), inner)
        case sympy.Limit():
            side = () if expression.args[2].is_infinite else (Node("side", str(expression.args[3])),)
            return Node("call", "Limit", (*map(inner, expression.args[:3]), *side))
        case sympy.Derivative():
            return Node("call", "Derivative", tuple(map(inner, expression.args)))
        case sympy.Subs() if len(expression.variables) == 1:
            return Node("call", "Subs", tuple(map(inner, (expression.expr, *expression.variables, *expression.point))))
        case sympy.Tuple():
            return Node("list", parts=tuple(map(inner, expression.args)))
        case sympy.UnevaluatedExpr():
            return inner(expression.args[0])
        case sympy.Function() | sympy.logic.boolalg.Boolean() | sympy.Sum() | sympy.Product() | sympy.Integral():
            return Node("call", type(expression).__name__, tuple(map(inner, expression.args)))
        case sympy.Min() | sympy.Max():
            return Node("call", type(expression).__name__, tuple(map(inner, expression.args)))
    raise InputError(f"sympy's {type(expression).__name__} is not read: docs/language.md lists what is")


def _leaf(term: Term) -> Node:
    return Node("term", term=term)


def _op(name: str, *parts: Node) -> Node:
    return Node("op", name, parts)


def _name(symbol: sympy.Symbol) -> str:
    return spelled(symbol.name.removeprefix("\\"))


def _sum(terms: tuple[sympy.Basic, ...], inner: Callable[[sympy.Basic], Node]) -> Node:
    def is_negative(term: sympy.Basic) -> bool:
        return bool((lead := sympy.Mul.make_args(term)[0]).is_Rational and lead < 0)

    first, *others = sorted(terms, key=lambda term: (is_negative(term), bool(term.is_Number)))
    total = inner(first)
    for term in others:
        if is_negative(term):
            lead, *factors = sympy.Mul.make_args(term)
            total = _op("sub", total, _product((-lead, *factors), inner))
        else:
            total = _op("add", total, inner(term))
    return total


def _product(factors: tuple[sympy.Basic, ...], inner: Callable[[sympy.Basic], Node]) -> Node:
    def power(base: sympy.Basic, exponent: sympy.Basic) -> Node:
        if exponent is sympy.S.Half:
            return Node("call", "sqrt", (inner(base),))
        return inner(base) if exponent is sympy.S.One else _op("pow", inner(base), inner(exponent))

    above, below, is_negated = [], [], factors[0] is sympy.S.NegativeOne
    for factor in factors[is_negated:]:
        if factor.is_Rational and len(factors) > 1:
            above += [_leaf(Number(int(factor.p)))] * (factor.p != 1)
            below += [_leaf(Number(int(factor.q)))] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            below.append(power(factor.base, -factor.exp))
        else:
            above.append(power(*factor.args) if factor.is_Pow else inner(factor))
    above = above or [_leaf(Number(1))]
    if is_negated:
        above[0] = _op("neg", above[0])
    sides = [reduce(lambda left, right: _op("mul", left, right), side) for side in (above, below) if side]
    return _op("div", *sides) if below else sides[0]


def _symbols(expressions: Iterable[Any]) -> list[sympy.Symbol | Variable]:
    """The free symbols and variables, in order of name."""
    expressions = [item for item in expressions if isinstance(item, sympy.Basic)]
    found = {symbol for item in expressions for symbol in item.free_symbols if not isinstance(symbol, sympy.Indexed)}
    found = {symbol.label if isinstance(symbol, sympy.Idx) else symbol for symbol in found}
    names = [_name(symbol) for symbol in found.union(*(item.atoms(sympy.Symbol) for item in expressions))]
    if len(set(names)) < len(names):
        raise InputError(f"two different symbols are called {max(names, key=names.count)}: declare it once")
    return sorted(found, key=_name)


def declared(expressions: Iterable[Any]) -> list[Variable]:
    """The variables whose sort the expressions settle by themselves."""
    expressions = [item for item in expressions if isinstance(item, sympy.Basic)]
    limits = [limit for item in expressions if not isinstance(item, Term) for limit in item.atoms(sympy.Limit)]
    free = _symbols(expressions)
    symbols = [*(limit.args[1] for limit in limits if _name(limit.args[1]) not in map(_name, free)), *free]
    return [
        symbol if isinstance(symbol, Variable) else Variable(_name(symbol), Sort.INTEGER)
        for symbol in symbols
        if isinstance(symbol, Variable) or symbol.is_integer
    ]


def hypotheses(expressions: Iterable[Any], variables: Mapping[str, Variable]) -> list[Term]:
    """What the assumptions of the free symbols say, about the variables of the same names."""
    conditions: list[Term] = []
    for symbol in _symbols(expressions):
        if isinstance(symbol, Variable):
            continue
        is_special = symbol.is_prime or symbol.is_composite or symbol.is_irrational or symbol.is_real is False
        if is_special or (symbol.is_complex and not symbol.is_real) or (symbol.is_algebraic and not symbol.is_integer):
            raise InputError(
                f"the assumptions of {symbol} cannot be used: keep to real or integer, a sign and a parity"
            )
        variable, facts = variables.get(_name(symbol)) or Variable(_name(symbol)), symbol.assumptions0
        facts |= {"nonzero": facts.get("zero") is False, "noninteger": facts.get("integer") is False}
        for group in _ASSUMPTIONS:
            conditions += [state(variable) for name, state in group.items() if facts.get(name)][:1]
    return conditions


def assumptions(expressions: Iterable[Any]) -> list[Node]:
    """The same hypotheses as syntax trees. Those of an `IndexedBase` are about an entry at any index."""
    expressions = list(filter(_is_stock, expressions))
    bases = {_name(entry.base.label) for item in expressions for entry in item.atoms(sympy.Indexed)}

    def written(term: Term) -> Node:
        if isinstance(term, Variable):
            symbol = Node("symbol", term.name)
            return _op("subscript", symbol, Node("symbol", "i′")) if term.name in bases else symbol
        return _op(term.name, *map(written, term.parts)) if isinstance(term, Op) else _leaf(term)

    return list(map(written, hypotheses(expressions, {})))


_TO_SYMPY: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "pow", "neg")},
    **{name: getattr(sympy, name.title()) for name in ("eq", "ne", "lt", "le", "gt", "ge", "and", "or", "not")},
    "div": operator.truediv,
    "infinity": lambda: sympy.oo,
    "minus_infinity": lambda: -sympy.oo,
    "true": lambda: sympy.true,
    "false": lambda: sympy.false,
    "if": lambda condition, then, otherwise: sympy.Piecewise((then, condition), (otherwise, True)),
    "indicator": lambda condition: sympy.Piecewise((1, condition), (0, True)),
}


def to_sympy(term: Term) -> Any:
    """A scalar term or a condition in stock sympy, which simplifies it and has its own conventions for ranges."""
    match term:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Variable(name) if term.sort in NUMBERS:
            return sympy.Symbol(name, **{"integer" if term.sort is Sort.INTEGER else "real": True})
        case Op("at", (Variable(name), index)):
            return sympy.IndexedBase(name)[to_sympy(index)]
        case Op("apply", (Variable(name), *arguments)):
            return sympy.Function(name)(*map(to_sympy, arguments))
        case Op() if lists := hyper_arguments(term):
            return sympy.hyper(list(map(to_sympy, lists[0])), list(map(to_sympy, lists[1])), to_sympy(lists[2]))
        case Op(_, parts) if function := function_of(term):
            if function.stock:
                stock = getattr(sympy, function.stock)
                return stock(*map(to_sympy, parts)) if parts else stock
            if meaning := meaning_of(term):
                return to_sympy(meaning)
        case Op("density", (law, point)) if point.sort in NUMBERS:
            return to_sympy(density_meaning(law, point).parts[1])
        case Op("in", (member, Op("range" | "interval" as name, (low, high)))):
            before = sympy.Le if name == "range" else sympy.Lt
            return before(to_sympy(low), to_sympy(member)) & before(to_sympy(member), to_sympy(high))
        case Op(name, parts) if term.sort not in (Sort.DOMAIN, Sort.LAW):
            arguments = list(map(to_sympy, parts))  # Sequences and domains are refused here.
            return (_TO_SYMPY.get(name) or getattr(sympy, NAME_OF_OPERATION.get(name, name)))(*arguments)
        case Call(definition, parts) if definition.is_recursive:
            return sympy.Function(definition.name)(*map(to_sympy, parts))
        case Call() if term.sort in NUMBERS:
            return to_sympy(unfolded(term))
        case Binder("sum" | "product" | "integral" as kind, variable, Op("range" | "interval", ends), body):
            return getattr(sympy, kind.title())(to_sympy(body), tuple(map(to_sympy, (variable, *ends))))
        case Binder("limit", variable, _, body):
            return sympy.Limit(to_sympy(body), to_sympy(variable), sympy.oo)
        case Binder("approach", variable, Op(name, (point,)), body):
            return sympy.Limit(*map(to_sympy, (body, variable, point)), dir=SIGN_OF_SIDE[name])
        case Binder("derivative", variable, Op(_, (point, order)), body):
            derivative = sympy.Derivative(to_sympy(body), (to_sympy(variable), to_sympy(order)))
            return derivative if point is variable else sympy.Subs(derivative, to_sympy(variable), to_sympy(point))
        case Binder("expect", variable) if variable.sort in NUMBERS:
            return to_sympy(written_out(term))
    raise InputError(f"stock sympy has no form for {term}")
