"""Rules of rewriting.

`same(a, b)` says that either both sides have a value and it is the same, or neither has one. It lets a series be
rewritten before it is known to converge. An equation is accepted wherever `same` is.
"""

from collections.abc import Iterator, Sequence

from pyverify.conditions.domains import ways
from pyverify.kernel.forge import combine, derive, others, require, same
from pyverify.kernel.logic import has_value
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, If
from pyverify.language.expectations import absolute_sum, conditions, support, written_out
from pyverify.language.records import law_of, meaning_of, needs_of
from pyverify.language.sorts import VALUES
from pyverify.language.substitution import alike, body_at, fresh, unfolded
from pyverify.language.terms import Binder, Call, Op, Term, Variable


def sides(theorem: Theorem) -> tuple[Term, Term]:
    match theorem.formula:
        case Op("same" | "eq", (left, right)):
            return left, right
    raise Refused("not an equation")


def reflexive(term: Term) -> Theorem:
    return derive(same(term, term))


def weaken(theorem: Theorem) -> Theorem:
    return combine(same(*sides(theorem)), theorem)


def symmetric(theorem: Theorem) -> Theorem:
    return combine(theorem.formula.rebuild(*reversed(sides(theorem))), theorem)


def transitive(first: Theorem, second: Theorem) -> Theorem:
    """From a to b and from b to c. If either link is an equation, all three have values, so the result is one too."""
    (start, middle), (link, end) = sides(first), sides(second)
    require(alike(middle, link), "the two equations do not meet")
    has_values = any(isinstance(part.formula, Op) and part.formula.name == "eq" for part in (first, second))
    return combine(Eq(start, end) if has_values else same(start, end), first, second)


def transport(rewritten: Theorem, proved: Theorem) -> Theorem:
    """A formula is true if the one that it was rewritten to is."""
    formula, result = sides(rewritten)
    require(alike(result, proved.formula), "that is not what was proved")
    return combine(formula, rewritten, proved)


def congruence(term: Op | Call, parts: Sequence[Theorem | None]) -> Theorem:
    """Rewrite the arguments of an operation; None leaves one alone. A branch of an `if` may assume its case."""
    parts, results = tuple(parts), list(term.parts)
    given: list[Term] = []
    for place, (part, theorem) in enumerate(zip(term.parts, parts, strict=True)):
        if theorem is not None:
            start, results[place] = sides(theorem)
            require(alike(start, part), "the equation is about another term")
            is_branch = isinstance(term, Op) and term.name == "if" and place > 0
            given += others(theorem, term.parts[0] if place == 1 else ~term.parts[0]) if is_branch else theorem.given
    require(not isinstance(term, Binder), "use `under` for a binder")
    return derive(same(term, term.rebuild(*results)), given, using=filter(None, parts))


def under(binder: Binder, variable: Variable, body: Theorem | None, domain: Theorem | None = None) -> Theorem:
    """Rewrite a binder's domain, and its body at an arbitrary `variable`, which may be assumed to lie in the domain."""
    require(variable not in binder.free and variable.sort is binder.variable.sort, f"{variable} would be captured")
    old_body = body_at(binder, variable)
    body, domain = body or reflexive(old_body), domain or reflexive(binder.domain)
    require(alike(sides(body)[0], old_body) and alike(sides(domain)[0], binder.domain), "about another term")
    rest = others(body, variable.in_(support(binder.domain)))
    require(all(variable not in hypothesis.free for hypothesis in rest), f"{variable} is not arbitrary")
    result = Binder(binder.kind, variable, sides(domain)[1], sides(body)[1])
    return derive(same(binder, result), [*rest, *domain.given], using=[body, domain])


def unfold(term: Term) -> Theorem:
    """What a term means: a definition or an abbreviation, an entry of a written-out sequence, and so on."""
    match term:
        case Call(_, arguments):
            return derive(same(term, unfolded(term)), [Defined(part) for part in arguments if part.sort in VALUES])
        case Op(_, arguments) if meaning := meaning_of(term):
            return derive(same(term, meaning), [*_have_values(arguments), *_needed(term)])
        case Op("indicator", (condition,)):
            return derive(same(term, If(condition, 1, 0)))
        case Op("at", (Binder("tuple", _, domain, _) as entries, index)):
            return derive(same(term, body_at(entries, index)), [Defined(entries), index.in_(domain)])
        case Binder("expect", _, law, _):
            absolute = [Defined(series)] if (series := absolute_sum(term)) else []
            return derive(same(term, written_out(term)), [*conditions(law), *absolute])
        case Binder("sum", variable, Binder("where", _, base, _) as domain, _):
            point = fresh(variable, term.free)
            body = If(body_at(domain, point), body_at(term, point), 0)
            return derive(same(term, Binder("sum", point, base, body)), [has_value(domain)])
    raise Refused("there is nothing to unfold")


def _have_values(arguments: Sequence[Term]) -> Iterator[Term]:
    """That the arguments have values, and so have a law's parameters. A written-out law's conditions say that."""
    for argument in arguments:
        match argument:
            case Binder("independent", index, indices, law):
                yield from (Binder("forall", index, indices, each) for each in _have_values([law]))
            case _ if law_of(argument):
                yield from _have_values(argument.parts)
            case _ if argument.sort in VALUES:
                yield Defined(argument)


def _needed(term: Term) -> list[Term]:
    """What it takes for a function to have a value."""
    return [ways(need)[-1] for need in needs_of(term)]


def branch(term: Term, *, taken: bool) -> Theorem:
    match term:
        case Op("if", (condition, then, otherwise)):
            return derive(same(term, then if taken else otherwise), [condition if taken else ~condition])
    raise Refused("not an `if`")
