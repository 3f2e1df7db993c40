"""A claim in a peer's own notation, written from the term that pyverify reads."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pyverify.conditions.assumptions import Assumptions
from pyverify.language import Derivative, Eq, log
from pyverify.language.claims import Claim
from pyverify.language.expectations import formula, written_out
from pyverify.language.probability import mean_in_variance, proportional_parts
from pyverify.language.read.reader import read_claim
from pyverify.language.records import law_of, meaning_of
from pyverify.language.sorts import NUMBERS
from pyverify.language.substitution import body_at, conjuncts, fresh, substitute, unfolded
from pyverify.language.terms import Binder, Call, Number, Op, Term, Variable
from pyverify.theories.hypergeometric import hyper_arguments

Line = Mapping[str, Any]  # of a file of claims


class Untranslatable(Exception):
    """The peer has no notation for some part."""


@dataclass(frozen=True)
class Problem:
    """That `gap` stands in the `relation` to 0."""

    relation: str
    gap: Term
    given: tuple[Term, ...]

    @property
    def variables(self) -> set[Variable]:
        bound = {part.variable for part in self.gap.walk() if isinstance(part, Binder)}
        return bound.union(*(term.free for term in (self.gap, *self.given)))

    def implies(self, condition: Term) -> bool:
        return Assumptions.of(self.given).holds(condition)

    def where(self, variable: Variable, value: Term) -> "Problem":
        gap, *given = (substitute(term, {variable: value}) for term in (self.gap, *self.given))
        return replace(self, gap=gap, given=tuple(given))


def problem(line: Line) -> Problem:
    """With each hypothesis x == value put in, as the peer's user would."""
    claim: Claim = read_claim(line["claim"], line["given"], line["integers"], line.get("functions", ())).claim
    goal = claim.formula
    if parts := proportional_parts(goal):
        goal = Eq(Derivative(log(parts[0]) - log(parts[1]), parts[2]), 0)
    if not isinstance(goal, Op) or goal.name not in ("eq", "ne", "lt", "le", "gt", "ge"):
        raise Untranslatable(goal)
    given = tuple(part for each in claim.given for part in conjuncts(each) if part.parts)
    found = Problem(goal.name, _apart(goal.parts[0] - goal.parts[1], goal.free), given)
    for place in range(len(given)):
        match found.given[place]:
            case Op("eq", (Variable() as x, value)) if x not in value.free and value.sort.fits(x.sort):
                found = found.where(x, value)
    return found


def _apart(term: Term, taken: frozenset[Variable]) -> Term:
    """With no bound variable named like one outside it, which the peers confuse."""
    if not isinstance(term, Binder):
        return term.rebuild(*(_apart(part, taken) for part in term.parts))
    bound = fresh(term.variable, taken)
    return Binder(term.kind, bound, _apart(term.domain, taken), _apart(body_at(term, bound), taken | {bound}))


def name(variable: Variable) -> str:
    """One that no peer has a meaning for."""
    return "v_" + "".join(each if each.isascii() and each.isalnum() else f"_{ord(each)}" for each in variable.name)


_COMMON = {
    **{op: f"({{}} {sign} {{}})" for op, sign in {"add": "+", "sub": "-", "mul": "*", "div": "/", "pow": "**"}.items()},
    **{op: f"({{}} {sign} {{}})" for op, sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items()},
    "neg": "(-{})",
    "at": "{}[{}]",
    "log_to_base": "(log({})/log({}))",
}


def notation(alike: str, **templates: str) -> dict[str, str]:
    """A template for each operation, given the functions that the peer spells as we do."""
    return _COMMON | {function: function + "({all})" for function in alike.split()} | templates


def written(term: Term, templates: Mapping[str, str]) -> str:
    """What has no template is written as what it abbreviates: an expectation as a sum or an integral, say."""

    def filled(key: str, *parts: Term) -> str:
        if key not in templates:
            raise Untranslatable(term)
        texts = [written(part, templates) for part in parts]
        return templates[key].format(*texts, all=", ".join(texts))

    match term:
        case Number(value):
            return f"({value})"
        case Variable():
            return name(term)
        case Op() if lists := hyper_arguments(term):
            upper, lower = (", ".join(written(part, templates) for part in each) for each in lists[:2])
            return templates["hyper"].format(upper, lower, written(lists[2], templates))
        case Op("density", (law, point)) if "density" not in templates and point.sort in NUMBERS:
            return written(formula(law, point), templates)
        case Op(key, parts) if key not in templates and not law_of(term) and (meaning := meaning_of(term)):
            return written(meaning, templates)
        case Op(key, parts):
            return filled(key, *parts)
        case Call(definition, parts):
            return filled(definition.name, *parts) if definition.is_recursive else written(unfolded(term), templates)
        case Binder("expect") if "expect" not in templates:
            return written(written_out(term), templates)
        case Binder("expect", variable, law, body):
            mean = mean_in_variance(term)
            return filled("variance", mean.body, mean.variable, law) if mean else filled("expect", body, variable, law)
        case Binder("approach", variable, Op(side, ends), body):
            return filled(side, body, variable, *ends)
        case Binder(kind, variable, Op("range" | "interval" | "jet", ends), body):
            return filled(kind, body, variable, *ends)
    raise Untranslatable(term)
