"""Functions to put in for a claim's function variables."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from pyverify.conditions import Assumptions
from pyverify.evidence import Witness, Written
from pyverify.kernel import axioms
from pyverify.language import Lambda, Sum, integers, length
from pyverify.language.claims import Claim, says_defined
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import by_name, fresh, parts_within, substitute, unfolded
from pyverify.language.terms import ZERO, Binder, Call, Number, Op, Term, TermLike, Variable


def examples_for(claim: Claim) -> list[Mapping[str, TermLike]]:
    return [example for axiom in axioms.LISTED if axiom.claim == claim for example in axiom.examples]


def fillings(claim: Claim) -> list[Mapping[Variable, Term]]:
    """Functions for the function variables: an axiom's own examples, or else polynomials with free coefficients."""
    if examples := examples_for(claim):
        return [by_name(claim.variables, example) for example in examples]
    return [*own_examples(claim), {f: _polynomial(f, xs, claim) for f, xs in parameters_of(claim).items()}]


def own_examples(claim: Claim) -> list[Mapping[Variable, Term]]:
    """The functions in the `example` of the claim's proof, if it gives them all."""
    named, functions = dict(claim.example), [each for each in claim.variables if each.sort is Sort.FUNCTION]
    is_complete = functions and all(function.name in named for function in functions)
    is_owed = any(map(says_defined, claim.given))  # `filled` would take that for granted
    return [{function: named[function.name] for function in functions}] if is_complete and not is_owed else []


def parameters_of(claim: Claim) -> dict[Variable, tuple[Variable, ...]]:
    """For each function variable, parameters that take all of its arguments."""
    found: dict[Variable, tuple[Variable, ...]] = {}
    terms = [term for term in (*claim.given, claim.formula) if not says_defined(term)]
    for part in (part for term in terms for part in parts_within(term)):
        match part:
            case Op("apply", (Variable() as function, *arguments)):
                sorts = [argument.sort for argument in arguments]
                for place, earlier in enumerate(found.get(function, ())[: len(sorts)]):
                    sorts[place] = earlier.sort if sorts[place].fits(earlier.sort) else sorts[place]
                named = (Variable(f"x_{place}", sort) for place, sort in enumerate(sorts, 1))
                found[function] = tuple(fresh(parameter, claim.variables) for parameter in named)
    return found


def _polynomial(function: Variable, parameters: tuple[Variable, ...], claim: Claim) -> Lambda:
    """A quadratic in a weighted sum of the arguments. Its coefficients are further variables."""
    (index,) = integers("i")
    numbers = [Sum(index * x[index], (index, 1, length(x))) if x.sort in TUPLES else x for x in parameters]
    x = reduce(lambda total, number: total * 2 + number, numbers) if numbers else ZERO
    a, b, c = (fresh(Variable(f"{function.name}_{power}"), [*claim.variables, *parameters]) for power in range(3))
    return Lambda(parameters, a + b * x + c * x**2)


def filled(claim: Claim, values: Mapping[Variable, Term]) -> Claim:
    """The claim about these functions, which have a value everywhere."""
    given = [substitute(each, values) for each in claim.given if not says_defined(each)]
    return Claim(substitute(claim.formula, values), tuple(each for each in given if not (values and _is_met(each))))


def _is_met(hypothesis: Term) -> bool:
    """Whether z3 shows a hypothesis about all values of a function that was put in, which no point could settle."""
    return isinstance(hypothesis, Binder) and not hypothesis.free and Assumptions.of(()).holds(hypothesis)


def with_functions(claim: Claim, functions: Mapping[Variable, Term], witness: Witness) -> Witness:
    """A witness against the filled claim as one against the claim: it shows each function, its coefficients put in."""
    point = dict(witness.point)
    for variable, function in functions.items():
        if isinstance(function, Lambda) and isinstance(function.body, Call):  # a recursion, which calls itself by name
            function = Lambda(function.parameters, unfolded(function.body))
        found = {each: point.get(each.name, Fraction(0)) for each in function.free - set(claim.variables)}
        values = {each: Number(value) for each, value in found.items() if isinstance(value, Fraction)}
        point[variable.name] = Written(str(tidied(substitute(function, values))))
    return replace(witness, point={each.name: point[each.name] for each in claim.variables if each.name in point})


def tidied(term: Term) -> Term:
    """Without the terms whose coefficient is 0, and without factors of 1."""
    match term := term.rebuild(*map(tidied, term.parts)):
        case Op("mul", (Number(0), _)):
            return ZERO
        case Op("mul", (Number(1), rest) | (rest, Number(1))) | Op("add", (Number(0), rest) | (rest, Number(0))):
            return rest
        case Op("mul", (Number(-1), rest)):
            return -rest
    return term
