"""Bringing the calls of recursive definitions down to one level, by their recurrences.

The *level* of a call is the whole argument that falls. What holds at every level (a triangle is 0 beyond its diagonal,
it is positive inside, its recurrence needs no exception) is guessed, and proved by induction when first wanted.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache, partial

from pyverify.algebra.ring import Ring
from pyverify.kernel import equality, logic
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.terms import Call, Definition, Op, Term, Variable
from pyverify.search.cases import hypotheses, need
from pyverify.search.rewriting import chain, exposed, outermost, result, then
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify

HIGHEST_LEVEL = 30  # of a call that is worked out from the start: a triangle has half the square of this in entries

Guess = Callable[[Definition], tuple[Term, list[Term]]]  # a formula in the parameters, and its hypotheses


def _inner_calls(named: Definition, term: Term) -> list[Call]:
    return [part for part in term.walk() if isinstance(part, Call) and part.definition is named]


@lru_cache(maxsize=1 << 8)
def _falling(named: Definition) -> int | None:
    """The place of the first whole argument that is less by a constant in each inner call."""
    ring, calls = Ring(), _inner_calls(named, named.body)
    for place, parameter in enumerate(named.explicit if calls else ()):
        falls = (ring.of(parameter - call.parts[place]).constant or 0 for call in calls)
        if parameter.sort is Sort.INTEGER and all(fall > 0 for fall in falls):
            return place
    return None


def level(term: Term) -> Term | None:
    place = _falling(term.definition) if isinstance(term, Call) and term.definition.is_recursive else None
    return None if place is None else term.parts[place]


def calls_in(*terms: Term) -> list[Call]:
    """The calls that have a level, under binders too."""
    return [part for term in terms for part in term.walk() if isinstance(part, Call) and level(part)]


def afresh(given: Iterable[Term], scope: Scope) -> Scope:
    """A scope with these hypotheses, which still knows that the recursions end."""
    return scope.only(*given).using(*(fact for fact in scope.facts if not fact.formula.is_plain and not fact.given))


def _sides_of_triangle(named: Definition) -> tuple[Variable, Variable]:
    match [parameter for parameter in named.explicit if parameter.sort is Sort.INTEGER]:
        case [n, k]:
            return (n, k) if level(named(*named.explicit)) is n else (k, n)
    raise Refused("not a triangle")


def beyond_diagonal(named: Definition) -> tuple[Term, list[Term]]:
    n, k = _sides_of_triangle(named)
    return Eq(named(*named.explicit), 0), [n >= 0, k > n]


def not_negative(named: Definition) -> tuple[Term, list[Term]]:
    call = named(*named.explicit)
    return call >= 0, [_level_of(call) >= 0]


def positive_inside(named: Definition) -> tuple[Term, list[Term]]:
    n, k = _sides_of_triangle(named)
    return named(*named.explicit) > 0, [k >= 1, k <= n]


def _without_exception(named: Definition) -> tuple[Term, list[Term]]:
    call, formula = named(*named.explicit), named.body
    while head(formula) == "if":
        formula = formula.parts[2 if _inner_calls(named, formula.parts[2]) else 1]
    return Eq(call, formula), [_level_of(call) >= 1]


def _level_of(call: Term) -> Term:
    found = level(call)
    assert found is not None
    return found


def guessed(guess: Guess, call: Call, scope: Scope) -> Theorem | None:
    """The guess at this call, if it is proved for the definition. Its hypotheses are left to be shown."""
    named, memory = call.definition, scope.search.memory
    hidden = set(named.parameters[len(named.explicit) :])
    about_hidden = tuple(each for each in hypotheses(scope) if each.free <= hidden) if hidden else ()
    if (key := (guess, named, about_hidden)) not in memory:
        memory[key] = attempt(_by_induction, guess, named, about_hidden, scope)
    found = memory[key]
    return found and logic.instantiate(found, dict(zip(named.parameters, call.parts, strict=True)))


def _by_induction(guess: Guess, named: Definition, about_hidden: tuple[Term, ...], scope: Scope) -> Theorem:
    """z3 takes the step, given what the call and its inner calls unfold to."""
    (formula, own), call = guess(named), named(*named.explicit)
    given, n = [*about_hidden, *own], _level_of(call)
    inner = afresh(given, scope).assuming(logic.induction_hypothesis(given, formula, named.explicit, n))
    calls = (each for each in calls_in(formula) if inner.is_defined(each))
    opened = [chain(inner.decide(Defined(each)), inner.check(equality.unfold(each))) for each in calls]
    return logic.induction(given, named.explicit, inner.using(*opened).decide(formula), logic.decide(given, n >= 0))


def _opened(call: Call, scope: Scope) -> Theorem:
    """A call by its recurrence. Raises `Unsettled` where it may be a base case."""
    if found := guessed(_without_exception, call, scope):
        for condition in found.given:
            need(condition, scope)
        return scope.check(found)
    found = scope.check(equality.unfold(call))
    while head(choice := result(call, found)) == "if":
        condition, first, _ = choice.parts
        is_first = scope.holds(condition) or (bool(calls_in(first)) and not scope.holds(~condition))
        need(condition if is_first else ~condition, scope)
        found = chain(found, scope.check(equality.branch(choice, taken=is_first)))
    return found


def _plainly(call: Call, scope: Scope) -> Theorem | None:
    """The value of a base case, or of an entry beyond the diagonal."""
    if (simpler := simplify(call, scope)) and not calls_in(result(call, simpler)):
        return simpler
    return (zero := guessed(beyond_diagonal, call, scope)) and attempt(scope.check, zero)


class Floors:
    """The lowest of each set of levels that differ by constants. Constant levels go all the way down."""

    def __init__(self, levels: Iterable[tuple[Hashable, Term]], ring: Ring) -> None:
        self._ring, self._levels = ring, [(name, ring.of(each)) for name, each in levels]

    @staticmethod
    def of(terms: Iterable[Term], ring: Ring) -> "Floors":
        calls = (part for part in exposed(*terms) if level(part))
        return Floors(((head(call), _level_of(call)) for call in calls), ring)

    def is_above(self, name: Hashable, level: Term) -> bool:
        form = self._ring.of(level)
        if form.constant is not None:
            return form.constant <= HIGHEST_LEVEL
        return any(0 < ((form - other).constant or 0) <= HIGHEST_LEVEL for its, other in self._levels if its == name)


def lowered(term: Term, floors: Floors, scope: Scope) -> Theorem | None:
    """Unfold each call outside the binders until it is at its floor."""
    done: dict[Term, Theorem | None] = {}

    def lower(part: Term, _: Scope) -> Theorem | None:
        if not isinstance(part, Call) or not level(part):
            return None
        tidy = equality.congruence(part, list(_tidied(part.parts, scope)))
        if (call := result(part, tidy)) not in done:
            assert isinstance(call, Call)
            done[call] = _plainly(call, scope)
            if not done[call] and floors.is_above(head(call), _level_of(call)):
                opened = _opened(call, scope)
                opened = chain(opened, everywhere(result(call, opened), scope))
                done[call] = chain(opened, *_tidied([result(call, opened)], scope)) if not call.free else opened
        return done[call] and then(tidy, done[call])

    everywhere = outermost(lower, under_binders=False)
    return everywhere(term, scope)


def _tidied(terms: Iterable[Term], scope: Scope) -> Iterator[Theorem | None]:
    for term in terms:
        is_arithmetic = isinstance(term, Op) and (tidy := scope.tidy(term)) is not term and tidy.sort.fits(term.sort)
        yield attempt(partial(scope.algebra, term, tidy)) if is_arithmetic else None
