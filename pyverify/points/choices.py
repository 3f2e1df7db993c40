"""How each discrete variable of a claim ranges, in an order in which each depends on the earlier ones only."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from pyverify import evaluate
from pyverify.language.claims import Claim
from pyverify.language.records import Family, family_of
from pyverify.language.sorts import DISCRETE, TUPLES, Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, Binder, Number, Op, Term, Variable
from pyverify.points.bounds import Bound, bounds_in, implied, taken_apart
from pyverify.points.candidates import Candidates, InFamily, RealSequences, Sequences, Wholes

# A whole number, a tuple of them, or a tuple of variables that stand for the entries of a real sequence.
Case = dict[Variable, Any]

_ENTRY = Variable("#entry", Sort.INTEGER)
_MOST_BOUNDS = 200  # Elimination can square their number. The implied ones only save dead ends.


@dataclass(frozen=True)
class Choice:
    """One variable: the `domain` it is said to lie in, the `bounds` on it or on its entries, and the hypotheses
    that are left to `check` once it has a value."""

    variable: Variable
    domain: Op | None
    bounds: tuple[Bound, ...]
    checks: tuple[Term, ...]
    is_only_sequence: bool

    @cached_property
    def is_relative(self) -> bool:
        return any(bound.others(self.variable) - {_ENTRY} for bound in self.bounds)

    @cached_property
    def family(self) -> Family | None:
        return family_of(self.domain) if self.domain else None

    @cached_property
    def depends_on(self) -> frozenset[Variable]:
        """The earlier variables that its candidates see."""
        ends = self.domain.parts[0].free if self.domain else frozenset()
        return ends.union(*(bound.others() for bound in self.bounds)) - {self.variable, _ENTRY}

    def candidates(self, case: Case) -> Candidates | None:
        """The values open to the variable; None if the earlier ones leave a hypothesis without a value."""
        try:
            extent = _whole(self.domain.parts[0], case) if self.domain else None
            wholes = self._wholes(case)
        except evaluate.Undefined:
            return None
        if self.variable.sort is Sort.INTEGER:
            return wholes
        if extent is not None and extent < 0:
            return None
        if self.variable.sort is Sort.REAL_TUPLE:
            return RealSequences(self.variable.name, extent)
        if self.family and extent is not None:
            return InFamily(self.family, extent)
        return Sequences(extent, wholes, self.is_only_sequence)

    def _wholes(self, case: Case) -> Wholes:
        bounded = self.variable if self.variable.sort is Sort.INTEGER else _ENTRY
        lows, highs = [], []
        for bound in self.bounds:
            rest = sum(multiple * _whole(atom, case) for atom, multiple in bound.atoms if atom is not bounded)
            if (own := bound.multiple(bounded)) > 0:
                lows.append(-(rest // own))
            else:
                highs.append(rest // -own)
        return Wholes(max(lows, default=None), min(highs, default=None), self.is_relative)

    def admits(self, case: Case) -> bool:
        return all(is_true(check, case) for check in self.checks)


def is_true(condition: Term, point: Mapping[Variable, Any]) -> bool:
    """Whether a condition has a value and is true, given all its variables."""
    try:
        return evaluate.exact_value(condition, {variable: point[variable] for variable in condition.free}) is True
    except evaluate.Undefined:
        return False


def _whole(term: Term, case: Case) -> int:
    match term:
        case Number(value):
            return int(value)
        case Variable():
            return int(case[term])
        case Op("length", (Variable() as entries,)):
            return len(case[entries])
    return _worked_out(term, tuple([(variable, case[variable]) for variable in term.free]))


@lru_cache(maxsize=4096)
def _worked_out(term: Term, values: tuple[tuple[Variable, Any], ...]) -> int:
    found: Any = evaluate.exact_value(term, dict(values))
    return int(found)


def is_about_wholes(term: Term) -> bool:
    return all(variable.sort in DISCRETE for variable in term.free)


def _is_known(term: Term) -> bool:
    """Whether a case gives the term a value."""
    match term:
        case Op("length", (Variable(),)):
            return True
    return is_about_wholes(term)


@lru_cache(maxsize=1024)
def choices(claim: Claim) -> tuple[Choice, ...]:
    """The whole numbers and sequences of a claim, in the order in which to choose them."""
    variables = [variable for variable in claim.variables if variable.sort in (*DISCRETE, *TUPLES)]
    if not variables:
        return ()
    conditions = list(taken_apart(claim.given))
    domains = _domains(conditions)
    stated = {condition: _known_bounds(condition) for condition in conditions}
    bounds = [bound for found in stated.values() for bound in found]
    bounds += [bound for domain in domains.values() for bound in _known_bounds(domain.parts[0] >= 0)]
    entries = {variable: _entry_bounds(variable, domains.get(variable), conditions) for variable in variables}
    order = _order(variables, domains, bounds, entries)
    is_only_sequence = sum(variable.sort is Sort.INTEGER_TUPLE for variable in variables) == 1

    found: list[Choice] = []
    waiting = [condition for condition in conditions if is_about_wholes(condition)]
    for position in reversed(range(len(order))):
        variable, earlier = order[position], set(order[:position])
        domain = domains.get(variable)
        domain = domain if domain and domain.parts[0].free <= earlier else None
        if variable.sort is Sort.INTEGER:
            own = [bound for bound in bounds if bound.limits(variable) and bound.others(variable) <= earlier]
            bounds = list(dict.fromkeys([*bounds, *implied(own, variable)]))[:_MOST_BOUNDS]
        else:
            own = [bound for bound in entries[variable] if bound.others(_ENTRY) <= earlier]
        due = [condition for condition in waiting if variable in condition.free or not earlier]
        waiting = [condition for condition in waiting if condition not in due]
        built_in = {condition for condition in due if _is_built_in(condition, stated[condition], own)}
        if domain and (family_of(domain) or (_is_range(domain.parts[1]) and own == entries[variable])):
            built_in.add(variable.in_(domain))
        checks = tuple(condition for condition in due if condition not in built_in)
        found.append(Choice(variable, domain, tuple(own), checks, is_only_sequence))
    return tuple(reversed(found))


def _is_range(domain: Term) -> bool:
    return isinstance(domain, Op) and domain.name == "range" and all(map(_is_plain_end, domain.parts))


def _is_plain_end(end: Term) -> bool:
    return isinstance(end, Number | Variable) or end.sort is Sort.INFINITY


def _is_built_in(condition: Term, stated: list[Bound], own: list[Bound]) -> bool:
    """Whether bounds enforce the whole condition: an atom that cancels in them might have had no value."""
    kept = {atom for bound in stated for atom, _ in bound.atoms}
    written = {part for part in condition.walk() if part in kept or isinstance(part, Variable | Number)}
    return bool(stated) and set(stated) <= set(own) and _is_linear_in(condition, written)


def _is_linear_in(term: Term, atoms: set[Term]) -> bool:
    linear = isinstance(term, Op) and term.name in ("eq", "le", "lt", "ge", "gt", "add", "sub", "mul", "neg")
    return term in atoms or (linear and all(_is_linear_in(part, atoms) for part in term.parts))


@lru_cache(maxsize=1024)
def _known_bounds(condition: Term) -> list[Bound]:
    return [bound for bound in bounds_in(condition) if all(_is_known(atom) for atom, _ in bound.atoms)]


def _domains(conditions: Iterable[Term]) -> dict[Variable, Op]:
    """For each sequence, the first domain that it is said to lie in."""
    domains: dict[Variable, Op] = {}
    for condition in conditions:
        match condition:
            case Op("in", (Variable() as member, Op(_, (extent, *_)) as domain)) if _is_known(extent):
                domains.setdefault(member, domain)
    return domains


def _entry_bounds(variable: Variable, domain: Op | None, conditions: Iterable[Term]) -> list[Bound]:
    """The bounds that hold of every entry of a sequence of whole numbers."""
    if variable.sort is not Sort.INTEGER_TUPLE:
        return []
    is_tuples = domain is not None and domain.name == "tuples"
    lengths = [Op("length", variable), *(domain.parts[:1] if domain and is_tuples else ())]
    about_entry = [_ENTRY.in_(domain.parts[1])] if domain and is_tuples else []
    for condition in conditions:
        match condition:
            case Binder("forall", index, Op("range", (low, high)), body) if low is ONE and high in lengths:
                parts = taken_apart([replace(body, variable[index], _ENTRY)])
                about_entry += [part for part in parts if part.free.isdisjoint({index, variable})]
    return [bound for part in taken_apart(about_entry) for bound in _known_bounds(part) if bound.limits(_ENTRY)]


def _order(
    variables: list[Variable],
    domains: Mapping[Variable, Op],
    bounds: list[Bound],
    entries: Mapping[Variable, list[Bound]],
) -> list[Variable]:
    """A sequence comes after what fixes its length, and a whole number after what bounds it from above."""
    needs = {variable: set(domains[variable].parts[0].free if variable in domains else ()) for variable in variables}
    prefers: dict[Variable, set[Variable]] = {variable: set() for variable in variables}
    for variable in variables:
        prefers[variable].update(*(bound.others(_ENTRY) for bound in entries[variable]))
        for bound in bounds:
            for atom, multiple in bound.atoms if bound.limits(variable) else ():
                if not isinstance(atom, Variable) or bound.multiple(variable) < 0 < multiple:
                    prefers[variable] |= atom.free
    lengths = set().union(*needs.values())
    order: list[Variable] = []

    def delay(variable: Variable) -> tuple[bool, bool, int]:
        is_waiting = not needs[variable].issubset(order)
        return is_waiting, variable not in lengths, len(prefers[variable].difference(order))

    while left := [variable for variable in variables if variable not in order]:
        order.append(min(left, key=delay))
    return order
