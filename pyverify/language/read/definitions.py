"""Names that the user gives a meaning: function variables, and definitions such as V(n, k) = theta^k/rf(theta, n).

A variable that a definition leaves free is the claim's variable of that name, or the one that is bound where the
definition is used. So Integral(L, (theta, 0, 1)) runs over the theta in L.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from pyverify.errors import InputError
from pyverify.language.claims import everywhere_defined
from pyverify.language.read.advice import is_function
from pyverify.language.read.constants import CONSTANTS
from pyverify.language.read.entries import subscripted
from pyverify.language.read.meaning import FORMS, Meaning, Scope, names_in_whole
from pyverify.language.read.syntax import Node
from pyverify.language.read.uses import LET, Use, free_names, rewritten, uses
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Call, Definition, Number, Op, Term, Variable

_OWN = "#"  # before the name in a call of the user's own, so that no stage of the reading takes it for another
_RUNNING = ("i", "j", "k", "t")  # r_i = y_i - m defines every r_i, but b_n = b_0 + n is one number
_EXAMPLE = "write a definition as V(n, k) = theta^k/rf(theta, n), or as m = (a + b)/2"


def with_definitions(
    trees: Sequence[Node], lets: Sequence[Node], functions: Collection[str], declared: Collection[str], notes: list[str]
) -> list[Node]:
    """The hypotheses and, last, any definitions and the claim as one tree, with the user's own names marked."""
    takes_arguments, definitions = dict.fromkeys(functions, True), []
    for name in functions:
        if _is_built_in(name):
            raise InputError(f"{name} is a built-in function: give the function variable another name")
    for tree in lets:
        name, parameters = _head(tree)
        if name in takes_arguments or name in declared:
            tree.place.fail(f"{name} is defined or declared already: give each thing one name, once")
        if _is_built_in(name) if parameters else name in CONSTANTS:
            tree.place.fail(f"{name} is built in: give the definition another name")
        takes_arguments[name] = bool(parameters)
        definitions.append(Node("call", LET, (tree.parts[1], Node("call", _OWN + name), *parameters), tree.place))

    def change(use: Use) -> Node | None:
        node, arguments = use.node, use.parts
        is_entry = node.kind == "op" and node.name in ("at", "subscript") and arguments[0].is_free
        if is_entry and takes_arguments.get(node.parts[0].name):
            node, arguments = replace(node, kind="call", name=node.parts[0].name), arguments[1:]
        if node.kind == "call" and node.name in takes_arguments:
            if takes_arguments[node.name]:
                return replace(node, name=_OWN + node.name, parts=tuple(part.rewritten(change) for part in arguments))
            if not _is_built_in(node.name):
                node.place.fail(f"{node.name} is defined with no parameters: write {node.name}*(...) to multiply")
        if not use.is_free or node.name in CONSTANTS or (node.name in declared and node.name not in functions):
            return None
        if node.name in takes_arguments:
            if takes_arguments[node.name]:
                node.place.fail(f"{node.name} is a function: give it its arguments, as in {node.name}(x)")
            return Node("call", _OWN + node.name, place=node.place)
        stem, index = subscripted(node.name)
        if "_" in node.name and takes_arguments.get(stem) and (len(index) == 1 or index.isdecimal()):
            notes.append(f"{node.name} is {stem}({index})")
            argument = Node("term", term=Number(int(index))) if index.isdecimal() else Node("symbol", index)
            return Node("call", _OWN + stem, (replace(argument, place=node.place),), node.place)
        return None

    last = Node("call", _OWN, (*definitions, trees[-1])) if definitions else trees[-1]
    return rewritten([*trees[:-1], last], change) if takes_arguments else list(trees)


def _is_built_in(name: str) -> bool:
    """A single letter is the user's to take, as S often is."""
    return len(name) > 1 and (is_function(name) or name in FORMS)


def _head(tree: Node) -> tuple[str, tuple[Node, ...]]:
    """The name and the parameters on the left of a definition."""
    if tree.kind != "op" or tree.name != "eq":
        tree.place.fail(_EXAMPLE)
    match head := tree.parts[0]:
        case Node("name" | "symbol", name):
            stem, index = subscripted(name)
            inside = free_names(tree.parts[1])
            if index in _RUNNING and index in inside | {subscripted(other)[1] for other in inside}:
                return stem, (Node("name", index, place=head.place),)
            return name, ()
        case Node("call", name, parameters) if parameters:
            pass
        case Node("op", "at" | "subscript", [Node("name" | "symbol", name), *rest]):
            parameters = tuple(rest)
        case _:
            head.place.fail(_EXAMPLE)
    for at, parameter in enumerate(parameters):
        if not parameter.is_name:
            parameter.place.fail("a parameter is a name: put cases on the right, as in f(n) = If(n == 0, 1, n*f(n-1))")
        if parameter.name in (name, *(other.name for other in parameters[:at])):
            parameter.place.fail(f"{parameter.name} stands twice on the left: give each parameter its own name")
    return name, parameters


def totalities(terms: Iterable[Term], names: Collection[str]) -> list[Term]:
    """That these function variables have a value at all real arguments, which the kernel does not take for granted."""
    calls = (
        part.parts for term in terms for part in parts_within(term) if isinstance(part, Op) and part.name == "apply"
    )
    arities = {f: len(rest) for f, *rest in calls if rest and all(part.sort in NUMBERS for part in rest)}
    return [everywhere_defined(f, arity) for f, arity in arities.items() if isinstance(f, Variable) and f.name in names]


class _Widened(Exception):
    """A parameter turned out to take more than whole numbers, so the reading starts again."""


class OwnMeaning(Meaning):
    """Reads what `with_definitions` made.

    A parameter is whole if the body needs that, and then so must its arguments be. It is also whole if all its
    arguments are, which loses no case of the claim, and lets a recursion be shown to end.
    """

    def __init__(self, known: Iterable[Variable | Definition], last: Node) -> None:
        super().__init__(known)
        self.lets = {let.parts[1].name: let for let in last.parts[:-1] if last.name == _OWN}
        self.parameter_at: dict[Node, Node] = {}  # the parameter that a name in a body stands for
        self.sequences: set[Node] = set()
        for let in self.lets.values():
            parameters = {parameter.name: parameter for parameter in let.parts[2:]}
            for use in uses(let.parts[0]):
                if use.is_free and (parameter := parameters.get(use.node.name)):
                    self.parameter_at[use.node] = parameter
                    self.sequences |= {parameter} if use.is_first_in("at", "length") else set()
        self.must_be_whole: set[Node] = set()
        self.wider: dict[Node, Sort] = {}
        self.built: dict[str, Definition] = {}
        self.open: list[tuple[str, Callable[..., Term] | None]] = []  # being read, each with its call of itself
        self.arities: dict[str, int] = {}

    def terms(self, trees: Sequence[Node]) -> list[Term]:
        if not self.lets:
            return super().terms(trees)
        trees, state = [*trees[:-1], trees[-1].parts[-1]], None
        while state != (state := (dict(self.variables), set(self.must_be_whole))):  # until no more is found whole
            self.wider = {}
            while (terms := self._attempt(trees)) is None:
                pass
        assert terms
        return terms

    def _attempt(self, trees: Sequence[Node]) -> list[Term] | None:
        self.built, self.open, self.depth = {}, [], 0
        try:
            terms = [self.term(tree, {}) for tree in trees]  # first, since a hypothesis may declare a sequence
            for name in self.lets:
                self.definition(name)
        except _Widened:
            return None
        return terms

    def infer(self, node: Node, sort: Sort, scope: Scope, reason: str) -> None:
        if node in self.parameter_at and sort is Sort.INTEGER:
            self.must_be_whole.add(self.parameter_at[node])
        before = dict(self.variables)
        super().infer(node, sort, scope, reason)
        if self.variables != before:
            self.built = {}

    def whole(self, node: Node, scope: Scope, role: str) -> Term:
        for name in names_in_whole(node, self.lets.keys() - dict(self.open).keys()):
            if name.kind == "call" and not name.parts:
                self.whole(self.lets[name.name].parts[0], scope, role)
        return super().whole(node, scope, role)

    def call(self, name: str, node: Node, scope: Scope) -> Term:
        if not name.startswith(_OWN):
            return super().call(name, node, scope)
        shown = name.removeprefix(_OWN)
        wanted = len(self.lets[name].parts[2:]) if name in self.lets else self.arities.setdefault(name, len(node.parts))
        if wanted != len(node.parts):
            node.place.fail(f"{shown} takes {wanted} argument(s), and here it has {len(node.parts)}")
        if name not in self.lets:
            return self.make(node, self.variables[shown], *self.arguments("", node, scope))
        current, itself = self.open[-1] if self.open else (None, None)
        if current and list(self.lets).index(name) > list(self.lets).index(current):
            node.place.fail(f"{shown} is used before it is defined: put its definition first")
        if name == current and not node.parts:
            node.place.fail(f"{shown} is defined by itself: give the new value another name")
        if name != current:
            self.definition(name)  # which shows the parameters that must be whole
        arguments = [
            self.argument(part, at, scope) for part, at in zip(node.parts, self.lets[name].parts[2:], strict=True)
        ]
        if name == current and itself:
            return self.make(node, itself, *arguments)
        definition = self.definition(name)
        hidden = [Node("symbol", each.name, place=node.place) for each in definition.parameters[wanted:]]
        for parameter in self.lets[current].parts[2:] if current else ():
            if parameter.name in (each.name for each in hidden):
                advice = f"make it a parameter of {shown} too, or rename it"
                node.place.fail(
                    f"{parameter.name} is a parameter here, and a variable of the claim in {shown}: {advice}"
                )
        return self.make(node, Call, definition, *arguments, *(self.named(each, scope) for each in hidden))

    def argument(self, node: Node, parameter: Node, scope: Scope) -> Term:
        if parameter in self.must_be_whole and parameter not in self.sequences:
            return self.whole(node, scope, f"an argument for {parameter.name}")
        term, sort = self.term(node, scope), self.sort_of(parameter)
        if sort in TUPLES and term.sort not in TUPLES:
            node.place.fail(f"{parameter.name} stands for a sequence: add a hypothesis like z in Tuples(n, Reals)")
        if not term.sort.fits(sort) and sort.fits(term.sort):
            self.wider[parameter] = term.sort
            raise _Widened
        return term

    def sort_of(self, parameter: Node) -> Sort:
        return self.wider.get(parameter, Sort.INTEGER_TUPLE if parameter in self.sequences else Sort.INTEGER)

    def definition(self, name: str) -> Definition:
        if name not in self.built:
            body, _, *parameters = self.lets[name].parts
            scope = {parameter.name: Variable(parameter.name, self.sort_of(parameter)) for parameter in parameters}

            def read(itself: Callable[..., Term]) -> Term:
                self.open.append((name, itself))
                self.term(body, scope)  # A first pass finds the whole numbers.
                term = self.term(body, scope)
                self.open.pop()
                return term

            self.built[name] = Definition(name.removeprefix(_OWN), list(scope.values()), read)
        return self.built[name]
