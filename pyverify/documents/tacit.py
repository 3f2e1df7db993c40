"""The conditions that authors leave unsaid: that every part has a value, and that parameters are positive."""

from collections.abc import Iterator, Sequence

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import requirements
from pyverify.language import ForAll, Ne, Reals, length
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.records import meaning_of
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.substitution import conjuncts, fresh
from pyverify.language.terms import Binder, Number, Op, Term, Variable
from pyverify.points.compare import has_infinite_part

_RATIONAL = ("eq", "add", "sub", "mul", "div", "neg", "range", "at", "apply")


def under_conditions(claim: Claim) -> Iterator[Claim]:
    """With the fewest conditions first. An integral or a series seldom has a value unless parameters are positive."""
    if has_infinite_part(claim.formula):
        yield (positive := with_positives(claim))
        if any(head(part) == ("sum", Sort.INTEGER) for part in _outermost(claim.formula)):  # as a power series needs
            small = [variable < 1 for variable in claim.variables if variable.sort is Sort.REAL]
            yield Claim(claim.formula, (*positive.given, *small))
        return
    yield (plain := _with_values(claim))
    if not _is_rational(claim.formula) and (positive := with_positives(claim)) != plain:
        yield positive


def with_convergence(claim: Claim) -> Claim:
    return Claim(claim.formula, (*claim.given, *(part.in_(Reals) for part in _outermost(claim.formula))))


def _outermost(term: Term) -> list[Term]:
    """The integrals, series and limits that are inside no binder."""
    if isinstance(term, Binder):
        return [term] * has_infinite_part(term)
    return [each for part in term.parts for each in _outermost(part)]


def _is_rational(formula: Term) -> bool:
    """Whether it is an equation of rational functions, to which signs make no difference."""
    operations = (part for part in formula.walk() if isinstance(part, Op))
    return all(
        part.parts[1].sort is Sort.INTEGER if part.name == "pow" else part.name in _RATIONAL for part in operations
    )


def _with_values(claim: Claim, stated: Sequence[Term] = ()) -> Claim:
    """The claim where its parts have values, as far as simple conditions can say so."""
    given = [*claim.given, *stated]
    # Bounds come first, since they often make the rest needless.
    for need in sorted(dict.fromkeys(_needs(claim.formula)), key=lambda need: head(need) == "ne"):
        if need.free and not Assumptions.of(given).holds(need):
            given.append(need)
    return Claim(claim.formula, tuple(given))


def with_positives(claim: Claim) -> Claim:
    """With every number and every entry above 0, and a value for each part."""
    index = fresh(Variable("i", Sort.INTEGER), claim.variables)
    numbers = [variable > 0 for variable in claim.variables if variable.sort in NUMBERS]
    rows = [ForAll(row[index] > 0, (index, 1, length(row))) for row in claim.variables if row.sort in TUPLES]
    known = Assumptions.of(numbers)
    kept = tuple(condition for condition in claim.given if not known.holds(condition))
    return _with_values(Claim(claim.formula, kept), [*numbers, *rows])


def _needs(term: Term) -> Iterator[Term]:
    if isinstance(term, Binder):
        yield from _needs(term.domain)
        for need in _needs(term.body):
            if term.variable not in need.free:
                yield need
            elif head(term.domain) == "range" and any(map(_is_entry, need.walk())):
                yield Binder("forall", term.variable, term.domain, need)
        return
    for part in term.parts:
        yield from _needs(part)
    match term:
        case Op("pow", (base, power)) if power.sort is Sort.INTEGER:
            yield from () if isinstance(power, Number) and power.value >= 0 else _factored(Ne(base, 0))
        case Op("range", (low, high)) if low.sort is high.sort is Sort.INTEGER:
            yield high >= low
        case Op("apply"):
            yield term.in_(Reals)
        case Op(name) if name != "at" and term.sort in NUMBERS:
            if meaning := meaning_of(term):
                yield from _needs(meaning)
            for ways in requirements(term):
                if ways and ways[0].is_plain and not has_infinite_part(ways[0]):
                    yield from (need for part in conjuncts(ways[0]) for need in _factored(part))


def _is_entry(term: Term) -> bool:
    return isinstance(term, Op) and term.name in ("at", "apply")


def _factored(need: Term) -> Iterator[Term]:
    match need:
        case Op("ne", (Op("mul", factors), Number(0))):
            yield from (each for factor in factors for each in _factored(Ne(factor, 0)))
        case Op("ne", (Op("pow" | "div" | "neg", (first, *_)), Number(0))):
            yield from _factored(Ne(first, 0))
        case _:
            yield need
