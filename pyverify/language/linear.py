"""A term as a sum of rational multiples of other terms, for reading indices and choosing points.

The prover has its own, in `conditions.linear`, so that one slip cannot both pass a claim and hide its counterexample.
"""

from collections.abc import Mapping
from fractions import Fraction

from pyverify.language.terms import ONE, Number, Op, Term

Linear = Mapping[Term, Fraction]  # no multiple is 0, and the constant is that of ONE


def linear_parts(term: Term) -> dict[Term, Fraction]:
    match term:
        case Number(value):
            return {ONE: value} if value else {}
        case Op("add" | "sub" as name, (left, right)):
            return added(linear_parts(left), linear_parts(right), 1 if name == "add" else -1)
        case Op("neg", (part,)):
            return added({}, linear_parts(part), -1)
        case Op("mul", (Number(value), part)) | Op("mul", (part, Number(value))):
            return added({}, linear_parts(part), value)
        case Op("div", (part, Number(value))) if value:
            return added({}, linear_parts(part), 1 / value)
    return {term: Fraction(1)}


def added(form: Linear, other: Linear, times: Fraction | int) -> dict[Term, Fraction]:
    sums = ((atom, Fraction(form.get(atom, 0) + times * other.get(atom, 0))) for atom in {**form, **other})
    return {atom: multiple for atom, multiple in sums if multiple}
