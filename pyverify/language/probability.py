"""The constructors for probability. `Variance` and `Proportional` abbreviate terms that the printers know again."""

from collections.abc import Iterator, Sequence

from pyverify.errors import InputError
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import alike, body_at, conjuncts, fresh, substitute
from pyverify.language.terms import Binder, Number, Op, Term, TermLike, Variable, as_term
from pyverify.language.vocabulary import Eq, Expect, Ne, bind

OTHER = "″"  # ends the name of a variable's second value, which text cannot spell


def density(law: Term, point: TermLike) -> Term:
    """The density, or the mass of a discrete law. It is 0 outside the support."""
    return Op("density", as_term(law), as_term(point))


def Distribution(density: TermLike, over: Term) -> Term:
    """The law with this density on `x.in_(support)`, a `Range` or an `Interval`. It must add up to 1 to be one."""
    match over:
        case Op("in", (variable, support)):
            return bind("distribution", variable, support, density)
    raise InputError(f"give the support as x.in_(Interval(a, b)) or k.in_(Range(a, b)), not as {over}")


def Variance(body: TermLike, variable: Variable, law: Term) -> Term:
    return variance_about(Expect(body, variable, law))


def variance_about(mean: Term) -> Term:
    assert isinstance(mean, Binder)
    variable = fresh(mean.variable, mean.free)
    return Binder("expect", variable, mean.domain, (body_at(mean, variable) - mean) ** 2)


def mean_in_variance(term: Term) -> Binder | None:
    """The expectation of the same quantity, if this term is a variance."""
    match term:
        case Binder("expect", _, _, Op("pow", (Op("sub", (_, Binder("expect") as mean)), Number(2)))):
            return mean if alike(term, variance_about(mean)) else None
    return None


def Proportional(first: TermLike, second: TermLike, variable: TermLike) -> Term:
    """That first/second is not zero, and is the same at any other value of the variable that meets the hypotheses."""
    if not isinstance(variable := as_term(variable), Variable):
        raise InputError(f"{variable} is not a variable, so nothing can depend on it")
    ratio = as_term(first) / as_term(second)
    if variable not in ratio.free:
        raise InputError(f"neither side depends on {variable}: name the variable last, as in Proportional(f, g, x)")
    return Ne(ratio, 0) & Eq(ratio, substitute(ratio, {variable: _other(variable)}))


def _other(variable: Variable) -> Variable:
    return Variable(variable.name + OTHER, variable.sort)


def proportional_parts(term: Term) -> tuple[Term, Term, Variable] | None:
    """The arguments of `Proportional`, if this is one."""
    match term:
        case Op("and", (Op("ne", (Op("div", (first, second)) as ratio, _)), Op("eq", (_, again)))):
            for variable in ratio.free - again.free:
                if _other(variable) in again.free and alike(term, Proportional(first, second, variable)):
                    return first, second, variable
    return None


def hypotheses_on_others(formula: Term, given: Sequence[Term]) -> Iterator[Term]:
    """The hypotheses again, about the second value of the variable of each `Proportional`."""
    if not any(variable.name.endswith(OTHER) for term in (formula, *given) for variable in term.free):
        return
    for part in filter(None, map(proportional_parts, formula.walk())):
        variable = part[2]
        about = [each for each in given if variable in each.free]
        for tie in (each for whole in about for each in conjuncts(whole) if _ties(each, variable)):
            raise InputError(f"{tie} may leave {variable} no other value: write the other variables in terms of it")
        yield from (substitute(each, {variable: _other(variable)}) for each in about)
    for term in (*_beside_proportionals(formula), *given):
        if any(map(proportional_parts, term.walk())):
            raise InputError("Proportional can only be claimed, alone or with `and`: elsewhere, write f == c*g")


def _ties(condition: Term, variable: Variable) -> bool:
    """Whether this ties a number to other variables, which are held fixed: by an equation, or as a sequence's size."""
    match condition:
        case Op("eq", (left, right)) if left is not right:
            return variable.sort in NUMBERS and {variable} < condition.free
        case Op("in", (member, Binder("where", _, base, _) as domain)):
            return any(_ties(each, variable) for each in (member.in_(base), *conjuncts(body_at(domain, member))))
        case Op("in", (member, Op(_, (size, *_)))) if member.sort not in NUMBERS:
            return variable in size.free
    return False


def _beside_proportionals(formula: Term) -> Iterator[Term]:
    match formula:
        case Op("and", parts) if not proportional_parts(formula):
            yield from (rest for part in parts for rest in _beside_proportionals(part))
        case _ if not proportional_parts(formula):
            yield formula
