"""What the rest of a document says that bears on a link: the values of its atoms, and the equation before it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from pyverify.documents.atoms import Atom, Formula, formula_of, readable
from pyverify.documents.links import Link, Statement
from pyverify.errors import InputError

MOST_VERSIONS = 10  # of one link
MOST_AT_ONCE = 4  # of those, from one round
MOST_VALUES = 3  # of one atom
MOST_PREMISES = 3  # displayed equations before a link
MOST_ROUNDS = 3  # of values within values
_KEPT = 512  # statements whose parts are remembered: each is in the context of many links in a row

_SUM = re.compile(r"\\sum\s*(?:\\limits)?_\{\s*([a-z])\s*=\s*1\s*\}\s*\^\{?([A-Za-z])(?![\w+-])")
_DEFINING = re.compile(r"\b(?:where|with|here|let|defin\w*|denot\w*|writ\w*)\b", re.IGNORECASE)
_OVERLOADED = re.compile(r"(?:[pqP]|\\?Pr|\\pi)\(")  # p(x) and p(y) are two functions


@dataclass(frozen=True)
class Value:
    """An atom is equal to a formula, as a statement says."""

    atom: Atom | None  # or else the link's whole left side
    formula: Formula
    statement: Statement | None  # or else convention

    @property
    def is_of_unknown(self) -> bool:
        return self.atom is not None and self.atom.is_unknown

    def __str__(self) -> str:
        source = f"as at {self.statement.location}" if self.statement else "as the mean of the entries"
        return f"{readable(self.atom.key) if self.atom else 'the left side'} {source}"


@dataclass(frozen=True)
class Version:
    """A link with some of the document's values put in, or under an equation of the document."""

    left: Formula
    right: Formula
    values: tuple[Value, ...] = ()
    premise: Statement | None = None

    @property
    def atoms(self) -> set[Atom]:
        return {*self.left.atoms, *self.right.atoms}

    @property
    def using(self) -> tuple[str, ...]:
        return (
            *dict.fromkeys(map(str, self.values)),
            *([f"the equation at {self.premise.location}"] if self.premise else ()),
        )

    def with_values(self, values: Sequence[Value]) -> "Version":
        formulas = {value.atom: value.formula for value in values if value.atom}
        return Version(self.left.replaced(formulas), self.right.replaced(formulas), (*self.values, *values))


class Context:
    """The statements around a link, each list with the nearest first. The link's own chain is not among them."""

    def __init__(self, link: Link, earlier: Sequence[Statement], later: Sequence[Statement]) -> None:
        self.link, self.statements, self.next = link, [*earlier, *later], later[0] if later else None
        self.written = Version(formula_of(link.left), formula_of(link.right))
        self.atoms = self.written.atoms
        self.subject = self.written.left.lone  # what the link defines or evaluates
        sides = {self.written.left.key, self.written.right.key}
        repeats = [each for each in earlier if link.sign in each.signs and sides <= {f.key for f in formulas_of(each)}]
        self.repeated = repeats[0] if repeats and len(sides) > 1 else None
        self._equations = [each for each in earlier if set(each.signs) == {"="} and each not in repeats]
        # What comes later may follow from the link, so of that only the definition of a name is used.
        named = (value for each in later if _is_definition(each) for value in _values(each) if not value.is_of_unknown)
        self._values = [value for each in earlier if each not in repeats for value in _values(each)]
        self._values += [value for value in (*named, *_means(link)) if value.atom != self.subject]

    def versions(self) -> Iterator[Version]:
        """The link as it is written, and then with more and more of the context."""
        yield self.written
        starts = [self.written]
        if not self.link.place and not self.subject:
            for each in self._equations:
                if (members := formulas_of(each)) and members[0].key == self.written.left.key:
                    starts.append(Version(members[-1], self.written.right, (Value(None, members[-1], each),)))
                    yield starts[-1]
                    break
        displayed = [each for each in self._equations if each.is_displayed][:MOST_PREMISES]
        premises = (each for each in displayed if not self.link.place and self._may_give(each))
        yield from (replace(self.written, premise=premise) for premise in premises)
        yield from islice(self._substituted(starts), MOST_VERSIONS)

    def _may_give(self, equation: Statement) -> bool:
        """Whether the link may be this equation, rearranged."""
        members = formulas_of(equation)
        ends = Version(members[0], members[-1]).atoms if members else set()
        return bool(self.atoms) and self.atoms <= ends and not (self.subject and members[0].lone == self.subject)

    def _substituted(self, layer: list[Version]) -> Iterator[Version]:
        seen = set()
        for _ in range(MOST_ROUNDS):
            parents, layer = layer, []
            for parent in parents:
                for version in map(parent.with_values, self._choices(parent)):
                    if (key := (version.left.key, version.right.key)) not in seen:
                        seen.add(key)
                        layer.append(version)
            layer = sorted(layer, key=_mismatch)[:MOST_VERSIONS]
            yield from [version for version in layer if self.subject not in version.left.atoms][:MOST_AT_ONCE]

    def _choices(self, version: Version) -> Iterator[list[Value]]:
        """Values for the atoms that only one side has, and values that tie the link's own atoms together."""
        left, right = version.left.atoms, version.right.atoms
        used, choices = {value.atom for value in version.values}, []
        for atom in dict.fromkeys([*left, *right]):
            values = [each for each in self._values_of(atom) if not used & {atom, *each.formula.atoms}]
            if atom in left and atom in right:
                values = [each for each in values if set() < {*each.formula.atoms} <= version.atoms]
            choices += [values] * bool(values)
        if len(choices) > 1:
            yield [values[0] for values in choices]
        yield from ([value] for values in choices for value in values)

    def _values_of(self, atom: Atom) -> list[Value]:
        """Those that the nearest statements about it give."""
        found = [value for value in self._values if value.atom == atom]
        found = found or [value for each in self._values if (value := _applied(each, atom))]
        return found[:MOST_VALUES]

    def constraints(self) -> list[Statement]:
        """The single equations that speak only of the link's atoms, as p + q = 1 does, and may hold here too."""
        equations = (each for each in self.statements if each.signs == ("=",) and set() < atoms_of(each) <= self.atoms)
        pairs = ((each, formulas_of(each)) for each in equations)
        return [each for each, (left, right) in pairs if {*left.atoms} != {*right.atoms} and not left.lone]


def _mismatch(version: Version) -> int:
    return len({*version.left.atoms} ^ {*version.right.atoms})


@lru_cache(maxsize=_KEPT)
def formulas_of(statement: Statement) -> list[Formula]:
    with suppress(InputError):
        return [formula_of(member) for member in statement.members]
    return []


def atoms_of(statement: Statement) -> set[Atom]:
    return {atom for formula in formulas_of(statement) for atom in formula.atoms}


@lru_cache(maxsize=_KEPT)
def _is_definition(statement: Statement) -> bool:
    is_announced = not statement.is_displayed or _DEFINING.search(f"{statement.sentence} {statement.lead}")
    return len(statement.signs) == 1 and bool(is_announced or statement.signs == (":=",))


@lru_cache(maxsize=_KEPT)
def _values(statement: Statement) -> list[Value]:
    """An atom that is a member of a chain is equal to the last member and to the next; the last, to the first."""
    if not set(statement.signs) <= {"=", ":="}:
        return []
    members, found = formulas_of(statement), []
    for at, member in enumerate(members):
        for other in dict.fromkeys([members[-1], members[at + 1]] if members[at + 1 :] else members[:1]):
            if member.lone and other.pieces and member.lone not in other.atoms:
                found.append(Value(member.lone, other, statement))
    return found


def _means(link: Link) -> Iterator[Value]:
    """A bar over a letter is taken for the mean of its entries, if the link sums them from 1."""
    if summed := _SUM.search(link.latex):
        index, size = summed.groups()
        for letter in dict.fromkeys(re.findall(rf"(\\?[A-Za-z]+)_\{{?{index}(?![A-Za-z])", link.latex)):
            mean = formula_of(rf"\frac{{1}}{{{size}}} \sum_{{{index}=1}}^{{{size}}} {letter}_{index}")
            yield Value(formula_of(rf"\bar{{{letter}}}").lone, mean, None)


def _applied(value: Value, atom: Atom) -> Value | None:
    """A function's value at other arguments, if a statement gives it at small letters."""
    pattern = value.atom
    if not pattern or not atom.arguments or pattern.head != atom.head or _OVERLOADED.match(atom.head):
        return None
    changes = {}
    for parameter, argument in zip(map(formula_of, pattern.arguments), map(formula_of, atom.arguments), strict=True):
        if parameter.key != argument.key:
            if not parameter.lone or parameter.lone.is_unknown or not parameter.key.islower():
                return None
            changes[parameter.lone] = argument
    letters = {letter for each in changes for letter in each.letters}
    is_hidden = any(letters & {*each.letters} for each in value.formula.atoms if each.is_unknown)
    if is_hidden or value.formula.bound & {*letters, *atom.letters}:
        return None
    return replace(value, atom=atom, formula=value.formula.replaced(changes))
