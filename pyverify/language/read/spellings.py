"""The names that text and stock sympy may call: the language's own operations, and what the theories declare."""

from collections.abc import Callable
from functools import partial, reduce

from pyverify.errors import InputError
from pyverify.language.records import RECORDS, Law, all_functions
from pyverify.language.sorts import SIGNATURES
from pyverify.language.terms import Definition, Number, Op, Term
from pyverify.language.vocabulary import Defined
from pyverify.theories import catalogue

# How an operation is called, where that is not its own name.
NAME_OF_OPERATION = {name: name.title() for name in ("abs", "min", "max", "mod", "if", "indicator")}
NAME_OF_OPERATION |= {name: name.title() for name in ("range", "interval", "tuples")} | {"pattern": "partition_of"}

_OPERATIONS = {name: name for name in ("floor", "ceiling", "sign", "length", "largest", "position")}
_OPERATIONS |= {call: name for name, call in NAME_OF_OPERATION.items()}
_OPERATIONS |= {name.title(): name for name in ("eq", "ne", "lt", "le", "gt", "ge", "not")}
NAME_OF_OPERATION |= {name: record.called for name, record in RECORDS.items()}
INVERSES = {function.called: function.inverse for function in all_functions() if function.inverse}


def ratio(above: Term, below: Term) -> Term:
    """A quotient, which is one number when it is written as a fraction in lowest terms."""
    match above, below:
        case Number(p), Number(q) if q > 1 and (p / q).denominator == q and p.denominator == 1:
            return Number(p / q)
    return above / below


def _folded(name: str) -> Callable[..., Term]:
    return lambda first, *others: reduce(partial(Op, name), others, first)


def _fixed(name: str) -> Callable[..., Term]:
    def call(*arguments: Term) -> Term:
        if len(arguments) != (wanted := len(SIGNATURES[name][0])):
            raise InputError(f"{NAME_OF_OPERATION.get(name, name)} takes {wanted} argument(s), not {len(arguments)}")
        return Op(name, *arguments)

    return call


FUNCTIONS: dict[str, Callable[..., Term]] = {
    **{call: _fixed(name) for call, name in _OPERATIONS.items()},
    **{name.title(): _folded(name) for name in ("min", "max", "and", "or")},
    **{name: value for name, value in vars(catalogue).items() if isinstance(value, Definition)},
    **{record.called: record for record in RECORDS.values() if record.parameters and not isinstance(record, Law)},
    "Rational": ratio,
    "Defined": Defined,
}

SYNONYMS = {
    synonym: name
    for name, synonyms in {
        "Abs": "abs",
        "Min": "min",
        "Max": "max",
        "Mod": "mod",
        "ceiling": "ceil",
        "Rational": "Fraction",
        "Eq": "Equality",
        "Ne": "Unequality",
        "Lt": "StrictLessThan",
        "Le": "LessThan",
        "Gt": "StrictGreaterThan",
        "Ge": "GreaterThan",
        "Sum": "sum summation",
        "Product": "product prod",
        "Integral": "integral integrate",
        "Limit": "limit",
        "Derivative": "diff",
    }.items()
    for synonym in synonyms.split()
}
SYNONYMS |= {other: record.called for record in RECORDS.values() for other in record.spelled.split()[1:]}
