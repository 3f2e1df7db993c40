"""Terms as rational functions of atoms, using the laws of a field and nothing else."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, lru_cache, reduce

from pyverify.algebra.rational import RationalFunction, TooLarge
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import abstract
from pyverify.language.terms import ZERO, Binder, Call, Number, Op, Term, Variable

Holds = Callable[[Term], bool]

_FIELD: dict[str, Callable[..., RationalFunction]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
}


class Opaque(ArithmeticError):
    """The term that is being read must be left as an atom."""


class Kind(Enum):
    """How an atom behaves when the point is moved: see `normal_form`."""

    WHOLE = auto()  # an opaque whole number, which stays
    FREE = auto()  # an opaque real number, which moves by itself
    DERIVED = auto()  # a constant, or a function that follows its arguments
    ROOT = auto()  # the same, and algebraic over the earlier atoms
    FORMAL = auto()  # need not have a value at the point itself

    __hash__ = object.__hash__  # as for `Sort`


@dataclass(frozen=True)
class Atom:
    write: Callable[[], Term]
    kind: Kind

    @cached_property
    def term(self) -> Term:
        return self.write()


class Ring:
    """If two terms have values and the same form, their values are equal. Nothing is assumed to have a value."""

    def __init__(self) -> None:
        self.atoms: list[Atom] = []
        self._by_key: dict[Hashable, RationalFunction] = {}
        self._forms: dict[Term, RationalFunction] = {}
        self._terms: dict[RationalFunction, Term] = {}
        self.passes = 0  # over a term, before this one
        self.wants_pass = False  # another pass may see more

    @property
    def is_thorough(self) -> bool:
        """A later pass knows what the whole term holds, and takes more trouble."""
        return self.passes > 0

    def suggest_thorough(self) -> None:
        self.wants_pass |= not self.is_thorough

    def of(self, term: Term) -> RationalFunction:
        if (form := self._forms.get(term)) is None:
            try:
                form = self._interpret(term)
            except (Opaque, TooLarge, ZeroDivisionError):
                form = None
            if form is None:
                form = self.atom(self._key(term), lambda: term, Kind.WHOLE if term.sort is Sort.INTEGER else Kind.FREE)
            self._forms[term] = form
        return form

    def _interpret(self, term: Term) -> RationalFunction | None:
        """The form of a term that is not opaque."""
        if not isinstance(term, Op):
            return _number(term) if isinstance(term, Number) else None
        if term.name in _FIELD:
            return _FIELD[term.name](*map(self.of, term.parts))
        if term.name == "pow" and (power := self.of(term.parts[1]).constant) is not None and power.denominator == 1:
            return self.of(term.parts[0]) ** power.numerator
        return None

    @cached_property
    def _lazy(self) -> Ring:
        """The ring for the parts of a term that need not have a value when the term has one."""
        return self if type(self) is Ring else Ring()

    def _key(self, term: Term) -> Hashable:
        match term:
            case Variable():
                return term
            case Binder():
                skeleton, arguments = abstract(term)
                return skeleton, *map(self._lazy._part_key, arguments)
            case Op("if" | "and" | "or" as name, parts):
                return name, *map(self._lazy._part_key, parts)
            case Op(head, parts) | Call(head, parts):
                return head, *map(self._part_key, parts)
        return term

    def _part_key(self, part: Term) -> Hashable:
        return self.of(part) if part.sort in NUMBERS else self._key(part)

    def atom(self, key: Hashable, term: Callable[[], Term], kind: Kind) -> RationalFunction:
        """The atom with this key, which is made if it is new."""
        if (found := self._by_key.get(key)) is None:
            found = self._by_key[key] = RationalFunction.atom(len(self.atoms))
            self.atoms.append(Atom(term, kind))
        return found

    def kinds(self, form: RationalFunction) -> set[Kind]:
        return {self.atoms[atom].kind for atom in form.atoms}

    def is_whole(self, form: RationalFunction) -> bool:
        """Whether this is a polynomial in whole numbers, with whole coefficients."""
        return form.is_integral and all(self.atoms[atom].kind is Kind.WHOLE for atom in form.atoms)

    def moves(self, form: RationalFunction) -> bool:
        """Whether this varies with the free atoms, whatever values the whole ones have."""
        if not self.kinds(form) <= {Kind.WHOLE, Kind.FREE}:
            return False
        top, bottom = form.numerator, form.denominator
        for atom in form.atoms:
            if self.atoms[atom].kind is Kind.FREE:
                slope = RationalFunction(top.derivative(atom) * bottom - top * bottom.derivative(atom), bottom**2)
                if self.kinds(slope.top) <= {Kind.FREE}:
                    return True
        return False

    def term(self, form: RationalFunction) -> Term:
        """A factored term for a form. It may have no value where the term that the form came from has one."""
        if (term := self._terms.get(form)) is None:
            term = self._terms[form] = self._factored(form)
        return term

    def _factored(self, form: RationalFunction) -> Term:
        if form.denominator.is_one() and form.numerator.total_degree() <= 1:
            return self._expanded(form)
        constant, factors = form.factors()
        top = [_power(self._expanded(factor), power) for factor, power in factors if power > 0]
        bottom = [_power(self._expanded(factor), -power) for factor, power in factors if power < 0]
        result = _product(abs(constant.numerator), top)
        if bottom or constant.denominator != 1:
            result /= _product(constant.denominator, bottom)
        return result if constant > 0 else -result

    def _expanded(self, polynomial: RationalFunction) -> Term:
        total: Term | None = None
        for coefficient, powers in sorted(polynomial.monomials(), key=lambda monomial: monomial[0] < 0):
            part = _product(abs(coefficient), [_power(self.atoms[atom].term, power) for atom, power in powers.items()])
            if total is None:
                total = part if coefficient > 0 else -part
            else:
                total = total + part if coefficient > 0 else total - part
        return ZERO if total is None else total


@lru_cache(maxsize=1 << 10)
def _number(number: Number) -> RationalFunction:
    return RationalFunction.of(number.value)


def _power(base: Term, power: int) -> Term:
    return base if power == 1 else base**power


def _product(constant: Fraction | int, factors: list[Term]) -> Term:
    return reduce(operator.mul, factors if factors and constant == 1 else [Number(constant), *factors])
