"""Syntax trees to terms: what each name stands for, and which variables must be whole numbers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pyverify.errors import InputError
from pyverify.language.letters import LETTER_OF_NAME
from pyverify.language.probability import Proportional, variance_about
from pyverify.language.read.advice import for_unknown_function
from pyverify.language.read.constants import CONSTANTS
from pyverify.language.read.entries import subscripted
from pyverify.language.read.forms import is_periodic, limit_start, piecewise, value_at
from pyverify.language.read.gauge import MAX_DEPTH, TOO_DEEP, Gauge
from pyverify.language.read.spellings import FUNCTIONS, SYNONYMS, ratio
from pyverify.language.read.syntax import Node
from pyverify.language.read.uses import free_names
from pyverify.language.records import CALLED, LAWS
from pyverify.language.sorts import TUPLES, Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Binder, Call, Definition, Lambda, Number, Op, Term, Variable, member_sort, oo
from pyverify.language.vocabulary import neighbourhood
from pyverify.theories.hypergeometric import hyper

Scope = Mapping[str, Variable]

_OVER_RANGES = {"Sum": "range", "Product": "range", "ForAll": "range", "Integral": "interval", "Where": "range"}
FORMS = {
    **{name: f"{name}(body, (k, low, high))" for name in _OVER_RANGES},
    "Limit": 'Limit(body, n, oo), Limit(body, x, a) or Limit(body, x, a, "+")',
    "Derivative": "Derivative(body, x), Derivative(body, x, 2) or Derivative(body, (x, n))",
    "Subs": "Subs(body, x, a)",
    "Expect": "Expect(body, y, Beta(a, b))",
    "Variance": "Variance(body, y, Beta(a, b))",
    "density": "density(Beta(a, b), y)",
    "Distribution": "Distribution(density, x in Interval(a, b)) or Distribution(mass, k in Range(a, b))",
    "Proportional": "Proportional(f, g, x)",
    "Tuple": "Tuple(entry, i, size)",
    "Independent": "Independent(law, i, size)",
    "Piecewise": "Piecewise((value, condition), (value, True))",
    "hyper": "hyper([a, b], [c], x)",
    "S": "S(1), with a number",
    "Integer": "Integer(1), with a number",
}
_WHOLE_ARGUMENTS = {"Range": (0, 1), "Tuples": (0,), "position": (1,), "at": (1,)}
_KEEP_WHOLE = {"", "add", "sub", "mul", "neg", "mod", "Abs", "Min", "Max", "Mod"}
_REAL_NAMES = ("x", "y", "z")


class Meaning:
    """Gives one meaning to the names of several trees. A variable is real unless it is known or must be whole."""

    def __init__(self, known: Iterable[Variable | Definition] = ()) -> None:
        self.variables = {item.name: item for item in known if isinstance(item, Variable)}
        self.functions = FUNCTIONS | {item.name: item for item in known if isinstance(item, Definition)}
        self.undeclared: set[str] = set()  # sequences whose entries may yet turn out to be whole
        self.notes: dict[str, None] = {}
        self.gauge, self.depth = Gauge(), 0

    def terms(self, trees: Sequence[Node]) -> list[Term]:
        """A first pass finds the whole numbers. A tree is read again if any was found after it was begun."""
        first = [(dict(self.variables), self.term(tree, {}), tree) for tree in trees]
        return [term if known == self.variables else self.term(tree, {}) for known, term, tree in first]

    def term(self, node: Node, scope: Scope) -> Term:
        if self.depth > MAX_DEPTH:
            node.place.fail(TOO_DEEP)
        self.depth += 1
        name = SYNONYMS.get(node.name, node.name)
        if node.term is not None:
            term = self.make(node, lambda: node.term)
        elif node.kind == "side":
            node.place.fail(f"a side belongs in a limit, as in {FORMS['Limit']}")
        elif node.kind == "list":
            if len(node.parts) != 1:
                node.place.fail("brackets must hold one expression here; a decimal is written with a point, as in 0.5")
            term = self.term(node.parts[0], scope)
        elif node.kind == "op":
            term = self.operation(node, scope)
        elif node.kind != "call":
            term = self.named(node, scope)
        elif name in FORMS and name not in self.functions:
            term = self.form(name, node, scope)
        else:
            term = self.call(node.name if node.name in self.functions else name, node, scope)
        self.depth -= 1
        return term

    def make(self, node: Node, build: Callable[..., Any], *arguments: object) -> Term:
        """Build a term within the limits, pointing at its text if that fails."""
        try:
            return self.gauge.check(build(*arguments))
        except InputError as error:
            node.place.fail(str(error))

    def named(self, node: Node, scope: Scope) -> Term:
        if node.name in scope:
            return scope[node.name]
        if node.kind == "name" and node.name not in self.variables:
            if isinstance(abbreviation := self.functions.get(node.name), Definition) and not abbreviation.explicit:
                return abbreviation()
            if node.name in CONSTANTS:
                return CONSTANTS[node.name]
            if node.name in ("nan", "zoo", "Integers"):
                node.place.fail(f"{node.name} is not read: values are real, and whole numbers are declared by name")
        stem, index = subscripted(node.name)
        if node.name not in self.variables and index in scope and scope[index].sort is Sort.INTEGER:
            node.place.fail(f"{node.name} does not vary with {index}: write {stem}[{index}], for a sequence {stem}")
        return self.variables.get(node.name) or Variable(node.name)

    def whole(self, node: Node, scope: Scope, role: str) -> Term:
        for name in names_in_whole(node):
            self.infer(name, Sort.INTEGER, scope, f"it is used in {role}")
        term = self.term(node, scope)
        if term.sort is Sort.REAL:
            node.place.fail(f"{role} must be a whole number: write floor({term}) or ceiling({term})")
        return term

    def infer(self, node: Node, sort: Sort, scope: Scope, reason: str) -> None:
        if node.name in self.undeclared and self.variables[node.name].sort is Sort.REAL_TUPLE:
            self.variables[node.name] = Variable(node.name, Sort.INTEGER_TUPLE)
            self.notes[f"each entry of {node.name} is {sort.value}, since {reason}"] = None
        if node.name not in scope and node.name not in self.variables and self.named(node, scope).sort is Sort.REAL:
            if node.kind == "name" and node.name in CONSTANTS:
                return
            self.variables[node.name] = Variable(node.name, sort)
            self.notes[f"{node.name} is {sort.value}, since {reason}"] = None

    def operation(self, node: Node, scope: Scope) -> Term:
        if node.name == "subscript":
            return self.operation(replace(node, name="at"), scope)
        match node.name, self.arguments(node.name, node, scope):
            case "neg", [Number(value)] if value > 0:
                return Number(-value)
            case "neg", [end] if end.sort is Sort.INFINITY:
                return -end
            case "in", [_, domain] as parts if (member := node.parts[0]).is_name:
                if (sort := member_sort(domain)) and sort is not Sort.REAL:
                    self.infer(member, sort, scope, f"it lies in {domain}")
                    parts[0] = self.named(member, scope)
                if isinstance(domain, Op) and domain.name == "interval" and domain is not CONSTANTS["Reals"]:
                    self.notes[f"{domain} is open: it holds neither end"] = None
            case "in", [Op("at", [Variable(name), _]), domain] as parts if name in self.undeclared:
                if member_sort(domain) is Sort.INTEGER:
                    self.infer(Node("symbol", name), Sort.INTEGER, scope, f"it lies in {domain}")
                    parts[0] = self.term(node.parts[0], scope)
            case "at", [entries, *_] if entries.sort not in TUPLES:
                node.place.fail("this is no sequence: multiply with *, or add a hypothesis like z in Tuples(n, Reals)")
            case "div", parts:
                return self.make(node, ratio, *parts)
            case _, parts:
                pass
        return self.make(node, Op, node.name, *parts)

    def arguments(self, name: str, node: Node, scope: Scope) -> list[Term]:
        whole = _WHOLE_ARGUMENTS.get(name, ())
        if isinstance(function := self.functions.get(name), Definition):
            whole = tuple(index for index, wanted in enumerate(function.explicit) if wanted.sort is Sort.INTEGER)
        elif record := CALLED.get(name, {}).get(len(node.parts)):
            whole = tuple(index for index, wanted in enumerate(record.parameters) if wanted.sort is Sort.INTEGER)
        role, terms = "an index" if name == "at" else f"an argument of {name}", []
        for index, part in enumerate(node.parts):
            terms.append(self.whole(part, scope, role) if index in whole else self.term(part, scope))
        return terms

    def call(self, name: str, node: Node, scope: Scope) -> Term:
        if (variable := self.variables.get(node.name)) and variable.sort is Sort.FUNCTION:
            return self.make(node, variable, *self.arguments("", node, scope))
        if node.name in LAWS and node.name not in self.functions:
            name = name.lower()  # where no law is expected, it can only be the function of that name
            if name not in self.functions or any(part.kind == "keyword" for part in node.parts):
                node.place.fail(f"a law is no number: write density(law, x) or {FORMS['Expect']}")
        if name not in self.functions:
            node.place.fail(f"there is no function {name}: {self.suggestion(node)}")
        function, arguments = self.functions[name], self.arguments(name, node, scope)
        if isinstance(function, Definition) and len(arguments) == len(function.parameters):
            return self.make(node, Call, function, *arguments)
        try:
            return self.make(node, function, *arguments)
        except TypeError:
            node.place.fail(f"{name} cannot take {len(arguments)} argument(s)")

    def suggestion(self, node: Node) -> str:
        inside = node.parts[0] if len(node.parts) == 1 and node.place.text else None
        is_letter = len(subscripted(node.name)[0]) == 1 or node.name in LETTER_OF_NAME
        may_multiply = inside and (node.name in free_names(inside) or (is_letter and inside.name in ("add", "sub")))
        factor = inside.place.excerpt if inside and may_multiply else None
        return for_unknown_function(node.name, (*self.functions, *FORMS, *SYNONYMS), factor)

    def form(self, name: str, node: Node, scope: Scope) -> Term:
        """A call that binds a variable, or whose arguments are not all expressions."""
        match name, node.parts:
            case "S" | "Integer", [part] if isinstance(term := self.term(part, scope), Number):
                if name == "S" or term.sort is Sort.INTEGER:
                    return term
            case "hyper", [Node("list") as upper, Node("list") as lower, argument]:
                lists = ([self.term(part, scope) for part in side.parts] for side in (upper, lower))
                return self.make(node, hyper, *lists, self.term(argument, scope))
            case "Piecewise", [_, *_] if all(part.kind == "list" and len(part.parts) == 2 for part in node.parts):
                pieces = [(self.term(part.parts[0], scope), self.term(part.parts[1], scope)) for part in node.parts]
                return self.make(node, piecewise, pieces)
            case "Limit", [body, index, end] if index.is_name:
                return self.limit(node, body, index, self.term(end, scope), scope)
            case "Limit", [body, index, end, Node("side", side)] if index.is_name:
                domain = self.make(end, neighbourhood, self.term(end, scope), side)
                return self.bind("approach", node, body, index, domain, scope)
            case "Derivative", [body, _, *_]:
                return self.derivative(node, scope)
            case "Subs", [body, index, value] if index.is_name:
                inside = self.term(body, {**scope, index.name: (variable := Variable(index.name))})
                function = self.make(node, Lambda, variable, inside)
                return self.make(node, value_at, function, self.term(value, scope))
            case "Limit", [body, Node("list", parts=[index, low, high])] if index.is_name:
                return self.bind("limit", node, body, index, self.range(low, high, scope), scope)
            case "Expect", [body, index, law] if index.is_name:
                return self.bind("expect", node, body, index, self.law(law, scope), scope)
            case "Variance", [_, index, _] if index.is_name:
                return self.make(node, variance_about, self.form("Expect", node, scope))
            case "density", [law, point]:
                return self.density(node, self.law(law, scope), point, scope)
            case "Distribution", [body, Node("op", "in", [index, within])] if index.is_name:
                return self.bind("distribution", node, body, index, self.term(within, scope), scope)
            case "Proportional", [_, _, index] if index.is_name and index.name not in scope:
                return self.make(node, Proportional, *self.arguments("", node, scope))
            case "Tuple" | "Independent", [body, index, size] if index.is_name:
                domain = self.range(Node("term", term=ONE), size, scope)
                return self.bind(name.lower(), node, body, index, domain, scope)
            case _, [body, *inner, outer] if name in _OVER_RANGES:
                if inner:
                    body = Node("call", name, (body, *inner), node.place)
                match outer:
                    case Node("list", parts=[index, low, high]) if index.is_name and name == "Integral":
                        domain = self.make(outer, Op, "interval", self.term(low, scope), self.term(high, scope))
                    case Node("list", parts=[index, low, high]) if index.is_name:
                        domain = self.range(low, high, scope)
                    case Node("op", "in", [index, within]) if index.is_name:
                        domain = self.term(within, scope)
                    case _:
                        outer.place.fail(f"say what it runs over, as in {FORMS[name]}")
                return self.bind(name.lower(), node, body, index, domain, scope)
        return node.place.fail(f"write this as {FORMS[name]}")

    def range(self, low: Node, high: Node, scope: Scope) -> Term:
        return self.make(low, Op, "range", *(self.whole(end, scope, "the end of a range") for end in (low, high)))

    def law(self, node: Node, scope: Scope) -> Term:
        """Only here are Gamma, Beta and Binomial laws, and not functions."""
        if node.kind != "call" or node.name not in LAWS:
            if node.kind == "call" and node.name not in FORMS:
                node.place.fail(f"there is no law {node.name}: the laws are {', '.join(sorted(LAWS))}")
            return self.term(node, scope)
        keywords = [part.name for part in node.parts if part.kind == "keyword"]
        try:
            law = next(iter(LAWS[node.name].values())).taking(len(node.parts) - len(keywords), *keywords)
        except InputError as error:
            node.place.fail(str(error))
        parts = sorted(node.parts, key=lambda part: part.kind == "keyword")
        values = [part.parts[0] if part.kind == "keyword" else part for part in parts]
        arguments = [
            self.whole(value, scope, f"a count of {law}") if wanted.sort is Sort.INTEGER else self.term(value, scope)
            for wanted, value in zip(law.parameters, values, strict=True)
        ]
        if law.parameters[-1].sort in TUPLES and arguments[-1].sort not in TUPLES:
            node.place.fail(f"{law} takes a sequence: add a hypothesis like p in Tuples(K, Interval(0, oo))")
        return self.make(node, Op, law.name, *arguments)

    def density(self, node: Node, law: Term, point: Node, scope: Scope) -> Term:
        for name in names_in_whole(point) if member_sort(law) is Sort.INTEGER else ():
            self.infer(name, Sort.INTEGER, scope, "it is a value of a discrete law")
        return self.make(node, Op, "density", law, self.term(point, scope))

    def bind(self, kind: str, node: Node, body: Node, index: Node, domain: Term, scope: Scope) -> Term:
        variable, known = Variable(index.name, member_sort(domain) or Sort.REAL), self.variables.get(index.name)
        if known and known.sort is variable.sort:
            variable = known
        inside = (self.law if kind == "independent" else self.term)(body, {**scope, index.name: variable})
        return self.make(node, Binder, kind, variable, domain, inside)

    def derivative(self, node: Node, scope: Scope) -> Term:
        """The last variable is the outermost."""
        match node.parts:
            case [*inner, Node("list", parts=[index, order])] if index.is_name:
                pass
            case [*inner, index, Node(term=Number()) as order] if inner and index.is_name:
                pass
            case [*inner, index] if index.is_name:
                if inner[1:] and (
                    index.name not in free_names(inner[0]) or self.term(index, scope).sort is Sort.INTEGER
                ):
                    index.place.fail(f"this may be an order or another variable: write (x, {index.name}) for an order")
                order = Node("term", term=ONE)
            case _:
                node.place.fail(f"write this as {FORMS['Derivative']}")
        if not isinstance(point := self.term(index, scope), Variable):
            index.place.fail(f"{index.name} is not a variable, so nothing can vary with it")
        domain = self.make(node, Op, "jet", point, self.whole(order, scope, "the order of a derivative"))
        body = replace(node, parts=tuple(inner)) if inner[1:] else inner[0]
        return self.bind("derivative", node, body, index, domain, scope)

    def limit(self, node: Node, body: Node, index: Node, end: Term, scope: Scope) -> Term:
        variable = Variable(index.name, Sort.INTEGER)
        if end is not oo and not (end is -oo and self.variables.get(index.name) is variable):
            return self.bind("approach", node, body, index, self.make(node, neighbourhood, end, "+-"), scope)
        inside = self.term(body, {**scope, index.name: variable})
        inside = inside if end is oo else substitute(inside, {variable: -variable})
        if is_periodic(inside, variable) and self.variables.get(index.name) is not variable:
            if index.name in _REAL_NAMES:
                self.notes[f"the limit runs over real numbers {index.name}"] = None
                return self.bind("approach", node, body, index, neighbourhood(oo, "-"), scope)
            real = f'Limit(..., {index.name}, oo, "-") for real ones'
            node.place.fail(
                f"limits run over whole numbers, which matters here: declare {index.name} as one, or write {real}"
            )
        start = limit_start(inside, variable)
        self.notes[f"the limit runs over whole numbers {index.name} >= {start}, where its terms need values"] = None
        return self.make(node, Binder, "limit", variable, Op("range", start, oo), inside)


def names_in_whole(node: Node, calls: Collection[str] = ()) -> Iterator[Node]:
    """The names that make an expression a whole number if they are whole themselves; likewise these `calls`."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.is_name or node.name in calls:
            yield node
        elif SYNONYMS.get(node.name, node.name) in _KEEP_WHOLE:
            pending += reversed(node.parts)
        elif node.name == "pow" or (node.name == "at" and node.kind == "op" and node.parts[0].kind == "symbol"):
            pending.append(node.parts[0])
