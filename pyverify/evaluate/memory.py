"""What the value of a term depends on, and code that remembers it by that."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import lru_cache
from operator import is_, itemgetter
from types import MethodType
from typing import Any

from pyverify.language.sorts import DISCRETE
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Call, Op, Term, Variable

Key = Callable[[dict[Variable, Any]], Hashable]
Row = tuple[Any, ...]

_MOST_REMEMBERED = 20_000
_LAZY = frozenset({"if", "and", "or"})


def identity(value: Any) -> Hashable:
    """A key that stands for one object and keeps it alive, as a method bound to it does."""
    if isinstance(value, tuple):
        return tuple(map(identity, value))
    return value if type(value) is int else MethodType(id, value)


def are_identical(values: Row, others: Row) -> bool:
    return all(map(is_, values, others))


def key_of_variables(
    variables: Collection[Variable], key: Callable[[Any], Hashable], are_same: Callable[[Row, Row], bool]
) -> Key:
    """Real values are slow to hash and seldom change, so the key of the latest ones is kept while they `are_same`."""
    wholes = [variable for variable in variables if variable.sort in DISCRETE]
    reals = [variable for variable in variables if variable.sort not in DISCRETE]
    wholes_in: Key = itemgetter(*wholes) if wholes else lambda scope: ()
    if not reals:
        return wholes_in
    reals_in = itemgetter(*reals, reals[0])  # which makes it a tuple even of one
    latest: tuple[Row, Hashable] = ((None,), None)

    def key_of(scope: dict[Variable, Any]) -> Hashable:
        nonlocal latest
        values, (known, found) = reals_in(scope), latest
        if not are_same(values, known):
            found = frozenset([tuple(map(key, values[:-1]))])  # unlike a tuple, a set keeps its hash
            latest = values, found
        return (wholes_in(scope), found) if wholes else found

    return key_of


def remembering(code: Callable[[dict[Variable, Any]], Any], key_of: Key) -> Callable[[dict[Variable, Any]], Any]:
    known: dict[Hashable, Any] = {}

    def remembered(scope: dict[Variable, Any]) -> Any:
        if (value := known.get(key := key_of(scope))) is None:
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            value = known[key] = code(scope)
        return value

    return remembered


@lru_cache(maxsize=1 << 12)
def inputs(term: Term) -> tuple[Term, ...]:
    """The largest subterms of whole sort through which the discrete variables enter a term.

    Its value is fixed by theirs and by its real variables. They are worked out before it is, so none is taken from
    under a condition, and none calls a recursion, which need not end where the term would not have asked for it.
    """
    return tuple(dict.fromkeys(_inputs(term, frozenset())))


def _inputs(term: Term, bound: frozenset[Variable]) -> Iterator[Term]:
    if isinstance(term, Op) and term.name in _LAZY:
        yield from (variable for variable in term.free - bound if variable.sort in DISCRETE)
        return
    for place, part in enumerate(term.parts):
        inner = bound | {term.variable} if isinstance(term, Binder) and place else bound
        if part.sort in DISCRETE and part.free.isdisjoint(inner) and _is_plain(part):
            yield from [part] if part.free else []
        else:
            yield from _inputs(part, inner)


def _is_plain(term: Term) -> bool:
    recurses = any(isinstance(part, Call) and part.definition.is_recursive for part in parts_within(term))
    return not recurses and all(variable.sort in DISCRETE for variable in term.free)
