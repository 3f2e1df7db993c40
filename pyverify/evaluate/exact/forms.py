"""Closed forms: a rational, times powers of irreducible polynomials, times powers of atoms such as Gamma(x).

Products stay factored, so cancelling is counting. A sum is expanded over its terms' common part only. All of this is
formal: an identity of meromorphic functions. `regions` and `functions` say where the values exist.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import chain
from math import lcm
from operator import add, attrgetter, ior, mul, or_
from typing import Any, Self
from weakref import WeakValueDictionary

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.exact.rationals import (
    Rational,
    as_fraction,
    balanced,
    fmpq_product,
    rational_power,
    rational_product,
    rational_total,
    simplest,
)
from pyverify.evaluate.work import spend
from pyverify.language.terms import ONE, Number, Term

Quantity = Any  # an int, an fmpq or a Form
Names = Mapping[int, Term]

# A symbol is a slot of one polynomial ring, and its slot says what it stands for.
PARAMETERS = range(15)  # free real variables
RAYS = range(15, 16)  # any positive number
UNITS = range(16, 24)  # any number strictly between 0 and 1
INDICES = range(24, 32)  # any whole number from 0 on
RING = fmpq_mpoly_ctx.get(("x", INDICES.stop), "lex")
GENERATORS = RING.gens()

_LARGEST_FACTORED = 200
_LARGEST_DEGREE = 5_000
_A_PRODUCT, _BITS_A_UNIT = 20, 8  # of work
_MOST_PRODUCTS = 20_000
_MOST_AT_ONCE = 16  # terms that are put over one denominator; more are added in halves
_NOUGHT, _UNIT = fmpq(0), fmpq(1)
_symbols_of_part = attrgetter("symbols")
_interned: WeakValueDictionary[object, Any] = WeakValueDictionary()


def mask(slots: Iterable[int]) -> int:
    return sum(1 << slot for slot in slots)


def slots_in(symbols: int) -> list[int]:
    return [slot for slot in range(symbols.bit_length()) if symbols >> slot & 1]


class Part:
    """Something that a form has a power of. Equal parts are one object."""

    symbols: int  # one bit for each slot that it depends on

    @classmethod
    def of(cls, *arguments: Any) -> Self:
        part: Self | None = _interned.get(key := (cls, key_of(arguments)))
        if part is None:
            part = _interned[key] = cls(*arguments)
        return part

    def at(self, slot: int, value: Quantity) -> Quantity:
        """This part with a value put in for a symbol."""
        raise NotImplementedError

    def term(self, names: Names) -> Term:
        raise NotImplementedError

    def folded(self, exponent: Rational) -> Quantity | None:
        """A simpler way to write a power of this part, if there is one."""
        return None

    @cached_property
    def form(self) -> Form:
        return Form(_UNIT, {self: 1}, {}) if isinstance(self, Factor) else Form(_UNIT, {}, {self: 1})


class Factor(Part):
    """A polynomial with leading coefficient 1, irreducible unless it is very large."""

    def __init__(self, polynomial: fmpq_mpoly) -> None:
        self.polynomial = polynomial
        self.degrees = {slot: int(degree) for slot, degree in enumerate(polynomial.degrees()) if degree}
        self.symbols, self.degree = mask(self.degrees), int(polynomial.total_degree())
        self._powers: dict[int, fmpq_mpoly] = {}

    @staticmethod
    def monic(polynomial: fmpq_mpoly) -> Factor:
        factor: Factor | None = _interned.get(text := str(polynomial))
        if factor is None:
            factor = Factor(polynomial)
            if factor.degree == 1:
                constant = polynomial.coeffs()[-1] if len(polynomial) > len(factor.degrees) else _NOUGHT
                factor = Linear.of_parts(_slope(polynomial - constant), constant)
            _interned[text] = factor
        return factor

    @cached_property
    def constant(self) -> fmpq:
        return constant_term(self.polynomial)

    @cached_property
    def text(self) -> str:
        return str(self.polynomial)

    def power(self, exponent: int) -> fmpq_mpoly:
        if (power := self._powers.get(exponent)) is None:
            _check_degree(self.degree * exponent)
            if exponent ** len(self.degrees) > _LARGEST_DEGREE * 200:
                raise OutOfReach("a polynomial is too large to expand")
            power = self._powers[exponent] = self.polynomial**exponent if exponent != 1 else self.polynomial
        return power

    def at(self, slot: int, value: Quantity) -> Quantity:
        if type(value) is not Form:
            return from_polynomial(self.polynomial.subs({slot: value}))
        if value.is_polynomial:
            return from_polynomial(composed(self.polynomial, slot, value.top))
        return total([entry * value**degree for degree, entry in enumerate(coefficients(self.form, slot))])

    @cached_property
    def scale(self) -> int:
        """The multiple that is shown: with whole coefficients, and a positive constant or else a positive lead."""
        size = lcm(*(int(entry.q) for entry in self.polynomial.coeffs()))
        is_falling = len(self.polynomial) == 2 and self.polynomial.coeffs()[-1] < 0 and self.constant
        return -size if is_falling else size

    def term(self, names: Names) -> Term:
        """The polynomial times its `scale`."""
        return _polynomial_term(self, *(names[slot] for slot in self.degrees))


class Linear(Factor):
    """A factor of degree 1: a `slope`, which has no constant term, plus a `constant`.

    Most factors are these, and most are shifts of one another, which need no arithmetic on polynomials.
    """

    def __init__(self, slope: Factor, constant: fmpq) -> None:
        self.slope, self.constant, self._powers = slope, constant, {}
        self.degrees, self.symbols, self.degree = slope.degrees, slope.symbols, 1

    @staticmethod
    def of_parts(slope: Factor, constant: fmpq) -> Linear:
        factor: Linear | None = _interned.get(key := (slope, constant.p, constant.q))
        if factor is None:
            factor = _interned[key] = Linear(slope, constant)
        return factor

    @cached_property
    def polynomial(self) -> fmpq_mpoly:  # type: ignore[override]  # it is made only if it is needed
        return self.slope.polynomial + self.constant

    def at(self, slot: int, value: Quantity) -> Quantity:
        moved = value if self.symbols == 1 << slot else _power_at(self.slope, 1, slot, value)
        return simplest(moved + self.constant)


def _slope(polynomial: fmpq_mpoly) -> Factor:
    """It is never a factor of a form: there, a `Linear` with the constant 0 stands for it."""
    slope: Factor | None = _interned.get(key := (Linear, str(polynomial)))
    if slope is None:
        slope = _interned[key] = Factor(polynomial)
    return slope


@lru_cache(maxsize=1 << 10)
def _polynomial_term(factor: Factor, *symbols: Term) -> Term:
    names = dict(zip(factor.degrees, symbols, strict=True))
    monomials = [
        (entry, [_raised(name, int(degrees[slot])) for slot, name in names.items() if degrees[slot]])
        for degrees, entry in (factor.polynomial * factor.scale).terms()
    ]
    monomials.sort(key=lambda monomial: monomial[0] < 0)
    return _added([(entry < 0, _multiplied(abs(entry), powers)) for entry, powers in monomials])


class Combination(Part):
    """A sum of forms with different atoms."""

    def __init__(self, terms: frozenset[Quantity]) -> None:
        self.terms, self.symbols = terms, symbols_of(*terms)

    def at(self, slot: int, value: Quantity) -> Quantity:
        return total([substitute(term, slot, value) for term in self.terms])

    def term(self, names: Names) -> Term:
        signed = [(coefficient_of(term) < 0, term) for term in self.terms]
        shown = [(is_negative, term_of(-term if is_negative else term, names)) for is_negative, term in signed]
        return _added(sorted(shown, key=lambda pair: (pair[0], str(pair[1]))))


class Form:
    """A closed form that is not a rational number. It is never changed, and shares its dictionaries."""

    __slots__ = ("__dict__", "_hash", "_symbols", "atoms", "coefficient", "factors")

    def __init__(self, coefficient: fmpq, factors: dict[Factor, int], atoms: dict[Part, Any]) -> None:
        self.coefficient, self.factors, self.atoms, self._hash = coefficient, factors, atoms, 0
        self._symbols: int | None = None

    def __hash__(self) -> int:
        if not self._hash:
            atoms = _atoms_key(self.atoms) if self.atoms else None
            self._hash = hash((self.coefficient.p, self.coefficient.q, frozenset(self.factors.items()), atoms))
        return self._hash

    @cached_property
    def key(self) -> frozenset[Any]:
        """Equal just for equal forms. A table looks it up with no call back into Python."""
        return frozenset([(self.coefficient.p, self.coefficient.q), *self.factors.items(), *_atoms_key(self.atoms)])

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Form
            and self.coefficient == other.coefficient
            and self.factors == other.factors
            and self.atoms == other.atoms
        )

    @property
    def symbols(self) -> int:
        if self._symbols is None:  # most forms are asked just once, and `cached_property` takes a lock
            self._symbols = reduce(or_, map(_symbols_of_part, (*self.factors, *self.atoms)))
        return self._symbols

    @property
    def is_polynomial(self) -> bool:
        return not self.atoms and min(self.factors.values()) > 0

    @property
    def linear(self) -> Linear | None:
        """Its one factor, if it is a polynomial of degree 1."""
        if len(self.factors) != 1 or self.atoms:
            return None
        ((factor, power),) = self.factors.items()
        return factor if power == 1 and type(factor) is Linear else None

    @cached_property
    def top(self) -> fmpq_mpoly:
        """The numerator, atoms apart."""
        return _expanded(self.coefficient, [(factor, power) for factor, power in self.factors.items() if power > 0])

    @property
    def bottom(self) -> fmpq_mpoly:
        return _expanded(_UNIT, [(factor, -power) for factor, power in self.factors.items() if power < 0])

    def powers(self) -> Iterable[tuple[Part, Any]]:
        return (*self.factors.items(), *self.atoms.items()) if self.atoms else self.factors.items()

    def __neg__(self) -> Form:
        return Form(-self.coefficient, self.factors, self.atoms)

    def __add__(self, other: Quantity) -> Quantity:
        return _shifted(self, other) if type(other) is fmpq else _sum_of_two(self, other)

    def __sub__(self, other: Quantity) -> Quantity:
        return _difference(self, other) if type(other) is Form else self + -other

    def __rsub__(self, other: Quantity) -> Quantity:
        return _difference(other, self)

    def __mul__(self, other: Quantity) -> Quantity:
        if type(other) is not Form:
            return Form(self.coefficient * other, self.factors, self.atoms) if other else 0
        factors = _merged(self.factors, other.factors)
        atoms = _merged(self.atoms, other.atoms) if other.atoms else self.atoms
        return make(self.coefficient * other.coefficient, factors, atoms)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int) -> Quantity:
        if exponent == 1 or not exponent:
            return self if exponent else 1
        return Form(
            1 / self.coefficient if exponent == -1 else fmpq(rational_power(self.coefficient, exponent)),
            {factor: power * exponent for factor, power in self.factors.items()},
            self.atoms and {atom: power * exponent for atom, power in self.atoms.items()},
        )


def key_of(value: Any) -> Any:
    """Equal just for equal values, and quick to hash. FLINT would hash a rational by way of `Fraction`."""
    if type(value) is Form:
        return value.key
    if isinstance(value, tuple):
        return tuple(map(key_of, value))
    if type(value) is fmpq:
        return int(value.p) if value.q == 1 else (fmpq, value.p, value.q)
    return value


def _atoms_key(atoms: dict[Part, Any]) -> frozenset[tuple[Any, ...]]:
    return frozenset([(atom, power.numerator, power.denominator) for atom, power in atoms.items()])


def make(coefficient: fmpq, factors: dict[Factor, int], atoms: dict[Part, Any]) -> Quantity:
    return Form(coefficient, factors, atoms) if factors or atoms else simplest(coefficient)


@cache
def symbol(slot: int) -> Form:
    return Factor.monic(GENERATORS[slot]).form


def symbols_of(*values: Quantity) -> int:
    found = 0
    for value in values:
        found |= value.symbols if type(value) is Form else symbols_of(*value) if isinstance(value, tuple) else 0
    return found


def coefficient_of(value: Quantity) -> fmpq:
    return value.coefficient if type(value) is Form else fmpq(value)


def constant_term(polynomial: fmpq_mpoly) -> fmpq:
    return polynomial[(0,) * INDICES.stop]


def composed(polynomial: fmpq_mpoly, slot: int, inner: fmpq_mpoly) -> fmpq_mpoly:
    """A polynomial with another put in for one symbol."""
    if inner.is_constant():
        return polynomial.subs({slot: inner.leading_coefficient()})
    slope, rest = divmod(polynomial, GENERATORS[slot])
    if not slope.derivative(slot):  # FLINT's `compose` is slow to start, since it pays for every symbol
        return slope * inner + rest
    return polynomial.compose(*GENERATORS[:slot], inner, *GENERATORS[slot + 1 :])


def _by_degree(polynomial: fmpq_mpoly, slot: int, count: int) -> list[fmpq_mpoly]:
    """The coefficients in one symbol, lowest first, of a polynomial whose degree in it is below `count`."""
    if count == 1 or not polynomial:
        return [polynomial] * count
    high, low = divmod(polynomial, GENERATORS[slot] ** (half := count // 2))
    return _by_degree(low, slot, half) + _by_degree(high, slot, count - half)


def raised(value: Quantity, exponent: int) -> Quantity:
    if type(value) is Form:
        return value**exponent
    if not value and exponent < 0:
        raise OutOfReach("a closed form has a removable pole")
    return rational_power(value, exponent)


def quotient(top: Quantity, bottom: Quantity) -> Quantity:
    return simplest(top * raised(bottom, -1))


def _merged(first: dict[Any, Any], second: dict[Any, Any]) -> dict[Any, Any]:
    if len(first) < len(second):
        first, second = second, first
    return _multiply_in(first.copy(), second) if second else first


def _multiply_in(powers: dict[Any, Any], others: dict[Any, Any]) -> dict[Any, Any]:
    for part, power in others.items():
        if power := power + powers.get(part, 0):
            powers[part] = power
        else:
            del powers[part]
    return powers


def product(values: Iterable[Quantity]) -> Quantity:
    factors: dict[Factor, int] = {}
    atoms: dict[Part, Any] = {}
    numbers = []
    for value in values:
        if type(value) is Form:
            numbers.append(value.coefficient)
            factors = _multiply_in(factors, value.factors) if factors else value.factors.copy()
            if value.atoms:
                _multiply_in(atoms, value.atoms)
        else:
            numbers.append(value)
    if not (factors or atoms):
        return rational_product(numbers)
    return Form(coefficient, factors, atoms) if (coefficient := fmpq_product(numbers)) else 0


def _expanded(coefficient: fmpq, powers: Sequence[tuple[Factor, int]]) -> fmpq_mpoly:
    _check_degree(sum(factor.degree * power for factor, power in powers))
    return balanced(mul, [RING.constant(coefficient), *[factor.power(power) for factor, power in powers]])


def _check_degree(degree: int) -> None:
    if degree > _LARGEST_DEGREE:
        raise OutOfReach(f"a polynomial has a degree above {_LARGEST_DEGREE:,}")


def from_polynomial(polynomial: fmpq_mpoly) -> Quantity:
    if polynomial.is_constant():
        return simplest(polynomial.leading_coefficient())
    lead = polynomial.leading_coefficient()
    return Form(lead, _factorised(Factor.monic(polynomial / lead)), {})


@lru_cache(maxsize=1 << 14)
def _factorised(whole: Factor) -> dict[Factor, int]:
    if whole.degree == 1 or len(whole.polynomial) > _LARGEST_FACTORED:
        return {whole: 1}
    pieces = whole.polynomial.factor()[1]
    return {Factor.monic(piece / piece.leading_coefficient()): int(power) for piece, power in pieces}


# A rational function whose numerator is not yet factored: a polynomial or a rational, times powers of factors.
_Raw = tuple[Any, dict[Factor, int]]


def _common_part(terms: Sequence[_Raw]) -> tuple[dict[Factor, int], list[dict[Factor, int]]]:
    """The lowest power of each factor, and for each term the powers that it has beyond those."""
    each = [factors for _, factors in terms]
    common: dict[Factor, int] = reduce(ior, each, {})
    if {*chain.from_iterable(map(dict.values, each))} == {-1}:  # then what a term lacks is a difference of sets
        met = set(common)
        return common, [dict.fromkeys(met.difference(factors), 1) for factors in each]
    excesses: list[dict[Factor, int]] = [{} for _ in each]
    for factor in [*common]:
        powers = [factors.get(factor, 0) for factors in each]
        if lowest := min(powers):
            common[factor] = lowest
        else:
            del common[factor]
        for excess, power in zip(excesses, powers, strict=True):
            if power != lowest:
                excess[factor] = power - lowest
    return common, excesses


def _numerator(terms: Sequence[_Raw], excesses: list[dict[Factor, int]]) -> Any:
    products = []
    for (numerator, _), excess in zip(terms, excesses, strict=True):
        for factor, power in excess.items():
            numerator = factor.power(power) * numerator
        products.append(numerator)
    return reduce(add, products)


def _linear_numerator(terms: Sequence[_Raw], excesses: list[dict[Factor, int]]) -> Quantity | None:
    """The same as a form, if each term is of degree 1 at most. Those that share a slope are added as numbers."""
    slopes: dict[Factor, fmpq] = {}
    constant = _NOUGHT
    for (numerator, _), excess in zip(terms, excesses, strict=True):
        if len(excess) > 1 or type(numerator) is fmpq_mpoly:
            return None
        if not excess:
            constant += numerator
        for factor, power in excess.items():
            if power != 1 or type(factor) is not Linear:
                return None
            slopes[factor.slope] = slopes.get(factor.slope, _NOUGHT) + numerator
            constant += factor.constant * numerator
    parts = [(slope, multiple) for slope, multiple in slopes.items() if multiple]
    if len(parts) == 1:
        ((slope, multiple),) = parts
        return Form(multiple, {Linear.of_parts(slope, constant / multiple): 1}, {})
    if not parts:
        return simplest(constant)
    return from_polynomial(sum([slope.polynomial * multiple for slope, multiple in parts], RING.constant(constant)))


def _raw_total(terms: Sequence[_Raw]) -> _Raw:
    if len(terms) > _MOST_AT_ONCE:
        middle = len(terms) // 2
        terms = [_raw_total(terms[:middle]), _raw_total(terms[middle:])]
    common, excesses = _common_part(terms)
    return _numerator(terms, excesses), common


def _grouped(terms: list[_Raw]) -> list[_Raw]:
    """Add up first the terms that agree in every factor with the leading symbol: they need fewer variables."""
    symbols = reduce(or_, {factor.symbols for term in terms for factor in term[1]}, 0)
    leading = symbols & -symbols
    groups: dict[frozenset[tuple[Factor, int]], list[_Raw]] = defaultdict(list)
    for coefficient, factors in terms:
        rest = {factor: power for factor, power in factors.items() if not factor.symbols & leading}
        groups[frozenset(factors.items() - rest.items())].append((coefficient, rest))
    sums = [(_raw_total(group), shared) for shared, group in groups.items()]
    return [(numerator, {**rest, **dict(shared)}) for (numerator, rest), shared in sums]


def _rational_function(terms: list[_Raw]) -> Quantity:
    if len(terms) == 1:
        return make(fmpq(terms[0][0]), terms[0][1], {})
    if len(terms) > _MOST_AT_ONCE:
        numerator, common = _raw_total(_grouped(terms) if len(terms) > 64 else terms)
    else:
        common, excesses = _common_part(terms)
        if (linear := _linear_numerator(terms, excesses)) is not None:
            return linear * make(_UNIT, common, {})
        numerator = _numerator(terms, excesses)
    if type(numerator) is not fmpq_mpoly:
        return make(fmpq(numerator), common, {}) if numerator else 0
    if len(numerator) > _LARGEST_FACTORED:
        for factor in [*common]:
            while common.get(factor, 0) < 0 and not (division := divmod(numerator, factor.polynomial))[1]:
                numerator = division[0]
                _multiply_in(common, {factor: 1})
    return from_polynomial(numerator) * make(_UNIT, common, {})


def terms_of(value: Quantity) -> Iterator[Quantity]:
    """Forms that add up to a value, with the combinations in its numerator multiplied out."""
    if type(value) is Form:
        for atom, power in value.atoms.items():
            if type(atom) is Combination and power > 0:
                yield from _multiplied_out(value * atom.form**-power, atom, power)
                return
            if (simpler := atom.folded(power)) is not None:
                yield from terms_of(value * Form(_UNIT, {}, {atom: -power}) * simpler)
                return
    if value:
        yield value


def _multiplied_out(rest: Quantity, combination: Combination, power: int) -> list[Quantity]:
    """Like terms are collected on the way once there are many: k brackets would otherwise give 2**k."""
    terms, products = [*terms_of(rest)], 0
    for _ in range(power):
        if (products := products + len(terms) * len(combination.terms)) > _MOST_PRODUCTS:
            raise OutOfReach("a closed form is too large to expand")
        spend(_A_PRODUCT * len(terms) * len(combination.terms))
        terms = [piece for term in terms for own in combination.terms for piece in terms_of(term * own)]
        if len(terms) > max(32, len(combination.terms)):
            terms = [*terms_of(total(terms))]
    return terms


def total(values: Sequence[Quantity]) -> Quantity:
    """The sum, in a form that is 0 whenever its terms cancel."""
    if Form not in map(type, values):
        return rational_total(values)
    if len(values) == 1:
        values = [*terms_of(values[0])]
        if len(values) == 1:
            return simplest(values[0])
    plain: list[_Raw] = []
    groups: dict[frozenset[Any], tuple[dict[Part, Any], list[_Raw]]] = {}
    for value in values:
        if type(value) is Form and not value.atoms:
            plain.append((value.coefficient, value.factors))
            continue
        for term in terms_of(value):
            if type(term) is not Form:
                plain.append((term, {}))
            else:
                alike = groups.setdefault(_atoms_key(term.atoms), (term.atoms, []))[1] if term.atoms else plain
                alike.append((term.coefficient, term.factors))
    first = _rational_function(plain) if plain else 0
    if not groups:
        return first
    sums = [first, *(_rational_function(terms) * Form(_UNIT, {}, atoms) for atoms, terms in groups.values())]
    return _combined([term for term in sums if term])


def weighted_total(polynomials: Sequence[fmpq_mpoly], weights: Sequence[Quantity]) -> Quantity:
    """The sum of their products, without factoring each polynomial on the way."""
    pairs = [*zip(polynomials, weights, strict=True)]
    if len(pairs) < 2 or any(type(weight) is Form and weight.atoms for weight in weights):
        return total([from_polynomial(polynomial) * weight for polynomial, weight in pairs])
    return _rational_function([(p * coefficient_of(w), w.factors if type(w) is Form else {}) for p, w in pairs])


def _combined(terms: list[Quantity]) -> Quantity:
    if len(terms) < 2:
        return terms[0] if terms else 0
    spend(sum(fmpq(coefficient_of(term)).height_bits() for term in terms) // _BITS_A_UNIT)
    powers = [term.factors if type(term) is Form else {} for term in terms]
    lowest = {factor: min(each.get(factor, 0) for each in powers) for some in powers for factor in some}
    common = make(_UNIT, {factor: power for factor, power in lowest.items() if power}, {})
    terms = [quotient(term, common) for term in terms]
    size = max(abs(coefficient_of(term)) for term in terms)
    return common * size * Combination.of(frozenset(quotient(term, size) for term in terms)).form


def _shifted(form: Form, number: Rational) -> Quantity:
    if not number:
        return tidy(form)
    if factor := form.linear:
        constant = factor.constant + number / form.coefficient
        return Form(form.coefficient, {Linear.of_parts(factor.slope, constant): 1}, form.atoms)
    if form.is_polynomial and len(form.factors) == 1:
        return from_polynomial(form.top + number)
    return total((form, number))


@lru_cache(maxsize=1 << 14)
def _sum_of_two(first: Form, second: Quantity) -> Quantity:
    return total((first, second)) if type(second) is Form else _shifted(first, second)


@lru_cache(maxsize=1 << 14)
def _difference(first: Quantity, second: Form) -> Quantity:
    return -second + first


def tidy(value: Quantity) -> Quantity:
    """A value in the form that `total` gives."""
    if type(value) is Form:
        return total((value,)) if value.atoms else value
    return int(value.p) if type(value) is fmpq and value.q == 1 else value


@lru_cache(maxsize=1 << 15)
def _power_at(part: Part, power: Rational, slot: int, value: Quantity) -> Quantity:
    from pyverify.evaluate.exact.atoms import formal_power

    return part.at(slot, value) if power == 1 else formal_power(_power_at(part, 1, slot, value), power)


def separated(value: Quantity, symbols: int) -> tuple[Quantity, Quantity]:
    """A value as a product: what is free of these symbols, and the rest, with coefficient 1."""
    if not symbols_of(value) & symbols:
        return value, 1
    factors = {factor: power for factor, power in value.factors.items() if factor.symbols & symbols}
    atoms = {atom: power for atom, power in value.atoms.items() if atom.symbols & symbols}
    fixed = make(value.coefficient, _without(value.factors, factors), _without(value.atoms, atoms))
    return fixed, Form(_UNIT, factors, atoms)


def _without(powers: dict[Any, Any], some: dict[Any, Any]) -> dict[Any, Any]:
    if some:
        powers = powers.copy()
        for part in some:
            del powers[part]
    return powers


def substitute(form: Quantity, slot: int, value: Quantity) -> Quantity:
    fixed, varying = separated(form, 1 << slot)
    if type(varying) is not Form:
        return form
    return product([fixed, *[_power_at(part, power, slot, value) for part, power in varying.powers()]])


def coefficients(value: Quantity, slot: int) -> list[Quantity]:
    """The coefficients, lowest first, of a value that is a polynomial in one symbol."""
    columns: dict[int, list[Quantity]] = defaultdict(list)
    for term in terms_of(value):
        fixed, varying = separated(term, 1 << slot)
        if type(varying) is Form and not varying.is_polynomial:
            raise OutOfReach("a term is not of a kind that can be summed or integrated exactly")
        top = varying.top if type(varying) is Form else RING.constant(1)
        for degree, entry in enumerate(_by_degree(top, slot, int(top.degrees()[slot]) + 1)):
            columns[degree].append(fixed * from_polynomial(entry))
    return [total(columns[degree]) for degree in range(len(columns))]


def term_of(value: Quantity, names: Names) -> Term:
    if type(value) is not Form:
        return Number(as_fraction(value))
    coefficient = value.coefficient
    for factor, power in value.factors.items():
        coefficient *= fmpq(factor.scale) ** -power
    shown = sorted(((part.term(names), power) for part, power in value.powers()), key=_reading_order)
    above = _multiplied(abs(coefficient.p), [_raised(term, power) for term, power in shown if power > 0])
    below = _multiplied(coefficient.q, [_raised(term, -power) for term, power in shown if power < 0])
    above = -above if coefficient < 0 else above
    return above if below is ONE else above / below


def _reading_order(pair: tuple[Term, Any]) -> tuple[int, str]:
    return len(text := str(pair[0])), text


def _raised(base: Term, exponent: Rational) -> Term:
    return base if exponent == 1 else base ** as_fraction(exponent)


def _multiplied(coefficient: Any, terms: list[Term]) -> Term:
    terms = terms if terms and coefficient == 1 else [Number(as_fraction(coefficient)), *terms]
    return reduce(mul, terms) if len(terms) < 64 else balanced(mul, terms)


def _added(terms: list[tuple[bool, Term]]) -> Term:
    if len(terms) >= 64:
        return _added(terms[: len(terms) // 2]) + _added(terms[len(terms) // 2 :])
    result = -terms[0][1] if terms[0][0] else terms[0][1]
    for is_negative, term in terms[1:]:
        result = result - term if is_negative else result + term
    return result
