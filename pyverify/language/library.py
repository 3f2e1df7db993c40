"""Standard definitions: counting in sequences, and building them."""

from pyverify.language.terms import Definition
from pyverify.language.vocabulary import (
    Eq,
    If,
    Indicator,
    Sum,
    Tuple,
    integers,
    largest,
    length,
    position,
    sequence,
)

c, i, j, k, l, n, t = integers("c i j k l n t")
C, b, sigma, z = map(sequence, ("C", "b", "sigma", "z"))

# A partition of {1..n} is the sequence of its items' block numbers, the blocks numbered in order of appearance.
count = Definition("count", [z, j], Sum(Indicator(Eq(z[l], j)), (l, 1, length(z))))
block_count = Definition("block_count", [C], largest(C), shown="|{C}|")
block_sizes = Definition("block_sizes", [C], Tuple(count(C, c), c, largest(C)), shown="n({C})")

prefix_sum = Definition("prefix_sum", [b, i], Sum(b[t], (t, 1, i)), shown="bar({b})_{i}")
prepend = Definition("prepend", [j, z], Tuple(If(Eq(i, 1), j, z[i - 1]), i, length(z) + 1), shown="({j}, {z})")
head_of = Definition("head_of", [z, n], Tuple(z[i], i, n), shown="{z}[1…{n}]")
append = Definition("append", [z, j], Tuple(If(i <= length(z), z[i], j), i, length(z) + 1), shown="({z}, {j})")

# The i-th whole number other than j; a sequence without its j-th entry; the permutation that starts with j and
# takes the other numbers in the order sigma.
skip = Definition("skip", [j, i], i + Indicator(i >= j))
without = Definition("without", [z, j], Tuple(z[skip(j, i)], i, length(z) - 1), shown="{z}∖{j}")
starting_with = Definition(
    "starting_with",
    [j, sigma],
    Tuple(If(Eq(i, 1), j, skip(j, sigma[i - 1])), i, length(sigma) + 1),
    shown="first({j}; {sigma})",
)

# The labels with partition C whose blocks come in the order sigma, with gaps b between successive labels.
labelling = Definition(
    "labelling", [C, sigma, b], Tuple(prefix_sum(b, position(sigma, C[l])), l, length(C)), shown="z({C}, {sigma}, {b})"
)
