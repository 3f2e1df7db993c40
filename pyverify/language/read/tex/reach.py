r"""How far each operator reaches: `\sum`, `\prod`, `\lim`, `\frac{d}{dx}`, a function with no brackets, and a slash.

The grammar hands over a flat run of terms and factors. Operators take their operands from the last to the first.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal

from pyverify.language.read.syntax import Node, Place
from pyverify.language.read.tex.context import Context
from pyverify.language.read.tex.dots import filled_in
from pyverify.language.read.tex.trees import around, is_single, mentioned, op, rebinds, value_of
from pyverify.language.read.uses import head, uses

Join = Literal["close", "spaced", "mul", "div", "mod"]
Shape = Literal["number", "letter", "bracket", "fraction", "function", "operator", "other"]
Kind = Literal["sum", "product", "limit", "derivative", "function", "sign"]

DOTS = "dots"  # the kind of the node that stands for them until they are filled in
_SIDE_BY_SIDE = ("close", "spaced")


@dataclass(frozen=True)
class Factor:
    node: Node
    shape: Shape = "other"
    join: Join = "close"  # to the factor before it


@dataclass(frozen=True)
class Prefix:
    """An operator that waits for its operand."""

    kind: Kind
    place: Place
    apply: Callable[[Node], Node]
    index: str = ""
    name: str = ""  # of a function
    is_hiding: bool = False  # an operator further out binds the same name
    outer: tuple[str, ...] = ()  # its further indices
    join: Join = "close"

    def binds(self, node: Node) -> bool:
        return not mentioned(node).isdisjoint((self.index, *self.outer))


@dataclass
class Summand:
    sign: str = "add"
    items: list[Factor | Prefix] = field(default_factory=list)


Signed = tuple[str, Node]


def folded(terms: list[Summand], context: Context) -> Node:
    later: list[Signed] = []
    for at in reversed(range(len(terms))):
        factors: list[Factor] = []
        for position, item in reversed(list(enumerate(terms[at].items))):
            is_scaled = position > 0 or terms[at].sign == "sub"
            factors.insert(
                0, item if isinstance(item, Factor) else _applied(item, factors, later, context, is_scaled=is_scaled)
            )
        if not at and terms[at].sign == "sub":
            factors[0] = replace(factors[0], node=op("neg", factors[0].node))
        if len(terms) > 1 and (cut := next((i for i, each in enumerate(factors) if each.join == "mod"), 0)):
            advice = r"it is not clear what \bmod applies to: write (a + b) \bmod m or a + (b \bmod m)"
            if at and context.forks.either(factors[cut].node.place, advice):
                whole = folded([*terms[:at], Summand(terms[at].sign, [*factors[:cut]])], context)
                return _added(_multiplied([Factor(whole), *factors[cut:]], context), later, context)
        later.insert(0, (terms[at].sign, _multiplied(factors, context)))
    return _added(later[0][1], later[1:], context)


def _added(first: Node, later: list[Signed], context: Context) -> Node:
    terms = [("add", first), *later]
    while (at := next((at for at, (_, node) in enumerate(terms) if node.kind == DOTS), None)) is not None:
        if not 0 < at < len(terms) - 1:
            terms[at][1].place.fail(r"dots are read only between the first terms and the last: write \sum")
        *before, dots, last = (op("neg", node) if sign == "sub" else node for sign, node in terms[: at + 2])
        node, count = filled_in("Sum", before, last, dots.place, context)
        terms[at - count : at + 2] = [("add", node)]
    return reduce(lambda total, term: op(term[0], total, term[1]), terms[1:], terms[0][1])


def _without_dots(factors: list[Factor], context: Context) -> list[Factor]:
    factors = factors[:]
    while (
        factors[1:]
        and (at := next((at for at, each in enumerate(factors) if each.node.kind == DOTS), None)) is not None
    ):
        if not 0 < at < len(factors) - 1 or any(each.join in ("div", "mod") for each in factors[: at + 2]):
            factors[at].node.place.fail(r"dots are read only between the first factors and the last: write \prod")
        *before, dots, last = (each.node for each in factors[: at + 2])
        node, count = filled_in("Product", before, last, dots.place, context)
        factors[at - count : at + 2] = [Factor(node)]
    return factors


def _multiplied(factors: list[Factor], context: Context) -> Node:
    factors = _without_dots(factors, context)
    node, at = factors[0].node, 1
    while at < len(factors):
        factor, end = factors[at], at + 1
        if factor.join in ("div", "mod"):
            run = _run(factors, at)
            sign = "/" if factor.join == "div" else r" \bmod "
            if run > end and context.forks.either(
                around(*(each.node for each in factors[at:run])),
                f"a{sign}bc has two readings: write a{sign}(bc) or (a{sign}b)c",
            ):
                end = run
        operand = _multiplied(factors[at:end], context)
        node, at = op(factor.join if factor.join in ("div", "mod") else "mul", node, operand), end
    return node


def _run(factors: list[Factor], start: int = 0, stop: tuple[Shape, ...] = ()) -> int:
    """Where the factors that stand side by side from `start` on end."""
    ends = (
        at for at, each in enumerate(factors) if at > start and (each.join not in _SIDE_BY_SIDE or each.shape in stop)
    )
    return next(ends, len(factors))


def _applied(
    prefix: Prefix, factors: list[Factor], later: list[Signed], context: Context, *, is_scaled: bool
) -> Factor:
    """The operator with its operand, which is taken out of the factors and the later terms."""
    if not factors or factors[0].join in ("div", "mod"):
        prefix.place.fail("nothing follows this for it to act on")
    if prefix.kind != "sign" and any(each.node.kind == DOTS for each in factors):
        prefix.place.fail("it is not clear how this goes with the dots after it: add brackets")
    prefix = replace(prefix, place=replace(prefix.place, end=factors[-1].node.place.end))
    count = _REACH[prefix.kind](prefix, factors, context)
    body = _multiplied(factors[:count], context)
    if prefix.index and later and count == len(factors):
        taken = _terms(prefix, factors, later, context, is_scaled=is_scaled)
        body = _added(body, later[:taken], context)
        del later[:taken]
    shape: Shape = factors[0].shape if prefix.kind == "sign" else "operator" if prefix.index else "function"
    del factors[:count]
    node = prefix.apply(body)
    return Factor(replace(node, place=replace(prefix.place, end=body.place.end)), shape, prefix.join)


def _of_function(prefix: Prefix, factors: list[Factor], context: Context) -> int:
    r"""`\sin 2x` and `\ln ab` hold both factors. Another function or an operator ends the argument."""
    name, first, run = prefix.name, factors[0], _run(factors, stop=("function", "operator"))
    advice = f"it is not clear where the argument of {name} ends: put it in brackets"
    if first.shape == "bracket":
        is_sum = head(first.node) in ("add", "sub")  # Its brackets may be those of a factor, as in \cos (n + 1) x.
        is_more = run > 1 and factors[1].join == "close" and (is_sum or factors[1].shape == "bracket")
        if is_sum and run == 1 < len(factors) and factors[1].join == "div":
            is_more, run = True, 2
        return run if is_more and name != "exp" and context.forks.unless(prefix.place, advice) else 1
    is_logarithm, whole = name in ("ln", "log"), _run(factors, stop=("operator",))
    is_cut = whole > run or (first.shape == "function" and whole > 1)  # as in \ln \Gamma(a) \Gamma(b)
    if is_logarithm and is_cut and context.forks.unless(prefix.place, advice):
        return whole
    if first.shape in ("function", "operator"):
        return 1
    if run > 1:
        is_monomial = all(each.shape == "letter" and each.join == "close" for each in factors[1:run])
        if not is_monomial or (first.shape == "fraction" and is_logarithm):
            return run if context.forks.either(prefix.place, advice) else 1
        if (first.shape != "number" or is_logarithm) and context.forks.unless(prefix.place, advice):
            return 1
    if run < len(factors) and factors[run].shape not in ("function", "operator"):
        fork = {"div": context.forks.either, "mul": context.forks.unless}.get(factors[run].join)
        if fork and fork(prefix.place, advice):
            return _run(factors, run, ("function", "operator"))
    return run


def _needed(prefix: Prefix, factors: list[Factor]) -> int:
    """How many factors it takes to hold every mention of the index."""
    return max((at for at, each in enumerate(factors, 1) if prefix.binds(each.node)), default=1)


def _of_sum(prefix: Prefix, factors: list[Factor], context: Context) -> int:
    """The whole term, since a constant factor is the same inside and outside. The index's next binder is left out."""
    needed = _needed(prefix, factors)
    for at, each in enumerate(factors[needed:], needed):
        if each.join == "mod":
            advice = r"it is not clear whether \bmod is inside this operator: add brackets"
            return len(factors) if context.forks.either(prefix.place, advice) else at
        if (each.shape == "operator" and each.join not in _SIDE_BY_SIDE) or rebinds(each.node, prefix.index):
            return at
    return len(factors)


def _of_product(prefix: Prefix, factors: list[Factor], context: Context) -> int:
    needed, most = _needed(prefix, factors), _of_sum(prefix, factors, context)
    if needed == len(factors) or rebinds(factors[needed].node, prefix.index) or factors[needed].join == "mod":
        return most
    advice = r"it is not clear where this product ends: write \left(\prod a_i\right) c or \prod \left(a_i c\right)"
    if factors[needed].shape == "operator":
        return most if needed < most and context.forks.unless(prefix.place, advice) else needed
    if needed == 1 and factors[0].shape == "bracket":
        inside = factors[0].node
        if is_single(inside) or head(inside) in ("mul", "div"):  # The brackets can only be there to end it.
            return most if context.forks.unless(prefix.place, advice) else 1
    dot = next((at for at in range(needed, most) if factors[at].join == "mul"), most)
    if needed < dot < most and context.forks.either(around(*(each.node for each in factors[dot:most])), advice):
        return dot
    return most if context.forks.either(prefix.place, advice) else needed


def _of_derivative(prefix: Prefix, factors: list[Factor], context: Context) -> int:
    needed = _needed(prefix, factors)
    if needed == 1 or not prefix.binds(factors[0].node):
        first = next((at for at, each in enumerate(factors, 1) if prefix.binds(each.node)), 1)
        if first == needed:
            return needed
    else:
        first = 1
    advice = "it is not clear what is differentiated: put it in brackets, and other factors in front"
    breaks = [at for at in range(first, needed) if factors[at].join == "mul" or factors[at].shape == "operator"]
    if factors[0].shape == "bracket" or breaks:
        return (
            needed if context.forks.either(prefix.place, advice) else 1 if factors[0].shape == "bracket" else breaks[0]
        )
    return first if context.forks.unless(prefix.place, advice) else needed


def _terms(prefix: Prefix, factors: list[Factor], later: list[Signed], context: Context, *, is_scaled: bool) -> int:
    """How many later terms are inside. A plus or minus ends the reach, unless the index would be left unbound."""
    advice = "it is not clear whether this reaches past the next + or -: put what it acts on in brackets"
    apart = next((at for at, (_, node) in enumerate(later) if rebinds(node, prefix.index)), len(later))
    needed = max((at for at, (_, node) in enumerate(later, 1) if prefix.binds(node)), default=0)
    if needed and prefix.kind != "derivative" and prefix.index not in context.free and not prefix.is_hiding:
        is_closed = factors[0].shape == "bracket" and len(factors) == 1
        if (context.forks.either if is_scaled or is_closed else context.forks.unless)(prefix.place, advice):
            return 0
        advice = "it is not clear whether this reaches to the last term: put what it acts on in brackets"
        return apart if needed < apart and context.forks.either(prefix.place, advice) else needed
    if not apart or (factors[0].shape == "bracket" and len(factors) == 1):
        return 0
    is_bare = all(use.node.name in ("", prefix.index, "pow") for each in factors for use in uses(each.node))
    if is_bare and prefix.kind in ("sum", "product") and value_of(later[0][1]) is not None:  # as in \sum 2i - 1
        return int(context.forks.either(prefix.place, advice))
    return max(needed, 1) if context.forks.unless(prefix.place, advice) else 0


_REACH: dict[Kind, Callable[[Prefix, list[Factor], Context], int]] = {
    "sum": _of_sum,
    "limit": _of_sum,
    "product": _of_product,
    "derivative": _of_derivative,
    "function": _of_function,
    "sign": lambda *_: 1,
}
