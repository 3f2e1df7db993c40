"""The value of a tree at a point, by the conventions of docs/language.md, with Fractions and mpmath.

A value is exact, or good to over 100 digits. One that close to a small fraction is taken to be it, so that
sin(pi) is 0 and 1/sin(pi) has no value. Whatever is large, tiny or unlisted is `Unsure`, which is no information.
"""

import itertools
import math
import operator
from fractions import Fraction

from soundness.tables import CONSTANTS, FAMILIES, FUNCTIONS, INFINITE, OF_SEQUENCES, mp
from soundness.trees import heads, matches, tree, trees

NOISE, RANGE = mp.mpf(10) ** -100, 10**18  # a product of two inexact values stays far from the noise
GRID = 720720  # the small fractions are its multiples of 1/GRID
MOST_ARGUMENT = 12  # erf(12) can still be told from 1
MOST_TERMS, MOST_EXPONENT, MOST_ITEMS = 300, 300, 4
CALLS = {(tree(line.form)[0], len(tree(line.form)) - 1): line for line in FUNCTIONS}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SIGNS_ALLOWED = {"==": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}


class NoValue(Exception):
    pass


class Unsure(Exception):
    pass


def outcome(node, point):
    """True or False; or the class NoValue or Unsure."""
    try:
        return value(node, point)
    except (NoValue, Unsure) as error:
        return type(error)


def value(node, point):
    match node:
        case Fraction():
            return node
        case "unknown" | "oo":
            raise Unsure
        case str():
            return CONSTANTS[node] if node in CONSTANTS else point[node]
        case ("If", condition, then, otherwise):
            return value(then if value(condition, point) else otherwise, point)
        case ("and" | "or" as head, *parts):
            return (all if head == "and" else any)(value(part, point) for part in parts)
        case ("in", member, "Reals"):
            value(member, point)
            return True
        case ("Expect" | "Variance" | "density", *_):
            return _infinite(node, point)
        case ("Integral" | "Limit" | "Subs", *_) | ("Sum" | "Product", _, _, _, "oo"):
            return _infinite(node, point)
        case ("Sum" | "Product" | "ForAll" as head, body, index, *domain):
            terms = [value(body, point | {index: member}) for member in _members(domain, point)]
            return all(terms) if head == "ForAll" else _folded("+" if head == "Sum" else "*", terms)
        case (head, *members) if head.startswith("chain"):
            links = zip(head.split()[1:], itertools.pairwise(members), strict=True)
            return all(_holds(relation, *pair, point) for relation, pair in links)
    return _applied(node[0], [value(part, point) for part in node[1:]])


def _holds(relation, left, right, point):
    sides = [side[1:] if isinstance(side, tuple) and side[0] == "list" else [side] for side in (left, right)]
    gaps = [value(("-", *pair), point) for pair in itertools.product(*sides)]
    return all((gap > 0) - (gap < 0) in SIGNS_ALLOWED[relation] for gap in gaps)


def _applied(head, arguments):
    match head, *arguments:
        case "not", truth:
            return not truth
        case "Indicator", truth:
            return Fraction(truth)
        case "neg", x:
            return -x
        case "floor", Fraction() as x:
            return Fraction(math.floor(x))
        case "entry", sequence, index:
            if not 1 <= _whole(index) <= len(sequence):
                raise Unsure  # an undeclared sequence is as long as the writer needs
            return Fraction(sequence[int(index) - 1])
        case "^", base, exponent:
            return _power(base, exponent)
        case "/", _, 0:
            raise NoValue
        case _, Fraction(), Fraction() if head in ARITHMETIC:
            return ARITHMETIC[head](*arguments)
    if head in ARITHMETIC:
        return _settled(ARITHMETIC[head](*map(_inexact, arguments)))
    if head in OF_SEQUENCES:
        return Fraction(OF_SEQUENCES[head](*arguments))
    line = CALLS[head, len(arguments)]
    return _by_line(line, dict(zip(tree(line.form)[1:], arguments, strict=True)))


def _by_line(line, point):
    if not all(value(condition, point) for condition in trees(line.where)):
        raise NoValue
    if isinstance(line.value, str):
        return value(tree(line.value), point)
    if any(abs(argument) > MOST_ARGUMENT for argument in point.values()):
        raise Unsure
    return _settled(line.value(*map(_inexact, point.values())))


def _infinite(node, point):
    for line in INFINITE:
        if matches(tree(line.form), node, found := {}):
            try:
                parameters = {name: value(part, point) for name, part in found.items()}
            except NoValue:
                may_be_unused = node[0] == "Integral" or {("If", 3), ("Tuple", 3), ("Independent", 3)} & heads(node)
                raise (Unsure if may_be_unused else NoValue) from None
            return _by_line(line, parameters)
    raise Unsure


def _members(domain, point):
    match domain:
        case [low, high]:
            low, high = _whole(value(low, point)), _whole(value(high, point))
            if high - low < MOST_TERMS:
                return map(Fraction, range(low, high + 1))
        case [(family, size)] if 0 <= (size := _whole(value(size, point))) <= MOST_ITEMS:
            return FAMILIES[family](size)
    raise Unsure


def _folded(sign, terms):
    total = Fraction(sign == "*")
    for term in terms:
        total = _applied(sign, [total, term])
    return total


def _power(base, exponent):
    is_whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    if (base == 0 and exponent < 0) or (base < 0 and not is_whole):
        raise NoValue
    if base == 0:
        return Fraction(exponent == 0)
    if abs(exponent) > MOST_EXPONENT:
        raise Unsure
    if is_whole and isinstance(base, Fraction):
        return base**exponent
    return _settled(_inexact(_inexact(base) ** _inexact(exponent)))


def _whole(number):
    if not isinstance(number, Fraction) or number.denominator != 1:
        raise Unsure
    return int(number)


def _inexact(number):
    number = mp.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else number
    if number and not 1 / RANGE < abs(number) < RANGE:
        raise Unsure
    return number


def _settled(number):
    nearest = mp.nint(number * GRID)
    if abs(number) < RANGE and abs(number * GRID - nearest) < NOISE:
        return Fraction(int(nearest), GRID)
    return _inexact(number)
