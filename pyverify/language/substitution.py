"""Substitution that cannot capture, and comparison up to the names of bound variables."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from pyverify.errors import InputError
from pyverify.language.sorts import VALUES, Sort
from pyverify.language.terms import Binder, Call, Lambda, Number, Op, Term, TermLike, Variable, as_term


def fresh(variable: Variable, taken: Iterable[Variable]) -> Variable:
    """The variable itself if its name is not taken, or else a primed copy."""
    names, name = {other.name for other in taken}, variable.name
    while name in names:
        name += "′"
    return variable if name == variable.name else Variable(name, variable.sort)


def by_name(variables: Iterable[Variable], values: Mapping[str, TermLike]) -> dict[Variable, Term]:
    known = {variable.name: variable for variable in variables}
    if unknown := values.keys() - known.keys():
        raise InputError(f"there is no variable {min(unknown)} here; the variables are {', '.join(sorted(known))}")
    return {known[name]: as_term(value) for name, value in values.items()}


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    """Replace free variables, all at once. A function variable takes another one or a `Lambda`."""
    for variable, value in values.items():
        if not value.sort.fits(variable.sort):
            raise InputError(f"{variable.name} stands for {variable.sort.value}, so it cannot be {value}")
    return _substitute(term, {old: new for old, new in values.items() if old is not new}, {})


def _substitute(term: Term, values: Mapping[Variable, Term], done: dict[Term, Term]) -> Term:
    if term.free.isdisjoint(values):
        return term
    if (result := done.get(term)) is not None:
        return result
    if type(term) is Op and term.name != "apply":  # most are, and a loop here spares each part a call
        parts = []
        for part in term.parts:
            parts.append(part if part.free.isdisjoint(values) else _substitute(part, values, done))
        result = Op(term.name, *parts)
    elif isinstance(term, Variable):
        return values[term]
    elif isinstance(term, Binder):
        (variable,), body = _under((term.variable,), term.body, values)
        result = Binder(term.kind, variable, _substitute(term.domain, values, done), body)
    elif isinstance(term, Lambda):
        result = Lambda(*_under(term.parameters, term.body, values))
    elif isinstance(term, Call) and any(part.sort is Sort.FUNCTION and part in values for part in term.parts):
        result = _specialised(term, [_substitute(part, values, done) for part in term.parts])
    else:
        parts = [_substitute(part, values, done) for part in term.parts]
        result = _apply(parts[0], parts[1:]) if isinstance(parts[0], Lambda) else term.rebuild(*parts)
    done[term] = result
    return result


def _under(
    bound: tuple[Variable, ...], body: Term, values: Mapping[Variable, Term]
) -> tuple[tuple[Variable, ...], Term]:
    inner = {old: new for old, new in values.items() if old in body.free and old not in bound}
    incoming = frozenset().union(*(value.free for value in inner.values()))
    renamed: list[Variable] = []
    for variable in bound:
        if any(variable.name == other.name for other in incoming):
            inner[variable] = copy = fresh(variable, [*incoming, *body.free, *bound, *renamed])
            renamed.append(copy)
        else:
            renamed.append(variable)
    return tuple(renamed), _substitute(body, inner, {})


def _apply(function: Lambda, arguments: list[Term]) -> Term:
    if len(arguments) != len(function.parameters):
        raise InputError(f"the Lambda takes {len(function.parameters)} argument(s), not {len(arguments)}")
    result = substitute(function.body, dict(zip(function.parameters, arguments, strict=True)))
    needed, pairs = set(strict_parts(function.body)), zip(function.parameters, arguments, strict=True)
    return _needing(result, [argument for parameter, argument in pairs if parameter not in needed])


def _specialised(call: Call, parts: list[Term]) -> Term:
    """The call at other arguments, with the functions among them written into the definition."""
    arguments = dict(zip(call.definition.parameters, parts, strict=True))
    functions = {old: arguments.pop(old) for old in call.definition.parameters if old.sort is Sort.FUNCTION}
    incoming = {each for function in functions.values() for each in function.free if each.sort in VALUES}
    copies: dict[Variable, Term] = {}
    for variable in sorted(incoming, key=lambda each: each.name):  # Each becomes a parameter of its own.
        copies[variable] = copy = fresh(variable, [*arguments, *(incoming - {variable})])
        arguments[copy] = variable
    functions = {old: substitute(new, copies) for old, new in functions.items()}
    definition = call.definition.rewritten(lambda body: substitute(body, functions))
    result = Call(definition, *(arguments.pop(parameter, parameter) for parameter in definition.parameters))
    return _needing(result, list(arguments.values()))


def _needing(result: Term, arguments: list[Term]) -> Term:
    """f(t) has no value where t has none, even if the body never looks at t."""
    for argument in arguments:
        if not isinstance(argument, Variable | Number):
            result = Op("if", Op("eq", argument, argument), result, result)
    return result


def strict_parts(term: Term) -> Iterator[Term]:
    """The term, and the subterms outside binders that must have a value for it to have one."""
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        name = term.name if type(term) is Op else ""
        if name == "if" or type(term) is Binder:  # the condition, or the domain
            waiting.append(term.parts[0])
        elif name not in ("and", "or", "same", "provided") and type(term) is not Lambda:
            waiting += term.parts[::-1]


@lru_cache(maxsize=1 << 15)
def body_at(binder: Binder, value: Term) -> Term:
    return substitute(binder.body, {binder.variable: value})


@lru_cache(maxsize=1 << 15)
def unfolded(call: Call) -> Term:
    return substitute(call.definition.body, dict(zip(call.definition.parameters, call.parts, strict=True)))


def replace(term: Term, old: Term, new: Term) -> Term:
    """Replace the free occurrences of a subterm."""
    hole = fresh(Variable("#hole", new.sort), term.free)

    def punch(part: Term) -> Term:
        if not old.free <= part.free:
            return part
        if alike(part, old):
            return hole
        if isinstance(part, Binder) and part.variable in old.free:
            return part.rebuild(punch(part.domain), part.body)
        return part.rebuild(*map(punch, part.parts))

    return substitute(punch(term), {hole: new})


@lru_cache(maxsize=1 << 16)
def canonical(term: Term) -> Term:
    """The term with its bound variables named by depth: a key for comparison, not for display."""
    if not term.height:
        return term
    parts = [canonical(part) for part in term.parts]
    if not isinstance(term, Binder):
        return term.rebuild(*parts)
    variable = fresh(Variable(f"#{term.height}", term.variable.sort), term.free)
    return Binder(term.kind, variable, parts[0], substitute(parts[1], {term.variable: variable}))


def alike(first: Term, second: Term) -> bool:
    """Whether two terms differ only in the names of bound variables."""
    return first is second or (0 < first.height == second.height and canonical(first) is canonical(second))


def unlike(terms: Iterable[Term], others: Iterable[Term]) -> list[Term]:
    """Those of the terms that are `alike` to none of the others."""
    same = set(others)
    return [x for x in terms if x not in same and not (x.height and any(alike(x, other) for other in same))]


@lru_cache(maxsize=1 << 14)
def abstract(binder: Binder) -> tuple[Term, tuple[Term, ...]]:
    """A binder as a function of the values that enter it from outside: its skeleton, and those values in order."""
    arguments: list[Term] = []

    def strip(term: Term, bound: frozenset[Variable]) -> Term:
        if term.sort in VALUES and term.free.isdisjoint(bound):
            arguments.append(term)
            return fresh(Variable(f"#argument {len(arguments)}", term.sort), bound)
        return inside(term, bound)

    def inside(term: Term, bound: frozenset[Variable]) -> Term:
        if isinstance(term, Op) and term.name == "pow" and term.sort is Sort.INTEGER:  # whole by its exponent
            return term.rebuild(strip(term.parts[0], bound), term.parts[1])
        if not isinstance(term, Binder):
            return term.rebuild(*(strip(part, bound) for part in term.parts))
        if term.kind in ("tuple", "independent"):
            domain = term.domain.rebuild(term.domain.parts[0], strip(term.domain.parts[1], bound))
        else:
            domain = strip(term.domain, bound)
        return term.rebuild(domain, strip(term.body, bound | {term.variable}))

    return canonical(inside(binder, frozenset())), tuple(arguments)


def conjuncts(formula: Term) -> Iterator[Term]:
    if isinstance(formula, Op) and formula.name == "and":
        for part in formula.parts:
            yield from conjuncts(part)
    else:
        yield formula


@lru_cache(maxsize=1 << 8)
def parts_within(term: Term) -> tuple[Term, ...]:
    """Every subterm, and those of the definitions that it calls."""
    bodies = [term]
    for body in bodies:
        called = dict.fromkeys(part.definition.body for part in body.walk() if isinstance(part, Call))
        bodies += [each for each in called if each not in bodies]
    return tuple(part for body in bodies for part in body.walk())
