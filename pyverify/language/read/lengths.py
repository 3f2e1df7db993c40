"""How far the entries of a sequence run, and hypotheses such as x_i > 0 that speak of all of them.

A sequence that nothing declares gets just the length that its indices need, so no case of the claim is lost. Where they
may fall below 1 or have no end, it becomes a function of its index.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from pyverify.errors import InputError
from pyverify.language.linear import Linear, added, linear_parts
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.syntax import Place
from pyverify.language.records import length_in
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import unfolded
from pyverify.language.terms import ONE, ZERO, Binder, Call, Number, Op, Term, Variable, oo
from pyverify.language.vocabulary import ForAll, Max, Min, Range, Reals, Tuples

Span = tuple[Term, Term]

_MOST_BOUNDS = 3  # hypotheses added up to compare two indices, as in 1 <= i <= k <= n
_ANY_INDEX = Binder("sum", Variable("#index", Sort.INTEGER), Range(-oo, oo), ZERO)  # where a recursion may reach


def with_lengths(
    formula: Term, given: Sequence[Term], undeclared: Sequence[Variable], doubts: Doubts, notes: list[str]
) -> tuple[Term, list[Term]]:
    """The formula and its hypotheses, with those that the sequences need."""
    if not undeclared and not any(any(_entries(condition)) for condition in given):
        return formula, list(given)
    terms = [*given, formula]
    sizes = {size for term in terms for size in _sizes(term)}
    declared = {part.parts[0]: part.parts[1] for part in given if isinstance(part, Op) and part.name == "in"}
    general: dict[Term, Variable] = {}
    for condition in given:
        loose = {index for _, place, _ in _entries(condition) for index in place.free & condition.free - sizes}
        loose = {index for index in loose if index.sort is Sort.INTEGER}
        if len(loose) > 1 and not loose <= formula.free:
            raise InputError(f"say which entries {condition} is about, with ForAll(..., (i, 1, n), (j, 1, n))")
        if len(loose) == 1:
            (index,) = loose
            is_bounded = any(index in other.free and not any(_entries(other)) for other in given)
            is_clear = index not in formula.free and not (is_bounded and declared.keys() & condition.free - loose)
            advice = f"write ForAll({condition}, ({index}, 1, n)) for all entries, or ({index}, {index}, {index}) there"
            if is_clear or doubts.narrows(Place(), f"{condition} has two readings: {advice} for one"):
                general[condition] = index
    dummies = set(general.values()) - formula.free
    rest = [condition for condition in given if condition not in general and not condition.free & dummies]
    order = _Order(rest)
    spans = {z: order.span(z, [*rest, formula]) for z in undeclared}
    named = {variable.name for term in terms for variable in term.free}
    for z in (z for z in undeclared if spans[z][0] is ONE and f"{z.name.rstrip('_')}_0" in named):
        if any(len({place for entries, place, _ in _entries(rule) if entries is z}) > 1 for rule in general):
            spans[z] = ZERO, spans[z][1]  # a recurrence starts at z_0
    spans |= {z: (ONE, n) for z, domain in declared.items() if isinstance(z, Variable) and (n := length_in(domain))}
    for condition, index in general.items():
        low, high = _common_span(condition, index, spans)
        stated = [other for other in given if index in other.free & dummies and other not in general]
        if not all(_Order([*rest, index.in_(Range(low, high))]).shows(one) for one in stated):
            raise InputError(f"say which entries {condition} is about, as in ForAll({condition}, ({index}, 1, n))")
        if stated and high is not oo and not order.shows(low <= high):  # 1 <= i <= n also says that n >= 1
            rest.append(low <= high)
        rest.append(ForAll(condition, (index, low, high)))
        notes.append(f"{condition} holds for every {index} from {low} to {high}")
    terms, lengths = [*rest, formula], list[Term]()
    for z in undeclared:
        low, high = spans[z]
        if low is ONE and high is not oo:
            size = high if order.shows(high >= 0) else Max(high, 0)
            lengths.append(z.in_(Tuples(size, Reals if z.sort is Sort.REAL_TUPLE else Range(-oo, oo))))
            notes.append(f"{lengths[-1]}, since its entries are used")
        elif z.sort is Sort.INTEGER_TUPLE:
            raise InputError(f"give the length of {z}, which is counted from 1, as in {z} in Tuples(n, Naturals)")
        else:
            terms = [_as_function(term, z) for term in terms]
            notes.append(f"{z} is any function of its index, since that need not lie between 1 and a last one")
    return terms[-1], [*lengths, *terms[:-1]]


def _entries(term: Term, binders: tuple[Binder, ...] = ()) -> Iterator[tuple[Term, Term, tuple[Binder, ...]]]:
    """Each sequence and index, with the binders around them from the innermost outwards. A bound one is left out."""
    if isinstance(term, Op) and term.name == "at" and all(each.variable is not term.parts[0] for each in binders):
        yield term.parts[0], term.parts[1], binders
    if isinstance(term, Call) and not term.definition.is_recursive:
        yield from _entries(unfolded(term), binders)
    elif isinstance(term, Call):
        yield from ((part, _ANY_INDEX.variable, (_ANY_INDEX,)) for part in term.parts if part.sort in TUPLES)
    for at, part in enumerate(term.parts):
        yield from _entries(part, (term, *binders) if isinstance(term, Binder) and at else binders)


def _sizes(term: Term) -> set[Term]:
    """What ends a range or gives a length. An entry at such an index, as x_n, is one particular entry."""
    ends = [end for part in term.walk() if isinstance(part, Op) and part.sort is Sort.DOMAIN for end in part.parts]
    calls = [part for part in term.walk() if isinstance(part, Call) and not part.definition.is_recursive]
    ends += [size for call in calls for size in _sizes(unfolded(call))]
    return {atom for end in ends for atom in linear_parts(end) if atom in term.free}


def _common_span(condition: Term, index: Variable, spans: Mapping[Variable, Span]) -> Span:
    """The values of the index at which every entry in the condition is one of those in use."""
    ends = defaultdict(list)
    for z, place, _ in _entries(condition):
        if index in place.free:
            shift = linear_parts(place - index)
            is_known = isinstance(z, Variable) and z in spans and shift.keys() <= {ONE}
            ends[spans[z] if is_known and isinstance(z, Variable) else (-oo, oo)].append(shift.get(ONE, Fraction(0)))
    ((low, high), shifts), *others = ends.items()
    if others or low is -oo:
        raise InputError(f"say which entries {condition} is about, as in ForAll({condition}, ({index}, 1, n))")
    last = oo if high is oo else _term(linear_parts(high - Number(max(shifts))))
    return _term(linear_parts(low - Number(min(shifts)))), last


def _as_function(term: Term, z: Variable) -> Term:
    function = Variable(z.name, Sort.FUNCTION)
    if term is Variable(f"{z.name.rstrip('_')}_0"):
        return function(0)
    if isinstance(term, Op) and term.name == "at" and term.parts[0] is z:
        return function(_as_function(term.parts[1], z))
    if isinstance(term, Call) and z in term.definition.parameters[len(term.definition.explicit) :]:
        old, new = term.definition, term.definition.rewritten(lambda body: _as_function(body, z))
        arguments = dict(zip(old.parameters, term.parts, strict=True))
        return Call(new, *(_as_function(arguments.get(parameter, parameter), z) for parameter in new.parameters))
    return term.rebuild(*(_as_function(part, z) for part in term.parts))


class _Order:
    """What the linear hypotheses show about indices."""

    def __init__(self, given: Iterable[Term]) -> None:
        self.facts = [fact for condition in given for fact in _slacks(condition)]

    def shows(self, condition: Term) -> bool:
        return bool(slacks := _slacks(condition)) and all(map(self._is_nonnegative, slacks))

    def _is_nonnegative(self, form: Linear, steps: int = _MOST_BOUNDS) -> bool:
        if (atom := next((atom for atom in form if atom is not ONE), None)) is None:
            return form.get(ONE, 0) >= 0
        usable = [fact for fact in self.facts if steps and fact.get(atom, 0) * form[atom] > 0]
        return any(self._is_nonnegative(added(form, fact, -form[atom] / fact[atom]), steps - 1) for fact in usable)

    def span(self, z: Variable, terms: Iterable[Term]) -> Span:
        """The least and the greatest index of z, or 1 if none is less."""
        found = [(index, binders) for term in terms for entries, index, binders in _entries(term) if entries is z]
        lows, highs = ([_extreme(index, binders, sign) for index, binders in found] for sign in (-1, 1))
        low = -oo if -oo in lows else reduce(Min, self._outermost([ONE, *lows], -1))
        return low, oo if oo in highs else reduce(Max, self._outermost(highs or [ZERO], 1))

    def _outermost(self, ends: list[Term], sign: int) -> list[Term]:
        kept: list[Term] = []
        for end in ends:
            if not any(self.shows(sign * (other - end) >= 0) for other in kept):
                kept = [*(other for other in kept if not self.shows(sign * (end - other) >= 0)), end]
        return kept


def _extreme(index: Term, binders: Iterable[Binder], sign: int) -> Term:
    """The greatest (1) or least (-1) value of an index as the binders run, or an infinity if that is not known."""
    form, unknown = linear_parts(index), oo if sign > 0 else -oo
    for binder in binders:
        if any(binder.variable in atom.free and atom is not binder.variable for atom in form):
            return unknown
        if slope := form.get(binder.variable):
            if not isinstance(binder.domain, Op) or binder.domain.name != "range":
                return unknown
            if (end := binder.domain.parts[sign * slope > 0]).sort is Sort.INFINITY:
                return unknown
            form = added(form, linear_parts(end - binder.variable), slope)
    return _term(form)


def _slacks(condition: Term) -> list[Linear]:
    """Linear forms that are at least 0 where the condition holds, and only there."""
    match condition:
        case Op("le" | "lt", (low, high)) | Op("ge" | "gt", (high, low)):
            is_strict = condition.name in ("lt", "gt") and low.sort is high.sort is Sort.INTEGER
            return [linear_parts(high - low - int(is_strict))]
        case Op("in", (member, Op("range", (low, high)))):
            sides = [(low, member), (member, high)]
            return [linear_parts(b - a) for a, b in sides if Sort.INFINITY not in (a.sort, b.sort)]
    return []


def _term(form: Linear) -> Term:
    total: Term | None = None
    for atom, value in sorted(form.items(), key=lambda item: (item[0] is ONE, item[1] < 0)):
        size = Number(value if total is None else abs(value))
        part = size if atom is ONE else atom if size is ONE else size * atom
        total = part if total is None else total + part if value > 0 else total - part
    return total or ZERO
