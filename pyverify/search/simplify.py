"""The rewrites that are always worth making: unfold definitions, and put in what the hypotheses fix."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from pyverify.conditions.domains import is_polynomial
from pyverify.conditions.encoding import expanded
from pyverify.kernel import equality, sums
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, length
from pyverify.language.expectations import NO_VALUE
from pyverify.language.matching import head
from pyverify.language.records import family_of, length_in, meaning_of
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import alike, canonical, conjuncts, substitute, unfolded
from pyverify.language.terms import Binder, Call, Number, Op, Term, Variable
from pyverify.search.rewriting import in_parts, result, then
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Simplification, shape

ARITHMETIC = ("add", "sub", "mul", "div", "neg", "pow")


def simplify(term: Term, scope: Scope) -> Theorem | None:
    if is_polynomial(term) and term.free.isdisjoint(fixed_values(scope.given)):
        return None
    if (around := scope.around(term)) is not scope:
        return simplify(term, replace(around, folded=scope.folded))
    key, memory = ("simplify", term, scope.known, scope.folded), scope.search.memory
    if key not in memory:
        memory[key] = None
        if head(term) == "if" and (outside := attempt(_simplify_here, term, scope)):
            inside = None  # the branch that is not taken is left alone
        else:
            inside = in_parts(term, scope, simplify)
            outside = attempt(_simplify_here, result(term, inside), scope)
        memory[key] = then(inside, outside, outside and simplify(result(term, outside), scope))
    return memory[key]


def _simplify_here(term: Term, scope: Scope) -> Theorem | None:
    if (fixed := fixed_values(scope.given)) and (value := fixed.get(canonical(term))) is not None:
        return scope.decide(Eq(term, value))
    match term:
        case Op(name) if name in ARITHMETIC:
            return None
        case Call(definition) if definition in scope.folded:
            return None
        case Call(definition) if not definition.is_recursive:
            return scope.check(equality.unfold(term))
        case Op() if meaning_of(term):
            return scope.check(equality.unfold(term))
        case Call() if _is_base_case(term, scope):
            return scope.check(equality.unfold(term))
        case Op("indicator", (condition,)) if all(head(part) != "at" for part in condition.walk()):
            return scope.decide(Eq(term, int(scope.holds(condition))))
        case Op("if", (condition, _, otherwise)) if otherwise is not NO_VALUE:
            return scope.check(equality.branch(term, taken=scope.holds(condition)))
        case Op(name, ends) if name in ("range", "tuples") or family_of(term):
            tidied = [attempt(_tidy, end, scope) for end in ends]
            return equality.congruence(term, tidied) if any(tidied) else None
        case Binder("sum" | "product") if (terms := constant_size(term, scope)) is not None and terms <= 1:
            return scope.check(sums.single(term) if terms == 1 else sums.empty(term))
    tactics = scope.search.tactics.taking(Simplification, shape(term))
    return first_found(attempt(tactic.run, term, scope) for tactic in tactics)


def _is_base_case(call: Call, scope: Scope) -> bool:
    """Whether a recursive definition is sure to stop at once."""
    match unfolded(call):
        case Op("if", (condition, yes, no)):
            return any(
                call.definition not in map(head, branch.walk()) and scope.holds(case) and not scope.holds(~case)
                for case, branch in ((condition, yes), (~condition, no))
            )
    return False


def _tidy(end: Term, scope: Scope) -> Theorem | None:
    """Write the end of a range in a standard way, so that equal ranges look alike."""
    if head(end) not in ARITHMETIC:
        return None
    standard = scope.tidy(end)
    return None if alike(standard, end) or not _is_tidier(standard, end) else scope.algebra(end, standard)


def _is_tidier(new: Term, old: Term) -> bool:
    """The ring may know an atom by a spelling that is not simplified: do not bring that back."""
    spelled = {canonical(part) for part in old.walk()}
    return new.sort is Sort.INTEGER and all(canonical(atom) in spelled for atom in _atoms(new))


def _atoms(term: Term) -> Iterator[Term]:
    if head(term) in ARITHMETIC:
        for part in term.parts:
            yield from _atoms(part)
    elif not isinstance(term, Number):
        yield term


def constant_size(binder: Binder, scope: Scope) -> int | None:
    """The number of terms, if the ends of the range differ by a constant; it may be negative."""
    match binder.domain:
        case Op("range", (low, high)) if low.sort is high.sort is Sort.INTEGER:
            size = scope.search.ring.of(high - low + 1).constant
            return None if size is None else int(size)
    return None


def length_of(entries: Term, scope: Scope) -> Term | None:
    match entries:
        case Binder("tuple", _, Op("range", (_, size)), _):
            return size
        case Op("pattern", (labels,)):
            return length(labels)
    for hypothesis in _stated(scope.given):
        match hypothesis:
            case Op("in", (member, domain)) if member is entries and (fixed := length_in(domain)):
                return fixed
    return None


@lru_cache(maxsize=1 << 10)
def _stated(given: tuple[Term, ...]) -> tuple[Term, ...]:
    def parts(formula: Term) -> Iterator[Term]:
        for part in conjuncts(formula):
            match part:
                case Op("in", (member, Binder("where", variable, base, condition))):
                    yield from parts(member.in_(base) & substitute(condition, {variable: member}))
                case _:
                    yield part

    return tuple(part for hypothesis in given if hypothesis.is_plain for part in parts(hypothesis))


@lru_cache(maxsize=1 << 10)
def fixed_values(given: tuple[Term, ...]) -> dict[Term, Term]:
    """The variables and atoms that a hypothesis sets equal to something, in an order that cannot loop."""
    values: dict[Term, Term] = {}
    for hypothesis in _stated(given):
        if head(hypothesis) == "eq" and len(set(hypothesis.parts)) > 1:
            left, right = map(expanded, hypothesis.parts)
            for old, new in ((left, right), (right, left)):
                parts = {canonical(part) for part in new.walk()}
                if isinstance(old, Variable) and old is left:
                    parts = _leaves(new, values)  # a name that is defined by way of others
                is_atom = not isinstance(old, Number) and head(old) not in (*ARITHMETIC, "pi")
                is_plain = (isinstance(old, Variable) and old.sort in NUMBERS) or not new.height
                if is_atom and is_plain and new.sort.fits(old.sort) and parts.isdisjoint({canonical(old), *values}):
                    values.setdefault(canonical(old), new)
                    break
    return values


def _leaves(term: Term, values: dict[Term, Term]) -> set[Term]:
    """The parts of a term that have no fixed value, and those of the values of the others."""
    parts = {canonical(part) for part in term.walk()}
    return (parts - values.keys()).union(*(_leaves(values[part], values) for part in parts & values.keys()))
