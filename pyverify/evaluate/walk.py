"""The one walk of the tree: a term is compiled once to closures, which then run over many cases.

The walk knows whole numbers, sequences, conditions, finite domains and definitions. An `Arithmetic` knows the rest.
"""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any, cast

from pyverify.evaluate.domains import (
    MOST_MEMBERS,
    Backwards,
    Between,
    Cut,
    Members,
    Rows,
    are_whole,
    how_many,
    pattern,
    row,
    whole_range,
)
from pyverify.evaluate.errors import NoLimit, OutOfReach, Undefined
from pyverify.evaluate.expectations import expectation_code
from pyverify.evaluate.functions import Applied
from pyverify.evaluate.memory import Key, are_identical, identity, inputs, key_of_variables, remembering
from pyverify.evaluate.work import paying, spend, weight
from pyverify.language.expectations import conditions, density_meaning
from pyverify.language.records import RECORDS, Must, family_of, function_of, law_of, meaning_of, needs_of
from pyverify.language.sorts import DISCRETE, NEIGHBOURHOODS, RELATIONS, TUPLES, Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import ONE, ZERO, Binder, Call, Definition, Number, Op, Term, Variable, oo
from pyverify.language.vocabulary import Or, Reals

Value = Any  # an int, a bool, a tuple, a `Domain`, or one of the arithmetic's numbers
Bindings = dict[Variable, Value]
Code = Callable[[Bindings], Value]

_DEEPEST_CALL = 16
_MOST_PENDING = 20_000
_RING = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
_RELATION_TO_ZERO = {Must.POSITIVE: "gt", Must.NOT_NEGATIVE: "ge", Must.NOT_ZERO: "ne"}


class Arithmetic(ABC):
    """A kind of number. Its numbers take +, - and * with each other and with `int`, which any argument may be."""

    writes_out = True  # whether an abbreviation is evaluated by its meaning
    is_symbolic = False  # whether operations on real numbers cost far more than those on whole numbers
    is_exact = False  # whether values can be compared by `==`, and equal ones are interchangeable
    most_open_calls = MOST_MEMBERS  # of a recursion at an argument that stands for many whole numbers

    @abstractmethod
    def number(self, value: Fraction) -> Value:
        """A rational that is not whole."""

    @abstractmethod
    def operation(self, name: str) -> Callable[..., Value]:
        """div, pow, floor, ceiling or mod. A term of whole sort must come back as an `int`."""

    def function(self, applied: Applied) -> Callable[..., Value]:
        """A function that has a record."""
        return self.operation(applied.function.name)

    def require(self, value: Value, must: Must, cause: str) -> None:
        """Raise `Undefined` if a number is not what it must be."""
        if must is Must.NO_POLE:
            is_met = self.compare("gt", value, 0) or self.compare("ne", self.operation("floor")(value), value)
        else:
            is_met = self.compare(_RELATION_TO_ZERO[must], value, 0)
        if not is_met:
            raise Undefined(cause)

    @abstractmethod
    def compare(self, relation: str, left: Value, right: Value) -> bool:
        """One of `RELATIONS` between two numbers; raises `OutOfReach` if it cannot tell."""

    @abstractmethod
    def infinite(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Value:
        """An integral, a limit or a derivative, or a sum, product or `ForAll` over an infinite domain."""

    def shortcut(self, binder: Binder, evaluator: Evaluator) -> Code | None:
        """Code for a binder that is faster than listing its domain."""
        return None

    def guarded(self, subject: Definition | Op, code: Code, evaluator: Evaluator) -> Code:
        """The code for a recursion or an abbreviation, or other code that calls it where it serves."""
        return code

    def whole(self, code: Code) -> Code:
        """Code for a whole argument of a definition. A call is remembered by its value, so that must be hashable."""
        return code

    def symbolic_range(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Value:
        """A sum or product over a finite range whose ends are not both an `int`."""
        raise OutOfReach("a range has a symbolic end")

    def key(self, value: Value) -> Hashable:
        """What a number or a sequence is remembered by. Values with the same key must be interchangeable."""
        return identity(value)

    def is_concrete(self, value: Value) -> bool:
        """Whether a number or a sequence is free of symbols."""
        return True

    def apply(self, function: Variable, arguments: tuple[Value, ...]) -> Value:
        raise OutOfReach(f"the function {function.name} has no values")

    def total(self, values: list[Value]) -> Value:
        return reduce(operator.add, values, 0)

    def product(self, values: list[Value]) -> Value:
        return reduce(operator.mul, values, 1)


class _Deferred(BaseException):
    """A recursive call that lies too deep: it is to be made first, from the top of the stack."""

    def __init__(self, key: Hashable, call: Callable[[], Value], arguments: Iterable[Value]) -> None:
        self.key, self.call, self.arguments = key, call, arguments


class Evaluator:
    """Compiled terms over one arithmetic. It remembers the values of calls and of loop-invariant subterms."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic = arithmetic
        self._plain: dict[Term, Code] = {}
        self._remembering: dict[Term, Code] = {}
        self._checks: dict[Term, Code] = {}
        self._definitions: dict[Definition, Code] = {}
        self._keys: dict[frozenset[Variable], Key] = {}
        self._depth = self._open_calls = self._new_calls = 0
        self._fleeting: Variable | None = None
        self._less, self._equal = self._relation("lt"), self._relation("eq")

    def forget(self) -> None:
        """Drop all code, and so the values that it remembers. Left to the garbage collector, that takes far longer."""
        for codes in (self._plain, self._remembering, self._checks, self._definitions, self._keys):
            codes.clear()

    def value(self, term: Term, scope: Bindings) -> Value:
        return (self._remembering.get(term) or self.compile(term))(scope)

    def scope(self, point: Any) -> Bindings:
        """A mapping from variables to ints, Fractions and tuples of them, in this arithmetic's numbers."""
        return {variable: self.number(value) for variable, value in point.items()}

    def number(self, value: int | Fraction | tuple[int | Fraction, ...]) -> Value:
        if isinstance(value, tuple | list):
            return row(map(self.number, value))
        return value.numerator if value.denominator == 1 else self.arithmetic.number(cast(Fraction, value))

    def compile(self, term: Term) -> Code:
        if (code := self._plain.get(term)) is None:
            code = self._plain[term] = self._build(term)
        return code

    def compile_body(self, binder: Binder) -> None:
        """Compile it for a variable that takes no value twice, so that nothing which sees it is worth remembering."""
        self._fleeting = binder.variable
        try:
            self.compile(binder.body)
        finally:
            self._fleeting = None

    def function(self, binder: Binder, scope: Bindings) -> Callable[[Value], Value]:
        """The body of a binder as a function of its variable."""
        body, variable = self._part(binder.body, binder.free | {binder.variable}), binder.variable
        return lambda value: body({**scope, variable: value})

    def _part(self, term: Term, around: frozenset[Variable]) -> Code:
        """Code for a subterm, remembered if it sees fewer variables than the term around it and is worth it."""
        if not term.parts or term.sort is Sort.DOMAIN or self._is_cheap(term):
            return self.compile(term)
        by_inputs = self._is_dearer_than_inputs(term) and _has_fewer_inputs(term)
        if not (by_inputs or (term.free < around and self._fleeting not in term.free) or isinstance(term, Binder)):
            return self.compile(term)
        if (code := self._remembering.get(term)) is None:
            key = self._key_of_inputs(term) if by_inputs else self._key(valued(term))
            code = self._remembering[term] = remembering(self.compile(term), key)
        return code

    def _is_dearer_than_inputs(self, term: Term) -> bool:
        """A loop over rationals is, unless an input has a long loop of its own, which the term may never reach."""
        if self.arithmetic.is_symbolic:
            return True
        return self.arithmetic.is_exact and term.height > 0 and all(map(_is_brief, inputs(term)))

    def _is_cheap(self, term: Term) -> bool:
        """Whether working it out takes no more than looking it up."""
        if not isinstance(term, Op):
            return self._renames_nothing(term)
        if term.sort is not Sort.REAL:
            return term.name != "largest" and not term.height
        if term.name == "at":
            return not term.height and not term.parts[0].parts
        is_flat = all(isinstance(part, Variable | Number) for part in term.parts)
        return term.name in _RING and not self.arithmetic.is_symbolic and is_flat

    def _renames_nothing(self, term: Term) -> bool:
        """Whether it calls a definition at its own parameters, so that the body can run in the caller's scope."""
        if not isinstance(term, Call) or term.definition.is_recursive or not self.arithmetic.is_exact:
            return False
        return all(map(operator.is_, term.parts, term.definition.parameters))

    def _key(self, variables: Collection[Variable]) -> Key:
        if (key := self._keys.get(unordered := frozenset(variables))) is None:
            are_same = operator.eq if self.arithmetic.is_exact else are_identical
            key = self._keys[unordered] = key_of_variables(variables, self.arithmetic.key, are_same)
        return key

    def _key_of_inputs(self, term: Term) -> Key:
        """Many cases give a term the same whole numbers, as many partitions have the same block sizes."""
        codes, of_all = [self._part(part, term.free) for part in inputs(term)], self._key(valued(term))
        of_reals = self._key([variable for variable in valued(term) if variable.sort not in DISCRETE])

        def key_of(scope: Bindings) -> Hashable:
            key = [of_reals(scope)]
            try:
                for code in codes:
                    key.append(code(scope))
            except (Undefined, OutOfReach):  # the term may not need this one
                return None, of_all(scope)
            return tuple(key)

        return key_of

    def _build(self, term: Term) -> Code:
        match term:
            case Number(value):
                constant = self.number(value)
                return lambda scope: constant
            case Variable():
                return operator.itemgetter(term)
            case Call(definition) if self._renames_nothing(term):
                return self._body_of(definition)
            case Call(definition, parts):
                values = [part for part in parts if part.sort is not Sort.FUNCTION]
                return self._call(definition, [self._part(part, term.free) for part in values])
            case Binder():
                return self._binder(term)
            case Op("apply", (Variable() as function, *arguments)):
                codes = [self._part(part, term.free) for part in arguments]
                return lambda scope: self.arithmetic.apply(function, tuple([code(scope) for code in codes]))
            case Op("eq", (left, right)) if left is right and left.sort is Sort.REAL:
                # This only asks for a value. A ball less itself is not 0, but 0 times a finite ball is.
                return self.compile(Op("eq", ZERO * left, ZERO))
            case Op("density", (law, point)):
                return self._checked(law, self.compile(density_meaning(law, point)))
            case Op() if self.arithmetic.writes_out and (meaning := meaning_of(term)):
                code = self._abbreviation(term, self.compile(meaning))
                return self._checked(term, self.arithmetic.guarded(term, code, self))
        assert isinstance(term, Op)
        return self._op(term, [self._part(part, term.free) for part in term.parts])

    def _abbreviation(self, term: Op, meaning: Code) -> Code:
        """Code that takes a function's own value at whole numbers, if it has one, and else runs its meaning."""
        if not (function := function_of(term)) or not (rational := function.rational):
            return meaning
        arguments = list(map(self.compile, term.parts))

        def run(scope: Bindings) -> Value:
            values = tuple(argument(scope) for argument in arguments)
            value = rational(*map(Fraction, values)) if are_whole(values) else None
            return meaning(scope) if value is None else self.number(value)

        return run

    def _checked(self, subject: Term, code: Code) -> Code:
        """Code that first sees to the needs of a function or a law."""
        check = self._check(subject)

        def run(scope: Bindings) -> Value:
            check(scope)
            return code(scope)

        return run

    def _check(self, subject: Term) -> Code:
        if (code := self._checks.get(subject)) is None:
            build = self._check_of_law if subject.sort is Sort.LAW else self._check_of_needs
            code = self._checks[subject] = build(subject)
        return code

    def _check_of_needs(self, subject: Any) -> Code:
        record, require = RECORDS[subject.name], self.arithmetic.require
        cause = f"{record} has no value here"
        needs = [(self.compile(Or(*need.unless)), self.compile(need.term), need.must) for need in needs_of(subject)]
        return lambda scope: [excused(scope) or require(term(scope), must, cause) for excused, term, must in needs]

    def _check_of_law(self, law: Term) -> Code:
        parameters = list(map(self.compile, law.parts)) if law_of(law) else []
        cause = f"there is no {record} law with these parameters" if (record := law_of(law)) else "there is no such law"
        tests = [self._demand(condition, cause) for condition in conditions(law)]

        def run(scope: Bindings) -> bool:
            for code in (*parameters, *tests):
                code(scope)
            return True

        return run if self.arithmetic.is_symbolic else remembering(run, self._key(valued(law)))

    def _demand(self, condition: Term, cause: str) -> Code:
        """Code that raises `Undefined` where a condition fails. An arithmetic may take a sign for granted."""
        if isinstance(condition, Op) and condition.name in ("gt", "lt"):
            high, low = condition.parts if condition.name == "gt" else reversed(condition.parts)
            gap = self.compile(high if low is ZERO else high - low)
            return lambda scope: self.arithmetic.require(gap(scope), Must.POSITIVE, cause)
        if isinstance(condition, Binder) and _is_finite_range(condition.domain):
            domain, each = self.compile(condition.domain), self._demand(condition.body, cause)
            return lambda scope: [each({**scope, condition.variable: index}) for index in domain(scope).members()]
        test = self.compile(condition)
        return lambda scope: self.arithmetic.require(int(test(scope)), Must.POSITIVE, cause)

    def _op(self, term: Op, parts: list[Code]) -> Code:
        match term.name, parts:
            case "if", (condition, then, otherwise):
                return lambda scope: then(scope) if condition(scope) else otherwise(scope)
            case "and", (left, right):
                return lambda scope: left(scope) and right(scope)
            case "or", (left, right):
                return lambda scope: left(scope) or right(scope)
            case "at", (entries, index):
                return _entry(entries, index)
            case name, _ if name in NEIGHBOURHOODS:  # an arithmetic reads the point from the binder
                return self.compile(Reals)
            case "interval", _ if term.parts[0] is oo or term.parts[1] is -oo:
                if term.parts[0] is term.parts[1]:
                    return lambda scope: Backwards(None)
                forwards = self.compile(term.rebuild(*reversed(term.parts)))
                return lambda scope: Backwards(forwards(scope))
            case name, (left, right) if name in RELATIONS and term.parts[0].sort not in TUPLES:
                return self._comparison(name, left, right)
        function = self._function(term)
        match parts:
            case (only,):
                return lambda scope: function(only(scope))
            case (left, _) if isinstance(term.parts[1], Number):
                constant = self.number(term.parts[1].value)
                return lambda scope: function(left(scope), constant)
            case (left, right):
                return lambda scope: function(left(scope), right(scope))
        return lambda scope: function(*[part(scope) for part in parts])

    def _comparison(self, name: str, left: Code, right: Code) -> Code:
        on_whole, compare = getattr(operator, name), self.arithmetic.compare

        def run(scope: Bindings) -> Value:
            a, b = left(scope), right(scope)
            return on_whole(a, b) if type(a) is int is type(b) else compare(name, a, b)

        return run

    def _relation(self, name: str) -> Callable[[Value, Value], bool]:
        on_whole, compare = getattr(operator, name), self.arithmetic.compare
        return lambda a, b: on_whole(a, b) if type(a) is int is type(b) else compare(name, a, b)

    def _function(self, term: Op) -> Callable[..., Value]:
        if (name := term.name) in _RING:
            return _RING[name]
        if function := function_of(term):
            return self.arithmetic.function(Applied(function, term, self.compile, self._check))
        less, equal = self._less, self._equal
        match name:
            case "eq" | "ne":  # of sequences
                return lambda a, b: (len(a) == len(b) and all(map(equal, a, b))) == (name == "eq")
            case "abs":
                return lambda x: -x if less(x, 0) else x
            case "sign":
                return lambda x: -1 if less(x, 0) else int(less(0, x))
            case "min":
                return lambda a, b: b if less(b, a) else a
            case "max":
                return lambda a, b: b if less(a, b) else a
            case "largest":
                larger = partial(reduce, lambda a, b: b if less(a, b) else a)
                return lambda entries: max(entries or (0,)) if are_whole(entries) else larger(entries)
            case "range" | "interval":
                before = self._relation("le") if name == "range" else less
                return lambda low, high: Between(low, high, before, name == "range")
        if family := family_of(term):
            return lambda size: Members(family, _whole(size))
        return _STRUCTURAL.get(name) or self.arithmetic.operation(name)

    def _binder(self, binder: Binder) -> Code:
        if code := self._counting(binder) or self.arithmetic.shortcut(binder, self):
            return code
        return self.literal(binder)

    def _limit(self, binder: Binder, scope: Bindings) -> Value:
        """A term with no value stands in the way of a proof, but a limit may exist in spite of it."""
        try:
            return self.arithmetic.infinite(binder, self, scope)
        except NoLimit as error:  # to a limit around this one, it is only a term that has no value
            raise Undefined(str(error)) from None
        except Undefined as error:
            raise OutOfReach(f"a term under a limit has no value: {error}") from None

    def literal(self, binder: Binder) -> Code:
        """Code for a binder that lists its domain, if that is finite."""
        kind, variable, arithmetic = binder.kind, binder.variable, self.arithmetic
        if kind == "expect":
            return self._checked(binder.domain, expectation_code(binder, self))
        if kind in ("limit", "approach"):
            return partial(self._limit, binder)
        if kind in ("integral", "derivative"):
            return partial(arithmetic.infinite, binder, self)
        domain = self.compile(binder.domain)
        if kind == "where":
            return lambda scope: Cut(domain(scope), self.function(binder, scope))
        body = self._part(binder.body, binder.free | {variable})
        gather: Callable[[list[Value]], Value] = {
            "sum": arithmetic.total,
            "product": arithmetic.product,
            "tuple": row,
            "forall": all,
        }[kind]
        is_numeric, each = kind in ("sum", "product"), 1 + weight(binder.body)
        low, high = map(self.compile, binder.domain.parts) if _is_finite_range(binder.domain) else (None, None)

        def run(scope: Bindings) -> Value:
            members: Iterable[Value]
            if low and high and type(first := low(scope)) is type(last := high(scope)) is int:
                members = whole_range(first, last)
                if last > first:
                    spend(each * (last - first))
            elif not (over := domain(scope)).is_finite:
                return arithmetic.infinite(binder, self, scope)
            elif is_numeric and type(over) is Between and not type(over.low) is type(over.high) is int:
                return arithmetic.symbolic_range(binder, self, scope)
            else:
                members = paying(each, over.members())
            inner, values = scope.copy(), []
            for inner[variable] in members:
                values.append(body(inner))
            return gather(values)

        return run

    def _counting(self, binder: Binder) -> Code | None:
        """Count the entries of a sequence in some relation to a number, without a pass over it for each number."""
        match counted(binder):
            case (entries, name, wanted) if name in RELATIONS and (wanted.sort, entries.sort) == DISCRETE:
                labels, label, one_by_one = self.compile(entries), self.compile(wanted), self.literal(binder)

                def count(scope: Bindings) -> Value:
                    found = labels(scope)
                    if found and type(value := label(scope)) is int and are_whole(found):
                        return how_many(found, name, value)
                    return one_by_one(scope)

                return count
        return None

    def _body_of(self, definition: Definition) -> Code:
        if definition not in self._definitions:
            self._definitions[definition] = (
                self.arithmetic.guarded(definition, self._recursive(definition), self)
                if definition.is_recursive
                else remembering(self.compile(definition.body), self._key(definition.valued))
            )
        return self._definitions[definition]

    def _call(self, definition: Definition, arguments: list[Code]) -> Code:
        body, bound = self._body_of(definition), list(zip(definition.valued, arguments, strict=True))
        bound = [(each, self.arithmetic.whole(code) if each.sort is Sort.INTEGER else code) for each, code in bound]

        def call(scope: Bindings) -> Value:
            inner = {}
            for parameter, argument in bound:  # a comprehension would cost a call of its own
                inner[parameter] = argument(scope)
            return body(inner)

        return call

    def _recursive(self, definition: Definition) -> Code:
        key_of, known = self._key(definition.valued), dict[Hashable, Value]()
        wholes = [parameter for parameter in definition.parameters if parameter.sort is Sort.INTEGER]

        def run(scope: Bindings) -> Value:
            if (value := known.get(key := key_of(scope))) is not None:
                return value
            self._open_calls += any(type(scope[parameter]) is not int for parameter in wholes)
            if self._open_calls > self.arithmetic.most_open_calls:
                raise OutOfReach("a recursion was not seen to end")
            if self._new_calls > MOST_MEMBERS:
                known.clear()
                raise OutOfReach(f"{definition.name} calls itself more than {MOST_MEMBERS:,} times")
            if self._depth == 0:
                if len(known) > MOST_MEMBERS:
                    known.clear()
                return self._from_the_top(_Deferred((definition, key), lambda: run(scope), scope.values()))
            if self._depth > _DEEPEST_CALL:
                raise _Deferred((definition, key), lambda: run(scope), scope.values())
            spend(weight(definition.body))
            self._depth += 1
            try:
                value = known[key] = self.compile(definition.body)(scope)
                self._new_calls += 1
            finally:
                self._depth -= 1
            return value

        return run

    def _from_the_top(self, first: _Deferred) -> Value:
        """Make a recursive call on a stack of our own, deepest calls first."""
        pending = {first.key: first.call}
        self._depth, self._open_calls = 1, 0
        try:
            while True:
                try:
                    value = pending[next(reversed(pending))]()
                except _Deferred as deeper:
                    if deeper.key in pending:
                        # A symbol for an index is used again at each depth, so only numbers show a cycle.
                        if not all(map(self.arithmetic.is_concrete, deeper.arguments)):
                            raise OutOfReach("a recursion was not seen to end") from None
                        raise Undefined("a recursive definition never ends") from None
                    if len(pending) > _MOST_PENDING:
                        raise OutOfReach("a recursive definition goes too deep") from None
                    pending[deeper.key] = deeper.call
                else:
                    pending.popitem()
                    if not pending:
                        return value
        finally:
            self._depth = self._open_calls = self._new_calls = 0


@lru_cache(maxsize=1 << 12)
def valued(term: Term) -> tuple[Variable, ...]:
    """The free variables that a scope gives values to: all but the function variables."""
    return tuple(variable for variable in term.free if variable.sort is not Sort.FUNCTION)


def counted(term: Term) -> tuple[Term, str, Term] | None:
    """For the number of entries of a sequence that stand in a relation to a number: those three."""
    match term:
        case Binder(
            "sum",
            index,
            Op("range", (low, Op("length", (entries,)))),
            Op("indicator", (Op(relation, (Op("at", (same, place)), other)),)),
        ) if low is ONE and same is entries and place is index and index not in other.free | entries.free:
            return entries, relation, other
    return None


def _has_fewer_inputs(term: Term) -> bool:
    """Whether it is a real term that sees discrete variables through others. A call is remembered by its arguments."""
    if term.sort is not Sort.REAL or isinstance(term, Call) or all(each.sort in DISCRETE for each in term.free):
        return False
    return any(part.parts for part in inputs(term))


def _is_brief(term: Term) -> bool:
    """Whether it has no loop, or sees only sequences, which are short."""
    return all(each.sort in TUPLES for each in term.free) or Binder not in map(type, parts_within(term))


def _is_finite_range(domain: Term) -> bool:
    return isinstance(domain, Op) and domain.name == "range" and all(end.sort is Sort.INTEGER for end in domain.parts)


def _whole(value: Value) -> int:
    if type(value) is not int:
        raise OutOfReach("a size or an index is symbolic")
    return value


def _concrete(entries: tuple[Value, ...]) -> tuple[int, ...]:
    if not are_whole(entries):
        raise OutOfReach("a sequence has symbolic entries")
    return entries


def _entry(sequence: Code, place: Code) -> Code:
    def entry(scope: Bindings) -> Value:
        entries, index = sequence(scope), place(scope)
        if type(index) is int and 0 < index <= len(entries):
            return entries[index - 1]
        raise Undefined(f"a sequence of length {len(entries)} has no entry {_whole(index)}")

    return entry


_STRUCTURAL: dict[str, Callable[..., Value]] = {
    "neg": operator.neg,
    "not": operator.not_,
    "indicator": int,
    "true": lambda: True,
    "false": lambda: False,
    "infinity": lambda: None,
    "minus_infinity": lambda: None,
    "length": len,
    "position": lambda entries, entry: entries.index(entry) + 1 if _whole(entry) in _concrete(entries) else 0,
    "pattern": lambda entries: pattern(_concrete(entries)),
    "tuples": lambda length, entries: Rows(_whole(length), entries),
    "in": lambda value, domain: value in domain,
}
