"""Sets of parameter values, given by the signs of some polynomials, and the signs of forms on them."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mpoly

from pyverify.evaluate.balls import glimpse
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.atoms import INDEX_SYMBOLS, PI, Application, Gamma, Power, formal_rising
from pyverify.evaluate.exact.forms import (
    GENERATORS,
    INDICES,
    PARAMETERS,
    RAYS,
    UNITS,
    Combination,
    Factor,
    Form,
    Part,
    Quantity,
    coefficients,
    composed,
    mask,
    quotient,
    slots_in,
    substitute,
    symbol,
    symbols_of,
    term_of,
)
from pyverify.language.sorts import Sort
from pyverify.language.terms import ZERO as NOUGHT
from pyverify.language.terms import Op, Term, Variable

if TYPE_CHECKING:
    from pyverify.conditions import Assumptions

# A set of signs is a sum of these bits.
NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONZERO, ANY = NEGATIVE | POSITIVE, NEGATIVE | ZERO | POSITIVE
SIGNS_OF = {"lt": NEGATIVE, "eq": ZERO, "gt": POSITIVE, "le": NEGATIVE | ZERO, "ge": POSITIVE | ZERO, "ne": NONZERO}
_RELATION_OF = {signs: relation for relation, signs in SIGNS_OF.items()}
_EACH = {NEGATIVE: -1, ZERO: 0, POSITIVE: 1}
PARAMETER_SYMBOLS = mask(PARAMETERS)
_LARGEST_QUERY = 40


def sign_of(number: Quantity) -> int:
    return POSITIVE if number > 0 else NEGATIVE if number else ZERO


@lru_cache(maxsize=1 << 10)
def _times(first: int, second: int, exponent: Quantity = 1) -> int:
    """The signs of a * b**exponent. At a pole of the formula the value could be anything."""
    if exponent < 0 and second & ZERO:
        return ANY
    power = 1 if exponent % 2 else 2
    return sum({sign_of(_EACH[a] * _EACH[b] ** power) for a in _EACH if a & first for b in _EACH if b & second})


class Undetermined(OutOfReach):
    """The answer depends on whether a part has one of these signs."""

    def __init__(self, part: Part, signs: int) -> None:
        super().__init__("a sign that matters could not be settled")
        self.part, self.signs = part, signs

    @property
    def can_split(self) -> bool:
        """Whether it is a condition on the parameters, or on the values of function variables, alone."""
        return _is_algebraic(self.part) and not self.part.symbols & ~PARAMETER_SYMBOLS


def _is_algebraic(part: Part) -> bool:
    """Whether z3 can be told all about it."""
    if isinstance(part, Combination):
        forms = [term for term in part.terms if type(term) is Form]
        return all(power > 0 and _is_algebraic(inner) for form in forms for inner, power in form.powers())
    return isinstance(part, Factor) or is_unknown(part)


def is_unknown(part: Part) -> bool:
    """Whether it is a value of a function variable."""
    return isinstance(part, Application) and isinstance(part.function, Variable)


class Names(dict[int, Term]):
    """The variable that each symbol stands for."""

    def __init__(self) -> None:
        super().__init__({slot: Variable(f"#{slot}") for slot in (*RAYS, *UNITS)})
        self.update({slot: Variable(f"#{slot}", Sort.INTEGER) for slot in INDICES})
        self.slots: dict[Variable, int] = {}

    def slot(self, variable: Variable) -> int:
        if variable not in self.slots:
            if len(self.slots) == len(PARAMETERS):
                raise OutOfReach(f"more than {len(PARAMETERS)} real numbers are symbolic")
            self[len(self.slots)] = variable
            self.slots[variable] = len(self.slots)
        return self.slots[variable]


class Region:
    """The parameter values at which each of some parts has given signs. An equation is solved if it can be.

    A `generic` region takes for granted whatever the parameters must satisfy for a term to have a value.
    """

    def __init__(self, names: Names, *, generic: bool = False) -> None:
        self.names, self.generic = names, generic
        self.facts: dict[Part, int] = {}
        self.solved: dict[int, Quantity] = {}
        self.conditions: tuple[Term, ...] = ()
        self._children: dict[tuple[Part, int], Region | None] = {}
        self._quick: dict[Part, int] = {}
        self._asked: set[tuple[Part, int]] = set()

    @staticmethod
    @lru_cache(maxsize=128)
    def whole(variables: frozenset[Variable], *, generic: bool = False) -> Region:
        """All values of some real variables. Claims that share it share whatever was evaluated on its pieces."""
        region = Region(Names(), generic=generic)
        for variable in sorted(variables, key=lambda variable: variable.name):
            if variable.sort is Sort.REAL:
                region.value(variable)
        return region

    def value(self, variable: Variable) -> Quantity:
        slot = self.names.slot(variable)
        return self.solved[slot] if slot in self.solved else symbol(slot)

    def where(self, part: Part, signs: int) -> Region | None:
        """The piece of this region in which a part has these signs; None if that is evidently empty."""
        if (part, signs) not in self._children:
            self._children[part, signs] = self._narrowed(part, signs & self._signs_of_part(part))
        return self._children[part, signs]

    def _narrowed(self, part: Part, signs: int) -> Region | None:
        if not signs:
            return None
        child = Region(self.names)
        child.facts, child.solved = {**self.facts, part: signs}, self.solved
        child.conditions = (*self.conditions, self._condition(part, signs))
        if signs == ZERO and (solution := _solution(part)):
            child.solved = {slot: substitute(value, *solution) for slot, value in self.solved.items()}
            child.solved[solution[0]] = solution[1]
            child.facts = {}
            for known, its_signs in self.facts.items():
                if not child._learn(substitute(known.form, *solution), its_signs):
                    return None
        return child

    def _learn(self, value: Quantity, signs: int) -> bool:
        """Note a sign for the quick test, if it concerns one part. False if it is impossible."""
        if type(value) is not Form:
            return bool(sign_of(value) & signs)
        match [*value.powers()]:
            case [(part, 1)]:
                self.facts[part] = _times(sign_of(value.coefficient), signs) & self.facts.get(part, ANY)
                return bool(self.facts[part])
        return True

    def _condition(self, part: Part, signs: int) -> Term:
        scale = sign_of(part.scale) if isinstance(part, Factor) else POSITIVE
        return Op(_RELATION_OF[_times(scale, signs)], part.term(self.names), NOUGHT)

    @cached_property
    def assumptions(self) -> Assumptions:
        from pyverify.conditions import Assumptions

        return Assumptions.of(self.conditions)

    def term(self, value: Quantity) -> Term:
        return term_of(value, self.names)

    def signs(self, value: Quantity) -> int:
        """Signs that include all those which a value takes here, found without z3."""
        if type(value) is not Form:
            return sign_of(value)
        if value.atoms:
            value = self.with_positive_gammas(value)
        found = sign_of(value.coefficient)
        for part, power in value.powers():
            signs = self._quick.get(part) or self._signs_of_part(part)
            if signs != POSITIVE:
                if signs & ZERO and power < 0:
                    return ANY
                found = _times(found, signs, int(power) if type(part) is not Power else 1)
        return found

    def decide(self, value: Quantity, wanted: int) -> bool:
        """Whether a value has one of the wanted signs: everywhere here, or nowhere. Otherwise `Undetermined`."""
        while (found := self.signs(value)) & wanted and found & ~wanted:
            doubt = Undetermined(*self._question(self.with_positive_gammas(value), wanted))
            if doubt.can_split or self.takes_for_granted(doubt.part.form) or not self.settles(doubt):
                raise doubt
        return bool(found & wanted)

    def settles(self, doubt: Undetermined) -> bool:
        """Ask z3 to remove a doubt. One that could be split on is left to the caller, who may prefer that."""
        return self._shows(doubt.part, doubt.signs) or self._shows(doubt.part, ANY & ~doubt.signs)

    def require(self, value: Quantity, wanted: int, cause: str) -> None:
        """The obligation that a value has one of the wanted signs: where it has not, the term is undefined."""
        if not self.grants(value, wanted):
            raise Undefined(cause)

    def grants(self, value: Quantity, wanted: int) -> bool:
        """As `decide`, but a generic region says yes to whatever depends on the parameters."""
        try:
            return self.decide(value, wanted)
        except Undetermined as doubt:
            if self.takes_for_granted(doubt.part.form):
                return True
            raise

    def takes_for_granted(self, value: Quantity) -> bool:
        return self.generic and bool(symbols_of(value) & PARAMETER_SYMBOLS)

    def _question(self, value: Form, wanted: int) -> tuple[Part, int]:
        """A part whose sign is in doubt, and the signs that it would help most to know about."""
        settled = (POSITIVE, NEGATIVE, NONZERO) if wanted in (ZERO, NONZERO) else (POSITIVE, NEGATIVE)
        doubtful = [(part, power) for part, power in value.powers() if self._signs_of_part(part) not in settled]
        doubtful.sort(key=lambda pair: (not isinstance(pair[0], Factor), getattr(pair[0], "text", "")))
        for part, power in doubtful:
            if (possible := self._signs_of_part(part)) == ZERO:
                continue
            if len(doubtful) == 1 and power == 1 and len(settled) == 2:
                rest = self.signs(quotient(value, part.form))
                return part, sum(sign for sign in _EACH if _times(rest, sign) & wanted)
            return part, NONZERO if possible & ZERO else POSITIVE
        raise OutOfReach("a closed form has a removable pole")

    def _shows(self, part: Part, signs: int) -> bool:
        """Ask z3, once, whether a part has these signs."""
        known = self._signs_of_part(part)
        if (part, signs) in self._asked or not known & ~signs or not known & signs or not self._is_worth_asking(part):
            return False
        self._asked.add((part, signs))
        bounds = [bound for slot in slots_in(part.symbols) for bound in _bounds(slot, self.names[slot])]
        if shown := self.assumptions.assuming(*bounds).holds(self._condition(part, signs)):
            self._quick[part] = known & signs
        return shown

    def _is_worth_asking(self, part: Part) -> bool:
        if not isinstance(part, Factor):
            return _is_algebraic(part)
        is_free = any(self.names[slot] not in self._mentioned for slot in slots_in(part.symbols & PARAMETER_SYMBOLS))
        if part.degree == 1:
            return not is_free and bool(part.symbols & PARAMETER_SYMBOLS or len(part.degrees) > 1)
        return max(len(part.polynomial), part.degree) <= _LARGEST_QUERY

    @cached_property
    def _mentioned(self) -> frozenset[Variable]:
        return frozenset[Variable]().union(*(condition.free for condition in self.conditions))

    def with_positive_gammas(self, value: Form) -> Form:
        """The same signs, with each Gamma value moved up to a positive argument and dropped where that can be done."""
        for atom, power in value.atoms.items():
            if type(atom) is Gamma and self._signs_of_part(atom) != POSITIVE:
                steps = next((m for m in (1, 2, 3, 5, 9, 33) if self.signs(atom.argument + m) == POSITIVE), None)
                if steps is None:
                    raise Undetermined(atom, NONZERO)
                value = value * (atom.form * formal_rising(atom.argument, steps)) ** -power * PI
        return value

    def _signs_of_part(self, part: Part) -> int:
        if (signs := self._quick.get(part)) is None:
            signs = self._quick[part] = self.facts.get(part, ANY) & self._evident_signs(part) or ZERO
        return signs

    def _evident_signs(self, part: Part) -> int:
        match part:
            case Factor() if not part.symbols & ~INDEX_SYMBOLS and min(part.polynomial.coeffs()) > 0:
                return POSITIVE if part.constant else POSITIVE | ZERO
            case Factor():
                if above := self._bounded_below(part.polynomial):
                    return above
                below = self._bounded_below(-part.polynomial)
                whole = ANY & ~ZERO if _has_no_whole_root(part) else ANY
                return _times(NEGATIVE, below) & whole if below else whole
            case Gamma():
                return POSITIVE if self.signs(part.argument) == POSITIVE else ANY
            case Power():
                if part.exponent == 1 or type(part.exponent) is not Form or part.exponent.symbols & ~INDEX_SYMBOLS:
                    return POSITIVE
                base = self.signs(part.base)
                return base | POSITIVE if not base & NEGATIVE else base | NONZERO
            case Combination():
                each = {self.signs(term) for term in part.terms}
                for strict in (POSITIVE, NEGATIVE):
                    if each <= {strict, strict | ZERO}:
                        return strict if strict in each else strict | ZERO
            case Application("log", (argument,)) if (signs := self.signs(argument - 1)) != ANY:
                return signs
        return ANY if part.symbols else _sign_of_constant(part)

    def _bounded_below(self, polynomial: fmpq_mpoly) -> int:
        """POSITIVE, with or without ZERO, if the linear facts show that; otherwise no signs at all."""
        if polynomial.is_constant():
            return {POSITIVE: POSITIVE, ZERO: POSITIVE | ZERO}.get(sign_of(polynomial.leading_coefficient()), 0)
        degrees = polynomial.degrees()
        slot = next((slot for slot in self._elimination_order if degrees[slot]), None)
        if slot is None or max(len(polynomial), degrees[slot]) > _LARGEST_QUERY:
            return 0
        best = 0
        for bound, is_strict in self._linear_bounds[slot]:
            # polynomial = rest + bound * multiple, where the rest is free of the symbol.
            root = GENERATORS[slot] - bound / bound.derivative(slot).leading_coefficient()
            rest = composed(polynomial, slot, root)
            if (multiple := self._bounded_below((polynomial - rest) / bound)) and (low := self._bounded_below(rest)):
                if low == POSITIVE or (is_strict and multiple == POSITIVE):
                    return POSITIVE
                best = POSITIVE | ZERO
        return best

    @cached_property
    def _linear_bounds(self) -> dict[int, list[tuple[fmpq_mpoly, bool]]]:
        """For each symbol, the linear polynomials in it and earlier symbols that are not negative, and if never 0."""
        bounds: dict[int, list[tuple[fmpq_mpoly, bool]]] = {}
        for part, signs in self.facts.items():
            if isinstance(part, Factor) and part.degree == 1 and signs & NONZERO != NONZERO:
                for slot in part.degrees:
                    bounds.setdefault(slot, [])
                latest = next(slot for slot in reversed(bounds) if slot in part.degrees)
                bounds[latest].append((part.polynomial * fmpq(1 if signs & POSITIVE else -1), not signs & ZERO))
        bounds |= {slot: [(GENERATORS[slot], True), (1 - GENERATORS[slot], True)] for slot in UNITS}
        return bounds | {slot: [(GENERATORS[slot], slot in RAYS)] for slot in (*RAYS, *INDICES)}

    @cached_property
    def _elimination_order(self) -> list[int]:
        return [*reversed(self._linear_bounds)]


def _bounds(slot: int, name: Term) -> list[Term]:
    if slot in PARAMETERS:
        return []
    return [name >= 0] if slot in INDICES else [name > 0, name < 1] if slot in UNITS else [name > 0]


def _has_no_whole_root(factor: Factor) -> bool:
    """Whether a factor in one index cannot be 0: being irreducible, it has a rational root only if it is linear."""
    if len(factor.degrees) > 1 or not factor.symbols & INDEX_SYMBOLS or len(factor.polynomial) > _LARGEST_QUERY:
        return False
    return bool(factor.degree > 1 or factor.polynomial.coeffs()[-1].q != 1)


def _solution(part: Part) -> tuple[int, Quantity] | None:
    """A symbol, and the polynomial in the others that it equals where the part is 0."""
    for slot, degree in part.degrees.items() if isinstance(part, Factor) else ():
        if degree == 1 and type((entries := coefficients(part.form, slot))[1]) is not Form:
            return slot, quotient(-entries[0], entries[1])
    return None


@lru_cache(maxsize=1 << 10)
def _sign_of_constant(part: Part) -> int:
    with suppress(OutOfReach, Undefined):
        if not (term := part.term({})).free:  # a function variable may stand in it
            value = glimpse(term, {})
            return POSITIVE if value > 0 else NEGATIVE if value < 0 else ANY
    return ANY
