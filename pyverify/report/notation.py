"""What the symbols in a formula mean: the language's own, and those that a script defines or describes."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from pyverify.language import library
from pyverify.language.printer import pretty
from pyverify.language.terms import Binder, Call, Definition, Op, Term, Variable
from pyverify.language.vocabulary import (
    Eq,
    Expect,
    Independent,
    Indicator,
    Naturals,
    Tuple,
    Tuples,
    integers,
    reals,
    sequence,
)
from pyverify.theories.laws import Beta

a, b, x, y = reals("a b x y")
i, j, m, n = integers("i j m n")
z = sequence("z")


# By the name of an operation or the kind of a binder: a sample of it, and its meaning.
_SIGNS: dict[str, tuple[Term, str]] = {
    "rf": (Op("rf", x, n), "the rising factorial x(x + 1)…(x + n − 1), which is 1 for n = 0"),
    "ff": (Op("ff", x, n), "the falling factorial x(x − 1)…(x − n + 1)"),
    "binomial": (Op("binomial", n, j), "the binomial coefficient, n choose j"),
    "gamma": (Op("gamma", x), "the Gamma function: Γ(x + 1) = x Γ(x) and Γ(1) = 1"),
    "beta": (Op("beta", a, b), "the Beta function, Γ(a) Γ(b)/Γ(a + b)"),
    "harmonic": (Op("harmonic", x), "the harmonic number 1 + 1/2 + … + 1/x, extended to real x"),
    Beta.name: (Beta(a, b), "the law on (0, 1) whose density is y^(a−1) (1 − y)^(b−1)/B(a, b)"),
    "expect": (Expect(y, y, Beta(a, b)), "the mean of what is in the brackets, where y has the law in the subscript"),
    "independent": (Independent(Beta(a, j), j, m), "m independent variables, each with its own law"),
    "indicator": (Indicator(Eq(i, j)), "1 if the condition holds, and otherwise 0"),
    "tuples": (Tuples(n, Naturals), "the sequences of n numbers from a set, here from ℕ = {1, 2, …}"),
    "tuple": (Tuple(z[i], i, n), "the sequence with these n entries"),
    "length": (Op("length", z), "how many entries z has"),
    "largest": (Op("largest", z), "the largest entry of z; of a partition, its number of blocks"),
    "position": (Op("position", z, j), "the place at which j first stands in z"),
    "permutations": (Op("permutations", n), "the orders of 1, …, n"),
    "partitions": (
        Op("partitions", n),
        "the partitions of n items into blocks. One is written as the block of each item, with the blocks numbered as "
        "they appear: (1, 2, 1) puts items 1 and 3 together",
    ),
    "pattern": (Op("pattern", z), "the partition of the labels z: two items share a block if they share a label"),
}
_LIBRARY = {
    library.count: "how many entries of z equal j",
    library.block_count: "the number of blocks of C",
    library.block_sizes: "the sizes of the blocks of C: block c has n_c(C) items",
    library.prefix_sum: "the sum of the first i entries",
    library.prepend: "z with j put in front",
    library.append: "z with j put at the end",
    library.head_of: "the first n entries of z",
    library.skip: "the i-th whole number other than j",
    library.without: "z without its j-th entry",
    library.starting_with: "the order that starts with j, and takes the others in the order σ",
    library.labelling: "the labels whose blocks are those of C and come in the order σ, with gaps b between them",
}
_BRACKETS = "square brackets say what is put in for a letter of the definition: here, for "


@dataclass(frozen=True)
class Entry:
    """A symbol, with its meaning in words, its definition, or both. `is_own` if the script chose it."""

    symbol: Term
    words: str = ""
    equation: Term | None = None
    is_own: bool = False


class Glossary:
    """Explains each symbol once, where a reader first meets it."""

    def __init__(self, words: Mapping[str, str], known: Iterable[Hashable] = ()) -> None:
        self._words, self._known = words, set(known)

    def aside(self) -> "Glossary":
        """One for a passage that may be skipped: what it explains is explained again afterwards."""
        return Glossary(self._words, self._known)

    def new_in(self, *terms: Term) -> list[Entry]:
        """The symbols of these terms, and then those of their definitions."""
        entries = self.direct(*terms)
        equations = [entry.equation for entry in entries if entry.equation is not None]
        return entries + (self.new_in(*equations) if equations else [])

    def direct(self, *terms: Term) -> list[Entry]:
        entries = []
        for key, entry in (found for term in terms for part in _shown_parts(term) for found in self._of(part)):
            if key not in self._known:
                self._known.add(key)
                entries.append(entry)
        return entries

    def _of(self, part: Term) -> Iterator[tuple[Hashable, Entry]]:
        match part:
            case Variable(name) if name in self._words:
                yield name, Entry(part, self._words[name], is_own=True)
            case Op(name) | Binder(name) if name in _SIGNS:
                yield (Op, name), Entry(*_SIGNS[name])
            case Call(definition):
                symbol, is_own = definition(*definition.explicit), definition not in _LIBRARY
                words = self._words.get(definition.name, "") if is_own else _LIBRARY[definition]
                yield definition, Entry(symbol, words, Op("eq", symbol, definition.body), is_own)
                if changed := _changed(part):
                    yield Definition, Entry(part, _BRACKETS + " and ".join(map(pretty, changed)), is_own=True)


def _changed(call: Call) -> dict[Variable, Term]:
    """The hidden arguments that a call shows in square brackets."""
    hidden = list(zip(call.definition.parameters, call.parts, strict=True))[len(call.definition.explicit) :]
    return {parameter: part for parameter, part in hidden if pretty(part) != pretty(parameter)}


def _shown_parts(term: Term) -> Iterator[Term]:
    """The parts that are printed, from left to right."""
    yield term
    parts = (
        (*term.parts[: len(term.definition.explicit)], *_changed(term).values())
        if isinstance(term, Call)
        else term.parts
    )
    for part in parts:
        yield from _shown_parts(part)
