"""Input that has a meaning by the conventions, but was likely written with another in mind."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from pyverify.errors import InputError
from pyverify.language.matching import head
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.entries import USUAL_INDICES, subscripted
from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.uses import free_names, uses
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Binder, Op, Term


def ordered_ends(tree: Node, hypothesis: Term, notes: list[str]) -> Iterator[Term]:
    """That a < b, for x in (a, b). Only an `Interval` that is spelled out holds what lies between in either order."""
    for part in conjuncts(hypothesis):
        match part:
            case Op("in", (_, Op("interval", (low, high)) as ends)) if ends.free and {low.sort, high.sort} <= NUMBERS:
                if not any(use.node.place.excerpt.startswith("Interval") for use in uses(tree)) and tree.term is None:
                    notes.append(f"{low < high}, since they are the ends of an interval")
                    yield low < high


def doubt_order_of_ranges(trees: Sequence[Node], doubts: Doubts) -> None:
    """In Sum(f, (j, 1, n), (i, 1, j)) the last j is free, since the first range is the innermost."""
    for call in (use.node for use in uses(*trees) if use.node.kind == "call" and use.node.parts[2:]):
        ranges = [part.parts for part in call.parts[1:] if part.kind == "list" and len(part.parts) == 3]
        for at, (index, *ends) in enumerate(ranges):
            for name in {inner.name for inner, *_ in ranges[:at]} & free_names(*ends) - {index.name}:
                doubts.beyond(index.place, f"ranges go from the innermost outwards: put that of {name} after this one")


def doubt_primes(claim: Node, stated: Sequence[Node], doubts: Doubts) -> None:
    """y′ is a variable of its own, even beside the hypothesis or definition y = x^2."""
    defined = {tree.parts[0].name for tree in stated if tree.name == "eq" and free_names(tree.parts[1])}
    for name in sorted(free_names(claim) - free_names(*stated)):
        if name.rstrip("′") in defined - {name}:
            doubts.beyond(Place(), f"{name} may be a variable or a derivative: write Derivative(...), or rename it")


def refuse_dependence(formula: Term, given: Sequence[Term]) -> None:
    """With y == x^2, the y in Integral(y, (x, 0, 1)) would stay fixed while x runs."""
    for equation in (each for each in given if head(each) == "eq" and all(x.sort in NUMBERS for x in each.free)):
        for x in sorted(equation.free, key=str):
            moving, outside = _around(formula, x.name)
            if tied := equation.free & (moving - outside) - {x}:
                y = min(tied, key=str)
                raise InputError(
                    f"{y} would stay fixed while {x} runs, in spite of {equation}: "
                    f"write {y} in terms of {x}, or define it with let; or give the other {x} a name of its own"
                )


def _around(term: Term, name: str) -> tuple[frozenset[Term], frozenset[Term]]:
    """The variables under a binder of a name, and those elsewhere. A derivative counts if its body lacks the name."""
    if not term.height:
        return frozenset(), term.free
    match term:
        case Binder(kind, x, domain, body) if x.name == name and (kind != "derivative" or x not in body.free):
            return body.free - {x}, domain.free
    under, elsewhere = zip(*(_around(part, name) for part in term.parts), strict=True)
    return term.free & frozenset().union(*under), term.free & frozenset().union(*elsewhere)


def refuse_times(formula: Term) -> None:
    """y_t is one number, so it would stay fixed in a derivative or an integral over the time t. μ_x is a mere label."""
    timed = (part for part in formula.walk() if isinstance(part, Binder) and part.variable.name == "t")
    for variable in sorted({each for part in timed for each in part.body.free} if formula.height else (), key=str):
        if (parts := subscripted(str(variable)))[1] == "t":
            advice = f"write {parts[0]}(t) and declare {parts[0]} a function, or give a constant another name"
            raise InputError(f"{variable} would stay fixed while t runs: {advice}")


def doubt_subscripts(formula: Term, given: Sequence[Term], doubts: Doubts) -> None:
    """a_k and a_n are unrelated numbers. Under an equation about k, they may be meant as entries of one sequence."""
    equated = {str(variable) for condition in given if head(condition) == "eq" for variable in condition.free}
    names = sorted(map(str, formula.free.union(*(condition.free for condition in given)))) if equated else []
    indexed = [(stem, index) for stem, index in map(subscripted, names) if index in USUAL_INDICES]
    for (stem, index), (other, second) in permutations(indexed, 2):
        if stem == other and index in equated:
            advice = f"write {stem}[{index}] for an entry, or give the numbers names without these subscripts"
            doubts.beyond(Place(), f"{stem}_{index} and {stem}_{second} may be entries of one sequence: {advice}")


def doubt_rules_for_functions(formula: Term, given: Sequence[Term], doubts: Doubts) -> None:
    """f(x) == x^2 is about one x. Beside a claim about other values of f, it may be meant for all."""
    if not any(each.sort is Sort.FUNCTION for condition in given for each in condition.free):
        return
    known = {call for condition in given for call in _calls(condition)}
    binders = [part for part in formula.walk() if isinstance(part, Binder)]
    elsewhere = {call.parts[0] for each in binders for call in _calls(each.body) if each.variable in call.free}
    elsewhere |= {call.parts[0] for call in _calls(formula) if call not in known}
    for condition in given:
        for call in (call for call in _calls(condition) if call.parts[0] in elsewhere):
            for x in sorted((each for each in call.free if each.sort in NUMBERS), key=str):
                is_rule = head(condition) == "eq" and all(x in side.free for side in condition.parts)
                if is_rule or x not in formula.free or _around(formula, x.name)[0]:
                    advice = f"for all values, write ForAll({condition}, {x} in ...), or define the function with let"
                    doubts.beyond(Place(), f"{condition} may be about one {x} or about all: {advice}")


def _calls(term: Term) -> list[Term]:
    """The calls of function variables whose arguments are free in a term."""
    return [part for part in term.walk() if isinstance(part, Op) and part.name == "apply" and part.free <= term.free]
