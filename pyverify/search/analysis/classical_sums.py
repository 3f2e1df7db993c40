"""Matching a hypergeometric term to a classical series, up to a shift and a rational factor."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import axioms, equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Ne
from pyverify.language.claims import Axiom
from pyverify.language.substitution import body_at, by_name, substitute
from pyverify.language.terms import ONE, Binder, Number, Op, Term, oo
from pyverify.search.analysis.sections import Section, signed_root
from pyverify.search.analysis.steps import Multiple, require_divisors
from pyverify.search.bodies import Body, Piece
from pyverify.search.cases import need
from pyverify.search.facts import instance
from pyverify.search.forms import exact_root, times
from pyverify.search.gosper import shifted, telescoper
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import as_binder, chain, last, right_has_value
from pyverify.search.scope import Scope

HALF = Fraction(1, 2)


class Later(Refused):
    """The series has to be summed from a later start."""

    def __init__(self, start: Term) -> None:
        super().__init__("the first terms are of another form")
        self.start = start


def require_beyond(points: Iterable[RationalFunction], low: Term, body: Body, scope: Scope) -> None:
    for point in points:
        if body.forms.is_whole(point) and not scope.holds(body.forms.term(point) <= low):
            raise Later(body.forms.term(point))


class _Known(NamedTuple):
    """A series with a known value, and the offset of its index from k."""

    series: Binder
    value: Callable[[Scope], Theorem]
    offset: RationalFunction


def match(
    piece: Piece, step: RationalFunction, low: Term, body: Body, scope: Scope
) -> tuple[list[Multiple], Piece | None]:
    """The piece as multiples of the terms of classical series, plus the differences of another piece."""
    ratio, refusal = step * shifted(piece.rational, body.index) / piece.rational, Refused("no classical series fits")
    if ratio.is_zero:
        raise refusal
    for basis in _bases(ratio, step, piece.rational, body):
        terms = [body_at(known.series, body.forms.term(body.x + known.offset)) for known in basis]
        starts = [body.of(known.series.domain.parts[0]) - known.offset for known in basis]
        require_beyond(starts[:1], low, body, scope)
        if body.of(term := terms[0]).is_zero:
            continue
        body.forms.vanishes(times(*piece.varying) - term)  # lets the normal form relate Γ(2k) to Γ(k + 1/2)
        factor = piece.rational * body.of(times(*piece.varying)) / body.of(term)
        if not all(map(body.is_rational, factors := [*(body.of(each) / body.of(term) for each in terms), factor])):
            continue
        found = telescoper(ratio * factor / shifted(factor, body.index), factors, body.index)
        if found and len(found.weights) == len(factors):
            used = [(known, weight) for known, weight in zip(basis, found.weights, strict=False) if not weight.is_zero]
            require_beyond(starts, low, body, scope)
            scales = [times(body.forms.term(-weight), piece.constant) for _, weight in used]
            require_divisors(scales, body.variable, body.scope)
            try:
                values = [tail(known.value(scope), known.offset, low, body, scope) for known, _ in used]
            except Refused as failure:
                refusal = failure
                continue
            partial = None if found.certificate.is_zero else Piece(found.certificate, piece.constant, (term,))
            return list(zip(scales, values, strict=True)), partial
    raise refusal


def _bases(
    ratio: RationalFunction, step: RationalFunction, factor: RationalFunction, body: Body
) -> Iterator[list[_Known]]:
    """Lists of series whose terms may add up to those with this ratio. `step` is that without their `factor`."""
    for axiom, forms, offset in _candidates(ratio, body):
        yield [_of_axiom(axiom, {name: body.forms.term(form) for name, form in forms.items()}, offset)]
    roots, x = body.roots(ratio), body.leading(ratio)
    parameters = ([-root for root, order in roots for _ in range(sign * order)] for sign in (1, -1))
    tops, bottoms = _cancelled(*parameters, keeps_gauss=False)
    fractions = [bottom.constant for bottom in bottoms if bottom.constant is not None]
    if not tops and len({each % 1 for each in fractions}) == (size := len(bottoms)) > 1:
        sign, y = signed_root(x * size**size, size, body)
        sections = []
        for first in range(newest := int(size * (max(fractions) - 1)), newest - size, -1):
            sections.append(_of_section(Section(True, size, first % size, sign, y), first // size, body))
        yield from (sections[:1], sections)
    elif not tops and len(bottoms) == 1 and body.forms.is_whole(bottoms[0]):
        yield from _incomplete_gammas(roots, bottoms[0] - 1, x, body)
    elif not tops and len(bottoms) == 1:
        offset = RationalFunction.of(floor(bottoms[0].offset) - 1)  # 1F1(1; a + 1; x) is an incomplete Gamma function
        values = {"p": ONE, "r": body.forms.term(bottoms[0] - offset), "x": body.forms.term(x)}
        yield [_of_axiom(axioms.series_of_1f1, values, offset)]
    elif not tops and not bottoms and body.is_constant(step) and x**2 != 1:
        yield from _logarithms(body.roots(factor), x, body)
    elif [(each.constant or 0) % 1 for each in (*tops, *bottoms)] == [HALF, 0]:
        sign, y = signed_root(x, 2, body)
        yield [_of_axiom(axioms.arcsine_series if sign > 0 else axioms.arsinh_series, {"x": y}, bottoms[0] - 1)]
    elif [(each.constant or 0) % 1 for each in (*tops, *bottoms)] == [0, HALF]:
        yield from _central_binomials(bottoms[0] - 3 * HALF, x, body)


def _central_binomials(offset: RationalFunction, x: RationalFunction, body: Body) -> Iterator[list[_Known]]:
    """For a central binomial coefficient below the line: a value of 2F1 that is elementary, and a squared arcsine."""
    values = {"p": ONE, "q": ONE, "r": Number(3 * HALF), "x": body.forms.term(x)}
    gauss = _of_axiom(axioms.series_of_2f1, values, offset)
    yield from [[gauss]] if x != 1 else []
    if body.shows("ge", x):
        square = _of_axiom(axioms.squared_arcsine_series, {"x": signed_root(x, 2, body)[1]}, offset)
        yield from ([square], [square, gauss])


def _incomplete_gammas(
    roots: list[tuple[RationalFunction, int]], offset: RationalFunction, x: RationalFunction, body: Body
) -> Iterator[list[_Known]]:
    """For the terms of the exponential series over a linear factor, which shows as a zero of their ratio."""
    for a in (-root - offset for root, order in roots if order > 0 and not body.forms.is_whole(root)):
        if (y := exact_root(-x, 2) or exact_root(-2 * x, 2)) is not None:  # as in the error function, or Gauss's law
            root = body.forms.term(y)
            need(root > 0 if body.scope.is_open(root > 0) else Ne(root, 0), body.scope)
        values = {"a": body.forms.term(a), "x": body.forms.term(-x)}
        incomplete = _of_axiom(axioms.incomplete_gamma_series, values, offset)
        yield from ([incomplete], [incomplete, _of_axiom(axioms.exponential_series, {"x": -values["x"]}, offset)])


def _logarithms(roots: list[tuple[RationalFunction, int]], x: RationalFunction, body: Body) -> Iterator[list[_Known]]:
    """For a power over linear factors: a section of the logarithmic series for each that differs by a fraction."""
    shifts = sorted((-root.constant for root, order in roots if order < 0 and root.constant is not None), reverse=True)
    basis = []
    for shift in {each % 1: each for each in shifts}.values():
        if shift.denominator == 1:
            basis.append(_of_axiom(axioms.logarithmic_series, {"x": body.forms.term(x)}, RationalFunction.of(shift)))
        else:
            section = Section(False, shift.denominator, (shift % 1).numerator, *signed_root(x, shift.denominator, body))
            basis.append(_of_section(section, floor(shift), body))
    yield from [basis] if basis else []


def _of_axiom(axiom: Axiom, values: dict[str, Term], offset: RationalFunction) -> _Known:
    general = as_binder(substitute(axiom.claim.sides[0], by_name(axiom.claim.variables, values)))
    return _Known(general, lambda scope: instance(axiom, scope, **values), offset)


def _of_section(section: Section, offset: int, body: Body) -> _Known:
    return _Known(section.series(body.scope), section.value, RationalFunction.of(offset))


def zeta_tail(root: RationalFunction, order: Term, low: Term, body: Body, scope: Scope) -> Theorem:
    """The series of 1/(k − root)^order."""
    require_beyond([root + 1], low, body, scope)
    if body.forms.is_whole(root):
        return tail(instance(axioms.zeta_series, scope, s=order), -root, low, body, scope)
    whole = instance(axioms.hurwitz_series, scope, s=order, a=body.forms.term(body.of(low) - root))
    return tail(whole, -body.of(low), low, body, scope)


def _candidates(
    ratio: RationalFunction, body: Body
) -> Iterator[tuple[Axiom, dict[str, RationalFunction], RationalFunction]]:
    """Each axiom that may fit, its parameters, and the offset of its index from k."""
    roots = body.roots(ratio)
    tops = [-root for root, order in roots for _ in range(order)]
    bottoms = [-root for root, order in roots for _ in range(-order)]
    x = body.leading(ratio)
    for own in sorted(dict.fromkeys(filter(body.forms.is_whole, bottoms)), key=lambda bottom: -bottom.offset):
        others, offset = list(bottoms), own - 1  # k + own is the next factor of the factorial
        others.remove(own)
        above, below = ([parameter - offset for parameter in side] for side in _cancelled(tops, others))
        match above, below:
            case [], []:
                yield axioms.exponential_series, {"x": x}, offset
            case [p], [] if _is_degenerate(p):
                yield axioms.logarithmic_series, {"x": x}, offset + p
            case [p], []:
                yield axioms.binomial_series, {"p": p, "x": x}, offset
            case [p, q], [r] if x == 1:
                p, q = (q, p) if _is_degenerate(p) else (p, q)
                if _is_degenerate(q):
                    yield axioms.digamma_series, {"p": p - q, "r": r - q}, offset + q
                yield axioms.gauss_sum, {"p": p, "q": q, "r": r}, offset


def _is_degenerate(parameter: RationalFunction) -> bool:
    """Whether the terms of a classical series end before they reach ours. Its derivative is then what fits."""
    return parameter.constant is not None and parameter.constant.denominator == 1 and parameter.constant <= 0


def _cancelled(
    tops: list[RationalFunction], bottoms: list[RationalFunction], *, keeps_gauss: bool = True
) -> tuple[list[RationalFunction], list[RationalFunction]]:
    """Drop the pairs of parameters that differ by a whole number: first those that make a polynomial factor."""
    tops, bottoms = list(tops), list(bottoms)
    gaps = [(gap, top, bottom) for top in tops for bottom in bottoms if (gap := (top - bottom).constant) is not None]
    for gap, top, bottom in sorted(gaps, key=lambda entry: (entry[0] < 0, abs(entry[0]))):
        is_spare = not keeps_gauss or gap >= 0 or len(tops) != 2 or len(bottoms) != 1
        if gap.denominator == 1 and is_spare and top in tops and bottom in bottoms:
            tops.remove(top)
            bottoms.remove(bottom)
    return tops, bottoms


def tail(whole: Theorem, offset: RationalFunction, low: Term, body: Body, scope: Scope) -> Theorem:
    """From the value of a series, that of its terms at k + offset for k from `low`."""
    series = last(symmetric(whole))
    if not body.forms.is_whole(offset):
        raise Refused("the shift is not whole")
    first = body.of(low) + offset
    if first != body.of(series.domain.parts[0]):
        parts = chain(symmetric(whole), scope.check(sums.split(series, body.forms.term(first - 1))))
        both, known = sides(parts)[1], scope.using(right_has_value(parts))
        head, series = both.parts[0], as_binder(both.parts[1])
        whole = chain(
            known.algebra(series, both - head), equality.congruence(Op("sub", both, head), [symmetric(parts), None])
        )
    moved = scope.check(sums.shift(series, body.forms.term(-offset)))
    return chain(symmetric(chain(moved, with_ends(last(moved), low, oo, scope))), whole)
