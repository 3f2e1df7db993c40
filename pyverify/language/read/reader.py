"""Claims as people give them: text, stock sympy or terms. Text is parsed, never evaluated."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeAlias

import sympy
from sympy.core.function import UndefinedFunction

from pyverify.errors import InputError
from pyverify.language import stock
from pyverify.language.claims import Claim
from pyverify.language.read import commas, intent
from pyverify.language.read.approaches import within_hypotheses
from pyverify.language.read.constants import CONSTANTS, NAMED_CONSTANTS, with_constants
from pyverify.language.read.definitions import OwnMeaning, totalities, with_definitions
from pyverify.language.read.doubts import Doubts
from pyverify.language.read.entries import Entries
from pyverify.language.read.glued import with_products
from pyverify.language.read.lengths import with_lengths
from pyverify.language.read.meaning import Meaning
from pyverify.language.read.syntax import Node, is_latex, parse
from pyverify.language.sorts import Sort
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Definition, Term, Variable

if TYPE_CHECKING:
    from pyverify.language.read.tex.formulas import Formulas
    from pyverify.language.read.tex.macros import Macros

Input: TypeAlias = str | sympy.Basic
Parse: TypeAlias = Callable[[str, Doubts, list[str]], Sequence[Node]]  # it may add to the doubts and the notes

_LIKE_A_MULTIPLE_OF_E = re.compile(r"(?<![\w.])([2-9]|[1-9]\d+)e(?=[-+−]\d)")


@dataclass(frozen=True)
class Reading:
    claim: Claim
    assumed: tuple[str, ...]  # what was taken for granted without being declared
    rivals: tuple[tuple[str, "Reading"], ...] = ()  # what an author may mean against convention, each with advice


class Ambiguous(InputError):
    """A refusal of input with two readings. `narrow` is a special case of `wide`, or None if it cannot be stated."""

    wide: Reading
    narrow: Reading | None


class Forked(InputError):
    """A refusal of LaTeX on whose reading mathematicians disagree. A verdict stands if all `readings` share it."""

    readings: tuple[Reading, ...]


def read_term(text: str, known: Iterable[Variable | Definition] = ()) -> Term:
    """One expression. Names mean the `known` variables and definitions; any other variable is real or inferred."""
    return Meaning(tuple(known)).terms([_single(parse(text))])[0]


def read_claim(
    claim: Input,
    given: Input | Iterable[Input] = (),
    integers: Input | Iterable[Input] = (),
    functions: Input | Iterable[Input] = (),
    let: str | Iterable[str] = (),
    *,
    macros: "Macros | None" = None,
) -> Reading:
    """A claim under hypotheses, with names for whole numbers and for functions, and the definitions in `let`.

    Any text between dollar signs is LaTeX, in which the `macros` are written out.
    """
    hypotheses, lets = _several(given), [_let(text) for text in _several(let)]
    named = [*_named(integers, Sort.INTEGER), *_named(functions, Sort.FUNCTION)]

    def read(parse: Parse) -> Reading:
        reading = _read(claim, hypotheses, named, lets, parse, doubts := Doubts())
        if not doubts.messages:
            return reading
        refusal = Ambiguous(doubts.messages[0])
        refusal.wide, refusal.narrow = reading, None
        if doubts.has_narrow:
            with suppress(InputError):
                refusal.narrow = _read(claim, hypotheses, named, lets, parse, Doubts(is_narrow=True))
        raise refusal

    if not any(map(is_latex, (claim, *hypotheses, *lets))):
        return _with_multiples_of_e(claim, read)
    from pyverify.language.read.tex.formulas import Formulas

    return _among_forks(Formulas(claim, hypotheses, lets, named, macros), read)


def _with_multiples_of_e(claim: Input, read: Callable[[Parse], Reading]) -> Reading:
    """The reading of some text. Its rival takes 2e-1 for 2*e - 1."""
    reading = read(lambda text, *_: parse(text))
    if isinstance(claim, str) and (product := _LIKE_A_MULTIPLE_OF_E.sub(r"\1*exp(1)", claim)) != claim:
        with suppress(InputError):
            rival = read(lambda text, *_: parse(product if text is claim else text))
            return replace(reading, rivals=(("a number such as 2e-1 has two readings: write 0.2, or 2*e - 1", rival),))
    return reading


def _among_forks(formulas: "Formulas", read: Callable[[Parse], Reading]) -> Reading:
    """The one reading of some LaTeX, with its rivals; or a refusal that shows each reading."""
    forks = formulas.forks
    try:
        first = read(formulas.parser(forks))
    except Ambiguous as doubt:
        doubt.narrow = None if forks.settled else doubt.narrow
        raise (InputError(*doubt.args) if forks.open else doubt) from None
    rivals = []
    for advice, other in forks.rivals():
        with suppress(InputError):
            rivals.append((advice, read(formulas.parser(other))))
    first = replace(first, rivals=tuple(rival for rival in rivals if rival[1].claim != first.claim))
    readings = {first.claim: first}
    for other in forks.others():
        try:
            reading = read(formulas.parser(other))
        except InputError:
            raise InputError(forks.advice) from None
        readings.setdefault(reading.claim, reading)
    if len(readings) == 1:
        return first
    refusal = Forked(shown(forks.advice, readings.values()))
    refusal.readings = tuple(readings.values())
    raise refusal


def shown(advice: str, readings: Iterable[Reading]) -> str:
    """A refusal's message, with each reading as text."""
    claims = [reading.claim for reading in readings]
    is_in_given = len({claim.given for claim in claims}) > 1
    lines = [f"{c.formula}" + f", given {', '.join(map(str, c.given))}" * is_in_given for c in claims]
    return advice + "".join(f"\n  {'or    ' if at else 'either'} {line}" for at, line in enumerate(lines))


def _read(
    claim: Input, hypotheses: list[Input], named: list[Variable], texts: list[str], parse: Parse, doubts: Doubts
) -> Reading:
    def parsed(item: Input) -> Sequence[Node]:
        return parse(item, doubts, notes) if isinstance(item, str) else [stock.tree(item)]

    notes: list[str] = []
    lets = [tree for text in texts for tree in parsed(text)]
    trees = [tree for item in hypotheses for tree in commas.hypotheses(parsed(item), doubts)]
    trees.append(_single(parsed(claim)))
    _refuse_factorial_or_unequal(trees[-1])
    objects = [item for item in (*hypotheses, claim) if not isinstance(item, str)]
    implied, declared = (stock.assumptions(objects), stock.declared(objects)) if objects else ([], [])
    whole = {variable.name for variable in named if variable.sort is Sort.INTEGER}
    functions = {variable.name for variable in named if variable.sort is Sort.FUNCTION}
    if clash := functions & {*whole, *(variable.name for variable in declared if variable.sort is not Sort.FUNCTION)}:
        raise InputError(f"{min(clash)} is declared both as a function and as a value: give one of them another name")
    for variable in declared:
        if variable.sort is not Sort.INTEGER and variable.name in whole:
            raise InputError(f'{variable} is {variable.sort.value} in the claim: make it with integers("{variable}")')
    known = {variable.name: variable for variable in (*named, *declared)}
    written = [*implied, *trees]
    intent.doubt_order_of_ranges([*lets, *trees], doubts)
    intent.doubt_primes(trees[-1], [*lets, *trees[:-1]], doubts)
    trees = with_definitions(written, lets, functions, known, notes)
    trees = with_products(trees, {*known, *NAMED_CONSTANTS}, doubts, notes)
    entries = Entries(with_constants(trees, known, doubts, notes), known, doubts)
    meaning = OwnMeaning((known | entries.undeclared).values(), entries.trees[-1])
    meaning.undeclared |= entries.undeclared.keys()
    *conditions, formula = terms = meaning.terms(entries.trees)
    for tree, term in zip(written, terms, strict=True):
        if term.sort is not Sort.TRUTH:
            example = "a claim such as lhs == rhs" if tree is written[-1] else "a hypothesis such as x > 0, y > 0"
            tree.place.fail(f"this is {term.sort.value}, not {example}")
    notes += [
        *meaning.notes,
        *(f"{condition}, by the symbol's assumptions" for condition in conditions[: len(implied)]),
    ]
    ordered = [each for pair in zip(written, conditions, strict=False) for each in intent.ordered_ends(*pair, notes)]
    conditions = [part for term in (*conditions, *ordered) for part in conjuncts(term)]
    formula, conditions = within_hypotheses(formula, conditions, notes)
    if not isinstance(claim, Term):
        intent.refuse_dependence(formula, conditions)
        intent.refuse_times(formula)
        intent.doubt_subscripts(formula, conditions, doubts)
        intent.doubt_rules_for_functions(formula, conditions, doubts)
    if not isinstance(claim, Term) or entries.undeclared:
        sequences = [meaning.variables[name] for name in entries.undeclared]
        formula, conditions = with_lengths(formula, conditions, sequences, doubts, notes)
    taken = functions | entries.undeclared.keys()
    conditions += totalities([*conditions, formula], taken) if taken else []
    if is_latex(claim):
        notes.insert(0, f"the LaTeX reads {formula}")
    return Reading(Claim(formula, tuple(conditions)), tuple(dict.fromkeys(notes)))


def _several(items: Input | Iterable[Input] | None) -> list[Input]:
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str | bytes) else [items]


def _single(trees: Sequence[Node]) -> Node:
    if not trees:
        raise InputError("the text is empty: write a claim such as Sum(k, (k, 1, n)) == n*(n+1)/2")
    if len(trees) > 1:
        trees[1].place.fail("one expression is read here: give hypotheses apart, and write decimals with a point")
    return trees[0]


def _refuse_factorial_or_unequal(tree: Node) -> None:
    place = tree.place
    if tree.name == "ne" and place.excerpt == "!=" and not place.text[place.start - 1].isspace():
        place.fail("!= is ambiguous here: write n! == m for a factorial, or n != m, with spaces, for unequal")


def _let(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f'a definition is text, such as "f(x) = x^2", not {text!r}')
    return text.strip().removeprefix("let ")


def _named(names: Input | Iterable[Input], sort: Sort) -> Iterator[Variable]:
    kind, example = ("whole number", "n") if sort is Sort.INTEGER else ("function", "p")
    for item in _several(names):
        if isinstance(item, sympy.Symbol | Variable | UndefinedFunction):
            yield Variable(item.name, sort)
            continue
        if not isinstance(item, str):
            raise InputError(f'{kind}s are declared by name, such as "{example}", not by {item!r}')
        for tree in parse(", ".join(item.replace(",", " ").split())):
            if tree.kind != "name" or (tree.name in CONSTANTS and (tree.name, sort) != ("pi", Sort.FUNCTION)):
                tree.place.fail(f"only a variable's name, such as {example}, can be declared a {kind}")
            yield Variable(tree.name, sort)
