"""Linear relations between values of Gauss's function 2F1, and those that are known outright.

Relations are listed from their parameters alone. Only those that an elimination ends up using are proved.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import chain, islice, product, tee
from math import floor, prod

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.kernel import axioms, equality
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, asin, atan, gamma, log, sqrt
from pyverify.language.claims import Axiom
from pyverify.language.matching import head
from pyverify.language.substitution import by_name, substitute
from pyverify.language.terms import Op, Term
from pyverify.search.analysis.steps import by_antiderivative, put
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.facts import instance
from pyverify.search.forms import is_whole_number, linear_form
from pyverify.search.recurrences import coefficient
from pyverify.search.rewriting import binders, exposed, on_sides, outermost
from pyverify.search.scope import Scope
from pyverify.search.vectors import Vector, sparse_combination

MOST_NEIGHBOURS = 600  # sets of parameters whose contiguous relations are searched

HALF = ONE / 2
Form = RationalFunction
Place = tuple[Form, Form, Form, Form]  # a, b, c and x


@dataclass(frozen=True)
class Relation:
    places: Sequence[tuple[Place, Form]]  # each value of the function in it, with its coefficient in left − right
    prove: Callable[[], Theorem]


def values_in(*terms: Term) -> list[Term]:
    return [part for part in exposed(*terms) if head(part) == "hyp2f1"]


def _key(place: Place) -> tuple[frozenset[Form], Form, Form]:
    return frozenset(place[:2]), *place[2:]


def _vector(places: Sequence[tuple[Place, Form]]) -> Vector:
    vector: dict[object, Form] = {}
    for place, weight in places:
        vector[_key(place)] = vector.get(_key(place), ZERO) + weight
    return {key: weight for key, weight in vector.items() if not weight.is_zero}


class Relations:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._forms = scope, NormalForm(scope.holds)
        self._spellings: dict[object, Term] = {}
        self._is_allowed = cache(lambda c: scope.holds(Defined(gamma(self._forms.term(c)))))

    def cancelling(self, term: Term) -> list[tuple[Term, Theorem]]:
        """Multiples of equations such that the term, less their left sides and plus their right ones, has no 2F1."""
        own = self._places(term)
        for value in values_in(term):
            self._spellings.setdefault(_key(self._place(value)), value)
        places = [place for place, _ in own if self._scope.holds(self._forms.term(place[3]) < 1)]
        known = [each for place in places for each in self._known(place)]
        if len(places) > 1:
            known += [self._pfaff(*order, *place[2:]) for place in places for order in _orders(place)]
        reached = dict.fromkeys([*places, *(place for each in known for place, _ in each.places)])
        searched, relations = tee(chain(known, self._between(list(reached))))
        weights = sparse_combination(_vector(own), (_vector(each.places) for each in searched))
        if weights is None:
            raise Refused("no relation was found")
        listed = list(islice(relations, max(weights, default=-1) + 1))
        scaled = [(coefficient(weight, self._forms, self._scope), listed[row]) for row, weight in weights.items()]
        return [(by, on_sides(each.prove(), self._scope, lambda side, _: self.respelled(side))) for by, each in scaled]

    def _place(self, value: Term) -> Place:
        a, b, c, x = map(self._forms.of, value.parts)
        return a, b, c, x

    def _places(self, term: Term) -> list[tuple[Place, Form]]:
        weights, _ = linear_form(term, values_in(term))
        return [(self._place(value), self._forms.of(weight)) for value, weight in weights.items()]

    def respelled(self, term: Term) -> Theorem:
        """A term with its upper parameters in the order in which each pair was first seen."""

        def turned(part: Term, scope: Scope) -> Theorem | None:
            if head(part) != "hyp2f1":
                return None
            place = self._place(part)
            if self._place(self._spellings.setdefault(_key(place), part)) == place:
                return None
            return instance(axioms.upper_symmetry, scope, **dict(zip("pqrx", part.parts, strict=True)))

        return outermost(turned, under_binders=False)(term, self._scope) or equality.reflexive(term)

    def _by_axiom(self, axiom: Axiom, **forms: Form) -> Relation:
        values = {name: self._forms.term(form) for name, form in forms.items()}
        left, right = axiom.claim.sides
        places = self._places(substitute(left - right, by_name(axiom.claim.variables, values)))
        return Relation(places, partial(instance, axiom, self._scope, **values))

    def _pfaff(self, a: Form, b: Form, c: Form, x: Form) -> Relation:
        return self._by_axiom(axioms.pfaff_transformation, p=a, q=b, r=c, x=x)

    def _known(self, place: Place) -> Iterator[Relation]:
        """What gives values at parameters that differ from these by whole numbers."""
        *_, c, x = place
        for a, b in _orders(place):
            if is_whole_number(b):
                yield self._trivial(a, c if not is_whole_number(c) else ONE, x)
            if is_whole_number(c - b):
                yield from (self._pfaff(a, c, c, x), self._trivial(a, c, x / (x - 1)))
            if x == -1 and is_whole_number(c - a + b):
                yield from (self._by_axiom(axioms.kummer_sum, p=c + b - 1 + step, q=b) for step in (0, 1))
            if x == HALF and (is_whole_number(c * 2 - a - b) or is_whole_number(a + b)):
                yield self._pfaff(a, b, c, x)
                yield from self._known((a, c - b, c, -ONE))
        offsets = [None if each.constant is None else each.constant % 1 * 2 for each in place[:3]]
        match offsets:
            case [0, 0, 0]:
                yield self._integrated((ONE, ONE, 2 * ONE, x))
            case [0, 1, 1] | [1, 0, 1]:
                yield self._integrated((ONE, HALF, 3 * HALF, x))
            case [1, 1, 1]:
                yield self._integrated((HALF, HALF, 3 * HALF, x))
            case [0, 0, 1]:  # Euler's transformation, as two of Pfaff's
                yield from (self._pfaff(ONE, ONE, 3 * HALF, x), self._pfaff(HALF, HALF, 3 * HALF, x))
                yield self._integrated((HALF, HALF, 3 * HALF, x))

    def _value(self, place: Place) -> Term:
        return Op("hyp2f1", *map(self._forms.term, place))

    def _trivial(self, a: Form, c: Form, x: Form) -> Relation:
        return Relation([((a, ZERO, c, x), ONE)], partial(self._scope.equal, self._value((a, ZERO, c, x)), 1))

    def _integrated(self, place: Place) -> Relation:
        return Relation([(place, ONE)], partial(self._by_integral, place))

    def _by_integral(self, place: Place) -> Theorem:
        """Euler's integral, where it has an elementary antiderivative."""
        scope, (a, b, c, x) = self._scope, map(self._forms.term, place)
        known = instance(axioms.euler_representation, scope, p=a, q=b, r=c, x=x)
        integral = binders(sides(known)[1])[0]
        y, _, inner = scope.enter(integral)
        coefficient(1 / place[3], self._forms, scope)  # asks that no factor of x is zero
        if place[1] == ONE:
            function = -log(1 - x * y) / x
        else:
            if not (is_negative := scope.holds(x < 0)):
                need(x > 0, scope)
            z = self._root(-place[3] if is_negative else place[3])
            function = 2 * _INVERSES[is_negative, place[0].constant](z * sqrt(y)) / z
        return put(known, [by_antiderivative(integral, function, Body(y, inner), scope)], scope)

    def _root(self, square: Form) -> Term:
        """A square root, of either sign."""
        whole = prod((factor ** (power // 2) for factor, power in square.factors()[1]), start=ONE)
        return self._forms.term(whole) * sqrt(self._forms.term(square / whole**2))

    def _between(self, places: list[Place]) -> Iterator[Relation]:
        """The contiguous relations around each set of places that are whole steps apart."""
        while places:
            first = places[0]
            steps = {place: found for place in places if (found := _steps(first, place))}
            places = [place for place in places if place not in steps]
            spans = [range(min(each) - 1, max(each) + 2) for each in zip(*steps.values(), strict=True)]
            if len(steps) > 1 and prod(map(len, spans)) <= MOST_NEIGHBOURS:
                for step in sorted(product(*spans), key=lambda step: sum(map(abs, step))):
                    a, b, c = (start + by for start, by in zip(first, step, strict=False))
                    yield from self._contiguous(a, b, c, first[3]) if self._is_allowed(c) else ()

    def _contiguous(self, a: Form, b: Form, c: Form, x: Form) -> Iterator[Relation]:
        def proof(axiom: Axiom, p: Form, q: Form) -> Callable[[], Theorem]:
            return lambda: self._by_axiom(axiom, p=p, q=q, r=c, x=x).prove()

        for p, q in (a, b), (b, a):
            places = [((p + 1, q, c, x), ONE), ((p, q, c, x), -ONE), ((p + 1, q + 1, c + 1, x), -q * x / c)]
            yield Relation(places, proof(axioms.contiguous_upper, p, q))
        places = [((a, b, c, x), ONE), ((a, b, c + 1, x), -ONE), ((a + 1, b + 1, c + 2, x), -a * b * x / c / (c + 1))]
        yield Relation(places, proof(axioms.contiguous_lower, a, b))


# The antiderivative of (1 − u²)^(−a), or of (1 + u²)^(−a) if the argument is negative.
_INVERSES: dict[tuple[bool, Fraction | None], Callable[[Term], Term]] = {
    (True, Fraction(1)): atan,
    (False, Fraction(1)): lambda u: (log(1 + u) - log(1 - u)) / 2,
    (True, Fraction(1, 2)): lambda u: log(u + sqrt(1 + u**2)),
    (False, Fraction(1, 2)): asin,
}


def _orders(place: Place) -> list[tuple[Form, Form]]:
    return list(dict.fromkeys([(place[0], place[1]), (place[1], place[0])]))


def _steps(start: Place, end: Place) -> tuple[int, ...] | None:
    for order in _orders(end) if start[3] == end[3] else ():
        gaps = [there - here for here, there in zip(start, (*order, end[2]), strict=False)]
        if all(map(is_whole_number, gaps)):
            return tuple(floor(gap.offset) for gap in gaps)
    return None
