"""Terms as SMT-LIB text. What z3 cannot interpret becomes an *atom*: an unknown function of its arguments."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import count
from operator import mul
from typing import NamedTuple

from pyverify.conditions.domains import spelled_out
from pyverify.language import If
from pyverify.language.records import meaning_of
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.substitution import abstract, unfolded
from pyverify.language.terms import ONE, Binder, Call, Number, Op, Term, Variable

MOST_FACTORS = 8  # longer powers and rising factorials stay atoms
MOST_CHOSEN = 2  # and so do binomial coefficients beyond the number of pairs

_SORTS = {Sort.INTEGER: "Int", Sort.REAL: "Real", Sort.TRUTH: "Bool"} | dict.fromkeys(TUPLES, "Entries")
_NATIVE = {"add": "+", "sub": "-", "neg": "-", "mul": "*", "div": "/", "if": "ite", "eq": "=", "ne": "distinct"}
_NATIVE |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "and": "and", "or": "or", "not": "not"}
_serial = count()


class Encoded(NamedTuple):
    text: str
    declarations: tuple[str, ...] = ()
    atoms: tuple[Term, ...] = ()


@lru_cache(maxsize=1 << 16)
def expanded(term: Term) -> Term:
    """The term with every abbreviation written out, and every definition that is not recursive."""
    if meaning := meaning_of(term):
        return expanded(meaning)
    if isinstance(term, Call) and not term.definition.is_recursive:
        return expanded(unfolded(term))
    return term.rebuild(*map(expanded, term.parts))


@lru_cache(maxsize=1 << 16)
def signature(atom: Term) -> tuple[Hashable, Sequence[Term]]:
    """The function that an atom applies, and its arguments."""
    match atom:
        case Binder():
            return abstract(atom)
        case Call(definition, arguments):
            return definition, [part for part in arguments if part.sort is not Sort.FUNCTION]
        case Op("apply", (function, *arguments)):
            return function, arguments
        case Op("in", (member, Op(name, arguments))):
            return ("in", name), (member, *arguments)
        case Op(name, arguments):
            return name, arguments
    return atom, ()


@cache
def symbol(function: Hashable, takes: tuple[str, ...], gives: str) -> tuple[str, str]:
    """A name of its own for each function, with its declaration."""
    name = f"s{next(_serial)}"
    return name, f"(declare-fun {name} ({' '.join(takes)}) {gives})"


@lru_cache(maxsize=1 << 16)
def encode(term: Term) -> Encoded:
    """The encoding of an expanded term."""
    if isinstance(term, Op) and (simpler := _in_native_terms(term)) is not None:
        return encode(simpler)
    match term:
        case Number(value):
            return Encoded(_numeral(value))
        case Op("true" | "false" as name):
            return Encoded(name)
        case Op("floor", (x,)):
            return _application("to_int", [x], real=True)
        case Op(name, parts) if name in _NATIVE:
            return _application(_NATIVE[name], parts, real=name == "div" or any(p.sort is Sort.REAL for p in parts))
    function, arguments = signature(term)
    takes = tuple("Real" if part.sort in NUMBERS else _SORTS[part.sort] for part in arguments)
    name, declaration = symbol(function, takes, _SORTS[term.sort])
    inner = _application(name, arguments, real=True)
    is_atom = not isinstance(term, Variable) or term.sort in TUPLES
    return Encoded(inner.text, (*inner.declarations, declaration), (*inner.atoms, term) if is_atom else inner.atoms)


def _numeral(value: Fraction) -> str:
    size = str(abs(value)) if value.denominator == 1 else f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


def _application(name: str, parts: Sequence[Term], *, real: bool) -> Encoded:
    encoded = [encode(part) for part in parts]
    texts = [
        f"(to_real {code.text})" if real and part.sort is Sort.INTEGER else code.text
        for part, code in zip(parts, encoded, strict=True)
    ]
    return Encoded(
        f"({name} {' '.join(texts)})" if parts else name,
        tuple({line: None for code in encoded for line in code.declarations}),
        tuple({atom: None for code in encoded for atom in code.atoms}),
    )


def _in_native_terms(term: Op) -> Term | None:
    match term.name, term.parts:
        case "abs", (x,):
            return If(x < 0, -x, x)
        case "min", (x, y):
            return If(x < y, x, y)
        case "max", (x, y):
            return If(x < y, y, x)
        case "sign", (x,):
            return If(x < 0, -1, If(x > 0, 1, 0))
        case "indicator", (condition,):
            return If(condition, 1, 0)
        case "ceiling", (x,):
            return -Op("floor", -x)
        case "mod", (x, y):
            return x - y * Op("floor", x / y)
        case "pow", (x, Number(n) as power) if power.sort is Sort.INTEGER and 0 <= n <= MOST_FACTORS:
            return reduce(mul, [x] * int(n), ONE)
        case "pow", (x, Number(n) as power) if power.sort is Sort.INTEGER and -MOST_FACTORS <= n < 0:
            return ONE / x ** int(-n)
        case "rf", (x, Number(n) as size) if size.sort is Sort.INTEGER and 0 <= n <= MOST_FACTORS:
            return reduce(mul, [x + i for i in range(int(n))], ONE)
        case "binomial", (x, Number(n) as size) if size.sort is Sort.INTEGER and 0 <= n <= MOST_CHOSEN:
            return reduce(mul, [(x - i) / (i + 1) for i in range(int(n))], ONE)
        case "in", (member, domain):
            return spelled_out(member, domain)
    return None
