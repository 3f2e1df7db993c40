"""Inert expression nodes. Nothing simplifies: a term stays exactly as it was written.

Nodes are immutable and shared, so `is` and `==` both compare structure. Equations are written with `Eq`.
"""

from __future__ import annotations

import numbers
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeAlias, TypeVar, cast
from weakref import WeakValueDictionary

import sympy

from pyverify.errors import InputError
from pyverify.language.folding import refuse_folding
from pyverify.language.sorts import (
    DISCRETE,
    JUDGEMENTS,
    MEMBER_SORTS,
    NUMBERS,
    RELATIONS,
    TUPLE_OF,
    TUPLES,
    VALUES,
    Sort,
    result_sort,
)

if TYPE_CHECKING:  # sympy has no type information, and a base of unknown type would let a term pass for anything

    class _Basic:
        default_assumptions: object
else:
    _Basic = sympy.Basic

TermLike: TypeAlias = "Term | int | Fraction | sympy.Basic"

_nodes: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()
_IS_PLAIN, _SORT = attrgetter("is_plain"), attrgetter("sort")
_NEED_NO_MORE = frozenset({"add", "sub", "mul", "div", *RELATIONS})  # most nodes: sorts are all to check
_NO_VARIABLES: frozenset[Variable] = frozenset()
_Constructor = TypeVar("_Constructor", bound=Callable[..., Any])


def _keeping_recent(new: _Constructor) -> _Constructor:
    """A node that was made lately stays alive, and is found again without a line of Python."""
    return cast(_Constructor, staticmethod(lru_cache(maxsize=1 << 14)(new)))


def _operator(name: str, *, reflected: bool = False) -> Callable[[Term, TermLike], Term]:
    def operate(self: Term, other: TermLike) -> Term:
        term = Number(other) if type(other) is int else other if isinstance(other, Term) else as_term(other)
        return Op(name, term, self) if reflected else Op(name, self, term)

    return operate


def _comparison(*, if_same: bool) -> Callable[[Any, object], bool]:
    def compare(self: Term, other: object) -> bool:
        if self is other:
            return if_same
        if self.sort in NUMBERS and type(other) is not str:
            if isinstance(other, Term) and other.sort in NUMBERS and (self.free or other.free):
                refuse_folding(sys._getframe(1), with_number=False)
            elif self.free and type(other) in (int, Fraction):
                refuse_folding(sys._getframe(1), with_number=True)
        return not if_same

    return compare


class Term(_Basic):
    sort: Sort
    parts: tuple[Term, ...]
    free: frozenset[Variable]
    height: int  # how deeply binders nest
    is_plain: bool  # free of the kernel's own judgements
    _key: tuple[Any, ...]
    # What sympy expects of its own nodes.
    _args = property(lambda self: self.parts)
    _assumptions = property(lambda self: self.default_assumptions)

    @classmethod
    def _make(cls, key: tuple[Any, ...], sort: Sort, parts: tuple[Term, ...], **fields: Any) -> Self:
        node: Self = object.__new__(cls)
        free, height, is_plain = _NO_VARIABLES, 0, True
        for part in parts:  # where a part has all the free variables, its set is shared
            free = part.free if free <= part.free else free | part.free
            height, is_plain = part.height if part.height > height else height, is_plain and part.is_plain
        common = {"_key": key, "sort": sort, "parts": parts, "free": free, "height": height, "is_plain": is_plain}
        common |= fields
        object.__setattr__(node, "__dict__", common)
        _nodes[key] = node
        return node

    def rebuild(self, *parts: Term) -> Term:
        """The same kind of node over other parts."""
        return self

    def walk(self) -> Iterator[Term]:
        """Every distinct subterm, outermost and leftmost first."""
        return iter(subterms((self,)))

    def in_(self, domain: Term) -> Term:
        return Op("in", self, domain)

    def where(self, **values: TermLike) -> Term:
        """This term with the named variables replaced, all at once."""
        from pyverify.language.substitution import by_name, substitute

        return substitute(self, by_name(self.free, values))

    __hash__ = object.__hash__
    __eq__, __ne__ = _comparison(if_same=True), _comparison(if_same=False)
    __add__, __radd__ = _operator("add"), _operator("add", reflected=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", reflected=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", reflected=True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", reflected=True)
    __pow__, __rpow__ = _operator("pow"), _operator("pow", reflected=True)
    __lt__, __le__, __gt__, __ge__ = _operator("lt"), _operator("le"), _operator("gt"), _operator("ge")
    __and__, __or__ = _operator("and"), _operator("or")
    __getitem__ = _operator("at")
    __iter__ = None

    def __neg__(self) -> Term:
        if self.sort is Sort.INFINITY:
            return Op("minus_infinity" if self is oo else "infinity")
        return Op("neg", self)

    def __invert__(self) -> Term:
        return Op("not", self)

    def __abs__(self) -> Term:
        return Op("abs", self)

    def __call__(self, *arguments: TermLike) -> Term:
        if self.sort is not Sort.FUNCTION:
            raise InputError(f"{self} is not a function: write * to multiply, or [i] for an entry of a sequence")
        return Op("apply", self, *map(as_term, arguments))

    def __bool__(self) -> bool:
        if self.sort is Sort.TRUTH:
            raise InputError(f"{self} has no Python truth value: write 0 < d < 1 as 0 < d, d < 1; use &, | and ~")
        return True

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return self._key[0], self._key[1:]

    def __str__(self) -> str:
        from pyverify.language.printer import plain

        return plain(self)

    __repr__ = __str__

    def _latex(self, printer: object = None) -> str:
        """sympy's hook for LaTeX, through which notebooks typeset a term."""
        from pyverify.language.latex import latex

        return latex(self, width=70)

    @property
    def func(self) -> Callable[..., Term]:
        return self.rebuild

    @property
    def free_symbols(self) -> set[Variable]:
        return set(self.free)


@lru_cache(maxsize=1 << 10)
def subterms(terms: tuple[Term, ...], *, under_binders: bool = True) -> tuple[Term, ...]:
    """The distinct subterms of these, outermost and leftmost first."""
    seen, waiting = dict[Term, None](), [*terms[::-1]]
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen[term] = None
            if term.parts and (under_binders or type(term) is not Binder):
                waiting += term.parts[::-1]
    return tuple(seen)


def has_call(*terms: Term) -> bool:
    """Whether any of these uses a definition."""
    return Call in map(type, subterms(terms))


class Number(Term):
    __match_args__ = ("value",)
    value: Fraction

    @_keeping_recent
    def __new__(cls, value: int | Fraction) -> Number:
        if (node := _nodes.get((cls, value))) is None:
            value = Fraction(value)
            key = cls, value.numerator if value.denominator == 1 else value  # an `int` is far quicker to look up
            node = cls._make(key, Sort.INTEGER if value.denominator == 1 else Sort.REAL, (), value=value)
        return node


class Variable(Term):
    """A variable. `shown` is how it is printed, where that is not its name."""

    __match_args__ = ("name",)
    name: str
    shown: str | None

    def __new__(cls, name: str, sort: Sort = Sort.REAL, shown: str | None = None) -> Variable:
        key = (cls, name, sort, shown)
        if (node := _nodes.get(key)) is None:
            if sort not in VALUES and sort is not Sort.FUNCTION:
                raise InputError(f"{name} cannot stand for {sort.value}")
            node = cls._make(key, sort, (), name=name, shown=shown)
            node.__dict__["free"] = frozenset({node})
        return node


class Op(Term):
    """A built-in operation: see `sorts.SIGNATURES`. `apply` calls a function variable."""

    __match_args__ = ("name", "parts")
    name: str

    @_keeping_recent
    def __new__(cls, name: str, *parts: Term) -> Op:
        key = (cls, name, *parts)
        if (node := _nodes.get(key)) is None:
            if name in JUDGEMENTS:
                return cls._make(key, result_sort(name, *map(_SORT, parts)), parts, name=name, is_plain=False)
            node = cls._make(key, _checked_sort(name, parts), parts, name=name)
        return node

    def rebuild(self, *parts: Term) -> Term:
        return Op(self.name, *parts)


def _checked_sort(name: str, parts: tuple[Term, ...]) -> Sort:
    if name in _NEED_NO_MORE and len(parts) == 2 and parts[0].is_plain and parts[1].is_plain:
        return result_sort(name, parts[0].sort, parts[1].sort)
    sort = result_sort(name, *map(_SORT, parts))
    if not all(map(_IS_PLAIN, parts)) and name not in ("and", "in"):
        raise InputError(f"{name} cannot hold a judgement of the kernel")
    match name, parts:
        case "pow", (base, Number(value) as power) if base.sort is power.sort is Sort.INTEGER and value.numerator >= 0:
            return Sort.INTEGER
        case "range", (low, high) if low is oo or high is -oo:
            raise InputError("a range cannot start at oo or end at -oo")
        case "above" | "below", (point,) if point is (oo if name == "above" else -oo):
            raise InputError(f"{point} cannot be approached from {name}")
        case "tuples", (_, entries) if member_sort(entries) not in NUMBERS:
            raise InputError("the entries of a sequence must be numbers")
        case "in", (member, domain) if (wanted := member_sort(domain)) and not member.sort.fits(wanted):
            raise InputError(f"{member} must be {wanted.value} to lie in {domain}: declare it as one")
        case "density", (law, point) if (drawn := member_sort(law)) and not point.sort.fits(drawn):
            if drawn in TUPLES or point.sort in TUPLES:
                raise InputError(f"a draw from this law is {drawn.value}, and {point} is {point.sort.value}")
        case "apply", (function, *_) if not isinstance(function, Variable):
            raise InputError("only a function variable can be applied")
    return sort


class Binder(Term):
    """`kind` over `variable` in `domain` of `body`. The variable is bound in the body only."""

    __match_args__ = ("kind", "variable", "domain", "body")
    kind: str
    variable: Variable
    domain: Term
    body: Term

    def __new__(cls, kind: str, variable: Variable, domain: Term, body: Term) -> Binder:
        key = (cls, kind, variable, domain, body)
        if (node := _nodes.get(key)) is None:
            node = cls._make(
                key,
                _binder_sort(kind, variable, domain, body),
                (domain, body),
                kind=kind,
                variable=variable,
                domain=domain,
                body=body,
                free=domain.free | (body.free - {variable}),
                height=1 + max(domain.height, body.height),
            )
        return node

    def rebuild(self, *parts: Term) -> Term:
        return Binder(self.kind, self.variable, *parts)


def _binder_sort(kind: str, variable: Variable, domain: Term, body: Term) -> Sort:
    if domain.sort is not (Sort.LAW if kind == "expect" else Sort.DOMAIN):
        raise InputError(f"{kind} cannot run over {domain}, which is {domain.sort.value}")
    wanted = member_sort(domain) or variable.sort
    if not isinstance(variable, Variable) or variable.sort is not wanted or wanted not in VALUES:
        raise InputError(f"{variable} must be a variable that stands for {wanted.value} to run over {domain}")
    if kind != "forall" and not (domain.is_plain and body.is_plain):
        raise InputError(f"{kind} cannot hold a judgement of the kernel")
    numeric, discrete = body.sort in NUMBERS, wanted in DISCRETE
    match kind, domain:
        case "sum" | "product", _ if numeric and discrete:
            return body.sort
        case "integral", Op("interval") | Op("tuples", (_, Op("interval"))) if numeric:
            return Sort.REAL
        case ("expect", _) | ("derivative", Op("jet")) | ("approach", Op("above" | "below" | "around")) if numeric:
            return Sort.REAL
        case "limit", Op("range", (low, Op("infinity"))) if numeric and low.sort is Sort.INTEGER:
            return Sort.REAL
        case "tuple", Op("range", (Number(1), high)) if numeric and high.sort is Sort.INTEGER:
            return TUPLE_OF[body.sort]
        case "independent", Op("range", (Number(1), high)) if high.sort is Sort.INTEGER and body.sort is Sort.LAW:
            if member_sort(body) in NUMBERS:
                return Sort.LAW
        case "distribution", Op("range" | "interval") if numeric:
            return Sort.LAW
        case "forall", _ if body.sort is Sort.TRUTH:
            return Sort.TRUTH
        case "where", _ if body.sort is Sort.TRUTH:
            return Sort.DOMAIN
    raise InputError(f"there is no {kind} of {body.sort.value} over {domain}")


def member_sort(domain: Term) -> Sort | None:
    """The sort of a domain's members, or of a law's draws; None for the universe, which holds every sort."""
    match domain:
        case Op(name) if name in MEMBER_SORTS:
            return MEMBER_SORTS[name]
        case Op("tuples", (_, entries)) | Binder("independent", _, _, entries):
            return TUPLE_OF[member_sort(entries) or Sort.REAL]
        case Binder("where" | "distribution", variable):
            return variable.sort
    return None


class Lambda(Term):
    """A function written out, to be put in for a function variable."""

    parameters: tuple[Variable, ...]
    body: Term

    def __new__(cls, parameters: Variable | tuple[Variable, ...], body: TermLike) -> Lambda:
        parameters = (parameters,) if isinstance(parameters, Variable) else tuple(parameters)
        body = as_body(body, parameters)
        key = (cls, parameters, body)
        if (node := _nodes.get(key)) is None:
            if body.sort not in NUMBERS or not _are_parameters(parameters):
                raise InputError("a Lambda takes distinct variables to a number")
            free = body.free - set(parameters)
            node = cls._make(key, Sort.FUNCTION, (body,), parameters=parameters, body=body, free=free)
        return node

    def rebuild(self, *parts: Term) -> Term:
        return Lambda(self.parameters, *parts)


def _are_parameters(variables: tuple[Variable, ...]) -> bool:
    return len(set(variables)) == len(variables) and all(
        isinstance(variable, Variable) and variable.sort in VALUES for variable in variables
    )


class Definition:
    """A named function, which prints by name and unfolds by one rule.

    Variables of the body that are not among the `explicit` ones become further, hidden parameters, so that a call
    depends on nothing but its arguments. A function variable among them is always its own argument: to replace it
    makes another definition. For a recursive definition, `body` is a Python function from the definition to its body;
    it then has a value exactly where the recursion ends. `shown` is a template such as "a_{i}({sigma})".

    Like terms, equal definitions are one object, so that one keeps its meaning in another process.
    """

    name: str
    shown: str | None
    explicit: tuple[Variable, ...]
    parameters: tuple[Variable, ...]
    sort: Sort
    body: Term
    is_recursive: bool
    _key: tuple[Any, ...]

    def __new__(
        cls,
        name: str,
        explicit: tuple[Variable, ...] | list[Variable],
        body: TermLike | Callable[[Callable[..., Term]], TermLike],
        *,
        shown: str | None = None,
    ) -> Definition:
        explicit, itself = tuple(explicit), Variable(f"#{name}", Sort.FUNCTION)
        recurse = body if callable(body) and not isinstance(body, sympy.Basic) else None
        draft = as_body(recurse(itself) if recurse else body, explicit)
        key = (cls, name, explicit, draft, shown)
        if (definition := _nodes.get(key)) is None:
            parameters = (*explicit, *sorted(draft.free - {*explicit, itself}, key=lambda variable: variable.name))
            if draft.sort not in VALUES or not _are_parameters(explicit):
                raise InputError(f"{name} must take distinct numbers or sequences to a number or a sequence")
            if itself in draft.free and draft.sort in TUPLES:
                raise InputError(f"{name} is recursive, so its value must be a number")
            definition, is_recursive = object.__new__(cls), itself in draft.free
            definition.__dict__.update(_key=key, name=name, shown=shown, explicit=explicit, parameters=parameters)
            definition.__dict__.update(sort=Sort.REAL if is_recursive else draft.sort, is_recursive=is_recursive)
            definition.__dict__["body"] = definition._tie(draft, itself)
            _nodes[key] = definition
        return definition

    def __getnewargs_ex__(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return self._key[1:-1], {"shown": self.shown}

    def __getstate__(self) -> None:
        return None

    @property
    def valued(self) -> tuple[Variable, ...]:
        """The parameters that are not functions."""
        return tuple(parameter for parameter in self.parameters if parameter.sort is not Sort.FUNCTION)

    def rewritten(self, change: Callable[[Term], Term]) -> Definition:
        """The definition of the same name whose body is changed so."""
        name, explicit, draft = self._key[1:-1]
        return Definition(name, explicit, change(draft), shown=self.shown)

    def _tie(self, term: Term, itself: Variable) -> Term:
        """Turn the draft's calls of `itself` into calls of this definition."""
        if itself not in term.free:
            return term
        if term is itself:
            raise InputError(f"{self.name} calls itself through another definition: write that one out in its body")
        if isinstance(term, Binder) and term.variable in self.parameters[len(self.explicit) :]:
            raise InputError(f"in {self.name}, {term.variable} is both free and bound: rename one of them")
        if isinstance(term, Op) and term.parts[0] is itself:
            return self(*(self._tie(part, itself) for part in term.parts[1:]))
        return term.rebuild(*(self._tie(part, itself) for part in term.parts))

    def __call__(self, *arguments: TermLike) -> Term:
        if len(arguments) != len(self.explicit):
            raise InputError(f"{self.name} takes {len(self.explicit)} argument(s), not {len(arguments)}")
        return Call(self, *map(as_term, arguments), *self.parameters[len(arguments) :])

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("definitions are immutable")


class Call(Term):
    """A definition at arguments, hidden ones included."""

    __match_args__ = ("definition", "parts")
    definition: Definition

    def __new__(cls, definition: Definition, *parts: Term) -> Call:
        key = (cls, definition, *parts)
        if (node := _nodes.get(key)) is None:
            for parameter, part in zip(definition.parameters, parts, strict=True):
                if not part.sort.fits(parameter.sort):
                    raise InputError(f"{definition.name} needs {parameter.sort.value} for {parameter.name}, not {part}")
                if parameter.sort is Sort.FUNCTION and part is not parameter:
                    raise InputError(f"{definition.name} is about {parameter}: put in another function with .where()")
            node = cls._make(key, definition.sort, parts, definition=definition)
        return node

    def rebuild(self, *parts: Term) -> Term:
        return Call(self.definition, *parts)


def as_body(value: object, bound: tuple[Variable, ...]) -> Term:
    """A term in which these variables are to be bound. Another variable of the same name would escape, unseen."""
    variables = [variable for variable in bound if isinstance(variable, Variable)]
    if isinstance(value, sympy.Basic) and not isinstance(value, Term):
        from pyverify.language.stock import from_sympy

        value = from_sympy(value, variables)
    body, names = as_term(value), {variable.name for variable in variables}
    if namesakes := [variable.name for variable in body.free.difference(variables) if variable.name in names]:
        raise InputError(f"two different variables are called {min(namesakes)}, and only one is bound: declare it once")
    return body


def to_fraction(value: Any) -> Fraction:
    """Another library's rational, such as FLINT's or sympy's."""
    return Fraction(int(value.numerator), int(value.denominator))


def as_term(value: object) -> Term:
    """A term from a term, an exact Python number or a stock sympy expression."""
    if isinstance(value, Term):
        return value
    if type(value) is int:
        return Number(value)
    if isinstance(value, bool):
        raise InputError(f"got Python's {value} in place of a formula: write Eq(a, b) for a == b, Ne(a, b) for a != b")
    if isinstance(value, sympy.Basic):
        from pyverify.language.stock import from_sympy

        return from_sympy(value)
    if isinstance(value, numbers.Rational):
        return Number(to_fraction(value))
    if isinstance(value, float):
        hint = f'Fraction("{value}")' if abs(value) < float("inf") else "oo"
        raise InputError(f"the float {value} is not exact: write {hint}, or a ratio such as Fraction(1, 3)")
    if isinstance(value, str):
        raise InputError(f"{value!r} is text: a script builds its formulas in Python, as in Eq(x + x, 2 * x)")
    raise InputError(f"{value!r} is not a mathematical expression")


oo = Op("infinity")
TRUE, FALSE = Op("true"), Op("false")
ZERO, ONE = Number(0), Number(1)
