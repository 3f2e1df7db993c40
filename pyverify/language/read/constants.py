"""The names that stand for constants: always, or unless the claim makes them variables."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from pyverify.language.read.commas import conjuncts
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.syntax import Node
from pyverify.language.read.uses import Use, free_names, head, rewritten, uses
from pyverify.language.sorts import RELATIONS, Sort
from pyverify.language.terms import FALSE, ONE, TRUE, Number, Term, Variable, oo
from pyverify.language.vocabulary import Naturals, Reals, Sum
from pyverify.theories.elementary import HYPERBOLIC, exp, pi, sqrt
from pyverify.theories.harmonic import digamma

CONSTANTS: dict[str, Term] = {"pi": pi, "EulerGamma": -digamma(1), "True": TRUE, "False": FALSE}
CONSTANTS |= dict.fromkeys(("oo", "inf", "infinity", "Infinity"), oo) | {"Naturals": Naturals, "Reals": Reals}

_K = Variable("k", Sort.INTEGER)
EULER, GOLDEN, CATALAN = exp(1), (ONE + sqrt(5)) / 2, Sum(Number(-1) ** _K / (2 * _K + 1) ** 2, (_K, 0, oo))

# Each value, how to write it beyond doubt, and its names. Those of one letter are also usual for variables.
NAMED_CONSTANTS = {
    name: (value, spelling)
    for value, spelling, names in (
        (pi, "pi", "Pi PI"),
        (oo, "oo", "infty Infty Inf INF INFINITY"),
        (EULER, "exp(1)", "e E"),
        (CONSTANTS["EulerGamma"], "EulerGamma", "gamma euler_gamma eulergamma Euler_gamma EulerMascheroni"),
        (GOLDEN, "(1 + sqrt(5))/2", "phi GoldenRatio golden_ratio goldenratio"),
        (CATALAN, "Catalan", "G Catalan catalan"),
    )
    for name in names.split()
}
_SELDOM_VARIABLES = NAMED_CONSTANTS.keys() - {"e", "E", "G", "gamma", "phi"}
_INFINITIES = {name for name, (value, _) in NAMED_CONSTANTS.items() if value is oo}
_IMAGINARY = ("I", "i")
_LOG_GAMMAS = {"loggamma", "lgamma"}
_TAKE_PARAMETERS = {"gamma", "beta", "Beta", "rf", "ff", "binomial", "factorial", "digamma", "polygamma"} | _LOG_GAMMAS
_WITH_E = {"log", "log2", "log10", "exp", "Limit", "Integral", "oo", "inf", "infty"} | HYPERBOLIC
_WITH_GAMMA = {"digamma", "polygamma", "harmonic", "log", "zeta", "Limit", "Integral"} | _LOG_GAMMAS


def with_constants(trees: Sequence[Node], declared: Collection[str], doubts: Doubts, notes: list[str]) -> list[Node]:
    """The hypotheses and, last, the claim, with values for the names that stand for constants there."""
    everything, values = uses(*trees), dict[str, Term]()
    free = [use for use in everything if use.is_free and use.node.name not in CONSTANTS]
    if not any(use.node.name in NAMED_CONSTANTS or use.node.name in _IMAGINARY for use in free):
        return list(trees)
    variables = {*declared, *_subjects(trees[:-1]), *(use.node.name for use in free if _is_whole(use))}
    variables |= {use.node.name for use in free if use.node.kind == "symbol" or use.is_first_in("at")}
    company = {head(use.node) or use.node.name for use in everything}
    company |= {"exp" for use in everything if use.node.is_name and _is_in_exponent(use)}
    is_closed = all(use.node.name in (*NAMED_CONSTANTS, *_IMAGINARY) and use.node.name not in variables for use in free)
    for name in dict.fromkeys(use.node.name for use in free if use.node.name not in variables):
        own = [use for use in free if use.node.name == name]
        place, as_variable = own[0].node.place, f"for a variable, add the hypothesis {name} in Reals"
        is_assumed = name in free_names(*trees[:-1])
        if name in _IMAGINARY and not is_assumed and (name == "I" or _may_be_imaginary(own, is_closed)):
            doubts.beyond(place, f"values are real, so {name} cannot be the imaginary unit; {as_variable}")
        if name in NAMED_CONSTANTS:
            value, spelling = NAMED_CONSTANTS[name]
            is_constant = _is_constant(name, own, company, is_closed, is_assumed)
            if is_constant is None:
                advice = f"write {spelling} for the constant; {as_variable}"
                is_constant = doubts.narrows(place, f"{name} has two readings: {advice}")
            if is_constant:
                values[name] = value
                meaning = "Catalan's constant" if value is CATALAN else spelling
                notes.append(f"{name} is {meaning}; {as_variable}")

    def change(use: Use) -> Node | None:
        node = use.node
        if use.is_free and node.name in values:
            return Node("term", place=node.place, term=values[node.name])
        if node.kind == "op" and node.name == "pow":
            base, exponent = use.parts
            is_exponential = base.is_free and values.get(base.node.name) is EULER
            return Node("call", "exp", (exponent.rewritten(change),), node.place) if is_exponential else None
        return None

    return rewritten(trees, change)


def _subjects(hypotheses: Sequence[Node]) -> set[str]:
    """The names that a hypothesis is about: e in e > 0, e in Reals and e == n - f, but not in x > e."""
    found = set()
    for condition in (part for tree in hypotheses for part in conjuncts(tree)):
        sides = {part.name for part in condition.parts if part.is_name}
        names = free_names(condition) - CONSTANTS.keys() - (_SELDOM_VARIABLES - sides) - _INFINITIES
        if len(names) == 1:
            found |= names
        elif head(condition) in ("in", "eq") and condition.parts[0].is_name:
            found.add(condition.parts[0].name)
    return found


def _is_whole(use: Use) -> bool:
    """Whether it is an index or ends a sum's range, and is no name for infinity."""
    is_end = len(use.above) > 1 and use.parent.kind == "list" and head(use.above[-2]) in ("Sum", "Product", "ForAll")
    return (head(use.parent) == "at" or (is_end and len(use.parent.parts) == 3)) and (use.node.name not in _INFINITIES)


def _is_constant(name: str, own: list[Use], company: set[str], is_closed: bool, is_assumed: bool) -> bool | None:
    """Whether the way that a name is used shows it to be the constant; None if it could be either."""
    within = {head(node) for use in own for node in use.above}
    match name:
        case "e" | "E":
            is_base = any(use.is_first_in("pow") and use.parent.parts[1].term is None for use in own)
            is_parameter = any(map(_is_in_exponent, own)) or bool(within & {*_TAKE_PARAMETERS, "exp"})
            is_among_letters = "f" in company or {"c", "d"} <= company
            is_hinted = is_base or (bool(company & _WITH_E) and not is_among_letters)
            return is_closed or (is_hinted and not is_parameter) or None
        case "gamma":
            if within & _TAKE_PARAMETERS or not (is_closed or company & _WITH_GAMMA):
                return False
            is_term = all(head(use.parent) in ("add", "sub", "neg", *RELATIONS) for use in own)
            is_inside = bool(within & {"log", "sqrt", "Sum", "Product", "Integral"})
            return (bool(company & _WITH_GAMMA) and not is_assumed and not is_inside and (is_closed or is_term)) or None
        case "phi":
            return None if (is_closed or "sqrt" in company) and not within & {"sin", "cos", "tan"} else False
        case "G":
            return None if is_closed else False
    return True


def _is_in_exponent(use: Use) -> bool:
    path = pairwise((*use.above, use.node))
    return any(outer.kind == "op" and outer.name == "pow" and outer.parts[1] is inner for outer, inner in path)


def _may_be_imaginary(own: list[Use], is_closed: bool) -> bool:
    """As in i^2 == -1, exp(i*x) and a + b*i."""
    within = {head(node) for use in own for node in use.above}
    is_factor = all(head(use.parent) == "mul" for use in own)
    return "eq" in within and not within & _TAKE_PARAMETERS and (is_closed or is_factor or "exp" in within)
