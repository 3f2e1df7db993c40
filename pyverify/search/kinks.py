"""Where a term changes from one formula to another: at a kink, at a pole, or where it vanishes for good."""

from collections.abc import Iterable, Iterator

from pyverify.algebra.normal_form import branches
from pyverify.language import Ne, floor
from pyverify.language.matching import head
from pyverify.language.sorts import RELATIONS, Sort
from pyverify.language.terms import Op, Term, Variable
from pyverify.search.forms import factors, linear_root
from pyverify.search.scope import Scope


def kinks(parts: Iterable[Term]) -> list[Term]:
    """The relations that choose between the branches of the piecewise functions among these."""
    conditions = (condition for part in parts if isinstance(part, Op) for condition, _ in branches(part))
    return list(dict.fromkeys(test for condition in conditions for test in condition.walk() if head(test) in RELATIONS))


def cutoffs(parts: Iterable[Term], scope: Scope) -> Iterator[Term]:
    """Relations `a <= b` such that one of these is zero wherever a is beyond b."""
    for part in parts:
        match part:
            case Op("pow", (base, exponent)) if scope.search.ring.of(base).is_zero:
                yield exponent <= 0
            case Op("binomial", (x, Op("sub") as length)) if x.sort is Sort.REAL and length.sort is Sort.INTEGER:
                yield -length <= 0
            case Op("binomial" | "ff", (x, length)) if x.sort is length.sort is Sort.INTEGER:
                yield length <= x
            case Op("rf", (x, length)) if x.sort is length.sort is Sort.INTEGER and scope.holds(x <= 0):
                yield length <= scope.tidy(-x)


def last_points_before(relation: Term, index: Variable, scope: Scope) -> list[Term]:
    """The last index before a linear relation changes between true and false; for an equation, both such."""
    ring = scope.search.ring
    (k,), difference = ring.of(index).atoms, ring.of(relation.parts[0] - relation.parts[1])
    if (zero := linear_root(difference, k)) is None or not difference.denominator.is_one():
        return []
    root, slope = ring.term(zero), difference.coefficients(k)[1].constant
    if slope is None or index in root.free:
        return []
    at, below = (root, scope.tidy(root - 1)) if root.sort is Sort.INTEGER else (floor(root), -floor(-root) - 1)
    if head(relation) in ("eq", "ne"):
        return [below, at]
    return [at if (head(relation) in ("le", "gt")) == (slope > 0) else below]


def readings(part: Op) -> list[Term]:
    """The conditions that decide which formula the normal form takes for a function."""
    match part.name, part.parts:
        case "rf", (x, _) if x.sort is Sort.INTEGER:
            return [x >= 1]
        case "ff" | "binomial", (x, _) if x.sort is Sort.INTEGER:
            return [x >= 0]
        case "pow", (base, exponent) if exponent.sort is Sort.REAL:
            return [base > 0]
    return [condition for condition, _ in branches(part)[:2]]


def zeros(part: Op) -> list[Term]:
    """The conditions that decide whether a function is zero, as it is where a Gamma function below has a pole."""
    match part.name, part.parts:
        case "rf", (x, length) if x.sort is length.sort is Sort.INTEGER:
            return [x + length <= 0]
        case "rf", (x, _):
            return [Ne(factor, 0) for factor in factors(x)[0] if factor.sort is Sort.INTEGER]
        case "ff" | "binomial", (x, length) if length.sort is Sort.INTEGER:
            return [length >= 0, *([length <= x] if x.sort is Sort.INTEGER else [])]
        case "pow", (base, exponent) if exponent.free and (base.sort is Sort.INTEGER or not base.free):
            return [Ne(base, 0), Ne(base, 0) | (exponent > 0)]
    return []
