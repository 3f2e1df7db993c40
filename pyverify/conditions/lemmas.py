"""Hypotheses that speak of all values. z3 gets no quantifiers, only the instances that the terms at hand suggest."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pyverify.conditions.encoding import encode, expanded, signature
from pyverify.language import Defined
from pyverify.language.expectations import support
from pyverify.language.matching import suggest
from pyverify.language.records import meaning_of
from pyverify.language.sorts import TUPLES
from pyverify.language.substitution import alike, body_at, conjuncts, fresh, strict_parts, unfolded
from pyverify.language.terms import Binder, Call, Op, Term, Variable

Values = dict[Variable, Term]


@lru_cache(maxsize=1 << 11)
def needed_parts(term: Term) -> tuple[Term, ...]:
    """Terms that have a value wherever this one has."""
    parts = dict.fromkeys(strict_parts(term))
    opened = [unfolded(part) for part in parts if isinstance(part, Call) and not part.definition.is_recursive]
    opened += filter(None, map(meaning_of, parts))
    return tuple(parts | dict.fromkeys(inner for each in opened for inner in needed_parts(each)))


@dataclass(frozen=True, eq=False)
class Lemma:
    """For all values of the variables that make every guard true, the body is true.

    `ranges` are the guards that came from a binder, so that their domain is known to have a value.
    """

    variables: tuple[Variable, ...]
    guards: tuple[Term, ...]
    body: Term
    ranges: frozenset[Term] = frozenset()

    def inside(self, binder: Binder) -> Lemma:
        """What a true `forall`, or a sum or product that has a value, says of its body."""
        taken = [*self.variables, *self.body.free, *(free for guard in self.guards for free in guard.free)]
        variable = fresh(binder.variable, taken)
        body = body_at(binder, variable)
        guard = variable.in_(support(binder.domain)) if binder.domain.is_plain else Defined(variable)
        body = body if binder.kind == "forall" else Defined(body)
        return Lemma((*self.variables, variable), (*self.guards, guard), body, self.ranges | {guard})

    def flattened(self) -> Iterator[Lemma]:
        match self.body:
            case Binder("forall") as binder:
                yield from self.inside(binder).flattened()
            case Op("provided", (conditions, body)):
                yield from replace(self, guards=(*self.guards, *conjuncts(conditions)), body=body).flattened()
            case body if body.is_plain:
                yield self

    def with_insides(self) -> Iterator[Lemma]:
        """This lemma, and that the terms of its sums, products and sequences have values.

        Not those of an integral or a limit, which can do without a few.
        """
        yield self
        for part in needed_parts(self.body):
            if isinstance(part, Binder) and part.kind in ("sum", "product", "tuple"):
                yield from self.inside(part).with_insides()

    @cached_property
    def triggers(self) -> tuple[Term, ...]:
        """The atoms that take a variable of the lemma as an argument."""
        atoms = encode(expanded(self.body)).atoms
        return tuple(atom for atom in atoms if not set(signature(atom)[1]).isdisjoint(self.variables))

    @cached_property
    def _functions(self) -> frozenset[Hashable]:
        return frozenset(signature(trigger)[0] for trigger in self.triggers)

    def related(self, atoms: Iterable[Term]) -> Iterator[Term]:
        return (atom for atom in atoms if signature(atom)[0] in self._functions)

    def matches(self, atoms: Sequence[Term]) -> Iterator[Values]:
        """Values for the variables under which some triggers are among the atoms."""
        partial = [found for trigger in self.triggers for atom in atoms if (found := _read(self, trigger, atom))]
        wanted = self.body.free.intersection(self.variables)
        for first in partial:
            joined = (
                first | other
                for other in partial
                if all(first.get(name, value) is value for name, value in other.items())
            )
            for values in [first] if wanted <= first.keys() else joined:
                if wanted <= values.keys():
                    yield values


@lru_cache(maxsize=1 << 16)
def _read(lemma: Lemma, trigger: Term, atom: Term) -> Values | None:
    (function, patterns), (other, arguments) = signature(trigger), signature(atom)
    if function != other or len(patterns) != len(arguments):
        return None
    values: Values = {}
    for pattern, argument in zip(patterns, arguments, strict=True):
        if pattern in lemma.variables:
            values = suggest(pattern, argument, set(lemma.variables)) | values
        elif pattern.sort in TUPLES and pattern.free.isdisjoint(lemma.variables) and not alike(pattern, argument):
            return None
    return values
