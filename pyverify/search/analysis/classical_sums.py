"""Matching a hypergeometric term to a classical series, up to a shift and a rational factor."""

from collections.abc import Iterable, Iterator

from pyverify.algebra.rational import ONE, RationalFunction
from pyverify.kernel import axioms, equality, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.claims import Axiom
from pyverify.language.substitution import body_at, by_name, substitute
from pyverify.language.terms import Binder, Op, Term, oo
from pyverify.search.analysis.steps import Multiple, instance, last
from pyverify.search.bodies import Body, Piece
from pyverify.search.forms import times
from pyverify.search.gosper import shifted, telescoper
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope


class Later(Refused):
    """The series has to be summed from a later start."""

    def __init__(self, start: Term) -> None:
        super().__init__("the first terms are of another form")
        self.start = start


def require_beyond(points: Iterable[RationalFunction], low: Term, body: Body, scope: Scope) -> None:
    for point in points:
        if body.forms.is_whole(point) and not scope.holds(body.forms.term(point) <= low):
            raise Later(body.forms.term(point))


def match(piece: Piece, step: RationalFunction, low: Term, body: Body, scope: Scope) -> tuple[Multiple, Piece | None]:
    """The piece as a multiple of a classical series' terms, plus the differences of another piece."""
    ratio, refusal = step * shifted(piece.rational, body.index) / piece.rational, Refused("no classical series fits")
    if ratio.is_zero:
        raise refusal
    for axiom, forms, offset in _candidates(ratio, body):
        values = {name: body.forms.term(form) for name, form in forms.items()}
        general = substitute(axiom.claim.sides[0], by_name(axiom.claim.variables, values))
        assert isinstance(general, Binder)
        require_beyond([body.of(general.domain.parts[0]) - offset], low, body, scope)
        term = body_at(general, body.forms.term(body.x + offset))
        if body.of(term).is_zero:
            continue
        body.forms.vanishes(times(*piece.varying) - term)  # lets the normal form relate Γ(2k) to Γ(k + 1/2)
        factor = piece.rational * body.of(times(*piece.varying)) / body.of(term)
        own_ratio = ratio * factor / shifted(factor, body.index) if body.is_rational(factor) else None
        found = own_ratio and telescoper(own_ratio, [ONE, factor], body.index)
        if found and len(found.weights) == 2:
            try:
                value = tail(instance(axiom, scope, **values), offset, low, body, scope)
            except Refused as failure:
                refusal = failure
                continue
            partial = None if found.certificate.is_zero else Piece(found.certificate, piece.constant, (term,))
            return (times(body.forms.term(-found.weights[0]), piece.constant), value), partial
    raise refusal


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
    tops: list[RationalFunction], bottoms: list[RationalFunction]
) -> tuple[list[RationalFunction], list[RationalFunction]]:
    """Drop the pairs of parameters that differ by a whole number: first those that make a polynomial factor."""
    tops, bottoms = list(tops), list(bottoms)
    gaps = [(gap, top, bottom) for top in tops for bottom in bottoms if (gap := (top - bottom).constant) is not None]
    for gap, top, bottom in sorted(gaps, key=lambda entry: (entry[0] < 0, abs(entry[0]))):
        is_spare = gap >= 0 or len(tops) != 2 or len(bottoms) != 1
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
        both, known = sides(parts)[1], scope.using(chain(symmetric(parts), parts))
        head, series = both.parts[0], last(equality.reflexive(both.parts[1]))
        whole = chain(
            known.algebra(series, both - head), equality.congruence(Op("sub", both, head), [symmetric(parts), None])
        )
    moved = scope.check(sums.shift(series, body.forms.term(-offset)))
    start = last(moved).domain.parts[0]
    ends = equality.congruence(Op("range", start, oo), [scope.algebra(start, low), None])
    placed = equality.under(last(moved), scope.fresh(last(moved).variable, last(moved)), None, ends)
    return chain(symmetric(chain(moved, placed)), whole)
