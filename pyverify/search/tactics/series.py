"""Series over a range: a part that telescopes, and multiples of classical sums."""

from dataclasses import replace
from math import floor

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import equality, logic, sums
from pyverify.kernel import series as series_rules
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import gamma, harmonic, log
from pyverify.language.matching import head
from pyverify.language.terms import ZERO, Binder, Number, Term
from pyverify.search.analysis import classical_sums, waves
from pyverify.search.analysis.classical_sums import Later
from pyverify.search.analysis.quadratics import biquadratic, irrational_poles, quadratic_fractions
from pyverify.search.analysis.steps import Multiple, by_growth, combined, put, require_divisors, with_identities
from pyverify.search.bodies import Body, Piece
from pyverify.search.finite import written_out
from pyverify.search.forms import is_harmonic, times, total
from pyverify.search.gosper import gosper
from pyverify.search.kinks import cutoffs, kinks
from pyverify.search.ranges import zero_sum
from pyverify.search.rewriting import chain, last
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import constant_size
from pyverify.search.tactic import ClosedForm

MOST_STARTS = 3  # times that the start may move: past the kinks, past the poles, and to that of a classical series
MOST_ROUNDS = 4  # of summation by parts, each of which lowers the power of a harmonic number by one
LONGEST_SHIFT = 3  # between two pieces that are seen to telescope, as f(k + 3) − f(k)


def series(binder: Binder, scope: Scope, starts: int = MOST_STARTS) -> Theorem:
    low, _ = sums.ends(binder, series=True)
    try:
        return _from_the_start(binder, low, scope)
    except Later as later:
        if not starts:
            raise
        start = later.start

    def split(inner: Scope) -> Theorem:
        if inner.holds(start <= low):
            return series(binder, inner, starts - 1)
        parts = inner.check(sums.split(binder, inner.tidy(start - 1)))
        first, rest = sides(parts)[1].parts
        assert isinstance(first, Binder) and isinstance(rest, Binder)
        may_end = [*cutoffs(binder.body.walk(), scope), *kinks(binder.body.walk())]
        tail = (attempt(zero_sum, rest, inner) if may_end else None) or series(rest, inner, starts - 1)
        before = attempt(written_out if constant_size(first, inner) == 1 else zero_sum, first, inner)
        return put(parts, filter(None, [tail, before]), inner)

    return split(scope) if scope.holds(low <= start) else scope.by_cases(low <= start, split)


def _from_the_start(binder: Binder, low: Term, scope: Scope) -> Theorem:
    k, term, inner = scope.enter(binder)
    if not inner.is_defined(term):
        raise Refused("a term may have no value")
    body = Body(k, inner)
    term = body.resolved(term)
    _require_one_form(term, low, body, scope)
    plan = _Plan(body, low, scope)
    plan.take(body.pieces(term))
    partial = total(map(body.term, body.merged(plan.partials)))
    require_divisors([partial, *(constant for constant, _ in plan.multiples)], k, inner)
    if partial is ZERO:
        return combined(binder, k, plan.multiples, scope) if plan.multiples else zero_sum(binder, scope)
    if not inner.is_defined(partial):
        poles = (root for piece in plan.partials for root, order in body.roots(piece.rational) if order < 0)
        classical_sums.require_beyond([root + 1 for root in poles], low, body, scope)
    if not plan.multiples:
        return _telescoped(binder, partial, body, scope)
    differences = Binder("sum", k, binder.domain, body.at(partial, k + 1) - partial)
    return combined(binder, k, [*plan.multiples, (Number(1), _telescoped(differences, partial, body, scope))], scope)


def _require_one_form(term: Term, low: Term, body: Body, scope: Scope) -> None:
    """Ask to start beyond the kinks, and where a power of zero or a terminating term has vanished for good."""
    points = [
        kink if (value := kink.constant) is None else RationalFunction.of(floor(value)) for kink in body.kinks(term)
    ]
    for cutoff in cutoffs((part for part in term.walk() if part.free <= term.free), scope):
        if body.variable not in (end := cutoff.parts[1]).free and scope.holds(end >= 0):
            points += body.crossings([cutoff])
    classical_sums.require_beyond([point + 1 for point in points], low, body, scope)


def _telescoped(binder: Binder, partial: Term, body: Body, scope: Scope) -> Theorem:
    """A series whose terms are partial(k + 1) − partial(k)."""
    as_limit = scope.check(series_rules.as_limit(binder, binder.domain.parts[0], ZERO))
    n, finite, inner = scope.enter(last(as_limit))
    assert isinstance(finite, Binder)
    k = inner.fresh(body.variable, finite, partial - body.variable)
    closed = with_identities(sums.telescope(finite, k, body.at(partial, k + 1)), inner)
    tail = equality.under(last(as_limit), n, closed)
    return logic.noting(chain(as_limit, tail, by_growth(last(tail), scope)), "antidifference", partial)


class _Plan:
    """A summand as the differences of the `partials`, plus the terms of the `multiples`."""

    def __init__(self, body: Body, low: Term, scope: Scope) -> None:
        self._body, self._low, self._scope = body, low, scope
        self.partials: list[Piece] = []
        self.multiples: list[Multiple] = []

    def take(self, pieces: list[Piece]) -> None:
        for _ in range(MOST_ROUNDS):
            pieces = [piece for piece in pieces if not (self._takes_as_wave(piece) or self._takes_as_zeta(piece))]
            others = self._aligned([piece for piece in pieces if self._step(piece.varying) is None])
            pieces = [piece for piece in pieces if self._step(piece.varying) is not None]
            if not others:
                for piece in pieces:
                    self._hypergeometric(piece)
                return
            pieces = self._body.merged([*pieces, *(rest for piece in others for rest in self._by_parts(piece))])
        raise Refused("summation by parts does not end")

    def _takes_as_wave(self, piece: Piece) -> bool:
        wave = waves.wave_in(piece)
        if wave is None or self._step(piece.varying) is not None:
            return False
        if (found := attempt(waves.summed, piece, wave, self._low, self._body, self._scope)) is None:
            return False
        if isinstance(found, Piece):
            self.partials.append(found)
        else:
            self.multiples.append(found)
        return True

    def _takes_as_zeta(self, piece: Piece) -> bool:
        """Take a piece that is a multiple of 1/(k + c)^s, where s is no small whole number."""
        body = self._body
        if not piece.varying or (power := body.power(term := body.term(piece))) is None:
            return False
        root, order = power
        if not body.shows("gt", order - 1):
            return False
        value = classical_sums.zeta_tail(root, body.forms.term(order), self._low, body, self._scope)
        self.multiples.append((body.between(term, root + 1), value))
        return True

    def _shifted(self, piece: Piece, by: int) -> Piece:
        body = self._body
        varying = tuple(body.at(factor, body.variable + by) for factor in piece.varying)
        return Piece(piece.rational.at(body.index, body.x + by), piece.constant, varying)

    def _step(self, varying: tuple[Term, ...]) -> RationalFunction | None:
        """The ratio of successive values, if it is rational."""
        ratio = self._body.term_ratio(times(*varying))
        return ratio if self._body.is_rational(ratio) else None

    def _aligned(self, pieces: list[Piece]) -> list[Piece]:
        """Shift pieces onto each other: p(k + 1) is p(k) and a difference."""
        for piece in pieces:
            for by in range(1, LONGEST_SHIFT + 1):
                back = self._shifted(piece, -by)
                if any(other is not piece and self._body.ratio(back, other) is not None for other in pieces):
                    self.partials += [self._shifted(piece, -step) for step in range(1, by + 1)]
                    return self._aligned(self._body.merged([*(other for other in pieces if other is not piece), back]))
        return pieces

    def _by_parts(self, piece: Piece) -> list[Piece]:
        """u·H is the difference of U·H, less U(k + 1) times that of H, where u is the difference of U."""
        body = self._body
        if [*map(head, piece.varying)] == ["log"] and body.is_constant(piece.rational):
            return self._logarithm(piece)
        slow = tuple(factor for factor in piece.varying if is_harmonic(factor))
        rest = replace(piece, varying=tuple(factor for factor in piece.varying if factor not in slow))
        if not slow or (partial := self._antidifference(rest)) is None:
            raise Refused("the terms are of no known kind")
        self.partials.append(replace(partial, varying=partial.varying + slow))
        fall = body.of(times(*slow) - body.at(times(*slow), body.variable + 1))
        return [self._shifted(partial, 1) * part for part in body.pieces(body.forms.term(fall))]

    def _logarithm(self, piece: Piece) -> list[Piece]:
        """log c(k − r) is the difference of log Γ(k − r), and a constant."""
        body, inside = self._body, self._body.of(piece.varying[0].parts[0])
        if (root := body.root(inside)) is None:
            raise Refused("the terms are of no known kind")
        self.partials.append(replace(piece, varying=(log(gamma(body.forms.term(body.x - root))),)))
        return [Piece(piece.rational, times(piece.constant, log(body.forms.term(body.leading(inside)))))]

    def _antidifference(self, piece: Piece) -> Piece | None:
        body = self._body
        if (step := self._step(piece.varying)) is None:
            return None
        if (certificate := gosper(step * self._shifted(piece, 1).rational / piece.rational, body.index)) is None:
            return None
        found = certificate * piece.rational
        if not piece.varying and body.degree(found) == 0:  # of all the antidifferences, the one that tends to zero
            found -= body.leading(found)
        return replace(piece, rational=found)

    def _hypergeometric(self, piece: Piece) -> None:
        body = self._body
        if partial := self._antidifference(piece):
            self.partials.append(partial)
        elif body.is_rational(varying := body.of(times(*piece.varying))):
            self._partial_fractions(Piece(piece.rational * varying, piece.constant))
        else:
            step = self._step(piece.varying)
            assert step is not None
            multiples, partial = classical_sums.match(piece, step, self._low, body, self._scope)
            self.multiples += multiples
            self.partials += [partial] if partial else []

    def _partial_fractions(self, piece: Piece) -> None:
        """A simple pole is the difference of a harmonic number; a higher one gives a value of zeta."""
        body, (poles, rest) = self._body, self._body.partial_fractions(piece.rational)
        if quartic := biquadratic(rest, self._low, body, self._scope):
            self.multiples += [(times(scale, piece.constant), value) for scale, value in quartic[0]]
            self.partials.append(replace(quartic[1], constant=piece.constant))
            rest = RationalFunction.of(0)
        irrational, rest = irrational_poles(rest, body)
        if not rest.is_zero:
            self._quadratic(replace(piece, rational=rest))
        for residue, root, order in (*poles, *irrational):
            if order == 1:
                self.partials.append(Piece(residue, piece.constant, (harmonic(body.forms.term(body.x - root - 1)),)))
            else:
                value = classical_sums.zeta_tail(root, Number(order), self._low, body, self._scope)
                self.multiples.append((times(body.forms.term(residue), piece.constant), value))

    def _quadratic(self, piece: Piece) -> None:
        """Fractions over quadratics give hyperbolic functions, and what they leave must telescope."""
        multiples, rest = quadratic_fractions(piece.rational, self._low, self._body, self._scope)
        self.multiples += [(times(scale, piece.constant), value) for scale, value in multiples]
        if not rest.is_zero:
            if (partial := self._antidifference(replace(piece, rational=rest))) is None:
                raise Refused("the rational function has no partial fractions")
            self.partials.append(partial)


TAKES = [ClosedForm(series, of=("series",))]
