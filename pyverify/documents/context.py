"""What the rest of a document says that bears on a link: the values of its atoms, and the equation before it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from pyverify.documents.atoms import Atom, Formula, formula_of, readable
from pyverify.documents.links import Link, Statement
from pyverify.errors import InputError

MOST_VERSIONS = 8  # of one link
MOST_ROUNDS = 3  # of values within values


@dataclass(frozen=True)
class Value:
    """An atom is equal to a formula, as a statement says."""

    atom: Atom
    formula: Formula
    statement: Statement

    def __str__(self) -> str:
        return f"{readable(self.atom.key)} as at {self.statement.location}"


@dataclass(frozen=True)
class Version:
    """A link with some of the document's values put in, or under an equation of the document."""

    left: Formula
    right: Formula
    values: tuple[Value, ...] = ()
    premise: Statement | None = None

    @property
    def using(self) -> tuple[str, ...]:
        return (*map(str, self.values), *([f"the equation at {self.premise.location}"] if self.premise else ()))

    def with_values(self, values: Sequence[Value]) -> "Version":
        formulas = {value.atom: value.formula for value in values}
        return Version(self.left.replaced(formulas), self.right.replaced(formulas), (*self.values, *values))


class Context:
    """The statements around a link, each list with the nearest first. The link's own chain is not among them."""

    def __init__(self, link: Link, earlier: Sequence[Statement], later: Sequence[Statement]) -> None:
        self.link, self.earlier, self.statements = link, earlier, [*earlier, *later]
        self.written = Version(formula_of(link.left), formula_of(link.right))
        self.atoms = {*self.written.left.atoms, *self.written.right.atoms}
        self.subject = self.written.left.lone if not link.place else None  # what the link defines or evaluates
        self._values: dict[Atom, list[Value]] = {}
        # What comes later may follow from the link, so of that only the definition of a name is used.
        definitions = (values for each in later if len(each.signs) == 1 and (values := _values(each)))
        named = (values for values in definitions if not values[0].atom.is_unknown and values[0].atom != self.subject)
        for values in (*filter(None, map(_values, earlier)), *named):
            self._values.setdefault(values[0].atom, values)

    def versions(self) -> Iterator[Version]:
        """The link as it is written, and then with more and more of the context."""
        yield self.written
        premise = next((each for each in self.earlier if each.is_displayed), None)
        if premise and not self.link.place and set(premise.signs) == {"="} and atoms_of(premise) == self.atoms:
            yield Version(self.written.left, self.written.right, premise=premise)
        yield from islice(self._substituted(), MOST_VERSIONS)

    def _substituted(self) -> Iterator[Version]:
        layer, seen = [self.written], set()
        for _ in range(MOST_ROUNDS):
            parents, layer = layer, []
            for parent in parents:
                for version in map(parent.with_values, self._choices(parent)):
                    if (key := (version.left.key, version.right.key)) not in seen:
                        seen.add(key)
                        layer.append(version)
            layer.sort(key=_mismatch)
            del layer[MOST_VERSIONS:]
            yield from (version for version in layer[: MOST_VERSIONS // 2] if self._may_balance(version))

    def _may_balance(self, version: Version) -> bool:
        return self.subject not in version.left.atoms

    def _choices(self, version: Version) -> Iterator[list[Value]]:
        """Values for the atoms that only one side has, and values that tie the link's own atoms together."""
        left, right = version.left.atoms, version.right.atoms
        used, choices = {value.atom for value in version.values}, []
        for atom in dict.fromkeys([*left, *right]):
            values = [each for each in self._values.get(atom, ()) if not used & {atom, *each.formula.atoms}]
            if atom in left and atom in right:
                values = [each for each in values if each.formula.atoms and {*each.formula.atoms} <= {*left, *right}]
            choices += [values] * bool(values)
        if len(choices) > 1:
            yield [values[0] for values in choices]
        yield from ([value] for values in choices for value in values)

    def repeated(self) -> Statement | None:
        """An earlier statement that says just what the link does."""
        sides = {self.written.left.key, self.written.right.key}
        equations = (each for each in self.earlier if set(each.signs) == {self.link.sign} and len(sides) > 1)
        return next((each for each in equations if sides <= {formula.key for formula in formulas_of(each)}), None)

    def bounds(self) -> list[Statement]:
        """The inequalities that speak only of the link's atoms."""
        inequalities = (each for each in self.statements if each.signs and {*each.signs} <= {"<", ">", r"\le", r"\ge"})
        return [each for each in inequalities if set() < atoms_of(each) <= self.atoms]

    def constraints(self) -> list[Statement]:
        """The single equations that speak only of the link's atoms, as p + q = 1 does, and may hold here too."""
        equations = (each for each in self.statements if each.signs == ("=",) and set() < atoms_of(each) <= self.atoms)
        sides = ((each, *formulas_of(each)) for each in equations)
        return [each for each, left, right in sides if {*left.atoms} != {*right.atoms} and not left.lone]


def _mismatch(version: Version) -> int:
    return len({*version.left.atoms} ^ {*version.right.atoms})


def formulas_of(statement: Statement) -> list[Formula]:
    with suppress(InputError):
        return [formula_of(member) for member in statement.members]
    return []


def atoms_of(statement: Statement) -> set[Atom]:
    return {atom for formula in formulas_of(statement) for atom in formula.atoms}


def _values(statement: Statement) -> list[Value]:
    """A chain that starts with an atom gives it its last member and its second."""
    if not statement.signs or not set(statement.signs) <= {"=", ":="} or not (formulas := formulas_of(statement)):
        return []
    atom, ends = formulas[0].lone, dict.fromkeys([formulas[-1], formulas[1]])
    return [Value(atom, end, statement) for end in ends if atom and end.pieces and atom not in end.atoms]
