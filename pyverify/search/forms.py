"""A term read as a linear combination, or as a product of factors, without changing any of its parts."""

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from functools import reduce
from itertools import filterfalse
from math import prod
from operator import add

from flint import fmpz

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel.theorem import Refused
from pyverify.language.records import function_of, simpler_of
from pyverify.language.substitution import alike
from pyverify.language.terms import ONE, ZERO, Op, Term


def times(*factors: Term) -> Term:
    kept = [factor for factor in factors if factor is not ONE]
    return reduce(Term.__mul__, kept) if kept else ONE


def over(top: Term, bottom: Term) -> Term:
    return top if bottom is ONE else top / bottom


def total(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if term is not ZERO]
    return reduce(add, kept) if kept else ZERO


def linear_form(term: Term, atoms: Collection[Term]) -> tuple[dict[Term, Term], Term]:
    """The coefficient of each atom that occurs, and the rest. Atoms in denominators and arguments count as constant."""
    if term in atoms:
        return {term: ONE}, ZERO
    match term:
        case Op("neg", (part,)):
            return linear_form(-1 * part, atoms) if linear_form(part, atoms)[0] else ({}, term)
        case Op("add" | "sub" as sign, (first, second)):
            (left, rest), (right, other) = (
                linear_form(part, atoms) for part in (first, second if sign == "add" else -second)
            )
            if left or right:
                both = {atom: total(form.get(atom, ZERO) for form in (left, right)) for atom in left | right}
                return both, total([rest, other])
        case Op("mul", (first, second)):
            (left, rest), (right, other) = linear_form(first, atoms), linear_form(second, atoms)
            if left and right:
                raise Refused("not linear")
            form, rest, factor = (left, rest, second) if left else (right, other, first)
            if form:
                return {atom: times(c, factor) for atom, c in form.items()}, ZERO if rest is ZERO else rest * factor
        case Op("div", (top, bottom)):
            form, rest = linear_form(top, atoms)
            if form:
                return {atom: c / bottom for atom, c in form.items()}, ZERO if rest is ZERO else rest / bottom
    return {}, term


def factors(term: Term) -> tuple[list[Term], list[Term]]:
    """The factors above and below the fraction bar."""
    match term:
        case Op("mul" | "div" as name, (first, second)):
            (top, bottom), more = factors(first), factors(second)
            above, below = more if name == "mul" else reversed(more)
            return top + above, bottom + below
        case Op("neg", (part,)):
            return factors(-1 * part)
    return [] if term is ONE else [term], []


def fraction(top: Iterable[Term], bottom: Iterable[Term]) -> Term:
    return over(times(*top), times(*bottom))


def without_common(first: list[Term], second: list[Term]) -> tuple[list[Term], list[Term]]:
    """Two lists of factors, less those that are in both."""
    kept, rest = [], list(second)
    for factor in first:
        if (twin := next((other for other in rest if alike(factor, other)), None)) is None:
            kept.append(factor)
        else:
            rest.remove(twin)
    return kept, rest


def parted(top: list[Term], bottom: list[Term], is_first: Callable[[Term], bool]) -> tuple[Term, Term]:
    """A fraction as two: that of the factors which pass a test, and that of the others."""
    first, second = (fraction(keep(is_first, top), keep(is_first, bottom)) for keep in (filter, filterfalse))
    return first, second


def is_whole_number(form: RationalFunction) -> bool:
    return form.constant is not None and form.constant.denominator == 1


def linear_root(form: RationalFunction, atom: int) -> RationalFunction | None:
    """The value of the atom at which a form is zero, if the form is linear in it."""
    if atom in form.bottom.atoms or len(parts := form.coefficients(atom)) != 2:
        return None
    return -parts[0] / parts[1]


def exact_root(form: RationalFunction, degree: int) -> RationalFunction | None:
    """A rational function whose power of this degree is the form."""
    constant, powers = form.factors()
    root = Fraction(*(int(fmpz(abs(part)).root(degree)) for part in constant.as_integer_ratio()))
    root = root if constant > 0 else -root
    found = prod((factor ** (power // degree) for factor, power in powers), start=RationalFunction.of(root))
    return found if found**degree == form else None


def spread(top: list[Term], bottom: list[Term], place: int) -> list[Term]:
    """A fraction whose factor `top[place]` is a + b or a − b, with a in its place and then with b."""
    return [fraction([*top[:place], part, *top[place + 1 :]], bottom) for part in top[place].parts]


def is_harmonic(term: Term) -> bool:
    """Whether this is a function whose record gives its differences, as for a harmonic number, or is written in one."""
    simpler = simpler_of(term)
    functions = map(function_of, simpler.walk() if simpler else [term])
    return any(function and function.step for function in functions)
