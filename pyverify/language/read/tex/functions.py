r"""Fractions, roots, binomial coefficients and named functions, from `\ln` to `\Gamma`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pyverify.language.read.advice import is_function
from pyverify.language.read.spellings import INVERSES
from pyverify.language.read.syntax import Node
from pyverify.language.read.tex.brackets import STACKS, arguments
from pyverify.language.read.tex.layout import commands, enclosed, outermost
from pyverify.language.read.tex.names import UPRIGHT, word_of
from pyverify.language.read.tex.reach import Factor, Prefix
from pyverify.language.read.tex.tokens import Stream, Token, spelling
from pyverify.language.read.tex.trees import call, derived, joined, listed, number, op, value_of
from pyverify.language.records import all_functions

if TYPE_CHECKING:
    from pyverify.language.read.tex.grammar import Parser

_BARE = [spelling for function in all_functions() if function.is_bare for spelling in function.spelled.split()]
ELEMENTARY = (*INVERSES, *("arc" + name for name in INVERSES), *_BARE, "lg", "sgn")
_COMMANDS = commands(" ".join((*ELEMENTARY, "min max gcd")))
_RENAMED = {"mod": "Mod", "sgn": "sign", "len": "length", "pos": "position", "tg": "tan", "ctg": "cot", "arctg": "atan"}
# The function that a letter names, for each number of arguments.
_LETTERS = {
    "Gamma": {1: "gamma", 2: "uppergamma"},
    "gamma": {2: "lowergamma"},
    "B": {2: "beta", 3: "betainc", 4: "betainc"},
    "beta": {2: "beta"},
    "psi": {1: "digamma"},
    "zeta": {1: "zeta", 2: "zeta"},
}
_GUESSED = {"C": "binomial", "P": "ff", "S": "stirling2", "Psi": "digamma"}


def read(parser: "Parser") -> Factor | Prefix | None:
    first = parser.peek()
    if parser.skip(r"\frac"):
        return Factor(op("div", parser.operand(), parser.operand()), "fraction")
    if parser.skip(r"\binom"):
        return Factor(choose(parser, parser.operand(), parser.within(parser.argument(), parser.items)))
    if parser.skip(r"\sqrt"):
        return Factor(_root(parser))
    if parser.skip(r"\genfrac"):
        opening, _, rule, _ = (spelling(parser.argument()) for _ in range(4))
        if opening not in STACKS or not rule.startswith("0"):
            first.place.fail(r"\genfrac is read only for binomial coefficients and Stirling numbers")
        return Factor(call(STACKS[opening], parser.operand(), parser.operand()))
    if parser.skip(r"\infty", r"\true", r"\false"):
        return Factor(Node("name", "oo" if first.text == r"\infty" else first.text[1:].title()))
    name, length = _name_ahead(parser)
    if name in parser.context.functions:
        return None
    if name == "F" or (first.text == "_" and parser.peek(1).text):
        return _hypergeometric(parser)
    if name in _LETTERS or name in _GUESSED:
        return _of_letter(parser, name, length)
    is_known = name in ELEMENTARY or name in _RENAMED or is_function(name)
    is_applied = name in ELEMENTARY or parser.peek(length).text in ("(", "[", r"\{", "_", "^")
    if is_applied and (first.text in _COMMANDS or (first.text in UPRIGHT and is_known and name[1:])):
        for _ in range(length):
            parser.take()
        return _named(parser, first, _RENAMED.get(name, name))
    return None


def _name_ahead(parser: "Parser") -> tuple[str, int]:
    """The name that comes next, and how many tokens spell it."""
    if parser.next not in UPRIGHT:
        return parser.next.removeprefix("\\"), 1
    run = [parser.peek(1)]
    while run[0].text == "{" and run[-1].text not in ("}", ""):
        run.append(parser.peek(len(run) + 1))
    return word_of(run) or spelling(run[1:-1]).replace(r"\_", "_"), len(run) + 1


def choose(parser: "Parser", top: Node, bottom: list[Node]) -> Node:
    """A binomial coefficient, or a multinomial one."""
    if len(bottom) == 1:
        return call("binomial", top, *bottom)
    parser.context.notes.append("a multinomial coefficient is a quotient of factorials")
    return op("div", op("factorial", top), joined("mul", (op("factorial", each) for each in bottom)))


def _root(parser: "Parser") -> Node:
    option, inside = parser.option(), parser.operand()
    if option is None:
        return call("sqrt", inside)
    order = parser.within(option, parser.stacked)
    exponent = op("div", number(1), order)
    power, odd_root = (
        op("pow", inside, exponent),
        op("mul", call("sign", inside), op("pow", call("Abs", inside), exponent)),
    )
    if (value := value_of(order)) or inside.term:
        return odd_root if value and value % 2 == 1 and not inside.term else power
    advice = r"a root whose order is not a number needs x >= 0: write \operatorname{sgn}(x) |x|^{1/n} for an odd one"
    if parser.context.forks.unless(option[0].place, advice, is_everywhere=True):
        return call("If", op("eq", op("mod", order, number(2)), number(1)), odd_root, power)
    return power


def _named(parser: "Parser", first: Token, name: str) -> Factor | Prefix:
    scripts, forks = parser.scripts(), parser.context.forks
    base = parser.within(scripts["_"], parser.stacked) if "_" in scripts and name == "log" else None
    if "_" in scripts and not base:
        first.place.fail(f"{name} with a subscript is not read")
    power = parser.within(scripts["^"], parser.stacked) if "^" in scripts else None
    if power and (scripts["^"][0].text == "(" or (power.name == "neg" and name not in INVERSES)):
        first.place.fail(f"this may be a power, an iterate or the inverse of {name}: write a power after brackets")
    if power and value_of(power) == -1:
        advice = rf"\{name}^{{-1}} has two readings: write \operatorname{{arc{name}}} x or \frac{{1}}{{\{name} x}}"
        if not forks.unless(first.place, advice, is_everywhere=True):
            parser.context.notes.append(f"{name}^-1 is the inverse function")
            name, power = INVERSES[name], None
    if name == "lg":
        name, base = "log", number(10 if forks.either(first.place, r"write \log_2 or \log_{10} for \lg") else 2)
    elif name == "log" and not base:
        base = _unwritten_base(parser, first)

    def apply(*parts: Node) -> Node:
        node = call(name, *parts, *filter(None, [base]))
        return op("pow", node, power) if power else node

    if parser.next == "{" and outermost(enclosed(parser)) == ["("]:
        parser.put_back(parser.argument())
    if name not in (*ELEMENTARY, *INVERSES.values(), "sign"):
        return Factor(apply(*arguments(parser)), "function")
    return _with_bracket(parser, first, apply) or Prefix("function", first.place, apply, name=name)


def _unwritten_base(parser: "Parser", first: Token) -> Node | None:
    """A logarithm is natural. Where the formula has the numbers for it, its author may have meant base 2 or 10."""
    source = "".join(first.place.text.split())
    is_of_number = parser.peek().is_digit or parser.peek(1).is_digit
    for base in (2, 10):
        advice = rf"\log may be to base {base}: write \ln or \log_{{{base}}}"
        if (is_of_number or f"{base}^" in source) and parser.context.forks.unless(
            first.place, advice, is_everywhere=True
        ):
            return number(base)
    return None


def _with_bracket(parser: "Parser", first: Token, apply: Callable[[Node], Node]) -> Factor | None:
    """A function whose bracket has a power or a factorial after it, which may be inside the function or outside."""
    if parser.next not in ("(", "[", r"\{"):
        return None
    if (after := parser.peek(len(enclosed(parser)) + 2).text) not in ("^", "!"):
        return None
    advice = f"it is not clear whether this {after} is inside the function: add brackets around the one or the other"
    is_logarithm, forks = first.text[1:] in ("ln", "log", "lg"), parser.context.forks
    if after == "!":
        is_inside = is_logarithm != forks.unless(first.place, advice)
    else:
        is_inside = (forks.either if is_logarithm else forks.unless)(first.place, advice)
    return None if is_inside else Factor(apply(listed(*arguments(parser))), "function")


def _of_letter(parser: "Parser", name: str, length: int) -> Factor | None:
    """A letter that is a well-known function when it has the right number of arguments, and otherwise a variable."""
    context, first = parser.context, parser.peek()
    ahead = Stream(parser.rest[::-1][length:])
    primes, scripts = 0, {}
    while ahead.next in ("'", "^", "_"):
        if (mark := ahead.take().text) == "'":
            primes += 1
        else:
            scripts[mark] = ahead.argument()
    count = 1 + sum(text in (",", ";") for text in outermost(enclosed(ahead)))
    guessed = {1 if name == "Psi" else 2: _GUESSED[name]} if name in _GUESSED else {}
    function = _LETTERS.get(name, guessed).get(count)
    is_number = count == 1 and name in context.numbers and not context.is_survey
    if ahead.next not in ("(", "[")[: 1 + (name == "Gamma")] or not function or is_number:
        return None
    marks = "".join(text for text in outermost(enclosed(ahead)) if text in (",", ";"))
    if ("_" in scripts and name != "psi") or (function == "betainc" and marks not in (";,", ",;,")):
        return None
    for _ in range(len(parser.rest) - len(ahead.rest)):
        parser.take()
    if guessed:
        advice = rf"write \operatorname{{{function}}}, or declare {name} as a function"
        context.guess(first.place, f"{name} is the function {function}", advice)
    order, power = number(primes) if primes else None, scripts.get("^")
    if "_" in scripts:
        context.guess(first.place, "psi_m is polygamma(m, x)", r"write \psi^{(m)}")
        order = parser.within(scripts["_"], parser.stacked)
    elif power and power[0].text == "(" and power[-1].text == ")":
        order, power = parser.within(power[1:-1], parser.stacked), None
    elif power and all(token.text == r"\prime" for token in power):
        order, power = number(len(power)), None
    if power and power[0].text == "-" and name != "B":
        first.place.fail(f"this may be a power or the inverse of {name}: write a power after the brackets")
    parts = arguments(parser, *[",", ";"][: 1 + (function == "betainc")])
    if count == 3:  # B(x; a, b)
        parts = [*parts[1:], number(0), parts[0]]
    if order and function == "digamma":
        node = call("trigamma", *parts) if primes == 1 else call("polygamma", order, *parts)
    else:
        node = derived(function, order, parts) if order else call(function, *parts)
    return Factor(op("pow", node, parser.within(power, parser.stacked)) if power else node, "function")


def _hypergeometric(parser: "Parser") -> Factor | None:
    """{}_2F_1(a, b; c; x), with or without its numbers."""
    run, ahead = list[str](), 0
    while parser.peek(ahead).text not in ("(", "") and ahead < len("_{2}F_{1}") + 1:
        run, ahead = [*run, parser.peek(ahead).text], ahead + 1
    label = "".join(run).translate(str.maketrans("", "", "{}_"))
    parts = outermost(enclosed(parser, ahead)).count(";") + 1
    if parser.peek(ahead).text != "(" or parts != 3 or label.strip("0123456789") != "F":
        return None
    first = parser.peek()
    for _ in range(ahead + 1):
        parser.take()
    lists = []
    with parser.inside(")"):
        for end in (";", ";", ")"):
            lists.append(listed(*([] if parser.next == end else parser.items())))
            if not parser.skip(end):
                parser.unexpected()
    if label not in ("F", f"{len(lists[0].parts)}F{len(lists[1].parts)}"):
        first.place.fail("the numbers beside F do not count its parameters")
    return Factor(call("hyper", *lists), "function")
