"""What z3 is told about the terms that it cannot interpret.

z3 needs every term to have a value, so here a term that has none is read as 1 (as 0, for a series or an
expectation). Each fact is true of all values under that reading.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

from pyverify.conditions.domains import index_for, is_finite, is_whole
from pyverify.language import And, Eq, ForAll, Max, Ne, Partitions, length, position
from pyverify.language.matching import head
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Op, Term


def _when(condition: Term, *consequences: Term) -> Term:
    return ~condition | And(*consequences)


def general_facts(atom: Term) -> Iterator[Term]:
    """Facts that need no hypothesis."""
    if atom.sort in TUPLES:
        yield length(atom) >= 0
    match atom:
        case Op("pi"):
            yield (Fraction(314159, 100000) < atom) & (atom < Fraction(314160, 100000))
        case Op("gamma", (x,)):
            yield Ne(atom, 0) & _when(x > 0, atom > 0)
        case Op("factorial", (x,)):
            yield Ne(atom, 0) & _when(x > -1, atom > 0)
        case Op("beta", (x, y)):
            yield Ne(atom, 0) & _when((x > 0) & (y > 0), atom > 0)
        case Op("rf", (x, n)):
            yield _when((x > 0) & (x + n > 0), atom > 0) & _when(Eq(n, 0), Eq(atom, 1))
            yield _when(Eq(atom, 0), Eq(x, 0) | (x <= -1), x + n >= 1, is_whole(x))
            yield _when((x >= 0) & (n >= 0), atom >= 0)
        case Op("ff", (x, n)):
            yield Eq(atom, Op("rf", x - n + 1, n))
        case Op("binomial", (x, n)):
            yield _when((x > -1) & (n > -1) & (x - n > -1), atom > 0)
            if n.sort is Sort.INTEGER:
                vanishes = (n < 0) | (is_whole(x) & (0 <= x) & (x < n))
                yield _when(vanishes, Eq(atom, 0)) & _when(Eq(atom, 0), vanishes)
        case Op("pow", (base, power)):
            yield _when(base > 0, atom > 0) & _when(base >= 0, atom >= 0) & _when(Ne(base, 0), Ne(atom, 0))
            yield _when(Eq(power, 0) | Eq(base, 1), Eq(atom, 1)) & _when(Eq(base, 0) & (power > 0), Eq(atom, 0))
            yield _when(power > 0, _when(base > 1, atom > 1), _when((0 < base) & (base < 1), atom < 1))
            yield _when(power < 0, _when(base > 1, atom < 1), _when((0 < base) & (base < 1), atom > 1))
        case Op("sqrt", (x,)):
            yield (atom >= 0) & _when(x >= 0, Eq(atom * atom, x))
        case Op("exp", (x,)):
            yield (atom > 0) & (atom >= 1 + x) & _when(x < 0, atom < 1) & _when(Eq(x, 0), Eq(atom, 1))
        case Op("log", (x,)):
            yield _when(x > 0, atom <= x - 1) & _when(x > 1, atom > 0) & _when(Eq(x, 1), Eq(atom, 0))
        case Op("zeta", (x,)):
            yield _when(x > 1, atom > 1)
        case Op("harmonic", (x,)):
            yield _when(x > 0, atom > 0)
        case Op("sin" | "cos" | "tanh" | "erf"):
            yield abs(atom) <= 1
        case Op("cosh"):
            yield atom >= 1
        case Op("largest", (entries,)):
            i, size, place = index_for(entries), length(entries), position(entries, atom)
            yield _when(size >= 1, place >= 1, place <= size, Eq(entries[place], atom)) & _when(size <= 0, Eq(atom, 0))
            yield ForAll(entries[i] <= atom, (i, 1, size))
        case Op("pattern", (entries,)):
            yield atom.in_(Partitions(length(entries)))
        case Op("at", (Binder("tuple", _, domain, _) as entries, index)):
            yield _when(index.in_(domain), Eq(atom, body_at(entries, index)))
        case Binder("tuple", _, Op("range", (_, size)), _):
            yield Eq(length(atom), Max(size, 0))
        case Binder("sum" | "product" as kind, _, Op("range", (low, high)) as domain, _) if is_finite(domain):
            yield _when(high < low, Eq(atom, int(kind == "product")))


def order_facts(binder: Binder, everywhere: Callable[[Callable[[Term], Term]], bool]) -> Iterator[Term]:
    """Bounds on a sum, product or expectation. `everywhere(test)` says whether all its terms pass a test."""
    finite = is_finite(binder.domain)
    if binder.kind == "sum" and head(binder.body) == "indicator":
        yield binder >= 0
    elif binder.kind == "product" and finite:
        for test in (lambda x: x > 0, lambda x: Ne(x, 0), lambda x: x >= 0):
            if everywhere(test):
                yield test(binder)
                return
    elif binder.kind in ("sum", "expect") and everywhere(lambda x: x >= 0):
        yield binder >= 0
        match binder.domain:
            case Op("range", (low, high)) if finite and everywhere(lambda x: x > 0):
                yield _when(low <= high, binder > 0)
                if binder.sort is Sort.INTEGER:
                    yield binder >= high - low + 1
